"""Many priors evaluated together. Members of one family cost one call of its formula."""

import math
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
from msgspec.structs import astuple

from elicitor.distributions.affine import Affine
from elicitor.distributions.prior import Floats, Prior, StoredPrior

_FEWEST = 6


class Stackable(StoredPrior, frozen=True):
    """A family with one support, whose formulas also take a column of each parameter."""

    @staticmethod
    @abstractmethod
    def logpdf_of(x: Floats, /, *parameters: Any) -> Floats: ...

    @staticmethod
    @abstractmethod
    def cdf_of(x: Floats, /, *parameters: Any) -> Floats: ...

    @staticmethod
    @abstractmethod
    def sf_of(x: Floats, /, *parameters: Any) -> Floats: ...

    @staticmethod
    @abstractmethod
    def ppf_of(p: Floats, /, *parameters: Any) -> Floats: ...

    @staticmethod
    @abstractmethod
    def isf_of(p: Floats, /, *parameters: Any) -> Floats: ...

    def _logpdf(self, x: Floats) -> Floats:
        return self.logpdf_of(x, *astuple(self))

    def _ppf(self, p: Floats) -> Floats:
        return self.ppf_of(p, *astuple(self))

    def _isf(self, p: Floats) -> Floats:
        return self.isf_of(p, *astuple(self))


class _Members(NamedTuple):
    """Members of one family, all at `shift` + `scale` × their standard position."""

    first: Stackable
    shift: float
    scale: float
    columns: tuple[Floats, ...]

    def _standard(self, x: Floats) -> Floats:
        return (x - self.shift) / self.scale

    def _inside(self, x: Floats) -> Floats:
        low, high = self.first.support
        return np.minimum(np.maximum(x, low), high)

    def logpdf(self, x: Floats) -> Floats:
        x = self._standard(x)
        logs = self.first.logpdf_of(x, *self.columns) - math.log(self.scale)
        return np.where(x == self._inside(x), logs, -math.inf)

    def cdf(self, x: Floats) -> Floats:
        return self.first.cdf_of(self._inside(self._standard(x)), *self.columns)

    def sf(self, x: Floats) -> Floats:
        return self.first.sf_of(self._inside(self._standard(x)), *self.columns)

    def ppf(self, p: Floats) -> Floats:
        return self.shift + self.scale * self.first.ppf_of(p, *self.columns)

    def isf(self, p: Floats) -> Floats:
        return self.shift + self.scale * self.first.isf_of(p, *self.columns)


class Stack:
    """Gives a row for each of `priors`, from the formula that is named, such as "cdf".

    Like a prior's own formulas, it takes a flat array inside the support of them all together, and
    expects floating-point warnings to be off.
    """

    def __init__(self, priors: Sequence[Prior]) -> None:
        self._priors = priors
        self._groups = list(_groups(priors))
        grouped = {row for rows, _ in self._groups for row in rows}
        self._others = [(row, prior) for row, prior in enumerate(priors) if row not in grouped]
        #: How many calls of a formula a table takes.
        self.calls = len(self._groups) + len(self._others)
        support = priors[0].support
        #: If so, values need not be checked again for each prior.
        self._same_support = all(each.support == support and not each.atoms for each in priors)

    @property
    def mostly_smooth(self) -> bool:
        """Whether most are of a `Stackable` family, none of which has a corner or a gap."""
        bases = [each.base if isinstance(each, Affine) else each for each in self._priors]
        return 2 * sum(isinstance(each, Stackable) for each in bases) > len(bases)

    def values(self, formula: Literal["logpdf", "cdf", "sf"], x: Floats) -> Floats:
        return self._table(formula, "_" * self._same_support + formula, x)

    def quantiles(self, formula: Literal["ppf", "isf"], p: Floats) -> Floats:
        table = self._table(formula, formula, p)
        if self._groups:
            # A prior that is too extreme says so itself.
            for row in np.flatnonzero(np.isnan(table).any(axis=1)).tolist():
                table[row] = getattr(self._priors[row], formula)(p)
        return table

    def _table(self, of_groups: str, of_others: str, x: Floats) -> Floats:
        table = np.empty((len(self._priors), x.size))
        for rows, members in self._groups:
            table[rows] = getattr(members, of_groups)(x)
        for row, prior in self._others:
            table[row] = getattr(prior, of_others)(x)
        return table


def _groups(priors: Sequence[Prior]) -> Iterator[tuple[list[int], _Members]]:
    """The rows that are enough alike, and enough in number, to gain from one call."""
    if len(priors) < _FEWEST:
        return
    alike: dict[tuple[type, float, float], dict[int, Stackable]] = {}
    for row, prior in enumerate(priors):
        base, shift, scale = astuple(prior) if isinstance(prior, Affine) else (prior, 0.0, 1.0)
        if isinstance(base, Stackable) and scale > 0:
            alike.setdefault((type(base), shift, scale), {})[row] = base
    for (_, shift, scale), members in alike.items():
        if len(bases := list(members.values())) >= _FEWEST:
            columns = tuple(np.array([*map(astuple, bases)]).T[:, :, None])
            yield list(members), _Members(bases[0], shift, scale, columns)
