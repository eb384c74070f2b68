"""The exact question that each expert answered, and whether a change to it alters its meaning."""

import re
from typing import Any

from msgspec.structs import replace

from elicitor.study.items.records import Wording
from elicitor.study.model import AnyResponse, Item
from elicitor.study.names.spellings import in_dictionary

# Words, numbers with their marks, and the signs that carry meaning.
_TOKEN = re.compile(r"\d+(?:[.,:]\d+)*|[^\W\d_]+|-(?=\d)|[^\w\s.,;:!?'’\"“”()-]")


def answered_wording(item: Item, response: AnyResponse) -> Wording | None:
    """The question that `response` answers. None if it came by a reply to one not kept."""
    if response.asked in ("", item.wording.id):
        return item.wording
    return next((each for each in item.wordings if each.id == response.asked), None)


def answers_another_question(item: Item, response: AnyResponse) -> bool:
    """Whether the question has changed in meaning since `response` was given."""
    if not response.asked:
        return False
    asked = answered_wording(item, response)
    return asked is None or not same_meaning(asked, item.wording)


def keep_wording(old: Item, new: Any, *, sent_out: bool = False) -> Any:
    """`new`, with the responses that it shares with `old` tied to the wording that they answered.

    With `sent_out`, the old wording is kept even if unanswered, as a reply may yet name it.
    """
    was, now = old.wording, new.wording
    if was.id == now.id:
        return new
    said = {(each.expert, each.round): each.said for each in old.responses if not each.blank}

    def tied(response: Any) -> Any:
        if response.asked == now.id:
            return replace(response, asked="")
        if not response.asked and said.get((response.expert, response.round)) == response.said:
            return replace(response, asked=was.id)
        return response

    responses = tuple(map(tied, new.responses))
    wordings = tuple(each for each in new.wordings if each.id not in (was.id, now.id))
    if sent_out or any(each.asked == was.id for each in responses):
        wordings += (was,)
    return replace(new, responses=responses, wordings=wordings)


def same_meaning(old: Wording, new: Wording) -> bool:
    """Whether they differ at most by layout, a mended typo, or a name or units first filled in."""
    return (
        old.details == new.details
        and old.units in ("", new.units)
        and (not old.name or mended(old.name, new.name))
        and mended(old.definition, new.definition)
    )


def mended(old: str, new: str) -> bool:
    """Whether two texts differ at most by layout and typos."""
    before, after = _TOKEN.findall(old), _TOKEN.findall(new)
    return len(before) == len(after) and all(map(_same_word, before, after))


def _same_word(old: str, new: str) -> bool:
    """A slip of one letter. Numbers, short words, initials and prefixes change what is meant.

    So does one real word for another, such as "nitrite" for "nitrate", unless it is the plural.
    """
    from rapidfuzz.distance import OSA

    if old == new or not (old.isalpha() and new.isalpha()):
        return old == new
    if not (old[1:].islower() and new[1:].islower()):
        return len(old) > 3 and old.casefold() == new.casefold()
    old, new = old.casefold(), new.casefold()
    if old[0] != new[0] or OSA.distance(old, new) > 1:
        return False
    if old.removesuffix("s") != new.removesuffix("s") and in_dictionary(old) and in_dictionary(new):
        return False
    swapped, shortest = sorted(old) == sorted(new), min(len(old), len(new))
    return swapped or shortest >= (4 if len(old) != len(new) else 6)
