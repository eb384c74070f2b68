"""Choosing the kind of data, and typing each stage."""

from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from elicitor.gui.session import Session
from elicitor.gui.tables.preview import read_or_ask
from elicitor.gui.updating.fields import StructFields
from elicitor.gui.widgets import (
    Choice,
    Notice,
    TextField,
    ask_open,
    boxed,
    button,
    captioned,
    check_box,
    column,
    labelled,
    row,
)
from elicitor.io.captures import CAPTURE_SUFFIXES, captures_in
from elicitor.io.tables import is_blank, parse_table
from elicitor.likelihoods import LIKELIHOODS, Data
from elicitor.presentation.importing.data import present_captures
from elicitor.study.updating import sample_data, suitable_kinds


class DataForm(QWidget):
    #: Another stage was chosen.
    switched = Signal()

    def __init__(self, session: Session, notice: Notice) -> None:
        super().__init__()
        self._session, self._notice = session, notice
        self._index: int | None = None
        self._subject: object = None
        self._kind: Choice[type[Data] | None] = Choice("Kind of data", {}, self.choose)
        self._real = check_box(
            "Real data", lambda on: self._edit("Say whether the data are real", real=on)
        )
        self._real.setToolTip("Leave this off while the data are only a “what if”.")
        self._stage: Choice[int] = Choice("Stage", {}, self._switch)
        #: For the page to place.
        self.add = button("Add a stage", notice.guard(self._append))
        self._stages = boxed(row((self._stage, 1), button("Remove this stage", self._drop)))
        self._choices: dict[tuple[type[Data], str], Choice[str]] = {}
        self._pasted: dict[type[Data], TextField] = {}
        self._fields = {
            kind: StructFields(kind.labels, self.set_stage, notice, *self._extras(kind))
            for kind in LIKELIHOODS.values()
        }
        self.setLayout(
            column(row((self._kind, 1), self._real), self._stages, *self._fields.values())
        )

    def _extras(self, kind: type[Data]) -> list[QWidget]:
        """The controls that a kind of data has besides its numbers."""
        extras = []
        for name, (title, options) in kind.choices.items():
            choice = Choice(title, dict(options), partial(self._set_choice, name))
            extras.append(captioned(self._choices.setdefault((kind, name), choice)))
        if kind.from_values:
            paste = partial(self._set_values, kind)
            field = TextField("Or the values", paste, self._notice, "4.1 5.3 6.2")
            # Qt would otherwise cut a long paste short without a word.
            field.setMaxLength(2**31 - 1)
            extras.append(captioned(self._pasted.setdefault(kind, field)))
        if kind.from_file:
            extras.append(labelled(" ", button("Open other histories…", self._open)))
        return extras

    @property
    def index(self) -> int:
        """The stage being edited: the last, until another is chosen."""
        last = len(self._session.quantity.analysis.stages) - 1
        return last if self._index is None else min(self._index, last)

    def refresh(self) -> None:
        quantity = self._session.quantity
        stages = quantity.analysis.stages
        if (subject := (id(self._session.editor), quantity.id)) != self._subject:
            self._subject, self._index = subject, None
            self._forget_typing()
        kind = type(stages[0]) if stages else None
        kinds = dict.fromkeys([*suitable_kinds(quantity), *([kind] if kind else [])])
        self._kind.offer({None: "No data", **{each: each.title for each in kinds}}, kind)
        self._real.setChecked(quantity.analysis.real)
        self._real.setEnabled(bool(stages))
        self._stages.setVisible(len(stages) > 1)
        self.add.setVisible(kind is not None and not kind.from_file)
        for each, fields in self._fields.items():
            fields.setVisible(each is kind)
        if kind is None:
            return
        data = stages[self.index]
        titles = {index: f"Stage {index + 1} of {len(stages)}" for index in range(len(stages))}
        self._stage.offer(titles, self.index)
        self._fields[kind].show_struct(data, **data.shown)
        for name in kind.choices:
            self._choices[kind, name].show_value(getattr(data, name))

    def choose(self, kind: type[Data] | None) -> None:
        session = self._session
        stages = session.quantity.analysis.stages
        if kind is (type(stages[0]) if stages else None):
            return
        self._forget_typing()
        if kind is None:
            self._edit("Remove the data", stages=(), real=False)
        elif kind.from_file:
            self._open()
        else:
            with self._notice.catching():
                data = sample_data(kind, session.quantity, session.prior)
                self._edit("Choose the kind of data", stages=(data,), real=False)
        self.refresh()

    def set_stage(self, data: Data, done: bool = True, **changes: Any) -> None:
        session = self._session
        stages = list(session.editor.study.quantity(session.slot.quantity).analysis.stages)
        stages[self.index] = data
        self._edit(f"Change the data to {data.describe()}", done, stages=tuple(stages), **changes)

    def _edit(self, what: str, done: bool = True, **changes: Any) -> None:
        analysis = replace(self._session.quantity.analysis, **changes)
        self._session.edit_quantity(what, done, analysis=analysis)

    def _forget_typing(self) -> None:
        for fields in self._fields.values():
            fields.revert()
        for field in self._pasted.values():
            field.revert()
        self._notice.clear()

    def _switch(self, index: int) -> None:
        self._index = index
        self._forget_typing()
        self.switched.emit()

    def _append(self) -> None:
        stages = self._session.quantity.analysis.stages
        self._index = None
        self._forget_typing()
        self._edit("Add a stage of data", stages=(*stages, stages[-1]))

    def _drop(self) -> None:
        stages, index = self._session.quantity.analysis.stages, self.index
        self._forget_typing()
        self._edit("Remove a stage of data", stages=stages[:index] + stages[index + 1 :])

    def _set_choice(self, name: str, option: str) -> None:
        stages = self._session.quantity.analysis.stages
        changed = tuple(replace(stage, **{name: option}) for stage in stages)
        self._edit("Say what the data are about", stages=changed)

    def _set_values(self, kind: type[Data], text: str) -> None:
        table = parse_table(text, "The values")
        cells = [cell for each in table.rows for cell in each.cells if not is_blank(cell)]
        if cells:
            self.set_stage(kind.of_values(table.number(cell) for cell in cells))
        self._pasted[kind].show_text("")

    def _open(self) -> None:
        title = "Open capture histories"

        def use(captures: Data) -> None:
            self._edit(title, stages=(captures,), real=True)

        if path := ask_open(self, title, {"Histories": CAPTURE_SUFFIXES}):
            with self._notice.catching():
                read_or_ask(self, title, path, captures_in, present_captures, use)
