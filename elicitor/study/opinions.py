"""Which of each expert's responses to an item stands, and its prior."""

from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import Any, TypeVar

from elicitor.study.items.base import Opinion
from elicitor.study.items.registry import method_of
from elicitor.study.letters import in_letter_order
from elicitor.study.model import AnyResponse, Item, Slot, Study

A = TypeVar("A", bound=AnyResponse)


def responses_by_expert(
    study: Study, item: Item, round_id: str | None = None
) -> dict[str, list[Any]]:
    """Each expert's responses up to a round, or in all rounds, with the latest first."""
    order = {round_.id: index for index, round_ in enumerate(study.rounds)}
    last = len(order) if round_id is None else order[study.round(round_id).id]
    responses: list[AnyResponse] = list(item.responses)
    found: dict[str, list[AnyResponse]] = {}
    for response in sorted(responses, key=lambda response: -order[response.round]):
        if order[response.round] <= last:
            found.setdefault(response.expert, []).append(response)
    return found


def opinion_of(study: Study, item: Item, response: AnyResponse) -> Opinion | None:
    """None while the response is unfinished."""
    return method_of(study, item).opinion(response)


def not_withdrawn(responses: Iterable[A]) -> Iterator[A]:
    """Of an expert's responses, latest first, those since they last declined."""
    return takewhile(lambda each: not each.outside_expertise, responses)


def latest_opinion(study: Study, item: Item, responses: Iterable[AnyResponse]) -> Opinion | None:
    """An answer stands until the expert finishes another in a later round, or declines."""
    return next(filter(None, map(method_of(study, item).opinion, not_withdrawn(responses))), None)


def experts_opinion(study: Study, item: Item, expert: str, round_id: str | None) -> Opinion | None:
    """The one that stands for an expert, or for the group, as of a round or at the end."""
    return latest_opinion(study, item, responses_by_expert(study, item, round_id).get(expert, []))


def declining(study: Study, item: Item, round_id: str | None = None) -> list[str]:
    """The experts with no opinion as of a round, since the item is outside their expertise."""
    if not any(each.outside_expertise for each in item.responses):
        return []
    return [
        expert
        for expert, own in responses_by_expert(study, item, round_id).items()
        if any(each.outside_expertise for each in own) and not latest_opinion(study, item, own)
    ]


def standing_opinions(study: Study, item: Item, round_id: str | None = None) -> dict[str, Opinion]:
    """The latest opinion of each expert who has one, in letter order."""
    responses = responses_by_expert(study, item, round_id)
    return {
        expert.id: opinion
        for expert in in_letter_order(study)
        if (opinion := latest_opinion(study, item, responses.get(expert.id, [])))
    }


def earlier_response(study: Study, slot: Slot) -> AnyResponse | None:
    """What the slot's expert last said about its item in a round before the slot's."""
    own = responses_by_expert(study, study.item(slot.quantity), slot.round).get(slot.expert, [])
    return next((each for each in own if each.round != slot.round and not each.blank), None)
