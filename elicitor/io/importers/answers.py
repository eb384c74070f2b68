"""A frame's judgements. Plain rows are read a column at a time, and the others one by one."""

from collections.abc import Iterable, Sequence
from itertools import repeat
from typing import Any

import numpy as np
from msgspec.structs import astuple, replace

from elicitor.distributions import Floats
from elicitor.errors import ElicitorError
from elicitor.fitting.answers import Answer, Quantiles
from elicitor.fitting.answers.cells import Key
from elicitor.io.importers.entry import Entry, PercentError, Placed
from elicitor.io.importers.frame import Field, Frame
from elicitor.io.importers.headings import key_of
from elicitor.io.importers.identity import IDENTITY
from elicitor.io.importers.parts import AS_LIMITS, is_part, lacks_confidence, plain_way, renaming
from elicitor.io.importers.records import Judgement
from elicitor.io.layouts import IGNORE, Inquiry, Option
from elicitor.io.layouts.layout import by_key
from elicitor.io.tables import Cell, is_blank, is_number, name_key, text_of
from elicitor.io.tables.notation import plain_numbers

#: Fields in which NA or a dash may be meant as it stands.
_FREE_TEXT = ("units", "definition", "reason")
_CONFIDENCES = {"80%": "80%", "90%": "90%", "95%": "95%", "50%": "50%"}
_ABSOLUTE = {"100%": "100%: nothing lies outside"}
#: Reading by column pays from this many rows. It gives each part one bit of an integer.
_FEWEST_ROWS, _MOST_PARTS = 8, 60

#: A judgement; or why there is none; or None for a row that is left out.
Outcome = Judgement | ElicitorError | None


class FrameReader:
    def __init__(self, frame: Frame, inquiry: Inquiry) -> None:
        self.frame, self.inquiry, self.size = frame, inquiry, len(frame.rows)
        self.fields = dict(frame.fields)
        layout = inquiry.layout
        given = {_setting(name): cell for name, cell in layout.given.items()}
        renamed = by_key(layout.names)
        self.names: dict[str, Sequence[str]] = {}
        for key in IDENTITY:
            names = frame.names.get(key) or [""] * self.size
            changes = {n: renamed.get(name_key(n), n) for n in set(names)} if renamed else {}
            changes |= {"": text_of(given.pop(key))} if key in given else {}
            self.names[key] = [changes.get(name, name) for name in names] if changes else names
        given.pop("confidence", None)
        for other, cell in given.items():
            own = self.fields.get(other) or frame.constant("")
            self.fields[other] = own._replace(cells=[cell if is_blank(c) else c for c in own.cells])
        self._apply_facts()
        self._factors = self._corrections()

    def _corrections(self) -> dict[int, float]:
        stated = {
            (name_key(quantity), name_key(expert)): factor
            for quantity, experts in self.inquiry.layout.rescale.items()
            for expert, factor in experts.items()
        }
        if not all(0 < factor < np.inf for factor in stated.values()):
            raise ElicitorError("Each factor under rescale in the layout must be above 0.")
        names = (map(name_key, self.names[key]) for key in IDENTITY[:2])
        pairs = enumerate(zip(*names, strict=True)) if stated else ()
        return {index: stated[pair] for index, pair in pairs if pair in stated}

    def _apply_facts(self) -> None:
        """What the layout says of a quantity stands above what the table says."""
        if not (stated := by_key(self.inquiry.layout.quantities)):
            return
        quantities = self.names["quantity"]
        facts = {name: stated.get(name_key(name), {}) for name in set(quantities)}
        for fact in {fact for each in facts.values() for fact in each}:
            own = self.fields.get(key := _setting(fact)) or self.frame.constant("")
            cells = [
                facts[q].get(fact, cell) for q, cell in zip(quantities, own.cells, strict=True)
            ]
            self.fields[key] = own._replace(cells=cells)

    def outcomes(self) -> list[Outcome]:
        parts = [key for key in self.fields if is_part(key)]
        if self.size < _FEWEST_ROWS or not 0 < len(parts) < _MOST_PARTS:
            return [self._one(index) for index in range(self.size)]
        kinds, which = self._contexts()
        answers = self._plain_answers(parts, kinds, which)
        source, (quantities, experts, rounds) = self.frame.table.source, self.names.values()
        wheres = [
            f"{source}, row {number} ({quantity}, {expert})"
            if expert
            else f"{source}, row {number} ({quantity})"
            for number, quantity, expert in zip(self.frame.rows, quantities, experts, strict=True)
        ]
        # The fields of a judgement that follow its answer: bounds, options, round, reason...
        rest = [astuple(each or _BLANK)[4:] for each in kinds]
        shared: list[Iterable[Any]] = [
            repeat(values[0]) if len(set(values)) == 1 else map(values.__getitem__, which)
            for values in zip(*rest, strict=True)
        ]
        reasons = self.fields.get("reason")
        shared[2:4] = iter(rounds), map(text_of, reasons.cells) if reasons else repeat("")
        outcomes: list[Outcome] = list(
            map(Judgement, wheres, quantities, experts, answers, *shared)
        )
        unusual = {*self.frame.faults, *self._factors}
        for column in (answers, quantities):
            if not all(column):
                unusual |= {index for index, each in enumerate(column) if not each}
        for names in self.names.values():
            if IGNORE in names:
                unusual |= {index for index, name in enumerate(names) if name == IGNORE}
        for index in sorted(unusual):
            outcomes[index] = self._one(index)
        return outcomes

    def _contexts(self) -> tuple[list[Judgement | None], Sequence[int]]:
        """What the rows say besides their answers, read once each; and which each row has."""
        keys = [key for key in self.fields if not is_part(key) and key != "reason"]
        firsts: dict[tuple[Cell, ...], int] = {}
        columns = (self.fields[key].cells for key in keys)
        varying = [cells for cells in columns if cells.count(cells[0]) < self.size]
        rows = zip(*varying, strict=True) if varying else [()]
        first_rows = list(map(firsts.setdefault, rows, range(self.size)))
        kinds: list[Judgement | None] = []
        for index in firsts.values():
            try:
                kinds.append(self._finished(self._entry(index, keys).judgement(_BLANK.answer)))
            except ElicitorError:
                kinds.append(None)
        places = {row: place for place, row in enumerate(firsts.values())}
        return kinds, list(map(places.__getitem__, first_rows)) if varying else [0] * self.size

    def _plain_answers(
        self, keys: list[Key], kinds: list[Judgement | None], which: Sequence[int]
    ) -> list[Answer | None]:
        """None for each row that needs a closer look."""
        unread = np.array([each is None for each in kinds])[np.array(which)]
        values = np.array([_column(self.fields[key].cells, self.frame.mark) for key in keys])
        patterns = (1 << np.arange(len(keys))) @ ~np.isnan(values)
        patterns[np.isinf(values).any(axis=0) | unread] = 0
        answers: list[Answer | None] = [None] * self.size
        for pattern in filter(None, np.unique(patterns).tolist()[:200]):
            rows = np.flatnonzero(patterns == pattern)
            said = {key: values[at, rows] for at, key in enumerate(keys) if pattern >> at & 1}
            good, made = _made(said, rows.size)
            if len(made) == self.size:
                return list(made)
            for index, answer in zip(rows[good].tolist(), made, strict=True):
                answers[index] = answer
        return answers

    def _entry(self, index: int, keys: Sequence[Key]) -> Entry:
        cells: dict[Key, Placed] = {}
        for key in keys:
            field: Field = self.fields[key]
            if (cell := field.cells[index]) != "" and (key in _FREE_TEXT or not is_blank(cell)):
                cells[key] = Placed(cell, field.rows[index], field.column)
        number = self.frame.rows[index]
        cells |= {key: Placed(names[index], number, None) for key, names in self.names.items()}
        return Entry(self.frame.table, self.frame.table.where(number), cells, self.frame.mark)

    def _finished(self, judgement: Judgement) -> Judgement:
        return replace(judgement, own_bounds=True) if self.frame.own_bounds else judgement

    def _one(self, index: int) -> Outcome:
        if any(names[index] == IGNORE for names in self.names.values()):
            return None
        if fault := self.frame.faults.get(index):
            return ElicitorError(fault)
        entry = self._entry(index, list(self.fields))
        if not entry.text("quantity"):
            return ElicitorError(f"{entry.place}: the row names no quantity. Fill it in.")
        if self.frame.block and not self.frame.own_bounds and set(entry.parts) <= {"confidence"}:
            self.inquiry.notes.append(f"{entry.fault(None, 'no answer.')}")
            return None
        entry.factor = self._factors.get(index, 1.0)
        self._add_confidence(entry)
        entry.rename(renaming(frozenset(entry.parts)))
        try:
            return self._finished(entry.judgement())
        except PercentError as error:
            error.quantity = entry.text("quantity")
            return error
        except ElicitorError as error:
            return error

    def _add_confidence(self, entry: Entry) -> None:
        parts = frozenset(entry.parts)
        if not lacks_confidence(parts) or "two" in entry.text("method").lower():
            return
        given = by_key(self.inquiry.layout.given).get("confidence")
        if given is None:
            if "confidence" in self.fields:
                return
            given = self.inquiry.choose(
                "The table does not say how sure the experts were that each interval holds the "
                "true value. What were they asked for?",
                ("given", "confidence"),
                _CONFIDENCES | _ABSOLUTE,
                typed=True,
            )
        if "mode" in parts and given in (1, 100, "100%"):
            entry.rename(AS_LIMITS)
        else:
            entry.cells["confidence"] = Placed(given, self.frame.rows[0], None)


_BLANK = Judgement("", "", "", Quantiles())


def _setting(name: str) -> Key:
    if (key := key_of(name)) is None:
        raise ElicitorError(
            f"The layout gives “{name:.40}”, which is not known. Give one such as confidence, "
            "kind, lower, upper, units, quantity, expert or round."
        )
    return key


def _column(cells: Sequence[Cell], mark: str) -> Floats:
    """NaN for a blank, and infinity for a cell that is not a plain number."""
    if (values := plain_numbers(cells, mark)) is not None:
        return values
    odd = {cell for cell in set(cells) if not _is_plain(cell, mark)}
    # A cell that is shown as a percentage equals the plain number, so all of those are odd too.
    odd |= {cell for cell in cells if type(cell) not in (str, float)}
    cleaned = ["" if cell in odd else cell for cell in cells]
    if (values := plain_numbers(cleaned, mark)) is None:
        return np.full(len(cells), np.inf)
    values[[cell in odd and not is_blank(cell) for cell in cells]] = np.inf
    return values


def _is_plain(cell: Cell, mark: str) -> bool:
    return not isinstance(cell, str) or (is_number(cell) and not cell.strip(f"0123456789-{mark}"))


def _made(said: dict[Key, Floats], size: int) -> tuple[np.ndarray, list[Answer]]:
    """Which rows are surely read right, and their answers."""
    good = np.ones(size, bool)
    if all(isinstance(key, float) for key in said):
        levels = tuple(sorted(key for key in said if isinstance(key, float)))
        values = zip(*(said[level].tolist() for level in levels), strict=True)
        return good, list(map(Quantiles, repeat(levels), values))
    names = renaming(frozenset(said))
    said = {names.get(key, key): column for key, column in said.items()}
    if not (plain := plain_way(frozenset(said))):
        return ~good, []
    if (sure := said.get("confidence")) is not None:
        said["confidence"], good = np.where(sure > 1, sure / 100, sure), (sure >= 0) & (sure <= 100)
    way, keys = plain
    return good, list(map(way, *(said[key][good].tolist() for key in keys)))


def ask_about_percentages(errors: Sequence[PercentError], inquiry: Inquiry) -> None:
    names = list(dict.fromkeys(error.quantity for error in errors))
    inquiry.ask(
        f"{errors[0]} Which is it?",
        [
            Option(
                "A percentage: 57% is 57", {("quantities", name, "units"): "%" for name in names}
            ),
            Option(
                "A proportion: 57% is 0.57",
                {("quantities", name, "kind"): "proportion" for name in names},
            ),
        ],
    )
