import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from scipy import stats

import elicitor as el
from elicitor.fitting.answers import Quantiles, Stated
from elicitor.gui.prediction.results import ResultsView
from elicitor.gui.prediction.scales import ScalesView
from elicitor.study.editor import Editor
from elicitor.study.model import Quantity, Response, Study
from tests.gui.driving import choose, drag_handle, enter, find, settle, settled_words


@pytest.fixture
def predict(session, shown):
    def on(prior, *bounds, units="", page=ResultsView):
        response = Response("e1", "r1", Stated(prior) if prior else Quantiles())
        quantity = Quantity("q1", "", units, el.Bounds(*bounds), responses=(response,))
        session.load(Editor(Study(quantities=(quantity,))))
        return shown(page(session))

    return on


def test_a_percentage_is_predicted_out_of_100_cases(predict):
    view = predict(el.affine(el.Beta(25, 19), 0, 100), 0, 100, units="%")
    assert "Out of 100 cases, expect about 57. The chance of 39 to 74" in settled_words(view)
    enter(view, "Out of", "20")
    enter(view, "Of what", "<b>birds")
    assert "Out of 20 <b>birds, expect about 11." in settled_words(view)


def test_the_threshold_is_typed_dragged_and_nudged(predict):
    view, exact = predict(el.Beta(25, 19), 0, 1), stats.betabinom(100, 25, 19)
    enter(view, "At least", "65")
    assert f"65 or more is {100 * exact.sf(64):.1f}%" in settled_words(view)
    drag_handle(view.plot, "threshold", 50)
    settle(view)
    QTest.keyClick(view.plot, Qt.Key.Key_Right)
    assert f"51 or more is {100 * exact.sf(50):.1f}%" in settled_words(view)


def test_the_prediction_follows_the_prior(predict, session):
    view = predict(el.Beta(25, 19), 0, 1)
    settle(view)
    session.edit_response("", False, answer=Stated(el.Beta(200, 800)))
    assert "expect about 20." in settled_words(view)


def test_a_measurement_asks_for_its_sd(predict, session):
    view = predict(el.Normal(50, 3), units="kg")
    assert "expect" not in settled_words(view).lower()
    enter(view, "Sd of one measurement", "4")
    assert "The chance of 40.2 to 59.8 kg is 95%" in settled_words(view)
    assert session.quantity.sigma == 4


def test_a_bad_size_is_explained(predict):
    view = predict(el.Beta(2, 2), 0, 1)
    enter(view, "Out of", "2.5")
    assert "whole number" in settled_words(view)


def test_a_vague_logit_shows_what_it_says(predict):
    view = predict(el.Normal(0, 10), page=ScalesView)
    assert "64.6% of the prior is below 1% or above 99%" in settled_words(view)


def test_a_percentage_has_the_odds_of_its_proportion(predict):
    view = predict(el.affine(el.Beta(1, 1), 0, 100), 0, 100, page=ScalesView)
    choose(view, "Scale", "Probability → odds")
    assert "is 1. The central 95% runs from 0.0256 to 39." in settled_words(view)


@pytest.mark.parametrize(
    ("prior", "bounds"),
    [
        (None, ()),
        (el.Improper("inverse"), (0,)),
        (el.Gamma(0.001, 0.001), (0,)),
        (el.StudentT(1, 0, 1000), ()),
        (el.PointMass(0.5), (0, 1)),
        (el.Mixture([el.PointMass(0), el.Beta(0.1, 0.1)], [0.5, 0.5]), (0, 1)),
    ],
)
def test_every_choice_draws_something_for_an_awkward_prior(predict, session, prior, bounds):
    for page, name in ((ResultsView, "What to predict"), (ScalesView, "Scale")):
        view = predict(prior, *bounds, page=page)
        session.edit_quantity("", sigma=1.0)
        plot = view.plot
        box = find(view, name)
        for _ in range(box.count()):
            assert "nan" not in settled_words(view).split()
            assert plot.drawn.marks or plot.drawn.message
            QTest.keyClick(box, Qt.Key.Key_Down)
