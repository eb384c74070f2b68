import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import elicitor as el
from elicitor.gui.derived.forms import FORMS
from elicitor.gui.prior.plot import AnswerPlot
from elicitor.gui.tables.preview import TablePreview
from elicitor.gui.workspaces import PAGES
from elicitor.presentation.chart import Interval
from elicitor.study.sources import source_prior
from tests.analysis.meta.cases import AS, CROHN
from tests.gui import driving
from tests.gui.driving import choose, click, enter, enter_cell, find, go_to, settle, words


def book_with(*recipes):
    book = el.new_study()
    book.add_quantity("Cure", kind="proportion")
    book.answer(None, None, {0.25: 0.2, 0.5: 0.3, 0.75: 0.42})
    for name, recipe, *sources in recipes:
        book.add_prior(name, recipe, *sources, **{"studies": AS} if not sources else {})
    return book


def last(window):
    study = window.session.study
    return source_prior(study, study.derived[-1].id)


def pick_action(menu, title):
    next(action for action in menu.actions() if action.text() == title).trigger()


def test_every_recipe_can_be_added_and_undone_without_touching_an_answer(window, on_page):
    study = book_with().study
    view = on_page("Derived priors", study)
    kinds = [kind for kind in FORMS if kind.TITLE != "From past studies"]
    for kind in kinds:
        pick_action(view.menu, kind.TITLE)
        settle(window)
        assert isinstance(window.session.study.derived[-1].recipe, kind)
        assert view.results.result or view.plot.drawn.message
    assert window.session.study.quantities == study.quantities
    for _ in kinds:
        window.session.undo()
    assert window.session.study == study


def test_it_follows_a_drag_of_its_source(window, on_page):
    view = on_page("Derived priors", book_with(("Robust", "robust", "Cure")).study)
    settle(window)
    plot, before = view.findChild(AnswerPlot), words(view)
    grabbed = max(plot.drawn.handles, key=lambda each: each.x * (not each.hollow))
    driving.press(plot, (grabbed.x, grabbed.y))
    driving.move(plot, (0.55, grabbed.y))
    settle(window)
    assert window.session.dragging and last(window) == el.robustify(window.session.prior)
    assert last(window).describe() in words(view) != before
    driving.release(plot, (0.55, grabbed.y))


def test_weights_are_dragged_typed_added_and_taken_out(window, on_page):
    book = book_with(("Past", "meta-analytic"), ("Robust", "robust", "Cure"))
    book.add_prior("Both", "mixture", "Cure", "Past")
    view, session = on_page("Derived priors", book.study), window.session
    slider, steps = find(view, "Slide: Weight of Past"), len(session.editor.history)
    end = QPoint(slider.width() * 4 // 5, slider.height() // 2)
    QTest.mousePress(slider, Qt.MouseButton.LeftButton, pos=slider.rect().center())
    QTest.mouseMove(slider, end)
    assert session.dragging and 0.7 < session.study.derived[-1].recipe.shares[1] < 0.95
    QTest.mouseRelease(slider, Qt.MouseButton.LeftButton, pos=end)
    assert len(session.editor.history) == steps + 1
    enter(view, "Weight of Past", "70")
    choose(view, "Add a source", "Robust")
    assert session.study.derived[-1].recipe.shares == pytest.approx([0.2, 0.7 * 2 / 3, 1 / 3])
    click(view, "Take source 1 out")
    settle(window)
    assert "Mixture of 58.3% “Past” and 41.7% “Robust”." in words(view)
    enter(view, "Name of the prior", "Cure")
    assert "already" in words(view)
    choose(view, "Derived prior", "Past")
    click(view, "Remove")
    assert "is used by the derived prior “Both”" in words(view)


def test_every_page_copes_with_a_derived_prior_selected(window, on_page):
    book = book_with(("Past", "meta-analytic"), ("Robust", "robust", "Past"))
    view, session = on_page("Derived priors", book.study), window.session
    for page in [each for each in PAGES if each != "Report"]:
        session.view_requested.emit("Derived priors")
        view.editing.go_to(page)
        settle(window)
        if page in ("Update", "Sensitivity", "Predict", "Export"):
            assert session.prior == book.prior("Robust")
        elif page in ("Prior", "Interview", "Mixture"):
            assert session.derived is None
    assert session.study == book.study


def test_a_derived_prior_is_updated_and_its_posterior_kept(window, on_page):
    book = book_with(("Robust", "robust", "Cure"))
    view = on_page("Update", book.study)
    choose(window, "Current quantity", "Robust")
    click(view, "Try some data")
    enter(view, "Successes", "15")
    settle(window)
    click(view, "Use the posterior as a new prior")
    assert last(window) == el.update(book.prior("Robust"), el.Binomial(15, 20))
    assert window.session.study.quantities == book.study.quantities


def intervals(view):
    return [mark for mark in view.plot.drawn.marks if isinstance(mark, Interval)]


def test_studies_are_pasted_corrected_and_left_out(window, on_page):
    view = on_page("Past studies", book_with().study)
    rows = (f"T{number}\t{each.successes}\t{each.trials}" for number, each in enumerate(AS))
    QApplication.clipboard().setText("\n".join(["Trial\tResponders\tN", *rows]))
    click(view, "Paste")
    settle(preview := window.findChild(TablePreview))
    click(preview, "Import")
    window.activateWindow()
    settle(window)
    assert "about 0.249 (95% chance: 0.111 to 0.471)" in words(view)
    assert len(intervals(view)) == 2 * len(AS) + 2
    enter_cell(view.table, 0, 1, "230")
    assert "T0: There cannot be more successes" in words(view)
    assert view.table.item(0, 1).text() == "23"
    enter_cell(view.table, 0, 1, "30")
    view.table.setCurrentCell(1, 0)
    QTest.keyClick(view.table, Qt.Key.Key_Space)
    assert last(window) == el.meta_analyse([el.Binomial(30, 107), *AS[2:]]).prior


def test_the_heterogeneity_is_chosen_dragged_and_elicited(window, on_page):
    book = book_with(("Past", "meta-analytic"))
    book.add_related("heterogeneity", "Spread")
    elicited = book.answer("Spread", None, {book.questions("Spread")[0]: (1.5, 3, 9)})
    view, session = on_page("Past studies", book.study), window.session
    choose(view, "Heterogeneity", "Up to substantial")
    settle(window)
    assert intervals(view)[-1].high == pytest.approx(0.44049, rel=1e-3)
    driving.drag_handle(view.heterogeneity.plot, "centre", x=0.1)
    settle(window)
    tau = session.study.derived[0].recipe.tau
    assert tau.ppf(0.5) == pytest.approx(0.1, abs=0.01)
    assert intervals(view)[-1].high == pytest.approx(el.meta_analyse(AS, tau).predictive.ppf(0.975))
    choose(view, "Heterogeneity", "Spread")
    assert last(window) == el.meta_analyse(AS, elicited).prior
    for title, said in (
        ("The prior", "4 Beta|3 Beta"),
        ("Without each study", "“Study 7” matters"),
    ):
        click(view, title)
        settle(window)
        assert any(each in words(view) for each in said.split("|"))


def test_studies_can_be_typed_and_their_model_exported(window, on_page):
    view = on_page("Past studies", el.new_study().study)
    pick_action(view.first_menu, "Means")
    for column, value in enumerate((-51, 88, 74), 1):
        enter_cell(view.table, 0, column, str(value))
    assert last(window) == el.meta_analyse(CROHN[:1]).prior
    export = go_to(window, "Export")
    choose(export, "Export", "The model behind")
    settle(window)
    assert "Meta-analytic prediction from 1 past study" in export.code.text()


def test_a_future_count_is_clicked_in_and_cannot_be_dragged_too_narrow(window, on_page):
    book = el.new_study()
    book.add_quantity("Response", kind="percentage")
    view, session = on_page("Prior", book.study), window.session
    choose(view, "Way to answer", "A future result")
    for x in (10, 60, 30):
        assert session.prior is None
        driving.drag(window.plot, (x, 0.5), (x, 0.5), 1)
    assert session.response.answer == el.FutureResult(2, 6, 12, out_of=20)
    driving.drag_handle(window.plot, "high", x=70)
    assert session.response.answer.high == 14
    driving.drag_handle(window.plot, "low", x=25)
    driving.drag_handle(window.plot, "high", x=35)
    assert "narrower than chance allows" in words(view)
    assert session.prior is not None


def test_each_study_has_room_for_its_name(on_page):
    book = el.new_study()
    book.add_prior("Past", "meta-analytic", studies=[el.Binomial(10 + n, 60) for n in range(15)])
    view = on_page("Past studies", book)
    line = view.plot.fontMetrics().height()
    for shown, rows in (("Studies", 17), ("Without each study", 16)):
        click(view, shown)
        settle(view)
        assert len(view.plot.drawn.y.names) == rows
        assert view.plot.minimumHeight() > (rows + 3) * line


def test_a_formula_can_be_given_the_kind_that_its_robust_prior_needs(window, on_page):
    book = book_with()
    book.add_formula("Odds", "Cure / (1 - Cure)")
    book.add_prior("Robust", "robust", "Odds")
    on_page("Derived priors", book.study)
    with pytest.raises(el.ElicitorError, match="choose the kind of quantity"):
        last(window)
    go_to(window, "Formulas")
    choose(window, "Kind of quantity", "A ratio")
    assert last(window).components[-1].ppf(0.5) == pytest.approx(1)


@pytest.mark.parametrize(
    ("recipe", "chance"),
    [("sceptical", "Chance beyond the effect hoped for"), ("enthusiastic", "Chance of no benefit")],
)
def test_a_stance_says_what_its_chance_is_of(on_page, recipe, chance):
    assert chance in words(on_page("Derived priors", book_with(("View", recipe, "Cure")).study))
