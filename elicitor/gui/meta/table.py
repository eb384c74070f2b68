"""The past studies, to be typed over or left out."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QHeaderView, QTableWidgetItem

from elicitor.errors import ElicitorError, located
from elicitor.gui.widgets import Grid, Notice
from elicitor.likelihoods import Binomial
from elicitor.presentation.entries import read_number, write_number
from elicitor.study.recipes.meta import PastStudy

Studies = tuple[PastStudy, ...]


class StudiesTable(Grid):
    """`edited` gets the line for the history, and the changed studies."""

    def __init__(
        self, edited: Callable[[str, Studies], object], paste: Callable[[], object], notice: Notice
    ) -> None:
        super().__init__("Past studies")
        self._edited, self._paste, self._notice = edited, paste, notice
        self._studies: Studies = ()
        triggers = Grid.EditTrigger
        self.setEditTriggers(
            triggers.DoubleClicked | triggers.EditKeyPressed | triggers.AnyKeyPressed
        )
        self.setSelectionBehavior(Grid.SelectionBehavior.SelectItems)
        self.itemChanged.connect(self._take)

    def show_studies(self, studies: Studies) -> None:
        if studies != self._studies:
            self._studies = studies
            self._fill()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste):
            self._paste()
        else:
            super().keyPressEvent(event)

    @property
    def _fields(self) -> dict[str, str]:
        data = self._studies[0].data
        if isinstance(data, Binomial):
            return {"successes": "Events", "trials": "Out of"}
        return {
            name: {"sd": "Sd", "n": "Size", "log_se": "Se of log"}.get(name, title)
            for name, title in data.labels.items()
        }

    def _fill(self) -> None:
        fields = self._fields if self._studies else {}
        rows: Sequence[Sequence[str]] = [
            [each.label, *(write_number(getattr(each.data, name)) for name in fields)]
            for each in self._studies
        ]
        with QSignalBlocker(self):
            self._rows = ()  # A cell may hold refused text.
            self.show_rows(["Study (tick to include)", *fields.values()], rows)
            for index, each in enumerate(self._studies):
                state = Qt.CheckState.Unchecked if each.left_out else Qt.CheckState.Checked
                self.cell(index, 0).setCheckState(state)
        for column in range(1, len(fields) + 1):
            self.horizontalHeader().setSectionResizeMode(column, QHeaderView.ResizeMode.Fixed)
            self.setColumnWidth(column, self.fontMetrics().horizontalAdvance("0") * 10)
        self.viewport().update()

    def _take(self, item: QTableWidgetItem) -> None:
        index, studies = item.row(), self._studies
        old = studies[index]
        with self._notice.catching(), located(old.label):
            try:
                if item.column() == 0:
                    left_out = item.checkState() != Qt.CheckState.Checked
                    new = replace(old, label=item.text().strip() or old.label, left_out=left_out)
                elif (value := read_number(item.text())) is None:
                    raise ElicitorError(
                        "A number cannot be blank. To leave a study out, untick it."
                    )
                else:
                    field = list(self._fields)[item.column() - 1]
                    new = replace(old, data=replace(old.data, **{field: value}))
                self._edited("Change a past study", (*studies[:index], new, *studies[index + 1 :]))
            finally:
                self._fill()
