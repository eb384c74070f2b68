"""The priors of a sceptic and of an enthusiast, after Spiegelhalter, Freedman and Parmar (1994)."""

from collections.abc import Hashable
from typing import TYPE_CHECKING, ClassVar

import scipy

from elicitor.distributions import Prior
from elicitor.distributions.link import Link
from elicitor.errors import ElicitorError, IncompleteError
from elicitor.numerals import checked, exact, percent, plain
from elicitor.study.recipes.base import Adjustment, Terms, Title

if TYPE_CHECKING:
    from elicitor.study.sources import Sources


class Stance(Adjustment, frozen=True):
    """Normal on the link's scale, about one of two values, with a small chance of the other."""

    HOPEFUL: ClassVar[bool]

    #: The effect that is hoped for. With None, the source's median.
    effect: float | None = None
    #: With None, the quantity's own.
    no_effect: float | None = None
    chance: float = 0.05

    def __post_init__(self) -> None:
        for name in ("effect", "no_effect"):
            if getattr(self, name) is not None:
                checked(getattr(self, name), f"`{name}`")
        if not 0 < checked(self.chance, "The chance") < 0.5:
            raise ElicitorError(
                f"The chance must be above 0% and below 50%, but is {exact(100 * self.chance)}%."
            )

    def values(self, sources: "Sources", terms: Terms) -> tuple[float, float]:
        """No effect, and the effect that is hoped for."""
        null = terms.no_effect if self.no_effect is None else self.no_effect
        if self.effect is not None:
            return null, self.effect
        return null, float(sources.source(self.source).ppf(0.5))

    def inputs(self, sources: "Sources", terms: Terms) -> Hashable:
        return Link(terms.bounds), *self.values(sources, terms)

    def make(self, inputs: tuple[Link, float, float]) -> Prior:
        link, null, effect = inputs
        low, high = link.bounds.limits
        for value, name, given in (
            (null, "the value that means no effect", self.no_effect),
            (effect, "the effect that is hoped for", self.effect),
        ):
            if not low < value < high:
                raise (IncompleteError if given is None else ElicitorError)(
                    f"Give {name}, inside the bounds {plain(low)} to {plain(high)}."
                )
        centre, other = link.forward([effect, null] if self.HOPEFUL else [null, effect]).tolist()
        if abs(centre - other) <= 1e-9 * max(abs(centre), abs(other), link.inverse is not None):
            raise IncompleteError("Give an effect to hope for that differs from no effect.")
        return link.prior(centre, abs(centre - other) / -float(scipy.special.ndtri(self.chance)))

    def _hoped(self, title: Title) -> str:
        return f"the median of {title(self.source)}" if self.effect is None else exact(self.effect)

    @property
    def _null(self) -> str:
        return "no effect" + ("" if self.no_effect is None else f" ({exact(self.no_effect)})")


class ScepticalRecipe(Stance, frozen=True, tag="sceptical"):
    TITLE = "Sceptical"
    PURPOSE = "Centred on no effect, with only a small chance of the effect that is hoped for."
    HOPEFUL = False

    def describe(self, title: Title) -> str:
        chance, hoped = percent(self.chance), self._hoped(title)
        return f"A sceptic’s prior: centred on {self._null}, with {chance} beyond {hoped}"


class EnthusiasticRecipe(Stance, frozen=True, tag="enthusiastic"):
    TITLE = "Enthusiastic"
    PURPOSE = "Centred on the effect that is hoped for, with only a small chance of no benefit."
    HOPEFUL = True

    def describe(self, title: Title) -> str:
        chance, hoped = percent(self.chance), self._hoped(title)
        return f"An enthusiast’s prior: centred on {hoped}, with {chance} beyond {self._null}"
