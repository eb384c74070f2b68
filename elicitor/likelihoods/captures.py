"""Capture histories under the Cormack-Jolly-Seber model with constant survival and detection."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np
import scipy
from msgspec.structs import force_setattr, replace

from elicitor.distributions import chebyshev
from elicitor.distributions.affine import affine
from elicitor.distributions.families.beta import Beta
from elicitor.distributions.prior import Floats, Prior
from elicitor.errors import ElicitorError
from elicitor.likelihoods.binomial import Binomial
from elicitor.likelihoods.likelihood import Likelihood
from elicitor.likelihoods.model import Model, Spelling, Statement
from elicitor.likelihoods.proportions import Proportions
from elicitor.numerals import counted, percent

MOST_OCCASIONS = 200
MOST_ANIMALS = 1_000_000

#: Panels over the logit of survival. The likelihood's smooth part is flat beyond them.
_EDGES = np.array([-36, -16, -8, -5, -3, -2, -1, 0, 1, 2, 3, 4, 5, 6, 8, 10, 13, 17, 22, 28, 36.0])
_STEPS = np.linspace(0, 1, 49)
_DEPTH = 25


class _Statistics(NamedTuple):
    """All that the likelihood needs. Each animal counts from its first capture."""

    seen: int
    missed: int
    #: How many animals were last seen 1, 2, ... occasions before the end.
    vanished: tuple[int, ...]


class Captures(Proportions, frozen=True, tag="captures"):
    """`histories` such as "0110", each with its number of animals.

    The quantity is survival from one occasion to the next, in percent if `per` is 100. Only the
    first `occasions` are used; None means all. `detection` is the prior for the chance that a
    living animal is seen, which is integrated out.

    >>> birds = el.Captures([("110", 12), ("101", 3), ("100", 20), ("011", 9), ("010", 14)])
    >>> birds.describe()
    '58 animals over 3 occasions'
    """

    histories: Sequence[tuple[str, int]]
    occasions: int | None = None
    detection: Beta = Beta(1, 1)

    title = "Capture histories (survival)"
    labels = {"occasions": "Occasions used"}
    from_file = True
    has_nuisance = True

    def __post_init__(self) -> None:
        super().__post_init__()
        force_setattr(self, "histories", _tallied(self.histories))
        if not isinstance(self.detection, Beta) or min(self.detection.parameters.values()) < 0.5:
            raise ElicitorError(
                "The prior for detection must be a Beta with shapes of 0.5 or more."
            )
        if self.occasions is not None:
            self._count("occasions", "The number of occasions")
            if not 2 <= self.occasions <= self.length:
                raise ElicitorError(
                    f"Use from 2 to {self.length} occasions of these histories, "
                    f"not {self.occasions}."
                )

    @property
    def length(self) -> int:
        return len(self.histories[0][0])

    @property
    def shown(self) -> dict[str, float]:
        return {"occasions": self.occasions or self.length}

    @cached_property
    def used(self) -> tuple[tuple[str, int], ...]:
        """The histories cut to the chosen occasions, without animals not yet caught."""
        tally: Counter[str] = Counter()
        for history, animals in self.histories:
            if "1" in (start := history[: self.occasions]):
                tally[start] += animals
        return tuple(tally.items())

    @cached_property
    def _statistics(self) -> _Statistics:
        seen = missed = 0
        vanished = [0] * (self.occasions or self.length)
        for history, animals in self.used:
            known_alive = history.strip("0")
            seen += animals * (known_alive.count("1") - 1)
            missed += animals * known_alive.count("0")
            vanished[len(history) - len(history.rstrip("0"))] += animals
        return _Statistics(seen, missed, tuple(vanished[1:]))

    def log_likelihood(self, x: Floats) -> Floats:
        survived = self._statistics.seen + self._statistics.missed
        return scipy.special.xlogy(survived, x / self.whole) + self._interpolate(0, x)

    def mean_detection(self, survival: Prior) -> float:
        """The posterior mean of detection, given the posterior of survival."""
        values, weights = survival.nodes
        return float(weights @ self._interpolate(1, values))

    def remark(self, posterior: Prior) -> str:
        detection = percent(self.mean_detection(posterior))
        return f"A living animal’s chance of being seen on an occasion is about {detection}."

    def _interpolate(self, table: int, x: Floats) -> Floats:
        panel, position = chebyshev.locate(_EDGES, scipy.special.logit(x / self.whole))
        series = _over_detection(self._statistics, self.detection)[table]
        return chebyshev.evaluate(series[panel], position)

    @cached_property
    def _nearest_beta(self) -> Beta:
        """The Beta with the moments of the scaled likelihood."""
        survival = (np.arange(4000) + 0.5) / 4000
        logs = self.log_likelihood(survival * self.whole)
        weights = scipy.special.softmax(logs)
        mean = float(weights @ survival)
        variance = float(weights @ (survival - mean) ** 2) + 1e-9
        return Beta(*Beta.with_moments(mean, variance**0.5))

    @cached_property
    def confidence(self) -> tuple[Prior, Prior]:
        return (affine(self._nearest_beta, scale=self.whole),) * 2

    @cached_property
    def summary(self) -> Likelihood:
        """The survivors out of a known number that would give nearly the same likelihood."""
        lived, died = (max(round(shape - 1), 0) for shape in self._nearest_beta.parameters.values())
        return Binomial(lived, lived + died, per=self.per)

    @property
    def estimate(self) -> float:
        return self.confidence[0].mean

    def describe(self) -> str:
        animals = counted(sum(count for _, count in self.used), "animal")
        if self.occasions in (None, self.length):
            return f"{animals} over {self.length} occasions"
        return f"{animals} over the first {self.occasions} of {self.length} occasions"

    def plus(self, other: Self) -> Self:
        """Other animals with the same survival and detection."""
        if self.detection != other.detection:
            raise ElicitorError("Histories can be pooled only under one prior for detection.")
        both = self.used + other.used
        length = max(self.occasions or self.length, other.occasions or other.length)
        # Occasions before an animal's first capture add nothing to the likelihood.
        padded = [(history.zfill(length), animals) for history, animals in both]
        return replace(self, histories=padded, occasions=None)

    def model(self, spell: Spelling) -> Model:
        """The m-array's multinomials, pooled over releases, as one binomial for each lag."""
        lags = len(self.used[0][0]) - 1 if self.used else 1
        waiting, seen = [0] * lags, [0] * lags
        for history, animals in self.used:
            captures = [occasion for occasion, mark in enumerate(history) if mark == "1"]
            for release, end in pairwise([*captures, None]):
                assert release is not None
                for lag in range((lags if end is None else end) - release):
                    waiting[lag] += animals
                if end is not None:
                    seen[end - release - 1] += animals
        survival = self._share(spell, "{Q}")
        missed = f"{survival} * (1 - {{detection}})"
        first = f"{survival} * {{detection}} * {spell.power(missed, '{lag} - 1')}"
        chance = f"{{first}} * (1 - {missed}) / (1 - {survival} + {{first}})"
        return Model(
            {"seen": tuple(seen), "waiting": tuple(waiting), "lag": tuple(range(1, lags + 1))},
            (Statement("seen", "binomial", {"size": "{waiting}", "chance": chance}),),
            ". Cormack-Jolly-Seber with constant survival and detection: of the releases still "
            "waiting to be seen again at each lag, how many were seen then.",
            terms={"first": first},
            unknowns={"detection": self.detection},
        )


def _tallied(histories: object) -> tuple[tuple[str, int], ...]:
    if isinstance(histories, str) or not isinstance(histories, Iterable):
        raise ElicitorError("Give the capture histories as a list, such as ['0110', '1001'].")
    tally: Counter[str] = Counter()
    length = 0
    for number, entry in enumerate(histories, 1):
        match (entry, 1) if isinstance(entry, str) else entry:
            case (str(history), int(animals)) if not history.strip("01") and animals >= 0:
                length = length or len(history)
            case _:
                raise ElicitorError(
                    f"History {number} is {entry!r:.40}. Write it in 0s and 1s, as '0110', or "
                    "with its number of animals, as ('0110', 12)."
                )
        if len(history) != length:
            raise ElicitorError(
                f"History {number} has {counted(len(history), 'occasion')}, but the first has "
                f"{length}. Give every animal a 0 or a 1 for every occasion."
            )
        if animals and "1" in history:
            tally[history] += animals
    if not tally:
        raise ElicitorError("No animal was ever caught. Give at least one history with a 1.")
    if not 2 <= length <= MOST_OCCASIONS:
        raise ElicitorError(
            f"Capture histories need 2 to {MOST_OCCASIONS} occasions, but these have {length}."
        )
    if tally.total() > MOST_ANIMALS:
        raise ElicitorError(f"There are {tally.total()} animals; the most is a million.")
    return tuple(sorted(tally.items()))


@lru_cache(maxsize=32)
def _over_detection(statistics: _Statistics, prior: Beta) -> tuple[Floats, Floats]:
    """Two Chebyshev tables over the logit of survival: the log likelihood with detection
    integrated out, less its power of survival; and the mean of detection.
    """
    logits = chebyshev.sample_points(_EDGES[:-1], _EDGES[1:]).reshape(-1, 1)
    lives, dies = scipy.special.expit(logits), scipy.special.expit(-logits)
    low, high = np.full_like(logits, -70.0), np.full_like(logits, 70.0)
    # Each row closes in on the detections that matter at its survival, however sharp the data.
    for _ in range(12):
        grid = low + (high - low) * _STEPS
        caught, missed = scipy.special.expit(grid), scipy.special.expit(-grid)
        logs = (statistics.seen + prior.alpha) * np.log(caught)
        logs += (statistics.missed + prior.beta) * np.log(missed)
        hidden, never_again = lives * missed, np.ones_like(grid)
        for animals in statistics.vanished:
            never_again = dies + hidden * never_again
            if animals:
                logs += animals * np.log(never_again)
        top = logs.max(axis=1, keepdims=True)
        step, matters = (high - low) * _STEPS[1], logs > top - _DEPTH
        if matters.mean(axis=1).min() > 0.6:
            break
        low = np.where(matters, grid, np.inf).min(axis=1, keepdims=True) - step
        high = np.where(matters, grid, -np.inf).max(axis=1, keepdims=True) + step
    weights = np.exp(logs - top)
    total = weights.sum(axis=1, keepdims=True)
    tables = top + np.log(total * step), (weights * caught).sum(axis=1, keepdims=True) / total
    smooth, detection = (t.reshape(-1, chebyshev.POINTS.size) @ chebyshev.TO_SERIES for t in tables)
    return smooth, detection
