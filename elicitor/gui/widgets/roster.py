from collections.abc import Callable, Container, Mapping

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QListWidget

from elicitor.gui.events import guarded
from elicitor.gui.focus import finish_typing


def wrapping_list(name: str) -> QListWidget:
    """A list whose long lines wrap."""
    result = QListWidget()
    result.setAccessibleName(name)
    result.setWordWrap(True)
    result.setObjectName("plain")  # Qt wraps lines as if they had no side padding.
    result.setResizeMode(QListWidget.ResizeMode.Adjust)
    result.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return result


class Roster(QListWidget):
    """A list of things by their ids. Only the user's own choice calls `chosen`."""

    def __init__(self, name: str, chosen: Callable[[str], object]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMouseTracking(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._chosen = chosen
        self._items: list[tuple[str, str]] = []
        self.currentRowChanged.connect(self._choose)

    def show_items(
        self, titles: Mapping[str, str], current: str, headings: Container[str] = ()
    ) -> None:
        """The lines whose ids are among `headings` cannot be chosen."""
        with QSignalBlocker(self):
            if (items := list(titles.items())) != self._items:
                self._items = items
                self.clear()
                self.addItems(list(titles.values()))
                for line, key in enumerate(titles):
                    if key in headings:
                        self._head(line)
            self.setCurrentRow(list(titles).index(current) if titles else -1)

    def _head(self, line: int) -> None:
        font, item = self.font(), self.item(line)
        font.setBold(True)
        item.setFont(font)
        item.setFlags(Qt.ItemFlag.NoItemFlags)

    def _choose(self, line: int) -> None:
        if line >= 0:
            chosen = self._items[line][0]
            finish_typing()
            self._chosen(chosen)


class ShiftingRoster(Roster):
    """For lines that a choice may move. Qt would go on to choose what came under the pointer."""

    @guarded
    def mousePressEvent(self, event: QMouseEvent) -> None:
        item = self.itemAt(event.position().toPoint())
        if item and item.flags() & Qt.ItemFlag.ItemIsEnabled:
            self.setCurrentItem(item)

    def _ignore(self, event: QMouseEvent) -> None:
        """The rest of a click chooses nothing."""

    mouseMoveEvent = mouseReleaseEvent = mouseDoubleClickEvent = _ignore
