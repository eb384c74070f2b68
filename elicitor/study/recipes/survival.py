"""A summary of an extrapolated survival curve, or a difference between two arms."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, Self

from elicitor.analysis.survival.extrapolation import READINGS, Extrapolation
from elicitor.analysis.survival.models import MODELS
from elicitor.distributions import Prior
from elicitor.errors import ElicitorError
from elicitor.fitting.kinds import rescaled
from elicitor.numerals import checked
from elicitor.study.recipes.base import Find, Recipe, Terms, Title
from elicitor.study.survival_plan import SurvivalPlan, plan_of

if TYPE_CHECKING:
    from elicitor.study.model import Study
    from elicitor.study.sources import Sources

Measure = Literal["survival", "mean", "median"]
#: Each in words, to be followed by a time.
MEASURES: dict[Measure, str] = {
    "survival": "Survival at",
    "mean": "Mean survival to",
    "median": "Median survival, up to",
}


def measured(curves: Sequence[Extrapolation], measure: Measure, time: float) -> Prior:
    """For one curve, or the first of two minus the second. Survival is on 0 to 1."""
    of = curves[0].minus(curves[1]) if curves[1:] else curves[0]
    measures = {"survival": of.at, "mean": of.mean_survival, "median": of.median_survival}
    return measures[measure](time)


class SurvivalRecipe(Recipe, frozen=True, tag="survival"):
    TITLE = "From a survival curve"
    PURPOSE = "Survival at a time, mean or median survival, or a difference between arms."
    LIKE_SOURCE = False

    plan: str
    #: The id of an arm, and of any other that is subtracted from it.
    arms: tuple[str, ...]
    measure: Measure
    time: float
    #: The ids of those arms' judged quantities, which the edits keep up to date.
    judged: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.measure not in tuple(MEASURES):
            raise ElicitorError(f"The measure must be one of: {', '.join(MEASURES)}.")
        if not checked(self.time, "The time") > 0:
            raise ElicitorError("The time must be above 0.")
        if not 1 <= len(self.arms) == len(set(self.arms)) <= 2:
            raise ElicitorError("Name one arm, or two different arms for a difference.")

    @classmethod
    def given(cls, sources: Sequence[str], fields: Mapping[str, Any], find: Find) -> Self:
        raise ElicitorError("Use add_survival_prior for a prior from a survival curve.")

    @property
    def sources(self) -> tuple[str, ...]:
        return self.judged

    @property
    def usual_kind(self) -> str:
        if self.arms[1:]:
            return "difference"
        return "percentage" if self.measure == "survival" else "amount"

    def inputs(self, sources: "Sources", terms: Terms) -> tuple[tuple[Extrapolation, ...], float]:
        plan = plan_of(sources.study, self.plan)
        curves = tuple(plan.curve_from(sources, plan.arm(each)) for each in self.arms)
        return curves, (terms.whole or 100) if self.measure == "survival" else 1

    def make(self, inputs: tuple[tuple[Extrapolation, ...], float]) -> Prior:
        return rescaled(measured(inputs[0], self.measure, self.time), inputs[1])

    def title(self, plan: SurvivalPlan) -> str:
        arms = " minus ".join(plan.arm(each).name for each in self.arms)
        return f"{MEASURES[self.measure]} {plan.words(self.time)}: {arms}"

    def describe(self, title: Title) -> str:
        return "Extrapolated survival"

    def detail(self, study: "Study") -> str:
        plan = plan_of(study, self.plan)
        model = MODELS[plan.model].title if plan.model in MODELS else "Average over models"
        return f", from “{plan.name}”. {self.title(plan)}. {model}. {READINGS[plan.reading]}"
