"""Controls that the pages of Plan and Elicit share."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtWidgets import QBoxLayout, QLineEdit, QListWidget

from elicitor.fitting.answers import QUESTION_SETS
from elicitor.gui.session import Session
from elicitor.gui.view import View
from elicitor.gui.widgets import Choice, Notice, button, captioned, column, row
from elicitor.gui.widgets.layout import MARGIN, Item
from elicitor.study import edits, protocol
from elicitor.study.model import Protocol, QuestionSet


def plan_layout(session: Session, *cards: Item) -> QBoxLayout:
    """`cards` side by side, over the way on to the next page."""
    onward = button("Next", session.next_requested.emit, "primary")
    return column((row(*cards, gap=MARGIN), 1), row(None, onward), margin=MARGIN)


class Movers:
    """The buttons that move the chosen line of `listed`. `move` takes a number of places."""

    def __init__(self, listed: QListWidget, move: Callable[[int], object]) -> None:
        self._list = listed
        self.buttons = (button("Move up", lambda: move(-1)), button("Move down", lambda: move(1)))

    def refresh(self) -> None:
        line, last = self._list.currentRow(), self._list.count() - 1
        for control, can_move in zip(self.buttons, (line > 0, 0 <= line < last), strict=True):
            if control.hasFocus() and not can_move:
                # Qt would pass the keys to Remove, for one press too many to work.
                self._list.setFocus()
            control.setEnabled(can_move)


class Adder(QLineEdit):
    """Gives `add` each name that is typed, or each line that is pasted."""

    def __init__(self, name: str, add: Callable[[str], object], notice: Notice) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(f"{name}: type a name, then Enter")
        self._add, self._notice = add, notice
        self.editingFinished.connect(self._take)

    def _take(self) -> None:
        if names := [line.strip() for line in self.text().splitlines() if line.strip()]:
            self.clear()
            with self._notice.catching():
                for name in names:
                    self._add(name)


def expert_adder(session: Session, notice: Notice) -> Adder:
    def add(name: str) -> None:
        session.commit(edits.name_expert(session.study, name), "Add an expert")

    return Adder("Add an expert", add, notice)


class ProtocolChoices(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._protocol = Choice("Kind of study", protocol.PROTOCOLS, self._choose_protocol)
        titles = {key: title for key, (title, _) in QUESTION_SETS.items()}
        self._questions = Choice("Questions", titles, self._choose_questions)
        self.setLayout(column(captioned(self._protocol), captioned(self._questions)))

    def refresh(self) -> None:
        self._protocol.show_value(self.session.study.protocol)
        self._questions.show_value(self.session.study.questions)

    def _choose_protocol(self, kind: Protocol) -> None:
        if kind != self.session.study.protocol:
            study = protocol.choose_protocol(self.session.study, kind)
            self.session.commit(study, f"Choose the protocol: {protocol.PROTOCOLS[kind]}")

    def _choose_questions(self, questions: QuestionSet) -> None:
        study = replace(self.session.study, questions=questions)
        self.session.commit(study, f"Choose the questions: {QUESTION_SETS[questions][0]}")
