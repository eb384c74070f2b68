"""What every way of eliciting related quantities does with a study's records."""

from abc import abstractmethod
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from typing import ClassVar, Literal, NamedTuple, Protocol, TypeVar

from elicitor.distributions import Bounds, Mixture, Prior
from elicitor.errors import ElicitorError, IncompleteError, located
from elicitor.joint.estimate import Estimate, check_order, estimate
from elicitor.numerals import counted, exact, percent, plain, with_units
from elicitor.study.items.base import OUTSIDE_EXPERTISE, Method
from elicitor.study.items.records import Judgement, RelatedRecord, RelatedResponse, StoredJoint


class Described(Protocol):
    def describe(self) -> str: ...


R = TypeVar("R", bound=RelatedRecord)
P = TypeVar("P", bound=Described)
Part = Literal["low", "median", "high", "probability"]

INTERVAL: tuple[Part, ...] = ("low", "median", "high")


class RelatedQuestion(NamedTuple):
    """A point, category, scenario or pair, which is judged by the numbers in `parts`."""

    key: str
    title: str
    #: Where it lies on its page's plot, along the axis that the answer does not use.
    position: float | None = 0.0
    parts: tuple[Part, ...] = INTERVAL


class Page(NamedTuple):
    """Questions that share a plot."""

    title: str
    prompt: str
    questions: Sequence[RelatedQuestion]


class Offer(NamedTuple):
    """Judgements that would put a response right, for the expert to take or leave."""

    title: str
    judgements: Sequence[Judgement]
    text: str = ""


class RelatedMethod(Method[R, RelatedResponse, P]):
    """One record's questions, and the prior of type P that a response to them implies."""

    #: When to use it, for someone who has not met it.
    purpose: ClassVar[str]
    #: How several experts' priors are made one.
    pooling: ClassVar[str] = "mixed with {weights}"

    def margin(self, quantity_id: str) -> Prior:
        """The prior of a quantity that this builds on."""
        # Priors are derived from items, and these items in turn from priors.
        from elicitor.study.derive import margin

        return margin(self.study, quantity_id, self.whose)

    @property
    def title(self) -> str:
        return self.item.title

    @property
    def bounds(self) -> Bounds:
        """What each answer must lie strictly inside."""
        return getattr(self.item, "bounds", Bounds())

    @property
    def in_percent(self) -> bool:
        """Whether answers are shares, stored on 0 to 1 and shown in percent."""
        return False

    @property
    def units(self) -> str:
        return getattr(self.item, "units", "")

    @property
    def premises(self) -> dict[str, Hashable]:
        """What judgements rest on, by name. Changing one that is set changes their meaning."""
        return {"units": self.units or None}

    @property
    @abstractmethod
    def pages(self) -> Sequence[Page]: ...

    @abstractmethod
    def derive(self, response: RelatedResponse) -> P: ...

    @abstractmethod
    def store(self, prior: P) -> StoredJoint: ...

    @abstractmethod
    def restore(self, stored: StoredJoint) -> P: ...

    def prior(self, response: RelatedResponse) -> P:
        self.check_setup()
        if response.stored is None:
            return self.derive(response)
        try:
            return self.restore(response.stored)
        except ElicitorError:
            raise
        except (ValueError, IndexError):
            raise ElicitorError(
                "The accepted prior in the file does not match the questions. "
                "Change a judgement to derive it afresh."
            ) from None

    def accepting(self, response: RelatedResponse) -> tuple[str, StoredJoint]:
        prior = self.prior(response)
        return prior.describe(), self.store(prior)

    def describe_pool(self, members: int, weights: str) -> str:
        experts = counted(members, "expert")
        return f"The priors of {experts}, {self.pooling.format(weights=weights)}"

    def words(self, response: RelatedResponse) -> list[str]:
        if response.outside_expertise:
            return [OUTSIDE_EXPERTISE]
        return [
            f"{question.title}: {', '.join(cells)}"
            for key, question in self.questions.items()
            if (cells := list(filter(None, self.cells(response.judgement(key), question.parts))))
        ]

    def cells(self, judgement: Judgement, parts: Iterable[Part]) -> list[str]:
        """Each part as it was given, or blank."""

        def cell(part: Part) -> str:
            if (value := getattr(judgement, part)) is None:
                return ""
            return f"{exact(100 * value)}%" if part == "probability" else self.show(value, 12)

        return list(map(cell, parts))

    def offer(self, response: RelatedResponse) -> Offer | None:
        """A way on from a response that gives no prior."""
        return None

    def single(self, prior: P) -> tuple[str, Prior] | None:
        """The name and prior of the one quantity that this elicits, if it is only one."""
        return None

    @cached_property
    def questions(self) -> dict[str, RelatedQuestion]:
        return {question.key: question for page in self.pages for question in page.questions}

    def show(self, value: float, digits: int = 3, *, units: bool = True) -> str:
        """An answer as people read it."""
        if self.in_percent:
            return percent(value) if digits == 3 else f"{plain(100 * value, digits)}%"
        return with_units(plain(value, digits), self.units * units)

    def check(self, judgement: Judgement) -> None:
        check_order(judgement.values, self.bounds, lambda value: self.show(value, 12))

    def estimates(self, response: RelatedResponse, *, every: bool = True) -> dict[str, Estimate]:
        """The finished intervals by question. With `every`, an unfinished one is asked for."""
        finished = {}
        for key, question in self.questions.items():
            judgement = response.judgement(key)
            if len(values := judgement.values) == 3:
                with located(question.title):
                    finished[key] = estimate(values, response.coverage, self.bounds)
            elif every and "median" in question.parts:
                raise IncompleteError(
                    f"Give a low, a high and a middle value for “{question.title}”."
                )
        return finished

    @staticmethod
    def parts(questions: Iterable[RelatedQuestion]) -> list[Part]:
        return list(dict.fromkeys(part for question in questions for part in question.parts))


class SingleMethod(RelatedMethod[R, Prior]):
    """Judgements about related things that give the prior of one quantity."""

    def pool(self, priors: Sequence[Prior], weights: Sequence[float]) -> Prior:
        return Mixture(priors, weights)

    def store(self, prior: Prior) -> StoredJoint:
        return StoredJoint(priors=(prior,))

    def restore(self, stored: StoredJoint) -> Prior:
        return stored.priors[0]

    def single(self, prior: Prior) -> tuple[str, Prior]:
        return self.title, prior
