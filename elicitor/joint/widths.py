"""The covariance that gives every judged point the interval that was stated for it."""

import math

import numpy as np

from elicitor.distributions import Floats

# Equal widths along a line are met only by a slope known exactly, which no expert means to say.
# So no combination of coefficients may shrink below a fifth of its sd.
_MOST_PRECISION = 25
_MOST_STEPS = 40


def match_widths(points: Floats) -> Floats | None:
    """A factor of the covariance nearest the identity under which each row has variance 1.

    Nearest is by Kullback-Leibler divergence, so the precision is the identity plus a weighted
    sum of the rows' outer products. Newton's method finds the weights. Rows that say more than
    a covariance can hold are met by least squares. None means that the answer is degenerate.
    """
    sizes, axes = np.linalg.eigh(np.square(points @ points.T))
    axes = axes[:, sizes > 1e-10 * sizes[-1]]
    weights, identity = np.zeros(len(points)), np.eye(points.shape[1])
    for _ in range(_MOST_STEPS):
        precisions, directions = np.linalg.eigh(identity + (points.T * weights) @ points)
        if not 0 < precisions[0] <= precisions[-1] < 4 * _MOST_PRECISION:
            return None
        factor: Floats = directions / np.sqrt(precisions)
        rows = points @ factor
        covariance = rows @ rows.T
        excess = axes.T @ (np.diag(covariance) - 1)
        step = np.linalg.solve(axes.T @ np.square(covariance) @ axes, excess)
        if (distance := math.sqrt(max(step @ excess, 0))) < 1e-9:
            return factor if precisions[-1] <= _MOST_PRECISION else None
        # This damping keeps the precision positive definite. SciPy's root finders lack it: "hybr"
        # misses a quarter of the answers, and with "lm" a fit takes 40% longer.
        weights += axes @ step / (1 + distance)
    return None
