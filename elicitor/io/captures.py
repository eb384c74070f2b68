"""Capture histories from a table, a list of strings such as 0110, or MARK's input file."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from msgspec.structs import replace

from elicitor.errors import ElicitorError, located
from elicitor.io.capture_columns import (
    COUNT,
    COVARIATE,
    HISTORY,
    NUMBERED,
    CaptureColumns,
    mark_columns,
    table_columns,
)
from elicitor.io.layouts import Inquiry, LayoutLike, Source, settle
from elicitor.io.layouts.block import Block, stated_header, titles_of
from elicitor.io.layouts.columns import one_sheet
from elicitor.io.layouts.source import as_seen
from elicitor.io.tables import TABLE_SUFFIXES, Row, Table, is_blank, text_of
from elicitor.io.tables.table import ERROR_VALUE
from elicitor.likelihoods import Captures
from elicitor.numerals import counted
from elicitor.storage import FilePath

CAPTURE_SUFFIXES = (*TABLE_SUFFIXES, ".inp")

_BINARY = re.compile(r"[01]([.,]0*)?([eE][+-]?0+)?")
_STRING = re.compile("[01]{2,}")
_MARK_RECORD = re.compile(r"[01][01][ \t]{1,99}-?\d[-\d. \t]{0,999};")
_WHOLE = re.compile("[0-9]{1,9}")
_NUMBER = re.compile(r"[+−-]?\d[\d.,]*")


def read_captures(
    path: FilePath, occasions: int | None = None, *, layout: LayoutLike = None
) -> Captures:
    """The `Captures` in the file at `path`, of which the first `occasions` are used.

    A column that could be a count, an occasion or a covariate raises an `UnsettledError`, as do
    unequal intervals. `layout`, a `Layout` or its file, settles it.

    >>> from pathlib import Path
    >>> _ = Path("birds.csv").write_text("1,1,0\\n1,0,1\\n0,1,1\\n")
    >>> el.read_captures("birds.csv").describe()
    '3 animals over 3 occasions'
    """
    captures = settle(captures_in, source := Source.file(path), layout)
    with located(source.name):
        return replace(captures, occasions=occasions)


def captures_in(source: Source, inquiry: Inquiry) -> Captures:
    is_text = source.name.lower().endswith((".inp", ".txt", ".dat")) and not source.is_workbook
    if is_text and _MARK_RECORD.search(text := source.text(inquiry)):
        histories = list(_mark_histories(text, source.name, inquiry))
    else:
        tables = source.tables(inquiry)
        holding = [each for each in tables if _has_histories(each)] if tables[1:] else []
        table = one_sheet(holding or tables[:1], inquiry)
        histories = list(_table_histories(as_seen(table, inquiry), inquiry))
    with located(source.name):
        return Captures(histories)


def _has_histories(table: Table) -> bool:
    try:
        return bool(_history_columns(table.rows, table.source))
    except ElicitorError:
        return False


@lru_cache(maxsize=256)
def _is_binary(cell: str) -> bool:
    return bool(_BINARY.fullmatch(cell))


def _mark_histories(text: str, name: str, inquiry: Inquiry) -> Iterator[tuple[str, int]]:
    """Each record is a history, a count for each group, any covariates and a semicolon."""
    text = re.sub(r"/\*.*?(\*/|\Z)", lambda note: "\n" * note[0].count("\n"), text, flags=re.DOTALL)
    rows = [
        Row(number, tuple(record.split()))
        for number, line in enumerate(text.splitlines(), 1)
        for record in line.split(";")
        if record.strip()
    ]
    table = Table(name, [row.number for row in rows], [row.cells for row in rows], " ")
    if max((len(row.cells) for row in rows), default=0) < 2:
        raise _none_found(name)
    block = Block(table, (), table.numbers, table.grid)
    return _read(table, rows, mark_columns(block, inquiry))


def _table_histories(table: Table, inquiry: Inquiry) -> Iterator[tuple[str, int]]:
    rows = [row for row in table.rows if not row.is_comment]
    if stated := stated_header(table, inquiry.layout):
        rows = [row for row in rows if row.number >= min(table.numbers[stated[1] :], default=0)]
    columns, width = _history_columns(rows, table.source)
    start = next((i for i, row in enumerate(rows) if _holds_history(row, columns)), 0)
    header, body = _header(rows[max(start - 3, 0) : start]), rows[start:]
    while body[1:] and _is_footnote(body[-1], columns):
        body.pop()
    titles = stated[0] if stated else titles_of(header.cells) if header else []
    if len(titles) == width - 1 and columns[0] > 0:
        # R writes no title over the row names.
        titles.insert(0, "")
    block = Block(
        table,
        titles if len(titles) == width else (),
        [row.number for row in body],
        [row.cells[:width] for row in body],
        header=header.number if header else 0,
    )
    return _read(table, body, table_columns(block, columns, inquiry)._replace(width=width))


def _read(table: Table, body: Sequence[Row], layout: CaptureColumns) -> Iterator[tuple[str, int]]:
    read = [(row, _history(table, row, layout)) for row in body]
    lengths = Counter(len(history) for _, history in read)
    usual, longest = lengths.most_common(1)[0][0], max(lengths)
    for row, history in read:
        # A workbook's number has lost its leading zeros, which the longest history restores.
        if isinstance(row.cell(layout.histories[0]), float) and len(layout.histories) == 1:
            history = history.zfill(longest)
        elif len(history) != usual:
            raise _ragged(table, row, len(history), usual)
        yield history, sum(_count(table, row, c) for c in layout.counts) if layout.counts else 1


def _header(above: Sequence[Row]) -> Row | None:
    """Of the rows above the histories, the one with titles rather than a caption or units."""

    def known_titles(row: Row) -> int:
        titles = [text_of(cell).lower() for cell in row.cells]
        known = (COUNT, HISTORY, COVARIATE, NUMBERED)
        return sum(any(kind.fullmatch(title) for kind in known) for title in titles)

    return max(
        reversed(above), key=lambda row: (len(row.cells) > 1, known_titles(row)), default=None
    )


def _history_columns(rows: Sequence[Row], source: str) -> tuple[list[int], int]:
    """The columns that mostly hold histories, and the usual number of cells in a row."""
    texts = [[text_of(cell) for cell in row.cells] for row in rows[:500]]
    for cells in texts[:20]:
        for column, cell in enumerate(cells):
            if HISTORY.fullmatch(cell.lower()) and any(
                _STRING.fullmatch(other[column]) for other in texts if column < len(other)
            ):
                return [column], len(cells)
    texts = [cells for cells in texts if any(_is_binary(c) or _STRING.fullmatch(c) for c in cells)]
    width = Counter(map(len, texts)).most_common(1)[0][0] if texts else 0
    columns = list(zip(*(cells for cells in texts if len(cells) == width), strict=True))
    for index, values in enumerate(columns):
        strings = sum(bool(_STRING.fullmatch(value)) for value in values)
        if strings >= 0.75 * len(values) or (strings and width == 1):
            return [index], width
    binary = [i for i, cs in enumerate(columns) if 2 * sum(_is_binary(c) for c in cs) > len(cs)]
    if len(binary) < 2:
        raise _none_found(source)
    return list(range(binary[0], binary[-1] + 1)), width


def _holds_history(row: Row, columns: Sequence[int]) -> bool:
    """Lenient, so that a faulty first row is reported rather than taken for the header."""
    cells = [text_of(row.cell(column)) for column in columns]
    if any(map(ERROR_VALUE.fullmatch, cells)):
        return True
    if len(cells) == 1:
        return bool(re.fullmatch(r"[01][\w.]*", cells[0])) and (
            not cells[0].strip("01") or sum(map(cells[0].count, "01")) * 2 > len(cells[0])
        )
    binary = sum(_is_binary(cell) for cell in cells)
    if all(_is_binary(cell) or is_blank(cell) for cell in cells):
        return binary > 0
    if all(_WHOLE.fullmatch(cell) for cell in cells):
        # A header of years or occasion numbers runs one way.
        steps = [int(other) - int(one) for one, other in pairwise(cells)]
        return not (min(steps) > 0 or (max(steps) < 0 and len(cells[0]) > 1))
    return 2 * binary >= len(cells)


def _is_footnote(row: Row, columns: Sequence[int]) -> bool:
    first = text_of(row.cells[0]).lower()
    if re.match(r"(totals?|sum)\b", first):
        return True
    cells = [text_of(row.cell(column)) for column in columns]
    return first[:1].isalpha() and not any(_is_binary(c) or _STRING.match(c) for c in cells)


def _history(table: Table, row: Row, layout: CaptureColumns) -> str:
    cells = [text_of(row.cell(column)) for column in layout.histories]
    if len(cells) == 1:
        if cells[0] and not cells[0].strip("01"):
            return cells[0]
        raise ElicitorError(
            f"{table.where(row, layout.histories[0])}: “{cells[0]:.40}” is not a capture history. "
            "Write 1 (seen) or 0 (not seen) for each occasion, as in 0110."
        )
    last = max(layout.histories)
    extra = len(row.cells) - (layout.width if len(row.cells) > last else last + 1)
    if len(row.cells) <= last or (extra > 0 and _NUMBER.fullmatch(text_of(row.cells[-1]))):
        raise _ragged(table, row, max(len(cells) + extra, 0), len(cells))
    for column, cell in zip(layout.histories, cells, strict=True):
        if not _is_binary(cell):
            found = f"“{cell:.40}”" if cell else "an empty cell"
            raise ElicitorError(
                f"{table.where(row, column)}: {found} is neither 1 (seen) nor 0 (not seen). "
                "Give every occasion one of the two."
            )
    return "".join(cell[0] for cell in cells)


def _none_found(source: str) -> ElicitorError:
    return ElicitorError(
        f"{source} holds no capture histories. Give each animal a row, with 1 (seen) or 0 "
        "(not seen) for each of two or more occasions, in columns or together as 0110."
    )


def _ragged(table: Table, row: Row, length: int, usual: int) -> ElicitorError:
    return ElicitorError(
        f"{table.where(row)}: this history has {counted(length, 'occasion')}, but others have "
        f"{usual}. Give every animal a 0 or a 1 for every occasion, leading zeros included."
    )


def _count(table: Table, row: Row, column: int) -> int:
    with located(table.where(row, column)):
        if row.cell(column) == "":
            raise ElicitorError("the number of animals is missing. Give it, or 0.")
        count = table.number(row.cell(column))
        if count < 0:
            raise ElicitorError(
                "a negative count marks animals lost on capture, which this model does not "
                "allow for. Leave those histories out."
            )
        if not count.is_integer():
            raise ElicitorError(
                f"{text_of(row.cell(column)):.40} is not a whole number of animals. "
                "If the column describes the animals, ignore it in a layout."
            )
    return int(count)
