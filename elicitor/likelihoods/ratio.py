"""An estimated ratio, whose log is Normal."""

import math
from functools import cached_property
from typing import Self

import numpy as np
from msgspec.structs import replace

from elicitor.distributions import Bounds, Floats, LogNormal, Normal, Prior, Transformed
from elicitor.likelihoods.conjugacy import improper_form, seen_as, simplest, uncut
from elicitor.likelihoods.information import NormalInformation
from elicitor.likelihoods.likelihood import (
    ClosedForm,
    Context,
    Counting,
    Likelihood,
    about_so_many,
    four_figures,
    round_positive,
)
from elicitor.likelihoods.model import Model, Spelling, Statement, Sufficient
from elicitor.likelihoods.normal import NormalData
from elicitor.numerals import plain

#: The sd of one event's evidence about a log odds, rate or hazard ratio.
EVENT_SD = 2.0


class RatioEstimate(Likelihood, frozen=True, tag="ratio"):
    """An estimated odds, rate or hazard `ratio`, and `log_se`, the standard error of its log.

    >>> after = el.update(el.LogNormal(0, 0.3), el.RatioEstimate(ratio=0.64, log_se=0.3))
    >>> round(float(after.ppf(0.5)), 3)
    0.8
    """

    ratio: float
    log_se: float

    title = "An estimated ratio (Normal on its log)"
    about = "scale"
    labels = {"ratio": "Ratio", "log_se": "Standard error of its log"}
    counting = Counting(
        "Events in two groups (a ratio)",
        "Events behind a log ratio",
        "log ratio",
        "events",
    )
    quantity_kind = "ratio"
    reference = "jeffreys-scale"

    def __post_init__(self) -> None:
        self._positive("ratio", "The ratio")
        self._positive("log_se", "The standard error of the log")

    @classmethod
    def example(cls, middle: float, spread: float, context: Context) -> Self:
        return cls(round_positive(middle), 0.3)

    def describe(self) -> str:
        return (
            f"a ratio of {plain(self.ratio, 4)} whose log has standard error {plain(self.log_se)}"
        )

    def pointing_to(self, value: float) -> Self:
        return replace(self, ratio=value) if value > 0 else self

    def times(self, factor: float) -> Self:
        return replace(self, log_se=four_figures(self.log_se / math.sqrt(factor)))

    @cached_property
    def on_log_scale(self) -> NormalData:
        return NormalData(math.log(self.ratio), self.log_se)

    @property
    def estimate(self) -> float:
        return self.ratio

    @cached_property
    def confidence(self) -> tuple[Prior, Prior]:
        return (Transformed(self.on_log_scale.confidence[0], "exp"),) * 2

    def log_likelihood(self, x: Floats) -> Floats:
        return self.on_log_scale.log_likelihood(np.log(x))

    def plus(self, other: Self) -> Self:
        both = self.on_log_scale.plus(other.on_log_scale)
        return replace(self, ratio=math.exp(both.mean), log_se=both.standard_error)

    def conjugate_update(self, prior: Prior) -> Prior | None:
        logs = self.on_log_scale
        if improper_form(prior) == "inverse":
            return LogNormal(logs.mean, logs.sd)
        if not (base := _normal_log(uncut(prior))):
            return None
        both = logs.combined(base.mean, base.sd)
        return LogNormal(both.mean, both.sd)

    @classmethod
    def lacks(cls, bounds: Bounds) -> str:
        """A quantity that can be negative is read as the log of a ratio."""
        return ""

    @classmethod
    def can_be_imagined(cls, bounds: Bounds) -> bool:
        return bounds.lower != 0 and None in (bounds.lower, bounds.upper)

    @classmethod
    def information(cls, context: Context) -> NormalInformation:
        if context.bounds.limits[0] >= 0:
            return NormalInformation(EVENT_SD, transform="log", reading="on the log of this ratio")
        return NormalInformation(EVENT_SD, reading="reading this quantity as a log ratio")

    @classmethod
    def in_words(cls, size: float, centre: float, context: Context) -> tuple[str, str]:
        events = about_so_many(size, "event")
        return f"{events} in a study of two equal groups", "events (4 / variance)"

    def result_cdf(self, y: Floats, x: Floats) -> Floats:
        return self.on_log_scale.result_cdf(np.log(y), np.log(x))

    def result_logpdf(self, y: Floats, x: Floats) -> Floats:
        return self.on_log_scale.result_logpdf(np.log(y), np.log(x))

    def stabilised(self, x: Floats) -> Floats:
        return np.log(x) / self.log_se

    def unstabilised(self, z: Floats) -> Floats:
        return np.exp(z * self.log_se)

    def conjugate_predictive(self, prior: Prior) -> ClosedForm | None:
        base = _normal_log(simplest(prior))
        if not (base and (logs := self.on_log_scale.conjugate_predictive(base))):
            return None
        logpdf, cdf = logs
        assert cdf
        return ClosedForm(lambda y: logpdf(np.log(y)), lambda y: cdf(np.log(y)))

    def model(self, spell: Spelling) -> Model:
        summary = {"m": spell.log(spell.number(self.ratio)), "se": spell.number(self.log_se)}
        return Model(
            {"log_ratio": self.on_log_scale.mean, "se": self.log_se},
            (Statement("log_ratio", "normal", {"mean": spell.log("{q}"), "sd": "{se}"}),),
            sufficient=Sufficient("normal", summary, "log"),
        )


def _normal_log(core: Prior) -> Normal | None:
    base = seen_as(core, "log") if core.support[0] >= 0 else None
    return base if isinstance(base, Normal) else None
