"""The page on which the facilitator reviews what anonymous output hides, and overrules it."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTableView

from elicitor.gui.session import Session
from elicitor.gui.view import View
from elicitor.gui.widgets import Card, Segments, Text, column, label, row, tooltip
from elicitor.gui.widgets.layout import MARGIN
from elicitor.gui.widgets.list_table import Index, ListModel, list_table
from elicitor.numerals import counted
from elicitor.study.name_review import NameInText, names_in, rule

_COLUMNS = {"Hide": 24, "Why": 30, "Where": 30, "In context": 0}
#: Each with the value of `hidden` that it leaves out.
_FILTERS = {"All": None, "Replaced": False, "Left in": True}
_HELP = (
    "A ticked word is replaced in reports, exports, tables and the discussion. Untick one to keep "
    "it in that place, or everywhere if it was only unknown. Tick a doubtful word to replace it "
    "wherever it is. Add a telling phrase under Plan, in Other names to hide."
)


class _NamesModel(ListModel):
    def __init__(self, session: Session) -> None:
        super().__init__(_COLUMNS)
        self._session = session
        self._found: list[NameInText] = []

    def show(self, found: list[NameInText]) -> None:
        """The selection stays where only ticks have changed."""
        if [(x.text, x.words) for x in found] == [(x.text, x.words) for x in self._found]:
            self._found = found
            self.dataChanged.emit(self.index(0, 0), self.index(len(found) - 1, len(_COLUMNS) - 1))
        else:
            self.beginResetModel()
            self._found = found
            self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self._found)

    def flags(self, index: Index) -> Qt.ItemFlag:
        usual = super().flags(index)
        return usual if index.column() else usual | Qt.ItemFlag.ItemIsUserCheckable

    def data(self, index: Index, role: int = 0) -> Any:
        found = self._found[index.row()]
        if role == Qt.ItemDataRole.CheckStateRole and not index.column():
            return Qt.CheckState.Checked if found.hidden else Qt.CheckState.Unchecked
        why = found.mention.why if found.hidden == found.mention.usually else "Your choice"
        text = (found.words, why, found.where, found.in_context)[index.column()]
        if role == Qt.ItemDataRole.ToolTipRole:
            return tooltip(text)
        return text if role == Qt.ItemDataRole.DisplayRole else None

    def setData(self, index: Index, value: Any, role: int = 0) -> bool:
        found = self._found[index.row()]
        study = rule(self._session.study, found, hidden=not found.hidden)
        self._session.commit(study, "Keep a word" if found.hidden else "Hide a word")
        return True


class NamesPage(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._model = _NamesModel(session)
        self._count = Text(role="muted")
        self._filters = Segments(list(_FILTERS))
        self._filters.chosen.connect(lambda _: self.refresh())
        self.table: QTableView = list_table("Names in the text", self._model)
        card = Card(
            row(label("Names in the text", "heading"), (self._count, 1), self._filters, gap=MARGIN),
            (self.table, 1),
            Text(_HELP, "muted"),
        )
        self.setLayout(column(card, margin=MARGIN))
        self.setFocusProxy(self.table)

    def refresh(self) -> None:
        found = names_in(self.session.study, self.session.editor.history)
        hidden = sum(each.hidden for each in found)
        self._count.setText(
            f"{counted(hidden, 'replacement')}, and {counted(len(found) - hidden, 'word')} left in"
            if found
            else "No text names an expert."
        )
        unwanted = list(_FILTERS.values())[self._filters.index]
        self._model.show([each for each in found if each.hidden is not unwanted])
