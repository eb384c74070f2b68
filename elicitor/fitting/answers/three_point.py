"""The lowest, likeliest and highest values."""

from typing import ClassVar

from elicitor.distributions import Bounds, Pert, PointMass, Triangular
from elicitor.fitting.answers.base import BaseAnswer, Question, extreme
from elicitor.fitting.answers.mode_quantile import MODE, most_likely
from elicitor.fitting.answers.quantiles import HIGHEST, LOWEST, PERCENTILES, Quantiles
from elicitor.fitting.families import FamilyChoice
from elicitor.fitting.options import FitOptions
from elicitor.fitting.result import Fit
from elicitor.numerals import exact


class ThreePoint(BaseAnswer, frozen=True, tag="three-point"):
    """The `lowest` and `highest` possible values and the `likeliest`, read as a PERT.

    The triangular family takes the same three points. Any other that is named is fitted
    to that PERT's percentiles.

    >>> el.fit(el.ThreePoint(2, 5, 14)).prior.describe()
    'PERT(2, 5, 14)'
    """

    lowest: float | None = None
    likeliest: float | None = None
    highest: float | None = None

    title = "Three-point"
    interview = "Lowest, highest and most likely value"
    headings: ClassVar = {"lowest": LOWEST, "likeliest": MODE, "highest": HIGHEST}
    columns = "lowest, most likely and highest"

    def questions(self, units: str = "") -> list[Question]:
        hint = "Anything beyond your answer is taken to be impossible."
        return [
            extreme("lowest", "lowest possible value", self.lowest, low=True, hint=hint),
            extreme("highest", "highest possible value", self.highest, low=False, hint=hint),
            most_likely("likeliest", self.likeliest),
        ]

    def fit(self, bounds: Bounds, choice: FamilyChoice, options: FitOptions) -> Fit:
        low, high, mode = self.replies_within(bounds)
        if low == high:
            note = f"There is no range, so all the probability is put on {exact(low)}."
            return Fit(point := PointMass(low), point.family_key, assumptions=(note,))
        kind = Triangular if choice.kind is Triangular else Pert
        curve = kind(low, mode, high)
        if options.family is None or choice.kind is kind:
            note = (
                f"The three points are read as a {kind.title}, with nothing beyond the lowest or "
                "highest."
            )
            return Fit(curve, curve.family_key, assumptions=(note,))
        percentiles = Quantiles.from_prior(curve, bounds, PERCENTILES)
        return percentiles.fit(bounds, choice, options).assuming(
            f"The {choice.title} family is fitted to the percentiles of {curve.describe()}."
        )
