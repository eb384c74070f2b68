"""A mixture built by hand."""

import msgspec

from elicitor.distributions import Bounds, Mixture
from elicitor.errors import IncompleteError, located
from elicitor.fitting import answers
from elicitor.fitting.answers.base import BaseAnswer
from elicitor.fitting.faithful import check_options, chosen_family
from elicitor.fitting.families import FamilyChoice
from elicitor.fitting.options import FitOptions
from elicitor.fitting.result import Fit
from elicitor.numerals import percent

NOT_GIVEN = "not yet given"


class Component(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    weight: float
    answer: "answers.Answer"
    options: FitOptions = FitOptions()
    label: str = ""


class Blend(BaseAnswer, frozen=True, tag="blend"):
    """A mixture whose components are each elicited or stated."""

    components: tuple[Component, ...] = ()

    title = "Mixture built by hand"
    fixes_family = True

    @property
    def blank(self) -> bool:
        return not self.components

    def check_lengths(self) -> None:
        for component in self.components:
            component.answer.check_lengths()

    def fit(self, bounds: Bounds, choice: FamilyChoice, options: FitOptions) -> Fit:
        if not self.components:
            raise IncompleteError("Add a component to the mixture.")
        usual = choice.key if options.family is None else None
        fits, assumptions = [], []
        for name, part in self._named():
            with located(name):
                check_options(part.options)
                family = chosen_family(part.options, bounds, usual)
                fit = part.answer.fit(bounds, family, part.options)
            fits.append(fit)
            assumptions += [f"{name}: {assumption}" for assumption in fit.assumptions]
        weights = [component.weight for component in self.components]
        prior = Mixture([fit.prior for fit in fits], weights)
        return Fit(prior, "mixture", assumptions=tuple(assumptions), components=tuple(fits))

    def describe(self, units: str = "") -> list[str]:
        return [
            f"{name}, weight {percent(part.weight)}: "
            + ("; ".join(part.answer.describe(units)) or NOT_GIVEN)
            for name, part in self._named()
        ]

    def _named(self) -> list[tuple[str, Component]]:
        return [(part.label or f"Component {n}", part) for n, part in enumerate(self.components, 1)]
