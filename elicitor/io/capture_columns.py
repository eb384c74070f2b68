"""Which columns of capture histories are occasions, count animals, or describe them."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from elicitor.errors import ElicitorError
from elicitor.io.layouts import IGNORE, Inquiry, Option
from elicitor.io.layouts.block import Block
from elicitor.io.tables import is_number, text_of

HISTORY = re.compile(r"ch|((capture|encounter)[ _.])?history")
COUNT = re.compile(r"freq(uency)?|counts?|n|nb|eff(ectif)?|animals|individuals|number( of \w+)?")
NUMBERED = re.compile(r"(\D*)(\d{1,9})(\D*)")
COVARIATE = re.compile(
    r"(\w+[ _.])?id|sex|gender|(fe)?males?|group|age|site|treat(ed|ment)"
    r"|(ring|tag|band)([ _.]?n\w*)?|wing|mass|weight|length|size|cohort"
)
ROLES = {
    "history": "History",
    "occasion": "Occasion",
    "count": "Number of animals",
    IGNORE: "Left out",
}

_GROUP_COUNT = re.compile(r"(n|no|freq|count|number( of)?)[ _.]+[a-z]\w*|(fe)?males")
_MONTHS = "january february march april may june july august september october november december"
_SERIES = re.compile(
    r"[a-z]|first|second|third|fourth|fifth|sixth|last|spring|summer|autumn|fall|winter"
    r"|(mon|tue|wed|thu|fri|sat|sun)[a-z]*"
)
#: How much longer than the shortest an interval may be, as months and years are.
_NEARLY_EQUAL = 1.15


class CaptureColumns(NamedTuple):
    """One column holds whole histories; several hold an occasion each."""

    histories: Sequence[int]
    counts: Sequence[int]
    width: int = 0


def mark_columns(block: Block, inquiry: Inquiry) -> CaptureColumns:
    """MARK's file does not say where its groups end and its covariates begin."""
    roles = ["history", *["count"] * (len(block.columns) - 1)]
    inquiry.show(block, roles, ROLES)
    cells = [block.texts(column) for column in range(1, len(roles))]
    whole = next(
        (i for i, c in enumerate(cells) if not all(map(str.isdecimal, filter(None, c)))), len(cells)
    )
    # Covariates belong to single animals, so each of their records counts just one.
    single = (
        groups
        for groups in range(1, whole + 1)
        if all("".join(row).replace("0", "") == "1" for row in zip(*cells[:groups], strict=True))
    )
    groups = max(single, default=0) or _like_counts(cells[:whole])
    if groups < len(cells) and not block.given_roles(inquiry.layout):
        options = [
            Option(
                f"{count}, and the other {len(cells) - count} are covariates"
                if count < len(cells)
                else "All of them",
                {
                    ("columns", h): "count" if c <= count else IGNORE
                    for c, h in enumerate(block.headings)
                    if c
                },
            )
            for count in dict.fromkeys([groups, *range(1, min(len(cells), 12) + 1)])
        ]
        inquiry.ask(
            "Each record seems to end with a covariate, which must not be counted as animals. "
            "How many of the numbers after the history count animals?",
            options,
        )
        roles[groups + 1 :] = [IGNORE] * (len(cells) - groups)
    return CaptureColumns([0], [c for c, role in enumerate(roles) if role == "count"])


def _like_counts(columns: Sequence[Sequence[str]]) -> int:
    """How many of these columns of whole numbers come before one that looks like a measurement.

    Groups' counts overlap, as each group has its rare histories. A weight or a length stays clear,
    and 0s and 1s beside larger counts may be a flag.
    """
    most = 0.0
    for index, column in enumerate(columns):
        numbers = [float(cell) for cell in column if cell]
        if index and len(numbers) > 3 and (min(numbers) > most or max(numbers) == 1 < most):
            return index
        most = max([most, *numbers])
    return max(len(columns), 1)


def table_columns(block: Block, found: Sequence[int], inquiry: Inquiry) -> CaptureColumns:
    """`found` are the columns whose cells look like histories or occasions."""
    titles = [title.lower() for title in block.column_titles]
    given = block.given_roles(inquiry.layout)
    counts = _counts(block, titles)
    kept = [c for c in found if c not in counts and not COVARIATE.fullmatch(titles[c])]
    occasions, doubtful = (
        _occasions(titles, kept) if len(kept) > 1 and block.titles else (list(found), [])
    )
    role = "history" if len(occasions) == 1 else "occasion"
    roles = [
        role if c in occasions else "count" if c in counts else IGNORE for c in range(len(titles))
    ]
    inquiry.show(block, roles, ROLES)
    for column, heading in enumerate(block.headings):
        if column in given:
            continue
        if column in doubtful:
            cause = "holds 0s and 1s, so it could be an occasion or describe the animals"
            answers = [roles[column], IGNORE, "occasion"]
        elif roles[column] == IGNORE and _could_count(block, column, found[0], "count" in roles):
            cause, answers = "could count animals or describe them", ["count", IGNORE]
        else:
            continue
        question = f"The column “{heading:.40}” {cause}. Which is it?"
        roles[column] = inquiry.choose(
            question, ("columns", heading), {a: ROLES[a] for a in answers}
        )
    histories = [c for c, each in enumerate(roles) if each in ("history", "occasion")]
    if all(c in occasions for c, each in enumerate(roles) if each == role):
        # The titles have shown the order in time, which need not be that of the columns.
        histories.sort(key=lambda c: occasions.index(c) if c in occasions else len(occasions))
    if not histories:
        raise ElicitorError("No column is a history or an occasion. Give one that role.")
    histories = _equally_spaced(block, histories, roles, inquiry)
    return CaptureColumns(histories, [c for c, each in enumerate(roles) if each == "count"])


def _counts(block: Block, titles: Sequence[str]) -> list[int]:
    """A total, or else one column for each group."""
    numeric = [c for c, title in enumerate(titles) if title and block.is_numeric(c)]
    groups = [c for c in numeric if _GROUP_COUNT.fullmatch(titles[c])]
    sexes = [c for c in numeric if titles[c] in ("male", "female")]
    totals = [c for c, title in enumerate(titles) if COUNT.fullmatch(title) and c not in groups]
    rows = [str(number) for number in range(1, len(block.rows) + 1)]
    # A first column of 1, 2, 3 and so on is the animals' own numbers.
    totals = [c for c in totals if c or list(block.texts(c)) != rows]
    plural = all(re.fullmatch(r".*s|.*(male|adult|juvenile|young)", titles[c]) for c in groups)
    lone_flag = len(groups) == 1 and set(block.texts(groups[0])) <= {"0", "1"}
    return (
        totals[:1]
        or (groups if plural and not lone_flag else [])
        or (sexes if len(sexes) == 2 else [])
    )


def _could_count(block: Block, column: int, first: int, counted: bool) -> bool:
    title, cells = block.title_of(column).lower(), block.sample(column)
    texts = list(map(text_of, cells))
    if not texts or not all(map(is_number, cells)) or not all(map(str.isdecimal, texts)):
        return False
    if title and set(texts) <= {"0", "1"} and not counted:
        return False
    if (COVARIATE.fullmatch(title) and "male" not in title) or set(texts) == {"1"}:
        return False
    if column < first and len(set(texts)) == len(texts):
        # Identifiers come first, and no two are alike.
        return bool(title) and not counted and [int(t) for t in texts] != sorted(map(int, texts))
    return (
        not counted
        or bool(_GROUP_COUNT.fullmatch(title))
        or not any(COUNT.fullmatch(t.lower()) for t in block.titles)
    )


def _occasions(titles: Sequence[str], columns: list[int]) -> tuple[list[int], list[int]]:
    """The occasions in their order, and the columns that may or may not be some."""
    dated = [column for column in columns if re.search(r"\d", titles[column])]
    if len(dated) > 1:
        return _in_time_order(titles, [c for c in columns if dated[0] <= c <= dated[-1]]), []
    series = [c for c in columns if _month(titles[c]) or _SERIES.fullmatch(titles[c])]
    if len(series) > 1:
        return series, [column for column in columns if column not in series]
    return columns, columns[-1:]


def _in_time_order(titles: Sequence[str], columns: list[int]) -> list[int]:
    """Titles such as "year 3" name every occasion, even one of faulty cells, and their order."""
    found = {c: parts for c, title in enumerate(titles) if (parts := NUMBERED.fullmatch(title))}
    words = {found[c].group(1, 3) if c in found else None for c in columns}
    # R calls untitled columns V1, V2 and so on, whatever they hold.
    if len(words) > 1 or words & {None, ("v", "")}:
        return columns
    numbers = {c: int(parts[2]) for c, parts in found.items() if parts.group(1, 3) in words}
    times = sorted(numbers.values())
    # Years of two digits can pass 99, so they do not show their order.
    is_ordered = times[0] > 1000 or times == list(range(1, len(times) + 1))
    return sorted(numbers, key=numbers.__getitem__) if is_ordered else list(numbers)


def _month(title: str) -> int:
    """From 1, or 0 if it is none."""
    word = title.rstrip(".")
    months = enumerate(_MONTHS.split(), 1)
    return next((n for n, name in months if len(word) > 2 and name.startswith(word)), 0)


def _intervals(titles: Sequence[str]) -> list[int]:
    """Between years, numbers, months or dates. Other titles show none."""
    with suppress(ValueError):
        return [abs((b - a).days) for a, b in pairwise(date.fromisoformat(t[:10]) for t in titles)]
    if all(months := [_month(title) for title in titles]):
        return [(later - month) % 12 or 12 for month, later in pairwise(months)]
    found = [match for match in map(NUMBERED.fullmatch, titles) if match]
    if len(found) < len(titles) or len({match.group(1, 3) for match in found}) > 1:
        return []
    steps = [int(b[2]) - int(a[2]) for a, b in pairwise(found)]
    return [step % 100 if step < -50 and len(found[0][2]) == 2 else abs(step) for step in steps]


def _equally_spaced(
    block: Block, columns: list[int], roles: list[str], inquiry: Inquiry
) -> list[int]:
    gaps = _intervals([block.title_of(column).lower() for column in columns])
    if not gaps or max(gaps) <= _NEARLY_EQUAL * min(gaps):
        return columns
    if inquiry.layout.given.get("intervals") == "equal":
        return columns
    runs = [
        columns[start : stop + 1]
        for start in range(len(gaps))
        for stop in range(start + 1, len(gaps) + 1)
        if max(gaps[start:stop]) <= _NEARLY_EQUAL * min(gaps[start:stop])
    ]
    longest, names = max(runs, key=len), block.headings
    left = [column for column in columns if column not in longest]
    at = gaps.index(max(gaps))
    inquiry.ask(
        f"The intervals between occasions are unequal: that from {names[columns[at]]} to "
        f"{names[columns[at + 1]]} is longer than others. The model has one survival for every "
        "interval, so it would be wrong. Which occasions are to be used?",
        [
            Option(
                f"Only {names[longest[0]]} to {names[longest[-1]]}",
                {("columns", names[c]): IGNORE for c in left},
            ),
            Option("All: they are in truth equally spaced", {("given", "intervals"): "equal"}),
        ],
    )
    for column in left:
        roles[column] = IGNORE
    return longest
