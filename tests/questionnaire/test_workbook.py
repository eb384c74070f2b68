"""The workbook as openpyxl sees and fills it. extended_libreoffice.py uses a real program."""

from dataclasses import replace

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import elicitor as el
from elicitor.io.questionnaire.workbook import reply_in_sheets
from elicitor.presentation.questionnaire.replies import merge_returned
from elicitor.study import edits, file
from elicitor.study.editor import Editor
from tests.questionnaire import samples
from tests.questionnaire.samples import ANN, HOSTILE, TYPED, said, slot_of
from tests.questionnaire.workbooks import entries, place_of, read_sheets

SURVIVAL = "Survival at one year"


@pytest.fixture
def path(book, tmp_path):
    book.write_questionnaire(ANN, path := tmp_path / "ann.xlsx")
    return path


def fill(path, cell_of=lambda x, percent: x / 100 if percent else x, typed=TYPED, **tagged):
    workbook = openpyxl.load_workbook(path)
    cells = [(sheet, row, cell_of(x, percent)) for sheet, row, x, percent in entries(path, typed)]
    cells += [(*place_of(path, f"elicitor {t.replace('_', ' ')}"), x) for t, x in tagged.items()]
    for sheet, row, value in cells:
        cell = workbook[sheet].cell(row, 3, value)
        assert not cell.protection.locked
        cell.data_type = "s" if isinstance(value, str) else "n"
    workbook.save(path)


@pytest.mark.parametrize(
    "cell_of",
    [
        lambda x, percent: x / 100 if percent else x,
        lambda x, _: x,
        lambda x, percent: f" {x}{' %' * percent}",
        lambda x, _: str(x).replace(".", ","),
    ],
    ids=["typed", "pasted", "text", "text with commas"],
)
def test_it_merges_as_the_desktops_answers(book, path, cell_of):
    fill(path, cell_of, consent="yes", reason_1=HOSTILE, expertise="=1+1")
    assert book.merge(path) == []
    desktop = samples.on_desktop(samples.panel())
    for title in list(TYPED)[:-1]:
        assert said(book, title) == said(desktop, title)
    assert book.fit("Grade", ANN).describe() == desktop.fit("Grade", ANN).describe()
    assert book.study.quantities[0].responses[0].reason == HOSTILE
    assert (book.study.experts[0].expertise, book.study.experts[0].consent) == ("=1+1", True)


def test_wording_is_locked_text_and_each_number_is_validated_and_drawn(book, tmp_path):
    changes = {"name": "=1+1", "definition": "=HYPERLINK(1)", "units": '"&A1&"' * 60}
    book.commit(
        edits.edit_quantity(book.study, slot_of(book, "Cost").quantity, **changes), "Reword"
    )
    book.add_evidence(table=[["=2+2", "b"], ["@SUM(1)", "http://example.invalid"]])
    book.add_evidence(figure=samples.picture(tmp_path))
    book.write_questionnaire(ANN, path := tmp_path / "ann.xlsx")
    workbook = openpyxl.load_workbook(path)
    cells = [cell for sheet in workbook for row in sheet.iter_rows() for cell in row if cell.value]
    assert all(sheet.protection.sheet for sheet in workbook)
    assert all(cell.protection.locked and not cell.hyperlink for cell in cells)
    assert {"4. =1+1", "=HYPERLINK(1)", "=2+2"} <= {c.value for c in cells if c.data_type == "s"}
    for formula in (cell.value for cell in cells if cell.data_type == "f"):
        tokens = openpyxl.formula.Tokenizer(formula).items
        assert all(token.value != "A1" and len(token.value) <= 255 for token in tokens)
    sheet = workbook["Questions"]
    rules = {str(each.sqref): each for each in sheet.data_validations.dataValidation}
    rows = [row for _, row, _, _ in entries(path)]
    assert all(f"C{row}" in rules for row in rows) and len(sheet._charts) == 10
    median = rules[f"C{rows[2]}"]
    assert (median.formula1, median.formula2) == (f"MAX(0,$C${rows[0]})", f"MIN(1,$C${rows[1]})")


def test_a_chance_may_be_written_as_a_frequency(book, path):
    fill(path, lambda x, _: x, typed={"Approval": ["1 in 200"]})
    assert book.merge(path) == [] and said(book, "Approval")["answer"] == el.Event(0.005)


def test_a_cell_that_is_no_number_is_named_and_the_rest_is_merged(book, path):
    fill(path, typed=TYPED | {"Cost": ["a lot", 9000, 2500]}, outside_3="Yes")
    (conflict,) = book.merge(path)
    assert conflict.subject == "Cost" and "sheet “Questions”, row" in conflict.why
    assert "“a lot” is not a number" in conflict.why and "9000" in conflict.returned
    assert book.study.response(slot_of(book, "Days in hospital")).outside_expertise


def test_priors_are_accepted_in_it_and_returned_work_is_never_written_over(book, path, tmp_path):
    book.write_questionnaire(ANN, path)
    fill(path)
    with pytest.raises(el.ElicitorError, match="already holds returned answers"):
        book.write_questionnaire(ANN, path)
    book.merge(path)
    book.write_questionnaire(ANN, again := tmp_path / "again.xlsx")
    fill(again, typed={"Cost": [1500]}, accepted_1="I accept it", accepted_4="I accept it")
    assert book.merge(again) == []
    accepted = [item.title for item in book.study.items if item.responses[0].accepted]
    assert accepted == [SURVIVAL] and said(book, "Cost")["answer"].lowest == 1500


def test_one_that_has_lost_a_sheet_says_so(book, path):
    for sheet, message in (
        ("Questions", "questions have been deleted"),
        ("Welcome", "not a quest"),
    ):
        workbook = openpyxl.load_workbook(path)
        del workbook[sheet]
        workbook.save(path)
        with pytest.raises(el.ElicitorError, match=message):
            book.merge(path)


@pytest.fixture(scope="module")
def blank(tmp_path_factory):
    book, path = samples.panel(), tmp_path_factory.mktemp("fuzz") / "ann.xlsx"
    book.write_questionnaire(ANN, path)
    return book.study, read_sheets(path)


@given(st.data())
def test_fuzzed_cells_are_merged_or_explained(blank, data):
    study, sheets = blank
    cells = st.text(max_size=6) | st.floats(allow_nan=False, allow_infinity=False) | st.floats(0, 1)
    changed = []
    for table in sheets:
        grid = [[*row, "", "", ""] for row in table.grid]
        places = st.tuples(st.integers(0, len(grid) - 1), st.sampled_from([0, 2, 2, 2, 2]), cells)
        for row, column, cell in data.draw(st.lists(places, max_size=20)):
            grid[row][column] = cell
        changed.append(replace(table, grid=grid))
    editor = Editor(study)
    try:
        merge_returned(editor, reply_in_sheets(changed))
    except el.ElicitorError:
        assert editor.study is study
    assert file.decode(file.encode(editor.study)).study == editor.study
