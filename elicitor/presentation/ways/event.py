"""The chance of an event, as a hundred cases that are shared between its two outcomes."""

from elicitor.fitting.answers import Event
from elicitor.presentation.events import event_chart
from elicitor.presentation.stage import Setting, Stage
from elicitor.presentation.ways.way import Column, Point, Way, field


class EventWay(Way[Event]):
    how = "Click along the line, or type the chance in the table."
    hint = "Drag the handle, nudge it with the arrow keys, or type in the table."
    shows_fit = False
    fills_axis = True

    def columns(self, answer: Event) -> list[Column]:
        cell = field(answer, "probability", "probability")
        return [Column("probability", "Chance that it happens", {"Answer": cell})]

    def values(self, answer: Event) -> list[float]:
        return [0.0, 1.0]

    def draw(self, answer: Event, stage: Stage) -> None:
        drawn = event_chart(answer.probability, lambda p, done: stage.edited(Event(p), done))
        stage.chart.x, stage.chart.y = drawn.x, drawn.y
        stage.chart.marks, stage.chart.handles = drawn.marks, drawn.handles

    def sweep(
        self, answer: Event, origin: Event, start: Point, now: Point, setting: Setting
    ) -> Event:
        return Event(min(max(round(now[0], 2), 0.0), 1.0))


WAY = EventWay(Event)
