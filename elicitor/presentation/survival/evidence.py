"""What a trial's data show: as observed, and then as the usual models would continue them."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from elicitor.analysis.survival.data import Z95, Survival
from elicitor.analysis.survival.fits import fit_survival, widest_gap
from elicitor.analysis.survival.lattice import quantiles_of
from elicitor.numerals import percent, plain, significant
from elicitor.presentation.chart import FITTED, Axis, Band, Chart, Line, Mark, Rule
from elicitor.presentation.colours import Colour
from elicitor.presentation.parts import Part, Sentence, Table
from elicitor.study.model import Study
from elicitor.study.survival_plan import SurvivalArm, SurvivalPlan, place_of

#: More steps than these cannot be seen.
_MOST_STEPS, _SCENARIO_CURVES = 200, 2584


def time_axis(plan: SurvivalPlan, end: float) -> Axis:
    return Axis((0, end), plan.units.capitalize() or "Time")


def survival_chart(title: str, plan: SurvivalPlan, end: float) -> Chart:
    return Chart(title, time_axis(plan, end), Axis((0, 1.04), "Survival", percent=True))


def time_rule(plan: SurvivalPlan, time: float) -> Rule:
    return Rule(time, plan.words(time))


@lru_cache(maxsize=64)
def observed(data: Survival, colour: Colour, label: str, limits: bool = False) -> tuple[Mark, ...]:
    """The Kaplan-Meier curve."""
    times, events, _ = data.tally
    steps = np.unique([0, *times[events > 0], data.follow_up])
    if steps.size > _MOST_STEPS:
        steps = np.linspace(0, data.follow_up, _MOST_STEPS)
    found = data.kaplan_meier(steps)
    band = [Band(steps, found.low, found.high, colour, steps=True)] * limits
    return (*band, Line(steps, found.survival, colour, label, steps=True))


def kaplan_meier_chart(plan: SurvivalPlan, end: float = 0) -> Chart:
    title = "Survival in the trial, with 95% limits"
    chart = survival_chart(title, plan, max(end, 1.02 * plan.follow_up))
    for colour, arm in enumerate(plan.arms):
        chart.add(*observed(arm.data, colour, arm.name, limits=True))
    return chart


def at_risk_table(plan: SurvivalPlan, arm: SurvivalArm) -> Table:
    last = arm.data.follow_up
    step = significant(last / 4, 1)
    found = arm.data.kaplan_meier(np.append(np.arange(0, last - step / 3, step), last))
    rows = [
        [plain(time, 4), plain(at_risk), interval(alive, low, high) if low < high else share(alive)]
        for time, at_risk, alive, _, low, high in np.array(found).T.tolist()
    ]
    headings = (time_axis(plan, last).title, "At risk", "Survival (95% limits)")
    return Table("Numbers at risk and survival", headings, rows)


def interval(middle: float, low: float, high: float) -> str:
    return f"{share(middle)} ({share(low)} to {share(high)})"


def share(chance: float) -> str:
    return f"<{plain(0.01)}%" if 0 < chance < 1e-4 else percent(chance)


def hazard_chart(plan: SurvivalPlan, arms: Sequence[SurvivalArm]) -> Chart:
    per = plan.units[:-1] or "unit of time"
    chart = Chart(
        f"The hazard over time: events per 100 patients at risk, per {per}, with 95% limits",
        time_axis(plan, 1.02 * plan.follow_up),
        Axis(FITTED, f"Hazard (% per {per})" if plan.units else "Hazard (%)"),
    )
    for arm in arms:
        edges, events, at_risk = arm.data.periods
        rate, spread = 100 * events / at_risk, np.exp(Z95 / np.sqrt(events))
        low, middle, high = (np.append(x, x[-1]) for x in (rate / spread, rate, rate * spread))
        colour = plan.arms.index(arm)
        chart.add(
            Band(edges, low, high, colour, steps=True),
            Line(edges, middle, colour, arm.name * (len(arms) > 1), steps=True),
        )
    return chart


def hazard_parts(plan: SurvivalPlan) -> list[Part]:
    chart = hazard_chart(plan, plan.arms)
    return [chart, Sentence(f"{chart.title}.", "note")]


def data_parts(plan: SurvivalPlan, arm: SurvivalArm, time: float | None = None) -> list[Part]:
    """What was observed. For a judged `time`, the chart reaches that far and marks it."""
    chart = kaplan_meier_chart(plan, 1.1 * (time or 0))
    if time is not None:
        chart.add(time_rule(plan, time))
    return [chart, Sentence(f"{arm.name}: {arm.data.describe()}."), at_risk_table(plan, arm)]


def fits_parts(plan: SurvivalPlan, arm: SurvivalArm) -> list[Part]:
    """Each model's fit, and where they differ most."""
    fits, times = fit_survival(arm.data), np.linspace(0, plan.end, 120)
    when = arm.judged[0].time if arm.judged else plan.end
    chart = survival_chart(f"Models fitted to the data alone: {arm.name}", plan, plan.end)
    rows = []
    for colour, fit in enumerate(fits.values()):
        if fit.converged:
            chart.add(Line(times, fit.survival(times), colour, fit.model.title, width=1.5))
            scores = (plain(round(each, 1), 12) for each in (fit.aic, fit.bic))
            rows.append([fit.model.title, *scores, share(float(fit.survival(when)))])
        else:
            rows.append([fit.model.title, "No best fit", "", ""])
    widest, low, high = widest_gap(arm.data, plan.end)
    chart.add(*observed(arm.data, "text", "Observed"), Rule(widest))
    undrawn = ", ".join(fit.model.title for fit in fits.values() if not fit.converged)
    return [
        chart,
        Sentence(
            f"Beyond the follow-up, the models differ most at {plan.words(significant(widest, 2))}"
            f", from {share(low)} to {share(high)}. A lower AIC or BIC is a closer fit to the data."
            + f" Not drawn, for want of a best fit: {undrawn}."
            * bool(undrawn)
        ),
        Table("Each model’s fit", ("Model", "AIC", "BIC", f"Survival at {plan.words(when)}"), rows),
    ]


def scenario_parts(plan: SurvivalPlan, arm: SurvivalArm) -> list[Part]:
    scenario, when = arm.scenario, arm.judged[0].time if arm.judged else plan.end
    end = max(plan.end, when, arm.data.follow_up)
    times = np.append(np.linspace(scenario.start, end, 60), max(when, scenario.start))
    low, high = quantiles_of(scenario.curves(times, _SCENARIO_CURVES), None, (0.025, 0.975))
    middle, start = scenario.estimate(times), plan.words(scenario.start)
    chart = survival_chart(f"If the hazard stayed as it was from {start}: {arm.name}", plan, end)
    chart.add(
        Band(times[:-1], low[:-1], high[:-1]),
        Line(times[:-1], middle[:-1], label="Constant hazard, with 95% limits", dashed=True),
        *observed(arm.data, "text", "Observed"),
    )
    words = (
        f"If the hazard stayed as it was from {start} onwards, survival at {plan.words(times[-1])} "
        f"would be {interval(middle[-1], low[-1], high[-1])}. This is a scenario, not a forecast."
    )
    return [chart, Sentence(words)]


def exhibits(study: Study, quantity_id: str) -> list[Part]:
    """The evidence about a judged time. Extrapolations would anchor, so they wait for answers."""
    if not (place := place_of(study, quantity_id)):
        return []
    plan, arm, position = place
    parts = [*data_parts(plan, arm, arm.judged[position].time), hazard_chart(plan, [arm])]
    # They speak of the arm's first judged time, and would be the same for a later one.
    if position or not all_answered(study, plan):
        return parts
    heading = Sentence("Extrapolations, shown only once the experts had answered", "headline")
    return [*parts, heading, *fits_parts(plan, arm), *scenario_parts(plan, arm)]


def all_answered(study: Study, plan: SurvivalPlan) -> bool:
    """Whether every expert has settled every judged time: accepted, sent back or declined."""
    experts, closed = {each.id for each in study.experts}, {r.id for r in study.rounds if r.closed}

    def settled(quantity_id: str) -> set[str]:
        return {
            each.expert
            for each in study.quantity(quantity_id).responses
            if each.accepted
            or each.outside_expertise
            or (not each.answer.blank and (each.stored or each.round in closed))
        }

    return all(experts <= settled(each) for each in plan.quantity_ids)
