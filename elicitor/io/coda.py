"""CODA files, as BUGS and JAGS write them: an index of parameters, and a file for each chain."""

import re
from pathlib import Path

from elicitor.errors import ElicitorError
from elicitor.io.tables import Table, read_table, text_of
from elicitor.storage import files_beside

#: For each parameter, the indexes of its rows in a chain.
Index = dict[str, slice]


def index_in(table: Table) -> Index | None:
    """Each row of an index is a name and its first and last rows, which follow on from 1."""
    index, last = {}, 0
    for row in table.grid:
        if len(cells := [text_of(cell) for cell in row if cell != ""]) < 3:
            return None
        *name, start, stop = cells
        if start != str(last + 1) or not stop.isdecimal() or name[0].isdecimal():
            return None
        index[",".join(name)] = slice(last, last := int(stop))
    return index


def index_beside(chain: Path) -> Index | None:
    """CODAindex.txt for CODAchain1.txt, or run.ind for run1.out."""
    stem = re.sub(r"(chain)?[_-]?\d*$", "", chain.stem, flags=re.IGNORECASE)
    found = files_beside(chain, rf"{re.escape(stem)}[_-]?(index\.\w+|\d*\.ind)")
    return index_in(read_table(found[0])) if found else None


def chains_beside(index: Path) -> list[Path]:
    stem = re.escape(re.sub(r"[_-]?index$", "", index.stem, flags=re.IGNORECASE))
    if not (found := files_beside(index, rf"{stem}[_-]?(chain\d*\.\w+|\d+\.txt|\d*\.out)")):
        raise ElicitorError(
            f"{index.name} is a CODA index, but no chain is beside it. Keep the files in one "
            "folder, with names such as CODAindex.txt and CODAchain1.txt."
        )
    return found
