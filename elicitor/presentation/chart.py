"""Charts as plain data. The window and the reports draw them, and decide nothing about them.

Marks are in the axes' own values, and may run outside the axes. Widths and sizes are in pixels of
a usual screen. A mark with a `label` goes in the legend, once for each label and colour.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from elicitor.distributions import Floats
from elicitor.presentation.colours import PRIOR, Colour
from elicitor.presentation.handle import Handle

Span = tuple[float, float]
Side = Literal["centre", "above", "below", "left", "right"]

#: A vertical span from 0 to a little above the highest mark.
FITTED = (0.0, math.inf)
HEADROOM = 1.12


class Axis(NamedTuple):
    span: Span
    title: str = ""
    #: Names in place of numbers, by position. {} leaves the axis bare.
    names: Mapping[float, str] | None = None
    #: Show 0.5 as 50%.
    percent: bool = False
    log: bool = False
    #: Pixels kept beyond its high end, in the window, for a control that is not about values.
    gutter: float = 0
    #: The values that can occur. Any of the span beyond them is a margin, and has no ticks.
    possible: Span = (-math.inf, math.inf)


#: For densities, whose heights need no scale.
HEIGHTS = Axis(FITTED, names={})
#: From 0% to 100%, with room for a line along the top.
CHANCES = Axis((0, 1.02), percent=True)


class Line(NamedTuple):
    """A NaN leaves a gap."""

    x: ArrayLike
    y: ArrayLike
    colour: Colour = PRIOR
    label: str = ""
    dashed: bool = False
    width: float = 2
    opacity: float = 1
    #: Hold each height until the next x, as a Kaplan-Meier curve does.
    steps: bool = False


class Band(NamedTuple):
    """The area between two curves over `x`. Either may be one number."""

    x: ArrayLike
    low: ArrayLike
    high: ArrayLike
    colour: Colour = PRIOR
    label: str = ""
    opacity: float = 0.16
    steps: bool = False
    #: If given, it is shaded only in these: each a start, a stop and its own opacity.
    ranges: Sequence[tuple[float, float, float]] | None = None


class Bars(NamedTuple):
    """Rectangles, upright or lying. Each side is one number or an array."""

    left: ArrayLike
    right: ArrayLike
    top: ArrayLike
    colour: Colour = PRIOR
    label: str = ""
    bottom: ArrayLike = 0
    opacity: float = 0.7
    #: If given, a lying bar shrinks about its middle to so many pixels, however tall the chart.
    thickest: float | None = None


class Dots(NamedTuple):
    x: ArrayLike
    y: ArrayLike
    colour: Colour = PRIOR
    label: str = ""
    size: float = 7
    opacity: float = 1


class Interval(NamedTuple):
    """A row of a forest plot: a thin line, a ring at the centre, and a thick `inner` line."""

    y: float
    low: float
    centre: float
    high: float
    colour: Colour = PRIOR
    label: str = ""
    inner: Span | None = None


class Mass(NamedTuple):
    """Probability at one value: a labelled spike, or a note at the edge if it is out of view."""

    x: float
    probability: float
    colour: Colour = PRIOR
    #: The heights that it stands between. By default, from 0 to the top of the chart.
    room: Span | None = None


class Rule(NamedTuple):
    """A dashed line up the whole chart."""

    x: float
    text: str = ""
    colour: Colour = "muted"


class Label(NamedTuple):
    """Text beside a point. It is moved to clear the edges and other text, or else left out."""

    x: float
    y: float
    text: str
    colour: Colour = "text"
    side: Side = "centre"
    #: Pixels between the point and the text.
    gap: float = 0
    #: If given, it stays between these values of x, and is left out if it cannot.
    within: Span | None = None
    #: Put it on a plate, so that curves do not strike it out.
    plate: bool = False


Mark = Line | Band | Bars | Dots | Interval | Mass | Rule | Label
_Keyed = Line | Band | Bars | Dots | Interval


class Key(NamedTuple):
    """An entry of a legend."""

    label: str
    colour: Colour
    swatch: Literal["line", "dashed", "area", "dot"]
    opacity: float = 1


@dataclass
class Chart:
    """Marks are drawn in order. `title` is a report's caption, and names a saved picture."""

    title: str
    x: Axis
    y: Axis = HEIGHTS
    marks: list[Mark] = field(default_factory=list)
    #: What can be dragged in the window. Reports leave these out.
    handles: list[Handle] = field(default_factory=list)
    #: Large words along the top, in the window only, such as the question being asked.
    prompt: str = ""
    #: Words in the middle, to say why there is nothing to draw.
    message: str = ""

    def add(self, *marks: Mark) -> Self:
        self.marks += marks
        return self

    @property
    def top(self) -> float:
        """The height of the highest mark, or 0."""
        top = 0.0
        for mark in self.marks:
            if isinstance(mark, _Keyed):
                heights = mark[2] if isinstance(mark, Band | Bars) else mark.y
                top = float(np.fmax.reduce(np.ravel(heights), initial=top))
        return top

    @property
    def legend(self) -> list[Key]:
        """An entry for each label and colour, which looks like the first such mark."""
        entries: dict[tuple[str, Colour], Key] = {}
        for mark in self.marks:
            if isinstance(mark, _Keyed) and mark.label:
                entries.setdefault((mark.label, mark.colour), _key(mark))
        return list(entries.values())


def _key(mark: _Keyed) -> Key:
    match mark:
        case Band() | Bars():
            return Key(mark.label, mark.colour, "area", min(mark.opacity + 0.1, 1))
        case Dots():
            return Key(mark.label, mark.colour, "dot", mark.opacity)
        case Line():
            return Key(mark.label, mark.colour, "dashed" if mark.dashed else "line", mark.opacity)
    return Key(mark.label, mark.colour, "area")


def empty_chart(message: str) -> Chart:
    return Chart("", Axis((0, 1), names={}), message=message)


def rows_axis(names: Sequence[str], least: int = 0) -> Axis:
    """Named rows, downwards at 0, -1, -2 and so on. Fewer than `least` keep to the middle."""
    middle, depth = (1 - len(names)) / 2, max(len(names), least)
    span = (middle - depth / 2, middle + depth / 2)
    return Axis(span, names={-row: name for row, name in enumerate(names)})


def padded(low: float, high: float, share: float = 0.08) -> Span:
    room = share * (high - low) or abs(low) / 2 or 1.0
    return low - room, high + room


def across(span: Span, count: int = 120) -> Floats:
    """Points inside `span`. Its ends are left out, as a density can be infinite there."""
    return np.linspace(*span, 2 * count + 1)[1::2]


def peaked(heights: Floats) -> Floats:
    """Each row scaled so that its highest point is 1."""
    finite = np.minimum(heights, 1e300)
    return np.asarray(finite / np.maximum(finite.max(axis=-1, keepdims=True), 1e-300))


def density_chart(title: str, axis: Axis, cdf: Callable[[Floats], Floats] | None) -> Chart:
    """The density of a distribution that is given by its CDF, or with None an empty plot."""
    chart = Chart(title, axis, Axis((0, 1.1), names={}))
    if cdf:
        y = peaked(np.diff(cdf(np.linspace(*axis.span, 161))).clip(0))
        x = across(axis.span, len(y))
        chart.add(Band(x, 0, y), Line(x, y))
    return chart
