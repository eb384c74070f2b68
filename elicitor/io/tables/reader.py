"""Files to text and tables. What a file holds decides how it is read, not its name."""

from pathlib import Path

from elicitor.errors import ElicitorError
from elicitor.io.tables.decoding import decode
from elicitor.io.tables.delimited import parse_table
from elicitor.io.tables.limits import MOST_BYTES
from elicitor.io.tables.table import Table
from elicitor.storage import FilePath, read_bytes

TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".dat", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")

_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_table(path: FilePath) -> Table:
    """A text file's table, or a workbook's first sheet that is not empty."""
    content, name = read_bytes(path, MOST_BYTES), Path(path).name
    if is_workbook(content):
        return parse_sheets(content, name)[0]
    return filled((parse_table(decode(content, name)[0], name),), name)[0]


def read_text(path: FilePath) -> str:
    return decode(read_bytes(path, MOST_BYTES), Path(path).name)[0]


def is_workbook(content: bytes) -> bool:
    return content.startswith(_WORKBOOK_SIGNATURES)


def parse_sheets(content: bytes, name: str) -> tuple[Table, ...]:
    """A workbook's sheets that are not empty. There is at least one."""
    from elicitor.io.tables.workbook import parse_workbook

    return filled(parse_workbook(content, name), name)


def filled(tables: tuple[Table, ...], name: str) -> tuple[Table, ...]:
    if not (found := tuple(table for table in tables if table.grid)):
        raise ElicitorError(f"{name} is empty. Choose a file that holds a table.")
    return found
