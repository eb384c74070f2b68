import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import elicitor as el
from elicitor.fitting.answers import MeanSd, Stated
from elicitor.gui.updating import posterior
from elicitor.locate import resource
from elicitor.study import file
from elicitor.study.editor import Editor
from elicitor.study.updating import suitable_kinds
from tests.gui.driving import choose, click, drag_handle, enter, find, go_to, handle, settle, words


@pytest.fixture
def session(window):
    return window.session


@pytest.fixture
def opened(session, window):
    def open_view(prior=None, bounds=(0, 1), example=None):
        if example:
            session.load(Editor(file.load(resource("examples", f"{example}.elicit")).study))
        else:
            session.edit_quantity("Bound", name="θ", bounds=el.Bounds(*bounds))
        if prior:
            session.edit_response("State", answer=Stated(prior))
        view = go_to(window, "Update")
        settle(view)
        return view

    return open_view


def cells(view, name="Prior and posterior"):
    settle(view)
    table = find(view, name)
    columns = range(table.columnCount())
    return [[table.item(r, c).text() for c in columns] for r in range(table.rowCount())]


def stages(view):
    return view.session.quantity.analysis.stages


@pytest.mark.parametrize("key", ["estimate", "amount"])
def test_a_handle_that_is_out_of_date_moves_no_other_data(opened, session, key):
    earlier = handle(opened(example="biased-coin").plot, key)
    opened(example="bird-survival")
    before = session.study
    earlier.moved(0.9, earlier.y, True)
    assert session.study is before


def test_typed_stages_become_a_new_prior_in_one_undo_step(opened, session):
    view = opened(el.Beta(1, 1))
    click(view, "Try some data")
    enter(view, "Trials", "29")
    enter(view, "Successes", "22")
    click(view, "Add a stage")
    enter(view, "Successes", "5")
    enter(view, "Trials", "10")
    assert [row[:2] for row in cells(view)][1:] == [
        ["After stage 1", "0.742"],
        ["Posterior", "0.683"],
    ]
    assert "exactly Beta(28, 13)" in words(view)
    click(view, "Use the posterior as a new prior")
    assert (session.prior, stages(view)) == (el.Beta(28, 13), ())
    assert "27 successes in 39 trials (hypothetical data)" in session.response.answer.source
    session.undo()
    choose(view, "Stage", "Stage 1")
    click(view, "Remove this stage")
    assert stages(view) == (el.Binomial(5, 10),)


def test_impossible_data_are_explained_and_accepted_once_they_fit(opened):
    view = opened(example="biased-coin")
    enter(view, "Successes", "30")
    assert "more successes (30) than trials (20)" in words(view)
    assert cells(view, "Mixture weights") == [["Fair", "90%", "73.6%"], ["Biased", "10%", "26.4%"]]
    enter(view, "Trials", "50")
    assert stages(view) == (el.Binomial(30, 50),)
    assert "more successes" not in words(view)


@pytest.mark.parametrize("whole", [1, 100])
def test_data_are_dragged_nudged_and_undone(opened, session, whole):
    view = opened(el.affine(el.Beta(2, 2), 0, whole), (0, whole))
    click(view, "Try some data")
    settle(view)
    click(view, "Real data")
    assert session.quantity.analysis.real
    plot = view.plot
    drag_handle(plot, "estimate", 0.3 * whole)
    settle(view)
    assert not session.quantity.analysis.real
    assert stages(view) == (el.Binomial(6, 20),)
    QTest.keyClick(plot, Qt.Key.Key_Right)
    settle(view)
    assert find(view, "Successes").text() == "7"
    drag_handle(plot, "amount", (handle(plot, "amount").x + 0.35 * whole) / 2)
    assert stages(view)[0].trials == pytest.approx(80, rel=0.25)
    assert stages(view)[0].estimate == pytest.approx(0.35, abs=0.01)
    session.undo()
    assert stages(view) == (el.Binomial(7, 20),)


def test_every_kind_of_data_can_be_dragged_both_ways(opened, session):
    view = opened(el.Gamma(8, 2), (0, None))
    plot = view.plot
    for kind in suitable_kinds(session.quantity):
        choose(view, "Kind of data", kind.title)
        settle(view)
        drag_handle(plot, "estimate", 5)
        settle(view)
        assert stages(view)[0].estimate == pytest.approx(5, abs=0.25)
        before = stages(view)[0].confidence[0].sd
        drag_handle(plot, "amount", (handle(plot, "amount").x + 5) / 2)
        assert stages(view)[0].confidence[0].sd < 0.7 * before


def test_an_unknown_sd_through_the_normal_gamma(opened):
    view = opened(el.Normal(0, 3), (None, None))
    choose(view, "Kind of data", "Measurements, sd unknown")
    enter(view, "Or the values", "4.1, 5.3, 6.2, 3.8, 5.9")
    click(view, "Use a Normal-Gamma prior")
    assert view.session.prior.ppf(0.75) == pytest.approx(el.Normal(0, 3).ppf(0.75), rel=1e-3)
    typed = {"Prior mean": "2", "Worth (n0)": "3", "Precision shape": "2", "Precision rate": "4"}
    for name, text in typed.items():
        enter(view, name, text)
    settle(view)
    assert "Normal-Gamma(3.912, 8, 4.5, 15.06): the mean is Student-t(9," in words(view)


def test_capture_histories_from_a_file(opened, dialogs, shared_data, tmp_path):
    view = opened(el.Beta(1, 1))
    (tmp_path / "a.txt").write_text("0110\n011\n1000\n")
    dialogs.answer(tmp_path / "a.txt")
    choose(view, "Kind of data", "Capture")
    assert "a.txt, row 2: this history has 3 occasions" in words(view)
    assert find(view, "Kind of data").currentText() == "No data"
    dialogs.answer(shared_data / "dipper.dat")
    choose(view, "Kind of data", "Capture")
    assert cells(view)[1][1] == "0.562"
    enter(view, "Occasions used", "3")
    assert cells(view)[1][1::2] == ["0.693", "0.470 to 0.957"]
    enter(view, "Occasions used", "8")
    assert "from 2 to 7 occasions" in words(view)


def test_an_improper_reference_prior_is_marked_and_updates(opened, session):
    view = go_to(opened().window(), "Reference priors")
    choose(view, "Reference prior", "Haldane (improper)")
    assert "Misleads with few data" in words(view)
    click(view, "Use as the prior")
    assert (session.prior, len(session.study.quantities)) == (el.Improper("haldane"), 1)
    view = go_to(view.window(), "Update")
    click(view, "Try some data")
    assert [row[1] for row in cells(view)] == ["improper", "0.500"]
    enter(view, "Successes", "0")
    settle(view)
    assert not view.results.tables


def test_a_reference_prior_leaves_an_experts_judgements_alone(opened, session):
    view = go_to(opened(example="bird-survival").window(), "Reference priors")
    click(view, "Use as the prior")
    assert session.prior == el.Beta(1, 1)
    assert session.study.quantities[0].responses[0].answer == MeanSd(0.57, 0.073)


def test_a_stale_result_is_faded_until_the_new_one_comes(opened, session, monkeypatch):
    view, gate, quick = opened(example="staged-updating"), threading.Event(), posterior.updated
    monkeypatch.setattr(posterior, "updated", lambda *given: gate.wait(20) and quick(*given))
    session.edit_response("State", answer=Stated(el.LogitNormal(-3, 0.1)))
    assert not view.results.tables[0].isEnabled()
    assert not find(view, "Use the posterior as a new prior").isEnabled()
    gate.set()
    assert cells(view)[0][2] == "0.0474"
    assert view.results.tables[0].isEnabled()


def test_a_predicted_rate_has_no_mean_until_there_are_data(on_page):
    book = el.new_study()
    past = [el.Poisson(12, 30), el.Poisson(20, 35), el.Poisson(7, 28)]
    book.add_prior("Past", "meta-analytic", studies=past, tau=el.HalfNormal(1.5))
    view = on_page("Update", book)
    choose(view.window(), "Current quantity", "Past")
    click(view, "Try some data")
    before, after = cells(view)
    assert before[1] == "none" and 0.2 < float(after[1]) < 0.7
