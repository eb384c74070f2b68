"""Where everything in a chart goes: the one layout that the window and the reports share.

It gives lines, bands, bars, dots and text in pixels, with y downwards, so a drawer only paints.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from elicitor.numerals import exact, percent
from elicitor.presentation.chart import (
    HEADROOM,
    Axis,
    Band,
    Bars,
    Chart,
    Dots,
    Interval,
    Key,
    Label,
    Line,
    Mass,
    Rule,
    Side,
    Span,
)
from elicitor.presentation.labels import Box, Measure, Placer, Text, shortened
from elicitor.presentation.scale import Scale, ticks

Shape = Line | Band | Bars | Dots

_SWATCH, _GAP, _LONGEST_KEY = 18, 14, 220
_BETWEEN_SPIKES, _WIDEST_SPIKES = 6, 24
_MOST_LABELLED_MASSES, _LONGEST_NAME = 8, 24
#: An axis holds still until an end would move by this share of its length.
_STEADY = 0.06
_LINES_PER_TICK = {True: 4.7, False: 2.5}


def settled(chart: Chart) -> Chart:
    """`chart` with spans that are fit to draw, and any long names of rows moved above the rows."""
    x, y, marks = chart.x, chart.y, chart.marks
    low, high = y.span
    x = x._replace(span=drawable(x.span, x.log))
    y = y._replace(
        span=drawable((low, HEADROOM * chart.top or 1) if math.isinf(high) else y.span, y.log)
    )
    # Rows of intervals or bars lie too close together to have text between them.
    long_names = any(len(name) > _LONGEST_NAME for name in (y.names or {}).values())
    if y.names and long_names and not any(isinstance(mark, Interval | Bars) for mark in marks):
        names = [
            Label(x.span[0], at, name, side="above", gap=6, plate=True)
            for at, name in y.names.items()
        ]
        y, marks = y._replace(names={}), [*names, *marks]
    return replace(chart, x=x, y=y, marks=marks)


def steadied(chart: Chart, before: Chart) -> Chart:
    """`chart` on the span that `before` had across, if its own is nearly the same.

    An axis that followed every small change would jitter during a drag.
    """
    if chart.x[1:] != before.x[1:]:
        return chart
    old = Scale(*before.x.span, 0, 1, before.x.log)
    low, high = map(old.pixel, drawable(chart.x.span, chart.x.log))
    return replace(chart, x=before.x) if max(abs(low), abs(high - 1)) < _STEADY else chart


def drawable(span: Span, log: bool) -> Span:
    """`span`, made finite, wide enough for floating point, and positive on a log axis."""
    low, high = (min(max(float(end), -1e150), 1e150) for end in span)
    if log:
        high = high if high > 1e-140 else 1.0
        low = max(low, 1e-150) if low > 0 else high / 1000
    if not high - low > 1e-11 * max(abs(low), abs(high), 1e-140):
        room = abs(low) * 1e-3 if abs(low) > 1e-140 else 1.0
        return low - room, low + room
    return low, high


def axis_title(axis: Axis, measure: Measure, room: float) -> str:
    scale = ", on a log scale" * (axis.log and bool(axis.title))
    return shortened(axis.title, measure, room - measure(scale)[0]) + scale


def tick_labels(
    axis: Axis, length: float, measure: Measure, *, across: bool, widest: float
) -> dict[float, str]:
    """The labels of an axis `length` long, by value: as many as fit, none wider than `widest`."""
    scale, line = Scale(*axis.span, 0, length, axis.log), measure("0")[1]

    def crowded(labels: dict[float, str]) -> bool:
        # Lines of text may share the space above and below their letters.
        sizes = [measure(text)[0] + 6 if across else 0.8 * line for text in labels.values()]
        gaps = np.abs(np.diff(scale.pixels(list(labels))))
        return bool((2 * gaps < np.add(sizes[1:], sizes[:-1])).any())

    if axis.names is not None:
        if across and axis.names:
            widest = max(length / len(axis.names) - 8, 2 * line)
        names = [(at, shortened(name, measure, widest)) for at, name in axis.names.items()]
    else:
        most = max(length / line / _LINES_PER_TICK[across], 2)
        floor, ceiling = axis.possible
        values = [v for v in ticks(*axis.span, most, axis.log) if floor <= v <= ceiling]
        names = [(v, f"{exact(100 * v)}%" if axis.percent else exact(v)) for v in values]
    stride = 1
    while crowded(labels := dict(names[::stride])):
        stride += 1
    return labels


def legend(
    entries: Sequence[Key], measure: Measure, room: Box
) -> tuple[list[Shape], list[Text], float]:
    """Swatches and names in rows, and the height taken.

    Long names are cut short only to make room for others. Any that still do not fit are counted.
    """
    whole = _legend(entries, measure, room, room.right - room.left - _SWATCH - 5)
    return whole if len(whole[0]) == len(entries) else _legend(entries, measure, room, _LONGEST_KEY)


def _legend(
    entries: Sequence[Key], measure: Measure, room: Box, longest: float
) -> tuple[list[Shape], list[Text], float]:
    swatches: list[Shape] = []
    texts: list[Text] = []
    left, top, line = room.left, room.top, measure("0")[1]
    for index, mark in enumerate(entries):
        name = shortened(mark.label, measure, longest)
        width, last_row = measure(name)[0], top + 2 * line > room.bottom
        reserved = 5 * line * (last_row and index < len(entries) - 1)
        if left > room.left and left + _SWATCH + 5 + width > room.right - reserved:
            if last_row:
                rest = f"and {len(entries) - index} more"
                texts.append(Text(Box(left, top, left + measure(rest)[0], top + line), rest))
                break
            left, top = room.left, top + line
        swatches.append(_swatch(mark, left, top + line / 2))
        left += _SWATCH + 5
        texts.append(Text(Box(left, top, left + width, top + line), name))
        left += width + _GAP
    return swatches, texts, top + line + 2 - room.top if entries else 0


def _swatch(key: Key, left: float, y: float) -> Shape:
    (label, colour, swatch, opacity), ends = key, [left + 1, left + _SWATCH - 1]
    if swatch == "area":
        return Bars(ends[:1], ends[1:], [y - 4], colour, label, [y + 4], opacity)
    if swatch == "dot":
        return Dots([left + _SWATCH / 2], [y], colour, label, opacity=opacity)
    dashed = swatch == "dashed"
    return Line(ends, [y, y], colour, label, dashed, 2 if dashed else 2.5, opacity)


def lay_out(chart: Chart, x: Scale, y: Scale, placer: Placer) -> tuple[list[Shape], list[Text]]:
    """The chart's marks in pixels. Dots are all in view, and other shapes need clipping."""
    shapes: list[Shape] = []
    labels: list[Label] = []
    masses: list[Mass] = []
    for mark in chart.marks:
        match mark:
            case Line():
                shapes += _runs(mark, x, y)
            case Band():
                shapes.append(_band(mark, x, y))
            case Bars():
                shapes.append(_bars(mark, x, y))
            case Dots():
                across, up = np.broadcast_arrays(x.pixels(mark.x), y.pixels(mark.y))
                seen = x.shows(across) & y.shows(up)
                shapes.append(mark._replace(x=across[seen], y=up[seen]))
            case Interval():
                shapes += _interval(mark, x, y)
            case Rule():
                at, colour = x.pixel(mark.x), mark.colour
                shapes.append(Line([at, at], [y.stop, y.start], colour, dashed=True, width=1))
                labels.append(Label(at, y.stop + 10, mark.text, colour, "right", 4, plate=True))
            case Mass():
                masses.append(mark)
            case Label():
                labels += _label(mark, x, y, placer.measure)
    spikes, chances = _spikes(masses, x, y, placer)
    seen_labels = (each for each in chances + labels if x.shows(each.x) and y.shows(each.y))
    return shapes + spikes, [text for each in seen_labels if (text := placer.place(each))]


def _label(label: Label, x: Scale, y: Scale, measure: Measure) -> Iterator[Label]:
    at = x.pixel(label.x)
    if label.within:
        left, right = (min(max(x.pixel(end), x.start), x.stop) for end in label.within)
        half = measure(label.text)[0] / 2 + 1
        if right - left < 2 * half:
            return
        at = min(max(at, left + half), right - half)
    yield label._replace(x=at, y=y.pixel(label.y))


def _runs(line: Line, x: Scale, y: Scale) -> Iterator[Line]:
    """The stretches between gaps."""
    across, up = np.asarray(line.x, float), np.asarray(line.y, float)
    if across.shape != up.shape:
        across, up = np.broadcast_arrays(across, up)
    if line.steps:
        across, up = across.repeat(2)[1:], up.repeat(2)[:-1]
    start = 0
    for stop in (*np.isnan(up).nonzero()[0].tolist(), up.size):
        if stop - start > 1:
            yield line._replace(x=x.pixels(across[start:stop]), y=y.pixels(up[start:stop]))
        start = stop + 1


def _band(band: Band, x: Scale, y: Scale) -> Band:
    """Its sides are arrays as long as `x`, but a level bottom stays one number."""
    across, high = np.broadcast_arrays(x.pixels(band.x), y.pixels(band.high))
    low = y.pixels(band.low)
    if band.steps:
        across, high = across.repeat(2)[1:], high.repeat(2)[:-1]
        low = low.repeat(2)[:-1] if low.ndim else low
    ranges = [(-math.inf, math.inf, band.opacity)] if band.ranges is None else band.ranges
    shaded = [(x.pixel(start), x.pixel(stop), opacity) for start, stop, opacity in ranges]
    return Band(across, low, high, band.colour, ranges=shaded)


def _bars(bars: Bars, x: Scale, y: Scale) -> Bars:
    left, right, top, bottom = np.broadcast_arrays(*np.atleast_1d(*bars[:3], bars.bottom))
    top, bottom = y.pixels(top), y.pixels(bottom)
    if bars.thickest:
        spare = (bottom - top - bars.thickest).clip(0) / 2
        top, bottom = top + spare, bottom - spare
    return Bars(x.pixels(left), x.pixels(right), top, bars.colour, "", bottom, bars.opacity)


def _interval(mark: Interval, x: Scale, y: Scale) -> Iterator[Shape]:
    level, centre = y.pixel(mark.y), x.pixel(mark.centre)
    lines = [((mark.low, mark.high), 1.5), (mark.inner, 6)] if mark.inner else []
    for ends, width in lines or [((mark.low, mark.high), 3)]:
        yield Line([x.pixel(end) for end in ends], [level, level], mark.colour, width=width)
    if x.shows(centre) and y.shows(level):
        yield Dots([centre], [level], "text" if mark.inner else mark.colour, size=8)
        yield Dots([centre], [level], "surface", size=4.5)


def _spikes(
    masses: list[Mass], x: Scale, y: Scale, placer: Placer
) -> tuple[list[Shape], list[Label]]:
    """Masses at one place stand side by side, so that none hides another."""
    shapes: list[Shape] = []
    labels: list[Label] = []
    places = [x.pixel(mass.x) for mass in masses]
    sharing, drawn = Counter(map(round, places)), Counter[int]()
    one_prior = len({(mass.colour, mass.room) for mass in masses}) == 1
    for mass, at in zip(masses, places, strict=True):
        base, top = map(y.pixel, mass.room or (max(y.low, 0), y.high))
        tip = base + (top - base) * (0.2 + 0.65 * mass.probability)
        chance = percent(mass.probability)
        whole = f"{chance} at exactly {exact(mass.x)}"
        if at < x.start - 1:
            labels.append(Label(x.start, tip, f"← {whole}", mass.colour, "right"))
        elif at > x.stop + 1:
            labels.append(Label(x.stop, tip, f"{whole} →", mass.colour, "left"))
        else:
            others, turn = sharing[round(at)] - 1, drawn[round(at)]
            drawn[round(at)] += 1
            width = min(_BETWEEN_SPIKES * others, _WIDEST_SPIKES)
            first = min(max(at - width / 2, x.start), x.stop - width)
            at = first + width * turn / (others or 1)
            shapes.append(Line([at, at], [base, tip], mass.colour, width=3))
            shapes.append(Dots([at], [tip], mass.colour, size=8))
            placer.avoid(Box(at - 4, tip - 4, at + 4, base))
            side: Side = "above" if not others else "left" if 2 * turn < others else "right"
            text, gap = whole if one_prior else chance, width / 2 + 5
            labels.append(Label(first + width / 2, tip, text, mass.colour, side, gap, plate=True))
    return shapes, labels if len(labels) <= _MOST_LABELLED_MASSES else []
