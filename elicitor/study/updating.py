"""What a quantity's data do to a prior."""

import math
from typing import Any, NamedTuple

from msgspec.structs import replace

from elicitor.analysis.updating.reference import suitable_references
from elicitor.analysis.updating.sensitivity import Estimate, Sensitivity, compare_priors, estimate
from elicitor.analysis.updating.update import update
from elicitor.distributions import Prior
from elicitor.errors import ElicitorError
from elicitor.fitting.answers import Stated
from elicitor.likelihoods import LIKELIHOODS, Data, pooled
from elicitor.likelihoods.data import whole_of, with_whole
from elicitor.likelihoods.likelihood import Context
from elicitor.study import edits
from elicitor.study.derive import final_prior, pool_of
from elicitor.study.derived_edits import add_derived, edit_derived, unused_name
from elicitor.study.model import POOL, DerivedPrior, Quantity, Response, Slot, Study
from elicitor.study.recipes import AnyRecipe
from elicitor.study.recipes.pool import PoolRecipe
from elicitor.study.recipes.posterior import PosteriorRecipe
from elicitor.study.recipes.typed import TypedRecipe

#: How the source of a prior that was picked from a list, and not elicited, begins.
REFERENCE = "Reference prior"
_COPIED = ("kind", "units", "bounds", "definition", "log_axis", "data", "sigma", "model_scale")


class Step(NamedTuple):
    """Belief before any data, or after a stage and all before it."""

    name: str
    #: None while belief is improper. After data, `belief` is then None too.
    estimate: Estimate | None
    belief: Prior | None


def observed(quantity: Quantity) -> tuple[Data, ...]:
    """The stages of data, knowing whether the quantity is a proportion or a percentage."""
    limits = quantity.bounds.limits
    return tuple(with_whole(stage, limits, quantity.units) for stage in quantity.analysis.stages)


def steps_of(quantity: Quantity, prior: Prior) -> list[Step]:
    """The prior, then the posterior after each stage. The last step always has an estimate."""
    stages, level = observed(quantity), quantity.analysis.level
    steps = [Step("Prior", estimate(prior, level) if prior.proper else None, prior)]
    for count in range(1, len(stages) + 1):
        name = "Posterior" if count == len(stages) else f"After stage {count}"
        try:
            posterior = update(prior, stages[:count])
            steps.append(Step(name, estimate(posterior, level), posterior))
        except ElicitorError:
            if count == len(stages):
                raise
            steps.append(Step(name, None, None))
    return steps


def sensitivity_of(quantity: Quantity, prior: Prior) -> Sensitivity | None:
    """The comparison that the quantity asks for, or None while it has no data."""
    if not (stages := observed(quantity)):
        return None
    analysis, bounds = quantity.analysis, quantity.bounds
    suitable = analysis.reference in suitable_references(bounds, quantity.units)
    low, high = bounds.limits
    return compare_priors(
        prior,
        pooled(stages),
        lower=low,
        upper=high,
        reference=analysis.reference if suitable else None,
        vague_weight=analysis.vague_weight,
        share=analysis.share,
        threshold=analysis.threshold,
        level=analysis.level,
        sigma=quantity.sigma,
        units=quantity.units,
        kind=quantity.kind,
    )


def suitable_kinds(quantity: Quantity) -> list[type[Data]]:
    """The kinds of data that the quantity's bounds allow, the most usual first."""
    subjects = ["location"]
    if whole_of(quantity.bounds.limits, quantity.units):
        subjects = ["proportion", "location", "rate"]
    elif quantity.bounds.limits[0] >= 0:
        subjects = ["rate", "location", "scale"]
    kinds = [kind for about in subjects for kind in LIKELIHOODS.values() if kind.about == about]
    return sorted(kinds, key=lambda kind: kind is not LIKELIHOODS.get(quantity.counted_in or ""))


def sample_data(kind: type[Data], quantity: Quantity, prior: Prior | None) -> Data:
    """Modest data near the middle of the prior, for someone to change."""
    low, high = quantity.bounds.limits
    middle = (low + high) / 2 if high - low < math.inf else min(max(1.0, low + 1), high - 1)
    spread = 1.0
    if prior is not None and prior.proper:
        start, middle, stop = prior.ppf([0.16, 0.5, 0.84]).tolist()
        spread = (stop - start) / 2 or spread
    context = Context(
        quantity.bounds, quantity.sigma, quantity.units, quantity.model_scale, quantity.counted_in
    )
    return kind.example(middle, spread, context)


def with_chosen(study: Study, slot: Slot, stated: Stated, tag: str) -> tuple[Study, Slot]:
    """The study with a prior that the analyst chose, and where it is. `tag` goes in a new name.

    It fills a blank response. Where it would overwrite an answer it becomes a derived prior, which
    starts with the quantity's data.
    """
    old, response = study.quantity(slot.quantity), study.response(slot)
    recipe = TypedRecipe(stated.prior, stated.source)
    if isinstance(old, DerivedPrior):
        if isinstance(old.recipe, TypedRecipe) and old.recipe.note.startswith(REFERENCE):
            return edit_derived(study, old.id, recipe=recipe), slot
    elif slot.expert != POOL and (response.blank or _is_reference(response)):
        return edits.edit_response(study, slot, answer=stated), slot
    fields = {field: getattr(old, field) for field in _COPIED}
    return _added(study, slot, tag, recipe, analysis=old.analysis, **fields)


def _is_reference(response: Response) -> bool:
    return isinstance(response.answer, Stated) and response.answer.source.startswith(REFERENCE)


def with_posterior(study: Study, slot: Slot) -> tuple[Study, Slot]:
    """The study with a derived prior that is the posterior on show in `slot`, and where it is.

    It follows the prior and the data, and starts with no data of its own.
    """
    quantity, source = study.quantity(slot.quantity), slot.quantity
    if not (isinstance(quantity, DerivedPrior) or _is_final(study, quantity, slot)):
        if slot.expert == POOL:
            weights = tuple(pool_of(study, quantity, slot.round).weights.items())
        else:
            weights = ((slot.expert, 1.0),)
        last = None if slot.round == study.rounds[-1].id else slot.round
        pool = PoolRecipe(source, weights, quantity.pooling.method, last)
        study, pooled_slot = _added(study, slot, "pool" if slot.expert == POOL else "alone", pool)
        source = pooled_slot.quantity
    holder = None if source == quantity.id else quantity.id
    return _added(study, slot, "updated", PosteriorRecipe(source, data_of=holder))


def _is_final(study: Study, quantity: Quantity, slot: Slot) -> bool:
    """Whether the prior in `slot` is the one that the quantity ends with."""
    try:
        final = final_prior(study, quantity)
    except ElicitorError:
        return False
    return final.slot == slot or (
        slot.expert == POOL and final.origin == "pool" and slot.round == study.rounds[-1].id
    )


def _added(
    study: Study, slot: Slot, tag: str, recipe: AnyRecipe, **fields: Any
) -> tuple[Study, Slot]:
    base = (study.quantity(slot.quantity).name or "Quantity").partition(f" ({tag})")[0]
    study = add_derived(study, unused_name(study, f"{base} ({tag})"), recipe, **fields)
    return study, replace(slot, quantity=study.derived[-1].id)
