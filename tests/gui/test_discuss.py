import re

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QLineEdit,
    QListWidget,
    QMenu,
    QPlainTextEdit,
    QWidget,
)
from scipy import stats

from elicitor.distributions import Bounds
from elicitor.fitting.answers import Event
from elicitor.gui.plotting import Plot
from elicitor.locate import resource
from elicitor.presentation.chart import Dots, Interval, Label, Line, Rule
from elicitor.study import edits, file, protocol
from elicitor.study.editor import Editor
from elicitor.study.model import CONSENSUS, Expert, Slot
from elicitor.study.pooling import Pooling
from elicitor.study.stored import StoredFit
from tests.gui.driving import (
    choose,
    click,
    drag,
    drag_handle,
    find,
    go_to,
    keys,
    press,
    release,
    settle,
    settled_words,
    tap,
    type_lines,
    words,
)
from tests.gui.interview.test_related import GRADE, NAMES, planned
from tests.gui.legibility import drawn_texts
from tests.gui.workshops import in_progress, invented_workshop
from tests.study.items.studies import ANSWERS, REGRESSION, SCENARIOS, SHARES, answered, study_of


@pytest.fixture
def discuss(on_page):
    def opened(study):
        settle(view := on_page("Discuss", study))
        return view

    return opened


def everything_in(window):
    """All that the window shows, or would show on a hover or in a menu."""
    settle(window)
    texts = [window.windowTitle(), words(window)]
    for menu in window.findChildren(QMenu):
        menu.aboutToShow.emit()
        texts += [action.text() for action in menu.actions()]
    for widget in filter(QWidget.isVisible, window.findChildren(QWidget)):
        texts += [widget.toolTip(), widget.accessibleName(), widget.accessibleDescription()]
        match widget:
            case QAbstractButton() | QLineEdit():
                texts.append(widget.text())
            case QPlainTextEdit():
                texts.append(widget.toPlainText())
            case QComboBox():
                texts += map(widget.itemText, range(widget.count()))
            case QListWidget():
                texts += [widget.item(row).text() for row in range(widget.count())]
            case Plot():
                chart = widget.drawn
                texts += [chart.title, chart.x.title, chart.prompt, *(chart.y.names or {}).values()]
                texts += [getattr(m, "text", "") + getattr(m, "label", "") for m in chart.marks]
    return "\n".join(texts)


def test_no_name_is_anywhere_in_the_window(window, tmp_path):
    study = replace(invented_workshop(12, 3, rounds=1), title="Ada Quill’s dippers")
    study = edits.edit_round(study, "r1", name="With Nakagawa")
    said = {"definition": "As Bram Oakes counts it", "discussion": "Marchetti objected."}
    study = edits.edit_quantity(study, "q1", name="Survival by Cleo Marchetti", **said)
    study = edits.edit_quantity(study, "q2", name="Ada Quill’s figure", units="Ada Quill units")
    study = edits.edit_response(study, Slot("q1", "e1", "r1"), reason="Unlike Oakes, I ring them.")
    file.save(path := tmp_path / "For Featherstonehaugh.elicit", study)
    window.open_path(path)
    go_to(window, "Experts")
    window.session.commit(protocol.next_round(study), "Ask Quill again")
    window.session.notify("Dov Nakagawa was removed.")
    names = "Quill|Oakes|Marchetti|Nakagawa|Featherstonehaugh"
    assert len(set(re.findall(names, everything_in(window)))) == 5
    go_to(window, "Discuss")
    for step in ("Start from the pool", "Next quantity", None):
        shown = everything_in(window)
        assert "Survival by" in shown and not re.findall(names, shown)
        if step == "Start from the pool":
            assert "I ring them" in shown and "objected" in shown
        elif step:
            click(window, step)


def test_rows_and_reasons_are_in_letter_order_and_not_the_rosters(discuss):
    view = discuss(study := invented_workshop(25))
    marks = view.plot.drawn.marks
    letters = [m.text for m in marks if isinstance(m, Label) and m.y < 0]
    assert letters == [*"ABCDEFGHIJKLMNOPQRSTUVWXY", "Pool"]
    by_letter = sorted(study.experts, key=lambda expert: expert.letter)
    assert by_letter != list(study.experts)
    medians = [study.response(Slot("q1", each.id, "r2")).answer.values[1] for each in by_letter]
    rows = [m.centre for m in marks if isinstance(m, Interval)]
    assert rows[:-1] == pytest.approx(medians, abs=0.6)
    reasons = find(view, "Reasons", QListWidget)
    said = [reasons.item(row).text()[0] for row in range(reasons.count())]
    assert said == sorted(said) and len(said) == 19
    assert "Last round" in [key.label for key in view.plot.drawn.legend]


def test_nothing_unrevealed_is_shown_and_undoing_a_reveal_covers_it_again(window, discuss):
    view = discuss(in_progress(12, 2))
    for _ in range(2):
        assert "of the 12 experts have answered" in words(view)
        assert not re.search("Ringing|pool of", everything_in(window))
        assert not view.plot.isVisible()
        click(view, "Reveal the answers")
        assert "Ringing" in everything_in(window) and "pool of" in words(view)
        window.session.undo()


def test_a_seeds_true_value_is_not_shown_and_does_not_move_the_axis(discuss):
    span = discuss(study := invented_workshop()).plot.x_range
    plot = discuss(edits.edit_quantity(study, "q1", true_value=1)).plot
    assert plot.x_range == span
    assert not any(isinstance(mark, Rule) for mark in plot.drawn.marks)


def test_a_click_picks_an_expert_until_the_consensus_is_being_drawn(window, discuss):
    view = discuss(study := invented_workshop())
    row = next(m for m in view.plot.drawn.marks if isinstance(m, Interval))
    drag(view.plot, (50, row.y), (50, row.y))
    assert study.expert(view.plot.chosen).letter == "A"
    assert not window.session.editor.next_undo
    click(view, "Draw the consensus")
    type_lines(25, 80, 50, 45, 55)
    drag_handle(view.plot, "highest", 75)
    agreed = window.session.study.response(Slot("q1", CONSENSUS, "r2")).answer
    assert (agreed.lowest, agreed.values, agreed.highest) == (25, (45, 50, 55), 75)
    assert window.session.study.quantities[0].responses[:-1] == study.quantities[0].responses


def test_an_events_consensus_starts_from_the_average_chance(window, discuss):
    view = discuss(study := invented_workshop())
    click(view, "Next quantity")
    settle(view)
    click(view, "Start from the pool")
    chances = [r.answer.probability for r in study.quantities[1].responses if r.round == "r2"]
    assert window.session.response.answer.probability == pytest.approx(sum(chances) / 3, abs=1e-3)
    drag_handle(view.plot, "probability", 0.4)
    assert window.session.response.answer == Event(0.4)


def test_an_events_consensus_is_one_click_whatever_was_discussed_before(window, discuss):
    view = discuss(invented_workshop())
    for name in ("Next quantity", "Draw the consensus"):
        click(view, name)
        settle(view)
    tap(view.plot, (0.4, 0.8))
    assert window.session.response.answer == Event(0.4)


def test_an_answer_that_version_1_left_out_is_said_to_be(window, discuss):
    study = edits.edit_response(
        invented_workshop(rounds=1), Slot("q1", "e2", "r1"), stored=StoredFit()
    )
    shown = words(discuss(study))
    assert "The pool of 2 experts" in shown and "1 answer to which Elicitor 0.1.0" in shown
    grid = go_to(window, "Progress").grid
    grid.setCurrentIndex(grid.cells.index(0, 1))
    QTest.keyClick(grid, Qt.Key.Key_Return)
    click(window, "Fit it afresh")
    settle(view := go_to(window, "Discuss"))
    assert "The pool of 3 experts" in words(view) and "0.1.0" not in words(view)


def test_leaving_without_a_consensus_restores_the_selection(window):
    window.session.load(Editor(invented_workshop()))
    go_to(window, "Prior")
    settle(window)
    assert window.session.slot.expert == "e1"
    settle(view := go_to(window, "Discuss"))
    assert not (view.plot.drawn.handles or view.plot.drawn.prompt)


def test_related_quantities_are_discussed_too(discuss):
    study = file.load(resource("examples", "shares.elicit")).study
    view = discuss(edits.add_expert(study, name="Bram Oakes"))
    assert find(view, "Everyone's answers", Plot).drawn.marks


def test_notes_are_corrected_in_the_room_and_keep_the_names_that_it_cannot_see(discuss):
    said = "Bram Oakes saw two floods.\nQuill agreed."
    view = discuss(edits.edit_quantity(invented_workshop(), "q1", discussion=said))
    notes = find(view, "Notes", QPlainTextEdit)
    notes.setFocus()
    assert notes.find("two")
    keys(notes, "three")
    QTest.keyClick(notes, Qt.Key.Key_End, Qt.KeyboardModifier.ControlModifier)
    type_lines(" Marchetti did not.")
    assert view.session.item.discussion == (
        "Bram Oakes saw three floods.\nQuill agreed. Marchetti did not.\n"
    )
    assert not re.search("Oakes|Quill|Marchetti", notes.toPlainText())
    assert notes.textCursor().atEnd()


@pytest.fixture
def notes(discuss):
    said = "Oakes likes Fasenra.\nQuill likes Kenalog.\n"
    view = discuss(edits.edit_quantity(invented_workshop(), "q1", discussion=said))
    field = find(view, "Notes", QPlainTextEdit)
    assert field.toPlainText() == "[name] likes [withheld].\n" * 2
    field.setFocus()
    return field


@pytest.mark.parametrize(
    ("pressed", "kept"),
    [
        ("Shift+Down Del", "Quill likes Kenalog.\n"),
        ("Down Shift+Down Del", "Oakes likes Fasenra.\n"),
        ("Shift+Down Ctrl+X Ctrl+End Ctrl+V", "Quill likes Kenalog.\nOakes likes Fasenra.\n"),
        (
            "Shift+Down Ctrl+C Ctrl+End Ctrl+V Ctrl+Home Shift+Down Del",
            "Quill likes Kenalog.\nOakes likes Fasenra.\n",
        ),
        ("Ctrl+A Del Ctrl+Z", "Oakes likes Fasenra.\nQuill likes Kenalog.\n"),
        ("End Backspace Backspace", "Oakes likes Fasenra\nQuill likes Kenalog.\n"),
        ("End Left 2", "Oakes likes Fasenra2.\nQuill likes Kenalog.\n"),
        ("Right Right 2", "Oakes2 likes Fasenra.\nQuill likes Kenalog.\n"),
        ("2 Space", "2 Oakes likes Fasenra.\nQuill likes Kenalog.\n"),
        ("Del " * 7, "likes Fasenra.\nQuill likes Kenalog.\n"),
    ],
)
def test_a_mark_in_the_notes_keeps_its_own_word_however_they_are_edited(
    window, notes, pressed, kept
):
    for key in pressed.split():
        QTest.keySequence(notes, key)
        if key == "Ctrl+X":
            notes.commit()  # As after a pause.
    notes.clearFocus()
    assert window.session.item.discussion == kept
    assert not re.search("Oakes|Quill", notes.toPlainText() + QApplication.clipboard().text())


def test_a_name_typed_over_its_own_mark_leaves_the_screen(notes):
    assert notes.find("[name]")
    keys(notes, "Oakes")
    notes.clearFocus()
    assert notes.toPlainText() == "[name] likes [withheld].\n" * 2


def test_the_room_is_told_what_withheld_means_only_where_it_shows(window, notes):
    assert "go to Deliver > Names" in words(window)
    click(window, "Next quantity")
    assert "withheld" not in settled_words(window)


def test_an_expert_keeps_their_colour_when_another_has_not_answered(discuss):
    def colours(study):
        marks = find(discuss(study), "Everyone's answers", Plot).drawn.marks
        return {each.label: each.colour for each in marks if isinstance(each, Line)}

    study = invented_workshop(rounds=1)
    first = next(each.id for each in study.experts if each.letter == "A")
    everyone, fewer = colours(study), colours(edits.decline(study, Slot("q1", first, "r1")))
    assert "A" not in fewer
    assert [fewer[each] for each in "BC"] == [everyone[each] for each in "BC"]


def test_related_quantities_show_the_last_round_and_take_a_dragged_consensus(discuss):
    book = planned()
    titles = book.questions("Grade")
    for shift in (0, 2):
        for name in NAMES:
            thirds = (GRADE[name][start : start + 3] for start in (0, 3, 6))
            said = [((low + shift) / 100, mid / 100, high / 100) for low, high, mid in thirds]
            book.answer("Grade", name, dict(zip(titles, said, strict=True)))
        if not shift:
            book.commit(protocol.next_round(book.study), "Next round")
    grade = book.study.related[1].id
    for round_ in book.study.rounds:
        book.commit(protocol.reveal(book.study, grade, round_.id), "Reveal")
    view = discuss(book.study)
    click(view, "Next quantity")
    plot = find(view, "Everyone's answers", Plot)
    earlier = [m.x[0] for m in plot.drawn.marks if isinstance(m, Line) and m.label == "Last round"]
    assert sorted(earlier) == [0.12, 0.12, 0.2, 0.2, 0.39, 0.39]
    assert "is the pool" in words(view) and not plot.drawn.prompt
    choose(view, "Expert to pick out", "Expert B")
    assert [key.label for key in plot.drawn.legend] == ["Each expert", "Last round", "B"]

    click(view, "Draw the consensus")
    heights = plot.scales()[1]
    peak = max(max(m.y) for m in plot.drawn.marks if isinstance(m, Line) and len(m.y))
    assert plot.drawn.prompt
    assert heights.pixel(peak) - heights.pixel(heights.high) > 2 * plot.fontMetrics().height()
    for value in (0.3, 0.5, 0.4):
        press(plot, (value, 0))
        release(plot, (value, 0))
    view.activateWindow()
    QTest.mouseMove(view, view.rect().topLeft())
    type_lines(30, 50, 40, 12, 30, 20)
    drag_handle(plot, plot.drawn.handles[2].key, x=0.52)
    slot = view.session.item_slot
    assert slot.expert == CONSENSUS and "is the consensus" in words(view)
    click(view, "Accept the consensus")
    agreed = view.session.study.item_response(slot)
    assert agreed.accepted and agreed.judgements[0].values == pytest.approx([0.3, 0.4, 0.52])


def panel_on(related, *answers):
    experts = tuple(Expert(f"e{number}", name) for number, name in enumerate(NAMES, 1))
    for expert, said in zip(experts, answers, strict=True):
        related = answered(related, said, expert.id)
    return study_of(related, experts=experts)


@pytest.mark.parametrize("related", ANSWERS, ids=lambda related: related.id)
def test_related_quantities_start_from_the_pool_of_experts_who_agree(window, discuss, related):
    view = discuss(panel_on(related, ANSWERS[related], ANSWERS[related]))
    choose(window, "Current quantity", related.name)
    click(view, "Start from the pool")
    click(view, "Accept the consensus")
    (item,) = view.session.study.related
    agreed, own = item.response(CONSENSUS, "r1"), item.response("e1", "r1")
    assert agreed.accepted and len(agreed.judgements) == len(own.judgements)
    for said in own.judgements:
        assert agreed.judgement(said.about).values == pytest.approx(said.values, rel=0.1)
        assert agreed.judgement(said.about).probability == said.probability


def test_a_start_from_the_pool_spans_the_experts_by_their_weights(window, discuss):
    z = stats.norm.ppf(0.95)
    said = (
        {"dry": (mean - z, mean, mean + z, dry), "wet": (20 - z, 20, 20 + z, 1 - dry)}
        for mean, dry in ((10, 0.2), (13, 0.6))
    )
    pooling = Pooling(weighting="set", weights=(("e1", 3), ("e2", 1)))
    view = discuss(panel_on(replace(SCENARIOS, bounds=Bounds(), pooling=pooling), *said))
    choose(window, "Current quantity", "Yield")
    click(view, "Start from the pool")
    dry = view.session.study.item_response(view.session.item_slot).judgement("dry")
    below = 0.75 * stats.norm.cdf(dry.values, 10) + 0.25 * stats.norm.cdf(dry.values, 13)
    assert below == pytest.approx([0.05, 0.5, 0.95], abs=0.02) and dry.probability == 0.3


@pytest.mark.parametrize("related", [SHARES, REGRESSION], ids=["rows", "columns"])
def test_the_values_of_a_consensus_hide_no_experts_dots(window, discuss, related):
    view = discuss(panel_on(related, ANSWERS[related], ANSWERS[related]))
    choose(window, "Current quantity", related.name)
    click(view, "Start from the pool")
    plot = find(view, "Everyone's answers", Plot)
    dots = [m for m in plot.drawn.marks if isinstance(m, Dots)]
    places = [QPointF(plot.pixel(*at)) for m in dots for at in zip(m.x, m.y, strict=True)]
    boxes = [box.adjusted(-4, -4, 4, 4) for _, box in drawn_texts(plot)]
    assert len(places) == 18 and not any(box.contains(at) for box in boxes for at in places)


def test_the_pools_curve_is_not_keyed_as_the_consensus(window, discuss):
    view = discuss(panel_on(REGRESSION, ANSWERS[REGRESSION], ANSWERS[REGRESSION]))
    choose(window, "Current quantity", REGRESSION.name)
    plot = find(view, "Everyone's answers", Plot)
    for step, swatch in (("Draw the consensus", "dot"), ("Start from the pool", "line")):
        click(view, step)
        assert {key.label: key.swatch for key in plot.drawn.legend}["Consensus"] == swatch
