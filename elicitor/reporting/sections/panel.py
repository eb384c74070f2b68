"""How the experts' priors were pooled, and their scores."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from elicitor.errors import ElicitorError
from elicitor.presentation.numbers import against_pool
from elicitor.presentation.panel.scores import score_parts
from elicitor.presentation.parts import Table
from elicitor.reporting.document import Document
from elicitor.reporting.sections.findings import Findings
from elicitor.study.derive import consensus, pool_of
from elicitor.study.items.base import Opinion
from elicitor.study.model import Item, Quantity, Response, Study
from elicitor.study.scoring import score_study, seed_questions


def pool_sentences(found: Findings, item: Item) -> Iterator[str]:
    """The pool beside any consensus, and everyone who is not in it, with the reason."""
    study, (final, _, opinions, _) = found.study, found.result(item)
    if final and len(opinions) > 1 and isinstance(item, Quantity):
        with suppress(ElicitorError):
            if (agreed := consensus(study, item)) and agreed.prior and agreed.prior.proper:
                pooled = pool_of(study, item)
                if final.origin != "pool":
                    yield f"{pooled.description}, for comparison."
                yield against_pool(agreed.prior, pooled.prior, item.units)
                yield "The pool was chosen over the consensus." * item.pooling.over_consensus
    for expert in found.called:
        if expert in item.pooling.left_out:
            why = item.pooling.why_left_out(expert).strip() or "no reason is recorded"
            yield f"{found.called[expert]} was left out of the pool: {why.rstrip('.')}."
    declined = {r.expert for r in item.responses if r.outside_expertise} - opinions.keys()
    if declined:
        yield f"Outside their expertise: {found.listed(declined)}."
    if old := uncounted(study, item, opinions):
        yield (
            f"Not counted: {found.listed(old)}. "
            "Elicitor 0.1.0 gave the answer no prior, and it stays out of the pool so that the "
            "study's results are as they were."
        )


def uncounted(study: Study, item: Item, opinions: Mapping[str, Opinion]) -> set[str]:
    """The experts with a version 1 answer that had no prior, and no finished answer since."""
    order = {each.id: place for place, each in enumerate(study.rounds)}
    standing = {who: order[each.response.round] for who, each in opinions.items()}
    return {
        each.expert
        for each in item.responses
        if isinstance(each, Response)
        and each.uncounted
        and standing.get(each.expert, -1) < order[each.round]
    }


def add_scores(document: Document, study: Study) -> None:
    if not seed_questions(study):
        return
    document.heading(1, "Scores on the seed questions")
    with document.or_why_not("There are no scores."):
        document.add(*score_parts(score_study(study)))


def score_tables(study: Study) -> Iterator[Table]:
    with suppress(ElicitorError):
        yield from score_parts(score_study(study))[1:] if seed_questions(study) else ()
