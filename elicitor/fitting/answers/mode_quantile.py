"""A most likely value and one quantile."""

import math
from itertools import pairwise
from typing import ClassVar, Self

import numpy as np
import scipy
from msgspec.structs import replace

from elicitor.distributions import Bounds
from elicitor.errors import ElicitorError
from elicitor.fitting.answers.base import EXTREMES_FIRST, BaseAnswer, Question
from elicitor.fitting.answers.cells import Cells, Key, Value
from elicitor.fitting.answers.stated import truncate
from elicitor.fitting.axis import SearchAxis
from elicitor.fitting.families import FamilyChoice, default_family
from elicitor.fitting.judgements import cumulative, require_inside, require_probability
from elicitor.fitting.options import FitOptions
from elicitor.fitting.placement import place
from elicitor.fitting.result import Fit
from elicitor.fitting.wording import amounts, range_name
from elicitor.numerals import exact, percent, with_units

_LOG_WIDTHS = np.arange(-36, 18, 0.25).tolist()
MODE = "mode, most likely, most likely value, likeliest"
#: What is left beyond a value that is certain not to be passed, before that is cut off.
_BEYOND_CERTAIN = 0.01


class ModeQuantile(BaseAnswer, frozen=True, tag="mode-quantile"):
    """The most likely value, `mode`, and the `probability` of lying below another `value`.

    >>> el.fit(el.ModeQuantile(0.9, 0.75, 0.2), lower=0, upper=1).prior.describe()
    'Beta(9.875, 1.986)'
    """

    mode: float | None = None
    value: float | None = None
    probability: float | None = None

    title = "Most likely value"
    interview = "Most likely value and one chance"
    headings: ClassVar = {"mode": MODE}
    columns = "a mode and one quantile"

    def questions(self, units: str = "") -> list[Question]:
        second = "that value" if self.value is None else with_units(exact(self.value), units)
        mode = most_likely("mode", self.mode)
        return [
            mode._replace(rank=None, hint=f"{EXTREMES_FIRST} {mode.hint}"),
            Question(
                "value",
                "second value",
                "Choose a second value, one that you are fairly sure the true value does not pass.",
                "It may be on either side of the most likely value.",
                self.value,
            ),
            Question(
                "probability",
                "probability",
                f"How likely is it that the true value is below {second}?",
                "20% means once in five such questions.",
                self.probability,
                "probability",
            ),
        ]

    def fit(self, bounds: Bounds, choice: FamilyChoice, options: FitOptions) -> Fit:
        mode, value, chance = self.replies_within(bounds)
        require_inside(value, "second value", bounds)
        require_probability(chance, "The probability", or_certain=True)
        if 0 < chance < 1:
            return fit_mode(mode, value, chance, bounds, choice)
        fit = fit_mode(mode, value, abs(chance - _BEYOND_CERTAIN), bounds, choice)
        ends = Bounds(bounds.lower, value) if chance else Bounds(value, bounds.upper)
        prior, _ = truncate(fit.prior, ends)
        return replace(
            fit, prior=prior, agreements=cumulative([(chance, value)]).agreements(prior)
        ).assuming(
            f"The answer is certain, so the curve that leaves {percent(_BEYOND_CERTAIN)} beyond "
            f"{exact(value)} is cut off there."
        )

    def describe(self, units: str = "") -> list[str]:
        lines = amounts(units, ("Most likely value", self.mode))
        if self.value is not None and self.probability is not None:
            where = with_units(range_name(None, self.value), units)
            lines.append(f"{percent(self.probability)} {where}")
        return lines

    def cells(self) -> dict[Key, Value]:
        return {} if self.probability is None else {"mode": self.mode, self.probability: self.value}

    @classmethod
    def from_cells(cls, cells: Cells) -> Self | None:
        match [key for key in cells.parts if key != "mode"]:
            case [float(chance)] if "mode" in cells.parts:
                return cls(cells.value("mode"), cells.value(chance), chance)
        return None


def most_likely(key: str, value: float | None) -> Question:
    hint = "This is where the curve should peak. It need not be in the middle."
    return Question(
        key, "most likely value", "What is the most likely value?", hint, value, rank=0.5
    )


def fit_mode(mode: float, value: float, chance: float, bounds: Bounds, choice: FamilyChoice) -> Fit:
    if value == mode:
        raise ElicitorError(
            f"The second value must differ from the most likely value ({exact(mode)}), or it says "
            "nothing of the spread. Move it."
        )
    placement = place(choice, bounds, sorted((mode, value)))
    judgements = cumulative([(chance, value)])
    axis, peak = SearchAxis(placement, judgements, rescale=False), placement.standard(mode)
    unit = abs(axis.values[0] - peak)
    if unit == 0:
        raise axis.too_extreme()

    def member(log_width: float) -> tuple[float, ...]:
        parameters = placement.kind.with_mode(peak, unit * math.exp(log_width))
        if parameters is None:
            raise cannot_peak(choice, mode, bounds)
        return parameters

    def excess(log_width: float) -> float:
        below, above = axis.masses(member(log_width))
        return below / max(below + above, 1e-300) - axis.chances[0]

    gaps: list[float] = []
    with np.errstate(all="ignore"):
        # Where two members fit, the wider owes it to a vast tail on the other side.
        for narrow, wide in pairwise(_LOG_WIDTHS):
            gaps = gaps or [excess(narrow)]
            gaps.append(excess(wide))
            if gaps[-2] <= 0 <= gaps[-1] or gaps[-1] <= 0 <= gaps[-2]:
                prior = placement.prior(member(scipy.optimize.brentq(excess, narrow, wide)))
                agreements = judgements.agreements(prior)
                return Fit(prior, choice.key, 0.0, agreements, placement.assumptions)
    nearest = chance + math.copysign(1, placement.scale) * min(filter(math.isfinite, gaps), key=abs)
    raise ElicitorError(
        f"With a most likely value of {exact(mode)}, the {choice.title} family puts "
        f"{'under' if nearest < chance else 'over'} {percent(nearest)} below {exact(value)}, not "
        f"{percent(chance)}. Change the probability or one of the values."
    )


def cannot_peak(choice: FamilyChoice, mode: float, bounds: Bounds) -> ElicitorError:
    return ElicitorError(
        f"The {choice.title} family cannot be set to peak at {exact(mode)}. Choose another "
        f"family, such as {default_family(bounds).title}, or another way to answer."
    )
