"""What a study stores about any item, and what all related quantities store besides."""

import hashlib
from collections.abc import Sequence
from datetime import datetime
from typing import Annotated, Any, ClassVar, Literal, Self

import msgspec
import numpy as np
from numpy.typing import ArrayLike

from elicitor.distributions import Floats, Prior
from elicitor.errors import ElicitorError
from elicitor.study.pooling import Pooling
from elicitor.study.record import Record, check_list

Time = Annotated[datetime, msgspec.Meta(tz=True)]
#: Whether a prior agrees with its judgements, by a mixture if need be, or else is one curve.
Curves = Literal["agreeing", "one-curve"]
Chance = Annotated[float, msgspec.Meta(ge=0, le=1)]


class Acceptance(Record, frozen=True):
    """That an expert agreed to a prior, when, and the prior's formula as they saw it."""

    time: Time
    prior: str


class Wording(Record, frozen=True):
    """A question as it was put. `id` is its fingerprint."""

    id: str
    name: str = ""
    units: str = ""
    definition: str = ""
    #: What else set its meaning, such as its possible values or its categories.
    details: tuple[str, ...] = ()


class EarlierEvidence(Record, frozen=True):
    """What an item's `evidence` said, and the first edition of the dossier in which it did not."""

    text: str
    until: int


class Circumstances(Record, frozen=True, kw_only=True):
    """What the expert had before them when they last changed a response."""

    #: The edition of the evidence dossier.
    edition: int = 0
    #: Whether they answered on a page or in a workbook, and have yet to see the fitted prior.
    prior_unseen: bool = False
    #: The fingerprint of the wording that they answered, or nothing for the present one.
    asked: str = ""
    #: Whether they declined to answer, as the question is outside their expertise.
    outside_expertise: bool = False
    #: Whether it came from a table, so that nobody waits for them to accept it.
    imported: bool = False


class ResponseRecord(Circumstances, frozen=True):
    """One expert's response to one item in one round.

    Each kind also has a `reason`, an `accepted` that is None until the expert accepts the prior
    and again once it changes, and a `stored` prior that is used in place of deriving one.
    """

    #: The fields that the prior is derived from.
    SAID: ClassVar[tuple[str, ...]]

    expert: str
    round: str

    @property
    def said(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.SAID}


class ItemRecord(Record, frozen=True, kw_only=True):
    """What a study asks about. Each kind also has an `id`, `name`, `definition` and `responses`."""

    #: The fields that set what a response means. Changing one lapses every acceptance.
    TERMS: ClassVar[tuple[str, ...]] = ()
    #: Further fields that an expert needs in order to answer.
    SHOWN: ClassVar[tuple[str, ...]] = ()

    evidence: str = ""
    #: The ids of the private rounds whose answers the facilitator has revealed.
    revealed: tuple[str, ...] = ()
    #: The facilitator's notes of the group's discussion.
    discussion: str = ""
    pooling: Pooling = Pooling()
    #: Earlier wordings that somebody answered.
    wordings: tuple[Wording, ...] = ()
    #: What `evidence` said when answers were given, oldest first.
    earlier_evidence: tuple[EarlierEvidence, ...] = ()

    @property
    def details(self) -> tuple[str, ...]:
        """What the question says besides its name, units and definition."""
        terms = (getattr(self, name) for name in self.TERMS)
        lists = (term for term in terms if isinstance(term, tuple))
        return tuple(each.name for entries in lists for each in entries if hasattr(each, "name"))

    @property
    def wording(self) -> Wording:
        name, units, definition = (getattr(self, x, "") for x in ("name", "units", "definition"))
        encoded = msgspec.json.encode((name, units, definition, self.details))
        return Wording(
            hashlib.sha256(encoded).hexdigest()[:12], name, units, definition, self.details
        )

    @property
    def quantity_ids(self) -> tuple[str, ...]:
        """The study's quantities that this builds on."""
        return ()

    def changed_term(self, new: "ItemRecord") -> str:
        """The first of `TERMS` that differs in `new`. Filling in blank units changes no meaning."""
        terms = (name for name in self.TERMS if getattr(self, name) not in ("", getattr(new, name)))
        return next(terms, "")

    def as_asked(self, **fields: Any) -> Self:
        """Only what an expert may see. It is built from a list, so a new field cannot leak."""
        names = ("id", "name", "definition", "evidence", *self.TERMS, *self.SHOWN)
        return type(self)(**{name: getattr(self, name) for name in names}, **fields)


def check_values(values: Sequence[float]) -> None:
    check_list(values, "values")
    if not all(value == 0 or 1e-30 < abs(value) < 1e30 for value in values):
        raise ElicitorError("A value must be 0, or from 1e-30 to 1e30 in size. Use other units.")


class Judgement(Record, frozen=True):
    """The answer to the question whose key is `about`. None is a part not yet answered."""

    about: str
    low: float | None = None
    median: float | None = None
    high: float | None = None
    probability: Chance | None = None

    @property
    def values(self) -> list[float]:
        """Those of low, median and high that have been given."""
        return [value for value in (self.low, self.median, self.high) if value is not None]


class StoredJoint(Record, frozen=True):
    """An accepted joint prior's parameters. Its names are those of the item's questions."""

    #: Each array, flattened.
    arrays: tuple[tuple[float, ...], ...] = ()
    priors: tuple[Prior, ...] = ()
    assumptions: tuple[str, ...] = ()

    @classmethod
    def of(cls, *arrays: ArrayLike, **fields: Any) -> "StoredJoint":
        return cls(tuple(tuple(np.ravel(each).tolist()) for each in arrays), **fields)

    def array(self, place: int, *shape: int) -> Floats:
        return np.array(self.arrays[place]).reshape(shape)


class RelatedResponse(ResponseRecord, frozen=True):
    """One expert's judgements in one round."""

    SAID = ("judgements", "coverage")

    judgements: tuple[Judgement, ...] = ()
    #: The probability that each interval holds. The rest lies equally on either side.
    coverage: Annotated[float, msgspec.Meta(ge=0.1, le=0.999)] = 0.9
    reason: str = ""
    accepted: Acceptance | None = None
    stored: StoredJoint | None = None

    @property
    def blank(self) -> bool:
        return not (self.judgements or self.reason or self.outside_expertise)

    def judgement(self, key: str) -> Judgement:
        return next((each for each in self.judgements if each.about == key), None) or Judgement(key)

    def news_since(self, old: "RelatedResponse") -> dict[str, Any]:
        """The fields of a line in the history that hold what is said here and not in `old`."""
        return {"judgements": tuple(each for each in self.judgements if each not in old.judgements)}


class Category(Record, frozen=True):
    """A category, level or scenario. Its id keeps its judgements when it is renamed."""

    id: str
    name: str


def check_categories(items: Sequence[Category], what: str) -> None:
    check_list([item.id for item in items], what)
    check_list([item.name for item in items], what)


class RelatedRecord(ItemRecord, frozen=True, tag_field="method"):
    #: What this kind is called.
    KIND: ClassVar[str]

    id: str
    name: str = ""
    definition: str = ""
    responses: tuple[RelatedResponse, ...] = ()

    @property
    def title(self) -> str:
        return self.name or self.KIND

    def response(self, expert: str, round_id: str) -> RelatedResponse:
        """An expert's response in a round, which is blank until they answer."""
        for response in self.responses:
            if response.expert == expert and response.round == round_id:
                return response
        return RelatedResponse(expert, round_id)
