"""A field for a formula, which completes names and selects the place of a fault."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListWidget

from elicitor.analysis.formulas.tokens import FormulaError
from elicitor.gui.widgets import Notice, TextField
from elicitor.presentation.formulas.completion import completions

_TAKING = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Tab)
_STEPS: dict[int, int] = {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}
_CLOSING = (QEvent.Type.FocusOut, QEvent.Type.Hide, QEvent.Type.MouseButtonPress)
_MOST_ROWS = 8


class FormulaField(TextField):
    """Enter or Tab takes the chosen name. The Down key lists them all."""

    def __init__(
        self,
        name: str,
        entered: Callable[[str], object],
        names: Callable[[], Sequence[str]],
        notice: Notice,
        hint: str = "",
    ) -> None:
        super().__init__(name, self._enter, notice, hint)
        self._take_text, self._names = entered, names
        self._fault: FormulaError | None = None
        self._start, self._entries = 0, dict[str, str]()
        # It lies over the window and is none itself, so the focus and the keys stay here.
        self.popup = QListWidget(self)
        self.popup.setAccessibleName("Names and functions")
        self.popup.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.popup.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.popup.itemClicked.connect(lambda item: self._insert(item.text()))
        self.popup.hide()
        self.destroyed.connect(self.popup.deleteLater)
        self.textEdited.connect(lambda: self._offer(asked=False))
        self.editingFinished.connect(self._point_at_fault)

    def event(self, event: QEvent) -> bool:
        # Tab would otherwise move the focus before it came as a key.
        pressed = event.type() == QEvent.Type.KeyPress
        if pressed and isinstance(event, QKeyEvent) and self._steer(event.key()):
            return True
        if event.type() in _CLOSING:
            self.popup.hide()
        return super().event(event)

    def _steer(self, key: int) -> bool:
        """Whether the key was for the list."""
        popup = self.popup
        if not popup.isVisible():
            if key == Qt.Key.Key_Down:
                self._offer(asked=True)
            return key == Qt.Key.Key_Down
        if key in _TAKING:
            self._insert(popup.currentItem().text())
        elif key in _STEPS:
            popup.setCurrentRow((popup.currentRow() + _STEPS[key]) % popup.count())
        else:
            popup.hide()
        return key in (*_TAKING, *_STEPS, Qt.Key.Key_Escape)

    def _typed(self) -> str:
        return self.text().encode("utf-16-le")[: 2 * self.cursorPosition()].decode("utf-16-le")

    def _select(self, start: int, stop: int) -> None:
        """Qt counts a character outside the basic plane as two."""
        first, last = (len(self.text()[:at].encode("utf-16-le")) // 2 for at in (start, stop))
        self.setCursorPosition(first)
        self.setSelection(first, last - first)

    def _offer(self, asked: bool) -> None:
        self._start, self._entries = completions(self._typed(), self._names(), asked)
        popup, window = self.popup, self.window()
        popup.clear()
        popup.addItems(list(self._entries))
        if not self._entries:
            popup.hide()
            return
        popup.setParent(window)
        popup.setCurrentRow(0)
        rows, edge = min(popup.count(), _MOST_ROWS), 2 * popup.frameWidth()
        popup.resize(popup.sizeHintForColumn(0) + 30, rows * popup.sizeHintForRow(0) + edge)
        corner = self.mapTo(window, QPoint(self.cursorRect().left(), self.height()))
        below = corner.y() + popup.height() <= window.height()
        top = corner.y() if below else corner.y() - self.height() - popup.height()
        popup.move(min(corner.x(), window.width() - popup.width()), top)
        popup.show()
        popup.raise_()

    def _insert(self, entry: str) -> None:
        text = self._entries.get(entry, "")
        self._select(self._start, len(self._typed()))
        self.insert(text)
        self.popup.hide()

    def _enter(self, text: str) -> None:
        try:
            self._take_text(text)
        except FormulaError as error:
            self._fault = error
            raise

    def _point_at_fault(self) -> None:
        if self._fault and self._fault.text == self.text():
            self._select(*self._fault.place)
        self._fault = None
