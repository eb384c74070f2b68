"""A long table of single lines, of which only those in view are drawn."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QHeaderView, QTableView

from elicitor.gui.widgets.grid import LEFT, set_up_rows
from elicitor.gui.widgets.text import tooltip

Index = QModelIndex | QPersistentModelIndex

_WIDEST_COLUMN = 260


class ListModel(QAbstractTableModel):
    """`columns` has each heading's width in letters. The last column takes the rest."""

    def __init__(self, columns: Mapping[str, int]) -> None:
        super().__init__()
        self.headings: Sequence[str] = list(columns)
        self.widths = list(columns.values())

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        shown = orientation == Qt.Orientation.Horizontal and role == Qt.ItemDataRole.DisplayRole
        return self.headings[section] if shown else None


class _TextModel(ListModel):
    count = 0
    row: Callable[[int], Sequence[str]]

    def rowCount(self, parent: Index | None = None) -> int:
        return self.count

    def data(self, index: Index, role: int = 0) -> Any:
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
            return None
        text = self.row(index.row())[index.column()]
        return tooltip(text) if role == Qt.ItemDataRole.ToolTipRole else text


def list_table(name: str, model: ListModel) -> QTableView:
    table = QTableView()
    _set_up(table, name, model)
    return table


class TextTable(QTableView):
    """Read-only text. Only the rows in sight are put into words."""

    def __init__(self, name: str, columns: Mapping[str, int] | None = None) -> None:
        super().__init__()
        self._model = _TextModel(columns or {})
        _set_up(self, name, self._model)

    def show_rows(
        self, headings: Sequence[str], count: int, row: Callable[[int], Sequence[str]]
    ) -> None:
        """Columns fit their text, unless they were given widths."""
        model = self._model
        model.beginResetModel()
        model.headings, model.count, model.row = headings, count, lru_cache(maxsize=256)(row)
        model.endResetModel()
        if not model.widths:
            for column in range(min(len(headings) - 1, 40)):
                self.resizeColumnToContents(column)
                self.setColumnWidth(column, min(self.columnWidth(column) + 8, _WIDEST_COLUMN))

    def reword(self, row: Callable[[int], Sequence[str]]) -> None:
        """Put the same rows into words again. The selection stays."""
        model = self._model
        model.row = lru_cache(maxsize=256)(row)
        last = model.index(model.count - 1, len(model.headings) - 1)
        model.dataChanged.emit(model.index(0, 0), last)


def _set_up(table: QTableView, name: str, model: ListModel) -> None:
    set_up_rows(table, name)
    table.setModel(model)
    table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
    header = table.horizontalHeader()
    header.setStretchLastSection(True)
    header.setDefaultAlignment(LEFT)
    header.setResizeContentsPrecision(30)
    for section, letters in enumerate(model.widths):
        table.setColumnWidth(section, letters * table.fontMetrics().averageCharWidth())
