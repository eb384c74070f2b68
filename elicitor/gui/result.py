"""The view of any presented result, so that an analysis needs only a form and a presenter."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from elicitor.errors import ElicitorError, IncompleteError
from elicitor.gui.live import Live
from elicitor.gui.plotting import Plot
from elicitor.gui.session import Session
from elicitor.gui.widgets import column
from elicitor.gui.widgets.facts import Facts
from elicitor.gui.widgets.result_table import ResultTable
from elicitor.gui.widgets.text import LiveText
from elicitor.presentation.chart import Axis, Chart, Interval, empty_chart
from elicitor.presentation.layout import steadied
from elicitor.presentation.parts import Part, Sentence, Table

T = TypeVar("T")

_ROLES = {"headline": "heading", "plain": "", "note": "muted"}
_LEAST_PLOT_HEIGHT = 180


def stretching_plot(session: Session, name: str, least_height: int = _LEAST_PLOT_HEIGHT) -> Plot:
    """A plot that takes the room that is left, and on which Escape cancels the session's drag."""
    plot = Plot(name)
    plot.setMinimumHeight(least_height)
    plot.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
    plot.abandoned = session.cancel
    return plot


class ResultView(QWidget, Generic[T]):
    """Sentences, charts and tables in a column. They follow a drag, and fade while out of date.

    `present` turns a job's result into parts, and may add handles to their charts. `settled` is
    told of each result once it is shown, and gets None for an error.
    """

    #: Whether what is on show is out of date.
    faded = Signal(bool)

    def __init__(
        self,
        session: Session,
        name: str,
        present: Callable[[T], Sequence[Part]],
        settled: Callable[[T | None], object] = lambda _: None,
    ) -> None:
        super().__init__()
        self._session, self._present, self._settled = session, present, settled
        self._live: Live[T] = Live(self, self._show, self._fade)
        self._faded = False
        #: What is on show, unless that is an error.
        self.result: T | None = None
        #: The first chart's plot, which also says why there is no result.
        self.plot = stretching_plot(session, name)
        self._widgets: dict[tuple[str, int], QWidget] = {("chart", 1): self.plot}
        self._shown: list[QWidget] = []
        #: Charts after the first, which during a drag are drawn in a frame of their own.
        self._later: dict[Plot, Chart] = {}
        self._column = column()
        self.setLayout(self._column)
        self._arrange([self.plot])

    @property
    def tables(self) -> list[ResultTable]:
        return [widget for widget in self._shown if isinstance(widget, ResultTable)]

    @property
    def held_axis(self) -> Axis | None:
        """During a drag, the axis that the next result should keep."""
        return self.plot.drawn.x if self._session.dragging and self.result else None

    def run(self, job: Callable[[], T], kind: Hashable) -> None:
        """`job` may run off this thread. Jobs of one `kind` take about as long as each other."""
        self._live.run(job, kind, self._session.dragging)

    def refuse(self, reason: str) -> None:
        self._live.replace(IncompleteError(reason))

    def cancel(self) -> None:
        """Drop the result that is awaited, if there is one."""
        self._live.cancel()

    def present_again(self) -> None:
        """Show the same result, when `present` would now show it differently."""
        if self.result is not None:
            self._show(self.result)
            self._fade(self._faded)

    def _show(self, outcome: T | ElicitorError) -> None:
        if isinstance(outcome, ElicitorError):
            self.result = None
            self._show_parts([empty_chart(str(outcome))])
        else:
            self.result = outcome
            self._show_parts(self._present(outcome))
        self._settled(self.result)

    def _show_parts(self, parts: Sequence[Part]) -> None:
        """Widgets are kept from one result to the next, so a drag changes only their text."""
        counts, widgets = Counter[str](), []
        self._later = {}
        for part in parts:
            if kind := _kind(part):
                counts[kind] += 1
                if (key := (kind, counts[kind])) not in self._widgets:
                    self._widgets[key] = self._new_widget(part)
                self._fill(self._widgets[key], part)
                widgets.append(self._widgets[key])
        if self._later:
            self._session.in_turn(self._draw_later)
        if widgets != self._shown:
            self._arrange(widgets)

    def _fill(self, widget: QWidget, part: Part) -> None:
        match widget, part:
            case LiveText(), Sentence():
                widget.setText(part.text)
            case ResultTable(), Table():
                widget.show_rows(part.headings, part.rows)
            case Facts(), Table():
                widget.show_rows(part.rows)
            case Plot(), Chart():
                self._draw(widget, part)

    def _draw(self, plot: Plot, chart: Chart) -> None:
        """A drag steadies its axis. A later chart with nothing to drag can wait for its turn."""
        if self._session.dragging:
            chart = steadied(chart, plot.drawn)
        if plot is not self.plot and plot in self._shown and not chart.handles:
            self._later[plot] = chart
        else:
            _show_chart(plot, chart)

    def _draw_later(self) -> None:
        later, self._later = self._later, {}
        for plot, chart in later.items():
            _show_chart(plot, chart)
        self._fade(self._faded)

    def _new_widget(self, part: Part) -> QWidget:
        match part:
            case Sentence():
                return LiveText(role=_ROLES[part.role])
            case Table():
                return ResultTable(part.title) if part.headings else Facts()
        return stretching_plot(self._session, part.title)

    def _arrange(self, widgets: list[QWidget]) -> None:
        for widget in self._shown:
            self._column.removeWidget(widget)
            widget.setVisible(widget in widgets)
        for widget in widgets:
            self._column.addWidget(widget, isinstance(widget, Plot))
            widget.show()
        self._shown = widgets

    def _fade(self, faded: bool) -> None:
        self._faded = faded
        faded = faded or self._session.stale
        for widget in self._shown:
            if isinstance(widget, Plot):
                widget.mark_stale(faded)
            else:
                widget.setEnabled(not faded)
        self.faded.emit(faded)


def _kind(part: Part) -> str:
    """Which sort of widget shows `part`, or nothing if it is empty."""
    match part:
        case Sentence():
            return part.role if part.text else ""
        case Table():
            return "" if not part.rows else f"table {part.title}" if part.headings else "facts"
    return "chart"


def _show_chart(plot: Plot, chart: Chart) -> None:
    # Every named row needs a line, or more if intervals share it, and the lower axis about four.
    intervals = sum(isinstance(mark, Interval) for mark in chart.marks)
    lines = max(len(chart.y.names or ()), intervals * 2 // 3) + 4
    plot.setMinimumHeight(max(_LEAST_PLOT_HEIGHT, lines * (plot.fontMetrics().height() + 3)))
    plot.show_chart(chart)
