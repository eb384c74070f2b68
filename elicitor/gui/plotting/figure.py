"""The one drawer of charts for the window. `Plot` adds the pointer and the keyboard."""

import math
from dataclasses import replace
from pathlib import Path

import pyqtgraph as pg
from PySide6.QtCore import QBuffer, QEvent, QRectF, QSize, Qt
from PySide6.QtGui import QContextMenuEvent, QImage, QPainter, QResizeEvent
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QFrame, QMenu, QSizePolicy, QToolTip, QWidget

from elicitor.errors import ElicitorError
from elicitor.gui.events import guarded
from elicitor.gui.plotting.axis import Ruler
from elicitor.gui.plotting.canvas import Canvas, measurer
from elicitor.gui.theme import colour
from elicitor.gui.widgets import ask_save, tooltip
from elicitor.presentation.chart import Axis, Chart, Span, empty_chart
from elicitor.presentation.handle import Handle
from elicitor.presentation.labels import Box, Text
from elicitor.presentation.layout import Shape, drawable, legend, settled
from elicitor.presentation.scale import Scale
from elicitor.storage import write_bytes

_PNG_MAGNIFICATION = 3
_LEGEND_ROWS = 3


class Figure(pg.GraphicsView):
    def __init__(self, name: str) -> None:
        super().__init__(background=None)
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(200, 130)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.bottom, self.left = Ruler("bottom"), Ruler("left")
        self.box = pg.ViewBox(enableMouse=False, enableMenu=False, defaultPadding=0)
        self.box.disableAutoRange()
        self.bottom.linkToView(self.box)
        self.left.linkToView(self.box)
        self._frame = pg.GraphicsLayout()
        self._frame.setSpacing(0)
        self._frame.addItem(self.left, 0, 0)
        self._frame.addItem(self.box, 0, 1)
        self._frame.addItem(self.bottom, 1, 1)
        self.setCentralItem(self._frame)
        # The scene would ask for a second painting after each change of range.
        self.setViewportUpdateMode(self.ViewportUpdateMode.NoViewportUpdate)
        self.box.geometryChanged.connect(self.viewport().update)
        self._axes_shown: object = None
        #: The chart on show, with its axes as they are drawn.
        self.drawn = settled(empty_chart(""))
        self._legend: tuple[list[Shape], list[Text], float] = ([], [], 0)
        self._legend_inputs: object = None
        self._stale = False
        self._overhang = 0
        self._restyle()

    @property
    def x_range(self) -> Span:
        return self.drawn.x.span

    @property
    def y_range(self) -> Span:
        return self.drawn.y.span

    @property
    def log_x(self) -> bool:
        return self.drawn.x.log

    @property
    def frozen(self) -> bool:
        """Whether the ranges are held, as they are under the pointer during a drag."""
        return False

    @property
    def lit(self) -> Handle | None:
        return None

    def held(self, axis: Axis) -> Axis:
        """`axis` as it will be drawn across: under a dragged handle, it keeps its present range."""
        if self.frozen:
            return axis._replace(span=self.x_range, log=self.log_x, gutter=self.drawn.x.gutter)
        return axis._replace(span=drawable(axis.span, axis.log))

    def show_chart(self, chart: Chart) -> None:
        if self.frozen:
            chart = replace(chart, x=self.held(chart.x), y=chart.y._replace(span=self.y_range))
        # A knob on the axis, and its halo, reach below it.
        self._overhang = 16 if chart.handles or self.drawn.handles else 6
        self.drawn, self._stale = settled(chart), False
        self._arrange()
        self.redraw()

    def redraw(self) -> None:
        """Paint the marks again. `_arrange` has the axes painted when they change."""
        self.viewport().update(
            0, 0, self.width(), math.ceil(self.box.geometry().bottom()) + self._overhang
        )

    def show_message(self, text: str) -> None:
        """An empty plot that says why."""
        self.show_chart(empty_chart(text))

    def mark_stale(self, stale: bool = True) -> None:
        """Fade the content until the next drawing, while a newer result is computed."""
        if stale != self._stale:
            self._stale = stale
            self.redraw()

    def scales(self) -> tuple[Scale, Scale]:
        area = self.box.geometry()
        left, bottom = area.left(), area.bottom()
        return (
            Scale(*self.x_range, left, left + max(area.width(), 1), self.log_x),
            Scale(*self.y_range, bottom, bottom - max(area.height(), 1), self.drawn.y.log),
        )

    def save(self, path: Path) -> None:
        """Write the plot as SVG if `path` ends so, and otherwise as PNG."""
        buffer = QBuffer()
        if path.suffix.lower() == ".svg":
            svg = QSvgGenerator()
            svg.setOutputDevice(buffer)
            svg.setSize(self.size())
            svg.setViewBox(self.rect())
            svg.setResolution(self.logicalDpiX())
            svg.setTitle(self.accessibleName())
            self._render(QPainter(svg))
        else:
            image = QImage(self.size() * _PNG_MAGNIFICATION, QImage.Format.Format_RGB32)
            self._render(QPainter(image))
            image.save(buffer, "PNG")  # type: ignore[call-overload]
        write_bytes(path, bytes(buffer.data().data()))

    def ask_to_save(self) -> None:
        kinds = {"PNG image": (".png",), "SVG drawing": (".svg",)}
        if path := ask_save(self, "Save plot", self.accessibleName(), kinds):
            try:
                self.save(path)
            except ElicitorError as error:
                QToolTip.showText(self.mapToGlobal(self.rect().center()), tooltip(str(error)), self)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("Save plot as PNG or SVG…", self.ask_to_save)
        menu.popup(event.globalPos())

    def close(self) -> bool:
        # pyqtgraph's own would destroy the scene of a widget that still gets events.
        return QWidget.close(self)

    def sizeHint(self) -> QSize:
        return QSize(400, 220)

    def changeEvent(self, event: QEvent) -> None:
        # Qt sends these during construction too.
        if event.type() in (QEvent.Type.StyleChange, QEvent.Type.FontChange) and "drawn" in vars(
            self
        ):
            self._restyle()
        super().changeEvent(event)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if "drawn" in vars(self):
            self._arrange()

    @guarded
    def drawForeground(self, painter: QPainter, _: QRectF) -> None:
        canvas = Canvas(painter, self.font(), *self.scales())
        canvas.shapes(self._legend[0])
        canvas.texts(self._legend[1])
        canvas.chart(self.drawn, self.lit, self._stale)

    def _render(self, painter: QPainter) -> None:
        try:
            self.render(painter)
        finally:
            painter.end()

    def _restyle(self) -> None:
        self.setBackground(colour("surface"))
        for axis in (self.bottom, self.left):
            axis.restyle(self.font())
        self._legend_inputs = self._axes_shown = None
        self._arrange()

    def _arrange(self) -> None:
        x, y, entries = self.drawn.x, self.drawn.y, self.drawn.legend
        with_left_axis = _visible(y)
        self.bottom.configure(x, self.width(), self.height())
        self.left.configure(y, self.width(), self.height())
        self.bottom.setOpacity(float(_visible(x)))
        inputs = (entries, self.width(), with_left_axis, x.gutter)
        if inputs != self._legend_inputs:
            self._legend_inputs, measure = inputs, measurer(self.font())
            depth = _LEGEND_ROWS * measure("0")[1] + 1
            margin = self.bottom.margin
            room = Box(margin, 6, self.width() - margin, 6 + depth)
            self._legend = legend(entries, measure, room)
            self.left.setVisible(with_left_axis)
            self.left.setWidth(None if with_left_axis else 0)
            left = 6 if with_left_axis else margin
            self._frame.setContentsMargins(left, 14 + self._legend[2], margin + x.gutter, 6)
            self._frame.layout.activate()
        if (axes := (x, y if with_left_axis else None, inputs)) != self._axes_shown:
            self._axes_shown = axes
            self.viewport().update()
        wanted = [[math.log10(end) if axis.log else end for end in axis.span] for axis in (x, y)]
        # A hidden axis needs no new ticks.
        if wanted[: 1 + with_left_axis] != self.box.viewRange()[: 1 + with_left_axis]:
            self.box.setRange(xRange=wanted[0], yRange=wanted[1], padding=0)


def _visible(axis: Axis) -> bool:
    return axis.names != {} or bool(axis.title)
