import math
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from elicitor.presentation.chart import Axis, Band, Chart, Dots, Label, Line, Mass, rows_axis
from elicitor.presentation.labels import Box, Placer, shortened
from elicitor.presentation.layout import lay_out, legend, settled, tick_labels
from elicitor.presentation.scale import Scale

ROOM = Box(0, 0, 400, 200)
UNIT = Axis((0, 1))


def measure(text):
    return 7 * len(text), 16


def laid_out(*marks, x=UNIT):
    chart = settled(Chart("", x, UNIT, list(marks)))
    across = Scale(*chart.x.span, ROOM.left, ROOM.right, x.log)
    return lay_out(chart, across, Scale(0, 1, ROOM.bottom, ROOM.top), Placer(ROOM, measure))


def assert_clear(texts, room=ROOM):
    for box, *_ in texts:
        assert room.left <= box.left and box.right <= room.right + 1e-9
        assert room.top <= box.top and box.bottom <= room.bottom + 1e-9
    for a, b in combinations((text.box for text in texts), 2):
        assert a.right <= b.left or b.right <= a.left or a.bottom <= b.top or b.bottom <= a.top


shares = st.floats(0, 1)
sides = st.sampled_from(["centre", "above", "below", "left", "right"])
labels = st.builds(
    Label,
    shares,
    shares,
    st.text("ab ", min_size=1, max_size=90),
    side=sides,
    gap=st.floats(0, 20),
    within=st.none() | st.tuples(shares, shares).map(sorted).map(tuple),
)
masses = st.builds(Mass, st.floats(-1, 2), shares, st.integers(0, 3))


@given(st.lists(labels | masses, max_size=25))
def test_no_text_is_clipped_or_overprinted(marks):
    assert_clear(laid_out(*marks)[1])


def test_labels_at_one_point_are_stacked_and_one_that_is_alone_stays_put():
    _, (first, second, alone) = laid_out(
        Label(0.5, 0.5, "one", side="above"),
        Label(0.5, 0.5, "two", side="above"),
        Label(0.1, 0.5, "three"),
    )
    assert first.box == Box(189.5, 84, 210.5, 100)
    assert second.box == Box(189.5, 67, 210.5, 83)
    assert alone.box == Box(22.5, 92, 57.5, 108)


def test_a_label_keeps_within_its_range_or_is_left_out():
    _, [text] = laid_out(
        Label(0.5, 0.5, "fits", within=(0.2, 0.5)), Label(0.7, 0.5, "too long", within=(0.7, 0.8))
    )
    assert text.text == "fits" and 80 < text.box.left < text.box.right < 200


def test_steps_hold_each_height_until_the_next_value():
    times, alive = [0, 0.25, 1], np.array([1, 0.5, 0.25])
    (band, line), _ = laid_out(
        Band(times, alive / 2, alive, steps=True), Line(times, alive, steps=True)
    )
    assert line.x.tolist() == band.x.tolist() == [0, 100, 100, 400, 400]
    assert line.y.tolist() == band.high.tolist() == [0, 0, 100, 100, 150]
    assert band.low.tolist() == [100, 100, 150, 150, 175]


def test_a_nan_leaves_a_gap():
    shapes, _ = laid_out(Line(np.linspace(0, 1, 5), [0, 1, math.nan, 1, 0]))
    assert [shape.x.tolist() for shape in shapes] == [[0, 100], [300, 400]]


@pytest.mark.parametrize("place", [0, 0.5, 1])
def test_masses_at_one_value_stand_side_by_side_within_the_chart(place):
    shapes, texts = laid_out(Mass(place, 0.9, 0), Mass(place, 0.3, 2))
    first, second = (shape.x[0] for shape in shapes if isinstance(shape, Dots))
    assert 0 <= first <= second - 4 <= 396
    assert (first + second) / 2 == pytest.approx(400 * place, abs=3)
    assert [text.text for text in texts] == ["90%", "30%"]


def test_a_mass_that_a_log_axis_cannot_reach_is_noted_at_its_edge():
    shapes, [note] = laid_out(Mass(0, 0.25), x=Axis((0.1, 10), log=True))
    assert not shapes
    assert (note.text, note.box.left) == ("← 25% at exactly 0", 0)


@given(st.floats(-1e9, 1e9), st.floats(1e-3, 1e9), st.integers(120, 1500))
def test_tick_labels_never_touch(low, width, length):
    ticks = tick_labels(Axis((low, low + width)), length, measure, across=True, widest=length)
    ends = [((x - low) / width * length, measure(text)[0] / 2) for x, text in ticks.items()]
    assert all(a + half_a <= b - half_b for (a, half_a), (b, half_b) in combinations(ends, 2))


def test_25_rows_are_all_named_and_a_legend_counts_what_it_leaves_out():
    letters = [f"Expert {chr(65 + row)}" for row in range(25)]
    named = tick_labels(rows_axis(letters), 400, measure, across=False, widest=130)
    assert list(named.values()) == letters
    chart = Chart("", UNIT).add(*(Line([0, 1], 0, n, name) for n, name in enumerate(letters)))
    room = ROOM._replace(bottom=49)
    swatches, texts, _ = legend(chart.legend, measure, room)
    assert_clear(texts, room)
    assert texts[-1].text == f"and {25 - len(swatches)} more"


@given(st.text(max_size=300), st.integers(7, 500))
def test_shortened_text_fits_on_one_line(text, width):
    line = shortened(text, measure, width)
    assert measure(line)[0] <= width and "\n" not in line
    assert " ".join(text.split()).startswith(line.removesuffix("…"))


@pytest.mark.parametrize("count", [1, 2, 5])
def test_a_long_name_stands_clear_of_the_dots_on_its_row(count):
    names = {-row: f"Share infested and chance of escape {row}" for row in range(count)}
    chart = settled(Chart("", UNIT, Axis((0.65 - count, 0.95), names=names)))
    across, heights = Scale(0, 1, 0, 400), Scale(*chart.y.span, ROOM.bottom, ROOM.top)
    texts = lay_out(chart, across, heights, Placer(ROOM, measure))[-1]
    assert_clear(texts)
    for text, row in zip(texts, names, strict=True):
        assert 4 <= heights.pixel(row) - text.box.bottom <= 10


@pytest.mark.parametrize("count", [1, 3, 4])
def test_a_legend_cuts_long_names_short_only_to_make_room(count):
    names = [f"{n}: constant hazard, with its 95% limits" for n in range(count)]
    chart = Chart("", UNIT).add(*(Line([0, 1], 0, n, name) for n, name in enumerate(names)))
    room = Box(0, 0, 600, 49)
    swatches, texts, _ = legend(chart.legend, measure, room)
    assert_clear(texts, room)
    assert len(swatches) == count
    assert ([text.text for text in texts] == names) == (count < 4)


def test_a_name_on_a_row_hides_the_lines_behind_it():
    chart = settled(
        Chart("", UNIT, Axis((0, 1), names={0.5: "Share infested and chance of escape"}))
    )
    assert chart.marks[0].plate
