"""What a cell or a lab shows comes from the code on the page, or says that it does not."""

from hosts import assert_readouts, exercise, live_lab, submit, taught, write
from playwright.sync_api import expect

from logitbook import exercises, labs
from logitbook.authoring.sync import taught_source

DESCENT = labs.get("descent")
UPHILL = taught_source("descent_step").replace(" - ", " + ")
X_FOR = exercises.get("x_for").solution


def reset(box):
    box.get_by_role("button", name="Reset").click()
    expect(box.locator(".box-output")).not_to_have_attribute("aria-busy", "true")


def outdated(box):
    return box.locator(".box-outdated")


def test_outputs_below_an_edit_are_marked_and_reset_brings_the_book_back(site, new_page):
    page = new_page(f"{site}03-descent.html")
    step, path = taught(page, "descent_step"), page.locator(".tag_id-3aedda91")
    above, figure = page.locator(".tag_id-381ee727"), page.locator(".tag_id-d4eb4f63")
    submit(step, UPHILL)
    expect(outdated(path)).to_be_visible()
    expect(outdated(figure)).to_contain_text("Out of date")
    expect(outdated(above)).to_be_hidden()
    expect(submit(path)).to_contain_text("error = 0.9339")
    expect(outdated(path)).to_be_hidden()
    expect(submit(exercise(page, "central_step"), "central_step = tpyo")).to_contain_text("'tpyo'")

    reset(step)
    expect(page.locator(".box-outdated:visible")).to_have_count(1)  # the exercise's
    assert "error = 0.0190" in path.inner_text() and "0.9339" not in path.inner_text()
    expect(submit(path)).to_contain_text("error = 0.0190")
    assert_readouts(live_lab(page, "descent"), DESCENT.at().readouts)


def test_after_a_reload_the_books_output_and_lab_are_not_passed_off_as_the_edits(site, new_page):
    page = new_page(f"{site}03-descent.html")
    write(page.locator(".tag_id-381ee727"), "print('mine')")
    write(taught(page, "descent_step"), UPHILL)
    page.reload()
    expect(outdated(page.locator(".tag_id-381ee727"))).to_be_visible()
    lab = live_lab(page, "descent")
    expect(outdated(lab)).to_be_visible()
    note = submit(taught(page, "descent_step")).get_by_text("now runs your code")
    expect(note).to_be_visible()
    expect(outdated(lab)).to_contain_text("follows only descent_step")
    expect(outdated(page.locator("[data-lab=starts]"))).to_be_visible()
    live_lab(page, "descent").get_by_role("button", name="Use the book's version").click()
    expect(note).to_be_hidden()
    expect(outdated(lab)).to_contain_text("not running the code above")


def test_a_syntax_error_and_a_reset_leave_the_lab_on_no_earlier_edit(site, new_page):
    page = new_page(f"{site}03-descent.html")
    step = taught(page, "descent_step")
    submit(step, UPHILL.replace("+ alpha", "- 2 * alpha").replace("+ beta", "- beta"))
    submit(page.locator(".tag_id-581fa85f"))  # going back up must not take the lab's helpers away
    lab = live_lab(page, "descent")
    lab.locator("[name=alpha]").fill("3")
    assert_readouts(lab, DESCENT.at(alpha=6).readouts)
    expect(submit(step, "def descent_step(:")).to_contain_text("SyntaxError")
    expect(outdated(lab)).to_contain_text("not running the code above")
    reset(step)
    assert_readouts(live_lab(page, "descent"), DESCENT.at(alpha=3).readouts)
    expect(outdated(lab)).to_be_hidden()


def test_nothing_outlives_its_line_or_comes_from_further_down(site, new_page):
    page = new_page(f"{site}01-sigmoid.html")
    box, later = exercise(page, "x_for"), exercise(page, "log_chance_of_no")
    submit(box, f"x[:] = 0\n{X_FOR}")
    expect(submit(box, f"print('largest', x.max())\n{X_FOR}")).to_contain_text("largest 2.0")
    submit(box, f"abs = 3\nx[:] = 0\ndef helper(): return 7\n{X_FOR}")
    expect(submit(later, "print(helper())\ndef below(): ...")).to_contain_text("7")
    expect(submit(box, f"print(abs(-5), x.max())\n{X_FOR}")).to_contain_text("5 2.0")
    expect(submit(box, f"x[:] = 0\n{X_FOR}")).to_contain_text("✓")
    expect(submit(box, f"print(x.max())\nbelow()\n{X_FOR}")).to_contain_text("2.0\nNameError")


def test_a_cell_that_was_stopped_or_fails_does_not_block_an_exercise(site, new_page):
    page = new_page(f"{site}01-sigmoid.html")
    cell, box = page.locator(".tag_numpy").nth(1), exercise(page, "x_for")
    live_lab(page, "curve")
    write(cell, "while True: pass")
    cell.get_by_role("button", name="Run").click()
    page.wait_for_timeout(1000)
    page.get_by_role("button", name="Restart Python").click()
    expect(cell).to_contain_text("Stopped.")
    expect(submit(box, X_FOR)).to_contain_text("✓ Correct")
    write(cell, "1 / 0")
    expect(outdated(cell)).to_be_visible()
    expect(submit(box, "x_for = min")).to_contain_text("A cell that you edited above did not run")
    expect(cell.locator(".box-output")).to_contain_text("ZeroDivisionError")


def test_restarting_python_undoes_even_a_change_to_a_library(site, new_page):
    page = new_page(f"{site}01-sigmoid.html")
    box = exercise(page, "x_for")
    expect(submit(box, f"np.log = np.exp\n{X_FOR}")).not_to_be_empty()
    page.get_by_role("button", name="Restart Python").click()
    expect(submit(box, f"print(np.log(1))\n{X_FOR}")).to_contain_text("0.0\n✓ Correct")


def test_a_lab_and_display_can_be_used_in_an_answer(site, new_page):
    page = new_page(f"{site}01-sigmoid.html")
    source = "box = lab('curve', a=-1.1, b=3.3)\ndisplay(round(box.readouts['midpoint']))\n"
    source += "tutor_curve = {name: box.settings[name] for name in 'ab'}"
    expect(submit(exercise(page, "tutor_curve"), source)).to_contain_text("3\n✓ Correct")


def test_the_first_click_puts_the_caret_where_it_fell(site, new_page):
    page = new_page(f"{site}03-descent.html")
    cell = taught(page, "descent_step")
    cell.get_by_text("slopes", exact=True).click(position={"x": 1, "y": 5})
    expect(cell.locator(".cm-content")).to_be_focused()
    page.keyboard.type("my_")
    expect(cell).to_contain_text("= my_slopes(error")
