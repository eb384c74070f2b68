"""What the editor needs to know about a way to answer."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar, Generic, TypeVar

from elicitor.distributions import Prior
from elicitor.fitting.answers import Answer
from elicitor.fitting.answers.base import NumberKind
from elicitor.fitting.judgements import nearest
from elicitor.numerals import exact, percent, plain
from elicitor.presentation.entries import read_number
from elicitor.presentation.stage import Setting, Stage
from elicitor.study.model import Quantity

A = TypeVar("A", bound=Answer)
Point = tuple[float, float]


@dataclass(frozen=True)
class Cell:
    """One number of the table. `put` gives an answer with that number changed."""

    value: float | None
    put: Callable[[Any, float | None], Answer] | None = None
    kind: NumberKind = "value"

    def text(self, rough: bool = False) -> str:
        if self.value is None:
            return ""
        if self.kind == "probability":
            return percent(self.value).replace("under ", "<").replace("over ", ">")
        return plain(self.value, 4) if rough else exact(self.value)

    def read(self, typed: str, quantity: Quantity) -> float | None:
        """A value may be typed with its units, or as a percentage if it is a proportion."""
        typed, units = typed.strip(), quantity.units
        share = typed.endswith("%") and quantity.bounds.limits == (0, 1) and units != "%"
        if share or self.kind == "probability":
            return read_number(typed, in_percent=True)
        return read_number(typed.removesuffix(units) or typed, whole=quantity.whole)


@dataclass(frozen=True)
class Column:
    """One judgement. `key` is also the key of its handle."""

    key: str
    title: str
    #: By the title of the row.
    cells: dict[str, Cell]
    #: The same figure from the fitted prior.
    fitted: Callable[[Prior], Cell] | None = None


def replied(key: str | int, answer: Answer, value: float | None) -> Answer:
    """With its `key` bound, this is a cell's `put`."""
    return answer.replied(key, value)


def field(answer: Answer, name: str, kind: NumberKind = "value") -> Cell:
    return Cell(getattr(answer, name), partial(replied, name), kind)


def neighbours(values: Sequence[float | None], index: int) -> tuple[float | None, float | None]:
    """The nearest that are given below and above one of `values`, which are in order."""
    below = max((value for value in values[:index] if value is not None), default=None)
    above = min((value for value in values[index + 1 :] if value is not None), default=None)
    return below, above


def chance(low: float | None, high: float | None, stated: float | None) -> Callable[[Prior], Cell]:
    """The fitted probability of a range, to set beside the `stated` one. None is an open end."""
    ends = (-math.inf if low is None else low, math.inf if high is None else high)

    def fitted(prior: Prior) -> Cell:
        held = (1.0 if high is None else prior.cdf(high)) - (0.0 if low is None else prior.cdf(low))
        return Cell(nearest(stated or held, held, *ends, prior.atoms), kind="probability")

    return fitted


def on_slider(point: Point, setting: Setting) -> bool:
    """Whether a point is in the strip at the plot's right edge that holds the slider."""
    x, (low, high) = point[0], setting.span
    share = math.log(x / low, high / low) if setting.log else (x - low) / (high - low)
    return share > 0.85


def slider_height(point: Point) -> float:
    return min(max(round(point[1], 2), 0.01), 1.0)


class Way(Generic[A]):
    #: How to answer on the plot.
    how: ClassVar[str] = "Click on the plot to place your answer, or type it in the table."
    #: What can be done once the answer is complete.
    hint: ClassVar[str] = "Drag a handle, nudge it with the arrow keys, or type in the table."
    #: The same, for an expert who sees the plot alone.
    adjusting: ClassVar[str] = "Drag a point to adjust it"
    #: Whether an expert can be asked this way.
    asked: ClassVar[bool] = True
    #: Whether the prior can differ from the answer, so that the table sets the two side by side.
    shows_fit: ClassVar[bool] = True
    #: Whether heights on the plot are probabilities.
    probability_axis: ClassVar[bool] = False
    #: Whether the axis runs exactly from the first of `values` to the last.
    fills_axis: ClassVar[bool] = False
    #: Whether it says where the curve peaks. A log axis would move the peak, so its curve has none.
    states_peak: ClassVar[bool] = False

    def __init__(self, kind: Callable[..., A]) -> None:
        self._kind = kind

    def blank(self, setting: Setting) -> A:
        return self._kind()

    def columns(self, answer: A) -> list[Column]:
        return []

    def awaits_slider(self, answer: A) -> bool:
        """Whether the slider is what is asked for next."""
        return False

    def instruction(self, answer: A) -> str:
        """How to answer the next question."""
        if self.awaits_slider(answer):
            return "Set the slider on the right of the plot, or type the number."
        return self.how

    def asked_key(self, answer: A) -> str | None:
        """The column that is asked for next, if any has the key of the next question."""
        return str(question.key) if (question := answer.next_question()) else None

    def draw(self, answer: A, stage: Stage) -> None:
        stage.ranges([])

    def sweep(self, answer: A, origin: A, start: Point, now: Point, setting: Setting) -> A:
        """The answer after a press at `start`, away from the handles, has moved to `now`."""
        return origin

    def variants(self, answer: A, setting: Setting) -> dict[str, A]:
        """Other forms of the question, by title."""
        return {}

    def offer(self, answer: A) -> tuple[str, A] | None:
        """A better form of the question for what has been said, with its title."""
        return None

    def values(self, answer: A) -> list[float]:
        """The values that the axis must show."""
        cells = (cell for column in self.columns(answer) for cell in column.cells.values())
        return [cell.value for cell in cells if cell.kind == "value" and cell.value is not None]

    def shows_whole(self, answer: A) -> bool:
        """Whether the axis must also show both bounds."""
        return False

    def density_scale(self, answer: A, origin: A, setting: Setting) -> float | None:
        """The height of one unit of density, where it must match what the way draws."""
        return None
