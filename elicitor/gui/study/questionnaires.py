"""Writing experts' questionnaires, and merging what comes back."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from elicitor.errors import ElicitorError, located
from elicitor.gui.session import Session
from elicitor.gui.study.conflicts import Conflicts
from elicitor.gui.widgets import Choice, Task, Text, ask_save, button, captioned, column, row
from elicitor.gui.widgets.dialogs import Dialog, ask_folder, ask_open_several
from elicitor.io.questionnaire.reply import replies_in
from elicitor.io.questionnaire.returned import SUFFIXES, Returned, read_returned
from elicitor.numerals import counted
from elicitor.presentation.questionnaire.replies import describe_merges, merge_returned
from elicitor.presentation.questionnaire.sending import (
    USES,
    recipients,
    record_sending,
    with_unseen_prior,
)
from elicitor.reporting.questionnaire.files import KINDS, write_questionnaire, write_questionnaires
from elicitor.study import anonymity


def write(session: Session, parent: QWidget, expert_id: str) -> str:
    """Ask where, write one expert's, and say what happened."""
    study = session.study
    name, round_ = anonymity.names(study)[expert_id], study.round(session.slot.round)
    kinds = {title: (suffix,) for suffix, title in KINDS.items()}
    if not (path := ask_save(parent, "Write a questionnaire", f"{round_.title} for {name}", kinds)):
        return ""
    write_questionnaire(path, study, expert_id, round_.id)
    suffix = path.suffix.lower()
    warning = _record(session, [expert_id], round_.id, suffix)
    return f"Send “{path.name}” to {name}. {USES.get(suffix, '')}{warning}"


class SendingDialog(Dialog):
    """Writes a file for each expert into one folder."""

    def __init__(self, session: Session, parent: QWidget) -> None:
        round_ = session.study.round(session.slot.round)
        super().__init__(parent, f"Questionnaires for {round_.title}", (560, 340))
        self._session, self._round = session, round_
        session.loaded.connect(self.close)
        self._who = Choice("For", recipients(session.study, round_.id), lambda _: None)
        self._use = Text(USES[".html"], "muted")
        self._kind = Choice("Kind of file", KINDS, lambda kind: self._use.setText(USES[kind]))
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


def _record(session: Session, expert_ids: Sequence[str], round_id: str, suffix: str) -> str:
    warning = record_sending(session.editor, expert_ids, round_id, suffix)
    session.follow_editor()
    return warning


def merge(session: Session, parent: QWidget) -> str:
    """Ask which, merge them, and say what happened."""
    paths = ask_open_several(parent, "Merge replies", {"Replies and questionnaires": SUFFIXES})
    return merge_files(session, parent, paths) if paths else ""


def merge_files(session: Session, parent: QWidget, paths: Sequence[Path]) -> str:
    return _merge(session, parent, [(each.name, partial(read_returned, each)) for each in paths])


def paste(session: Session, parent: QWidget) -> str:
    replies = replies_in(QGuiApplication.clipboard().text())
    return _merge(session, parent, [("The pasted reply", lambda: replies)])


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
    session.follow_editor()
    if len(faults) == 1 and not merges:
        raise ElicitorError(faults[0])
    summary = describe_merges(session.study, merges, len(faults))
    if (conflicts := [each for merge in merges for each in merge.conflicts]) or faults:
        Conflicts(session, parent, summary, conflicts, faults).show()
    if any(each.expert in with_unseen_prior(session.study, each.round) for each in merges):
        summary += " To show them their priors, write their questionnaires again."
    return summary
