"""A worksheet of a questionnaire, written from the top down. Only its entry cells are unlocked."""

import io
import math
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

from elicitor.io.questionnaire.workbook import ENTRY, TAG
from elicitor.presentation.chart import Chart
from elicitor.presentation.colours import shade
from elicitor.presentation.dossier import Evidence, printed
from elicitor.presentation.parts import Picture, Sentence, Table
from elicitor.reporting.marks import writable

#: Columns, counted from 0. Those from `WORKING` on are hidden.
WORDS, UNITS, PICTURE, WORKING = 1, 3, 4, 5
_WIDTHS = {WORDS: 62, ENTRY: 16, UNITS: 20, PICTURE: 56}
_ACROSS = sum(_WIDTHS.values()) - _WIDTHS[PICTURE]
_LINE, _MOST_LINES, _TALLEST = 15, 25, 400
_LONGEST_CELL = 2000

_LOOKS: dict[str, dict[str, Any]] = {
    "plain": {},
    "title": {"bold": True, "font_size": 16, "font_color": shade("accent")},
    "topic": {"bold": True, "font_size": 13, "font_color": "#ffffff", "bg_color": shade("accent")},
    "units": {"indent": 1},
    "headline": {"bold": True},
    "note": {"font_color": shade("muted")},
    "readback": {"bg_color": shade("tint")},
    "warning": {"font_color": shade("error")},
    "cell": {"bottom": 1, "bottom_color": shade("border")},
}
_ENTRY = {"locked": False, "bg_color": "#fff8d6", "border": 1, "border_color": shade("disabled")}
_NUMBER_FORMATS = {"number": "General", "percent": "0.0###%", "words": "@", "choice": "@"}


def looks_in(book: Any) -> dict[str, Any]:
    """Adds the formats that its sheets share to a workbook, and gives them by name."""
    usual = {"text_wrap": True, "valign": "vcenter"}
    entries = {
        name: _ENTRY | {"num_format": code, "align": "left" if name == "words" else "center"}
        for name, code in _NUMBER_FORMATS.items()
    }
    return {name: book.add_format(usual | look) for name, look in (_LOOKS | entries).items()}


class Sheet:
    def __init__(self, book: Any, looks: dict[str, Any], name: str) -> None:
        self.book, self.name, self._looks = book, name, looks
        self.cells = cells = self.book.add_worksheet(name)
        #: The next free row, counted from 0.
        self.row = 0
        self._heights: dict[int, float] = {}
        cells.hide_gridlines(2)
        cells.set_column(TAG, TAG, None, None, {"hidden": True})
        for column, width in _WIDTHS.items():
            cells.set_column(column, column, width)
        cells.set_column(WORKING, WORKING + 2, None, None, {"hidden": True})
        cells.set_landscape()
        cells.fit_to_pages(1, 0)
        cells.ignore_errors({"number_stored_as_text": "A1:H1048576"})
        # Rows may be made taller, as no program fits them to text in merged cells.
        cells.protect(options={"format_rows": True})

    def text(self, text: str, look: str = "plain") -> None:
        """Across the columns of words. A long text takes several rows, as a row has a limit."""
        large = 1.5 if look in ("title", "topic") else 1
        for paragraph in text.split("\n") if lines(text, _ACROSS) > _MOST_LINES else [text]:
            for piece in textwrap.wrap(paragraph, _LONGEST_CELL, replace_whitespace=False):
                self._across(piece, look, "", large * lines(piece, _ACROSS / large))

    def worked_out(self, formula: str, sample: str) -> None:
        """Words that follow from the answers, and are about as long as `sample`."""
        self._across("", "readback", formula, lines(sample, _ACROSS))

    def _across(self, text: str, look: str, formula: str, height: float) -> None:
        self.cells.merge_range(self.row, WORDS, self.row, UNITS, "", self._looks[look])
        self.put(WORDS, text, look, formula)
        self.end_row(height)

    def put(self, column: int, text: str, look: str = "plain", formula: str = "") -> None:
        if formula:
            self.cells.write_formula(self.row, column, formula, self._looks[look], text)
        else:
            self.cells.write_string(self.row, column, writable(text), self._looks[look])

    def entry(self, tag: str, look: str, value: float | str | None = None) -> str:
        """A cell for the expert in the present row. Gives its address."""
        self.cells.write_string(self.row, TAG, tag)
        if look == "words":
            self.cells.merge_range(self.row, ENTRY, self.row, UNITS, "", self._looks[look])
        if isinstance(value, str):
            self.put(ENTRY, value, look)
        else:
            self.cells.write(self.row, ENTRY, value, self._looks[look])
        return self.address(ENTRY)

    def words(self, label: str, tag: str, value: str, height: int = 2) -> None:
        self.put(WORDS, label)
        self.entry(tag, "words", value)
        self.end_row(height)

    def choice(self, tag: str, options: Sequence[str], value: str = "") -> str:
        address = self.entry(tag, "choice", value)
        self.validate(validate="list", source=list(options), error_message="Choose from the list.")
        return address

    def validate(self, **rule: Any) -> None:
        self.cells.data_validation(self.row, ENTRY, self.row, ENTRY, rule)

    def address(self, column: int, row: int | None = None) -> str:
        return f"${chr(ord('A') + column)}${(self.row if row is None else row) + 1}"

    def end_row(self, height: float = 1) -> None:
        """`height` is in lines."""
        self._heights[self.row] = min(_LINE * height + 6, _TALLEST)
        self.cells.set_row(self.row, self._heights[self.row])
        self.row += 1

    def place_chart(self, chart: Any, top: int, description: str) -> None:
        """Beside the rows from `top` to the present one."""
        chart.set_legend({"none": True})
        chart.set_title({"none": True})
        chart.set_chartarea({"border": {"none": True}})
        points = sum(self._heights.get(row, _LINE) for row in range(top, self.row))
        chart.set_size({"width": 390, "height": min(points / 0.75, 300)})
        self.cells.insert_chart(top, PICTURE, chart, {"description": description, "x_offset": 4})

    def show(self, parts: Iterable[Evidence]) -> None:
        for part in printed(list(parts)):
            match part:
                case Sentence(text, role) if text:
                    self.text(text, role)
                case Table():
                    self._table(part)
                case Picture():
                    self._picture(part.data, part.title, part.description)
                case Chart():
                    self._chart(part)

    def _table(self, table: Table) -> None:
        """A row with more cells than the sheet has columns is written as one line of words."""
        for cells in [table.headings] * bool(table.headings) + list(table.rows):
            look = "headline" if cells is table.headings else "cell"
            if len(table.headings) in (2, 3):
                for column, cell in enumerate(cells, WORDS):
                    self.put(column, cell, look)
                self.end_row(max(lines(c, _WIDTHS[at]) for at, c in enumerate(cells, WORDS)))
            elif cells is not table.headings:
                named = zip(table.headings[1:], cells[1:], strict=False)
                rest = "; ".join(f"{name} {cell}" for name, cell in named) or " ".join(cells[1:])
                self.text(f"{cells[0]}: {rest}" if rest else cells[0], look)

    def _chart(self, chart: Chart) -> None:
        from elicitor.reporting.pages.painting import chart_png

        self._picture(chart_png(chart), chart.title, chart.title)

    def _picture(self, data: bytes, title: str, description: str) -> None:
        from xlsxwriter.image import Image

        image = Image(io.BytesIO(data))
        scale = min(640 / image.width, 480 / image.height, 1)
        scales = {"x_scale": scale * image.x_dpi / 96, "y_scale": scale * image.y_dpi / 96}
        options = {**scales, "description": writable(description), "object_position": 2}
        self.cells.insert_image(self.row, WORDS, image, options)
        self.end_row(0.75 * scale * image.height / _LINE)
        if title:
            self.text(title, "note")


def lines(text: str, width: float = _WIDTHS[WORDS]) -> int:
    """A generous guess at the lines that `text` takes in so many characters' width."""
    sizes = (len(line) + sum(c >= "\u2e80" for c in line) for line in text.split("\n"))
    return sum(max(math.ceil(size / width), 1) for size in sizes)
