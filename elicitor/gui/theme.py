"""The colours and the styles of controls, in light and dark."""

import math
from functools import cache
from string import Template
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from elicitor.locate import resource
from elicitor.presentation.colours import NAMED, Colour, shade

Appearance = Literal["system", "light", "dark"]
_ROLES = {
    "Window": "window",
    "WindowText": "text",
    "Base": "surface",
    "AlternateBase": "window",
    "Text": "text",
    "Button": "raised",
    "ButtonText": "text",
    "Highlight": "accent",
    "HighlightedText": "on_accent",
    "Accent": "accent",
    "Link": "accent",
    "PlaceholderText": "muted",
    "ToolTipBase": "raised",
    "ToolTipText": "text",
    "Mid": "border",
}
_SMALLEST_POINT_SIZE = 10
_dark = False


def colour(name: Colour, opacity: float = 1.0) -> QColor:
    """The colour in the present theme. Ask when painting, since the theme can change."""
    return _colour(name, opacity, _dark)


@cache
def _colour(name: Colour, opacity: float, dark: bool) -> QColor:
    result = QColor(shade(name, dark))
    result.setAlphaF(opacity)
    return result


def apply(appearance: Appearance = "system") -> None:
    global _dark
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    system_is_dark = application.styleHints().colorScheme() == Qt.ColorScheme.Dark
    _dark = system_is_dark if appearance == "system" else appearance == "dark"

    palette = QPalette(colour("raised"), colour("window"))
    for role, name in _ROLES.items():
        palette.setColor(QPalette.ColorRole[role], colour(name))
        if name == "text":
            palette.setColor(
                QPalette.ColorGroup.Disabled, QPalette.ColorRole[role], colour("disabled")
            )
    font = application.font()
    font.setPointSizeF(max(font.pointSizeF(), _SMALLEST_POINT_SIZE))
    if not application.styleSheet():
        application.setStyle("Fusion")
    application.setFont(font)
    application.setPalette(palette)
    application.setStyleSheet(
        Template(resource("style", "controls.qss").read_text("utf-8")).substitute(
            {name: colour(name).name() for name in NAMED},
            folder=resource("style").as_posix(),
            heading=f"{font.pointSizeF() * 1.1:.1f}pt",
            title=f"{font.pointSizeF() * 1.5:.1f}pt",
            display=f"{font.pointSizeF() * 2.2:.1f}pt",
        )
    )


def growth(widget: QWidget, usual: tuple[int, int]) -> float:
    """How many times its `usual` size `widget` is: at least 1, and in steps of a tenth."""
    fits = min(widget.width() / usual[0], widget.height() / usual[1])
    return max(math.floor(10 * fits) / 10, 1)


def magnified(factor: float) -> str:
    """A style sheet that makes the text of a widget, and of all within it, so much larger."""
    size = QApplication.font().pointSizeF() * factor
    return (
        f"QWidget {{ font-size: {size:.1f}pt; }}"
        f'QLabel[role="heading"] {{ font-size: {1.1 * size:.1f}pt; }}'
        f'QLabel[role="title"] {{ font-size: {1.5 * size:.1f}pt; }}'
    )


def set_role(widget: QWidget, role: str) -> None:
    """Give `widget` one of the looks that `controls.qss` names."""
    if (widget.property("role") or "") != role:
        widget.setProperty("role", role)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().unpolish(widget)
            widget.style().polish(widget)
            widget.update()
