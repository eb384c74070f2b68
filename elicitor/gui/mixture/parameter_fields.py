from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from elicitor.distributions import Prior
from elicitor.gui.widgets import Notice, NumberField, column, label, row
from elicitor.study.typed import member_of, with_parameter

_MOST_PARAMETERS = 3


class ParameterFields(QWidget):
    """A field for each parameter of a typed prior."""

    def __init__(self, edited: Callable[[Prior], object], notice: Notice) -> None:
        super().__init__()
        self._edited = edited
        self._prior: Prior | None = None
        self._names: list[str] = []
        self._cells = [
            (label(role="muted"), NumberField("", partial(self._enter, index), notice))
            for index in range(_MOST_PARAMETERS)
        ]
        self.setLayout(row(*(column(*cell, gap=2) for cell in self._cells)))

    def show_prior(self, prior: Prior | None) -> None:
        member = None if prior is None else member_of(prior)
        parameters = member.parameters if member else {}
        self._prior, self._names = prior, list(parameters)
        self.setVisible(bool(parameters))
        for index, (caption, field) in enumerate(self._cells):
            if used := index < len(parameters):
                title = self._names[index].capitalize()
                caption.setText(title)
                field.setAccessibleName(title)
                field.show_value(parameters[self._names[index]])
            caption.setVisible(used)
            field.setVisible(used)

    def _enter(self, index: int, value: float | None) -> None:
        if self._prior is not None and index < len(self._names):
            self._edited(with_parameter(self._prior, self._names[index], value))
