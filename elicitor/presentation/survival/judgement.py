"""One expert's judgement on the survival plot, and what it implies."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from elicitor.analysis.survival.extrapolation import DRAWING, SKETCH, Extrapolation
from elicitor.analysis.survival.lattice import even_quantiles
from elicitor.distributions import Floats, Prior
from elicitor.numerals import plain, significant
from elicitor.presentation.chart import Band, Line, Mark
from elicitor.presentation.colours import PRIOR, Colour
from elicitor.presentation.parts import Part, Sentence
from elicitor.presentation.survival.cautions import cautions_about
from elicitor.presentation.survival.evidence import observed, share, survival_chart, time_rule
from elicitor.study.model import Study
from elicitor.study.sources import Sources
from elicitor.study.survival_plan import YEAR, SurvivalArm, SurvivalPlan, own_priors, place_of

#: The chance above the last observed survival that is pointed out: that of a plausible limit.
_NOTABLE = 0.0099
#: Hazards within this ratio of each other are called alike.
_ALIKE = 1.25


def curve_marks(
    curve: Extrapolation, end: float, colour: Colour, label: str, count: int = DRAWING
) -> list[Mark]:
    times, (low, middle, high) = _band(curve, end, count)
    return [Band(times, low, high, colour), Line(times, middle, colour, label)]


@lru_cache(maxsize=16)
def _band(curve: Extrapolation, end: float, count: int) -> tuple[Floats, Floats]:
    judged = [each.time for each in curve.judged if each.time < end]
    times = np.unique(np.append(end * np.linspace(0, 1, 36) ** 1.8, judged))
    return times, curve.band(times, count)


def judgement_parts(
    plan: SurvivalPlan,
    arm: SurvivalArm,
    priors: Sequence[Prior],
    position: int | None = None,
    count: int = DRAWING,
) -> list[Part]:
    """The data, and the curve as far as `priors` speak for it. It anchors no open question.

    The words are about the judged time at `position`, or else about all that have a prior.
    """
    end = max(plan.end, 1.25 * arm.judged[-1].time)
    chart = survival_chart(f"Survival, from the data and the judgement: {arm.name}", plan, end)
    cautions = []
    if priors:
        curve = plan.curve(arm, priors)
        reach = end if len(priors) == len(arm.judged) else arm.judged[len(priors) - 1].time
        chart.add(*curve_marks(curve, reach, PRIOR, "Curve and 95% band", count))
        cautions = cautions_about(curve, count) if position is None else []
    chart.add(*observed(arm.data, "text", "Observed in the trial", limits=not priors))
    chart.add(*(time_rule(plan, each.time) for each in arm.judged))
    wanted = range(len(priors)) if position is None else [position] * (position < len(priors))
    said = [text for each in wanted for text in implications(plan, arm, each, priors[each])]
    return [chart, Sentence(" ".join([*said, *cautions]))]


def own_curve(study: Study, quantity_id: str, expert: str, round_id: str) -> list[Part]:
    """For an expert who has answered, if the quantity is a judged time."""
    if not (place := place_of(study, quantity_id)):
        return []
    priors = own_priors(Sources(study, expert, round_id), place.arm)
    return judgement_parts(place.plan, place.arm, priors, place.position) if priors else []


def implications(plan: SurvivalPlan, arm: SurvivalArm, position: int, prior: Prior) -> list[str]:
    """What a judgement means for the hazard, and whether it is above the last observed survival."""
    data, stop, said = arm.data, arm.judged[position].time, []
    start = arm.judged[position - 1].time if position else data.follow_up
    alive, middle = 1 if position else data.last_survival, _median(prior)
    if 0 < middle < alive:
        year = YEAR.get(plan.units, math.inf)
        length, period = (year, "year") if stop - start >= year else (1, plan.units[:-1] or "unit")
        _, events, at_risk = data.periods
        implied, last = math.log(alive / middle) / (stop - start), events[-1] / at_risk[-1]
        ratio = implied / last
        change = "higher than" if ratio > _ALIKE else "lower than" if ratio < 1 / _ALIKE else "like"
        each, before = (significant(-math.expm1(-rate * length), 2) for rate in (implied, last))
        said.append(
            f"From {plain(start)} to {plan.words(stop)}, the middle value means that "
            f"{share(each)} of survivors are lost each {period}: a hazard {change} that late in "
            f"the trial, which was {share(before)}."
        )
    if not position and (above := float(prior.sf(alive))) >= _NOTABLE:
        said.append(
            f"The answer gives a chance of {share(above)} that survival is above the "
            f"{share(alive)} last observed, at {plan.words(significant(start, 3))}. "
            "Survival cannot rise, so that needs the trial to have understated it."
        )
    return said


def _median(prior: Prior) -> float:
    return float(even_quantiles(prior, SKETCH)[SKETCH // 2])


def base_of(priors: Sequence[Prior], position: int) -> float:
    """The height that a judged time's answers are shares of: about the survival before it."""
    return math.prod(map(_median, priors[:position]))
