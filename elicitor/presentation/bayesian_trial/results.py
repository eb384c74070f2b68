"""The outlook at an interim, and the finding at the end."""

import math

import numpy as np
import scipy

from elicitor.analysis.trials.bayesian.finding import Finding
from elicitor.analysis.trials.bayesian.settings import ARMS
from elicitor.analysis.trials.bayesian.tipping import Tipping
from elicitor.errors import ElicitorError, IncompleteError
from elicitor.numerals import capitalised, exact, percent
from elicitor.presentation.bayesian_trial import wording
from elicitor.presentation.chart import (
    CHANCES,
    Axis,
    Chart,
    Dots,
    Line,
    Rule,
    density_chart,
    padded,
)
from elicitor.presentation.colours import GIVEN, POSTERIOR
from elicitor.presentation.parts import Part, Sentence, Table
from elicitor.study.bayesian_designs import Design, Stage


def _seen(design: Design, stage: Stage) -> list[tuple[float, float]]:
    if not (seen := design.seen(stage)):
        kind, arms = design.trial.outcome.kind, " in each arm" * bool(design.arms[1:])
        raise IncompleteError(
            f"Give the {kind.result} and the {kind.size} so far{arms}, to see the chance of go."
            if stage == "interim"
            else f"Give the {kind.result}{arms}, to see what the trial shows."
        )
    return seen


def data_text(design: Design, stage: Stage) -> str:
    kind, seen = design.trial.outcome.kind, _seen(design, stage)
    words = [
        f"{exact(result)} {kind.result} in {exact(size)} {kind.size}"
        if kind.likelihood.discrete
        else f"a {kind.result} of {exact(result)} from {exact(size)} {kind.size}"
        for result, size in seen
    ]
    text = words[0] if len(words) == 1 else f"{words[0]} on treatment, and {words[1]} on control"
    return f"{capitalised(text)}."


def contrast_chart(finding: Finding) -> Chart:
    reading = finding.reading
    marks = sorted({each.value for each in finding.rule})
    low, high = finding.ppf(0.002), finding.ppf(0.998)
    if reading.inner_contrast != "difference":
        high = min(high, 2 * finding.ppf(0.95))
    start, stop = padded(min(low, *marks), max(high, *marks))
    span = max(start, reading.limits[0]), min(stop, reading.limits[1])
    knots = np.union1d(np.linspace(*span, 12), np.linspace(low, high, 36))
    knots = knots[np.diff(knots, prepend=-math.inf) > 1e-6 * (span[1] - span[0])]
    scores = scipy.special.ndtri(np.clip([finding.cdf(x) for x in knots], 1e-7, 1 - 1e-7))
    curve = scipy.interpolate.PchipInterpolator(knots, scores)
    axis = Axis(
        span, f"{reading.subject.capitalize()}, after the data", percent=wording.in_percent(reading)
    )
    title = f"The posterior of the {reading.subject}"
    chart = density_chart(title, axis, lambda x: scipy.special.ndtr(curve(x)))
    return chart.add(*(Rule(value, "Margin", GIVEN) for value in marks))


def _posterior_rows(finding: Finding) -> list[tuple[str, str]]:
    reading = finding.reading
    low, median, high = (
        wording.contrast_text(reading, finding.ppf(p)) for p in (0.025, 0.5, 0.975)
    )
    rows = [(reading.subject.capitalize(), f"Median {median}; 95% interval {low} to {high}.")]
    for each in finding.rule + finding.no_go:
        needs = (
            f"{'Go' if each in finding.rule else 'No-go'} needs over {percent(each.probability)}"
        )
        chance = percent(finding.probability(each))
        rows.append((wording.event_text(reading, each), f"{chance}. {needs}."))
    return rows


def interim_parts(design: Design) -> list[Part]:
    trial, seen = design.trial, _seen(design, "interim")
    chance = percent(trial.predictive_probability(*seen))
    assumed = percent(trial.predictive_probability(*seen, design=design.values))
    finding = trial.analyse(*seen)
    rows = [("Conditional power", f"{assumed}, at {wording.at_values(design)}.")]
    return [
        contrast_chart(finding),
        Sentence(f"The predictive probability of go at the end is {chance}.", "headline"),
        Table("At the interim", (), rows + _posterior_rows(finding)),
    ]


def final_parts(design: Design) -> list[Part]:
    trial, seen = design.trial, _seen(design, "final")
    finding = trial.analyse(*seen)
    parts: list[Part] = [contrast_chart(finding)]
    rows = _posterior_rows(finding)
    if (arm := design.borrowing) is not None:
        own = design.arms[arm]
        try:
            tipping = trial.tipping_point(*seen, arm=arm, informative=own.borrowed)
        except ElicitorError as error:
            rows.append(("Tipping point", str(error)))
        else:
            whose = f"the {f'{ARMS[arm]} ' * bool(design.arms[1:])}prior"
            parts.append(_tipping_chart(tipping, whose, own.weight))
            rows.append(("Tipping point", _tipping_text(tipping, whose, own.weight)))
    verdict = {"between": "between go and no-go"}.get(finding.decision, finding.decision)
    return [*parts, Sentence(f"The decision is {verdict}.", "headline"), Table("Result", (), rows)]


def _tipping_text(tipping: Tipping, whose: str, planned: float) -> str:
    if not tipping.weights:
        goes = "go" if tipping.decision(0) == "go" else "not go"
        return f"None. The decision is {goes} at every weight on {whose}."
    weights = " and ".join(map(percent, tipping.weights))
    where = "between" if tipping.weights[1:] else "above"
    where = (
        {"between": "outside", "above": "below"}[where] if tipping.decision(0) == "go" else where
    )
    return f"Go needs a weight on {whose} {where} {weights}. The design gave it {percent(planned)}."


def _tipping_chart(tipping: Tipping, whose: str, planned: float) -> Chart:
    weights, reading = np.sin(np.linspace(0, np.pi / 2, 81)) ** 2, tipping.vague.reading
    rule = tipping.vague.rule
    curves = [tipping.probability(each, weights) for each in rule]
    heights = np.append(curves, [each.probability for each in rule])
    low, high = padded(heights.min(), heights.max(), 0.15)
    chart = Chart(
        f"How the result depends on the weight of {whose}",
        Axis((-0.01, 1.01), f"Weight on {whose}", percent=True),
        CHANCES._replace(span=(max(low, 0), high)),
    )
    for colour, (each, curve) in enumerate(zip(rule, curves, strict=True), POSTERIOR):
        chart.add(
            Line(weights, curve, colour, wording.event_text(reading, each)),
            Line((0, 1), each.probability, colour, "Needed for go", dashed=True, width=1),
            Dots([planned], tipping.probability(each, np.array([planned])), colour),
        )
    return chart.add(*(Rule(weight, "Tipping point", GIVEN) for weight in tipping.weights))
