"""Shifting, scaling and mirroring."""

import math
from functools import cached_property
from typing import Any

import numpy as np

from elicitor.distributions.prior import Floats, Parts, Prior, StoredPrior, require_prior
from elicitor.distributions.tails import Tails
from elicitor.errors import ElicitorError
from elicitor.numerals import plain


class Affine(StoredPrior, frozen=True, tag="affine"):
    """The distribution of `shift` + `scale` × `base`, a prior. A negative scale mirrors it.

    >>> el.Affine(el.Gamma(2, 1), shift=10, scale=-1).support
    (-inf, 10.0)
    """

    base: Prior
    shift: float = 0.0
    scale: float = 1.0

    def __post_init__(self) -> None:
        if require_prior(self.base).atoms:
            raise ElicitorError("A point mass cannot be rescaled. Give its new value instead.")
        self._set_number("shift", "A rescaled prior")
        if self._set_number("scale", "A rescaled prior", divides=True) == 0:
            raise ElicitorError("A prior cannot be scaled by 0. Use a point mass instead.")

    @cached_property
    def support(self) -> tuple[float, float]:
        one, other = (self.shift + self.scale * end for end in self.base.support)
        return min(one, other), max(one, other)

    @property
    def parameters(self) -> dict[str, Any]:
        return self.base.parameters

    @property
    def tails(self) -> Tails:
        size = abs(self.scale)
        low, high = (
            tail.scaled(size if math.isinf(end) else 1 / size)
            for end, tail in zip(self.base.support, self.base.tails, strict=True)
        )
        return (low, high) if self.scale > 0 else (high, low)

    @property
    def smooth_parts(self) -> Parts:
        if len(parts := self.base.smooth_parts) == 1:
            return ((1.0, self),)
        return tuple((weight, Affine(part, self.shift, self.scale)) for weight, part in parts)

    @property
    def mean(self) -> float:
        return self.shift + self.scale * self.base.mean

    @property
    def sd(self) -> float:
        return abs(self.scale) * self.base.sd

    def describe(self) -> str:
        text = self.base.describe()
        if " + " in text or " − " in text:
            text = f"({text})"
        if abs(self.scale) != 1:
            text = f"{plain(abs(self.scale), 6)} × {text}"
        if self.shift == 0:
            return text if self.scale > 0 else f"−{text}"
        return f"{plain(self.shift, 6)} {'+' if self.scale > 0 else '−'} {text}"

    def _standard(self, x: Floats) -> Floats:
        # Adding 0 turns the -0 of a mirrored bound into 0, whose reciprocal is not negative.
        return (x - self.shift) / self.scale + 0.0

    def _logpdf(self, x: Floats) -> Floats:
        return self.base.logpdf(self._standard(x)) - math.log(abs(self.scale))

    def _cdf(self, x: Floats) -> Floats:
        return (self.base.cdf if self.scale > 0 else self.base.sf)(self._standard(x))

    def _sf(self, x: Floats) -> Floats:
        return (self.base.sf if self.scale > 0 else self.base.cdf)(self._standard(x))

    def _rvs(self, count: int, rng: "np.random.Generator") -> Floats:
        return self.shift + self.scale * self.base.rvs(count, rng)

    def _ppf(self, p: Floats) -> Floats:
        return self.shift + self.scale * (self.base.ppf if self.scale > 0 else self.base.isf)(p)

    def _isf(self, p: Floats) -> Floats:
        return self.shift + self.scale * (self.base.isf if self.scale > 0 else self.base.ppf)(p)


def affine(base: Prior, shift: float = 0.0, scale: float = 1.0) -> Prior:
    """The distribution of `shift` + `scale` × `base`, a prior, in its simplest form.

    >>> el.affine(el.Beta(2, 3), scale=100).describe()
    '100 × Beta(2, 3)'
    """
    if isinstance(base, Affine):
        return affine(base.base, shift + scale * base.shift, scale * base.scale)
    return base if (shift, scale) == (0, 1) else Affine(base, shift, scale)
