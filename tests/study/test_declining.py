import pytest

import elicitor as el
from elicitor.study import agenda, derive, edits, protocol
from elicitor.study.editor import Editor
from elicitor.study.model import Slot


@pytest.fixture
def study():
    book = el.new_study("Invented")
    book.add_quantity("Flood", kind="event")
    for name, chance in (("Ann", 0.1), ("Bo", 0.3), ("Cy", 0.8)):
        book.add_expert(name)
        book.answer("Flood", name, el.Event(chance))
    return book.study


def slot_of(study, expert):
    return Slot(study.quantities[0].id, study.experts[expert].id, study.rounds[-1].id)


def pool(study):
    return derive.pool_of(study, study.quantities[0])


def test_an_events_pool_is_the_average_chance(study):
    assert pool(study).prior.atoms == pytest.approx({0: 0.6, 1: 0.4})
    assert len(pool(study).prior.components) == 2


def test_declining_withdraws_an_accepted_answer_and_the_pool_says_so(study):
    editor, slot = Editor(protocol.accept(study, slot_of(study, 2))), slot_of(study, 2)
    editor.commit(edits.decline(editor.study, slot), "Decline", slot)
    assert agenda.state_of(editor.study, slot) == "outside expertise"
    assert agenda.next_question(editor.study, slot) is None
    assert pool(editor.study).prior.mean == pytest.approx(0.2)
    assert "1 said that it is outside their expertise" in pool(editor.study).description


def test_declining_ends_an_earlier_answer_and_answering_ends_declining(study):
    study = protocol.next_round(study)
    study = edits.decline(study, slot_of(study, 2))
    assert pool(study).prior.mean == pytest.approx(0.2)
    third = protocol.next_round(study)
    assert agenda.state_of(third, slot_of(third, 2)) == "outside expertise"
    assert pool(third).prior.mean == pytest.approx(0.2)
    for later in (study, third):
        answered = edits.edit_response(later, slot_of(later, 2), answer=el.Event(0.5))
        assert pool(answered).prior.mean == pytest.approx(0.3)
        assert "outside" not in pool(answered).description


def test_a_report_gives_an_events_chance_and_no_sample_size(study, tmp_path):
    el.report(el.StudyBook(study), path := tmp_path / "report.html")
    summary = path.read_text("utf-8")
    assert "A chance of 40%" in summary and "0 successes" not in summary


def test_a_withdrawn_answer_to_a_seed_question_is_not_scored():
    book = el.new_study("Invented")
    book.add_quantity("Days", true_value=6)
    book.add_quantity("Nests", true_value=40)
    for name in ("Ann", "Bo"):
        book.add_expert(name)
        book.answer("Days", name, {0.05: 2, 0.5: 5, 0.95: 9})
        book.answer("Nests", name, {0.05: 10, 0.5: 20, 0.95: 30})
    study = protocol.next_round(book.study)
    study = edits.decline(study, slot_of(study, 1))
    assert [each.hits for each in el.score(study).experts] == [(0, 0, 1, 1), (0, 0, 0, 1)]
