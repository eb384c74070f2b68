"""Everything about a set of related quantities, as plain data for the report."""

from collections.abc import Sequence
from typing import NamedTuple

from elicitor.errors import ElicitorError
from elicitor.presentation.chart import Band, Chart
from elicitor.presentation.items.registry import present
from elicitor.presentation.items.reverse import predictions, typed_chart, typed_prior, write_typed
from elicitor.presentation.parts import Table
from elicitor.study.items import Related, RelatedResponse
from elicitor.study.items.derive import Derived, derive_final
from elicitor.study.items.registry import method_of
from elicitor.study.items.regression import RegressionMethod
from elicitor.study.model import Study


class Summary(NamedTuple):
    #: What was asked.
    setup: Sequence[str] = ()
    #: Where the final prior came from, and what it says.
    source: str = ""
    sentences: Sequence[str] = ()
    tables: Sequence[Table] = ()
    charts: Sequence[Chart] = ()
    #: Why there is no prior, if there is none.
    problem: str = ""


def summarise(study: Study, related: Related) -> Summary:
    method = method_of(study, related)
    summary = Summary()
    try:
        method.check_setup()
        summary = summary._replace(setup=present(method).setup())
        summary = _with_prior(summary, derived := derive_final(study, related))
        response = derived.response
    except ElicitorError as error:
        summary, response = summary._replace(problem=str(error)), RelatedResponse("", "")
    if isinstance(method, RegressionMethod) and summary.setup:
        return _with_typed(summary, method, response)
    return summary


def _with_prior(summary: Summary, derived: Derived) -> Summary:
    method, prior, response, source = derived
    shown, charts = present(method), []
    for page in range(len(method.pages)):
        chart = shown.chart_of(page, prior, response, "Judged")
        if response.judgements or any(isinstance(mark, Band) for mark in chart.marks):
            charts.append(chart)
    feedback = shown.feedback(prior, response)
    return summary._replace(
        source=source,
        sentences=[*feedback.sentences, *feedback.cautions],
        tables=[*feedback.tables, *shown.correlations(prior)],
        charts=[*charts, *filter(None, [shown.outlook(prior)])],
    )


def _with_typed(summary: Summary, method: RegressionMethod, response: RelatedResponse) -> Summary:
    if not (prior := typed_prior(method)):
        return summary
    typed = "; ".join(f"{t.term or 'each coefficient'} {write_typed(t)}" for t in method.item.typed)
    sentences = [f"For comparison, these priors were typed, with mean and sd: {typed}."]
    return summary._replace(
        sentences=[*summary.sentences, *sentences, *predictions(method, prior, response)],
        charts=[*summary.charts, typed_chart(method, prior, 0, response.coverage)],
    )
