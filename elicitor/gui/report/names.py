"""The page on which the facilitator reviews what anonymous output hides, and overrules it."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTableView

from elicitor.gui.session import Session
from elicitor.gui.view import View
from elicitor.gui.widgets import Card, Notice, Segments, Text, column, label, row, tooltip
from elicitor.gui.widgets.layout import MARGIN
from elicitor.gui.widgets.list_table import Index, ListModel, list_table
from elicitor.gui.widgets.text import Elided
from elicitor.numerals import counted, in_a_list
from elicitor.study.name_review import NameInText, names_in, rule, to_enter

_COLUMNS = {"Hide": 24, "Why": 30, "Where": 30, "In context": 0}
#: Each with the value of `hidden` that it leaves out.
_FILTERS = {"All": None, "Replaced": False, "Left in": True}
_MOST_NAMED = 5
_HELP = (
    "A ticked word is replaced in reports, exports, tables and the discussion. Untick one to keep "
    "it in that place, or everywhere if it is listed as not a known word. Tick a doubtful word to "
    "replace it everywhere. Add a telling phrase under Plan, in Other names to hide."
)


class _NamesModel(ListModel):
    def __init__(self, session: Session) -> None:
        super().__init__(_COLUMNS)
        self._session = session
        self._found: list[NameInText] = []

    def text(self, index: Index) -> str:
        return self._found[index.row()].text if index.isValid() else ""

    def show(self, found: list[NameInText]) -> None:
        """The selection stays where only ticks have changed."""
        if found and [(x.text, x.words) for x in found] == [(x.text, x.words) for x in self._found]:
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
        self._advice, self._whole = Notice(), Elided(lines=4)
        self._whole.setAccessibleName("The whole text")
        self.table.selectionModel().currentChanged.connect(self._show_whole)
        card = Card(
            row(label("Names in the text", "heading"), (self._count, 1), self._filters, gap=MARGIN),
            self._advice,
            (self.table, 1),
            self._whole,
            Text(_HELP, "muted"),
        )
        self.setLayout(column(card, margin=MARGIN))
        self.setFocusProxy(self.table)

    def refresh(self) -> None:
        found = names_in(self.session.study, self.session.editor.history)
        hidden = sum(each.hidden for each in found)
        counts = [counted(hidden, "replacement")] * bool(hidden)
        counts += [f"{counted(len(found) - hidden, 'word')} left in"] * (len(found) > hidden)
        self._count.setText(", and ".join(counts) or "No text names an expert.")
        self._filters.setVisible(bool(found))
        self._advice.say(_advice(to_enter(self.session.study, found)), "warning")
        unwanted = list(_FILTERS.values())[self._filters.index]
        self._model.show([each for each in found if each.hidden is not unwanted])
        self._show_whole()

    def _show_whole(self) -> None:
        self._whole.setText(text := self._model.text(self.table.currentIndex()))
        self._whole.setVisible(bool(text))


def _advice(names: list[str]) -> str:
    if not names:
        return ""
    more = len(names) - _MOST_NAMED
    listed = in_a_list([*names[:_MOST_NAMED], *[f"{more} more"] * (more > 0)])
    return (
        "Some sentences are withheld whole, as they could hide a name in their script. To show "
        f"them, add that script’s spelling of {listed}, in brackets after the name under Plan > "
        "Experts. Or read each sentence and untick it."
    )
