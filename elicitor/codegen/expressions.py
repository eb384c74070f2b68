"""A parsed formula as an expression in a modelling language."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from elicitor.analysis.formulas.expression import COMPARISONS, Expression, in_order
from elicitor.analysis.formulas.ranges import Ranges
from elicitor.codegen.model import ModelScript
from elicitor.codegen.numbers import number
from elicitor.codegen.refusal import Refusal
from elicitor.distributions.tails import power_tail

#: A longer part gets a node of its own. BUGS limits the size of an expression.
_LONGEST = 70
#: OpenBUGS stops at a divisor that is much smaller.
_TINY, _NEARLY_ONE = "1.0E-18", "0.999999999999"
_SUM, _PRODUCT, _CLOSED = range(3)

# `{x}` is an argument as it is, and `{X}` is in brackets if it needs them. Comparisons give 0 or 1.
_BUGS = {
    "<": "(1 - step({x} - {Y}))",
    "<=": "step({y} - {X})",
    "==": "equals({x}, {y})",
    "!=": "(1 - equals({x}, {y}))",
    "if": "({X} * {Y} + (1 - {X}) * {Z})",
    "min": "min({x}, {y})",
    "max": "max({x}, {y})",
    "abs": "abs({x})",
    "^": "pow({x}, {y})",
    "phi": "phi({x})",
}
_JAGS = _BUGS | {sign: f"({{X}} {sign} {{Y}})" for sign in COMPARISONS}
_SPELLINGS = {
    "bugs": _BUGS,
    "nimble": _BUGS | {"probit": "probit({x})"},
    "jags": _JAGS | {"if": "ifelse({x}, {y}, {z})", "probit": "probit({x})"},
    "stan": {sign: f"({{X}} {sign} {{Y}} ? 1.0 : 0.0)" for sign in COMPARISONS}
    | {"if": "({X} != 0 ? {Y} : {Z})", "min": "fmin({x}, {y})", "max": "fmax({x}, {y})"}
    | {"abs": "abs({x})", "^": "pow({x}, {y})", "phi": "Phi({x})", "probit": "inv_Phi({x})"},
    "pymc": {
        "<": "(1.0 * pm.math.lt({x}, {y}))",
        "<=": "(1.0 * pm.math.le({x}, {y}))",
        "==": "(1.0 * pm.math.eq({x}, {y}))",
        "!=": "(1.0 * pm.math.neq({x}, {y}))",
        "if": "pm.math.switch({x}, {y}, {z})",
        "min": "pm.math.minimum({x}, {y})",
        "max": "pm.math.maximum({x}, {y})",
        "abs": "pm.math.abs({x})",
        "^": "({X} ** {Y})",
        "phi": "pm.math.invprobit({x})",
        "probit": "pm.math.probit({x})",
    },
}
_IN_MATHS = {"exp": "exp", "log": "log", "logit": "logit", "expit": "inverse_logit"}


class _Code(NamedTuple):
    text: str
    binding: int = _CLOSED

    def at(self, binding: int) -> str:
        return self.text if self.binding >= binding else f"({self.text})"


class ExpressionWriter:
    """Writes formulas over inputs whose code is in `nodes`, by key."""

    def __init__(self, model: ModelScript, nodes: Mapping[str, str]) -> None:
        self._model, self._nodes, self._spellings = model, nodes, _SPELLINGS[model.key]
        #: The parts that have a node already.
        self._named: dict[Expression, _Code] = {}

    def define(self, name: str, root: Expression, ranges: Ranges) -> None:
        """Write the node `name`, which has been claimed."""
        parts = in_order(root)
        uses = Counter(each for part in parts for each in part.arguments)
        codes = dict(self._named)
        needed = {root}
        for part in reversed(parts):
            if part in needed and part not in codes:
                needed.update(part.arguments)
        for part in (each for each in parts if each in needed and each not in codes):
            code = self._code(part, [codes[each] for each in part.arguments], ranges)
            repeated = uses[part] > 1 and len(code.text) > _LONGEST / 3
            if part is not root and part.arguments and (repeated or len(code.text) > _LONGEST):
                step = self._model.intermediate(f"{name} part", code.text)
                code = self._named[part] = _Code(step)
            codes[part] = code
        text = codes[root].text
        if self._model.key == "pymc" and not root.inputs:
            text = f"pm.math.constant({text})"
        self._model.deterministic(name, text)
        if root.arguments:
            self._named[root] = _Code(name)

    def _code(self, part: Expression, given: list[_Code], ranges: Ranges) -> _Code:
        operation = part.operation
        if operation == "input":
            return _Code(self._nodes[part.key])
        if operation == "number":
            text = number(part.value)
            # Stan would divide two whole numbers without a remainder.
            whole = self._model.key == "stan" and "." not in text
            return _Code(text + ".0" * whole, _CLOSED if part.value >= 0 else -1)
        given = self._guarded(part, given, ranges)
        if operation in ("+", "-", "*", "/"):
            left, right = given
            if (
                operation == "-"
                and part.arguments[0].operation == "number"
                and not part.arguments[0].value
            ):
                return _Code(f"-{right.at(_CLOSED)}", -1)
            binding = _SUM if operation in ("+", "-") else _PRODUCT
            return _Code(f"{left.at(binding)} {operation} {right.at(binding + 1)}", binding)
        if operation in _IN_MATHS:
            text = self._model.maths.call(_IN_MATHS[operation], given[0].text)
            return _Code(text, _PRODUCT if text.startswith("1 /") else _CLOSED)
        if (
            operation == "if"
            and self._model.key != "stan"
            and part.arguments[0].operation not in COMPARISONS
        ):
            given[0] = self._spelled("!=", given[0], _Code("0"))
        return self._spelled(operation, *given)

    def _spelled(self, operation: str, *given: _Code) -> _Code:
        if operation not in self._spellings:
            raise Refusal(f"it has no {operation} function. Export it as a fitted mixture")
        bare = dict(zip("xyz", (each.text for each in given), strict=False))
        closed = dict(zip("XYZ", (each.at(_CLOSED) for each in given), strict=False))
        return _Code(self._spellings[operation].format(**bare, **closed))

    def _guarded(self, part: Expression, given: list[_Code], ranges: Ranges) -> list[_Code]:
        """Engines work out the branch that is not taken too, and stop if it is undefined."""
        operation, first = part.operation, given[0]
        if operation not in ("/", "^", "log", "logit", "probit"):
            return given
        span = ranges.of(part.arguments[operation == "/"])
        held = [end.value for end in span[:2] if end.tail <= power_tail(0)]
        low, high = span.support
        if operation == "/":
            if span.near_zero <= power_tail(0):
                zero = self._spelled("==", given[1], _Code("0"))
                return [first, _Code(f"{given[1].at(_SUM)} + {_TINY} * {zero.text}", _SUM)]
            return given
        if operation == "^":
            power = part.arguments[1]
            fixed = power.operation == "number"
            if (low < 0 and fixed and power.value % 1) or (
                0 in held and ranges.of(power).low.value < 0 <= low
            ):
                return [self._spelled("max", first, _Code(_TINY)), given[1]]
            return given
        if low < 0 or 0 in held:
            first = self._spelled("max", first, _Code(_TINY))
        if operation != "log" and (high > 1 or 1 in held):
            first = self._spelled("min", first, _Code(_NEARLY_ONE))
        return [first]
