from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from elicitor.gui.report.names import NamesPage
from elicitor.gui.study.experts import ExpertsPage
from elicitor.study import anonymity, edits
from tests.gui.driving import click, find, words
from tests.reporting.reading import workshop


def test_a_replacement_and_a_doubtful_word_are_overruled_by_keyboard(session, shown):
    book = workshop()
    book.add_expert("June Frost")
    book.commit(edits.edit_quantity(book.study, "q1", discussion="In June, no frost."), "Note")
    session.load(book)
    view = shown(NamesPage(session))

    def toggle(word):
        model = view.table.model()
        [row] = [n for n in range(model.rowCount()) if model.index(n, 0).data() == word]
        view.table.setCurrentIndex(model.index(row, 0))
        QTest.keyClick(view.table, Qt.Key_Space)
        return anonymity.anonymise(session.study).quantities[0].discussion

    assert toggle("June") == "In June, no frost."
    click(view, "Left in")
    assert toggle("frost") == "In June, no [name]."
    assert "1 word left in" in words(view)
    session.undo()
    session.undo()
    assert anonymity.anonymise(session.study).quantities[0].discussion == "In [name], no frost."


def test_a_withheld_sentence_is_read_and_let_through(session, shown):
    book, said = workshop(), "이 값은 뷔르츠의 결과보다 낮다"
    book.commit(edits.edit_quantity(book.study, "q1", discussion=f"{said}."), "Note")
    session.load(book)
    view = shown(NamesPage(session))
    assert "that script’s spelling of" in words(view)
    assert "Maja Lindqvist" in words(view)
    model = view.table.model()
    [row] = [n for n in range(model.rowCount()) if model.index(n, 0).data() == said]
    view.table.setCurrentIndex(model.index(row, 0))
    assert f"{said}." in words(view)
    QTest.keyClick(view.table, Qt.Key_Space)
    assert "뷔르츠의 결과" in anonymity.anonymise(session.study).quantities[0].discussion
    assert "that script’s spelling of" not in words(view)


def test_the_experts_page_takes_what_reviewers_ask(session, shown):
    book = workshop()
    book.leave_out(None, "Maja Lindqvist")
    session.load(book)
    view = shown(ExpertsPage(session))
    for name, text in (("How they were trained", "A course"), ("Why left out", "An interest")):
        (field := find(view, name)).setFocus()
        QTest.keyClicks(field, text)
        QTest.keyClick(field, Qt.Key_Tab)
    assert session.study.conduct.training == "A course"
    assert [each.reason for each in session.study.quantities[0].pooling.reasons] == ["An interest"]
