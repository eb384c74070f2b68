import math
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np

from elicitor.distributions.families.base import Composed
from elicitor.distributions.families.uniform import Uniform
from elicitor.distributions.mixture import Mixture
from elicitor.distributions.prior import Floats, Prior
from elicitor.errors import ElicitorError
from elicitor.numerals import checked, plain


class Histogram(Composed, frozen=True, tag="histogram"):
    """Each of the `weights`, which sum to 1, spread evenly between two neighbouring `edges`.

    >>> float(el.Histogram(edges=[0, 1, 3], weights=[0.5, 0.5]).cdf(2))
    0.75
    """

    edges: Sequence[float]
    weights: Sequence[float]

    title = "Histogram"

    def __post_init__(self) -> None:
        if not (isinstance(self.edges, Iterable) and isinstance(self.weights, Iterable)):
            raise ElicitorError("A histogram needs a list of edges and a list of weights.")
        self._set("edges", tuple(checked(edge, "An edge") for edge in self.edges))
        self._set("weights", tuple(checked(weight, "A weight") for weight in self.weights))
        if len(self.edges) != len(self.weights) + 1:
            raise ElicitorError(
                f"A histogram with {len(self.weights)} weights needs {len(self.weights) + 1} "
                f"edges, but has {len(self.edges)}."
            )
        _ = self.composition  # Making it checks the order of the edges and the sum of the weights.

    @cached_property
    def composition(self) -> Prior:
        return Mixture([Uniform(*ends) for ends in pairwise(self.edges)], self.weights)

    @property
    def support(self) -> tuple[float, float]:
        return self.composition.support

    @property
    def parameters(self) -> dict[str, Any]:
        return {"edges": list(self.edges), "weights": list(self.weights)}

    def describe(self) -> str:
        low, high = (plain(end, 4) for end in self.support)
        return f"Histogram of {len(self.weights)} bins from {low} to {high}"

    @cached_property
    def _bins(self) -> tuple[Floats, Floats, Floats]:
        """The ends and weights of the bins that hold any probability."""
        edges, weights = np.array(self.edges), np.array(self.weights)
        held = weights > 0
        return edges[:-1][held], edges[1:][held], weights[held] / weights.sum()

    def _logpdf(self, x: Floats) -> Floats:
        lows, highs, weights = self._bins
        at = lows.searchsorted(x, side="right") - 1
        return np.where(x <= highs[at], np.log(weights / (highs - lows))[at], -math.inf)

    def _cdf(self, x: Floats) -> Floats:
        totals = np.cumsum([0, *self.weights])
        return np.interp(x, self.edges, totals / totals[-1])

    def _sf(self, x: Floats) -> Floats:
        totals = np.cumsum([0, *self.weights[::-1]])[::-1]
        return np.interp(x, self.edges, totals / totals[0])

    def _ppf(self, p: Floats) -> Floats:
        return _walk(p, *self._bins)

    def _isf(self, p: Floats) -> Floats:
        lows, highs, weights = self._bins
        return _walk(p, highs[::-1], lows[::-1], weights[::-1])


def _walk(p: Floats, starts: Floats, stops: Floats, weights: Floats) -> Floats:
    """Where the bins, crossed from start to stop in turn, have added up to `p`."""
    totals = weights.cumsum()
    at = totals.searchsorted(p).clip(max=weights.size - 1)
    return starts[at] + (p - np.append(0, totals)[at]) / weights[at] * (stops - starts)[at]
