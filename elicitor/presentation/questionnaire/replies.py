"""Merging what comes back. A reply's numbers go through the scripts of the desktop interview."""

import math
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from elicitor.errors import ElicitorError
from elicitor.io import questionnaire
from elicitor.io.questionnaire import Conflict, Merge
from elicitor.io.questionnaire.reply import Answered, Reply
from elicitor.io.questionnaire.returned import Returned
from elicitor.numerals import counted, exact
from elicitor.presentation.items.registry import presentation_of
from elicitor.presentation.questionnaire.asking import ScriptOf, stored, typed
from elicitor.presentation.questions import Question
from elicitor.study import anonymity, file
from elicitor.study.editor import Change, Editor, now
from elicitor.study.items.records import Acceptance
from elicitor.study.items.registry import method_of
from elicitor.study.model import Item, Slot, Study


def merge_returned(editor: Editor, returned: Returned) -> Merge:
    """Take in a reply or a .elicit questionnaire as one edit, all but its conflicts."""
    if not isinstance(returned, Reply):
        return questionnaire.merge(editor, returned)
    document, refused = _filled_in(returned)
    return questionnaire.merge(editor, document, returned.sent, refused)


def holds_answers(reply: Reply) -> bool:
    """Whether the expert has put anything into it."""
    document, refused = _filled_in(reply)
    copy = document.study
    return bool(refused or document.history) or copy.experts != reply.sent.experts


def describe_merges(study: Study, merges: Sequence[Merge], faults: int = 0) -> str:
    """What was taken in, in a sentence or two. `faults` counts the files that were refused."""
    unread = f" {counted(faults, 'file')} could not be used." * bool(faults)
    if not merges:
        return f"Nothing was merged.{unread}"
    whose = f"{len(merges)} replies"
    if len(merges) == 1:
        whose = (
            f"{anonymity.names(study)[merges[0].expert]} in {study.round(merges[0].round).title}"
        )
    if all(each.repeated for each in merges):
        return f"The answers from {whose} were here already, so nothing changed.{unread}"
    counts = {
        "merged": sum(len(each.merged) - each.accepted for each in merges),
        "accepted": sum(each.accepted for each in merges),
        "already here": sum(each.unchanged for each in merges),
        "left blank": sum(each.unanswered for each in merges),
        "in conflict": sum(len(each.conflicts) for each in merges),
    }
    shown = (
        what for what, n in counts.items() if n or (what == "merged" and not counts["accepted"])
    )
    return f"Answers from {whose}: {', '.join(f'{counts[what]} {what}' for what in shown)}.{unread}"


def _filled_in(reply: Reply) -> tuple[file.Document, list[Conflict]]:
    """The copy as it would be had the expert answered it on the desktop, and what it refuses."""
    sent, filled = reply
    expert, round_id, time = sent.experts[0], sent.rounds[-1].id, now()
    history = [Change(time, "Try a practice question", reply=each) for each in filled.practice]
    refused = []

    def answer(item: Any) -> Any:
        if not (said := filled.items.get(item.id)):
            return item
        slot = Slot(item.id, expert.id, round_id)
        before: Any = sent.item_response(slot)
        try:
            after = _response(sent, item, before, said)
        except ElicitorError as error:
            why = f"These answers cannot be used. {error} Ask the expert to correct them."
            refused.append(
                Conflict(item.title, why, "", _as_typed(sent, item, before, said), slot=slot)
            )
            return item
        reason = after.reason if after.reason != before.reason else None
        if after.outside_expertise and not before.outside_expertise:
            history.append(Change(time, "Decline: outside their expertise", slot, reason=reason))
        elif after.said != before.said or reason:
            history.append(
                Change(time, "Give an answer", slot, reason=reason, **after.news_since(before))
            )
        history.extend(Change(time, "Answer a check", slot, reply=each) for each in said.checks)
        if after.accepted and not before.accepted:
            history.append(Change(time, "Accept the prior", slot, accepted=after.accepted.prior))
        return replace(item, responses=(after,))

    details = {name: getattr(filled, name) for name in ("expertise", "interests", "consent")}
    copy = replace(sent.with_items(answer), experts=(replace(expert, **details), *sent.experts[1:]))
    return file.Document(file.FORMAT, file.VERSION, "", copy, tuple(history)), refused


def _response(sent: Study, item: Item, before: Any, said: Answered) -> Any:
    if said.outside:
        unanswered = sent.with_items(lambda each: replace(each, responses=()))
        blank = unanswered.item_response(Slot(item.id, before.expert, before.round))
        after = replace(blank, outside_expertise=True)
    else:
        after = _replied(presentation_of(sent, item).script, before, said)
    if after.said != before.said or said.outside:
        edition, unseen = sent.dossier.edition, not said.outside
        after = replace(after, accepted=None, stored=None, asked="", edition=edition)
        after = replace(after, prior_unseen=unseen, outside_expertise=said.outside)
    elif said.accepted and after.stored and not after.accepted:
        words = method_of(sent, item, after).accepting(after)[0]
        after = replace(after, accepted=Acceptance(now(), words), asked="")
    kept = said.reason.strip() == before.reason.strip()
    return replace(after, reason=before.reason if kept else said.reason.strip())


def _replied(script_of: ScriptOf, response: Any, said: Answered) -> Any:
    if said.unread:
        raise ElicitorError(" ".join(said.unread))
    script = script_of(response)
    if said.values.keys() - {str(each.key) for each in script.questions}:
        raise ElicitorError("They are to questions that this version does not ask.")
    for index in range(len(script.questions)):
        question, changes = script.questions[index], {}
        value = said.values.get(str(question.key))
        try:
            if question.kind == "chips" and any(said.chips):
                changes = script.placing(said.chips)  # type: ignore[arg-type]
            elif value is None and question.value is not None:
                raise ElicitorError("It was taken out and not replaced.")
            elif value is not None and not _is_reply(question, value):
                changes = script.changes(index, stored(question, value))
        except ElicitorError as error:
            raise ElicitorError(f"The {question.name}: {error}") from None
        response = replace(response, **changes)
        if changes and index + 1 < len(script.questions):
            script = script_of(response)
    return response


def _is_reply(question: Question, value: float) -> bool:
    """A spreadsheet keeps only 15 digits, which is no revision."""
    given = question.value
    return given is not None and math.isclose(typed(question, given), value, rel_tol=1e-13)


def _as_typed(sent: Study, item: Item, before: Any, said: Answered) -> str:
    try:
        script = presentation_of(sent, item).script(before)
        names = {
            str(each.key): f"{script.about(place)} {each.name}".strip()
            for place, each in enumerate(script.questions)
        }
    except ElicitorError:
        names = {}
    lines = [f"{names.get(key, key)}: {exact(value)}" for key, value in said.values.items()]
    lines += [f"Chips: {' '.join(map(exact, said.chips))}"] * any(said.chips)
    return "\n".join([*lines, *[f"Reason: {said.reason}"] * bool(said.reason)])
