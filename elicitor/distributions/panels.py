"""An axis cut into panels, and Gauss-Legendre quadrature over them."""

import math
from collections.abc import Iterable
from functools import cache, reduce

import numpy as np

from elicitor.distributions.prior import Floats

_rule = cache(np.polynomial.legendre.leggauss)


def gauss_legendre(edges: Floats, order: int) -> tuple[Floats, Floats]:
    """Points and weights, `order` of each in every panel between the rising `edges`."""
    points, weights = _rule(order)
    halves = np.diff(edges)[:, None] / 2
    return (edges[:-1, None] + halves * (points + 1)).ravel(), (halves * weights).ravel()


def finest_edges(wanted: Iterable[Floats], places: Floats) -> Floats:
    """Edges that are everywhere as close together as the finest of those `wanted`, and no closer.

    They run from the first of the rising `places` to the last, and are compared between those.
    """
    counts = (np.interp(places, edges, np.arange(edges.size)) for edges in wanted)
    count = np.append(0, reduce(np.maximum, (each[1:] - each[:-1] for each in counts)).cumsum())
    return np.interp(np.linspace(0, count[-1], math.ceil(count[-1]) + 1), count, places)
