"""Related quantities in the guided interview and the questionnaire. The figures are invented."""

import html
import re

import numpy as np
import pytest
from scipy import special, stats

import elicitor as el
from elicitor.gui.plotting import Plot
from elicitor.gui.window import Window
from elicitor.presentation.chart import Line
from elicitor.study import protocol
from elicitor.study.editor import Editor
from elicitor.study.items import Regression
from elicitor.study.items.edits import add_related, edit_setup
from elicitor.study.model import Slot
from tests.gui import driving
from tests.gui.driving import (
    choose,
    click,
    enter,
    enter_cell,
    find,
    go_to,
    open_tab,
    type_lines,
    words,
)
from tests.study.items.studies import ANSWERS, DEPENDENCE, SCENARIOS, SHARES, study_of

NAMES = ("Ada Quill", "Bram Oakes")
# In percent and in the order asked: low, high, middle. Risk is at age 40, age 80, then a smoker.
RISK = {
    NAMES[0]: (5, 19, 10, 30, 70, 50, 10, 36, 20),
    NAMES[1]: (10, 36, 20, 40, 77, 60, 15, 51, 30),
}
GRADE = {
    NAMES[0]: (39, 61, 50, 20, 41, 30, 12, 30, 20),
    NAMES[1]: (20, 41, 30, 39, 61, 50, 12, 30, 20),
}


def planned():
    book = el.new_study("Readmission", "interview")
    covariates = [
        {"name": "age", "reference": 40, "values": [80]},
        {"name": "smoker", "levels": ["no", "yes"]},
    ]
    book.add_related("regression", "Risk", link="logistic", covariates=covariates)
    book.add_related("shares", "Grade", categories=["Mild", "Moderate", "Severe"])
    for name in NAMES:
        book.add_expert(name)
    return book


def answer_both(window, name):
    click(window, "Skip the practice")
    for title, replies in (("Risk", RISK), ("Grade", GRADE)):
        assert title in words(window)
        click(window, "Start")
        type_lines(*replies[name])
        enter(window, "Your reasons", f"{title} on {name}'s ward")
        click(window, "Accept")
    assert "Thank you" in words(window)


def log_odds_at_80(name):
    low, high, middle = special.logit(np.array(RISK[name][3:6]) / 100)
    return middle, (high - low) / (2 * stats.norm.ppf(0.95))


def report_text(editor, path):
    el.report(el.StudyBook(editor.study, editor.history), path)
    raw = re.sub(r"base64,[^\"']+", "", path.read_text("utf-8"))
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", raw)).split())


def test_a_regression_and_shares_are_interviewed_accepted_weighted_and_reported(window, tmp_path):
    window.session.load(planned())
    window.bring("Interview")
    for name in NAMES:
        click(window, f"Interview {name}")
        answer_both(window, name)
    click(window, "Reveal the answers")
    assert find(window, "Reasons").item(1).text() == "B:  Risk on [name]'s ward"
    choose(window, "Chart", "smoker")
    drawn = find(window, "Everyone's answers", Plot).drawn
    assert [key.label for key in drawn.legend][-2:] == ["A", "B"]
    assert [0.15, 0.3, 0.51] in [list(mark.y) for mark in drawn.marks if isinstance(mark, Line)]
    click(window, "Reveal the next quantity")
    enter(window, "Notes", "The wards differ.")

    window.bring("Related")
    for title in ("Regression: Risk", "Shares: Grade"):
        choose(window, "Related quantities", title)
        open_tab(window, "Pool")
        choose(window, "Weights", "Set weights")
        enter_cell(find(window, "Experts in the pool"), 0, 2, "3")
        assert "2 experts, mixed with set weights" in words(window)

    editor = window.session.editor
    book = el.StudyBook(editor.study)
    (first, first_sd), (second, second_sd) = map(log_odds_at_80, NAMES)
    mean = 0.75 * first + 0.25 * second
    variance = 0.75 * first_sd**2 + 0.25 * second_sd**2 + 0.75 * 0.25 * (first - second) ** 2
    at_80 = book.prior("Risk").response({"age": 80, "smoker": "no"})
    expected = special.expit(stats.norm(mean, variance**0.5).ppf([0.05, 0.5, 0.95]))
    assert at_80.ppf([0.05, 0.5, 0.95]) == pytest.approx(expected)
    assert book.prior("Grade").mean == pytest.approx([0.45, 0.35, 0.2], abs=0.005)

    text = report_text(editor, tmp_path / "report.html")
    responses = [each for item in editor.study.related for each in item.responses]
    assert len(responses) == 4
    for each in responses:
        assert f"Accepted: By {each.accepted.time:%Y-%m-%d}. {each.accepted.prior}" in text
    assert text.count("Expert A Round 1 75% Expert B Round 1 25%") == 2
    for expected in (
        "age is 80 30% 50% 70%",
        "Moderate 39% 50% 61%",
        "Grade on [name]'s ward",
        "The wards differ.",
        "Risk Regression: see its section – – – Pool",
        book.prior("Grade").describe(),
    ):
        assert expected in text
    assert not re.findall("Ada|Quill|Bram|Oakes", text)


def test_they_go_out_in_a_questionnaire_and_come_back_accepted(window, dialogs, tmp_path):
    book, path = planned(), tmp_path / "questions.elicit"
    said = {"Mild": (0.3917, 0.5, 0.61), "Moderate": (0.2, 0.3, 0.41), "Severe": (0.12, 0.2, 0.3)}
    book.answer("Grade", NAMES[0], said, reason="Secret")
    book.weigh("Grade", {NAMES[0]: 7.125})
    session = window.session
    session.load(book)
    window.bring("Interview")
    choose(window, "Current expert", NAMES[1])
    dialogs.answer(path)
    click(window, "Write a questionnaire…")
    assert not re.findall("Secret|0.3917|7.125|Quill", path.read_text("utf-8"))

    theirs = driving.show(Window())
    theirs.open_path(path)
    answer_both(theirs, NAMES[1])
    click(theirs, "Save")
    assert theirs.close()
    theirs.deleteLater()

    driving.show(window).bring("Overview")
    go_to(window, "Experts")
    dialogs.answer(path)
    click(window, "Merge replies…")
    assert "2 merged" in words(window) and "blank" not in words(window)
    assert all(item.responses[-1].accepted for item in session.study.related)
    at_80 = book.fit("Risk", NAMES[1]).response({"age": 80, "smoker": "no"})
    assert at_80.ppf(0.5) == pytest.approx(0.6)
    assert book.fit("Grade", NAMES[1]).mean == pytest.approx([0.3, 0.5, 0.2], abs=0.005)
    assert "By questionnaire" not in report_text(book, tmp_path / "report.html")


def interview(window, related):
    window.session.load(Editor(study_of(related)))
    window.bring("Interview")
    choose(window, "Current quantity", related.name)
    for step in ("Interview", "Skip the practice", "Start"):
        click(window, step)
    return window.workspaces.view("Interview").guide


@pytest.mark.parametrize("related", ANSWERS, ids=lambda related: related.id)
def test_every_kind_can_be_answered_and_accepted(window, related):
    guide = interview(window, related)
    for question in guide.script.questions:
        key, _, part = question.key.rpartition("/")
        said = ANSWERS[related][key]
        place = ("low", "median", "high", "probability").index(part)
        value = said if related is DEPENDENCE else said[place]
        type_lines(f"{100 * value:g}" if question.kind == "probability" else value)
    click(window, "Accept")
    (response,) = window.session.study.related[0].responses
    assert response.accepted
    given = {j.about: (*j.values, *filter(None, [j.probability])) for j in response.judgements}
    assert given == {k: v if isinstance(v, tuple) else (v,) for k, v in ANSWERS[related].items()}


def test_a_drag_at_the_review_lapses_the_acceptance(window):
    guide = interview(window, SHARES)
    type_lines(*GRADE[NAMES[0]])
    click(window, "Accept")
    guide.go("review", slot=Slot("shares", "e1", "r1"))
    driving.drag_handle(find(window, "Judgements plot"), ("mild", "high"), 0.66)
    (response,) = window.session.study.related[0].responses
    assert response.judgement("mild").high == pytest.approx(0.66, abs=0.01)
    assert (response.accepted, response.stored) == (None, None)


def test_bad_replies_are_explained_and_a_small_share_is_in_percent(window):
    guide = interview(window, SHARES)
    for reply, message in ((0, "must be above 0%"), (0.5, ""), (0.4, "cannot be below 0.5%")):
        type_lines(reply)
        assert message in words(window)
    assert [question.value for question in guide.script.questions[:2]] == [0.005, None]


def test_chances_that_do_not_add_up_are_put_right_at_the_review(window):
    interview(window, SCENARIOS)
    type_lines(2, 4.3, 3, 20, 4, 8.6, 6, 60)
    assert not find(window, "Accept").isEnabled()
    click(window, "Scale to 100%")
    click(window, "Accept")
    (response,) = window.session.study.related[0].responses
    assert response.accepted and response.judgement("dry").probability == 0.25


def test_nothing_shows_their_pool_or_history_until_it_is_revealed(window):
    book = planned()
    book.commit(protocol.choose_protocol(book.study, "shelf"), "Hold a workshop")
    said = {"Mild": (0.3917, 0.5, 0.61), "Moderate": (0.2, 0.3, 0.41), "Severe": (0.12, 0.2, 0.3)}
    for name in NAMES:
        book.answer("Grade", name, said)
    window.session.load(book)

    def last_answer():
        window.bring("Overview")
        go_to(window, "History")
        model = find(window, "History").model()
        lines = map(model.row, range(model.rowCount()))
        return next(cells[-1] for cells in lines if cells[1] and cells[2] == "Grade")

    assert last_answer() == "Hidden until revealed"
    window.bring("Export")
    assert "hidden until you reveal them" in words(window)
    window.bring("Related")
    choose(window, "Related quantities", "Shares")
    choose(window, "Current expert", "Pool")
    assert "private until" in words(window)
    open_tab(window, "Pool")
    click(window, "Reveal the answers and show the pool")
    assert "private until" not in words(window)
    assert "Mild: 39.17%, 50%, 61%" in last_answer()


def test_the_interview_passes_over_questions_that_are_not_set_up(window):
    book = planned()
    book.commit(add_related(book.study, Regression, name="Later"), "Add")
    session = window.session
    session.load(book)
    window.bring("Interview")
    choose(window, "Current quantity", "Later")
    assert (
        "set up under Related" in words(window)
        and "0 of 2" in find(window, "Experts").item(0, 1).text()
    )
    go_to(window, "Discuss")
    assert session.item.name == "Risk"
    choose(window, "Chart", "smoker")
    risk = session.item
    session.commit(edit_setup(session.study, risk.id, covariates=risk.covariates[:1]), "Drop one")
    assert find(window, "Everyone's answers", Plot).drawn.x.title == "age"
    session.commit(edit_setup(session.study, risk.id, covariates=()), "Drop both")
    assert session.item.name == "Grade"
