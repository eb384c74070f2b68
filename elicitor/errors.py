"""The errors that bad input raises."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


class ElicitorError(ValueError):
    """Bad input. The message says what is wrong, where, the rule and the remedy.

    >>> el.Beta(0, 1)
    Traceback (most recent call last):
    elicitor.errors.ElicitorError: Beta's alpha must be above 0, but is 0.
    """


class IncompleteError(ElicitorError):
    """Nothing is wrong yet, but more must be said. The message asks for it."""


@contextmanager
def located(where: str) -> Iterator[None]:
    """Put a place, such as a file, row or quantity, in front of any error raised inside."""
    try:
        yield
    except ElicitorError as error:
        error.args = (f"{where}: {error}",)
        raise


def one_of(choice: str, options: Iterable[str], what: str) -> str:
    """`choice`, if it is among the `options` for `what`."""
    if choice not in (known := list(options)):
        raise ElicitorError(f"There is no {what} {choice!r:.40}. Use one of: {', '.join(known)}.")
    return choice


def known_fields(given: Iterable[str], known: Sequence[str], what: str) -> None:
    """Refuse a keyword argument that `what`, such as "A trial", does not take."""
    for name in given:
        if name not in known:
            raise ElicitorError(f"{what} has no `{name}`. It takes: {', '.join(known)}.")


def entries(given: Mapping[K, V], what: str, example: str) -> list[tuple[K, V]]:
    """The pairs in `given`, if it is a dict."""
    if not isinstance(given, Mapping):
        raise ElicitorError(f"Give {what} as a dict such as {example}, not {given!r:.40}.")
    return list(given.items())
