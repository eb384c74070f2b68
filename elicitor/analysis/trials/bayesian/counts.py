"""The posterior contrast of two arms of counts, for every pair of results at once.

P(contrast > q) is the integral, over the control's posterior, of the treated arm's chance of being
above the rate that gives q. Both densities are taken at shared Gauss-Legendre nodes, and the first
is accumulated along them, so all pairs of results cost one product of matrices.
"""

import math
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
import scipy
from numpy.polynomial import legendre

from elicitor.analysis.trials.bayesian.arm import LARGEST_COUNT, Arm, exp
from elicitor.analysis.trials.score_test import Contrast, treated_rate
from elicitor.distributions import Floats, Prior
from elicitor.distributions.mixture import mixed
from elicitor.distributions.panels import finest_edges, gauss_legendre
from elicitor.likelihoods.likelihood import Likelihood

_ORDER = 8
#: A panel's width, and how far a posterior reaches, in sds.
_PANEL, _REACH = 2.5, 9.0
#: More results than this in either arm are split into blocks.
_BLOCK = 256
#: Rounding must not put a point mass above a value that it equals.
_SAME = 1e-12
_NEGLIGIBLE = 1e-6

#: The chance of a control count from the first to the second, with a treated count above the
#: third and up to the fourth: the most that cuts in that range can change the chance of success.
Stake = Callable[[Floats, Floats, Floats, Floats], Floats]


@cache
def _onward() -> Floats:
    """The matrix that integrates masses at a panel's nodes, from each node to the panel's end."""
    nodes, weights = legendre.leggauss(_ORDER)
    basis = np.linalg.inv(legendre.legvander(nodes, _ORDER - 1))
    return np.asarray(-legendre.legval(nodes, legendre.legint(basis, lbnd=1)) / weights[:, None])


class _Path(NamedTuple):
    """An arm's rate along the curve on which the contrast is q: low + width × g(t + shift).

    g is the inverse logit for a proportion, and otherwise the exponential.
    """

    arm: Arm
    low: float = 0
    width: float = 1
    shift: float = 0

    def place(self, rates: Floats) -> Floats:
        """Infinite beyond the curve's ends."""
        shares = ((rates - self.low) / self.width).clip(0, 1 if self.arm.is_binomial else None)
        linked = scipy.special.logit(shares) if self.arm.is_binomial else np.log(shares)
        return np.asarray(linked - self.shift)

    def logs(self, t: Floats) -> tuple[Floats, Floats, Floats]:
        """The logs of the rate and of its slope, and between them log(1 − rate) or else −rate."""
        t, width = t + self.shift, math.log(self.width)
        if not self.arm.is_binomial:
            log_rate = np.logaddexp(np.log(self.low), t)
            return log_rate, -np.exp(log_rate), t
        up, down = (scipy.special.log_expit(each) + width for each in (t, -t))
        spare = 1 - self.low - self.width
        rest = np.logaddexp(np.log(spare if spare > 1e-15 else 0), down)
        return np.logaddexp(np.log(self.low), up), rest, up + down - width

    def edges(self, counts: Floats) -> list[Floats]:
        """For each curve, the panels that resolve its posterior after any of these counts."""
        found = []
        for a, b in zip(*self.arm.posteriors(counts[[0, -1]]), strict=True):
            if self.arm.is_binomial:
                stretch = 2 * math.sqrt(a[0] + b[0])
                low, high = stretch * np.arctan(np.sqrt(a / b))
                z = _steps(max(low - _REACH, 0), min(high + _REACH, stretch * math.pi / 2))
                rates = np.sin(z / stretch) ** 2
            else:
                low, high = 2 * np.sqrt(a)
                rates = _steps(max(low - _REACH, 0), high + _REACH + 2) ** 2 / (4 * b[0])
            found.append(self.place(rates))
        return found

    def masses(
        self, counts: Floats, weights: Floats, t: Floats, widths: Floats
    ) -> Iterator[Floats]:
        """For each curve, a row for each count: its weighted posterior probability at each node."""
        arm, (log_rate, log_rest, log_slope) = self.arm, self.logs(t)
        a, b = arm.posteriors(counts)
        if arm.is_binomial:
            scales = scipy.special.betaln(a, b)
            b = b - 1
        else:
            scales = scipy.special.gammaln(a) - a * np.log(b)
        terms = np.stack([a - 1, b, np.log(weights[: len(a)]) - scales, np.ones_like(a)], axis=2)
        nodes = np.array([log_rate, log_rest, np.ones_like(t), log_slope + np.log(widths)])
        return (exp(each @ nodes) for each in terms)


def _steps(low: float, high: float) -> Floats:
    return np.linspace(low, high, math.ceil((high - low) / _PANEL) + 1)


class CountContrast:
    """Whether the `contrast` of the `treated` arm with the `control` is above `value`."""

    def __init__(self, treated: Arm, control: Arm, contrast: Contrast, value: float) -> None:
        self._treated, self._control = treated, control
        self._contrast, self._value = contrast, value
        if contrast == "difference":
            width = 1 - abs(value) if treated.is_binomial else 1
            self._paths = (
                _Path(treated, max(value, 0), width),
                _Path(control, max(-value, 0), width),
            )
        elif contrast == "ratio" and treated.is_binomial:
            self._paths = _Path(treated, 0, min(value, 1)), _Path(control, 0, min(1 / value, 1))
        else:
            self._paths = _Path(treated, shift=math.log(value)), _Path(control)

    def chances(self, first: Floats, second: Floats) -> Floats:
        """The posterior chance, for each rising treated count by each rising control count."""
        treated, control = self._treated, self._control
        ours, theirs = treated.weights(first), control.weights(second)
        chances = np.zeros((first.size, second.size))
        if treated.curves and control.curves:
            curves = tuple(control.curves), control.planned
            counts = first.tobytes(), second.tobytes()
            tables = _tables(treated, *curves, self._contrast, self._value, *counts)
            chances += np.einsum("kij,kj->ij", tables, theirs[: len(tables)])
        our_atoms, their_atoms = ours[len(treated.curves) :], theirs[len(control.curves) :]
        for atom, weights in zip(control.atoms.tolist(), their_atoms, strict=True):
            needed = treated_rate(self._contrast, self._value, atom)
            above = (treated.atoms > needed + _SAME * max(abs(needed), atom)) @ our_atoms
            chances += np.outer(above + treated.curves_above(first, ours, needed), weights)
        for atom, weights in zip(treated.atoms.tolist(), our_atoms, strict=True):
            reverse = -self._value if self._contrast == "difference" else 1 / self._value
            needed = treated_rate(self._contrast, reverse, atom)
            above = control.curves_above(second, theirs, needed)
            chances += np.outer(weights, theirs[: len(control.curves)].sum(axis=0) - above)
        return chances

    def between_curves(self, first: Floats, second: Floats) -> Floats:
        """For each of the control's curves, the part of `chances` that the treated curves give."""
        treated, control = self._paths
        ours = treated.arm.weights(first)
        our_share = ours[: len(treated.arm.curves)].sum(axis=0)
        # Below the curve's start, every treated rate is high enough.
        under = 1 - control.arm.each_above(second, control.low)
        chances: Floats = our_share[:, None] * under[:, None, :]
        if (edges := self._edges(first, second)).size < 2:
            return chances
        t, widths = gauss_legendre(edges, _ORDER)
        masses = np.reshape(sum(treated.masses(first, ours, t, widths)), (first.size, -1, _ORDER))
        top = math.exp(treated.logs(edges[-1:])[0][0])
        beyond = np.zeros((first.size, edges.size - 1))
        beyond[:, :-1] = (masses[:, :0:-1] @ np.ones(_ORDER)).cumsum(axis=1)[:, ::-1]
        if not (treated.arm.is_binomial and top > 1 - 1e-15):
            beyond += treated.arm.curves_above(first, ours, top)[:, None]
        above = (masses.reshape(-1, _ORDER) @ _onward()).reshape(masses.shape)
        above += beyond[..., None]
        theirs = control.masses(second, np.ones_like(under), t, widths)
        for table, each in zip(chances, theirs, strict=True):
            table += above.reshape(first.size, -1) @ each.T
        return chances

    def _edges(self, first: Floats, second: Floats) -> Floats:
        """Panels over the control's posteriors, as fine at each place as either arm needs."""
        treated, control = self._paths
        own = control.edges(second)
        start, stop = min(each[0] for each in own), max(each[-1] for each in own)
        wanted = [each[np.isfinite(each)] for each in (*own, *treated.edges(first))]
        wanted = [each for each in wanted if each.size]
        # Where each path bends.
        turns = [0, -treated.shift, *(math.log(path.low) for path in self._paths if path.low)]
        low = min([*turns, *(each[0] for each in wanted)]) - 3
        high = max([*turns, *(each[-1] for each in wanted)]) + 3
        # Past these, a density falls as a power of the rate, so panels can grow.
        shapes = [
            path.arm.posteriors(y[[0, -1]]) for path, y in ((treated, first), (control, second))
        ]
        least = min(min(a.min(), b.min() if treated.arm.is_binomial else 1, 1) for a, b in shapes)
        tail = 4 * 1.7 ** np.arange(1, math.log(1 + 6 / least, 1.7) + 1) - 4
        middle = np.linspace(low, high, math.ceil((high - low) / 1.75) + 1)
        wanted.append(np.concatenate([low - tail[::-1], middle, high + tail]))
        start, stop = max(start, wanted[-1][0]), min(stop, wanted[-1][-1])
        return finest_edges(wanted, np.unique(np.concatenate(wanted).clip(start, stop)))

    def cuts(self, second: Floats, bar: float, stake: Stake | None = None) -> Floats:
        """For each rising control count, the most treated events that leave the chance at or under
        `bar`. It is -1 if there are none, and infinite if no count passes it.

        Where the `stake` is negligible, a cut is only estimated.
        """
        most = self._treated.size if self._treated.is_binomial else self._passing(second[-1:], bar)
        cuts = self._cuts(second, bar, -1, most, stake)
        return np.where(cuts >= most, math.inf, cuts)

    def _passing(self, last: Floats, bar: float) -> float:
        """A count that passes `bar`, if any within reason does."""
        tries = 4.0 ** np.arange(2, math.log(100 * LARGEST_COUNT, 4) + 1)
        for some in (tries[:4], tries[4:]):
            if (passing := some[self.chances(some, last)[:, 0] > bar]).size:
                return float(passing[0])
        return float(tries[-1])

    def _cuts(
        self, second: Floats, bar: float, low: float, high: float, stake: Stake | None
    ) -> Floats:
        """The chance rises with the treated count and falls with the control's, so the cuts at the
        ends of a block bound those within it. All are known to be from `low` to `high`.
        """
        if low >= high:
            return np.full_like(second, low)
        if max(high - low, second.size) <= _BLOCK:
            first = np.arange(low + 1.0, high + 1)
            return np.asarray(low + (self.chances(first, second) <= bar).sum(axis=0), float)
        count = min(math.ceil(1.5 * max(high - low, second.size) / _BLOCK), second.size, 32)
        blocks = np.array_split(second, count)
        # A Poisson count's sd is its square root, and so its cuts are sought on that scale.
        power = 1 if self._treated.is_binomial else 2
        roots = np.linspace((low + 1) ** (1 / power), high ** (1 / power), _BLOCK)
        first = np.unique((roots**power).round())
        ends = np.array([block[[0, -1]] for block in blocks]).ravel()
        failing = (self.chances(first, ends) <= bar).sum(axis=0)
        lows, highs = np.append(low, first)[failing[::2]], np.append(first - 1, high)[failing[1::2]]
        stakes = stake(ends[::2], ends[1::2], lows, highs) if stake else np.ones(count)
        found = zip(blocks, lows.tolist(), highs.tolist(), stakes.tolist(), strict=True)
        return np.concatenate(
            [
                self._cuts(block, bar, least, most, stake)
                if at_stake > _NEGLIGIBLE
                else np.interp(block, (block[0] - 0.5, block[-1] + 0.5), (least, most)).round()
                for block, least, most, at_stake in found
            ]
        )


@lru_cache(maxsize=8)
def _tables(
    treated: Arm,
    curves: tuple[Prior, ...],
    planned: Likelihood,
    contrast: Contrast,
    value: float,
    first: bytes,
    second: bytes,
) -> Floats:
    """These do not depend on the control's weights, so dragging one leaves little to do."""
    control = Arm(mixed([(1, each) for each in curves]), planned)
    with np.errstate(divide="ignore"):
        found = CountContrast(treated, control, contrast, value)
        return found.between_curves(np.frombuffer(first), np.frombuffer(second))
