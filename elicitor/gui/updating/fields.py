"""The numbers of a struct, as a row of fields."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from elicitor.errors import ElicitorError
from elicitor.gui.widgets import Notice, NumberField, captioned, row
from elicitor.presentation.entries import read_number


class StructFields(QWidget):
    """Each entry gives `entered` a copy of the struct on show, with that one field changed."""

    def __init__(
        self,
        titles: Mapping[str, str],
        entered: Callable[[Any], object],
        notice: Notice,
        *others: QWidget,
    ) -> None:
        super().__init__()
        self._entered = entered
        self._shown: Any = None
        self._fields = {
            name: NumberField(title, partial(self._enter, name), notice)
            for name, title in titles.items()
        }
        holders = map(captioned, self._fields.values())
        self.setLayout(
            row(*holders, *((other, 1) for other in others), *([] if others else [None]))
        )
        self.hide()

    def show_struct(self, struct: Any, **instead: float) -> None:
        self._shown = struct
        for name, field in self._fields.items():
            field.show_value(instead.get(name, getattr(struct, name)))

    def revert(self) -> None:
        for field in self._fields.values():
            field.revert()

    def _enter(self, name: str, value: float | None) -> None:
        if value is None:
            raise ElicitorError("Type a number, or press Escape to keep the last one.")
        changes = {name: value}
        # 30 successes are refused while there are 20 trials, but fit once 50 trials are typed.
        for other, field in self._fields.items():
            if other != name and field.property("role") and (waiting := _typed(field)) is not None:
                changes[other] = waiting
        try:
            changed = replace(self._shown, **changes)
        except ElicitorError:
            changed = replace(self._shown, **{name: value})
        else:
            for other in changes.keys() - {name}:
                self._fields[other].revert()
        self._entered(changed)


def _typed(field: NumberField) -> float | None:
    try:
        return read_number(field.text())
    except ElicitorError:
        return None
