"""Rows under one header, held by column."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import zip_longest
from operator import itemgetter
from typing import Self

from elicitor.errors import ElicitorError
from elicitor.io.layouts.layout import Layout, by_key
from elicitor.io.tables import Cell, Table, is_blank, is_number, name_key, text_of
from elicitor.numerals import letter

#: How far down a header is looked for.
MOST_TITLE_ROWS = 50
_SAMPLE = 200
_TOTAL = re.compile(
    r"((grand |sub-?)?totals?|sum|overall|pooled)( ?\((95 ?% ?CI|fixed|random)[^()]*\))? ?:?", re.I
)


@dataclass(frozen=True)
class Block:
    """`titles` are the header's cells, and `numbers` the spreadsheet's numbers of the `rows`."""

    table: Table
    titles: Sequence[str]
    numbers: Sequence[int]
    rows: Sequence[Sequence[Cell]]
    #: The name of its sheet, or the line of text above it.
    title: str = ""
    #: The number of the header's last row, or 0.
    header: int = 0
    #: Whether its title is a line among the rows, which could also be an unanswered row.
    section: bool = False

    @cached_property
    def columns(self) -> list[Sequence[Cell]]:
        widths = set(map(len, self.rows))
        columns: list[Sequence[Cell]]
        if len(widths) == 1:
            columns = [list(map(itemgetter(c), self.rows)) for c in range(widths.pop())]
        else:
            columns = list(zip_longest(*self.rows, fillvalue=""))
        columns += [[""] * len(self.rows)] * (len(self.titles) - len(columns))
        while columns and not self.title_of(len(columns) - 1) and set(columns[-1]) <= {""}:
            columns.pop()
        return columns

    @cached_property
    def headings(self) -> list[str]:
        """What a layout calls each column: "Low", "Low #2" when repeated, or else "column C"."""
        seen, headings = Counter[str](), []
        for column, own in enumerate(self.column_titles):
            title = own or f"column {letter(column)}"
            seen[key := name_key(title)] += 1
            headings.append(title if seen[key] == 1 else f"{title} #{seen[key]}")
        return headings

    def title_of(self, column: int) -> str:
        return self.titles[column] if column < len(self.titles) else ""

    @property
    def column_titles(self) -> list[str]:
        return [self.title_of(column) for column in range(len(self.columns))]

    def texts(self, column: int) -> Sequence[str]:
        cells = self.columns[column]
        return cells if self.table.separator else list(map(text_of, cells))  # type: ignore[return-value]

    def sample(self, column: int) -> list[Cell]:
        """Filled cells from all along a column."""
        cells = self.columns[column]
        spread = [cell for cell in cells[:: len(cells) // _SAMPLE + 1] if not is_blank(cell)]
        return spread or [cell for cell in dict.fromkeys(cells) if not is_blank(cell)][:_SAMPLE]

    def is_numeric(self, column: int) -> bool:
        cells = self.sample(column)
        return 2 * sum(map(is_number, cells)) > len(cells)

    def given_roles(self, layout: Layout) -> dict[int, str]:
        """The roles that `layout` gives to its columns."""
        roles = by_key(layout.columns)
        keys = enumerate(map(name_key, self.headings))
        return {column: roles[key] for column, key in keys if key in roles}

    def keeping(self, indexes: Sequence[int]) -> Self:
        """With only these rows."""
        numbers, rows = [self.numbers[i] for i in indexes], [self.rows[i] for i in indexes]
        return replace(self, numbers=numbers, rows=rows)

    def where(self, index: int, column: int | None = None) -> str:
        return self.table.where(self.numbers[index], column)


def filled_cells(row: Sequence[Cell]) -> list[Cell]:
    return [cell for cell in row if cell != ""]


def is_total(label: str) -> bool:
    """Whether a row with this label sums up the others, as "Total (95% CI)" does."""
    return bool(_TOTAL.fullmatch(label))


def titles_of(cells: Sequence[Cell]) -> list[str]:
    return [" ".join(text_of(cell).split()) for cell in cells]


def joined(rows: Sequence[Sequence[str]]) -> list[str]:
    """One heading a column from several rows. A heading above covers the empty cells after it."""
    *upper, last = rows
    width = max(map(len, rows))
    parts: list[list[str]] = [[] for _ in range(width)]
    for row in upper:
        above = ""
        for column in range(width):
            own = row[column] if column < len(row) else ""
            above = own or (above if column < len(last) and last[column] else "")
            parts[column].append(above)
    for column, title in enumerate(last):
        parts[column].append(title)
    # A survey repeats a name with other spacing, as StartDate over Start Date.
    distinct = (
        {name_key(word).replace(" ", ""): word for word in words if word} for words in parts
    )
    return [" ".join(words.values()) for words in distinct]


def block_under(table: Table, titles: Sequence[str], start: int, stop: int | None = None) -> Block:
    """The rows from the index `start`, under `titles`."""
    rows = table.grid[start:stop]
    # R's write.table gives the row names no heading at all, so the headings start one cell early.
    if titles and rows and table.separator and all(len(r) == len(titles) + 1 for r in rows[:50]):
        names = [row[0] for row in rows[:50]]
        if all(row[-1] != "" for row in rows[:50]) and _are_row_names(names, table):
            titles = ["", *titles]
    header = table.numbers[start - 1] if titles and start else 0
    return Block(table, titles, table.numbers[start:stop], rows, table.title, header)


def _are_row_names(names: Sequence[Cell], table: Table) -> bool:
    counting = list(names) == [str(number) for number in range(1, len(names) + 1)]
    return counting or names[0] == "L" or (table.separator == " " and len(set(names)) == len(names))


def stated_header(table: Table, layout: Layout) -> tuple[list[str], int] | None:
    """The titles in the rows that the layout names, and the index of the first row below them."""
    if layout.header is None:
        return None
    wanted = [layout.header] if isinstance(layout.header, int) else layout.header
    if wanted in ([], [0]):
        return [], 0
    found = [index for index, number in enumerate(table.numbers[:1000]) if number in wanted]
    if not found:
        raise ElicitorError(
            f"{table.where(wanted[0])} is empty, so it is not the header. Choose another row."
        )
    return joined([titles_of(table.grid[index]) for index in found]), found[-1] + 1


def plain_header(table: Table) -> tuple[list[str], int]:
    """The fullest row of words above the first row of numbers, and the index of the latter."""
    rows = table.grid[:MOST_TITLE_ROWS]
    filled = list(map(filled_cells, rows))
    width = Counter(map(len, filled)).most_common(1)[0][0]
    numeric = (i for i, cs in enumerate(filled) if 2 * len(cs) >= width and any(map(is_number, cs)))
    start = next(numeric, 1)
    header = max(range(start), key=lambda index: len(filled[index]), default=None)
    if header is None or 2 * len(filled[header]) < width:
        return [], start
    return titles_of(rows[header]), start
