"""Painting the mark of an answer's state."""

import math
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from elicitor.gui.theme import colour
from elicitor.presentation.progress import Look

#: The width of a mark, in pixels.
SIZE = 14
_SIDE = SIZE + 2
# Lines through points, in halves of the width from the centre.
_STROKES: dict[str, list[list[tuple[float, float]]]] = {
    "tick": [[(-0.45, 0.05), (-0.12, 0.38), (0.45, -0.32)]],
    "cross": [[(-0.6, -0.6), (0.6, 0.6)], [(-0.6, 0.6), (0.6, -0.6)]],
    "dash": [[(-0.7, 0), (0.7, 0)]],
    "back": [[(0.7, 0), (-0.7, 0)], [(-0.15, -0.55), (-0.7, 0), (-0.15, 0.55)]],
}


def paint_mark(painter: QPainter, centre: QPointF, look: Look) -> None:
    ink, surface = colour(look.colour).rgba(), colour("surface").rgba()
    image = _image(look.shape, ink, surface, painter.device().devicePixelRatioF())
    painter.drawImage(int(centre.x()) - _SIDE // 2, int(centre.y()) - _SIDE // 2, image)


@lru_cache(maxsize=64)
def _image(shape: str, ink_code: int, surface_code: int, ratio: float) -> QImage:
    """A grid shows a thousand marks of a few kinds, so each kind is drawn once."""
    ink, radius, pixels = QColor.fromRgba(ink_code), SIZE / 2, math.ceil(_SIDE * ratio)
    image = QImage(pixels, pixels, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(ratio)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(_SIDE / 2, _SIDE / 2)
        painter.setPen(QPen(ink, 1.5))
        painter.setBrush(ink if shape in ("dot", "disc", "tick") else Qt.BrushStyle.NoBrush)
        reach = {"dot": 1, "tick": radius - 0.5}.get(shape, radius - 2)
        if shape in ("dot", "ring", "half", "disc", "tick"):
            painter.drawEllipse(QPointF(), reach, reach)
        if shape == "half":
            painter.setBrush(ink)
            painter.drawPie(QRectF(-reach, -reach, 2 * reach, 2 * reach), 90 * 16, 180 * 16)
        painter.setPen(QPen(QColor.fromRgba(surface_code) if shape == "tick" else ink, 1.8))
        for stroke in _STROKES.get(shape, ()):
            painter.drawPolyline([QPointF(x * radius, y * radius) for x, y in stroke])
    return image


class Mark(QWidget):
    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look = look
        self.setFixedSize(QSize(_SIDE, _SIDE))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_mark(painter, QRectF(self.rect()).center(), self._look)
