import html
import re
import zipfile
from contextlib import suppress

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

import elicitor as el
from elicitor.cli.main import main
from elicitor.fitting.answers import (
    TERTILES,
    Bisection,
    Blend,
    Component,
    FourPoint,
    MeanSd,
    Quantiles,
    Stated,
)
from elicitor.gui.interview.screen import ExpertWindow
from elicitor.gui.plotting import Plot
from elicitor.gui.study.conflicts import Conflicts
from elicitor.gui.window import Window
from elicitor.presentation.chart import Line
from elicitor.study import edits
from elicitor.study.editor import Editor
from elicitor.study.model import Slot
from tests.gui import driving
from tests.gui.driving import (
    choose,
    click,
    enter,
    find,
    go_to,
    press_key,
    settle,
    type_lines,
    words,
)
from tests.gui.legibility import drawn_texts, faults
from tests.study.samples import HOSTILE, NAMES, slot_of, workshop


def add(window, name, *lines):
    find(window, name).setFocus()
    type_lines(*lines)


def agree_and_accept(window, reason=""):
    for reply in ("No preference", "No preference", "About right"):
        click(window, reply)
    enter(window, "Your reasons", reason)
    click(window, "Accept")


@pytest.fixture
def view(window):
    """A workshop in which only the first expert has answered, on its Interview workspace."""
    window.session.load(workshop(answered=NAMES[:1]))
    window.bring("Interview")
    return window.workspaces.view("Interview")


@pytest.fixture
def asking(view):
    """The second expert's first question."""
    for name in ("Interview Bram Oakes", "Skip the practice", "Start"):
        click(view, name)
    return view


def test_a_three_expert_two_round_workshop(window, dialogs, tmp_path):
    click(window, "Plan an interview or a workshop")
    enter(window, "Title", "Dipper survival")
    choose(window, "Kind of study", "SHELF")
    click(window, "Next")
    for name, text in {
        "Quantity": "Annual survival",
        "Units": "%",
        "Lowest possible": "0",
        "Highest possible": "100",
        "Definition": "Adults alive one year on, as in Ada Quill's survey.",
    }.items():
        enter(window, name, text)
    click(window, "Next")
    add(window, "Add an expert", *NAMES)
    go_to(window, "Interview")

    first = {
        NAMES[0]: (30, 76, 53, 48.5, 57.5),
        NAMES[1]: (41, 79, 61, 57, 65),
        NAMES[2]: (22, 70, 45, 40, 50),
    }
    for name, answers in first.items():
        click(window, f"Interview {name}")
        click(window, "I agree to my judgements being recorded and reported")
        click(window, "Try a practice question")
        type_lines(1000, 2000, 1500)
        assert "above your highest" in words(window)
        type_lines("", "", *answers)
        agree_and_accept(window, f"Floods matter, says {name}.")
    click(window, "Reveal the answers")
    assert find(window, "Reasons").item(2).text() == "C:  Floods matter, says [name]."
    enter(window, "Notes", "Oakes had left out the flood years.")
    click(window, "New round")

    for name in NAMES:
        for step in (f"Interview {name}", "Begin", "Start from my earlier answers"):
            click(window, step)
        if name == NAMES[1]:
            driving.drag_handle(find(window, "Prior", Plot), "lowest", 35)
        enter(window, "Your reasons", "Second thoughts")
        press_key(Qt.Key.Key_Return)
    for step in ("Reveal the answers", "Ask the questions", "Start"):
        click(window, step)
    type_lines(28, 78, 53.25, 48.25, 58.25)
    agree_and_accept(window, "An observer would allow for floods.")
    click(window, "Close the round")
    dialogs.answer(path := tmp_path / "workshop.elicit")
    window.activateWindow()
    QTest.keyClick(window, Qt.Key.Key_S, driving.CONTROL)
    before = window.session.editor
    assert window.close()

    again = driving.show(Window())
    dialogs.answer(path)
    click(again, "Open a study…")
    study = again.session.study
    assert (study, again.session.editor.history) == (before.study, before.history)
    assert [round_.closed for round_ in study.rounds] == [True, True]
    assert all(expert.consent for expert in study.experts)
    assert [bool(each.accepted) for each in study.quantities[0].responses] == [True] * 7
    assert study.response(slot_of(study, round=0)).answer == Bisection(
        TERTILES, (48.5, 53, 57.5), 30, 76
    )
    revised = [study.response(slot_of(study, expert=1, round=r)).answer.lowest for r in (0, 1)]
    assert revised == pytest.approx([41, 35], abs=0.5)
    assert again.close()
    again.deleteLater()

    consensus = el.fit(Bisection(TERTILES, (48.25, 53.25, 58.25), 28, 78), 0, 100).prior
    for suffix in ("html", "docx"):
        report = tmp_path / f"report.{suffix}"
        assert main(["report", str(path), "-o", str(report)]) == 0
        if suffix == "docx":
            with zipfile.ZipFile(report) as parts:
                raw = "".join(parts.read(n).decode() for n in parts.namelist() if n.endswith("xml"))
        else:
            raw = re.sub(r"base64,[^\"']+", "", report.read_text("utf-8"))
        text = html.unescape(re.sub("<[^>]+>", "", raw))
        for expected in (
            "Dipper survival",
            "Adults alive one year on",
            "Floods matter, says [name].",
            "[name] had left out the flood years.",
            "Round 2",
            "Second thoughts",
            "An observer would allow for floods.",
            "48.5",
            "53.25",
            consensus.describe(),
        ):
            assert expected in text
        assert re.findall(r"\b(?:Ada|Quill|Bram|Oakes|Zoë)\b|王", html.unescape(raw)) == []


def test_an_effect_that_may_be_zero_from_a_blank_study(window):
    window.bring("Interview")
    enter(window, "Quantity", "Fall in blood pressure")
    enter(window, "Units", "mmHg")
    for step in (
        "It may have no effect at all",
        "Interview Expert A",
        "Skip the practice",
        "Start",
    ):
        click(window, step)
    type_lines("130")
    assert "percentage" in words(window)
    type_lines("30%", -2, "12 mmHg", 5, 3.7, 6.3)
    assert "Suppose that there is some effect" in words(window)
    click(window, "Skip the checks")
    assert "3 chances in 10 that it is exactly 0 mmHg" in words(window)
    driving.drag_handle(find(window, "Prior", Plot), "highest", 13)
    click(window, "Accept")
    assert window.session.prior.atoms == {0: 0.3}
    assert window.session.response.answer.components[1].answer.highest == pytest.approx(13, abs=0.1)
    click(window, "Reveal the answers")
    click(window, "Plan a trial")
    assert window.workspaces.current == "Trial"


def test_idea_asks_four_points(view):
    choose(view, "Kind of study", "IDEA")
    for name in ("Interview Bram Oakes", "Skip the practice", "Start"):
        click(view, name)
    type_lines(30, 70, 55)
    assert "between 30% and 70%" in words(view)
    type_lines(80)
    assert view.session.response.answer == FourPoint(30, 70, 55, 0.8)
    assert view.guide.page == "check"


def test_a_bad_reply_is_explained_in_place(asking):
    type_lines("")
    assert "Type a number" in words(asking)
    type_lines(40, "forty-five")
    assert "is not a number" in words(asking)
    type_lines(35)
    assert "cannot be below 40%" in words(asking)
    assert (asking.guide.index, asking.session.response.answer.highest) == (1, None)
    type_lines(70)
    assert asking.guide.index == 2


def test_a_reply_can_be_clicked_dragged_nudged_and_undone(asking):
    type_lines(20, 80)
    plot, session = find(asking, "Your answers so far"), asking.session
    driving.drag(plot, (50, 0.3), (50, 0.3))
    assert float(find(asking, "Your answer").text()) == pytest.approx(50, abs=0.5)
    driving.drag_handle(plot, "answer", 60)
    dragged = session.response.answer.values[1]
    assert dragged == pytest.approx(60, abs=0.5)
    QTest.keyClick(plot, Qt.Key.Key_Right)
    assert dragged < session.response.answer.values[1] < 62
    session.undo()
    session.undo()
    assert session.response.answer.values[1] == pytest.approx(50, abs=0.5)


def test_an_uneven_bet_leads_back_to_the_answers_and_into_the_history(asking):
    type_lines(20, 80, 50, 44, 56)
    press_key(Qt.Key.Key_Return)
    assert (asking.guide.page, asking.guide.index) == ("check", 0)
    click(asking, "It is above 50%")
    assert "should be above 50%" in words(asking)
    assert "It is above 50%" in asking.session.editor.history[-1].reply
    click(asking, "Change my answers")
    type_lines("", "", 58)
    assert asking.session.response.answer.values == (44, 58, None)
    type_lines("", 63)
    click(asking, "Skip the checks")
    asking.session.undo()
    assert (asking.guide.page, asking.guide.index) == ("question", 4)


def test_the_experts_screen_never_follows_to_someone_elses_answers(asking):
    type_lines(20, 80, 50, 44, 56)
    click(asking, "Skip the checks")
    click(asking, "Full screen")
    display, session = asking.findChild(ExpertWindow), asking.session
    assert display.isFullScreen()
    assert "as likely to be above 50%" in words(display)
    for expert in ("e1", "pool", "consensus"):
        session.select(Slot("q1", expert, "r1"))
        assert "One moment" in words(display)
        assert not any(plot.isVisible() for plot in display.findChildren(Plot))
    asking.begin(Slot("q1", "consensus", "r1"))
    assert "Reveal the experts' answers first" in words(asking)
    click(asking, "Reveal")
    assert find(display, "Reasons").item(0).text() == "A:  Ringing records 0"
    assert "Quill" not in words(display)
    session.undo()
    assert "One moment" in words(display)
    QTest.keyClick(display, Qt.Key.Key_Escape)
    assert not display.isVisible()


def test_the_expert_can_answer_on_their_own_screen(asking, qtbot):
    click(asking, "Full screen")
    display = asking.findChild(ExpertWindow)
    qtbot.waitUntil(lambda: QApplication.activeWindow() is display)
    type_lines(20, 80)
    assert display.isAncestorOf(QApplication.focusWidget())
    assert "Question 3 of 5" in words(asking.expert_screen)
    display.close()


def test_closing_the_round_ends_the_interview(asking):
    session = asking.session
    session.commit(edits.edit_round(session.study, "r1", closed=True), "Close")
    assert asking.guide.page == "paused"


def test_an_absent_expert_answers_in_their_own_window(window, view, dialogs, tmp_path):
    session, path = view.session, tmp_path / "questions.elicit"
    session.select(slot := slot_of(session.study, expert=2))
    dialogs.answer(path)
    click(view, "Write a questionnaire…")
    assert session.study.experts[2].absent

    theirs = driving.show(Window())
    theirs.open_path(path)
    assert "Welcome, Zoë 王" in words(theirs)
    click(theirs, "Skip the practice")
    for answers in ((20, 80, 50, 44, 56), (1, 12, 5, 4, 6)):
        type_lines("", *answers)
        agree_and_accept(theirs)
    click(theirs, "Save")
    assert "send that file back" in words(theirs)
    assert theirs.close()
    theirs.deleteLater()

    driving.show(window)
    session.edit_response("Guess", answer=MeanSd(9, 1))
    window.bring("Overview")
    go_to(window, "Experts")
    dialogs.answer(path)
    click(window, "Merge replies…")
    conflicts = window.findChild(Conflicts)
    for shown in ("1 merged, 1 in conflict", "Mean: 9%", "Median: 50%"):
        assert shown in words(conflicts)
    assert session.study.response(slot).answer == MeanSd(9, 1)
    assert session.study.response(slot_of(session.study, 1, 2)).accepted
    click(conflicts, "Use the returned one")
    assert session.study.response(slot).answer.values == (44, 50, 56)
    click(conflicts, "Close")


@pytest.mark.parametrize("name", [*HOSTILE, "R&D " + "long" * 100], ids=range(5))
def test_hostile_names_stay_plain_text_on_every_page(window, name):
    book = el.new_study(name)
    book.add_quantity(name, name, definition=name, evidence=name)
    book.add_expert(name)
    book.add_expert("Other")
    book.answer(name, name, Bisection(TERTILES, (4, 5, 6), 0, 10), reason=name)
    window.session.load(Editor(book.study, book.history))
    window.bring("Interview")
    view, size = window.workspaces.view("Interview"), window.size()
    for page in ("welcome", "brief", "question", "check", "review"):
        view.guide.go(page)
        assert name in words(view.expert_screen)
        labels = [each for each in view.findChildren(QLabel) if name in each.text()]
        assert {each.textFormat() for each in labels} == {Qt.TextFormat.PlainText}
        assert window.size() == size
    settle(window)


@pytest.fixture
def one_absent(window):
    book = workshop(answered=NAMES[:2])
    study = edits.edit_expert(book.study, book.study.experts[2].id, absent=True)
    study = edits.edit_quantity(study, study.quantities[0].id, evidence="Oakes ringed them.")
    window.session.load(Editor(study))
    window.bring("Interview")
    return window.workspaces.view("Interview")


def test_a_questionnaire_is_written_before_one_is_awaited(one_absent, dialogs, tmp_path):
    dialogs.answer(tmp_path / "questions.elicit")
    click(one_absent, "Write their questionnaire…")
    assert "were taken out of the wording of “Survival”" in words(one_absent)
    dialogs.answer(tmp_path / "questions.elicit")
    click(one_absent, "Merge replies…")
    assert "in Round 1: 0 merged, 2 left blank" in words(one_absent)


def test_the_workshop_goes_on_without_an_absent_expert(window, one_absent):
    click(one_absent, "Reveal")
    click(window, "Reveal the next quantity")
    assert window.session.quantity.name == "Clutch" and window.plot.isVisible()


@pytest.mark.parametrize("no_effect", [False, True])
def test_an_earlier_answer_is_recalled_in_the_words_that_it_was_asked_in(one_absent, no_effect):
    said = Bisection(TERTILES, (40, 45, 50), 20, 70)
    nothing = Component(0.3, Stated(el.PointMass(0)))
    answer = Blend((nothing, Component(0.7, said))) if no_effect else said
    session = one_absent.session
    session.edit_at(slot_of(session.study), "Answer", answer=answer)
    for name in ("New round", f"Interview {NAMES[0]}", "Begin"):
        click(one_absent.window(), name)
    text = words(one_absent.expert_screen)
    assert "Middle value: 45%\nLower third: 40%" in text
    assert ("Chance of no effect: 30%" in text) == no_effect
    assert not re.search("tertile|median|weight|mass", text.lower())


def test_an_earlier_answer_brings_its_reason(window, one_absent):
    for name in ("New round", f"Interview {NAMES[0]}", "Begin", "Start from my earlier answers"):
        click(window, name)
    assert one_absent.session.response.reason == "Ringing records 0"
    QTest.keyClicks(QApplication.focusWidget(), ", and floods")
    assert find(window, "Your reasons").toPlainText() == "Ringing records 0, and floods"


def test_what_is_outside_an_experts_expertise_is_not_counted_as_due(view):
    for name in ("Interview Bram Oakes", "Skip the practice", "This is outside my expertise"):
        click(view, name)
    click(view, "Pause")
    table = find(view, "Experts")
    assert [table.item(row, 1).text() for row in range(3)] == ["2 of 2", "0 of 1", "0 of 2"]


@pytest.mark.parametrize("reply", ["", " ", "%", "abc", 55])
def test_enter_never_leaves_a_question_without_its_reply(asking, reply):
    type_lines(20, 80, 50, reply, "")
    assert (asking.guide.page, asking.guide.index) == ("question", 3)


def test_enter_goes_on_after_a_click_on_the_line(asking):
    type_lines(20, 80, 50)
    driving.drag(find(asking, "Your answers so far"), (40, 0.3), (40, 0.3))
    press_key(Qt.Key.Key_Return)
    assert asking.guide.index == 4


def test_an_answer_that_lacks_a_tertile_is_asked_for_it(view):
    view.session.select(slot_of(view.session.study, expert=1))
    view.session.edit_response("Begin", answer=Quantiles(TERTILES, (44, 50, None), 20, 80))
    assert view.session.fit
    for name in ("Interview Bram Oakes", "Skip the practice"):
        click(view, name)
    type_lines("")
    assert (view.guide.page, view.guide.index) == ("question", 4)


@pytest.mark.parametrize(
    ("questions", "replies", "answer"),
    [
        ("Lowest, highest and most likely", (20, 80, 45), el.ThreePoint(20, 45, 80)),
        ("An interval, most likely", (10, 45, 25, 95), el.ModeInterval(25, 10, 45, 0.95)),
        ("Lowest, highest, best guess", (0, 20, 0, 100), el.FourPoint(0, 20, 0, 1)),
        ("Lowest, highest, best guess", (0, 0, 0, 80), el.FourPoint(0, 0, 0, 0.8)),
    ],
)
def test_other_ways_and_tied_replies_are_asked_and_accepted(
    window, view, questions, replies, answer
):
    choose(view, "Questions", questions)
    for name in ("Interview Bram Oakes", "Skip the practice", "Start"):
        click(view, name)
    type_lines(*replies)
    slot = window.session.slot
    for reply in ("No preference", "No preference", "About right"):
        with suppress(AssertionError):  # A prior with one value has nothing to bet on.
            click(window, reply)
    click(window, "Accept")
    response = window.session.study.response(slot)
    assert response.answer == answer and response.accepted


def test_roulette_is_asked_by_its_range_and_then_its_chips(window, view):
    choose(view, "Questions for this quantity", "Limits, then roulette")
    for name in ("Interview Bram Oakes", "Skip the practice", "Start"):
        click(view, name)
    type_lines(20, 70)
    click(view, "Next")
    assert "Place some chips" in words(view)
    plot = find(view, "Your chips")
    for x, chips in ((37, 3), (42, 8), (47, 6), (52, 2)):
        driving.drag(plot, (x, chips / 10 - 0.05), (x, chips / 10 - 0.05), steps=1)
    assert [text for text, _ in drawn_texts(plot)].count("2") == 1
    # The keys go on from the pile that was clicked last.
    QTest.keyClick(plot, Qt.Key.Key_Tab)
    QTest.keyClick(plot, Qt.Key.Key_Up)
    assert "20 chips so far" in words(view)
    for name in ("Next", "Skip the checks"):
        click(view, name)
    assert "Click to change a pile" in words(view) and "Drag a point" not in words(view)
    click(view, "Accept")
    response = window.session.study.response(slot_of(window.session.study, expert=1))
    assert response.accepted and response.answer.chips == (0, 0, 0, 3, 8, 6, 2, 1, 0, 0)


def test_an_events_chance_is_asked_and_read_back_as_a_frequency(window):
    click(window, "An event")
    go_to(window, "Interview")
    assert "effect" not in words(window) and "trial" not in words(window)
    for name in ("Interview Expert A", "Skip the practice", "Start"):
        click(window, name)
    type_lines("0.5")
    assert "In 1,000 situations like this one, it happens in 5 " in words(window)
    click(window, "Accept")
    assert window.session.response.answer == el.Event(0.005)


def test_confidence_has_a_line_of_its_own(view):
    choose(view, "Kind of study", "IDEA")
    for name in ("Interview Bram Oakes", "Skip the practice", "Start"):
        click(view, name)
    type_lines(30, 70, 55)
    plot = find(view, "Your answers so far")
    assert plot.drawn.x.title == "Confidence" and plot.drawn.x.percent
    driving.drag(plot, (0.8, 0.1), (0.8, 0.1))
    assert view.session.response.answer.confidence == 0.8


def test_enter_stays_on_a_practice_value_that_cannot_be_read(view):
    for name in ("Interview Bram Oakes", "Try a practice question"):
        click(view, name)
    type_lines(1000, "2,500")
    assert find(view, "Highest plausible value").hasFocus()
    type_lines(2500, 1500)
    assert "above your highest" in words(view)


@pytest.mark.parametrize(
    ("questions", "replies"),
    [("An interval, most likely", (0.3, 1.5, 0.6, 80)), ("Lowest, highest and", (0.1, 3, 0.6))],
)
def test_a_ratio_is_drawn_peaking_at_its_most_likely_value(on_page, questions, replies):
    def peak(name):
        marks = find(view, name, Plot).drawn.marks
        curve = max((each for each in marks if isinstance(each, Line)), key=lambda m: len(m.x))
        return curve.x[curve.y.argmax()]

    book = el.new_study("Invented", "shelf")
    book.add_quantity("Hazard ratio", kind="ratio")
    book.add_expert("Bram Oakes")
    view = on_page("Interview", book.study)
    choose(view, "Questions", questions)
    for name in ("Interview Bram Oakes", "Skip the practice", "Start"):
        click(view, name)
    type_lines(*replies)
    for _ in range(2):
        click(view, "No preference")
    assert peak("The ranges in question") == pytest.approx(0.6, abs=0.03)
    click(view, "About right")
    assert peak("Prior") == pytest.approx(0.6, abs=0.03)


def test_a_ratio_is_not_offered_a_prediction_of_counts(window, on_page):
    book = el.new_study("Invented")
    book.add_quantity("Hazard ratio", kind="ratio")
    on_page("Update", book.study)
    listed = find(window, "Analyses")
    titles = [listed.item(row).text() for row in range(listed.count())]
    assert "Trial" in titles
    assert "Predict" not in titles


def test_the_evidence_keeps_its_place_from_the_definition_to_the_review(view):
    long_units = {"units": "admissions per 100,000 person-years", "kind": "amount"}
    click(view, "Interview Bram Oakes")
    view.session.edit_quantity("Give evidence", evidence="109 were seen again.", **long_units)
    widths = set()
    for name in ("Skip the practice", "Start", "No preference", "Skip the checks"):
        if view.guide.page == "question":
            type_lines(20, 70, 45, 40, 50)
        click(view, name)
        settle(view)
        assert view.expert_screen.evidence.isVisible() and faults(view) == []
        widths.add(view.expert_screen.evidence.width())
    assert view.guide.page == "review" and len(widths) == 1


def test_the_experts_text_grows_with_the_window(window, asking):
    title = asking.expert_screen.page.title
    usual = title.font().pointSizeF()
    driving.show(window, (1920, 1080))
    settle(window)
    assert title.font().pointSizeF() == pytest.approx(1.5 * usual, rel=0.01)


def test_the_review_of_a_percentage_shows_no_chance_in_percent_beside_its_values(asking):
    type_lines(20, 70, 45, 40, 50)
    click(asking, "Skip the checks")
    texts = {text for text, _ in drawn_texts(find(asking, "Prior", Plot))}
    assert {text for text in texts if text.endswith("%")} == {"20%", "40%", "45%", "50%", "70%"}
