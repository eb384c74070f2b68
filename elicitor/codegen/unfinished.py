"""A whole study is exported without the items that have no prior yet."""

from collections.abc import Iterator
from contextlib import contextmanager

from elicitor.errors import IncompleteError, located


class Unfinished:
    """Lists the items that are left out. If items were `chosen`, it raises their errors."""

    def __init__(self, chosen: bool) -> None:
        self._chosen = chosen
        #: Each is in quotation marks.
        self.titles: list[str] = []

    @contextmanager
    def noting(self, title: str) -> Iterator[None]:
        """Goes round the work on one item, and names it in any error."""
        try:
            with located(title):
                yield
        except IncompleteError:
            if self._chosen:
                raise
            self.titles.append(f"“{title}”")
