"""The size that reaches a target, and what borrowing saves."""

from collections.abc import Sequence

import numpy as np

from elicitor.analysis.trials.bayesian.sizing import MOST_SOUGHT
from elicitor.analysis.trials.bayesian.trial import BayesianTrial
from elicitor.distributions import Prior
from elicitor.numerals import exact, percent
from elicitor.presentation.bayesian_trial import wording
from elicitor.presentation.bayesian_trial.errors import unborrowed_line
from elicitor.presentation.chart import CHANCES, Axis, Chart, Dots, Line, Span
from elicitor.presentation.colours import GIVEN, POSTERIOR, PRIOR
from elicitor.presentation.parts import Part, Sentence, Table
from elicitor.presentation.scale import round_up
from elicitor.study.bayesian_designs import Design
from elicitor.study.bayesian_edits import scaled_sizes

_POINTS = 12


def size_parts(design: Design, span: Span | None = None) -> list[Part]:
    trial, target = design.trial, design.plan.target
    wanted = percent(target)
    needed = trial.size_for(target, *design.values)
    headline = f"No size up to {MOST_SOUGHT:,} gives {wanted} power at {wording.at_values(design)}."
    rows = []
    if needed:
        headline = f"{wanted} power needs {wording.sizes_text(design, needed)}."
    if wording.has_assurance(design):
        if assured := trial.size_for(target, *design.truths):
            text = f"{wanted} needs {wording.sizes_text(design, assured)}."
        else:
            ceiling = round(100 * trial.ceiling(*design.truths))
            text = f"No size reaches {wanted}. An endless trial has about {ceiling}%."
        rows.append(("Assurance", text))
    if design.borrowing is not None:
        rows.append(("Borrowing", saving_text(design)))
    return [_chart(design, needed, span), Sentence(headline, "headline"), Table("Sizes", (), rows)]


def _chart(design: Design, needed: Sequence[float] | None, span: Span | None) -> Chart:
    trial, kind = design.trial, design.trial.outcome.kind
    widest = max(trial.sizes[0], min(needed[0], 10 * trial.sizes[0]) if needed else 0)
    span = span or (0, round_up(1.5 * widest))
    points = np.linspace(0, span[1], _POINTS + 1)[1:]
    if design.plan.outcome != "poisson":
        points = points.round().clip(1, 5 * MOST_SOUGHT * trial.sizes[0] // max(trial.sizes))
    points = np.union1d(points, trial.sizes[:1])
    axis = Axis(span, kind.size.capitalize() + " on treatment" * bool(design.arms[1:]))
    chart = Chart("The chance of go, by the size of the trial", axis, CHANCES)
    sizes = [scaled_sizes(design.plan, treated) for treated in points.tolist()]

    def chances(of: BayesianTrial, truths: Sequence[float | Prior]) -> list[float]:
        return [of.resized(*each).assurance(*truths) for each in sizes]

    chart.add(Line(points, chances(trial, design.values), PRIOR, "Power", width=2.5))
    if wording.has_assurance(design):
        chart.add(Line(points, chances(trial, design.truths), POSTERIOR, "Assurance", width=2.5))
    if design.borrowing is not None:
        chart.add(unborrowed_line(points, chances(trial.without_borrowing(), design.values)))
    return chart.add(
        Line(span, design.plan.target, GIVEN, "Wanted", dashed=True, width=1),
        Dots(trial.sizes[:1], [trial.assurance(*design.values)]),
    )


def saving_text(design: Design) -> str:
    trial = design.trial
    power = percent(trial.assurance(*design.values))
    if not (saving := trial.saving(*design.values)):
        return f"Without it, no size gives this design’s {power} power."
    verb = "saves" if saving.saved >= 0 else "costs"
    return (
        f"It {verb} {exact(abs(round(saving.saved, 6)))} {trial.outcome.kind.size}. Without it, "
        f"this design’s {power} power needs {wording.sizes_text(design, saving.sizes)}."
    )
