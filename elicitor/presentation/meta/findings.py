"""The prior that a meta-analysis gives, and its heterogeneity."""

import math
from collections.abc import Callable
from dataclasses import replace

from elicitor.analysis.meta.analysis import DEGREES, MetaAnalysis
from elicitor.distributions import Bounds, Prior
from elicitor.numerals import counted, plain, with_units
from elicitor.presentation.chart import Axis, Chart
from elicitor.presentation.colours import POSTERIOR, PRIOR
from elicitor.presentation.densities import Density, overlaid, quantity_axis
from elicitor.presentation.derived import moments
from elicitor.presentation.meta.forest import LEVELS, in_words
from elicitor.presentation.numbers import interval_texts
from elicitor.presentation.parts import Sentence, Table
from elicitor.presentation.sample_size import Worth, worth
from elicitor.presentation.typed_handles import typed_handles
from elicitor.study.model import Quantity

DEGREE_TITLES: dict[str, str] = {degree: f"Up to {degree}" for degree in DEGREES}
TAU_BOUNDS = Bounds(0)
#: The middle 95% of studies span this many taus.
_SPAN = 3.92


def worth_of(quantity: Quantity, past: MetaAnalysis) -> Worth:
    """What the mixture is worth, in the data of its studies."""
    data = past.evidence.data
    sigma = (quantity.sigma or past.evidence.unit_sd) if data == "normal" else None
    return worth(past.prior, past.evidence.link.bounds, data, sigma, quantity.units)


def headline(quantity: Quantity, past: MetaAnalysis) -> Sentence:
    low, middle, high = interval_texts(past.predictive.ppf(LEVELS))
    interval = f"about {with_units(middle, quantity.units)} (95% chance: {low} to {high})"
    studies = counted(len(past.model.studies), "study", "studies")
    said = worth_of(quantity, past).sentence
    return Sentence(f"From {studies}, a new one should have {interval}. {said}", "headline")


def prior_chart(quantity: Quantity, past: MetaAnalysis) -> Chart:
    axis = quantity_axis(quantity, [past.prior])
    exact, near = Density(past.predictive, axis), Density(past.prior, axis)
    chart = overlaid("The exact prediction, and the mixture that stands in for it", axis, [near])
    chart.add(*exact.marks(PRIOR, "Exact prediction", fill=True))
    return chart.add(*near.marks("text", "Conjugate mixture", dashed=True, width=1.5))


def facts(quantity: Quantity, past: MetaAnalysis) -> Table:
    mean = f"{past.model.mean.describe()} for the mean {past.evidence.scale}"
    rows = [
        ("Mixture", past.prior.describe()),
        ("Its error", f"{past.approximation.describe()}."),
        ("Worth", worth_of(quantity, past).basis),
        ("Exact moments", moments(past.predictive.mean, past.predictive.sd)),
        ("Heterogeneity", heterogeneity(past)),
        ("Priors used", f"{past.model.tau.describe()} for the sd between studies, and {mean}."),
    ]
    return Table("The meta-analytic prior", (), rows)


def heterogeneity(past: MetaAnalysis) -> str:
    interval, scale = past.tau.ppf(LEVELS), past.evidence.scale
    said = f"The sd of the {scale} between studies is {in_words(interval)}."
    span = _SPAN * float(interval[1])
    if not 0 < span < (50 if past.evidence.link.inverse else math.inf):
        return said
    if past.evidence.link.inverse:
        apart = (
            f"differ up to {plain(math.exp(span), 2)}-fold in their {scale.removeprefix('log ')}"
        )
    else:
        apart = f"lie within {plain(span, 2)} of each other"
    return f"{said} At its median, the middle 95% of studies {apart}."


def tau_axis(scale: str, *priors: Prior) -> Axis:
    end = min(max(each.ppf(0.985) for each in priors), 8 * max(each.ppf(0.5) for each in priors))
    return Axis((0, end or 1.0), f"Sd of the {scale} between studies")


def tau_density(past: MetaAnalysis) -> Density:
    """The heterogeneity after the studies, on an axis that also shows its prior."""
    return Density(past.tau, tau_axis(past.evidence.scale, past.model.tau, past.tau))


def tau_chart(
    prior: Prior,
    posterior: Density | None,
    axis: Axis,
    dragged: Callable[[float, float, bool], object] | None = None,
) -> Chart:
    """`dragged` gets a handle's cumulative probability, its value, and whether the drag is done."""
    before = Density(prior, axis)
    title = "The heterogeneity before and after the studies"
    chart = overlaid(title, axis, [before, *filter(None, [posterior])])
    chart.add(*before.marks(PRIOR, "Prior", fill=True))
    chart.add(*(posterior.marks(POSTERIOR, "After the studies") if posterior else ()))
    if dragged:
        handles = typed_handles(prior, TAU_BOUNDS, "the heterogeneity", before.height_at, dragged)
        chart.handles = [replace(each, stem=True) for each in handles]
    return chart
