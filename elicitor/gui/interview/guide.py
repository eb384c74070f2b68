"""Which page the expert sees. Both screens draw from one guide, and either can move it on."""

from collections.abc import Sequence
from typing import Literal

from PySide6.QtCore import QObject, Signal

from elicitor.errors import ElicitorError
from elicitor.gui.focus import finish_typing
from elicitor.gui.session import Session
from elicitor.presentation.checks import Check, Reply, checks_of
from elicitor.presentation.items.quantity import dragged_component
from elicitor.presentation.items.registry import script_of
from elicitor.presentation.practice import PRACTICES, Practice
from elicitor.presentation.questions import Script
from elicitor.study import agenda, edits, protocol
from elicitor.study.derive import hidden_rounds
from elicitor.study.model import CONSENSUS, AnyResponse, Quantity, Slot
from elicitor.study.opinions import earlier_response

PageName = Literal[
    "paused", "welcome", "practice", "brief", "question", "check", "review", "thanks", "group"
]
ANSWERING = ("welcome", "practice", "brief", "question", "check", "review")


class Guide(QObject):
    #: The page or what it says has changed, without an edit.
    moved = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.page: PageName = "paused"
        #: Which question, check or practice question.
        self.index = 0
        #: What the last reply showed: a verdict and its advice.
        self.feedback: tuple[str, str] | None = None
        self._slot, self._editor = session.item_slot, session.editor
        self._practised: set[str] = set()
        session.changed.connect(self._follow)
        self._greet_in_questionnaire()

    @property
    def key(self) -> object:
        """Differs whenever the page must be built afresh."""
        item = self.session.item
        asked = (
            self.session.quantity.kind,
            self.session.quantity.questions,
            self.session.study.questions,
        )
        terms = asked if self.single else [getattr(item, name) for name in item.TERMS]
        return (self.page, self.index, self._slot, id(self._editor), terms)

    @property
    def script(self) -> Script:
        """The questions, with the answers as last committed."""
        return script_of(self.session.editor.study, self._slot)

    @property
    def single(self) -> bool:
        """Whether the item is one quantity, whose prior the session holds."""
        return isinstance(self.session.item, Quantity)

    @property
    def has_prior(self) -> bool:
        if self.single:
            return self.session.fit is not None
        return agenda.state_of(self.session.study, self._slot) in ("answered", "accepted")

    @property
    def checks(self) -> list[Check]:
        return checks_of(self.session.quantity, self.session.response) if self.single else []

    @property
    def practice(self) -> Practice:
        return PRACTICES[self.index % len(PRACTICES)]

    @property
    def practised(self) -> bool:
        expert = self._slot.expert
        return expert in self._practised or any(
            response.expert == expert and response.accepted
            for item in self.session.study.items
            for response in item.responses
        )

    @property
    def earlier(self) -> AnyResponse | None:
        """The expert's own last answer from an earlier round."""
        return earlier_response(self.session.study, self._slot)

    def go(self, page: PageName, index: int = 0, slot: Slot | None = None) -> None:
        finish_typing()
        session = self.session
        self.page, self.index, self.feedback = page, index, None
        slot = slot or session.item_slot
        self._slot = slot if page == "paused" else self._askable(slot)
        component = dragged_component(session.study, self._slot) if page == "review" else None
        session.select_item(self._slot, component)
        self.moved.emit()

    def begin(self, slot: Slot) -> None:
        """Hand the screen to an expert, or to the group."""
        finish_typing()
        study, slot = self.session.study, self._askable(slot)
        if refusal := protocol.why_not_ask(study, slot):
            raise refusal
        if slot.expert == CONSENSUS:
            self.go("brief", slot=slot)
        else:
            self.go("welcome", slot=slot)
            private = edits.edit_round(study, slot.round, private=True)
            self.session.commit(private, "Start a private interview")

    def try_practice(self, lowest: float, highest: float, middle: float) -> None:
        self.feedback = self.practice.feedback(lowest, highest, middle)
        self._practised.add(self._slot.expert)
        self._note("Try a practice question", f"{self.practice.question} {self.feedback[0]}")

    def start_questions(self) -> None:
        """An answer that is whole, however it was given, goes straight to its review."""
        index = self.script.resume_at(self.has_prior)
        self.go("review" if index is None else "question", index or 0)

    def start_from_earlier(self) -> None:
        study = edits.carry_forward(self.session.study, self._slot)
        self.session.commit(study, "Start from the earlier answer", self._slot)
        self.start_questions()

    def reply(self, index: int, value: float, done: bool = True) -> None:
        script, slot = self.script, self._slot
        what = f"Give the {script.questions[index].name}"
        self.session.edit_at(slot, what, done, **script.changes(index, value))

    def place_chips(self, chips: Sequence[int], done: bool) -> None:
        self.session.edit_at(self._slot, "Place the chips", done, **self.script.placing(chips))

    def next_question(self) -> None:
        """Go on from the question on the screen, which is never left without a reply."""
        script = self.script
        if (question := script.questions[self.index]).value is None:
            needed = "Place some chips" if question.kind == "chips" else "Type a number"
            raise ElicitorError(f"{needed} to go on.")
        if self.index + 1 < len(script.questions):
            self.go("question", self.index + 1)
        elif script.first_open is not None:
            self.go("question", script.first_open)
        else:
            self.go("check" if self.checks else "review")

    def answer_check(self, check: Check, reply: Reply) -> None:
        self.feedback = (reply.text, reply.advice) if reply.advice else None
        self._note("Answer a check", f"{check.summary}: “{reply.text}”")
        if not reply.advice:
            self.next_check()

    def next_check(self) -> None:
        if self.index + 1 < len(self.checks):
            self.go("check", self.index + 1)
        else:
            self.go("review")

    def accept(self) -> None:
        session, slot = self.session, self._slot
        session.commit(protocol.accept(session.study, slot), "Accept the prior", slot)
        self._go_on()

    def decline(self) -> None:
        study = edits.decline(self.session.study, self._slot)
        self.session.commit(study, "Say that it is outside their expertise", self._slot)
        self._go_on()

    def _go_on(self) -> None:
        slot = self._slot
        if slot.expert == CONSENSUS:
            self.session.view_requested.emit("Discuss")
        elif following := agenda.next_question(self.session.study, slot):
            self.go("brief", slot=following)
        else:
            self.go("thanks")

    def _note(self, what: str, reply: str) -> None:
        self.session.editor.note(what, self._slot, reply)
        self.session.committed.emit()
        self.moved.emit()

    def _follow(self) -> None:
        """Keep to a page that may be shown, whatever was selected, undone or loaded elsewhere."""
        session, before = self.session, self._slot
        self._slot = slot = session.item_slot
        if session.editor is not self._editor:
            self._editor, self.page = session.editor, "paused"
            self._practised.clear()
            self._greet_in_questionnaire()
        if session.projecting or self.page == "group":
            # A second display follows Discuss.
            shown = session.projecting and slot.expert == CONSENSUS and slot == self._askable(slot)
            covered = hidden_rounds(session.study, session.item, slot.round)
            self.page = "group" if shown and not covered else "paused"
        if self.page in ("paused", "group") or session.dragging:
            return
        if (slot.expert, slot.round) != (before.expert, before.round):
            # Whoever is looking at the screen must not see the newly selected expert's answers.
            self.page = "paused"
        elif slot != before and self.page in ("question", "check", "review"):
            self.page, self.index, self.feedback = "brief", 0, None
        if not self._allowed():
            self.page = "paused"
        elif self.page in ("check", "review") and not self.has_prior:
            first = self.script.first_open
            self.page, self.index = ("review", 0) if first is None else ("question", first)
        elif self.page == "check" and self.index >= len(self.checks):
            self.page, self.index = "review", 0
        elif self.page == "question":
            script = self.script
            self.index = min(self.index, len(script.questions) - 1)
            if script.questions[self.index].kind == "chips" and not script.bins.chips:
                self.index = script.first_open or 0

    def _allowed(self) -> bool:
        study, slot = self.session.study, self._slot
        if self.page not in ("welcome", "practice", "thanks") and slot != self._askable(slot):
            return False
        return self.page not in ANSWERING or protocol.why_not_ask(study, slot) is None

    def _askable(self, slot: Slot) -> Slot:
        """`slot`, or the first item's in its place if its own item has no questions yet."""
        ids = [item.id for item in agenda.askable(self.session.study)]
        return slot if slot.quantity in ids else Slot(ids[0], slot.expert, slot.round)

    def _greet_in_questionnaire(self) -> None:
        if self.session.study.questionnaire:
            self.page = "welcome"
