"""Making one expert, or one quantity, out of two. No answer is lost or replaced."""

from collections.abc import Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from elicitor.errors import ElicitorError
from elicitor.study import edits
from elicitor.study.model import AnyResponse, Quantity, Study
from elicitor.study.rules import check_frozen
from elicitor.study.wording import keep_wording, same_meaning

R = TypeVar("R", bound=AnyResponse)

_SETTINGS = {
    "units": "units",
    "kind": "kind",
    "bounds": "bounds",
    "true_value": "true value",
    "no_effect": "value for no effect",
    "sigma": "sd of one observation",
    "data": "kind of data",
    "model_scale": "model's scale",
    "pooling": "pool settings",
    "analysis": "data for updating",
    "trial": "planned trial",
}


def merge_experts(study: Study, gone_id: str, kept_id: str) -> Study:
    """The first expert's answers and details become the second's."""
    gone, kept = study.expert(gone_id), study.expert(kept_id)
    if gone is kept:
        raise ElicitorError("Choose two different experts.")

    def moved(item: Any) -> Any:
        if not any(each.expert == gone_id for each in item.responses):
            return item
        responses = [
            replace(r, expert=kept_id) if r.expert == gone_id else r for r in item.responses
        ]
        pooling = item.pooling
        if gone_id in (*pooling.left_out, *dict(pooling.weights)):
            raise ElicitorError(
                f"The pool for “{item.title}” weighs or leaves out the expert who would go. "
                "Undo that first, or merge the two the other way round."
            )
        return replace(item, responses=_one_each(study, responses, item.title))

    details = _both(kept, gone, "expertise", "interests")
    merged = edits.edit_expert(study.with_items(moved), kept_id, **details)
    merged = edits.remove_expert(merged, gone_id)
    check_frozen(study, merged)
    return merged


def merge_quantities(study: Study, gone_id: str, kept_id: str) -> Study:
    """The first quantity's answers, evidence and notes become the second's.

    That keeps its name, and gains any setting that only the first had.
    """
    gone, kept = study.quantity(gone_id), study.quantity(kept_id)
    if gone is kept:
        raise ElicitorError("Choose two different quantities.")
    merged = edits.edit_quantity(
        study,
        kept_id,
        definition=kept.definition or gone.definition,
        **_both(kept, gone, "evidence", "discussion"),
        **_gained(kept, gone),
    )
    kept = merged.quantity(kept_id)
    # The record must still say which question each expert answered.
    moved = keep_wording(gone, replace(kept, responses=gone.responses, wordings=gone.wordings))
    responses = moved.responses
    # A prior that was accepted for another question is not the one that this would give.
    if gone.changed_term(kept):
        responses = [replace(each, accepted=None, stored=None) for each in responses]
    elif not same_meaning(gone.wording, kept.wording):
        responses = [replace(each, accepted=None) for each in responses]
    unseen = {each.round for each in gone.responses} - set(gone.revealed)
    merged = edits.edit_quantity(
        merged,
        kept_id,
        responses=_one_each(study, [*kept.responses, *responses], kept.title),
        wordings=tuple(dict.fromkeys((*kept.wordings, *moved.wordings))),
        revealed=tuple(each for each in kept.revealed if each not in unseen),
    )
    exhibits = (
        replace(e, about=kept_id) if e.about == gone_id else e for e in study.dossier.exhibits
    )
    merged = replace(merged, dossier=replace(study.dossier, exhibits=tuple(exhibits)))
    merged = edits.remove_quantity(merged, gone_id)
    check_frozen(study, merged)
    return merged


def _both(kept: object, gone: object, *fields: str) -> dict[str, str]:
    """Each of these texts, with the other's after it."""
    pairs = {field: (getattr(kept, field), getattr(gone, field)) for field in fields}
    return {field: "\n".join(dict.fromkeys(filter(None, pair))) for field, pair in pairs.items()}


def _gained(kept: Quantity, gone: Quantity) -> dict[str, Any]:
    """The settings that only `gone` has. Two that differ are refused, as one would be lost."""
    gained, blank = {}, Quantity("")
    for field, title in _SETTINGS.items():
        own, other, unset = (getattr(each, field) for each in (kept, gone, blank))
        if other in (own, unset):
            continue
        if own != unset:
            raise ElicitorError(
                f"“{gone.title}” and “{kept.title}” differ in their {title}, "
                "and one would be lost. Make them agree first."
            )
        gained[field] = other
    return gained


def _one_each(study: Study, responses: Sequence[R], title: str) -> tuple[R, ...]:
    kept: dict[tuple[str, str], R] = {}
    for response in responses:
        old = kept.get(slot := (response.expert, response.round))
        if old is None or old.blank:
            kept[slot] = response
        elif not response.blank and (old.said, old.reason) != (response.said, response.reason):
            raise ElicitorError(
                f"That would give one expert two answers for “{title}” in "
                f"{study.round(response.round).title}. Clear one of them first."
            )
    return tuple(kept.values())
