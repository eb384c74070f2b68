from collections.abc import Sequence

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent

from elicitor.gui.events import guarded
from elicitor.gui.widgets import tooltip
from elicitor.gui.widgets.result_table import ResultTable
from elicitor.presentation.families import Entry, tabulated

_CHOOSING_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)


class RankingTable(ResultTable):
    """The pointer or the arrow keys look at a row. A click, Enter or Space chooses it."""

    #: A row, or -1 for none.
    looked_at = Signal(int)
    chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__("Families, best first")
        self._in_use = -1
        self.setMouseTracking(True)
        self.cellEntered.connect(lambda row, _: self.looked_at.emit(row))
        self.currentCellChanged.connect(lambda row, *_: self.looked_at.emit(row))
        self.cellClicked.connect(lambda row, _: self.chosen.emit(row))

    def show_entries(self, entries: Sequence[Entry], in_use: int) -> None:
        tips, rows = tabulated(entries)
        if in_use >= 0:
            rows[in_use] = (f"✓ {rows[in_use][0]}", *rows[in_use][1:])
        self.show_rows(tuple(tips), rows)
        for column, tip in enumerate(tips.values()):
            if heading := self.horizontalHeaderItem(column):
                heading.setToolTip(tooltip(tip))
        for row, entry in enumerate(entries):
            self.cell(row, 0).setToolTip(tooltip(f"{entry.title}: {entry.remarks}"))
        if in_use != self._in_use or self.currentRow() < 0:
            self._in_use = in_use
            self.setCurrentCell(in_use, 0)

    def fit_height(self) -> None:
        """It is long, and scrolls."""

    @guarded
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _CHOOSING_KEYS and self.currentRow() >= 0:
            self.chosen.emit(self.currentRow())
        else:
            super().keyPressEvent(event)

    @guarded
    def leaveEvent(self, event: QEvent) -> None:
        self.looked_at.emit(self.currentRow())
