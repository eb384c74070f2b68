"""The evidence dossier: what it stores, and that the record shows it as each expert saw it."""

import docx
import numpy as np
import pypdf
import pytest
import xlsxwriter
from PySide6.QtGui import QImage

import elicitor as el
from elicitor.presentation.dossier import evidence_of, evidence_on_record
from elicitor.presentation.formatted import Formatted
from elicitor.presentation.parts import Sentence, Table
from elicitor.study import dossier, edits, file
from elicitor.study.exhibits import Figure, Note
from tests.questionnaire import samples
from tests.questionnaire.samples import ANN, BRAM, TYPED, reply_text

ONE = {"Survival at one year": TYPED["Survival at one year"]}


def reword(book, text):
    old = book.study.dossier.about("")[0]
    book.commit(dossier.replace_exhibit(book.study, old, Note(text)), "Change the evidence")


def on_record(book):
    return [part.text for part in evidence_on_record(book.study) if isinstance(part, Sentence)]


def test_a_draft_that_nobody_saw_is_forgotten(book):
    reword(book, "Second draft")
    samples.on_desktop(book)
    assert on_record(book) == [
        "Second draft",
        "References",
        "[1] An invented review of heart failure, 2024.",
    ]
    assert len(book.study.dossier.exhibits) == 3


def test_each_expert_is_recorded_with_the_edition_that_they_had(book, page):
    reword(book, "Corrected")
    samples.on_desktop(book, BRAM, ONE)
    book.merge(reply_text(page, ONE))
    reword(book, "Too late")
    assert Formatted("Too late") in evidence_of(book.study)
    withdrawn = "Later changed or withdrawn. It was in view for 1 of 3 experts in Round 1."
    assert on_record(book)[2:] == [
        "The patients",
        "All are adults, and:",
        "• at home\n• stable",
        withdrawn,
        "Corrected",
        withdrawn,
        "Too late",
        "It was added after every answer was entered, so no expert is known to have seen it.",
    ]
    book.write_questionnaire(ANN, page)
    assert "Too late" in page.read_text("utf-8") and "Corrected" not in page.read_text("utf-8")


def test_that_of_a_removed_quantity_is_neither_sent_nor_kept(book, tmp_path):
    book.commit(edits.remove_quantity(book.study, "q1"), "Remove")
    book.write_questionnaire(ANN, path := tmp_path / "q.elicit")
    assert "at home" in path.read_text("utf-8") and "North" not in path.read_text("utf-8")
    book.add_evidence(text="More")
    assert {each.about for each in book.study.dossier.exhibits} == {""}


def test_a_figure_loses_its_hidden_details_and_survives_saving(book, tmp_path):
    book.add_evidence(figure=samples.picture(tmp_path, (3200, 800)), description="Blue")
    figure = book.study.dossier.exhibits[-1]
    assert (figure.width, figure.height, figure.format) == (1600, 400, "png")
    assert QImage.fromData(figure.data).textKeys() == [] and b"Oakes" not in figure.data
    assert file.decode(file.encode(book.study)).study == book.study


def test_a_photograph_is_stored_as_jpeg(book, tmp_path):
    noise = np.random.default_rng(1).bytes(4 * 500 * 500)
    QImage(noise, 500, 500, QImage.Format.Format_RGB32).save(str(path := tmp_path / "noise.png"))
    book.add_evidence(figure=path)
    assert book.study.dossier.exhibits[-1].format == "jpeg"


def test_limits_and_wrong_files_are_explained(book, tmp_path):
    (svg := tmp_path / "a.png").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'
    )
    for given, message in (
        ({"figure": svg}, "Save it as PNG or JPEG"),
        ({"text": "x" * 100_001}, "at most 100,000 characters"),
        ({"table": [["Only headings"]]}, "needs headings"),
        ({"table": [["a", "b"]] * 3000}, "at most 5,000 cells"),
        ({"text": "a", "reference": "b"}, "exactly one"),
    ):
        with pytest.raises(el.ElicitorError, match=message):
            book.add_evidence(**given)
    with pytest.raises(el.ElicitorError, match="holds at most 10 MB"):
        dossier.add_exhibit(book.study, Figure(bytes(7_600_000), "png", 1, 1))


def test_formatted_text_keeps_its_structure_and_no_markup_of_its_own():
    text = Formatted("# Head\n\n*a* <b>b</b> [c](d) ![e](f)\n\n3. x\n4. y\n\n|p|q|\n|-|-:|\n|1|2|")
    assert "<h3>Head</h3>\n<p><em>a</em> &lt;b&gt;b&lt;/b&gt; [c](d) ![e](f)</p>" in text.html()
    assert "style" not in text.html()
    assert text.parts() == [
        Sentence("Head", "headline"),
        Sentence("a <b>b</b> [c](d) ![e](f)"),
        Sentence("3. x\n4. y"),
        Table("Evidence", ["p", "q"], [["1", "2"]]),
    ]


def test_the_report_has_the_figure_in_every_format(tmp_path):
    book = el.new_study()
    book.add_quantity("Survival", kind="proportion")
    book.add_evidence("Survival", title="Nests", figure=samples.picture(tmp_path))
    book.add_evidence(text="Counted in **May**")
    for suffix in (".html", ".pdf", ".docx"):
        el.report(book, tmp_path / f"r{suffix}")
    html = (tmp_path / "r.html").read_text("utf-8")
    assert 'href="data:image/png;base64,' in html and "Counted in May" in html
    assert sum(len(page.images) for page in pypdf.PdfReader(tmp_path / "r.pdf").pages) == 1
    assert len(docx.Document(tmp_path / "r.docx").inline_shapes) == 1


def test_a_workbooks_hidden_rows_are_not_shown_to_experts(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "counts.xlsx") as workbook:
        sheet = workbook.add_worksheet()
        for number, row in enumerate([["Year", "Nests"], ["True value", 38], [2020, 41]]):
            sheet.write_row(number, 0, row)
        sheet.set_row(1, options={"hidden": True})
    book = el.new_study()
    book.add_evidence(table=path)
    assert book.study.dossier.exhibits[0].rows == (("Year", "Nests"), ("2020", "41"))
