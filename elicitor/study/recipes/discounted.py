"""A prior that is worth only a share of its source."""

from elicitor.analysis.updating.discount import USUAL_SHARE, discount, require_share
from elicitor.distributions import Prior
from elicitor.numerals import percent
from elicitor.study.recipes.base import Adjustment, Inputs, Title


class DiscountedRecipe(Adjustment, frozen=True, tag="discounted"):
    TITLE = "Discounted"
    PURPOSE = "Keeps the centre, but is worth only a share of the data that the prior was."
    KEEPS_TAILS = True

    share: float = USUAL_SHARE

    def __post_init__(self) -> None:
        require_share(self.share)

    def make(self, inputs: Inputs) -> Prior:
        return discount(inputs.priors[0], self.share, data=inputs.terms.data)

    def describe(self, title: Title) -> str:
        return f"{title(self.source)}, discounted to {percent(self.share)} of its worth"
