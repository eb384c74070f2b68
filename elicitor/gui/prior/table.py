"""The answer's numbers, editable, with the fitted ones beneath."""

from PySide6.QtCore import QAbstractItemModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QHeaderView,
    QLineEdit,
    QStyledItemDelegate,
    QWidget,
)

from elicitor.errors import ElicitorError, located
from elicitor.gui.events import guarded
from elicitor.gui.prior.editing import Editing
from elicitor.gui.theme import colour
from elicitor.gui.widgets import Grid, Notice
from elicitor.presentation.ways import way_of
from elicitor.presentation.ways.way import Cell, Column

_FITTED = "Fitted"
_NARROWEST_COLUMN = 62
_MOST_ONE_LINE_HEADINGS = 5
_Place = tuple[int, int]


class _Delegate(QStyledItemDelegate):
    def __init__(self, table: "AnswerTable") -> None:
        super().__init__(table)
        self._table = table

    def setModelData(
        self, editor: QWidget, model: QAbstractItemModel, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        if isinstance(editor, QLineEdit) and editor.text() != (index.data() or ""):
            self._table.take((index.row(), index.column()), editor.text())


class AnswerTable(Grid):
    """A refused entry stays in its cell, and is tried again together with the next one.

    So several values can be retyped in any order, while the study keeps its last sound state.
    """

    def __init__(self, editing: Editing, notice: Notice) -> None:
        super().__init__("Judgements")
        self._editing, self._notice = editing, notice
        self._columns: list[Column] = []
        self._titles: list[str] = []
        self._drafts: dict[_Place, str] = {}
        self._subject: object = None
        self._looks: object = None
        self.setItemDelegate(_Delegate(self))
        self.setEditTriggers(Grid.EditTrigger.AnyKeyPressed | Grid.EditTrigger.EditKeyPressed)
        self.setSelectionBehavior(Grid.SelectionBehavior.SelectItems)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setCornerButtonEnabled(False)
        self.verticalHeader().show()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setHighlightSections(False)
        self.horizontalHeader().setMinimumSectionSize(_NARROWEST_COLUMN)
        self.horizontalScrollBar().rangeChanged.connect(lambda: self.fit_height())
        self.clicked.connect(lambda index: self._open((index.row(), index.column())))

    def refresh(self) -> None:
        answer, prior = self._editing.answer, self._editing.prior
        if (subject := (self._editing.session.slot, answer)) != self._subject:
            self._subject, self._drafts = subject, {}
        self._columns = columns = way_of(answer).columns(answer)
        titles = list(columns[0].cells) if columns else []
        rows = [
            [
                self._drafts.get((r, c), column.cells[title].text())
                for c, column in enumerate(columns)
            ]
            for r, title in enumerate(titles)
        ]
        if way_of(answer).shows_fit:
            titles.append(_FITTED)
            rows.append(
                [
                    each.fitted(prior).text(rough=True) if each.fitted and prior else ""
                    for each in columns
                ]
            )
        headings = [column.title for column in columns]
        if len(headings) > _MOST_ONE_LINE_HEADINGS:
            headings = [heading.replace(" ", "\n", 1) for heading in headings]
        self.show_rows(headings, rows)
        self._restyle(titles)

    def take(self, place: _Place, text: str) -> None:
        self._drafts[place] = text
        answer = self._editing.answer
        try:
            # A new probability can reorder the columns, so the values go in first.
            for (r, c), typed in sorted(self._drafts.items()):
                if (cell := self._cell((r, c))) and cell.put:
                    with located(self._columns[c].title):
                        answer = cell.put(answer, cell.read(typed, self._editing.session.quantity))
            self._editing.change(answer)
        except ElicitorError as error:
            self._notice.say(str(error), "error")
        else:
            self._drafts = {}
            self._notice.clear()
        self.refresh()

    def start_typing(self, key: object, character: str) -> None:
        """Edit the judgement whose handle has this key, or else the first blank."""
        places = [place for place in self._editable() if self._columns[place[1]].key == key]
        if place := next(iter(places), None) or self._first_blank():
            self.setFocus()
            self._open(place)
            if isinstance(editor := self.focusWidget(), QLineEdit):
                editor.setText(character)

    @guarded
    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, place = event.key(), (self.currentRow(), self.currentColumn())
        editing = self.state() == Grid.State.EditingState
        if key == Qt.Key.Key_Escape and self._drafts:
            self._drafts = {}
            self._notice.clear()
            self.refresh()
        elif key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace) and place in self._editable():
            self.take(place, "")
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not editing:
            self._open(place)
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        by_key = event.reason() in (
            Qt.FocusReason.TabFocusReason,
            Qt.FocusReason.BacktabFocusReason,
        )
        if by_key and (place := self._first_blank() or next(iter(self._editable()), None)):
            self.setCurrentCell(*place)
        super().focusInEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.clearSelection()
        super().focusOutEvent(event)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        """Enter moves on to the next blank."""
        super().closeEditor(editor, hint)
        entered = hint == QAbstractItemDelegate.EndEditHint.SubmitModelCache
        if (
            entered
            and not self._drafts
            and self._editing.question
            and (place := self._first_blank())
        ):
            self.setCurrentCell(*place)

    def _open(self, place: _Place) -> None:
        if place in self._editable() and self.state() != Grid.State.EditingState:
            self.setCurrentCell(*place)
            self.editItem(self.cell(*place))

    def _cell(self, place: _Place) -> Cell | None:
        r, c = place
        return self._columns[c].cells.get(self._titles[r])

    def _editable(self) -> list[_Place]:
        return [
            (r, c)
            for c, column in enumerate(self._columns)
            for r, cell in enumerate(column.cells.values())
            if cell.put
        ]

    def _first_blank(self) -> _Place | None:
        answer = self._editing.answer
        extreme = self._editing.extreme(answer)
        asked = extreme.key if extreme else way_of(answer).asked_key(answer)
        blanks = [place for place in self._editable() if not self.cell(*place).text()]
        return min(blanks, key=lambda place: self._columns[place[1]].key != asked, default=None)

    def _restyle(self, titles: list[str]) -> None:
        editable = self._editable()
        looks = (titles, len(self._columns), editable, set(self._drafts), colour("text"))
        if looks == self._looks:
            return
        self._looks, self._titles = looks, titles
        self.setVerticalHeaderLabels(titles)
        for r in range(self.rowCount()):
            for c in range(self.columnCount()):
                item, draft, open_ = self.cell(r, c), (r, c) in self._drafts, (r, c) in editable
                flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
                item.setFlags(flags | Qt.ItemFlag.ItemIsEditable if open_ else flags)
                item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
                item.setForeground(colour("error" if draft else "text" if open_ else "muted"))
                item.setBackground(
                    colour("error_tint" if draft else "surface" if open_ else "window")
                )
        self.fit_height()
