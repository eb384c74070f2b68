"""A most likely value, with an interval and its confidence."""

import math
from collections.abc import Callable
from contextlib import suppress
from typing import ClassVar, Self

import scipy
from msgspec.structs import replace

from elicitor.distributions import Bounds, Mixture, Normal, Prior, within
from elicitor.errors import ElicitorError
from elicitor.fitting.agreement import TOLERANCE, discrepancy
from elicitor.fitting.answers.base import BaseAnswer, Question
from elicitor.fitting.answers.cells import Cells
from elicitor.fitting.answers.interval import CONFIDENCE, ENDS, Interval, ends, how_sure
from elicitor.fitting.answers.mode_quantile import MODE, cannot_peak, most_likely
from elicitor.fitting.answers.three_point import ThreePoint
from elicitor.fitting.families import FamilyChoice
from elicitor.fitting.judgements import Judgements
from elicitor.fitting.options import FitOptions
from elicitor.fitting.placement import place
from elicitor.fitting.result import Fit
from elicitor.fitting.solver import minimise
from elicitor.numerals import exact, plain, significant

#: How far one curve's peak may be from the stated one, as a share of the interval.
_PEAK_TOLERANCE = 0.05


class ModeInterval(BaseAnswer, frozen=True, tag="mode-interval"):
    """The most likely value, `mode`, and the `confidence` that it is from `low` to `high`.

    One curve has two parameters for these three values, so it is a compromise among them. Where
    that would not agree with what was said, the prior has a different spread on each side.

    >>> prior = el.fit(el.ModeInterval(0.25, 0.1, 0.45, 0.95), lower=0, upper=1).prior
    >>> prior.ppf([0.025, 0.975]).round(2).tolist()
    [0.11, 0.45]
    """

    mode: float | None = None
    low: float | None = None
    high: float | None = None
    confidence: float | None = None

    title = "Most likely value and interval"
    interview = "An interval, most likely value and confidence"
    headings: ClassVar = {**ENDS, "mode": MODE, "confidence": CONFIDENCE}
    columns = "a mode and an interval with equal tails"

    def questions(self, units: str = "") -> list[Question]:
        return [
            *ends(self.low, self.high),
            most_likely("mode", self.mode),
            how_sure(self.low, self.high, self.confidence, units),
        ]

    def fit(self, bounds: Bounds, choice: FamilyChoice, options: FitOptions) -> Fit:
        low, high, mode, confidence = self.replies_within(bounds)
        interval = Interval(low, high, confidence)
        tails = interval.judgements(bounds)
        if not tails.values:
            return ThreePoint(low, mode, high).fit(bounds, choice, options)
        if options.one_curve:
            return _compromise(mode, tails, bounds, choice)[0]
        single = None
        with suppress(ElicitorError):
            single, peak = _compromise(mode, tails, bounds, choice)
            if _agrees(single.prior, tails) and abs(peak - mode) <= _PEAK_TOLERANCE * (high - low):
                return single
        if (prior := _two_piece(mode, tails, bounds, high - low)) and _agrees(prior, tails):
            note = (
                f"No {choice.title} has that peak and interval, so the prior is two halves of "
                f"Normal curves that meet at {exact(mode)}."
            )
            notes = (*tails.assumptions, note)
            return Fit(prior, "normal", 0.0, tails.agreements(prior), notes, single)
        return replace(interval.fit(bounds, choice, options), single=single).assuming(
            f"No smooth curve that peaks at {exact(mode)} has these tails within the bounds, so "
            "the prior follows the interval alone."
        )

    @classmethod
    def from_cells(cls, cells: Cells) -> Self | None:
        """The interval may also be two quantiles, such as the 2.5% and 97.5% points."""
        match [key for key in cells.parts if key != "mode"]:
            case [float(one), float(other)] if "mode" in cells.parts:
                if math.isclose(one + other, 1):
                    low, high = (cells.value(key) for key in sorted((one, other)))
                    return cls(cells.value("mode"), low, high, significant(abs(one - other), 12))
        return super().from_cells(cells)


def _agrees(prior: Prior, tails: Judgements) -> bool:
    return discrepancy(tails, prior.cdf(tails.values).tolist(), TOLERANCE) <= 1


def _compromise(
    mode: float, tails: Judgements, bounds: Bounds, choice: FamilyChoice
) -> tuple[Fit, float]:
    """The curve whose peak and interval are nearest those stated, by least squares; its peak."""
    placement = place(choice, bounds, tails.values)
    unit = max(abs(value - mode) for value in tails.values) or abs(mode) or 1.0
    low, high = placement.bounds.limits

    def member(point: list[float]) -> tuple[Prior, float]:
        peak = min(max(mode + unit * point[0], low), high)
        width = unit / abs(placement.scale) * math.exp(point[1])
        if (parameters := placement.kind.with_mode(placement.standard(peak), width)) is None:
            raise cannot_peak(choice, mode, bounds)
        return placement.prior(parameters), peak

    def residuals(point: list[float]) -> list[float]:
        pairs = zip(member(point)[0].ppf(tails.chances).tolist(), tails.values, strict=True)
        return [point[0], *((fitted - stated) / unit for fitted, stated in pairs)]

    member([0.0, 0.0])
    start = min(range(-30, 8, 3), key=lambda log_width: _cost(residuals, [0.0, log_width]))
    _, point = minimise(residuals, [0.0, start], 1 + len(tails.values))
    prior, peak = member(point)
    note = (
        "One curve is a compromise between the most likely value and the interval. It peaks at "
        f"{plain(peak)}, where {exact(mode)} was stated."
    )
    notes = (*tails.assumptions, *placement.assumptions, note)
    return Fit(prior, choice.key, 0.0, tails.agreements(prior), notes), peak


def _cost(residuals: Callable[[list[float]], list[float]], point: list[float]) -> float:
    with suppress(ElicitorError):
        return math.hypot(*residuals(point))
    return math.inf


def _two_piece(mode: float, tails: Judgements, bounds: Bounds, unit: float) -> Prior | None:
    """Halves of two Normals that meet at the mode, as high as each other, within the bounds."""
    low, high = bounds.limits
    if not low < mode < high:
        return None

    def member(point: list[float]) -> Prior:
        sds = [unit * math.exp(min(max(each, -20), 10)) for each in point]
        sides = (Bounds(bounds.lower, mode), Bounds(mode, bounds.upper))
        areas = [
            sd * float(scipy.special.ndtr(reach / sd) - 0.5)
            for sd, reach in zip(sds, (mode - low, high - mode), strict=True)
        ]
        halves = [within(Normal(mode, sd), side) for sd, side in zip(sds, sides, strict=True)]
        return Mixture(halves, [area / sum(areas) for area in areas])

    def residuals(point: list[float]) -> list[float]:
        pairs = zip(member(point).cdf(tails.values).tolist(), tails.chances, strict=True)
        misses = [_log_odds(fitted) - _log_odds(stated) for fitted, stated in pairs]
        # An interval that ends on a bound leaves one spread free, so the two are kept alike.
        return [*misses, 1e-3 * (point[0] - point[1])]

    reaches = (mode - min(tails.values), max(tails.values) - mode)
    start = [math.log(max(reach / unit, 0.02) / 2) for reach in reaches]
    return member(minimise(residuals, start, 1 + len(tails.values))[1])


def _log_odds(chance: float) -> float:
    return float(scipy.special.logit(min(max(chance, 1e-300), 1 - 1e-16)))
