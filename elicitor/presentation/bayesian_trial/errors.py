"""The chance of each decision at true values, and how it drifts with the control's."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from elicitor.analysis.trials.bayesian.outcomes import Outcome
from elicitor.analysis.trials.bayesian.trial import BayesianTrial
from elicitor.distributions import Floats, Prior
from elicitor.numerals import percent
from elicitor.presentation.bayesian_trial import wording
from elicitor.presentation.chart import CHANCES, Axis, Band, Chart, Dots, Line, Rule, Span
from elicitor.presentation.colours import GIVEN, POSTERIOR, PRIOR, Colour
from elicitor.presentation.parts import Part, Sentence, Table
from elicitor.presentation.scale import round_up
from elicitor.study.bayesian_designs import Design

COLOURS: dict[str, Colour] = {"go": POSTERIOR, "between": "muted", "no-go": GIVEN}
_POINTS = 61
#: How far an axis reaches past what is expected, in an arm's standard errors.
_ERRORS = 4


def value_axis(design: Design, span: Span, whose: str = "") -> Axis:
    outcome = design.trial.outcome
    title = f"True {outcome.kind.value}{f' on {whose}' if whose and design.arms[1:] else ''}"
    return Axis(span, title, percent=outcome.name == "binomial")


@lru_cache(maxsize=16)
def _bulk(prior: Prior) -> list[float]:
    return list(prior.ppf([0.01, 0.99]).tolist())


def span_around(outcome: Outcome, values: list[float], size: float, errors: float) -> Span:
    low, high = min(values), max(values)
    if outcome.logged:
        reach = math.exp(min(errors * outcome.sigma / math.sqrt(size), 2))
        return low / reach, high * reach
    data = outcome.planned(size)
    ends = data.unstabilised(data.stabilised(np.array([low, high])) + np.array([-errors, errors]))
    return float(ends[0]), float(ends[1])


def drift_span(design: Design) -> Span:
    """Control values well beyond its prior. The prior's weight does not move them."""
    borrowed, sizes = design.arms[1].borrowed, design.trial.sizes
    values = [design.values[1], *(_bulk(borrowed) if borrowed else [])]
    outcome = design.trial.outcome
    values = np.clip(values, *outcome.limits).tolist()
    return span_around(outcome, values, sizes[1] or sizes[0], _ERRORS)


@dataclass(frozen=True)
class Drift:
    """Two arms' chances of go as the control's true value drifts, and last at its assumed value.

    They are NaN where the treated value would be impossible.
    """

    controls: Floats
    power: Floats
    type_one: Floats


def _drift(trial: BayesianTrial, controls: Floats, contrasts: tuple[float, ...]) -> Drift:
    """`contrasts` are the assumed one, and then those under which go is an error."""
    low, high = trial.outcome.limits
    with np.errstate(all="ignore"):
        treated = np.array([trial.reading.treated_at(each, controls) for each in contrasts])
    possible = (treated >= low) & (treated <= high) & np.isfinite(treated)
    chances = np.full(treated.shape, math.nan)
    paired = np.broadcast_to(controls, treated.shape)
    chances[possible] = trial.chance_at(treated[possible], paired[possible])
    return Drift(controls, chances[0], np.fmax.reduce(chances[1:]))


#: By all that it depends on, as it stays the same while a borrowed prior is dragged.
_unborrowed: dict[object, Drift] = {}


def drift(design: Design, controls: Floats) -> tuple[Drift, Drift | None]:
    """With the trial's priors, and with vague ones if they differ."""
    trial = design.trial
    contrasts = (trial.reading.between(*design.values), *design.nulls)
    controls = np.append(controls, design.values[1])
    own = _drift(trial, controls, contrasts)
    if design.borrowing is None or not trial.sizes[1]:
        return own, None
    vague = trial.with_priors(
        *(
            trial.outcome.vague(design.values[1]) if arm.borrowed else arm.prior
            for arm in design.arms
        )
    )
    key = (vague.reading, vague.mixtures, vague.sizes, vague.rule, contrasts, controls.tobytes())
    if not (found := _unborrowed.get(key)):
        _unborrowed.clear()
        found = _unborrowed[key] = _drift(vague, controls, contrasts)
    return own, found


def _chance(value: float) -> str:
    return "not possible" if math.isnan(value) else percent(value)


def unborrowed_line(x: ArrayLike, chances: ArrayLike) -> Line:
    return Line(x, chances, "muted", "No borrowing", dashed=True, width=1)


def _unborrowed_row(power: float, type_one: float) -> tuple[str, str]:
    return "No borrowing", f"Power is {_chance(power)}, and the type I error {_chance(type_one)}."


def _findings(
    design: Design, power: float, type_one: float, rows: list[tuple[str, str]]
) -> list[Part]:
    if wording.has_assurance(design):
        assurance = percent(design.trial.assurance(*design.truths))
        rows = [*rows, ("Assurance", f"{assurance}, with {wording.truths_text(design)}.")]
    headline = f"Power is {_chance(power)}, and the type I error is {_chance(type_one)}."
    return [Sentence(headline, "headline"), Table("Error rates", (), rows)]


def error_parts(design: Design, span: Span | None = None) -> list[Part]:
    """A chart, the finding, and its details. `span` is one to keep, as under a dragged handle."""
    if not design.arms[1:]:
        return _one_arm_parts(design, span)
    span = span or drift_span(design)
    own, vague = drift(design, np.linspace(*span, _POINTS).clip(*design.trial.outcome.limits))
    x, reading = own.controls[:-1], design.trial.reading
    effect = wording.contrast_phrase(reading, reading.between(*design.values))
    title = f"The chance of go as the control drifts. Power is for {effect}"
    chart = Chart(title, value_axis(design, span, "control"), CHANCES)
    chart.add(
        Line(x, own.power[:-1], PRIOR, "Power", width=2.5),
        Line(x, own.type_one[:-1], GIVEN, "Type I error", width=2.5),
    )
    rows = [("Assumed", f"{wording.at_values(design).capitalize()}.")]
    if not np.isnan(own.type_one).all():
        worst = np.nanargmax(own.type_one)
        error, at = percent(own.type_one[worst]), wording.value_text(design, own.controls[worst])
        rows.append(("Worst shown", f"A type I error of {error}, where the control is {at}."))
    if vague:
        chart.add(unborrowed_line(x, vague.power[:-1]), unborrowed_line(x, vague.type_one[:-1]))
        rows.append(_unborrowed_row(vague.power[-1], vague.type_one[-1]))
    chart.add(Dots([design.values[1]], np.nan_to_num(own.power[-1:])))
    return [chart, *_findings(design, own.power[-1], own.type_one[-1], rows)]


def _treated_values(design: Design, span: Span | None) -> tuple[Span, Floats]:
    trial, values = design.trial, list(design.values)
    values += design.nulls if len(values) == 1 else []
    span = span or span_around(trial.outcome, values, min(filter(None, trial.sizes)), _ERRORS / 2)
    low, high = trial.outcome.limits
    return span, np.linspace(*span, _POINTS).clip(1e-9 if trial.outcome.logged else low, high)


def _one_arm_parts(design: Design, span: Span | None) -> list[Part]:
    trial, (span, x) = design.trial, _treated_values(design, span)
    power, *errors = trial.chance_at([design.values[0], *design.nulls]).tolist()
    chart = Chart("The chance of go at each true value", value_axis(design, span), CHANCES)
    chart.add(Line(x, trial.chance_at(x), PRIOR, "Chance of go", width=2.5))
    chart.add(*(Rule(null, "Margin", GIVEN) for null in design.nulls), Dots(design.values, [power]))
    nulls = " or ".join(wording.value_text(design, null) for null in design.nulls)
    rows = [("Assumed", f"{wording.at_values(design).capitalize()}, or {nulls} for the error.")]
    if design.borrowing is not None:
        vague = trial.without_borrowing()
        chart.add(unborrowed_line(x, vague.chance_at(x)))
        alone, *wrong = vague.chance_at([design.values[0], *design.nulls]).tolist()
        rows.append(_unborrowed_row(alone, max(wrong)))
    return [chart, *_findings(design, power, max(errors), rows)]


def decision_parts(design: Design, span: Span | None = None) -> list[Part]:
    """The chances of go, no-go and the zone between, against the treatment's true value."""
    trial, (span, x) = design.trial, _treated_values(design, span)
    control = design.values[1:]
    go, no_go = trial.chances_at(x, *control)
    title = "The chance of each decision"
    title += "".join(f", where the control is {wording.value_text(design, c)}" for c in control)
    between = wording.has_between(design)
    chart = Chart(title, value_axis(design, span, "treatment"), CHANCES).add(
        Band(x, 0, go, COLOURS["go"], "Go", 0.45),
        *[Band(x, go, 1 - no_go, COLOURS["between"], "Between", 0.2)] * between,
        Band(x, 1 - no_go, 1, COLOURS["no-go"], "No-go", 0.45),
    )
    assumed = trial.decisions(*design.values)
    chart.add(Dots(design.values[:1], [assumed.go], "text"))
    cases = [(f"At {wording.at_values(design)}", assumed)]
    for null in design.nulls:
        value = float(trial.reading.treated_at(null, np.array(control[0]))) if control else null
        if trial.outcome.limits[0] <= value <= trial.outcome.limits[1]:
            name = f"At {wording.contrast_phrase(trial.reading, null)}"
            cases.append((name, trial.decisions(value, *control)))
    if wording.has_assurance(design):
        cases.append(("Over the design priors", trial.decisions(*design.truths)))
    shown = (0, 1, 2) if between else (0, 2)
    titles = list(wording.DECISIONS.values())
    rows = [[name, *(percent(chances[i]) for i in shown)] for name, chances in cases]
    return [chart, Table("Decisions", ["Truth", *(titles[i] for i in shown)], rows)]


def drift_table(design: Design) -> Table:
    """The error rates at round values, for a protocol."""
    trial = design.trial
    low, high = drift_span(design) if design.arms[1:] else _treated_values(design, None)[0]
    step = round_up((high - low) / 11)
    values = np.arange(math.ceil(low / step), high // step + 1) * step + 0.0
    values = values[(values > trial.outcome.limits[0]) & (values < trial.outcome.limits[1])]
    name = value_axis(design, (low, high), "control").title
    if not design.arms[1:]:
        columns = {"Chance of go": trial.chance_at(values)}
    else:
        own, vague = drift(design, values)
        columns = {"Type I error": own.type_one, "Power": own.power}
        if vague:
            columns |= {"Error, no borrowing": vague.type_one, "Power, no borrowing": vague.power}
    rows = [
        [wording.value_text(design, value), *(_chance(each[i]) for each in columns.values())]
        for i, value in enumerate(values.tolist())
    ]
    return Table("Operating characteristics", [name, *columns], rows)
