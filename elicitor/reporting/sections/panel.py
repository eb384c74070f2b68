"""How the experts' priors were pooled, and their scores."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

from elicitor.errors import ElicitorError
from elicitor.numerals import percent
from elicitor.presentation.numbers import against_pool
from elicitor.presentation.panel.scores import score_parts
from elicitor.presentation.parts import Table
from elicitor.reporting.document import Document
from elicitor.reporting.sections.findings import Findings
from elicitor.study.derive import consensus, pool_of
from elicitor.study.items.base import Opinion
from elicitor.study.model import Item, Quantity, Response, Study
from elicitor.study.recipes import Recipe
from elicitor.study.recipes.pool import PoolRecipe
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
                    if weights := unequal(found, pooled.weights):
                        yield f"Weights: {weights}."
                yield against_pool(agreed.prior, pooled.prior, item.units)
                yield "The pool was chosen over the consensus." * item.pooling.over_consensus
    for expert in found.called:
        if expert in item.pooling.left_out:
            why = item.pooling.why_left_out(expert).strip() or "no reason is recorded"
            yield f"{found.called[expert]} was left out of the pool: {why.rstrip('.')}."
    declined = {r.expert for r in item.responses if r.outside_expertise} - opinions.keys()
    if declined:
        yield f"Outside their expertise: {found.listed(declined)}."
    old = uncounted(study, item, opinions)
    if opinions and (silent := {e.id for e in study.experts} - {*opinions, *declined, *old}):
        yield f"No finished answer: {found.listed(silent)}."
    if faulty := found.result(item).faulty(item):
        yield f"No prior could be fitted: {found.listed(faulty)}."
    if old:
        yield (
            f"Not counted: {found.listed(old)}. "
            "Elicitor 0.1.0 gave the answer no prior, and it stays out of the pool so that the "
            "study's results are as they were."
        )


def unequal(found: Findings, weights: Mapping[str, float]) -> str:
    """Each expert's share of a pool, or nothing if they are all alike."""
    return _shares(found, weights) if len({round(each, 9) for each in weights.values()}) > 1 else ""


def chosen_weights(found: Findings, recipe: Recipe) -> str:
    """Whom a derived pool holds, if it is not everyone."""
    chosen = recipe.weights if isinstance(recipe, PoolRecipe) else ()
    total = sum(weight for _, weight in chosen)
    return _shares(found, {expert: weight / total for expert, weight in chosen if weight})


def _shares(found: Findings, weights: Mapping[str, float]) -> str:
    listed = ((name, weights[id_]) for id_, name in found.called.items() if id_ in weights)
    return ", ".join(f"{name} {percent(weight)}" for name, weight in listed)


def rounds_pooled(found: Findings, opinions: Iterable[Opinion]) -> str:
    """Words to follow a pool's description. An answer stands until its expert gives another."""
    whose: dict[str, set[str]] = {each.id: set() for each in found.study.rounds}
    for opinion in opinions:
        whose[opinion.response.round].add(opinion.response.expert)
    *earlier, (last, _) = ((each, whose[each.id]) for each in found.study.rounds if whose[each.id])
    others = "".join(f"; {found.listed(who)} from {each.title}" for each, who in earlier)
    return f" ({last.title}{others})" * (len(found.study.rounds) > 1)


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
