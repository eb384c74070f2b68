"""Everyone's answers about related quantities, with the consensus dragged over them."""

from collections.abc import Sequence

from elicitor.errors import ElicitorError
from elicitor.gui.related.editing import RelatedEditing
from elicitor.gui.related.plot import RelatedPlot
from elicitor.gui.session import Session
from elicitor.gui.widgets import Notice
from elicitor.presentation.chart import Axis, Chart, Dots, Line
from elicitor.presentation.colours import PRIOR
from elicitor.presentation.items.room import RelatedRoom
from elicitor.study import anonymity
from elicitor.study.items import Judgement

#: As a share of the rows' height. Without it the prompt runs through the pool's first curve.
_ROOM_FOR_PROMPT = 0.1


class RoomEditing(RelatedEditing):
    """The consensus, in words that name nobody. Give it a `room` before each `update`."""

    room: RelatedRoom

    def update(self) -> None:
        self.related_id = self.session.item.id
        super().update()
        self.shown = self.room.shown
        self.method = self.shown.method

    def judge(self, judgements: Sequence[Judgement], done: bool = True, what: str = "") -> None:
        try:
            super().judge(judgements, done, what)
        except ElicitorError as error:
            raise ElicitorError(anonymity.redactor(self.session.study)(str(error))) from None


class RelatedRoomPlot(RelatedPlot):
    colour = PRIOR

    def __init__(self, session: Session, notice: Notice) -> None:
        self.editing = RoomEditing(session)
        super().__init__(self.editing, notice)
        self.setAccessibleName("Everyone's answers")
        self.chosen: str | None = None
        #: Whether the consensus is being placed.
        self.drawing = False

    @property
    def placing(self) -> bool:
        return self.drawing and super().placing

    def values(self) -> list[float]:
        return super().values() + self.editing.room.values(self.editing.page_number)

    def flanked(self, chart: Chart) -> float:
        return self.editing.room.reach(chart)

    def background(self, axis: Axis) -> Chart:
        editing, room = self.editing, self.editing.room
        prior = editing.prior if editing.derived else room.pool
        chart = editing.shown.plot(editing.page_number, prior, editing.response, axis)
        room.mark(chart, editing.page_number, self.chosen)
        if not self.drawing:
            return chart
        if not editing.shown.upright:
            low, high = chart.y.span
            chart.y = chart.y._replace(span=(low, high + _ROOM_FOR_PROMPT * (high - low)))
        # Until the consensus has a prior, the curve is the pool's.
        return chart.add((Line if editing.derived else Dots)([], [], PRIOR, "Consensus"))
