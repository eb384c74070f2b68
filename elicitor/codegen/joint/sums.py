"""Sums, broken lines and links as code."""

from collections.abc import Iterable

import numpy as np

from elicitor.codegen.numbers import number
from elicitor.codegen.steps import Maths, Rescale, Step, Transformation, forward_code, plus
from elicitor.distributions import Floats
from elicitor.distributions.link import Link


def linear_sum(constant: float, terms: Iterable[tuple[float, str]], digits: int) -> str:
    code = number(constant, digits) if constant else ""
    for weight, term in terms:
        if weight:
            size = number(abs(weight), digits)
            sign = f" {'-' if weight < 0 else '+'} " if code else "-" * (weight < 0)
            code += sign + (term if size == "1" else f"{size} * {term}")
    return code or "0"


def broken_line(x: str, knots: Floats, values: Floats, *, level_ends: bool, digits: int) -> str:
    """The line through the points, which beyond them carries on or, with `level_ends`, is level.

    It is written with `abs`, which every target has and can differentiate.
    """
    slopes = np.diff(values) / np.diff(knots)
    slopes = np.r_[0, slopes, 0] if level_ends else np.r_[slopes[0], slopes, slopes[-1]]
    bends, slope = np.diff(slopes) / 2, (slopes[0] + slopes[-1]) / 2
    bends[np.abs(bends) < 1e-12 * np.abs(slopes).max()] = 0
    constant = values[0] - slope * knots[0] - bends @ (knots - knots[0])
    kinks = (f"abs({plus(x, -knot)})" for knot in knots.tolist())
    return linear_sum(constant, [(slope, x), *zip(bends.tolist(), kinks, strict=True)], digits)


def unlinked(link: Link, linear: str, maths: Maths) -> str:
    """Code for the quantity, from code for its value on the link's scale."""
    steps: list[Step] = [Transformation(link.inverse)] if link.inverse else []
    if link.placement != (0, 1):
        steps.append(Rescale(*link.placement))
    return forward_code(steps, linear, maths)
