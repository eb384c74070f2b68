from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from elicitor.gui.widgets.text import LiveText


class Facts(QWidget):
    """A table with no headings: names, each beside text that wraps and has the given `role`."""

    def __init__(self, role: str = "") -> None:
        super().__init__()
        self._role = role
        self._rows: list[tuple[LiveText, LiveText]] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(2)
        self._grid.setHorizontalSpacing(12)
        self._grid.setColumnStretch(1, 1)

    def show_rows(self, rows: Sequence[Sequence[str]]) -> None:
        for index in range(len(self._rows), len(rows)):
            # An ordinary label would set its name a pixel below the text beside it.
            pair = LiveText(role="" if self._role else "muted"), LiveText(role=self._role)
            for place, each in enumerate(pair):
                self._grid.addWidget(each, index, place, Qt.AlignmentFlag.AlignTop)
            self._rows.append(pair)
        for index, pair in enumerate(self._rows):
            for each, cell in zip(
                pair, rows[index] if index < len(rows) else ("", ""), strict=True
            ):
                each.setText(cell)
                each.setVisible(index < len(rows))
        widths = (self.fontMetrics().horizontalAdvance(name) + 2 for name, _ in rows)
        if (widest := max(widths, default=0)) != self._grid.columnMinimumWidth(0):
            self._grid.setColumnMinimumWidth(0, widest)
