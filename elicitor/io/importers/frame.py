"""The one form that every table is turned into: a row a judgement, and a column a key."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from elicitor.fitting.answers.cells import Key
from elicitor.io.tables import Cell, Table


class Field(NamedTuple):
    cells: Sequence[Cell]
    #: The number of each cell's row.
    rows: Sequence[int]
    #: None for what a heading or the layout gives.
    column: int | None


@dataclass
class Frame:
    """Judgements that have the same columns."""

    table: Table
    #: The number of each judgement's first row.
    rows: Sequence[int]
    #: Each judgement's quantity, expert and round, as far as the columns name them.
    names: dict[str, Sequence[str]]
    fields: dict[Key, Field]
    mark: str
    #: The name of its block of columns, and of its sheet.
    block: str = ""
    title: str = ""
    #: Whether the bounds are each expert's own, as in SHELF.
    own_bounds: bool = False
    #: The judgements, by index, that cannot be read, and why.
    faults: dict[int, str] = field(default_factory=dict)

    def constant(self, cell: Cell) -> Field:
        return Field([cell] * len(self.rows), self.rows, None)

    def name(self, key: str, text: str) -> None:
        """Put `text` before each judgement's quantity, expert or round."""
        texts, own = [text] * len(self.rows), self.names.get(key)
        self.names[key] = combined([texts, own], key) if own else texts


def combined(columns: Sequence[Sequence[str]], key: str) -> Sequence[str]:
    if len(columns) == 1:
        return columns[0]
    between = {"quantity": ", ", "reason": "\n", "definition": "\n"}.get(key, " ")
    return [between.join(filter(None, parts)) for parts in zip(*columns, strict=True)]
