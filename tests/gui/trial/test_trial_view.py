import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import elicitor as el
from elicitor.fitting.answers import Blend, Component, Stated, TwoToOne
from elicitor.gui.trial.view import TrialView
from elicitor.study import protocol
from elicitor.study.analysis import Analysis
from elicitor.study.editor import Editor
from elicitor.study.model import Quantity, Response, Round, Study
from elicitor.study.trial import Estimate, TrialPlan
from tests.gui.driving import (
    choose,
    click,
    drag_handle,
    enter,
    find,
    go_to,
    settle,
    settled_words,
    words,
)

KNOWN_SD = TrialPlan(spread=Estimate(10))


def stated(id_, prior, **fields):
    return Quantity(id_, responses=(Response("e1", "r1", Stated(prior)),), **fields)


@pytest.fixture
def plan(session, shown):
    def on(prior, trial=KNOWN_SD, others=(), private=False):
        quantities = (stated("q1", prior, trial=trial), *others)
        session.load(Editor(Study(quantities=quantities, rounds=(Round("r1", private=private),))))
        view = shown(TrialView(session))
        click(view, "More options")
        settle(view)
        return view

    return on


def test_an_effect_that_may_be_zero_is_sized_for_60_percent_assurance(window):
    quantity = Quantity("q1", responses=(Response("e1", "r1", TwoToOne(3, 7)),))
    window.session.load(Editor(Study(quantities=(quantity,))))
    click(go_to(window, "Trial"), "More options")
    enter(window, "Chance of no effect", "30")
    enter(window, "Sd", "10")
    assert "No trial reaches 80% assurance. The ceiling is 70.3%" in settled_words(window)
    enter(window, "Assurance wanted", "60")
    assert "60% assurance needs 119 patients in each arm." in settled_words(window)


def test_no_effect_is_1_for_a_ratio_and_can_be_taken_back(plan, session):
    view = plan(el.LogNormal(0.5, 0.2))
    choose(view, "The effect is", "Odds ratio")
    enter(view, "Chance of no effect", "30")
    enter(view, "Chance of no effect", "25")
    assert session.quantity.trial.supposing(session.prior).atoms == {1: 0.25}
    enter(view, "Chance of no effect", "")
    assert session.quantity.trial.supposing(session.prior) == el.LogNormal(0.5, 0.2)
    assert session.response.answer == Stated(el.LogNormal(0.5, 0.2))


def test_the_example_opens_on_its_trial(window):
    click(window, "Example: power and assurance")
    assert "77.3% chance of success" in settled_words(window)


def test_a_typed_precision_gives_the_published_figures(plan):
    view = plan(el.Normal(5, 2))
    choose(view, "Outcome’s spread", "Gamma prior")
    assert find(view, "Rate").text() == "2000"
    enter(view, "Shape", "5")
    enter(view, "Shape", "20")
    enter(view, "Patients in each arm", "84")
    choose(view, "Test", "Two-sided z test")
    assert "77.3% chance of success" in settled_words(view)
    assert "is 88.9%. The chance that it is under 70% is 29.7%" in settled_words(view)


def test_a_binary_trial_takes_its_control_rate_from_another_quantity(plan):
    control = stated("q2", el.PointMass(50), name="Placebo", bounds=el.Bounds(0, 100))
    view = plan(el.PointMass(25), others=[control])
    choose(view, "The effect is", "Difference in percentage points")
    choose(view, "Control rate", "“Placebo”")
    assert "exactly 25, 90% power needs 76 per arm" in settled_words(view)


def test_the_target_and_the_size_are_dragged_nudged_and_undone(plan, session):
    view = plan(el.Normal(5, 2))
    drag_handle(view.plot, "assurance", y=0.7)
    settle(view)
    drag_handle(view.plot, "size", 150)
    settle(view)
    QTest.keyClick(view.plot, Qt.Key.Key_Right)
    trial = session.quantity.trial
    assert (trial.assurance, trial.size) == (0.7, 151)
    assert "success with 151 per arm" in settled_words(view)
    for _ in range(3):
        session.undo()
    assert session.quantity.trial == KNOWN_SD


def test_nothing_shows_in_a_private_round_until_it_is_revealed(plan, session):
    view = plan(el.Normal(5, 2), private=True)
    assert "%" not in settled_words(view)
    assert not view.plot.drawn.handles
    assert not find(view, "Patients in each arm").placeholderText()
    click(view, "Reveal")
    assert "80% assurance needs" in settled_words(view)
    session.undo()
    assert "%" not in words(view)


def test_a_linked_quantity_that_is_private_hides_the_results(plan, session):
    view = plan(el.Normal(5, 2), others=[stated("q2", el.PointMass(10), name="Sd")], private=True)
    click(view, "Reveal")
    choose(view, "Outcome’s spread", "“Sd”")
    assert "%" not in settled_words(view)


@pytest.mark.parametrize(
    ("field", "text", "message"),
    [
        ("Sd", "0", "above 0"),
        ("Chance of no effect", "130", "130%"),
        ("Assurance wanted", "100", "between 0% and 100%"),
        ("Patients in each arm", "8.5", "whole number"),
        ("Patients in each arm", "0", "1 to 10,000,000"),
        ("Significance", "", "blank"),
    ],
)
def test_bad_input_changes_nothing(plan, session, field, text, message):
    view = plan(el.Normal(5, 2))
    enter(view, field, text)
    assert message in settled_words(view)
    assert session.quantity.trial == KNOWN_SD


@pytest.mark.parametrize(
    "prior",
    [
        el.PointMass(0),
        el.PointMass(1e6),
        el.Normal(-5, 2),
        el.StudentT(1, 0, 1e-6),
        el.Improper("flat"),
    ],
)
def test_every_chart_draws_something_for_an_awkward_prior(plan, prior):
    view = plan(prior)
    for chart in ("Power", "Size needed", "Assurance") if prior.proper else ():
        click(view, chart)
        assert view.plot.drawn.marks or view.plot.drawn.message
    assert ("assurance" in settled_words(view)) == prior.proper


def test_a_percentage_is_offered_a_yes_no_trial(window):
    answer = Response("e1", "r1", Stated(el.PointMass(75)))
    quantity = Quantity("q1", bounds=el.Bounds(0, 100), responses=(answer,))
    window.session.load(Editor(Study(quantities=(quantity,))))
    window.bring("Trial")
    settle(window)
    assert not re.search("treat|patient", words(window), re.IGNORECASE)
    click(window, "It is the rate in one group")
    assert find(window, "Rate").hasFocus()
    enter(window, "Rate", "50")
    assert "exactly 75, 90% power needs 76 per arm" in settled_words(window)
    assert "one of these?" not in words(window)


def test_a_supposed_chance_of_no_effect_leaves_the_accepted_prior_alone(plan, session):
    view = plan(el.Normal(5, 2))
    parts = Component(0.3, Stated(el.PointMass(0))), Component(0.7, TwoToOne(3, 7))
    session.edit_response("Mix", answer=Blend(parts))
    session.commit(protocol.accept(session.study, session.slot), "Accept")
    accepted = session.response
    assert find(view, "Chance of no effect").placeholderText() == "30%"
    enter(view, "Chance of no effect", "20")
    assert "The most that any size gives is 80%" in settled_words(view)
    enter(view, "Chance of no effect", "0")
    assert "The most that any size gives is 99.38%" in settled_words(view)
    assert session.response == accepted and accepted.accepted
    assert session.prior.atoms == {0: 0.3}


def test_a_hazard_ratio_is_planned_in_events(on_page):
    quantity = stated("q1", el.LogNormal(-0.2876820725, 0.15), kind="ratio")
    view = on_page("Trial", Study(quantities=(quantity,)))
    assert "80% assurance needs 715 events." in settled_words(view)
    assert find(view, "The effect is").findText("Difference in means") == -1
    click(view, "Keep this plan")
    assert view.session.quantity.trial.planned
    click(view, "More options")
    enter(view, "Treated per control", "2")
    assert "needs 805 events." in settled_words(view)
    enter(view, "Non-inferiority margin", "1.3")
    enter(view, "Dropout", "10")
    enter(view, "Events in all", "100")
    enter(view, "Rate", "50")
    # 1.3 × exp(-1.96 × 3 / √200)
    assert "must be below 0.858" in settled_words(view) and "with 10% lost" in settled_words(view)


def test_real_data_can_be_set_aside(on_page):
    seen = Analysis((el.NormalData(3, 2),), real=True)
    quantity = stated("q1", el.Normal(5, 2), trial=KNOWN_SD, analysis=seen)
    view = on_page("Trial", Study(quantities=(quantity,)))
    assert "updated with its real data" in settled_words(view) and "needs 93 " not in settled_words(
        view
    )
    click(view, "Update the prior with its real data first")
    assert "without its real data" in settled_words(view) and "needs 93 " in settled_words(view)


def test_an_amount_is_sized_once_it_is_said_to_compare_two_groups(on_page):
    view = on_page("Trial", Study(quantities=(stated("q1", el.Gamma(25, 5), kind="amount"),)))
    click(view, "It compares two groups")
    enter(view, "Sd", "10")
    assert "80% assurance needs" in settled_words(view)


def test_an_option_that_is_set_is_never_hidden(on_page):
    trial = TrialPlan(spread=Estimate(10), dropout=0.1)
    view = on_page("Trial", Study(quantities=(stated("q1", el.Normal(5, 2), trial=trial),)))
    assert find(view, "Dropout").text() == "10%"
