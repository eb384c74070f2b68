"""The joint distribution of a formula's inputs, as a value that can be compared and cached."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from elicitor.distributions import Floats, Prior
from elicitor.distributions.link import Link
from elicitor.distributions.traced import continued_line
from elicitor.errors import ElicitorError

MOST_INPUTS = 500


class Correlated(NamedTuple):
    """Inputs that a Gaussian copula joins."""

    title: str
    keys: tuple[str, ...]
    correlation: tuple[tuple[float, ...], ...]


class Whole(NamedTuple):
    """Inputs that are some or all of the shares of a Dirichlet prior."""

    title: str
    keys: tuple[str, ...]
    alpha: tuple[float, ...]


class Given(NamedTuple):
    """An input that is Normal on a link's scale, with a mean and an sd that follow another."""

    key: str
    link: Link
    values: tuple[float, ...]
    means: tuple[float, ...]
    sds: tuple[float, ...]

    def linear(self, x: Floats) -> tuple[Floats, Floats]:
        """The mean and the sd at values of the other input."""
        values, means, sds = map(np.array, (self.values, self.means, self.sds))
        return continued_line(x, values, means), np.interp(x, values, sds)


class Input(NamedTuple):
    key: str
    title: str
    #: None for an input that is `given` another.
    prior: Prior | None
    joint: Correlated | Whole | None = None
    given: Given | None = None


@dataclass(frozen=True)
class Inputs:
    """Each comes after any that it is given."""

    members: tuple[Input, ...]

    def __post_init__(self) -> None:
        if len(self.members) > MOST_INPUTS:
            raise ElicitorError(
                f"A formula has at most {MOST_INPUTS} inputs, but this has {len(self.members)}. "
                "Replace those that matter least by numbers."
            )
        for each in self.members:
            if each.prior and not each.prior.proper:
                raise ElicitorError(
                    f"“{each.title}” has an improper prior, which gives no probabilities. "
                    "Give it a proper one."
                )

    @cached_property
    def by_key(self) -> dict[str, Input]:
        return {each.key: each for each in self.members}

    @cached_property
    def clusters(self) -> dict[str, str]:
        """For each input, a label that it shares with all those that it is not independent of."""
        labels: dict[str, str] = {}
        for each in self.members:
            own = each.joint.keys[0] if each.joint else each.key
            labels[each.key] = labels[each.given.key] if each.given else own
        return labels

    def clusters_of(self, keys: Iterable[str]) -> set[str]:
        return {self.clusters[key] for key in keys}

    def present(self, joint: Correlated | Whole) -> list[int]:
        """The places in `joint` of those that are inputs here."""
        return [place for place, key in enumerate(joint.keys) if key in self.by_key]
