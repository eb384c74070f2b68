"""A judgement about a result that has yet to be seen."""

import math
from itertools import pairwise
from typing import Self

import numpy as np
import scipy
from msgspec.structs import force_setattr, replace

from elicitor.distributions import Bounds, Floats
from elicitor.errors import ElicitorError, IncompleteError
from elicitor.fitting.agreement import TOLERANCE
from elicitor.fitting.answers.base import BaseAnswer, NumberKind, Question
from elicitor.fitting.answers.probabilities import MOST_RANGES, Range, with_probability
from elicitor.fitting.families import FamilyChoice
from elicitor.fitting.judgements import require_probability, require_rising
from elicitor.fitting.options import FitOptions
from elicitor.fitting.predicted import Count, Measurement, Result, Target, predicting
from elicitor.fitting.result import Fit
from elicitor.numerals import checked, exact, percent, plain

LARGEST_GROUP = 10_000
#: The cumulative probabilities of the low, middle and high results.
LEVELS = (0.05, 0.5, 0.95)
#: A count is a quantile for a range of probabilities. This weighs the pull to that range's middle.
_PULL = 0.15
#: The fit aims this share of the way inside that range, so as not to stop just short of it.
_INSET = 0.03
#: A middle count that ties with an end is taken to reach this far past one half.
_ROOM = 0.1


class FutureResult(BaseAnswer, frozen=True, tag="future-result"):
    """A judgement about a future result. The prior is the one that predicts it.

    The result is a count `out_of` so many, for a proportion; or else one measurement, which
    varies about the quantity with this `sd`. Give its 5%, 50% and 95% points as `low`, `middle`
    and `high`, or else the probabilities of some `ranges`. A range of counts includes both ends.

    >>> el.fit(el.FutureResult(0.888, 5, 9.112, sd=2)).prior.describe()
    'Normal(5, 1.5)'
    >>> el.fit(el.FutureResult(2, 6, 12, out_of=20), 0, 1).family
    'beta'
    """

    low: float | None = None
    middle: float | None = None
    high: float | None = None
    out_of: int | None = None
    sd: float | None = None
    ranges: tuple[Range, ...] = ()

    title = "A future result"
    fixes_family = True

    def __post_init__(self) -> None:
        force_setattr(self, "ranges", tuple(self.ranges))
        if self.out_of is not None:
            size = checked(self.out_of, "The size of the group")
            if size % 1 or not 2 <= size <= LARGEST_GROUP:
                raise ElicitorError(
                    f"The size of the group is a whole number from 2 to {LARGEST_GROUP:,}, not "
                    f"{exact(size)}."
                )
            force_setattr(self, "out_of", int(size))

    @classmethod
    def question_sets(cls) -> dict[str, tuple[str, Self]]:
        return {
            "future-count": ("How many of the next 20", cls(out_of=20)),
            "future-measurement": ("One future measurement", cls()),
        }

    def questions(self, units: str = "") -> list[Question]:
        questions = []
        if not self.out_of:
            text = "By how much does one measurement usually differ from the true average?"
            hint = "Give the standard deviation: 2 measurements in 3 are nearer than this."
            questions.append(Question("sd", "sd of one measurement", text, hint, self.sd, "number"))
        subject = f"the next {self.out_of}" if self.out_of else "the next measurement"
        for index, each in enumerate(self.ranges):
            where = self.range_name(each)
            event = f"it is {where} of {subject}" if self.out_of else f"{subject} is {where}"
            text, hint = (
                f"How likely is it that {event}?",
                "Allow for luck, and for what you do not know.",
            )
            questions.append(Question(index, where, text, hint, each.probability, "probability"))
        return questions if self.ranges else questions + self._three_questions(subject)

    def _three_questions(self, subject: str) -> list[Question]:
        kind: NumberKind = "number"
        if self.out_of:
            names = ("fewest", "most", "middle number")
            texts = (f"Out of {subject}, how {word} could it be?" for word in ("few", "many"))
            middle = f"Out of {subject}, what is your middle number?"
        else:
            names = ("lowest result", "highest result", "middle result")
            texts = (f"How {word} could {subject} be?" for word in ("low", "high"))
            middle = f"What is your middle value for {subject}?"
        luck = "Allow for luck, and for what you do not know. Only 1 time in 20 would it be"
        hints = (f"{luck} lower.", f"{luck} higher.", "It is as likely to be above this as below.")
        parts = zip(("low", "high", "middle"), names, (*texts, middle), hints, strict=True)
        return [
            Question(key, name, text, hint, getattr(self, key), kind)
            for key, name, text, hint in parts
        ]

    def range_name(self, each: Range) -> str:
        if each.low is None:
            return f"{exact(each.high or 0)} or {'fewer' if self.out_of else 'less'}"
        if each.high is None:
            return f"{exact(each.low)} or more"
        return exact(each.low) + f" to {exact(each.high)}" * (each.high != each.low)

    def replied(self, key: str | int, value: float | None) -> Self:
        if isinstance(key, str) and not key.isdigit():
            return replace(self, **{key: value})
        return replace(self, ranges=with_probability(self.ranges, int(key), value))

    def describe(self, units: str = "") -> list[str]:
        about = f"Out of the next {self.out_of}" if self.out_of else "For one future measurement"
        return [about, *said] if (said := super().describe(units)) else []

    def result(self, bounds: Bounds) -> Result:
        if self.out_of is None:
            if self.sd is None:
                raise IncompleteError(self.questions()[0].text)
            if checked(self.sd, "The sd") <= 0:
                raise ElicitorError(
                    f"The sd of one measurement must be above 0, not {exact(self.sd)}."
                )
            return Measurement(self.sd, bounds)
        if self.sd is not None:
            raise ElicitorError("Give `out_of` for a count, or `sd` for a measurement, not both.")
        whole = whole_of_bounds(bounds)
        if whole is None:
            raise ElicitorError(
                "A count out of so many says something about a probability or a percentage. Give "
                "the quantity the bounds 0 and 1, or 0 and 100, or ask about one measurement."
            )
        return Count(self.out_of, whole)

    def fit(self, bounds: Bounds, choice: FamilyChoice, options: FitOptions) -> Fit:
        result = self.result(bounds)
        target = self._ranged() if self.ranges else self._three(result)

        miss, prior, _, collapsed = predicting(result, target, 1 if options.one_curve else 2)
        if collapsed:
            raise self._too_narrow(target.outline[1])
        notes = list(target.notes)
        if miss > TOLERANCE:
            notes.append(
                "No prior was found that predicts quite this, as luck alone spreads a result both "
                f"ways. The nearest misses a probability by {round(100 * miss)} points."
            )
        return Fit(prior, result.family, assumptions=tuple(notes))

    def _checked(self, value: float, name: str) -> float:
        value = checked(value, f"The {name}")
        if self.out_of and (value % 1 or not 0 <= value <= self.out_of):
            raise ElicitorError(
                f"The {name} must be a whole number from 0 to {self.out_of}, not {exact(value)}."
            )
        return value

    def _three(self, result: Result) -> Target:
        asked = {each.key: each for each in self.questions()}
        said = (asked[key] for key in ("low", "middle", "high"))
        given = [(q.name, self._checked(q.value, q.name)) for q in said if q.value is not None]
        require_rising(given)
        if question := self.next_question():
            raise IncompleteError(question.text)
        values, levels = np.array([value for _, value in given]), np.array(LEVELS)
        if values[0] == values[2] or result.least_tails(*values) > LEVELS[0] + TOLERANCE:
            raise self._too_narrow(values[1])
        angles = _angles(levels)
        if not result.discrete:
            return Target(
                values, values.tolist(), lambda p: _angles(p) - angles, lambda p: p - levels
            )
        # An end that ties with the middle only limits the chances.
        pulls = _PULL * ((values != values[1]) | (levels == 0.5))

        def outside(chances: Floats, wanted: Floats, inset: float = 0) -> Floats:
            room = inset * (chances[3:] - chances[:3])
            return np.asarray(np.clip(wanted, chances[:3] + room, chances[3:] - room) - wanted)

        def misses(chances: Floats) -> Floats:
            middles = (chances[:3] + chances[3:]) / 2
            if not pulls[0]:
                middles[1] = chances[4] - _ROOM
            elif not pulls[2]:
                middles[1] = chances[1] + _ROOM
            return np.append(
                outside(_angles(chances), angles, _INSET),
                pulls * (_angles(middles.clip(0, 1)) - angles),
            )

        return Target(
            np.append(values - 1, values), values.tolist(), misses, lambda p: outside(p, levels)
        )

    def _ranged(self) -> Target:
        if len(self.ranges) > MOST_RANGES or {self.low, self.middle, self.high} != {None}:
            raise ElicitorError(f"Give three results, or else up to {MOST_RANGES} ranges.")
        spans = sorted((*self._ends(each), each.probability or 0.0) for each in self.ranges)
        if any(start < stop for (_, stop, _), (start, _, _) in pairwise(spans)):
            raise ElicitorError("Two ranges overlap. Each result can be in only one of them.")
        for each in self.ranges:
            if each.probability is not None:
                require_probability(each.probability, "A range's probability", or_certain=True)
        if question := self.next_question():
            raise IncompleteError(question.text)
        starts, stops, shares = np.array(spans).T
        whole = np.isinf([starts[0], stops[-1]]).all() and (starts[1:] == stops[:-1]).all()
        total, notes = float(shares.sum()), []
        if len(spans) < 2 + whole or total == 0:
            raise IncompleteError("Give the chances of three ranges, or of two that leave a gap.")
        if total > 1 + 1e-9 and not whole:
            raise ElicitorError(f"The chances add up to {percent(total)}. Lower some of them.")
        if whole:
            shares = shares / total
            if abs(total - 1) > 0.005:
                notes.append(
                    f"The chances add up to {plain(100 * total)}%, so each is scaled to suit."
                )
        wanted = np.append(shares, max(1 - shares.sum(), 0))
        ends = np.append(starts, stops)
        finite = ends[np.isfinite(ends)]
        centres = (starts.clip(finite.min()) + stops.clip(max=finite.max())) / 2

        def held(chances: Floats) -> Floats:
            inside = (chances[len(spans) :] - chances[: len(spans)]).clip(0)
            return np.append(inside, max(1 - inside.sum(), 0))

        return Target(
            ends,
            np.interp(LEVELS, (shares.cumsum() - shares / 2) / shares.sum(), centres).tolist(),
            lambda chances: np.sqrt(held(chances) + 1e-9) - np.sqrt(wanted + 1e-9),
            lambda chances: held(chances) - wanted,
            tuple(notes),
        )

    def _ends(self, each: Range) -> tuple[float, float]:
        """The range holds what is above the first, up to the second."""
        low = -math.inf if each.low is None else self._checked(each.low, "start of a range")
        high = math.inf if each.high is None else self._checked(each.high, "end of a range")
        if self.out_of:
            low, high = low - 1 if low > 0 else -math.inf, high if high < self.out_of else math.inf
        if low >= high:
            raise ElicitorError("A range must run from a lower to a higher result. Change an end.")
        return low, high

    def _too_narrow(self, typical: float) -> ElicitorError:
        if size := self.out_of:
            share = min(max(typical, 0.5), size - 0.5) / size
            below = scipy.special.bdtr(np.arange(size + 1), size, share)
            low, high = np.searchsorted(below, LEVELS[::2]).tolist()
            known, luck = f"rate were {percent(share)}", f"{low} to {high} out of {size}"
        else:
            reach = 1.645 * (self.sd or 0)
            known = f"average were {plain(typical, 4)}"
            luck = f"{plain(typical - reach, 4)} to {plain(typical + reach, 4)}"
        return ElicitorError(
            f"This is narrower than chance allows, or only as wide, so no prior predicts it. Even "
            f"if the true {known} for certain, luck would give {luck}, 9 times in 10. "
            "Make the answer wider than that, on both sides."
        )


def whole_of_bounds(bounds: Bounds) -> float | None:
    """The value that means "all", if the bounds are those of a whole proportion."""
    low, high = bounds.limits
    return high if low == 0 and high in (1, 100) else None


def _angles(chances: Floats) -> Floats:
    """A miss counts for more in a tail."""
    return np.arcsin(np.sqrt(chances))
