"""A pool of chosen experts, whatever the quantity's own pool or consensus."""

from collections.abc import Hashable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Self

from elicitor.distributions import Prior
from elicitor.errors import IncompleteError, entries
from elicitor.numerals import checked, counted
from elicitor.panel.pools import Method, normalised, pool, require_method
from elicitor.study.pooling import METHOD_TITLES
from elicitor.study.recipes.base import Adjustment, Find, Terms, Title

if TYPE_CHECKING:
    from elicitor.study.model import Study
    from elicitor.study.sources import Sources


class PoolRecipe(Adjustment, frozen=True, tag="pool"):
    TITLE = "Pool of experts"
    PURPOSE = "Pools the experts whom you choose, or takes one. The panel’s own pool is untouched."

    #: Weights by expert id, in any units. With none, all who have answered count equally.
    weights: tuple[tuple[str, float], ...] = ()
    method: Method = "linear"
    #: The id of the last round that counts. With None, all do.
    round: str | None = None

    def __post_init__(self) -> None:
        require_method(self.method)
        if self.weights:
            normalised([weight for _, weight in self.weights])

    @classmethod
    def given(cls, sources: Sequence[str], fields: Mapping[str, Any], find: Find) -> Self:
        named = entries(fields.get("weights", {}), "the weights", "{'Ecologist 1': 2}")
        weights = tuple((find(name, "expert"), checked(w, "A weight")) for name, w in named)
        round_id = find(fields["round"], "round") if fields.get("round") else None
        return super().given(sources, {**fields, "weights": weights, "round": round_id}, find)

    @property
    def participants(self) -> tuple[str, ...]:
        return (*(id_ for id_, weight in self.weights if weight), *filter(None, [self.round]))

    def members(self, sources: "Sources") -> dict[str, tuple[Prior, float]]:
        """The prior and the weight of each expert who counts, by their id."""
        study = sources.study
        weights = dict(self.weights) or dict.fromkeys((each.id for each in study.experts), 1.0)
        counting = [expert for expert, weight in weights.items() if weight]
        priors = sources.experts_priors(self.source, counting, self.round)
        if not priors or (self.weights and len(priors) < len(counting)):
            raise IncompleteError(
                "An expert in this pool has no answer. Wait for it, or give them a weight of 0."
                if self.weights
                else "There is no pool yet, as nobody has finished an answer."
            )
        return {expert: (prior, weights[expert]) for expert, prior in priors.items()}

    def inputs(self, sources: "Sources", terms: Terms) -> Hashable:
        return tuple(self.members(sources).values())

    def make(self, inputs: tuple[tuple[Prior, float], ...]) -> Prior:
        return pool((prior for prior, _ in inputs), (weight for _, weight in inputs), self.method)

    def describe(self, title: Title) -> str:
        weights = [weight for _, weight in self.weights if weight]
        if len(weights) == 1:
            return f"One expert’s prior for {title(self.source)}"
        who = counted(len(weights), "expert") if weights else "all the experts"
        how = "equal" if len(set(weights)) < 2 else "set"
        return f"{METHOD_TITLES[self.method]} of {who} on {title(self.source)}, with {how} weights"

    def detail(self, study: "Study") -> str:
        return f", as of {study.round(self.round).title}" if self.round else ""
