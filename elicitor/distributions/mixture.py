"""Weighted mixtures of any priors."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import compress
from typing import Any, Literal

import numpy as np

from elicitor.distributions.inversion import invert, smooth_quantiles
from elicitor.distributions.prior import Floats, Parts, Prior, StoredPrior, require_prior
from elicitor.distributions.stack import Stack
from elicitor.distributions.tails import Tail, Tails
from elicitor.errors import ElicitorError
from elicitor.numerals import checked, exact, plain

MOST_COMPONENTS = 2000
_WEIGHT_TOLERANCE = 1e-6
_LARGEST_TABLE = 20_000
_FEW_COMPONENTS, _FEW_CHANCES = 8, 5
_USUAL_CHANCES = np.array([0.001, 0.01, 0.05, 0.25, 0.5, 0.75, 0.95, 0.99, 0.999])


class Mixture(StoredPrior, frozen=True, tag="mixture"):
    """A prior that follows each of the `components` with its share of the `weights`.

    Components are any proper priors. Weights are 0 or more, and sum to 1.

    >>> el.Mixture([el.Normal(0, 1), el.Normal(10, 1)], weights=[0.75, 0.25]).mean
    2.5
    """

    components: Sequence[Prior]
    weights: Sequence[float]

    def __post_init__(self) -> None:
        if not (isinstance(self.components, Iterable) and isinstance(self.weights, Iterable)):
            raise ElicitorError("A mixture needs a list of components and a list of weights.")
        components = tuple(require_prior(part, "A component") for part in self.components)
        weights = tuple(checked(weight, "A weight") for weight in self.weights)
        if not 0 < len(components) <= MOST_COMPONENTS:
            raise ElicitorError(
                f"A mixture has 1 to {MOST_COMPONENTS} components, not {len(components)}."
            )
        if len(components) != len(weights):
            raise ElicitorError(
                f"There are {len(components)} components but {len(weights)} weights. "
                "Give one weight for each component."
            )
        if not all(part.proper for part in components):
            raise ElicitorError(
                "An improper prior has no area to weigh, so it cannot be a component. "
                "Use a wide proper one."
            )
        if min(weights) < 0:
            raise ElicitorError(f"A weight cannot be negative, but one is {exact(min(weights))}.")
        if abs((total := math.fsum(weights)) - 1) > _WEIGHT_TOLERANCE:
            raise ElicitorError(
                f"A mixture's weights must sum to 1, but these sum to {exact(total)}. "
                "Change one, or divide each by their sum."
            )
        self._set("components", components)
        self._set("weights", weights)

    @cached_property
    def parts(self) -> tuple[tuple[float, Prior], ...]:
        """Weights and components, with inner mixtures opened and weightless ones left out."""
        total = math.fsum(self.weights)
        return tuple(
            (weight / total * share, part)
            for weight, component in zip(self.weights, self.components, strict=True)
            if weight > 0
            for share, part in parts_of(component)
        )

    @cached_property
    def support(self) -> tuple[float, float]:
        weighted = compress(self.components, self.weights)
        lows, highs = zip(*[part.support for part in weighted], strict=True)
        return min(lows), max(highs)

    @cached_property
    def atoms(self) -> dict[float, float]:
        atoms: dict[float, float] = {}
        for weight, part in self.parts:
            for value, mass in part.atoms.items():
                atoms[value] = atoms.get(value, 0.0) + weight * mass
        return atoms

    @property
    def parameters(self) -> dict[str, Any]:
        return {
            "weights": list(self.weights),
            "components": [
                {"family": part.family_key, **part.parameters} for part in self.components
            ],
        }

    @property
    def tails(self) -> Tails:
        def heaviest(side: int) -> Tail:
            end = self.support[side]
            return min(part.tails[side] for _, part in self.parts if part.support[side] == end)

        return heaviest(0), heaviest(1)

    @cached_property
    def smooth_parts(self) -> Parts:
        return tuple(
            (w * share, each) for w, part in self.parts for share, each in part.smooth_parts
        )

    def describe(self) -> str:
        return " + ".join(f"{plain(weight)} [{part.describe()}]" for weight, part in self.parts)

    @cached_property
    def _stack(self) -> Stack:
        return Stack([part for _, part in self.parts])

    @cached_property
    def _shares(self) -> Floats:
        return np.array([[weight] for weight, _ in self.parts])

    def _in_blocks(self, formula: Callable[[Floats], Floats], x: Floats) -> Floats:
        """A table of every component at every value could fill the memory."""
        if x.size <= (step := _LARGEST_TABLE // len(self.parts)):
            return formula(x)
        return np.concatenate([formula(x[at : at + step]) for at in range(0, x.size, step)])

    def _weighted(self, formula: Literal["cdf", "sf"], x: Floats) -> Floats:
        def total(x: Floats) -> Floats:
            terms = self._shares * self._stack.values(formula, x)
            # NumPy sums a lone column in another order, so a value alone would round differently.
            return np.minimum(terms.cumsum()[-1:] if x.size == 1 else terms.sum(axis=0), 1.0)

        return self._in_blocks(total, x)

    def _logpdf(self, x: Floats) -> Floats:
        logs, values = np.log(self._shares), self._stack.values
        return self._in_blocks(lambda x: np.logaddexp.reduce(logs + values("logpdf", x)), x)

    def _cdf(self, x: Floats) -> Floats:
        return self._weighted("cdf", x)

    def _sf(self, x: Floats) -> Floats:
        return self._weighted("sf", x)

    def _ppf(self, p: Floats) -> Floats:
        costly = len(self.parts) > _FEW_COMPONENTS or p.size > _FEW_CHANCES
        if costly and np.isin(p, _USUAL_CHANCES).all():
            return self._usual_quantiles[np.searchsorted(_USUAL_CHANCES, p)]
        return self._quantiles(p)

    @cached_property
    def _usual_quantiles(self) -> Floats:
        """Each summary asks for some of these, and a large pool is slow to solve."""
        return self._quantiles(_USUAL_CHANCES)

    def _quantiles(self, p: Floats) -> Floats:
        return self._solve(self._cdf, 1, p, self._stack.quantiles("ppf", p))

    def _isf(self, p: Floats) -> Floats:
        return self._solve(self._sf, -1, p, self._stack.quantiles("isf", p))

    def _rvs(self, count: int, rng: "np.random.Generator") -> Floats:
        counts = rng.multinomial(count, [weight for weight, _ in self.parts])
        draws = [part.rvs(n, rng) for n, (_, part) in zip(counts, self.parts, strict=True)]
        return rng.permutation(np.concatenate(draws))

    def _solve(
        self, chance: Callable[[Floats], Floats], sign: int, p: Floats, quantiles: Floats
    ) -> Floats:
        """Where `chance` is `p`, given its parts' `quantiles`. With `sign`, `chance` rises."""
        x = np.full(p.size, math.nan)
        # Newton's method takes fewer values than `invert`, but more calls of each formula.
        calls = self._stack.calls
        gains = calls <= _FEW_COMPONENTS and quantiles.size >= _FEW_CHANCES * calls
        if gains and self._stack.mostly_smooth and not self.atoms:
            x = smooth_quantiles(chance, sign, self._logpdf, p, quantiles)
        if (left := np.isnan(x)).any():
            # A mixture's quantile lies between its components' quantiles.
            low, high = quantiles.min(axis=0)[left], quantiles.max(axis=0)[left]
            x[left] = invert(lambda x: sign * chance(x), sign * p[left], low, high)
        for value, mass in self.atoms.items():
            top = sign * chance(np.array([value]))
            x[(sign * p > top - mass) & (sign * p <= top)] = value
        return x


def parts_of(prior: Prior) -> tuple[tuple[float, Prior], ...]:
    """Any `prior` as pairs of a weight and a component that is not a mixture.

    >>> el.parts_of(el.Beta(2, 3))
    ((1.0, Beta(alpha=2.0, beta=3.0)),)
    """
    return prior.parts if isinstance(prior, Mixture) else ((1.0, prior),)


def mixed(parts: Sequence[tuple[float, Prior]]) -> Prior:
    """The mixture of weighted priors, whatever their weights sum to. One alone is itself."""
    if len(parts) == 1:
        return parts[0][1]
    weights, priors = zip(*parts, strict=True)
    total = math.fsum(weights)
    return Mixture(priors, [weight / total for weight in weights])


@np.errstate(all="ignore")
def quantiles_of_parts(prior: Prior, p: Floats) -> Floats:
    """A row for each of `parts_of(prior)`."""
    if not isinstance(prior, Mixture):
        return prior.ppf(p)[None]
    return prior._stack.quantiles("ppf", p)


def continuous_parts(prior: Prior) -> list[tuple[float, Prior]]:
    return [(weight, part) for weight, part in parts_of(prior) if not part.atoms]
