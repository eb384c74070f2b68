"""A piece's density, CDF and quantile function as code, from those of its base family."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from elicitor.codegen.forms import Piece
from elicitor.codegen.numbers import number
from elicitor.codegen.steps import Maths, Transformation, backward_code, forward_code, grouped
from elicitor.distributions import SkewNormal, StudentT

Function = Literal["pdf", "cdf", "sf", "ppf", "isf"]


@dataclass(frozen=True)
class Functions:
    """Each is right inside the piece's support. Outside, see `needs_guard`."""

    piece: Piece
    maths: Maths
    #: Code for one of the base family's functions at some value.
    call: Callable[[Function, str], str]

    @property
    def needs_guard(self) -> bool:
        """Whether the formulas go wrong outside the support."""
        steps = self.piece.steps
        return self.piece.truncated or any(isinstance(step, Transformation) for step in steps)

    def pdf(self, x: str) -> str:
        base, slope = backward_code(self.piece.steps, x, self.maths)
        if self.piece.truncated:
            slope.append((number(self.piece.mass, 7), -1))
        code = self.call("pdf", base)
        for factor, power in slope:
            size = (
                grouped(factor)
                if abs(power) == 1
                else self.maths.raised(factor, number(abs(power)))
            )
            code += f" {'*' if power > 0 else '/'} {size}"
        if self.piece.open_above:
            code += f" * ({x} < {number(self.piece.support[1])})"
        return code

    def cdf(self, x: str) -> str:
        base, _ = backward_code(self.piece.steps, x, self.maths)
        share = self.call(self._tail, base)
        if not self.piece.truncated:
            return share
        start, _ = self._ends
        if self._grows:
            part = share if start == "0" else f"({share} - {start})"
        else:
            part = f"({start} - {grouped(share, '+-')})"
        return f"{part} / {self._width}"

    def ppf(self, p: str) -> str:
        if self.piece.truncated:
            start, _ = self._ends
            p = f"{grouped(p)} * {self._width}"
            p = p if start == "0" else f"{start} {'+' if self._grows else '-'} {p}"
        base = self.call("ppf" if self._tail == "cdf" else "isf", p)
        return forward_code(self.piece.steps, base, self.maths)

    @cached_property
    def _tail(self) -> Literal["cdf", "sf"]:
        """The base's tail to work in: the one that keeps its precision."""
        piece = self.piece
        if piece.lower is not None and piece.family.cdf(piece.lower) > 0.5:
            return "sf"
        if piece.upper is not None and piece.family.cdf(piece.upper) < 0.5:
            return "cdf"
        return "cdf" if piece.rising else "sf"

    @property
    def _grows(self) -> bool:
        """Whether that tail's probability grows with the quantity."""
        return (self._tail == "cdf") == self.piece.rising

    @cached_property
    def _ends(self) -> tuple[str, str]:
        """That tail's probability at the lowest and at the highest value of the quantity."""
        piece, opens = self.piece, "01" if self._tail == "cdf" else "10"
        one, other = (
            open_end if end is None else grouped(self.call(self._tail, number(end)), "+-")
            for end, open_end in zip((piece.lower, piece.upper), opens, strict=True)
        )
        return (one, other) if piece.rising else (other, one)

    @property
    def _width(self) -> str:
        low, high = self._ends if self._grows else self._ends[::-1]
        return grouped(high) if low == "0" else f"({high} - {low})"


def in_standard_position(piece: Piece) -> Piece:
    """For languages whose t and skew-normal have no location or scale."""
    family = piece.family
    if isinstance(family, StudentT):
        return piece.standardised(StudentT(family.df, 0, 1), family.location, family.scale)
    if isinstance(family, SkewNormal):
        return piece.standardised(SkewNormal(0, 1, family.slant), family.location, family.scale)
    return piece
