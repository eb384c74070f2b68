"""The monotone steps from a base distribution to a quantity, as numbers and as code."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from elicitor.codegen.numbers import number
from elicitor.distributions import TRANSFORMS

_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")


def grouped(expression: str, operators: str = "+-*/^?") -> str:
    """`expression`, in brackets if any of `operators` would otherwise bind wrongly."""
    outer, count = expression, 1
    while count:
        outer, count = _BRACKETED.subn("", outer)
    loose = outer.startswith("-") or any(sign in outer.replace("E-", "") for sign in operators)
    return f"({expression})" if loose else expression


def plus(expression: str, value: float) -> str:
    if value == 0:
        return expression
    return f"{expression} {'+' if value > 0 else '-'} {number(abs(value))}"


class Maths(Struct, frozen=True):
    """How a language spells what the steps need. `{x}` is bare, and `{X}` is bracketed."""

    log: str = "log({x})"
    exp: str = "exp({x})"
    sqrt: str = "sqrt({x})"
    logit: str = "logit({x})"
    inverse_logit: str = "1 / (1 + exp(-{X}))"
    square: str = "{X}^2"
    power: str = "{X}^{Y}"
    #: 1 from 0 upwards, and 0 below it.
    step: str = "step({x})"

    def call(self, function: str, x: str) -> str:
        """Code for one of the functions above, such as "log", of an expression."""
        return str(getattr(self, function)).format(x=x, X=grouped(x))

    def raised(self, x: str, y: str) -> str:
        return self.power.format(x=x, X=grouped(x), y=y, Y=grouped(y))


class _Rule(NamedTuple):
    #: Code for y, from x. Names in angle brackets are fields of `Maths`.
    code: str
    #: |dx/dy| as factors and their powers.
    slope: tuple[tuple[str, float], ...]


_RULES = {
    "log": _Rule("<log>", (("{x}", 1),)),
    "exp": _Rule("<exp>", (("{y}", -1),)),
    "logit": _Rule("<logit>", (("{x}", 1), ("1 - {X}", 1))),
    "inverse-logit": _Rule("<inverse_logit>", (("{y}", -1), ("1 - {Y}", -1))),
    "odds": _Rule("{X} / (1 - {X})", (("1 + {Y}", -2),)),
    "inverse-odds": _Rule("{X} / (1 + {X})", (("1 - {Y}", -2),)),
    "square": _Rule("<square>", (("2 * {X}", -1),)),
    "sqrt": _Rule("<sqrt>", (("2 * {Y}", 1),)),
    "reciprocal": _Rule("1 / {X}", (("{y}", -2),)),
    "sd-to-precision": _Rule("1 / <square>", (("2", -1), ("{y}", -1.5))),
    "precision-to-sd": _Rule("1 / <sqrt>", (("2", 1), ("{y}", -3))),
}

Slope = list[tuple[str, float]]


class Transformation(Struct, frozen=True):
    """One of `TRANSFORMS`."""

    key: str

    @property
    def rising(self) -> bool:
        return TRANSFORMS[self.key].rising

    def undoes(self, other: "Step") -> bool:
        return isinstance(other, Transformation) and TRANSFORMS[other.key].inverse == self.key

    def forward(self, x: float) -> float:
        with np.errstate(all="ignore"):
            return float(TRANSFORMS[self.key].forward(np.array([x]))[0])

    def backward(self, y: float) -> float:
        with np.errstate(all="ignore"):
            return float(TRANSFORMS[self.key].backward(np.array([y]))[0])

    def code(self, x: str, maths: Maths) -> str:
        template = re.sub("<(.+)>", lambda name: getattr(maths, name[1]), _RULES[self.key].code)
        return template.format(x=x, X=grouped(x))

    def inverse_code(self, y: str, maths: Maths) -> str:
        return Transformation(TRANSFORMS[self.key].inverse).code(y, maths)

    def slope(self, x: str, y: str) -> Slope:
        sides = {"x": x, "X": grouped(x), "y": y, "Y": grouped(y)}
        return [(factor.format_map(sides), power) for factor, power in _RULES[self.key].slope]


class Rescale(Struct, frozen=True):
    shift: float
    scale: float

    @property
    def rising(self) -> bool:
        return self.scale > 0

    def forward(self, x: float) -> float:
        return self.shift + self.scale * x

    def backward(self, y: float) -> float:
        return (y - self.shift) / self.scale

    def code(self, x: str, maths: Maths) -> str:
        term = grouped(x, "+-")
        if abs(self.scale) != 1:
            term = f"{number(abs(self.scale))} * {term}"
        if self.shift == 0:
            return term if self.rising else f"-{grouped(term, '^')}"
        return f"{number(self.shift)} {'+' if self.rising else '-'} {term}"

    def inverse_code(self, y: str, maths: Maths) -> str:
        moved = (
            plus(y, -self.shift) if self.rising else f"{number(self.shift)} - {grouped(y, '+-')}"
        )
        if abs(self.scale) == 1:
            return moved
        return f"{grouped(moved, '+-')} / {number(abs(self.scale))}"

    def slope(self, x: str, y: str) -> Slope:
        return [] if abs(self.scale) == 1 else [(number(abs(self.scale)), -1)]


Step = Transformation | Rescale


def forward_code(steps: Sequence[Step], x: str, maths: Maths) -> str:
    for step in steps:
        x = step.code(x, maths)
    return x


def backward_code(steps: Sequence[Step], y: str, maths: Maths) -> tuple[str, Slope]:
    """The base's value that gives `y`, and the Jacobian of that change of variable."""
    slope: Slope = []
    for step in reversed(steps):
        x = step.inverse_code(y, maths)
        slope += step.slope(x, y)
        y = x
    return y, slope
