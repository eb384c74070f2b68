"""A smooth function as one Chebyshev series on each of a row of panels."""

import numpy as np
from numpy.polynomial import chebyshev
from numpy.typing import NDArray

from elicitor.distributions.inversion import Rows, newton
from elicitor.distributions.prior import Floats

#: Where a panel from -1 to 1 is sampled. Both ends are included, so no peak hides between panels.
POINTS = chebyshev.chebpts2(16)
#: Each of these multiplies a row of samples from the right.
TO_SERIES = np.linalg.inv(chebyshev.chebvander(POINTS, POINTS.size - 1)).T
TO_INTEGRAL_SERIES = chebyshev.chebint(TO_SERIES, lbnd=-1, axis=1)
TO_RUNNING_INTEGRAL = TO_INTEGRAL_SERIES @ chebyshev.chebvander(POINTS, POINTS.size).T
TO_DERIVATIVE = (
    chebyshev.chebder(TO_SERIES, axis=1) @ chebyshev.chebvander(POINTS, POINTS.size - 2).T
)
WEIGHTS = TO_RUNNING_INTEGRAL[:, -1]


def sample_points(starts: Floats, stops: Floats) -> Floats:
    """One row of points for each panel."""
    return starts[:, None] + (stops - starts)[:, None] * (POINTS + 1) / 2


def locate(edges: Floats, y: Floats) -> tuple[NDArray[np.intp], Floats]:
    """The panel that holds each `y`, and the position in it from -1 to 1."""
    panel = np.searchsorted(edges[1:-1], y)
    position = 2 * (y - edges[panel]) / (edges[panel + 1] - edges[panel]) - 1
    return panel, position.clip(-1, 1)


def evaluate(series: Floats, position: Floats) -> Floats:
    """Each row of `series` at its own position."""
    terms = np.cos(np.arccos(position)[:, None] * np.arange(series.shape[1]))
    return np.einsum("ij,ij->i", series, terms)


def integral_reaches(samples: Floats, target: Floats) -> Floats:
    """For each row of positive `samples`, the position at which its integral reaches `target`."""
    series, integral = samples @ TO_SERIES, samples @ TO_INTEGRAL_SERIES

    def excess(position: Floats, rows: Rows) -> tuple[Floats, Floats]:
        return evaluate(integral[rows], position) - target[rows], evaluate(series[rows], position)

    point = (samples @ TO_RUNNING_INTEGRAL[:, 1:-1] < target[:, None]).sum(axis=1)
    low, high = POINTS[point], POINTS[point + 1]
    return newton(excess, (low + high) / 2, low, high, 1e-6)
