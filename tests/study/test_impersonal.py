"""An anonymous history is the same whoever came first, and however they answered."""

from datetime import UTC, datetime, timedelta
from itertools import count

import pytest
from msgspec.structs import replace

import elicitor as el
from elicitor.presentation.history import Narrator
from elicitor.presentation.items.registry import script_of
from elicitor.presentation.questionnaire.sending import record_sending
from elicitor.study import anonymity, edits
from elicitor.study.editor import Change
from elicitor.study.model import Expert, Slot, Study
from tests.questionnaire import samples

NAMES = {"A": "Ada Quill", "B": "Bram Oakes", "C": "Cleo Varga"}


@pytest.fixture(autouse=True)
def _each_edit_takes_a_day(monkeypatch):
    days = count()
    start = datetime(2026, 1, 1, 9, tzinfo=UTC)
    monkeypatch.setattr("elicitor.study.editor.now", lambda: start + timedelta(next(days)))


def joined_in(order):
    experts = (Expert(f"e{n}", NAMES[each], letter=each) for n, each in enumerate(order, 1))
    book = el.StudyBook(Study(experts=tuple(experts)))
    book.add_quantity("Stay", "days", 0, definition="After surgery")
    return book


def quantiles(letter):
    return {0.05: 1, 0.5: ord(letter) - 60, 0.95: 15}


def table(folder, order):
    rows = (f"{NAMES[x]},Stay,{','.join(map(str, quantiles(x).values()))}\n" for x in order)
    (folder / "said.csv").write_text("expert,quantity,5%,50%,95%\n" + "".join(rows))
    return folder / "said.csv"


def anonymous(book):
    return anonymity.anonymise_history(book.study, book.history)


def told(book):
    """Each line's slot, what it was, and its values in words."""
    narrator = Narrator(anonymity.anonymise(book.study))
    return [(c.slot, c.what, [x.sentence for x in narrator.lines(c)]) for c in anonymous(book)]


def steps(history, letter):
    own = (each for each in history if each.slot and each.slot.expert == f"expert-{letter}")
    return [
        (c.time, c.what, c.answer, c.reply, [replace(x, of=x.of[0]) for x in c.differences])
        for c in own
    ]


def test_no_list_is_in_the_order_that_the_experts_joined(tmp_path):
    def run(order):
        book, names = joined_in(order), [NAMES[each] for each in order]
        book.import_table(table(tmp_path, order))
        for name in names:
            book.accept(None, name)
        book.weigh(None, {NAMES[each]: ord(each) for each in order})
        book.leave_out(None, *names, reason="Late")
        book.commit(edits.edit_quantity(book.study, "q1", definition="After birth"), "Reword")
        book.commit(edits.edit_quantity(book.study, "q1", responses=()), "Clear")
        return told(book)

    assert run("ABC") == run("CAB") == run("BCA")


def test_a_closed_round_s_answers_keep_their_date_when_the_question_is_reworded():
    book = joined_in("CAB")
    for letter in "CAB":
        book.answer(None, NAMES[letter], quantiles(letter))
        book.accept(None, NAMES[letter])
    last = book.history[-1].time.date()
    book.close_round()
    book.commit(edits.edit_quantity(book.study, "q1", definition="After birth"), "Reword")
    history = anonymous(book)
    assert [each.what.partition(":")[0] for each in history[1:]] == [
        *["Change a response", "Accept the prior"] * 3,
        "Close Round 1",
        "Reword",
        *["Acceptance lapsed"] * 3,
    ]
    assert {each.time.date() for each in history[1:7]} == {last}
    assert [each.slot.expert[-1] for each in history[-3:]] == list("ABC")


@pytest.mark.parametrize("most", [200, 0], ids=["listed", "counted"])
def test_an_imported_answer_reads_like_any_other(most, tmp_path, monkeypatch):
    def run(imported):
        book = joined_in("ABC")
        with monkeypatch.context() as patch:
            patch.setattr("elicitor.study.differences._MOST_ADDITIONS", most)
            book.import_table(table(tmp_path, imported))
        for letter in sorted(set("ABC") - {imported}):
            book.answer(None, NAMES[letter], quantiles(letter))
        return told(book), anonymity.anonymise(book.study)

    assert run("A") == run("C")


def test_an_interview_and_a_questionnaire_leave_the_same_lines(tmp_path):
    book = samples.panel()
    bram = book.study.experts[1]
    for title, values in samples.TYPED.items():
        slot = samples.slot_of(book, title)
        for index, value in enumerate(values):
            script = script_of(book.study, slot)
            if isinstance(value, list):
                changes = script.placing(value)
            else:
                chance = script.questions[index].kind == "probability"
                changes = script.changes(index, value / 100 if chance else value)
            book.commit(edits.edit_response(book.study, slot, **changes), "Give a value", slot)
        book.note("Answer a check", slot, "Yes")
        book.commit(edits.edit_response(book.study, slot, reason="My cases"), "Explain", slot)
    book.write_questionnaire(bram.name, page := tmp_path / "bram.html")
    record_sending(book, [bram.id], "r1", ".html")
    assert not book.merge(samples.reply_text(page, each={"reason": "My cases"}))
    history = anonymous(book)
    assert steps(history, "A") == steps(history, "B")
    assert len(steps(history, "A")) == len(samples.TYPED)


def test_a_revision_keeps_its_old_and_new_values():
    book = joined_in("ABC")
    book.answer(None, NAMES["B"], {0.25: 2, 0.75: 4})
    book.answer(None, NAMES["B"], {0.25: 2, 0.75: 5})
    book.undo()
    first, second = (f"Lower quartile: 2 days; Upper quartile: {x} days" for x in (4, 5))
    assert [values for _, _, values in told(book)[1:]] == [
        [f"Answer: {first}"],
        [f"Answer: {first} → {second}"],
        [f"Answer: {second} → {first}"],
    ]


def test_what_else_an_expert_s_edit_changed_is_kept_without_their_letter():
    book = joined_in("ABC")
    slot = Slot("q1", "e2", "r1")
    study = edits.edit_response(book.study, slot, reason="Few stay long")
    book.commit(edits.edit_quantity(study, "q1", log_axis=True), "Stretch", slot)
    assert [(bool(slot), values) for slot, _, values in told(book)[1:]] == [
        (False, ["Stay, log axis: No → Yes"]),
        (True, ["Reason: Few stay long"]),
    ]


def test_a_questionnaire_s_steps_from_release_0_1_0_are_kept():
    book = joined_in("ABC")
    time, answer = book.history[0].time, el.MeanSd(3, 1)
    book.history += [
        Change(time, "By questionnaire: Give the sd", Slot("q1", "e2", "r1"), answer),
        Change(time, "Merge a returned questionnaire"),
    ]
    assert [(each.what, each.answer) for each in anonymous(book) if each.slot] == [
        ("Change a response", answer)
    ]


def test_a_removed_expert_loses_the_id_that_shows_who_joined_first():
    book = joined_in("BAC")
    book.answer(None, NAMES["B"], quantiles("B"))
    book.weigh(None, {NAMES["B"]: 2})
    book.commit(edits.remove_expert(book.study, "e1"), "Remove an expert")
    assert "'e1'" in str(book.history)
    assert "'e1'" not in str(anonymous(book))


def test_a_declared_interest_leads_to_no_expertise():
    def roster(interested):
        book = joined_in("ABC")
        for expert, field in zip(book.study.experts, ("Surgeon", "Nurse", "Vet"), strict=True):
            details = {"expertise": field, "interests": "Shares" * (field == interested)}
            book.commit(edits.edit_expert(book.study, expert.id, **details), "Describe")
        return anonymity.anonymise(book.study).conduct

    assert roster("Nurse") == roster("Vet")


def test_words_that_were_edited_out_of_a_reason_leave_the_history():
    book = el.new_study()
    book.add_quantity("Response", kind="percentage")
    book.add_expert("Ada Quill")
    book.answer(None, "Ada Quill", {0.05: 10, 0.95: 50}, reason="A first guess.")
    book.answer(None, "Ada Quill", {0.05: 20, 0.95: 60}, reason="As the only vet")
    slot = Slot(
        *(each[-1].id for each in (book.study.items, book.study.experts, book.study.rounds))
    )
    for reason in ("As the only vet here, I see more.", "I see more."):
        book.commit(edits.edit_response(book.study, slot, reason=reason), "Edit", slot)
    told = repr(anonymity.anonymise_history(book.study, book.history))
    assert "vet" in repr(book.history)
    assert "vet" not in told
    assert all(each in told for each in ("A first guess.", "I see more.", "[since reworded]"))
