"""A prior's percentiles, moments and centre."""

import math
from collections.abc import Sequence

from elicitor.analysis.updating.sensitivity import Estimate
from elicitor.distributions import Floats, Prior
from elicitor.fitting.answers.quantiles import PERCENTILES
from elicitor.numerals import digits_to_resolve, fixed, percent, plain, with_units
from elicitor.panel.comparison import Outline, largest_gap, outline
from elicitor.presentation.readback import readable

CENTRE_HEADINGS = ("Median", "90% interval")


def percentile_lines(prior: Prior, units: str) -> list[str]:
    texts = _amounts(prior, units, prior.ppf(PERCENTILES).tolist())
    # Not "25% below 0", which is false where a point mass holds that percentile.
    return [f"{percent(p)} point: {text}" for p, text in zip(PERCENTILES, texts, strict=True)]


def moment_lines(prior: Prior, units: str) -> list[str]:
    mean, sd = _amounts(prior, units, [prior.mean, prior.sd])
    return [f"Mean: {mean}", f"Standard deviation: {sd}"]


def _amounts(prior: Prior, units: str, values: list[float]) -> list[str]:
    low, high = prior.ppf([PERCENTILES[1], PERCENTILES[-2]]).tolist()
    return [
        "does not exist"
        if math.isinf(value)
        else with_units(readable(value, (high - low) / 10, prior.support), units)
        for value in values
    ]


def centre(prior: Prior | Outline, units: str = "") -> tuple[str, str]:
    """The cells under `CENTRE_HEADINGS`. In a sentence they need their `units`."""
    if isinstance(prior, Prior) and not prior.proper:
        return "–", "–"
    points = outline(prior) if isinstance(prior, Prior) else prior
    median, low, high = (point_text(points, x) for x in (points.median, points.low, points.high))
    return with_units(median, units), with_units(f"{low} to {high}", units)


def point_text(points: Outline, value: float) -> str:
    """`value` with enough digits to tell these `points` apart."""
    size = max(abs(points.low), abs(points.high))
    value *= abs(value) > 1e-12 * (points.high - points.low)  # Less is rounding error.
    return plain(value, digits_to_resolve(size, 2 * (points.high - points.low)))


def estimate_text(scale: Estimate, *values: float) -> str:
    """A value, or the two ends of a range, with enough digits to tell `scale`'s ends apart."""

    def text(value: float) -> str:
        if math.isinf(value):
            return "none"
        nearer, farther = sorted((abs(scale.low), abs(scale.high)))
        if 1e-3 < scale.width < 1e6 and nearer > 1e-3 * scale.width:
            places = max(0, 1 - math.floor(math.log10(scale.width / 7)))
            if abs(value) >= 10.0 ** (1 - places):
                return fixed(value, places)
        return plain(value, digits_to_resolve(farther, scale.width))

    return " to ".join(map(text, values))


def interval_texts(interval: Sequence[float] | Floats) -> list[str]:
    """A low end, a middle and a high end, with enough digits to tell them apart.

    >>> interval_texts([1989.123, 1990.456, 1991.789])
    ['1989.1', '1990.5', '1991.8']
    """
    return [plain(x, digits_to_resolve(x, interval[2] - interval[0])) for x in interval]


def p_value(p: float, below: str = "<") -> str:
    """To two digits, unless it is too small for those to mean anything.

    >>> p_value(0.0321), p_value(1e-5)
    ('0.032', '<0.001')
    """
    return f"{below}{plain(0.001)}" if p < 0.001 else plain(p, 2)


def against_pool(consensus: Prior, pool: Prior, units: str = "") -> str:
    """How the group's agreed prior differs from the pool of its members."""
    agreed, agreed_interval = centre(consensus, units)
    pooled, pooled_interval = centre(pool, units)
    return (
        f"The consensus has median {agreed} and 90% interval {agreed_interval}, "
        f"against {pooled} and {pooled_interval} for the pool. Their chances of "
        f"lying below any one value differ by up to {round(100 * largest_gap(pool, consensus))} "
        "in 100."
    )
