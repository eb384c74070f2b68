"""Dependence between quantities that have been elicited already."""

from collections.abc import Sequence
from functools import cached_property
from itertools import combinations

import numpy as np

from elicitor.distributions import Bounds, Floats
from elicitor.errors import ElicitorError, IncompleteError
from elicitor.joint.dependence import (
    Copula,
    consistent_correlation,
    correlation_for,
    nearest_consistent,
)
from elicitor.numerals import percent
from elicitor.study.items.method import Offer, Page, RelatedMethod, RelatedQuestion
from elicitor.study.items.records import Judgement, RelatedRecord, RelatedResponse, StoredJoint
from elicitor.study.record import check_list

_PAIRS_PER_PAGE = 10
_LISTED = 3


MOST_DEPENDENT = 12


class Dependence(RelatedRecord, frozen=True, tag="dependence"):
    KIND = "Dependence"
    TERMS = ("quantities",)

    quantities: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        check_list(self.quantities, "quantities", MOST_DEPENDENT)

    @property
    def quantity_ids(self) -> tuple[str, ...]:
        return self.quantities


class DependenceMethod(RelatedMethod[Dependence, Copula]):
    purpose = "Quantities already elicited that tend to be high or low together."
    pooling = "averaged with {weights}, as correlations"
    bounds = Bounds(0, 1)
    in_percent = True

    @cached_property
    def names(self) -> list[str]:
        titles = [self.study.quantity(id_).title for id_ in self.item.quantities]
        return [t if titles.count(t) == 1 else f"{t} ({n})" for n, t in enumerate(titles, 1)]

    @cached_property
    def pairs(self) -> dict[str, tuple[int, int]]:
        """The places of each question's two quantities, by its key."""
        ids = self.item.quantities
        places = combinations(range(len(ids)), 2)
        return {"|".join(sorted((ids[i], ids[j]))): (i, j) for i, j in places}

    def check_setup(self) -> None:
        if len(self.item.quantities) < 2:
            raise IncompleteError("Choose two or more of the study's quantities.")

    @cached_property
    def pages(self) -> Sequence[Page]:
        prompt = (
            "If one turns out above its middle value, how likely is the other to be above its own? "
            "50% means that they are unrelated."
        )
        pairs = list(self.pairs.items())
        return [
            Page(
                f"Pairs {first + 1} to {min(first + _PAIRS_PER_PAGE, len(pairs))}",
                prompt,
                [
                    RelatedQuestion(
                        key, f"{self.names[i]} and {self.names[j]}", -row, ("probability",)
                    )
                    for row, (key, (i, j)) in enumerate(pairs[first : first + _PAIRS_PER_PAGE])
                ],
            )
            for first in range(0, len(pairs), _PAIRS_PER_PAGE)
        ]

    def check(self, judgement: Judgement) -> None:
        if judgement.probability is not None:
            correlation_for(judgement.probability)

    def _same_side(self, response: RelatedResponse) -> dict[tuple[str, str], float]:
        said = {}
        for key, (i, j) in self.pairs.items():
            if (chance := response.judgement(key).probability) is None:
                raise IncompleteError(f"Give a chance for “{self.questions[key].title}”.")
            said[self.names[i], self.names[j]] = chance
        return said

    def derive(self, response: RelatedResponse) -> Copula:
        return self._copula(consistent_correlation(self.names, self._same_side(response)))

    def _copula(self, correlation: Floats) -> Copula:
        margins = tuple(map(self.margin, self.item.quantities))
        return Copula(tuple(self.names), margins, correlation)

    def offer(self, response: RelatedResponse) -> Offer | None:
        said = {key: response.judgement(key).probability for key in self.pairs}
        if blank := [key for key, chance in said.items() if chance is None]:
            unrelated = [Judgement(key, probability=0.5) for key in blank]
            return Offer("The rest are unrelated", unrelated) if len(blank) < len(said) else None
        try:
            nearest = nearest_consistent(self._same_side(response)).values()
        except ElicitorError:
            return None
        moved = {key: new for key, new in zip(said, nearest, strict=True) if new != said[key]}
        if not moved:
            return None
        largest = sorted(moved, key=lambda key: -abs(moved[key] - (said[key] or 0)))[:_LISTED]
        changes = [f"{self.questions[key].title} {percent(moved[key])}" for key in largest]
        rest = ", and smaller changes" * (len(moved) > _LISTED)
        judgements = [Judgement(key, probability=chance) for key, chance in moved.items()]
        return Offer("Use the nearest set", judgements, f"That set has {', '.join(changes)}{rest}.")

    def pool(self, priors: Sequence[Copula], weights: Sequence[float]) -> Copula:
        average = np.average([prior.correlation for prior in priors], axis=0, weights=weights)
        return Copula(priors[0].names, priors[0].margins, average)

    def store(self, prior: Copula) -> StoredJoint:
        """The margins are accepted as the quantities that they are."""
        return StoredJoint.of(prior.correlation)

    def restore(self, stored: StoredJoint) -> Copula:
        return self._copula(stored.array(0, len(self.names), len(self.names)))
