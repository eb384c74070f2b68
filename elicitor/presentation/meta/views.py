"""The ways in which the window shows a meta-analysis."""

from typing import NamedTuple

from elicitor.presentation.chart import Axis, Chart
from elicitor.presentation.densities import Density
from elicitor.presentation.meta import findings, sensitivity
from elicitor.presentation.meta.forest import Forest
from elicitor.presentation.parts import Part
from elicitor.study.model import DerivedPrior, Study
from elicitor.study.sources import meta_analysis_of

VIEWS = ("Studies", "The prior", "If they differ more or less", "Without each study")
STUDIES, THE_PRIOR, HETEROGENEITY = range(3)


class Analysed(NamedTuple):
    parts: list[Part]
    tau: Density


def analysed(study: Study, derived: DerivedPrior, view: int, axis: Axis | None) -> Analysed:
    """`view` is a place in `VIEWS`. `axis` is one to keep, as during a drag."""
    recipe, past = meta_analysis_of(study, derived.id)
    labels = [each.label for each in recipe.included]
    parts: list[Part] = [findings.headline(derived, past)]
    if view == STUDIES:
        parts.append(Forest(derived, labels, past).chart())
    elif view == THE_PRIOR:
        parts += [findings.prior_chart(derived, past), findings.facts(derived, past)]
    elif view == HETEROGENEITY:
        parts += sensitivity.to_heterogeneity(derived, past)
    else:
        parts += sensitivity.to_each_study(derived, labels, past)
    for part in parts:
        if axis and isinstance(part, Chart):
            part.x = axis
    return Analysed(parts, findings.tau_density(past))
