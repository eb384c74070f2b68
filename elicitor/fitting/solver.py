"""Least sums of squares: found quietly, within a budget, and keeping the best point seen."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress

import numpy as np
import scipy

from elicitor.distributions import Floats
from elicitor.frames import give_way

#: MINPACK sizes its steps by the size of each coordinate, so they are kept well away from 0.
_OFFSET = 16.0
_HOPELESS = 1e6
#: A sum of squares this small is an exact fit.
_EXACT = 1e-22
_TOLERANCE = 1e-6
_NUDGE = 5e-6
_MOST_STEPS = 40
_FIRST_STEP = 0.5
_FAINT = 1e-6


class _Finished(Exception):
    pass


def minimise(
    residuals: Callable[[list[float]], list[float]],
    start: Sequence[float],
    count: int,
) -> tuple[float, list[float]]:
    """The least sum of squares of `count` residuals near `start`, and where it is.

    Coordinates should be scaled so that 1 is a large step. The sum is infinite if the start
    cannot be evaluated.
    """
    least, best, best_residuals = math.inf, list(start), [_HOPELESS] * count
    calls_left = 100 * (len(start) + 1)

    def evaluate(shifted: Floats) -> list[float]:
        nonlocal least, best, best_residuals, calls_left
        point = [each - _OFFSET for each in shifted.tolist()]
        if point == best and least < math.inf:
            return best_residuals
        try:
            values = residuals(point)
            total = math.hypot(*values) ** 2
        except (ArithmeticError, ValueError):
            total = math.inf
        if total < least:
            least, best, best_residuals = total, point, values
        calls_left -= 1
        if not _EXACT <= least < math.inf or calls_left <= 0:
            raise _Finished
        return values if total < math.inf else [_HOPELESS] * count

    with np.errstate(all="ignore"), suppress(_Finished, ArithmeticError):
        scipy.optimize.leastsq(
            evaluate,
            [_OFFSET + each for each in start],
            ftol=_TOLERANCE,
            xtol=1e-11,
            gtol=1e-9,
            epsfcn=(_NUDGE / _OFFSET) ** 2,
            maxfev=10**6,
            factor=1 / _OFFSET,
        )
    return least, best


def minimise_with_redundancy(
    residuals: Callable[[Floats], Floats],
    jacobian: Callable[[], Floats],
    size: int,
    tolerance: float,
) -> None:
    """As `minimise_with_jacobian`, where some coordinates may undo others, as free weights do.

    Given dependent slopes, SciPy 1.17's MINPACK takes steps that vary with what lies in unused
    memory. So each coordinate gets a faint slope of its own, on a residual that stays at 0.
    """

    def independent() -> Floats:
        slopes = jacobian()
        return np.hstack((slopes, np.diag(_FAINT * np.linalg.norm(slopes, axis=1))))

    def padded(point: Floats) -> Floats:
        return np.concatenate((residuals(point), np.zeros(size)))

    minimise_with_jacobian(padded, independent, size, tolerance)


def minimise_with_jacobian(
    residuals: Callable[[Floats], Floats],
    jacobian: Callable[[], Floats],
    size: int,
    tolerance: float,
    near_enough: Callable[[], bool] = lambda: False,
) -> None:
    """Descend from the origin until `near_enough`, or a step gains under `tolerance` of the sum.

    The caller keeps the best point. `jacobian` gives a row for each of the `size` coordinates, at
    the point where `residuals` was last called.
    """
    last, slopes, calls_left = b"", None, _MOST_STEPS
    values: Floats = np.empty(0)

    # SciPy calls both functions at the start to check their shapes, and MINPACK then does again.
    def evaluate(point: Floats) -> Floats:
        nonlocal last, values, slopes, calls_left
        give_way()
        if (key := point.tobytes()) != last:
            if (calls_left := calls_left - 1) < 0:
                raise _Finished
            last, values, slopes = key, residuals(point), None
        return values

    def differentiate(point: Floats) -> Floats:
        nonlocal slopes
        evaluate(point)
        if slopes is None:
            if calls_left < _MOST_STEPS - 1 and near_enough():
                raise _Finished
            slopes = jacobian()
        return slopes

    with np.errstate(all="ignore"), suppress(_Finished, ArithmeticError):
        scipy.optimize.leastsq(
            evaluate,
            np.zeros(size),
            Dfun=differentiate,
            col_deriv=True,
            ftol=tolerance,
            maxfev=10**6,
            factor=_FIRST_STEP,
            diag=np.ones(size),
        )
