"""Filling in a workbook by its hidden tags."""

from elicitor.io.tables.reader import parse_sheets
from tests.questionnaire.samples import TYPED


def read_sheets(path):
    return parse_sheets(path.read_bytes(), path.name)


def entries(path, typed=TYPED):
    """For each reply, its sheet, its row from 1, its value, and whether its cell is in percent."""
    tags = [
        (t.title, row.number, row.cell(0).split(" ")) for t in read_sheets(path) for row in t.rows
    ]
    for place, title in enumerate(TYPED, 1):
        roles = ("value", "share", "percent", "chips")
        own = [each for each in tags if each[2][1:3] in [[role, str(place)] for role in roles]]
        values = [x for v in typed.get(title, ()) for x in (v if isinstance(v, list) else [v])]
        for (sheet, row, tag), value in zip(own, values, strict=False):
            yield sheet, row, value, tag[1] in ("share", "percent")


def place_of(path, start):
    """The sheet and row of the first tag that starts so."""
    rows = ((t.title, row) for t in read_sheets(path) for row in t.rows)
    return next((name, row.number) for name, row in rows if row.cell(0).startswith(start))
