"""Using the window as a person does: by what controls are called, with real events."""

import time

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QFileDialog,
    QLabel,
    QListWidget,
    QMenu,
    QTabBar,
    QWidget,
)

from elicitor.gui.background import Background
from elicitor.gui.turns import Turns
from elicitor.gui.workspaces import LISTED, PAGES, workspace_of

LEFT = Qt.MouseButton.LeftButton
PLAIN = Qt.KeyboardModifier.NoModifier
CONTROL = Qt.KeyboardModifier.ControlModifier


def show(widget, size=(1280, 720)):
    widget.resize(*size)
    widget.show()
    widget.activateWindow()
    QTest.qWaitForWindowActive(widget, 500)
    return widget


def settle(root, seconds=30):
    """Wait until no background work under `root`, or in its session, is awaited."""
    owners = [root, *([root.session] if hasattr(root, "session") else [])]
    deadline = time.monotonic() + seconds
    QApplication.processEvents()
    while any(
        job.busy
        for owner in owners
        for kind in (Background, Turns)
        for job in owner.findChildren(kind)
    ):
        assert time.monotonic() < deadline, "background work did not finish"
        time.sleep(0.002)
        QApplication.processEvents()
    QApplication.processEvents()


def find(root, name, kind=QWidget):
    """The visible control with this accessible name, or the button with this text."""
    QApplication.processEvents()
    visible = [widget for widget in root.findChildren(kind) if widget.isVisible()]
    for widget in visible:
        text = widget.text() if isinstance(widget, QAbstractButton) else None
        if name in (widget.accessibleName(), text):
            return widget
    names = sorted({widget.accessibleName() for widget in visible})
    raise AssertionError(f"nothing visible is called {name!r}; there are {names}")


def words(root):
    """All the text in visible labels."""
    QApplication.processEvents()
    return "\n".join(label.text() for label in root.findChildren(QLabel) if label.isVisible())


def settled_words(root):
    """All the text in visible labels, once the results have arrived."""
    settle(root)
    return words(root)


def click(root, name):
    target = find(root, name, QAbstractButton)
    assert target.isEnabled(), f"{name} is disabled"
    # A check box answers only near its box and its text.
    spot = target.rect().center()
    spot.setX(min(spot.x(), 10))
    QTest.mouseClick(target, LEFT, PLAIN, spot)


def open_tab(root, title):
    for bar in root.findChildren(QTabBar):
        titles = [bar.tabText(index) for index in range(bar.count())]
        if bar.isVisible() and title in titles:
            QTest.mouseClick(bar, LEFT, PLAIN, bar.tabRect(titles.index(title)).center())
            QApplication.processEvents()
            return
    raise AssertionError(f"no visible tab is called {title!r}")


def pick(root, name, line):
    """Click a line of a list."""
    roster = find(root, name, QListWidget)
    roster.scrollToItem(roster.item(line))
    spot = roster.visualItemRect(roster.item(line)).center()
    QTest.mouseClick(roster.viewport(), LEFT, PLAIN, spot)
    QApplication.processEvents()


def go_to(window, page):
    """Go to any page by its title, with the clicks that it takes, and give its view.

    One that is not offered for the selection is brought as a button elsewhere would bring it.
    """
    workspace = workspace_of(page)
    if window.workspaces.workspace != workspace:
        open_tab(window.top_bar, workspace)
    if not PAGES[page].applies(window.session):
        window.bring(page)
    elif window.workspaces.current != page and workspace == LISTED:
        roster = find(window, "Analyses")
        pick(window, "Analyses", roster.row(roster.findItems(page, Qt.MatchFlag.MatchExactly)[0]))
    elif window.workspaces.current != page:
        open_tab(window.top_bar, page)
    assert window.workspaces.current == page
    return window.workspaces.view(page)


def open_example(window, title):
    """Choose an example from the File menu."""
    (menu,) = (each for each in window.findChildren(QMenu) if "e&xample" in each.title())
    menu.aboutToShow.emit()
    next(action for action in menu.actions() if action.text() == title).trigger()
    QApplication.processEvents()


def keys(widget, text):
    """Type any characters. QTest.keyClicks knows only ASCII."""
    for character in text:
        # The installers' PySide garbles a lone character beyond ASCII in QTest.sendKeyEvent.
        if character.isascii():
            QTest.sendKeyEvent(QTest.KeyAction.Click, widget, Qt.Key.Key_unknown, character, PLAIN)
        else:
            press = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_unknown, PLAIN, character)
            QApplication.sendEvent(widget, press)


def press_key(key):
    QTest.keyClick(QApplication.focusWidget(), key)
    QApplication.processEvents()


def type_lines(*lines):
    """Type each line wherever the focus is, and press Enter."""
    for line in lines:
        for character in str(line):
            keys(QApplication.focusWidget(), character)
        press_key(Qt.Key.Key_Return)


def enter(root, name, text):
    """Replace a field's text and leave it with Tab."""
    field = find(root, name)
    field.setFocus()
    QTest.keyClick(field, Qt.Key.Key_A, CONTROL)
    QTest.keyClick(field, Qt.Key.Key_Delete)
    keys(field, text)
    QTest.keyClick(field, Qt.Key.Key_Tab)
    QApplication.processEvents()


def enter_cell(table, row, column, text):
    """Click a table's cell, type over it and press Enter."""
    index = table.model().index(row, column)
    table.scrollTo(index)
    table.setFocus()
    QTest.mouseClick(table.viewport(), LEFT, PLAIN, table.visualRect(index).center())
    if QApplication.focusWidget() is table:
        QTest.keyClick(table, Qt.Key.Key_F2)
    editor = QApplication.focusWidget()
    assert editor is not table, "the cell cannot be edited"
    QTest.keyClick(editor, Qt.Key.Key_A, CONTROL)
    QTest.keyClick(editor, Qt.Key.Key_Delete)
    keys(editor, text)
    QTest.keyClick(editor, Qt.Key.Key_Return)
    QApplication.processEvents()


def choose(root, name, title):
    """Open a drop-down list and pick the first entry that starts with `title`."""
    box = find(root, name, QComboBox)
    index = box.findText(title, Qt.MatchFlag.MatchStartsWith)
    assert index >= 0, f"{title!r} is not among {[box.itemText(i) for i in range(box.count())]}"
    box.showPopup()
    box.view().setCurrentIndex(box.model().index(index, 0))
    QTest.keyClick(box.view(), Qt.Key.Key_Return)
    # With no window manager, nothing else gives the focus back after a pop-up.
    box.activateWindow()
    QApplication.processEvents()


def press(plot, point):
    QTest.mousePress(plot.viewport(), LEFT, PLAIN, plot.pixel(*point))


def move(plot, point):
    """Move the pointer with the button held, and paint the frame."""
    at = QPointF(plot.pixel(*point))
    on_screen = plot.viewport().mapToGlobal(at)
    event = QMouseEvent(QEvent.Type.MouseMove, at, on_screen, Qt.MouseButton.NoButton, LEFT, PLAIN)
    QApplication.sendEvent(plot.viewport(), event)
    QApplication.processEvents()


def release(plot, point):
    QTest.mouseRelease(plot.viewport(), LEFT, PLAIN, plot.pixel(*point))
    QApplication.processEvents()


def drag(plot, start, end, steps=3):
    """Drag between two points given in the plot's own values."""
    press(plot, start)
    for step in range(1, steps + 1):
        move(plot, tuple(a + (b - a) * step / steps for a, b in zip(start, end, strict=True)))
    release(plot, end)


def tap(plot, *points):
    for point in points:
        press(plot, point)
        release(plot, point)


def handle(plot, key):
    return next(each for each in plot.drawn.handles if each.key == key)


def drag_handle(plot, key, x=None, y=None):
    grabbed = handle(plot, key)
    end = (grabbed.x if x is None else x, grabbed.y if y is None else y)
    drag(plot, (grabbed.x, grabbed.y), end)


class FileDialogs:
    """Answers file dialogs in turn. One with no answer waiting is cancelled."""

    def __init__(self, monkeypatch):
        self._answers = []
        monkeypatch.setattr(QFileDialog, "exec", lambda _: bool(self._answers))
        monkeypatch.setattr(QFileDialog, "selectedFiles", lambda _: [str(self._answers.pop(0))])

    def answer(self, path):
        self._answers.append(path)
