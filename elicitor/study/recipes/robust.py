"""A prior with a vague component added."""

from elicitor.analysis.robustify import (
    VAGUE_WEIGHT,
    require_kind_if_positive,
    require_vague_weight,
    robustify,
    vague_bounds,
)
from elicitor.distributions import Prior
from elicitor.numerals import percent
from elicitor.study.recipes.base import Adjustment, Inputs, Title


class RobustRecipe(Adjustment, frozen=True, tag="robust"):
    TITLE = "Robust"
    PURPOSE = "Adds a vague component, so that data which conflict with the prior can overrule it."
    KEEPS_TAILS = True

    weight: float = VAGUE_WEIGHT

    def __post_init__(self) -> None:
        require_vague_weight(self.weight)

    def make(self, inputs: Inputs) -> Prior:
        terms, (prior,) = inputs
        lower, upper = terms.bounds.lower, terms.bounds.upper
        require_kind_if_positive(terms.kind, vague_bounds(prior, lower, upper, terms.kind))
        return robustify(
            prior, self.weight, lower=lower, upper=upper, sigma=terms.sigma, kind=terms.kind
        )

    def describe(self, title: Title) -> str:
        return f"{title(self.source)} with {percent(self.weight)} moved to a vague component"
