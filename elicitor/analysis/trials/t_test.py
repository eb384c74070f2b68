"""The power of a t test, and the size that it needs beyond a z test's."""

from functools import lru_cache

import numpy as np
import scipy

from elicitor.distributions import Floats

_NODES = 129
#: For more powers than this, it is quicker to read them from so many at even steps.
_STEPS = 4000
#: Beyond this Normal score, a power is 0 or 1 for every purpose.
_SURE = 6.0


def t_power(noncentralities: Floats, df: float, alpha: float) -> Floats:
    """The chance that a noncentral t is significant at the one-sided level `alpha`."""
    nodes, scores = _score_table(df, alpha)
    if noncentralities.size == 1:
        return _noncentral_power(noncentralities.clip(nodes[0], nodes[-1]), df, alpha)
    if noncentralities.size <= _STEPS:
        return np.asarray(scipy.special.ndtr(np.interp(noncentralities, nodes, scores)))
    even, step = np.linspace(nodes[0], nodes[-1], _STEPS, retstep=True)
    powers, places = t_power(even, df, alpha), (noncentralities - nodes[0]) / step
    cells = places.clip(0, _STEPS - 1, out=places).astype(int)
    # In place: fresh arrays of this size cost more than the arithmetic does.
    places -= cells
    places *= np.diff(powers, append=1)[cells]
    places += powers[cells]
    return np.asarray(places)


def _noncentral_power(noncentralities: Floats, df: float, alpha: float) -> Floats:
    powers = scipy.special.nctdtr(df, -noncentralities, scipy.special.stdtrit(df, alpha))
    # SciPy gives NaN for some values that are 0 or 1 to every digit.
    return np.where(np.isnan(powers), noncentralities > 0, powers)


@lru_cache(maxsize=512)
def _score_table(df: float, alpha: float) -> tuple[Floats, Floats]:
    """The noncentral t is costly, but its Normal score is nearly straight in the noncentrality."""
    critical = -scipy.special.stdtrit(df, alpha)
    highest = critical + _SURE * np.sqrt(1 + critical**2 / (2 * df))
    nodes = np.concatenate([np.linspace(-_SURE, 0, _NODES // 4, False), _above_0(highest)])
    powers = _noncentral_power(nodes, df, alpha)
    return nodes, scipy.special.ndtri(powers.clip(1e-15, 1 - 1e-15))


def _above_0(highest: float) -> Floats:
    # With few degrees of freedom the range is long, and the score bends only at its start.
    return np.sinh(np.linspace(0, np.arcsinh(highest / 3), _NODES)) * 3


def t_totals(z_totals: Floats, alpha: float, power: float, fewest: float) -> Floats:
    """The patients in both arms with which a t test has the power of a z test on `z_totals`."""
    known, extra = _extra_patients(alpha, power, fewest)
    return np.maximum(z_totals + np.interp(z_totals, known, extra), fewest)


@lru_cache(maxsize=16)
def _extra_patients(alpha: float, power: float, fewest: float) -> tuple[Floats, Floats]:
    totals = np.geomspace(fewest, fewest + 1e4, 200)
    df = totals - 2
    needed = -scipy.special.nctdtrinc(df, power, scipy.special.stdtrit(df, alpha))
    z_totals = totals * ((scipy.special.ndtri(power) - scipy.special.ndtri(alpha)) / needed) ** 2
    return z_totals, totals - z_totals
