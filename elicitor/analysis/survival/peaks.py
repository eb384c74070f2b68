"""Slopes and curvatures by central differences, and the rough peaks of many functions at once."""

from collections.abc import Callable
from functools import cache
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from elicitor.distributions import Floats
from elicitor.distributions.inversion import Rows

_DIFFERENCE = 3e-4


def neighbours(places: Floats) -> Floats:
    """For rows of coordinates, the points that `derivatives` needs: by coordinate, row, point."""
    return np.asarray(places.T[..., None] + _stencil(places.shape[1])[0][:, None])


def derivatives(heights: Floats, size: int) -> tuple[Floats, Floats, Floats]:
    """Each row's height, slope and curvature, from the `heights` at its `neighbours`."""
    _, to_slope, to_curvature = _stencil(size)
    middle = heights[:, heights.shape[1] // 2]
    rises = heights - middle[:, None]
    return middle, rises @ to_slope, (rises @ to_curvature).reshape(-1, size, size)


def rough_peaks(
    height: Callable[[Floats, Rows], Floats],
    starts: Floats,
    limits: ArrayLike,
    tolerance: float = 0.02,
    most_steps: int = 60,
) -> tuple[Floats, Floats]:
    """A peak from each row of `starts`, and the inverse of its curvature, for placing nodes.

    `height` gets `neighbours`, and the numbers of their rows. These are Newton's steps, since SciPy
    searches many functions at once only in one variable, and gives no curvature.
    """
    count, size = starts.shape
    most = np.asarray(limits)
    places, steps, best = starts.clip(-most, most), np.zeros(starts.shape), np.full(count, -np.inf)
    covariances = np.tile(np.eye(size), (count, 1, 1))
    rows, reach = np.arange(count), np.ones(count)
    for _ in range(most_steps):
        tried = (places[rows] + steps[rows]).clip(-most, most)
        heights = height(neighbours(tried), rows)
        better = heights[:, heights.shape[1] // 2] > best[rows]
        moved, stuck = rows[better], rows[~better]
        places[moved] = tried[better]
        best[moved], slope, curvature = derivatives(heights[better], size)
        steps[stuck] /= 4
        reach[stuck] = 0.5
        bends, axes = np.linalg.eigh(curvature)
        inverse = axes / np.abs(bends).clip(1e-8)[:, None] @ axes.swapaxes(1, 2)
        step = (inverse @ slope[..., None])[..., 0]
        gain = (step * slope).sum(axis=1)
        steps[moved] = step / (np.abs(step).max(axis=1) / reach[moved]).clip(1)[:, None]
        reach[moved] *= 1.5
        covariances[moved] = inverse
        rows = np.concatenate([moved[gain > tolerance], stuck[np.abs(steps[stuck]).max(1) > 1e-7]])
        if not rows.size:
            break
    return places, covariances


@cache
def _stencil(size: int) -> tuple[Floats, Floats, Floats]:
    """Offsets by coordinate, and the matrices that turn heights there into central differences."""
    signs = np.array(list(product((-1.0, 0.0, 1.0), repeat=size)))
    signs = signs[np.abs(signs).sum(axis=1) <= 2]
    moves = np.abs(signs).sum(axis=1)[:, None]
    pairs = (signs[:, :, None] * signs[:, None]).reshape(-1, size**2)
    diagonal = np.eye(size).ravel()
    curvature = pairs * ((moves == 1) * diagonal + (moves == 2) * (1 - diagonal) / 4)
    slope = signs * (moves == 1) / 2
    return signs.T * _DIFFERENCE, slope / _DIFFERENCE, curvature / _DIFFERENCE**2
