"""The joint prior of one response, and the one that a set of related quantities ends with."""

from typing import Any, NamedTuple

from elicitor.errors import IncompleteError
from elicitor.study.derive import final_prior, hidden_rounds, source_of
from elicitor.study.items import Related, RelatedResponse
from elicitor.study.items.registry import AnyMethod, method_of
from elicitor.study.model import POOL, Study
from elicitor.study.opinions import standing_opinions


class Derived(NamedTuple):
    method: AnyMethod
    prior: Any
    #: The response that the prior came from. A pool's is blank.
    response: RelatedResponse
    #: Where it came from. It names nobody.
    source: str


def derive_final(study: Study, related: Related, round_id: str | None = None) -> Derived:
    """`final_prior`, with what is needed to show it."""
    method = method_of(study, related)
    method.check_setup()
    try:
        final = final_prior(study, related, round_id)
    except IncompleteError:
        # What a begun response still lacks says more than that nobody has finished.
        for begun in related.responses:
            if begun.judgements and begun.expert not in related.pooling.left_out:
                method.prior(begun)
        raise
    if final.slot:
        response = related.response(final.slot.expert, final.slot.round)
    else:
        first = next(iter(standing_opinions(study, related, round_id).values())).response
        response = RelatedResponse(POOL, first.round, coverage=first.coverage)
    return Derived(method, final.prior, response, final.description)


def derive_shown(study: Study, related: Related, expert: str, round_id: str) -> Derived:
    """What the window shows for an expert, the consensus or the pool, in one round."""
    if expert == POOL:
        if hidden_rounds(study, related, round_id):
            raise IncompleteError("The pool is private until the answers are revealed.")
        return derive_final(study, related, round_id)
    response = related.response(expert, round_id)
    method = method_of(study, related, response)
    return Derived(method, method.prior(response), response, source_of(expert))
