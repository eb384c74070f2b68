"""MCMC draws, as Stan, BUGS, R and spreadsheets save them."""

import math
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial

import numpy as np

from elicitor.distributions import Floats
from elicitor.errors import ElicitorError
from elicitor.io import coda
from elicitor.io.layouts import IGNORE, Inquiry, LayoutLike, Source, settle
from elicitor.io.layouts.block import Block, stated_header, titles_of
from elicitor.io.layouts.columns import one_sheet
from elicitor.io.layouts.numbers import decimal_mark, numbers_in
from elicitor.io.layouts.source import as_seen
from elicitor.io.tables import TABLE_SUFFIXES, Row, Table, is_blank, is_number, read_table, text_of
from elicitor.storage import FilePath

#: For each parameter, what gives its draws. One bad column then stops only itself.
Draws = dict[str, Callable[[], Floats]]

DRAW_SUFFIXES = (*TABLE_SUFFIXES, ".out", ".ind")
ROLES = {
    "draws": "Draws",
    "parameter": "Names the parameter",
    "chain": "Chain",
    "warm-up": "Marks warm-up",
    IGNORE: "Left out",
}

_UNIT = re.compile(r"[(\[].*[)\]]")
# Stan ends its sampler's columns with two underscores; posterior starts its own with a dot.
_BOOKKEEPING = re.compile(r".*__|\.?(iter|iterations?|draw)|deviance|index|", re.IGNORECASE)
_NAMED = {r"\.?chains?": "chain", r"(is_)?(warm.?up|burn.?in)": "warm-up"}
#: How far, in standard deviations, and for how many draws a chain must start from where it settles.
_FAR, _LONG = 6, 5


def read_draws(path: FilePath, *, layout: LayoutLike = None) -> dict[str, Floats]:
    """Each parameter's draws in the file at `path`, by name, with marked warm-up left out.

    The file is a wide or long table, or one of CODA's. One that can be read in more than one way
    raises an `UnsettledError`, which `layout`, a `Layout` or its file, settles.

    >>> from pathlib import Path
    >>> _ = Path("draws.csv").write_text("parameter,value\\nmu,1.5\\nsd,0.2\\nmu,2.5\\nsd,0.3\\n")
    >>> el.read_draws("draws.csv")["mu"]
    array([1.5, 2.5])
    """
    return {name: values() for name, values in settle(draws_in, Source.file(path), layout).items()}


def draws_in(source: Source, inquiry: Inquiry) -> Draws:
    tables = source.tables(inquiry)
    numeric = [each for each in tables if any(map(is_number, each.grid[-1]))]
    table = as_seen(one_sheet(numeric or tables[:1], inquiry), inquiry)
    if source.path and (index := coda.index_in(table)):
        return _from_coda(index, list(map(read_table, coda.chains_beside(source.path))))
    block = _block(table, inquiry)
    counted = not block.titles and len(block.columns) == 2 and _are_iterations(block.texts(0))
    if counted and source.path and (index := coda.index_beside(source.path)):
        return _from_coda(index, [table])
    roles = _roles(block, counted, inquiry)
    columns = [column for column, role in enumerate(roles) if role == "draws"]
    if not columns:
        raise ElicitorError(f"{table.source} has no column of draws. Give one that role.")
    mark = decimal_mark(block, columns[:200], inquiry)
    numbers = cache(lambda column: numbers_in(block, column, mark))
    chains = {}
    for name, runs in (named := _runs(block, roles, counted)).items():
        for column in columns:
            title = block.title_of(column) or block.headings[column].title()
            both = f"{title}, {name}" if len(named) > 1 else title
            chains[name if name and len(columns) == 1 else both] = column, runs
    skipped = _warm_up([(numbers, *each) for each in list(chains.values())[:20]], inquiry)
    return {name: partial(_values, numbers, *each, skipped) for name, each in chains.items()}


def _values(
    numbers: Callable[[int], Floats], column: int, runs: list[list[int]], skipped: int
) -> Floats:
    values = numbers(column)[[row for run in runs for row in run[skipped:]]]
    return values[~np.isnan(values)]


def _from_coda(index: coda.Index, chains: Sequence[Table]) -> Draws:
    columns = []
    for table in chains:
        block, rows = Block(table, (), table.numbers, table.grid), list(index.values())[-1].stop
        if len(block.rows) != rows or len(block.columns) != 2:
            raise ElicitorError(
                f"{table.source} has {len(block.rows)} rows, but its CODA index lists {rows}, each "
                "an iteration and a value. Use the index from the same run."
            )
        columns.append(numbers_in(block, 1, "."))
    return {
        name: partial(np.concatenate, [values[rows] for values in columns])
        for name, rows in index.items()
    }


def _are_iterations(texts: Sequence[str]) -> bool:
    """Whole numbers that nearly always rise by the same step."""
    if len(texts) < 10 or not all(text.isdecimal() and len(text) < 15 for text in texts):
        return False
    steps = np.diff(list(map(int, texts)))
    return bool(steps[0] > 0 and np.mean(steps == steps[0]) > 0.9)


def _roles(block: Block, counted: bool, inquiry: Inquiry) -> list[str]:
    roles = []
    for column in range(len(block.columns)):
        title, cells = block.title_of(column), block.sample(column)
        named = (role for known, role in _NAMED.items() if re.fullmatch(known, title, re.I))
        if role := next(named, ""):
            roles.append(role)
        elif any(map(is_number, cells[:20])):
            bookkeeping = block.titles and _BOOKKEEPING.fullmatch(title)
            roles.append(IGNORE if bookkeeping or (counted and column == 0) else "draws")
        else:
            repeats = bool(cells) and len(set(block.columns[column])) < len(block.rows)
            roles.append("parameter" if repeats else IGNORE)
    if "draws" not in roles:
        roles = ["draws" if block.is_numeric(c) else role for c, role in enumerate(roles)]
    inquiry.show(block, roles, ROLES)
    return roles


def _runs(block: Block, roles: Sequence[str], counted: bool) -> dict[str, list[list[int]]]:
    """For each name in the columns of parameters, the rows of each of its chains."""

    def labels(role: str) -> list[str]:
        columns = [block.texts(column) for column, each in enumerate(roles) if each == role]
        return list(map(", ".join, zip(*columns, strict=True))) or [""] * len(block.rows)

    names = labels("parameter")
    if counted:
        # With no index, a CODA chain still shows where each parameter starts again.
        starts = np.cumsum(np.diff(list(map(int, block.texts(0))), prepend=10**15) <= 0)
        names = [f"Parameter {start}" for start in starts] if starts[-1] > 1 else names
    runs: dict[str, dict[str, list[int]]] = {}
    for row, (name, chain, warm) in enumerate(
        zip(names, labels("chain"), labels("warm-up"), strict=True)
    ):
        if warm.lower() not in ("true", "1", "yes"):
            runs.setdefault(name, {}).setdefault(chain, []).append(row)
    if not runs:
        raise ElicitorError(f"{block.table.source} holds only warm-up. Run the sampler for longer.")
    return {name: list(chains.values()) for name, chains in runs.items()}


def _warm_up(
    parameters: Sequence[tuple[Callable[[int], Floats], int, list[list[int]]]], inquiry: Inquiry
) -> int:
    """How many draws to leave out of each chain. Asks if one starts far from where it settles."""
    given = inquiry.layout.given.get("warm-up")
    if given is not None:
        if not text_of(given).isdecimal():
            raise ElicitorError(f"The warm-up must be a whole number of draws, not “{given}”.")
        return int(text_of(given))
    stray = half = 0
    for numbers, column, runs in parameters:
        try:
            values = numbers(column)[runs[0]]
        except ElicitorError:
            continue
        late = values[len(values) // 2 :]
        if len(values) >= 100 and np.isfinite(values).all() and np.any(np.diff(late) < 0):
            with np.errstate(all="ignore"):
                far = np.abs(values - late.mean()) > _FAR * late.std()
            stray, half = max(stray, int(np.argmin(far))), len(late)
    if stray < _LONG:
        return 0
    counts = (min(2 * stray, half), half)
    titles = {count: f"The first {count} of each chain" for count in counts} | {0: "None"}
    question = f"The first {stray} draws lie far from the rest, as warm-up does. Leave out which?"
    return int(inquiry.choose(question, ("given", "warm-up"), titles, typed=True))


def _block(table: Table, inquiry: Inquiry) -> Block:
    """The rows of numbers. Comments, titles and repeated headers are passed over."""
    stated = stated_header(table, inquiry.layout)
    rows = _after_warm_up(table.rows[stated[1] if stated else 0 :])
    widths = Counter(len(row.cells) for row in rows)
    width = max(widths, key=widths.__getitem__, default=0)
    first = next((i for i, row in enumerate(rows) if _holds_draws(row, width)), None)
    if first is None:
        raise ElicitorError(
            f"{table.source} has no rows of numbers. Save the draws one to a row, "
            "with a column for each parameter."
        )
    header = next((row for row in reversed(rows[:first]) if _holds_names(row)), Row(0, ()))
    titles = stated[0] if stated else titles_of(header.cells)
    if len(titles) == width - 1 > 0:  # R's write.table leaves out the row names' heading.
        titles = ["", *titles]
    body = [row for row in rows[first:] if row.cells != header.cells]
    block = Block(table, (), [row.number for row in body], [row.cells for row in body])
    return replace(block, titles=titles, header=header.number) if len(titles) >= width else block


def _after_warm_up(every: Sequence[Row]) -> list[Row]:
    """The rows without comments, or the draws that Stan saved before its adaptation ended."""
    rows: list[Row] = []
    start, comments = 0, []
    for row in every:
        text = text_of(row.cell(0))
        if not row.is_comment:
            rows.append(row)
            start = len(rows) if text == "lp__" else start
            continue
        comments.append(text)
        if "Adaptation terminated" in text:
            del rows[start:]
        start = len(rows)
    settings = dict(re.findall(r"# *(\w+) *= *(\w{1,9})\b", "\n".join(comments)))
    marked = any("Adaptation terminated" in text for text in comments)
    if settings.get("save_warmup") in ("1", "true") and not marked:
        saved = settings.get("num_warmup", settings.get("warmup", ""))
        thin = settings.get("thin", "1")
        if saved.isdecimal() and thin.isdecimal():
            del rows[1 : 1 + math.ceil(int(saved) / max(int(thin), 1))]
    return rows


def _holds_names(row: Row) -> bool:
    return not all(is_blank(cell) or _UNIT.fullmatch(text_of(cell)) for cell in row.cells)


def _holds_draws(row: Row, width: int) -> bool:
    numbers = sum(map(is_number, row.cells[:width]))
    return 2 * numbers >= width or (len(row.cells) == width and is_number(row.cells[-1]))
