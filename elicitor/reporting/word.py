"""The report as a Word file, with real styles so that it can join a larger document."""

from collections.abc import Callable, Mapping
from functools import cache
from html import escape
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_TAB_ALIGNMENT
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.oxml.shape import CT_Inline
from docx.parts.image import ImagePart
from docx.shared import Pt, RGBColor

from elicitor.progress import Progress, tracked
from elicitor.reporting import document as model
from elicitor.reporting.marks import RULE, SHADE, WIDTH, Drawing, Face, rough_width

_W = nsdecls("w")
_TWIPS = 20
#: Higher levels take twice as long, to save a tenth.
_COMPRESSION = 3

#: Each paragraph style's face, and the space above and below it.
_STYLES = {
    "Normal": (model.BODY, 0, 7),
    "Title": (model.TITLE, 0, 4),
    "Subtitle": (model.SUBTITLE, 0, 14),
    "Heading 1": (model.HEADINGS[1], 20, 6),
    "Heading 2": (model.HEADINGS[2], 14, 5),
    "Heading 3": (model.HEADINGS[3], 10, 4),
    "TOC Heading": (model.HEADINGS[2], 14, 5),
    "toc 1": (model.BODY, 3, 0),
    "toc 2": (model.CELL, 0, 0),
    "Caption": (model.NOTE, 0, 10),
    "Footer": (model.NOTE, 0, 0),
    "Note": (model.NOTE, 0, 8),
    "Table Text": (model.CELL, 2.5, 2.5),
    "Table Label": (model.LABEL, 2.5, 2.5),
    "After Table": (Face(2), 0, 6),
    "Code": (model.CODE, 2, 10),
}


def to_word(
    document: model.Document, picture: Callable[[Drawing], bytes], progress: Progress
) -> bytes:
    """`picture` turns a drawing into a PNG file, the one kind that every Word version shows."""
    file = _WordFile(document, picture)
    file.paragraph("Title", _run(document.title))
    file.paragraph("Subtitle", _run(document.subtitle))
    for block in tracked(document.body, progress):
        file.add(block)
    return file.content()


class _WordFile:
    """python-docx makes the package, and the body is written into it as text.

    A tree of a large study's tables would take a gigabyte.
    """

    def __init__(self, document: model.Document, picture: Callable[[Drawing], bytes]) -> None:
        self.word: Any = docx.Document()
        self._picture = picture
        self._ids = {name: self._define_style(name, *look) for name, look in _STYLES.items()}
        self._pictures: dict[bytes, str] = {}
        self._body: list[str] = []
        self._contents = document.contents
        self._count = 0
        self._starts_page = False
        self._set_up_pages(document)
        self._set_properties(document)

    def add(self, block: model.Block) -> None:
        self._count += 1
        match block:
            case model.Heading(level=level):
                runs = _run(block.full)
                if block.number:
                    start = f'<w:bookmarkStart w:id="{self._count}" w:name="{block.anchor}"/>'
                    runs = f'{start}{runs}<w:bookmarkEnd w:id="{self._count}"/>'
                self.paragraph(f"Heading {level}", runs)
            case model.Paragraph(text=text, note=note):
                self.paragraph("Note" if note else "Normal", _run(text))
            case model.Table():
                self._body.append(_table(block, self._ids))
                self.paragraph("After Table", "", "<w:keepNext/>" * block.leads)
            case model.Figure():
                self._add_figure(block)
            case model.Code(text=text):
                self.paragraph("Code", _run(text))
            case model.PageBreak():
                self._starts_page = True
            case model.Contents():
                self._add_contents(self._contents)

    def content(self) -> bytes:
        package, content = BytesIO(), BytesIO()
        self.word.save(package)
        with (
            ZipFile(package) as source,
            ZipFile(content, "w", ZIP_DEFLATED, compresslevel=_COMPRESSION) as target,
        ):
            for name in source.namelist():
                if name != "word/document.xml":
                    packed = ZIP_STORED if name.endswith(".png") else ZIP_DEFLATED
                    target.writestr(name, source.read(name), packed)
                    continue
                head, mark, tail = source.read(name).decode().partition("<w:sectPr")
                with target.open(name, "w") as part:
                    for text in (head, *self._body, mark, tail):
                        part.write(text.encode())
        return content.getvalue()

    def _add_contents(self, headings: list[model.Heading]) -> None:
        self.paragraph("TOC Heading", _run("Contents"))
        for heading in headings:
            link = f'<w:hyperlink w:anchor="{heading.anchor}">{_run(heading.full)}</w:hyperlink>'
            self.paragraph(f"toc {heading.level}", link)

    def paragraph(self, style: str, runs: str, options: str = "") -> None:
        if self._starts_page:
            options, self._starts_page = f"{options}<w:pageBreakBefore/>", False
        self._body.append(_paragraph(self._ids[style], runs, options))

    def _add_figure(self, figure: model.Figure) -> None:
        relation = self._relation_to(self._picture(figure.drawing))
        inline = CT_Inline.new_pic_inline(
            self._count, relation, "image.png", Pt(WIDTH), Pt(figure.drawing.height)
        )
        inline.docPr.set("descr", figure.caption)
        self.paragraph("Normal", f"<w:r><w:drawing>{inline.xml}</w:drawing></w:r>", "<w:keepNext/>")
        self.paragraph("Caption", _run(figure.caption))

    def _relation_to(self, png: bytes) -> str:
        """python-docx would hash every earlier picture again, to see if this one is new."""
        if png not in self._pictures:
            name = PackURI(f"/word/media/image{len(self._pictures) + 1}.png")
            part = ImagePart(name, CONTENT_TYPE.PNG, png)
            self._pictures[png] = self.word.part.relate_to(part, RELATIONSHIP_TYPE.IMAGE)
        return self._pictures[png]

    def _define_style(self, name: str, face: Face, above: float, below: float) -> str:
        styles = self.word.styles
        style = styles[name] if name in styles else styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        # The template's own fonts, colours and borders would override these.
        for unwanted in style.element.xpath("w:rPr | w:pPr/w:pBdr | w:pPr/w:contextualSpacing"):
            unwanted.getparent().remove(unwanted)
        style.font.name = "Courier New" if face.fixed_width else "Arial"
        style.font.size, style.font.bold = Pt(face.size), face.bold
        style.font.color.rgb = RGBColor.from_string(face.colour[1:].upper())
        style.element.rPr.append(parse_xml(f'<w:lang {_W} w:val="en-GB"/>'))
        if name == "Code":
            style.element.get_or_add_pPr().append(parse_xml(_shading(f" {_W}")))
        layout = style.paragraph_format
        layout.space_before, layout.space_after = Pt(above), Pt(below)
        layout.line_spacing = 1.15 if name == "Normal" else 1
        if name == "toc 2":
            layout.left_indent = Pt(16)
        return str(style.style_id)

    def _set_up_pages(self, document: model.Document) -> None:
        section = self.word.sections[0]
        width, height = document.paper
        section.page_width, section.page_height = Pt(width), Pt(height)
        section.left_margin = section.right_margin = Pt((width - WIDTH) / 2)
        section.top_margin = section.bottom_margin = Pt(model.MARGIN)
        stops = self.word.styles["Footer"].paragraph_format.tab_stops
        stops.clear_all()
        stops.add_tab_stop(Pt(WIDTH), WD_TAB_ALIGNMENT.RIGHT)
        page, pages = (
            f'<w:fldSimple w:instr="{field}">{_run("1")}</w:fldSimple>'
            for field in ("PAGE", "NUMPAGES")
        )
        runs = (
            f"{_run(document.footer)}<w:r><w:tab/></w:r>{_run('Page ')}{page}{_run(' of ')}{pages}"
        )
        footer = section.footer.paragraphs[0]._element
        footer.getparent().replace(footer, parse_xml(_paragraph("Footer", runs, "", f" {_W}")))

    def _set_properties(self, document: model.Document) -> None:
        properties = self.word.core_properties
        properties.title = document.title[:255]
        properties.author = properties.last_modified_by = document.software
        properties.comments = ""
        properties.created = properties.modified = document.written
        # The template brings a picture of another document, and its maker's details.
        relations = self.word.part.package.rels
        for key, relation in list(relations.items()):
            if relation.reltype in (
                RELATIONSHIP_TYPE.THUMBNAIL,
                RELATIONSHIP_TYPE.EXTENDED_PROPERTIES,
            ):
                del relations[key]
        compatibility = self.word.settings.element.find(qn("w:compat"))
        for setting in compatibility.findall(qn("w:compatSetting")):
            if setting.get(qn("w:name")) == "compatibilityMode":
                setting.set(qn("w:val"), "15")


def _run(text: str) -> str:
    opening = '<w:t xml:space="preserve">'
    lines = escape(text, quote=False).replace("\n", f"</w:t><w:br/>{opening}")
    return f"<w:r>{opening}{lines}</w:t></w:r>"


def _paragraph(style: str, runs: str, options: str = "", namespace: str = "") -> str:
    return f"{_paragraph_opening(style, options, namespace)}{runs}</w:p>"


def _paragraph_opening(style: str, options: str, namespace: str = "") -> str:
    return f'<w:p{namespace}><w:pPr><w:pStyle w:val="{style}"/>{options}</w:pPr>'


def _shading(namespace: str = "") -> str:
    return f'<w:shd{namespace} w:val="clear" w:color="auto" w:fill="{SHADE[1:]}"/>'


def _table(table: model.Table, ids: Mapping[str, str]) -> str:
    widths = [round(width * _TWIPS) for width in table.widths(rough_width)]

    @cache
    def openings(header: bool, keep: bool) -> list[str]:
        """Each column's cell, up to its text."""
        look = f'{_shading()}<w:vAlign w:val="bottom"/>' if header else ""
        return [
            f'<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/>{look}</w:tcPr>'
            + _paragraph_opening(
                ids["Table Label" if header or table.face(column).bold else "Table Text"],
                "<w:keepNext/>" * keep + '<w:jc w:val="right"/>' * table.numeric[column],
            )
            for column, width in enumerate(widths)
        ]

    def row(cells: tuple[str, ...], *, header: bool = False, keep: bool = False) -> str:
        options = "<w:cantSplit/>" if max(map(len, cells)) < 400 else ""
        if header:
            options += "<w:tblHeader/>"
        elif table.roomy:
            options += f'<w:trHeight w:val="{round(model.ROOMY_ROW * _TWIPS)}"/>'
        pairs = zip(openings(header, keep), cells, strict=True)
        content = "".join([f"{opening}{_run(text)}</w:p></w:tc>" for opening, text in pairs])
        return f"<w:tr><w:trPr>{options}</w:trPr>{content}</w:tr>"

    line = f'w:val="single" w:sz="4" w:color="{RULE[1:]}"'
    padding = f'w:w="{round(model.CELL_PADDING * _TWIPS)}" w:type="dxa"'
    grid = "".join(f'<w:gridCol w:w="{width}"/>' for width in widths)
    rows = [row(table.header, header=True, keep=True)] if table.header else []
    rows += [row(cells, keep=table.short) for cells in table.rows[:-1]]
    rows.append(row(table.rows[-1], keep=table.leads))
    return (
        f'<w:tbl><w:tblPr><w:tblW w:w="{sum(widths)}" w:type="dxa"/>'
        f"<w:tblBorders><w:bottom {line}/><w:insideH {line}/></w:tblBorders>"
        f'<w:tblLayout w:type="fixed"/><w:tblCellMar><w:left {padding}/><w:right {padding}/>'
        f"</w:tblCellMar></w:tblPr><w:tblGrid>{grid}</w:tblGrid>{''.join(rows)}</w:tbl>"
    )
