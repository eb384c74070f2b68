"""The score test of two proportions: pooled, or Farrington and Manning's for a margin."""

from typing import Literal, NamedTuple, TypeVar

import numpy as np
import scipy

from elicitor.distributions import Floats

Contrast = Literal["difference", "ratio", "odds-ratio"]
Rates = TypeVar("Rates", float, Floats)


def treated_rate(contrast: Contrast, value: float, control: Rates, whole: float = 1) -> Rates:
    """The rate whose `contrast` with `control` is `value`. It may lie outside 0 to `whole`."""
    if contrast == "difference":
        return control + value
    scaled = control * value
    return scaled if contrast == "ratio" else whole * scaled / (whole - control + scaled)


class ScoreTest(NamedTuple):
    """Whether the treated rate's `contrast` with the control rate is beyond `null`."""

    contrast: Contrast
    null: float
    #: 1 if it must be above `null`, and -1 if below.
    direction: int
    #: One-sided.
    alpha: float

    def terms(self, treated: Floats, control: Floats, allocation: float) -> tuple[Floats, ...]:
        """The score, its critical value, and its sd at these rates, for one control patient."""
        first, second = (
            rate.clip(1e-15, 1 - 1e-15) for rate in self._null_rates(treated, control, allocation)
        )
        a, b = self._slope(first), self._slope(second)

        def sd(p: Floats, q: Floats) -> Floats:
            return np.asarray(np.sqrt(a**2 * p * (1 - p) / allocation + b**2 * q * (1 - q)))

        if self.contrast == "difference":
            score = treated - control - self.null
        else:
            score = a * (treated - first) - b * (control - second)
        critical = -scipy.special.ndtri(self.alpha) * sd(first, second)
        # Rounding must not move a rate that is on the margin to either side of it.
        score = np.where(np.abs(score) < 1e-14, 0, score)
        return self.direction * score, critical, sd(treated, control)

    def _slope(self, rates: Floats) -> Floats | float:
        """The derivative of the contrast's link."""
        if self.contrast == "difference":
            return 1.0
        return 1 / rates if self.contrast == "ratio" else 1 / (rates * (1 - rates))

    def _null_rates(self, p: Floats, q: Floats, allocation: float) -> tuple[Floats, Floats]:
        """The likeliest treated and control rates whose contrast is `null`."""
        null, r = self.null, 1 / allocation
        events, patients = p + r * q, 1 + r
        if self.contrast == "odds-ratio":
            b = null + r - events * (null - 1)
            control = 2 * events / (b + _root(b**2 + 4 * r * (null - 1) * events))
            return treated_rate("odds-ratio", null, control), control
        if self.contrast == "ratio":
            b = null * (1 + r * q) + r + p
            treated = 2 * null * events / (b + _root(b**2 - 4 * patients * null * events))
            return treated, treated / null
        if null == 0:
            return events / patients, events / patients
        # The middle root of a cubic, x³ + 3bx² + 3cx + 2d.
        b = -(patients + events + null * (r + 2)) / (3 * patients)
        c = (null**2 + null * (2 * p + patients) + events) / (3 * patients)
        d = -p * null * (1 + null) / (2 * patients)
        radius = np.maximum(_root(b**2 - c), 1e-50)
        angle = np.arccos(((b**3 - 1.5 * b * c + d) / radius**3).clip(-1, 1))
        treated = 2 * radius * np.cos((np.pi + angle) / 3) - b
        return treated, treated - null


def _root(values: Floats) -> Floats:
    return np.asarray(np.sqrt(values.clip(min=0)))
