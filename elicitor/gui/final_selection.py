"""Analyses start from a panel's result, and not from whichever expert was last looked at."""

from contextlib import suppress

from msgspec.structs import replace
from PySide6.QtCore import QObject

from elicitor.errors import ElicitorError
from elicitor.gui.session import Session
from elicitor.study.derive import final_prior, hidden_rounds
from elicitor.study.model import POOL, Slot


class FinalSelection(QObject):
    """While held, selects each quantity's consensus or pool, until the user chooses otherwise."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        #: The user's own selection, and the one that stands in for it.
        self._own: Slot | None = None
        self._standing: Slot | None = None
        self._overruled = False
        session.changed.connect(self._follow)

    def hold(self) -> None:
        slot = self._session.slot
        if not (self._own or self._overruled or slot.expert == POOL):
            self._own = slot
            self._select(slot)

    def release(self, *, for_good: bool) -> None:
        """Give the user's own selection back. `for_good` also forgets that they overruled."""
        own, self._own = self._own, None
        self._overruled &= not for_good
        session = self._session
        if own and (slot := replace(own, quantity=session.slot.quantity)) != session.slot:
            session.select(slot)

    def forget(self) -> None:
        self._own, self._overruled = None, False

    def _follow(self) -> None:
        own, standing, slot = self._own, self._standing, self._session.slot
        if not (own and standing) or slot == standing:
            return
        if slot.expert != standing.expert:
            self._own, self._overruled = None, True
            return
        round_id = own.round if slot.round == standing.round else slot.round
        self._own = Slot(slot.quantity, own.expert, round_id)
        self._select(self._own)
        if slot.round != standing.round and self._session.slot.round != slot.round:
            # The round that was chosen has no result of its own, and must still be within reach.
            self._own, self._overruled = None, True
            self._session.select(slot)

    def _select(self, own: Slot) -> None:
        session, wanted = self._session, own
        study, quantity = session.study, session.quantity
        if len(study.experts) > 1 and not hidden_rounds(study, quantity, own.round):
            with suppress(ElicitorError):
                wanted = final_prior(study, quantity, own.round).slot or replace(own, expert=POOL)
        self._standing = wanted
        if wanted != session.slot:
            session.select(wanted)
