"""What the evidence dossier stores. Each change makes an edition, and responses record theirs."""

from collections.abc import Collection
from typing import Annotated, Literal

import msgspec

from elicitor.errors import ElicitorError
from elicitor.study.record import Record

#: The limit on a study's whole dossier, earlier editions included, in bytes.
LARGEST_DOSSIER = 10_000_000
LONGEST_TEXT = 100_000
MOST_CELLS = 5_000

Pixels = Annotated[int, msgspec.Meta(ge=1, le=4000)]


class BaseExhibit(Record, frozen=True, kw_only=True, tag_field="kind"):
    title: str = ""
    #: The id of the item that it is about, or nothing if it is about the whole study.
    about: str = ""
    #: The first edition that has it, and the first that no longer does.
    since: int = 0
    until: int | None = None

    def in_edition(self, edition: int) -> bool:
        return self.since <= edition and (self.until is None or edition < self.until)


class Note(BaseExhibit, frozen=True, tag="note"):
    """Formatted text, written in Markdown."""

    notes: str

    def __post_init__(self) -> None:
        if len(self.notes) > LONGEST_TEXT:
            raise ElicitorError(f"A text can have at most {LONGEST_TEXT:,} characters. Split it.")


class DataTable(BaseExhibit, frozen=True, tag="table"):
    """Rows of text, of which the first holds the headings."""

    rows: tuple[tuple[str, ...], ...]

    def __post_init__(self) -> None:
        if len(self.rows) < 2 or len({len(row) for row in self.rows}) > 1 or not self.rows[0]:
            raise ElicitorError("A table needs headings, and under them rows of the same length.")
        if len(self.rows) * len(self.rows[0]) > MOST_CELLS:
            raise ElicitorError(f"A table can have at most {MOST_CELLS:,} cells. Summarise it.")


class Figure(BaseExhibit, frozen=True, tag="figure"):
    """A picture, with a `description` for those who cannot see it."""

    data: bytes
    format: Literal["png", "jpeg"]
    width: Pixels
    height: Pixels
    description: str = ""


class Reference(BaseExhibit, frozen=True, tag="reference"):
    citation: str


Exhibit = Note | DataTable | Figure | Reference


class Dossier(Record, frozen=True):
    exhibits: tuple[Exhibit, ...] = ()
    edition: int = 0

    def about(self, item_id: str = "", edition: int | None = None) -> list[Exhibit]:
        """An item's own exhibits, or with no id the whole study's. By default, as they are now."""
        edition = self.edition if edition is None else edition
        return [e for e in self.exhibits if e.about == item_id and e.in_edition(edition)]

    def current(self, item_ids: Collection[str]) -> "Dossier":
        """As it is now, for the whole study and for these items."""
        exhibits = (e for e in self.exhibits if e.until is None and e.about in ("", *item_ids))
        return Dossier(tuple(exhibits), self.edition)

    @property
    def size(self) -> int:
        """The bytes that it takes in the study file."""
        return len(msgspec.json.encode(self))
