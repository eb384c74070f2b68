"""What a reviewer must learn from a report that has no appendices. The people are invented."""

import pytest
from msgspec.structs import replace
from scipy import stats

import elicitor as el
from elicitor.codegen.whole_study import export_study
from elicitor.reporting.document import Figure
from elicitor.study import combining, edits
from elicitor.study.letters import with_letters
from elicitor.study.model import CONSENSUS
from tests.reporting.reading import document_of, tables, text_of
from tests.study.everything import everything

ADA, BRAM, CLEO = NAMES = ("Ada Quill", "Bram Oakes", "Cleo Varga")


@pytest.fixture
def book():
    book = el.new_study("Invented")
    book.add_quantity("Healing", kind="proportion", definition="At 12 weeks", evidence="41% healed")
    for name, field in zip(NAMES, ("Surgery", "Nursing", "Nursing"), strict=True):
        book.add_expert(name, expertise=field)
    return book


@pytest.fixture
def read(tmp_path):
    def read(book, **options):
        book.save(saved := tmp_path / "study.elicit")
        el.report(saved, tmp_path / "report.html", **{"appendices": False, **options})
        return text_of(tmp_path / "report.html")

    return read


def answer(book, *experts):
    for expert in experts:
        book.answer("Healing", expert, {0.25: 0.3, 0.75: 0.5})


def edit(book, **changes):
    book.commit(edits.edit_quantity(book.study, "q1", **changes), "Edit")


def test_the_summary_says_who_was_asked_and_each_section_who_answered(book, read):
    answer(book, ADA, CLEO)
    report = read(book)
    assert "1 gave no answer of their own. Their expertise Nursing (2); Surgery" in report
    assert "No finished answer: Expert B." in report


def test_evidence_that_was_changed_is_not_passed_off_as_seen(book, read):
    edit(book, evidence="A draft that nobody saw")
    edit(book, evidence="41% healed")
    answer(book, ADA, BRAM)
    edit(book, evidence="Another draft")
    edit(book, evidence="58% healed")
    assert "58% healed It was added after every answer was entered" in read(book)
    answer(book, CLEO, CONSENSUS)
    report = read(book)
    assert (
        "Evidence 58% healed Added after some answers were given. It was in view for 1 of 3 "
        "experts in Round 1 and the group’s consensus. Earlier evidence 41% healed Later changed "
        "or withdrawn. It was in view for 2 of 3 experts in Round 1. Prior"
    ) in report
    assert "draft" not in report


def test_evidence_that_was_only_tidied_has_one_version(book, read):
    answer(book, ADA)
    edit(book, evidence="41% healed.")
    assert "Evidence 41% healed. Prior" in read(book)


@pytest.mark.parametrize("names", [False, True])
def test_a_reworded_question_is_printed_as_it_was_answered(book, read, names):
    answer(book, *NAMES, CONSENSUS)
    book.accept(None, CONSENSUS)
    book.accept(None, ADA)
    book.close_round()
    assert "was changed" not in export_study(book.study, "jags").text()
    edit(book, definition="At 24 weeks")
    report = read(book, names=names)
    assert "At 24 weeks Earlier wording At 12 weeks Answered by everyone in Round 1." in report
    assert "Consensus, lapsed" in report
    assert "Its acceptance lapsed when the question changed." in report
    [rows] = tables(document_of(book, names=names), "Accepted")
    assert [row["Accepted"] for row in rows] == ["Lapsed", "Not yet", "Not yet", "Lapsed"]
    assert "changed after it was answered" in export_study(book.study, "jags").text()


def test_an_expert_who_answered_and_was_removed_is_an_exclusion(book, read):
    book.add_expert("Dov Pereira")
    book.add_expert("A. Quill")
    ada, bram, _, dov, double = (each.id for each in book.study.experts)
    answer(book, BRAM, CLEO, "A. Quill")
    book.commit(edits.remove_expert(book.study, dov), "Remove an expert")
    book.commit(combining.merge_experts(book.study, double, ada), "Merge two experts")
    assert "Exclusions None recorded" in read(book)
    book.commit(edits.remove_expert(book.study, bram), "Remove an expert")
    assert read(book).count("1 expert removed from the study after answering.") == 2


def test_a_pool_states_its_weights_and_the_rounds_of_its_answers(book, read):
    answer(book, *NAMES)
    book.next_round()
    answer(book, BRAM, CLEO)
    assert "equal weights (Round 2; Expert A from Round 1) What it is worth" in read(book)
    book.weigh(None, {ADA: 0, BRAM: 3})
    report = read(book)
    assert "set weights (Round 2) Weights Expert A 0%, Expert B 75%, Expert C 25%" in report
    assert "An expert was given no weight in the pool: “Healing”." in report


def test_a_consensus_that_later_answers_overtook_is_noted(book, read):
    answer(book, *NAMES, CONSENSUS)
    assert "answered again" not in read(book)
    book.next_round()
    answer(book, ADA)
    assert "Experts answered again in a round after the consensus: “Healing”." in read(book)


def test_a_pool_of_chosen_experts_does_not_rest_on_the_consensus(book, read):
    answer(book, *NAMES, CONSENSUS)
    book.next_round()
    book.add_prior("Two", "pool", "Healing", weights={CLEO: 1, ADA: 3}, round="Round 1")
    book.add_prior("Both", "mixture", "Two", "Healing", weights=[1, 1])
    report = read(book)
    assert (
        "with set weights, as of Round 1 Weights Expert A 75%, Expert C 25% "
        "It rests on “Healing”: The experts’ own answers"
    ) in report
    assert "as of Round 1 “Healing”: The group's consensus" in report


def test_the_summary_says_what_a_posterior_s_data_changed(book, read):
    book.answer(None, ADA, el.Beta(4, 6))
    book.add_prior("After", "posterior", "Healing", data=[el.Binomial(12, 20)])
    before, after = (
        "{:.3g} ({:.3g} to {:.3g})".format(*stats.beta(a, b).ppf([0.5, 0.05, 0.95]))
        for a, b in ((4, 6), (16, 14))
    )
    assert f"of “Healing” move from {before} to {after}." in read(book)


def test_a_long_summary_loses_no_row_that_has_only_words(book, read):
    book.add_quantity("Recall", kind="event")
    book.add_related("shares", "Grade", categories=["Mild", "Severe"])
    book.answer("Grade", ADA, {"Mild": (0.5, 0.7, 0.8), "Severe": (0.2, 0.3, 0.5)})
    book.answer("Recall", ADA, el.Event(0.1))
    book.answer("Recall", BRAM, el.Event(0.3))
    for number in range(10):
        book.add_prior(f"Gain {number}", "typed", prior=el.Normal(stats.norm.ppf(0.95), 1))
    book.add_decision("Launch", {"Wait": "5", "Act": "[Gain 0]"})
    rows = tables(document_of(book, appendices=False), "Source")[0]
    assert [row["Quantity"] for row in (*rows[:3], rows[-1])] == [
        "Healing: no prior yet",
        "Recall: a chance of 20%",
        "Grade: shares",
        "Launch: a decision",
    ]
    assert rows[3]["90% interval"] == "0 to 3.29"
    report = read(book)
    assert "The experts’ own chances run from 10% to 30%." in report
    assert "Point mass" not in report


def test_nothing_that_leaves_depends_on_the_order_in_which_experts_joined(tmp_path):
    book = everything()
    book.weigh("Healed", {ADA: 2, BRAM: 3, CLEO: 4})
    book.next_round()
    study = with_letters(book.study)

    def backwards(item):
        pooling = replace(item.pooling, weights=item.pooling.weights[::-1])
        return replace(item, responses=item.responses[::-1], pooling=pooling)

    def outputs(study):
        book = el.StudyBook(study)
        body = document_of(book, code=("jags",)).body[2:]  # After the time of writing.
        book.save(tmp_path / "copy.elicit", anonymous=True)
        book.write_questionnaire(BRAM, tmp_path / "page.html")
        texts = [block for block in body if not isinstance(block, Figure)]
        return texts, [(tmp_path / name).read_bytes() for name in ("copy.elicit", "page.html")]

    assert outputs(study) == outputs(
        replace(study, experts=study.experts[::-1]).with_items(backwards)
    )
