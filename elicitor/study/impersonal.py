"""A history that does not show who was seen when, in what order, or by which route.

Its texts still hold names, which `anonymity.anonymise_history` takes out.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from itertools import product

import msgspec
from msgspec.structs import replace

from elicitor.fitting.answers.blend import NOT_GIVEN
from elicitor.study.differences import Difference, values_of
from elicitor.study.editor import BY_QUESTIONNAIRE, LAPSED, Change
from elicitor.study.letters import letters_of
from elicitor.study.model import CONSENSUS, Slot, Study
from elicitor.study.texts import Role, map_texts

_LETTERED = re.compile(r"\bExpert [A-Z]{1,3}\b")
_ANSWERED, _ACCEPTED = "Change a response", "Accept the prior"
RETRACTED = "[since reworded]"
#: The study's fields that are about who the experts are.
_PERSONAL = ("experts", "other_names", "shown_names", "hidden_words")


def impersonal(study: Study, history: Sequence[Change]) -> tuple[Change, ...]:
    """A round's answers come together, in letter order, where the last of them was.

    Every time is cut to its date. What the facilitator did to them after that stays where it was.
    """
    changes = list(_without_routes(_without_retracted(study, history)))
    order = _Order(study, history)
    parts = [_by_response(change) for change in changes]
    lasts = _last_answers(changes, parts, order)
    steps: dict[Slot, list[Change]] = {}
    # For each change: what is left of it, and then any acceptances that it lapsed.
    kept: list[list[Change]] = [[] for _ in changes]
    cause = 0
    for place, (change, own) in enumerate(zip(changes, parts, strict=True)):
        cause = cause if change.what.startswith(LAPSED) else place
        moved = {slot: part for slot, part in own.items() if cause <= lasts.get(slot.round, -1)}
        for slot, part in moved.items():
            steps.setdefault(slot, []).append(part)
        if change.slot not in moved:
            left = (each for each in change.differences if _own_slot(each) not in moved)
            kept[cause].append(replace(change, differences=order.differences(left)))
    for slot, values in _unlisted(study, steps, lasts):
        steps[slot] = [Change(changes[-1].time, _ANSWERED, slot, differences=values)]

    for group in kept:
        group.sort(key=order.lapses_last)
    for slot in sorted(steps, key=order.place):
        last = lasts[slot.round]
        kept[last] += (replace(each, time=changes[last].time) for each in _joined(steps[slot]))
    return tuple(replace(each, time=day(each.time)) for group in kept for each in group)


def removed_experts(study: Study, history: Sequence[Change]) -> list[str]:
    """The ids of those who were once in the study, in the order that they left it."""
    last: dict[str, int] = {}
    for place, change in enumerate(history):
        ids = [each.of[0] for each in change.differences if each.path[0] == "experts" and each.of]
        last |= dict.fromkeys([*ids, *(slot.expert for slot in _by_response(change))], place)
    return sorted(last.keys() - {each.id for each in study.experts}, key=last.__getitem__)


def day(time: datetime) -> datetime:
    return time.astimezone(UTC).replace(hour=0, minute=0, second=0, microsecond=0)


class _Order:
    """Items and rounds in the study's order, and experts in that of their letters."""

    def __init__(self, study: Study, history: Sequence[Change]) -> None:
        self.present = {each.id for each in (*study.items, *study.experts, *study.rounds)}
        experts = (*letters_of(study), CONSENSUS, *removed_experts(study, history))
        ids = (*(each.id for each in (*study.rounds, *study.items)), *experts)
        self._places = {id_: place for place, id_ in enumerate(ids)}

    def place(self, slot: Slot) -> list[tuple[int, str]]:
        return self._of((slot.quantity, slot.round, slot.expert))

    def lapses_last(self, change: Change) -> list[tuple[int, str]]:
        return self.place(change.slot) if change.slot and change.what.startswith(LAPSED) else []

    def differences(self, differences: Iterable[Difference]) -> tuple[Difference, ...]:
        """An exclusion's reason stays after its expert."""
        keyed, whose = [], tuple[str, ...]()
        for each in map(self._sorted_within, differences):
            if each.path[-2:] != ("reasons", "reason"):
                whose = each.new or each.old if each.path[-1] == "expert" else ()
            keyed.append(((self._of(each.of), self._of(whose)), each))
        return tuple(each for _, each in sorted(keyed, key=lambda pair: pair[0]))

    def _sorted_within(self, difference: Difference) -> Difference:
        """A list of experts, in which each may be followed by their weight."""
        if difference.role is not Role.EXPERT:
            return difference
        size = 2 if difference.path[-1] == "weights" else 1

        def in_order(texts: tuple[str, ...]) -> tuple[str, ...]:
            entries = [texts[start : start + size] for start in range(0, len(texts), size)]
            return tuple(text for entry in sorted(entries, key=self._of) for text in entry)

        return replace(difference, old=in_order(difference.old), new=in_order(difference.new))

    def _of(self, ids: Sequence[str]) -> list[tuple[int, str]]:
        return [(self._places.get(id_, len(self._places)), id_) for id_ in ids]


def _without_retracted(study: Study, history: Sequence[Change]) -> Sequence[Change]:
    """Words beside a letter that were edited out, perhaps because they said who that is.

    A reason that gave way together with its answer stays.
    """
    retracted = {
        old
        for change in history
        if all(each.role is Role.SAID or each.path[-1] == "accepted" for each in change.differences)
        for each in change.differences
        for old in each.old
        if each.role is Role.SAID and not any(old in new for new in each.new)
    }
    if not retracted:
        return history
    standing: set[str] = set()

    def note(text: str, role: Role) -> str:
        standing.add(text)
        return text

    map_texts(study, note)
    # Earlier drafts of those words go with them.
    drafts = (
        (old, new)
        for change in reversed(history)
        for each in change.differences
        for old, new in product(each.old, each.new)
        if each.role is Role.SAID and old in new
    )
    for old, new in drafts:
        if new in retracted and new not in standing:
            retracted.add(old)
    retracted -= standing
    return map_texts(
        history, lambda x, role: RETRACTED if role is Role.SAID and x in retracted else x
    )


def _without_routes(history: Sequence[Change]) -> Iterator[Change]:
    """Without who joined when, what they declared, or the steps that only some routes have."""
    remote: list[Change] = []
    for change in history:
        if change.what.startswith(BY_QUESTIONNAIRE):
            remote.append(change)
            continue
        # The merge that follows these steps lists the same values, unless 0.1.0 made it.
        if not change.differences:
            yield from filter(_says_something, remote)
        remote.clear()
        if not _says_something(change):
            continue
        what = _LETTERED.sub("an expert", change.what)
        kept = tuple(each for each in change.differences if each.path[0] not in _PERSONAL)
        if not (_is_own(change.slot) and change.differences):
            yield replace(change, what=what, differences=kept)
            continue
        if others := tuple(each for each in kept if _own_slot(each) != change.slot):
            yield Change(change.time, what, differences=others)
        if own := tuple(each for each in kept if _own_slot(each) == change.slot):
            yield Change(change.time, what, change.slot, differences=own)


def _says_something(change: Change) -> bool:
    """A note that a questionnaire went out does not, nor a reply to an interview's check."""
    if not _is_own(change.slot) or change.what.startswith(LAPSED):
        return True
    answered = change.answer is not None and change.answer.describe("")
    return any((answered, change.reason, change.accepted, change.judgements, change.differences))


def _by_response(change: Change) -> dict[Slot, Change]:
    """The part of a change that concerns each expert's response."""
    grouped: dict[Slot, list[Difference]] = {}
    for each in change.differences:
        if slot := _own_slot(each):
            grouped.setdefault(slot, []).append(each)
    if change.slot and _is_own(change.slot) and not change.differences:
        return {change.slot: change}
    return {
        slot: Change(change.time, _ANSWERED, slot, differences=tuple(own))
        for slot, own in grouped.items()
    }


def _last_answers(
    changes: Sequence[Change], parts: Sequence[dict[Slot, Change]], order: _Order
) -> dict[str, int]:
    """By round, the place of the last change that was an expert's own doing."""

    def imposed(each: Difference) -> bool:
        lost = each.path[2] == "accepted" or not order.present.issuperset(each.of)
        return each.path[2] == "options" or (lost and not each.new)

    return {
        slot.round: place
        for place, (change, own) in enumerate(zip(changes, parts, strict=True))
        if not change.what.startswith(LAPSED)
        for slot, part in own.items()
        if change.slot == slot or not all(map(imposed, part.differences))
    }


def _unlisted(
    study: Study, steps: dict[Slot, list[Change]], lasts: dict[str, int]
) -> Iterator[tuple[Slot, tuple[Difference, ...]]]:
    """A large import is only counted, which would set its experts apart from any who are listed."""
    for item in study.items:
        for response in item.responses:
            slot = Slot(item.id, response.expert, response.round)
            if slot.round in lasts and slot not in steps and _is_own(slot) and not response.blank:
                yield slot, values_of(item, response)


def _joined(steps: Iterable[Change]) -> list[Change]:
    """One response's steps. An answer that was built up bit by bit reads as if given whole."""
    lines: list[Change] = []
    for step in steps:
        if not step.differences:  # Release 0.1.0 kept only the new values.
            what = step.what if step.what.startswith(LAPSED) else _ANSWERED
            lines.append(replace(step, what=_ACCEPTED if step.accepted else what))
            continue
        accepted = tuple(x for x in step.differences if x.path[2] == "accepted" and x.new)
        if said := [each for each in step.differences if each not in accepted]:
            open_ = bool(lines and lines[-1].what == _ANSWERED and lines[-1].differences)
            earlier = lines.pop().differences if open_ and all(map(_only_adds, said)) else ()
            lines.append(replace(step, differences=_net([*earlier, *said])))
        if accepted:
            lines.append(replace(step, what=_ACCEPTED, differences=accepted))
    return lines


def _net(differences: Iterable[Difference]) -> tuple[Difference, ...]:
    """For each field, from before the first of these to after the last."""
    net: dict[tuple[str, ...], Difference] = {}
    for each in differences:
        before = net.get(each.path) or replace(each, old=(), new=())
        old = (*before.old, *(text for text in each.old if text not in before.new))
        new = (*(text for text in before.new if text not in each.old), *each.new)
        net[each.path] = replace(each, old=tuple(sorted(old)), new=tuple(sorted(new)))
    return tuple(net[path] for path in sorted(net))


def _only_adds(difference: Difference) -> bool:
    return _statements(difference.old) <= _statements(difference.new)


def _statements(texts: Iterable[str]) -> set[str]:
    found: set[str] = set()
    for text in texts:
        parts = [each for each in text.split("; ") if not each.endswith(NOT_GIVEN)]
        with suppress(msgspec.DecodeError):  # A judgement about related quantities is JSON.
            judged = msgspec.json.decode(text, type=dict[str, str | float])
            parts = [f"{judged.get('about')} {name} {value}" for name, value in judged.items()]
        found.update(parts)
    return found


def _own_slot(difference: Difference) -> Slot | None:
    slot = Slot(*difference.of) if len(difference.of) == 3 else None
    return slot if _is_own(slot) else None


def _is_own(slot: Slot | None) -> bool:
    return slot is not None and slot.expert != CONSENSUS
