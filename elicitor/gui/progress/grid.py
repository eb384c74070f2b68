"""The grid of items by experts. It stays legible from one cell to thousands."""

from functools import lru_cache
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QModelIndex,
    QPointF,
    QRect,
    QRectF,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from elicitor.gui.progress.marks import SIZE, paint_mark
from elicitor.gui.theme import colour
from elicitor.gui.widgets import tooltip
from elicitor.gui.widgets.list_table import Index
from elicitor.presentation.progress import LOOKS
from elicitor.study import agenda, anonymity
from elicitor.study.agenda import State
from elicitor.study.model import CONSENSUS, Item, Slot, Study

_Role = Qt.ItemDataRole
_NARROWEST, _WIDEST, _LONGEST_NAME = SIZE + 4, 164, 170
_NARROWEST_FOR_NAMES = 56


class ProgressModel(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.items: list[Item] = []
        self.experts: list[str] = []
        self.names: list[str] = []
        self.states: list[list[State]] = []
        self._round = ""
        self._headings: object = None
        self._known: dict[str, tuple[object, list[State]]] = {}

    def load(self, study: Study, round_id: str) -> bool:
        """Says whether the rows or columns changed. If not, only changed rows are painted again."""
        names, items = anonymity.names(study), agenda.askable(study)
        experts = [each.id for each in study.experts]
        if len(experts) > 1:
            experts.append(CONSENSUS)
        headings = [(each.id, each.title) for each in items], [(e, names[e]) for e in experts]
        if reshaped := headings != self._headings:
            self.beginResetModel()
        self.items, self.experts, self._round, self._headings = items, experts, round_id, headings
        self.names = [names[each] for each in experts]
        before, self.states = self.states, [self._states_of(study, item) for item in items]
        if reshaped:
            self.endResetModel()
        elif changed := [row for row, old in enumerate(before) if old != self.states[row]]:
            self.dataChanged.emit(
                self.index(changed[0], 0), self.index(changed[-1], len(experts) - 1)
            )
        return reshaped

    def _states_of(self, study: Study, item: Item) -> list[State]:
        """An edit changes one item, and the others' states are kept."""
        inputs = (item, study.experts, study.rounds, self._round)
        if self._known.get(item.id, (None,))[0] != inputs:
            slots = (Slot(item.id, expert, self._round) for expert in self.experts)
            self._known[item.id] = inputs, [agenda.state_of(study, slot) for slot in slots]
        return self._known[item.id][1]

    def slot(self, index: Index) -> Slot:
        return Slot(self.items[index.row()].id, self.experts[index.column()], self._round)

    def index_of(self, slot: Slot) -> QModelIndex:
        ids = [item.id for item in self.items]
        row = ids.index(slot.quantity) if slot.quantity in ids else 0
        return self.index(
            row, self.experts.index(slot.expert) if slot.expert in self.experts else 0
        )

    def state(self, index: Index) -> State:
        return self.states[index.row()][index.column()]

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.items)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.experts)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if role not in (_Role.DisplayRole, _Role.ToolTipRole, _Role.AccessibleTextRole):
            return None
        across = orientation == Qt.Orientation.Horizontal
        text = self.names[section] if across else self.items[section].title
        return tooltip(text) if role == _Role.ToolTipRole else text

    def data(self, index: Index, role: int = 0) -> Any:
        if role not in (_Role.ToolTipRole, _Role.AccessibleTextRole):
            return None
        who, what = self.names[index.column()], self.items[index.row()].title
        text = f"{who}, {what}: {LOOKS[self.state(index)].title.lower()}"
        return tooltip(text) if role == _Role.ToolTipRole else text


class _Names(QHeaderView):
    """Names that run upwards once their columns are too narrow for them."""

    def __init__(self, model: ProgressModel) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._model = model
        self.setMinimumSectionSize(_NARROWEST)

    def _longest(self) -> int:
        whole, _ = _widths(tuple(self._model.names), self.font())
        return min(whole, _LONGEST_NAME) + 14

    def _lines(self) -> int:
        """How many lines the names take across their columns, or 0 if they must run upwards."""
        names = self._model.names[:-1] or self._model.names  # The consensus has its own width.
        width, (whole, half) = self.defaultSectionSize(), _widths(tuple(names), self.font())
        if whole + 14 <= width >= _NARROWEST_FOR_NAMES:
            return 1
        needed = min(half + 2, _WIDEST)
        return 2 if max(needed, _NARROWEST_FOR_NAMES) <= width else 0

    def sizeHint(self) -> QSize:
        lines = self._lines()
        return QSize(0, lines * self.fontMetrics().height() + 10 if lines else self._longest())

    def paintSection(self, painter: QPainter, rect: QRect, logicalIndex: int) -> None:
        current = self.selectionModel().currentIndex().column() == logicalIndex
        painter.fillRect(rect, colour("tint" if current else "window"))
        painter.setPen(colour("text"))
        align = Qt.AlignmentFlag.AlignCenter
        if not self._lines():
            painter.translate(rect.left(), rect.bottom())
            painter.rotate(-90)
            rect = QRect(5, 0, rect.height() - 6, rect.width())
            align = Qt.AlignmentFlag.AlignVCenter
        name = self._model.names[logicalIndex]
        short = (
            self.fontMetrics().elidedText(part, Qt.TextElideMode.ElideRight, rect.width() - 2)
            for part in (name.rsplit(maxsplit=1) if self._lines() == 2 else [name])
        )
        painter.drawText(rect, align, "\n".join(short))


@lru_cache(maxsize=4)
def _widths(names: tuple[str, ...], font: QFont) -> tuple[int, int]:
    """Of the widest name, and of the widest half of one. Every column asks as it is painted."""
    measure = QFontMetrics(font).horizontalAdvance
    halves = (half for name in names for half in name.rsplit(maxsplit=1))
    return max(map(measure, names), default=0), max(map(measure, halves), default=0)


class _Cell(QStyledItemDelegate):
    def __init__(self, model: ProgressModel) -> None:
        super().__init__(model)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        rect, look = QRectF(option.rect), LOOKS[self._model.state(index)]
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(rect, colour("tint"))
            painter.setPen(colour("accent"))
            painter.drawRect(option.rect.adjusted(0, 0, -1, -1))
        centre = rect.center()
        if rect.width() >= _WIDEST - 1:
            centre = QPointF(rect.left() + SIZE, centre.y())
            painter.setPen(colour("muted"))
            painter.drawText(
                rect.adjusted(2 * SIZE, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, look.title
            )
        paint_mark(painter, centre, look)


class ProgressGrid(QTableView):
    #: The user moved to a cell, or opened it. Each gives its slot.
    chosen, opened = Signal(object), Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.cells = cells = ProgressModel()
        self.setAccessibleName("Who has answered what")
        self.setHorizontalHeader(_Names(cells))
        self.setModel(cells)
        self.setItemDelegate(_Cell(cells))
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        rows = self.verticalHeader()
        rows.setObjectName("titles")
        rows.setTextElideMode(Qt.TextElideMode.ElideRight)
        rows.setMinimumSectionSize(_NARROWEST)
        rows.setSectionsClickable(False)
        for header in (rows, self.horizontalHeader()):
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self._showing = False
        self.activated.connect(lambda index: self.opened.emit(cells.slot(index)))

    def show_round(self, study: Study, slot: Slot) -> None:
        self._showing = True
        scrolled = [
            (bar, bar.value()) for bar in (self.horizontalScrollBar(), self.verticalScrollBar())
        ]
        if self.cells.load(study, slot.round):
            self._fit()
        for bar, value in scrolled:
            bar.setValue(value)
        self.setCurrentIndex(self.cells.index_of(slot))
        self._showing = False

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        self.horizontalHeader().viewport().update()
        if current.isValid() and not self._showing:
            self.chosen.emit(self.cells.slot(current))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._fit()

    def _fit(self) -> None:
        cells, metrics = self.cells, self.fontMetrics()
        if not cells.items:
            return
        wanted = max(metrics.horizontalAdvance(item.title) for item in cells.items) + 24
        spare = self.width() - 14 - _NARROWEST * len(cells.experts)
        titles = min(wanted, self.width() // 3, max(spare, self.width() // 6))
        self.verticalHeader().setFixedWidth(titles)
        across = (self.width() - 14 - titles) // len(cells.experts)
        header, last = self.horizontalHeader(), len(cells.experts) - 1
        agreed = metrics.horizontalAdvance(cells.names[-1]) + 8
        if wider := last and _NARROWEST_FOR_NAMES <= across < agreed:
            across = (self.width() - 14 - titles - agreed) // last
        header.setDefaultSectionSize(min(max(across, _NARROWEST), _WIDEST))
        header.resizeSection(last, agreed if wider else header.defaultSectionSize())
        down = (self.height() - 4 - self.horizontalHeader().sizeHint().height()) // len(cells.items)
        line = metrics.height()
        self.verticalHeader().setDefaultSectionSize(min(max(down, line + 3), 2 * line))
        self.updateGeometries()
