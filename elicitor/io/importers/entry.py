"""The cells of one judgement, whatever the table's layout, and what they say."""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple, TypeVar, get_args

from elicitor.distributions import Bounds
from elicitor.errors import ElicitorError
from elicitor.fitting.answers import WAYS, Answer, Stated
from elicitor.fitting.answers.cells import Key
from elicitor.fitting.kinds import KINDS, Kind
from elicitor.fitting.options import COMPONENTS, MOST_COMPONENTS, Components, Criterion, FitOptions
from elicitor.io.importers.headings import CONTEXT, LONG, heading_of
from elicitor.io.importers.parts import fitted_answer, histogram_answer, hyphenated
from elicitor.io.importers.records import Judgement, naming
from elicitor.io.tables import Cell, Table, text_of
from elicitor.io.tables.notation import infinity_in, read_number, without_percent
from elicitor.io.tables.table import Percent
from elicitor.numerals import chance_in, exact, significant

T = TypeVar("T")

_KINDS: dict[str, Kind | None] = {kind.key: kind for kind in KINDS.values()}
_SCALES = {"log": True, "logarithmic": True, "uni": False, "uniform": False, "linear": False}


class Placed(NamedTuple):
    cell: Cell
    row: int
    #: None for what a heading or the layout gives.
    column: int | None


class PercentError(ElicitorError):
    """Nothing shows whether 57% is 57 or 0.57."""

    quantity = ""


class Entry:
    """Filled cells by what they mean. `place` is the row or column that they share."""

    def __init__(self, table: Table, place: str, cells: dict[Key, Placed], mark: str) -> None:
        self.mark = mark
        #: What the answer's values are multiplied by, to correct a slip of units.
        self.factor = 1.0
        self.table = table
        self.place = place
        self.cells = cells

    @property
    def parts(self) -> list[Key]:
        return [key for key in self.cells if key not in CONTEXT]

    def rename(self, keys: Mapping[Key, Key]) -> None:
        self.cells = {keys.get(key, key): placed for key, placed in self.cells.items()}

    def judgement(self, answer: Answer | None = None) -> Judgement:
        """With an `answer`, only the other cells are read."""
        quantity, expert = self.text("quantity"), self.text("expert")
        bounds, kind = self.bounds, self._kind
        return Judgement(
            naming(self.place, quantity, expert),
            quantity,
            expert,
            answer := answer or self._answer(),
            bounds,
            FitOptions() if isinstance(answer, Stated) else self._options(),
            self.text("round"),
            "\n".join(filter(None, (self.text("reason"), self._correction))),
            self._units,
            self.text("definition"),
            self.value("true value") if "true value" in self.cells else None,
            self.choice("scale", _SCALES, bool(kind and kind.log_axis)),
            kind=kind.key if kind else None,
        )

    def fault(self, key: Key | None, message: str) -> ElicitorError:
        """An error that names the cell for `key`, or the whole entry."""
        place = self.place if key is None else self.table.where(*self.cells[key][1:])
        label = "" if key is None or key in LONG else heading_of(key)
        where = naming(place, self.text("quantity"), self.text("expert"), label)
        return ElicitorError(f"{where}: {message}")

    def heading(self, key: Key) -> str:
        return heading_of(key)

    def text(self, key: str) -> str:
        return text_of(self.cells[key].cell) if key in self.cells else ""

    def _in_percent(self, key: Key) -> bool:
        cell = self.cells[key].cell
        return isinstance(cell, str) and cell.endswith("%")

    def number(self, key: Key) -> float:
        """The number in a cell, without any percent sign."""
        try:
            return read_number(without_percent(self.cells[key].cell), self.mark)
        except ElicitorError as error:
            raise self.fault(key, str(error)) from None

    @property
    def _correction(self) -> str:
        """For the record, which also keeps the numbers as they were given."""
        if self.factor == 1:
            return ""
        given = ", ".join(f"{heading_of(k)} {text_of(self.cells[k].cell)}" for k in self.parts)
        times = exact(max(self.factor, 1 / self.factor))
        change = "multiplied" if self.factor > 1 else "divided"
        return f"[Units corrected on import: the values were {change} by {times}. Given: {given}.]"

    def value(self, key: Key) -> float:
        value, fixed = self._as_given(key), key in CONTEXT or key == "observations"
        return value if fixed or self.factor == 1 else significant(value * self.factor, 15)

    def _as_given(self, key: Key) -> float:
        """A value of the quantity. The units or the upper bound say whether 57% is 57 or 0.57."""
        number, cell = self.number(key), self.cells[key].cell
        if isinstance(cell, Percent) or (isinstance(cell, str) and chance_in(cell)):
            return significant(100 * number, 15) if self._runs_to_100 else number
        if not self._in_percent(key) or self._units == "%":
            return number
        if self._kind and self._kind.whole == 1:
            return significant(number / 100, 15)
        if "upper" in self.cells:
            if self._in_percent("upper") or self.number("upper") == 1:
                return significant(number / 100, 15)
            if self.number("upper") == 100:
                return number
        doubt = f"{exact(number)}% could mean {exact(number)} or {exact(number / 100)}."
        raise PercentError(*self.fault(key, doubt).args)

    @property
    def _runs_to_100(self) -> bool:
        upper = self.cells["upper"].cell if "upper" in self.cells else None
        return self._units == "%" or upper in (100, "100")

    def probability(self, key: Key) -> float:
        number = self.number(key)
        # Nobody is 1% confident, so a confidence of 80 can only be a percentage.
        percent = self._in_percent(key) or (key == "confidence" and number > 1)
        if not 0 <= (probability := number / 100 if percent else number) <= 1:
            raise self.fault(
                key, f"{exact(number)} is not a probability. Write one such as 0.2 or 20%."
            )
        return probability

    def choice(self, key: str, choices: dict[str, T], default: T) -> T:
        if key not in self.cells:
            return default
        if (word := hyphenated(self.text(key))) not in choices:
            raise self.fault(
                key, f"“{self.text(key):.40}” is unknown. Write one of: {', '.join(choices)}."
            )
        return choices[word]

    @cached_property
    def _kind(self) -> Kind | None:
        return self.choice("kind", _KINDS, None)

    @property
    def _units(self) -> str:
        return self.text("units") or (self._kind.units if self._kind else "")

    def _bound(self, side: str) -> float | None:
        if side not in self.cells:
            return None
        return infinity_in(self.text(side)) or self.value(side)

    @cached_property
    def bounds(self) -> Bounds:
        kind, lower, upper = self._kind, self._bound("lower"), self._bound("upper")
        try:
            return kind.within(lower, upper) if kind else Bounds(lower, upper)
        except ElicitorError as error:
            raise self.fault("lower" if "lower" in self.cells else "upper", str(error)) from None

    def _options(self) -> FitOptions:
        criteria = {name: name for name in get_args(Criterion)}
        return FitOptions(
            hyphenated(self.text("family")) or None,
            self.choice("criterion", criteria, None),
            self._components(),
        )

    def _components(self) -> Components | None:
        word = self.text("components").lower()
        if word and word not in COMPONENTS:
            raise self.fault(
                "components", f"“{word:.40}” is unknown. Write 1 to {MOST_COMPONENTS}, or auto."
            )
        return COMPONENTS.get(word)

    def _answer(self) -> Answer:
        if not (parts := self.parts):
            raise self.fault(None, "There is no judgement here. Fill one in, or delete it.")
        if (special := fitted_answer(self) or histogram_answer(self)) is not None:
            return special
        for way in WAYS:
            if (answer := way.from_cells(self)) is not None:
                return answer
        *others, last = dict.fromkeys(way.columns for way in WAYS if way.columns)
        raise self.fault(
            parts[-1],
            f"The filled cells ({', '.join(map(heading_of, parts))}) are not one way to answer. "
            f"Give {'; '.join(others)}; or {last}.",
        )
