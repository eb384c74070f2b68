"""Tables of a prior's values and probabilities, from which many quantiles are read at once."""

from functools import lru_cache

import numpy as np
import scipy

from elicitor.distributions import Floats, Prior
from elicitor.distributions.integration_scale import at_scores

_FARTHEST_SCORE = 7.0
_SCORES, _FEWEST_SCORES, _MOST_PARTS = 701, 141, 12


def cdf_table(prior: Prior, values: Floats) -> tuple[Floats, Floats, Floats]:
    """Rising values with the chance below each, and any mass there, which puts it in twice."""
    atoms = np.array(list(prior.atoms))
    values = np.sort(np.append(np.union1d(values, atoms), atoms))
    masses = np.zeros(values.size)
    masses[values.searchsorted(atoms)] = list(prior.atoms.values())
    return values, prior.cdf(values) - masses, masses


@lru_cache(maxsize=1024)
def quantile_table(prior: Prior) -> tuple[Floats, Floats]:
    """Normal scores and the prior's quantiles at them, close enough to join by straight lines.

    Inverting a mixture is slow, so its components' quantiles are scored instead.
    """
    parts = [part for _, part in prior.smooth_parts if not part.atoms]
    single = not (parts[1:] or prior.atoms)
    if single or not 0 < len(parts) <= _MOST_PARTS:
        parts = [prior]
    count = max(_SCORES // len(parts), _FEWEST_SCORES) | 1
    scores = np.linspace(-_FARTHEST_SCORE, _FARTHEST_SCORE, count)
    # Rounding must not put a value on a bound, where a log or a logit is infinite.
    inside = np.nextafter(prior.support, prior.support[::-1]).clip(-1e300, 1e300)
    inside[np.abs(inside) < 1e-300] = np.sign(inside[np.abs(inside) < 1e-300]) * 1e-300
    values = np.concatenate([at_scores(part, scores) for part in parts]).clip(*inside)
    if single:
        return scores, values
    values, below, masses = cdf_table(prior, values)
    above = prior.sf(values) + masses
    lower_scores = scipy.special.ndtri(np.minimum(below, above).clip(1e-20))
    return np.maximum.accumulate(np.where(below < above, lower_scores, -lower_scores)), values
