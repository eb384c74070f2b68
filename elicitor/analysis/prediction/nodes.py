"""Quadrature against a prior, for functions that change faster than the prior does."""

import numpy as np
import scipy

from elicitor.distributions import Floats, Prior, Uniform
from elicitor.distributions.mixture import continuous_parts, mixed

_ABSCISSAS, _WEIGHTS = np.polynomial.legendre.leggauss(4)
_SCORES = np.linspace(0.25, 6.75, 14)
_MOST_EDGES = 400
_LARGEST = 1e300


def prior_edges(prior: Prior) -> Floats:
    """Rising values between which the density is smooth, out to tails of 1e-11."""
    parts = [part for _, part in continuous_parts(prior)]
    tails = scipy.special.ndtr(-_SCORES)
    pieces = [piece for part in parts for _, piece in part.smooth_parts]
    # A histogram's bins need only their ends.
    curves = dict.fromkeys(parts + [piece for piece in pieces if not isinstance(piece, Uniform)])
    inner = np.unique([[curve.ppf(tails), curve.isf(tails)] for curve in curves])
    ends = [end for piece in pieces for end in piece.support if abs(end) < _LARGEST]
    kept = inner[:: 1 + inner.size // _MOST_EDGES]
    return np.unique(np.concatenate([kept, inner[-1:], ends]).clip(-_LARGEST, _LARGEST))


def nodes_between(prior: Prior, edges: Floats) -> tuple[Floats, Floats]:
    """Values and weights: the point masses, and Gauss-Legendre points between rising edges.

    Each cell's weights are scaled to its exact probability, so a spike at a bound loses nothing.
    """
    values, weights = np.array(list(prior.atoms)), np.array(list(prior.atoms.values()))
    if not (parts := continuous_parts(prior)):
        return values, weights
    rest, share = mixed(parts), sum(weight for weight, _ in parts)
    below = rest.cdf(edges)
    below[0], below[-1] = 0.0, 1.0
    inner = edges[:-1, None] + np.diff(edges)[:, None] * (_ABSCISSAS + 1) / 2
    logs = rest.logpdf(inner).clip(-_LARGEST, _LARGEST)
    shapes = _WEIGHTS * np.exp(logs - logs.max(axis=1, keepdims=True))
    shapes *= (share * np.diff(below).clip(min=0) / shapes.sum(axis=1))[:, None]
    return np.append(values, inner), np.append(weights, shapes)
