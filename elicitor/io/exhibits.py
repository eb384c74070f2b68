"""A table that was read or pasted, as an exhibit of the evidence dossier."""

from collections.abc import Iterable, Sequence

from elicitor.io.tables import Cell, read_table, text_of
from elicitor.storage import FilePath
from elicitor.study.exhibits import DataTable


def data_table(grid: Iterable[Sequence[Cell]]) -> DataTable:
    """Cells are kept as they are seen. Short rows are filled, and empty columns left out."""
    rows = [[text_of(cell) for cell in row] for row in grid]
    width = max(map(len, rows), default=0)
    columns = zip(*(row + [""] * (width - len(row)) for row in rows), strict=True)
    return DataTable(tuple(zip(*filter(any, columns), strict=True)))


def read_data_table(path: FilePath) -> DataTable:
    """Experts are shown it, so a workbook's hidden rows stay out."""
    table = read_table(path)
    return data_table(row.cells for row in table.rows if row.number not in table.hidden)
