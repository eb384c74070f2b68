"""How the prediction changes with the heterogeneity's prior, and without each study."""

from collections.abc import Mapping, Sequence

import numpy as np

from elicitor.analysis.meta.analysis import DEGREES, MetaAnalysis, meta_analyse, tau_in_words
from elicitor.distributions import Prior, affine
from elicitor.numerals import plain
from elicitor.presentation.chart import Chart
from elicitor.presentation.colours import POSTERIOR, PRIOR
from elicitor.presentation.meta.findings import DEGREE_TITLES, worth_of
from elicitor.presentation.meta.forest import (
    LEVELS,
    Triple,
    forest_chart,
    in_words,
    interval_axis,
    interval_row,
    shortened,
)
from elicitor.presentation.parts import Part, Sentence, Table
from elicitor.study.model import Quantity

#: Of many studies, only those that matter most are drawn.
_MOST_ROWS = 15


def to_heterogeneity(quantity: Quantity, past: MetaAnalysis) -> list[Part]:
    model, evidence = past.model, past.evidence
    unit = evidence.unit(quantity.sigma)
    priors: dict[str, Prior]
    if unit:
        priors = {DEGREE_TITLES[degree]: tau_in_words(degree, unit) for degree in DEGREES}
    else:
        priors = {f"{plain(k)} times as much": affine(model.tau, 0, k) for k in (0.25, 0.5, 2, 4)}
    priors = {name: tau for name, tau in priors.items() if tau != model.tau}
    analyses = {"As chosen": past} | {
        name: meta_analyse(model.studies, tau, model.mean) for name, tau in priors.items()
    }
    intervals = {name: each.predictive.ppf(LEVELS) for name, each in analyses.items()}
    sizes = {name: worth_of(quantity, each).size for name, each in analyses.items()}
    rows = [
        [name, each.model.tau.describe(), in_words(intervals[name]), _size(sizes[name])]
        for name, each in analyses.items()
    ]
    known = [size for size in sizes.values() if size is not None]
    found = (
        f"Its effective sample size runs from {_size(min(known))} to {_size(max(known))}."
        if known
        else ""
    )
    headings = ["Heterogeneity", "Its prior", "A new study", "Effective sample size"]
    title = "The prediction under other priors for the heterogeneity, with 95% intervals"
    return [
        Sentence(f"The prediction depends on how much studies may differ. {found}".strip()),
        _chart(title, quantity, intervals),
        Table("Sensitivity to the heterogeneity", headings, rows),
    ]


def to_each_study(quantity: Quantity, labels: Sequence[str], past: MetaAnalysis) -> list[Part]:
    if len(labels) < 2:
        return [Sentence("With one study, there is none to leave out.")]
    whole, link = past.predictive.ppf(LEVELS), past.evidence.link
    without = np.array([past.without(index) for index in range(len(labels))])
    # An end that rounds to a bound is infinite on the link's scale.
    after, before = (np.clip(link.forward(each), -1e300, 1e300) for each in (without, whole))
    moves = np.abs(after - before).max(axis=1)
    worst, shown = int(moves.argmax()), sorted(np.argsort(-moves)[:_MOST_ROWS].tolist())
    intervals = {"All the studies": whole}
    for index in shown:
        name = f"Without {shortened(labels[index])}"
        intervals[name + f" ({index + 1})" * (name in intervals)] = without[index]
    some = f"the {_MOST_ROWS} that matter most" if len(shown) < len(labels) else "each study"
    return [
        Sentence(
            f"“{labels[worst]}” matters most. Without it, the prediction moves from "
            f"{in_words(whole)} to {in_words(without[worst])}."
        ),
        _chart(f"The prediction without {some}, with 95% intervals", quantity, intervals),
    ]


def _size(size: float | None) -> str:
    return "none" if size is None else plain(size)


def _chart(title: str, quantity: Quantity, intervals: Mapping[str, Triple]) -> Chart:
    """The first row is the one that the others are compared with."""
    rows = list(intervals.values())
    chart = forest_chart(title, interval_axis(quantity, rows), list(intervals), rows[0])
    for row, interval in enumerate(rows):
        chart.add(interval_row(-row, interval, PRIOR if row else POSTERIOR))
    return chart
