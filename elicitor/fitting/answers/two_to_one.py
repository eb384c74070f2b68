"""An interval at odds of two to one."""

from contextlib import suppress
from typing import ClassVar, Self

from elicitor.distributions import Bounds
from elicitor.errors import ElicitorError
from elicitor.fitting.agreement import TOLERANCE
from elicitor.fitting.answers.base import BaseAnswer, Question
from elicitor.fitting.answers.cells import Cells, Key, Value
from elicitor.fitting.answers.interval import ENDS, Interval, describe_interval, ends
from elicitor.fitting.families import FamilyChoice
from elicitor.fitting.moments import match_moments
from elicitor.fitting.options import FitOptions
from elicitor.fitting.result import Fit
from elicitor.numerals import percent

TWO_TO_ONE = 2 / 3


class TwoToOne(BaseAnswer, frozen=True, tag="two-to-one"):
    """An interval from `low` to `high` that is twice as likely to hold the value as not.

    It is read as the mean ± 1 sd, unless that prior would not give it two chances in three.

    >>> el.fit(el.TwoToOne(3, 7)).prior.describe()
    'Normal(5, 2)'
    """

    low: float | None = None
    high: float | None = None

    title = "Two-to-one interval"
    interview = "An interval at two to one"
    headings: ClassVar = ENDS

    def questions(self, units: str = "") -> list[Question]:
        odds = "The interval should be twice as likely to hold the true value as not."
        return [each._replace(hint=f"{each.hint} {odds}") for each in ends(self.low, self.high)]

    def fit(self, bounds: Bounds, choice: FamilyChoice, options: FitOptions) -> Fit:
        low, high = self.replies_within(bounds)
        if options.one_curve:
            return _as_moments(low, high, bounds, choice)
        with suppress(ElicitorError):
            prior = (fit := _as_moments(low, high, bounds, choice)).prior
            if abs(prior.cdf(high) - prior.cdf(low) - TWO_TO_ONE) <= TOLERANCE:
                return fit
        return Interval(low, high, TWO_TO_ONE).fit(bounds, choice, options)

    def describe(self, units: str = "") -> list[str]:
        return describe_interval(self.low, self.high, "Two to one that it is", units)

    def cells(self) -> dict[Key, Value]:
        return {**super().cells(), "method": "two-to-one"}

    @classmethod
    def from_cells(cls, cells: Cells) -> Self | None:
        answer = super().from_cells(cells)
        if answer is not None and "two" not in cells.text("method").lower():
            raise cells.fault(
                "high",
                "An interval needs its confidence. Fill in a “confidence” column, "
                "or write “two-to-one” in a “method” column.",
            )
        return answer


def _as_moments(low: float, high: float, bounds: Bounds, choice: FamilyChoice) -> Fit:
    fit = match_moments((low + high) / 2, (high - low) / 2, bounds, choice)
    held = fit.prior.cdf(high) - fit.prior.cdf(low) + fit.prior.atoms.get(low, 0)
    return fit.assuming(
        f"The two-to-one interval is read as the mean ± 1 sd. The prior gives it {percent(held)}, "
        f"where two to one is {percent(TWO_TO_ONE)}."
    )
