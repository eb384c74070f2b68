"""The evidence as an expert reads it on the desktop."""

from collections.abc import Iterator, Sequence
from html import escape

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QResizeEvent, QTextDocument
from PySide6.QtWidgets import QFrame, QTextBrowser

from elicitor.gui.theme import colour
from elicitor.presentation.chart import Chart
from elicitor.presentation.dossier import Evidence, evidence_in_view
from elicitor.presentation.formatted import Formatted
from elicitor.presentation.parts import Picture, Sentence, Table
from elicitor.presentation.survival.evidence import all_answered
from elicitor.study.model import Study

_CHART_POINTS = 280
_WIDEST_PICTURE = 560


class EvidenceView(QTextBrowser):
    """It loads nothing but its own pictures."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The evidence")
        self.setOpenLinks(False)
        self.setTabChangesFocus(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self._parts: Sequence[Evidence] = ()
        self._images: dict[int, QImage] = {}
        self._source: object = None
        self._laid_out_for = 0

    @property
    def is_empty(self) -> bool:
        return not self._parts

    def show_item(self, study: Study, item_id: str) -> None:
        """An answer changes no evidence, so a drag does not lay it out again."""
        survival = [(plan, all_answered(study, plan)) for plan in study.survival]
        source = (study.item(item_id).as_asked(), study.dossier, survival, colour("text").name())
        if source != self._source:
            self._source = source
            self.show_parts(evidence_in_view(study, item_id))

    def show_parts(self, parts: Sequence[Evidence]) -> None:
        self._parts = parts
        self._images = {
            place: _image(part)
            for place, part in enumerate(parts)
            if isinstance(part, Picture | Chart)
        }
        self._lay_out()

    def loadResource(self, kind: int, name: QUrl | str) -> QImage:
        return QImage()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        # A scroll bar that comes or goes inside setHtml resizes the viewport, and laying out
        # again then would give the evidence twice.
        if self._images and self.width() != self._laid_out_for:
            place = self.verticalScrollBar().value()
            self._lay_out()
            self.verticalScrollBar().setValue(place)

    def _lay_out(self) -> None:
        self._laid_out_for = self.width()
        border, muted = colour("border").name(), colour("muted").name()
        self.document().setDefaultStyleSheet(
            f"td, th {{ border-bottom: 1px solid {border}; padding: 3px 16px 3px 0; }}"
            "table { border-collapse: collapse; margin-top: 4px; } th { text-align: left; }"
            f".note {{ color: {muted}; }} .words {{ white-space: pre-wrap; }}"
        )
        self.setHtml("".join(self._html()))
        for place, image in self._images.items():
            pixels = round(self._width_of(image) * self.devicePixelRatioF())
            scaled = image.scaledToWidth(pixels, Qt.TransformationMode.SmoothTransformation)
            self.document().addResource(
                QTextDocument.ResourceType.ImageResource, f"p{place}", scaled
            )

    def _width_of(self, image: QImage) -> int:
        # Room is left for a scroll bar, or its coming and going would resize the pictures forever.
        return max(min(image.width(), self.width() - 44, _WIDEST_PICTURE), 1)

    def _html(self) -> Iterator[str]:
        for place, part in enumerate(self._parts):
            match part:
                case Sentence(text, "headline"):
                    yield f"<h4>{escape(text)}</h4>"
                case Sentence(text, role):
                    yield f"<p class='{role} words'>{escape(text)}</p>"
                case Formatted():
                    yield part.html(4)
                case Table(_, headings, rows):
                    lines = (_row(cells, "td") for cells in rows)
                    yield f"<table>{_row(headings, 'th') * bool(headings)}{''.join(lines)}</table>"
                case Picture() | Chart():
                    image = self._images[place]
                    width = self._width_of(image)
                    height = max(round(width * image.height() / max(image.width(), 1)), 1)
                    words = part.description if isinstance(part, Picture) else part.title
                    size = f"width={width} height={height}"
                    yield f"<p><img src='p{place}' {size} alt='{escape(words)}'></p>"
                    yield f"<p class='note'>{escape(part.title)}</p>"


def _row(cells: Sequence[str], kind: str) -> str:
    return f"<tr>{''.join(f'<{kind} align=left>{escape(cell)}</{kind}>' for cell in cells)}</tr>"


def _image(part: Picture | Chart) -> QImage:
    if isinstance(part, Picture):
        return QImage.fromData(part.data)
    from elicitor.reporting.pages.painting import chart_png

    return QImage.fromData(chart_png(part, _CHART_POINTS))
