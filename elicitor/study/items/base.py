"""What every kind of study item declares: how responses become a prior, and priors a pool."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from elicitor.errors import ElicitorError, IncompleteError
from elicitor.fitting.result import Fit
from elicitor.study.items.records import ItemRecord, ResponseRecord

if TYPE_CHECKING:
    from elicitor.study.model import Study

OUTSIDE_EXPERTISE = "Outside their expertise"

R = TypeVar("R", bound=ItemRecord)
A = TypeVar("A", bound=ResponseRecord)
P = TypeVar("P")


class Opinion(NamedTuple):
    """A finished response with its prior, or with None and what is wrong with it."""

    response: Any
    prior: Any
    error: ElicitorError | None = None
    #: How a single quantity's prior was fitted.
    fit: Fit | None = None

    @property
    def problem(self) -> str:
        return str(self.error or "")

    def checked_prior(self) -> Any:
        """The prior, or else the error is raised."""
        if self.error:
            raise self.error
        return self.prior


class Method(ABC, Generic[R, A, P]):
    """For one item whose record is of type R: the prior, of type P, that a response A implies."""

    def __init__(self, study: "Study", item: R, whose: ResponseRecord | None = None) -> None:
        """Any quantities that it builds on have `whose` expert's priors, or the final ones."""
        self.study, self.item, self.whose = study, item, whose

    def check_setup(self) -> None:
        """Raise IncompleteError, asking for it, if anything is needed before the questions."""

    @abstractmethod
    def prior(self, response: A) -> P:
        """The stored prior, or else the derived one. Raises IncompleteError while unfinished."""

    @abstractmethod
    def accepting(self, response: A) -> tuple[str, object]:
        """The response's prior in words, and whole, as its `stored` field holds it."""

    @abstractmethod
    def pool(self, priors: Sequence[P], weights: Sequence[float]) -> P:
        """Several experts' priors as one. The weights sum to 1."""

    @abstractmethod
    def describe_pool(self, members: int, weights: str) -> str:
        """How the pool was made, from its size and words such as "equal weights"."""

    @abstractmethod
    def words(self, response: A) -> list[str]:
        """What was said, a judgement to a line."""

    def is_own(self, response: A) -> bool:
        """Whether the response can only be the expert's own, and not a copy of a pool."""
        return True

    def opinion(self, response: A) -> Opinion | None:
        """None while the response is unfinished."""
        try:
            return self._opinion(response)
        except IncompleteError:
            return None
        except ElicitorError as error:
            return Opinion(response, None, error)

    def _opinion(self, response: A) -> Opinion:
        return Opinion(response, self.prior(response))
