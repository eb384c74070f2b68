from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from elicitor.distributions import Bounds, Prior
from elicitor.fitting.answers import Component, Quantiles, Stated
from elicitor.fitting.fit import fit_answer
from elicitor.fitting.options import FitOptions
from elicitor.gui.typed_prior import TypedField
from elicitor.gui.widgets import Notice, TextField, labelled, row


class ComponentEditor(QWidget):
    """The selected component's name, kind and parameters.

    `edited` gets the line for the history, and the component's changed fields as keywords.
    """

    def __init__(self, edited: Callable[..., object], notice: Notice) -> None:
        super().__init__()
        self._edited, self._bounds = edited, Bounds()
        self._name = TextField(
            "Component’s name", lambda text: edited("Name a component", label=text.strip()), notice
        )
        self._named = labelled("Name", self._name)
        self._typed = TypedField("Component’s kind", self._state, notice, self._elicit)
        self.setLayout(row((self._named, 1), (self._typed, 2)))

    def show_component(
        self, component: Component, prior: Prior | None, bounds: Bounds, alone: bool
    ) -> None:
        """`prior` is what its answer comes to, if that is finished."""
        self._bounds = bounds
        self._name.show_text(component.label)
        self._named.setVisible(not alone)
        stated = component.answer.prior if isinstance(component.answer, Stated) else None
        self._typed.show_prior(stated, bounds, fitted=prior)

    def _state(self, prior: Prior) -> None:
        answer = Stated(prior, "typed")
        fit_answer(answer, self._bounds)
        self._edited("Type a component", answer=answer, options=FitOptions())

    def _elicit(self, like: Prior | None) -> None:
        answer = (
            Quantiles.from_prior(like, self._bounds) if like and not like.atoms else Quantiles()
        )
        self._edited("Elicit a component", answer=answer)
