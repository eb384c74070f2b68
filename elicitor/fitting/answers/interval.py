"""An interval, and how sure the expert is of it."""

from typing import ClassVar, NamedTuple

from elicitor.distributions import Bounds
from elicitor.fitting.answers.base import BaseAnswer, Question, extreme
from elicitor.fitting.certainty import Point, read_points
from elicitor.fitting.judgements import Judgements, Statement, require_probability
from elicitor.fitting.wording import amounts, range_name
from elicitor.numerals import exact, percent, with_units

ENDS = {"low": "low, interval low", "high": "high, interval high"}
CONFIDENCE = "confidence, conf, confidence level"


class Interval(BaseAnswer, frozen=True, tag="interval"):
    """The probability, `confidence`, that the value lies from `low` to `high`.

    The rest is shared equally between the two sides, unless an end is on a bound.

    >>> el.fit(el.Interval(0.4, 0.6, 0.95), lower=0, upper=1).prior.describe()
    'Beta(47.3, 47.3)'
    """

    low: float | None = None
    high: float | None = None
    confidence: float | None = None

    title = "Interval and confidence"
    interview = "An interval and confidence"
    headings: ClassVar = {**ENDS, "confidence": CONFIDENCE}
    columns = "low, high and confidence"

    def questions(self, units: str = "") -> list[Question]:
        return [*ends(self.low, self.high), how_sure(self.low, self.high, self.confidence, units)]

    def judgements(self, bounds: Bounds) -> Judgements:
        low, high, confidence = self.replies_within(bounds)
        tails = equal_tails(low, high, confidence, bounds)
        return read_points(tails.points, bounds, [tails.statement], *tails.assumptions)

    def describe(self, units: str = "") -> list[str]:
        sure = None if self.confidence is None else f"{percent(self.confidence)} sure it is"
        return describe_interval(self.low, self.high, sure, units)


def ends(low: float | None, high: float | None) -> list[Question]:
    return [
        extreme("low", "low end of the interval", low, low=True),
        extreme("high", "high end of the interval", high, low=False),
    ]


def how_sure(low: float | None, high: float | None, sure: float | None, units: str) -> Question:
    where = "in that range"
    if low is not None and high is not None:
        where = f"between {with_units(exact(low), units)} and {with_units(exact(high), units)}"
    text = f"How sure are you, in percent, that the true value is {where}?"
    hint = "80% means that you would expect to be right four times in five."
    return Question("confidence", "confidence", text, hint, sure, "probability")


def describe_interval(
    low: float | None, high: float | None, sure: str | None, units: str
) -> list[str]:
    if low is None or high is None or sure is None:
        return amounts(units, ("Low end", low), ("High end", high))
    return [f"{sure} {with_units(range_name(low, high), units)}"]


class Tails(NamedTuple):
    """An interval's ends as cumulative probabilities."""

    points: list[Point]
    statement: Statement
    assumptions: tuple[str, ...]


def equal_tails(low: float, high: float, confidence: float, bounds: Bounds) -> Tails:
    inside = confidence if confidence == 1 else require_probability(confidence, "The confidence")
    outside, notes = 1 - inside, []
    if not outside or (low, high) == bounds.limits:
        below, above = 0.0, 1.0
        if outside:
            notes.append("Nothing is possible outside the interval, so it is read as certain.")
            inside = 1.0
    elif low == bounds.lower:
        below, above = 0.0, inside
        notes.append(
            f"The interval starts at the bound, so the other {percent(outside)} lies above it."
        )
    elif high == bounds.upper:
        below, above = outside, 1.0
        notes.append(
            f"The interval ends at the bound, so the other {percent(outside)} lies below it."
        )
    else:
        below, above = outside / 2, 1 - outside / 2
        notes.append(
            f"Many priors fit an interval, so equal tails are assumed: {percent(below)} below "
            f"{exact(low)} and {percent(below)} above {exact(high)}."
        )
    return Tails([(below, low), (above, high)], (low, high, inside), tuple(notes))
