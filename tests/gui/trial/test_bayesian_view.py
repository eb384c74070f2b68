import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import elicitor as el
from elicitor.gui.bayesian_trial.form import _OUTCOMES
from elicitor.gui.widgets import Choice
from elicitor.locate import resource
from elicitor.presentation.chart import Line
from tests.gui.driving import (
    choose,
    click,
    drag_handle,
    enter,
    find,
    go_to,
    handle,
    move,
    press,
    release,
    settle,
    settled_words,
)
from tests.screenshots.scenes_prior import FIVE, answering

BM = el.Mixture([el.Beta(19, 57), el.Beta(3.5, 9.4), el.Beta(1, 1)], [0.5, 0.3, 0.2])
TABS = ("Errors", "Go/no-go", "Boundary", "Size", "Interim", "Result", "Code")


def said(view):
    return settled_words(view) + view.plot.drawn.message


def book_with(prior, kind="proportion"):
    book = el.new_study()
    book.add_prior("Past", "typed", prior=prior, kind=kind)
    return book


@pytest.fixture
def example(on_page):
    view = on_page(
        "Bayesian trial", el.open_study(resource("examples", "historical-controls.elicit"))
    )
    settle(view)
    return view


def test_a_design_is_typed_saved_and_opened_again(on_page, tmp_path):
    book = book_with(
        el.Mixture([el.affine(c, 0, 100) for c in BM.components], BM.weights), "percentage"
    )
    view = on_page("Bayesian trial", book)
    assert not view.session.study.trials
    click(view, "More options")
    for name, text in {
        "Prior’s weight, control": "100",
        "Patients, treatment": "200",
        "Patients, control": "100",
        "True rate, treatment": "40",
        "True rate, control": "25",
    }.items():
        settle(view)
        enter(view, name, text)
    click(view, "Add a go condition")
    enter(view, "Go condition 2: value", "10")
    assert "Power is 85.3%, and the type I error is 1%." in said(view)
    book.save(tmp_path / "trial.elicit")
    opened = el.open_study(tmp_path / "trial.elicit")
    assert opened.trial().chance_at(0.4, 0.25) == pytest.approx(0.853167, abs=1e-5)


def test_the_type_one_error_follows_the_weight(example):
    def worst():
        settle(example)
        marks = example.plot.drawn.marks
        return np.nanmax(
            next(m.y for m in marks if isinstance(m, Line) and m.label == "Type I error")
        )

    plot, session = example.prior_plot, example.session
    grabbed, before = handle(plot, "weight"), worst()
    press(plot, (grabbed.x, grabbed.y))
    move(plot, (grabbed.x, 0.3))
    assert session.dragging and worst() < before - 0.05
    release(plot, (grabbed.x, 0.3))
    assert session.study.derived[1].recipe.weight == pytest.approx(0.7, abs=0.015)
    session.undo()
    assert worst() == before
    plot.setFocus()
    QTest.keyClick(plot, Qt.Key.Key_Up)
    assert session.study.derived[1].recipe.weight < 0.2


def test_values_and_sizes_are_dragged(example):
    drag_handle(example.plot, "value", x=0.4)
    treated, control = (arm.value for arm in example.editing.plan.arms)
    assert (control, treated - control) == pytest.approx((0.4, 0.35), abs=0.006)
    click(example, "Size")
    settle(example)
    drag_handle(example.plot, "size", x=40)
    assert [arm.size for arm in example.editing.plan.arms] == [40, 10]


def test_an_interim_and_a_tipping_point(on_page):
    book = book_with(BM)
    book.add_trial(
        "D5", "binomial", (None, "Past"), (100, 100), [el.Above(0, 0.975)], values=(0.4, 0.25)
    )
    view = on_page("Bayesian trial", book)
    click(view, "Interim")
    assert "Give the responders and the patients so far" in said(view)
    for arm, count in (("treatment", "18"), ("control", "61")):
        enter(view, f"Responders so far, {arm}", count)
        enter(view, f"Patients so far, {arm}", "50")
    assert "The data on control: There cannot be more responders (61) than patients" in said(view)
    enter(view, "Responders so far, control", "11")
    assert "go at the end is 60.8%" in said(view) and "74.5%, at a true rate" in said(view)
    click(view, "Result")
    enter(view, "Responders seen, treatment", "37")
    enter(view, "Responders seen, control", "25")
    assert "The decision is go." in said(view)
    assert "Go needs a weight on the control prior above" in said(view)


def test_bad_input_is_explained_and_nothing_is_lost(example):
    before = example.session.study
    enter(example, "Patients, treatment", "24.5")
    assert "whole number of patients" in example.notice.text()
    enter(example, "Go condition 1: probability", "100%")
    assert "between 0% and 100%" in example.notice.text()
    assert example.session.study is before
    enter(example, "Go condition 1: value", "95")
    assert "The rule can never be met" in said(example)
    enter(example, "Go condition 1: value", "-0.1")
    assert example.editing.plan.rule[0].value == -0.1


def test_designs_are_copied_compared_and_removed(example):
    click(example, "More options")
    click(example, "Copy this design")
    choose(example, "Compare by", "Odds ratio")
    assert [plan.rule[0].value for plan in example.session.study.trials] == [0, 1]
    choose(example, "Design", "Proof")
    assert find(example, "Go condition 1: value").text() == "0%"
    click(example, "Remove this design")
    assert [plan.contrast for plan in example.session.study.trials] == ["odds-ratio"]


def test_the_model_is_saved_with_its_data(example, dialogs, tmp_path):
    click(example, "Code")
    choose(example, "Language", "JAGS")
    settle(example)
    dialogs.answer(tmp_path / "trial.bug")
    example.code.box.save_button.click()
    model, *_ = (path for path in tmp_path.glob("trial.*") if path.name.count(".") == 1)
    assert "difference <- treatment - control" in model.read_text()
    assert "23" in (tmp_path / "trial.data.R").read_text()


def test_an_experts_answers_can_be_dragged_but_not_while_private(on_page):
    book = el.new_study()
    book.add_quantity("Placebo", kind="proportion")
    book.answer(None, None, {0.25: 0.2, 0.5: 0.25, 0.75: 0.31})
    book.add_trial(
        "T", "binomial", (None, "Placebo"), (60, 30), [el.Above(0, 0.9)], values=(0.5, 0.25)
    )
    private = replace(book.study, rounds=(replace(book.study.rounds[0], private=True),))
    view = on_page("Bayesian trial", private)
    assert "still private" in said(view) and not view.prior_plot.drawn.marks
    view = on_page("Bayesian trial", book)
    before = said(view)
    click(view, "Answers")
    drag_handle(view.window().plot, "2", x=0.45)
    assert "Power is" in said(view) and said(view) != before


@pytest.mark.parametrize("key", _OUTCOMES)
def test_every_outcome_fills_every_tab(on_page, key):
    prior, kind, result = {
        "binomial": (BM, "proportion", "9"),
        "poisson": (el.Gamma(20, 20), "rate", "9"),
        "normal": (el.StudentT(8, 5, 0.5), "difference", "5.5"),
        "time-to-event": (el.LogNormal(-0.2, 0.3), "ratio", "0.8"),
    }[key[0]]
    view = on_page("Bayesian trial", book_with(prior, kind))
    choose(view, "Outcome", _OUTCOMES[key])
    if key[0] == "normal":
        assert "Give the outcome’s standard deviation" in said(view)
        enter(view, "Sd between patients", "1")
    click(view, "Add a go condition")
    for tab in TABS:
        click(view, tab)
        for arm in view.form._arms[: key[1]] if tab in ("Interim", "Result") else ():
            enter(view, arm.result.accessibleName(), result)
            enter(view, arm.seen.accessibleName(), "20")
        settle(view)
        assert view.results.result, said(view)
        if tab == "Errors":
            assert ("analysed as a mixture of" in said(view)) == (key[0] == "normal")
    assert "go_2" in view.code.box.text()


def test_the_control_does_not_borrow_a_prior_for_the_treatment_effect(on_page):
    view = on_page("Bayesian trial", el.open_study(resource("examples", "trial-power.elicit")))
    assert "Power is" in said(view)
    treated, control = view.editing.plan.arms
    assert (treated.prior, control.prior, control.size) == ("", "", treated.size)


def test_the_contrast_of_a_first_design_is_not_cut_short(window):
    answering(window, FIVE)
    click(view := go_to(window, "Bayesian trial"), "New design")
    settle(view)
    contrast, usual = find(view, "Compare by"), Choice("", {0: "Difference"}, print)
    assert contrast.width() >= usual.sizeHint().width()
