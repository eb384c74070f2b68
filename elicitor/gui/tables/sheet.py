"""What the import and export dialogs share."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt
from PySide6.QtWidgets import QDialog, QTableView, QWidget

from elicitor.gui.focus import finish_typing, tab_along
from elicitor.gui.widgets import Notice, Task, button, tooltip
from elicitor.gui.widgets.list_table import Index

_ROOT = QModelIndex()
_WIDEST_COLUMN = 260


class _Model(QAbstractTableModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.headings: Sequence[str] = ()
        self.count = 0
        self.row: Callable[[int], Sequence[str]] = lambda _: ()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self.count

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        shown = orientation == Qt.Orientation.Horizontal and role == Qt.ItemDataRole.DisplayRole
        return self.headings[section] if shown else None

    def data(self, index: Index, role: int = 0) -> object:
        if role == Qt.ItemDataRole.DisplayRole:
            return self.row(index.row())[index.column()]
        if role == Qt.ItemDataRole.ToolTipRole:
            return tooltip(self.row(index.row())[index.column()])
        return None


class Sheet(QTableView):
    """A read-only table of any length. Only the rows in sight are put into words."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._model = _Model(self)
        self.setModel(self._model)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setStretchLastSection(True)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setResizeContentsPrecision(30)

    def refresh(self) -> None:
        """Put the same rows into words again. The selection stays."""
        model = self._model
        model.row = lru_cache(maxsize=256)(getattr(model.row, "__wrapped__", model.row))
        model.dataChanged.emit(
            model.index(0, 0), model.index(model.count - 1, len(model.headings) - 1)
        )

    def show_rows(
        self, headings: Sequence[str], count: int, row: Callable[[int], Sequence[str]]
    ) -> None:
        self._model.beginResetModel()
        self._model.headings, self._model.count = headings, count
        self._model.row = lru_cache(maxsize=256)(row)
        self._model.endResetModel()
        for column in range(min(len(headings) - 1, 40)):
            self.resizeColumnToContents(column)
            self.setColumnWidth(column, min(self.columnWidth(column) + 8, _WIDEST_COLUMN))


class SheetDialog(QDialog):
    """A dialog that works in the background, and stops that work when it is closed."""

    def __init__(self, parent: QWidget, title: str) -> None:
        finish_typing()
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(900, 600)
        self.notice = Notice()
        self.task = Task(self.notice)
        self.task.cancel_button.hide()
        self.finished.connect(self.task.cancel)
        self.cancel_button = button("Cancel", self.reject)

    def focusNextPrevChild(self, forward: bool) -> bool:
        return tab_along(self, forward)
