"""Typing a prior: its family and its parameters."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from elicitor.distributions import Bounds, Prior
from elicitor.gui.widgets import Choice, Notice, NumberField, column, label, labelled, row
from elicitor.study import typed

_MOST_PARAMETERS = 3
#: Beside the families: a prior that has none of their parameters, and one that is judged.
_GIVEN, _ELICITED = "given", "elicited"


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
        member = None if prior is None else typed.member_of(prior)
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
            self._edited(typed.with_parameter(self._prior, self._names[index], value))


class TypedField(QWidget):
    """A prior's family and parameters.

    With `elicited`, it also offers to have the prior judged. That gets the one to start from.
    """

    def __init__(
        self,
        name: str,
        edited: Callable[[Prior], object],
        notice: Notice,
        elicited: Callable[[Prior | None], object] | None = None,
    ) -> None:
        super().__init__()
        self._edited, self._elicited = edited, elicited
        self._prior: Prior | None = None
        self._bounds, self._key = Bounds(), _GIVEN
        self._family = Choice[str](name, {}, notice.guard(self._choose)).fitted()
        self._parameters = ParameterFields(edited, notice)
        self.setLayout(row(labelled("Family", self._family), self._parameters, None))

    def show_prior(self, prior: Prior | None, bounds: Bounds, fitted: Prior | None = None) -> None:
        """A newly chosen family resembles the `fitted` prior if there is one, or else `prior`."""
        self._prior, self._bounds = fitted or prior, bounds
        member = typed.member_of(prior) if prior else None
        other = _ELICITED if self._elicited and not prior else _GIVEN
        self._key = member.family_key if member else other
        titles = {_ELICITED: "Elicited"} if self._elicited else {}
        titles |= typed.family_titles(bounds) | {typed.POINT_MASS: "Point mass"}
        titles.setdefault(self._key, member.title if member else "As given" if prior else "Choose…")
        self._family.offer(titles, self._key)
        self._parameters.show_prior(prior)

    def _choose(self, key: str) -> None:
        like = self._prior if self._prior and self._prior.proper else None
        self._family.show_value(self._key)  # Until the edit is accepted.
        if key == self._key:
            return
        if key == _ELICITED and self._elicited:
            self._elicited(like)
        else:
            self._edited(typed.typed_like(like, self._bounds, key))
