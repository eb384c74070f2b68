from collections.abc import Callable

from PySide6.QtWidgets import QComboBox, QWidget

from elicitor.distributions import Bounds, Prior
from elicitor.fitting.answers import Component, Quantiles, Stated
from elicitor.fitting.fit import fit_answer
from elicitor.fitting.options import FitOptions
from elicitor.gui.mixture.parameter_fields import ParameterFields
from elicitor.gui.widgets import Choice, Notice, TextField, labelled, row
from elicitor.study import typed

_ELICITED, _GIVEN = "elicited", "given"


class ComponentEditor(QWidget):
    """The selected component's name, kind and parameters.

    `edited` gets the line for the history, and the component's changed fields as keywords.
    """

    def __init__(self, edited: Callable[..., object], notice: Notice) -> None:
        super().__init__()
        self._edited, self._notice = edited, notice
        self._prior: Prior | None = None
        self._bounds = Bounds()
        self._shown_kind = _ELICITED
        self._name = TextField(
            "Component’s name", lambda text: edited("Name a component", label=text.strip()), notice
        )
        self._kind: Choice[str] = Choice("Component’s kind", {}, self._choose)
        self._kind.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self._parameters = ParameterFields(self._state, notice)
        self._named = labelled("Name", self._name)
        self.setLayout(row((self._named, 2), labelled("Family", self._kind), (self._parameters, 3)))

    def show_component(
        self, component: Component, prior: Prior | None, bounds: Bounds, alone: bool
    ) -> None:
        self._prior, self._bounds = prior, bounds
        kinds = {
            _ELICITED: "Elicited",
            **typed.family_titles(bounds),
            typed.POINT_MASS: "Point mass",
        }
        stated = component.answer.prior if isinstance(component.answer, Stated) else None
        member = None if stated is None else typed.member_of(stated)
        self._shown_kind = _ELICITED if stated is None else member.family_key if member else _GIVEN
        kinds.setdefault(self._shown_kind, member.title if member else "Given")
        self._kind.show_options(kinds)
        self._kind.show_value(self._shown_kind)
        self._name.show_text(component.label)
        self._named.setVisible(not alone)
        self._parameters.show_prior(stated)

    def _state(self, prior: Prior) -> None:
        answer = Stated(prior, "typed")
        fit_answer(answer, self._bounds)
        self._edited("Type a component", answer=answer, options=FitOptions())

    def _choose(self, kind: str) -> None:
        if kind == self._shown_kind:
            return
        prior = self._prior if self._prior and self._prior.proper else None
        self._kind.show_value(self._shown_kind)
        with self._notice.catching():
            if kind != _ELICITED:
                self._state(typed.typed_like(prior, self._bounds, kind))
            elif prior is None or prior.atoms:
                self._edited("Elicit a component", answer=Quantiles())
            else:
                answer = Quantiles.from_prior(prior, self._bounds)
                self._edited("Elicit a component", answer=answer)
