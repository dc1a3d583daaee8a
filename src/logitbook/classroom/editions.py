"""Which of the book's exercises a notebook came with, since later editions add to a chapter."""

from collections.abc import Mapping
from typing import Any

from logitbook import exercises
from logitbook.classroom.assignment import Assignment
from logitbook.exercises import Exercise

# A notebook of format 1 has no list of its exercises. It holds its chapter's share of these.
IN_FORMAT_1 = """
    shift_guess tutor_curve x_for curve_from log_chance_of_no odds_in_words absolute_error
    plateau_guess hours_bottom errors_along_a column_error best_on_grid no_bottom_in_words
    tiny_step_guess more_steps_guess quick_rates second_difference central_step with_momentum
    largest_rate_on_paper distances update_guess lucky_seed one_epoch pocket rate_in_words
    likelihood mistakes_guess steady_rate gradient_for_signs worst_loss harmonic_sgd
    sigmoid_slope_on_paper far_start_guess chord_gap rate_for_hours loss_for_signs hinge_gradient
    convex_sum_on_paper flip_guess gentle_slope shrinking_step l1_loss is_separable bias_in_words
    to_unit_range degree_guess tamed in_original_units fold test_set_in_words f1_score
    threshold_guess catch_most total_cost pairs_won rare_in_words seen_before held_out_loss
    george_guess undecided careful_threshold leak_in_words units_guess narrow_escape odds_interval
    score_error careful_step cause_in_words shifted_scores_guess three_way_tie log_probabilities
    confusion_table borders_on_paper
"""


def is_later(stamp: Mapping[str, Any]) -> bool:
    """Whether the notebook came with exercises of the book's that this edition does not have."""
    listed = [] if stamp.get("private") else stamp.get("exercises", [])
    return bool(set(listed) - {each.name for each in exercises.of_the_book()})


def held(assignment: Assignment, stamp: Mapping[str, Any]) -> list[Exercise]:
    """The exercises to mark, for a notebook with this `metadata.logitbook`.

    Its cells are no guide, or deleting a hard exercise would raise the share of the marks.
    """
    if stamp.get("chapter") != assignment.chapter:  # it did not start as a copy of this chapter
        return list(assignment.exercises)
    listed = {*IN_FORMAT_1.split(), *stamp.get("exercises", [])}
    later = [each for each in exercises.of_the_book() if each.name not in listed]
    return [each for each in assignment.exercises if each not in later]
