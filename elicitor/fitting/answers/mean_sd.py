"""A mean and a standard deviation."""

from typing import ClassVar, Self

from elicitor.distributions import Bounds, Prior
from elicitor.fitting.answers.base import EXTREMES_FIRST, BaseAnswer, Question
from elicitor.fitting.families import FamilyChoice
from elicitor.fitting.moments import match_moments, moments_of
from elicitor.fitting.options import FitOptions
from elicitor.fitting.result import Fit
from elicitor.fitting.wording import amounts, editable


class MeanSd(BaseAnswer, frozen=True, tag="mean-sd"):
    """The prior's own `mean` and standard deviation, `sd`, after any truncation.

    >>> el.fit(el.MeanSd(0.57, 0.073), lower=0, upper=1).prior.describe()
    'Beta(25.65, 19.35)'
    """

    mean: float | None = None
    sd: float | None = None

    title = "Mean and sd"
    interview = "Mean and sd"
    headings: ClassVar = {"mean": "mean", "sd": "sd, standard deviation, std dev, stdev"}
    columns = "mean and sd"

    def questions(self, units: str = "") -> list[Question]:
        return [
            Question(
                "mean",
                "mean",
                "What is the mean: the value that you expect on average?",
                f"{EXTREMES_FIRST} A long tail on one side pulls the mean that way.",
                self.mean,
            ),
            Question(
                "sd",
                "sd",
                "What is the standard deviation: how far from the mean might the true value be?",
                "The truth should be within this distance about two times in three.",
                self.sd,
                "number",
            ),
        ]

    def fit(self, bounds: Bounds, choice: FamilyChoice, options: FitOptions) -> Fit:
        mean, sd = self.replies_within(bounds)
        return match_moments(mean, sd, bounds, choice)

    def describe(self, units: str = "") -> list[str]:
        return amounts(units, ("Mean", self.mean), ("Standard deviation", self.sd))

    @classmethod
    def from_prior(cls, prior: Prior, bounds: Bounds) -> Self:
        """The prior's moments, rounded by too little to see."""
        mean, sd = moments_of(prior, "moments")
        low, high = bounds.limits
        return cls(editable(mean, min(sd, mean - low, high - mean)), editable(sd, sd))
