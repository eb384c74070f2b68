import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QListWidget, QWidget

from elicitor.gui.plotting import Plot
from elicitor.gui.start import WORK, examples
from elicitor.gui.theme import magnified
from elicitor.gui.widgets import Grid, Text, column, label
from elicitor.gui.workspaces import PAGES
from elicitor.presentation import labels
from elicitor.presentation.chart import Axis, Chart, Label
from elicitor.study.editor import Editor
from elicitor.study.model import Slot, Study
from tests.gui.driving import click, go_to, settle, show, words
from tests.gui.legibility import chart_faults, drawn_texts, faults
from tests.gui.workshops import in_progress, invented_workshop


def test_the_start_screen_is_legible(window):
    assert faults(window) == []


@pytest.mark.parametrize("work", WORK, ids=lambda work: work.page)
def test_each_kind_of_work_opens_its_example_on_its_page(window, work):
    click(window, f"Example: {work.about}")
    settle(window)
    assert window.workspaces.current == {"Overview": "Discuss"}.get(work.page, work.page)
    assert "Unnamed" not in words(window) + "".join(
        box.currentText() for box in window.findChildren(QComboBox) if box.isVisible()
    )


def test_past_studies_are_one_click_from_the_start(window):
    click(window, "Make a prior from past studies")
    assert window.workspaces.current == "Past studies" and faults(window) == []


def test_every_example_opens_on_a_legible_page(window):
    found = []
    for title, path in examples().items():
        assert window.files.open_example(path)
        settle(window)
        found += [f"{title}: {fault}" for fault in faults(window)]
        window.session.load(Editor(Study()))
    assert found == []


@pytest.mark.parametrize(("experts", "size"), [(3, (1920, 1080)), (25, (1280, 720))])
def test_no_page_clips_or_overprints_a_label(window, experts, size):
    show(window, size).session.load(Editor(invented_workshop(experts)))
    found = []
    for title in PAGES:
        go_to(window, title)
        settle(window)
        if title == "Discuss":
            click(window, "Start from the pool")
            settle(window)
        found += [f"{title}: {fault}" for fault in faults(window)]
        assert (window.width(), window.height()) == size, title
    assert found == []


@pytest.mark.parametrize("experts", [14, 28, 50])
def test_every_letter_is_drawn_in_a_crowd(on_page, experts):
    settle(view := on_page("Discuss", study := invented_workshop(experts, 1, 1)))
    assert chart_faults(view.plot) == []
    assert {each.letter for each in study.experts} <= {text for text, _ in drawn_texts(view.plot)}


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
def test_a_chance_is_marked_from_0_to_100_percent_and_no_further(window, on_page, size):
    show(window, size)
    view = on_page("Discuss", invented_workshop(30))
    click(view, "Next quantity")
    settle(view)
    ticks = [text for text, _ in drawn_texts(view.plot) if text.endswith("%")]
    assert (ticks[0], ticks[-1]) == ("0%", "100%")


def test_the_last_tick_is_drawn_in_large_text(shown):
    plot = Plot("Shares")
    plot.setStyleSheet(magnified(2))
    plot.show_chart(Chart("", Axis((0, 1), percent=True)))
    assert "100%" in [text for text, _ in drawn_texts(shown(plot))]
    assert chart_faults(plot) == []


def test_no_page_minds_an_event(window):
    window.session.load(Editor(invented_workshop()))
    window.session.select(Slot("q2", "e1", "r2"))
    for title in PAGES:
        go_to(window, title)
        settle(window)
        assert faults(window) == [], title


def test_faults_in_widgets_are_found(shown):
    root = QWidget()
    for widget, place in (
        (label("Much too long for this"), (0, 0, 40, 30)),
        (Text("Many words that need several lines"), (0, 20, 80, 20)),
        (label("Edge"), (180, 80, 60, 20)),
    ):
        widget.setParent(root)
        widget.setGeometry(*place)
    found = " ".join(faults(shown(root, (200, 100))))
    assert all(each in found for each in ("too little room", "too short", "overlaps", "outside"))


def test_cut_cells_and_lines_are_found(shown):
    table, lines = Grid("Table"), QListWidget()
    table.show_rows(["Name", "Value"], [["Short", "1,234,567,890 to 9,876,543,210"]])
    lines.addItems(["Short", "A line that is much too long for its list"])
    lines.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    for widget, text in ((table, "1,234"), (lines, "A line that")):
        (root := QWidget()).setLayout(column(widget))
        assert faults(shown(root, (700, 200))) == []
        (found,) = faults(show(root, (160, 200)))
        assert f"cuts “{text}" in found


@pytest.mark.parametrize("experts", [3, 8, 12, 25])
def test_the_grid_of_progress_cuts_no_name(on_page, monkeypatch, experts):
    view = on_page("Progress", in_progress(experts, 6))
    assert faults(view) == []
    monkeypatch.setattr(type(view.grid.horizontalHeader()), "_lines", lambda _: 1)
    assert any("cuts “" in fault for fault in faults(view)) == (experts > 3)


def test_faults_in_charts_are_found(shown, monkeypatch):
    plot = shown(Plot("Test"), (400, 200))
    chart = Chart("", Axis((0, 1)), Axis((0, 1)))
    plot.show_chart(chart.add(Label(0.5, 0.5, "One"), Label(0.5, 0.5, "Two"), Label(1, 1, "Three")))
    assert chart_faults(plot) == []

    def carelessly(self, label, *_):
        return labels.Text(labels.Box(label.x, label.y, label.x + 50, label.y + 17), label.text)

    monkeypatch.setattr(labels.Placer, "place", carelessly)
    assert chart_faults(plot) == ["“Three” is clipped", "“One” overprints “Two”"]


def test_an_axis_of_chances_keeps_its_widest_label(shown):
    plot = shown(Plot("Test"), (400, 420))
    for top in (0.5, 1.02):
        plot.show_chart(Chart("", Axis((0, 1)), Axis((0, top), percent=True)))
        faults(plot)
    assert "100%" in [text for text, _ in drawn_texts(plot)]
