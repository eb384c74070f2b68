"""A prior that the analyst gives outright."""

from collections.abc import Hashable
from typing import TYPE_CHECKING

from elicitor.distributions import Prior
from elicitor.distributions.prior import require_prior
from elicitor.errors import IncompleteError
from elicitor.fitting.kinds import on_own_scale
from elicitor.study.recipes.base import Recipe, Terms, Title

if TYPE_CHECKING:
    from elicitor.study.sources import Sources


class TypedRecipe(Recipe, frozen=True, tag="typed"):
    TITLE = "Typed"
    PURPOSE = "A prior from a paper, a protocol or another program, or a reference prior."

    prior: Prior | None = None
    #: Where it came from.
    note: str = ""

    def __post_init__(self) -> None:
        if self.prior is not None:
            require_prior(self.prior)

    def inputs(self, sources: "Sources", terms: Terms) -> Hashable:
        return terms.whole

    def make(self, inputs: float | None) -> Prior:
        if self.prior is None:
            raise IncompleteError("Type a prior, such as Beta(2, 8).")
        return on_own_scale(self.prior, inputs)

    def describe(self, title: Title) -> str:
        return "Given by the analyst" + (f": {self.note.rstrip('.')}" if self.note else "")
