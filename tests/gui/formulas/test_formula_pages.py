"""The Formulas and Decisions pages, with real keys and the mouse."""

import subprocess
import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import elicitor as el
from elicitor.gui.plotting import Plot
from elicitor.locate import resource
from tests.gui import driving
from tests.gui.driving import choose, click, enter, find, keys, settle, settled_words


@pytest.fixture
def book():
    book = el.new_study("Invented")
    book.add_expert("Ann")
    for name, (low, middle, high) in (("Gain", (0, 1, 2)), ("Cost of a case", (-2, 0, 2))):
        book.add_quantity(name)
        book.answer(name, "Ann", {0.16: low, 0.5: middle, 0.84: high})
    return book


def test_a_formula_is_typed_with_completion_renamed_and_undone(on_page, book):
    view = on_page("Formulas", book)
    click(view, "New formula")
    keys(view.field, "gain - cas")
    assert view.field.popup.isVisible()
    QTest.keyClick(view.field, Qt.Key.Key_Tab)
    assert view.field.text() == "gain - Cost of a case"
    QTest.keyClick(view.field, Qt.Key.Key_Return)
    assert "“Cost of a case” matters most, with 80%" in settled_words(view)
    enter(view, "Name", "Net")
    book.rename("Gain", "Прибыль")
    view.session.cancel()
    assert view.field.text() == "Прибыль - Cost of a case"
    assert book.prior("Net").mean == pytest.approx(1)
    click(view, "Remove")
    assert not book.study.derived
    view.session.undo()
    assert "matters most" in settled_words(view)


def test_a_fault_is_selected_and_nothing_is_lost(on_page, book):
    book.add_formula("Net", "Gain")
    view = on_page("Formulas", book)
    enter(view, "Formula", "2 * Gian + 1")
    assert "Did you mean “Gain”?" in view.notice.text()
    assert (view.field.text(), view.field.selectedText()) == ("2 * Gian + 1", "Gian")
    assert book.origin("Net") == "The formula Gain"
    enter(view, "Formula", "log(Gain)")
    settle(view)
    assert "undefined with probability 16%" in view.plot.drawn.message


@pytest.mark.parametrize("page", ["Formulas", "Decisions"])
def test_results_follow_a_drag(on_page, book, page):
    book.add_formula("Net", "Gain - Cost of a case")
    book.add_decision("Launch", {"Wait": "0", "Act": "Net"})
    view = on_page(page, book)
    choose(view, "Input to drag", "Cost of a case")
    before, plot = settled_words(view), find(view, "Prior", Plot)
    handle = max((each for each in plot.drawn.handles if not each.hidden), key=lambda each: each.x)
    driving.press(plot, (handle.x, handle.y))
    driving.move(plot, (0.8, handle.y))
    assert view.session.dragging
    assert settled_words(view) != before
    driving.release(plot, (0.8, handle.y))
    assert settled_words(view) != before


def test_results_follow_a_drag_of_a_share(on_page, book):
    book.add_related("shares", "Grade", categories=["Mild", "Severe"])
    book.answer("Grade", "Ann", {"Mild": (0.5, 0.7, 0.85), "Severe": (0.15, 0.3, 0.5)})
    book.add_formula("Burden", "10 * Severe")
    view = on_page("Formulas", book)
    before, mean, plot = (
        settled_words(view),
        book.prior("Burden").mean,
        find(view, "Judgements plot"),
    )
    driving.drag_handle(plot, (book.study.related[0].categories[1].id, "median"), x=0.42)
    assert settled_words(view) != before
    assert book.prior("Burden").mean > mean + 0.2


def test_a_decision_is_built(on_page, book):
    view = on_page("Decisions", book)
    click(view, "New decision")
    enter(view, "Net benefit of option 2", "Gain - 1")
    assert "learn together" not in settled_words(view)
    enter(view, "Net benefit of option 2", "Gain - Cost of a case")
    assert "“Act” is best now. Its chance of proving best is 67%." in settled_words(view)
    assert "“Cost of a case” alone is worth 0.4" in settled_words(view)
    enter(view, "Group 1", "Gain * 2")
    assert "only names" in view.form_notice.text()
    enter(view, "Group 1", "Gain + Cost of a case")
    settle(view)
    assert "Gain + Cost of a case" in view.plot.drawn.y.names.values()
    click(view, "Add an option")
    enter(view, "Name of option 3", "Sell")
    enter(view, "Net benefit of option 3", "9")
    assert "“Sell” is best now" in settled_words(view)
    click(view, "Remove option 3")
    assert [option.name for option in view.recipe.options] == ["Do nothing", "Act"]


def test_the_example_is_compared_by_expert_and_round(on_page):
    view = on_page("Formulas", el.open_study(resource("examples", "pest-pathway.elicit")))
    assert "Judged directly" in settled_words(view)
    for title, first in (("By expert", "Entomologist"), ("By round", "Round 1")):
        click(view, title)
        settle(view)
        assert first in view.plot.drawn.y.names.values()
    view.session.hide_names(True)
    click(view, "By expert")
    assert "Entomologist" not in settled_words(view)
    assert "Entomologist" not in view.plot.drawn.y.names.values()


def test_sobol_points_are_not_loaded_until_a_formula_is_worked_out():
    code = (
        "import sys, elicitor as el, elicitor.gui.window, elicitor.gui.formulas.formula\n"
        "el.formula; assert 'scipy.stats' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
