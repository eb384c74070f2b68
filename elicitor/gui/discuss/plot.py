"""Everyone's answers, with the consensus dragged over them."""

from PySide6.QtCore import Signal

from elicitor.fitting.answers import Event
from elicitor.gui.prior.editing import Editing
from elicitor.gui.prior.plot import AnswerPlot
from elicitor.gui.widgets import Notice
from elicitor.presentation.chart import Axis, Chart, Line
from elicitor.presentation.colours import PRIOR
from elicitor.presentation.densities import Density
from elicitor.presentation.events import chance_line
from elicitor.presentation.panel.room import Room
from elicitor.presentation.stage import Setting
from elicitor.presentation.ways import way_of
from elicitor.presentation.ways.way import Point


class RoomPlot(AnswerPlot):
    #: The id of the expert whose row was clicked, or None for a click elsewhere.
    picked = Signal(object)

    def __init__(self, editing: Editing, notice: Notice) -> None:
        super().__init__(editing, notice)
        self.setAccessibleName("Everyone's answers")
        # Among so many curves, the chances of the ranges could not be read.
        self.shown.labels_ranges = False
        self.room: Room | None = None
        self.chosen: str | None = None
        #: Whether the consensus is being placed, and whether it may be moved at all.
        self.drawing, self.editable = False, True
        self._held_span: tuple[float, float] | None = None

    def show_span(self, span: tuple[float, float] | None) -> None:
        self._held_span = span
        self.refresh()

    def refresh(self) -> None:
        self._refreshed = True
        if not (room := self.room):
            self.show_message("")
            return
        axis, answer = self.held(self._axis(room)), self._editing.answer
        if isinstance(answer, Event):
            chart, self.shown.origin = Chart("", axis), answer
            if self.drawing:
                chart = chance_line(chart, answer.probability, 0.45, self._move_chance)
            scale = 1.0
        else:
            chart, scale = self._consensus(room, axis)
        chart.title, chart.y = "Everyone's answers", room.heights
        chart.marks[:0] = room.marks(scale, self.chosen)
        if self._editing.prior:
            chart.add(Line([], [], PRIOR, "Consensus"))
        if not self.editable:
            chart.handles = []
        elif self.drawing:
            chart.prompt = self._editing.question
        self.show_chart(chart)

    def _consensus(self, room: Room, axis: Axis) -> tuple[Chart, float]:
        """All the curves share one scale, which holds still during a drag."""
        editing, quantity = self._editing, room.quantity
        if not (self.frozen and self.shown.scale):
            own = Density(editing.prior, axis).peak if editing.prior else 0.0
            room_for_question = 0.7 if self.drawing and editing.question else 0.9
            self.shown.scale = room_for_question / (max(room.peak, own) or 1)
        chart = self.shown.chart(
            editing.answer,
            editing.prior,
            axis.title,
            Setting(quantity.bounds, quantity.units, axis.span, axis.log),
            self.scales(),
            dragging=self.frozen,
            asking=False,
            stale=editing.session.stale,
        )
        return chart, self.shown.scale

    def _axis(self, room: Room) -> Axis:
        axis, answer = room.axis, self._editing.answer
        values = [x for x in way_of(answer).values(answer) if x > 0 or not axis.log]
        low, high = axis.span
        span = self._held_span or (min([low, *values]), max([high, *values]))
        return axis._replace(span=span)

    def _move_chance(self, chance: float, done: bool) -> None:
        self._edit(Event(chance), done)

    def _sweep(self, start: Point, now: Point, done: bool) -> None:
        placing = self._editing.session.dragging or self._editing.question or start[1] > 0
        if self.drawing and self.editable and placing:
            super()._sweep(start, (now[0], max(now[1], 0)), done)
        elif done and self.room:
            self.picked.emit(self.room.expert_at(now[1]))
