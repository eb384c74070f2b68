"""The extrapolated curves of every arm, their summaries, and each model's part in them."""

from collections.abc import Sequence

import numpy as np

from elicitor.analysis.survival.extrapolation import CONFLICT, Extrapolation, Reading
from elicitor.analysis.survival.fits import fit_survival
from elicitor.analysis.survival.models import AVERAGE, MODELS
from elicitor.distributions import Prior
from elicitor.errors import ElicitorError
from elicitor.numerals import exact, percent, plain
from elicitor.presentation.chart import Line
from elicitor.presentation.numbers import p_value
from elicitor.presentation.parts import Part, Sentence, Table
from elicitor.presentation.survival.cautions import cautions_about
from elicitor.presentation.survival.evidence import observed, survival_chart, time_rule
from elicitor.presentation.survival.judgement import curve_marks
from elicitor.study.recipes.survival import Measure, measured
from elicitor.study.sources import Sources
from elicitor.study.survival_plan import SurvivalArm, SurvivalPlan

MODEL_TITLES = {AVERAGE: "Average over the models"} | {k: m.title for k, m in MODELS.items()}
READING_WORDS: dict[Reading, str] = {
    "seen": "The experts have seen the data, so survival at a judged time is exactly their "
    "distribution, and the data settle the rest of the curve.",
    "prior": "The judgement is the prior for survival at the judged time, and the data update it. "
    "That counts the data twice if the experts had seen them.",
    "factor": "The judgement multiplies the posterior as an extra factor, as in expertsurv. "
    "That counts the data twice if the experts had seen them.",
}


def curves_of(sources: Sources, plan: SurvivalPlan) -> list[Extrapolation]:
    return [plan.curve_from(sources, arm) for arm in plan.arms]


def method_words(plan: SurvivalPlan) -> str:
    words = [f"{MODEL_TITLES[plan.model]}{' model' * (plan.model != AVERAGE)}."]
    words.append(READING_WORDS[plan.reading] if plan.times else "It rests on the data alone.")
    if table := plan.life_table:
        words.append(f"A life table, from age {exact(table.age)}, is a floor on the later hazard.")
    return " ".join(words)


def summary(prior: Prior, measure: Measure, signed: bool = False, end: float = np.inf) -> str:
    """The mean and 95% interval; for median survival, its median. Beyond `end` is not reached."""
    low, middle, high = prior.ppf([0.025, 0.5, 0.975]).tolist()
    values = (middle if measure == "median" else prior.mean, low, high)
    if measure == "survival":
        percents = (round(100 * x, 2 if abs(x) < 0.01 else 1) + 0.0 for x in values)
        return "{} ({} to {})".format(*map(plain, percents))
    texts = (f"over {plain(end)}" if x >= end and not signed else plain(x) for x in values)
    return "{} ({} to {})".format(*texts)


def summary_table(plan: SurvivalPlan, curves: Sequence[Extrapolation]) -> Table:
    """A column for each arm, and with two arms their difference. More arms turn it round."""
    wanted: list[tuple[Measure, float]] = [("survival", t) for t in sorted({*plan.times, plan.end})]
    wanted += [("mean", plan.end), ("median", plan.end)]
    titles = [f"% alive at {exact(time)}" for _, time in wanted[:-2]]
    titles = [f"In {plan.units or 'time units'}", *titles, f"Mean to {exact(plan.end)}", "Median"]
    columns = [(arm.name, [curve]) for arm, curve in zip(plan.arms, curves, strict=True)]
    for name, others in columns[1:]:
        title = "Difference" if len(curves) == 2 else f"{plan.arms[0].name} minus {name}"
        columns.append((title, [curves[0], *others]))
    cells = [
        [name, *(summary(measured(of, m, t), m, len(of) > 1, plan.end) for m, t in wanted)]
        for name, of in columns
    ]
    headings, *rows = zip(titles, *cells, strict=True) if len(curves) < 3 else [titles, *cells]
    return Table("Extrapolated survival", headings, rows)


def cautions(plan: SurvivalPlan, curves: Sequence[Extrapolation]) -> list[str]:
    pairs = zip(plan.arms, curves, strict=True)
    return [f"{arm.name}: {text}" for arm, curve in pairs for text in cautions_about(curve)]


def result_parts(sources: Sources, plan: SurvivalPlan) -> list[Part]:
    curves = curves_of(sources, plan)
    chart = survival_chart("Extrapolated survival: medians and 95% bands", plan, plan.end)
    for colour, (arm, curve) in enumerate(zip(plan.arms, curves, strict=True)):
        chart.add(*curve_marks(curve, plan.end, colour, arm.name))
    for arm in plan.arms:
        chart.add(*observed(arm.data, "text", "Observed"))
    chart.add(*(time_rule(plan, time) for time in plan.times))
    first, *others = (arm.name for arm in plan.arms)
    note = f"Estimates are means, except for the median, with 95% intervals. {method_words(plan)}"
    note = f"The difference is {first} minus {others[0]}. {note}" if len(others) == 1 else note
    return [
        chart,
        summary_table(plan, curves),
        Sentence(" ".join(cautions(plan, curves))),
        Sentence(note, "note"),
    ]


def model_parts(sources: Sources, plan: SurvivalPlan, arm: SurvivalArm) -> list[Part]:
    """Each model with the judgements, beside their average."""
    average, fits = plan.curve_from(sources, arm, AVERAGE), fit_survival(arm.data)
    weights, rows = average.weights(), []
    chart = survival_chart(f"Each model’s median curve: {arm.name}", plan, plan.end)
    for colour, key in enumerate((*MODELS, AVERAGE)):
        curve, title = plan.curve_from(sources, arm, key), MODEL_TITLES[key].split(" over")[0]
        fit, p = fits.get(key), curve.conflicts.get(key)
        try:
            mean = summary(curve.mean_survival(plan.end), "mean")
            line = curve_marks(curve, plan.end, colour, title)[-1]
            assert isinstance(line, Line)
            chart.add(line._replace(width=1.5, dashed=key == AVERAGE))
        except ElicitorError:
            mean = "No curve fits"
        aic = fit and (plain(round(fit.aic, 1), 12) if fit.converged else "No best fit")
        rows.append(
            [
                title,
                aic or "",
                percent(round(weights.get(key, 0), 3)) if fit else "",
                "" if p is None else p_value(p),
                mean,
            ]
        )
    chart.add(*observed(arm.data, "text", "Observed"))
    mean = f"Mean to {plan.words(plan.end)}"
    note = (
        "Weights start from AIC, and follow how well each model meets the judgement. Below a "
        f"conflict p of {plain(CONFLICT)}, a model cannot pass through both it and the data."
    )
    table = Table("Each model", ("Model", "AIC", "Weight", "Conflict p", mean), rows)
    return [chart, table, Sentence(note, "note")]
