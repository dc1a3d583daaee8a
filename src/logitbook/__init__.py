"""Logistic Regression, Step by Step: the functions that the book teaches, its labs and checks."""

# ruff: noqa: F403, F405
from logitbook import datasets
from logitbook.exercises import check, hint, solution
from logitbook.fitting import fit_file, read_table, upload_and_fit
from logitbook.labs import lab
from logitbook.style import use_style
from logitbook.taught import *

# Without this, a handout's `import *` would replace a student's own `features` with a module.
__all__ = [
    "check", "datasets", "fit_file", "hint", "lab", "solution", "upload_and_fit", "use_style",
    "curve", "squared_error", "error_surface", "forward_difference", "central_difference",
    "exact_slope", "slopes", "descent_step", "descend", "visiting_order", "perceptron_update",
    "train_perceptron", "sigmoid", "cross_entropy", "cross_entropy_gradient", "count_wrong",
    "sgd_update", "train_sgd", "squared_loss", "squared_loss_gradient", "gradient_descent",
    "penalised_loss", "penalised_gradient", "with_bias", "standardise", "powers", "split",
    "confusion", "precision_recall", "roc", "area_under_roc", "distinct_rows", "spam_features",
    "measure_mail", "hessian", "newton_step", "newton_fit", "standard_errors", "softmax",
    "softmax_loss", "softmax_gradient", "p_value", "deviance", "aic", "likelihood_ratio_test",
    "profile_interval", "read_table", "log_odds", "average_probability", "indicators", "bootstrap",
    "held_out_scores", "point_losses", "binned", "linear_spline", "l1_fit", "heart_features",
]  # fmt: skip
