"""One arm's extrapolation as a whole model: its data, its priors and its judgements."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import scipy

from elicitor.analysis.survival import models
from elicitor.analysis.survival.extrapolation import READINGS, SKETCH, Extrapolation
from elicitor.analysis.survival.grid import level_of
from elicitor.codegen.model import ModelScript, as_model
from elicitor.codegen.numbers import number
from elicitor.codegen.refusal import Refusal
from elicitor.codegen.script import Item, Script
from elicitor.codegen.targets import find_target
from elicitor.distributions import Beta, Prior, parts_of
from elicitor.fitting.mixtures.approximate import approximate
from elicitor.numerals import percent, significant
from elicitor.study import anonymity
from elicitor.study.model import Study
from elicitor.study.sources import Sources
from elicitor.study.survival_plan import SurvivalArm, SurvivalPlan

_PIECES, _DIGITS = 32, 10
#: Keep a log finite where a sampler tries an absurd value.
_TINY, _SMALL = "1.0E-30", "1.0E-12"


class _Dialect(NamedTuple):
    #: A standard Gamma's probability below `x`.
    below: str
    log_gamma: str = "loggam({})"
    between: str = "min(max({}, 0), {})"


_DIALECTS = {
    "jags": _Dialect("pgamma({x}, {shape}, 1)"),
    "bugs": _Dialect("gammap({shape}, {x})"),
    "stan": _Dialect("gamma_p({shape}, {x})", "lgamma({})", "fmin(fmax({}, 0), {})"),
}
TARGET_KEYS = tuple(_DIALECTS)


def export_arm(study: Study, plan: SurvivalPlan, arm: SurvivalArm, target: str) -> Script:
    """From the final priors. No expert is named in it."""
    script = export_curve(plan.curve_from(Sources(study), arm), target, [plan.end])
    units = f" Times are in {plan.units}." * bool(plan.units)
    script.head(anonymity.redactor(study).asked(f"{plan.name}: {arm.name}.{units}"))
    return script


def export_curve(curve: Extrapolation, target: str, times: Sequence[float] = ()) -> Script:
    """It monitors survival at the judged times, and at any further `times`."""
    script = find_target(target)(whole=True)
    if script.key not in TARGET_KEYS:
        raise Refusal(f"{script.title} cannot hold a survival model. Use JAGS, BUGS or Stan.")
    if curve.model == models.AVERAGE:
        key, weight = max(curve.weights().items(), key=lambda pair: pair[1])
        script.approximations.append(
            f"This is not the average over models, but the {models.MODELS[key].title} model, "
            f"which has {percent(weight, mark='.')} of its weight. Export the others by name."
        )
        curve = Extrapolation(curve.data, key, curve.judged, curve.reading, curve.life_table)
    if (script.key, curve.model) == ("bugs", "generalised-gamma"):
        raise Refusal(
            "OpenBUGS stops while it samples the generalised Gamma. "
            "Use JAGS or Stan, or name another model."
        )
    if curve.life_table:
        script.approximations.append(
            "The life table’s floor is not in this model. The workbook of curves has it."
        )
    _Writer(as_model(script, "survival model"), curve).write(times)
    script.head(f"{models.MODELS[curve.model].title} survival: {curve.data.describe()}.")
    script.head(*[f"{READINGS[curve.reading]}."] * bool(curve.judged))
    script.head(*(f"APPROXIMATION. {each}" for each in script.approximations))
    return script


class _Writer:
    def __init__(self, model: ModelScript, curve: Extrapolation) -> None:
        self.model, self.curve, self.key = model, curve, curve.model
        self.dialect = _DIALECTS[model.key]
        self._hazards: dict[float, str] = {}
        self._shares: list[str] = []

    def write(self, times: Sequence[float]) -> None:
        model, judged = self.model, self.curve.judged
        self._priors()
        self._data()
        if judged:
            self._first_judgement()
        for before, each in pairwise(judged):
            title = f"share_{_named(each.time)}"
            if self.curve.reading == "factor":
                model.gap()
                model.comment("A further factor, on the share of those alive at the time before.")
                gap = f"{self._hazard_at(each.time)} - {self._hazard_at(before.time)}"
                self._expert(title, each.prior, model.intermediate(f"{title} hazard", gap))
            else:
                self._shares.append(model.add(Item(title, each.prior)))
        model.gap()
        monitored = {*(each.time for each in judged), *times} or {self.curve.data.follow_up}
        for time in sorted(monitored):
            model.deterministic(model.names.claim(f"survival_{_named(time)}"), self._survival(time))

    def _priors(self) -> None:
        model, curve, claim = self.model, self.curve, self.model.names.claim
        ((kind, rows, at),) = curve.curves(SKETCH).groups
        weights = curve.curves(SKETCH).weights
        # The start is the curve nearest the middle of them all.
        columns = np.array(at[: kind.size])
        distance = ((columns.T - np.median(columns, axis=1)) / columns.std(axis=1).clip(1e-9)) ** 2
        row = distance.sum(axis=1).argmin() if weights is None else weights[rows].argmax()
        start, unit = columns[:, row].tolist(), curve.data.follow_up
        model.comment("Vague priors. The location moves the curve along the log of time.")
        location = significant(start[0] + math.log(unit), 6)
        sd = number(models.LOCATION_SD)
        model.stochastic(claim("mu"), "normal", location, mean="0", sd=sd)
        if self.key == "gompertz":
            sd = number(models.GOMPERTZ_SD / unit, _DIGITS)
            model.stochastic(
                claim("shape"), "normal", significant(start[1] / unit, 6), mean="0", sd=sd
            )
        elif kind.size > 1:
            each, shape = number(models.SHAPE_GAMMA), significant(math.exp(start[1]), 6)
            model.stochastic(claim("shape"), "gamma", shape, shape=each, rate=each)
        if kind.size == 3:
            q = significant(math.copysign(max(abs(start[2]), 0.1), start[2]), 6)
            model.stochastic(claim("Q"), "normal", q, mean="0", sd=number(models.Q_SD))
            model.intermediate("rising", model.maths.call("step", "Q"))
            model.comment("Q is kept just clear of 0, where rounding would swamp the density.")
            model.deterministic(claim("Q_clear"), "Q + (2 * rising - 1) * 1.0E-4", monitor=False)
            model.intermediate("k", "1 / (Q_clear * Q_clear)")
        model.monitors += ["mu", "shape", "Q"][: kind.size]

    def _data(self) -> None:
        model, (times, events, censored) = self.model, self.curve.data.tally
        for title, counts in (("event", events), ("censored", censored)):
            if not counts.any():
                continue
            model.gap()
            model.comment(f"Each distinct {title} time, and how many patients had it.")
            size = model.datum(f"{title}_rows", int(np.count_nonzero(counts)))
            time = model.datum(f"{title}_time", times[counts > 0].tolist(), size)
            count = model.datum(f"{title}_count", counts[counts > 0].tolist(), size)
            with model.loop(size) as i:
                each = self._log_density if title == "event" else self._log_survival
                term = model.intermediate(f"{title} term", each(time + i))
                model.log_likelihood(title, f"{count}{i} * {term}")

    def _first_judgement(self) -> None:
        model, (time, prior), reading = self.model, self.curve.judged[0], self.curve.reading
        model.gap()
        model.comment(f"The experts’ density for survival at time {number(time)}.")
        hazard = self._hazard_at(time)
        self._expert("expert", prior, hazard)
        if reading == "prior":
            model.comment("It replaces the vague prior on mu, so the change of variable counts.")
            slope = self._log_density(number(time, _DIGITS))
            slope = f"log({hazard}) - {hazard}" if self.key == "gompertz" else slope
            twice = number(2 * models.LOCATION_SD**2)
            model.log_likelihood(
                "change", f"{model.intermediate('slope', slope)} + mu * mu / {twice}"
            )
        elif reading == "seen":
            self._divide_out_the_data(prior, hazard)

    def _divide_out_the_data(self, prior: Prior, hazard: str) -> None:
        model = self.model
        model.gap()
        model.comment(
            "The experts have seen the data, so what the data alone say about that survival is "
            "divided out. Its log density is this cubic spline in the log cumulative hazard. "
            "After changing the data or the priors, export again."
        )
        low, high = level_of(prior.ppf([1 - 1e-6, 1e-6]))
        knots = np.linspace(low - 0.05, high + 0.05, _PIECES + 1)
        heights = knots - np.exp(knots) - self.curve.grid(self.key).log_density(knots)
        level = model.intermediate("level", f"log({hazard})")
        size = model.datum("pieces", _PIECES)
        columns = (knots[:-1], *scipy.interpolate.CubicSpline(knots, heights).c[:3])
        knot, cube, square, line = (
            model.datum(title, [significant(x, _DIGITS) for x in column], size)
            for title, column in zip(("knot", "cubic", "quadratic", "linear"), columns, strict=True)
        )
        with model.loop(size) as i:
            width = number(knots[1] - knots[0], _DIGITS)
            x = model.intermediate(
                "along", self.dialect.between.format(f"{level} - {knot}{i}", width)
            )
            model.log_likelihood(
                "seen", f"{x} * ({line}{i} + {x} * ({square}{i} + {x} * {cube}{i}))"
            )

    def _expert(self, title: str, prior: Prior, hazard: str) -> None:
        """Add a mixture of Betas' log density, at the survival with this cumulative hazard."""
        if prior.atoms:
            raise Refusal(
                "A sampler cannot hold a point mass on survival. Write the workbook of curves, "
                "which has it exactly."
            )
        if not all(isinstance(part, Beta) for _, part in parts_of(prior)):
            found = approximate(prior, lower=0, upper=1, family="beta")
            prior = found.prior
            self.model.approximations.append(
                "A mixture of Betas stands in for a judgement. Its cumulative probabilities "
                f"differ by at most {percent(found.error, mark='.')}."
            )
        dead, terms = self.model.intermediate(f"{title} dead", f"log(1 - exp(-{hazard}))"), []
        for weight, part in parts_of(prior):
            a, b = part.parameters["alpha"], part.parameters["beta"]
            constant = number(math.log(weight) - scipy.special.betaln(a, b), _DIGITS)
            first, second = (f"({number(x, _DIGITS)} - 1)" for x in (a, b))
            terms.append(f"{constant} - {first} * {hazard} + {second} * {dead}")
        if terms[1:]:
            total = "1.0E-90"
            for term in terms:
                total = self.model.intermediate(f"{title} sum", f"{total} + exp({term})")
            terms = [f"log({total})"]
        self.model.log_likelihood(title, terms[0])

    def _survival(self, time: float) -> str:
        times = [each.time for each in self.curve.judged]
        if not self._shares or time <= times[0]:
            return f"exp(-{self._hazard_at(time)})"
        last = min(sum(each < time for each in times), len(self._shares))
        factors = [f"exp(-{self._hazard_at(times[0])})", *self._shares[:last]]
        if time != times[last]:
            start, stop, own = map(self._hazard_at, (times[last - 1], times[last], time))
            factors[-1] = f"pow({factors[-1]}, ({own} - {start}) / ({stop} - {start} + {_SMALL}))"
        return " * ".join(factors)

    def _hazard_at(self, time: float) -> str:
        if time not in self._hazards:
            code = f"{_SMALL} - ({self._log_survival(number(time, _DIGITS))})"
            self._hazards[time] = self.model.intermediate(f"hazard {_named(time)}", code)
        return self._hazards[time]

    def _below(self, shape: str, x: str) -> str:
        """OpenBUGS takes only nodes as the arguments of this function."""
        node = self.model.intermediate("scaled time", x)
        return self.dialect.below.format(shape=shape, x=node)

    def _standard(self, time: str) -> str:
        plain = self.key in ("exponential", "gamma")
        return f"(log({time}) - mu)" if plain else f"(shape * (log({time}) - mu))"

    def _log_survival(self, time: str) -> str:
        z = self._standard(time)
        match self.key:
            case "gompertz":
                return f"exp(-mu) * (1 - exp(shape * {time})) / shape"
            case "log-logistic":
                return f"-log(1 + exp{z})"
            case "log-normal":
                return f"log({self.model.phi.format(f'-{z}')} + {_TINY})"
            case "gamma":
                return f"log(1 - {self._below('shape', f'exp{z}')} + {_TINY})"
            case "generalised-gamma":
                chance = self._below("k", f"k * exp(Q_clear * {z})")
                return f"log(rising + (1 - 2 * rising) * {chance} + {_TINY})"
        return f"-exp{z}"

    def _log_density(self, time: str) -> str:
        """Up to a constant."""
        z, log_gamma = self._standard(time), self.dialect.log_gamma.format
        return {
            "exponential": f"{z} - exp{z}",
            "weibull": f"log(shape) + {z} - exp{z}",
            "gamma": f"shape * {z} - exp{z} - {log_gamma('shape')}",
            "gompertz": f"shape * {time} - mu + {self._log_survival(time)}",
            "log-logistic": f"log(shape) + {z} - 2 * log(1 + exp{z})",
            "log-normal": f"log(shape) - pow({z}, 2) / 2",
            "generalised-gamma": f"log(shape) + (k - 0.5) * log(k) - {log_gamma('k')} "
            f"+ k * (Q_clear * {z} - exp(Q_clear * {z}))",
        }[self.key]


def _named(time: float) -> str:
    return f"{time:.10g}".replace(".", "_")
