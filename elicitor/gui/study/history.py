from collections.abc import Sequence

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QPlainTextEdit

from elicitor.gui.session import Session
from elicitor.gui.view import View
from elicitor.gui.widgets import Card, Text, column
from elicitor.gui.widgets.layout import MARGIN
from elicitor.gui.widgets.list_table import TextTable
from elicitor.presentation.history import Narrator
from elicitor.study.editor import Change

_COLUMNS = {"Time": 21, "Who": 24, "About": 24, "Round": 10, "Change": 28, "Old → new": 0}


class HistoryPage(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._newest: Sequence[Change] = ()
        self._summary = Text(role="muted")
        self.table = table = TextTable("History", _COLUMNS)
        self._detail = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self._detail.setAccessibleName("The chosen change")
        self._detail.setPlaceholderText("Choose a line to read all of it.")
        self._detail.setFixedHeight(8 * self.fontMetrics().lineSpacing() + 8)
        table.selectionModel().currentRowChanged.connect(self._show_detail)
        self.setLayout(column(Card(self._summary, (table, 1), self._detail), margin=MARGIN))
        session.committed.connect(self._invalidate)

    def _show_detail(self, index: QModelIndex) -> None:
        if index.isValid():
            narrator, change = Narrator(self.session.study), self._newest[index.row()]
            heading = "  ·  ".join(filter(None, narrator.row(change)[:-1]))
            self._detail.setPlainText("\n".join([heading, *narrator.sentences(change)]))

    def refresh(self) -> None:
        narrator, newest = Narrator(self.session.study), self.session.editor.history[::-1]
        self._newest, count = newest, len(newest)
        self.table.show_rows(list(_COLUMNS), count, lambda line: narrator.row(newest[line]))
        self._detail.clear()
        self._summary.setText(
            f"{count:,} change{'s' * (count > 1)}, newest first. One that is undone stays listed."
            if count
            else "Every change will be listed here, with its time and its old and new values."
        )
