"""Lays a document out on pages, for the PDF and for its preview."""

from collections.abc import Iterator
from typing import NamedTuple

from elicitor.progress import Progress, tracked
from elicitor.reporting import document as model
from elicitor.reporting.marks import ACCENT, SHADE, WIDTH, Face, Mark, Text, box, rule
from elicitor.reporting.pages.fonts import Fonts

_LEADING = 1.35
_SPACE_ABOVE_HEADING = {1: 16, 2: 10, 3: 6}
#: A table row with more lines than this may continue on the next page.
_TALLEST_WHOLE_ROW = 12


class Strip(NamedTuple):
    """A band across the page that is never divided. Its marks are placed from its top left."""

    height: float
    marks: list[Mark]
    #: Keep it on the same page as the next strip.
    keep: bool = False
    #: The table header to repeat when this strip begins a page.
    header: tuple["Strip", ...] = ()
    #: The heading that it begins, and the one that it leads to.
    heading: model.Heading | None = None
    link: model.Heading | None = None


#: Strips, each with the distance from the top of the paper.
Page = list[tuple[float, Strip]]


class Pages(NamedTuple):
    document: model.Document
    pages: list[Page]
    #: Each numbered heading's page, counted from 0, and its distance from the top.
    places: dict[model.Heading, tuple[int, float]]


_NEW_PAGE = Strip(0, [])


def typeset(document: model.Document, progress: Progress) -> Pages:
    setter = _Setter()
    front = [
        *setter.text(document.title, model.TITLE),
        *setter.text(document.subtitle, model.SUBTITLE),
        Strip(20, [rule(8, ACCENT, 1.5)]),
    ]
    body: list[Strip] = []
    listed = False
    for block in tracked(document.body, progress):
        if isinstance(block, model.Contents):
            front, body, listed = front + body, [], True
        body += setter.block(block)

    # An entry's height does not depend on its page number, so two passes settle the contents.
    places: dict[model.Heading, tuple[int, float]] = {}
    for _ in range(2):
        contents = setter.contents(document.contents, places) if listed else []
        pages = _paginate([*front, *contents, *body], document.paper[1] - model.MARGIN)
        places = {
            strip.heading: (number, top)
            for number, page in enumerate(pages)
            for top, strip in page
            if strip.heading and strip.heading.number
        }
    for number, page in enumerate(pages, 1):
        count = Text(WIDTH, 13, f"Page {number} of {len(pages)}", model.NOTE, "end")
        title = Text(0, 13, document.footer, model.NOTE)
        page.append((document.paper[1] - 50, Strip(16, [rule(0), title, count])))
    return Pages(document, pages, places)


def _paginate(strips: list[Strip], bottom: float) -> list[Page]:
    pages: list[Page] = [[]]
    y = model.MARGIN
    for group in _groups(strips, bottom - model.MARGIN):
        wanted = sum(strip.height for strip in group)
        if pages[-1] and (group[-1] is _NEW_PAGE or y + wanted > bottom):
            if not any(strip.marks for strip in group) and group[-1] is not _NEW_PAGE:
                continue
            pages.append([])
            y, group = model.MARGIN, [*group[0].header, *group]
        for strip in group:
            if strip.marks:
                pages[-1].append((y, strip))
            if pages[-1]:
                y += strip.height
    return pages


def _groups(strips: list[Strip], room: float) -> Iterator[list[Strip]]:
    """Runs of strips that are kept together, as far as a page allows."""
    group: list[Strip] = []
    height = 0.0
    for strip in strips:
        if group and height + strip.height > 0.9 * room:
            yield group
            group, height = [], 0.0
        group.append(strip)
        height += strip.height
        if not strip.keep:
            yield group
            group, height = [], 0.0
    if group:
        yield group


def _gap(height: float, keep: bool = False) -> Strip:
    return Strip(height, [], keep)


class _Setter:
    def __init__(self) -> None:
        self._fonts = Fonts()

    def block(self, block: model.Block) -> list[Strip]:
        match block:
            case model.Heading(level=level):
                first, *rest = self.text(block.full, model.HEADINGS[level], keep=True)
                above = _gap(_SPACE_ABOVE_HEADING[level], keep=True)
                return [above, first._replace(heading=block), *rest, _gap(4, keep=True)]
            case model.Paragraph(text=text, note=note):
                return [*self.text(text, model.NOTE if note else model.BODY), _gap(7)]
            case model.Table():
                return [*self._table(block), _gap(9, keep=block.leads)]
            case model.Figure(drawing=drawing, caption=caption):
                return [Strip(*drawing, keep=True), *self.text(caption, model.NOTE), _gap(10)]
            case model.Code(text=text):
                return [*self._code(text), _gap(9)]
            case model.PageBreak():
                return [_NEW_PAGE]
            case model.Contents():
                return []

    def text(self, text: str, face: Face, *, keep: bool = False, inset: float = 0) -> list[Strip]:
        lines = self._fonts.lines(text, face, WIDTH - 2 * inset)
        # Neither the first line nor the last is left alone on a page.
        held = {0, len(lines) - 2} - {len(lines) - 1}
        return [
            Strip(face.size * _LEADING, [Text(inset, face.size, line, face)], keep or n in held)
            for n, line in enumerate(lines)
        ]

    def contents(
        self, headings: list[model.Heading], places: dict[model.Heading, tuple[int, float]]
    ) -> list[Strip]:
        strips = self.block(model.Heading(2, "", "Contents"))
        for heading in headings:
            face, indent = (model.BODY, 0) if heading.level == 1 else (model.CELL, 22)
            page = str(places.get(heading, (0, 0))[0] + 1)
            lines = self._fonts.lines(heading.text, face, WIDTH - 90)
            rows: list[list[Mark]] = [
                [Text(2.2 * indent or 22, face.size, line, face)] for line in lines
            ]
            rows[0].insert(0, Text(indent, face.size, heading.number, face))
            rows[-1].append(Text(WIDTH, face.size, page, face, "end"))
            strips.append(_gap(3 if heading.level == 1 and len(headings) < 40 else 0))
            strips += [Strip(face.size * _LEADING, marks, link=heading) for marks in rows]
        return strips

    def _code(self, text: str) -> list[Strip]:
        edge = Strip(5, [], keep=True)
        *lines, last = self.text(text, model.CODE, keep=text.count("\n") < 20, inset=7)
        strips = [edge, *lines, last._replace(keep=True), edge._replace(keep=False)]
        return [_shaded(strip) for strip in strips]

    def _table(self, table: model.Table) -> list[Strip]:
        widths = table.widths(
            lambda text, face: self._fonts.width(self._fonts.printable(text), face)
        )
        header: tuple[Strip, ...] = ()
        if table.header:
            titles = self._row(table, table.header, widths, [model.LABEL] * len(widths))
            header = tuple(_shaded(strip)._replace(keep=True) for strip in titles)
        faces = [table.face(column) for column in range(len(widths))]
        strips = list(header)
        short = table.short
        for cells in table.rows:
            strips += self._row(table, cells, widths, faces, header, keep=short)
        strips[-1] = strips[-1]._replace(keep=table.leads)
        return strips

    def _row(
        self,
        table: model.Table,
        cells: tuple[str, ...],
        widths: list[float],
        faces: list[Face],
        header: tuple[Strip, ...] = (),
        *,
        keep: bool = False,
    ) -> list[Strip]:
        pad, leading = model.CELL_PADDING, model.CELL.size * _LEADING
        lines: list[list[Mark]] = []
        left = 0.0
        for cell, width, face, numeric in zip(cells, widths, faces, table.numeric, strict=True):
            for n, line in enumerate(self._fonts.lines(cell, face, width - 2 * pad)):
                if n == len(lines):
                    lines.append([])
                x = left + width - pad if numeric else left + pad
                lines[n].append(Text(x, face.size, line, face, "end" if numeric else "start"))
            left += width
        whole = len(lines) <= _TALLEST_WHOLE_ROW
        below = max(3, model.ROOMY_ROW - len(lines) * leading if table.roomy and header else 0)
        return [
            Strip(3, [], True, header),
            *(
                Strip(leading, marks, whole or n in (0, len(lines) - 1), header)
                for n, marks in enumerate(lines)
            ),
            Strip(below, [rule(below)], keep, header),
        ]


def _shaded(strip: Strip) -> Strip:
    # The overlap hides the hairline that viewers draw between shapes that only touch.
    return strip._replace(marks=[box(0, -0.3, WIDTH, strip.height, SHADE), *strip.marks])
