"""Merging an expert's copy of the study when it comes back."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from msgspec.structs import asdict, replace

from elicitor.errors import ElicitorError
from elicitor.numerals import exact
from elicitor.study import anonymity, edits, file
from elicitor.study.editor import BY_QUESTIONNAIRE, Change, Editor
from elicitor.study.items.registry import method_of
from elicitor.study.model import AnyResponse, Expert, Item, Quantity, Slot, Study
from elicitor.study.redaction import Redactor

_NAME_MARK = re.compile(r"Expert [A-Z]{1,3}\b|\[name\]")
_LONGEST_NAME = 40
_DETAILS = {"expertise": "Expertise", "interests": "Declared interests"}


@dataclass(frozen=True)
class Conflict:
    """Something returned that was not merged, beside what the study holds."""

    subject: str
    why: str
    here: str
    returned: str
    #: The edit that takes the returned version after all, where that is possible.
    take: Callable[[Study], Study] | None = None
    slot: Slot | None = None


@dataclass
class Merge:
    expert: str
    round: str
    merged: list[Slot] = field(default_factory=list)
    #: How many of those only accepted the prior from an answer that was here.
    accepted: int = 0
    #: How many answers the study held already, and how many came back blank.
    unchanged: int = 0
    unanswered: int = 0
    conflicts: list[Conflict] = field(default_factory=list)

    @property
    def repeated(self) -> bool:
        return bool(self.unchanged and not (self.merged or self.conflicts))


def merge(
    editor: Editor,
    returned: file.Document,
    sent: Study | None = None,
    refused: Sequence[Conflict] = (),
) -> Merge:
    """Take in, as one edit, all that the study does not already answer differently.

    For a page or a workbook, `sent` is the copy as it went out: an answer that was in it may be
    accepted or revised. `refused` are the answers that could not be put into the copy.
    """
    study, copy = editor.study, returned.study
    expert, round_id = _author(study, copy)
    result = Merge(expert.id, round_id, conflicts=list(refused))
    clean = anonymity.redactor(study, keep=expert.id)
    retitled = sent is not None and _retitled(study, copy, expert, clean)
    known, unusable = {item.id for item in study.items}, {each.slot for each in refused}
    for asked in copy.asked:
        if (slot := Slot(asked.id, expert.id, round_id)) in unusable:
            continue
        if (theirs := copy.item_response(slot)).blank:
            result.unanswered += 1
            continue
        if asked.id not in known:
            why = "This quantity is not in the study."
            result.conflicts.append(Conflict(asked.title, why, "", _said(copy, slot)))
            continue
        ours, shown = study.item_response(slot), sent.item_response(slot) if sent else None
        # What went out had other experts' names taken out of its reason.
        as_sent = shown is not None and (
            _same(ours, shown) or _same(anonymity.redact(ours, clean, own=True), shown)
        )
        if shown and as_sent and theirs.reason == shown.reason:
            theirs = replace(theirs, reason=ours.reason)
        same = _same(ours, theirs)
        accepts = bool(sent and theirs.accepted and not ours.accepted)
        if (same or (shown and _same(theirs, shown))) and not accepts:
            result.unchanged += 1
        elif conflict := _conflict(study, slot, copy, clean, as_sent or same, retitled):
            result.conflicts.append(conflict)
        else:
            study = _take(slot, theirs, study)
            result.merged.append(slot)
            result.accepted += same
    if copy.experts[0].name == expert.name and not retitled:
        study = _merge_details(study, expert, copy.experts[0], clean, result.conflicts)

    start = len(editor.history)
    editor.commit(study, "Merge a returned questionnaire")
    editor.history[start:start] = _own_history(returned.history, set(result.merged))
    for conflict in result.conflicts:
        editor.note(f"Not merged from a questionnaire: {conflict.why}", conflict.slot)
    return result


def _author(study: Study, copy: Study) -> tuple[Expert, str]:
    if not copy.questionnaire:
        raise ElicitorError(
            "This is a whole study, not a questionnaire. Choose the file that the expert returned."
        )
    if any(each.id == copy.rounds[-1].id for each in study.rounds):
        for expert in study.experts:
            if expert.id == copy.experts[0].id:
                if len(copy.experts) > 1:
                    raise ElicitorError(
                        "Experts were added to this questionnaire, so it cannot be merged. "
                        "Open it to read their answers, and write each their own."
                    )
                return expert, copy.rounds[-1].id
    raise _foreign(copy)


def _foreign(copy: Study) -> ElicitorError:
    whose = copy.experts[0].name or "an unnamed expert"
    return ElicitorError(
        f"This questionnaire's expert or round is not in the study, so nothing was merged. It is "
        f"from {whose:.60} in {copy.rounds[-1].title:.60} of “{copy.title or 'Untitled':.80}”. "
        "Open the study that it was written from, and merge it there."
    )


def _retitled(study: Study, copy: Study, expert: Expert, clean: Redactor) -> bool:
    """Whether only the title suggests another study. The first ids of all studies are the same."""
    if copy.title in (study.title, anonymity.redact(Study(study.title), clean).title):
        return False
    names = {each.name for each in study.items}
    if copy.experts[0].name != expert.name or names.isdisjoint(each.name for each in copy.items):
        raise _foreign(copy)
    return True


def _conflict(
    study: Study,
    slot: Slot,
    copy: Study,
    clean: Redactor,
    replaces: bool,
    retitled: bool,
) -> Conflict | None:
    """With `replaces`, the expert had before them the answer that the study holds."""
    item, asked = study.item(slot.quantity), copy.item(slot.quantity)
    theirs = copy.item_response(slot)

    def differs(*names: str) -> bool:
        changed = [name for name in names if getattr(item, name) != getattr(asked, name, None)]
        # Other experts' names were taken out of the wording that was sent.
        cleaned: Item = anonymity.redact(item.as_asked(), clean) if changed else item
        return any(
            getattr(cleaned, name) != (sent := getattr(asked, name, None))
            and not _same_but_for_names(getattr(item, name), sent, clean)
            for name in changed
        )

    def conflict(why: str, here: str = "", there: str = "", *, take: Any = None) -> Conflict:
        ours, returned = f"{here}\n{_said(study, slot)}", f"{there}\n{_said(copy, slot)}"
        return Conflict(item.title, why, ours.strip(), returned.strip(), take, slot)

    # The expert accepted the prior for the question that they saw, and for no other.
    unaccepted = partial(_take, slot, replace(theirs, accepted=None, stored=None))
    reworded = partial(_take_reworded, slot, asked, theirs)
    if (round_ := study.round(slot.round)).closed:
        return conflict(f"{round_.title} is closed. To use this answer, reopen it and merge again.")
    if type(item) is not type(asked) or differs(*item.TERMS):
        if not (isinstance(item, Quantity) and isinstance(asked, Quantity)):
            return conflict(
                "The questions are not those that the expert saw. To use these answers, put the "
                "questions back as they were and merge again."
            )
        why = "The bounds or units are not those that the expert saw."
        return conflict(why, _scale(item), _scale(asked), take=reworded)
    if differs("name", "definition"):
        why = "The name or definition is not the one that the expert saw."
        wordings = (f"{each.title}: {each.definition}" for each in (item, asked))
        return conflict(why, *wordings, take=reworded)
    if (name := copy.experts[0].name) != study.expert(slot.expert).name:
        why = "The questionnaire has another name for this expert."
        return conflict(why, study.expert(slot.expert).name, name, take=unaccepted)
    if retitled:
        why = "The questionnaire has another title, so it may be from another study."
        return conflict(why, study.title, copy.title, take=unaccepted)
    if not (replaces or study.item_response(slot).blank):
        why = "The study already has a different answer from this expert."
        return conflict(why, take=partial(_take, slot, theirs))
    return None


def _same_but_for_names(text: object, sent: object, clean: Redactor) -> bool:
    """Release 0.1.0 sent a name as a letter, and found names by other rules."""
    if not (isinstance(text, str) and isinstance(sent, str)):
        return False
    first, *pieces = _NAME_MARK.split(sent)
    if not (pieces and text.startswith(first)):
        return False
    rest = text.removeprefix(first)
    for place, piece in enumerate(pieces, 1):
        at = rest.find(piece, 1) if place < len(pieces) else len(rest.removesuffix(piece))
        name = rest[:at]
        if not (0 < at <= _LONGEST_NAME and rest[at:].startswith(piece)) or clean(name) == name:
            return False
        rest = rest[at + len(piece) :]
    return True


def _merge_details(
    study: Study,
    ours: Expert,
    theirs: Expert,
    clean: Redactor,
    conflicts: list[Conflict],
) -> Study:
    for name, title in _DETAILS.items():
        here, returned = getattr(ours, name), getattr(theirs, name)
        take = partial(_take_detail, ours.id, name, returned)
        if not here:
            study = take(study)
        elif returned not in (here, clean(here), ""):
            conflicts.append(Conflict(title, "The expert changed this.", here, returned, take))
    take = partial(_take_detail, ours.id, "consent", theirs.consent)
    if ours.consent and not theirs.consent:
        why = "The questionnaire came back without consent."
        conflicts.append(Conflict("Consent", why, "Given", "Not given", take))
        return study
    return take(study)


def _take_detail(expert_id: str, name: str, value: object, study: Study) -> Study:
    return edits.edit_expert(study, expert_id, **{name: value})


def _take(slot: Slot, response: AnyResponse, study: Study) -> Study:
    return edits.edit_response(study, slot, **asdict(response))


def _take_reworded(slot: Slot, asked: Item, response: AnyResponse, study: Study) -> Study:
    """The record keeps the wording that was answered, and no acceptance."""
    item, wording = study.item(slot.quantity), asked.wording
    if wording.id == item.wording.id:
        return _take(slot, replace(response, accepted=None, stored=None), study)
    if wording not in item.wordings:
        study = edits.edit_item(study, item.id, wordings=(*item.wordings, wording))
    return _take(slot, replace(response, accepted=None, stored=None, asked=wording.id), study)


def _same(ours: AnyResponse, theirs: AnyResponse) -> bool:
    """The facilitator may have chosen another fit since, which is no conflict."""
    here, returned = (each.said | {"options": None} for each in (ours, theirs))
    declined = ours.outside_expertise == theirs.outside_expertise
    return here == returned and ours.reason == theirs.reason and declined


def _own_history(history: tuple[Change, ...], slots: set[Slot]) -> list[Change]:
    """The expert's steps towards the merged answers, at the times that they took them."""
    steps = (change for change in history if change.slot in slots)
    return [replace(change, what=BY_QUESTIONNAIRE + change.what) for change in steps]


def _said(study: Study, slot: Slot) -> str:
    response = study.item_response(slot)
    lines = method_of(study, study.item(slot.quantity)).words(response)
    if response.reason:
        lines.append(f"Reason: {response.reason}")
    return "\n".join(lines) or "No answer"


def _scale(quantity: Quantity) -> str:
    low, high = map(exact, quantity.bounds.limits)
    return f"From {low} to {high} {quantity.units}".strip()
