"""Painting a laid-out chart in the theme's colours."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QFont, QPainter, QPen, QPolygonF, QRegion, QStaticText

from elicitor.gui import theme
from elicitor.presentation.chart import Band, Bars, Chart, Dots, Label, Line
from elicitor.presentation.colours import Colour
from elicitor.presentation.handle import HANDLE_RADIUS, Handle
from elicitor.presentation.labels import Box, Measure, Placer, Text
from elicitor.presentation.layout import Shape, lay_out
from elicitor.presentation.scale import Scale

_Knobs = Sequence[tuple[Handle, QPointF]]


@lru_cache(maxsize=512)
def _typeset(text: str, font: QFont) -> QStaticText:
    """Most labels are the same from one frame to the next, and shaping them is slow."""
    typeset = QStaticText(text.replace("\n", "\N{LINE SEPARATOR}"))
    typeset.setTextFormat(Qt.TextFormat.PlainText)
    typeset.prepare(font=font)
    return typeset


@lru_cache(maxsize=8)
def measurer(font: QFont, padding: float = 0) -> Measure:
    @lru_cache(maxsize=2048)
    def measure(text: str) -> tuple[float, float]:
        size = _typeset(text, font).size()
        return size.width() + 2 * padding, size.height()

    return measure


class Canvas:
    def __init__(self, painter: QPainter, font: QFont, x: Scale, y: Scale) -> None:
        self._painter, self._font, self._x, self._y = painter, font, x, y
        self._area = QRectF(QPointF(x.start, y.stop), QPointF(x.stop, y.start))
        self._clip = self._area.adjusted(-2, -8, 2, 1).toRect()
        self._bold = QFont(font)
        self._bold.setBold(True)
        painter.setFont(font)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def chart(self, chart: Chart, lit: Handle | None, faded: bool) -> None:
        """Handles have first choice of a place for their labels, and are painted last."""
        painter, x, y = self._painter, self._x, self._y
        right = x.stop + chart.x.gutter
        self._clip.setRight(self._clip.right() + round(chart.x.gutter))
        placer = Placer(Box(x.start, y.stop - 12, right, y.start), measurer(self._font, 1))
        knobs = [
            (handle, QPointF(x.pixel(handle.x), y.pixel(handle.y)))
            for handle in chart.handles
            if handle is lit or not handle.hidden
            if x._replace(stop=right).shows(x.pixel(handle.x)) and y.shows(y.pixel(handle.y))
        ]
        painter.save()
        painter.setOpacity(0.35 if faded else 1)
        self._words(chart, placer)
        values = self._place_values(knobs, placer)
        shapes, texts = lay_out(chart, x, y, placer)
        painter.setClipRect(self._clip)
        self.shapes(shapes)
        painter.setClipping(False)
        self.texts(texts)
        painter.restore()
        self._knobs(knobs, lit)
        painter.setFont(self._bold)
        for handle, text in values:
            bright = text._replace(colour="on_accent", plate=handle.colour)
            self.texts([bright if handle is lit else text], self._bold)
        painter.setFont(self._font)

    def shapes(self, shapes: Iterable[Shape]) -> None:
        painter = self._painter
        for shape in shapes:
            match shape:
                case Line():
                    self._pen(shape.colour, shape.width, shape.dashed, shape.opacity)
                    painter.drawPolyline(_polygon(shape.x, shape.y))
                case Band():
                    self._band(shape)
                case Bars():
                    sides = np.array([shape.left, shape.top, shape.right, shape.bottom]).T.tolist()
                    self._brush(shape.colour, shape.opacity)
                    painter.drawRects([QRectF(a, b, c - a, d - b) for a, b, c, d in sides])
                case Dots():
                    pen = QPen(theme.colour(shape.colour, shape.opacity), shape.size)
                    pen.setCapStyle(Qt.PenCapStyle.RoundCap)
                    painter.setPen(pen)
                    # A dot on the edge is shown whole.
                    clipped = painter.hasClipping()
                    painter.setClipping(False)
                    painter.drawPoints(_polygon(shape.x, shape.y))
                    painter.setClipping(clipped)

    def texts(self, texts: Iterable[Text], font: QFont | None = None) -> None:
        for box, text, colour, plate in texts:
            if plate is not None:
                self._brush(plate, 0.8 if plate == "surface" else 1)
                self._painter.drawRoundedRect(QRectF(QPointF(*box[:2]), QPointF(*box[2:])), 4, 4)
            typeset = _typeset(text, font or self._font)
            left = (box.left + box.right - typeset.size().width()) / 2
            self._pen(colour)
            self._painter.drawStaticText(round(left), round(box.top), typeset)

    def _band(self, band: Band) -> None:
        painter, clip = self._painter, self._clip
        x, high, low = np.broadcast_arrays(band.x, band.high, band.low)
        # A level bottom needs only its two ends.
        back = slice(None, None, -1 if np.ndim(band.low) else -max(x.size - 1, 1))
        polygon = _polygon(np.concatenate((x, x[back])), np.concatenate((high, low[back])))
        # Smoothing the edge of a pale area is costly and cannot be seen.
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        regions: dict[float, QRegion] = defaultdict(QRegion)
        for start, stop, opacity in band.ranges or ():
            left, right = round(start), round(stop)
            regions[opacity] += clip & QRect(left, clip.top(), right - left, clip.height())
        for opacity, region in regions.items():
            painter.setClipRegion(region)
            self._brush(band.colour, opacity)
            painter.drawPolygon(polygon)
        painter.setClipRect(clip)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def _words(self, chart: Chart, placer: Placer) -> None:
        painter, wrapped = self._painter, Qt.TextFlag.TextWordWrap
        if chart.message:
            self._pen("muted")
            area = self._area.adjusted(24, 0, -24, 0)
            painter.drawText(area, Qt.AlignmentFlag.AlignCenter | wrapped, chart.message)
        if chart.prompt:
            large = QFont(self._font)
            large.setPointSizeF(large.pointSizeF() * 1.3)
            painter.setFont(large)
            self._pen("text")
            area, flags = (
                self._area.adjusted(80, 0, -80, 0),
                Qt.AlignmentFlag.AlignHCenter | wrapped,
            )
            box = painter.boundingRect(area, flags, chart.prompt)
            painter.drawText(area, flags, chart.prompt)
            placer.avoid(Box(box.left(), box.top(), box.right(), box.bottom()))
            painter.setFont(self._font)

    def _place_values(self, knobs: _Knobs, placer: Placer) -> list[tuple[Handle, Text]]:
        measure, radius, placed = measurer(self._bold, 4), HANDLE_RADIUS, []
        for _, at in knobs:
            placer.avoid(Box(at.x() - radius, at.y() - radius, at.x() + radius, at.y() + radius))
        for handle, at in knobs:
            if handle.hidden:  # The chart gives its value already.
                continue
            x = at.x() + handle.lean * (measure(handle.label)[0] / 2 + 3)
            label = Label(x, at.y(), handle.label, "text", "above", radius + 3, plate=True)
            if text := placer.place(label, measure, math.inf):
                placed.append((handle, text))
        return placed

    def _knobs(self, knobs: _Knobs, lit: Handle | None) -> None:
        painter = self._painter
        for handle, knob in knobs:
            if handle.stem:
                self._pen(handle.colour, 1.5, dashed=handle.hollow)
                painter.drawLine(QLineF(knob, QPointF(knob.x(), self._area.bottom())))
        for handle, knob in knobs:
            if handle is lit:
                self._brush(handle.colour, 0.25)
                painter.drawEllipse(knob, 2 * HANDLE_RADIUS, 2 * HANDLE_RADIUS)
            painter.setBrush(theme.colour("surface" if handle.hollow else handle.colour))
            self._pen(handle.colour if handle.hollow else "surface", 2)
            radius = HANDLE_RADIUS - handle.hollow
            painter.drawEllipse(knob, radius, radius)

    def _pen(
        self, colour: Colour, width: float = 1, dashed: bool = False, opacity: float = 1
    ) -> None:
        style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
        self._painter.setPen(QPen(theme.colour(colour, opacity), width, style))

    def _brush(self, colour: Colour, opacity: float = 1) -> None:
        self._painter.setPen(Qt.PenStyle.NoPen)
        self._painter.setBrush(theme.colour(colour, opacity))


def _polygon(x: ArrayLike, y: ArrayLike) -> QPolygonF:
    polygon: QPolygonF = pg.functions.create_qpolygonf(np.size(x))
    # An empty polygon has no memory to write to.
    if not polygon.isEmpty():
        memory = pg.functions.ndarray_from_qpolygonf(polygon)
        memory[:, 0], memory[:, 1] = x, y
    return polygon
