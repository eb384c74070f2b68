"""What every recipe for a derived prior declares."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

from elicitor.distributions import Bounds, Prior
from elicitor.errors import ElicitorError, known_fields
from elicitor.likelihoods import CountedIn
from elicitor.study.record import Record

if TYPE_CHECKING:
    from elicitor.study.model import Study
    from elicitor.study.sources import Sources

#: Gives a source's name, in quotes, from its id.
Title = Callable[[str], str]
#: Gives the id of what a script names, from the name and "expert", "round" or "source".
Find = Callable[[str, str], str]


class Terms(NamedTuple):
    """What a prior is about, as far as a recipe needs to know. `Quantity` explains each."""

    kind: str | None
    bounds: Bounds
    units: str
    whole: float | None
    no_effect: float
    sigma: float | None
    data: CountedIn | None
    model_scale: str | None


class Inputs(NamedTuple):
    terms: Terms
    #: The prior of each source, in order.
    priors: tuple[Prior, ...]


class Recipe(Record, frozen=True, tag_field="recipe"):
    """How a derived prior follows from its sources. It names them by id, so renaming is safe."""

    #: Its name in a list, and a sentence on what it is for.
    TITLE: ClassVar[str]
    PURPOSE: ClassVar[str]
    #: Whether its tails are as heavy as its sources'.
    KEEPS_TAILS: ClassVar[bool] = False
    #: Whether it is about the same quantity as its first source.
    LIKE_SOURCE: ClassVar[bool] = True

    @property
    def sources(self) -> tuple[str, ...]:
        """The ids of the study items and derived priors that it is made from."""
        return ()

    @property
    def participants(self) -> tuple[str, ...]:
        """The ids of the experts and rounds that it names, which must not be removed."""
        return ()

    @property
    def about(self) -> str | None:
        """The id of the source whose kind, bounds and units it takes. With None it has its own."""
        return next(iter(self.sources), None) if self.LIKE_SOURCE else None

    @property
    def usual_kind(self) -> str | None:
        """The kind of quantity that it gives, where no source settles that and none is named."""
        return None

    @property
    def sigma(self) -> float | None:
        """The sd of one observation, where its own data give that."""
        return None

    def inputs(self, sources: "Sources", terms: Terms) -> Hashable:
        """All that `make` needs from the study. Equal inputs are made only once."""
        return Inputs(terms, tuple(sources.prior_on(terms, each) for each in self.sources))

    def make(self, inputs: Any) -> Prior:
        """The prior. Raises IncompleteError, asking for it, while something is missing."""
        raise NotImplementedError

    def describe(self, title: Title) -> str:
        """Its origin in words, with no full stop."""
        raise NotImplementedError

    def detail(self, study: "Study") -> str:
        """Words to follow `describe` that depend on the rest of the study."""
        return ""

    @classmethod
    def given(cls, sources: Sequence[str], fields: Mapping[str, Any], find: Find) -> Self:
        """The recipe for a script's `fields` and the ids of its `sources`."""
        wanted = "source" in cls.__struct_fields__
        if len(sources) != wanted:
            raise ElicitorError(
                f"This recipe takes {'one source' if wanted else 'no source'}, not {len(sources)}."
            )
        known = [name for name in cls.__struct_fields__ if name != "source"]
        known_fields(fields, known, "This recipe")
        try:
            return cls(*sources, **fields)
        except TypeError as error:
            raise ElicitorError(f"{error}. This recipe takes: {', '.join(known)}.") from None


class Adjustment(Recipe, frozen=True):
    """A recipe with one source."""

    source: str

    @property
    def sources(self) -> tuple[str, ...]:
        return (self.source,)
