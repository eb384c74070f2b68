"""What a finished trial shows."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
import scipy

from elicitor.analysis.trials.bayesian.arm import Arm
from elicitor.analysis.trials.bayesian.decisions import contrast_of
from elicitor.analysis.trials.bayesian.outcomes import Outcome
from elicitor.analysis.trials.bayesian.rules import (
    Above,
    Condition,
    Rule,
    direction_of,
    require_possible,
)
from elicitor.analysis.trials.design import require_chance
from elicitor.analysis.trials.score_test import Contrast, treated_rate
from elicitor.distributions import Floats, PointMass, Prior

Decision = Literal["go", "between", "no-go"]


class Reading(NamedTuple):
    """What a rule is about: the contrast of two arms, or the value in one."""

    outcome: Outcome
    contrast: Contrast
    arms: int

    @property
    def subject(self) -> str:
        return self.contrast.replace("-", " ") if self.arms == 2 else self.outcome.kind.value

    @property
    def limits(self) -> tuple[float, float]:
        low, high = self.outcome.limits
        if self.arms == 1:
            return low, high
        return (-high, high) if self.contrast == "difference" else (0, math.inf)

    @property
    def inner_contrast(self) -> Contrast:
        return self.contrast if self.arms == 2 else "difference"

    def inward(self, value: float) -> float:
        if self.inner_contrast != "difference":
            return value
        return float(self.outcome.inward(np.array(value)))

    def treated_at(self, value: float, control: Floats) -> Floats:
        """The treated values whose contrast with `control` is `value`. They may be impossible."""
        return treated_rate(self.contrast, value, control, self.outcome.whole)

    def between(self, treated: float, control: float) -> float:
        """The contrast of two true values."""
        if self.contrast == "difference":
            return treated - control
        whole = self.outcome.whole
        odds = (whole - control, whole - treated) if self.contrast == "odds-ratio" else (1, 1)
        return treated * odds[0] / (control * odds[1]) if control * odds[1] else math.inf

    def describe(self, rule: Rule) -> str:
        return " and ".join(each.describe(self.subject) for each in rule)

    def require_possible(self, rule: Rule, name: str) -> None:
        require_possible(rule, self.limits, self.subject, name)


def decide(rule: Rule, no_go: Rule, above: dict[float, float]) -> Decision:
    """`above` holds the posterior chance of being above each condition's value."""

    def met(each: Condition) -> bool:
        return (above[each.value] > each.bar) == isinstance(each, Above)

    if all(map(met, rule)):
        return "go"
    stops = all(map(met, no_go)) if no_go or not direction_of(rule) else not any(map(met, rule))
    return "no-go" if stops else "between"


@dataclass(frozen=True)
class Finding:
    """The posterior of a trial's contrast, and the decision."""

    reading: Reading
    #: Each arm's, on proportions and not percentages, and on log ratios.
    posteriors: tuple[Prior, ...]
    rule: Rule
    no_go: Rule

    def __repr__(self) -> str:
        chances = ", ".join(f"{each:.4g}" for each in self.probabilities)
        return f"Finding({self.decision}: probabilities {chances}; median {self.ppf(0.5):.4g})"

    @cached_property
    def _arms(self) -> list[Arm]:
        nothing = self.reading.outcome.planned(0)
        return [Arm(prior, nothing) for prior in (*self.posteriors, PointMass(0))[:2]]

    def sf(self, value: float) -> float:
        """The posterior chance that the contrast is above `value`."""
        reading, (low, high), none = self.reading, self.reading.limits, np.zeros(1)
        if not low < value < high:
            return float(value <= low)
        treated, control = self._arms
        contrast = contrast_of(treated, control, reading.inner_contrast, reading.inward(value))
        return float(contrast.chances(none, none).clip(0, 1).item())

    def cdf(self, value: float) -> float:
        """The posterior chance that the contrast is at most `value`."""
        return 1 - self.sf(value)

    def ppf(self, p: float) -> float:
        """The contrast that has posterior chance `p` below it."""
        require_chance(p, "A probability")
        outcome, reading = self.reading.outcome, self.reading
        if reading.arms == 1:
            inner = float(self.posteriors[0].ppf(p))
            return math.exp(inner) if outcome.logged else inner * outcome.whole
        tail = min(p, 1 - p) / 2.5
        treated, control = (outcome.whole * each.ppf([tail, 1 - tail]) for each in self.posteriors)
        ends = np.array([reading.between(treated[i], control[1 - i]) for i in (0, 1)])
        logged = reading.contrast != "difference"
        low, high = np.log(ends.clip(1e-30, 1e30)) if logged else ends

        def excess(place: float) -> float:
            return self.cdf(math.exp(place) if logged else place) - p

        if excess(low) >= 0 or excess(high) <= 0:
            place = low if excess(low) >= 0 else high
        else:
            place = scipy.optimize.brentq(excess, low, high, xtol=1e-8 * (high - low))
        return math.exp(place) if logged else float(place)

    @cached_property
    def above(self) -> dict[float, float]:
        """The chance of being above each value that a condition names."""
        return {value: self.sf(value) for value in {each.value for each in self.rule + self.no_go}}

    def probability(self, condition: Condition) -> float:
        """The posterior chance of what `condition` is about."""
        above = self.above.get(condition.value) or self.sf(condition.value)
        return above if isinstance(condition, Above) else 1 - above

    @property
    def probabilities(self) -> tuple[float, ...]:
        """For each condition of the rule."""
        return tuple(map(self.probability, self.rule))

    @property
    def decision(self) -> Decision:
        return decide(self.rule, self.no_go, self.above)
