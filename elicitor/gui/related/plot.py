"""The plot on which judgements are placed and dragged."""

from collections.abc import Sequence
from typing import cast

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent

from elicitor.errors import ElicitorError
from elicitor.gui.events import guarded
from elicitor.gui.focus import starts_number
from elicitor.gui.plotting import Plot
from elicitor.gui.related.editing import RelatedEditing
from elicitor.gui.widgets import Notice
from elicitor.presentation.chart import Axis, Chart, Dots, Span
from elicitor.presentation.colours import GIVEN
from elicitor.presentation.items.placing import (
    MOST_LABELLED,
    add_answer,
    blanks,
    oriented,
    placed,
    placing_prompt,
    still_suits,
)
from elicitor.presentation.ways.way import Point
from elicitor.study.items import Judgement
from elicitor.study.items.method import Part, RelatedQuestion


class RelatedPlot(Plot):
    """A click places the next missing value of the nearest question. After that it is a handle."""

    #: A number is being typed: its question's key, its part, and the first character.
    typed = Signal(str, str, str)
    colour = GIVEN

    def __init__(self, editing: RelatedEditing, notice: Notice) -> None:
        super().__init__("Judgements plot")
        self._editing, self._notice = editing, notice
        self._subject: object = None
        self._pinned = False
        #: The range of the axis that answers lie along.
        self.span: Span = (0, 1)
        self.abandoned = editing.session.cancel

    def pin(self, span: Span | None) -> None:
        """Hold the axis at `span`, or with None fit it to the judgements again."""
        self.span, self._pinned = span or self.span, span is not None
        self._subject = self._subject if span else None
        self.refresh()

    def refresh(self) -> None:
        editing = self._editing
        if not editing.ready:
            self.swept = None
            self.show_message(f"{editing.problem}\nYou can do that under Set up, on the right.")
            return
        shown, response, questions = editing.shown, editing.response, editing.page.questions
        waiting = editing.unfinished if self.placing else []
        chart = self.background(self._axis(bool(waiting)))
        self.swept = self._place if waiting or self.frozen else None
        few = len(questions) <= MOST_LABELLED[shown.upright]
        for question in questions:
            add_answer(
                chart,
                shown,
                question,
                response.judgement(question.key),
                self._put,
                colour=self.colour,
                placing=self.placing,
                labelled=few or question.key == editing.focus,
                flanked=self.flanked(chart),
            )
        if waiting:
            chart.prompt = placing_prompt(*self._asked(waiting))
        if not editing.editable:
            chart.add(*(Dots([each.x], [each.y], self.colour) for each in chart.handles))
            chart.handles = []
        self.show_chart(chart)

    @property
    def placing(self) -> bool:
        """Whether a click places what is still missing."""
        return self._editing.editable

    def values(self) -> list[float]:
        """What the axis of answers has to show."""
        editing = self._editing
        return editing.shown.values(editing.page_number, editing.prior, editing.response)

    def flanked(self, chart: Chart) -> float:
        """How far to either side of each question the background has other answers."""
        return 0

    def background(self, axis: Axis) -> Chart:
        """What the judgements are drawn over."""
        editing = self._editing
        chart = editing.shown.plot(editing.page_number, editing.prior, editing.response, axis)
        for response in editing.pooled:
            editing.shown.mark_judgements(
                chart, editing.page_number, response, "Each expert", "muted"
            )
        return chart

    @guarded
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A digit types the chosen handle's value, or else the one that is asked for."""
        editing = self._editing
        if not (editing.ready and self.placing and starts_number(event)) or self.frozen:
            super().keyPressEvent(event)
            return
        waiting = editing.unfinished
        # A value just placed is lit only because it is under the pointer.
        if self.lit and not (waiting and self.underMouse()):
            self.typed.emit(*cast(tuple[str, Part], self.lit.key), event.text())
        elif waiting:
            question, part = self._asked(waiting)
            self.typed.emit(question.key, part, event.text())

    def _axis(self, waiting: bool) -> Axis:
        """The axis stays put while it shows the answers well, so that it is where it was left."""
        editing, values = self._editing, self.values()
        # The answers so far must not hem in those to come, where the bounds give a whole axis.
        bounds = editing.method.bounds
        open_minded = waiting and None not in (bounds.lower, bounds.upper)
        axis = editing.shown.axis([] if open_minded else values)
        subject = (editing.slot, editing.page_number, bounds)
        if subject != self._subject:
            self._subject, self._pinned, self.span = subject, False, axis.span
        elif not self.frozen and not still_suits(
            self.span, axis.span, values, bounds.limits, pinned=self._pinned, waiting=waiting
        ):
            self.span, self._pinned = axis.span, False
        return axis._replace(span=self.span)

    def _asked(self, waiting: Sequence[RelatedQuestion]) -> tuple[RelatedQuestion, Part]:
        editing = self._editing
        question = next((each for each in waiting if each.key == editing.focus), waiting[0])
        judgement = editing.response.judgement(question.key)
        return question, blanks(editing.shown, question, judgement)[0]

    def _place(self, start: Point, end: Point, done: bool) -> None:
        editing, shown = self._editing, self._editing.shown
        position, value = oriented(shown, *start)[0], oriented(shown, *end)[1]
        question = min(editing.page.questions, key=lambda q: abs((q.position or 0) - position))
        judgement = self._recorded(question.key)
        if missing := blanks(shown, question, judgement):
            self._judge(placed(judgement, missing, value), done)
        elif editing.session.dragging:
            editing.session.cancel()

    def _recorded(self, key: str) -> Judgement:
        """The judgement as it was before the present drag."""
        slot = self._editing.slot
        related = self._editing.session.editor.study.related_item(slot.quantity)
        return related.response(slot.expert, slot.round).judgement(key)

    def _put(self, key: str, part: Part, value: float | None, done: bool) -> None:
        self._judge(replace(self._recorded(key), **{part: value}), done)

    def _judge(self, judgement: Judgement, done: bool) -> None:
        try:
            self._editing.judge([judgement], done)
        except ElicitorError as error:
            # A message during the drag would move the plot under the pointer.
            if done:
                self._editing.session.cancel()
                self._notice.say(str(error), "error")
        else:
            if done:
                self._notice.clear()
