"""The controls that take the group from discussion to an agreed prior."""

from collections.abc import Callable
from itertools import pairwise

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPushButton, QWidget

from elicitor.distributions import Bounds, Prior
from elicitor.fitting.answers import QUARTILES, Event, Quantiles
from elicitor.gui.focus import finish_typing
from elicitor.gui.session import Session
from elicitor.gui.widgets import Notice, button, row
from elicitor.gui.widgets.text import LiveText
from elicitor.numerals import rounded_like
from elicitor.presentation.panel.sentences import consensus_sentence
from elicitor.presentation.readback import read_back_for
from elicitor.study import agenda, protocol
from elicitor.study.model import Quantity

_OBSERVER = (
    "Answer for an impartial observer who has seen the evidence and heard all of you. Click on "
    "the plot, or type."
)


class ConsensusBar(QWidget):
    #: A button is about to act. It may then be gone, and cannot keep the keys.
    used = Signal()

    def __init__(self, session: Session, notice: Notice, draw: Callable[[], object]) -> None:
        super().__init__()
        self._session, self._notice = session, notice
        self._pool: Prior | None = None
        self._words = LiveText(lines=2)
        self._draw = self._button("Draw the consensus", draw)
        self._from_pool = self._button("Start from the pool", self._start_from_pool)
        self._ask = self._button("Ask the questions", self._interview)
        self._accept = self._button("Accept the consensus", self._agree, "primary")
        buttons = (self._draw, self._from_pool, self._ask, self._accept)
        self.setLayout(row((self._words, 1), *buttons))

    def refresh(self, shown: Quantity | None, pool: Prior | None, drawing: bool) -> None:
        """`shown` is the quantity without names, or None for any other kind of item."""
        session, self._pool = self._session, pool
        study, slot = session.study, session.item_slot
        said = read_back_for(shown, session.prior)[:2] if shown and session.prior else []
        if session.dragging:
            self._words.setText(consensus_sentence(said) if said else _OBSERVER)
            return
        state, open_ = agenda.state_of(study, slot), not study.round(slot.round).closed
        if state in ("accepted", "answered"):
            self._words.setText(consensus_sentence(said, agreed=state == "accepted"))
        else:
            self._words.setText(_OBSERVER if drawing and open_ else "")
        single = isinstance(session.item, Quantity)
        unsaid = open_ and study.item_response(slot).blank
        self._draw.setVisible(unsaid and not drawing and (bool(shown) or not single))
        self._from_pool.setVisible(unsaid and pool is not None)
        self._ask.setVisible(open_ and (state not in ("accepted", "answered") or not single))
        self._accept.setVisible(open_ and state == "answered")

    def _button(self, title: str, action: Callable[[], object], role: str = "") -> QPushButton:
        def act() -> None:
            finish_typing()
            self.used.emit()
            with self._notice.catching():
                action()

        return button(title, act, role)

    def _start_from_pool(self) -> None:
        quantity, pool = self._session.quantity, self._pool
        assert pool is not None
        answer: Event | Quantiles = Event(round(pool.mean, 3))
        if quantity.kind != "event":
            answer = Quantiles.from_prior(pool, quantity.bounds, (0.05, *QUARTILES, 0.95))
            answer = _rounded(answer, quantity.bounds)
        self._session.edit_response("Start the consensus from the pool", answer=answer)

    def _interview(self) -> None:
        self._session.interview_requested.emit(self._session.item_slot)

    def _agree(self) -> None:
        slot = self._session.item_slot
        self._session.commit(protocol.accept(self._session.study, slot), "Accept the prior", slot)


def _rounded(answer: Quantiles, bounds: Bounds) -> Quantiles:
    """With values that a room can talk about, unless rounding would tie two or reach a bound."""
    values, (low, high) = [x for x in answer.values if x is not None], bounds.limits
    if not (gap := min(b - a for a, b in pairwise(values))):
        return answer
    short = tuple(rounded_like(x, gap / 3, 1) for x in values)
    return Quantiles(answer.probabilities, short) if low < short[0] and short[-1] < high else answer
