"""The posterior difference of two arms of measurements, which is a mixture of Normals."""

import math
from typing import Any

import numpy as np
import scipy

from elicitor.analysis.trials.bayesian.arm import Arm, shares
from elicitor.distributions import Floats

#: A cut further than this many standard errors from the priors is never reached.
_FAR = 1e5
#: A point mass is a Normal with this share of the standard error as its sd.
_POINT = 1e-14


class _Posteriors:
    """Each component's posterior mean is `fixed + gain × result`, with a fixed variance."""

    def __init__(self, arm: Arm) -> None:
        self.means = np.append(arm.a, arm.atoms)[:, None]
        prior = np.append(arm.b, np.zeros_like(arm.atoms))[:, None] ** 2
        self._spread = prior + arm.error**2
        self._logs = arm.log_weights[:, None] - np.log(self._spread) / 2
        self.gain = prior / self._spread
        self.fixed = self.means * (arm.error**2 / self._spread)
        self.variances = self.gain * arm.error**2

    def weights(self, results: Floats) -> Floats:
        return shares(self._logs - (results - self.means) ** 2 / (2 * self._spread))


class MeanContrast:
    """Whether the `treated` arm's mean, less the `control`'s, is above `value`."""

    def __init__(self, treated: Arm, control: Arm, value: float) -> None:
        self._ours, self._theirs = ours, theirs = _Posteriors(treated), _Posteriors(control)
        self._error = treated.error
        sds = np.sqrt(ours.variances + theirs.variances.T)[..., None]
        # Two point masses whose difference is `value` are not above it.
        tie = 1e-12 * (abs(value) + np.abs(ours.means + 0 * theirs.means.T)[..., None]) + 1e-200
        self._value = np.where(sds > 0, value, value + tie)
        self._sds = np.where(sds > 0, sds, _POINT * tie)

    def chances(self, first: Floats, second: Floats) -> Floats:
        """The posterior chance, for each treated mean by each control mean."""
        pairs = np.meshgrid(first, second, indexing="ij")
        return self._paired(*(each.ravel() for each in pairs)).reshape(pairs[0].shape)

    def _paired(self, first: Floats, second: Floats) -> Floats:
        ours, theirs = self._ours, self._theirs
        gaps = (ours.fixed + ours.gain * first)[:, None] - (theirs.fixed + theirs.gain * second)
        above = scipy.special.ndtr((gaps - self._value) / self._sds)
        return np.asarray(((above * theirs.weights(second)).sum(1) * ours.weights(first)).sum(0))

    def cuts(self, second: Floats, bar: float) -> Floats:
        """For each control mean, the treated mean at which the chance passes `bar`, or infinity."""
        ours, theirs = self._ours, self._theirs
        needed = theirs.fixed + theirs.gain * second + self._value
        needed = needed + scipy.special.ndtri(bar) * self._sds - ours.fixed[:, None]
        if needed.shape[:2] == (1, 1) and ours.gain.item():
            return np.asarray(needed[0, 0] / ours.gain.item())
        # The mixture's cut lies between those of its pairs of components.
        with np.errstate(all="ignore"):
            pairs = np.nan_to_num(needed / ours.gain[:, None]).reshape(-1, second.size)
        reach = _FAR * self._error + np.abs(second) + np.abs(self._value).max()
        far = ours.means.min() - reach, ours.means.max() + reach
        low, high = pairs.min(0).clip(*far) - self._error, pairs.max(0).clip(*far) + self._error
        target = scipy.special.ndtri(bar)

        def excess(first: Floats, /, *others: Floats) -> Floats:
            """On the scale of Normal scores, which is nearly straight."""
            chances = self._paired(first.ravel(), others[0].ravel()).clip(1e-300, 1 - 1e-16)
            return np.asarray(scipy.special.ndtri(chances).reshape(first.shape) - target)

        # Loaded here, as it is slow to import.
        from scipy.optimize.elementwise import find_root

        close: Any = {"xatol": 1e-7 * self._error, "fatol": 1e-7}
        found = find_root(excess, (low, high), args=(second,), tolerances=close)
        unreached = np.where(found.f_bracket[0] > 0, -math.inf, math.inf)
        return np.where(found.status == -1, unreached, found.x)
