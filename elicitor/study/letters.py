"""The letters that stand for experts: dealt at random, and fixed once they are in use."""

import re
import secrets
from itertools import count
from math import ceil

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
    known = {expert.id: expert.name for expert in before.experts}
    if answered and not getattr(before.experts, "unseen", False):
        return _joined(before, after, [each for each in after.experts if each.id not in known])
    named = [expert for expert in after.experts if expert.name]
    new = any(not known.get(expert.id) for expert in named)
    experts = _Dealt(_dealt(after, named if new else []).experts)
    experts.unseen = True
    return replace(after, experts=experts)


def _joined(before: Study, after: Study, newcomers: list[Expert]) -> Study:
    """Letters for those who join once others are fixed.

    A panel that grows from one interview would run A, B, C in the order of its interviews, so it
    draws from the whole alphabet. Its first letter is retired: alone, it hid nobody.
    """
    if not any(map(_has_a_name, newcomers)):
        return _dealt(after, newcomers)
    first = before.experts[0]
    taken = {*letters_of(before).values(), *before.retired_letters}
    if taken == {"A"} and _has_a_name(first):
        newcomers = [each for each in after.experts if each.id == first.id or each in newcomers]
        after = replace(after, retired_letters=("A",))
    elif taken == set(map(letter, range(len(taken)))):
        return _dealt(after, newcomers)
    alphabets = ceil((len(taken) + len(newcomers)) / 26)
    spare = [each for each in map(letter, range(26 * alphabets)) if each not in taken]
    return _dealt(after, newcomers, spare)


def _has_a_name(expert: Expert) -> bool:
    return bool(expert.name) and not _PSEUDONYM.fullmatch(expert.name)


def _dealt(study: Study, moving: list[Expert], spare: list[str] | None = None) -> Study:
    """The study with the letters of `moving` drawn from `spare`, or else exchanged among them."""
    letters = letters_of(study)
    free = shuffled(spare or [letters[expert.id] for expert in moving])
    drawing = []
    for expert in moving:
        # Someone who is known only as "Expert B" would be confusing under another letter.
        if (own := _PSEUDONYM.fullmatch(expert.name)) and own[1] in free:
            free.remove(own[1])
            letters[expert.id] = own[1]
        else:
            drawing.append(expert.id)
    letters |= zip(drawing, free, strict=False)
    return study if letters == letters_of(study) else with_letters(study, letters)


def shuffled(letters: list[str]) -> list[str]:
    """In an order that nothing in the study predicts."""
    return secrets.SystemRandom().sample(letters, len(letters))
