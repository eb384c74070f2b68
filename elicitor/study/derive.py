"""Priors derived from a study: each response's, the pool's, and the one an item ends with."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from elicitor.distributions import PointMass, Prior
from elicitor.errors import ElicitorError, IncompleteError, located
from elicitor.fitting.answers import Blend, Stated
from elicitor.fitting.result import Fit
from elicitor.fitting.wording import describe_miss
from elicitor.numerals import capitalised, counted
from elicitor.panel.pools import normalised
from elicitor.study import anonymity
from elicitor.study.items.base import Opinion
from elicitor.study.items.records import ResponseRecord
from elicitor.study.items.registry import method_of
from elicitor.study.model import CONSENSUS, POOL, DerivedPrior, Item, Response, Slot, Study
from elicitor.study.opinions import declining, experts_opinion, standing_opinions
from elicitor.study.pooling import WEIGHTING_TITLES
from elicitor.study.scoring import performance_weights


class Pooled(NamedTuple):
    #: A Prior for a quantity, and for any other item the kind that its method derives.
    prior: Any
    #: By the id of each expert who has a prior and is not left out. They sum to 1.
    weights: dict[str, float]
    #: Such as "Linear pool of 5 experts, with equal weights". It names nobody.
    description: str
    #: The fit of each expert who has one and has weight.
    fits: dict[str, Fit]

    @property
    def misses(self) -> dict[str, float]:
        """The worst miss of each of those that has one: a pool is as faithful as its fits."""
        return {expert: fit.worst_miss for expert, fit in self.fits.items() if describe_miss(fit)}


class FinalPrior(NamedTuple):
    #: A Prior for a quantity, and for any other item the kind that its method derives.
    prior: Any
    origin: Literal["consensus", "pool", "expert", "derived", "stated"]
    #: Where it came from. It names nobody.
    description: str
    #: The response that it was fitted to, and that fit. A pool has neither.
    slot: Slot | None = None
    fit: Fit | None = None
    pooled: Pooled | None = None


def final_prior(study: Study, item: Item, round_id: str | None = None) -> FinalPrior:
    """The prior to export and report: the consensus, else the pool, else the only expert's.

    `item` is one of the quantities of the `study`, and `round_id` names a round other than the
    last.

    >>> book = el.new_study("Invented")
    >>> _ = book.add_quantity("Survival", kind="proportion"), book.add_expert("Ann")
    >>> _ = book.answer("Survival", "Ann", el.Beta(12, 8))
    >>> el.final_prior(book.study, book.study.quantities[0]).prior
    Beta(alpha=12.0, beta=8.0)
    """
    if isinstance(item, DerivedPrior):
        from elicitor.study import sources  # It builds on this module.

        prior = sources.source_prior(study, item.id, round_id=round_id)
        return FinalPrior(prior, "derived", sources.origin(study, item.id))
    agreed = consensus(study, item, round_id)
    if agreed and not (item.pooling.over_consensus and standing_opinions(study, item, round_id)):
        return _fitted(item, agreed)
    opinions = standing_opinions(study, item, round_id)
    if len(opinions) == 1 and opinions.keys().isdisjoint(item.pooling.left_out):
        return _fitted(item, next(iter(opinions.values())))
    pooled = pool_of(study, item, round_id)
    return FinalPrior(pooled.prior, "pool", pooled.description, pooled=pooled)


def opinions_behind(
    study: Study, item: Item, final: FinalPrior, standing: Mapping[str, Opinion] | None = None
) -> list[Opinion]:
    """Those that an item's final prior is made from. Give the `standing` ones if they are known."""
    if slot := final.slot:
        return list(filter(None, [experts_opinion(study, item, slot.expert, slot.round)]))
    weights = final.pooled.weights if final.pooled else {}
    standing = standing or standing_opinions(study, item)
    return [standing[expert] for expert, weight in weights.items() if weight]


def source_of(expert: str) -> str:
    """Where the prior of one response came from. It names nobody."""
    return "The group's consensus" if expert == CONSENSUS else "One expert's judgements"


def _fitted(item: Item, opinion: Opinion) -> FinalPrior:
    prior = opinion.checked_prior()
    slot = Slot(item.id, opinion.response.expert, opinion.response.round)
    origin: Literal["consensus", "expert"] = "consensus" if slot.expert == CONSENSUS else "expert"
    answer, words = getattr(opinion.response, "answer", None), source_of(slot.expert)
    parts = [each.answer for each in answer.components] if isinstance(answer, Blend) else [answer]
    # A chance of no effect is stored as a stated point mass, but is a judgement.
    stated = [each for each in parts if isinstance(each, Stated)]
    curves = [each for each in stated if not isinstance(each.prior, PointMass)]
    sources = "; ".join(dict.fromkeys(each.source.rstrip(".") or "typed" for each in curves))
    if len(stated) < len(parts):
        words += f", mixed with a prior that was not judged ({sources})" * bool(curves)
        return FinalPrior(prior, origin, words, slot, opinion.fit)
    if len(parts) > 1:
        words = f"A mixture built by hand ({sources or 'typed'})"
    else:
        words = "A typed prior" if sources in ("", "typed") else capitalised(sources)
    if origin == "consensus" and opinion.response.accepted:
        words += ", adopted by the group"
    return FinalPrior(prior, "stated", words, slot, opinion.fit)


def consensus(study: Study, item: Item, round_id: str | None = None) -> Opinion | None:
    return experts_opinion(study, item, CONSENSUS, round_id)


def pool_of(
    study: Study, item: Item, round_id: str | None = None, without: Collection[str] = ()
) -> Pooled:
    """The pool of the experts' latest priors up to a round, or in all rounds."""
    pooling = item.pooling
    left_out = {*pooling.left_out, *without}
    opinions = standing_opinions(study, item, round_id)
    if not opinions:
        raise IncompleteError("There is no prior yet, as nobody has finished an answer.")
    if not (ids := [expert for expert in opinions if expert not in left_out]):
        raise IncompleteError("Every expert who answered is left out of the pool. Put one back in.")
    faulty = [expert for expert in ids if opinions[expert].prior is None]
    if faulty == ids:
        raise ElicitorError(
            f"Expert {anonymity.labels(study)[ids[0]]} has no prior to pool. "
            f"{opinions[ids[0]].problem}"
        )
    ids = [expert for expert in ids if expert not in faulty]
    if pooling.weighting in ("equal", "set"):
        given = dict(pooling.weights) if pooling.weighting == "set" else {}
    else:
        given = performance_weights(study, item, pooling.weighting, round_id, left_out)
    if not any(raw := [given.get(expert, 1.0) for expert in ids]):
        raise ElicitorError("No expert who answered has any weight. Choose other weights.")
    weights = dict(zip(ids, normalised(raw), strict=True))
    members = [(opinions[expert].prior, weight) for expert, weight in weights.items() if weight]
    method, words = method_of(study, item), WEIGHTING_TITLES[pooling.weighting].lower()
    if pooling.weighting not in ("equal", "set"):
        words = f"Cooke's {words}"
    combined = method.pool([prior for prior, _ in members], [weight for _, weight in members])
    description = method.describe_pool(len(members), words)
    if declined := len(declining(study, item, round_id)):
        description += f"; {declined} said that it is outside their expertise"
    if faulty:
        description += f"; it leaves out {counted(len(faulty), 'answer')} that must be corrected"
    fits = {expert: fit for expert in ids if weights[expert] and (fit := opinions[expert].fit)}
    return Pooled(combined, weights, description, fits)


def faulty_answers(study: Study, item: Item, round_id: str | None = None) -> dict[str, str]:
    """What is wrong with each answer that would be pooled if it had a prior, by expert."""
    return {
        expert: opinion.problem
        for expert, opinion in standing_opinions(study, item, round_id).items()
        if opinion.prior is None and expert not in item.pooling.left_out
    }


def leave_one_out(
    study: Study, item: Item, round_id: str | None = None
) -> Iterator[tuple[str, Pooled | None]]:
    """Each pooled expert's id, and the pool without them if there is one.

    The others are scored afresh, so an expert whom the cut-off excluded may take their place.
    """
    for expert in pool_of(study, item, round_id).weights:
        try:
            yield expert, pool_of(study, item, round_id, without=[expert])
        except ElicitorError:
            yield expert, None


def hidden_rounds(study: Study, item: Item, round_id: str) -> list[str]:
    """The rounds that must be revealed before the panel's answers as of this one may be shown."""
    private = [r.id for r in study.rounds if r.private and r.id not in item.revealed]
    if not private:
        return []
    shown = {o.response.round for o in standing_opinions(study, item, round_id).values()}
    return [id_ for id_ in private if id_ == round_id or id_ in shown]


def response_at(study: Study, slot: Slot) -> Response:
    """Like `Study.response`, but the pool too has a response: its prior, stated outright.

    That is blank while there is no pool, or while its round is hidden. A derived prior's is the
    same in every slot.
    """
    quantity = study.quantity(slot.quantity)
    if isinstance(quantity, DerivedPrior):
        with suppress(ElicitorError):
            final = final_prior(study, quantity)
            return Response(slot.expert, slot.round, Stated(final.prior, final.description))
    elif slot.expert == POOL and not hidden_rounds(study, quantity, slot.round):
        with suppress(ElicitorError):
            pooled = pool_of(study, quantity, slot.round)
            return Response(POOL, slot.round, Stated(pooled.prior, pooled.description))
    return study.response(slot)


def margin(study: Study, quantity_id: str, whose: ResponseRecord | None) -> Prior:
    """A quantity's prior for another item to build on: `whose` expert's own, or the final one."""
    quantity = study.quantity(quantity_id)
    with located(f"“{quantity.title}”, under Prior"):
        own = experts_opinion(study, quantity, whose.expert, whose.round) if whose else None
        if whose and not own and hidden_rounds(study, quantity, study.rounds[-1].id):
            raise IncompleteError("Judge it first. Others' answers about it are still private.")
        prior: Prior = own.checked_prior() if own else final_prior(study, quantity).prior
        if not prior.proper:
            raise ElicitorError("An improper prior has no median. Give it a proper one.")
        return prior
