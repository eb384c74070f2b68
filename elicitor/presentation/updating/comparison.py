"""Posteriors under the elicited, reference, robust and discounted priors, side by side."""

from collections.abc import Callable
from itertools import compress
from typing import NamedTuple

from msgspec.structs import replace

from elicitor.analysis.updating.sensitivity import Sensitivity
from elicitor.distributions import Prior
from elicitor.presentation.chart import Axis, Chart, Interval
from elicitor.presentation.densities import Density, heights, quantity_axis, quantity_title
from elicitor.presentation.handle import threshold_handle
from elicitor.presentation.parts import Part, Sentence, Table
from elicitor.presentation.updating.findings import Comparison
from elicitor.presentation.updating.posterior import data_noun
from elicitor.study.model import Quantity
from elicitor.study.updating import sensitivity_of

_COLOURS = {"Elicited": 0, "Reference": 1, "Robust": 2, "Discounted": 3}
#: The height of one interval's row under the curves, as a share of the tallest curve.
_ROW = 0.075


class Compared(NamedTuple):
    """A comparison in the window, with the chart of its posteriors or else of its priors."""

    found: Sensitivity
    chart: Chart
    of_priors: bool

    def parts(
        self, stated: float | None, changed: Callable[[float | None, bool], object]
    ) -> list[Part]:
        """A `stated` threshold keeps its handle up with the pointer, even if the figures lag."""
        chart, threshold = self.chart, self.found.threshold if stated is None else stated
        if not self.of_priors:
            span, top = chart.x.span, 0.92 * chart.y.span[1]
            chart.handles = [threshold_handle("Threshold", threshold, span, top, "muted", changed)]
        return comparison_parts(self.found, chart, narrow=True)


def compared(
    quantity: Quantity, prior: Prior, of_priors: bool, before: Compared | None = None
) -> Compared:
    """It keeps the axis and any automatic threshold of `before`, as during a drag."""
    if before and quantity.analysis.threshold is None:
        held = replace(quantity.analysis, threshold=before.found.threshold)
        quantity = replace(quantity, analysis=held)
    found = sensitivity_of(quantity, prior)
    assert found
    draw = priors_chart if of_priors else posteriors_chart
    return Compared(found, draw(quantity, found, before.chart.x if before else None), of_priors)


def comparison_parts(found: Sensitivity, chart: Chart, *, narrow: bool = False) -> list[Part]:
    """A `narrow` table leaves out the widths, and the means if a point mass needs their room."""
    worded = Comparison(*found)
    spare = ("Width", "Mean") if any(case.at for case in found.cases) else ("Width",)
    kept = [not (narrow and heading in spare) for heading in worded.headings]
    headings, *rows = (tuple(compress(row, kept)) for row in (worded.headings, *worded.rows))
    return [
        chart,
        # Its figures are those of the posteriors, even under a chart of the priors.
        Table("Comparison", ("Posterior under", *headings[1:]), rows),
        Sentence(" ".join([*worded.findings, *found.notes])),
    ]


def posteriors_chart(quantity: Quantity, found: Sensitivity, axis: Axis | None = None) -> Chart:
    """Each posterior's curve, over its interval. `axis` is one to keep, as during a drag."""
    axis = axis or quantity_axis(quantity, [case.posterior for case in found.cases])
    densities = [Density(case.posterior, axis) for case in found.cases]
    data = found.data.describe()
    axis = axis._replace(title=f"{quantity_title(quantity)}, after {data}")
    title = (
        f"The posterior for “{quantity.title}” under each prior, with its median and interval. "
        f"The {data_noun(quantity)}: {data}"
    )
    chart = _overlay(title, axis, found, densities)
    top = chart.y.span[1]
    chart.y = chart.y._replace(span=(-_ROW * top * (len(densities) + 0.8), top))
    for row, case in enumerate(found.cases, 1):
        ends = case.estimate.low, case.estimate.median, case.estimate.high
        chart.add(Interval(-_ROW * top * row, *ends, _COLOURS[case.name]))
    return chart


def priors_chart(quantity: Quantity, found: Sensitivity, axis: Axis | None = None) -> Chart:
    first, *others = (case.prior for case in found.cases)
    axis = axis or quantity_axis(quantity, [first, *(case.posterior for case in found.cases)])
    densities = [Density(first, axis)]
    densities += [Density(prior, axis, densities[0].peak) for prior in others]
    return _overlay(f"The priors for “{quantity.title}” that are compared", axis, found, densities)


def _overlay(title: str, axis: Axis, found: Sensitivity, densities: list[Density]) -> Chart:
    chart = Chart(title, axis, heights(*(each.peak for each in densities)))
    for case, density in zip(found.cases, densities, strict=True):
        chart.add(*density.marks(_COLOURS[case.name], case.name, fill=density is densities[0]))
    return chart
