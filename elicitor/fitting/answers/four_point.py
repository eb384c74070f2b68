"""The four-step question of the IDEA protocol."""

import math
from typing import ClassVar

import scipy

from elicitor.distributions import Bounds
from elicitor.fitting.answers.base import BaseAnswer, Question, extreme
from elicitor.fitting.answers.interval import CONFIDENCE, equal_tails, how_sure
from elicitor.fitting.answers.quantiles import EVEN_ODDS, HIGHEST, LOWEST
from elicitor.fitting.certainty import Point, read_points
from elicitor.fitting.judgements import Judgements
from elicitor.fitting.wording import amounts
from elicitor.numerals import percent

#: The sum of a PERT's two shapes.
_PERT_SIZE = 6


class FourPoint(BaseAnswer, frozen=True, tag="four-point"):
    """An interval from `lowest` to `highest`, its `confidence`, and a `best` guess.

    The best guess is the median. One on an end of the interval puts probability on that point.

    >>> el.fit(el.FourPoint(2, 8, 5, 0.9)).prior.describe()
    'Normal(5, 1.824)'
    """

    lowest: float | None = None
    highest: float | None = None
    best: float | None = None
    confidence: float | None = None

    title = "Four-point"
    interview = "Lowest, highest, best guess and confidence"
    headings: ClassVar = {
        "lowest": LOWEST,
        "highest": HIGHEST,
        "best": "best, best guess, best estimate",
        "confidence": CONFIDENCE,
    }
    columns = "lowest, highest, best and confidence"

    def questions(self, units: str = "") -> list[Question]:
        return [
            extreme("lowest", "lowest realistic value", self.lowest, low=True),
            extreme("highest", "highest realistic value", self.highest, low=False),
            Question(
                "best", "best guess", "What is your best guess?", EVEN_ODDS, self.best, rank=0.5
            ),
            how_sure(self.lowest, self.highest, self.confidence, units),
        ]

    def judgements(self, bounds: Bounds) -> Judgements:
        low, high, best, confidence = self.replies_within(bounds)
        tails = equal_tails(low, high, confidence, bounds)
        (below, _), (above, _) = first, last = tails.points
        level, notes = 0.5, ["The best guess is read as the median."]
        if not below < level < above:
            level = (below + above) / 2
            notes = [
                "The interval runs from a bound and holds no more than half of the probability, "
                f"so the best guess is read as halving its {percent(confidence)}."
            ]
        inner = [(level, best)]
        if (below, above) == (0, 1) and low < best < high:
            inner = _peaked(low, best, high)
            notes.append("The curve is taken to peak near the best guess, as a PERT does.")
        statements = [tails.statement, (-math.inf, best, level)]
        return read_points([first, *inner, last], bounds, statements, *tails.assumptions, *notes)

    def describe(self, units: str = "") -> list[str]:
        named = (("Lowest", self.lowest), ("Highest", self.highest), ("Best guess", self.best))
        sure = [] if self.confidence is None else [f"Confidence: {percent(self.confidence)}"]
        return amounts(units, *named) + sure

    def summary(self, units: str = "") -> dict[str, str]:
        row = super().summary(units)
        return {name.removesuffix(" realistic value"): text for name, text in row.items()}


def _peaked(low: float, median: float, high: float) -> list[Point]:
    """The quartiles of the Beta that has these ends and this median, and is as firm as a PERT."""
    share = (median - low) / (high - low)
    alpha = scipy.optimize.brentq(
        lambda a: scipy.special.betainc(a, _PERT_SIZE - a, share) - 0.5, 1e-9, _PERT_SIZE - 1e-9
    )
    shares = scipy.special.betaincinv(alpha, _PERT_SIZE - alpha, (0.25, 0.75)).tolist()
    lower, upper = (low + (high - low) * each for each in shares)
    quartiles = [(0.25, lower), (0.5, median), (0.75, upper)]
    return [point for point in quartiles if low < point[1] < high]
