import numpy as np
import pytest

import elicitor as el
from elicitor.presentation.chart import Axis, Chart, Interval, Rule, rows_axis
from elicitor.presentation.chart import Line as Curve
from elicitor.presentation.densities import Density, overlaid
from elicitor.reporting.figures import draw_chart
from elicitor.reporting.marks import Area, Dot, Line, Text


def drawn(priors, axis):
    densities = [Density(prior, axis) for prior in priors]
    marks = (mark for each in densities for mark in each.marks())
    return draw_chart(overlaid("", axis, densities).add(*marks))


def places(drawing):
    return {mark.text: mark.x for mark in drawing.marks if isinstance(mark, Text)}


def curves(drawing):
    return [mark for mark in drawing.marks if isinstance(mark, Line) and len(mark.points) > 2]


def test_a_density_peaks_over_its_mode():
    drawing = drawn([el.Gamma(7, 2)], Axis((0, 10)))
    [curve], ticks = curves(drawing), places(drawing)
    peak = min(curve.points, key=lambda point: point[1])[0]
    assert peak == pytest.approx((ticks["2"] + ticks["4"]) / 2, abs=2)


def test_an_interval_ends_at_its_quantiles():
    chart = Chart("", Axis((0.5, 2000), log=True), rows_axis(["A"]))
    drawing = draw_chart(chart.add(Interval(0, 1, 10, 1000, inner=(5, 50))))
    ticks = places(drawing)
    assert next(m.x for m in drawing.marks if isinstance(m, Dot)) == pytest.approx(ticks["10"])
    thin, thick = [mark for mark in drawing.marks if isinstance(mark, Line)][-2:]
    assert [x for x, _ in thin.points] == pytest.approx([ticks["1"], ticks["1000"]])
    assert thick.width > 2 * thin.width


def test_one_very_sure_expert_does_not_flatten_the_others():
    drawing = drawn([el.Normal(0, 1), el.Normal(1, 1), el.Normal(0, 0.001)], Axis((-4, 4)))
    assert np.ptp([y for _, y in curves(drawing)[0].points]) > drawing.height / 10
    assert "Tall peaks are cut off" in places(drawing)


def test_a_line_is_cut_where_it_crosses_an_edge():
    chart = Chart("", Axis((0, 10)), Axis((0, 1), names={})).add(Curve([0, 4, 8], [0, 2, 0]))
    drawing = draw_chart(chart)
    rising, falling = [mark for mark in drawing.marks if isinstance(mark, Line)][-2:]
    ends = [x for line in (rising, falling) for x, _ in line.points]
    assert ends == pytest.approx([places(drawing)[tick] for tick in "0268"], abs=0.1)


def test_a_point_mass_is_labelled_at_its_value():
    prior = el.Mixture([el.PointMass(4), el.Gamma(7, 2)], [0.3, 0.7])
    texts = places(drawn([prior], Axis((0, 10))))
    assert texts["30% at exactly 4"] == pytest.approx(texts["4"])


def test_a_charts_palette_keeps_its_picture_and_its_commonest_colours(monkeypatch):
    from PySide6.QtGui import QImage

    from elicitor.reporting.pages import fonts, painting

    def pixels():
        image = QImage.fromData(painting.to_png(fonts.Fonts(), drawing))
        full = image.convertToFormat(QImage.Format.Format_RGB32)
        return image.colorCount(), np.frombuffer(full.constBits(), np.uint8).astype(int)

    drawing = drawn([el.Gamma(7, 2), el.Normal(5, 1), el.Uniform(1, 3)], Axis((0, 10)))
    colours, indexed = pixels()
    monkeypatch.setattr(painting, "_MOST_COLOURS", 0)
    none, whole = pixels()
    assert (colours, none) == (256, 0)
    assert np.mean(indexed == whole) > 0.995
    assert np.abs(indexed - whole).max() < 64


def test_no_grid_line_strikes_out_the_name_of_a_rule():
    chart = Chart("", Axis((0, 100)), Axis((0, 1.04), percent=True)).add(Rule(60, "60 months"))
    marks = draw_chart(chart).marks
    [name] = (mark for mark in marks if isinstance(mark, Text) and mark.text == "60 months")
    [plate] = (mark for mark in marks if isinstance(mark, Area))
    (left, top), _, (right, foot), _ = plate.points
    assert left < name.x < right and top < name.y < foot
