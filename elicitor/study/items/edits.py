"""Pure functions from a study to one with changed related quantities."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from msgspec.structs import asdict, replace

from elicitor.distributions import Bounds
from elicitor.errors import ElicitorError, IncompleteError
from elicitor.fitting.answers import Stated
from elicitor.study.edits import add_quantity, edit_item, edit_response, new_id
from elicitor.study.items import Category, Dependence, Judgement, Related
from elicitor.study.items.derive import Derived
from elicitor.study.items.registry import method_of
from elicitor.study.model import CONSENSUS, POOL, Slot, Study
from elicitor.study.rules import check_frozen

MOST_RELATED = 200


def add_related(study: Study, kind: type[Related], **fields: Any) -> Study:
    if len(study.related) >= MOST_RELATED:
        raise ElicitorError(f"A study can hold {MOST_RELATED} sets of related quantities.")
    return replace(study, related=(*study.related, kind(new_id("j"), **fields)))


def copy_questions(study: Study, related_id: str) -> Study:
    """Add the same questions with no answers, to be changed freely."""
    old = study.related_item(related_id)
    fields = asdict(old) | {
        "name": f"{old.title} (copy)",
        "responses": (),
        "revealed": (),
        "discussion": "",
    }
    if isinstance(old, Dependence):
        fields["quantities"] = ()
    del fields["id"]
    return add_related(study, type(old), **fields)


def add_as_quantity(study: Study, derived: Derived, expert: str, round_id: str) -> Study:
    """Make the one quantity that was elicited a quantity of the study, as its prior is now."""
    method = derived.method
    single = method.single(derived.prior)
    if single is None:
        raise ElicitorError(f"“{method.title}” is more than one quantity.")
    name, prior = single
    study = add_quantity(study, name=f"{name} (derived)", bounds=Bounds(*prior.support))
    slot = Slot(study.quantities[-1].id, CONSENSUS if expert == POOL else expert, round_id)
    return edit_response(study, slot, answer=Stated(prior, f"Derived: {method.item.KIND}"))


def remove_related(study: Study, related_id: str) -> Study:
    gone = study.related_item(related_id)
    edited = replace(study, related=tuple(each for each in study.related if each is not gone))
    check_frozen(study, edited)
    return edited


def edit_setup(study: Study, related_id: str, **changes: Any) -> Study:
    """Change the questions. Judgements go with their question, and never change their meaning."""
    old = study.related_item(related_id)
    new = replace(old, **changes)
    before, after = method_of(study, old), method_of(study, new)
    with suppress(IncompleteError):
        after.check_setup()
    if isinstance(new, Dependence):
        _check_joined_once(study, new)
    if any(response.judgements for response in old.responses):
        for premise, was in before.premises.items():
            if was is not None and after.premises.get(premise, was) != was:
                raise ElicitorError(
                    f"The judgements so far rest on the {premise.partition(':')[0]}, so changing "
                    "it would change what they mean. Clear them first, or copy the questions."
                )
        changes["responses"] = tuple(
            replace(r, judgements=tuple(j for j in r.judgements if j.about in after.questions))
            for r in old.responses
        )
        if old.changed_term(new):
            changes["responses"] = tuple(replace(r, stored=None) for r in changes["responses"])
    edited = edit_item(study, related_id, **changes)
    check_frozen(study, edited)
    return edited


def _check_joined_once(study: Study, joined: Dependence) -> None:
    for other in study.related:
        if isinstance(other, Dependence) and other.id != joined.id:
            for shared in set(other.quantities) & set(joined.quantities):
                raise ElicitorError(
                    f"“{study.quantity(shared).title}” is already in "
                    f"“{other.name or 'Dependence'}”. Put all that depend on each other in one set."
                )


def judge(study: Study, slot: Slot, judgements: Iterable[Judgement]) -> Study:
    """Put `judgements` in the place of any earlier answers to their questions."""
    related = study.related_item(slot.quantity)
    method = method_of(study, related)
    said = {each.about: each for each in related.response(slot.expert, slot.round).judgements}
    for judgement in judgements:
        if judgement.about not in method.questions:
            raise ElicitorError(f"“{method.title}” has no question {judgement.about!r:.40}.")
        method.check(judgement)
        said[judgement.about] = judgement
    kept = tuple(each for each in said.values() if each != Judgement(each.about))
    return edit_response(study, slot, judgements=kept)


def renamed(items: Sequence[Category], names: Sequence[str]) -> tuple[Category, ...]:
    """Items with `names`. If one name gives way to one other, the item keeps its judgements."""
    ids = {item.name: item.id for item in items}
    gone, added = [name for name in ids if name not in names], [n for n in names if n not in ids]
    if len(gone) == len(added) == 1:
        ids[added[0]] = ids[gone[0]]
    return tuple(Category(ids.get(name) or new_id("i"), name) for name in names)
