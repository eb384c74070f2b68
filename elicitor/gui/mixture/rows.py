"""The list of components, each with its weight."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from elicitor.gui.theme import colour
from elicitor.gui.widgets import Notice, button, row, tooltip
from elicitor.gui.widgets.slider import ShareField
from elicitor.presentation.components import colour_of


class RowActions(NamedTuple):
    """Each takes the component's index first."""

    select: Callable[[int], object]
    slide: Callable[[int, float, bool], object]
    type_weight: Callable[[int, float], object]
    remove: Callable[[int], object]


class _Name(QPushButton):
    """A component's colour and title. Clicking selects it."""

    def __init__(self, index: int) -> None:
        super().__init__()
        self._colour = colour_of(index)
        self.setCheckable(True)
        self.setAutoDefault(True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            area = self.rect().adjusted(26, 0, -6, 0)
            title = self.fontMetrics().elidedText(
                self.accessibleName(), Qt.TextElideMode.ElideRight, area.width()
            )
            painter.setPen(colour("accent" if self.isChecked() else "text"))
            painter.drawText(
                area, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, title
            )
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour(self._colour))
            painter.drawEllipse(QRectF(9, self.height() / 2 - 5, 10, 10))


class ComponentRow(QWidget):
    def __init__(self, index: int, actions: RowActions, notice: Notice) -> None:
        super().__init__()
        self.name = _Name(index)
        self.name.clicked.connect(lambda: actions.select(index))
        slid, typed = partial(actions.slide, index), partial(actions.type_weight, index)
        self.weight = ShareField("", slid, notice, typed=typed)
        self.remove = button("✕", lambda: actions.remove(index), "quiet")
        self.setLayout(row((self.name, 4), (self.weight, 5), self.remove))

    def show_component(self, title: str, weight: float, selected: bool) -> None:
        if title != self.name.accessibleName():
            self.name.setAccessibleName(title)
            self.name.setToolTip(tooltip(title))
            self.name.update()
            self.weight.rename(f"Weight of {title}")
            self.remove.setAccessibleName(f"Remove {title}")
            self.remove.setToolTip(tooltip(f"Remove {title}"))
        self.name.setChecked(selected)
        self.weight.show_value(weight)
