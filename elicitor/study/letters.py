"""The letters that stand for experts: dealt at random, and fixed once they are in use."""

import re
import secrets
from itertools import count

from msgspec.structs import replace

from elicitor.numerals import letter
from elicitor.study.model import Expert, Study

_PSEUDONYM = re.compile(r"(?:Expert (?=[A-Z]{1,2}$)|(?=[A-Z]$))([A-Z]+)")


class _Dealt(tuple[Expert, ...]):
    """A study's experts, just after they were dealt letters. No file holds this difference."""

    #: Until somebody has seen the letters, dealing again disturbs nothing.
    unseen = False


def letters_of(study: Study) -> dict[str, str]:
    """Each expert's letter by their id, in letter order. One with none takes the first unused."""
    taken = {*study.retired_letters, *(expert.letter for expert in study.experts)}
    unused = (each for each in map(letter, count()) if each not in taken)
    pairs = [(expert.id, expert.letter or next(unused)) for expert in study.experts]
    return dict(sorted(pairs, key=lambda pair: (len(pair[1]), pair[1])))


def in_letter_order(study: Study) -> list[Expert]:
    """The order for all that is lettered. The study's own order would give the names away."""
    experts = {expert.id: expert for expert in study.experts}
    return [experts[id_] for id_ in letters_of(study)]


def with_letters(study: Study, letters: dict[str, str] | None = None) -> Study:
    """The study with `letters` stored by id, or else the present ones, so that none can move."""
    letters = letters or letters_of(study)
    return replace(study, experts=tuple(replace(e, letter=letters[e.id]) for e in study.experts))


def fix(study: Study) -> None:
    """Note that the study's letters are being shown or saved, and so must stay from now on."""
    if isinstance(study.experts, _Dealt):
        study.experts.unseen = False


def deal(before: Study, after: Study) -> Study:
    """`after`, with letters at random for the experts who were added or first named in it.

    All the named experts are shuffled, until a letter has been shown or saved beside an answer.
    A script that adds an expert and their answers in turn thus gives away no order.
    """
    answered = any(not each.blank for item in before.items for each in item.responses)
    if answered and not getattr(before.experts, "unseen", False):
        return _dealt(before, after, afresh=False)
    experts = _Dealt(_dealt(before, after, afresh=True).experts)
    experts.unseen = True
    return replace(after, experts=experts)


def _dealt(before: Study, after: Study, *, afresh: bool) -> Study:
    known = {expert.id: expert.name for expert in before.experts}
    new = [e for e in after.experts if e.name and not known.get(e.id)]
    if not new:
        return after
    if afresh:
        moving = [expert for expert in after.experts if expert.name]
    else:
        moving = [expert for expert in new if expert.id not in known]
    letters = letters_of(after)
    free = shuffled([letters[expert.id] for expert in moving])
    for expert in moving.copy():
        # Someone who is known only as "Expert B" would be confusing under another letter.
        if (own := _PSEUDONYM.fullmatch(expert.name)) and own[1] in free:
            free.remove(own[1])
            moving.remove(expert)
            letters[expert.id] = own[1]
    letters |= {expert.id: each for expert, each in zip(moving, free, strict=True)}
    return after if letters == letters_of(after) else with_letters(after, letters)


def shuffled(letters: list[str]) -> list[str]:
    """In an order that nothing in the study predicts."""
    return secrets.SystemRandom().sample(letters, len(letters))
