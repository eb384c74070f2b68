"""The main plot: an answer's handles on its prior."""

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent, QWheelEvent

from elicitor.errors import ElicitorError
from elicitor.fitting.answers import Answer, Quantiles
from elicitor.gui.events import guarded
from elicitor.gui.focus import starts_number
from elicitor.gui.plotting import Plot
from elicitor.gui.prior.editing import Editing
from elicitor.gui.widgets import Notice
from elicitor.presentation import span as spans
from elicitor.presentation.answer_chart import AnswerChart
from elicitor.presentation.chart import Axis, Span
from elicitor.presentation.densities import quantity_title
from elicitor.presentation.stage import Setting
from elicitor.presentation.ways import way_of
from elicitor.presentation.ways.quantiles import with_extreme
from elicitor.presentation.ways.way import Point


class AnswerPlot(Plot):
    #: A number is being typed: the key of the chosen handle, or None, and the first character.
    typed = Signal(object, str)
    #: The axis now shows other values.
    rescaled = Signal()

    def __init__(self, editing: Editing, notice: Notice, asks: bool = True) -> None:
        """With `asks`, the plot also puts the next question."""
        super().__init__("Prior")
        self._editing, self._notice = editing, notice
        self.swept, self.abandoned = self._sweep, editing.session.cancel
        self.shown = AnswerChart(editing.answer, self._edit)
        self._span = spans.FollowingSpan()
        self._asks, self._refreshed = asks, False

    @property
    def setting(self) -> Setting:
        quantity = self._editing.session.quantity
        return Setting(quantity.bounds, quantity.units, self.x_range, self.log_x)

    def show_span(self, span: Span | None) -> None:
        """Show these values, or with None go back to following the answer."""
        self._span.hold(span)
        self._refresh_again()

    def zoom(self, factor: float, share: float = 0.5) -> None:
        self.show_span(spans.zoomed(self.x_range, share, factor, self.setting.bounds, self.log_x))

    def refresh(self) -> None:
        self._refreshed = True
        editing, session = self._editing, self._editing.session
        answer, quantity, way = editing.answer, session.quantity, way_of(editing.answer)
        prior, asked = editing.prior, editing.question
        log = quantity.log_axis and quantity.bounds.limits[0] >= 0
        log = log and not (prior and way.states_peak)
        before = self.x_range
        if not self.frozen:
            whole = way.shows_whole(answer) and quantity.whole
            self._span.follow(
                (id(session.editor), session.slot, session.component),
                list(quantity.bounds.limits) if whole else way.values(answer),
                prior,
                quantity.bounds,
                log,
                fill=way.fills_axis,
                under_pointer=self.underMouse(),
            )
        axis = self.held(Axis(self._span.span, log=log))
        chart = self.shown.chart(
            answer,
            prior,
            quantity_title(quantity),
            Setting(quantity.bounds, quantity.units, axis.span, axis.log),
            self.scales(),
            dragging=self.frozen,
            asking=bool(asked),
            stale=session.stale,
        )
        chart.prompt = asked if self._asks else ""
        self.show_chart(chart)
        if self.x_range != before:
            self.rescaled.emit()

    @guarded
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if starts_number(event) and not self.frozen:
            self.typed.emit(self.lit.key if self.lit else None, event.text())
        else:
            super().keyPressEvent(event)

    @guarded
    def wheelEvent(self, event: QWheelEvent) -> None:
        if not self.frozen and event.angleDelta().y():
            across, _ = self.scales()
            share = (event.position().x() - across.start) / (across.stop - across.start)
            self.zoom(1.2 ** (-event.angleDelta().y() / 120), min(max(share, 0), 1))

    @guarded
    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        self._refresh_again()

    @guarded
    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        # Labels, dots and sliders are placed by the pixel.
        if vars(self).get("_refreshed") and self.isVisible():
            self._refresh_again()

    def _refresh_again(self) -> None:
        if self._refreshed:
            self.refresh()

    def _sweep(self, start: Point, now: Point, done: bool) -> None:
        answer = self._editing.answer
        origin = self.shown.origin
        if self._editing.extreme(origin) and isinstance(origin, Quantiles):
            swept: Answer = with_extreme(origin, now[0])
        else:
            swept = way_of(answer).sweep(answer, origin, start, now, self.setting)
        if swept != answer or (done and self._editing.session.dragging):
            self._edit(swept, done)

    def _edit(self, answer: Answer, done: bool) -> None:
        try:
            self._editing.change(answer, done)
        except ElicitorError as error:
            # The drag ends at its last sound position.
            if done and self._editing.session.dragging:
                self._editing.change(self._editing.answer)
            self._notice.say(str(error), "error")
