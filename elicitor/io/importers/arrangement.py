"""A block's columns, in any arrangement, turned into frames."""

import re
from collections.abc import Sequence

from elicitor.errors import ElicitorError
from elicitor.fitting.answers.cells import Key, Span
from elicitor.io.importers.frame import Field, Frame, combined
from elicitor.io.importers.headings import heading_of
from elicitor.io.importers.identity import IDENTITY
from elicitor.io.importers.long import gathered
from elicitor.io.importers.meanings import Meaning
from elicitor.io.importers.parts import is_part
from elicitor.io.layouts import IGNORE, Inquiry
from elicitor.io.layouts.block import Block
from elicitor.io.tables import Cell, is_number, text_of

_END = r"\s*(-?inf|[+-]?[\d.,]+(?:e[+-]?\d+)?)\s*"
_BOUNDS = re.compile(rf"[(\[]{_END};{_END}[)\]]", re.IGNORECASE)
_UNITS = re.compile(r"[(\[]([^()\[\]\d]{1,20}|[^()\[\]\d]{1,18}[23])[)\]]\s*$")


def frames_of(block: Block, roles: Sequence[Meaning], mark: str, inquiry: Inquiry) -> list[Frame]:
    names = {
        key: combined([_names(block, column, key, inquiry) for column in columns], key)
        for key in IDENTITY
        if (columns := [column for column, role in enumerate(roles) if role.key == key])
    }
    groups: dict[str, dict[Key, Field]] = {}
    for column, (key, name, _) in enumerate(roles):
        if key not in (*IDENTITY, IGNORE):
            fields = groups.setdefault(name, {})
            own = Field(block.columns[column], block.numbers, column)
            if key in ("reason", "definition") and key in fields:
                texts = [list(map(text_of, each.cells)) for each in (fields[key], own)]
                own = own._replace(cells=combined(texts, str(key)))
            elif key in fields:
                raise ElicitorError(
                    f"{block.table.where(block.header, column)}: there is already a column for "
                    f"“{heading_of(key)}”. Keep only one, or give it another role in a layout."
                )
            fields[key] = own
    shared = groups.get("", {})
    if len(groups) > 1 and not any(
        (is_part(k) and k != "confidence") or k in ("value", "chips") for k in shared
    ):
        groups.pop("", None)
    faults = _strays(block, roles)
    context = {k: v for k, v in shared.items() if k == "confidence" or not is_part(k)}
    frames: list[Frame] = []
    for name, own_fields in groups.items():
        frame = Frame(
            block.table,
            block.numbers,
            dict(names),
            context | own_fields,
            mark,
            name,
            block.title,
            faults=dict(faults),
        )
        facts = {key: frame.constant(cell) for key, cell in _facts(block, own_fields).items()}
        frame.fields = facts | frame.fields
        frames += gathered(frame, inquiry) if frame.fields.keys() & {"value", "chips"} else [frame]
    from_shelf = not block.title_of(0) and (roles[0].key == "expert" or block.title_of(1) == "bins")
    if from_shelf and "bin from" not in shared:
        for frame in frames:
            _bound_by_bins(frame)
    return frames


def _names(block: Block, column: int, key: str, inquiry: Inquiry) -> Sequence[str]:
    texts = block.texts(column)
    if "" not in texts or texts[0] == "":
        return texts
    if not any(any(map(is_number, r)) for t, r in zip(texts, block.rows, strict=True) if not t):
        return texts
    if not inquiry.layout.blanks:
        inquiry.choose(
            f"{block.where(texts.index(''), column)} names no {key}. Does an empty cell there mean "
            "the same as the one above?",
            ("blanks",),
            {"above": "Yes, the same as above", "empty": "No, it has no name"},
        )
    if inquiry.layout.blanks == "empty":
        return texts
    last = ""
    return [last := text or last for text in texts]


def _strays(block: Block, roles: Sequence[Meaning]) -> dict[int, str]:
    """A cell under no heading means that its row may have slipped."""
    faults = {}
    for column, role in reversed(list(enumerate(roles))):
        unheaded = column and block.titles and not block.title_of(column)
        if unheaded and role.key == IGNORE and not role.block:
            for index, cell in enumerate(block.columns[column]):
                if cell != "":
                    faults[index] = (
                        f"{block.where(index, column)}: “{text_of(cell):.40}” is under no heading. "
                        "Head the column, or put quotation marks around a cell with a separator."
                    )
    return faults


def _facts(block: Block, fields: dict[Key, Field]) -> dict[Key, Cell]:
    """The bounds and units that all of an answer's headings give, as in "Depth (0;inf) [m]"."""
    titles = [
        block.title_of(each.column or 0)
        for key, each in fields.items()
        if (is_part(key) and key != "confidence" and not isinstance(key, Span))
    ]
    facts: dict[Key, Cell] = {}
    units = {match and match[1].strip() for match in map(_UNITS.search, titles)}
    if len(titles) > 1 and len(units) == 1 and (unit := units.pop()):
        facts["units"] = unit
    bounds = {match and match.groups() for match in map(_BOUNDS.search, titles)}
    if len(bounds) == 1 and (ends := bounds.pop()):
        facts["lower"], facts["upper"] = ends
    return facts


def _bound_by_bins(frame: Frame) -> None:
    """SHELF takes the outer edges of its bins as the bounds."""
    bins = [key for key in frame.fields if isinstance(key, Span) and key.chips]
    edges = [edge for each in bins for edge in each[:2] if edge is not None]
    if bins and len(edges) == 2 * len(bins):
        frame.fields.setdefault("lower", frame.constant(min(edges)))
        frame.fields.setdefault("upper", frame.constant(max(edges)))
