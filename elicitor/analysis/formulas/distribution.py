"""A weighted sample as a prior: its point masses, and a smooth curve through the rest."""

import math

import numpy as np
import scipy
from numpy.typing import NDArray

from elicitor.analysis.formulas.expression import HUGE
from elicitor.analysis.formulas.ranges import Range
from elicitor.analysis.formulas.smoothing import Smoother
from elicitor.distributions import Floats, PointMass, Prior
from elicitor.distributions.mixture import mixed
from elicitor.distributions.traced import Traced, scale_for
from elicitor.numerals import significant

_MOST_MASSES, _FEWEST_TIES = 1000, 4
#: Values that differ by less than this share of their size differ only by rounding.
_ROUNDING = 1e-13
_LARGEST_MASS_VALUE = 1e150
_SCORES = np.array([0.3, 0.6, 0.9, 1.2, 1.5, 1.8, 2.1, 2.45, 2.8, 3.2, 3.7, 4.3, 5])
_SCORES = np.r_[-_SCORES[::-1], 0, _SCORES]
#: How many points must lie beyond the outermost knots.
_BEYOND = 6
_CHECKED, _ROUNDS, _MOST_KNOTS = 2048, 10, 400


def as_prior(
    values: Floats,
    weights: Floats,
    span: Range,
    moments: tuple[float, float],
    roughness: float,
    *,
    sparse: bool = False,
) -> Prior:
    """`span` has the support and the tails. A mean or an sd that does not exist is infinite.

    `roughness` is how far the sample may stray from the truth, in the sds of a random one. A
    `sparse` curve starts with few knots, since close ones would follow a small sample's bumps.
    """
    order = values.argsort()
    order = order[weights[order] > 0]
    values, weights = values[order], weights[order]
    masses, smooth = _point_masses(values, weights)
    parts: list[tuple[float, Prior]] = [(mass, PointMass(value)) for value, mass in masses.items()]
    if masses:
        values, weights = values[smooth], weights[smooth]
    if values.size:
        share = float(weights.sum())
        rest = _moments_of_rest(masses, moments, values, weights) if masses else moments
        curve = _traced(values, weights / share, span, rest, roughness, sparse)
        middle = float(np.clip(values[values.size // 2], -_LARGEST_MASS_VALUE, _LARGEST_MASS_VALUE))
        parts.append((share, curve or PointMass(significant(middle, 12))))
    return mixed(parts)


def _point_masses(values: Floats, weights: Floats) -> tuple[dict[float, float], NDArray[np.bool_]]:
    """The values that recur, with their probabilities, and whether each point is not among them."""
    sizes = np.abs(values)
    changes = np.diff(values) > _ROUNDING * sizes[1:]
    # Overflow and underflow tie values that are not the same.
    changes |= ((sizes > _LARGEST_MASS_VALUE) | ((sizes < 1e10 / HUGE) & (sizes > 0)))[1:]
    if changes.all():
        return {}, np.ones(0, dtype=bool)
    starts = np.flatnonzero(np.r_[True, changes])
    counts, totals = np.diff(starts, append=values.size), np.add.reduceat(weights, starts)
    middles = values[starts + counts // 2]
    # Values that crowd against a bound such as 1 are kept just inside it, and are no point mass.
    gaps = np.abs(middles - middles.round())
    crowded = (gaps > 0) & (gaps < 1e-11) & (sizes[starts] > 0.5)
    tied = np.flatnonzero((counts >= _FEWEST_TIES) & ~crowded)
    tied = np.sort(tied[totals[tied].argsort()[-_MOST_MASSES:]])
    smooth = np.ones(starts.size, dtype=bool)
    smooth[tied] = False
    rounded = (significant(value, 14) + 0.0 for value in middles[tied])
    return dict(zip(rounded, totals[tied].tolist(), strict=True)), np.repeat(smooth, counts)


def _moments_of_rest(
    masses: dict[float, float], moments: tuple[float, float], values: Floats, weights: Floats
) -> tuple[float, float]:
    """The mean and sd that, with the point masses, give `moments`; or else the sample's own."""
    (mean, sd), share = moments, float(weights.sum())
    if math.isinf(mean):
        return moments
    with np.errstate(all="ignore"):
        own = np.average(values, weights=weights)
        own_variance = np.average((values - own) ** 2, weights=weights)
        gaps, chances = np.array(list(masses)) - mean, np.array(list(masses.values()))
        shift = -(chances @ gaps) / share
        variance = (np.float64(sd) ** 2 - chances @ gaps**2) / share - shift**2
    if share > 0.01 and variance > own_variance / 2:
        return float(mean + shift), math.sqrt(variance)
    return float(own), math.sqrt(own_variance) if math.isfinite(sd) else sd


def _traced(
    values: Floats,
    weights: Floats,
    span: Range,
    moments: tuple[float, float],
    roughness: float,
    sparse: bool,
) -> Traced | None:
    """Knots are added where the curve strays from the sample, as at a gap or a corner."""
    low, high = span.support
    if not low < high or values[-1] - values[0] <= _ROUNDING * abs(values[0]):
        return None
    below = weights.cumsum() - weights / 2
    quartiles = np.interp([0.25, 0.5, 0.75], below, values).tolist()
    scale = scale_for((low, high), quartiles)
    edge = min(_BEYOND, values.size // 4)
    first, last = edge, values.size - 1 - edge
    usual = _SCORES[1::3] if sparse else _SCORES
    knots = below.searchsorted(scipy.special.ndtr(usual)).clip(first, last)
    checked = np.unique(np.r_[knots, np.linspace(first, last, _CHECKED).astype(int)])
    with np.errstate(all="ignore"):
        line = scale.to_line(values[checked])
    scores = scipy.special.ndtri(below[checked].clip(1e-16, 1 - 1e-16))
    usable = np.flatnonzero(np.isfinite(line) & (np.abs(values[checked]) < HUGE / 1e10))
    usable = usable[np.diff(line[usable], prepend=-np.inf) > 1e-11 * (1e-3 + np.abs(line[usable]))]
    usable = usable[np.diff(scores[usable], prepend=-np.inf) > 1e-9]
    if usable.size < 2:
        return None
    checked, line, scores = checked[usable], line[usable], scores[usable]
    chosen = np.isin(checked, knots)
    chosen[[0, -1]] = True
    chances = below[checked]
    # Less than this is the sample's own roughness, which would only make the density wiggle.
    allowed = (
        roughness * np.sqrt(chances * (1 - chances) * (weights @ weights)) + 4 * weights[checked]
    )
    for last_round in [False] * _ROUNDS + [True]:
        curve = scipy.interpolate.PchipInterpolator(line[chosen], scores[chosen])(line)
        misses = np.abs(scipy.special.ndtr(curve) - chances) / allowed
        starts = np.flatnonzero(chosen)
        worst = np.maximum.reduceat(misses, starts)[chosen.cumsum() - 1]
        more = (misses > 1) & (misses == worst)
        if last_round or not more.any() or starts.size > _MOST_KNOTS:
            break
        chosen |= more
    # Moving the knots to fit all the points between them averages that roughness away.
    moves = Smoother(scores, np.ones(scores.size), knots=scores[chosen]).fit(scores - curve)
    moved = scores[chosen] + moves[:-1]
    fitted = moved if (np.diff(moved) > 0).all() else scores[chosen]
    tails = [
        (end.tail.level, float(end.tail.shape), min(float(end.tail.rate), HUGE))
        for end in span.ends
    ]
    return Traced(
        tuple(values[checked[chosen]].tolist()),
        tuple(fitted.tolist()),
        _finite(low),
        _finite(high),
        (_finite(moments[0]), _finite(moments[1])),
        (tails[0], tails[1]),
    )


def _finite(value: float) -> float | None:
    return float(value) if math.isfinite(value) else None
