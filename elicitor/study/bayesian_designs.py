"""From a study's saved design to its trial, with priors that follow their sources."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from elicitor.analysis.scales import divided, transformed
from elicitor.analysis.trials.bayesian.outcomes import Outcome
from elicitor.analysis.trials.bayesian.rules import Above, Below, direction_of
from elicitor.analysis.trials.bayesian.settings import ARMS, outcome_of
from elicitor.analysis.trials.bayesian.tipping import informative_and_vague
from elicitor.analysis.trials.bayesian.trial import BayesianTrial
from elicitor.distributions import Prior, parts_of
from elicitor.distributions.mixture import mixed
from elicitor.errors import IncompleteError, located
from elicitor.numerals import percent, significant
from elicitor.study.bayesian_plan import ArmPlan, BayesianPlan
from elicitor.study.dependencies import with_ancestors
from elicitor.study.model import DerivedPrior, Study
from elicitor.study.real_data import real_data, with_real_data
from elicitor.study.recipes.formula import FormulaRecipe
from elicitor.study.recipes.robust import RobustRecipe
from elicitor.study.sources import source_prior

Stage = Literal["interim", "final"]


class ArmPrior(NamedTuple):
    prior: Prior
    #: Where it came from, in words.
    source: str
    #: What is borrowed, before any weight is moved to a vague component. None for a vague prior.
    borrowed: Prior | None = None
    weight: float = 0.0


@dataclass(frozen=True)
class Design:
    """A plan with its priors looked up."""

    plan: BayesianPlan
    trial: BayesianTrial
    arms: tuple[ArmPrior, ...]
    #: Each arm's true value for the power.
    values: tuple[float, ...]
    #: Each arm's design prior or true value for the assurance, and where each prior came from.
    truths: tuple[Prior | float, ...]
    truth_sources: tuple[str, ...]
    #: The title of a quantity through which a formula ties the arms' priors together, if any.
    shared: str = ""

    @property
    def borrowing(self) -> int | None:
        """The arm whose prior is in question: the control if it borrows, or else the treatment."""
        return next((i for i in reversed(range(len(self.arms))) if self.arms[i].borrowed), None)

    @property
    def nulls(self) -> tuple[float, ...]:
        """The contrasts at which a success is a type I error.

        That is no effect, or a margin on the side of harm. One arm has its rule's mildest value,
        and a rule of equivalence has both of its margins.
        """
        rule, reading = self.plan.rule, self.trial.reading
        none = []
        if direction_of(rule) and (reading.arms == 2 or reading.outcome.logged):
            none = [float(reading.contrast != "difference")]
        above, below = ([c.value for c in rule if isinstance(c, side)] for side in (Above, Below))
        if above and below:
            return min(above), max(below)
        return (min(above + none) if above else max(below + none),)

    def seen(self, stage: Stage) -> list[tuple[float, float]] | None:
        """Each arm's result and size, once all are given. A final size is by default the plan's."""
        found = []
        for arm in self.plan.arms:
            data = getattr(arm, stage)
            size = arm.size if data.size is None and stage == "final" else data.size
            if size is None or (data.result is None and size != 0):
                return None
            found.append((data.result or 0, size))
        return found


def trial_of(study: Study, plan: BayesianPlan) -> tuple[BayesianTrial, tuple[ArmPrior, ...]]:
    """The trial and its priors, which need no true values."""
    if plan.outcome == "normal" and plan.sigma is None:
        raise IncompleteError("Give the outcome’s standard deviation between patients.")
    arms = arm_priors(study, plan)
    return _trial(plan, tuple(each.prior for each in arms)), arms


def design_of(study: Study, plan: BayesianPlan) -> Design:
    trial, arms = trial_of(study, plan)
    outcome = plan_outcome(plan)
    values = _true_values(plan, arms)
    for value in values:
        outcome.inner(value)
    truths: list[tuple[Prior | float, str]] = []
    for arm, own, value in zip(plan.arms, arms, values, strict=True):
        if arm.design:
            truths.append(_looked_up(study, plan, outcome, arm.design))
        else:
            truths.append((own.prior, "its own prior") if own.borrowed else (value, ""))
    priors, sources = zip(*truths, strict=True)
    return Design(plan, trial, arms, values, priors, sources, _shared(study, plan))


def _shared(study: Study, plan: BayesianPlan) -> str:
    for ids in ([a.prior for a in plan.arms], [a.design or a.prior for a in plan.arms]):
        if len(set(ids) - {""}) == 2:
            first, second = (with_ancestors(study, id_) for id_ in ids)
            formulas = {d.id for d in study.derived if isinstance(d.recipe, FormulaRecipe)}
            if formulas & (set(first) ^ set(second)):
                for id_ in filter(first.__contains__, second):
                    return study.item(id_).title
    return ""


def plan_outcome(plan: BayesianPlan) -> Outcome:
    return outcome_of(plan.outcome, (), *_settings(plan), 1)


def _settings(plan: BayesianPlan) -> tuple[float | None, float]:
    """The sd and the allocation, where they apply. A plan keeps them for a change of mind."""
    sigma = (plan.sigma or 1) if plan.outcome == "normal" else None
    return sigma, plan.allocation if plan.outcome == "time-to-event" else 1


@lru_cache(maxsize=4)
def _trial(plan: BayesianPlan, priors: tuple[Prior, ...]) -> BayesianTrial:
    sigma, allocation = _settings(plan)
    sizes, contrast = [arm.size for arm in plan.arms], plan.contrast if priors[1:] else None
    return BayesianTrial(
        plan.outcome, priors, sizes, plan.rule, contrast,
        sigma=sigma, no_go=plan.no_go, allocation=allocation, per=1,
    )  # fmt: skip


def arm_priors(study: Study, plan: BayesianPlan) -> tuple[ArmPrior, ...]:
    outcome = plan_outcome(plan)
    found = [_borrowed(study, plan, outcome, arm) if arm.prior else None for arm in plan.arms]
    beside = next((each.borrowed for each in found if each), None)
    given = next((arm.value for arm in reversed(plan.arms) if arm.value is not None), None)
    vague = outcome.vague(_median(beside) if beside else significant(given or 0, 1))
    return tuple(each or ArmPrior(vague, "Vague") for each in found)


def robust_recipe(study: Study, arm: ArmPlan) -> RobustRecipe | None:
    """The recipe of the arm's prior, if that has a weight of its own to change."""
    source = study.quantity(arm.prior) if arm.prior and not arm.vague_weight else None
    recipe = source.recipe if isinstance(source, DerivedPrior) and not real_data(source) else None
    return recipe if isinstance(recipe, RobustRecipe) else None


def _borrowed(study: Study, plan: BayesianPlan, outcome: Outcome, arm: ArmPlan) -> ArmPrior:
    prior, source = _looked_up(study, plan, outcome, arm.prior)
    if recipe := robust_recipe(study, arm):
        base = _looked_up(study, plan, outcome, recipe.source, use_data=False)[0]
        return ArmPrior(prior, source, base, 1 - recipe.weight)
    with located(source):
        if not informative_and_vague(outcome, outcome.conjugate(prior).prior)[0]:
            return ArmPrior(prior, source)
        if not (share := arm.vague_weight):
            return ArmPrior(prior, source, prior, 1.0)
        kept = [((1 - share) * weight, part) for weight, part in parts_of(prior) if share < 1]
        robust = mixed([*kept, (share, outcome.robust_part(prior))])
    source += f", with {percent(share)} moved to a vague component"
    return ArmPrior(robust, source, prior, 1 - share)


def _looked_up(
    study: Study, plan: BayesianPlan, outcome: Outcome, source_id: str, *, use_data: bool = True
) -> tuple[Prior, str]:
    """A source's prior on the plan's scale, and its name with whatever was done to it."""
    quantity = study.quantity(source_id)
    with located(f"“{quantity.title}”"):
        prior = source_prior(study, source_id)
        prior, words = with_real_data(quantity, prior, use_data and plan.use_data)
        if not prior.proper:
            return prior, words
        if outcome.name == "binomial" and (whole := quantity.whole or 1) != 1:
            prior = divided(prior, whole)
        elif outcome.logged and quantity.bounds.limits[0] < 0 and prior.support[0] < 0:
            prior, words = transformed(prior, "exp"), f"{words}, read as a log hazard ratio"
    return prior, words


@lru_cache(maxsize=16)
def _median(prior: Prior) -> float:
    return significant(float(prior.ppf(0.5)), 3)


def _true_values(plan: BayesianPlan, arms: tuple[ArmPrior, ...]) -> tuple[float, ...]:
    values = []
    for name, arm, own in zip(ARMS, plan.arms, arms, strict=False):
        if arm.value is not None:
            values.append(arm.value)
        elif own.borrowed:
            values.append(_median(own.borrowed))
        else:
            raise IncompleteError(
                f"Give the true {plan_outcome(plan).kind.value} that you expect on {name}."
            )
    return tuple(values)
