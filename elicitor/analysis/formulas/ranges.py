"""The values that a formula can take, and how quickly its probability dies away at their ends.

Both follow from the inputs' bounds and tails, never from a sample, and decide which moments exist.
Where parts share an input, a range may be too wide and a tail too heavy, but not the reverse.
"""

import math
from collections.abc import Callable
from itertools import product
from typing import NamedTuple

import numpy as np

from elicitor.analysis.formulas.expression import COMPARISONS, OPERATIONS, Expression, in_order
from elicitor.analysis.formulas.inputs import Given, Input, Inputs
from elicitor.distributions import Normal, Prior
from elicitor.distributions.tails import ABRUPT, Tail, power_tail

#: At an end that has probability of its own, and at one that is never approached.
_HELD, _NONE = power_tail(0), Tail(9, 1.0, math.inf)
#: How many parts may be looked at again under the conditions of the `if`s around them.
_MOST_REVISITS = 5_000


class End(NamedTuple):
    value: float
    tail: Tail


class Range(NamedTuple):
    low: End
    high: End
    #: The tail towards 0, if that lies between the ends.
    crossing: Tail = ABRUPT

    @property
    def ends(self) -> tuple[End, End]:
        return self.low, self.high

    @property
    def support(self) -> tuple[float, float]:
        return self.low.value, self.high.value

    @property
    def near_zero(self) -> Tail:
        if self.low.value < 0 < self.high.value:
            return self.crossing
        return min((end.tail for end in self.ends if end.value == 0), default=_NONE)

    def has_moment(self, order: int) -> bool:
        return all(end.tail.has_moment(order) for end in self.ends if math.isinf(end.value))

    def negated(self) -> "Range":
        low, high = (End(0 - end.value, end.tail) for end in (self.high, self.low))
        return Range(low, high, self.crossing)

    def within(self, low: float, high: float) -> "Range":
        """Given that it lies between these."""
        if high < self.low.value or low > self.high.value:
            return self
        first, last = (End(x, ABRUPT if x else self.near_zero) for x in (low, high))
        return self._replace(
            low=self.low if self.low.value >= low else first,
            high=self.high if self.high.value <= high else last,
        )


def _constant(value: float) -> Range:
    return Range(End(value, _HELD), End(value, _HELD))


def _of_prior(prior: Prior) -> Range:
    (low, high), tails = prior.support, prior.tails
    # A component may pile up at 0 even where that is not an end of the whole.
    parts = [_of_prior(part) for _, part in prior.smooth_parts if part.support != prior.support]
    inside = len(parts) == len(prior.smooth_parts) and parts
    crossing = min([part.near_zero for part in parts] + [ABRUPT] * (not inside))
    return Range(End(low, tails[0]), End(high, tails[1]), crossing)


def _far_sum(a: Tail, b: Tail, independent: bool) -> Tail:
    """The tail of the sum of two depths."""
    heavier, lighter = sorted((a, b))
    if a.level == b.level > 1 and math.isfinite(lighter.rate):
        return _product_of_powers(a, b)
    if not a.is_like(b) or a.level < 1 or math.isinf(lighter.rate) or not heavier.rate:
        return heavier
    power = a.shape - independent
    if power <= 0:
        return heavier
    return a._replace(
        rate=heavier.rate * (1 + (heavier.rate / lighter.rate) ** (1 / power)) ** -power
    )


def _product_of_powers(a: Tail, b: Tail) -> Tail:
    """Two Normal depths multiply to an exponential one. These tails are of the depths' logs."""
    total = a.shape + b.shape
    rate = total * (a.rate / b.shape) ** (b.shape / total) * (b.rate / a.shape) ** (a.shape / total)
    return Tail(a.level, a.shape * b.shape / total, rate)


def _far_product(a: Tail, b: Tail, independent: bool) -> Tail:
    if _NONE in (a, b):
        return min(a, b)
    tail = _far_sum(a.logged(), b.logged(), independent).exponentiated()
    # Depths that rise together reach a product with the probability of one, not of both.
    return tail if independent or tail.level < 1 else tail._replace(rate=tail.rate / 2)


def _both_near(a: Tail, b: Tail, independent: bool) -> Tail:
    """At a finite end that takes both to be near their own."""
    if independent and a.is_like(ABRUPT) and b.is_like(ABRUPT):
        return power_tail(a.rate + b.rate)
    return max(a, b)


def _sum(a: Range, b: Range, independent: bool) -> Range:
    def end(x: End, y: End) -> End:
        far = [each for each in (x, y) if math.isinf(each.value)]
        if len(far) == 2:
            return End(x.value, _far_sum(x.tail, y.tail, independent))
        return far[0] if far else End(x.value + y.value, _both_near(x.tail, y.tail, independent))

    for one, other in ((a, b), (b, a)):
        if other.support == (0, 0):
            return one
    return Range(end(a.low, b.low), end(a.high, b.high))


def _outermost(ends: list[End], crossing: Tail) -> Range:
    """Of ends at one value, the heaviest counts."""
    return Range(min(ends), min(ends, key=lambda end: (-end.value, end.tail)), crossing)


def _product(a: Range, b: Range, independent: bool) -> Range:
    near_zero = _far_product(a.near_zero, b.near_zero, independent)

    def corner(x: End, y: End) -> End:
        if not (x.value and y.value and x.value * y.value):
            return End(0.0, near_zero)
        if math.isinf(x.value) and math.isinf(y.value):
            return End(x.value * y.value, _far_product(x.tail, y.tail, independent))
        for far, other in ((x, y), (y, x)):
            if math.isinf(far.value):
                return End(x.value * y.value, far.tail.scaled(abs(other.value)))
        return End(x.value * y.value, _both_near(x.tail, y.tail, independent))

    return _outermost([corner(x, y) for x, y in product(a.ends, b.ends)], near_zero)


def _size(a: Range) -> Range:
    if a.low.value >= 0:
        return a
    if a.high.value <= 0:
        return a.negated()
    return _outermost([End(0.0, a.crossing), a.high, a.negated().high], ABRUPT)


def _power(a: Range, power: float) -> Range:
    if power == 0:
        return _constant(1)
    if a.low.value < 0 and power % 2 == 1:
        sides = [_power(a.negated().within(0, math.inf), power).negated()]
        if a.high.value > 0:
            sides.append(_power(a.within(0, math.inf), power))
        ends = [end for side in sides for end in side.ends]
        return _outermost(ends, min(side.near_zero for side in sides))
    a = _size(a) if power % 2 == 0 else a.within(0, math.inf)

    def end(x: End) -> End:
        value = float(np.float64(abs(x.value)) ** power)
        extreme = x.value == 0 or math.isinf(x.value)
        return End(value, x.tail.raised(abs(power))) if extreme else _finite(value, x.tail)

    return _outermost([end(a.low), end(a.high)], ABRUPT)


def _finite(value: float, tail: Tail) -> End:
    """An end that is finite in truth, though it may overflow."""
    return End(value, _NONE if math.isinf(value) else tail)


#: For each rising function: its domain, and what it does to a tail at an end of that.
_RISING: dict[str, tuple[tuple[float, float], Callable[[Tail], Tail]]] = {
    "exp": ((-math.inf, math.inf), Tail.exponentiated),
    "log": ((0, math.inf), Tail.logged),
    "expit": ((-math.inf, math.inf), Tail.exponentiated),
    "logit": ((0, 1), Tail.logged),
    "phi": ((-math.inf, math.inf), lambda tail: tail.raised(2).scaled(0.5).exponentiated()),
    "probit": ((0, 1), lambda tail: tail.logged().scaled(2).raised(0.5)),
}


def _rising(function: str, a: Range) -> Range:
    domain, change = _RISING[function]

    def end(x: End) -> End:
        value = float(OPERATIONS[function](np.array([x.value]).clip(*domain))[0])
        return End(value, change(x.tail) if x.value in domain else x.tail)

    a = a.within(*domain)
    return Range(end(a.low), end(a.high))


def _greatest(a: Range, b: Range, independent: bool) -> Range:
    low = max(a.low, b.low)
    if a.low.value == b.low.value:
        low = End(low.value, _both_near(a.low.tail, b.low.tail, independent))
    either = _outermost([*a.ends, *b.ends], min(a.near_zero, b.near_zero))
    return either._replace(low=low)


class Ranges:
    """The range of any part of a formula over these inputs."""

    def __init__(self, inputs: Inputs) -> None:
        self._inputs, self._revisits = inputs, 0
        self._found: dict[Expression, Range] = {}

    def of(self, root: Expression) -> Range:
        if root not in self._found:
            with np.errstate(all="ignore"):
                for part in in_order(root):
                    if part not in self._found:
                        self._found[part] = self._range(part, self._found, {})
        return self._found[root]

    def of_input(self, each: Input) -> Range:
        if each.given:
            return self._given(each.given)
        assert each.prior
        return _of_prior(each.prior)

    def _given(self, given: Given) -> Range:
        other = self.of_input(self._inputs.by_key[given.key])
        slopes = np.diff(given.means) / np.diff(given.values)
        ends = [End(0.0, _HELD)]
        for end, slope in ((other.low, slopes[0]), (other.high, slopes[-1])):
            if math.isinf(end.value) and slope:
                ends.append(End(end.value * float(slope), end.tail.scaled(abs(float(slope)))))
        linear = _sum(_outermost(ends, ABRUPT), _of_prior(Normal(0, max(given.sds))), True)
        if not given.link.inverse:
            return linear
        shift, scale = map(_constant, given.link.placement)
        own = _rising("exp" if given.link.inverse == "exp" else "expit", linear)
        return _sum(_product(own, scale, True), shift, True)

    def _range(
        self, part: Expression, found: dict[Expression, Range], assumed: dict[Expression, Range]
    ) -> Range:
        operation, given = part.operation, [found[each] for each in part.arguments]
        if operation == "number":
            return _constant(part.value)
        if operation == "input":
            return self.of_input(self._inputs.by_key[part.key])
        if operation in COMPARISONS:
            return Range(End(0.0, _HELD), End(1.0, _HELD))
        if operation == "if":
            yes, no = (self._branch(part, holds, found, assumed) for holds in (True, False))
            return _outermost([*yes.ends, *no.ends], min(yes.near_zero, no.near_zero))
        if len(given) == 1:
            return _size(*given) if operation == "abs" else _rising(operation, *given)
        (a, b), (left, right) = given, part.arguments
        clusters = self._inputs.clusters_of
        independent = clusters(left.inputs).isdisjoint(clusters(right.inputs))
        match operation:
            case "+" | "-":
                return _sum(a, b if operation == "+" else b.negated(), independent)
            case "*":
                return _product(a, b, independent)
            case "/":
                ratio = _product(a, _power(b, -1), independent)
                return ratio.within(0, 1) if _is_share(left, right, found) else ratio
            case "^" if b.low.value == b.high.value:
                return _power(a, b.low.value)
            case "^":
                size = _rising("exp", _product(_rising("log", _size(a)), b, independent))
                return size if a.low.value >= 0 else size._replace(low=size.negated().low)
            case "max":
                return _greatest(a, b, independent)
        return _greatest(a.negated(), b.negated(), independent).negated()

    def _branch(
        self,
        part: Expression,
        holds: bool,
        found: dict[Expression, Range],
        assumed: dict[Expression, Range],
    ) -> Range:
        """The range of one branch of an `if`, given that it is taken."""
        condition, branch = part.arguments[0], part.arguments[1 if holds else 2]
        implied = _implied(condition, holds, found)
        if not any(each.inputs & branch.inputs for each in implied):
            return found[branch]
        if self._revisits > _MOST_REVISITS:
            return found[branch]
        assumed, again = assumed | implied, dict[Expression, Range]()
        for each in in_order(branch):
            self._revisits += 1
            again[each] = assumed.get(each) or self._range(each, again, assumed)
        return again[branch]


def _implied(
    condition: Expression, holds: bool, found: dict[Expression, Range]
) -> dict[Expression, Range]:
    """The narrower ranges that follow from a condition's being true, or false."""
    if condition.operation == "if":
        first, yes, no = condition.arguments
        # Both sides of a true "and" hold, and neither of a false "or".
        fixed, second = (no, yes) if holds else (yes, no)
        if fixed.operation != "number" or bool(fixed.value) == holds or not second.arguments:
            return {}
        if second.operation != "!=" or second.arguments[1].inputs or second.arguments[1].value:
            return {}
        narrowed = _implied(first, holds, found)
        return narrowed | _implied(second.arguments[0], holds, found | narrowed)
    if condition.operation not in ("<", "<="):
        return {}
    less, more = condition.arguments if holds else condition.arguments[::-1]
    implied = {
        less: found[less].within(-math.inf, found[more].high.value),
        more: found[more].within(found[less].low.value, math.inf),
    }
    if more.operation == "abs" and found[less].low.value > 0:
        implied[more.arguments[0]] = found[more.arguments[0]]._replace(crossing=_NONE)
    return implied


def _is_share(part: Expression, total: Expression, found: dict[Expression, Range]) -> bool:
    """Whether `total` is `part` plus other terms, and none is negative, as in a / (a + b)."""
    terms, waiting = list[Expression](), [total]
    while waiting and len(terms) < 1000:
        term = waiting.pop()
        if term.operation == "+" and term is not part:
            waiting += term.arguments
        else:
            terms.append(term)
    return not waiting and part in terms and all(found[each].low.value >= 0 for each in terms)
