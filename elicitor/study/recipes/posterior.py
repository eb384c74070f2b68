"""A prior after data."""

from collections.abc import Hashable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Self

from elicitor.analysis.updating.update import update
from elicitor.distributions import Prior
from elicitor.errors import ElicitorError, IncompleteError
from elicitor.likelihoods import Data, pooled
from elicitor.likelihoods.data import require_data, with_whole
from elicitor.study.analysis import Analysis
from elicitor.study.recipes.base import Adjustment, Find, Terms, Title

if TYPE_CHECKING:
    from elicitor.study.model import Study
    from elicitor.study.sources import Sources


class PosteriorRecipe(Adjustment, frozen=True, tag="posterior"):
    TITLE = "Posterior"
    PURPOSE = "The prior after data. It follows both, and can be the prior for the next stage."

    #: Its own data. With none, it follows those that were entered for `data_of`.
    data: tuple[Data, ...] = ()
    #: The id of the quantity or derived prior that holds the data. With None, the source does.
    data_of: str | None = None

    def __post_init__(self) -> None:
        Analysis(tuple(map(require_data, self.data)))

    @classmethod
    def given(cls, sources: Sequence[str], fields: Mapping[str, Any], find: Find) -> Self:
        data, holder = fields.get("data", ()), fields.get("data_of")
        stages = tuple(data) if isinstance(data, (list, tuple)) else (data,)
        named = {"data": stages, "data_of": holder and find(holder, "source")}
        return super().given(sources, {**fields, **named}, find)

    @property
    def holder(self) -> str:
        return self.data_of or self.source

    @property
    def sources(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((self.source, self.holder)))

    def observed(self, study: "Study") -> Analysis:
        if self.data:
            return Analysis(self.data, real=True)
        return study.quantity(self.holder).analysis

    def inputs(self, sources: "Sources", terms: Terms) -> Hashable:
        study, prior = sources.study, sources.source(self.source)
        if not (stages := self.observed(study).stages):
            holder = study.item(self.holder).title
            raise IncompleteError(f"“{holder}” has no data yet. Enter them under Update.")
        if not self.data and self._counted_before(study):
            raise ElicitorError(
                "Its source is already a posterior after these data, which would count twice. "
                "Choose another source, or other data."
            )
        return prior, tuple(with_whole(each, terms.bounds.limits, terms.units) for each in stages)

    def _counted_before(self, study: "Study") -> bool:
        from elicitor.study.dependencies import with_ancestors  # The model holds this class.

        earlier = with_ancestors(study, self.source)
        recipes = (each.recipe for each in study.derived if each.id in earlier)
        return any(
            isinstance(other, PosteriorRecipe) and not other.data and other.holder == self.holder
            for other in recipes
        )

    def make(self, inputs: tuple[Prior, tuple[Data, ...]]) -> Prior:
        return update(*inputs)

    def describe(self, title: Title) -> str:
        return f"Posterior of {title(self.source)}"

    def detail(self, study: "Study") -> str:
        if not (analysis := self.observed(study)).stages:
            return ""
        words = f" after {pooled(analysis.stages).describe()}"
        return words if analysis.real else f"{words} (hypothetical data)"
