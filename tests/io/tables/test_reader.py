import random
import zipfile

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from elicitor import ElicitorError
from elicitor.io.layouts import Inquiry, Source
from elicitor.io.tables import (
    limits,
    parse_table,
    read_table,
    text_of,
    write_table,
)

CLEAN = "name,low,high\nZoë,-1.5,2500\nJosé,0.25,3\n"


def numbers(table):
    return [[table.number(cell) for cell in row.cells[1:]] for row in table.rows[-2:]]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", "|"),
        CLEAN.replace(",", "   "),
        CLEAN.replace(",", " , "),
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", ";").replace(".", ",").replace("2500", "2.500"),
        CLEAN.replace("2500", '"2,500"'),
        CLEAN.replace("-", "−"),
        CLEAN.replace("\n", ",,\n,,,\n\n"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Workshop, day 1\nRoom 2, north\n" + CLEAN.replace(",", ";").replace(".", ","),
        "\ufeff" + CLEAN + "\x1a",
    ],
)
def test_text_as_people_save_it(text):
    table = parse_table(text)
    assert table.rows[-3].cells == ("name", "low", "high")
    assert numbers(table) == [[-1.5, 2500], [0.25, 3]]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("name", ["Zoë", "Muñoz µg/m³", "“A” – €", "plain"])
def test_encodings(tmp_path, encoding, name):
    (path := tmp_path / "t.csv").write_bytes(f"name,low\n{name},1\n".encode(encoding))
    assert [row.cells for row in read_table(path).rows] == [("name", "low"), (name, "1")]


def test_a_minus_sign_in_utf8_is_not_read_as_windows_text(tmp_path):
    (path := tmp_path / "t.csv").write_text("quantity,value\nEffect,−2.5\n", "utf-8")
    assert read_table(path).rows[1].cells == ("Effect", "−2.5")


def test_stray_bytes_in_an_old_file_do_not_stop_it(tmp_path):
    (path := tmp_path / "t.csv").write_bytes(b"quantity,value\nCaf\xe9 \x81,2.5\0\n")
    assert read_table(path).rows[1].cells == ("Café \x81", "2.5")


def test_the_padding_at_the_end_of_a_dos_file_does_not_stop_it(tmp_path):
    (path := tmp_path / "t.csv").write_bytes(b"quantity,value\r\nCost,2.5\r\n".ljust(128, b"\x1a"))
    assert [row.cells for row in read_table(path).rows] == [("quantity", "value"), ("Cost", "2.5")]


def test_rows_are_numbered_as_a_spreadsheet_numbers_them():
    table = parse_table('a,b\n\n"two\nlines",1\nc,2\n')
    assert [row.number for row in table.rows] == [1, 3, 4]
    assert table.where(table.rows[2], 1) == "The pasted text, row 4, column B"


def test_one_column_with_decimal_commas_is_not_two():
    table = parse_table("draws\n0,25\n1,5\n")
    assert [table.number(row.cells[0]) for row in table.rows[1:]] == [0.25, 1.5]
    assert parse_table("0,1\n1,1\n").rows[0].cells == ("0", "1")


def test_a_number_that_could_be_read_two_ways_is_refused():
    table = parse_table("a\tb\nx\t1,250\n")
    with pytest.raises(ElicitorError, match=r"could mean 1250 or 1\.250"):
        table.number("1,250")


@pytest.mark.parametrize("rest", ["c,2\n", '"c",2\nd,3\n'])
def test_an_unclosed_quotation_does_not_swallow_rows(rest):
    with pytest.raises(ElicitorError, match="row 2: a quotation mark is never closed"):
        parse_table('a,b\n"x,1\n' + rest)


def workbook(path, fill):
    with xlsxwriter.Workbook(path) as book:
        fill(book)
    return path


def test_workbook_cells_keep_their_places_values_and_errors(tmp_path):
    def fill(book):
        book.add_worksheet("Empty")
        sheet = book.add_worksheet("Data")
        sheet.merge_range("B3:B4", "Cost")
        sheet.write_formula("C3", "=1+1", value=2)
        sheet.write_formula("C4", "=1/0", value="#DIV/0!")
        book.add_worksheet("Secret").hide()
        book.get_worksheet_by_name("Secret").write("A1", "x")

    (table,) = Source.file(workbook(tmp_path / "misnamed.csv", fill)).tables(Inquiry())
    assert table.source == "misnamed.csv, sheet “Data”"
    assert table.rows == ((3, ("", "Cost", 2.0)), (4, ("", "Cost", "#DIV/0!")))


def test_a_stray_far_cell_is_refused_but_far_formatting_is_not(tmp_path):
    def filled_with(value):
        def fill(book):
            sheet = book.add_worksheet()
            sheet.write("A1", "a")
            sheet.write("XFD9999", value, book.add_format({"bold": True}))

        return workbook(tmp_path / "far.xlsx", fill)

    with pytest.raises(ElicitorError, match="10,000,000 cells from A1"):
        read_table(filled_with("x"))
    assert read_table(filled_with(None)).rows == ((1, ("a",)),)


def test_limits(tmp_path):
    with pytest.raises(ElicitorError, match="1,000,000 rows"):
        parse_table("1\n" * (limits.MOST_ROWS + 1))
    for separator in ", ":
        with pytest.raises(ElicitorError, match="10,000,000 cells"):
            parse_table((f"1{separator}" * 200 + "\n") * 50_001)
    with (path := tmp_path / "huge.csv").open("wb") as file:
        file.truncate(limits.MOST_BYTES + 1)
    with pytest.raises(ElicitorError, match="50 MB"):
        read_table(path)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b",,\n\n", "is empty"),
        (b"PK\x03\x04junk", "damaged"),
        (b"\xd0\xcf\x11\xe0junk", "damaged"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0", "not text"),
    ],
)
def test_other_files_get_a_message(tmp_path, content, message):
    (path := tmp_path / "t.csv").write_bytes(content)
    with pytest.raises(ElicitorError, match=message):
        read_table(path)


@given(st.text("a1.,;\t| \"\n\r'=-−é\0") | st.text())
def test_any_text_gives_rows_or_a_message(text):
    try:
        rows = parse_table(text).rows
    except ElicitorError as error:
        assert "quotation" in str(error)
    else:
        assert all(row.cells and row.cells[-1] != "" for row in rows)


def test_damaged_workbooks_give_tables_or_a_message(tmp_path):
    write_table(path := tmp_path / "t.xlsx", [["a", "b"], ["x", 1.5], ["y", 2]])
    whole, chance, outcomes = path.read_bytes(), random.Random(1), set()
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}

    def damaged(content):
        at = chance.randrange(len(content))
        return content[:at] + bytes([chance.choice(b'09AZ<>"/\xff')]) + content[at + 1 :]

    for trial in range(300):
        if trial % 3:
            name = chance.choice(["xl/worksheets/sheet1.xml", "xl/sharedStrings.xml"])
            with zipfile.ZipFile(path, "w") as archive:
                for each, content in parts.items():
                    archive.writestr(each, damaged(content) if each == name else content)
        else:
            path.write_bytes(damaged(whole))
        try:
            outcomes.add(text_of(read_table(path).rows[0].cells[0]))
        except ElicitorError:
            outcomes.add("refused")
    assert {"a", "refused"} <= outcomes


@pytest.mark.parametrize(
    ("encoding", "shown"), [("cp1252", "“Müller”"), ("utf-8", ""), ("utf-16", "")]
)
def test_a_guess_at_the_alphabet_is_shown(encoding, shown):
    inquiry = Inquiry()
    Source("a.csv", "expert,5%\nMüller,1\n".encode(encoding)).tables(inquiry)
    assert len(inquiry.notes) == bool(shown) and shown in "".join(inquiry.notes)
    assert not inquiry.questions


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("cp1250", "Dvořák"),
        ("cp1250", "Wiśniewski"),
        ("cp1250", "Kovács Győző"),
        ("cp1257", "Jānis Bērziņš"),
        ("cp949", "김민수"),
        ("cp1251", "Иванов"),
        ("cp1254", "Ayşe Yılmaz"),
    ],
)
def test_another_alphabet_is_asked_about_with_the_right_spelling_first(encoding, name):
    inquiry, text = Inquiry(), f"quantity,expert,5%,95%\nCost,{name},1,4\n"
    assert Source("a.csv", text.encode(encoding)).text(inquiry) == text
    assert len(inquiry.questions) == 1


@pytest.mark.parametrize("name", ["Björk", "Jørgensen", "Câmara", "Éric", "Müller"])
def test_only_the_macintosh_spelling_of_a_western_name_is_asked_about(name):
    for encoding, questions in (("mac_roman", 1), ("cp1252", 0)):
        inquiry, text = Inquiry(), f"quantity,expert,5%,95%\nCost,{name},1,4\n"
        Source("a.csv", text.encode(encoding)).text(inquiry)
        assert len(inquiry.questions) == questions


@pytest.mark.parametrize("word", ["Größe", "µg/m³", "£", "it’s", "Niccolò", "Søren"])
def test_western_words_are_read_with_no_question(word):
    inquiry, text = Inquiry(), "quantity,expert,5%,95%\n" + f"{word},Ann,1,4\n" * 12
    assert Source("a.csv", text.encode("cp1252")).text(inquiry) == text
    assert not inquiry.questions
