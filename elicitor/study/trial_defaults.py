"""What a classical trial's plan takes from its quantity, until the analyst says otherwise."""

import re

from msgspec.structs import replace

from elicitor.analysis import scales
from elicitor.analysis.trials.design import SpreadScale
from elicitor.distributions import Prior
from elicitor.fitting.answers import ImplicitData
from elicitor.fitting.fit import fit_answer
from elicitor.study.model import Quantity
from elicitor.study.trial import Estimate, TrialPlan, Typed
from elicitor.study.typed import typed_like

#: In place of an effect scale, for a difference in means.
MEANS = "means"
#: The patients that an estimate is taken to be worth, when a prior takes its place.
_USUAL_WORTH = 40
_SCALES = {
    "odds-ratio": re.compile(r"(?i:\bodds)|\bOR\b"),
    "hazard-ratio": re.compile(r"(?i:\bhazard)|\bHR\b"),
    "risk-ratio": re.compile(r"(?i:\brisk|\bresponse ratio)|\bRR\b"),
}
_RATIO = re.compile(r"\b(?:(?:odds|hazards?|risk)[ -]ratio|relative risk)", re.IGNORECASE)
_LOGGED = re.compile(r"\b(?:log|ln)\b", re.IGNORECASE)


def ratio_scale(quantity: Quantity) -> str | None:
    """The effect scale of a quantity that is a ratio, or the log of one, by its kind and name."""
    words = f"{quantity.name} {quantity.units}"
    named = next((scale for scale, pattern in _SCALES.items() if pattern.search(words)), None)
    if quantity.kind == "ratio":
        return named or "hazard-ratio"
    if quantity.kind not in (None, "difference") or not _RATIO.search(words):
        return None
    if _LOGGED.search(words):
        return f"log-{named}"
    return None if quantity.kind else named


def plan_of(quantity: Quantity, prior: Prior | None) -> TrialPlan:
    """The quantity's plan. A ratio is never a difference in means, which a blank plan assumes.

    A lower hazard is better. Any other ratio is better on the side that most of `prior` is on.
    """
    plan, scale = quantity.trial, ratio_scale(quantity)
    if plan.outcome != "normal" or not scale or (plan.planned and quantity.kind != "ratio"):
        return plan
    return on_scale(plan, scale, prior)


def on_scale(plan: TrialPlan, scale: str, prior: Prior | None) -> TrialPlan:
    """The plan for an effect on another scale, without what only meant something on the last."""
    timed = "hazard" in scale
    moved = replace(
        plan,
        outcome="time-to-event" if timed else "binary",
        effect_scale=scale,
        effect=None,
        margin=None,
        size=plan.size if timed == plan.in_events else None,
    )
    if timed:
        return moved if plan.in_events else replace(moved, higher_is_better=False)
    if "ratio" in scale and not plan.planned and prior and prior.proper:
        null = moved.no_effect or 0
        higher = prior.sf(null) >= prior.cdf(null) - prior.atoms.get(null, 0) - 1e-9
        return replace(moved, higher_is_better=bool(higher))
    return moved


def with_effect(plan: TrialPlan, effect: str, prior: Prior | None) -> TrialPlan:
    """`effect` is an effect scale, or `MEANS`."""
    if effect == MEANS and plan.outcome != "normal":
        size = None if plan.in_events else plan.size
        return replace(plan, outcome="normal", effect=None, margin=None, size=size)
    if effect != MEANS and (plan.outcome == "normal" or effect != plan.effect_scale):
        return on_scale(plan, effect, prior)
    return plan


def estimate_prior(plan: TrialPlan, value: float, observations: float) -> Prior:
    """The prior on the control rate, or on the precision, that an estimate amounts to."""
    data = "precision" if plan.outcome == "normal" else "binomial"
    return fit_answer(ImplicitData(data, value, observations), plan.nuisance_bounds).prior


def typed_nuisance(plan: TrialPlan, family: str) -> tuple[Typed, SpreadScale]:
    """A member of `family` that resembles what the plan assumes, and the scale that it is on."""
    assumed, scale, like = plan.nuisance, plan.spread_scale, None
    if isinstance(assumed, Estimate) and assumed.value is not None:
        like = estimate_prior(plan, assumed.value, assumed.observations or _USUAL_WORTH)
    if isinstance(assumed, Typed):
        like = assumed.prior
    elif plan.outcome == "normal" and family == "gamma":
        scale = "precision"  # A Gamma is nearly always meant for that.
    elif plan.outcome == "normal":
        like, scale = like and scales.on_scale(like, "precision-to-sd"), "sd"
    return Typed(typed_like(like, plan.nuisance_bounds, family)), scale
