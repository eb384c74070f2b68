"""Adding, changing and removing survival analyses, their judged times and their priors."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from elicitor.analysis.survival.data import Survival
from elicitor.analysis.survival.extrapolation import check_judged_times
from elicitor.errors import ElicitorError
from elicitor.numerals import checked, exact
from elicitor.study import derived_edits, edits
from elicitor.study.lookup import require_new
from elicitor.study.model import DerivedPrior, Study
from elicitor.study.recipes.survival import Measure, SurvivalRecipe
from elicitor.study.record import with_entry
from elicitor.study.survival_plan import YEAR, JudgedTime, SurvivalArm, SurvivalPlan, plan_of

USUAL_NAME = "Overall survival"
MOST_PLANS = 20


def add_survival(study: Study, name: str, arms: Mapping[str, Survival], **fields: Any) -> Study:
    """Add an analysis, last in `study.survival`. `fields` are those of a `SurvivalPlan`."""
    if len(study.survival) >= MOST_PLANS:
        raise ElicitorError(f"A study has at most {MOST_PLANS} survival analyses. Remove one.")
    _require_name(study, name)
    made = tuple(SurvivalArm(edits.new_id("a"), str(each), data) for each, data in arms.items())
    plan = SurvivalPlan(edits.new_id("s"), name, made, **fields)
    return replace(study, survival=(*study.survival, _on_its_clock(plan)))


def edit_survival(study: Study, plan_id: str, **changes: Any) -> Study:
    old = plan_of(study, plan_id)
    new = replace(old, **changes)
    if new.name != old.name:
        _require_name(study, new.name)
    if new.units != old.units and (old.times or _priors_from(study, plan_id)):
        raise ElicitorError(
            f"Questions or priors are already worded in {old.units}. Remove those first."
        )
    new = _on_its_clock(new)

    def following(derived: DerivedPrior) -> DerivedPrior:
        recipe = derived.recipe
        if isinstance(recipe, SurvivalRecipe) and recipe.plan == plan_id:
            return replace(derived, recipe=replace(recipe, judged=_judged(new, recipe.arms)))
        return derived

    plans = with_entry(study.survival, old, new)
    return replace(study, survival=plans, derived=tuple(map(following, study.derived)))


def edit_arm(study: Study, plan_id: str, arm_id: str, **changes: Any) -> Study:
    plan = plan_of(study, plan_id)
    arm = plan.arm(arm_id)
    return edit_survival(study, plan_id, arms=with_entry(plan.arms, arm, replace(arm, **changes)))


def remove_survival(study: Study, plan_id: str) -> Study:
    """Its quantities stay, with what the experts said."""
    plan = plan_of(study, plan_id)
    for user in _priors_from(study, plan_id):
        raise ElicitorError(f"The prior “{user.title}” is made from it. Remove that first.")
    return replace(study, survival=tuple(each for each in study.survival if each is not plan))


def judge_at(study: Study, plan_id: str, time: float, arm_id: str | None = None) -> Study:
    """Add the quantity for one arm, or for each, at a `time` after any that it has."""
    plan, time = plan_of(study, plan_id), checked(time, "A judged time")
    _require_units(plan)
    alive = "alive" + " and free of the event" * (plan.name.casefold() != USUAL_NAME.casefold())
    for arm in plan.arms if arm_id is None else [plan.arm(arm_id)]:
        check_judged_times(arm.data, [*(each.time for each in arm.judged), time])
        which = f": {arm.name}" * (len(plan.arms) > 1)
        who = f"patients like those in the trial{f'’s arm “{arm.name}”' if which else ''}"
        if arm.judged:
            last = arm.judged[-1].time
            name = f"{plan.name} from {exact(last)} to {plan.words(time)}{which}"
            definition = (
                f"Think only of {who} who are {alive} at {plan.words(last)}. This is the "
                f"percentage of them who are still {alive} at {plan.words(time)}."
            )
        else:
            name = f"{plan.name} at {plan.words(time)}{which}"
            definition = f"The percentage of all {who} who are {alive} at {plan.words(time)}."
        study = edits.name_quantity(study, derived_edits.unused_name(study, name))
        id_ = study.quantities[-1].id
        study = edits.set_up_quantity(study, id_, "percentage", definition=definition)
        study = edit_arm(study, plan_id, arm.id, judged=(*arm.judged, JudgedTime(time, id_)))
    return study


def drop_last_time(study: Study, plan_id: str) -> Study:
    """Stop judging the latest time. A quantity that someone has answered stays in the study."""
    plan = plan_of(study, plan_id)
    for arm in plan.arms:
        if arm.judged and (last := arm.judged[-1]).time == plan.times[-1]:
            study = edit_arm(study, plan_id, arm.id, judged=arm.judged[:-1])
            if not study.quantity(last.quantity).responses:
                if len(study.quantities) == 1:
                    study = replace(study, quantities=Study().quantities)
                else:
                    study = edits.remove_quantity(study, last.quantity)
    return study


def add_survival_prior(
    study: Study, plan_id: str, arms: tuple[str, ...], measure: Measure, time: float, name: str = ""
) -> Study:
    """Add a derived prior about one arm, or the first of two minus the second."""
    plan = plan_of(study, plan_id)
    _require_units(plan)
    recipe = SurvivalRecipe(plan_id, arms, measure, time, _judged(plan, arms))
    name = name or derived_edits.unused_name(study, recipe.title(plan))
    study = derived_edits.add_derived(study, name, recipe)
    units = plan.units if measure != "survival" else "percentage points" if arms[1:] else "%"
    return edits.set_up_quantity(study, study.derived[-1].id, recipe.usual_kind, units=units)


def _judged(plan: SurvivalPlan, arms: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(each.quantity for arm in arms for each in plan.arm(arm).judged)


def _priors_from(study: Study, plan_id: str) -> list[DerivedPrior]:
    recipes = ((each, each.recipe) for each in study.derived)
    return [each for each, r in recipes if isinstance(r, SurvivalRecipe) and r.plan == plan_id]


def _on_its_clock(plan: SurvivalPlan) -> SurvivalPlan:
    """A life table's year follows the plan's units."""
    if not plan.life_table:
        return plan
    _require_units(plan)
    return replace(plan, life_table=replace(plan.life_table, year=YEAR[plan.units]))


def _require_units(plan: SurvivalPlan) -> None:
    if not plan.units:
        raise ElicitorError("First say whether the times are in days, weeks, months or years.")


def _require_name(study: Study, name: str) -> None:
    if not (isinstance(name, str) and name.strip()):
        raise ElicitorError(f"A survival analysis needs a name, such as “{USUAL_NAME}”.")
    require_new(name, study.survival, "a survival analysis")
