"""Whom to send questionnaires to, what is out, and what to tell the facilitator."""

from collections.abc import Sequence
from pathlib import Path

from elicitor.errors import ElicitorError
from elicitor.io import questionnaire
from elicitor.io.questionnaire.reply import NoReplyError, Reply
from elicitor.io.questionnaire.returned import SUFFIXES, read_returned
from elicitor.study import anonymity, edits, file
from elicitor.study.editor import Editor
from elicitor.study.letters import in_letter_order
from elicitor.study.model import Slot, Study

_WRITTEN = "Write a questionnaire"
#: What the expert does with each kind.
USES = {
    ".html": "It opens in any browser, offline. They send back a small reply file, or its text.",
    ".xlsx": "They fill in its yellow cells, and send the workbook back.",
    file.SUFFIX: "They open it in Elicitor, answer, and send it back.",
    ".pdf": "It shows their own answers among the others’, under letters.",
}


def with_unseen_prior(study: Study, round_id: str) -> set[str]:
    """The ids of the experts who have answered from afar, and have a prior to accept."""
    responses = (each for item in study.items for each in item.responses)
    return {
        r.expert for r in responses if r.round == round_id and r.prior_unseen and not r.accepted
    }


def recipients(study: Study, round_id: str) -> dict[tuple[str, ...], str]:
    """The title of each group and each expert. A key is the group's name, and then the ids."""
    everyone, names = [expert.id for expert in in_letter_order(study)], anonymity.names(study)
    groups = {"Every expert": everyone}
    for title, ids in (
        ("Those who have a prior to accept", with_unseen_prior(study, round_id)),
        ("Those marked as absent", {each.id for each in study.experts if each.absent}),
    ):
        groups[title] = [each for each in everyone if each in ids]
    titles = {(title, *ids): f"{title} ({len(ids)})" for title, ids in groups.items() if ids}
    return titles | {("", expert.id): names[expert.id] for expert in study.experts}


def record_sending(editor: Editor, expert_ids: Sequence[str], round_id: str, suffix: str) -> str:
    """Note who was written to. Gives a warning if names were taken out of any wording."""
    if suffix == ".pdf":
        return ""
    study = edits.await_experts(editor.study, expert_ids)
    if len(study.experts) > 1 and suffix != file.SUFFIX:
        study = edits.edit_round(study, round_id, private=True)
    editor.commit(study, "Await answers by questionnaire")
    for expert_id in expert_ids:
        editor.note(_WRITTEN, Slot(study.asked[0].id, expert_id, round_id))
    changed = [item for each in expert_ids[:2] for item in questionnaire.reworded(study, each)]
    if not changed:
        return ""
    more = " and more" * (len({item.id for item in changed}) > 1)
    return (
        f" Other experts' names were taken out of the wording of “{changed[0].title}”"
        f"{more}: check that it still makes sense."
    )


def is_out(editor: Editor, slot: Slot) -> bool:
    """Whether a questionnaire is out: none is, once its answers are back and await acceptance."""
    unseen = slot.expert in with_unseen_prior(editor.study, slot.round)
    for change in reversed(editor.history):
        own = change.slot and (change.slot.expert, change.slot.round) == (slot.expert, slot.round)
        if own and (change.what == _WRITTEN or unseen):
            return change.what == _WRITTEN
    return False


def is_returned(study: Study, path: Path) -> bool:
    """Whether a file that was dropped on the window is to be merged, and not opened or imported."""
    if path.suffix.lower() not in (*SUFFIXES, ".html", ".htm"):
        return False
    try:
        first = read_returned(path)[0]
    except ElicitorError as error:
        return path.suffix.lower() != file.SUFFIX and not isinstance(error, NoReplyError)
    if isinstance(first, Reply):
        return True
    awaited = {(each.id, each.name) for each in study.experts if each.absent}
    author = first.study.experts[0]
    return first.study.questionnaire and (author.id, author.name) in awaited
