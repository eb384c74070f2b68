"""The next thing that the protocol needs, and doing it."""

from PySide6.QtWidgets import QWidget

from elicitor.gui.session import Session
from elicitor.gui.study import questionnaires
from elicitor.gui.study.commands import close_round, reveal, start_round
from elicitor.presentation.questionnaire.sending import is_out
from elicitor.study import agenda
from elicitor.study.model import CONSENSUS, Slot


def next_step(session: Session) -> agenda.Step:
    step = agenda.next_step(session.study, session.item_slot)
    if step.action == "merge" and not is_out(session.editor, step.slot):
        return step._replace(action="write", title="Write their questionnaire…")
    return step


def take_step(session: Session, parent: QWidget) -> str:
    """Do it, and give anything that there is to tell."""
    step = next_step(session)
    match step.action:
        case "ask" if step.slot.expert == CONSENSUS:
            session.select_item(step.slot)
            session.view_requested.emit("Discuss")
        case "ask":
            session.interview_requested.emit(step.slot)
        case "write":
            return questionnaires.write(session, parent, step.slot.expert)
        case "merge":
            return questionnaires.merge(session, parent)
        case "reveal":
            reveal_to_room(session, step.slot)
        case "next round":
            start_round(session)
        case "close":
            close_round(session, step.slot.round)
        case "finish":
            session.view_requested.emit("Report")
    return ""


def reveal_to_room(session: Session, slot: Slot) -> None:
    session.select_item(slot)
    reveal(session)
    if len(session.study.experts) > 1:
        session.view_requested.emit("Discuss")
