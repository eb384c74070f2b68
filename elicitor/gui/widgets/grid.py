from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTableView, QTableWidget, QTableWidgetItem

from elicitor.presentation.parts import Table

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


def set_up_rows(table: QTableView, name: str) -> None:
    """The look of every table here: single lines, chosen whole, which Tab passes over."""
    table.setAccessibleName(name)
    table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
    table.setTabKeyNavigation(False)
    table.setWordWrap(False)
    table.verticalHeader().hide()
    table.verticalHeader().setDefaultSectionSize(table.fontMetrics().height() + 8)
    table.horizontalHeader().setHighlightSections(False)


class Grid(QTableWidget):
    """A small read-only table of text, cheap enough to refresh during a drag."""

    def __init__(self, name: str) -> None:
        super().__init__()
        set_up_rows(self, name)
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self._headings: Sequence[str] = ()
        self._rows: Sequence[Sequence[str]] = ()

    def show_rows(self, headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
        """Show `rows`, touching only the cells that differ. The first column is left-aligned."""
        if headings != self._headings:
            self._headings, self._rows = headings, ()
            self.setColumnCount(len(headings))
            self.setHorizontalHeaderLabels(list(headings))
            if headings and self.verticalHeader().isHidden():
                self.horizontalHeaderItem(0).setTextAlignment(LEFT)  # type: ignore[union-attr]
        self.setRowCount(len(rows))
        for r, cells in enumerate(rows):
            old = self._rows[r] if r < len(self._rows) else ()
            for c, text in enumerate(cells):
                if c >= len(old) or old[c] != text:
                    self.cell(r, c).setText(text)
        self._rows = rows

    def show_table(self, table: Table) -> None:
        self.show_rows(table.headings, table.rows)

    def cell(self, r: int, c: int) -> QTableWidgetItem:
        if (item := self.item(r, c)) is None:
            item = QTableWidgetItem()
            if c:
                item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
            self.setItem(r, c, item)
        return item

    def favour_names(self) -> None:
        """Give the first column all the room that the others do not need."""
        header = self.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setMinimumSectionSize(9 * self.fontMetrics().horizontalAdvance("0"))
        if self.columnCount():
            header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)

    def fit_height(self) -> None:
        """Take exactly the height of the rows."""
        header = self.horizontalHeader().sizeHint().height()
        bar = self.horizontalScrollBar()
        header += bar.sizeHint().height() if bar.maximum() else 0
        self.setFixedHeight(header + self.verticalHeader().length() + 2 * self.frameWidth())
