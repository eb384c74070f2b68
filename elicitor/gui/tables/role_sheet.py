"""A sheet with each column's role above it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractItemView, QFrame, QHeaderView, QWidget

from elicitor.gui.widgets import Choice, column, row, scrolling, tooltip
from elicitor.gui.widgets.list_table import TextTable
from elicitor.io.layouts.inquiry import Shown
from elicitor.io.tables import text_of
from elicitor.presentation.importing.sheet import TYPED, role_choices

#: Beyond these, a column's role is set in the layout's file.
_MOST_CHOICES = 250
_GAP = 2


class RoleSheet(QWidget):
    """`chosen` is given a heading and its new role, and `typed` one whose role is not listed."""

    def __init__(
        self, chosen: Callable[[str, str], object], typed: Callable[[str], object]
    ) -> None:
        super().__init__()
        self._chosen, self._typed = chosen, typed
        self._headings: list[str] = []
        self.choices: list[Choice[str]] = []
        self.sheet = TextTable("The table as it is")
        self.sheet.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.sheet.horizontalHeader().setStretchLastSection(False)
        self.sheet.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.sheet.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self._row = row(None, gap=_GAP)
        self._strip = scrolling(self._row)
        self._strip.setFrameShape(QFrame.Shape.NoFrame)
        self._strip.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._strip.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        above, below = self._strip.horizontalScrollBar(), self.sheet.horizontalScrollBar()
        above.valueChanged.connect(below.setValue)
        below.valueChanged.connect(above.setValue)
        self.setLayout(column(self._strip, (self.sheet, 1), gap=_GAP))

    def show_block(self, shown: Shown) -> None:
        block, metrics = shown.block, self.fontMetrics()
        self._headings = block.headings
        scrolled = self.sheet.horizontalScrollBar().value()
        self.sheet.show_rows(
            ["Row", *block.headings],
            len(block.rows),
            lambda at: [str(block.numbers[at]), *(text_of(cells[at]) for cells in block.columns)],
        )
        margin = metrics.horizontalAdvance(f"Row{block.numbers[-1] if block.rows else ''}") + 12
        self.sheet.setColumnWidth(0, margin)
        self._row.setContentsMargins(margin + self.sheet.frameWidth(), 0, 0, 0)
        while len(self.choices) < min(len(block.headings), _MOST_CHOICES):
            choice = Choice[str]("", {}, partial(self._choose, len(self.choices)))
            self._row.insertWidget(len(self.choices), choice)
            self.choices.append(choice)
            self._strip.setFixedHeight(choice.sizeHint().height())
        for index, choice in enumerate(self.choices):
            choice.setVisible(index < len(block.headings))
            if index < len(block.headings):
                choice.offer(role_choices(shown, index), shown.roles[index])
                choice.setAccessibleName(f"Role of {block.headings[index]}")
                choice.setToolTip(tooltip(f"{block.headings[index]}: {choice.currentText()}"))
                choice.view().setMinimumWidth(choice.view().sizeHintForColumn(0) + 30)
                fitting = metrics.horizontalAdvance(choice.currentText()) + 48
                width = max(self.sheet.columnWidth(index + 1), min(fitting, 260), 96)
                choice.setFixedWidth(width - _GAP)
                self.sheet.setColumnWidth(index + 1, width)
        self.sheet.horizontalScrollBar().setValue(scrolled)

    def _choose(self, index: int, role: str) -> None:
        if role == TYPED:
            self._typed(self._headings[index])
        else:
            self._chosen(self._headings[index], role)
