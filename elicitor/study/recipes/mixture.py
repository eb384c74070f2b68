"""Several priors for one quantity, such as the experts' and the historical, weighed together."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self

from elicitor.distributions import Prior, parts_of
from elicitor.errors import ElicitorError, known_fields
from elicitor.numerals import checked, exact, in_a_list, percent, significant
from elicitor.panel.pools import Method, normalised, pool, require_method
from elicitor.study.pooling import METHOD_TITLES
from elicitor.study.recipes.base import Find, Inputs, Recipe, Title

MOST_SOURCES = 12


def reweighted(weights: Mapping[str, float], key: str, share: float) -> dict[str, float]:
    """`weights` with `share` for `key`, and the rest shared among the others as it was."""
    others = {id_: weight for id_, weight in weights.items() if id_ != key}
    if not 0 <= share <= 1:
        raise ElicitorError(f"A weight is from 0% to 100%, not {exact(100 * share)}%.")
    if not others and share < 1:
        raise ElicitorError("With only one, it has all the weight. Add another first.")
    total = sum(others.values())
    rest = {id_: weight / total if total else 1 / len(others) for id_, weight in others.items()}
    return {**weights, key: share} | {
        id_: significant((1 - share) * w, 12) for id_, w in rest.items()
    }


class MixtureRecipe(Recipe, frozen=True, tag="mixture"):
    TITLE = "Mixture"
    PURPOSE = "Weighs priors for one quantity together, such as the experts’ and the historical."
    KEEPS_TAILS = True

    #: Each source's id, and its weight in any units.
    parts: tuple[tuple[str, float], ...]
    method: Method = "linear"

    def __post_init__(self) -> None:
        require_method(self.method)
        if not 1 <= len(self.parts) <= MOST_SOURCES:
            raise ElicitorError(
                f"A mixture has 1 to {MOST_SOURCES} sources, not {len(self.parts)}."
            )
        if len(set(self.sources)) < len(self.parts):
            raise ElicitorError("A source is in the mixture twice. Raise its weight instead.")
        if not any(weight for _, weight in self.parts):
            raise ElicitorError("Every weight is 0. Give at least one source some weight.")
        _ = self.shares

    @classmethod
    def given(cls, sources: Sequence[str], fields: Mapping[str, Any], find: Find) -> Self:
        known_fields(fields, ("weights", "method"), "This recipe")
        given = fields.get("weights", [1.0] * len(sources))
        weights = [checked(w, "A weight") for w in given] if isinstance(given, Iterable) else []
        if len(weights) != len(sources):
            raise ElicitorError(f"Give a list of {len(sources)} weights, one for each source.")
        return cls(tuple(zip(sources, weights, strict=True)), fields.get("method", "linear"))

    @property
    def sources(self) -> tuple[str, ...]:
        return tuple(source for source, _ in self.parts)

    @property
    def shares(self) -> list[float]:
        return normalised([weight for _, weight in self.parts])

    def make(self, inputs: Inputs) -> Prior:
        if self.method != "linear":
            return pool(inputs.priors, self.shares, self.method)
        # Opened up, a component that two sources share is kept once.
        pairs = zip(self.shares, inputs.priors, strict=True)
        parts = [(share * w, part) for share, prior in pairs for w, part in parts_of(prior)]
        return pool((part for _, part in parts), (weight for weight, _ in parts))

    def describe(self, title: Title) -> str:
        pairs = zip(self.shares, self.sources, strict=True)
        parts = in_a_list(f"{percent(share)} {title(source)}" for share, source in pairs)
        how = "Mixture" if self.method == "linear" else METHOD_TITLES[self.method]
        return f"{how} of {parts}"
