"""Priors as curves, and the axes that they are drawn on."""

import math
from collections.abc import Iterable

import numpy as np

from elicitor.distributions import Floats, Improper, Prior, parts_of
from elicitor.distributions.mixture import quantiles_of_parts
from elicitor.presentation.chart import padded

_POINTS = 160
_MOST_REFINED_PARTS = 12
_CHANCES = np.linspace(0.002, 0.998, 40)
_SPAN_CHANCES = np.array([0.002, 0.05, 0.95, 0.998])


def plausible_span(priors: Iterable[Prior], log: bool = False) -> tuple[float, float]:
    """An axis range that shows the bulk of each prior, and is not stretched by heavy tails."""
    lows, highs = [], []
    for prior in priors:
        # Components' quantiles are much cheaper than the mixture's.
        proper = prior.stand_in if isinstance(prior, Improper) else prior
        parts = parts_of(proper)
        slight = min(0.12 * max(weight for weight, _ in parts), 0.05)
        for (weight, part), usual in zip(
            parts, quantiles_of_parts(proper, _SPAN_CHANCES), strict=True
        ):
            # A log axis cannot reach a point mass at 0, which is noted at its edge instead.
            if weight > 0.002 and not (log and part.support[1] <= 0):
                # The tails of a slight component are the far tails of the whole.
                tail = 0.004 / weight if weight < slight and not part.atoms else 0
                if tail > 0.5:
                    continue
                points = part.ppf(_SPAN_CHANCES.clip(tail, 1 - tail)) if tail else usual
                points = points.clip(1e-300 if log else -1e300, 1e300)
                far_low, low, high, far_high = (np.log(points) if log else points).tolist()
                lows.append(max(far_low, low - (high - low)))
                highs.append(min(far_high, high + (high - low)))
    low, high = padded(float(min(lows, default=0.0)), float(max(highs, default=1.0)), 0.04)
    return (math.exp(max(low, -300)), math.exp(min(high, 300))) if log else (low, high)


def grid(prior: Prior, low: float, high: float, log: bool = False) -> Floats:
    """Values across the axis, closer together where the prior is narrow, and at its edges."""
    if log:
        pieces = [np.exp(np.linspace(math.log(low), math.log(high), _POINTS))]
    else:
        pieces = [np.linspace(low, high, _POINTS)]
    parts = parts_of(prior)
    for _, part in parts[:_MOST_REFINED_PARTS]:
        ends = np.array([end for end in part.support if low <= end <= high])
        nudge = 1e-7 * (ends if log else high - low)
        pieces += [ends - nudge, ends + nudge]
        if part.proper and np.diff(part.cdf(pieces[0])).max() > 0.05:
            pieces.append(part.ppf(_CHANCES))
    x = np.sort(np.concatenate(pieces))
    return np.asarray(x[(x >= pieces[0][0]) & (x <= pieces[0][-1])])


def finite_density(prior: Prior, x: Floats, log: bool = False) -> Floats:
    """The density at `x`, or 0 where it is infinite. On a `log` axis it is per log unit."""
    return np.nan_to_num(prior.pdf(x) * (x if log else 1), posinf=0)


def density_curve(
    prior: Prior, low: float, high: float, log: bool = False
) -> tuple[Floats, Floats]:
    """Points on the density. On a log axis it is per log unit, so that area is probability.

    A density that is infinite at a bound is cut off, so that the rest can be seen.
    """
    x = grid(prior, low, high, log)
    y = prior.pdf(x) * x if log else prior.pdf(x)
    start, stop = prior.support
    margin = 0 if log else min(high - low, stop - start) / 200
    inner = y[(x > start + margin) & (x < stop - margin) & np.isfinite(y)]
    return x, np.minimum(y, 1.5 * inner.max() if inner.any() else 1e300)
