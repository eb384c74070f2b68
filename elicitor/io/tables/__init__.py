"""The one reader of CSV files, workbooks and pasted text, and the one writer of tables."""

from elicitor.io.tables.delimited import parse_table
from elicitor.io.tables.notation import Cell, is_number
from elicitor.io.tables.reader import TABLE_SUFFIXES, read_table, read_text
from elicitor.io.tables.table import Row, Table, is_blank, name_key, text_of
from elicitor.io.tables.writer import table_text, write_table

__all__ = [
    "TABLE_SUFFIXES",
    "Cell",
    "Row",
    "Table",
    "is_blank",
    "is_number",
    "name_key",
    "parse_table",
    "read_table",
    "read_text",
    "table_text",
    "text_of",
    "write_table",
]
