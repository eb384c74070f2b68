"""How far a trial's result rests on a borrowed prior."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np
import scipy

from elicitor.analysis.trials.bayesian.arm import Arm
from elicitor.analysis.trials.bayesian.finding import Decision, Finding, decide
from elicitor.analysis.trials.bayesian.outcomes import Outcome
from elicitor.analysis.trials.bayesian.rules import Condition
from elicitor.analysis.updating.update import update
from elicitor.distributions import Floats, Prior, parts_of
from elicitor.distributions.mixture import mixed
from elicitor.errors import ElicitorError
from elicitor.likelihoods.likelihood import Likelihood


@dataclass(frozen=True)
class Tipping:
    """A finding as the weight on one arm's informative prior goes from 0 to 1."""

    #: The weight in the trial's own prior.
    planned: float
    #: The findings with weights of 0 and of 1.
    vague: Finding
    informed: Finding
    #: The log of how many times likelier the informative prior made the arm's data.
    log_factor: float

    def _posterior_weight(self, weights: Floats) -> Floats:
        return np.asarray(scipy.special.expit(scipy.special.logit(weights) + self.log_factor))

    def probability(self, condition: Condition, weights: Floats) -> Floats:
        """The posterior chance of what `condition` is about, at each prior weight."""
        start, stop = (each.probability(condition) for each in (self.vague, self.informed))
        return start + (stop - start) * self._posterior_weight(weights)

    def decision(self, weight: float) -> Decision:
        share, ours = float(self._posterior_weight(np.array(weight))), self.informed.above
        above = {value: p + share * (ours[value] - p) for value, p in self.vague.above.items()}
        return decide(self.vague.rule, self.vague.no_go, above)

    @cached_property
    def weights(self) -> tuple[float, ...]:
        """The rising weights at which the decision changes to go, or from it."""
        crossings = set()
        for each in self.vague.rule:
            start, stop = self.vague.above[each.value], self.informed.above[each.value]
            if (start > each.bar) != (stop > each.bar):
                odds = scipy.special.logit((each.bar - start) / (stop - start)) - self.log_factor
                crossings.add(float(scipy.special.expit(odds)))
        places = sorted(crossings)
        probes = [0, *((a + b) / 2 for a, b in pairwise(places)), 1]
        goes = [self.decision(weight) == "go" for weight in probes]
        return tuple(place for index, place in enumerate(places) if goes[index] != goes[index + 1])

    @property
    def weight(self) -> float | None:
        """The nearest of `weights` to the planned one. None if the decision never tips."""
        return min(self.weights, key=lambda each: abs(each - self.planned), default=None)


def informative_and_vague(
    outcome: Outcome, mixture: Prior
) -> tuple[Sequence[tuple[float, Prior]], Sequence[tuple[float, Prior]]]:
    """A mixture's components. If the last is vague, as robustifying makes it, only it counts."""
    *rest, last = parts = parts_of(mixture)
    if all(outcome.is_vague(part) for _, part in parts):
        return [], parts
    vague = [last] if outcome.is_vague(last[1]) else [x for x in rest if outcome.is_vague(x[1])]
    return [each for each in parts if each not in vague], vague


def tipping(
    finding: Finding, prior: Prior, informative: Prior | None, data: Likelihood, arm: int
) -> Tipping:
    """For the `arm` with this `prior` and `data`, as `BayesianTrial.tipping_point` explains."""
    outcome = finding.reading.outcome
    mixture = outcome.conjugate(prior).prior
    if informative is None:
        borrowed, vague = informative_and_vague(outcome, mixture)
    else:
        borrowed = parts_of(outcome.conjugate(informative).prior)
        vague = [x for x in parts_of(mixture) if all(x[1] != part for _, part in borrowed)]
    if not borrowed:
        raise ElicitorError("This arm’s prior is vague, so it has no weight to vary.")
    planned = max(1 - math.fsum(weight for weight, _ in vague), 0)
    other = mixed(vague) if vague else outcome.conjugate(outcome.robust_part(prior)).prior
    findings, evidence = [], []
    for part in (other, mixed(borrowed)):
        posteriors = list(finding.posteriors)
        posteriors[arm] = update(part, data)
        findings.append(replace(finding, posteriors=tuple(posteriors)))
        evidence.append(
            np.logaddexp.reduce(Arm(part, data).log_evidence(np.array([data.result], float)))
        )
    return Tipping(planned, findings[0], findings[1], (evidence[1] - evidence[0]).item())
