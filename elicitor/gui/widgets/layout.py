"""Rows, columns and cards, with one spacing throughout."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from elicitor.gui.theme import colour
from elicitor.gui.widgets.text import label

#: A widget or layout; one paired with its share of the spare room; or None for empty spare room.
Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | None

GAP = 8
MARGIN = 12


def row(*items: Item, margin: int = 0, gap: int = GAP) -> QBoxLayout:
    return _fill(QHBoxLayout(), items, margin, gap)


def column(*items: Item, margin: int = 0, gap: int = GAP) -> QBoxLayout:
    return _fill(QVBoxLayout(), items, margin, gap)


def _fill(layout: QBoxLayout, items: tuple[Item, ...], margin: int, gap: int) -> QBoxLayout:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(gap)
    for item in items:
        content, stretch = item if isinstance(item, tuple) else (item, 0)
        if content is None:
            layout.addStretch(1)
        elif isinstance(content, QLayout):
            layout.addLayout(content, stretch)
        else:
            layout.addWidget(content, stretch)
    return layout


def boxed(layout: QLayout) -> QWidget:
    """`layout` as one widget, to show, hide or size as a whole."""
    box = QWidget()
    box.setLayout(layout)
    return box


def stacked(*pages: QWidget) -> QStackedWidget:
    """One page at a time, in the room that the largest needs."""
    stack = QStackedWidget()
    for page in pages:
        stack.addWidget(page)
    return stack


def labelled(title: str, control: QWidget) -> QWidget:
    """`control` under a caption, which is also its accessible name unless it has one."""
    control.setAccessibleName(control.accessibleName() or title.strip())
    return boxed(column(label(title, "muted"), (control, 1), gap=2))


def captioned(control: QWidget) -> QWidget:
    """`control` under its own name."""
    return labelled(control.accessibleName(), control)


def beside(control: QWidget) -> QWidget:
    """`control` after its own name."""
    return boxed(row(label(control.accessibleName(), "muted"), (control, 1)))


def show_if(shown: bool, *widgets: QWidget) -> None:
    for widget in widgets:
        widget.setVisible(shown)


class Card(QFrame):
    """A raised panel that holds a column."""

    def __init__(self, *items: Item, margin: int = MARGIN) -> None:
        super().__init__()
        self.setLayout(column(*items, margin=margin + 1))

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        # During a drag only the inside changes, and a plain fill is much quicker.
        if self.rect().adjusted(3, 3, -3, -3).contains(event.rect()):
            painter.fillRect(event.rect(), colour("surface"))
        else:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(colour("border"))
            painter.setBrush(colour("surface"))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)


def scrolling(content: QWidget | QLayout) -> QScrollArea:
    """`content`, scrolling up and down when it does not fit."""
    if isinstance(content, QLayout):
        content = boxed(content)
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    # Show whatever is behind, so that a card stays one colour.
    content.setAutoFillBackground(False)
    area.viewport().setAutoFillBackground(False)
    return area
