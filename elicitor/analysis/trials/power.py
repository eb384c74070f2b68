"""The power of a trial's test in each of many scenarios: pairs of an effect and a nuisance."""

import math
from functools import cached_property

import numpy as np
import scipy

from elicitor.analysis.trials.design import SD_EXPONENTS, TrialDesign
from elicitor.analysis.trials.exact import SMALL, Sizes, exact_power, is_small
from elicitor.analysis.trials.t_test import t_power, t_totals
from elicitor.distributions import Floats

_MOST_KEPT = 100_000


class Scenarios:
    """With a size of n analysed, a z test's power is Φ(signal × √n − hurdle)."""

    #: Positive where the treatment is better than the null hypothesis says, and 0 on that null.
    signals: Floats
    hurdles: Floats

    def __init__(self, design: TrialDesign, effects: Floats, nuisances: Floats) -> None:
        self.design, self.effects, self.nuisances = design, effects, nuisances
        self._critical = -float(scipy.special.ndtri(design.false_success))
        self._known: dict[float, Floats] = {}

    def powers(self, size: float) -> Floats:
        """Do not change these. Searches come back to a size, so the last few are kept."""
        if size not in self._known:
            if len(self._known) * self.signals.size > _MOST_KEPT:
                self._known.clear()
            self._known[size] = self._powers(size * self.design.analysed)
        return self._known[size]

    def sizes(self) -> Floats:
        """The sizes that give the design's power, or infinity."""
        return self._sizes() / self.design.analysed

    def _powers(self, n: float) -> Floats:
        return np.asarray(scipy.special.ndtr(self.signals * math.sqrt(n) - self.hurdles))

    def _sizes(self) -> Floats:
        needed = (self.hurdles + scipy.special.ndtri(self.design.power)).clip(min=0)
        with np.errstate(all="ignore"):
            return np.where(self.signals > 0, (needed / self.signals) ** 2, math.inf)

    def summed(self, size: float) -> bool:
        """Whether powers near this size are sums over outcomes, which `sizes` cannot invert."""
        return False

    def thinned(self, count: int) -> "Scenarios":
        """About `count` of the scenarios, spread evenly over their powers."""
        stride = max(self.signals.size // count, 1)
        kept = (self.signals / self.hurdles).argsort()[stride // 2 :: stride]
        return type(self)(self.design, self.effects[kept], self.nuisances[kept])


class _Means(Scenarios):
    #: The patients in both arms without whom the sd cannot be estimated.
    _FEWEST = 4

    def __init__(self, design: TrialDesign, effects: Floats, nuisances: Floats) -> None:
        super().__init__(design, effects, nuisances)
        per_sd = nuisances.clip(1e-140, 1e140) ** -SD_EXPONENTS[design.spread_scale]
        benefits = design.direction * (effects.clip(-1e140, 1e140) - design.null)
        self.signals = benefits * per_sd / math.sqrt(1 + 1 / design.allocation)
        self.hurdles = np.full_like(self.signals, self._critical)

    def _powers(self, n: float) -> Floats:
        if self.design.test == "z":
            return super()._powers(n)
        if (total := n * (1 + self.design.allocation)) < self._FEWEST:
            return np.zeros_like(self.signals)
        return t_power(self.signals * math.sqrt(n), total - 2, self.design.false_success)

    def _sizes(self) -> Floats:
        design, sizes, both = self.design, super()._sizes(), 1 + self.design.allocation
        if design.test == "z":
            return sizes
        return t_totals(both * sizes, design.false_success, design.power, self._FEWEST) / both


class _Proportions(Scenarios):
    def __init__(self, design: TrialDesign, effects: Floats, nuisances: Floats) -> None:
        super().__init__(design, effects, nuisances)
        control = nuisances.clip(1e-12, 1 - 1e-12)
        self._rates = design.treated_rates(effects, control).clip(0, 1), control
        self._test = design.score_test
        scores, criticals, sds = self._test.terms(*self._rates, design.allocation)
        self.signals, self.hurdles = scores / sds, criticals / sds

    def _powers(self, n: float) -> Floats:
        if not self._summed(n):
            return super()._powers(n)
        arms, (treated, control) = self._arms(n), self._rates
        if sum(arms) <= 4 * SMALL:
            return exact_power(treated, control, arms, self._test)
        small = is_small(treated, control, arms)
        powers = np.empty_like(treated) if small.all() else super()._powers(n)
        powers[small] = exact_power(treated[small], control[small], arms, self._test)
        return powers

    def summed(self, size: float) -> bool:
        return self._summed(size * self.design.analysed)

    def _summed(self, n: float) -> bool:
        if self.design.test != "t":
            return False
        arms = self._arms(n)
        return sum(arms) <= 4 * SMALL or bool(is_small(*self._extremes, arms).any())

    def _arms(self, n: float) -> Sizes:
        return max(round(n * self.design.allocation), 1), max(round(n), 1)

    @cached_property
    def _extremes(self) -> tuple[Floats, Floats]:
        """The rates with the fewest events and the most."""
        treated, control = self._rates
        events = treated * self.design.allocation + control
        ends = [events.argmin(), events.argmax()]
        return treated[ends], control[ends]


class _Hazards(Scenarios):
    """The log-rank test under proportional hazards, by Schoenfeld's approximation."""

    def __init__(self, design: TrialDesign, effects: Floats, nuisances: Floats) -> None:
        super().__init__(design, effects, nuisances)
        benefits = design.direction * (design.log_hazard_ratios(effects) - math.log(design.null))
        benefits[np.abs(benefits) < 1e-14] = 0
        self.signals = benefits * math.sqrt(design.allocation) / (1 + design.allocation)
        self.hurdles = np.full_like(self.signals, self._critical)


_OUTCOMES = {"normal": _Means, "binary": _Proportions, "time-to-event": _Hazards}


def scenarios(design: TrialDesign, effects: Floats, nuisances: Floats) -> Scenarios:
    return _OUTCOMES[design.outcome](design, effects, nuisances)
