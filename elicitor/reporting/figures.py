"""The one drawer of charts for reports. It turns the shared layout into a page's marks."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import ArrayLike

from elicitor.distributions import Floats
from elicitor.presentation import chart as charts
from elicitor.presentation.colours import CONSENSUS_COLOUR, Colour, shade
from elicitor.presentation.labels import Box, Placer
from elicitor.presentation.labels import Text as Placed
from elicitor.presentation.layout import Shape, axis_title, lay_out, legend, settled, tick_labels
from elicitor.presentation.parts import Picture
from elicitor.presentation.scale import Scale
from elicitor.reporting.marks import (
    GREY,
    RULE,
    WIDTH,
    Area,
    Dot,
    Drawing,
    Face,
    Image,
    Line,
    Mark,
    Point,
    Text,
    box,
    rough_width,
    writable,
)

#: Points to one of the layout's pixels.
_POINTS = 0.65
_HEIGHT, _MARGIN = 210, 24
_FACE = Face(8)
_LINE = 16
_ROW, _INTERVAL, _TALLEST = 22, 15, 860
_LEGEND_ROWS = 6
_TALLEST_PICTURE = 360
#: A point this little outside an area is on its edge.
_SLACK = np.reshape([-0.01, 0.01], (2, 1, 1))
_DASHED = (4, 2.5)
# These tell three or more lines apart on a page printed in grey.
_DASHES = ((), (7, 2), (1.5, 1.5), (6, 2, 1.5, 2))


def draw_chart(chart: charts.Chart, points: float = WIDTH) -> Drawing:
    """`points` is its width."""
    width, height, chart = points / _POINTS, _height(chart), settled(chart)
    x_axis, y_axis = chart.x, chart.y
    levels = tick_labels(y_axis, height, _measure, across=False, widest=width / 3)
    left = max([_MARGIN, *(_measure(label)[0] + 10 for label in levels.values())])
    key_room = Box(_MARGIN, 4, width - _MARGIN, 4 + _LEGEND_ROWS * _LINE)
    swatches, names, key_height = legend(chart.legend, _measure, key_room)
    top = key_height + 16 + _LINE * bool(y_axis.title)
    area = Box(left, top, width - _MARGIN, top + height)
    x = Scale(*x_axis.span, area.left, area.right, x_axis.log)
    y = Scale(*y_axis.span, area.bottom, area.top, y_axis.log)
    shapes, texts = lay_out(chart, x, y, Placer(area._replace(top=top - 12), _measure))

    marks: list[Mark] = [_text(0, key_height + 4, axis_title(y_axis, _measure, width), "text")]
    for value, label in levels.items():
        level = y.pixel(value)
        marks.append(_text(left - 7, level - _LINE / 2, label, "muted")._replace(anchor="end"))
        if y_axis.names is None:
            marks.append(Line(_points([left, area.right], [level, level]), RULE, 0.4))
    patterned = sum(key.swatch == "line" for key in chart.legend) > 2
    marks += _x_axis(x_axis, x, area, grid=bool(y_axis.names))
    # A plate hides only the grid: its width is a generous guess, and would bite into curves.
    plates = (np.multiply(text.box, _POINTS).tolist() for text in texts if text.plate and text.text)
    marks += (box(left, top, right, foot, shade("surface")) for left, top, right, foot in plates)
    marks += (mark for shape in shapes for mark in _marks(shape, area, patterned))
    marks += (mark for shape in swatches for mark in _marks(shape, key_room, patterned))
    marks += map(_placed, texts)
    marks += (_text(*name.box[:2], name.text, "text") for name in names)
    marks.append(_placed(Placed(area._replace(top=top + height / 2), chart.message, "muted")))
    shown = [mark for mark in marks if not isinstance(mark, Text) or mark.text]
    return Drawing((area.bottom + 2 * _LINE + 14) * _POINTS, shown)


def draw_picture(picture: Picture) -> Drawing:
    """In the middle, no larger than its own size, the text's width or half a page."""
    across, down = picture.size
    scale = min(WIDTH / across, _TALLEST_PICTURE / down, 0.75)
    width, height = across * scale, down * scale
    image = Image((WIDTH - width) / 2, 0, width, height, picture.data, picture.format)
    return Drawing(height + 6, [image])


def _height(chart: charts.Chart) -> float:
    """Named rows, and the intervals in them, get the room that they need."""
    rows = len(chart.y.names or ())
    intervals = sum(isinstance(mark, charts.Interval) for mark in chart.marks)
    if rows and intervals:
        return min(max(_ROW * rows, _INTERVAL * intervals), _TALLEST)
    return min(max(_ROW * rows, _HEIGHT), _TALLEST)


def _x_axis(axis: charts.Axis, x: Scale, area: Box, grid: bool) -> Iterator[Mark]:
    base, length = area.bottom, area.right - area.left
    yield Line(_points([area.left, area.right], [base, base]), GREY, 0.6)
    for value, label in tick_labels(axis, length, _measure, across=True, widest=length).items():
        at, half = x.pixel(value), _measure(label)[0] / 2
        if grid:
            yield Line(_points([at, at], [area.top, base]), RULE, 0.4)
        yield Line(_points([at, at], [base, base + 4]), GREY, 0.6)
        at = min(max(at, half), area.right + _MARGIN - half)
        yield _placed(Placed(Box(at, base + 6, at, base), label, "muted"))
    title = axis_title(axis, _measure, length)
    yield _placed(Placed(area._replace(top=base + _LINE + 10), title))


def _marks(shape: Shape, area: Box, patterned: bool) -> Iterator[Mark]:
    """A page has no clipping, so each shape is cut to `area` here."""
    colour = shade(shape.colour)
    match shape:
        case charts.Line():
            colour, width = shade(shape.colour, opacity=shape.opacity), shape.width * _POINTS
            for run in _inside(shape.x, shape.y, area):
                yield Line(_thinned(*run.T), colour, width, _dashes(shape, patterned))
        case charts.Band():
            for start, stop, opacity in shape.ranges or ():
                within = area._replace(left=max(start, area.left), right=min(stop, area.right))
                if within.left < within.right:
                    high, low = (_edge(shape.x, side, within) for side in (shape.high, shape.low))
                    yield Area(high + low[::-1], colour, opacity)
        case charts.Bars():
            across = np.clip([shape.left, shape.right], area.left, area.right) * _POINTS
            down = np.clip([shape.top, shape.bottom], area.top, area.bottom) * _POINTS
            for (left, right), (top, bottom) in zip(
                across.T.tolist(), down.T.tolist(), strict=True
            ):
                yield box(left, top, right, bottom, colour)._replace(opacity=shape.opacity)
        case charts.Dots():
            colour = shade(shape.colour, opacity=shape.opacity)
            yield from (
                Dot(*at, shape.size * _POINTS / 2, colour)
                for at in _points(*np.array(shape[:2]).tolist())
            )


def _edge(x: ArrayLike, y: ArrayLike, area: Box) -> list[Point]:
    """One side of a band, pressed into `area`."""
    across, down = np.broadcast_arrays(x, y)
    inside = across.clip(area.left, area.right)
    down = np.where(inside == across, down, np.interp(inside, across, down))
    return _thinned(inside, down.clip(area.top, area.bottom))


def _dashes(line: charts.Line, patterned: bool) -> tuple[float, ...]:
    if patterned and line.label and not line.dashed:
        if isinstance(line.colour, int):
            return _DASHES[line.colour % len(_DASHES)]
        return _DASHED if line.colour == CONSENSUS_COLOUR else ()
    return _DASHED if line.dashed else ()


def _inside(x: ArrayLike, y: ArrayLike, area: Box) -> list[Floats]:
    """The stretches of a line that lie in `area`, each cut where it crosses an edge."""
    points = np.array([x, y], float).T
    corners = np.reshape(area, (2, 1, 2)) + _SLACK
    if ((corners[0] <= points) & (points <= corners[1])).all():
        return [points]
    starts, moves = points[:-1], np.diff(points, axis=0)
    with np.errstate(all="ignore"):
        crossings = (corners - starts) / moves
    enter = crossings.min(axis=0).max(axis=1).clip(0, 2)[:, None]
    leave = crossings.max(axis=0).min(axis=1).clip(-1, 1)[:, None]
    seen = np.flatnonzero(enter <= leave)
    firsts, lasts = starts + enter * moves, starts + leave * moves
    breaks = np.flatnonzero((np.diff(seen) > 1) | (leave[seen[:-1], 0] < 1)) + 1
    runs = np.split(seen, breaks) if seen.size else []
    return [np.vstack([firsts[run[0]], lasts[run]]) for run in runs]


def _points(x: Iterable[float], y: Iterable[float]) -> list[Point]:
    return [(across * _POINTS, down * _POINTS) for across, down in zip(x, y, strict=True)]


def _thinned(x: Floats, y: Floats) -> list[Point]:
    """Without the points inside level stretches, such as a density's tails."""
    kept = np.ones(len(y), bool)
    if len(y) > 2:
        levels = (y * _POINTS).round(1)
        kept[1:-1] = (levels[1:-1] != levels[:-2]) | (levels[1:-1] != levels[2:])
    return _points(x[kept].tolist(), y[kept].tolist())


def _measure(text: str) -> tuple[float, float]:
    """Figures are wider than the usual letter, and a percent sign is wider still."""
    return 1.08 * rough_width(text + "%" * text.count("%"), _FACE) / _POINTS, _LINE


def _text(x: float, top: float, text: str, colour: Colour) -> Text:
    baseline = (top + 0.75 * _LINE) * _POINTS
    return Text(x * _POINTS, baseline, writable(text), _FACE._replace(colour=shade(colour)))


def _placed(text: Placed) -> Text:
    middle = (text.box.left + text.box.right) / 2
    return _text(middle, text.box.top, text.text, text.colour)._replace(anchor="middle")
