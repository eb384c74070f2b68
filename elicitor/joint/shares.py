"""A Dirichlet prior for shares that sum to one, from judgements about each share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
import scipy

from elicitor.distributions import Beta, Bounds, Floats, JointPrior
from elicitor.errors import ElicitorError, entries, located, one_of
from elicitor.fitting.families import default_family
from elicitor.fitting.judgements import cumulative, require_inside
from elicitor.fitting.placement import place
from elicitor.fitting.search import best_member
from elicitor.joint.estimate import Estimate, Triple, estimate, listed, mixed_moments

UNIT = Bounds(0, 1)
STRENGTHS = ("closest", "cautious")


@dataclass(frozen=True, eq=False)
class SharesPrior(JointPrior):
    """Dirichlet(`alpha`), for shares with these `names`. `judged` holds each share's own Beta.

    >>> prior = el.SharesPrior(("Mild", "Severe"), np.array([6.0, 2.0]))
    >>> prior.mean.tolist(), prior.ess, prior.rvs(100, rng=1).shape
    ([0.75, 0.25], 8.0, (100, 2))
    """

    names: tuple[str, ...]
    alpha: Floats
    #: The Beta for each category alone, before they were made to sum to one.
    judged: tuple[Beta, ...] = ()

    @property
    def ess(self) -> float:
        """How many classified individuals the prior is worth."""
        return float(self.alpha.sum())

    @property
    def mean(self) -> Floats:
        return self.alpha / self.ess

    @cached_property
    def margins(self) -> tuple[Beta, ...]:
        return tuple(map(Beta, self.alpha.tolist(), self._rest.tolist()))

    @property
    def moved(self) -> Floats:
        """How far each category's mean rose when they were made to sum to one."""
        return self.mean - [beta.mean for beta in self.judged or self.margins]

    @property
    def correlation(self) -> Floats:
        odds = np.sqrt(self.alpha / self._rest)
        return np.where(np.eye(len(odds)), 1, -np.outer(odds, odds))

    def describe(self) -> str:
        return f"Dirichlet{listed(self.alpha)}"

    def quantiles(self, chances: Sequence[float]) -> Floats:
        """A row for each category."""
        return scipy.special.betaincinv(self.alpha[:, None], self._rest[:, None], chances)

    def misses(self, estimates: Sequence[Estimate]) -> Floats:
        """For each category, the largest gap between a stated probability and its margin's."""
        values = [each.values for each in estimates]
        below = scipy.special.betainc(self.alpha[:, None], self._rest[:, None], values)
        return np.asarray(np.abs(below - [each.chances for each in estimates]).max(axis=1))

    def _rvs(self, count: int, rng: "np.random.Generator") -> Floats:
        return rng.dirichlet(self.alpha, count)

    @cached_property
    def _rest(self) -> Floats:
        # Subtracting from the total would lose a tiny remainder.
        return (1 - np.eye(len(self.alpha))) @ self.alpha


def fit_shares(
    judgements: Mapping[str, Triple | Beta], *, coverage: float = 0.9, strength: str = "closest"
) -> SharesPrior:
    """A Dirichlet from `judgements`: by name, each share's (low, median, high), or its Beta.

    Each interval holds `coverage`. The means are scaled to sum to one. The "closest" `strength`
    best keeps the judged sds, and the "cautious" one is that of the least certain category.

    >>> el.fit_shares({"Mild": el.Beta(6, 4), "Severe": el.Beta(4, 6)}).describe()
    'Dirichlet(6, 4)'
    """
    judged = {}
    for name, said in entries(judgements, "the judgements", "{'Mild': (0.4, 0.5, 0.6), ...}"):
        with located(str(name)):
            beta = said if isinstance(said, Beta) else _beta_for(estimate(said, coverage, UNIT))
        judged[str(name)] = beta
    if not 2 <= len(judged) <= 1000:
        raise ElicitorError(f"Shares need 2 to 1000 categories, not {len(judged)}.")
    means, sds, sizes = np.array([(b.mean, b.sd, b.alpha + b.beta) for b in judged.values()]).T
    if one_of(strength, STRENGTHS, "strength") == "cautious":
        size = sizes.min()
    else:
        # A Dirichlet's sds are these divided by sqrt(size + 1). Least squares gives the divisor.
        widest = sds * np.sqrt(sizes + 1)
        size = (widest @ widest / (widest @ sds)) ** 2 - 1
    return SharesPrior(tuple(judged), size * means / means.sum(), tuple(judged.values()))


@lru_cache(maxsize=1024)
def _beta_for(judged: Estimate) -> Beta:
    """An estimate has no ties and nothing on a bound, so it goes straight to the search."""
    require_inside(judged.low, "low value", UNIT)
    stated = cumulative(list(zip(judged.chances, judged.values, strict=True)))
    placement = place(default_family(UNIT), UNIT, stated.values)
    found = best_member(placement, stated, "divergence")
    beta = placement.prior(found.axis.restored(*found.coordinates))
    assert isinstance(beta, Beta)
    return beta


def pool_shares(priors: Sequence[SharesPrior], weights: Sequence[float]) -> SharesPrior:
    """The Dirichlet with the means and total variance of a mixture of `priors`."""
    each = [(prior.mean, [beta.sd for beta in prior.margins]) for prior in priors]
    mean, variance = mixed_moments(each, weights)
    size = (mean * (1 - mean)).sum() / variance.sum() - 1
    return SharesPrior(priors[0].names, size * mean)
