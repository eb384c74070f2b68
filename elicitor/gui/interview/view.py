"""The facilitator's side of an interview or workshop."""

from collections.abc import Callable

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QPushButton, QSizePolicy

from elicitor.gui.interview.guide import ANSWERING, Guide
from elicitor.gui.interview.screen import ExpertScreen, ExpertWindow
from elicitor.gui.session import Session
from elicitor.gui.study import questionnaires, steps
from elicitor.gui.study.commands import add_quantity, start_round, take_notes
from elicitor.gui.study.controls import ProtocolChoices, expert_adder
from elicitor.gui.study.quantity_form import QuantityForm
from elicitor.gui.view import View
from elicitor.gui.widgets import (
    Card,
    Grid,
    NotesField,
    Notice,
    Text,
    button,
    captioned,
    column,
    label,
    row,
)
from elicitor.gui.widgets.buttons import button_title
from elicitor.gui.widgets.layout import MARGIN, stacked
from elicitor.presentation.progress import experts_table, round_heading
from elicitor.study import agenda, anonymity, protocol
from elicitor.study.model import CONSENSUS, Slot


class InterviewView(View):
    def __init__(self, session: Session) -> None:
        # The guide must hear of each change before the views that draw its page.
        guide = Guide(session)
        super().__init__(session)
        guide.setParent(self)
        guide.moved.connect(self._invalidate)
        self.guide = guide
        self.expert_screen = ExpertScreen(guide)
        self._notice = Notice()
        self._step: agenda.Step | None = None

        self._preparation = Card(
            row(
                label("What is being judged", "heading"),
                None,
                self._button("Add a quantity", lambda: add_quantity(session), "quiet"),
            ),
            (QuantityForm(session, seeds=False), 1),
            margin=16,
        )
        self._related = Text(role="title")
        self._related.setMinimumWidth(1)
        self._elsewhere = Card(
            self._related,
            Text("These are related quantities, whose questions are set up under Related."),
            row(self._button("Open Related", lambda: session.view_requested.emit("Related")), None),
            None,
            margin=16,
        )
        self._stage = Card(self.expert_screen, margin=0)
        self._pages = stacked(self._preparation, self._elsewhere, self._stage)

        self._advice = Text()
        self._advice.setMinimumWidth(1)
        self._pause = self._button("Pause", lambda: guide.go("paused"))
        self._next = self._button("", self._take_step, "primary")
        self._trial = self._button("Plan a trial", lambda: session.view_requested.emit("Trial"))
        self._display = self._button("Full screen", self._open_display)
        self._bar = Card(
            row((self._advice, 1), self._display, self._pause, self._trial, self._next), margin=10
        )
        self._side = self._build_side()
        main = column((self._pages, 1), self._notice, self._bar)
        self.setLayout(row(self._side, (main, 1), margin=MARGIN, gap=MARGIN))

    def _build_side(self) -> Card:
        session = self.session
        self._choices = ProtocolChoices(session)
        self._progress = label(role="heading")
        self._experts = Grid("Experts")
        self._experts.cellClicked.connect(self._select)
        self._experts.cellActivated.connect(self._notice.guard(lambda line, _: self._ask(line)))
        self._notes_for = session.item.id
        self._notes = NotesField("Notes of the discussion", self._take_notes, self._notice)
        self._notes.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self._notes.setMinimumHeight(4 * self.fontMetrics().height())
        self._notes_box = captioned(self._notes)
        self._ask_selected = self._button("Interview", lambda: self.guide.begin(session.item_slot))
        self._write = self._button("Write a questionnaire…", self._write_questionnaire)
        self._reveal = self._button("", self._reveal_or_hide)
        card = Card(
            self._choices,
            self._progress,
            (self._experts, 3),
            expert_adder(session, self._notice),
            row(self._ask_selected, (self._write, 1)),
            (self._notes_box, 1),
            row(self._reveal, self._button("New round", lambda: start_round(session))),
        )
        card.setFixedWidth(
            max(card.minimumSizeHint().width(), self.fontMetrics().averageCharWidth() * 48)
        )
        return card

    def refresh(self) -> None:
        session, page = self.session, self.guide.page
        if session.dragging:
            return
        study, slot = session.study, session.item_slot
        preparation = self._preparation if self.guide.single else self._elsewhere
        self._pages.setCurrentWidget(
            preparation if page == "paused" and not study.questionnaire else self._stage
        )
        self._related.setText(session.item.title)
        self._side.setVisible(not study.questionnaire and page not in ANSWERING)
        self._bar.setVisible(page == "paused" or not study.questionnaire)
        self._refresh_side()
        self._step = step = steps.next_step(session)
        answering = page in ANSWERING
        name = anonymity.names(study).get(slot.expert, "")
        who = "The group" if slot.expert == CONSENSUS else name
        self._advice.setText(f"{who} is answering." if answering else step.advice)
        self._next.setText(button_title(self._next, step.title))
        self._next.setVisible(not answering)
        self._trial.setVisible(
            not answering and step.action == "finish" and session.quantity.is_effect
        )
        self._pause.setText("Pause" if answering else "Back to the set-up")
        self._pause.setVisible(page != "paused")
        self._display.setText(
            "Second display" if len(QGuiApplication.screens()) > 1 else "Full screen"
        )

    def begin(self, slot: Slot) -> None:
        self._notice.guard(self.guide.begin)(slot)

    def _refresh_side(self) -> None:
        study, slot, item = self.session.study, self.session.slot, self.session.item
        round_ = study.round(slot.round)
        self._progress.setText(round_heading(round_))
        self._experts.show_table(experts_table(study, slot.round))
        self._experts.favour_names()
        ids = [expert.id for expert in study.experts]
        if slot.expert in ids:
            self._experts.setCurrentCell(ids.index(slot.expert), 0)
        else:
            self._experts.clearSelection()
        for control in (self._ask_selected, self._write):
            control.setEnabled(slot.expert in ids and not round_.closed)
        hidden = protocol.hidden(study, item.id, slot.round)
        self._reveal.setText("Reveal" if hidden else "Hide again")
        self._reveal.setVisible(round_.private)
        self._notes_box.setVisible(
            (bool(item.discussion) and self.guide.page == "paused") or self._notes.hasFocus()
        )
        self._notes_for = item.id
        self._notes.show_text(item.discussion)

    def _button(self, text: str, action: Callable[[], object], role: str = "") -> QPushButton:
        return button(text, self._notice.guard(action), role)

    def _take_step(self) -> None:
        self._notice.say(steps.take_step(self.session, self))
        # A step may change only the history, on which the next one depends.
        self._invalidate()

    def _slot_of(self, expert_id: str) -> Slot:
        return Slot(self.session.item.id, expert_id, self.session.slot.round)

    def _select(self, line: int) -> None:
        self.session.select_item(self._slot_of(self.session.study.experts[line].id))

    def _ask(self, line: int) -> None:
        self.guide.begin(self._slot_of(self.session.study.experts[line].id))

    def _write_questionnaire(self) -> None:
        self._notice.say(questionnaires.write(self.session, self, self.session.slot.expert))
        # Only the history has changed, and the next step depends on it.
        self.refresh()

    def _reveal_or_hide(self) -> None:
        study, slot = self.session.study, self.session.item_slot
        if protocol.hidden(study, slot.quantity, slot.round):
            steps.reveal_to_room(self.session, slot)
        else:
            what = f"Hide “{self.session.item.title}” in {study.round(slot.round).title}"
            self.session.commit(protocol.conceal(study, slot.quantity, slot.round), what)

    def _take_notes(self, text: str) -> None:
        take_notes(self.session, self._notes_for, text)

    def _open_display(self) -> None:
        alone = len(QGuiApplication.screens()) == 1
        if alone and self.guide.page == "paused" and self._step and self._step.action == "ask":
            self._take_step()
        display = self.findChild(ExpertWindow) or ExpertWindow(self.guide, self)
        display.showFullScreen()
        if alone:
            display.activateWindow()
