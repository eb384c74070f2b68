"""All the people here are invented."""

from collections import Counter
from itertools import pairwise

import pytest

import elicitor as el
from elicitor.study import anonymity, edits
from elicitor.study.letters import in_letter_order, letters_of
from elicitor.study.model import Slot

pytestmark = pytest.mark.usefixtures("shuffled_letters")
NAMES = [f"{given} Oakes" for given in "Abe Bea Cy Di Eli Fay Gus Hal Ida Jo Kit Lou".split()]  # noqa: SIM905


def panel(names=NAMES):
    book = el.new_study()
    for name in names:
        book.add_expert(name)
    return book


def letters(study):
    return {study.expert(id_).name: each for id_, each in letters_of(study).items()}


def test_each_expert_is_as_likely_to_be_a():
    firsts = Counter(next(iter(letters(panel(NAMES[:3]).study))) for _ in range(300))
    assert len(firsts) == 3
    assert min(firsts.values()) > 50


def test_letters_stay_once_someone_has_answered(tmp_path):
    book = panel()
    book.answer(None, NAMES[0], {0.25: 1, 0.75: 2})
    book.save(tmp_path / "a.elicit")
    dealt = letters(book.study)
    assert sorted(dealt.values()) == list("ABCDEFGHIJKL")
    assert list(dealt) != NAMES
    gone = next(each for each in book.study.experts if each.name == NAMES[5])
    book.commit(edits.remove_expert(book.study, gone.id), "Remove")
    book.add_expert("Max Oakes")
    book.save(tmp_path / "a.elicit")
    del dealt[gone.name]
    assert letters(el.open_study(tmp_path / "a.elicit").study) == dealt | {"Max Oakes": "M"}


def test_experts_added_in_turn_with_their_answers_are_shuffled_until_a_report(tmp_path):
    book = el.new_study()
    for name in NAMES:
        book.add_expert(name)
        book.answer(None, name, el.Normal(0, 1))
    assert list(dealt := letters(book.study)) != NAMES
    el.report(book.study, tmp_path / "a.html", appendices=False)
    book.add_expert("Max Oakes")
    assert letters(book.study) == dealt | {"Max Oakes": "M"}


def interviewed_in_turn(path, names):
    """The letters after each interview, when the study is saved and reopened in between."""
    el.new_study().save(path)
    for name in names:
        book = el.open_study(path)
        book.add_expert(name)
        book.answer(None, name, el.Normal(0, 1))
        book.save(path)
        yield letters(book.study)


def test_letters_do_not_follow_the_interviews_of_a_panel_that_began_alone(tmp_path):
    places = Counter()
    for run in range(120):
        *_, dealt = interviewed_in_turn(tmp_path / f"{run}.elicit", NAMES[:3])
        places.update(enumerate(dealt))
    assert len(places) == 9
    assert min(places.values()) > 12


def test_such_letters_stay_from_the_second_expert_on_and_the_first_is_nobody_elses(tmp_path):
    names = [f"Oakes {number}" for number in range(30)]
    alone, *later = interviewed_in_turn(tmp_path / "a.elicit", names)
    assert alone == {names[0]: "A"}
    assert all(earlier.items() < then.items() for earlier, then in pairwise(later))
    assert len(set(later[-1].values()) - {"A"}) == 30
    assert all(len(each) == 1 for each in later[23].values())


def test_a_table_added_to_one_interview_does_not_leave_its_expert_first(tmp_path):
    path = tmp_path / "a.elicit"
    list(interviewed_in_turn(path, NAMES[:1]))
    imported(tmp_path, NAMES[1:])
    book = el.open_study(path)
    book.import_table(tmp_path / "a.csv")
    assert len(set(letters(book.study).values()) - {"A"}) == 12
    assert book.study.retired_letters == ("A",)


def test_experts_known_only_by_letters_keep_them_when_they_join_in_turn(tmp_path):
    names = ["Expert A", "Expert B", "C"]
    *_, dealt = interviewed_in_turn(tmp_path / "a.elicit", names)
    assert dealt == {name: name[-1] for name in names}


def imported(tmp_path, names):
    rows = [f"{name},Days,{n + 1},{n + 2},{n + 4}" for n, name in enumerate(names)]
    (tmp_path / "a.csv").write_text("\n".join(["expert,quantity,5%,50%,95%", *rows]))
    found = el.import_study(tmp_path / "a.csv")
    return getattr(found, "study", found)


def test_an_import_is_shuffled_unless_its_names_are_letters(tmp_path):
    assert list(letters(imported(tmp_path, NAMES))) != NAMES
    lettered = ["Expert C", "Expert A", "B"]
    assert letters(imported(tmp_path, lettered)) == {name: name[-1] for name in lettered}


def test_the_anonymous_history_does_not_say_whose_answer_came_by_questionnaire():
    book = panel(NAMES[:2])
    book.answer(None, NAMES[0], {0.25: 1, 0.75: 2})
    slot = Slot("q1", book.study.experts[1].id, "r1")
    merged = edits.edit_response(book.study, slot, answer=el.MeanSd(3, 1))
    book.commit(merged, "Merge the questionnaire of Expert B")
    history = anonymity.anonymise_history(book.study, book.history)
    assert [(change.slot.expert, change.what) for change in history if change.slot] == [
        (f"expert-{letter}", "Change a response") for letter in "AB"
    ]
    assert history[-3].what == "Merge the questionnaire of an expert"


def test_an_anonymous_copy_does_not_depend_on_who_came_first_or_when():
    def copy(order):
        book = panel(NAMES[:4])
        by_letter = in_letter_order(book.study)
        for place in order:
            expert, first = by_letter[place], place == order[0]
            details = {"expertise": "Birds" if first else "Fish", "absent": first, "consent": first}
            book.commit(edits.edit_expert(book.study, expert.id, **details), "Describe")
        for place in order:
            book.answer(None, by_letter[place].name, {0.25: place, 0.75: place + 2})
            book.accept(None, by_letter[place].name)
        history = anonymity.anonymise_history(book.study, book.history)
        return anonymity.anonymise(book.study), history

    study, history = copy([2, 0, 3, 1])
    assert (study, history) == copy([1, 3, 0, 2])
    assert [member.expertise for member in study.conduct.panel] == ["Birds", "Fish", "Fish", "Fish"]
    assert {change.time.time().isoformat() for change in history} == {"00:00:00"}
