"""Pasted lists of quantities and of experts: a name on each line, or a table with headings."""

import re
from collections.abc import Iterator, Sequence

from elicitor.distributions import Bounds
from elicitor.errors import ElicitorError, located
from elicitor.io.layouts import Role
from elicitor.io.tables import is_blank, name_key, parse_table, text_of
from elicitor.io.tables.notation import infinity_in
from elicitor.numerals import parse
from elicitor.study import edits
from elicitor.study.integrity import LIMITS
from elicitor.study.model import Study

#: With no headings, the cells of a line come in this order.
_QUANTITY = (
    Role("name", "Name", "quantity, question, parameter"),
    Role("units", "Units", "unit"),
    Role("definition", "Definition", "description"),
    Role("kind", "Kind"),
    Role("lower", "Lower bound", "lower bound"),
    Role("upper", "Upper bound", "upper bound"),
    Role("true value", "True value", "truth, realisation, realization"),
)
_EXPERT = (
    Role("name", "Name", "expert, full name"),
    Role("expertise", "Expertise", "field"),
    Role("interests", "Declared interests", "declared interests"),
)
_BULLET = re.compile(r"^([-•*]|\d{1,4}[.)])\s+")


def paste_quantities(study: Study, text: str) -> Study:
    """The study with those that it does not yet have."""
    known = [each.name for each in study.items]
    for where, cells in _new_rows(text, _QUANTITY, known, "quantities"):
        with located(where):
            study = edits.name_quantity(study, cells["name"])
            lower, upper, truth = (_number(cells.get(role.key, "")) for role in _QUANTITY[-3:])
            texts = {key: cells.get(key, "") for key in ("units", "definition")}
            added, kind, bounds = study.quantities[-1].id, cells.get("kind"), Bounds(lower, upper)
            study = edits.set_up_quantity(study, added, kind, bounds, true_value=truth, **texts)
    return study


def paste_experts(study: Study, text: str) -> Study:
    """The study with those that it does not yet have."""
    for _, cells in _new_rows(text, _EXPERT, [each.name for each in study.experts], "experts"):
        study = edits.name_expert(study, cells["name"])
        study = edits.edit_expert(study, study.experts[-1].id, **cells)
    return study


def _number(text: str) -> float | None:
    return None if is_blank(text) else infinity_in(text) or parse(text)


def _new_rows(
    text: str, roles: Sequence[Role], known: Sequence[str], what: str
) -> Iterator[tuple[str, dict[str, str]]]:
    # A comma is part of a name, as in "Smith, Ann", unless the first line is a header.
    first = re.split(r"[,;\t\r\n]", text.strip(), maxsplit=1)[0].strip('" ')
    headed = any(role.matches(first) for role in roles)
    delimited = headed and "\t" not in text and re.match(r".*[,;]", text.strip())
    table = parse_table(text, "The pasted list", None if delimited else "\t")
    rows, keys = list(table.rows), [role.key for role in roles]
    if headed:
        keys = [
            next((r.key for r in roles if r.matches(text_of(c))), "") for c in rows.pop(0).cells
        ]
    if not rows or "name" not in keys:
        raise ElicitorError("The clipboard holds no list. Copy some names, one on each line.")
    if len(rows) + len(known) > LIMITS[what]:
        raise ElicitorError(f"A study has at most {LIMITS[what]:,} {what}. Paste fewer.")
    seen = set(map(name_key, known))
    for row in rows:
        cells = {
            key: text_of(c) for key, c in zip(keys, row.cells, strict=False) if key and c != ""
        }
        cells["name"] = name = _BULLET.sub("", cells.get("name", ""))
        if name and name_key(name) not in seen:
            seen.add(name_key(name))
            yield table.where(row), cells
