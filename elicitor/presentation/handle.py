"""What can be dragged on a chart."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from math import inf
from typing import Literal

from elicitor.numerals import exact
from elicitor.presentation.colours import Colour
from elicitor.presentation.scale import Scale, snapped

HANDLE_RADIUS = 7
#: Gets a dragged value, and whether the drag is done.
Setter = Callable[[float, bool], object]


@dataclass(frozen=True, slots=True)
class Handle:
    """A point that can be dragged, or chosen with Tab and nudged with the arrow keys."""

    #: Tells the same handle from one drawing to the next.
    key: Hashable
    x: float
    y: float
    #: Called with the snapped position, and whether the move is finished.
    moved: Callable[[float, float, bool], object]
    label: str = ""
    #: What a screen reader and the tooltip call it.
    name: str = ""
    moves: Literal["x", "y", "xy"] = "x"
    #: It stays strictly between these, or may reach them if `inclusive`.
    limits: tuple[float, float] = (-inf, inf)
    y_limits: tuple[float, float] = (-inf, inf)
    inclusive: bool = False
    #: What it snaps to, such as 1 for a count. By default the axis decides.
    step: float | None = None
    y_step: float | None = None
    colour: Colour = "accent"
    hollow: bool = False
    #: From -1 to 1: how far the label moves left or right, to clear a sloping curve.
    lean: float = 0
    #: A line down to the axis, which can be grabbed too.
    stem: bool = False
    #: For the keyboard only: it shows when chosen, and the pointer passes through it.
    hidden: bool = False
    #: Called on Delete.
    removed: Callable[[], object] | None = None

    def at(self, x: float, y: float, across: Scale, up: Scale) -> tuple[float, float]:
        """The nearest position to (x, y) that this handle may take."""
        return (
            self._allowed(x, self.x, self.step or across.step(x), self.limits)
            if "x" in self.moves
            else self.x,
            self._allowed(y, self.y, self.y_step or up.step(y), self.y_limits)
            if "y" in self.moves
            else self.y,
        )

    def _allowed(
        self, wanted: float, now: float, step: float, limits: tuple[float, float]
    ) -> float:
        low, high = limits
        value = snapped(min(max(wanted, low), high), step)
        if self.inclusive:
            return min(max(value, low), high)
        if not low < value < high:
            value = snapped(value + (step if value <= low else -step), step)
        return value if low < value < high else now


def threshold_handle(
    name: str,
    value: float,
    span: tuple[float, float],
    height: float,
    colour: Colour,
    changed: Callable[[float | None, bool], object],
    step: float | None = None,
) -> Handle:
    """A value to compare results with, which stays in view. On Delete, `changed` gets None."""
    return Handle(
        "threshold",
        min(max(value, span[0]), span[1]),
        height,
        lambda x, _, done: changed(x, done),
        exact(value),
        name,
        step=step,
        colour=colour,
        stem=True,
        removed=lambda: changed(None, True),
    )
