"""What to ask next about the answer being edited, and what to say of it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, NamedTuple

from elicitor.errors import ElicitorError, IncompleteError
from elicitor.fitting.answers import Answer, Blend, Stated
from elicitor.fitting.answers.base import Question
from elicitor.fitting.result import Fit
from elicitor.fitting.wording import describe_miss
from elicitor.presentation.ways import ASKED, way_of
from elicitor.study.model import Quantity, Response


class Offer(StrEnum):
    """What a status can offer to do, by the title of its button."""

    RECIPE = "Show the recipe"
    PANEL = "Go to Panel"
    FIT_AFRESH = "Fit it afresh"
    SKIP_EXTREMES = "Skip the extremes"
    JUDGEMENTS = "Show the judgements"
    CARRY_ON = "Carry on from the curve"
    MIXTURE = "Use a mixture that agrees"


class Status(NamedTuple):
    message: str
    role: Literal["quiet", "warning", "error"] = "quiet"
    #: An `Offer`, or the title of the better form that the way to answer offers.
    offer: str | None = None


@dataclass(frozen=True)
class AnswerState:
    quantity: Quantity
    response: Response
    #: The answer's fit, or why it has none.
    fit: Fit | None
    problem: ElicitorError | None
    #: What the prior follows, if it is not made from this answer.
    follows: Literal["sources", "pool"] | None
    #: The plausible limit that is still to be asked for.
    extreme: Question | None
    #: Whether the response had no prior in a version 1 study.
    uncounted: bool

    @property
    def question(self) -> str:
        """What to ask next, or nothing once the answer is complete."""
        problem = self.problem
        if self.follows == "sources":
            return "This prior cannot be derived yet." if problem else ""
        if self.follows == "pool":
            return "There is no pool to show yet." if problem else ""
        if self.extreme:
            return self.extreme.text
        if isinstance(problem, IncompleteError) and not self.uncounted:
            return str(problem)
        question = None if problem else self.response.answer.next_question()
        return question.text if question else ""

    def status(self, compact: bool) -> Status:
        """A `compact` editor stands beside an analysis."""
        answer, fit, problem = self.response.answer, self.fit, self.problem
        way = way_of(answer)
        if self.follows == "sources" and compact:
            return Status("A derived prior has no judgements to drag.", offer=Offer.RECIPE)
        if self.follows == "sources":
            return Status("This prior follows its sources.", offer=Offer.RECIPE)
        if self.follows == "pool" and compact:
            return Status("This is the pool. To drag, choose an expert above.")
        if self.follows == "pool":
            return Status("The pool follows the experts’ answers and weights.", offer=Offer.PANEL)
        if self.uncounted:
            return Status(str(problem or ""), "warning", Offer.FIT_AFRESH)
        if problem and not isinstance(problem, IncompleteError):
            return Status(str(problem), "error")
        if better := way.offer(answer):
            return Status(" ".join(fit.assumptions) if fit else way.how, offer=better[0])
        if self.extreme:
            return Status(f"{self.extreme.hint} {way.how}", offer=Offer.SKIP_EXTREMES)
        judgements = None if elicited_component(answer) is None else Offer.JUDGEMENTS
        if fit is None or self.question:
            return Status(way.instruction(answer), offer=judgements)
        if isinstance(answer, Stated) and fit.prior.proper:
            hint = "This prior has no judgements to drag." if compact else way.hint
            return Status(hint, offer=Offer.CARRY_ON)
        if miss := describe_miss(fit, self.quantity.units):
            mixable = self.response.options.one_curve and answer.judgements(self.quantity.bounds)
            return Status(miss, "warning", Offer.MIXTURE if mixable else None)
        if isinstance(answer, Blend):
            return Status(way.hint, offer=judgements)
        return Status(" ".join(fit.assumptions) or way.hint)


def elicited_component(answer: Answer) -> int | None:
    """The first component that has handles, where the answer is a whole mixture and has none."""
    parts = answer.components if isinstance(answer, Blend) else ()
    return next((index for index, part in enumerate(parts) if type(part.answer) in ASKED), None)
