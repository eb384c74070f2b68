import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from elicitor.gui.related.view import RelatedView
from elicitor.gui.widgets import Grid
from elicitor.gui.widgets.code import CodeBox
from elicitor.locate import resource
from elicitor.study import edits, file
from elicitor.study.editor import Editor
from elicitor.study.items import Judgement
from elicitor.study.model import Expert, Slot
from tests.gui import driving
from tests.gui.driving import choose, click, drag_handle, enter, find, open_tab, tap, words
from tests.study.items.studies import (
    ANSWERS,
    DEPENDENCE,
    REGRESSION,
    SCENARIOS,
    SHARES,
    answered,
    every_kind,
    study_of,
)


@pytest.fixture
def opened(session, shown):
    def open_study(study):
        session.load(Editor(study))
        return shown(RelatedView(session), (1280, 660))

    return open_study


def said(view, key):
    judgement = view.editing.response.judgement(key)
    return judgement.values or judgement.probability


def answer(view, question, *values):
    for part, value in zip(("low", "middle", "high"), values, strict=True):
        enter(view, f"{question}, {part} value", value)


def command(view, menu, text):
    actions = find(view, menu, QPushButton).menu().actions()
    next(action for action in actions if action.text() == text).trigger()


def test_a_regression_from_nothing_by_pointer(opened):
    view = opened(study_of())
    click(view, "Regression")
    choose(view, "Kind of response", "A probability")
    click(view, "Add a covariate")
    for field, text in (("name", "age"), ("baseline", "40"), ("values", "60")):
        enter(view, f"Covariate 1 {field}", text)
    assert not view.plot.drawn.handles and view.editing.prior is None

    tap(view.plot, (40, 0.36), (40, 0.1), (40, 0.2))
    assert said(view, "baseline") == pytest.approx([0.1, 0.2, 0.36])
    assert "a high and a middle value for “age is 60”" in words(view)
    tap(view.plot, (60, 0.3), (60, 0.7), (60, 0.5))
    assert view.editing.prior.response({"age": 60}).ppf(0.95) == pytest.approx(0.7)
    assert find(view, "Result", Grid).item(1, 1).text() == "0.0693"


def test_a_finished_page_leads_to_the_next(opened):
    age_only = {key: x for key, x in ANSWERS[REGRESSION].items() if key != "sex:male"}
    view = opened(study_of(answered(REGRESSION, age_only)))
    assert view.plot.drawn.legend, "the band is drawn before the other covariates are judged"
    click(view, "Go on")
    answer(view, "sex is Male", "15", "30%", "51")
    assert view.editing.prior.response({"age": 60, "sex": "Male"}).ppf(0.5) == pytest.approx(0.3)


def test_a_drag_is_live_holds_the_axis_and_is_one_step(opened, session):
    view = opened(every_kind())
    before, steps, axis = session.study, len(session.editor.history), view.plot.y_range
    table, geometry = find(view, "Result", Grid), view.plot.geometry()
    slope = table.item(2, 1).text()
    driving.press(view.plot, (80, 0.5))
    driving.move(view.plot, (80, 0.68))
    assert table.item(2, 1).text() != slope
    assert "misses a stated chance" in words(view)
    assert (view.plot.y_range, view.plot.geometry()) == (axis, geometry)
    driving.move(view.plot, (80, 0.9))
    driving.release(view.plot, (80, 0.9))
    assert 0.68 < said(view, "age:80.0")[1] < 0.7, "the median stops short of the high value"
    (change,) = session.editor.history[steps:]
    assert change.judgements[0].median == said(view, "age:80.0")[1]
    session.undo()
    assert session.study == before


def test_the_keys_nudge_and_remove(opened):
    view = opened(study_of(answered(SHARES, ANSWERS[SHARES])))
    view.plot.setFocus(Qt.FocusReason.TabFocusReason)
    drag_handle(view.plot, ("mild", "high"))
    QTest.keyClick(view.plot, Qt.Key.Key_Right)
    assert said(view, "mild") == [0.39, 0.5, 0.62]
    QTest.keyClick(view.plot, Qt.Key.Key_Delete)
    assert said(view, "mild") == [0.39, 0.5]
    assert "Give a low, a high and a middle value for “Mild”" in words(view)


def test_a_row_can_be_retyped_in_any_order(opened):
    view = opened(study_of(answered(SHARES, ANSWERS[SHARES])))
    enter(view, "Mild, low value", "70")
    assert "but they are 70% then 50% then 61%" in words(view)
    assert said(view, "mild") == [0.39, 0.5, 0.61]
    enter(view, "Mild, middle value", "80")
    enter(view, "Mild, high value", "90")
    assert said(view, "mild") == [0.7, 0.8, 0.9]
    assert find(view, "Mild, low value").text() == "70%"
    assert "add up to 131%" in words(view) and "but they are" not in words(view)


def test_shares_are_named_and_typed(opened):
    view = opened(study_of())
    click(view, "Shares")
    enter(view, "Categories", "<b>Yes</b>, No")
    for name in ("<b>Yes</b>", "No"):
        answer(view, name, "40", "50", "60")
    open_tab(view, "Result")
    assert "classified 66.8 cases" in words(view)


def test_inconsistent_dependence_is_put_right_on_request(opened, session):
    view = opened(study_of(answered(DEPENDENCE, ANSWERS[DEPENDENCE])))
    drag_handle(view.plot, ("q2|q3", "probability"), x=0.9)
    assert "cannot all hold" in words(view)
    assert said(view, "q2|q3") == 0.9
    click(view, "Use the nearest set")
    assert "The answers are consistent" in words(view)
    assert find(view, "Joint prior").drawn.marks
    session.undo()
    assert said(view, "q2|q3") == 0.9


def test_quantities_are_ticked_and_the_rest_left_unrelated(opened):
    view = opened(study_of())
    click(view, "Dependence")
    quantities = find(view, "Quantities")
    for place in range(3):
        quantities.setCurrentRow(place)
        QTest.keyClick(quantities, Qt.Key.Key_Space)
    tap(view.plot, (0.8, 0))
    click(view, "The rest are unrelated")
    assert view.editing.prior.same_side[0] == pytest.approx([1, 0.8, 0.5])


def test_scenarios_are_scaled_on_request_and_become_a_quantity(opened, session):
    view = opened(study_of(answered(SCENARIOS, ANSWERS[SCENARIOS])))
    enter(view, "Wet, chance", "90")
    assert "add up to 120%" in words(view)
    click(view, "Scale to 100%")
    click(view, "Use as a quantity")
    assert session.prior.weights == (0.25, 0.75)


def test_a_conditional_is_set_up_and_the_axis_follows_typed_values(opened):
    view = opened(study_of())
    click(view, "Given another quantity")
    choose(view, "Depends on", "Relief")
    enter(view, "Values to suppose", "7, 17")
    answer(view, "Relief is 7", "900", "1000", "1100")
    answer(view, "Relief is 17", "1900", "2000", "2100")
    assert view.editing.prior.overall.mean == pytest.approx(1500)
    assert view.plot.y_range[0] < 900 and view.plot.y_range[1] > 2100
    enter(view, "Axis to", "5000")
    assert view.plot.y_range[1] == 5000


def test_both_spreads(opened):
    view = opened(study_of())
    click(view, "Spread of a population")
    for field, text in (("Supposed middle value", "70"), ("Range from", "70"), ("Range to", "80")):
        enter(view, field, text)
    tap(view.plot, (0.25, 0), (0.42, 0), (0.34, 0))
    assert view.editing.prior.sd.ppf(0.5) == pytest.approx(10, rel=0.02)
    command(view, "Add", "Spread between studies")
    tap(view.plot, (1.4, 0), (6, 0), (2.4, 0))
    assert view.editing.prior.ppf(0.5) == pytest.approx(0.223, rel=0.02)


def test_in_reverse(opened):
    view = opened(every_kind())
    before = view.editing.response
    open_tab(view, "In reverse")
    enter(view, "Typed prior", "Beta(1, 1)")
    assert "Write Normal(mean, sd)" in words(view)
    enter(view, "Typed prior", "Normal(0, 1e-9)")
    choose(view, "Coefficient", "Intercept")
    enter(view, "Typed prior", "dnorm(0, 0.01)")
    assert "64.6% chance that the probability is below 1% or above 99%" in words(view)
    assert view.editing.response == before


def test_the_code_follows_the_judgements_and_says_what_it_cannot_do(opened):
    view = opened(study_of(answered(SHARES, ANSWERS[SHARES])))
    open_tab(view, "Code")
    box = view.findChild(CodeBox)
    before = box.text()
    drag_handle(view.plot, ("mild", "high"), x=0.7)
    assert "~ dirichlet" in box.text() != before
    choose(view, "Language", "brms")
    assert "brms cannot express" in box.reason.text()


def test_each_expert_starts_blank_and_keeps_their_own_reason(opened, session):
    view = opened(every_kind(experts=(Expert("e1"), Expert("e2"))))
    enter(view, "Reasons", "Seen on the ward")
    session.select(Slot("q1", "e2", "r1"))
    assert not view.plot.drawn.handles and view.editing.prior is None
    assert find(view, "Reasons").toPlainText() == find(view, "age is 80, middle value").text() == ""
    assert session.study.related[0].response("e1", "r1").reason == "Seen on the ward"


def test_a_closed_round_has_nothing_to_drag_and_refuses_typing(opened, session):
    view = opened(study := edits.edit_round(every_kind(), "r1", closed=True))
    assert not view.plot.drawn.handles
    enter(view, "age is 80, high value", "90")
    assert session.study == study
    assert "is closed" in words(view)


def test_a_change_of_meaning_is_refused_until_the_judgements_are_cleared(opened):
    view = opened(every_kind())
    open_tab(view, "Set up")
    choose(view, "Kind of response", "An average")
    assert "would change what they mean" in words(view)
    assert find(view, "Kind of response").currentText().startswith("A probability")
    command(view, "More", "Clear these judgements")
    choose(view, "Kind of response", "An average")
    assert view.editing.related.link == "linear"


def test_removing_the_last_returns_to_the_choices(opened, session):
    view = opened(study_of(answered(SHARES, ANSWERS[SHARES])))
    command(view, "More", "Remove")
    assert "Several related quantities" in words(view)
    session.undo()
    assert len(view.plot.drawn.handles) == 9


@pytest.mark.parametrize("name", ["regression", "shares", "correlated"])
def test_the_examples_open_from_the_menu(window, name):
    title = file.load(resource("examples", f"{name}.elicit")).study.title
    assert title.endswith(" (invented)")
    driving.open_example(window, title.removesuffix(" (invented)"))
    assert find(window, "Judgements plot").drawn.handles
    assert find(window, "Result", Grid).rowCount() >= 3
    assert window.height() == 720


def type_entries(*entries):
    for entry in entries:
        for character in entry:
            QTest.keyClick(QApplication.focusWidget(), character)
        QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)


def test_a_new_set_is_ready_for_its_name(opened):
    view = opened(study_of())
    click(view, "Shares")
    type_entries("Diet")
    assert view.editing.related.name == "Diet"


def test_enter_moves_through_the_table(opened):
    view = opened(study_of(SHARES))
    find(view, "Mild, low value").setFocus()
    type_entries("40", "50", "60", "20", "30", "40")
    assert (said(view, "mild"), said(view, "moderate")) == ([0.4, 0.5, 0.6], [0.2, 0.3, 0.4])


def test_digits_on_the_plot_answer_in_the_order_that_it_asks(opened):
    view = opened(study_of(SHARES))
    view.editing.judge([Judgement("mild", median=0.5)])
    view.plot.setFocus()
    type_entries("40", "60", "20", "40", "30")
    assert not find(view, "Moderate, middle value").hasSelectedText()
    assert (said(view, "mild"), said(view, "moderate")) == ([0.4, 0.5, 0.6], [0.2, 0.3, 0.4])


def test_a_refused_entry_keeps_the_focus_and_its_message_goes_with_its_page(opened):
    view = opened(study_of(REGRESSION))
    field = find(view, "age is 80, low value")
    field.setFocus()
    type_entries("many")
    assert field.hasFocus() and "“many”" in words(view)
    choose(view, "Page", "sex")
    assert "“many”" not in words(view)


def test_earlier_answers_do_not_narrow_the_axis_for_the_next(opened):
    view = opened(study_of(answered(REGRESSION, {"baseline": (0.05, 0.1, 0.19)})))
    choose(view, "Page", "sex")
    assert view.plot.span == (0, 1)
