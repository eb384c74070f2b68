"""Fitting Beta, Gamma or Normal mixtures of rising size to a table of quantiles."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
import scipy

from elicitor.distributions import Beta, Floats, Gamma, Normal, Prior
from elicitor.distributions.link import LOG, LOGIT
from elicitor.fitting.solver import minimise_with_redundancy

# Errors in arcsin(√F) weigh the tails more than errors in F do, so no tail is abandoned.
_ANGLES = (np.arange(64) + 0.5) * math.pi / 128
#: The cumulative probabilities at which the search matches its target.
LEVELS = np.sin(_ANGLES) ** 2
_MASSES = np.diff(np.sin(np.linspace(0, math.pi / 2, 65)) ** 2)
_STEP = 1e-6
_NUDGES = np.array([[0, _STEP, 0], [0, 0, _STEP]])[:, :, None, None]


@dataclass(frozen=True)
class Conjugate:
    """A family, placed by a centre and a spread on the scale where it is nearly Normal."""

    make: Callable[[float, float], Prior]
    link: Callable[[Floats], Floats]
    parameters: Callable[[Floats, Floats], tuple[Floats, Floats]]
    cdf: Callable[[Floats, Floats, Floats], Floats]


def _beta(centre: Floats, spread: Floats) -> tuple[Floats, Floats]:
    return (1 + np.exp(centre)) / spread**2, (1 + np.exp(-centre)) / spread**2


def _gamma(centre: Floats, spread: Floats) -> tuple[Floats, Floats]:
    shape = (1 + np.hypot(1, 2 * spread)) / (2 * spread**2)
    return shape, np.exp(scipy.special.digamma(shape) - centre)


CONJUGATES = {
    "beta": Conjugate(
        Beta,
        lambda x: LOGIT.forward(x.clip(1e-100, 1 - 1e-15)),
        _beta,
        lambda alpha, beta, x: Beta.cdf_of(x, alpha, beta),
    ),
    "gamma": Conjugate(
        Gamma,
        lambda x: LOG.forward(x.clip(1e-100, 1e100)),
        _gamma,
        lambda shape, rate, x: Gamma.cdf_of(x, shape, rate),
    ),
    "normal": Conjugate(
        Normal,
        lambda x: x.clip(-1e100, 1e100),
        lambda centre, spread: (centre, spread),
        lambda mean, sd, x: Normal.cdf_of(x, mean, sd),
    ),
}


class Search:
    """A guess has a column for each component, and rows for log weight, centre and log spread.

    Centres and spreads are in units of the target's own spread, so one set of starts and step
    sizes suits every target.
    """

    def __init__(self, family: Conjugate, quantiles: Floats) -> None:
        self._family = family
        self._quantiles = quantiles
        linked = family.link(quantiles)
        low, self._origin, high = np.interp([0.16, 0.5, 0.84], LEVELS, linked)
        self._unit = (high - low) / 2 or np.ptp(linked) or 1.0
        self._points = (linked - self._origin) / self._unit

    def mixtures(self, most: int) -> Iterator[list[tuple[float, Prior]]]:
        """The best weights and components found for 1, 2, ... `most` components."""
        best = None
        for size in range(1, most + 1):
            with np.errstate(all="ignore"):
                starts = [self._slices(size), *([] if best is None else self._additions(best))]
                _, best = min(map(self._improve, starts), key=lambda found: found[0])
                first, second = self._parameters(best[1], best[2])
            parts = zip(_weights(best).tolist(), first.tolist(), second.tolist(), strict=True)
            yield [(weight, self._family.make(a, b)) for weight, a, b in sorted(parts)[::-1]]

    def _matching(self, masses: Floats) -> list[float]:
        """The component that has the weight, mean and sd of some of the target's probability."""
        centre = np.average(self._points, weights=masses)
        variance = np.average((self._points - centre) ** 2, weights=masses)
        return [math.log(masses.sum()), centre, math.log(variance + 1e-12) / 2]

    def _slices(self, size: int) -> Floats:
        slices = (LEVELS * size).astype(int)
        return np.array([self._matching(_MASSES * (slices == i)) for i in range(size)]).T

    def _additions(self, guess: Floats) -> Iterator[Floats]:
        """`guess` with a wide component, then with one where most probability is missing."""
        guess = np.vstack([np.log(_weights(guess) + 1e-300), guess[1:]])
        yield np.column_stack([guess, [-2.5, 0.0, 0.8]])
        excess = self._residuals(guess)
        stop = max(int((np.maximum.accumulate(excess) - excess).argmax()), 2)
        start = int(excess[:stop].argmax())
        index = np.arange(LEVELS.size)
        weight, centre, spread = self._matching(_MASSES * ((index >= start) & (index <= stop)))
        yield np.column_stack([guess, [weight - 1, centre, spread]])

    def _improve(self, start: Floats) -> tuple[float, Floats]:
        """The least sum of squares near `start`, and the guess that has it."""
        least, best, latest = math.inf, start, start

        def residuals(steps: Floats) -> Floats:
            nonlocal least, best, latest
            latest = start + steps.reshape(3, -1)
            gaps = self._residuals(latest)
            if (total := float(gaps @ gaps)) < least:
                least, best = total, latest
            return gaps

        minimise_with_redundancy(residuals, lambda: self._jacobian(latest), start.size, 1e-3)
        return least, best

    def _parameters(self, centre: Floats, log_spread: Floats) -> tuple[Floats, Floats]:
        centre = self._origin + self._unit * centre
        spread = self._unit * np.exp(log_spread.clip(-25, 25))
        if self._family.make is not Normal:
            centre, spread = centre.clip(-200, 200), spread.clip(1e-6, 100)
        return self._family.parameters(centre, spread)

    def _cdfs(self, centre: Floats, log_spread: Floats) -> Floats:
        return np.nan_to_num(
            self._family.cdf(*self._parameters(centre, log_spread), self._quantiles)
        )

    def _residuals(self, guess: Floats) -> Floats:
        total = _weights(guess) @ self._cdfs(*guess[1:, :, None])
        return np.asarray(np.arcsin(np.sqrt(total.clip(0, 1))) - _ANGLES)

    def _jacobian(self, guess: Floats) -> Floats:
        here, moved, widened = self._cdfs(*(guess[1:, None, :, None] + _NUDGES))
        weights = _weights(guess)
        total = weights @ here
        slopes = np.array([here - total, (moved - here) / _STEP, (widened - here) / _STEP])
        slopes *= weights[:, None] / (2 * np.sqrt((total * (1 - total)).clip(min=1e-12)))
        return slopes.reshape(guess.size, -1)


def _weights(guess: Floats) -> Floats:
    weights = np.exp(guess[0] - guess[0].max())
    return np.asarray(weights / weights.sum())
