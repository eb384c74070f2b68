from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt

from elicitor.gui.widgets.fields import NumberField
from elicitor.gui.widgets.notice import Notice
from elicitor.gui.widgets.text import label
from elicitor.presentation.scale import Scale, snapped


class AxisFields:
    """The ends of an axis, to type. `typed` gets 0 or 1 for the end, and its value or None."""

    def __init__(self, typed: Callable[[int, float | None], object], notice: Notice) -> None:
        self.ends = low, high = (
            NumberField("Axis from", partial(typed, 0), notice),
            NumberField("Axis to", partial(typed, 1), notice),
        )
        for field in self.ends:
            field.setFixedWidth(field.fontMetrics().horizontalAdvance("0") * 8)
            field.setAlignment(Qt.AlignmentFlag.AlignCenter)
            field.setObjectName("slight")
        self.widgets = (label("Axis", "muted"), low, label("to", "muted"), high)

    def show_ends(self, low: float, high: float, scale: Scale) -> None:
        """Each end is rounded to the step that `scale` has there."""
        for field, end in zip(self.ends, (low, high), strict=True):
            field.show_value(snapped(end, scale.step(end)))
