"""What the group is told about its consensus, and where that can start from."""

from collections.abc import Sequence
from itertools import pairwise

from elicitor.distributions import Bounds, Prior
from elicitor.fitting.answers import QUARTILES, Event, Quantiles
from elicitor.numerals import rounded_like
from elicitor.study.model import Quantity

HOW_TO_AGREE = (
    "Answer for an impartial observer who has seen the evidence and heard all of you. Click on "
    "the plot, or type."
)


def consensus_sentence(said: Sequence[str], *, agreed: bool = False) -> str:
    """`said` reads the consensus back. Related quantities have no such sentences."""
    if not said:
        return "The consensus is agreed." if agreed else "The consensus is ready to accept."
    return " ".join(["Agreed:" if agreed else "Consensus:", *said])


def answer_from_pool(pool: Prior, quantity: Quantity) -> Event | Quantiles:
    if quantity.kind == "event":
        return Event(round(pool.mean, 3))
    answer = Quantiles.from_prior(pool, quantity.bounds, (0.05, *QUARTILES, 0.95))
    return _rounded(answer, quantity.bounds)


def _rounded(answer: Quantiles, bounds: Bounds) -> Quantiles:
    """With values that a room can talk about, unless rounding would tie two or reach a bound."""
    values, (low, high) = [x for x in answer.values if x is not None], bounds.limits
    if not (gap := min(b - a for a, b in pairwise(values))):
        return answer
    short = tuple(rounded_like(x, gap / 3, 1) for x in values)
    return Quantiles(answer.probabilities, short) if low < short[0] and short[-1] < high else answer
