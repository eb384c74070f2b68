"""Finding the header of a table of judgements, and the blocks of rows below it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import compress, count, pairwise, zip_longest
from operator import itemgetter

from elicitor.io.importers.headings import BINS, LONG, key_of, squeezed
from elicitor.io.importers.meanings import meanings_of, soundness
from elicitor.io.importers.parts import is_part
from elicitor.io.layouts import Inquiry
from elicitor.io.layouts.block import (
    MOST_TITLE_ROWS,
    Block,
    block_under,
    filled_cells,
    joined,
    plain_header,
    stated_header,
    titles_of,
)
from elicitor.io.layouts.layout import by_key
from elicitor.io.tables import Cell, Table, is_blank, is_number, name_key, text_of

#: A header: its titles, the index of its first row, and that of the first row below it.
Header = tuple[list[str], int, int]


def blocks_of(table: Table, inquiry: Inquiry) -> list[Block]:
    """A sheet's tables, which may be stacked, each under its own title. Lines of text are noted."""
    if stated := stated_header(table, inquiry.layout):
        header: Header | None = stated[0], max(stated[1] - 1, 0), stated[1]
    else:
        header = _header(table, inquiry) or _any_header(table)
    if not header or not (header[0] or stated):
        return []
    titles, top, start = header
    headed = next((column for column, title in enumerate(titles) if title), 0)
    firsts = _column(table, start, headed)
    lone = _lone_rows(table, start, firsts, headed + 1)
    repeats = _repeated_headers(table, titles, start, firsts, lone)
    lone = sorted({*lone, *(i - 1 for i in repeats if len(filled_cells(table.grid[i - 1])) == 1)})
    tops = [top, *repeats, len(table.grid)]
    blocks: list[Block] = []
    used = set()
    for above, stop in pairwise(tops):
        first = start if above == top else above + 1
        block = block_under(table, repeats.get(above, titles), first, stop)
        if repeats and above and len(filled_cells(table.grid[above - 1])) == 1:
            block = replace(block, title=text_of(filled_cells(table.grid[above - 1])[0]))
            used.add(above - 1)
        blocks += _sections(block, [i - first for i in lone if first <= i < stop], bool(repeats))
    titled = {block.title for block in blocks}
    for index in (*range(top), *lone):
        text = " ".join(map(text_of, filled_cells(table.grid[index])))
        if index not in used and text not in titled:
            where = table.where(table.numbers[index])
            inquiry.notes.append(f"{where} is not a judgement, and was left out: “{text:.60}”.")
    return blocks


def _strength(titles: Sequence[str], inquiry: Inquiry | None = None) -> float:
    """Above 0 if these are the headings of judgements."""
    meanings = meanings_of(titles)
    keys = {each.key for each in meanings if each}
    named = by_key(inquiry.layout.columns) if inquiry else {}
    given = sum(name_key(title) in named for title in titles)
    long = set(LONG) <= keys or len(keys & set(BINS)) > 1
    sound = soundness(meanings) + 2 * long
    if keys <= {"lower", "upper", "quantity", "expert", "round"} or len(keys) < 2:
        sound = sound if {"lower", "upper"} <= keys else 0
    # Columns that make no whole answer are still a header, whose rows are then explained.
    named_rows = keys & {"quantity", "expert"} and any(map(is_part, keys))
    sound = sound or 0.25 * bool(named_rows)
    return sound + given if sound or given > 1 else 0


def _header(table: Table, inquiry: Inquiry) -> Header | None:
    """The first rows that name columns of judgements, alone or with up to two rows above them."""
    rows = [titles_of(row) for row in table.grid[:MOST_TITLE_ROWS]]
    best: tuple[float, Header] | None = None
    data = 0
    for index, row in enumerate(rows):
        if best and not _continues_header(row, best[1][0]):
            break
        if _is_data(row, rows[index - 1] if index else []):
            # Numbers may stand in a title, such as a date, but not for long.
            if (data := data + 1) > 5:
                break
            continue
        for top in range(index, max(index - 3, -1), -1):
            # A line of text alone is a title, and no part of the header.
            if top < index and not any(rows[top][1:]):
                break
            strength, titles = _combined(rows[top:index], row, inquiry)
            if strength > (best[0] if best else 0):
                best = strength, (titles, top, index + 1)
        if best:
            best = best[0], (*best[1][:2], index + 1)
    return best[1] if best else None


def _combined(
    upper: Sequence[list[str]], row: list[str], inquiry: Inquiry
) -> tuple[float, list[str]]:
    """Rows above name the blocks of headings that repeat, or else only fill in those left empty."""
    both = joined([*upper, row])
    filled = [own or whole for own, whole in zip_longest(row, both, fillvalue="")]
    gained = 0.1 * sum(key_of(title) is not None for title in filled if title not in row)
    own, whole = _strength(filled, inquiry), _strength(both, inquiry)
    repeats = len(set(filled_cells(filled))) < len(set(filled_cells(both)))
    if own and whole and repeats:
        return max(whole, own) + gained + 0.05 * len(upper), both
    if whole > own:
        return whole, both
    return own and own + gained, filled


def _is_data(row: Sequence[str], above: Sequence[str]) -> bool:
    """Numbers can be headings, as 5% is, but only beside known words or under other headings."""
    words = [cell for cell in row if not is_blank(cell) and not is_number(cell)]
    numbers = [cell for cell in row if is_number(cell)]
    known = sum(key_of(word) is not None for word in words)
    if not numbers or (known > 1 and all("%" in cell for cell in numbers)):
        return False
    levels = all(isinstance(key_of(cell, cell[0] != "0"), float) for cell in numbers)
    if not words and row[0] == "" and levels:
        return False
    # What lies under a header, or under a row like itself, is a row of the table.
    if len(filled_cells(above)) >= max(len(filled_cells(row)) - 1, 2):
        return not (levels and any(key_of(word) in ("quantity", "expert") for word in words))
    return not known and not (levels and all("%" in cell for cell in numbers))


def _continues_header(row: Sequence[str], titles: Sequence[str]) -> bool:
    """Such as a row of units, or the questions and the codes under a survey's column names."""
    cells = [str(cell) for cell in filled_cells(row)]
    if len(cells) < 2:
        return False
    if any(map(is_number, cells)):
        # Percentages under the names of questions, with no one's name beside them.
        return (
            row[0] == ""
            and titles[0] != ""
            and all("%" in c for c in cells)
            and soundness(meanings_of(row)) > 0
        )
    if all(is_blank(cell) for cell in cells[2:]) and len(cells) > 2:
        return False
    alike = sum(squeezed(a) == squeezed(b) != "" for a, b in zip(row, titles, strict=False))
    bracketed = sum(cell[0] in "{([" for cell in cells)
    under_answers = [cell for cell, m in zip(row, meanings_of(titles), strict=False) if m and cell]
    wordy = len(under_answers) > 2 and not any(c.isdigit() for cell in cells for c in cell)
    return bool(alike or bracketed > 1 or row[0] == "" or wordy or _strength(row))


def _any_header(table: Table) -> Header | None:
    """Where no heading is known, so that each can be asked about."""
    labels = [text_of(row[0]).lower() for row in table.grid[: 2 * MOST_TITLE_ROWS]]
    if "l" in labels[1:] and "u" in labels[(first := labels.index("l", 1)) :]:
        # A row of units may lie between SHELF's names and L. Names, unlike units, all differ.
        for index in reversed(range(first)):
            names = [cell for cell in table.grid[index][1:] if not is_blank(cell)]
            if 0 < len(names) == len(set(names)):
                return titles_of(table.grid[index]), index, first
        return titles_of(table.grid[first - 1]), first - 1, first
    titles, start = plain_header(table)
    if len(titles) < 2 or not any(map(is_number, table.grid[start] if table.grid[start:] else ())):
        return None
    top = next(i for i in range(start) if titles_of(table.grid[i]) == titles)
    below = titles_of(table.grid[top + 1]) if start - top > 1 else []
    if "" in titles[1:] and 2 * len(filled_cells(below)) > len(filled_cells(titles)):
        titles = joined([titles, below])
    return titles, top, start


def _column(table: Table, start: int, column: int) -> list[Cell]:
    try:
        return list(map(itemgetter(column), table.grid[start:]))
    except IndexError:
        return [row[column] if column < len(row) else "" for row in table.grid[start:]]


def _lone_rows(table: Table, start: int, firsts: Sequence[Cell], other: int) -> list[int]:
    """The indexes of lines of text alone, such as a title or a source."""
    # Most rows are ruled out at once, by having two cells that are filled.
    ends = (firsts, _column(table, start, other))
    if not any("" in cells for cells in ends):
        return []
    suspects = (index for index, cells in enumerate(zip(*ends, strict=True), start) if "" in cells)
    return [index for index in suspects if _is_remark(filled_cells(table.grid[index]))]


def _is_remark(cells: Sequence[Cell]) -> bool:
    if len(cells) > 1 or is_number(cells[0]):
        return False
    # A whole row in one cell has the wrong separator, and is no remark.
    pieces = (str(cells[0]).split(separator) for separator in ",;\t|")
    return not any(any(is_number(p) and " " not in p for p in each[1:-1]) for each in pieces)


def _repeated_headers(
    table: Table, titles: Sequence[str], start: int, firsts: Sequence[Cell], lone: Sequence[int]
) -> dict[int, list[str]]:
    """Further headers, by index. Each starts as the first does, or follows a title."""
    words = {
        spelling
        for title in titles
        if title and not is_number(title)
        for spelling in (title, title.lower(), title.title())
    }
    alike = (
        [] if words.isdisjoint(firsts) else compress(count(start), map(words.__contains__, firsts))
    )
    suspects = {*alike, *(index + 1 for index in lone if index + 1 < len(table.grid))}
    found = {index: titles_of(table.grid[index]) for index in sorted(suspects)}
    return {
        index: row
        for index, row in found.items()
        if filled_cells(row) == filled_cells(titles)
        or (not _is_data(row, titles) and _is_like(row, titles))
    }


def _is_like(row: Sequence[str], titles: Sequence[str]) -> bool:
    shared = {name_key(t) for t in row if t and not is_number(t)} & set(map(name_key, titles))
    return bool(shared) and _strength(row) > 0


def _sections(block: Block, lone: Sequence[int], stacked: bool) -> Iterator[Block]:
    """The block without its lines of text. If one comes first and more follow, they are titles."""
    if not lone:
        yield block
        return
    ends = [*lone, len(block.rows)]
    parts = [(at, range(at + 1, stop)) for at, stop in pairwise(ends) if stop > at + 1]
    if lone[0] or len(parts) < 2 or stacked:
        dropped = set(lone)
        yield block.keeping([index for index in range(len(block.rows)) if index not in dropped])
        return
    for at, rows in parts:
        title = text_of(filled_cells(block.rows[at])[0])
        yield replace(block.keeping(rows), title=title, section=True)
