"""A click lands on what was under the pointer, even if it ends some typing that moves things."""

from PySide6.QtCore import QEvent, QObject, QPoint, QPointF
from PySide6.QtGui import QMouseEvent, QWindow
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QWidget
from shiboken6 import isValid

from elicitor.gui.focus import finish_typing

_POINTER = (QEvent.Type.MouseButtonPress, QEvent.Type.MouseMove, QEvent.Type.MouseButtonRelease)


class _ClickKeeper(QObject):
    """Commits the typing before the press, then shifts the gesture as far as its target moved.

    A commit can show or hide a message. Left to Qt, the release would then miss the button.
    """

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._shift = QPoint()
        self._resending = False

    def eventFilter(self, window: QObject, event: QEvent) -> bool:
        if event.type() not in _POINTER or self._resending or not isinstance(event, QMouseEvent):
            return False
        if event.type() == QEvent.Type.MouseButtonPress:
            self._shift = _finish_typing_before(event)
        if (shift := QPointF(self._shift)).isNull():
            return False
        if not event.buttons():
            self._shift = QPoint()
        local, on_screen = event.position() + shift, event.globalPosition() + shift
        shifted = QMouseEvent(
            event.type(), local, on_screen, event.button(), event.buttons(), event.modifiers()
        )
        self._resending = True
        try:
            QApplication.sendEvent(window, shifted)
        finally:
            self._resending = False
        return True

    def watch(self, window: QWindow | None) -> None:
        if window:
            window.installEventFilter(self)


def keep_clicks(application: QApplication) -> None:
    application.focusWindowChanged.connect(_ClickKeeper(application).watch)


def _finish_typing_before(press: QMouseEvent) -> QPoint:
    """Commit the field being typed in. Returns how far that moved the widget under the press."""
    field = QApplication.focusWidget()
    if not field or not _being_typed_in(field) or QApplication.activePopupWidget():
        return QPoint()
    top = field.window()
    target = top.childAt(top.mapFromGlobal(press.globalPosition().toPoint()))
    if not target or field.isAncestorOf(target):
        return QPoint()
    before = target.mapToGlobal(QPoint())
    finish_typing()
    # Each level of layout asks its parent's to run in turn.
    for _ in range(8):
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
    kept = isValid(target) and target.isVisible()
    return target.mapToGlobal(QPoint()) - before if kept else QPoint()


def _being_typed_in(field: QWidget) -> bool:
    if isinstance(field, QPlainTextEdit):
        return field.document().isModified()
    return isinstance(field, QLineEdit) and field.isModified()
