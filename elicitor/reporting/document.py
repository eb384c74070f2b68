"""What a report says, apart from how any format shows it. All text is plain text."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from elicitor.errors import ElicitorError
from elicitor.presentation import parts
from elicitor.presentation.chart import Chart
from elicitor.reporting.figures import draw_chart, draw_picture
from elicitor.reporting.marks import ACCENT, GREY, WIDTH, Drawing, Face, shortened, writable
from elicitor.study.editor import now
from elicitor.version import __version__

#: Width and height in points.
PAPERS = {"a4": (595.0, 842.0), "letter": (612.0, 792.0)}

TITLE = Face(22, bold=True)
HEADINGS = {1: Face(15, ACCENT, bold=True), 2: Face(11.5, bold=True), 3: Face(10, GREY, bold=True)}
SUBTITLE = Face(12, GREY)
BODY = Face(10)
NOTE = Face(8.5, GREY)
CELL = Face(9)
LABEL = Face(9, bold=True)
CODE = Face(7.5, fixed_width=True)
CELL_PADDING = 5.0
ROOMY_ROW = 32.0
#: Above and below the text of a page.
MARGIN = 64.0

_NUMBER = r"(under |over |<)?[-+−]?[\d∞][\d.,e+-]*%?"
_NUMERIC = re.compile(f"{_NUMBER}( to {_NUMBER})?|–|n/a|none|improper|")
_BREAK = re.compile("[ \n]")


class Heading(NamedTuple):
    level: int
    number: str
    text: str

    @property
    def full(self) -> str:
        return f"{self.number}  {self.text}" if self.number else self.text

    @property
    def anchor(self) -> str:
        return f"section_{self.number.replace('.', '_')}"


class Paragraph(NamedTuple):
    text: str
    #: A note is smaller, and explains the block above it.
    note: bool = False


class Table(NamedTuple):
    """With no header, the first column names each row."""

    header: tuple[str, ...]
    rows: list[tuple[str, ...]]
    #: Columns that hold only numbers, and so align to the right.
    numeric: tuple[bool, ...]
    #: Leave room in each row to write by hand.
    roomy: bool = False
    #: Keep it on one page with the figure that follows.
    leads: bool = False

    @property
    def short(self) -> bool:
        """Whether the table is better kept on one page."""
        sizes = (len(cell) for row in self.rows for cell in row)
        return len(self.rows) <= 8 and sum(sizes) < (1200 if self.leads else 500)

    def face(self, column: int) -> Face:
        return CELL if self.header or column else LABEL

    def widths(self, measure: Callable[[str, Face], float]) -> list[float]:
        """Share the page between the columns, keeping words whole where there is room."""
        if not self.header:
            return [0.28 * WIDTH, 0.72 * WIDTH]
        least, most = [], []
        for title, *cells in zip(self.header, *self.rows, strict=True):
            longest = sorted(set(cells), key=len)[-8:]
            words = [measure(word, LABEL) for word in title.split(" ")]
            words += [measure(word, CELL) for cell in longest for word in _BREAK.split(cell)]
            least.append(min(max(words, default=0), WIDTH / 4) + 2 * CELL_PADDING + 4)
            whole = max(measure(line, CELL) for cell in longest for line in cell.split("\n"))
            whole = max(whole, 0.6 * measure(title, LABEL))
            if self.roomy and not any(cells):
                whole = WIDTH / 5
            most.append(max(least[-1], min(whole, WIDTH) + 2 * CELL_PADDING + 1))
        if sum(most) <= WIDTH or sum(least) >= WIDTH:
            widths = most if sum(most) <= WIDTH else least
        else:
            widths = _fill_narrowest(least, most)
        return [width * WIDTH / sum(widths) for width in widths]


class Figure(NamedTuple):
    drawing: Drawing
    caption: str


class Code(NamedTuple):
    text: str


class PageBreak(NamedTuple):
    pass


class Contents(NamedTuple):
    """Where the list of sections goes."""


Block = Heading | Paragraph | Table | Figure | Code | PageBreak | Contents


class Document:
    """A report, built from the top down. It numbers its own sections and figures."""

    def __init__(self, title: str, paper: str = "a4") -> None:
        self.title = " ".join(_clean(title or "Untitled study").split())
        self.subtitle = "Record of an expert elicitation"
        self.software = f"Elicitor {__version__}"
        self.written = now()
        self.paper = PAPERS[paper]
        self.body: list[Block] = []
        self._section = self._subsection = self._figures = 0

    @property
    def footer(self) -> str:
        return f"{shortened(self.title, NOTE, 0.65 * WIDTH)}  ·  {self.software}"

    @property
    def contents(self) -> list[Heading]:
        """The sections, with their subsections while those fit on a page."""
        numbered = [block for block in self.body if isinstance(block, Heading) and block.number]
        return numbered if len(numbered) <= 24 else [h for h in numbered if h.level == 1]

    def heading(self, level: int, text: str) -> None:
        number = ""
        if level == 1:
            self._section, self._subsection = self._section + 1, 0
            number = f"{self._section}"
        elif level == 2:
            self._subsection += 1
            number = f"{self._section}.{self._subsection}"
        self.body.append(Heading(level, number, " ".join(_clean(text).split())))

    def add(self, *presented: parts.Part | parts.Picture) -> None:
        """What a presenter gave."""
        for part in presented:
            match part:
                case parts.Sentence(text, role):
                    self.paragraph(text, note=role == "note")
                case parts.Table(_, headings, rows):
                    self.table(headings, rows)
                case Chart():
                    self._figure(draw_chart(part), part.title)
                case parts.Picture():
                    self._figure(draw_picture(part), part.title or part.description)

    def _figure(self, drawing: Drawing, title: str) -> None:
        # A quantity's facts and its curve are read together.
        if self.body and isinstance(facts := self.body[-1], Table) and not facts.header:
            self.body[-1] = facts._replace(leads=True)
        self._figures += 1
        caption = f"Figure {self._figures}. {title.rstrip('.')}."
        self.body.append(Figure(drawing, _clean(caption)))

    def paragraph(self, *sentences: str, note: bool = False) -> None:
        if text := _clean(" ".join(filter(None, sentences))).strip():
            self.body.append(Paragraph(text, note))

    def facts(self, rows: Iterable[tuple[str, str]]) -> None:
        """A label and its text in each row. Rows with no text are left out."""
        self.table((), (row for row in rows if row[1].strip()))

    def table(
        self, header: Sequence[str], rows: Iterable[Sequence[str]], *, roomy: bool = False
    ) -> None:
        """Empty columns are left out, unless the table is to be filled in by hand."""
        cells = [tuple(_clean(cell).strip() for cell in row) for row in rows]
        if not any(map(any, cells)):
            return
        columns = list(zip(*cells, strict=True))
        kept = [place for place, column in enumerate(columns) if roomy or not header or any(column)]
        numeric = tuple(
            bool(header and place and any(columns[place]))
            and all(map(_NUMERIC.fullmatch, columns[place]))
            for place in kept
        )
        titles = tuple(_clean(header[place]) for place in kept) if header else ()
        cells = list(zip(*(columns[place] for place in kept), strict=True))
        self.body.append(Table(titles, cells, numeric, roomy))

    def code(self, text: str) -> None:
        self.body.append(Code(_clean(text).strip("\n")))

    @contextmanager
    def or_why_not(self, missing: str) -> Iterator[None]:
        """A study can be reported at any stage, so a part that cannot be made says why."""
        try:
            yield
        except ElicitorError as error:
            self.paragraph(missing, str(error))

    def list_contents(self) -> None:
        self.body.append(Contents())

    def page_break(self) -> None:
        self.body.append(PageBreak())


def _clean(text: str) -> str:
    return text if text.isprintable() else writable("\n".join(text.splitlines())).expandtabs(4)


def _fill_narrowest(least: list[float], most: list[float]) -> list[float]:
    """Give short columns all they want, and let the long ones share the rest."""
    low, high = 0.0, WIDTH
    while high - low > 0.01:
        cap = (low + high) / 2
        widths = [max(a, min(b, cap)) for a, b in zip(least, most, strict=True)]
        low, high = (low, cap) if sum(widths) > WIDTH else (cap, high)
    return widths
