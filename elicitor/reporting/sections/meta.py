"""The past studies behind a meta-analytic prior."""

from collections.abc import Iterator
from contextlib import suppress

from elicitor.analysis.meta.analysis import MetaAnalysis
from elicitor.errors import ElicitorError
from elicitor.presentation.meta import findings, sensitivity
from elicitor.presentation.meta.forest import Forest, briefly
from elicitor.presentation.parts import Table
from elicitor.reporting.document import Document
from elicitor.reporting.sections.base import Contribution
from elicitor.study.model import DerivedPrior, Study
from elicitor.study.recipes.meta import MetaRecipe
from elicitor.study.sources import meta_analysis_of

_ROWS_A_CHART = 16


def _analyses(study: Study) -> Iterator[tuple[DerivedPrior, MetaRecipe, MetaAnalysis]]:
    for each in study.derived:
        if isinstance(each.recipe, MetaRecipe):
            with suppress(ElicitorError):  # Its own section says why it has no prior.
                yield study.derived_prior(each.id), *meta_analysis_of(study, each.id)


def _summary(study: Study) -> Iterator[tuple[str, str]]:
    for derived, _, past in _analyses(study):
        yield derived.title, findings.headline(derived, past).text


def _section(document: Document, study: Study) -> None:
    for derived, recipe, past in _analyses(study):
        labels = [each.label for each in recipe.included]
        forest = Forest(derived, labels, past)
        document.heading(1, f"Past studies behind “{derived.title}”")
        document.paragraph(findings.headline(derived, past).text)
        for start in range(0, len(labels), _ROWS_A_CHART):
            document.add(forest.chart(slice(start, start + _ROWS_A_CHART)))
        document.add(forest.table())
        if left := [f"{s.label} ({briefly(s.data)})" for s in recipe.studies if s.left_out]:
            document.paragraph(f"Left out by the analyst: {'; '.join(left)}.")
        document.heading(2, "The prior and the heterogeneity")
        document.add(findings.prior_chart(derived, past), findings.facts(derived, past))
        tau = findings.tau_density(past)
        document.add(findings.tau_chart(past.model.tau, tau, tau.axis))
        document.heading(2, "Sensitivity")
        with suppress(ElicitorError):
            document.add(*sensitivity.to_heterogeneity(derived, past))
            document.add(*sensitivity.to_each_study(derived, labels, past))


def _tables(study: Study) -> Iterator[Table]:
    for derived, recipe, past in _analyses(study):
        forest = Forest(derived, [each.label for each in recipe.included], past)
        yield forest.table()._replace(title=f"Studies, {derived.title}")


def _method(study: Study) -> Iterator[str]:
    if any(_analyses(study)):
        yield (
            "A meta-analytic-predictive prior (Neuenschwander et al., Clinical Trials 2010;7:5) "
            "takes the studies’ true log odds, log rates or means to be Normal about a common "
            "mean, and predicts one more. It was computed by adaptive quadrature with the exact "
            "likelihoods and no simulation, then approximated by the conjugate mixture shown. "
            "A study’s own interval is its exact 95% confidence interval."
        )


CONTRIBUTION = Contribution(summary=_summary, section=_section, tables=_tables, method=_method)
