"""The edits to a study that several pages offer."""

from msgspec.structs import replace

from elicitor.gui.focus import finish_typing
from elicitor.gui.session import Session
from elicitor.study import agenda, edits, protocol
from elicitor.study.model import Item, Slot


def add_quantity(session: Session, name: str = "") -> None:
    finish_typing()
    study = edits.name_quantity(session.study, name) if name else edits.add_quantity(session.study)
    session.commit(study, f"Add the quantity “{name}”" if name else "Add a quantity")
    session.select(replace(session.slot, quantity=study.quantities[-1].id))


def edit_expert(session: Session, expert_id: str, who: str, field: str, value: object) -> None:
    """`who` is what the history calls them."""
    verb = {
        "name": "Name",
        "expertise": "Describe",
        "interests": "Declare the interests of",
        "consent": f"{'Record' if value else 'Withdraw'} the consent of",
        "absent": f"Mark as {'absent' if value else 'present'}:",
    }[field]
    study = edits.edit_expert(session.editor.study, expert_id, **{field: value})
    session.commit(study, f"{verb} {who}")


def take_notes(session: Session, item_id: str, notes: str) -> None:
    session.edit_item(item_id, "Take notes of the discussion", discussion=notes)


def reveal(session: Session, item: Item | None = None) -> None:
    """Reveal all that the selected round shows of an item, by default the selected one."""
    study, item = session.study, item or session.item
    round_ = study.round(session.slot.round)
    study = protocol.reveal_up_to(study, item, round_.id)
    session.commit(study, f"Reveal “{item.title}” in {round_.title}")


def close_round(session: Session, round_id: str = "") -> None:
    round_ = session.study.round(round_id or session.slot.round)
    session.commit(edits.edit_round(session.study, round_.id, closed=True), f"Close {round_.title}")


def add_round(session: Session) -> None:
    study = protocol.next_round(session.study)
    session.commit(study, f"Close the open rounds and start {study.rounds[-1].title}")


def start_round(session: Session) -> None:
    """Close the open rounds, and go to the start of a new one."""
    add_round(session)
    study = session.study
    first = Slot(agenda.askable(study)[0].id, study.experts[0].id, study.rounds[-1].id)
    session.view_requested.emit("Progress")
    session.select_item(first)
