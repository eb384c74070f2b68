"""What an edit changed, as old and new values. It compares studies, so it knows every field."""

from collections.abc import Iterator
from datetime import datetime
from itertools import zip_longest
from typing import Any

import msgspec

from elicitor.analysis.trials.bayesian.rules import Above, Below
from elicitor.distributions import Bounds, Prior
from elicitor.fitting.answers.base import BaseAnswer
from elicitor.fitting.wording import range_name
from elicitor.numerals import exact
from elicitor.study.items.records import Acceptance, ItemRecord, Judgement, ResponseRecord
from elicitor.study.model import Item, Quantity, Study
from elicitor.study.record import Record
from elicitor.study.texts import Role, role_of

#: What only follows from other fields, or is bookkeeping.
_DERIVED = frozenset(
    "id stored wordings asked edition prior_unseen imported since until letter "  # noqa: SIM905
    "retired_letters earlier_evidence".split()
)
#: Lists whose entries are told apart by their place. None may be in the order of the experts.
_NUMBERED = ("arms", "covariates", "exhibits", "no_go", "options", "rule", "stages", "studies")
_WHOSE = ("expert", "round")
#: Beyond this, what an import adds is counted and not listed. The study itself holds it.
_MOST_ADDITIONS = 200
_MOST_ENTRIES, _LONGEST_TEXT = 60, 20_000


class Difference(Record, frozen=True):
    """One value before and after. A list has a text for each entry, and nothing has none."""

    #: The names of the fields that lead to it from the study.
    path: tuple[str, ...]
    #: The ids of what it belongs to: an item, an expert, a round, or all three of a response.
    of: tuple[str, ...] = ()
    old: tuple[str, ...] = ()
    new: tuple[str, ...] = ()
    #: How names are taken out of `old` and `new`.
    role: Role = Role.TEXT
    #: Which of several arms, past studies or the like it belongs to, from 1. Otherwise 0.
    entry: int = 0


def differences(before: Study, after: Study) -> tuple[Difference, ...]:
    found = list(_between(before, after, Difference(()), ""))
    added = sum(not each.old for each in found)
    if added <= _MOST_ADDITIONS:
        return tuple(found)
    counted = Difference(("values_added",), new=(f"{added:,}",), role=Role.KEY)
    return (counted, *(each for each in found if each.old))


def values_of(item: Item, response: ResponseRecord) -> tuple[Difference, ...]:
    """What the history would list had the response been given in one edit."""
    path = ("quantities" if isinstance(item, Quantity) else "related", "responses")
    return tuple(_between(None, response, Difference(path, (item.id,)), getattr(item, "units", "")))


def _between(old: Any, new: Any, place: Difference, units: str) -> Iterator[Difference]:
    """None stands for a record that is not there."""
    if old is new or old == new:
        return
    either = old if new is None else new
    if place.path[-1:] == ("formula",):
        yield msgspec.structs.replace(place, old=_formula(old), new=_formula(new))
    elif _is_record(either) and (old is None or new is None or type(old) is type(new)):
        yield from _fields(old, new, place, units)
    elif _is_record(either):
        yield from (*_between(old, None, place, units), *_between(None, new, place, units))
    elif isinstance(either, tuple) and any(map(_is_record, (*(old or ())[:1], *(new or ())[:1]))):
        yield from _entries(old or (), new or (), place, units)
    elif isinstance(either, tuple) and old and new and isinstance(old[0], Judgement):
        was, now = (
            _texts([x for x in a if x not in b], units) for a, b in ((old, new), (new, old))
        )
        yield msgspec.structs.replace(place, old=was, new=now)
    elif (was := _texts(old, units)) != (now := _texts(new, units)):
        yield msgspec.structs.replace(place, old=was, new=now)


def _entries(
    old: tuple[Any, ...], new: tuple[Any, ...], place: Difference, units: str
) -> Iterator[Difference]:
    if place.path[-1] in _NUMBERED and max(len(old), len(new)) > 1:
        for entry, (was, now) in enumerate(_lined_up(old, new), 1):
            yield from _between(was, now, msgspec.structs.replace(place, entry=entry), units)
    else:
        for was, now in _paired(old, new):
            yield from _between(was, now, place, units)
        yield from _reordered(old, new, place)


def _lined_up(old: tuple[Any, ...], new: tuple[Any, ...]) -> Iterator[tuple[Any, Any]]:
    """By place, without a last stretch that only moved up or down."""
    ends = [*zip(old, new, strict=False)]
    start = next((at for at, (was, now) in enumerate(ends) if was != now), len(ends))
    while min(len(old), len(new)) > start and old[-1] == new[-1]:
        old, new = old[:-1], new[:-1]
    return zip_longest(old, new)


def _fields(old: Any, new: Any, place: Difference, units: str) -> Iterator[Difference]:
    either = old if new is None else new
    of, names = place.of, [x for x in either.__struct_fields__ if x not in _DERIVED]
    if isinstance(either, ResponseRecord):
        of, names = (*of, either.expert, either.round), [x for x in names if x not in _WHOSE]
    elif not of and hasattr(either, "id"):
        of = (either.id,)
    if isinstance(either, ItemRecord):
        units = getattr(either, "units", "")
    if isinstance(either, Above | Below) and type(old) is not type(new):
        left, taken = (_texts(each and type(each).__name__.lower(), "") for each in (old, new))
        yield Difference((*place.path, "side"), of, left, taken, Role.KEY, place.entry)
    defaults = _defaults(type(either))
    for name in names:
        was, now = (getattr(each, name, defaults.get(name)) for each in (old, new))
        if was is not now and was != now:
            if len(of) < 3:
                # What is added or removed never had the default. An answer begins as a blank one.
                was, now = (getattr(each, name, None) for each in (old, new))
            role = role_of(type(either), name)
            inner = Difference((*place.path, name), of, role=role, entry=place.entry)
            yield from _between(was, now, inner, units)


def _defaults(record: Any) -> dict[str, Any]:
    names, values = record.__struct_fields__, record.__struct_defaults__
    pairs = zip(names[len(names) - len(values) :], values, strict=True)
    return {name: value for name, value in pairs if value is not msgspec.NODEFAULT}


def _is_record(value: object) -> bool:
    whole = (Prior, BaseAnswer, Bounds, Acceptance, Judgement)
    return isinstance(value, msgspec.Struct) and not isinstance(value, whole)


def _key(record: Any) -> object:
    if isinstance(record, ResponseRecord):
        return record.expert, record.round
    return getattr(record, "id", None)


def _paired(old: tuple[Any, ...], new: tuple[Any, ...]) -> Iterator[tuple[Any, Any]]:
    """By id, or where there is none, those that differ in their order."""
    if _key((old or new)[0]) is None:
        gone, come = _unmatched(old, new), _unmatched(new, old)
        yield from zip(gone + [None] * len(come), come + [None] * len(gone), strict=True)
        return
    if len(old) == len(new):
        changed = [pair for pair in zip(old, new, strict=True) if pair[0] is not pair[1]]
        old, new = tuple(was for was, _ in changed), tuple(now for _, now in changed)
    olds, news = ({_key(each): each for each in records} for records in (old, new))
    yield from ((olds.get(key), news.get(key)) for key in olds | news)


def _unmatched(records: tuple[Any, ...], others: tuple[Any, ...]) -> list[Any]:
    """Each of `others` matches only one, as two arms or two stages of data can be alike."""
    left = list(records)
    for other in others:
        if other in left:
            left.remove(other)
    return left


def _reordered(old: tuple[Any, ...], new: tuple[Any, ...], at: Difference) -> Iterator[Difference]:
    if len(old) == len(new) and hasattr(old[0], "id"):
        moved = [(was.id, now.id) for was, now in zip(old, new, strict=True) if was.id != now.id]
        if moved and {was for was, _ in moved} == {now for _, now in moved}:
            was, now = zip(*moved, strict=True)
            yield Difference((*at.path, "order"), at.of, was, now, Role.KEY)


def _formula(tokens: tuple[Any, ...] | None) -> tuple[str, ...]:
    """It is kept whole, since only its study can spell the names in it."""
    return (msgspec.json.encode(tokens).decode(),) if tokens else ()


def _texts(value: Any, units: str) -> tuple[str, ...]:
    match value:
        case None | "":
            return ()
        case str():
            cut = len(value) > _LONGEST_TEXT
            return (f"{value[:_LONGEST_TEXT].rpartition(' ')[0]} …" if cut else value,)
        case bool():
            return ("Yes" if value else "No",)
        case int() | float():
            return (exact(value),)
        case bytes():
            return (f"{len(value):,} bytes",)
        case tuple() | list():
            entries = [text for each in value for text in _texts(each, units) or ("–",)]
            more = len(entries) - _MOST_ENTRIES
            return (*entries[:_MOST_ENTRIES], *[f"and {more:,} more"] * (more > 0))
        case BaseAnswer():
            return () if value.blank else _texts("; ".join(value.describe(units)), units)
        case Prior():
            return (value.describe(),)
        case Bounds():
            return (range_name(*value.limits),)
        case Acceptance():
            return (value.prior,)
        case Judgement():
            # Only its item's method can put it into words.
            return (msgspec.json.encode(value).decode(),)
        case datetime():
            return (value.isoformat(),)
    return (str(value),)
