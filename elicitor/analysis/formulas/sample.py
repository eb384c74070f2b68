"""Formulas worked out at quasi-random points, which are the same every time."""

import math
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
import scipy
from numpy.typing import NDArray

from elicitor.analysis.formulas.expression import Expression, compute, in_order
from elicitor.analysis.formulas.inputs import Correlated, Given, Input, Inputs, Whole
from elicitor.analysis.formulas.parser import Formula
from elicitor.analysis.formulas.tokens import fault
from elicitor.analysis.quantile_tables import quantile_table
from elicitor.distributions import Floats, Gamma, Prior
from elicitor.errors import ElicitorError
from elicitor.frames import give_way
from elicitor.numerals import percent, significant

#: Each of this many consecutive blocks is a Sobol sample itself, so their scatter bounds the error.
BLOCKS = 8
MOST_PARTS = 4_000
#: A result may be undefined with up to this probability, as the log of Normal(10, 1) is.
NEGLIGIBLE = 1e-6
#: The most values that all the parts of a formula hold together.
_MOST_VALUES = 2**24
_SEED = 19
_WHY_UNDEFINED = {
    "/": "it divides by 0",
    "log": "a log needs a value above 0",
    "logit": "a logit needs a value between 0 and 1",
    "probit": "a probit needs a value between 0 and 1",
    "^": "a negative number has no root, and 0 has no negative power",
}


def load_sobol() -> type["scipy.stats.qmc.Sobol"]:
    """The first call takes over a second, so the window makes it off the drawing thread."""
    from scipy.stats.qmc import Sobol

    return Sobol


class _Points:
    """Standard Normal scores with weights. Every dimension has the same scores in its own order."""

    def __init__(self, dimensions: int, size: int) -> None:
        sobol = load_sobol()(dimensions, seed=_SEED)
        blocks = [(sobol.random(size // BLOCKS).T * size).astype(np.int32) for _ in range(BLOCKS)]
        self.ranks: NDArray[np.int32] = np.concatenate(blocks, axis=1)
        even = scipy.special.ndtri((np.arange(size) + 0.5) / size)
        # Wider scores reach the tails that moments rest on. In many dimensions their weights
        # would vary too much.
        widening = 1 + min(0.5, 4.5 / dimensions**2) * (dimensions <= 12)
        self.scores = widening * even
        self.weights = np.full(size, 1 / size)
        if widening > 1:
            logs = (even**2 - self.scores**2) / 2
            self.weights = np.exp(sum(logs[ranks] for ranks in self.ranks))
            self.weights /= self.weights.sum()
        # A drag changes one prior, and the columns of the rest are found here.
        self.column = lru_cache(maxsize=dimensions + max(4, 2**21 // size))(self._column)

    def _column(self, prior: Prior, mix: tuple[tuple[int, float], ...]) -> Floats:
        """The prior's quantiles at a weighted sum of some dimensions' scores."""
        table = quantile_table(prior)
        if len(mix) == 1:
            return np.asarray(np.interp(self.scores, *table)[self.ranks[mix[0][0]]])
        scores = sum(weight * self.scores[self.ranks[dimension]] for dimension, weight in mix)
        return np.asarray(np.interp(scores, *table))


_points = lru_cache(maxsize=4)(_Points)


class Estimate(NamedTuple):
    value: float
    #: A standard error, on the cautious side.
    error: float


def standard_error(by_block: Floats) -> float:
    return float(np.std(by_block, ddof=1)) / math.sqrt(BLOCKS)


class Sample:
    """The inputs' values and those of every part of `formulas`, at up to `size` weighted points."""

    def __init__(self, formulas: tuple[Formula, ...], inputs: Inputs, size: int) -> None:
        self.inputs = inputs
        self.parts = in_order(*(formula.root for formula in formulas))
        if len(self.parts) > MOST_PARTS:
            raise ElicitorError(
                f"With the formulas that it uses, this has {len(self.parts):,} parts, and the most "
                f"is {MOST_PARTS:,}. Replace one of them by a typed prior."
            )
        self.size = min(size, 2 ** int(math.log2(_MOST_VALUES / len(self.parts))))
        self._dimensions: dict[object, int] = {}
        for each in inputs.members:
            self._dimensions[each.key] = len(self._dimensions)
            if isinstance(each.joint, Whole) and self._unused(each.joint):
                self._dimensions.setdefault(each.joint, len(self._dimensions))
        self._points = _points(max(len(self._dimensions), 1), self.size)
        self.weights = self._points.weights
        self.columns: dict[str, Floats] = {}
        for each in inputs.members:
            self.columns[each.key] = self._column(each)
        self._values: dict[Expression, Floats] = {}
        for part in self.parts:
            self._values[part] = evaluated(part, self._values, self.columns)

    def values(self, part: Expression) -> Floats:
        """Its value at each point. That is 0 at any point that has no weight."""
        give_way()
        if part not in self._values:
            self._values[part] = evaluated(part, self._values, self.columns)
        values = self._values[part]
        if values.size == 1:
            values = np.broadcast_to(values, self.size)
        return values if self.weights is self._points.weights else np.where(self.weights, values, 0)

    def mean(self, values: Floats) -> float:
        return float(values[0] if values.size == 1 else np.einsum("i,i", values, self.weights))

    def estimate(self, values: Floats) -> Estimate:
        """The mean, with its error."""
        totals = (values * self.weights).reshape(BLOCKS, -1).sum(axis=1)
        return Estimate(float(totals.sum()), standard_error(totals / self._block_weights))

    @cached_property
    def _block_weights(self) -> Floats:
        return np.asarray(self.weights.reshape(BLOCKS, -1).sum(axis=1))

    def _unused(self, whole: Whole) -> float:
        """The Dirichlet parameter of all the shares that are not inputs."""
        pairs = zip(whole.keys, whole.alpha, strict=True)
        return sum(alpha for key, alpha in pairs if key not in self.inputs.by_key)

    def _own(self, prior: Prior, owner: object) -> Floats:
        return self._points.column(prior, ((self._dimensions[owner], 1.0),))

    def _column(self, each: Input) -> Floats:
        if each.given:
            return self._given(each.key, each.given)
        assert each.prior
        if isinstance(joint := each.joint, Correlated):
            places = self.inputs.present(joint)
            factor = np.linalg.cholesky(np.array(joint.correlation)[np.ix_(places, places)])
            row = factor[places.index(joint.keys.index(each.key))].tolist()
            dimensions = (self._dimensions[joint.keys[place]] for place in places)
            mix = tuple(pair for pair in zip(dimensions, row, strict=True) if pair[1])
            return self._points.column(each.prior, mix)
        if isinstance(joint, Whole):
            gammas = {
                joint.keys[place]: self._own(Gamma(joint.alpha[place], 1), joint.keys[place])
                for place in self.inputs.present(joint)
            }
            rest = self._own(Gamma(alpha, 1), joint) if (alpha := self._unused(joint)) else 0
            return np.minimum(gammas[each.key] / (sum(gammas.values()) + rest), 1 - 2**-53)
        return self._own(each.prior, each.key)

    def _given(self, key: str, given: Given) -> Floats:
        scores = self._points.scores[self._points.ranks[self._dimensions[key]]]
        mean, sd = given.linear(self.columns[given.key])
        return given.link.backward(mean + sd * scores)

    def require_defined(self, formula: Formula) -> None:
        """Raise FormulaError, unless what is undefined is negligible: that loses its weight."""
        undefined = ~np.isfinite(self.values(formula.root))
        if not undefined.any():
            return
        chance = float(self.weights[undefined].sum())
        if chance <= NEGLIGIBLE:
            self.weights = np.where(undefined, 0, self.weights) / (1 - chance)
            return
        point, part = int((self.weights * undefined).argmax()), formula.root
        place = formula.places[part]
        while causes := [
            a for a in self._used(part, point) if not np.isfinite(self.values(a)[point])
        ]:
            part = causes[0]
            place = formula.places.get(part, place)
        raise fault(
            formula.text,
            place,
            f"the result is undefined with probability {percent(significant(chance, 2))}, as "
            f"{_WHY_UNDEFINED.get(part.operation, 'a value is too large')}. "
            "Bound the inputs, or deal with those values by max, min or if.",
        )

    def _used(self, part: Expression, point: int) -> tuple[Expression, ...]:
        if part.operation != "if":
            return part.arguments
        condition, yes, no = part.arguments
        return condition, yes if self.values(condition)[point] else no


def evaluated(
    part: Expression, values: dict[Expression, Floats], columns: dict[str, Floats]
) -> Floats:
    """The part's values, from those of its arguments. A constant has only one."""
    give_way()
    if part.operation == "input":
        return columns[part.key]
    if part.operation == "number":
        return np.array([part.value])
    for each in part.arguments:
        if each not in values:
            values[each] = evaluated(each, values, columns)
    return compute(part.operation, [values[each] for each in part.arguments])
