"""The quantities of an import, whose kinds and bounds are set for many at once."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QWidget

from elicitor.fitting.kinds import KINDS
from elicitor.gui.widgets import Choice, Notice, NumberField, button, column, row
from elicitor.gui.widgets.list_table import TextTable
from elicitor.io.importers.records import Judgement
from elicitor.io.layouts.layout import Settings
from elicitor.presentation.importing.judgements import QUANTITY_HEADINGS, quantity_row


class QuantityKinds(QWidget):
    """`change` is given the layout's new settings, and `look` the judgements of the current row."""

    def __init__(
        self,
        change: Callable[[Settings], object],
        look: Callable[[Sequence[Judgement]], object],
        notice: Notice,
    ) -> None:
        super().__init__()
        self._change, self._look = change, look
        self._groups: dict[str, Sequence[Judgement]] = {}
        self._names: list[str] = []
        self.sheet = TextTable("Quantities")
        self.sheet.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.sheet.selectionModel().currentRowChanged.connect(self._show_current)
        kinds = {None: "Choose their kind…"} | {key: kind.title for key, kind in KINDS.items()}
        self._kind = Choice("Kind of the selected quantities", kinds, self._setter("kind"))
        self._lower = NumberField("Lower bound", self._setter("lower"), notice, "Lower bound")
        self._upper = NumberField("Upper bound", self._setter("upper"), notice, "Upper bound")
        self.setLayout(
            column(
                (self.sheet, 1),
                row(button("Select all", self.sheet.selectAll), (self._kind, 1), gap=4),
                row(self._lower, self._upper, gap=4),
                gap=4,
            )
        )
        for field in (self._lower, self._upper):
            field.setMaximumWidth(10_000)

    def show_groups(self, groups: Mapping[str, Sequence[Judgement]]) -> None:
        """A quantity whose rows a wrong kind has all made faulty stays, so that can be undone."""
        selected, current = self._selected(), self.sheet.currentIndex().row()
        lost = [name for name in selected if name not in groups]
        same = set(self._names) == {*groups, *lost}
        self._names = names = self._names if same else list(groups)
        self._groups = {name: groups.get(name, ()) for name in names}
        if same:
            self.sheet.reword(self._row)
        else:
            self.sheet.show_rows(QUANTITY_HEADINGS, len(names), self._row)
            header = self.sheet.horizontalHeader()
            header.setStretchLastSection(False)
            header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
            header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
            self.sheet.selectRow(current if 0 <= current < len(names) else 0)
        self._show_current()

    def _row(self, at: int) -> tuple[str, ...]:
        return quantity_row(self._names[at], self._groups[self._names[at]])

    def _selected(self) -> list[str]:
        return [self._names[index.row()] for index in self.sheet.selectionModel().selectedRows()]

    def _show_current(self) -> None:
        at = self.sheet.currentIndex().row()
        judgements = self._groups[self._names[at]] if 0 <= at < len(self._names) else ()
        self._look(judgements)
        if judgements:
            self._kind.show_value(judgements[0].kind)
            self._lower.show_value(judgements[0].bounds.lower)
            self._upper.show_value(judgements[0].bounds.upper)

    def _setter(self, fact: str) -> Callable[[object], object]:
        return lambda value: self._change(
            {("quantities", name, fact): value for name in self._selected()}
        )
