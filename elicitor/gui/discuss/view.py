"""The Discuss workspace."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtGui import QHideEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy

from elicitor.gui.discuss.consensus import ConsensusBar
from elicitor.gui.discuss.plot import RoomPlot
from elicitor.gui.discuss.related import RelatedRoomPlot
from elicitor.gui.discuss.side import Side
from elicitor.gui.focus import finish_typing, show_only
from elicitor.gui.panel.work import Work
from elicitor.gui.prior.editing import Editing
from elicitor.gui.prior.table import AnswerTable
from elicitor.gui.related.table import JudgementTable
from elicitor.gui.session import Session
from elicitor.gui.study.commands import close_round, reveal, start_round
from elicitor.gui.theme import growth, magnified
from elicitor.gui.view import View
from elicitor.gui.widgets import Card, Choice, Notice, Text, boxed, button, column, row, show_if
from elicitor.gui.widgets.layout import MARGIN
from elicitor.gui.widgets.message import Message
from elicitor.gui.widgets.text import Elided, LiveText
from elicitor.presentation.items.quantity import dragged_component
from elicitor.presentation.items.room import RelatedRoom
from elicitor.presentation.panel.consensus import answer_from_pool
from elicitor.presentation.panel.room import BARS_KEY, Room, as_shown, take_room
from elicitor.presentation.panel.sentences import waiting_sentence
from elicitor.study import agenda
from elicitor.study.derive import hidden_rounds
from elicitor.study.items import Related
from elicitor.study.items.method import Part
from elicitor.study.model import CONSENSUS, Item, Quantity

_USUAL_SIZE = (1280, 660)


class DiscussView(View):
    """While it is on show the consensus is selected, so that is what a drag edits.

    A copy on a second display follows the selection, and does not lead it.
    """

    def __init__(self, session: Session, leads: bool = True) -> None:
        super().__init__(session)
        self._leads = leads
        self._notice = notice = Notice()
        self._editing = Editing(session)
        #: Who was selected before the consensus was.
        self._before = session.slot.expert
        self._subject: object = None
        self._reveals = False
        self._title, self._definition = Elided(role="title"), Elided(role="muted", lines=2)
        self._back = button("Previous", partial(self._turn, -1))
        self._on = button("", partial(self._turn, 1))
        self._round = button("New round", notice.guard(partial(start_round, session)))
        self._close = button("Close the round", notice.guard(partial(close_round, session)))

        self.plot, self._related = RoomPlot(self._editing, notice), RelatedRoomPlot(session, notice)
        self._table = AnswerTable(self._editing, notice)
        self._rows = JudgementTable(self._related.editing, notice)
        show_if(False, self._table, self._rows)
        self._related.typed.connect(self._start_typing_row)
        self.plot.picked.connect(lambda who: self._choose(None if who == self.plot.chosen else who))
        self.plot.typed.connect(self._start_typing)
        self._charts = Choice[int]("Chart", {}, self._turn_page).fitted()
        self._work = Work(session, "Fitting and pooling…")
        self._pool, self._key = LiveText(), Text(BARS_KEY, "muted")
        self._consensus = ConsensusBar(session, notice, self._draw, self._start_from_pool)
        self._consensus.used.connect(lambda: self._front.setFocus())
        self.side = Side(session, self._choose)
        plots = (row(self._charts, None), self._work, (self.plot, 1), (self._related, 1))
        words = column(self._key, self._pool, gap=0)
        main = Card(
            column(*plots, gap=0), words, self._table, self._rows, self._consensus, margin=10
        )
        self._room = boxed(row((main, 7), (self.side, 2), gap=MARGIN))

        self._covered = Message(
            "The answers are hidden", "", button("Reveal the answers", self._reveal, "primary")
        )
        self._alone = Message(
            "Discuss the answers of several experts",
            "This view is safe to project: it shows letters in place of names, and only what you "
            "have revealed. It needs two experts or more.",
            button("Add experts", lambda: session.view_requested.emit("Experts"), "primary"),
        )
        self._states = (self._room, self._covered, self._alone)
        buttons = (self._back, self._on, self._round, self._close)
        heading = column(row((self._title, 1), *buttons), self._definition, gap=0)
        states = ((each, 1) for each in self._states)
        self.setLayout(column(heading, notice, *states, margin=MARGIN))
        self.setFocusProxy(self.plot)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def refresh(self) -> None:
        session = self.session
        if session.dragging:
            if self._front.isVisible():
                self._show_consensus()
            return
        if len(session.study.experts) > 1 and self._leads and self._select_consensus():
            return  # Selecting has refreshed the view.
        if not self._leads and session.slot.expert != CONSENSUS:
            self._start_afresh()
            return
        study, item, round_id = session.study, session.item, session.slot.round
        if (subject := (id(session.editor), item.id, round_id)) != self._subject:
            self._subject = subject
            self._start_afresh()
        self._show_heading(as_shown(study, item))
        if len(study.experts) < 2:
            show_only(self._alone, self._states)
        elif hidden_rounds(study, item, round_id):
            self._start_afresh()
            self._covered.explain(waiting_sentence(study, item, round_id))
            show_only(self._covered, self._states)
        else:
            self._show_room()
            show_only(self._room, self._states)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The text grows with the window, so that it can be read from across a room."""
        if (style := magnified(growth(self, _USUAL_SIZE))) != self.styleSheet():
            self.setStyleSheet(style)

    def hideEvent(self, event: QHideEvent) -> None:
        """Elsewhere, a consensus that says nothing would be an empty page."""
        session, self._outdated = self.session, True
        left = self._leads and not event.spontaneous() and session.slot.expert == CONSENSUS
        if left and session.study.item_response(session.item_slot).blank:
            session.select_item(replace(session.item_slot, expert=self._before))

    def _select_consensus(self) -> bool:
        """Whether the selection had to move."""
        session = self.session
        slot = replace(session.item_slot, expert=CONSENSUS)
        if slot.quantity not in (ids := [item.id for item in agenda.askable(session.study)]):
            slot = replace(slot, quantity=ids[0])
        component = dragged_component(session.study, slot)
        if (slot, component) == (session.item_slot, session.component):
            return False
        if session.slot.expert != CONSENSUS:
            self._before = session.slot.expert
        session.select_item(slot, component)
        return True

    def _start_afresh(self) -> None:
        self.plot.room, self.plot.chosen, self.plot.drawing = None, None, False
        self._related.drawing, self._related.editing.page_number = False, 0
        show_if(False, self._table, self._rows)
        self.plot.show_span(None)
        self._pool.setText("")
        self._work.forget()

    def _show_heading(self, shown: Item) -> None:
        study, round_ = self.session.study, self.session.study.round(self.session.slot.round)
        several = len(study.experts) > 1
        self._title.setText(shown.title * several)
        self._definition.setText(shown.definition)
        self._definition.setVisible(bool(shown.definition) and several)
        before, after = self._neighbour(-1), self._neighbour(1)
        self._back.setVisible(several and before is not None)
        self._on.setVisible(several and after is not None)
        covered = self._covered_item(self.session.item)
        self._reveals = bool(after and not covered and self._covered_item(after))
        self._on.setText("Reveal the next quantity" if self._reveals else "Next quantity")
        show_if(several and not (after or covered or round_.closed), self._round, self._close)

    def _show_room(self) -> None:
        session = self.session
        study, item, round_id = session.study, session.item, session.slot.round
        single = isinstance(item, Quantity)
        self.plot.setVisible(single)
        self._related.setVisible(not single)
        self._key.setVisible(isinstance(item, Quantity) and item.kind != "event")
        self.setFocusProxy(self._front)
        if isinstance(item, Quantity):
            self._charts.hide()
            self._work.run(lambda tick: take_room(study, item, round_id, tick), self._take)
        else:
            self._show_related(item)
        self.side.refresh(self.plot.chosen)
        self._show_consensus()

    def _show_related(self, item: Related) -> None:
        editing = self._related.editing
        editing.room = RelatedRoom(self.session.study, item, self.session.slot.round)
        titles = editing.room.shown.page_titles
        self._charts.offer(dict(enumerate(titles)), min(editing.page_number, len(titles) - 1))
        self._charts.setVisible(len(titles) > 1)

    def _take(self, room: Room) -> None:
        session = self.session
        if (room.quantity.id, room.round_id) == (session.item.id, session.slot.round):
            self.plot.room = room
            self._pool.setText(" ".join(room.sentences()))
            self._show_consensus()

    def _show_consensus(self) -> None:
        session, plot = self.session, self.plot
        if session.slot.expert != CONSENSUS:
            return  # The view was left while its pool was worked out.
        if not isinstance(session.item, Quantity):
            self._show_related_consensus()
            return
        room = plot.room
        plot.editable = not session.study.round(session.slot.round).closed
        plot.drawing = plot.drawing or not session.response.answer.blank
        plot.refresh()
        if self._table.isVisible():
            self._table.refresh()
        has_pool = bool(room and room.snapshot.pooled)
        self._consensus.refresh(room.quantity if room else None, has_pool, plot.drawing)

    def _show_related_consensus(self) -> None:
        plot, editing = self._related, self._related.editing
        editing.update()
        plot.chosen = self.plot.chosen
        plot.drawing = plot.drawing or bool(editing.response.judgements)
        plot.refresh()
        if self._rows.isVisible():
            self._rows.refresh()
        self._pool.setText(" ".join(editing.room.sentences(editing.derived is not None)))
        self._consensus.refresh(None, editing.room.pool is not None, plot.drawing)

    @property
    def _front(self) -> RoomPlot | RelatedRoomPlot:
        return self.plot if isinstance(self.session.item, Quantity) else self._related

    def _turn_page(self, page: int) -> None:
        finish_typing()
        self._related.editing.page_number = page
        self.refresh()

    def _start_typing_row(self, key: str, part: Part, character: str) -> None:
        self._rows.show()
        self._rows.refresh()
        self._rows.start_typing(key, part, character)

    def _choose(self, expert: str | None) -> None:
        self.plot.chosen = expert
        self.refresh()

    def _draw(self) -> None:
        self._front.drawing = True
        self.refresh()

    def _start_from_pool(self) -> None:
        what, editing = "Start the consensus from the pool", self._related.editing
        if not isinstance(item := self.session.item, Quantity):
            editing.judge(editing.room.pooled_judgements(editing.response.coverage), what=what)
        elif (room := self.plot.room) and (pooled := room.snapshot.pooled):
            self.session.edit_response(what, answer=answer_from_pool(pooled.prior, item))

    def _start_typing(self, key: object, character: str) -> None:
        if self.plot.drawing and self.plot.editable:
            self._table.show()
            self._table.refresh()
            self._table.start_typing(key, character)

    def _neighbour(self, step: int) -> Item | None:
        items = agenda.askable(self.session.study)
        ids = [item.id for item in items]
        place = ids.index(self.session.item.id) + step if self.session.item.id in ids else -1
        return items[place] if 0 <= place < len(items) else None

    def _covered_item(self, item: Item) -> bool:
        return bool(hidden_rounds(self.session.study, item, self.session.slot.round))

    def _turn(self, step: int) -> None:
        finish_typing()
        reveals = step > 0 and self._reveals
        if item := self._neighbour(step):
            self.session.select_item(replace(self.session.item_slot, quantity=item.id))
            if reveals:
                self._reveal()

    def _reveal(self) -> None:
        with self._notice.catching():
            reveal(self.session)
