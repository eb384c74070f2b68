"""Pure functions from a study to a changed study. What is added comes last in its list."""

import secrets
from collections.abc import Sequence
from typing import Any, TypeVar, cast

from msgspec.structs import replace

from elicitor.distributions import Bounds
from elicitor.errors import ElicitorError
from elicitor.fitting.answers import Blend
from elicitor.fitting.kinds import KINDS, bounds_for, find_kind
from elicitor.fitting.options import FitOptions
from elicitor.study.anonymity import mentions
from elicitor.study.dependencies import check_dependencies
from elicitor.study.integrity import linked_quantities
from elicitor.study.letters import letters_of, with_letters
from elicitor.study.lookup import require_new
from elicitor.study.model import (
    CONSENSUS,
    POOL,
    AnyResponse,
    DerivedPrior,
    Expert,
    Item,
    Quantity,
    Response,
    Round,
    Slot,
    Study,
)
from elicitor.study.opinions import earlier_response
from elicitor.study.pooling import Pooling, Weighting
from elicitor.study.record import with_entry
from elicitor.study.rules import check_frozen, frozen

T = TypeVar("T")
A = TypeVar("A", bound=AnyResponse)

_GLOBAL: dict[Weighting, Weighting] = {"item": "global", "item-optimised": "global-optimised"}


def new_id(prefix: str) -> str:
    """An id that nothing had before, so that the history never credits the wrong expert."""
    return f"{prefix}{secrets.token_hex(5)}"


def edit_quantity(study: Study, quantity_id: str, **changes: Any) -> Study:
    derived = next((each for each in study.derived if each.id == quantity_id), None)
    old = derived or study.quantity(quantity_id)
    new = replace(old, **changes)
    if "bounds" in changes or "kind" in changes:
        new = replace(new, bounds=bounds_for(new.kind, new.bounds.lower, new.bounds.upper))
    if derived:
        return replace(study, derived=with_entry(study.derived, derived, cast(DerivedPrior, new)))
    if new.bounds != old.bounds:
        new = replace(new, responses=tuple(replace(each, stored=None) for each in new.responses))
    edited = replace(study, quantities=with_entry(study.quantities, old, new))
    if changes.keys() & {"bounds", "units", "kind"}:
        check_frozen(study, edited)
    return edited


def declare_kind(study: Study, quantity_id: str, kind: str | None) -> Study:
    """Say what kind of quantity it is, which sets its bounds, its axis and, for a percentage, its
    units. Bounds that the analyst chose stay if the kind allows them.
    """
    quantity = study.quantity(quantity_id)
    if kind is None:
        return edit_quantity(study, quantity_id, kind=None)
    new, old = find_kind(kind), KINDS[quantity.kind] if quantity.kind else None
    if new is old:
        return study
    low, high = new.bounds.limits
    usual = old.bounds.limits if old else ()
    ends = (quantity.bounds.lower, quantity.bounds.upper)
    lower, upper = (
        x if x is not None and low < x < high and x not in usual else None for x in ends
    )
    units = "" if old and quantity.units == old.units else quantity.units
    return edit_quantity(
        study,
        quantity_id,
        kind=new.key,
        bounds=new.within(lower, upper),
        units=units or new.units,
        log_axis=new.log_axis or (quantity.log_axis and old is None and low == 0),
    )


def set_up_quantity(
    study: Study, quantity_id: str, kind: str | None, bounds: Bounds | None = None, **fields: Any
) -> Study:
    """Give a new quantity its `fields` and kind. The kind fills in any bounds or units."""
    study = declare_kind(edit_quantity(study, quantity_id, **fields), quantity_id, kind)
    return edit_quantity(study, quantity_id, bounds=bounds or Bounds())


def use_one_curve(study: Study, one_curve: bool = True) -> Study:
    """Give every answer, now and later, one curve; or else, again, a prior that agrees.

    Accepted priors and closed rounds stay as they are.
    """
    study = replace(study, one_curve=one_curve)
    open_rounds = {round_.id for round_ in study.rounds if not round_.closed}

    def refitted(response: Response) -> Response:
        if response.accepted or response.round not in open_rounds:
            return response
        answer = response.answer
        if isinstance(answer, Blend):
            parts = (replace(each, options=chosen(each.options)) for each in answer.components)
            return _changed(response, {"answer": Blend(tuple(parts))})
        return _changed(response, {"options": chosen(response.options)})

    def chosen(options: FitOptions) -> FitOptions:
        if options.one_curve == one_curve or not (one_curve or options.components == 1):
            return options
        return replace(options, components=study.usual_options.components)

    quantities = (
        replace(each, responses=tuple(map(refitted, each.responses))) for each in study.quantities
    )
    return replace(study, quantities=tuple(quantities))


def _changed(old: A, changes: dict[str, Any]) -> A:
    """A stored prior belongs to what was said when it was made."""
    new = replace(old, **changes)
    if new.said != old.said and "outside_expertise" not in changes:
        new = replace(
            new, outside_expertise=old.outside_expertise and changes.keys() == {"options"}
        )
    return new if "stored" in changes or new.said == old.said else replace(new, stored=None)


def edit_item(study: Study, item_id: str, **changes: Any) -> Study:
    """Change the fields that every item has. Each kind has its own edit for its questions."""
    old = study.item(item_id)
    if isinstance(old, Quantity):
        return edit_quantity(study, item_id, **changes)
    return replace(study, related=with_entry(study.related, old, replace(old, **changes)))


def edit_response(study: Study, slot: Slot, **changes: Any) -> Study:
    """Change the response to any kind of item."""
    if slot.expert == POOL:
        raise ElicitorError("The pool cannot be edited. Choose an expert or the consensus.")
    if (round_ := study.round(slot.round)).closed:
        raise frozen(round_)
    if slot.expert != CONSENSUS:
        study.expert(slot.expert)
    old, responses = study.item_response(slot), study.item(slot.quantity).responses
    if (new := _changed(old, changes)) == old:
        return study
    answered = new.said | {"options": None} != old.said | {"options": None}
    if "edition" not in changes and answered:
        new = replace(new, edition=study.dossier.edition, prior_unseen=False)
        new = replace(new, imported=False) if new.blank else new
    if "asked" not in changes and (answered or (new.accepted and not old.accepted)):
        new = replace(new, asked="")
    return edit_item(study, slot.quantity, responses=with_entry(responses, old, new))


def decline(study: Study, slot: Slot) -> Study:
    """Record that the item is outside the expert's expertise. It withdraws what they had said."""
    if slot.expert == CONSENSUS:
        raise ElicitorError("Only an expert can decline. Leave the consensus blank instead.")
    unanswered = edit_item(study, slot.quantity, responses=()).item_response(slot)
    return edit_response(study, slot, outside_expertise=True, accepted=None, **unanswered.said)


def pooled_like(item: Item, model: Pooling) -> Pooling:
    """The item's pooling, with the kind of pool and the weights of `model` as far as they apply."""
    if isinstance(item, Quantity):
        method, weighting = model.method, model.weighting
    else:
        # Related quantities have one way to pool, and no information score of their own.
        method, weighting = item.pooling.method, _GLOBAL.get(model.weighting, model.weighting)
    return replace(item.pooling, method=method, weighting=weighting, weights=model.weights)


def leave_out_everywhere(study: Study, expert_id: str) -> Study:
    return study.with_items(
        lambda item: replace(item, pooling=item.pooling.including(expert_id, False))
    )


def carry_forward(study: Study, slot: Slot) -> Study:
    """Start the slot's response from its expert's last one in an earlier round."""
    if not (earlier := earlier_response(study, slot)):
        raise ElicitorError("This expert answered these questions in no earlier round.")
    if earlier.outside_expertise:
        return decline(study, slot)
    reason = study.item_response(slot).reason or earlier.reason
    return edit_response(study, slot, reason=reason, stored=earlier.stored, **earlier.said)


def edit_expert(study: Study, expert_id: str, **changes: Any) -> Study:
    old = study.expert(expert_id)
    edited = replace(study, experts=with_entry(study.experts, old, replace(old, **changes)))
    if changes.get("name", old.name) != old.name and mentions(edited, old.name):
        edited = replace(edited, other_names=_hiding(study, old.name))
    return edited


def await_experts(study: Study, expert_ids: Sequence[str]) -> Study:
    """Mark them as answering by questionnaire."""
    experts = (replace(e, absent=True) if e.id in expert_ids else e for e in study.experts)
    return replace(study, experts=tuple(experts))


def edit_round(study: Study, round_id: str, **changes: Any) -> Study:
    old = study.round(round_id)
    return replace(study, rounds=with_entry(study.rounds, old, replace(old, **changes)))


def add_quantity(study: Study, **fields: Any) -> Study:
    return replace(study, quantities=(*study.quantities, Quantity(new_id("q"), **fields)))


def add_expert(study: Study, **fields: Any) -> Study:
    return replace(study, experts=(*study.experts, Expert(new_id("e"), **fields)))


def add_round(study: Study, **fields: Any) -> Study:
    usual: dict[str, Any] = {
        "name": f"Round {len(study.rounds) + 1}",
        "private": study.protocol != "interview",
    }
    return replace(study, rounds=(*study.rounds, Round(new_id("r"), **usual | fields)))


def name_quantity(study: Study, name: str) -> Study:
    """Add a quantity by name. It takes the place of a new study's blank one."""
    require_new(name, study.items_and_derived, "a quantity")
    if study.quantities == Study().quantities:
        return edit_quantity(study, study.quantities[0].id, name=name)
    return add_quantity(study, name=name)


def name_expert(study: Study, name: str) -> Study:
    """Add an expert by name. They take the place of a new study's blank one, if that is unused."""
    require_new(name, study.experts, "an expert")
    if study.experts == Study().experts and not any(item.responses for item in study.items):
        return edit_expert(study, study.experts[0].id, name=name)
    return add_expert(study, name=name)


def move_quantity(study: Study, quantity_id: str, places: int) -> Study:
    quantities = list(study.quantities)
    index = quantities.index(study.quantity(quantity_id))
    quantities.insert(max(index + places, 0), quantities.pop(index))
    return replace(study, quantities=tuple(quantities))


def require_unlinked(study: Study, quantity: Quantity) -> None:
    """Refuse to remove what related quantities or a trial build on."""
    quantity_id = quantity.id
    users = [
        f"“{each.title}” under Related"
        for each in study.related
        if quantity_id in each.quantity_ids
    ]
    users += [
        f"the trial planned for “{other.title}”"
        for other in (*study.quantities, *study.derived)
        if other.id != quantity_id and quantity_id in linked_quantities(other)
    ]
    users += [f"the trial “{plan.title}”" for plan in study.trials if quantity_id in plan.sources]
    users += [f"“{s.name}” under Survival" for s in study.survival if quantity_id in s.quantity_ids]
    if users:
        raise ElicitorError(f"“{quantity.title}” is used by {users[0]}. Take it out there first.")


def remove_quantity(study: Study, quantity_id: str) -> Study:
    require_unlinked(study, quantity := study.quantity(quantity_id))
    edited = replace(study, quantities=_without(study.quantities, quantity, "quantity"))
    check_dependencies(edited, study)
    check_frozen(study, edited)
    return edited


def remove_expert(study: Study, expert_id: str) -> Study:
    study = with_letters(study)
    expert = study.expert(expert_id)
    # An earlier report may have printed the letter, unless nobody had answered.
    retired = (letters_of(study)[expert_id],) * any(item.responses for item in study.items)
    edited = replace(
        _forget(study, expert_id),
        experts=_without(study.experts, expert, "expert"),
        retired_letters=study.retired_letters + retired,
        # Others' reasons may still mention them.
        other_names=_hiding(study, expert.name),
    )
    check_frozen(study, edited)
    return edited


def remove_round(study: Study, round_id: str) -> Study:
    rounds = _without(study.rounds, study.round(round_id), "round")
    edited = replace(_forget(study, round_id), rounds=rounds)
    check_frozen(study, edited)
    return edited


def _hiding(study: Study, name: str) -> str:
    return ", ".join(filter(None, (study.other_names, name)))


def _forget(study: Study, id_: str) -> Study:
    """The study with nothing that refers to one expert or round."""
    return study.with_items(
        lambda item: replace(
            item,
            responses=tuple(r for r in item.responses if id_ not in (r.expert, r.round)),
            revealed=tuple(each for each in item.revealed if each != id_),
            pooling=replace(
                item.pooling.explaining(id_, ""),
                weights=tuple(each for each in item.pooling.weights if each[0] != id_),
                left_out=tuple(each for each in item.pooling.left_out if each != id_),
            ),
        )
    )


def _without(items: tuple[T, ...], old: T, kind: str) -> tuple[T, ...]:
    if len(items) == 1:
        raise ElicitorError(f"A study needs at least one {kind}. Add another first.")
    return tuple(item for item in items if item is not old)
