import threading

import pytest
from msgspec.structs import replace

from elicitor.errors import ElicitorError
from elicitor.gui.analysis import ResultPage
from elicitor.gui.plotting import Plot
from elicitor.gui.result import ResultView
from elicitor.presentation.chart import Axis, Chart
from elicitor.presentation.parts import Sentence, Table
from tests.gui.driving import settle, words


@pytest.fixture
def view(session, shown):
    return shown(ResultView(session, "Result", list), (500, 700))


def present(view, *parts):
    view.run(lambda: parts, "kind")
    settle(view)


def test_parts_are_shown_in_their_order_and_empty_ones_are_left_out(view):
    table = Table("Figures", ("Name", "Value"), [("Mean", "3")])
    present(view, table, Chart("", Axis((0, 5))), Sentence("<b>Found</b>", "headline"))
    [grid] = view.tables
    assert grid.y() < view.plot.y() and grid.item(0, 1).text() == "3"
    assert view.plot.x_range == (0, 5)
    assert "<b>Found</b>" in words(view)

    facts = Table("", (), [("Power", "Enough")])
    charts = Chart("", Axis((0, 6))), Chart("Second", Axis((0, 7)))
    present(view, *charts, table, table._replace(title="Empty", rows=[]), Sentence(""), facts)
    assert view.tables == [grid] and grid.y() > view.plot.y()
    assert [plot.x_range for plot in view.findChildren(Plot)] == [(0, 6), (0, 7)]
    assert "Found" not in words(view) and "Enough" in words(view)


def test_an_error_takes_the_place_of_the_result(view):
    def failing():
        raise ElicitorError("Too vague.")

    present(view, Sentence("Found"))
    view.run(failing, "kind")
    settle(view)
    assert view.result is None and "Found" not in words(view)
    assert view.plot.isVisible() and view.plot.drawn.message == "Too vague."


def test_a_hidden_page_is_not_given_the_result_of_an_older_study(session, shown):
    release, presented = threading.Event(), []

    class Page(ResultPage):
        def refresh(self):
            title = session.study.title
            self.results.run(lambda: release.wait(5) and title, object())

        def present(self, title):
            presented.append((title, session.study.title))
            return []

    page = Page(session, "Result")
    page.arrange([], [page.results], prior=False)
    shown(page)
    page.hide()
    session.commit(replace(session.study, title="New"), "Retitle")
    release.set()
    settle(page)
    page.show()
    settle(page)
    assert presented == [("New", "New")]
