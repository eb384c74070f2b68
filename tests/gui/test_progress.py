import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from elicitor.study import edits
from tests.gui.driving import LEFT, PLAIN, go_to, words
from tests.gui.workshops import in_progress
from tests.study.items.studies import every_kind


def cell_in(grid, state):
    cells = grid.cells
    places = (
        cells.index(r, c) for r in range(cells.rowCount()) for c in range(cells.columnCount())
    )
    return next(index for index in places if cells.state(index) == state)


@pytest.mark.parametrize(
    ("state", "page"),
    [("accepted", "Prior"), ("begun", "Interview"), ("outside expertise", "Interview")],
)
def test_a_cell_opens_its_answer_or_its_interview(window, on_page, state, page):
    grid = on_page("Progress", in_progress(12, 3)).grid
    index = cell_in(grid, state)
    slot, spot = grid.cells.slot(index), grid.visualRect(index).center()
    QTest.mouseClick(grid.viewport(), LEFT, PLAIN, spot)
    QTest.mouseDClick(grid.viewport(), LEFT, PLAIN, spot)
    assert (window.workspaces.current, window.session.slot) == (page, slot)


def test_a_cell_of_related_quantities_opens_those_quantities(window, on_page):
    view = on_page("Related", every_kind())
    for related in window.session.study.related[2:0:-1]:
        grid = go_to(window, "Progress").grid
        index = grid.cells.index_of(replace(window.session.slot, quantity=related.id))
        spot = grid.visualRect(index).center()
        QTest.mouseClick(grid.viewport(), LEFT, PLAIN, spot)
        QTest.mouseDClick(grid.viewport(), LEFT, PLAIN, spot)
        assert (window.workspaces.current, view.editing.related) == ("Related", related)


def test_each_state_is_counted_and_spoken_and_no_answer_is_shown(on_page):
    view = on_page("Progress", in_progress(12, 3))
    assert "Outside expertise 1" in words(view) and "Begun 1" in words(view)
    spoken = cell_in(view.grid, "outside expertise").data(Qt.ItemDataRole.AccessibleTextRole)
    assert spoken == "Cleo Marchetti, Survival of adults on river 1: outside expertise"


def test_fifty_experts_fit_across_a_small_screen(on_page):
    grid = on_page("Progress", in_progress(50, 2)).grid
    assert grid.cells.columnCount() == 51 and not grid.horizontalScrollBar().maximum()


def test_an_edit_repaints_its_own_row_and_a_new_name_all_of_them(window, on_page):
    cells, session = on_page("Progress", in_progress(12, 3)).grid.cells, window.session
    index, repainted = cell_in(window.workspaces.view("Progress").grid, "accepted"), []
    cells.dataChanged.connect(lambda first, last: repainted.append((first.row(), last.row())))
    cells.modelReset.connect(lambda: repainted.append("all"))
    slot = cells.slot(index)
    session.commit(edits.edit_response(session.study, slot, accepted=None), "Take back")
    assert cells.state(index) != "accepted"
    assert repainted == [(index.row(), index.row())]
    session.commit(edits.edit_quantity(session.study, slot.quantity, name="Renamed"), "Rename")
    assert repainted[1:] == ["all"]
    assert cells.headerData(index.row(), Qt.Orientation.Vertical) == "Renamed"
