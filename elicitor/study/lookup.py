"""Finding a part of a study by its id or by the name that a script calls it."""

from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

from elicitor.errors import ElicitorError


class _Named(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...


Named = TypeVar("Named", bound=_Named)


def find_by_id(items: Iterable[Named], id_: str, kind: str) -> Named:
    for item in items:
        if item.id == id_:
            return item
    raise ElicitorError(f"The study has no {kind} with the id {id_!r:.40}.")


def find_named(items: Sequence[Named], name: str | None, kind: str) -> Named:
    """The one with this name or id. None stands for the only one."""
    found = [item for item in items if name in (None, item.name, item.id)]
    if len(found) == 1:
        return found[0]
    known = ", ".join(repr(item.name or item.id) for item in items[:10])
    problem = f"There is no {kind} called {name!r:.60}" if not found else f"Say which {kind}"
    raise ElicitorError(f"{problem}. The study has {known}{' and more' * (len(items) > 10)}.")


def require_new(name: str, others: Iterable[_Named], kind: str) -> None:
    """Refuse a name that one of the `others` has. `kind` is such as "an expert"."""
    if name and any(name == other.name for other in others):
        raise ElicitorError(f"There is already {kind} called “{name:.60}”. Use another name.")
