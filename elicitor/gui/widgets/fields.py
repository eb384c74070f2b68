"""Fields that commit when editing ends, and explain bad input beside themselves."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QHideEvent, QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from elicitor.errors import ElicitorError
from elicitor.gui.drafts import save_draft
from elicitor.gui.events import guarded
from elicitor.gui.focus import confirms
from elicitor.gui.theme import set_role
from elicitor.gui.widgets.notice import Notice
from elicitor.numerals import plain
from elicitor.presentation.entries import read_number, write_number

_UNDO_KEYS = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)
#: The most typing, in milliseconds, that a crash can lose.
_DRAFT_DELAY = 250
_MOST_TYPED_DIGITS, _COMPUTED_DIGITS = 9, 6


class TextField(QLineEdit):
    """One line of text. If `entered` refuses it, it stays for correction and `notice` says why."""

    #: Enter was pressed, and the text has been taken or refused.
    confirmed = Signal()

    def __init__(
        self, name: str, entered: Callable[[str], object], notice: Notice, hint: str = ""
    ) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(hint)
        self._entered, self._notice = entered, notice
        self._shown = ""
        self.editingFinished.connect(self._commit)

    @property
    def refused(self) -> bool:
        """Whether it holds text that was refused."""
        return bool(self.property("role"))

    def show_text(self, text: str) -> None:
        """Show the study's value. What is being typed stays, unless that value has changed."""
        if text != self._shown or not (self.isModified() or self.refused):
            self._shown = text
            if text != self.text():
                self.revert()

    def revert(self) -> None:
        self.setText(self._shown)
        if not self.hasFocus():
            self.setCursorPosition(0)
        self._clear_error()

    def event(self, event: QEvent) -> bool:
        # With nothing being typed, Undo and Redo belong to the study.
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.ShortcutOverride
            and not self.isModified()
            and any(map(event.matches, _UNDO_KEYS))
        ):
            return False
        return super().event(event)

    @guarded
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.text() != self._shown:
            self.revert()
        else:
            super().keyPressEvent(event)
            if confirms(event):
                self.confirmed.emit()

    def _clear_error(self) -> None:
        if self.refused:
            set_role(self, "")
            self._notice.clear()

    def _commit(self) -> None:
        self.setModified(False)
        self._clear_error()
        if (text := self.text()) != self._shown:
            before = self._shown
            try:
                self._shown = text
                self._entered(text)
            except ElicitorError as error:
                self._shown = before
                self.setText(text)
                set_role(self, "error")
                self._notice.say(f"{self.accessibleName()}: {error}", "error")


class WordsField(TextField):
    """A line of free text, autosaved as it is typed. `entered` must only edit the study."""

    def __init__(
        self, name: str, entered: Callable[[str], object], notice: Notice, hint: str = ""
    ) -> None:
        super().__init__(name, entered, notice, hint)
        self.textEdited.connect(_drafter(self, self._save_draft))

    def _save_draft(self) -> None:
        if self.isModified():
            save_draft(self._entered, self.text())


def _drafter(field: QWidget, save: Callable[[], None]) -> Callable[[], None]:
    """What to call on each key. Further keys do not put the draft off."""
    timer = QTimer(field, singleShot=True, interval=_DRAFT_DELAY)
    timer.timeout.connect(save)
    return lambda: None if timer.isActive() else timer.start()


class NumberField(TextField):
    """A number in the user's notation. A blank gives None."""

    def __init__(
        self,
        name: str,
        entered: Callable[[float | None], object],
        notice: Notice,
        hint: str = "",
        *,
        in_percent: bool = False,
    ) -> None:
        super().__init__(
            name, lambda text: entered(read_number(text, in_percent=self.in_percent)), notice, hint
        )
        self.in_percent = in_percent
        self.setMaximumWidth(self.fontMetrics().horizontalAdvance("0") * 12)
        self._just_focused = False

    # A number is replaced far more often than it is amended, so arriving selects it whole.

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._just_focused = event.reason() == Qt.FocusReason.MouseFocusReason

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if self._just_focused and not self.hasSelectedText():
            self.selectAll()
        self._just_focused = False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if (confirms(event) or event.key() == Qt.Key.Key_Escape) and self.hasFocus():
            self.selectAll()

    def show_value(self, value: float | None) -> None:
        """One with more digits than anyone types was computed, and is shown short."""
        text = write_number(value, in_percent=self.in_percent)
        if value and not self.in_percent and plain(value, _MOST_TYPED_DIGITS) != text:
            text = plain(value, _COMPUTED_DIGITS)
        self.show_text(text)


class NotesField(QPlainTextEdit):
    """Several lines of text: autosaved as they are typed, and committed on leaving or a pause."""

    def __init__(
        self, name: str, entered: Callable[[str], object], notice: Notice, hint: str = ""
    ) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(hint)
        self.setTabChangesFocus(True)
        self._entered, self._notice = entered, notice
        self._shown = ""
        self._pause = QTimer(self, singleShot=True, interval=5000)
        self._pause.timeout.connect(self.commit)
        self.textChanged.connect(self._pause.start)
        self.textChanged.connect(_drafter(self, self._save_draft))

    def show_text(self, text: str, *, afresh: bool = False) -> None:
        """What is being typed stays, unless the study's text has changed or is shown `afresh`."""
        if afresh or text != self._shown:
            self._shown = text
            after = self.document().characterCount() - self.textCursor().position()
            self._write(text)
            if self.hasFocus():  # Typing goes on as far from the end as it was.
                cursor = self.textCursor()
                cursor.setPosition(max(self.document().characterCount() - after, 0))
                self.setTextCursor(cursor)
            self._pause.stop()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.commit()
        super().focusOutEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self.commit()

    def _read(self) -> str:
        return self.toPlainText()

    def _write(self, text: str) -> None:
        self.setPlainText(text)

    def _save_draft(self) -> None:
        if self._pause.isActive():
            save_draft(self._entered, self._read())

    def commit(self) -> None:
        self._pause.stop()
        if self.document().isModified() and (text := self._read()) != self._shown:
            self._shown = text
            with self._notice.catching():
                self._entered(text)


class ReasonsField(NotesField):
    """Why an expert answered as they did."""

    def __init__(self, entered: Callable[[str], object], notice: Notice) -> None:
        super().__init__("Reasons", entered, notice, "The expert’s reasons, for the record")
        self.setFixedHeight(3 * self.fontMetrics().lineSpacing() + 16)
