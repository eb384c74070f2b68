"""Successes in trials."""

import math
from functools import cached_property
from typing import Self

import numpy as np
import scipy
from msgspec.structs import replace

from elicitor.distributions import Beta, Floats, PointMass, Prior, affine
from elicitor.distributions.improper import GAMMA_SHAPES
from elicitor.errors import ElicitorError
from elicitor.likelihoods.conjugacy import (
    beta_between,
    improper_form,
    require_proper,
    simplest,
    uncut,
)
from elicitor.likelihoods.data import whole_of
from elicitor.likelihoods.information import BetaInformation
from elicitor.likelihoods.likelihood import (
    LOG_OF_ZERO,
    ClosedForm,
    Context,
    Counting,
    Forecast,
    about_so_many,
    scaled_count,
    whole_size,
)
from elicitor.likelihoods.model import Model, Spelling, Statement, Sufficient
from elicitor.likelihoods.proportions import Proportions
from elicitor.numerals import counted, plain


class Binomial(Proportions, frozen=True, tag="binomial"):
    """`successes` in `trials`. The quantity is the chance of a success.

    `per` is 100 if the quantity is a percentage. Left out, the prior's bounds decide.

    >>> el.update(el.Beta(1, 1), el.Binomial(successes=22, trials=29)).describe()
    'Beta(23, 8)'
    """

    successes: int
    trials: int

    title = "Successes in trials (binomial)"
    labels = {"successes": "Successes", "trials": "Trials"}
    counting = Counting(title, "Successes in trials", "proportion", "trials")
    forecast = Forecast(
        "How many, out of a group",
        "Number out of {size} {noun}",
        "Out of {size} {noun}, expect about {median}.",
        size="Out of",
        usual_size=100,
    )
    discrete = True

    def __post_init__(self) -> None:
        super().__post_init__()
        self._count("successes", "The number of successes")
        self._count("trials", "The number of trials")
        if self.successes > self.trials:
            raise ElicitorError(
                f"There cannot be more successes ({self.successes}) than trials ({self.trials}). "
                "Lower the successes or raise the trials."
            )

    @classmethod
    def example(cls, middle: float, spread: float, context: Context) -> Self:
        return cls(round(20 * middle / (whole_of(context.bounds.limits, context.units) or 1)), 20)

    def describe(self) -> str:
        successes = counted(self.successes, "success", "successes")
        return f"{successes} in {counted(self.trials, 'trial')}"

    def pointing_to(self, value: float) -> Self:
        return replace(self, successes=round(min(max(value / self.whole, 0), 1) * self.trials))

    def times(self, factor: float) -> Self:
        trials = scaled_count(self.trials, factor)
        return replace(self, successes=round(self.estimate / self.whole * trials), trials=trials)

    @property
    def failures(self) -> int:
        return self.trials - self.successes

    @property
    def estimate(self) -> float:
        return self.whole * (self.successes / self.trials if self.trials else 0.5)

    @property
    def step(self) -> float:
        return self.whole / max(self.trials, 1)

    @cached_property
    def confidence(self) -> tuple[Prior, Prior]:
        wins, losses, whole = self.successes, self.failures, self.whole
        return (
            affine(Beta(wins, losses + 1), scale=whole) if wins else PointMass(0),
            affine(Beta(wins + 1, losses), scale=whole) if losses else PointMass(whole),
        )

    def log_likelihood(self, x: Floats) -> Floats:
        p = x / self.whole
        return scipy.special.xlogy(self.successes, p) + scipy.special.xlog1py(self.failures, -p)

    def plus(self, other: Self) -> Self:
        successes = self.successes + other.successes
        return replace(self, successes=successes, trials=self.trials + other.trials)

    def exact_update(self, prior: Prior) -> tuple[Prior, float] | None:
        if type(prior) is not Beta or self.whole != 1:
            return None
        a, b = prior.alpha + self.successes, prior.beta + self.failures
        log_beta = scipy.special.betaln
        return Beta(a, b), float(log_beta(a, b) - log_beta(prior.alpha, prior.beta))

    def conjugate_update(self, prior: Prior) -> Prior | None:
        form = improper_form(prior)
        if form == "haldane" and prior.support == self.domain:
            require_proper(min(self.successes, self.failures), "one success and one failure")
            shapes = 0.0, 0.0
        elif form in GAMMA_SHAPES:
            require_proper(GAMMA_SHAPES[form] + self.successes, "one success")
            shapes = GAMMA_SHAPES[form], 1.0
        elif beta := beta_between(uncut(prior), *self.domain):
            shapes = beta.alpha, beta.beta
        else:
            return None
        return affine(Beta(shapes[0] + self.successes, shapes[1] + self.failures), 0, self.whole)

    @classmethod
    def information(cls, context: Context) -> BetaInformation:
        low, high = context.bounds.limits
        if whole := whole_of((low, high), context.units):
            return BetaInformation(0, whole)
        reading = f"reading {plain(low, 6)} as never and {plain(high, 6)} as always"
        return BetaInformation(low, high, reading=reading)

    @classmethod
    def in_words(cls, size: float, centre: float, context: Context) -> tuple[str, str]:
        successes = size * cls.information(context).share(centre)
        # Rounding must not hide the few failures of a prior near certainty.
        digits = 3 if size - successes < 1.5 and size >= 10 else 2
        seen = about_so_many(successes, "success", "successes", digits)
        return f"{seen} in {about_so_many(size, 'trial', digits=digits)}", "binomial trials"

    @classmethod
    def planned(cls, size: float, sigma: float | None = None) -> Self:
        return cls(0, whole_size(size))

    @property
    def result(self) -> float:
        return self.successes

    @property
    def results(self) -> tuple[float, float]:
        return 0.0, self.trials

    @property
    def offsets(self) -> Floats:
        return np.arange(-14.0, 15)

    def result_mean(self, x: Floats) -> Floats:
        return self.trials * x / self.whole

    def result_cdf(self, y: Floats, x: Floats) -> Floats:
        return scipy.special.betainc(self.trials - y, y + 1, 1 - x / self.whole)

    def result_logpdf(self, y: Floats, x: Floats) -> Floats:
        p = x / self.whole
        win, lose = np.maximum(np.log(p), LOG_OF_ZERO), np.maximum(np.log1p(-p), LOG_OF_ZERO)
        return self._log_ways(y) + y * win + (self.trials - y) * lose

    def _log_ways(self, y: Floats) -> Floats:
        return -scipy.special.betaln(y + 1, self.trials - y + 1) - math.log(self.trials + 1)

    @property
    def _stretch(self) -> float:
        return 2 * math.sqrt(self.trials + 4)

    def stabilised(self, x: Floats) -> Floats:
        return self._stretch * np.arcsin(np.sqrt(x / self.whole))

    def unstabilised(self, z: Floats) -> Floats:
        return self.whole * np.sin((z / self._stretch).clip(0, math.pi / 2)) ** 2

    def stabilised_result(self, y: Floats) -> Floats:
        return self.stabilised(self.whole * np.minimum((y + 0.5) / self.trials, 1))

    def conjugate_predictive(self, prior: Prior) -> ClosedForm | None:
        if not (beta := beta_between(simplest(prior), *self.domain)):
            return None
        a, b, log_beta = beta.alpha, beta.beta, scipy.special.betaln
        return ClosedForm(
            lambda y: self._log_ways(y) + log_beta(a + y, b + (self.trials - y)) - log_beta(a, b)
        )

    def model(self, spell: Spelling) -> Model:
        counts = Sufficient("beta", {"r": str(self.successes), "n": str(self.trials)})
        arguments = {"size": "{trials}", "chance": self._share(spell)}
        return Model(
            {"successes": self.successes, "trials": self.trials},
            (Statement("successes", "binomial", arguments),),
            sufficient=counts if self.whole == 1 else None,
        )
