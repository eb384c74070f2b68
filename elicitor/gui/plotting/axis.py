"""The pyqtgraph item that draws a chart's axis."""

import html
import math
from collections.abc import Sequence
from typing import Any

import pyqtgraph as pg
from PySide6.QtGui import QFont, QFontMetrics

from elicitor.gui.plotting.canvas import measurer
from elicitor.gui.theme import colour
from elicitor.presentation.chart import Axis
from elicitor.presentation.layout import axis_title, tick_labels

_USUAL_TEXT_HEIGHT, _USUAL_MARGIN, _GAP = 18, 21, 10


class Ruler(pg.AxisItem):
    """One level of round ticks, with no unit prefixes and a title that is never markup."""

    def __init__(self, side: str) -> None:
        super().__init__(side, maxTickLength=4)
        self.enableAutoSIPrefix(False)
        self.setStyle(tickTextOffset=4, tickAlpha=255)
        #: The room around a plot. The label of a tick at the very end may reach into it.
        self.margin = _USUAL_MARGIN
        self._across = side == "bottom"
        self._axis, self._widest = Axis((0, 1)), 0.0
        self._labels: dict[float, str] = {}
        self._settings: object = None
        self._measure = measurer(QFont())

    def configure(self, axis: Axis, width: float, height: float) -> None:
        """Show `axis` on a plot of this size."""
        self._axis, self._widest = axis, width / 3
        if (settings := (axis[1:], width, height)) != self._settings:
            self._settings = settings
            room = (width if self._across else height) - self.margin
            self.setLabel(html.escape(axis_title(axis, self._measure, room)))
            if not self._across:
                # pyqtgraph drops a name that is wider than the axis was, and then never widens it.
                widths = [self._measure(name)[0] for name in (axis.names or {}).values()]
                titled = self.textHeight * bool(axis.title)
                self.style["autoReduceTextSpace"] = not axis.percent
                if axis.percent:
                    self.textWidth = math.ceil(self._measure("100%")[0]) + 2
                self.setWidth(min(max(widths), self._widest) + _GAP + titled if widths else None)
            # pyqtgraph centres the title, and forgets its drawing, only on a resize.
            self.resizeEvent()
            self.update()

    def restyle(self, font: QFont) -> None:
        self.textHeight = max(QFontMetrics(font).height(), _USUAL_TEXT_HEIGHT)
        self._measure, self._settings = measurer(font), None
        self.margin = max(math.ceil(self._measure("100%")[0] / 2) + 2, _USUAL_MARGIN)
        self.setStyle(hideOverlappingLabels=self.margin)
        self.label.setFont(font)
        self.setTickFont(font)
        self.setPen(colour("border"))
        self.setTextPen(colour("muted"))

    def tickValues(self, low: float, high: float, size: float) -> list[tuple[float, list[float]]]:
        axis = self._axis
        self._labels = tick_labels(
            axis, size, self._measure, across=self._across, widest=self._widest
        )
        return [(1, [math.log10(value) if axis.log else value for value in self._labels])]

    def tickStrings(self, values: Sequence[float], *unused: Any) -> list[str]:
        return list(self._labels.values())
