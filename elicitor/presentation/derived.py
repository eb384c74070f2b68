"""A derived prior beside its sources."""

import math
from contextlib import suppress

from elicitor.errors import ElicitorError
from elicitor.numerals import digits_to_resolve, plain, with_units
from elicitor.presentation.chart import Axis, Chart
from elicitor.presentation.colours import PRIOR
from elicitor.presentation.components import colour_of
from elicitor.presentation.densities import Density, overlaid, quantity_axis
from elicitor.presentation.numbers import interval_texts
from elicitor.presentation.parts import Part, Sentence, Table
from elicitor.presentation.readback import short_formula
from elicitor.presentation.sample_size import worth_of
from elicitor.study.model import DerivedPrior, Quantity, Study
from elicitor.study.sources import Sources, lineage, moments_of, source_prior, terms_of

_LONGEST_FORMULA = 240


def moments(mean: float, sd: float) -> str:
    """A prior's mean and sd, as far as they exist."""
    if math.isinf(mean):
        return "Its tail is too heavy for a mean or an sd, so use quantiles."
    if math.isinf(sd):
        return f"Mean {plain(mean)}. Its tail is too heavy for an sd."
    return f"Mean {plain(mean, digits_to_resolve(mean, sd))}, sd {plain(sd)}."


def _subject(study: Study, derived: DerivedPrior) -> Quantity:
    """The quantity that it is a prior for, which names the axis."""
    source = study.item(about) if (about := derived.recipe.about) else None
    if isinstance(source, DerivedPrior):
        return _subject(study, source)
    return source if isinstance(source, Quantity) else derived


def beside_sources(study: Study, derived: DerivedPrior, axis: Axis | None = None) -> Chart:
    """`axis` is one to keep, as during a drag."""
    prior, recipe = source_prior(study, derived.id), derived.recipe
    sources, others = Sources(study), {}
    for id_ in recipe.sources if recipe.about else ():
        with suppress(ElicitorError):
            others[study.item(id_).title] = sources.prior_on(terms_of(derived), id_)
    axis = axis or quantity_axis(_subject(study, derived), [prior, *others.values()])
    own = Density(prior, axis)
    curves = {title: Density(each, axis, own.peak) for title, each in others.items()}
    title = f"“{derived.title}”{' beside its sources' * bool(curves)}"
    chart = overlaid(title, axis, [own, *curves.values()], [own])
    chart.add(*own.marks(PRIOR, derived.title * bool(curves), fill=True, width=2.5))
    # Dashes go on top, so that a source that is the same as the prior can be seen.
    for index, (name, curve) in enumerate(curves.items()):
        chart.add(*curve.marks(colour_of(index), name, dashed=True, width=1.5))
    return chart


def described(study: Study, derived: DerivedPrior, axis: Axis | None = None) -> list[Part]:
    prior, ((_, origin), *sources) = source_prior(study, derived.id), lineage(study, derived.id)
    formula = prior.describe()
    if len(formula) > _LONGEST_FORMULA:
        formula = f"{short_formula(prior, 'under Export')}."
    rows = [("Prior", formula)]
    if prior.proper:
        start, centre, stop = interval_texts(prior.ppf([0.025, 0.5, 0.975]))
        centre, stop = with_units(centre, derived.units), with_units(stop, derived.units)
        values = f"Median {centre}, and 95% interval {start} to {stop}."
        size = worth_of(derived, prior)
        rows += [
            ("Values", f"{values} {moments(*moments_of(study, derived.id, prior))}"),
            ("Worth", f"{size.sentence} {size.basis}"),
        ]
    if sources:
        rows.append(("Rests on", "\n".join(f"“{title}”: {words}." for title, words in sources[:6])))
    chart = beside_sources(study, derived, axis)
    return [Sentence(f"{origin}.", "headline"), chart, Table("The derived prior", (), rows)]
