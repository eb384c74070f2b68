"""Nothing that a room sees, and no name offered for a file, holds a planted name."""

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractItemView, QComboBox, QTabBar, QWidget

from elicitor.codegen.scopes import Request, scopes
from elicitor.gui.plotting import Plot
from elicitor.study.model import Slot
from tests.gui.driving import settle
from tests.gui.legibility import drawn_texts
from tests.study.planting import TRACES, planted

_GETTERS = ("text", "toPlainText", "toolTip", "accessibleName", "accessibleDescription", "title")


def cells(model):
    for row in range(model.rowCount()):
        for column in range(9):
            for role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
                if (index := model.index(row, column)).isValid():
                    yield index.data(role)


def all_within_reach(window):
    """What is on show, and what a menu, a list, a tip or a screen reader would add."""
    yield window.windowTitle()
    yield from (action.text() for action in window.findChildren(QAction) if action.isVisible())
    for widget in filter(QWidget.isVisible, window.findChildren(QWidget)):
        getters = (getattr(widget, name, None) for name in _GETTERS)
        yield from (getter() for getter in getters if callable(getter))
        if isinstance(widget, (QAbstractItemView, QComboBox)) and widget.model():
            yield from cells(widget.model())
        if isinstance(widget, QTabBar):
            yield from map(widget.tabText, range(widget.count()))
        if isinstance(widget, Plot) and widget.drawn:
            yield from drawn_texts(widget)


def test_no_planted_name_is_projected(window, on_page, shuffled_letters):
    book = planted(1)
    view, session, marks = on_page("Discuss", book), window.session, 0
    for item in book.study.asked:
        session.select_item(replace(session.slot, quantity=item.id))
        settle(view)
        seen = [str(each) for each in all_within_reach(window)]
        assert [each for each in seen if TRACES.search(each)] == [], item.id
        marks += any("From my cases. " in each for each in seen)
    assert marks >= 6
    window.bring("Experts")
    assert any(TRACES.search(str(each)) for each in all_within_reach(window))


def test_no_planted_name_is_offered_for_a_file():
    study = planted(2).study
    for item in (*study.quantities, *study.derived):
        for scope in scopes(study):
            request = Request(study, Slot(item.id, "e1", "r1"), scope, "jags", whole=False)
            assert not TRACES.search(request.file_name)
