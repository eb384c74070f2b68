"""Paints marks: on the screen, into a PDF, and as the pictures that Word needs."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby

import numpy as np
from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPageSize, QPainter, QPdfWriter, QPen, QPolygonF

from elicitor.presentation.chart import Chart
from elicitor.progress import Progress, tracked
from elicitor.reporting.figures import draw_chart
from elicitor.reporting.marks import WIDTH, Area, Dot, Drawing, Image, Line, Mark, Point, Text
from elicitor.reporting.pages.fonts import SCALE, Fonts
from elicitor.reporting.pages.pictures import encoded
from elicitor.reporting.pages.typeset import Pages

_PICTURE_DPI = 200
#: With more, it is a photograph.
_MOST_COLOURS = 3000
_ANCHOR_SHIFT = {"middle": 0.5, "end": 1.0}


def paint_page(painter: QPainter, fonts: Fonts, pages: Pages, number: int) -> None:
    """The painter's unit must be 1/SCALE of a point, from the paper's top left."""
    left = (pages.document.paper[0] - WIDTH) / 2
    marks = [(top, mark) for top, strip in pages.pages[number] for mark in strip.marks]
    _paint(painter, fonts, marks, left)


def to_pdf(pages: Pages, progress: Progress) -> bytes:
    file = QBuffer()
    file.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(file)
    writer.setTitle(pages.document.title)
    writer.setCreator(pages.document.software)
    writer.setPageSize(QPageSize(QSizeF(*pages.document.paper), QPageSize.Unit.Point))
    writer.setPageMargins(QMarginsF())
    writer.setResolution(72 * SCALE)
    fonts = Fonts()
    with QPainter(writer) as painter:
        for number in tracked(range(len(pages.pages)), progress):
            if number:
                writer.newPage()
            paint_page(painter, fonts, pages, number)
    return bytes(file.data().data())


def to_png(fonts: Fonts, drawing: Drawing, width: float = WIDTH) -> bytes:
    zoom = _PICTURE_DPI / 72
    image = QImage(round(width * zoom), round(drawing.height * zoom), QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(zoom / SCALE, zoom / SCALE)
        _paint(painter, fonts, [(0, mark) for mark in drawing.marks], 0)
    return encoded(_with_palette(image), b"png", quickly=True)


def chart_png(chart: Chart, width: float = WIDTH) -> bytes:
    return to_png(Fonts(), draw_chart(chart, width), width)


def _with_palette(image: QImage) -> QImage:
    """A chart in its 256 commonest colours looks the same, and is quicker to write and smaller."""
    pixels = np.frombuffer(image.constBits(), np.uint32)
    # Most pixels repeat the one before, so colours are counted and matched once for each run.
    starts = np.append(0, np.flatnonzero(pixels[1:] != pixels[:-1]) + 1)
    lengths = np.diff(starts, append=pixels.size)
    colours, of_runs = np.unique(pixels[starts], return_inverse=True)
    if colours.size > _MOST_COLOURS:
        return image
    palette = colours[np.argsort(-np.bincount(of_runs, lengths))[:256]].tolist()
    strip = QImage(colours.data, colours.size, 1, image.format())
    matched = strip.convertToFormat(QImage.Format.Format_Indexed8, palette)
    indices = np.frombuffer(matched.constBits(), np.uint8)[of_runs].repeat(lengths)
    width, height = image.width(), image.height()
    indexed = QImage(indices.data, width, height, width, matched.format()).copy()
    indexed.setColorTable(palette)
    return indexed


def _paint(
    painter: QPainter, fonts: Fonts, marks: Sequence[tuple[float, Mark]], left: float
) -> None:
    """Each mark comes with its top. Text goes last, as changing pen and font is slow."""
    texts = []
    for top, mark in marks:
        if not isinstance(mark, Text):
            _paint_shape(painter, mark, left, top)
        elif mark.text:
            texts.append((top, mark))
    for face, run in groupby(texts, lambda each: each[1].face):
        painter.setFont(fonts.font(face))
        painter.setPen(QColor(face.colour))
        for top, (x, y, text, _, anchor) in run:
            text = fonts.printable(text)
            if anchor != "start":
                x -= _ANCHOR_SHIFT[anchor] * fonts.width(text, face)
            painter.drawText(QPointF((left + x) * SCALE, (top + y) * SCALE), text)


def _paint_shape(painter: QPainter, mark: Mark, left: float, top: float) -> None:
    def placed(points: Iterable[Point]) -> list[QPointF]:
        return [QPointF((left + x) * SCALE, (top + y) * SCALE) for x, y in points]

    match mark:
        case Line(points, colour, width, dashes):
            painter.setPen(_pen(colour, width, dashes))
            painter.drawPolyline(QPolygonF(placed(points)))
        case Area(points, colour, opacity):
            fill = QColor(colour)
            fill.setAlphaF(opacity)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(fill)
            painter.drawPolygon(QPolygonF(placed(points)))
        case Image(x, y, width, height, data):
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            corner, opposite = placed([(x, y), (x + width, y + height)])
            painter.drawImage(QRectF(corner, opposite), QImage.fromData(data))
        case Dot(x, y, radius, colour):
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colour))
            painter.drawEllipse(placed([(x, y)])[0], radius * SCALE, radius * SCALE)


@lru_cache(maxsize=256)
def _pen(colour: str, width: float, dashes: tuple[float, ...]) -> QPen:
    pen = QPen(QColor(colour), width * SCALE, c=Qt.PenCapStyle.FlatCap)
    if dashes:
        pen.setDashPattern([length / width for length in dashes])
    return pen
