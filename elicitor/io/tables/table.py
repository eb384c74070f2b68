"""A grid of cells."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from elicitor.io.tables.notation import Cell, marks_shown, read_number
from elicitor.numerals import letter

_BLANKS = {"", "na", "n/a", "n.a.", "#n/a", "nan", "null", "none", "-", "–", "—", "."}
#: What a spreadsheet shows for a formula that failed, such as #DIV/0! or #N/A.
ERROR_VALUE = re.compile(r"#(N/A|[A-Z/0]+[!?])")


class Percent(float):
    """A workbook's number that is shown as a percentage: 0.57, seen as 57%."""


class Row(NamedTuple):
    #: As a spreadsheet numbers it, from 1.
    number: int
    #: Ends with the last cell that is not empty.
    cells: tuple[Cell, ...]

    def cell(self, column: int) -> Cell:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def is_comment(self) -> bool:
        first = text_of(self.cell(0))
        return first.startswith("#") and not ERROR_VALUE.fullmatch(first)


@dataclass(frozen=True)
class Table:
    """The rows that are not empty. No row is taken to be a header."""

    #: What messages call it: the file's name, with the sheet's if there are several.
    source: str
    #: Each row's number in a spreadsheet, and its cells, which may end in empty ones.
    numbers: Sequence[int]
    grid: Sequence[Sequence[Cell]]
    #: Empty for a workbook.
    separator: str = ""
    #: The sheet's name, if the workbook has several.
    title: str = ""
    #: The numbers of the hidden rows.
    hidden: frozenset[int] = frozenset()
    #: The row number and column of each formula that was saved without its value.
    unsaved: tuple[tuple[int, int], ...] = ()
    #: Whether its one column of decimals, such as 20,57, could be two of whole numbers.
    could_split: bool = False

    @cached_property
    def rows(self) -> tuple[Row, ...]:
        return tuple(map(make_row, self.numbers, self.grid))

    @property
    def usual_mark(self) -> str | None:
        """The decimal mark that goes with the separator. Tabs and workbooks have none."""
        return {",": ".", " ": ".", ";": ","}.get(self.separator)

    def where(self, row: Row | int, column: int | None = None) -> str:
        """A place for `errors.located`, such as `data.csv, row 3, column B`."""
        place = f"{self.source}, row {row if isinstance(row, int) else row.number}"
        return place if column is None else f"{place}, column {letter(column)}"

    def number(self, cell: Cell) -> float:
        """A cell's number. The other cells show whether 1,234 has decimals or thousands."""
        return read_number(cell, self._mark_shown, self.usual_mark or ".")

    @cached_property
    def _mark_shown(self) -> str | None:
        marks = marks_shown({cell for row in self.grid for cell in row})
        return marks.pop() if len(marks) == 1 else None


def make_row(number: int, cells: Sequence[Cell]) -> Row:
    end = len(cells)
    while end and cells[end - 1] == "":
        end -= 1
    return Row(number, tuple(cells[:end]))


def is_blank(cell: Cell) -> bool:
    """Whether a cell that should hold a number is empty, or says so, as NA does."""
    return isinstance(cell, str) and cell.lower() in _BLANKS


def text_of(cell: Cell) -> str:
    """A cell as it is seen. A workbook's 7 is "7", not "7.0"."""
    if isinstance(cell, str):
        return cell
    return f"{100 * cell:.13g}%" if isinstance(cell, Percent) else f"{cell:.15g}"


def name_key(name: str) -> str:
    """What is left of a name when letter case, spacing and ways to encode accents are ignored."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
