"""Experts as A, B, C, and a study in which nothing ties a name to a letter."""

import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import lru_cache
from typing import Any, TypeVar

from msgspec.structs import replace

from elicitor.study.conduct import Conduct, Member
from elicitor.study.editor import Change
from elicitor.study.exhibits import Note
from elicitor.study.impersonal import day, impersonal, removed_experts
from elicitor.study.letters import fix, letters_of
from elicitor.study.model import CONSENSUS, DerivedPrior, Expert, Quantity, Slot, Study
from elicitor.study.recipes.pool import PoolRecipe
from elicitor.study.redaction import Redactor
from elicitor.study.texts import Role, map_texts, role_of

T = TypeVar("T")


def labels(study: Study) -> dict[str, str]:
    """Each expert's letter by their id, in letter order, and a label for the consensus."""
    fix(study)
    return letters_of(study) | {CONSENSUS: "Consensus"}


def names(study: Study, *, anonymous: bool = False) -> dict[str, str]:
    """What to call each expert, by their id: "Expert A" if `anonymous` or if they have no name.

    Letters come in letter order and names in the study's, so that neither list explains the other.
    """
    called = {id_: f"Expert {each}" for id_, each in letters_of(study).items()}
    if anonymous:
        fix(study)
    else:
        called = {expert.id: expert.name or called[expert.id] for expert in study.experts}
    return called | {CONSENSUS: "Consensus"}


def redactor(study: Study, keep: str | None = None, history: Sequence[Change] = ()) -> Redactor:
    """A function that takes the names out of any text, except that of the expert `keep`.

    Give it the text's role: `clean(reason, Role.SAID)`, and `clean.asked(definition)`. With the
    study's `history`, it also takes out the names that experts had before.
    """
    lettered = names(study, anonymous=True)
    people = [e.name for e in study.experts if e.id != keep and e.name != lettered[e.id]]
    others = re.split(r"[,;\n]", study.other_names)
    others += (
        name
        for change in history
        for each in change.differences
        if each.path == ("experts", "name")
        for name in each.old
    )
    questions = tuple(
        f"{item.name}\n{item.definition}\n{getattr(item, 'units', '')}" for item in study.items
    )
    rulings = study.shown_names, study.hidden_words
    panel = tuple(dict.fromkeys(people))
    besides = tuple(name for name in dict.fromkeys(others) if name not in panel)
    return _redactor(panel, questions, *rulings, study.facilitator, _background(study), besides)


_redactor = lru_cache(maxsize=4)(Redactor)


def _background(study: Study) -> tuple[str, ...]:
    """What the facilitator wrote for all the experts to read."""
    exhibits = study.dossier.exhibits
    return (
        study.title,
        study.purpose,
        *(item.evidence for item in study.items),
        *(each.title for each in exhibits),
        *(each.notes for each in exhibits if isinstance(each, Note)),
    )


def file_name(study: Study, quantity: Quantity) -> str:
    """What to call a file of one prior. Nobody was asked about a derived one, so no name stays."""
    return redactor(study)(quantity.name, role_of(type(quantity), "name")) or "prior"


def redact(value: T, clean: Redactor, *, own: bool = False) -> T:
    """`value`, which is any part of a study, with each text cleaned as its role requires.

    An expert's `own` words go back to them with every unusual word, as they may edit them.
    """
    ids = _ids(value) if isinstance(value, Study) else set()
    cleaned = clean.returned if own else clean
    return map_texts(value, lambda text, role: text if text in ids else cleaned(text, role))


def anonymise(study: Study, history: Sequence[Change] = ()) -> Study:
    """The study with each expert called "Expert A" and so on, and nothing that says who that is.

    Experts and their responses are in letter order under new ids. Expertise and interests move to
    `conduct.panel`, and each acceptance has the date of the last in its round.
    """
    cleaned = _without_names(study, study, history)
    letters = letters_of(study)
    experts = {_new_id(each): each for each in letters.values()}
    order = {id_: place for place, id_ in enumerate((*experts, CONSENSUS))}
    rounds = {each.id: place for place, each in enumerate(study.rounds)}
    days = _last_days(
        (each.round, each.accepted.time)
        for item in study.items
        for each in item.responses
        if each.accepted
    )

    def untraceable(response: Any) -> Any:
        if accepted := response.accepted:
            response = replace(response, accepted=replace(accepted, time=days[response.round]))
        if response.prior_unseen or response.imported:
            response = replace(response, prior_unseen=False, imported=False)
        return response

    def in_order(item: Any) -> Any:
        responses = sorted(item.responses, key=lambda r: (rounds[r.round], order[r.expert]))
        pooling = replace(
            item.pooling,
            weights=tuple(sorted(item.pooling.weights)),
            left_out=tuple(sorted(item.pooling.left_out)),
            reasons=tuple(sorted(item.pooling.reasons, key=lambda each: each.expert)),
        )
        return replace(item, responses=tuple(map(untraceable, responses)), pooling=pooling)

    def weights_in_order(derived: DerivedPrior) -> DerivedPrior:
        if not isinstance(recipe := derived.recipe, PoolRecipe):
            return derived
        return replace(derived, recipe=replace(recipe, weights=tuple(sorted(recipe.weights))))

    return replace(
        cleaned.with_items(in_order),
        derived=tuple(map(weights_in_order, cleaned.derived)),
        experts=tuple(Expert(id_, f"Expert {each}", letter=each) for id_, each in experts.items()),
        conduct=conduct_of(cleaned),
        other_names="",
        shown_names=(),
        hidden_words=(),
    )


def anonymous_slot(study: Study, slot: Slot) -> Slot:
    """Where a response of `study` is once that has been anonymised."""
    own = letters_of(study).get(slot.expert)
    return replace(slot, expert=_new_id(own)) if own else slot


def conduct_of(study: Study) -> Conduct:
    """The study's conduct, with all that can be said of its panel without pointing at a letter."""
    if study.conduct.panel:
        return study.conduct
    # Each is sorted alone: the reason for leaving a letter out may be a declared interest.
    columns = zip(*((e.expertise, e.interests, e.consent) for e in study.experts), strict=True)
    members = zip(*map(sorted, columns), strict=True)
    return replace(
        study.conduct,
        panel=tuple(Member(*each) for each in members),
        absent=sum(expert.absent for expert in study.experts),
        unseen=sum(r.prior_unseen and not r.accepted for q in study.items for r in q.responses),
    )


def anonymise_history(study: Study, history: Sequence[Change]) -> tuple[Change, ...]:
    """The history of `study`, which must still have its names, without them.

    Who was seen when, or by which route, would give the letters away, so that goes too.
    """
    return _without_names(impersonal(study, history), study, history)


def mentions(study: Study, name: str) -> bool:
    """Whether free text holds some of `name` that anonymising the study would leave in."""
    if not name:
        return False
    hidden, sought = redactor(study), Redactor([name])
    found: list[str] = []

    def look(text: str, role: Role) -> str:
        if sought.holds_a_name(text, role) and sought.holds_a_name(hidden(text, role), role):
            found.append(text)
        return text

    map_texts(study, look)
    return bool(found)


def _without_names(value: T, study: Study, history: Sequence[Change]) -> T:
    """Ids go too: the first expert's is known, and a questionnaire holds its expert's."""
    clean, ids = redactor(study, history=history), _ids(study)
    experts = {id_: _new_id(each) for id_, each in letters_of(study).items()}
    gone = enumerate(removed_experts(study, history), 1)
    experts |= {id_: f"removed-expert-{number}" for number, id_ in gone}

    def change(text: str, role: Role) -> str:
        if role is Role.EXPERT:
            return experts.get(text, text)
        return text if role is Role.KEY or text in ids else clean(text, role)

    return map_texts(value, change)


def _ids(study: Study) -> set[str]:
    return {each.id for each in (*study.items, *study.derived, *study.rounds)}


def _new_id(letter: str) -> str:
    return f"expert-{letter}"


def _last_days(times: Iterable[tuple[str, datetime]]) -> dict[str, datetime]:
    return {key: day(time) for key, time in dict(sorted(times)).items()}
