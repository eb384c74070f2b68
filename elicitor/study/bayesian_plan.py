"""The saved design of a Bayesian trial. Rates are proportions here, whatever their priors are."""

from typing import get_args

from msgspec.structs import force_setattr

from elicitor.analysis.trials.bayesian.outcomes import KINDS, OutcomeName
from elicitor.analysis.trials.bayesian.rules import Above, Rule, as_rule
from elicitor.analysis.trials.design import require_allocation, require_chance
from elicitor.analysis.trials.score_test import Contrast
from elicitor.errors import ElicitorError, one_of
from elicitor.numerals import checked, exact, positive
from elicitor.study.record import Record

MOST_DESIGNS = 50


class Observed(Record, frozen=True):
    """An arm's count, mean or hazard ratio, and the patients, exposure or events behind it."""

    result: float | None = None
    size: float | None = None


class ArmPlan(Record, frozen=True):
    size: float
    #: The id of the quantity or derived prior that the analysis uses. Blank for a vague prior.
    prior: str = ""
    #: The share of that prior that is moved to a vague component, for this design alone.
    vague_weight: float = 0.0
    #: The true value that power is worked out at. With None, the prior's median.
    value: float | None = None
    #: The id of its design prior. Blank for its own prior, or `value` if that is vague.
    design: str = ""
    interim: Observed = Observed()
    final: Observed = Observed()

    def __post_init__(self) -> None:
        if not 0 <= checked(self.vague_weight, "The weight") <= 1:
            raise ElicitorError(
                "The weight on a prior must be from 0% to 100%, but is "
                f"{exact(100 - 100 * self.vague_weight)}%."
            )


class BayesianPlan(Record, frozen=True):
    id: str
    name: str
    #: The treatment's, then any control's.
    arms: tuple[ArmPlan, ...]
    outcome: OutcomeName = "binomial"
    contrast: Contrast = "difference"
    rule: Rule = (Above(0, 0.975),)
    #: With no conditions, no-go is where none of the rule's is met.
    no_go: Rule = ()
    sigma: float | None = None
    #: For a time to an event.
    allocation: float = 1.0
    #: The power, and the assurance, that a size is sought for.
    target: float = 0.8
    #: Whether a prior is first updated with its quantity's real data.
    use_data: bool = True

    def __post_init__(self) -> None:
        one_of(self.outcome, KINDS, "outcome")
        if len(self.arms) not in (1, 2):
            raise ElicitorError(f"A trial has one arm or two, but this has {len(self.arms)}.")
        one_of(self.contrast, get_args(Contrast), "contrast")
        force_setattr(self, "rule", as_rule(self.rule))
        force_setattr(self, "no_go", as_rule(self.no_go, "The no-go rule") if self.no_go else ())
        require_chance(self.target, "The target")
        require_allocation(self.allocation)
        if self.sigma is not None:
            positive(self.sigma, "The sd")

    @property
    def title(self) -> str:
        return self.name or "Unnamed design"

    @property
    def sources(self) -> list[str]:
        """The ids of the priors that it uses."""
        return [id_ for arm in self.arms for id_ in (arm.prior, arm.design) if id_]
