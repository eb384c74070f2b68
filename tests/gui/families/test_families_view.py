import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import elicitor as el
from elicitor.fitting.answers import Blend, Component, Stated
from elicitor.fitting.options import FitOptions
from elicitor.gui.families.view import FamiliesView
from elicitor.study import edits
from tests.gui.driving import choose, click, settle, words

SKEWED = el.Quantiles((0.05, 0.25, 0.5, 0.75, 0.95), (3, 6, 9, 16, 40))


@pytest.fixture
def view(session, shown):
    session.edit_quantity("Bound it", bounds=el.Bounds(0), units="days")
    session.edit_response("Answer", answer=SKEWED, options=FitOptions(components=1))
    view = shown(FamiliesView(session))
    settle(view)
    return view


def rows(view):
    table = view.table
    return [
        [table.item(r, c).text() for c in range(table.columnCount())]
        for r in range(table.rowCount())
    ]


def titles(view):
    return [cells[0] for cells in rows(view)]


def click_row(view, title):
    spot = view.table.visualItemRect(view.table.item(titles(view).index(title), 0)).center()
    QTest.mouseClick(view.table.viewport(), Qt.MouseButton.LeftButton, pos=spot)
    settle(view)


def test_families_are_ranked_with_their_misses_tails_and_missing_moments(view):
    shown = {title: cells for title, *cells in rows(view)}
    assert titles(view)[0] == "Inverse gamma"
    assert "Beta" not in shown
    assert shown["✓ Gamma"][:3] == ["8.3%", "0.785", "45.1"]
    assert shown["Log-t"][3:] == ["none", "none"]
    assert "41.7% below 9 days" in words(view)


def test_a_click_chooses_a_family_in_one_step_that_can_be_undone(view, session):
    click_row(view, "Log-t")
    assert isinstance(session.prior, el.LogT)
    assert "✓ Log-t" in titles(view)
    assert "no mean or sd" in words(view)
    session.undo()
    settle(view)
    assert "✓ Gamma" in titles(view)


def test_the_keys_look_at_a_family_before_they_choose_it(view, session):
    QTest.keyClick(view.table, Qt.Key.Key_Down)
    assert "Weibull" in [title for title, *_ in view.plot.drawn.legend]
    assert isinstance(session.prior, el.Gamma)
    QTest.keyClick(view.table, Qt.Key.Key_Return)
    assert isinstance(session.prior, el.Weibull)


def test_the_criterion_and_the_components_can_be_chosen(view, session):
    choose(view, "Criterion", "Least squares")
    assert session.prior == el.fit(SKEWED, 0, criterion="least-squares").prior
    settle(view)
    click_row(view, "Weibull")
    choose(view, "Components", "Within one point")
    settle(view)
    assert session.fit.worst_miss <= 0.01
    assert titles(view)[0].endswith("Gammas mixed")
    click_row(view, "Gamma")
    assert session.response.options == FitOptions(criterion="least-squares", components=1)
    choose(view, "Components", "The fewest")
    assert session.response.options == FitOptions()


def test_the_ranking_holds_still_during_a_drag_and_follows_when_it_rests(view, session, qtbot):
    before, light_tail = titles(view), replace(SKEWED, values=(3, 6, 9, 13, 17))
    session.preview(edits.edit_response(session.study, session.slot, answer=light_tail))
    assert titles(view) == before
    qtbot.waitUntil(lambda: titles(view)[0] != before[0], timeout=20_000)


def test_a_family_that_no_longer_suits_the_bounds_offers_the_usual_one(view, session):
    session.edit_response("Choose", options=FitOptions("beta"))
    settle(view)
    assert words(view).count("needs a lower and an upper bound") == 1
    assert "Inverse gamma(" not in words(view)  # It is the best, but it is not in use.
    click(view, "Use Gamma")
    assert isinstance(session.prior, el.Gamma)


def test_the_selected_component_of_a_mixture_is_the_one_compared(view, session):
    parts = (Component(0.5, Stated(el.Gamma(1, 1))), Component(0.5, SKEWED))
    session.edit_response("Mix", answer=Blend(parts))
    assert not view.table.isVisible()
    session.select(session.slot, 1)
    settle(view)
    click_row(view, "Log-normal")
    assert [part.family_key for part in session.prior.components] == ["gamma", "lognormal"]


def test_nothing_is_compared_until_there_are_judgements(view, session):
    session.edit_response("Clear", answer=el.Quantiles())
    settle(view)
    assert not view.table.isVisible()


def test_a_mean_and_sd_have_no_column_of_misses(view, session):
    session.edit_response("Moments", answer=el.MeanSd(12, 4))
    settle(view)
    headings = [view.table.horizontalHeaderItem(n).text() for n in range(view.table.columnCount())]
    assert headings == ["Best fit first", "1%", "99%", "Mean", "Sd"]
    assert rows(view)[0][3:] == ["12", "4"]
    assert "Miss" not in words(view)
