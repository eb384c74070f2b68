"""Each Bayesian trial's design, as a protocol states it, and then its results."""

from collections.abc import Iterator
from contextlib import suppress

from elicitor.errors import ElicitorError
from elicitor.numerals import percent
from elicitor.presentation.bayesian_trial import wording
from elicitor.presentation.bayesian_trial.boundary import boundary_parts, boundary_table
from elicitor.presentation.bayesian_trial.errors import decision_parts, drift_table, error_parts
from elicitor.presentation.bayesian_trial.results import data_text, final_parts, interim_parts
from elicitor.presentation.bayesian_trial.size import size_parts
from elicitor.presentation.chart import Chart
from elicitor.presentation.parts import Part, Sentence, Table
from elicitor.reporting.document import Document
from elicitor.reporting.sections.base import Contribution
from elicitor.study.bayesian_designs import Design, design_of
from elicitor.study.model import Study

#: The workbook has every control result, up to this many.
_WHOLE_BOUNDARY = 5001


def _designs(study: Study) -> Iterator[Design]:
    """Those that are complete. The section says what is wrong with any other."""
    for plan in study.trials:
        with suppress(ElicitorError):
            yield design_of(study, plan)


def _words_first(parts: list[Part]) -> list[Part]:
    return sorted(parts, key=lambda part: isinstance(part, Chart))


def _summary(study: Study) -> Iterator[tuple[str, str]]:
    for design in _designs(study):
        trial = design.trial
        with suppress(ElicitorError):
            rates = next(part.text for part in error_parts(design) if isinstance(part, Sentence))
            text = f"With {wording.sizes_text(design, trial.sizes)}, {rates[0].lower()}{rates[1:]}"
            if design.borrowing is not None and design.arms[1:]:
                text += " With borrowing, that error changes with the control’s true value."
            if seen := design.seen("final"):
                text += f" The result is {trial.analyse(*seen).decision}."
            elif seen := design.seen("interim"):
                chance = percent(trial.predictive_probability(*seen))
                text += f" At the interim, the chance of go is {chance}."
            yield design.plan.title, text


def _section(document: Document, study: Study) -> None:
    for plan in study.trials:
        document.heading(1, f"Bayesian trial: {plan.title}")
        with document.or_why_not("There is no result."):
            design = design_of(study, plan)
            document.add(
                wording.design_table(design), Sentence(wording.approximations(design), "note")
            )
            document.heading(2, "Operating characteristics")
            document.add(*_words_first(error_parts(design)), drift_table(design))
            if wording.has_between(design):
                document.add(*_words_first(decision_parts(design)))
            document.heading(2, "Decision boundary")
            document.add(*_words_first(boundary_parts(design)), boundary_table(design))
            document.heading(2, "Size")
            document.add(*_words_first(size_parts(design)))
            if design.seen("interim"):
                document.heading(2, "Interim analysis")
                document.paragraph(data_text(design, "interim"))
                document.add(*_words_first(interim_parts(design)))
            if design.seen("final"):
                document.heading(2, "Result")
                document.paragraph(data_text(design, "final"))
                document.add(*_words_first(final_parts(design)))


def _tables(study: Study) -> Iterator[Table]:
    for design in _designs(study):
        with suppress(ElicitorError):
            for table in (drift_table(design), boundary_table(design, _WHOLE_BOUNDARY)):
                if table.rows:
                    yield table._replace(title=f"{table.title}, {design.plan.title}")


def _method(study: Study) -> Iterator[str]:
    if study.trials:
        yield (
            "In a Bayesian trial, each arm’s prior is an independent conjugate mixture, and the "
            "rule is applied once, at the end. The chance of a decision is summed over every "
            "count, or integrated over every mean, with no simulation. The type I error is the "
            "chance of go with no effect, or at the rule’s margin. Assurance averages the chance "
            "of go over the design priors. At an interim, the posteriors predict the rest."
        )


CONTRIBUTION = Contribution(summary=_summary, section=_section, tables=_tables, method=_method)
