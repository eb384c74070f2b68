"""Starting, changing and removing the designs of Bayesian trials."""

import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from msgspec.structs import replace

from elicitor.analysis.robustify import VAGUE_WEIGHT
from elicitor.analysis.trials.bayesian.outcomes import KINDS, OutcomeName
from elicitor.analysis.trials.bayesian.rules import Above, Below, Rule
from elicitor.analysis.trials.score_test import Contrast
from elicitor.errors import ElicitorError, IncompleteError, known_fields
from elicitor.numerals import checked, rounded_like, significant
from elicitor.study.bayesian_designs import Design, arm_priors, design_of, robust_recipe
from elicitor.study.bayesian_plan import MOST_DESIGNS, ArmPlan, BayesianPlan, Observed
from elicitor.study.derived_edits import edit_recipe
from elicitor.study.lookup import require_new
from elicitor.study.model import Item, Quantity, Study
from elicitor.study.record import with_entry
from elicitor.study.sources import source_prior

_USUAL_SIZE = 60
_USUAL_EVENTS = 300
#: The least weight, on either part, that a robust prior's recipe can have.
_LEAST_WEIGHT = 0.001


def suits(item: Item, outcome: OutcomeName) -> bool:
    """Whether a quantity could be what an arm with this outcome has a prior on."""
    if not isinstance(item, Quantity) or item.kind == "event":
        return False
    if outcome == "binomial":
        return bool(item.whole)
    if outcome == "time-to-event":
        return item.kind in (None, "ratio", "difference") and not item.whole
    return outcome == "normal" or (item.bounds.limits[0] >= 0 and item.kind != "ratio")


def usual_outcome(quantity: Quantity) -> OutcomeName:
    if quantity.whole:
        return "binomial"
    if quantity.usual_no_effect == 1 and quantity.bounds.limits[0] >= 0:
        return "time-to-event"
    return "poisson" if quantity.counted_in == "poisson" else "normal"


def first_plan(study: Study, source_id: str) -> BayesianPlan:
    """A design to start from, whose control borrows this prior if it is ready."""
    quantity = study.quantity(source_id)
    try:
        source_prior(study, source_id)
    except ElicitorError:
        source_id = ""
    plan = BayesianPlan(_new_id(study), _new_name(study), (ArmPlan(1, source_id),))
    outcome = usual_outcome(quantity) if source_id else "binomial"
    plan = restarted(study, replace(plan, sigma=quantity.sigma), outcome, 2)
    if len(plan.arms) == 2 and quantity.trial.planned:
        # A prior that sizes a trial is about the treatment, so the control must not borrow it.
        return restarted(study, with_arm(plan, 1, prior=""), outcome, 2)
    return plan


def restarted(study: Study, plan: BayesianPlan, outcome: OutcomeName, arms: int) -> BayesianPlan:
    """The plan for another outcome or number of arms, with usual values where those matter."""
    source = next((arm.prior for arm in reversed(plan.arms) if arm.prior), "")
    source = source if source and suits(study.quantity(source), outcome) else ""
    if outcome == "time-to-event":
        only = ArmPlan(_USUAL_EVENTS, source, value=0.7)
        return replace(plan, outcome=outcome, arms=(only,), rule=(Below(1, 0.975),), no_go=())
    control = ArmPlan(_USUAL_SIZE // (2 if source and arms == 2 else 1), source)
    plan = replace(plan, outcome=outcome, arms=(control,), contrast="difference", no_go=())
    centre = {"binomial": 0.3, "poisson": 1.0}.get(outcome, 0.0)
    borrowed = None
    with suppress(ElicitorError):
        borrowed = arm_priors(study, plan)[0].borrowed
    centre = significant(float(borrowed.ppf(0.5)), 2) if borrowed else centre
    # About the effect that such a trial can find: half the sd of one patient's outcome.
    variance = {"binomial": centre * (1 - centre) + 0.02, "poisson": centre}
    step = math.sqrt(variance.get(outcome, (plan.sigma or 1) ** 2)) / 2 or 0.5
    lower = outcome == "poisson" or (outcome == "binomial" and centre > 0.7)
    hoped = rounded_like(max(centre - step, centre / 2) if lower else centre + step, step, 2)
    side = Below if lower else Above
    if arms == 1:
        return replace(plan, arms=(replace(control, value=hoped),), rule=(side(centre, 0.975),))
    control = replace(control, value=None if borrowed else centre)
    if borrowed and not robust_recipe(study, control):
        # Without a vague component, a control that drifts can make a false success certain.
        control = replace(control, vague_weight=VAGUE_WEIGHT)
    return replace(plan, arms=(ArmPlan(_USUAL_SIZE, value=hoped), control), rule=(side(0, 0.975),))


def with_contrast(plan: BayesianPlan, contrast: Contrast) -> BayesianPlan:
    """A value means something else on a ratio, so each starts again at no effect."""
    if contrast not in KINDS[plan.outcome].contrasts:
        raise ElicitorError(f"This outcome has no contrast {contrast!r:.40}.")
    if (contrast == "difference") == (plan.contrast == "difference"):
        return replace(plan, contrast=contrast)

    def moved(rule: Rule) -> Rule:
        return tuple(replace(each, value=float(contrast != "difference")) for each in rule)

    return replace(plan, contrast=contrast, rule=moved(plan.rule), no_go=moved(plan.no_go))


def with_arm(plan: BayesianPlan, index: int, **changes: Any) -> BayesianPlan:
    arms = list(plan.arms)
    arms[index] = replace(arms[index], **changes)
    return replace(plan, arms=tuple(arms))


def with_true_value(plan: BayesianPlan, design: Design, index: int, value: float) -> BayesianPlan:
    """The treatment moves with the control, to keep the contrast that `design` assumes.

    Where it could not, the plan stays as it is.
    """
    moved = with_arm(plan, index, value=value)
    if not index:
        return moved
    reading, (low, high) = design.trial.reading, design.trial.outcome.limits
    treated = float(reading.treated_at(reading.between(*design.values), np.array(value)))
    return with_arm(moved, 0, value=significant(treated, 6)) if low <= treated <= high else plan


def scaled_sizes(plan: BayesianPlan, treated: float) -> tuple[float, ...]:
    """The arms in the design's ratio, with so many on treatment."""
    sizes = [arm.size for arm in plan.arms]
    if plan.outcome == "poisson":
        return tuple(round(treated * each / sizes[0], 6) for each in sizes)
    return tuple(math.ceil(round(treated) * each / sizes[0] - 1e-9) for each in sizes)


def resized(plan: BayesianPlan, treated: float) -> BayesianPlan:
    pairs = zip(plan.arms, scaled_sizes(plan, treated), strict=True)
    return replace(plan, arms=tuple(replace(arm, size=size) for arm, size in pairs))


def put_plan(study: Study, plan: BayesianPlan) -> Study:
    """The study with this plan in place of the one that has its id, or else added."""
    others = [each for each in study.trials if each.id != plan.id]
    require_new(plan.name, others, "a trial design")
    if len(others) >= MOST_DESIGNS:
        raise ElicitorError(f"A study has at most {MOST_DESIGNS} trial designs. Remove one.")
    old = next((each for each in study.trials if each.id == plan.id), None)
    return replace(study, trials=with_entry(study.trials, old, plan))


def weigh_prior(study: Study, plan: BayesianPlan, index: int, weight: float) -> Study:
    """Give an arm's borrowed prior this `weight`: in its recipe if it is robust, or else here."""
    arm = plan.arms[index]
    changed = with_arm(plan, index, vague_weight=round(1 - weight, 12))
    if not robust_recipe(study, arm):
        return put_plan(study, changed)
    vague = min(max(changed.arms[index].vague_weight, _LEAST_WEIGHT), 1 - _LEAST_WEIGHT)
    return edit_recipe(put_plan(study, plan), arm.prior, weight=vague)


def described(
    study: Study,
    name: str,
    find: Callable[[str], str],
    arms: Mapping[str, Sequence[Any] | None],
    settings: Mapping[str, Any],
) -> BayesianPlan:
    """A plan from a script. `arms` has lists with an entry an arm, and `find` gives ids."""
    count = len(arms["sizes"] or ()) if isinstance(arms["sizes"], Sequence) else 0
    columns: dict[str, Sequence[Any]] = {}
    for key, given in arms.items():
        if given is not None:
            if isinstance(given, str) or not isinstance(given, Sequence) or len(given) != count:
                raise ElicitorError(f"Give `{key}` as a list, with an entry for each arm.")
            columns[key] = given
    made = []
    for values in zip(*columns.values(), strict=True):
        own = dict(zip(columns, values, strict=True))
        prior, design = (find(own[key]) if own.get(key) else "" for key in ("priors", "design"))
        interim, final = (_observed(own.get(key)) for key in ("interim", "final"))
        value = None if own.get("values") is None else checked(own["values"], "A true value")
        size = checked(own["sizes"], "A size")
        made.append(ArmPlan(size, prior, 0.0, value, design, interim, final))
    known_fields(settings, BayesianPlan.__struct_fields__[3:], "A trial")
    plan = BayesianPlan(_new_id(study), name, tuple(made), **settings)
    with suppress(IncompleteError):  # Its priors may be answered later.
        found = design_of(study, plan)
        for seen in filter(None, (found.seen("interim"), found.seen("final"))):
            found.trial.read(seen)
    return plan


def _observed(pair: object) -> Observed:
    match pair:
        case None:
            return Observed()
        case (result, size):
            return Observed(checked(result, "A result"), checked(size, "A size"))
    raise ElicitorError(f"Give each arm’s data as a pair, its result and size, not {pair!r:.40}.")


def copied(study: Study, plan: BayesianPlan) -> BayesianPlan:
    return replace(plan, id=_new_id(study), name=_new_name(study))


def remove_plan(study: Study, plan_id: str) -> Study:
    return replace(study, trials=tuple(each for each in study.trials if each.id != plan_id))


def _new_id(study: Study) -> str:
    return _unused("t", {plan.id for plan in study.trials})


def _new_name(study: Study) -> str:
    return _unused("Design ", {plan.name for plan in study.trials})


def _unused(stem: str, taken: set[str]) -> str:
    return next(name for n in range(1, len(taken) + 2) if (name := f"{stem}{n}") not in taken)
