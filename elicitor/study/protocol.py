"""The facilitator's steps: accepting a prior, revealing answers, and moving between rounds."""

from collections.abc import Iterable

from msgspec.structs import replace

from elicitor.errors import ElicitorError
from elicitor.study import edits
from elicitor.study.derive import hidden_rounds
from elicitor.study.editor import now
from elicitor.study.items.records import Acceptance
from elicitor.study.items.registry import method_of
from elicitor.study.model import CONSENSUS, Item, Protocol, QuestionSet, Slot, Study
from elicitor.study.rules import frozen

PROTOCOLS: dict[Protocol, str] = {
    "interview": "One-to-one interview",
    "shelf": "SHELF workshop",
    "idea": "IDEA workshop",
}
_USUAL_QUESTIONS: dict[Protocol, QuestionSet] = {
    "interview": "tertiles",
    "shelf": "tertiles",
    "idea": "four-point",
}


def hidden(study: Study, item_id: str, round_id: str) -> bool:
    """Whether a round's answers about an item are still private.

    While they are, no view shows one expert another's answer, a pool of them, or the assurance.
    """
    return study.round(round_id).private and round_id not in study.item(item_id).revealed


def reveal(study: Study, item_id: str, round_id: str) -> Study:
    if not hidden(study, item_id, round_id):
        return study
    revealed = (*study.item(item_id).revealed, round_id)
    return edits.edit_item(study, item_id, revealed=revealed)


def reveal_each(study: Study, places: Iterable[tuple[str, str]]) -> Study:
    """`places` are the ids of an item and a round."""
    for item_id, round_id in places:
        study = reveal(study, item_id, round_id)
    return study


def reveal_up_to(study: Study, item: Item, round_id: str) -> Study:
    """Reveal every round that the panel's answers, as of this one, come from."""
    return reveal_each(study, ((item.id, each) for each in hidden_rounds(study, item, round_id)))


def reveal_all(study: Study, round_id: str) -> Study:
    return study.with_items(
        lambda each: replace(each, revealed=tuple(dict.fromkeys((*each.revealed, round_id))))
    )


def conceal(study: Study, item_id: str, round_id: str) -> Study:
    revealed = tuple(id_ for id_ in study.item(item_id).revealed if id_ != round_id)
    study = edits.edit_round(study, round_id, private=True)
    return edits.edit_item(study, item_id, revealed=revealed)


def choose_protocol(study: Study, protocol: Protocol) -> Study:
    """Set the protocol and its usual questions. A workshop's open rounds become private."""
    rounds = study.rounds
    if protocol != "interview":
        rounds = tuple(each if each.closed else replace(each, private=True) for each in rounds)
    return replace(study, protocol=protocol, questions=_USUAL_QUESTIONS[protocol], rounds=rounds)


def why_not_ask(study: Study, slot: Slot) -> ElicitorError | None:
    if (round_ := study.round(slot.round)).closed:
        return frozen(round_)
    if slot.expert not in (CONSENSUS, *(expert.id for expert in study.experts)):
        return ElicitorError("A pool cannot be interviewed. Choose an expert.")
    if slot.expert == CONSENSUS and hidden(study, slot.quantity, slot.round):
        return ElicitorError("A consensus follows discussion. Reveal the experts' answers first.")
    return None


def accept(study: Study, slot: Slot) -> Study:
    """Record that the slot's expert, or the group, agrees to the prior from their answer."""
    response = study.item_response(slot)
    if response.accepted:
        return study
    words, whole = method_of(study, study.item(slot.quantity), response).accepting(response)
    return edits.edit_response(study, slot, accepted=Acceptance(now(), words), stored=whole)


def next_round(study: Study) -> Study:
    """Close the open rounds and start a new one."""
    rounds = tuple(replace(round_, closed=True) for round_ in study.rounds)
    return edits.add_round(replace(study, rounds=rounds))
