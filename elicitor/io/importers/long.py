"""Long tables, whose rows are gathered into judgements."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TypeVar

from elicitor.errors import ElicitorError
from elicitor.fitting.answers.cells import Key, Span
from elicitor.io.importers.frame import Field, Frame
from elicitor.io.importers.headings import heading_of, in_percent, key_of
from elicitor.io.importers.identity import IDENTITY
from elicitor.io.importers.meanings import Meaning
from elicitor.io.importers.records import naming
from elicitor.io.importers.roles import ask_about_parts, is_shelf, label_meanings
from elicitor.io.layouts import IGNORE, Inquiry
from elicitor.io.layouts.layout import by_key
from elicitor.io.tables import is_blank, is_number, name_key, text_of
from elicitor.io.tables.notation import read_number

T = TypeVar("T")

_SHAPE = ("statistic", "value", "bin", "bin from", "bin to", "chips")
_MOST_LABELS_ASKED = 20


def _taken(cells: Sequence[T], indexes: Sequence[int]) -> list[T]:
    if isinstance(indexes, range):
        return list(cells[indexes.start : indexes.stop : indexes.step])
    return list(map(cells.__getitem__, indexes))


def gathered(long: Frame, inquiry: Inquiry) -> Iterator[Frame]:
    """A long table's rows, gathered by judgement. Judgements with the same labels share a frame."""
    values = long.fields.get("value") or long.fields["chips"]
    source, labels = _labels(long)
    meanings = _meanings(list(dict.fromkeys(labels)), inquiry)
    identities = [_folded(names) for names in long.names.values()]
    if any(meaning and meaning.block for meaning in meanings.values()):
        blocks = {label: meaning.block if meaning else "" for label, meaning in meanings.items()}
        identities.append(list(map(blocks.__getitem__, labels)))
    given = by_key(inquiry.layout.labels)
    for pattern, by_label in _patterns(labels, identities).items():
        names: dict[str, Sequence[str]] = {k: _taken(v, by_label[0]) for k, v in long.names.items()}
        frame = Frame(
            long.table,
            _taken(long.rows, by_label[0]),
            names,
            {},
            long.mark,
            long.block,
            long.title,
            is_shelf(pattern),
        )
        for label, rows_ in zip(pattern, by_label, strict=True):
            meaning = meanings[label]
            # Each judgement shows for itself whether 0.5 is a half or half a percent.
            if re.fullmatch(r"\d*[.,]?\d+", label) and name_key(label) not in given:
                key = key_of(label, in_percent(pattern))
                ends = meaning and meaning.key in (0, 1)
                key = float(label) / 100 if label in ("0", "100") and in_percent(pattern) else key
                meaning = meaning if ends else None if key is None else Meaning(key)
            own = Field(_taken(values.cells, rows_), _taken(long.rows, rows_), values.column)
            if fault := _label_fault(label, meaning, frame):
                if len(pattern) > 1:
                    fault += " The other rows of this judgement were left out too."
                for index, number in enumerate(own.rows):
                    who = (names[key][index] for key in IDENTITY[:2] if key in names)
                    where = naming(long.table.where(number, source), *who)
                    frame.faults.setdefault(index, f"{where}: {fault}")
            elif meaning and meaning.key != IGNORE:
                frame.fields[meaning.key] = own
                if meaning.block:
                    frame.block = ", ".join(filter(None, (long.block, meaning.block)))
        for key, whole in long.fields.items():
            if key not in _SHAPE and key not in frame.fields:
                frame.fields[key] = _agreed(key, whole, by_label, frame)
        for index, rows in enumerate(zip(*by_label, strict=True) if long.faults else ()):
            for row in long.faults.keys() & set(rows):
                frame.faults[index] = long.faults[row]
        yield frame


def _patterns(
    labels: Sequence[str], identities: Sequence[Sequence[str]]
) -> dict[tuple[str, ...], list[Sequence[int]]]:
    """For each run of labels that a judgement has: for each label, its row in each judgement."""
    size, first = len(labels), list(dict.fromkeys(labels))
    step = len(first)
    # Most tables give every judgement the same labels in turn, which slices gather at once.
    regular = list(labels) == first * (size // step) and all(
        names[at::step] == names[::step] for names in identities for at in range(1, step)
    )
    if (
        regular
        and len(set(zip(*(names[::step] for names in identities), strict=True))) * step == size
    ):
        return {tuple(first): [range(at, size, step) for at in range(step)]}
    groups: dict[tuple[str, ...], list[int]] = {}
    for index, identity in enumerate(zip(*identities, strict=True) if identities else [()] * size):
        groups.setdefault(identity, []).append(index)
    members: dict[tuple[str, ...], list[list[int]]] = {}
    for rows in groups.values():
        members.setdefault(tuple(map(labels.__getitem__, rows)), []).append(rows)
    return {pattern: list(zip(*rows, strict=True)) for pattern, rows in members.items()}


def _folded(names: Sequence[str]) -> Sequence[str]:
    keys = {name: name_key(name) for name in set(names)}
    return names if len(set(keys.values())) == len(keys) else list(map(keys.__getitem__, names))


def _labels(long: Frame) -> tuple[int | None, Sequence[str]]:
    """Their column, and each row's label: what would be a wide table's heading."""
    if labelled := long.fields.get("statistic") or long.fields.get("bin"):
        texts = labelled.cells if long.table.separator else list(map(text_of, labelled.cells))
        return labelled.column, texts  # type: ignore[return-value]
    if not {"bin from", "bin to"} <= long.fields.keys():
        raise ElicitorError(
            f"{long.table.source} has values, but no column says what each is. Give one the role "
            "statistic, or for chips give the roles bin from and bin to."
        )
    low, high = long.fields["bin from"], long.fields["bin to"]
    ends = list(zip(low.cells, high.cells, strict=True))
    named = {}
    for pair in set(ends):
        named[pair] = " to ".join(map(text_of, pair))
        with suppress(ElicitorError):
            start, end = (
                None if is_blank(c) or "inf" in str(c).lower() else read_number(c, long.mark)
                for c in pair
            )
            named[pair] = heading_of(Span(start, end, chips=True))
    return low.column, list(map(named.__getitem__, ends))


def _meanings(labels: Sequence[str], inquiry: Inquiry) -> dict[str, Meaning | None]:
    meanings, given = label_meanings(labels, inquiry), by_key(inquiry.layout.labels)
    free = {
        i for i, label in enumerate(labels) if name_key(label) not in given and not is_number(label)
    }
    unknown = [i for i in sorted(free) if labels[i] and not meanings[i]]
    for index in unknown if len(unknown) <= _MOST_LABELS_ASKED else ():
        roles = (IGNORE, "lowest", "best", "highest", "confidence", "5%", "50%", "95%")
        titles = {
            role: "Leave those rows out" if role == IGNORE else role.capitalize() for role in roles
        }
        inquiry.choose(
            f"What do the rows labelled “{labels[index]:.40}” hold?",
            ("labels", labels[index]),
            titles,
            typed=True,
        )
        meanings[index] = Meaning(IGNORE)
    ends = {i for i, each in enumerate(meanings) if each and not is_shelf(labels)}
    if {each.key for each in meanings if each} >= {"lower", "upper"}:
        ask_about_parts(labels, meanings, free, ends, "labels", inquiry)
    return dict(zip(labels, meanings, strict=True))


def _label_fault(label: str, meaning: Meaning | None, frame: Frame) -> str:
    if not label:
        return "A row needs a probability and a value. Fill both in, or delete it."
    if not meaning or meaning.key in (*IDENTITY, *_SHAPE):
        return (
            f"“{label:.40}” is unknown. Write a cumulative probability between 0 and 1, or a wide "
            "table's heading, such as 5% or mean."
        )
    if meaning.key in frame.fields:
        return f"An earlier row already gives {heading_of(meaning.key)}. Keep only one."
    return ""


def _agreed(key: Key, whole: Field, by_label: Sequence[Sequence[int]], frame: Frame) -> Field:
    """A column that each of a judgement's rows may fill. They must agree, but for reasons."""
    cells, rows = _taken(whole.cells, by_label[0]), list(frame.rows)
    for indexes in by_label[1:]:
        if (others := _taken(whole.cells, indexes)) == cells:
            continue
        for at, (kept, cell) in enumerate(zip(cells, others, strict=True)):
            if is_blank(kept):
                cells[at], rows[at] = cell, whole.rows[indexes[at]]
            elif is_blank(cell) or cell == kept:
                continue
            elif key != "reason":
                where = frame.table.where(whole.rows[indexes[at]], whole.column)
                frame.faults[at] = f"{where}: Row {rows[at]} has “{text_of(kept):.40}”. Use one."
            elif text_of(cell) not in text_of(kept):
                cells[at] = f"{kept}\n{cell}"
    return Field(cells, rows, whole.column)
