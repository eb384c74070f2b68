"""The table of experts: who is in the pool, and with what weight."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QHeaderView, QTableWidgetItem

from elicitor.errors import ElicitorError
from elicitor.gui.theme import colour
from elicitor.gui.widgets import Grid, Notice, tooltip
from elicitor.gui.widgets.buttons import check_state
from elicitor.numerals import exact, percent
from elicitor.presentation.entries import read_number
from elicitor.study.derive import Pooled
from elicitor.study.items.base import Opinion
from elicitor.study.model import CONSENSUS, POOL, Study
from elicitor.study.pooling import Pooling

_NAME, _SUMMARY, _WEIGHT, _SHARE = range(4)
_FIXED = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable


class Members(Grid):
    """`edit` gets what was done, in words, and the changed fields of the pooling."""

    def __init__(
        self,
        pooling: Callable[[], Pooling],
        edit: Callable[..., None],
        notice: Notice,
        summary: str = "Median",
    ) -> None:
        super().__init__("Experts in the pool")
        self._edit, self._notice, self._pooling = edit, notice, pooling
        self._columns = ("In the pool", summary, "Weight", "Share")
        self._experts: list[str] = []
        trigger = Grid.EditTrigger
        self.setEditTriggers(trigger.DoubleClicked | trigger.EditKeyPressed | trigger.AnyKeyPressed)
        self.show_rows(self._columns, [])
        for column in (_SUMMARY, _WEIGHT, _SHARE):
            self.horizontalHeader().setSectionResizeMode(column, QHeaderView.ResizeMode.Fixed)
            self.setColumnWidth(column, self.fontMetrics().horizontalAdvance("0") * 9)
        self.itemChanged.connect(self._edited)

    @property
    def chosen(self) -> str | None:
        rows = self.selectionModel().selectedRows()
        return self._experts[rows[0].row()] if rows and rows[0].row() < len(self._experts) else None

    def show_members(
        self,
        study: Study,
        opinions: Mapping[str, Opinion],
        pooled: Pooled | None,
        names: Mapping[str, str],
        summaries: Mapping[str, str],
    ) -> None:
        """`summaries` are a word or a number for each expert who has a prior."""
        shares = pooled.weights if pooled else {}
        self._experts = [id_ for id_ in names if id_ not in (CONSENSUS, POOL)]
        pooling = self._pooling()
        rows = [
            (
                names[id_],
                summaries.get(id_, "No prior" if id_ in opinions else "–"),
                self._weight(id_),
                percent(round(shares[id_], 3)) if id_ in shares else "",
            )
            for id_ in self._experts
        ]
        with QSignalBlocker(self):
            self.show_rows(self._columns, rows)
            self.setColumnHidden(_WEIGHT, pooling.weighting != "set")
            for row, id_ in enumerate(self._experts):
                self._decorate(row, id_ not in pooling.left_out, study, opinions.get(id_))

    def _decorate(self, row: int, included: bool, study: Study, opinion: Opinion | None) -> None:
        name, summary = self.cell(row, _NAME), self.cell(row, _SUMMARY)
        name.setFlags(_FIXED | Qt.ItemFlag.ItemIsUserCheckable)
        name.setCheckState(check_state(included))
        for column in (_SUMMARY, _SHARE):
            self.cell(row, column).setFlags(_FIXED)
        problem = opinion.problem if opinion else ""
        given = f"From {study.round(opinion.response.round).title}" if opinion else ""
        summary.setToolTip(tooltip(problem or given))
        summary.setData(Qt.ItemDataRole.ForegroundRole, colour("error") if problem else None)

    def _weight(self, expert: str) -> str:
        return exact(dict(self._pooling().weights).get(expert, 1.0))

    def _edited(self, item: QTableWidgetItem) -> None:
        expert = self._experts[item.row()]
        with self._notice.catching():
            if item.column() == _NAME:
                included = item.checkState() == Qt.CheckState.Checked
                new = self._pooling().including(expert, included)
                what = "put an expert back in" if included else "leave an expert out"
                self._edit(what, left_out=new.left_out, reasons=new.reasons)
                return
            typed = item.text()
            with QSignalBlocker(self):
                item.setText(self._weight(expert))
            weight = read_number(typed.removesuffix("%"))
            if weight is None or weight < 0:
                raise ElicitorError("A weight is a number from 0 up. Type one such as 1 or 2.")
            self._edit("set a weight", weights=self._pooling().weighing(expert, weight).weights)
