"""The prior whose density is the weighted geometric mean of other priors' densities."""

import math
from functools import cached_property
from typing import ClassVar

import numpy as np

from elicitor.distributions.mixture import parts_of
from elicitor.distributions.pool import Pool
from elicitor.distributions.prior import Floats, Prior
from elicitor.distributions.tabulated import Tabulated
from elicitor.distributions.tails import ABRUPT, Tail, Tails
from elicitor.errors import ElicitorError
from elicitor.numerals import significant

_MOST_GUIDES = 12


class LogPool(Pool, Tabulated, frozen=True, tag="log-pool"):
    """The prior whose density is the geometric mean of those of the `components`.

    The `weights` sum to 1. `pool` gives a named family in its place where there is one.

    >>> round(el.LogPool([el.Beta(2, 8), el.Beta(6, 4)], [0.5, 0.5]).mean, 6)
    0.4
    """

    title = "Logarithmic pool"
    nothing_shared: ClassVar[str] = (
        "A logarithmic pool needs values that every expert thinks possible, and there are none. "
        "Use a linear pool."
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if any(prior.atoms for _, prior in self.terms):
            raise ElicitorError("This is the pool of curves alone. Use `pool` for point masses.")
        if not (self.support[0] < self.support[1] and math.isfinite(self._table.log_area)):
            raise ElicitorError(self._no_overlap_message())

    @cached_property
    def support(self) -> tuple[float, float]:
        lows, highs = zip(*(prior.support for _, prior in self.terms), strict=True)
        return max(lows), min(highs)

    @property
    def tails(self) -> Tails:
        def pooled(side: int) -> Tail:
            # Log densities add, so the lightest kind of tail prevails.
            end = self.support[side]
            tails = [
                (w, p.tails[side] if p.support[side] == end else ABRUPT) for w, p in self.terms
            ]
            lightest = max(tail for _, tail in tails)
            rate = math.fsum(w * tail.rate for w, tail in tails if tail.is_like(lightest))
            return lightest._replace(rate=significant(rate, 14))

        return pooled(0), pooled(1)

    @property
    def log_area(self) -> float:
        """The log of the area under the product, before it is scaled to 1."""
        return self._table.log_area

    def _log_product(self, x: Floats) -> Floats:
        logs = sum(weight * prior.logpdf(x) for weight, prior in self.terms)
        # At a bound, one density can be infinite and another 0.
        return np.where(np.isnan(logs), -math.inf, logs)

    def _guiding_priors(self) -> list[Prior]:
        # Each expert's part shrinks as the panel grows, and the panels refine themselves.
        heaviest = sorted(self.terms, key=lambda term: -term[0])[:_MOST_GUIDES]
        return [part for _, prior in heaviest for _, part in parts_of(prior)]

    def _log_end_masses(self, ends: Floats, logs: Floats) -> Floats:
        """Next to a bound, the density is a power of the distance from it."""
        caps = np.full(2, -math.inf)
        for side, bound in enumerate(self.support):
            if math.isfinite(bound):
                gaps = (ends[side] - bound) * np.array([1, math.e])
                near, far = self._log_product(bound + gaps) + np.log(np.abs(gaps))
                if far > near > -math.inf:
                    caps[side] = near - math.log(far - near)
        return caps

    def _no_overlap_message(self) -> str:
        return self.nothing_shared
