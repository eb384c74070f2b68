"""What the prior does: with data, beside other priors, and in a planned trial."""

from collections.abc import Iterator
from contextlib import suppress

from elicitor.distributions import Prior
from elicitor.errors import ElicitorError
from elicitor.likelihoods import pooled
from elicitor.numerals import capitalised
from elicitor.presentation.numbers import centre
from elicitor.presentation.trial import trial_result
from elicitor.presentation.trial_charts import assurance_chart
from elicitor.presentation.updating.comparison import comparison_parts, posteriors_chart
from elicitor.presentation.updating.findings import Comparison
from elicitor.presentation.updating.posterior import data_noun, updated
from elicitor.reporting.document import Document
from elicitor.study.derive import final_prior
from elicitor.study.model import DerivedPrior, Item, Quantity, Study
from elicitor.study.recipes.posterior import PosteriorRecipe
from elicitor.study.sources import source_prior
from elicitor.study.updating import observed, sensitivity_of


def add_consequences(document: Document, study: Study, item: Item) -> None:
    if isinstance(item, Quantity) and (prior := _prior_in_use(study, item)):
        add_updating(document, study, item, prior)
        add_sensitivity(document, item, prior)
        add_trial(document, study, item, prior)


def summary(study: Study) -> Iterator[tuple[str, str]]:
    """What each prior does to its data's answer, and to its trial."""
    for quantity in (*study.quantities, *(study.quantity(each.id) for each in study.derived)):
        with suppress(ElicitorError):
            yield from _own_data(study, quantity)
        if not (prior := _prior_in_use(study, quantity)):
            continue
        with suppress(ElicitorError):
            if found := sensitivity_of(quantity, prior):
                data = f"With the {data_noun(quantity)} ({found.data.describe()})."
                yield quantity.title, " ".join([data, *Comparison(*found).findings])
        with suppress(ElicitorError):
            if quantity.trial.planned:
                yield quantity.title, trial_result(study, quantity, prior).headline


def _own_data(study: Study, quantity: Quantity) -> Iterator[tuple[str, str]]:
    """A posterior whose data are in its recipe. Any other's are told with their quantity."""
    recipe = quantity.recipe if isinstance(quantity, DerivedPrior) else None
    if isinstance(recipe, PosteriorRecipe) and recipe.data:
        priors = (source_prior(study, id_) for id_ in (recipe.source, quantity.id))
        before, after = ("{} ({})".format(*centre(x)) if x.proper else "none" for x in priors)
        moved = f"the median and 90% interval of “{study.item(recipe.source).title}” move"
        data = pooled(recipe.data).describe()
        yield quantity.title, f"With {data}, {moved} from {before} to {after}."


def _prior_in_use(study: Study, quantity: Quantity) -> Prior | None:
    """Its final prior, if it has one and data or a trial to use it with."""
    with suppress(ElicitorError):
        if quantity.analysis.stages or quantity.trial.planned:
            prior: Prior = final_prior(study, quantity).prior
            return prior
    return None


def add_updating(document: Document, study: Study, quantity: Quantity, prior: Prior) -> None:
    analysis = quantity.analysis
    if not analysis.stages:
        return
    document.heading(2, "Updating" if analysis.real else "Updating with hypothetical data")
    with document.or_why_not("There is no posterior."):
        document.facts(
            (
                f"Stage {number}" if len(analysis.stages) > 1 else "Data",
                capitalised(stage.describe()),
            )
            for number, stage in enumerate(observed(quantity), 1)
        )
        document.add(*updated(study, quantity, prior).parts)


def add_sensitivity(document: Document, quantity: Quantity, prior: Prior) -> None:
    if not quantity.analysis.stages:
        return
    document.heading(2, "Sensitivity to the prior")
    with document.or_why_not("There is no comparison."):
        found = sensitivity_of(quantity, prior)
        if found is None:
            document.paragraph("Not assessed, as no real or hypothetical data were entered.")
            return
        document.add(*comparison_parts(found, posteriors_chart(quantity, found)))
        document.paragraph(*(f"{case.name}: {case.detail}." for case in found.cases[1:]), note=True)


def add_trial(document: Document, study: Study, quantity: Quantity, prior: Prior) -> None:
    if not quantity.trial.planned:
        return
    document.heading(2, "Trial design")
    with document.or_why_not("There is no result."):
        result = trial_result(study, quantity, prior)
        document.paragraph(result.headline, result.warning)
        document.facts(
            (name, capitalised(text)) for name, text in result.assumptions + result.findings
        )
        document.add(assurance_chart(result))
