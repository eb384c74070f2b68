"""The words that the ways to answer share, and a fit's misses in plain sentences."""

import math
from itertools import pairwise

from elicitor.fitting.agreement import FACTOR, TOLERANCE
from elicitor.fitting.result import Agreement, Fit
from elicitor.numerals import counted, exact, percent, rounded_like, with_units

#: The statistician's term for each, and the expert's.
_QUANTILE_NAMES = {
    0.25: ("lower quartile", "lower quarter"),
    0.333333: ("lower tertile", "lower third"),
    0.5: ("median", "middle value"),
    0.666667: ("upper tertile", "upper third"),
    0.75: ("upper quartile", "upper quarter"),
}


def plain_quantile_name(probability: float) -> str:
    """What an expert is asked for, and reads in tables and messages."""
    return _names(probability)[1]


def quantile_name(probability: float) -> str:
    """The statistician's term, for the record."""
    return _names(probability)[0]


def _names(probability: float) -> tuple[str, ...]:
    return _QUANTILE_NAMES.get(round(probability, 6)) or (f"{percent(probability)} point",) * 2


def range_name(low: float | None, high: float | None) -> str:
    """Such as "below 3" or "between 3 and 7". None or an infinity is an open end."""
    if low is None or low == -math.inf:
        return "anywhere" if high is None or high == math.inf else f"below {exact(high)}"
    if high is None or high == math.inf:
        return f"above {exact(low)}"
    return f"between {exact(low)} and {exact(high)}"


def amounts(units: str, *named: tuple[str, float | None]) -> list[str]:
    """A line for each value that has been given."""
    return [f"{name}: {with_units(exact(x), units)}" for name, x in named if x is not None]


def editable(value: float, unit: float) -> float:
    """`value` to the place of the third significant digit of `unit`, so that it can be read."""
    return rounded_like(value, unit, 3) if 0 < unit < math.inf else value


def describe_miss(fit: Fit, units: str = "") -> str | None:
    """Where the prior is furthest from a stated probability, if by more than two points; or else a
    range that gets under half or over twice its probability. None if the prior agrees.
    """
    said = ((where, _miss(each, units)) for where, each in fit.judged.items())
    sentences = (f"{where}, the {miss}" if where else f"The {miss}" for where, miss in said if miss)
    return " ".join(sentences) or None


def _miss(fit: Fit, units: str) -> str | None:
    misses = sorted(
        (each for each in fit.agreements if each.miss > TOLERANCE),
        key=lambda each: -each.miss,
    )
    lopsided = max(_ranges(fit), key=_factor, default=None)
    if lopsided and _factor(lopsided) <= FACTOR + 0.001:
        lopsided = None
    if not (shown := list(dict.fromkeys(filter(None, [*misses[:1], lopsided])))):
        return None
    puts = (
        f"{percent(each.fitted)} {with_units(range_name(each.low, each.high), units)}, where "
        f"{percent(each.stated)} was stated"
        for each in shown
    )
    text = f"prior puts {', and '.join(puts)}."
    if others := len({(m.low, m.high) for m in misses} - {(s.low, s.high) for s in shown}):
        text += f" It also misses {counted(others, 'other judgement')} by over two points."
    return text


def _ranges(fit: Fit) -> list[Agreement]:
    """The ranges that were stated, and those between the values that were."""
    ranges = [each for each in fit.agreements if each.low > -math.inf]
    if below := sorted((e for e in fit.agreements if e.low == -math.inf), key=lambda e: e.stated):
        ends = [Agreement(-math.inf, -math.inf, 0, 0), *below, Agreement(-math.inf, math.inf, 1, 1)]
        atoms = fit.prior.atoms
        ranges += [
            Agreement(a.high, b.high, b.stated - a.stated, b.fitted - a.fitted)
            for a, b in pairwise(ends)
            # Probability at a point lies on the border of two ranges.
            if a.high not in atoms and b.high not in atoms
        ]
    return [each for each in ranges if each.stated > 1e-9]


def _factor(each: Agreement) -> float:
    ratio = max(each.fitted, 1e-300) / each.stated
    return max(ratio, 1 / ratio)
