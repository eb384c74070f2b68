"""The base of all that a study file holds, and what is done to a list of such records."""

from collections.abc import Hashable, Sequence
from typing import TypeVar

import msgspec

from elicitor.errors import ElicitorError

T = TypeVar("T")

MOST_ENTRIES = 30


class Record(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """Records form no cycles, and collecting garbage among a large study's would pause a drag."""


def check_list(entries: Sequence[Hashable], what: str, most: int = MOST_ENTRIES) -> None:
    if len(entries) > most:
        raise ElicitorError(f"There can be at most {most} {what}, not {len(entries)}. Remove some.")
    if len(set(entries)) < len(entries):
        raise ElicitorError(f"Two of the {what} are the same. Remove or change one.")


def with_entry(entries: tuple[T, ...], old: T | None, new: T) -> tuple[T, ...]:
    """`new` in the place of `old`, or at the end if `old` is not there."""
    for index, entry in enumerate(entries):
        if entry is old:
            return (*entries[:index], new, *entries[index + 1 :])
    return (*entries, new)
