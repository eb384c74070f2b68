"""Chips placed in bins."""

from itertools import accumulate, pairwise
from typing import Self

from msgspec.structs import replace

from elicitor.distributions import Bounds
from elicitor.errors import ElicitorError, IncompleteError
from elicitor.fitting.answers.base import BaseAnswer, Question
from elicitor.fitting.answers.cells import Cells, Key, Span, Value
from elicitor.fitting.judgements import Judgements, require_few, require_inside
from elicitor.fitting.wording import range_name
from elicitor.numerals import checked, counted, exact, percent, significant, with_units

_BEYOND_CHIPS = 0.005


class Roulette(BaseAnswer, frozen=True, tag="roulette"):
    """The number of `chips` in each bin between `edges`. A bin's share is its probability.

    >>> el.fit(el.Roulette((0, 5, 10, 15), (20, 0, 0)), lower=0).prior.describe()
    'Uniform(0, 5)'
    """

    edges: tuple[float, ...] = ()
    chips: tuple[int, ...] = ()

    title = "Roulette"
    interview = "Limits, then roulette chips"
    columns = "chips"

    @property
    def bins(self) -> list[tuple[float, float, int]]:
        """Each bin's ends and its chips."""
        return [
            (*ends, count) for ends, count in zip(pairwise(self.edges), self.chips, strict=False)
        ]

    def questions(self, units: str = "") -> list[Question]:
        hint = "Put more chips where the true value is more likely."
        places = [(with_units(range_name(low, high), units), n) for low, high, n in self.bins]
        return [
            Question(index, f"chips {where}", f"How many chips go {where}?", hint, count, "number")
            for index, (where, count) in enumerate(places)
        ]

    def replied(self, key: str | int, value: float | None) -> Self:
        if value and (value < 0 or value % 1):
            raise ElicitorError(f"Chips come in whole numbers from 0 up, not {exact(value)}.")
        index = int(key)
        return replace(self, chips=(*self.chips[:index], int(value or 0), *self.chips[index + 1 :]))

    def check_lengths(self) -> None:
        if len(self.chips) != max(len(self.edges) - 1, 0):
            raise ElicitorError(
                f"{len(self.chips)} bins need {len(self.chips) + 1} edges, but there are "
                f"{len(self.edges)}. Give both ends of every bin."
            )

    def judgements(self, bounds: Bounds) -> Judgements:
        self._check(bounds)
        used = [each for each in self.bins if each[2] > 0]
        if not used:
            raise IncompleteError(
                "Place chips in the bins: more where the true value is more likely."
            )
        totals = [0, *accumulate(self.chips)]
        statements = [(start, stop, count / totals[-1]) for start, stop, count in self.bins]
        first, last = used[0][0], used[-1][1]
        if len(used) == 1:
            note = "All the chips are in one bin, so all the probability is put in it."
            return Judgements([], [], statements, (note,), ends=Bounds(first, last), finished=True)
        below = {edge: total / totals[-1] for edge, total in zip(self.edges, totals, strict=True)}
        assumptions: tuple[str, ...] = ()
        if len(used) == 2 and (first, last) != bounds.limits:
            # The best fit would otherwise shrink to a spike on the edge that two bins share.
            tail = min(_BEYOND_CHIPS, min(count for *_, count in used) / totals[-1] / 4)
            below = {edge: chance for edge, chance in below.items() if first < edge < last}
            below = {first: tail, **below, last: 1 - tail}
            assumptions = (
                f"Chips in only two bins do not fix the spread, so {percent(tail)} is taken to lie "
                "beyond each outer edge that is not a bound.",
            )
        low, high = bounds.limits
        below = {edge: chance for edge, chance in below.items() if low < edge < high}
        return Judgements(list(below), list(below.values()), statements, assumptions, finished=True)

    def zoomed(self, bins: int = 10) -> Self | None:
        """Empty bins across the one that holds all the chips, if one does."""
        used = [each for each in self.bins if each[2] > 0]
        if len(used) != 1:
            return None
        low, high, _ = used[0]
        inner = (significant(low + (high - low) * step / bins, 14) for step in range(1, bins))
        return type(self)((low, *inner, high), (0,) * bins)

    def describe(self, units: str = "") -> list[str]:
        return [
            f"{counted(count, 'chip', digits=12)} {with_units(range_name(low, high), units)}"
            for low, high, count in self.bins
            if count
        ]

    def cells(self) -> dict[Key, Value]:
        return {Span(low, high, chips=True): count for low, high, count in self.bins}

    @classmethod
    def from_cells(cls, cells: Cells) -> Self | None:
        bins = [key for key in cells.parts if isinstance(key, Span) and key.chips]
        if bins != cells.parts:
            return None
        edges: list[float] = []
        chips: list[int] = []
        for span in sorted(bins):
            low, high, count = span.low or 0.0, span.high or 0.0, cells.number(span)
            if count < 0 or not count.is_integer():
                raise cells.fault(
                    span, f"{exact(count)} is not a count of chips. Write a whole number."
                )
            if low >= high or (edges and low < edges[-1]):
                raise cells.fault(
                    span, "Bins must run from low to high and not overlap. Correct this one."
                )
            if not edges or low > edges[-1]:
                # An empty cell between two bins is a bin with no chips.
                chips += [0] if edges else []
                edges.append(low)
            edges.append(high)
            chips.append(int(count))
        return cls(tuple(edges), tuple(chips))

    def _check(self, bounds: Bounds) -> None:
        if not self.edges and not self.chips:
            raise IncompleteError("Choose the range that the bins cover.")
        require_few(len(self.chips), "bins")
        self.check_lengths()
        for edge in self.edges:
            require_inside(edge, "edge of a bin", bounds, or_on=True)
        for low, high, count in self.bins:
            if not low < high:
                raise ElicitorError(
                    f"Bin edges must increase, but {exact(high)} follows {exact(low)}. Change one."
                )
            if not 0 <= checked(count, "A number of chips") <= 1e15:
                raise ElicitorError(
                    f"The bin from {exact(low)} to {exact(high)} has {exact(count)} chips. "
                    "Give a count from 0 up."
                )
