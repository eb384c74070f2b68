import re

import pytest
from msgspec.structs import replace
from python_calamine import CalamineWorkbook
from scipy import stats

import elicitor as el
from elicitor.cli.main import main
from elicitor.fitting.answers import Stated
from elicitor.reporting.document import Heading
from elicitor.reporting.pages.typeset import typeset
from elicitor.study import edits
from elicitor.study.editor import Editor
from elicitor.study.model import CONSENSUS, Slot
from elicitor.study.stored import StoredFit
from tests.benchmarks.bench_report import invented
from tests.reporting.reading import document_of, tables, text_of, workshop


def text(book, tmp_path, **options):
    el.report(book, tmp_path / "report.html", **options)
    return text_of(tmp_path / "report.html")


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_forty_quantities_with_a_consensus_each_take_under_sixty_pages(paper):
    study = invented(12, 1, 2)
    [model] = study.quantities
    five = el.Quantiles((0.01, 0.25, 0.5, 0.75, 0.99), (20, 35, 40, 46, 68))
    agreed = replace(model.responses[1], expert=CONSENSUS, answer=five)
    prose = (
        "The share of adults whose ulcer has fully healed after twelve weeks of usual care. " * 2
    )
    texts = dict.fromkeys(("definition", "evidence", "discussion"), prose)
    model = replace(model, responses=(*model.responses, agreed), **texts)
    quantities = tuple(replace(model, id=f"q{n}", name=f"Healing in group {n}") for n in range(40))
    book = Editor(replace(study, quantities=quantities))
    document = document_of(book, appendices=False, paper=paper)
    pages = typeset(document, lambda _: None)
    assert len(pages.pages) < 60
    headings = (
        (number, strip.heading.text)
        for number, page in enumerate(pages.pages)
        for _, strip in page
        if strip.heading
    )
    found = {title: number for number, title in headings}
    assert found["What it changes"] == 0
    assert found["Contents"] <= 2
    for number in range(40):
        page = pages.pages[found[f"Healing in group {number}"]]
        texts = (getattr(mark, "text", "") for _, strip in page for mark in strip.marks)
        assert any(text.startswith(f"Figure {number + 1}.") for text in texts)


def test_the_appendices_can_be_left_out(tmp_path):
    workshop().save(study := tmp_path / "a.elicit")
    assert main(["report", str(study), "-o", str(tmp_path / "a.html"), "--no-appendices"]) == 0
    short = text_of(tmp_path / "a.html")
    assert "Linear pool of 3 experts" in short
    assert not [each for each in ("Appendix", "Reason 12", "dbeta(") if each in short]


def test_the_report_holds_what_reviewers_ask(tmp_path):
    book = workshop()
    book.record_conduct(
        selection="By two societies", training="A course", exclusions="One declined"
    )
    book.leave_out(None, "王小明", reason="Misread the units")
    book.commit(edits.edit_quantity(book.study, "q1", definition="After a year"), "Reword")
    report = text(book, tmp_path)
    for expected in (
        "chosen By two societies",
        "trained A course",
        "One declined",
        "Expert C was left out of the pool: Misread the units.",
        "The question was changed after it was answered",
        "Round 1 Expert A, Expert B, Expert C Healing",
        "As [name] defined it. → After a year",
    ):
        assert expected in report


def test_neither_the_roster_nor_the_sign_off_has_a_letter():
    document = document_of(workshop())
    [roster] = (each for each in document.body if "Declared interests" in str(each))
    [signatures] = tables(document, "Signature")
    assert "Trained under [name]" in str(roster)
    assert not re.search(r"Expert [A-Z]", f"{roster}{signatures}")


def test_a_posterior_is_not_called_a_consensus(tmp_path):
    stated = Stated(el.Normal(1, 2), "Posterior of Normal(0, 9) after 3 observations")
    study = edits.edit_response(el.new_study().study, Slot("q1", CONSENSUS, "r1"), answer=stated)
    document = document_of(Editor(study), appendices=False)
    assert tables(document, "Source")[0][0]["Source"] == "Posterior"
    method = next(n for n, b in enumerate(document.body) if b == Heading(1, "4", "Method"))
    assert "consensus" not in str(document.body[:method]).lower()


def test_a_source_is_not_guessed_from_part_of_a_word():
    stated = Stated(el.Normal(1, 2), "Liverpool's preference survey")
    study = edits.edit_response(el.new_study().study, Slot("q1", "e1", "r1"), answer=stated)
    assert tables(document_of(Editor(study)), "Source")[0][0]["Source"] == "Stated"


def test_the_summary_gives_a_formula_s_median_once():
    book = el.new_study()
    book.add_prior("p", "typed", prior=el.Beta(2, 2))
    book.add_formula("Square", "p * p")
    row = tables(document_of(book, appendices=False), "Source")[0][-1]
    assert (row["Prior"], row["Median"]) == ("Computed", "0.25")


def test_an_old_answer_that_stays_out_of_its_pool_is_stated(tmp_path):
    [quantity] = (study := invented(3, 1, 1)).quantities
    responses = (*quantity.responses[:2], replace(quantity.responses[2], stored=StoredFit()))
    report = text(edits.edit_quantity(study, "q0", responses=responses), tmp_path, appendices=False)
    assert "pool of 2 of the 3 experts" in report
    assert "Not counted: Expert C. Elicitor 0.1.0 gave the answer no prior" in report


def test_a_refused_export_quotes_no_option(tmp_path):
    book = el.new_study()
    book.answer(None, None, el.LogNormal(0, 0.2))
    report = text(book, tmp_path, code="rbest")
    assert "There is no exact code" in report
    assert not re.search(r"--\w|=True", report)


def first_rows(book, path, *sheets):
    """The first row of each of these sheets in the report's workbook, by heading."""
    el.report(book, path)
    found = CalamineWorkbook.from_path(path)
    return [dict(zip(*found.get_sheet_by_name(s).to_python()[:2], strict=True)) for s in sheets]


@pytest.mark.parametrize("mark", ".,")
def test_the_workbook_s_numbers_do_not_depend_on_the_decimal_mark(mark, tmp_path, monkeypatch):
    monkeypatch.setattr("elicitor.numerals._decimal_mark", mark)
    book = el.new_study()
    book.answer(None, None, el.Normal(1.234, 0.005))
    [said] = first_rows(book, tmp_path / "a.xlsx", "Record")
    assert said["Median"] == 1.234


def test_the_workbook_has_numbers_as_numbers_and_text_as_text(tmp_path):
    book = el.new_study()
    book.add_quantity("=1+1", kind="proportion")
    book.answer(None, None, el.Beta(20, 30), reason="007")
    prior, said, changed = first_rows(book, tmp_path / "a.xlsx", "Priors", "Record", "Changes")
    assert (prior["Quantity"], prior["Effective sample size"], said["Reason"]) == (
        "=1+1",
        50,
        "007",
    )
    assert prior["95% point"] == pytest.approx(stats.beta(20, 30).ppf(0.95))
    assert changed["Change"]


def test_a_large_study_says_what_is_left_to_the_workbook(tmp_path, monkeypatch):
    monkeypatch.setattr("elicitor.reporting.sections.findings.MOST_RESPONSES", 5)
    report = text(study := invented(3, 1, 2), tmp_path, names=True)
    assert [report.count(each.reason) for each in study.quantities[0].responses] == [1] * 6
    assert "in the report's workbook" in report
    assert "Worst miss" not in report


def test_a_study_without_experts_claims_none(tmp_path):
    book = el.new_study("Invented")
    book.add_prior("Registry", "typed", prior=el.Beta(19, 57), kind="proportion")
    report = text(book, tmp_path)
    assert "Who was asked No expert has answered." in report
    assert not [each for each in ("Participants", "Consent", "interview") if each in report]
    [[row]] = tables(document_of(book), "Source")
    assert row["Source"] == "Typed"


@pytest.mark.parametrize("suffix", [".html", ".pdf", ".docx"])
def test_a_blank_table_of_evidence_is_left_out(suffix, tmp_path):
    book = el.new_study()
    book.add_evidence(title="Nests to count", table=[["Site", "Eggs"], ["", " "]])
    el.report(book, path := tmp_path / f"report{suffix}", appendices=False)
    assert "Nests to count" in text_of(path)
    assert "Eggs" not in text_of(path)
