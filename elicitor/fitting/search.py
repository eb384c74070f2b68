"""The member of one family that best meets stated probabilities."""

import math
from collections.abc import Iterator
from itertools import accumulate, combinations
from typing import NamedTuple

import numpy as np
import scipy

from elicitor.distributions.families.base import Bounded
from elicitor.errors import IncompleteError
from elicitor.fitting.axis import SearchAxis
from elicitor.fitting.criteria import CRITERIA, loss
from elicitor.fitting.judgements import Judgements
from elicitor.fitting.options import Criterion
from elicitor.fitting.placement import Placement
from elicitor.fitting.solver import minimise

#: A truncated fit can improve for ever by leaving the bounds, but samplers then cannot follow it.
LEAST_MASS = 1e-6
_MOST_STARTING_POINTS = 7
#: Above this divergence, a search for a smooth curve with two parameters may have stalled.
_STALLED = 0.25


#: A centre, spread and shape, as `Fittable.with_spread` takes them.
Coordinates = tuple[float, float, float]


class Found(NamedTuple):
    axis: SearchAxis
    coordinates: Coordinates
    loss: float
    assumptions: tuple[str, ...]
    #: The member's CDF at the stated values.
    below: list[float]


class _Descent(NamedTuple):
    """Where the search from one start ends."""

    loss: float
    coordinates: Coordinates
    #: That member's probability in each range, before truncation.
    masses: list[float]


def best_member(placement: Placement, judgements: Judgements, criterion: Criterion) -> Found:
    kind, levels = placement.kind, judgements.levels
    if len(levels) < min(kind.freedom, 2):
        raise IncompleteError(
            "That does not yet fix both where the value lies and how uncertain it is. "
            "Give one more value with its probability."
        )
    freedom, assumptions = kind.freedom, []
    if freedom == 3 and not _shows_shape(levels, kind.symmetric):
        freedom = 2
        assumptions.append(
            f"The judgements do not determine the {kind.title}'s shape, so it is given "
            f"{kind.usual_shape}."
        )
    axis = SearchAxis(placement, judgements)
    least, best = math.inf, None
    for centre, spread in _starts_then_rescue(axis, criterion, freedom):
        reached = _descend(axis, criterion, freedom, centre, spread)
        # The margin keeps rounding from choosing between equally good fits.
        if reached.loss < least * (1 - 1e-6):
            least, best = reached.loss, reached
        # Another minimum gives up some range, which costs more than this.
        if least < min(axis.shares) ** 2 / 4:
            break
    if best is None:
        raise axis.too_extreme()
    *totals, mass = accumulate(best.masses)
    if axis.truncated:
        least = loss(criterion, axis.shares, [each / mass for each in best.masses])
        if mass < 1e-3:
            assumptions.append(
                f"Almost all of this {kind.title} lies beyond the bounds, so the judgements do "
                "not determine its parameters: very different ones give nearly the same curve."
            )
    below = axis.as_stated([total / mass for total in totals])
    return Found(axis, best.coordinates, least, tuple(assumptions), below)


def _shows_shape(levels: set[float], symmetric: bool) -> bool:
    # Two tails at the same probability say nothing of how heavy the tails are.
    tails = {round(abs(level - 0.5), 9) for level in levels} - {0}
    return len(levels) > 2 and (len(tails) > 1 or not symmetric)


def _starts_then_rescue(
    axis: SearchAxis, criterion: Criterion, freedom: int
) -> Iterator[tuple[float, float]]:
    """Least squares has no slope back to a tail that it has lost, but divergence has."""
    yield from (starts := _starts(axis, criterion))
    if criterion == "least-squares" and starts:
        yield _descend(axis, "divergence", freedom, *starts[0]).coordinates[:2]


def _starts(axis: SearchAxis, criterion: Criterion) -> list[tuple[float, float]]:
    """A centre and a spread near all the quantiles, then those that pass through pairs of them."""
    linked = axis.placement.link.forward(axis.values).tolist()
    points = [point for point in zip(linked, axis.chances, strict=True) if 0 < point[1] < 1]
    if len(points) > _MOST_STARTING_POINTS:
        picks = np.linspace(0, len(points) - 1, _MOST_STARTING_POINTS).round().astype(int)
        points = [points[pick] for pick in picks]
    several = criterion == "least-squares"
    if axis.kind.freedom == 1:
        return [(value, 1.0) for value, _ in (points[::-1] if several else points[-1:])]
    scores = scipy.special.ndtri([chance for _, chance in points]).tolist()
    points = [(value, score) for (value, _), score in zip(points, scores, strict=True)]
    # Centring on all the quantiles saves a step, but could put one beyond a family's own ends.
    smooth = axis.kind.freedom == 2 and not issubclass(axis.kind, Bounded)
    first_group = points if smooth and not several else [points[0], points[-1]]
    pairs = map(list, combinations(points, 2) if several else ())
    groups = [first_group, *(pair for pair in pairs if pair != first_group)]
    starts = []
    for group in groups:
        (low, first), (high, second) = group[0], group[-1]
        if first < second and low < high:
            spread = (high - low) / max(second - first, 1e-9)
            starts.append((sum([x - spread * z for x, z in group]) / len(group), spread))
    return starts


def _descend(
    axis: SearchAxis, criterion: Criterion, freedom: int, centre: float, spread: float
) -> _Descent:
    with_spread, measure, shares = axis.kind.with_spread, CRITERIA[criterion], axis.shares
    masses_of, truncated = axis.masses, axis.truncated
    tried: dict[Coordinates, list[float]] = {}

    def member(point: list[float]) -> Coordinates:
        return (
            centre + spread * point[0],
            spread * math.exp(point[1]) if freedom > 1 else spread,
            max(-1.0, min(point[2], 1.0)) if freedom > 2 else 0.0,
        )

    def residuals(point: list[float]) -> list[float]:
        at = member(point)
        masses = tried[at] = masses_of(with_spread(*at))
        if not truncated:
            return measure(shares, masses)
        mass = sum(masses)
        barrier = 0.0 if mass > 10 * LEAST_MASS else math.log10(10 * LEAST_MASS / mass)
        return [*measure(shares, [each / mass for each in masses]), barrier]

    count = len(shares) + axis.truncated
    total, point = minimise(residuals, [0.0] * freedom, count)
    poor = total > 5 * min(shares) and criterion == "divergence" and freedom > 1
    if poor and (freedom > 2 or issubclass(axis.kind, Bounded) or total > _STALLED):
        # The search may have started with none of some range, or have met another minimum.
        total, point = min((total, point), minimise(residuals, [0.0, 1.5, 0.0][:freedom], count))
    if freedom == 3 and abs(point[2]) > 1:
        # Past its limit the shape has no slope to bring it back, so try again from just inside.
        inside = [*point[:2], math.copysign(0.999, point[2])]
        total, point = min((total, point), minimise(residuals, inside, count))
    reached = member(point)
    return _Descent(total, reached, tried.get(reached, []))
