"""Writing experts' questionnaires, and merging what comes back."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from elicitor.errors import ElicitorError, located
from elicitor.gui.session import Session
from elicitor.gui.study.conflicts import Conflicts
from elicitor.gui.widgets import (
    Choice,
    Task,
    Text,
    ask_save,
    button,
    captioned,
    column,
    row,
)
from elicitor.gui.widgets.dialogs import Dialog, ask_folder, ask_open_several
from elicitor.io import questionnaire
from elicitor.io.questionnaire.reply import NoReplyError, Reply, replies_in
from elicitor.io.questionnaire.returned import SUFFIXES, Returned, read_returned
from elicitor.numerals import counted
from elicitor.presentation.questionnaire.replies import describe_merges, merge_returned
from elicitor.reporting.questionnaire.files import KINDS, write_questionnaire, write_questionnaires
from elicitor.study import anonymity, edits, file
from elicitor.study.letters import in_letter_order
from elicitor.study.model import Slot

_WRITTEN = "Write a questionnaire"
#: What the expert does with each kind.
_USES = {
    ".html": "It opens in any browser, offline. They send back a small reply file, or its text.",
    ".xlsx": "They fill in its yellow cells, and send the workbook back.",
    file.SUFFIX: "They open it in Elicitor, answer, and send it back.",
    ".pdf": "It shows their own answers among the others’, under letters.",
}


def write(session: Session, parent: QWidget, expert_id: str) -> str:
    """Ask where, write one expert's, and say what happened."""
    study = session.study
    name, round_ = anonymity.names(study)[expert_id], study.round(session.slot.round)
    kinds = {title: (suffix,) for suffix, title in KINDS.items()}
    if not (path := ask_save(parent, _WRITTEN, f"{round_.title} for {name}", kinds)):
        return ""
    write_questionnaire(path, study, expert_id, round_.id)
    suffix = path.suffix.lower()
    warning = _record(session, [expert_id], round_.id, suffix)
    return f"Send “{path.name}” to {name}. {_USES.get(suffix, '')}{warning}"


class SendingDialog(Dialog):
    """Writes a file for each expert into one folder."""

    def __init__(self, session: Session, parent: QWidget) -> None:
        round_ = session.study.round(session.slot.round)
        super().__init__(parent, f"Questionnaires for {round_.title}", (560, 340))
        self._session, self._round = session, round_
        session.loaded.connect(self.close)
        study, names = session.study, anonymity.names(session.study)
        groups = {"Every expert": [expert.id for expert in in_letter_order(study)]}
        for title, ids in (
            ("Those who have a prior to accept", _with_unseen_prior(session, self._round.id)),
            ("Those marked as absent", {each.id for each in study.experts if each.absent}),
        ):
            groups[title] = [each for each in groups["Every expert"] if each in ids]
        who = {(title, *ids): f"{title} ({len(ids)})" for title, ids in groups.items() if ids}
        who |= {("", expert.id): names[expert.id] for expert in study.experts}
        self._who = Choice("For", who, lambda _: None)
        self._use = Text(_USES[".html"], "muted")
        self._kind = Choice("Kind of file", KINDS, lambda kind: self._use.setText(_USES[kind]))
        self._task = Task(self.notice)
        go = button("Choose a folder and write…", self._write, "primary")
        advice = (
            "Each file is for one expert alone, and holds no other name. Once an expert has "
            "answered, their file shows the prior from their answers, to accept or revise. In a "
            "later round it also shows what the panel said, once that is revealed."
        )
        self.setLayout(
            column(
                Text(advice),
                captioned(self._who),
                captioned(self._kind),
                self._use,
                None,
                self._task,
                self.notice,
                row(None, button("Close", self.close), go),
                margin=12,
            )
        )
        go.setDefault(True)
        self.finished.connect(self._task.cancel)

    def _write(self) -> None:
        if not (folder := ask_folder(self, "Choose a folder for the questionnaires")):
            return
        ids, suffix, round_id = self._who.value[1:], self._kind.value, self._round.id

        def done(paths: list[Path]) -> None:
            warning = _record(self._session, ids, round_id, suffix)
            files = counted(len(paths), "file")
            self.notice.say(f"Wrote {files} to {folder}. Send each expert their own.{warning}")

        self.notice.clear()
        job = partial(write_questionnaires, folder, self._session.study, ids, round_id, suffix)
        self._task.start("Writing", job, done)


def write_all(session: Session, parent: QWidget) -> SendingDialog:
    dialog = SendingDialog(session, parent)
    dialog.open()
    return dialog


def _with_unseen_prior(session: Session, round_id: str) -> set[str]:
    responses = (each for item in session.study.items for each in item.responses)
    return {
        r.expert for r in responses if r.round == round_id and r.prior_unseen and not r.accepted
    }


def _record(session: Session, expert_ids: Sequence[str], round_id: str, suffix: str) -> str:
    """Note who was written to. Gives a warning if names were taken out of any wording."""
    if suffix == ".pdf":
        return ""
    study = edits.await_experts(session.study, expert_ids)
    if len(study.experts) > 1 and suffix != file.SUFFIX:
        study = edits.edit_round(study, round_id, private=True)
    session.commit(study, "Await answers by questionnaire")
    for expert_id in expert_ids:
        session.editor.note(_WRITTEN, Slot(study.asked[0].id, expert_id, round_id))
    session.committed.emit()
    changed = [item for each in expert_ids[:2] for item in questionnaire.reworded(study, each)]
    if not changed:
        return ""
    more = " and more" * (len({item.id for item in changed}) > 1)
    return (
        f" Other experts' names were taken out of the wording of “{changed[0].title}”"
        f"{more}: check that it still makes sense."
    )


def written(session: Session, slot: Slot) -> bool:
    """Whether a questionnaire is out: none is, once its answers are back and await acceptance."""
    unseen = slot.expert in _with_unseen_prior(session, slot.round)
    for change in reversed(session.editor.history):
        own = change.slot and (change.slot.expert, change.slot.round) == (slot.expert, slot.round)
        if own and (change.what == _WRITTEN or unseen):
            return change.what == _WRITTEN
    return False


def merge(session: Session, parent: QWidget) -> str:
    """Ask which, merge them, and say what happened."""
    paths = ask_open_several(parent, "Merge replies", {"Replies and questionnaires": SUFFIXES})
    return merge_files(session, parent, paths) if paths else ""


def merge_files(session: Session, parent: QWidget, paths: Sequence[Path]) -> str:
    return _merge(session, parent, [(each.name, partial(read_returned, each)) for each in paths])


def paste(session: Session, parent: QWidget) -> str:
    replies = replies_in(QGuiApplication.clipboard().text())
    return _merge(session, parent, [("The pasted reply", lambda: replies)])


def is_returned(session: Session, path: Path) -> bool:
    """Whether a file that was dropped on the window is to be merged, and not opened or imported."""
    if path.suffix.lower() not in (*SUFFIXES, ".html", ".htm"):
        return False
    try:
        first = read_returned(path)[0]
    except ElicitorError as error:
        return path.suffix.lower() != file.SUFFIX and not isinstance(error, NoReplyError)
    if isinstance(first, Reply):
        return True
    awaited = {(each.id, each.name) for each in session.study.experts if each.absent}
    author = first.study.experts[0]
    return first.study.questionnaire and (author.id, author.name) in awaited


def _merge(
    session: Session,
    parent: QWidget,
    sources: Sequence[tuple[str, Callable[[], Sequence[Returned]]]],
) -> str:
    """One source that cannot be read stops none of the others."""
    merges, faults = [], []
    for name, read in sources:
        try:
            for returned in read():
                with located(name):
                    merges.append(merge_returned(session.editor, returned))
        except ElicitorError as error:
            faults.append(str(error))
    session.cancel()
    session.committed.emit()
    if len(faults) == 1 and not merges:
        raise ElicitorError(faults[0])
    summary = describe_merges(session.study, merges, len(faults))
    if (conflicts := [each for merge in merges for each in merge.conflicts]) or faults:
        Conflicts(session, parent, summary, conflicts, faults).show()
    if any(each.expert in _with_unseen_prior(session, each.round) for each in merges):
        summary += " To show them their priors, write their questionnaires again."
    return summary
