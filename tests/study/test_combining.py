"""Merging two quantities loses nothing. All the people here are invented."""

import pytest

import elicitor as el
from elicitor.study import combining, dossier, edits
from elicitor.study.exhibits import Note
from elicitor.study.wording import answered_wording

ANSWER = {0.05: 60, 0.5: 75, 0.95: 85}


@pytest.fixture
def book():
    book = el.new_study()
    book.add_quantity("Survival", kind="percentage", evidence="Ringing.")
    book.add_quantity("Adults alive in May", kind="percentage", evidence="Counts.")
    for name in ("Ada Quill", "Ivo Marsh", "Una Holt"):
        book.add_expert(name)
    book.answer("Survival", "Ada Quill", ANSWER)
    book.answer("Adults alive in May", "Ivo Marsh", ANSWER)
    book.answer("Adults alive in May", "Una Holt", ANSWER)
    return book


def merged(book):
    kept, gone = (each.id for each in book.study.quantities)
    book.commit(combining.merge_quantities(book.study, gone, kept), "Merge")
    (quantity,) = book.study.quantities
    return quantity


def test_evidence_notes_and_exhibits_move(book):
    gone = book.study.quantities[1].id
    study = edits.edit_quantity(book.study, gone, discussion="All doubted it.")
    book.commit(dossier.add_exhibit(study, Note(notes="Nests.", about=gone)), "Add")
    quantity = merged(book)
    assert (quantity.evidence, quantity.discussion) == ("Ringing.\nCounts.", "All doubted it.")
    assert [each.notes for each in book.study.dossier.about(quantity.id)] == ["Nests."]


def test_the_record_keeps_the_question_that_each_answered(book):
    book.accept("Adults alive in May", "Ivo Marsh")
    quantity = merged(book)
    asked = [answered_wording(quantity, each).name for each in quantity.responses]
    assert asked == ["Survival", "Adults alive in May", "Adults alive in May"]
    assert not any(each.accepted for each in quantity.responses)


def test_an_expert_who_was_left_out_stays_out(book):
    book.leave_out("Adults alive in May", "Una Holt", reason="She declared an interest.")
    assert merged(book).pooling.left_out == (book.study.experts[2].id,)


def test_two_pools_that_differ_are_refused(book):
    book.leave_out("Adults alive in May", "Una Holt", reason="She declared an interest.")
    book.leave_out("Survival", "Ada Quill", reason="So did she.")
    with pytest.raises(el.ElicitorError, match="differ in their pool settings"):
        merged(book)
