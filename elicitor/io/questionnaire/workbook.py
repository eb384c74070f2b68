"""Reading a filled-in Excel questionnaire.

In each sheet a hidden first column says what its row holds, as `role item key`, so nothing depends
on wording or on the numbers of rows. The expert's entry is in the column `ENTRY`.
"""

import zlib
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, Literal

import msgspec

from elicitor.errors import ElicitorError
from elicitor.io.questionnaire.reply import Filled, NoReplyError, Reply, study_in
from elicitor.io.tables import Cell, Row, Table, is_blank, text_of
from elicitor.io.tables.notation import without_percent
from elicitor.numerals import chance_in, significant

#: Columns, counted from 0.
TAG, ENTRY = 0, 2
YES, NO, ACCEPT = "Yes", "No", "I accept it"

#: A "percent" cell shows 0.8 as 80%. A "share" is one that cannot pass 100%. The "stub", a "check"
#: and "practice" are written in the tag itself.
Role = Literal[
    "stub", "expertise", "interests", "consent", "practice",
    "value", "percent", "share", "chips", "reason", "outside", "accepted", "checks",
]  # fmt: skip
#: Rows with one role, each after the key in its tag and its sheet.
_Rows = list[tuple[str, Table, Row]]


def tag(role: Role, item: int = 0, key: str = "") -> str:
    """`item` is a place among the study's items."""
    return f"elicitor {role} {item} {key}"


def reply_in_sheets(sheets: Sequence[Table]) -> Reply:
    rows: dict[str, dict[str, _Rows]] = defaultdict(lambda: defaultdict(list))
    for table in sheets:
        for row in table.rows:
            match text_of(row.cell(TAG)).split(" ", 3):
                case ["elicitor", role, item, *key]:
                    rows[item][role].append(("".join(key), table, row))
    general = rows["0"]
    if not general["stub"]:
        raise NoReplyError(
            "This workbook is not a questionnaire, or has lost its first sheet or its hidden "
            "first column. To bring in a table of judgements, import it."
        )
    try:
        sent = study_in("".join(key for key, _, _ in general["stub"]))
        if any(str(place) not in rows for place, _ in enumerate(sent.asked, 1)):
            raise ValueError("Some of its questions have been deleted")
        filled = {
            "items": {
                item.id: _answered(rows[str(place)]) for place, item in enumerate(sent.asked, 1)
            },
            "expertise": _words(general["expertise"]),
            "interests": _words(general["interests"]),
            "consent": _says(general["consent"], YES),
            "practice": _tagged(general["practice"]),
        }
        return Reply(sent, msgspec.convert(filled, Filled))
    except ElicitorError:
        raise
    except (ValueError, zlib.error, msgspec.MsgspecError) as error:
        raise ElicitorError(
            f"This questionnaire is damaged. {error!s:.200}. Nothing was merged. Copy its answers "
            "into a newly written one."
        ) from None


def _answered(rows: dict[str, _Rows]) -> dict[str, Any]:
    unread: list[str] = []

    def number(table: Table, row: Row) -> float | None:
        cell = row.cell(ENTRY)
        if is_blank(cell):
            return None
        try:
            return table.number(without_percent(cell))
        except ElicitorError as error:
            unread.append(f"{table.where(row, ENTRY)}: {error}")
            return None

    # Numbers that were pasted into such cells are in percent already, and would pass 100%.
    pasted = any(
        _is_number(cell := row.cell(ENTRY)) and float(cell) > 1 for *_, row in rows["share"]
    )
    values = {}
    for role, scale in (("value", 1), ("percent", 100), ("share", 1 if pasted else 100)):
        for key, table, row in rows[role]:
            if (value := number(table, row)) is not None:
                factor = scale if _is_number(cell := row.cell(ENTRY)) else 1
                if role != "value" and chance_in(text_of(cell).removesuffix("%").strip()):
                    factor = 100
                values[key] = value if factor == 1 else significant(factor * value, 14)
    return {
        "values": values,
        "chips": [number(table, row) or 0 for _, table, row in rows["chips"]],
        "reason": _words(rows["reason"]),
        "outside": _says(rows["outside"], YES),
        "accepted": _says(rows["accepted"], ACCEPT),
        "checks": _tagged(rows["checks"]),
        "unread": unread[:100],
    }


def _is_number(cell: Cell) -> bool:
    return not isinstance(cell, str)


def _words(rows: _Rows) -> str:
    return "".join(text_of(row.cell(ENTRY)) for *_, row in rows)


def _says(rows: _Rows, word: str) -> bool:
    return _words(rows).casefold() == word.casefold()


def _tagged(rows: _Rows) -> list[str]:
    return [key for key, _, _ in rows if key]
