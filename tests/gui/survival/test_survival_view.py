import pytest
from pytest import approx

import elicitor as el
from elicitor.gui.dossier.view import EvidenceView
from elicitor.gui.tables.preview import TablePreview
from elicitor.presentation.chart import Line
from tests.analysis.survival.cases import simulated
from tests.gui import driving
from tests.gui.driving import choose, click, enter, find, settle, words
from tests.screenshots.scenes_survival import scene_survival_review


@pytest.fixture
def book():
    book = el.new_study()
    book.add_survival("Overall survival", simulated(), "months", [60], model="weibull")
    return book


def height_at(plot, time):
    line = next(m for m in plot.drawn.marks if isinstance(m, Line) and "95% band" in m.label)
    return line.y[list(line.x).index(time)]


def test_from_a_table_to_answers_on_the_plot(window, on_page, dialogs, tmp_path):
    data, path = simulated(), tmp_path / "trial.csv"
    rows = (f"{time},{event}\n" for time, event in zip(data.times, data.events, strict=True))
    path.write_text("months,died\n" + "".join(rows))
    view = on_page("Survival", el.new_study().study)
    dialogs.answer(path)
    click(view, "Import data…")
    settle(preview := view.findChild(TablePreview))
    click(preview, "Import")
    window.activateWindow()
    settle(window)
    assert view.arm.data == data
    choose(view, "Times are in", "months")
    enter(view, "Ask about time", "12")
    assert "inside the follow-up" in view.notice.text()
    enter(view, "Ask about time", "60")
    settle(window)
    plot = view.judging.plot
    assert not any("95% band" in key.label for key in plot.drawn.legend)
    for height in (0.02, 0.3, 0.12, 0.09, 0.16):
        driving.press(plot, (100, height))
        driving.release(plot, (100, height))
        settle(window)
    assert len(plot.drawn.handles) == 5
    assert height_at(plot, 60) == approx(0.12, abs=0.01)


def test_the_curve_follows_a_drag_which_is_one_step_to_undo(window, on_page, book):
    book.answer(None, None, {0.05: 4, 0.5: 12, 0.95: 28})
    view = on_page("Survival", book.study)
    click(view, "Judgement")
    settle(window)
    plot = view.judging.plot
    before = height_at(plot, 120)
    driving.drag_handle(plot, sorted(plot.drawn.handles, key=lambda h: h.y)[1].key, y=0.17)
    settle(window)
    assert height_at(plot, 60) == approx(0.17, abs=0.01) and height_at(plot, 120) > before
    window.session.undo()
    assert window.session.study == book.study


def test_an_interview_ends_on_the_survival_plot(window, on_page, book):
    book.answer(None, None, {0.05: 4, 0.5: 12, 0.95: 60})
    view = on_page("Interview", book.study)
    view.guide.begin(window.session.item_slot)
    view.guide.go("review")
    settle(window)
    assert len(find(window, "Survival curve").drawn.handles) == 3
    assert "last observed" in words(window)


def test_results_priors_and_files(window, on_page, book, dialogs, tmp_path):
    book.answer(None, None, el.Beta(6, 40))
    view = on_page("Survival", book.study)
    for tab in ("Data", "Hazard", "Results", "Models", "Fits", "Scenario"):
        click(view, tab)
        settle(window)
        assert view.results.result
    choose(view, "Measure", "Mean")
    click(view, "Add to the priors")
    assert window.session.study.derived[0].name.startswith("Mean survival to 120 months")
    enter(view, "Curves", "20")
    for title, name in (("Save workbook…", "a.xlsx"), ("Save this arm’s model…", "a.jags")):
        dialogs.answer(tmp_path / name)
        click(view, title)
        settle(window)
        assert (tmp_path / name).exists()


def test_no_suggested_file_name_holds_an_experts_name(window, on_page, monkeypatch):
    book = el.new_study()
    book.add_expert("Orla Quillfeather")
    book.add_survival("Quillfeather cohort", simulated(), "months", model="weibull")
    suggested = []
    monkeypatch.setattr(
        "elicitor.gui.survival.files.ask_save", lambda _, title, name, kinds: suggested.append(name)
    )
    view = on_page("Survival", book.study)
    click(view, "Scenario")
    for title in ("Save workbook…", "Save this arm’s model…"):
        click(view, title)
    assert len(suggested) == 2 and "cohort" in suggested[0]
    assert not [name for name in suggested if "Quill" in name]


def test_a_time_that_cannot_be_answered_here_says_why(window, on_page, book):
    book.close_round()
    view = on_page("Survival", book.study)
    click(view, "Judgement")
    settle(window)
    assert "is closed" in words(view)


def test_the_evidence_is_there_once_when_it_needs_a_scroll_bar(window):
    scene_survival_review(window)
    for size in ((1280, 720), (1920, 1080), (1280, 720)):
        window.resize(*size)
        settle(window)
        assert find(window, "The evidence", EvidenceView).toPlainText().count("At risk") == 1
