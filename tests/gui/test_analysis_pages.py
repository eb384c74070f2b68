"""What a newcomer sees on the pages of Analyse and Deliver, in a furnished workshop."""

import pytest
from PySide6.QtCore import Qt

import elicitor as el
from elicitor.gui.plotting import Plot
from elicitor.gui.widgets import Segments
from elicitor.gui.workspaces import WORKSPACES
from elicitor.locate import resource
from elicitor.presentation.chart import Rule
from elicitor.study.editor import Editor
from tests.gui.driving import choose, click, enter, find, go_to, handle, settle, settled_words
from tests.gui.legibility import faults
from tests.gui.workshops import furnished_workshop


@pytest.fixture
def page(on_page, window):
    def open_page(title):
        view = on_page(title, Editor(*furnished_workshop(3)))
        if title == "Trial":
            choose(window, "Current quantity", "Gain")
        settle(window)
        return view

    return open_page


@pytest.mark.parametrize("title", [each.title for each in WORKSPACES["Analyse"]])
def test_every_tab_has_one_plot_at_full_size(window, page, title):
    view = page(title)
    results = getattr(view, "results", view.plot).parentWidget()
    tabs = [button for each in results.findChildren(Segments) for button in each.buttons]
    for tab in [each.text() for each in tabs if each.text() != "Code"] or [None]:
        if tab:
            click(view, tab)
        settle(window)
        assert faults(window) == [], tab
        (plot,) = (each for each in results.findChildren(Plot) if each.isVisible())
        assert plot.height() >= 240 and plot.width() >= 560, tab


def test_terms_are_explained_where_they_are_shown(page):
    view = page("Sensitivity")
    (table,), shown = view.results.tables, settled_words(view).splitlines()
    names = [table.item(line, 0).text() for line in range(1, table.rowCount())]
    assert {*names, table.horizontalHeaderItem(table.columnCount() - 1).text()} <= set(shown)


def test_posteriors_are_not_headed_as_priors(page):
    click(view := page("Sensitivity"), "Priors")
    settle(view)
    assert view.results.tables[0].horizontalHeaderItem(0).text() == "Posterior under"


def test_marks_on_a_trials_charts_are_named(page):
    click(view := page("Trial"), "Power")
    settle(view)
    assert [mark.text for mark in view.plot.drawn.marks if isinstance(mark, Rule)] == ["Wanted"]
    assert view.plot.drawn.y.title == "Chance"
    view = page("Bayesian trial")
    assert handle(view.plot, "value").label == "Control 50%"
    assert handle(view.plot, "value").lean == -1  # Power rises to its right.
    click(view, "Go/no-go")
    settle(view)
    assert handle(view.plot, "value").label == "Treatment 75%"


def test_the_lines_of_a_trials_result_and_of_a_mixture_are_named(page):
    click(view := page("Bayesian trial"), "Result")
    enter(view, "Responders seen, treatment", "44")
    enter(view, "Responders seen, control", "16")
    assert "Type I error" not in settled_words(view)
    assert [mark.text for mark in view.plot.drawn.marks if isinstance(mark, Rule)] == ["Margin"]
    keys = [key.label for plot in view.results.findChildren(Plot) for key in plot.drawn.legend]
    assert keys == ["P(difference > 0)", "Needed for go"]
    click(view := page("Mixture"), "Robustify")
    assert [key.label for key in view.plot.drawn.legend] == ["The whole mixture"]


def test_many_judged_times_stay_inside_the_form(page, window):
    view = page("Survival")
    for time in ("72", "96", "108"):
        enter(view, "Ask about time", time)
    assert "Asked: 60, 72, 96, 108 months" in settled_words(view) and faults(window) == []


def test_the_pools_survival_curve_says_how_to_drag(page):
    click(view := page("Survival"), "Judgement")
    assert "To drag, choose an expert" in settled_words(view)
    choose(view.window(), "Current expert", "Ada")
    assert "To drag" not in settled_words(view) and view.judging.plot.drawn.handles


def test_a_round_before_an_input_was_asked_is_not_called_private(page):
    click(view := page("Formulas"), "By round")
    shown = settled_words(view)
    assert "“Gain from nest boxes” was first judged in Round 2." in shown
    assert "private" not in shown and "50% and 90% intervals" in shown


def test_a_decisions_only_input_is_worth_everything(page):
    view = page("Decisions")
    (figure,) = (mark.text for mark in view.plot.drawn.marks if hasattr(mark, "side"))
    assert f"Knowing everything first is worth {figure}." in settled_words(view)


def test_a_best_option_that_seldom_wins_is_best_on_average(on_page):
    view = on_page("Decisions", el.open_study(resource("examples", "pest-pathway.elicit")))
    assert "best now, on average. Its chance of proving best is 48%" in settled_words(view)


def test_a_given_prior_can_be_made_one_to_drag_and_earlier_stages_are_named(on_page):
    view = on_page("Update", el.open_study(resource("examples", "staged-updating.elicit")))
    assert "no judgements to drag" in settled_words(view)
    assert "After stage 1" in [key.label for key in view.plot.drawn.legend]
    click(view, "Carry on from the curve")
    assert "no judgements" not in settled_words(view) and view.window().plot.drawn.handles


def test_a_source_is_drawn_over_the_prior_that_is_made_from_it(page):
    assert [key.swatch for key in page("Derived priors").plot.drawn.legend] == ["line", "dashed"]


def test_a_lone_bar_does_not_fill_its_plot(page):
    plot = page("Decisions").plot
    picture, at = plot.grab().toImage(), plot.pixel(0.3, 0)
    inked = [picture.pixel(at.x(), y) == picture.pixel(at) for y in range(picture.height())]
    assert 20 < sum(inked) < 50


def test_export_says_whose_priors_it_has(page, window):
    view = page("Export")
    assert "the consensus, or else the pool" in settled_words(view)
    choose(view, "Export", "The selected prior")
    assert "or else the pool" not in settled_words(view)


def test_export_asks_no_question_that_it_cannot_take(window):
    click(window, "A percentage")
    settle(view := go_to(window, "Export"))
    assert view.code.reason.text().endswith("Finish the answer under Elicit.")


def test_the_history_names_its_subject_once_and_gives_a_line_to_each_value(page):
    view = page("History")
    model = view.table.model()
    line = next(n for n in range(model.rowCount()) if model.row(n)[4] == "Add a decision")
    assert model.row(line)[2] == "Boxes" and "Boxes, " not in model.row(line)[-1]
    view.table.setCurrentIndex(model.index(line, 0))
    detail = find(view, "The chosen change").toPlainText().splitlines()
    assert "Net benefit (option 2): Gain from nest boxes - 5" in detail


def test_the_contents_indent_whole_headings(page):
    contents = page("Report").contents
    items = [contents.item(line) for line in range(contents.count())]
    indented = [each.text() for each in items if each.data(Qt.ItemDataRole.DecorationRole)]
    assert indented and indented == [each.text() for each in items if "." in each.text()[:3]]


@pytest.mark.parametrize("title", ["Update", "Sensitivity", "Families"])
def test_no_term_is_explained_on_an_empty_page(window, title):
    click(window, "A percentage")
    view = go_to(window, title)
    assert view.TERMS[0][1] not in settled_words(view)


def test_only_data_with_handles_are_said_to_be_draggable(page, on_page):
    assert "Drag its dot" in settled_words(page("Update"))
    view = on_page("Update", el.open_study(resource("examples", "bird-survival.elicit")))
    assert "The data alone." in settled_words(view).splitlines()


def test_a_derived_prior_says_why_it_has_no_handles(page, window):
    view = page("Update")
    choose(window, "Current quantity", "Robust survival")
    assert "derived prior has no judgements" in settled_words(view)
    click(view, "Show the recipe")
    assert "Weight of the vague component" in settled_words(window)


def test_past_studies_of_rivers_have_no_patients(page):
    table = page("Past studies").table
    assert [table.horizontalHeaderItem(n).text() for n in (1, 2)] == ["Events", "Out of"]
