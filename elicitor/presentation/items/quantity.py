"""How a single quantity is asked about: the extremes first, then the centre."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from elicitor.distributions import PointMass
from elicitor.errors import ElicitorError
from elicitor.fitting.answers import (
    QUESTION_SETS,
    Answer,
    Blend,
    Component,
    Event,
    ImplicitData,
    Quantiles,
    Roulette,
    Stated,
)
from elicitor.fitting.answers.base import BaseAnswer
from elicitor.likelihoods import imaginable
from elicitor.numerals import exact, percent, with_units
from elicitor.presentation.items.base import Presentation
from elicitor.presentation.items.ranged import asking
from elicitor.presentation.parts import Part
from elicitor.presentation.questions import Question, Script
from elicitor.presentation.survival.evidence import exhibits as survival_exhibits
from elicitor.study.items.quantity import QuantityMethod, guided, split
from elicitor.study.model import Quantity, QuestionSet, Response, Slot, Study

NO_EFFECT = "no effect"


class QuantityPresentation(Presentation[QuantityMethod]):
    def introduction(self) -> str:
        quantity = self.method.item
        if quantity.kind == "event":
            return "You will be asked how likely this is to happen."
        low, high = (
            None if end is None else with_units(exact(end), quantity.units)
            for end in (quantity.bounds.lower, quantity.bounds.upper)
        )
        if low and high:
            return f"It cannot be below {low} or above {high}."
        if low or high:
            return f"It cannot be {'below' if low else 'above'} {low or high}."
        return f"Please answer in {quantity.units}." if quantity.units else ""

    def exhibits(self) -> list[Part]:
        return survival_exhibits(self.study, self.method.item.id)

    def script(self, response: Response) -> Script:
        return QuantityScript(self.method.item, response.answer, self.study.questions)

    def recalled(self, response: Response) -> list[str]:
        if response.outside_expertise:
            return super().recalled(response)
        (spike, rest), units = split(response.answer), self.method.item.units
        # For the record, quantiles describe themselves in a statistician's terms.
        said = (
            BaseAnswer.describe(rest, units)
            if isinstance(rest, Quantiles)
            else rest.describe(units)
        )
        return [f"Chance of {NO_EFFECT}: {percent(spike.weight)}", *said] if spike else said


class QuantityScript(Script):
    """The questions about `quantity`, with what `answer` has said to them so far."""

    def __init__(self, quantity: Quantity, answer: Answer, usual: QuestionSet) -> None:
        self._quantity, self._answer = quantity, answer
        self.bounds, self.units, self.log_axis = quantity.bounds, quantity.units, quantity.log_axis
        self._spike, rest = split(answer)
        self._rest = rest if _keeps(rest, quantity) else _blank(quantity, usual)
        self._asking = asking(self._rest, self.bounds)
        if isinstance(self._rest, Roulette):
            self.bins = self._rest
        if no_effect := self._no_effect():
            self.supposing = "Suppose that there is some effect. "
        self.questions = no_effect + list(map(self._worded, self._asking.questions(self.units)))

    def _worded(self, question: Question) -> Question:
        text = question.text if "Suppose" in question.text else self.supposing + question.text
        if question.kind == "value" and self.units:
            units = "percent" if self.units == "%" else self.units
            text += f" Answer {'' if units.startswith('per ') else 'in '}{units}."
        return question._replace(text=text)

    def optional(self, question: Question) -> bool:
        """An answer given in another way, or without its limits, is whole as it is."""
        return question.key != NO_EFFECT and (self._rest.blank or question.rank in (0, 1))

    def share_of_range(self, index: int) -> float | None:
        return self._asking.share_of_range(self.questions[index].key)

    def changes(self, index: int, value: float) -> dict[str, Any]:
        return {"answer": self.reply(index, value)}

    def reply(self, index: int, value: float) -> Answer:
        """The answer with this reply. Later replies that it contradicts are asked again."""
        question = self.questions[index]
        if question.key == NO_EFFECT:
            if not 0 <= value < 1:
                raise ElicitorError("Give a percentage from 0 to below 100, such as 30.")
            return self._blend(value, self._rest)
        if question.kind == "chips":
            raise ElicitorError("Place the chips in the bins.")
        if question.kind == "probability" and question.key == "confidence" and not 0 < value <= 1:
            raise ElicitorError("Give a percentage above 0 and up to 100, such as 80.")
        if question.kind == "probability" and not 0 <= value <= 1:
            raise ElicitorError("Give a percentage from 0 to 100, such as 30.")
        if question.kind == "number" and value <= 0:
            raise ElicitorError("Give a number above 0.")
        contradicted = self.contradicted(index, value)
        rest = self._asking.replied(question.key, value)
        for later in contradicted:
            rest = asking(rest, self.bounds).replied(later.key, None)
        return self._whole(rest)

    def placing(self, chips: Sequence[int]) -> dict[str, Any]:
        placed = Roulette(self.bins.edges, tuple(chips))
        placed.check_lengths()
        for index, count in enumerate(chips):
            placed = placed.replied(index, count)
        return {"answer": self._whole(placed)}

    def _whole(self, rest: Answer) -> Answer:
        return self._blend(self._spike.weight, rest) if self._spike else rest

    def _no_effect_value(self) -> float | None:
        spike = self._spike
        if spike and isinstance(spike.answer, Stated):
            return spike.answer.prior.mean
        return None if self._quantity.kind == "event" else self._quantity.no_effect

    def _no_effect(self) -> list[Question]:
        if (value := self._no_effect_value()) is None:
            return []
        return [
            Question(
                NO_EFFECT,
                "chance of no effect",
                "What is the chance, in percent, that there is no effect at all?",
                f"No effect means that the true value is exactly {self.words(value)}. Think of "
                "how often ideas as promising as this one have come to nothing.",
                self._spike.weight if self._spike else None,
                "probability",
            )
        ]

    def _blend(self, chance: float, rest: Answer) -> Blend:
        nothing = Component(0, Stated(PointMass(self._no_effect_value() or 0.0)), label="No effect")
        something = Component(0, rest, label="Some effect")
        if self._spike and isinstance(self._answer, Blend):
            nothing, something = self._answer.components
        something = replace(something, weight=round(1 - chance, 15), answer=rest)
        return Blend((replace(nothing, weight=chance), something))


def dragged_component(study: Study, slot: Slot) -> int | None:
    """With a chance of no effect, a plot edits what is said about the rest."""
    response = study.item_response(slot)
    return 1 if isinstance(response, Response) and split(response.answer)[0] else None


def _keeps(answer: Answer, quantity: Quantity) -> bool:
    """Whether the interview carries on in the way that this answer was begun."""
    suits = isinstance(answer, Event) == (quantity.kind == "event")
    return suits and guided(answer) and answer != Quantiles()


def _blank(quantity: Quantity, usual: QuestionSet) -> Answer:
    if quantity.kind == "event":
        return Event()
    blank = QUESTION_SETS[quantity.questions or usual][1]
    if isinstance(blank, ImplicitData):
        return ImplicitData(quantity.counted_in or imaginable(quantity.bounds)[0])
    return blank
