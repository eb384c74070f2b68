from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from PySide6.QtWidgets import QWidget

from elicitor.gui.widgets.layout import GAP, column

W = TypeVar("W", bound=QWidget)
T = TypeVar("T")


class RowList(QWidget, Generic[W]):
    """A column with a widget for each entry of a list. `make` gives the widget for a place."""

    def __init__(self, make: Callable[[int], W], gap: int = GAP) -> None:
        super().__init__()
        self.rows: list[W] = []
        self._make, self._column = make, column(gap=gap)
        self.setLayout(self._column)

    def showing(self, entries: Sequence[T]) -> list[tuple[W, T]]:
        """Each entry with its row, to be filled. Rows are kept, so one in use keeps the focus."""
        while len(self.rows) > len(entries):
            (gone := self.rows.pop()).hide()
            gone.deleteLater()
        while len(self.rows) < len(entries):
            self.rows.append(new := self._make(len(self.rows)))
            self._column.addWidget(new)
            new.show()
        return list(zip(self.rows, entries, strict=True))
