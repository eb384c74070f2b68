import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from scipy import stats

from elicitor.distributions import Bounds, Mixture
from elicitor.fitting.answers import QUARTILES, TERTILES, Quantiles
from elicitor.fitting.faithful import fit_judgements
from elicitor.gui.workspaces import WORKSPACES
from elicitor.study import fits
from tests.gui import driving
from tests.gui.driving import (
    CONTROL,
    click,
    drag_handle,
    enter,
    handle,
    move,
    press,
    release,
    settle,
    words,
)

SAID = Quantiles(TERTILES, (0.4, 0.5, 0.6))


def tap(plot, x, y=0.5):
    driving.tap(plot, (x, y))


def test_a_new_quantity_is_blank_until_judgements_are_placed(window):
    click(window, "A probability")
    plot, session = window.plot, window.session
    assert session.prior is None
    assert not plot.drawn.handles
    click(window, "Skip the extremes")
    for x in (0.57, 0.6, 0.54):
        tap(plot, x)
    assert session.response.answer.values == (0.54, 0.57, 0.6)
    assert session.prior.parameters == pytest.approx({"alpha": 28.99, "beta": 21.93}, rel=0.01)
    assert "29 successes in 51 trials" in words(window)


def test_a_first_prior_asks_for_the_extremes_first_and_is_copied_in_seven_actions(window):
    click(window, "A percentage")
    asked = []
    for x in (80, 20, 50, 44, 56):
        asked.append(window.plot.drawn.prompt)
        tap(window.plot, x)
    assert "lowest plausible" in asked[0] and "highest plausible" in asked[1]
    assert window.session.response.answer == Quantiles(TERTILES, (44, 50, 56), 20, 80)
    click(window, "Copy")
    assert "beta" in QApplication.clipboard().text()


def test_an_event_takes_one_click_and_shows_nothing_about_curves(window):
    click(window, "An event")
    tap(window.plot, 0.3)
    drag_handle(window.plot, "probability", 0.25)
    assert window.session.prior.atoms == {0: 0.75, 1: 0.25}
    assert "it happens in 25 and does not in 75" in words(window)
    assert not {"Units", "Lowest possible", "What it is worth"} & set(words(window).split("\n"))


def test_everything_follows_the_pointer_and_the_drag_is_one_undo_step(window, answering):
    editor = answering(SAID, components=1)
    plot, session, summary = editor.plot, window.session, window.prior_view.summary

    def on_show():
        texts = (
            summary.words,
            summary.worth,
            summary.formula,
            summary.code,
            editor.table.cell(2, 3),
        )
        return [each.text() for each in texts]

    before, span, grabbed = on_show(), plot.x_range, handle(plot, "2")
    press(plot, (grabbed.x, grabbed.y))
    for x in (0.7, 0.8):
        move(plot, (x, grabbed.y))
    assert session.response.answer.values == (0.4, 0.5, 0.8)
    settle(window)
    assert all(new != old for new, old in zip(on_show(), before, strict=True))
    assert plot.x_range == span
    assert not session.editor.history
    release(plot, (0.8, grabbed.y))
    fitted = stats.beta(*session.prior.parameters.values()).cdf(0.8)
    assert editor.table.cell(2, 3).text() == f"{round(100 * fitted, 1):g}%"
    QTest.keyClick(plot, Qt.Key.Key_Z, CONTROL)
    assert session.response.answer == SAID
    assert on_show() == before
    QTest.keyClick(plot, Qt.Key.Key_Y, CONTROL)
    assert session.response.answer.values == (0.4, 0.5, 0.8)


@pytest.mark.parametrize("mode", ["Curve", "Cumulative", "100 dots"])
def test_handles_stop_at_their_neighbours_and_the_bounds(window, answering, mode):
    plot = answering(SAID).plot
    click(window, mode)
    drag_handle(plot, "1", 0.95)
    drag_handle(plot, "0", -0.2)
    assert window.session.response.answer.values == (0, 0.6, 0.6)


def test_tied_handles_make_a_point_mass_and_can_be_pulled_apart(window, answering):
    editor = answering(SAID)
    for key in "01":
        drag_handle(editor.plot, key, -0.2)
    settle(window)
    assert window.session.prior.atoms == {0: 0.5}
    assert "50% is put on exactly that value" in words(window)
    drag_handle(editor.plot, "1", 0.3)
    drag_handle(editor.plot, "0", 0.2)
    assert window.session.response.answer.values == (0.2, 0.3, 0.6)


def test_escape_abandons_a_drag(window, answering):
    plot = answering(SAID).plot
    press(plot, (0.6, 0.2))
    move(plot, (0.9, 0.2))
    assert window.session.response.answer != SAID
    QTest.keyClick(plot, Qt.Key.Key_Escape)
    release(plot, (0.9, 0.2))
    assert window.session.response.answer == SAID
    assert not window.session.editor.history


def test_a_click_on_a_finished_answer_changes_nothing(window, answering):
    plot = answering(Quantiles(TERTILES, (0.401, 0.5, 0.6))).plot
    tap(plot, 0.2, 0.9)
    tap(plot, 0.401, 0.2)
    assert not window.session.editor.history


def test_keys_choose_nudge_retype_and_remove(window, answering, qapp):
    plot = answering(SAID).plot
    plot.setFocus(Qt.FocusReason.OtherFocusReason)
    while not plot.lit or plot.lit.key != "2":
        QTest.keyClick(plot, Qt.Key.Key_Tab)
    QTest.keyClick(plot, Qt.Key.Key_Right)
    QTest.keyClick(plot, Qt.Key.Key_Right, Qt.KeyboardModifier.ShiftModifier)
    assert window.session.response.answer.values == (0.4, 0.5, 0.71)
    QTest.keyClick(plot, Qt.Key.Key_Delete)
    assert window.session.response.answer.values == (0.4, 0.5, None)
    QTest.keyClicks(plot, "0")
    QTest.keyClicks(qapp.focusWidget(), ".65\r")
    qapp.processEvents()
    assert window.session.response.answer.values == (0.4, 0.5, 0.65)


def test_dragging_a_grey_ring_states_a_plausible_limit(window, answering):
    plot = answering(Quantiles(TERTILES, (0.47, 0.5, 0.53))).plot
    drag_handle(plot, "highest", 0.8)
    assert window.session.response.answer.highest == 0.8


def test_a_log_axis_snaps_to_two_digits(window, answering):
    plot = answering(Quantiles(QUARTILES, (1, 10, 100)), Bounds(0)).plot
    click(window, "Log axis")
    assert plot.log_x
    drag_handle(plot, "0", 0.33)
    value = window.session.response.answer.values[0]
    assert value == pytest.approx(0.33, rel=0.05)
    assert value == float(f"{value:.2g}")


def test_a_log_axis_is_refused_for_a_quantity_that_can_be_negative(window, answering):
    editor = answering(SAID, Bounds())
    click(window, "Log axis")
    assert not editor.plot.log_x
    assert "cannot be negative" in editor.status.text()


def test_the_axis_can_be_typed(window, answering):
    editor = answering(bounds=Bounds())
    enter(window, "Axis to", "2000")
    enter(window, "Axis from", "1000")
    tap(editor.plot, 1500)
    assert window.session.response.answer.lowest == 1500
    enter(window, "Axis to", "5")
    assert "low to high" in editor.status.text()
    assert editor.plot.x_range == (1000, 2000)


def test_zooming_past_a_handle_holds_until_the_axis_is_fitted_again(window, answering):
    plot = answering(SAID).plot
    for _ in range(6):
        QTest.keyClick(plot, Qt.Key.Key_Plus, CONTROL)
    assert 0.4 < plot.x_range[0] < plot.x_range[1] < 0.6
    click(window, "Reset")
    assert plot.x_range == (0, 1)


@pytest.mark.parametrize("scale", [1e-9, 1, 1e9])
def test_the_axis_suits_any_scale(window, answering, scale):
    plot = answering(Quantiles(QUARTILES, (2 * scale, 3 * scale, 5 * scale)), Bounds(0)).plot
    drag_handle(plot, "2", 6 * scale)
    assert window.session.response.answer.values[2] == pytest.approx(6 * scale, rel=0.01)


def test_a_miss_is_named_and_one_click_gives_a_mixture_that_can_be_dragged(window, answering):
    editor = answering(Quantiles((0.05, 0.5, 0.95), (2, 5, 60)), Bounds(0), components=1)
    assert "below 5, where 50% was stated" in editor.status.text()
    click(window, "Use a mixture that agrees")
    session = window.session
    assert isinstance(session.prior, Mixture)
    press(editor.plot, (60, 0.02))
    move(editor.plot, (50, 0.02))
    settle(window)
    assert session.prior.cdf([2, 5, 50]) == pytest.approx([0.05, 0.5, 0.95], abs=0.02)
    move(editor.plot, (40, 0.02))
    release(editor.plot, (40, 0.02))
    assert not session.stale
    assert session.prior.cdf([2, 5, 40]) == pytest.approx([0.05, 0.5, 0.95], abs=0.02)


@pytest.mark.parametrize("view", ["Prior", *(page.title for page in WORKSPACES["Analyse"])])
@pytest.mark.parametrize("quick", [True, False])
def test_a_dragged_mixture_is_fitted_within_the_frame_unless_that_is_slow(
    window, answering, monkeypatch, view, quick
):
    monkeypatch.setattr("elicitor.gui.session._QUICK_SECONDS", 60 if quick else -1)
    fits._cached_fit.cache_clear()
    answering(Quantiles((0.05, 0.5, 0.95), (2, 5, 60)), Bounds(0))
    window.bring(view)
    settle(window)
    threads = []

    def watched(*arguments):
        if not arguments[-1].one_curve:
            threads.append(threading.current_thread())
        return fit_judgements(*arguments)

    monkeypatch.setattr("elicitor.fitting.certainty.fit_judgements", watched)
    fits._cached_fit.cache_clear()
    fits.fit_response(window.session.quantity, window.session.response)
    threads.clear()
    press(plot := window.plot, (60, 0.02))
    for x in (55, 50, 45):
        move(plot, (x, 0.02))
        if quick:
            assert not window.session.stale
            assert window.session.prior.cdf(x) == pytest.approx(0.95, abs=0.02)
    settle(window)
    assert threads and (threading.main_thread() in threads) == quick
    release(plot, (45, 0.02))


def test_the_words_and_the_code_catch_up_with_a_drag_that_pauses(window, answering, monkeypatch):
    monkeypatch.setattr("elicitor.gui.turns._FULL_SECONDS", 60)
    plot = answering(Quantiles((0.05, 0.5, 0.95), (2, 5, 60)), Bounds(0)).plot
    summary, seen = window.prior_view.summary, set()
    press(plot, (60, 0.02))
    for x in range(58, 38, -2):
        move(plot, (x, 0.02))
        seen.add(summary.code.text())
    settle(window)
    paused = summary.words.text(), summary.formula.text(), summary.code.text()
    release(plot, (40, 0.02))
    assert len(seen) > 1
    assert paused == (summary.words.text(), summary.formula.text(), summary.code.text())


def test_the_plot_holds_still_when_a_miss_is_announced(answering):
    editor = answering(Quantiles(TERTILES, (0.3, 0.35, 0.41)), Bounds(0, 1), components=1)
    size = editor.plot.size()
    drag_handle(editor.plot, "2", 0.7)
    assert "It also misses" in editor.status.text()
    assert editor.plot.size() == size
