import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

import elicitor as el
from elicitor.fitting.answers import Stated, TwoToOne
from elicitor.gui.mixture.view import MixtureView
from elicitor.study.editor import Editor
from elicitor.study.model import Quantity, Response, Round, Study
from tests.gui.driving import choose, click, drag_handle, enter, find, settle, words

UNIT = el.Bounds(0, 1)


@pytest.fixture
def build(session, shown):
    def on(answer, bounds=UNIT, closed=False):
        answer = Stated(answer) if isinstance(answer, el.Prior) else answer
        quantity = Quantity("q1", "theta", bounds=bounds, responses=(Response("e1", "r1", answer),))
        session.load(Editor(Study(quantities=(quantity,), rounds=(Round("r1", closed=closed),))))
        return shown(MixtureView(session))

    return on


def test_a_chance_of_no_effect_takes_one_click_and_one_undo(build, session):
    view = build(TwoToOne(3, 7), el.Bounds())
    click(view, "+ No effect")
    assert session.prior == el.Mixture([el.Normal(5, 2), el.PointMass(0)], [0.7, 0.3])
    assert session.component == 0
    enter(view, "Weight of No effect", "45")
    assert session.prior.atoms == {0: 0.45}
    session.undo()
    session.undo()
    assert session.response.answer == TwoToOne(3, 7)


def test_robustifying_shows_each_sample_size_by_name(build, session):
    view = build(el.Beta(10, 2))
    click(view, "Robustify")
    settle(view)
    assert session.prior == el.Mixture([el.Beta(10, 2), el.Beta(1, 1)], [0.8, 0.2])
    assert "ELIR 7.65 · Moments 3.16 · Morita 8.4" in words(view)


def test_a_diverging_elir_is_words_and_not_a_number(build):
    view = build(el.Mixture([el.Beta(0.5, 2), el.Beta(9, 2)], [0.5, 0.5]))
    settle(view)
    assert "ELIR none" in words(view)
    assert "diverges" in words(view)


def test_a_mixture_of_families_is_typed_with_its_weights_in_turn(build, session):
    view = build(el.Beta(3, 12))
    click(view, "+ Typed")
    choose(view, "Component’s kind", "Logit-normal")
    enter(view, "Mu", "0,5")
    enter(view, "Sigma", "2")
    click(view, "Robustify")
    enter(view, "Weight of Component 1", "50")
    enter(view, "Weight of Component 2", "30%")
    parts = [el.Beta(3, 12), el.LogitNormal(0.5, 2), el.Beta(1, 1)]
    assert session.prior == el.Mixture(parts, [0.5, 0.3, 0.2])


def test_sliding_a_weight_is_live_and_one_step(build, session):
    prior = el.Mixture([el.Beta(2, 9), el.Beta(9, 2), el.Beta(1, 1)], [0.5, 0.4, 0.1])
    slider = find(build(prior), "Slide: Weight of Component 1")
    start = slider.rect().center()
    QTest.mousePress(slider, Qt.MouseButton.LeftButton, pos=start)
    for step in (10, 20, 30):
        QTest.mouseMove(slider, start + QPoint(step, 0))
    assert session.dragging
    QTest.mouseRelease(slider, Qt.MouseButton.LeftButton, pos=start + QPoint(30, 0))
    first, second, third = session.prior.weights
    assert (first > 0.6, second / third, session.dragging) == (True, pytest.approx(4), False)
    QTest.keyClick(slider, Qt.Key.Key_Left)
    assert session.prior.weights[0] == pytest.approx(first - 0.01)
    session.undo()
    session.undo()
    assert session.prior == prior


def test_typed_components_and_point_masses_are_dragged(build, session):
    view = build(el.Mixture([el.Normal(5, 2), el.PointMass(0)], [0.7, 0.3]), el.Bounds())
    drag_handle(view.plot, (0, "centre"), 6.5)
    drag_handle(view.plot, (1, "centre"), 1)
    assert session.prior.components == (el.Normal(6.5, 2), el.PointMass(1))
    click(view, "Component 1")
    drag_handle(view.plot, (0, "spread"), 7.5)
    assert session.prior.components[0].ppf([0.5, 0.85]) == pytest.approx([6.5, 7.5], abs=0.01)
    assert len(session.editor.history) == 3


def test_an_elicited_component_is_handed_to_the_main_plot(build, session):
    view = build(el.Beta(3, 12))
    click(view, "+ Elicited")
    assert (session.component, session.prior) == (1, None)
    click(view, "Component 1")
    assert session.component == 0
    click(view, "Remove Component 2")
    assert session.response.answer == Stated(el.Beta(3, 12))
    choose(view, "Component’s kind", "Elicited")
    assert session.response.answer.values[2] == pytest.approx(el.Beta(3, 12).ppf(0.5), abs=1e-3)


@pytest.mark.parametrize(
    ("field", "text", "message"),
    [
        ("Alpha", "-1", "above 0"),
        ("Alpha", "", "blank"),
        ("Alpha", "1e300", "beyond the sizes"),
        ("Weight of Vague", "120", "120%"),
    ],
)
def test_bad_input_changes_nothing(build, session, field, text, message):
    view = build(el.Beta(3, 12))
    click(view, "Robustify")
    before = session.study
    enter(view, field, text)
    assert message in words(view)
    assert session.study == before


def test_a_closed_round_is_not_changed(build, session):
    view = build(el.Beta(3, 12), closed=True)
    click(view, "Robustify")
    assert "closed" in words(view)
    assert session.prior == el.Beta(3, 12)


def test_an_improper_prior_is_not_mixed(build, session):
    view = build(el.Improper("flat"), el.Bounds())
    for action in ("+ No effect", "+ Typed", "Robustify"):
        click(view, action)
        assert not session.prior.proper


def test_an_approximation_is_shown_before_it_is_used(build, session):
    view = build(original := el.LogitNormal(-2, 1.5))
    click(view, "Approximate")
    settle(view)
    assert "Beta components" in words(view)
    assert session.prior == original
    click(view, "Use it")
    x = np.linspace(0, 1, 200)
    assert {type(part) for part in session.prior.components} == {el.Beta}
    assert session.prior.cdf(x) == pytest.approx(original.cdf(x), abs=0.005)


def test_there_is_nothing_to_approximate_until_something_is_said(build):
    view = build(el.Quantiles())
    assert not find(view, "Approximate").isEnabled()
    click(view, "+ Typed")
    assert find(view, "Approximate").isEnabled()


def test_an_approximation_of_an_earlier_prior_is_withdrawn(build):
    view = build(el.LogitNormal(-2, 1.5))
    click(view, "Approximate")
    enter(view, "Mu", "1")
    settle(view)
    assert "Beta components" not in words(view)


def test_a_column_of_draws_becomes_the_prior(build, session, dialogs, tmp_path):
    random = np.random.default_rng(1)
    columns = np.c_[random.normal(50, 1, 2000), random.beta(10, 30, 2000)]
    np.savetxt(tmp_path / "draws.csv", columns, delimiter=",", header="mu,p", comments="")
    view = build(el.Beta(1, 1))
    dialogs.answer(tmp_path / "draws.csv")
    click(view, "Import draws…")
    settle(view)
    assert "beyond the bounds" in words(view)
    choose(view, "Parameter in the file", "p")
    settle(view)
    click(view, "Use it")
    assert session.prior.parameters == pytest.approx({"alpha": 10, "beta": 30}, rel=0.08)
    assert "2000 draws of “p” in draws.csv" in session.response.answer.source


def test_an_rbest_specification_is_opened(build, session, dialogs, tmp_path):
    (tmp_path / "map.json").write_text(
        '{"meta":{"dim":[3,2],"dimnames":[["w","a","b"],["inf","rob"]],"link":["identity"],'
        '"class":["betaMix","mix"],"likelihood":["binomial"]},"comp":[[0.8,0.2],[10,1],[30,1]]}'
    )
    view = build(el.Beta(1, 1))
    dialogs.answer(tmp_path / "map.json")
    click(view, "Open mixture…")
    settle(view)
    click(view, "Use it")
    assert session.prior == el.Mixture([el.Beta(10, 30), el.Beta(1, 1)], [0.8, 0.2])
