"""Controls that the pages of Plan and Elicit share."""

from msgspec.structs import replace
from PySide6.QtWidgets import QBoxLayout, QLineEdit

from elicitor.fitting.answers import QUESTION_SETS
from elicitor.gui.focus import finish_typing
from elicitor.gui.session import Session
from elicitor.gui.view import View
from elicitor.gui.widgets import Choice, Notice, button, column, labelled, row
from elicitor.gui.widgets.layout import MARGIN, Item
from elicitor.study import edits, protocol
from elicitor.study.model import Protocol, QuestionSet


def plan_layout(session: Session, *cards: Item) -> QBoxLayout:
    """`cards` side by side, over the way on to the next page."""
    onward = button("Next", session.next_requested.emit, "primary")
    return column((row(*cards, gap=MARGIN), 1), row(None, onward), margin=MARGIN)


def add_quantity(session: Session, name: str = "") -> None:
    finish_typing()
    study = edits.name_quantity(session.study, name) if name else edits.add_quantity(session.study)
    session.commit(study, f"Add the quantity “{name}”" if name else "Add a quantity")
    session.select(replace(session.slot, quantity=study.quantities[-1].id))


class Adder(QLineEdit):
    """Adds to a list each name that is typed, or each line that is pasted, many are soon added."""

    def __init__(self, name: str, notice: Notice, hint: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(hint or f"{name}: type a name, then Enter")
        self._notice = notice
        self.editingFinished.connect(self._take)

    def add(self, name: str) -> None:
        raise NotImplementedError

    def _take(self) -> None:
        if names := [line.strip() for line in self.text().splitlines() if line.strip()]:
            self.clear()
            with self._notice.catching():
                for name in names:
                    self.add(name)


class QuantityAdder(Adder):
    def __init__(self, session: Session, notice: Notice) -> None:
        super().__init__("Add a quantity", notice)
        self._session = session

    def add(self, name: str) -> None:
        add_quantity(self._session, name)


class ExpertAdder(Adder):
    def __init__(self, session: Session, notice: Notice) -> None:
        super().__init__("Add an expert", notice)
        self._session = session

    def add(self, name: str) -> None:
        study = edits.name_expert(self._session.study, name)
        self._session.commit(study, "Add an expert")


class ProtocolChoices(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._protocol = Choice("Kind of study", protocol.PROTOCOLS, self._choose_protocol)
        titles = {key: title for key, (title, _) in QUESTION_SETS.items()}
        self._questions = Choice("Questions", titles, self._choose_questions)
        self.setLayout(
            column(
                labelled("Kind of study", self._protocol), labelled("Questions", self._questions)
            )
        )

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
