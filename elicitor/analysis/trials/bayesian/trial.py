"""A trial of one arm or two that is decided by its posterior."""

import copy
import math
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple, Self, overload

import numpy as np
from msgspec.structs import replace
from numpy.typing import ArrayLike

from elicitor.analysis.trials.bayesian import boundaries
from elicitor.analysis.trials.bayesian.arm import Arm
from elicitor.analysis.trials.bayesian.decisions import Decider
from elicitor.analysis.trials.bayesian.finding import Finding, Reading
from elicitor.analysis.trials.bayesian.rules import Above, Condition, Rule, as_rule, direction_of
from elicitor.analysis.trials.bayesian.settings import (
    ARMS,
    checked_sizes,
    checked_truth,
    contrast_for,
    each_arm,
    outcome_of,
    true_values,
)
from elicitor.analysis.trials.bayesian.sizing import Saving, SizeSearch
from elicitor.analysis.trials.bayesian.tipping import Tipping, informative_and_vague, tipping
from elicitor.analysis.trials.design import require_chance
from elicitor.analysis.trials.score_test import Contrast, treated_rate
from elicitor.analysis.updating.update import update
from elicitor.distributions import Floats, PointMass, Prior
from elicitor.distributions.prior import require_prior
from elicitor.errors import ElicitorError, located
from elicitor.likelihoods.likelihood import Likelihood
from elicitor.numerals import checked, exact, plain

#: An arm's data, or its result and size.
Seen = Likelihood | Sequence[float]
Truth = Prior | float | None


class Decisions(NamedTuple):
    """The chance of each decision."""

    go: float
    between: float
    no_go: float


class BayesianTrial:
    """A trial that succeeds if its posterior meets every condition of `rule`.

    `outcome` is "binomial", "poisson", "normal" or "time-to-event". `priors` and `sizes` are the
    treated arm's and then the control's, or one arm's alone. A size is patients, or for "poisson"
    the exposure. A "normal" outcome needs `sigma`, the sd between patients. For "time-to-event",
    give one prior, on the hazard ratio, and the total of events; `allocation` is the patients on
    treatment for each on control. `per` is 100 if rates are percentages, as priors up to 100 imply.

    With two arms, conditions are on the `contrast`: "difference", "ratio" or "odds-ratio". The
    decision is no-go where none of them is met, or, if `no_go` is given, where all of that rule's
    are. Results that are neither go nor no-go lie between.

    A prior that is not a conjugate mixture is replaced by one, and `errors` has the largest gap in
    each arm's cumulative probabilities.

    >>> control = el.Mixture([el.Beta(19, 57), el.Beta(3.5, 9.4), el.Beta(1, 1)], [0.5, 0.3, 0.2])
    >>> priors = el.Beta(0.5, 1), control
    >>> trial = el.BayesianTrial("binomial", priors, (24, 6), [el.Above(0, 0.95)])
    >>> round(trial.chance_at(0.25, 0.25), 4), round(trial.assurance(el.Beta(12, 8)), 4)
    (0.0179, 0.6407)
    """

    def __init__(
        self,
        outcome: str,
        priors: Sequence[Prior],
        sizes: Sequence[float],
        rule: Condition | Iterable[Condition],
        contrast: Contrast | None = None,
        *,
        sigma: float | None = None,
        no_go: Condition | Iterable[Condition] = (),
        allocation: float = 1,
        per: float | None = None,
    ) -> None:
        self.priors = tuple(map(require_prior, each_arm(priors, "priors")))
        self.outcome = outcome_of(outcome, self.priors, sigma, allocation, per)
        self.contrast = contrast_for(self.outcome, contrast, len(self.priors))
        self.sizes = self._checked(sizes)
        self.rule = as_rule(rule)
        self.no_go: Rule = as_rule(no_go, "The no-go rule") if no_go else ()
        self.reading = Reading(self.outcome, self.contrast, len(self.priors))
        self.reading.require_possible(self.rule, "The rule")
        self.reading.require_possible(self.no_go, "The no-go rule")
        conjugates = []
        for name, prior in zip(ARMS, self.priors, strict=False):
            with located(f"The {name} prior" if self.priors[1:] else "The prior"):
                conjugates.append(self.outcome.conjugate(prior))
        #: The priors as analysed: conjugate, on proportions and not percentages, and on log ratios.
        self.mixtures = tuple(each.prior for each in conjugates)
        self.errors = tuple(each.error for each in conjugates)
        if not self.can_succeed:
            raise ElicitorError(
                f"The rule can never be met: no result of {' and '.join(map(exact, self.sizes))} "
                f"{self.outcome.kind.size} gives {self.reading.describe(self.rule)}. Make the "
                "trial larger, the rule easier or the priors vaguer."
            )

    def _checked(self, sizes: Sequence[float]) -> tuple[float, ...]:
        if (count := len(found := checked_sizes(self.outcome, sizes))) != len(self.priors):
            raise ElicitorError(
                f"Give as many sizes as priors, but there are {count} and {len(self.priors)}."
            )
        return found

    def _with(self, **changes: object) -> Self:
        other = copy.copy(self)
        vars(other).pop("decider", None)
        vars(other).update(changes)
        return other

    def resized(self, *sizes: float) -> Self:
        """The same design with other `sizes`, even if it could then never succeed."""
        return self._with(sizes=self._checked(sizes))

    @cached_property
    def decider(self) -> Decider:
        planned = map(self.outcome.planned, (*self.sizes, 0)[:2])
        # One arm is compared with a known 0.
        treated, control = map(Arm, (*self.mixtures, PointMass(0)), planned)
        rule, no_go = (
            tuple(replace(each, value=self.reading.inward(each.value)) for each in conditions)
            for conditions in (self.rule, self.no_go)
        )
        return Decider(treated, control, self.reading.inner_contrast, rule, no_go)

    @property
    def can_succeed(self) -> bool:
        """Whether any result at all meets the rule."""
        return boundaries.can_succeed(self.decider, len(self.sizes), direction_of(self.rule) != 0)

    # Before the trial

    @overload
    def chance_at(self, treated: float, control: float | None = None) -> float: ...
    @overload
    def chance_at(self, treated: ArrayLike, control: ArrayLike | None = None) -> Floats: ...
    def chance_at(self, treated: ArrayLike, control: ArrayLike | None = None) -> float | Floats:
        """The chance of success at these true values: the power, or the type I error."""
        chances = self.chances_at(treated, control)[0]
        return chances if chances.ndim else float(chances)

    def chances_at(self, treated: ArrayLike, control: ArrayLike | None = None) -> Floats:
        """The chances of go and of no-go, on the first axis. The true values may be arrays."""
        if (control is None) != (len(self.sizes) == 1):
            raise ElicitorError(
                f"Give a true value for each arm. This trial has {len(self.sizes)}."
            )
        given = [
            true_values(self.outcome, self.sizes, each)
            for each in (treated, control)
            if each is not None
        ]
        try:
            first, second = np.broadcast_arrays(*given, 0.0)[:2]
        except ValueError:
            raise ElicitorError("Give as many treated values as control values, or one.") from None
        if not first.size:
            return np.empty((2, *first.shape))
        # In pieces, so that memory does not grow with the product of values and results.
        count = math.ceil(first.size / (128 if max(self.sizes) < 2000 else 16))
        pieces = (np.array_split(each.ravel(), count) for each in (first, second))
        return np.hstack(list(map(self.decider.at, *pieces))).reshape(2, *first.shape)

    def assurance(self, treated: Truth = None, control: Truth = None) -> float:
        """The chance of success, averaged over a design prior for each arm.

        By default that is the arm's own prior. A number is a known value.
        """
        return self.decisions(treated, control).go

    def decisions(self, treated: Truth = None, control: Truth = None) -> Decisions:
        """The chance of each decision, at true values or over design priors as in `assurance`."""
        truths = self._truths(treated, control)
        if not any(isinstance(each, Prior) for each in truths):
            go, no_go = self.chances_at(*truths).tolist()  # type: ignore[arg-type]
        else:
            designs = [*map(self._design, range(2), truths), PointMass(0)]
            go, no_go = self.decider.over(*designs[:2]).tolist()
        between = 1 - go - no_go
        return Decisions(go, between if between > 1e-9 else 0.0, no_go)

    def _design(self, arm: int, truth: Prior | float) -> Prior:
        with located(f"The design prior for the {ARMS[arm]}"):
            exact_prior = self.outcome.inner(truth)
        # Two arms of endless results are quick to predict only from conjugate mixtures.
        own = self.outcome.name != "binomial" and self.sizes[1:] and truth == self.priors[arm]
        return self.mixtures[arm] if own else exact_prior

    def ceiling(self, treated: Truth = None, control: Truth = None) -> float:
        """The `assurance` of an endless trial, within 0.005: the chance that the rule is true."""
        levels = (np.arange(400) + 0.5) / 400
        designs = map(self._design, range(2), self._truths(treated, control))
        first, second = (prior.ppf(levels) for prior in (*designs, PointMass(0))[:2])
        reading, met = self.reading, np.ones((levels.size, levels.size), bool)
        for each in self.rule:
            needed = treated_rate(reading.inner_contrast, reading.inward(each.value), second)
            met &= (first[:, None] > needed) == isinstance(each, Above)
        return float(met.mean())

    def _truths(self, treated: Truth, control: Truth) -> list[Prior | float]:
        if control is not None and len(self.sizes) == 1:
            raise ElicitorError("A trial of one arm has no control. Give one value or prior.")
        given = zip((treated, control), self.priors, strict=False)
        return [own if each is None else checked_truth(each) for each, own in given]

    def boundary(self, control: ArrayLike | None = None) -> boundaries.Boundary:
        """The treated results that give go at each `control` result, by default the likely ones."""
        if control is None or not self.sizes[1:]:
            results = boundaries.likely_results(self.decider.control, len(self.sizes))
        else:
            results = np.unique([checked(each, "A control result") for each in np.ravel(control)])
            for result in results[[0, -1]].tolist() + results[results % 1 > 0][:1].tolist():
                self.outcome.data(result, self.sizes[1])
        found = boundaries.boundary_at(self.decider, results)
        return boundaries.as_ratios(found) if self.outcome.logged else found

    def size_for(
        self, target: float, treated: Truth = None, control: Truth = None
    ) -> tuple[float, ...] | None:
        """The smallest sizes, in this trial's ratio, whose `assurance` reaches `target`.

        With true values, that is the power. None if 20,000 an arm do not reach it.
        """
        require_chance(target, "The target")
        search = SizeSearch(
            self.outcome,
            self.sizes,
            lambda sizes: self.resized(*sizes).assurance(treated, control),
            lambda: self.ceiling(treated, control),
            averaged=any(isinstance(each, Prior) for each in self._truths(treated, control)),
        )
        return search.smallest(target)

    def with_priors(self, *priors: Prior) -> Self:
        """The same design with other `priors`, even if it could then never succeed."""
        mixtures, errors = zip(*map(self.outcome.conjugate, priors), strict=True)
        return self._with(priors=priors, mixtures=mixtures, errors=errors)

    def without_borrowing(self) -> Self:
        """The same design, with a vague prior in place of each one that is not vague already."""
        outcome, priors = self.outcome, []
        for prior, own in zip(self.priors, self.mixtures, strict=True):
            borrows = informative_and_vague(outcome, own)[0]
            priors.append(outcome.vague(float(prior.ppf(0.5))) if borrows else prior)
        return self.with_priors(*priors)

    def saving(self, treated: Truth = None, control: Truth = None) -> Saving | None:
        """The smallest trial without borrowing that has this one's `assurance`, if there is one.

        Its arms are in this trial's ratio, or equal if that needs fewer patients.
        """
        truths = self._truths(treated, control)
        target = min(max(self.assurance(*truths), 1e-6), 1 - 1e-6)
        vague = self.without_borrowing()
        ratios = {self.sizes, (max(self.sizes),) * len(self.sizes)}
        found = [
            vague.resized(*each).size_for(target, *truths) for each in sorted(ratios) if all(each)
        ]
        best = min(filter(None, found), key=sum, default=None)
        return Saving(best, sum(best) - sum(self.sizes)) if best else None

    # During the trial, and after it

    def read(self, seen: Sequence[Seen]) -> list[tuple[Likelihood, float]]:
        """Each arm's data on the scale of `mixtures`, with their size."""
        if len(seen) != len(self.sizes):
            raise ElicitorError(f"Give the data of each arm. This trial has {len(self.sizes)}.")
        read = []
        for name, each in zip(ARMS, seen, strict=False):
            with located(f"The data on {name}" if seen[1:] else "The data"):
                read.append(self.outcome.read(each))
        return read

    def predictive_probability(self, *seen: Seen, design: Sequence[Truth] = ()) -> float:
        """The chance of success at the end, given the data `seen` so far in each arm.

        Give each as a pair, such as (responders, patients), or as `Binomial` or the like. The rest
        of the trial is predicted from the posteriors, or from a `design` prior or value for each.
        """
        read = self.read(seen)
        left = []
        for name, (_, done), size in zip(ARMS, read, self.sizes, strict=False):
            if done > size * (1 + 1e-9):
                raise ElicitorError(
                    f"The {name} data have {plain(done, 6)} {self.outcome.kind.size}, but only "
                    f"{exact(size)} are planned. Lower the one, or raise the other."
                )
            left.append(size - done if done < size * (1 - 1e-9) else 0)
        if not any(left):
            return float(self.analyse(*seen).decision == "go")
        posteriors = tuple(map(update, self.mixtures, (data for data, _ in read)))
        truths = [
            own if each is None else self._design(index, each)
            for index, (each, own) in enumerate(
                zip((*design, None, None), posteriors, strict=False)
            )
        ]
        rest = self._with(mixtures=posteriors, sizes=tuple(left))
        return float(rest.decider.over(*(*truths, PointMass(0))[:2])[0])

    def analyse(self, *seen: Seen) -> Finding:
        """The posterior contrast and the decision, given the data `seen` in each arm."""
        data = [each for each, _ in self.read(seen)]
        return Finding(self.reading, tuple(map(update, self.mixtures, data)), self.rule, self.no_go)

    def tipping_point(
        self, *seen: Seen, arm: int = -1, informative: Prior | None = None
    ) -> Tipping:
        """How the result depends on the weight of one `arm`'s prior, by default the control's.

        The rest of the weight goes to the prior's own vague components, or else to a vague prior.
        `informative` names the part that is borrowed, where that has wide components of its own.
        """
        data = [each for each, _ in self.read(seen)]
        if arm not in range(-len(data), len(data)):
            raise ElicitorError(
                f"The arm is 0 for the treatment or 1 for the control, not {arm!r}."
            )
        return tipping(self.analyse(*seen), self.priors[arm], informative, data[arm], arm)
