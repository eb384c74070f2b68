"""Any table with a row for each case, read by the roles of its columns."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from elicitor.distributions import Floats
from elicitor.errors import ElicitorError
from elicitor.io.layouts.block import (
    MOST_TITLE_ROWS,
    Block,
    block_under,
    filled_cells,
    is_total,
    plain_header,
    stated_header,
    titles_of,
)
from elicitor.io.layouts.inquiry import Inquiry, Option
from elicitor.io.layouts.layout import IGNORE, by_key
from elicitor.io.layouts.numbers import decimal_mark, numbers_in
from elicitor.io.layouts.source import Source, as_seen
from elicitor.io.tables import Table, is_number, name_key, text_of

_MOST_LABELS = 20


class Role(NamedTuple):
    """What a column can hold. `key` is its word in a layout, and `title` its words in a preview."""

    key: str
    title: str
    #: Other headings that mean it, separated by commas.
    headings: str = ""
    required: bool = True
    numeric: bool = True

    def matches(self, heading: str) -> bool:
        """Letter case, spacing and a remark in brackets are ignored."""
        names = map(_squeezed, (self.key, *self.headings.split(",")))
        return (bare := _squeezed(re.sub(r"[(\[].*[)\]]$", "", heading))) != "" and bare in names


@dataclass(frozen=True)
class Columns:
    """The columns that have a role, by its key."""

    block: Block
    places: Mapping[str, int]
    mark: str
    inquiry: Inquiry

    def __len__(self) -> int:
        return len(self.block.rows)

    def __contains__(self, key: str) -> bool:
        return key in self.places

    def where(self, index: int, key: str | None = None) -> str:
        """The place of a row or a cell, for `errors.located`."""
        return self.block.where(index, None if key is None else self.places[key])

    def texts(self, key: str) -> Sequence[str]:
        return self.block.texts(self.places[key])

    def numbers(self, key: str) -> Floats:
        """An empty cell is an error."""
        values = numbers_in(self.block, self.places[key], self.mark)
        if (missing := np.flatnonzero(np.isnan(values))).size:
            raise ElicitorError(
                f"{self.where(int(missing[0]), key)}: the {key} is missing. "
                "Fill it in, or delete the row."
            )
        return values

    def labels(self, key: str, meanings: Mapping[str, str]) -> list[str]:
        """Each cell as a key of `meanings`, whose values list the labels that mean it.

        Any other label is asked about. Give no labels where they could be meant either way.
        """
        known = {name_key(w): m for m, words in meanings.items() for w in (m, *words.split(","))}
        known.pop("", None)
        known |= {f"{w}{mark}0": m for w, m in known.items() if w.isdecimal() for mark in ".,"}
        known |= by_key(self.inquiry.layout.labels)
        texts, found = self.texts(key), {}
        for count, label in enumerate(dict.fromkeys(texts)):
            where = self.where(texts.index(label), key)
            if name_key(label) not in known and label and count < _MOST_LABELS:
                titles = {meaning: meaning.capitalize() for meaning in meanings}
                question = f"{where}: what does “{label:.40}” mean?"
                known[name_key(label)] = self.inquiry.choose(question, ("labels", label), titles)
            if (meaning := known.get(name_key(label), "")) not in meanings:
                raise ElicitorError(
                    f"{where}: “{label:.40}” is unknown. Write one of: {', '.join(meanings)}."
                )
            found[label] = meaning
        return [found[label] for label in texts]


def read_columns(source: Source, inquiry: Inquiry, roles: Sequence[Role]) -> Columns:
    """One column for each role that the table has. A required role that no heading names, or a
    role that several do, is asked about. Other columns are left out, with a note.

    >>> roles = [Role("time", "Time", "days"), Role("arm", "Arm", required=False, numeric=False)]
    >>> read_columns(Source.pasted("id;Days\\n1;2,5\\n2;4"), Inquiry(), roles).numbers("time")
    array([2.5, 4. ])
    """
    blocks = [_block(table, inquiry, roles) for table in source.tables(inquiry)]
    scores = [sum(any(map(role.matches, each.titles)) for role in roles) for each in blocks]
    best = [each for each, score in zip(blocks, scores, strict=True) if score == max(scores)]
    table = one_sheet([each.table for each in best], inquiry)
    block = _block(as_seen(table, inquiry), inquiry, roles)
    if not block.rows:
        raise ElicitorError(f"{table.source} has a header but no rows. Add some.")
    choices = {role.key: role.title for role in roles} | {IGNORE: "Left out"}
    shown = [IGNORE] * len(block.columns)
    inquiry.show(block, shown, choices)
    given = block.given_roles(inquiry.layout)
    free = [column for column in range(len(shown)) if column not in given]
    named = {role: [c for c in free if role.matches(block.title_of(c))] for role in roles}
    free = [column for column in free if not any(column in each for each in named.values())]
    for role in roles:
        if shown.count(role.key) > 1:
            raise ElicitorError(f"More than one column is the {role.key}. Keep one.")
        if role.key in shown:
            continue
        if len(found := named[role]) != 1 and (found or role.required):
            found = found or [c for c in free if block.is_numeric(c) or not role.numeric]
            _ask_column(block, role, found, inquiry)
        if found:
            shown[found[0]] = role.key
            free = [column for column in free if column != found[0]]
    if left := [f"“{block.headings[column]:.40}”" for column in free if block.sample(column)]:
        inquiry.notes.append(f"{table.source}: columns left out: {', '.join(left[:20])}.")
    places = {key: column for column, key in enumerate(shown) if key != IGNORE}
    numeric = [places[role.key] for role in roles if role.numeric and role.key in places]
    return Columns(block, places, decimal_mark(block, numeric, inquiry), inquiry)


def one_sheet(tables: Sequence[Table], inquiry: Inquiry) -> Table:
    """The one of these sheets that is to be read."""
    if len(tables) > 1:
        options = [
            Option(each.title, {("names", t.title): IGNORE for t in tables if t is not each})
            for each in tables
        ]
        inquiry.ask("Several sheets could hold the data. Which is to be read?", options)
    return tables[0]


def _ask_column(block: Block, role: Role, columns: Sequence[int], inquiry: Inquiry) -> None:
    if not columns:
        raise ElicitorError(f"{block.table.source} has no column for the {role.key}. Add one.")
    inquiry.ask(
        f"The headings do not show which column holds the {role.key}. Which does?",
        [Option(block.headings[c], {("columns", block.headings[c]): role.key}) for c in columns],
    )


def _block(table: Table, inquiry: Inquiry, roles: Sequence[Role]) -> Block:
    header = stated_header(table, inquiry.layout)
    given = by_key(inquiry.layout.columns)
    for index, row in enumerate(table.grid[:MOST_TITLE_ROWS] if header is None else ()):
        titles = titles_of(row)
        known = any(name_key(t) in given or any(role.matches(t) for role in roles) for t in titles)
        if known and sum(map(bool, titles)) > 1 and not any(map(is_number, row)):
            header = titles, index + 1
            break
    block = block_under(table, *(header or plain_header(table)))
    if len(block.columns) < 2:
        return block
    kept = []
    for index, row in enumerate(block.rows):
        cells = filled_cells(row)
        remark = len(cells) == 1 and cells[0] == row[0] and " " in text_of(row[0])
        units = index == 0 and not any(map(is_number, cells)) and len(block.rows) > 1
        if remark or units or is_total(text_of(row[0])) or titles_of(row) == block.titles:
            inquiry.note(f"{block.where(index)} holds no data, and was left out.")
        else:
            kept.append(index)
    return block.keeping(kept)


def _squeezed(heading: str) -> str:
    return re.sub(r"[\W_]+", "", heading.casefold())
