import json
import re
import threading

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton
from scipy import stats

import elicitor as el
from elicitor.fitting.answers import Quantiles
from elicitor.gui.panel import view as panel_view
from elicitor.gui.panel.view import PanelView
from elicitor.io.tables import read_table
from elicitor.locate import resource
from elicitor.study import edits, protocol
from elicitor.study.editor import Editor
from elicitor.study.file import load
from elicitor.study.fits import fit_response
from elicitor.study.items.describing import add_described
from elicitor.study.model import Slot
from elicitor.study.pooling import Pooling
from tests.gui.driving import choose, click, enter_cell, find, settle, words
from tests.gui.workshops import invented_workshop

EXAMPLE = load(resource("examples", "panel.elicit")).study


@pytest.fixture
def opened(session, shown):
    def open_study(study=EXAMPLE):
        session.load(Editor(study))
        view = shown(PanelView(session), (1280, 660))
        settle(view)
        return view

    return open_study


def texts(view, table, column):
    settle(view)
    grid = find(view, table)
    return [grid.item(row, column).text() for row in range(grid.rowCount())]


def shares(view):
    return texts(view, "Experts in the pool", 3)


def tick(view, row):
    members = view.controls.members
    box = members.visualItemRect(members.item(row, 0))
    QTest.mouseClick(
        members.viewport(), Qt.LeftButton, pos=QPoint(box.left() + 10, box.center().y())
    )


def legend(plot):
    return [entry[0] for entry in plot.drawn.legend]


def test_densities_and_intervals_show_every_expert_and_round(opened):
    view = opened()
    assert legend(view.densities) == [*(e.name for e in EXAMPLE.experts), "Consensus", "Pool"]
    assert "The consensus has median 55%" in words(view) and "successes" in words(view)
    assert len(re.findall(r"90% interval [\d.]+ to [\d.]+%", words(view))) == 2
    marks = len(view.densities.drawn.marks)
    click(view, "Earlier rounds")
    assert len(view.densities.drawn.marks) == marks + 6
    click(view, "Intervals")
    assert legend(view.intervals) == ["Round 1", "Round 2"]
    view.session.select(Slot("q1", "e1", "r1"))
    assert float(texts(view, "Experts in the pool", 1)[2]) == pytest.approx(38, abs=0.5)


def test_a_large_panels_intervals_scroll_under_the_pool(opened, tmp_path):
    rows = (f"q,E{n},{n},{n + 9}\n" for n in range(60))
    (path := tmp_path / "t.csv").write_text("quantity,expert,5%,95%\n" + "".join(rows))
    view = opened(el.import_study(path))
    click(view, "Intervals")

    def labels():
        return list(view.intervals.drawn.y.names.values())

    assert labels()[:2] == ["Pool", "E0"] and "E59" not in labels()
    QTest.keyClick(find(view, "Scroll the experts"), Qt.Key_End)
    assert (labels()[0], labels()[-1]) == ("Pool", "E59")


def test_weights_are_typed_and_experts_left_out_each_in_one_undo_step(opened):
    view = opened()
    choose(view, "Weights", "Set weights")
    settle(view)
    enter_cell(view.controls.members, 0, 2, "4")
    assert shares(view) == ["50%", "12.5%", "12.5%", "12.5%", "12.5%"]
    enter_cell(view.controls.members, 0, 2, "-1")
    assert "from 0 up" in words(view) and texts(view, "Experts in the pool", 2)[0] == "4"
    tick(view, 0)
    assert shares(view) == ["", "25%", "25%", "25%", "25%"]
    for _ in range(3):
        view.session.undo()
    assert view.session.study == EXAMPLE and shares(view) == ["20%"] * 5


def test_the_pool_can_replace_the_consensus_and_be_used_everywhere(opened):
    view = opened()
    choose(view, "Pool", "Logarithmic")
    choose(view, "Prior to export and report", "Export and report the pool")
    study = view.session.study
    assert el.final_prior(study, study.quantities[0]).prior.family_key == "beta"
    assert {q.pooling.method for q in study.quantities} == {"logarithmic"}
    assert [q.pooling.over_consensus for q in study.quantities[:2]] == [True, False]


def test_weights_go_to_every_quantity_unless_one_is_set_apart(opened):
    view = opened()

    def weightings():
        return [quantity.pooling.weighting for quantity in view.session.study.quantities]

    choose(view, "Weights", "Global weights")
    assert set(weightings()) == {"global"}
    click(view, "For all quantities")
    choose(view, "Weights", "Equal weights")
    assert weightings()[0] == "equal" and set(weightings()[1:]) == {"global"}
    click(view, "For all quantities")
    assert set(weightings()) == {"equal"}


def test_related_quantities_take_the_weights_too(opened):
    shares = add_described(EXAMPLE, "shares", {"name": "Grade", "categories": ["Mild", "Severe"]})
    view = opened(shares)
    choose(view, "Pool", "Quantile average")
    choose(view, "Weights", "Item weights")
    study = view.session.study
    assert {each.pooling.weighting for each in study.quantities} == {"item"}
    assert study.related[0].pooling == Pooling(weighting="global")
    assert find(view, "For all quantities").isChecked()


def test_an_expert_is_left_out_of_one_pool_until_asked(opened):
    view = opened()
    tick(view, 0)
    assert [len(q.pooling.left_out) for q in view.session.study.quantities[:2]] == [1, 0]
    click(view, "Leave them out of every pool")
    assert {len(q.pooling.left_out) for q in view.session.study.quantities} == {1}


def test_putting_an_expert_back_forgets_why_they_were_left_out(opened):
    pooling = Pooling(left_out=("e1",)).explaining("e1", "A conflict of interest")
    view = opened(edits.edit_quantity(EXAMPLE, "q1", pooling=pooling))
    tick(view, 0)
    assert view.session.quantity.pooling == Pooling()


def test_misses_are_shown_and_one_choice_refits_everyone(opened):
    skewed = Quantiles((0.05, 0.5, 0.95), (10, 12, 80))
    view = opened(edits.edit_response(EXAMPLE, Slot("q1", "e2", "r2"), answer=skewed))
    choose(view, "Fit for every expert", "Beta")
    settle(view)
    assert "in 100 for “Ecologist 2”" in words(view)
    choose(view, "Fit for every expert", "Priors that agree")
    settle(view)
    assert float(texts(view, "Experts in the pool", 1)[1]) == pytest.approx(12, abs=0.5)
    assert "The fit misses" not in words(view)
    view.session.select(Slot("q1", "e1", "r1"))
    settle(view)
    choose(view, "Fit for every expert", "Logit")
    assert "Round 1 is closed" in words(view)


def test_scores_and_influence(opened, dialogs, tmp_path):
    view = opened()
    choose(view, "Weights", "Global weights")
    click(view, "Scores")
    assert texts(view, "Experts' scores", 4) == shares(view)
    click(view, "Hide names")
    assert texts(view, "Experts' scores", 0)[0] == "Expert A"
    dialogs.answer(tmp_path / "scores.csv")
    click(view, "Save scores…")
    assert read_table(tmp_path / "scores.csv").rows[1].cells[:2] == ("Expert A", "10")
    click(view, "Leave one out")
    left_out = texts(view, "The pool without each expert", 0)
    assert left_out[0] == "Nobody" and sorted(left_out[1:]) == [f"Expert {x}" for x in "ABCDE"]


@pytest.mark.parametrize(("quantity", "private"), [("q1", "r2"), ("q2", "r1")])
def test_nothing_shows_until_the_answers_are_revealed(opened, quantity, private):
    view = opened(protocol.conceal(EXAMPLE, quantity, private))
    view.session.select(Slot(quantity, "e1", "r2"))
    settle(view)
    assert not view.densities.isVisible() and "Median" not in words(view)
    click(view, "Reveal the answers")
    assert shares(view) == ["20%"] * 5
    view.session.undo()
    assert not view.controls.isVisible()


def test_a_hidden_earlier_round_is_not_drawn(opened):
    view = opened(protocol.conceal(EXAMPLE, "q1", "r1"))
    assert {round_ for rounds in view.snapshot.priors.values() for round_ in rounds} == {"r2"}


def test_a_bad_answer_is_named_as_plain_text_until_left_out(opened):
    study = edits.edit_expert(EXAMPLE, "e2", name="<b>Zoë 王")
    bad = Quantiles((0.25, 0.75), (60, 50))
    view = opened(edits.edit_response(study, Slot("q1", "e2", "r2"), answer=bad))
    assert "<b>Zoë 王 has no prior to pool" in words(view)
    assert find(view, "Export this pool", QAbstractButton).isEnabled()
    assert shares(view) == ["25%", "", "25%", "25%", "25%"]
    tick(view, 1)
    assert "has no prior to pool" not in words(view)


def test_empty_states(opened, session):
    view = opened(replace(EXAMPLE, quantities=(replace(EXAMPLE.quantities[0], responses=()),)))
    assert "nobody has finished" in words(view)
    click(view, "Scores")
    settle(view)
    assert "needs seed questions" in words(view)
    session.load(Editor(el.new_study("Alone").study))
    assert "Compare and pool several experts" in words(view)


def test_long_work_can_be_cancelled_and_started_again(opened, monkeypatch, qtbot):
    view, release, real = opened(), threading.Event(), panel_view.take_snapshot
    monkeypatch.setattr(panel_view, "take_snapshot", lambda *a: release.wait(20) and real(*a))
    tick(view, 0)
    qtbot.waitUntil(lambda: "Fitting and pooling…" in words(view))
    click(view, "Cancel")
    release.set()
    assert shares(view)[0] == "20%"
    click(view, "Start again")
    assert shares(view)[0] == ""


def test_no_other_pool_stands_in_while_one_is_awaited(session, opened, monkeypatch):
    view, release, real = opened(), threading.Event(), panel_view.take_snapshot
    monkeypatch.setattr(panel_view, "take_snapshot", lambda *a: release.wait(20) and real(*a))
    controls = [find(view, name) for name in ("Experts in the pool", "Export this pool")]
    session.select(replace(session.slot, quantity=EXAMPLE.quantities[1].id))
    assert not any(each.isEnabled() for each in controls)
    session.load(Editor(invented_workshop(3)))
    assert "Median" not in words(view) and not view.densities.drawn.legend
    assert view.controls.members.rowCount() == 0
    release.set()
    assert shares(view) == ["33.3%"] * 3 and all(each.isEnabled() for each in controls)


def test_from_excalibur_to_rbest(window, dialogs, shared_data, tmp_path):
    dialogs.answer(dtt := shared_data / "excalibur" / "Erie Carps.dtt")
    click(window, "Import judgements…")
    settle(window)
    assert "by 11 experts on 79 quantities, 15 with true values" in words(window)
    click(window, "Import")
    settle(window)
    choose(window, "Weights", "Global weights")
    settle(window)
    click(window, "Export this pool")
    settle(window)
    targets = find(window, "Language")
    (rbest,) = targets.findItems("RBesT (JSON)", Qt.MatchExactly)
    QTest.mouseClick(targets.viewport(), Qt.LeftButton, pos=targets.visualItemRect(rbest).center())
    settle(window)
    dialogs.answer(tmp_path / "pool.json")
    click(window, "Save…")
    settle(window)
    weights, shapes, rates = np.array(json.loads((tmp_path / "pool.json").read_text())["comp"])
    experts = np.array([expert.weight for expert in el.score(dtt).experts])
    quantity = window.session.quantity
    priors = [fit_response(quantity, response).prior for response in quantity.responses]
    for value in (0.005, 1, 4, 15):
        exported = weights @ stats.gamma.cdf(value, shapes, scale=1 / rates)
        assert exported == pytest.approx(experts @ [p.cdf(value) for p in priors], abs=1e-5)
