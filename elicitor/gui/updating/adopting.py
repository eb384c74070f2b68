"""Making a posterior or a reference prior the prior on show."""

from elicitor.distributions import Prior
from elicitor.fitting.answers import Stated
from elicitor.gui.session import Session
from elicitor.study.model import Slot, Study
from elicitor.study.updating import with_chosen


def adopt(session: Session, study: Study, slot: Slot, what: str) -> None:
    before = session.quantity
    answered = any(each.id == slot.quantity for each in study.quantities)
    session.commit(study, what, slot if answered else None)
    session.select(slot)
    if slot.quantity != before.id:
        session.notify(
            f"The new prior is “{session.quantity.title}”, under Derived priors. “{before.title}” "
            "keeps its judgements and data; choose either at the top of the window."
        )


def adopt_chosen(session: Session, prior: Prior, source: str, tag: str) -> None:
    """A prior that the analyst picked. `source` is for the record, and `tag` for any new name."""
    chosen = with_chosen(session.study, session.slot, Stated(prior, source), tag)
    adopt(session, *chosen, "Choose a prior")
