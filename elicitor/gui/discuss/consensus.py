"""The controls that take the group from discussion to an agreed prior."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QPushButton, QWidget

from elicitor.gui.session import Session
from elicitor.gui.widgets import Notice, button, row
from elicitor.gui.widgets.text import LiveText
from elicitor.presentation.panel.consensus import HOW_TO_AGREE, consensus_sentence
from elicitor.presentation.readback import read_back_for
from elicitor.study import agenda, protocol
from elicitor.study.model import Quantity


class ConsensusBar(QWidget):
    #: A button is about to act. It may then be gone, and cannot keep the keys.
    used = Signal()

    def __init__(
        self,
        session: Session,
        notice: Notice,
        draw: Callable[[], object],
        from_pool: Callable[[], object],
    ) -> None:
        super().__init__()
        self._session, self._notice = session, notice
        self._words = LiveText(lines=2)
        self._words.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        self._draw = self._button("Draw the consensus", draw)
        self._from_pool = self._button("Start from the pool", from_pool)
        self._ask = self._button("Ask the questions", self._interview)
        self._accept = self._button("Accept the consensus", self._agree, "primary")
        buttons = (self._draw, self._from_pool, self._ask, self._accept)
        self.setLayout(row((self._words, 1), *buttons))

    def refresh(self, shown: Quantity | None, has_pool: bool, drawing: bool) -> None:
        """`shown` is the quantity without names, or None for any other kind of item."""
        session = self._session
        study, slot = session.study, session.item_slot
        said = read_back_for(shown, session.prior)[:2] if shown and session.prior else []
        if session.dragging:
            self._words.setText(consensus_sentence(said) if said else HOW_TO_AGREE)
            return
        state, open_ = agenda.state_of(study, slot), not study.round(slot.round).closed
        if state in ("accepted", "answered"):
            self._words.setText(consensus_sentence(said, agreed=state == "accepted"))
        else:
            self._words.setText(HOW_TO_AGREE if drawing and open_ else "")
        single = isinstance(session.item, Quantity)
        unsaid = open_ and study.item_response(slot).blank
        self._draw.setVisible(unsaid and not drawing and (bool(shown) or not single))
        self._from_pool.setVisible(unsaid and has_pool)
        self._ask.setVisible(open_ and (state not in ("accepted", "answered") or not single))
        self._accept.setVisible(open_ and state == "answered")

    def _button(self, title: str, action: Callable[[], object], role: str = "") -> QPushButton:
        def act() -> None:
            self.used.emit()
            action()

        return button(title, self._notice.guard(act), role)

    def _interview(self) -> None:
        self._session.interview_requested.emit(self._session.item_slot)

    def _agree(self) -> None:
        slot = self._session.item_slot
        self._session.commit(protocol.accept(self._session.study, slot), "Accept the prior", slot)
