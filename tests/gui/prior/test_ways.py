"""Each way to answer, given on the plot alone, is stored as it was given."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import elicitor as el
from elicitor.distributions import Bounds
from elicitor.fitting import answers
from elicitor.presentation.chart import Label, Line
from tests.gui import driving
from tests.gui.driving import choose, click, drag, drag_handle, enter_cell, find, words


@pytest.fixture
def asked(window, answering):
    def ask(way, bounds=None):
        plot = answering(bounds=bounds or Bounds(0, 1)).plot
        choose(window, "Way to answer", way)
        return plot

    return ask


def tap(plot, x, y=0.6):
    driving.tap(plot, (x, y))


def said(window):
    return window.session.response.answer


def test_bisection_asks_the_extremes_first_and_shows_no_curve_until_the_end(window, asked):
    plot = asked("Guided bisection")
    for x in (0.1, 0.9, 0.5, 0.4):
        tap(plot, x)
        assert window.session.prior is None
    tap(plot, 0.6)
    assert said(window) == answers.Bisection(answers.QUARTILES, (0.4, 0.5, 0.6), 0.1, 0.9)
    assert window.session.prior.mean == pytest.approx(0.5)


def test_an_interval_is_swept_given_a_confidence_and_moved_whole(window, asked):
    plot = asked("Interval")
    drag(plot, (0.5, 0.6), (0.3, 0.6))
    assert window.session.prior is None
    drag_handle(plot, "confidence", y=0.95)
    drag_handle(plot, "interval", 0.5)
    assert said(window) == answers.Interval(0.4, 0.6, 0.95)
    assert window.session.prior.parameters == pytest.approx({"alpha": 47.2998, "beta": 47.2998})
    assert "equal" in window.prior_view.editor.status.text()
    drag(plot, (0.45, 0.6), (0.35, 0.6))
    assert said(window) == answers.Interval(0.3, 0.5, 0.95)
    drag_handle(plot, "interval", 0.99)
    assert said(window) == answers.Interval(0.79, 0.99, 0.95)


def test_three_points(window, asked):
    plot = asked("Three-point")
    for x in (0.2, 0.8, 0.45):
        tap(plot, x)
    assert window.session.prior == el.Pert(0.2, 0.45, 0.8)
    drag_handle(plot, "likeliest", 0.05)
    assert said(window) == answers.ThreePoint(0.2, 0.2, 0.8)


def test_a_most_likely_value_and_an_interval(window, asked):
    plot = asked("Most likely value and interval")
    drag(plot, (0.1, 0.6), (0.45, 0.6))
    tap(plot, 0.25)
    drag_handle(plot, "confidence", y=0.95)
    assert said(window) == answers.ModeInterval(0.25, 0.1, 0.45, 0.95)
    assert "compromise" in window.prior_view.editor.status.text()
    drag_handle(plot, "confidence", y=1.1)
    assert window.session.prior == el.Pert(0.1, 0.25, 0.45)


def test_ties_and_certainty_can_be_typed(window, answering):
    table = answering(answers.Quantiles((0.05, 0.5, 0.95), (0, 0.2, 0.6))).table
    enter_cell(table, 0, 2, "0")
    enter_cell(table, 1, 3, "100%")
    assert said(window) == answers.Quantiles((0.05, 0.5, 1), (0, 0, 0.6))
    assert (window.session.prior.atoms, window.session.prior.support) == ({0: 0.5}, (0, 0.6))
    assert [table.item(2, column).text() for column in (1, 2, 3)] == ["5%", "50%", "100%"]


def test_four_points(window, asked):
    plot = asked("Four-point")
    for x in (0.2, 0.8, 0.45):
        tap(plot, x)
    drag_handle(plot, "confidence", y=0.8)
    assert said(window) == answers.FourPoint(0.2, 0.8, 0.45, 0.8)


def test_two_to_one_is_read_as_one_sd_each_side(window, asked):
    drag(asked("Two-to-one", Bounds(0, 100)), (50, 0.5), (64, 0.5))
    assert said(window) == answers.TwoToOne(50, 64)
    assert (window.session.prior.mean, window.session.prior.sd) == pytest.approx((57, 7))


def test_an_sd_too_large_for_the_bounds_stops_at_the_last_sound_one(window, asked):
    plot = asked("Mean and sd")
    drag(plot, (0.1, 0.5), (0.2, 0.5))
    assert said(window) == answers.MeanSd(0.1, 0.1)
    drag(plot, (0.2, 0.05), (0.5, 0.05), steps=2)
    assert said(window) == answers.MeanSd(0.1, 0.25)
    assert not window.session.dragging
    assert window.prior_view.editor.status.property("role") == "error"


def test_most_likely_value_and_one_quantile(window, asked):
    plot = asked("Most likely")
    tap(plot, 0.9)
    tap(plot, 0.75)
    drag_handle(plot, "probability", y=0.2)
    assert window.session.prior.parameters == pytest.approx(
        {"alpha": 9.875, "beta": 1.986}, rel=1e-3
    )


def test_implicit_data(window, asked):
    plot = asked("Implicit data")
    tap(plot, 0.3)
    drag_handle(plot, "observations", y=0.5)
    assert window.session.prior.parameters == pytest.approx({"alpha": 30, "beta": 70})


def test_an_sd_estimate_gives_a_prior_on_the_precision(window, answering):
    table = answering(answers.ImplicitData("precision"), Bounds(0)).table
    enter_cell(table, 0, 0, "10")
    enter_cell(table, 0, 1, "40")
    assert window.session.prior == el.Gamma(20, 2000)


def test_probabilities_for_values_and_ranges(window, asked):
    plot = asked("Probabilities")
    tap(plot, 0.3, 0.2)
    drag(plot, (0.4, 0.4), (0.6, 0.4))
    drag_handle(plot, "0", y=0.1)
    assert said(window).ranges == (answers.Range(None, 0.3, 0.1), answers.Range(0.4, 0.6, 0.4))
    QTest.keyClick(plot, Qt.Key.Key_Delete)
    assert said(window).ranges == (answers.Range(0.4, 0.6, 0.4),)


def test_chips_are_painted_in_one_step(window, asked):
    plot = asked("Roulette")
    drag(plot, (0.25, 0.18), (0.55, 0.48), steps=3)
    assert said(window).chips == (0, 0, 2, 3, 4, 5, 0, 0, 0, 0)
    clear_of_the_curve = [m.text for m in plot.drawn.marks if isinstance(m, Label) and m.plate]
    assert clear_of_the_curve == ["2", "3", "4", "5"]
    window.session.undo()
    assert not any(said(window).chips)


@pytest.mark.parametrize("chips", [(0, 0, 1, 18, 1), (6, 0, 9, 0, 5)])
def test_a_spiky_curve_over_chips_stays_in_the_plot(window, answering, chips):
    answering(answers.Roulette((0, 0.2, 0.4, 0.6, 0.8, 1), chips))
    driving.settle(window)
    chart = window.plot.drawn
    assert 0.9 < max(max(m.y) for m in chart.marks if isinstance(m, Line)) < chart.y.span[1]


def test_the_chance_of_a_range_stands_clear_of_a_low_curve(window, answering):
    answering(answers.Quantiles(answers.QUARTILES, (0.52, 0.57, 0.62), 0.4, 0.73))
    marks = window.plot.drawn.marks
    (curve,) = (m for m in marks if isinstance(m, Line))
    tails = [m for m in marks if isinstance(m, Label) and m.text == "1%"]
    assert [m.y > np.interp(m.x + 0.01, curve.x, curve.y) + 0.015 for m in tails] == [True] * 2


def test_an_event_is_written_as_a_bernoulli(window, answering):
    answering(answers.Event(0.3), Bounds(), kind="event")
    assert "Bernoulli(0.3)" in words(window)


def test_chips_in_one_bin_offer_a_zoom(window, asked):
    plot = asked("Roulette")
    tap(plot, 0.35)
    click(window, "Zoom in on this bin")
    assert (said(window).edges[0], said(window).edges[-1]) == plot.x_range == (0.3, 0.4)


@pytest.mark.parametrize(
    ("view", "kind"),
    [
        ("percentiles", answers.Quantiles),
        ("moments", answers.MeanSd),
        ("implicit data", answers.ImplicitData),
    ],
)
def test_carrying_on_from_another_view_keeps_the_prior_and_can_be_undone(
    window, answering, view, kind
):
    answering(answers.TwoToOne(0.5, 0.64))
    click(window, "Numbers")
    assert "Mean: 0.57" in words(window)
    click(window, f"Carry on from {view}")
    assert type(said(window)) is kind
    assert (window.session.prior.mean, window.session.prior.sd) == pytest.approx(
        (0.57, 0.07), rel=0.005
    )
    window.session.undo()
    assert said(window) == answers.TwoToOne(0.5, 0.64)


def test_a_given_prior_is_dragged_only_after_an_explicit_step(window, answering):
    plot = answering(answers.Stated(el.Beta(3, 7))).plot
    assert not plot.drawn.handles
    click(window, "Carry on from the curve")
    assert said(window).values == pytest.approx(el.Beta(3, 7).ppf(answers.QUARTILES), abs=1e-3)


def test_one_component_of_a_mixture_is_dragged(window, answering):
    parts = (
        answers.Component(0.3, answers.Stated(el.PointMass(0.5))),
        answers.Component(0.7, answers.TwoToOne(0.6, 0.7)),
    )
    plot = answering(answers.Blend(parts)).plot
    choose(window, "Component", "Component 2")
    drag_handle(plot, "high", 0.74)
    assert said(window).components == (
        parts[0],
        answers.Component(0.7, answers.TwoToOne(0.6, 0.74)),
    )
    assert "3 chances in 10 that it is exactly 0.5" in words(window)


def test_the_options_change_the_quantiles_and_keep_the_median(window, answering):
    answering(answers.Quantiles(answers.TERTILES, (0.4, 0.5, 0.6)))
    menu = find(window, "Options").menu()
    menu.popup(window.pos())
    action = next(each for each in menu.actions() if each.text() == "Middle value and quarters")
    QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(action).center())
    assert said(window) == answers.Quantiles(answers.QUARTILES, (None, 0.5, None))


@pytest.mark.parametrize(
    ("way", "values", "expected"),
    [
        ("Interval", (0.3, 0.5), answers.Interval(0.3, 0.5, 0.8)),
        ("Four-point", (0.3, 0.5, 0.4), answers.FourPoint(0.3, 0.5, 0.4, 0.8)),
        ("Most likely", (0.3, 0.5), answers.ModeQuantile(0.3, 0.5, 0.8)),
        ("Implicit", (0.3,), answers.ImplicitData("binomial", 0.3, 1600)),
    ],
)
def test_a_slider_is_pointed_out_and_set_by_a_click_on_its_track(
    window, asked, way, values, expected
):
    plot = asked(way)
    for x in values:
        tap(plot, x)
    assert "slider" in window.prior_view.editor.status.text()
    tap(plot, 0.7, 0.8)
    assert window.session.prior is None
    tap(plot, 0.93, 0.8)
    assert said(window) == expected


def test_arrow_keys_pass_through_the_ways_and_the_answer_can_still_be_kept(window, answering):
    answering(before := answers.Quantiles(answers.QUARTILES, (0.4, 0.5, 0.6)))
    find(window, "Way to answer").setFocus()
    for _ in range(3):
        QTest.keyClick(window.focusWidget(), Qt.Key.Key_Down)
    assert said(window) == answers.TwoToOne()
    click(window, "Undo: keep the last answer")
    assert said(window) == before


def test_a_number_typed_in_the_list_of_ways_starts_the_answer(window, answering):
    answering()
    find(window, "Way to answer").setFocus()
    for key in ("t", ".", "5", Qt.Key.Key_Return):
        QTest.keyClick(window.focusWidget(), key)
    words(window)
    assert said(window) == answers.TwoToOne(0.5)


def test_a_whole_mixture_leads_to_its_judgements(window, answering):
    nothing = answers.Component(0.3, answers.Stated(el.PointMass(0)))
    editor = answering(
        answers.Blend((nothing, answers.Component(0.7, answers.TwoToOne(3, 7)))), Bounds()
    )
    click(window, "Numbers")
    assert "25% point: 0" in words(window)
    click(window, "Curve")
    click(window, "Show the judgements")
    assert {3, 7} <= {handle.x for handle in editor.plot.drawn.handles}
    assert editor.plot.hasFocus()


@pytest.mark.parametrize("mode", ["Curve", "Cumulative", "100 dots"])
@pytest.mark.parametrize("values", [(0, 0, 12), (0, 0, 0), (0, 1e-3, 1e3), (5, 5, 5)])
def test_a_point_mass_leaves_a_log_axis_usable(window, answering, mode, values):
    plot = answering(answers.Quantiles((0.05, 0.5, 0.95), values), Bounds(0), log_axis=True).plot
    click(window, mode)
    low, high = plot.x_range
    assert 1e-100 < low < high < 1e100 and window.session.prior.atoms
    tap(plot, (low * high) ** 0.5)
