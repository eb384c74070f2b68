"""What the group is told about its consensus, and where that can start from."""

import statistics
from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from elicitor.distributions import Bounds, Mixture, Prior
from elicitor.fitting.answers import QUARTILES, Event, Quantiles
from elicitor.fitting.options import FitOptions
from elicitor.joint.estimate import chances_for, fitted
from elicitor.numerals import rounded_like, significant
from elicitor.study.items import Judgement, RelatedResponse
from elicitor.study.items.registry import AnyMethod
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


def judgements_from_pool(
    method: AnyMethod, members: Sequence[tuple[RelatedResponse, float]], coverage: float
) -> list[Judgement]:
    """For each question, the linear pool of the weighted `members`' answers to it."""
    estimates = [(method.estimates(each, every=False), weight) for each, weight in members]
    bounds, judgements = method.bounds, []
    for key in method.questions:
        judgement = Judgement(key)
        if curves := [(fitted(e[key], bounds, FitOptions()), w) for e, w in estimates if key in e]:
            pool = Mixture(*zip(*curves, strict=True))
            points = Quantiles.from_prior(pool, bounds, chances_for(coverage))
            judgement = Judgement(key, *_rounded(points, bounds).values)
        said = [(each.judgement(key).probability, weight) for each, weight in members]
        if chances := [(chance, weight) for chance, weight in said if chance is not None]:
            mean = statistics.fmean(*zip(*chances, strict=True))
            judgement = replace(judgement, probability=significant(mean, 4))
        judgements.append(judgement)
    return judgements


def _rounded(answer: Quantiles, bounds: Bounds) -> Quantiles:
    """With values that a room can talk about, unless rounding would tie two or reach a bound."""
    values, (low, high) = [x for x in answer.values if x is not None], bounds.limits
    if not (gap := min(b - a for a, b in pairwise(values))):
        return answer
    short = tuple(rounded_like(x, gap / 3, 1) for x in values)
    return Quantiles(answer.probabilities, short) if low < short[0] and short[-1] < high else answer
