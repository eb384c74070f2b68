"""What a meta-analysis implies, as priors: a new study's true value, and the heterogeneity."""

import math
from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import Any

import msgspec
import numpy as np
import scipy

from elicitor.analysis.meta.effects import Effect
from elicitor.analysis.meta.evidence import Evidence, StudyData, checked_studies, evidence_of
from elicitor.analysis.meta.grid import Grid, Tilt, posterior_grid
from elicitor.distributions import Floats, LogNormal, Normal, PointMass, Prior
from elicitor.distributions.mixture import continuous_parts, mixed
from elicitor.distributions.prior import StoredPrior, require_prior
from elicitor.distributions.tabulated import Tabulated
from elicitor.distributions.tails import Tail, Tails, power_tail
from elicitor.errors import ElicitorError
from elicitor.likelihoods.information import DivergingError
from elicitor.numerals import counted

_NORMAL_TAIL = Tail(1, 2.0, 0.5)


def require_tau(tau: Prior) -> None:
    if not require_prior(tau, "The heterogeneity's prior (tau)").proper or tau.support[0] < 0:
        fault = "goes below 0" if tau.proper else "is improper"
        raise ElicitorError(
            f"The heterogeneity is an sd, and needs a proper prior from 0 up, but "
            f"{tau.describe()} {fault}. Use one such as HalfNormal(1)."
        )


def require_mean(mean: Prior) -> None:
    if not isinstance(mean, Normal):
        raise ElicitorError(
            "The mean's prior must be Normal on the scale of the link, such as Normal(0, 2) "
            f"for log odds, but is {mean!r:.40}."
        )


class Hierarchy(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Each study's effect is Normal(mu, tau). `tau` and `mean` are the priors of tau and mu."""

    studies: tuple[StudyData, ...]
    tau: Prior
    mean: Prior

    def __post_init__(self) -> None:
        msgspec.structs.force_setattr(self, "studies", checked_studies(self.studies))
        require_tau(self.tau)
        require_mean(self.mean)

    @property
    def solved(self) -> tuple[Evidence, Grid]:
        return _solved(self)

    @property
    def tau_tail(self) -> Tail | None:
        """The upper tail of tau's posterior, or None if it is bounded."""
        if math.isfinite(self.tau.support[1]):
            return None
        tail = self.tau.tails[1]
        if tail > power_tail(math.inf):
            return tail
        # Far out, each study's likelihood falls as 1 / tau.
        own = tail.rate if tail.is_like(power_tail(1)) else 0.0
        return power_tail(own + self.solved[0].informative)

    def log_expectation(self, tilt: Tilt, power: float = 0.0) -> float:
        """The log of the posterior mean of exp(tilt(tau) + `power` × mu), on a grid of its own."""
        (evidence, grid), centre, sd = self.solved, self.mean.mean, self.mean.sd
        tilted = posterior_grid(evidence, self.tau, Normal(centre + power * sd * sd, sd), tilt)
        return power * centre + (power * sd) ** 2 / 2 + tilted.log_evidence - grid.log_evidence


@lru_cache(maxsize=8)
def _solved(model: Hierarchy) -> tuple[Evidence, Grid]:
    evidence = evidence_of(model.studies)
    return evidence, posterior_grid(evidence, model.tau, Normal(model.mean.mean, model.mean.sd))


class Predictive(StoredPrior, frozen=True, tag="meta-analytic"):
    """The true value in one more study."""

    model: Hierarchy

    @cached_property
    def effect(self) -> Effect:
        grid = self.model.solved[1]
        return Effect(grid, grid.logs)

    @cached_property
    def _evidence(self) -> Evidence:
        return self.model.solved[0]

    @property
    def support(self) -> tuple[float, float]:
        return self._evidence.link.bounds.limits

    @property
    def parameters(self) -> dict[str, Any]:
        return {}

    def describe(self) -> str:
        return (
            f"Meta-analytic prediction from {counted(len(self.model.studies), 'study', 'studies')}"
        )

    @property
    def tails(self) -> Tails:
        """With a tail of exp(-a × tau^b), an effect's is exp(-c × x^(2b / (2 + b)))."""
        tail = self.model.tau_tail or _NORMAL_TAIL._replace(level=2)
        if tail.level > 1:
            tail = _NORMAL_TAIL
        elif tail.level == 1:
            a, b = tail.rate, tail.shape
            tail = Tail(1, 2 * b / (2 + b), (0.5 + 1 / b) * (a * b) ** (2 / (2 + b)))
        tail = tail.exponentiated() if self._evidence.link.inverse else tail
        return tail, tail

    def _logpdf(self, x: Floats) -> Floats:
        link = self._evidence.link
        effects = link.forward(x)
        logs = self.effect.logpdf(effects) - np.log(link.slope(effects))
        return np.where(np.isfinite(effects), logs, -math.inf)

    def _cdf(self, x: Floats) -> Floats:
        return self.effect.tail(self._evidence.link.forward(x), 1)

    def _sf(self, x: Floats) -> Floats:
        return self.effect.tail(self._evidence.link.forward(x), -1)

    def _ppf(self, p: Floats) -> Floats:
        return self._evidence.link.backward(self.effect.quantile(p, 1))

    def _isf(self, p: Floats) -> Floats:
        return self._evidence.link.backward(self.effect.quantile(p, -1))

    def _rvs(self, count: int, rng: np.random.Generator) -> Floats:
        return self._evidence.link.backward(self.effect.draws(count, rng))

    @cached_property
    def nodes(self) -> tuple[Floats, Floats]:
        points, logs, lengths = self.effect.table
        masses = np.exp(logs) * lengths
        return self._evidence.link.backward(points), masses / masses.sum()

    def elir(self, variance: Callable[[Floats], Floats]) -> float:
        """Its ELIR, for data whose `variance` is at most quadratic.

        Integrated by parts, it settles even under HalfNormal(1), the heaviest prior that allows it.
        """
        link, (effects, logs, lengths) = self._evidence.link, self.effect.table
        if link.inverse and self.tails[0] < power_tail(1 - 1e-9):
            raise DivergingError("ELIR's integral diverges, as the heterogeneity's tail is heavy")
        step, x, slope = 1e-3 * lengths, link.backward(effects), link.slope(effects)
        with np.errstate(all="ignore"):
            above, below = (
                self.effect.logpdf(each) - np.log(link.slope(each))
                for each in (effects + step, effects - step)
            )
            scores = (above - below) / (2 * step * slope)
            rise = (variance(x + slope) - variance(x - slope)) / (2 * slope)
            terms = np.exp(logs) * lengths * scores * (scores * variance(x) + rise)
        return float(terms[(x < self.support[1] * (1 - 1e-12)) & (slope > 0)].sum())

    def has_moment(self, order: int) -> bool:
        return math.isfinite(self.support[1]) or self.tails[1].has_moment(order)

    def _moment(self, order: int, centre: float) -> float:
        if math.isfinite(self.support[1]):
            values, weights = self.nodes
            return float((weights @ (values - centre) ** order) ** (1 / order))
        if not self.has_moment(order):
            return math.inf
        with np.errstate(all="ignore"):
            return float(np.float64(self._unbounded_moment(order, centre)) ** (1 / order))

    def _unbounded_moment(self, order: int, centre: float) -> float:
        """From the grid, unless its edge still adds to the sum."""
        model, grid = self.model, self.model.solved[1]
        weights, square = np.exp(grid.logs), grid.tau[:, None] ** 2
        if self._evidence.link.inverse:
            means = np.exp(grid.mu + square / 2)
            terms = means if order == 1 else (means - centre) ** 2 + means**2 * np.expm1(square)
            if _settled(terms := weights * terms, grid):
                return float(terms.sum())
            raw = model.log_expectation(lambda tau: (order * tau) ** 2 / 2, order)
            return float(np.exp(raw) - centre**order)
        among_means = float((weights * (grid.mu - centre) ** order).sum())
        if order == 1:
            return among_means
        if _settled(terms := weights * square, grid):
            return among_means + float(terms.sum())
        return among_means + math.exp(model.log_expectation(lambda tau: 2 * np.log(tau + 1e-300)))


def _settled(terms: Floats, grid: Grid) -> bool:
    widest = terms[grid.tau.argmax()].sum() if grid.tau.size > 1 else 0
    return bool(widest + terms[:, -1].sum() <= 2e-5 * terms.sum() < math.inf)


class TauPosterior(Tabulated, frozen=True, tag="meta-analytic-heterogeneity"):
    """One continuous `part` of the heterogeneity's prior, after the studies."""

    model: Hierarchy
    part: Prior

    @property
    def support(self) -> tuple[float, float]:
        return self.part.support

    @property
    def parameters(self) -> dict[str, Any]:
        return {}

    def describe(self) -> str:
        studies = counted(len(self.model.studies), "study", "studies")
        return f"Posterior of {self.part.describe()} after {studies}"

    @property
    def tails(self) -> Tails:
        return self.part.tails[0], self.model.tau_tail or self.part.tails[1]

    @cached_property
    def _profile(self) -> tuple[float, Any]:
        """A unit for tau, and the log likelihood against the arcsinh of tau in it."""
        evidence, grid = self.model.solved
        unit = math.sqrt(evidence.variances.min())
        places = np.arcsinh(grid.tau / unit)
        # Taus that are almost equal would turn rounding into slope.
        _, kept = np.unique((places / (1e-4 * np.ptp(places) or 1)).round(), return_index=True)
        if kept.size < 2:
            return unit, scipy.interpolate.CubicSpline([0, 1], [0, 0])
        logs = grid.profile[kept] - grid.log_evidence
        return unit, scipy.interpolate.CubicSpline(places[kept], logs)

    def _log_product(self, x: Floats) -> Floats:
        unit, spline = self._profile
        places = np.arcsinh(x / unit)
        inside = places.clip(spline.x[0], spline.x[-1])
        falling = self.model.solved[0].informative * np.maximum(places - inside, 0)
        return np.asarray(self.part.logpdf(x) + spline(inside) - falling)

    def _guiding_priors(self) -> list[Prior]:
        grid = self.model.solved[1]
        weights, logs = np.exp(grid.logs).sum(axis=1), np.log(grid.tau + 1e-300)
        weights = weights * (grid.tau > 0) + 1e-300
        centre = np.average(logs, weights=weights)
        spread = math.sqrt(np.average((logs - centre) ** 2, weights=weights))
        return [self.part, LogNormal(float(centre), min(max(spread, 1e-9), 5))]

    def _log_end_masses(self, ends: Floats, logs: Floats) -> Floats:
        beyond = np.log([self.part.cdf(ends[0]), self.part.sf(ends[1])])
        likelihood = self._log_product(ends) - self.part.logpdf(ends)
        return np.asarray(np.nan_to_num(beyond + likelihood, nan=-math.inf, neginf=-math.inf))

    def _no_overlap_message(self) -> str:
        return "The studies rule out the heterogeneity's prior. Widen it."


def tau_posterior(model: Hierarchy) -> Prior:
    """Any point mass of the prior stays one, with a new weight."""
    grid, smooth = model.solved[1], continuous_parts(model.tau)
    chances = np.exp(grid.logs).sum(axis=1)
    parts: list[tuple[float, Prior]] = [
        (float(chances[grid.tau == value].sum()), PointMass(value)) for value in model.tau.atoms
    ]
    if smooth:
        rest = max(1 - sum(chance for chance, _ in parts), 0.0)
        parts.append((rest, TauPosterior(model, mixed(smooth))))
    return mixed(parts)
