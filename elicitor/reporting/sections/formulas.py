"""Formulas and decisions in the report."""

import math
from collections.abc import Iterator
from contextlib import suppress

from elicitor.errors import ElicitorError
from elicitor.presentation.formulas.comparison import by_expert, by_round
from elicitor.presentation.formulas.decision import Appraisal
from elicitor.presentation.formulas.result import Outcome
from elicitor.presentation.parts import Sentence, Table
from elicitor.reporting.document import Document
from elicitor.reporting.sections.base import Contribution
from elicitor.study import anonymity
from elicitor.study.model import DerivedPrior, Item, Study
from elicitor.study.recipes.formula import DecisionRecipe, FormulaRecipe
from elicitor.study.sources import Sources


def is_decision(item: Item) -> bool:
    return isinstance(item, DerivedPrior) and isinstance(item.recipe, DecisionRecipe)


def _worked(study: Study, item: Item) -> Outcome | Appraisal | None:
    """None for any other item, and for one with no prior, whose own section says why."""
    with suppress(ElicitorError):
        if isinstance(item, DerivedPrior) and isinstance(item.recipe, FormulaRecipe):
            return Outcome(Sources(study), item)
        if isinstance(item, DerivedPrior) and is_decision(item):
            return Appraisal(Sources(study), item)
    return None


def _all(study: Study) -> Iterator[Outcome | Appraisal]:
    return filter(None, (_worked(study, each) for each in study.derived))


def _summary(study: Study) -> Iterator[tuple[str, str]]:
    for each in _all(study):
        text = each.finding() if isinstance(each, Outcome) else f"{each.best()} {each.worth()}"
        if text:
            yield each.derived.title, text


def _add(document: Document, study: Study, item: Item) -> None:
    worked = _worked(study, item)
    if isinstance(worked, Appraisal):
        document.heading(2, "The options, and what is worth knowing")
        document.facts((name, each.text) for name, each in worked.value.options.items())
        document.add(*worked.parts())
    elif worked:
        if math.isinf(worked.prior.sd):
            document.add(Sentence(worked.moments()))
        if check := worked.check():
            document.heading(2, "Against a direct judgement")
            document.add(Sentence(check), *[worked.chart()] * bool(worked.direct))
        if parts := worked.what_matters():
            document.heading(2, "What the uncertainty comes from")
            document.add(*parts)
        else:
            document.add(worked.about_percentages())
        with suppress(ElicitorError):
            parts = by_expert(study, worked.derived, study.rounds[-1].id, anonymity.names(study))
            document.heading(2, "From each expert’s own answers")
            document.add(*parts)
        with suppress(ElicitorError):
            parts = by_round(study, worked.derived)
            document.heading(2, "In each round")
            document.add(*parts)


def _tables(study: Study) -> Iterator[Table]:
    for each in _all(study):
        yield from [each.options_table()] if isinstance(each, Appraisal) else ()
        yield each.table()


def _method(study: Study) -> Iterator[str]:
    recipes = {type(each.recipe) for each in study.derived}
    if recipes & {FormulaRecipe, DecisionRecipe}:
        yield (
            "Formulas were worked out at a fixed set of scrambled Sobol points, so they repeat "
            "exactly. Inputs are independent unless their dependence was elicited. Whether a mean "
            "exists was decided from the inputs’ tails. An input’s share is the variance of the "
            "result’s expectation given that input, over the result’s variance."
        )
    if DecisionRecipe in recipes:
        yield (
            "The best option has the greatest expected net benefit. The value of knowing an input "
            "is its expected value of partial perfect information (EVPPI), and that of knowing "
            "everything is the EVPI. No real study can be worth more."
        )


CONTRIBUTION = Contribution(summary=_summary, item=_add, tables=_tables, method=_method)
