"""Shows one page of the manual, and follows its links."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import QEvent, Qt, QUrl
from PySide6.QtGui import QColor, QFontDatabase, QImage, QTextCursor, QTextDocument
from PySide6.QtWidgets import QTextBrowser, QTextEdit

from elicitor.presentation import manual

_WIDEST_IMAGE = 660


class PageBrowser(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Manual page")
        self.setOpenExternalLinks(True)
        self.setFrameShape(QTextBrowser.Shape.NoFrame)
        self.document().setDocumentMargin(28)
        self._restyle()

    def doSetSource(self, url: QUrl | str, /, *_: object, **__: object) -> None:
        # Left to itself, Qt would read a .md file as Markdown, with no anchors and no style.
        super().doSetSource(url, QTextDocument.ResourceType.HtmlResource)

    def loadResource(self, _kind: int, url: QUrl | str, /) -> Any:
        path = manual.FOLDER / Path(QUrl(url).toLocalFile() or QUrl(url).path())
        if not path.is_file():
            return "<p>This page is not in the manual. Choose one from the contents.</p>"
        if path.suffix == ".md":
            return manual.to_html(path.read_text(encoding="utf-8"))
        image = QImage(str(path))
        if image.width() > _WIDEST_IMAGE:
            ratio = self.devicePixelRatioF()
            smooth = Qt.TransformationMode.SmoothTransformation
            image = image.scaledToWidth(round(_WIDEST_IMAGE * ratio), smooth)
            image.setDevicePixelRatio(ratio)
        return image

    def highlight(self, words: str) -> None:
        """Mark every occurrence of `words`, and scroll to the first."""
        marks = []
        cursor = QTextCursor()
        while words and not (cursor := self.document().find(words, cursor)).isNull():
            mark: Any = QTextEdit.ExtraSelection()
            mark.cursor = cursor
            mark.format.setBackground(QColor("#ffe08a"))
            mark.format.setForeground(QColor("black"))
            marks.append(mark)
        self.setExtraSelections(marks)
        if marks:
            first = QTextCursor(marks[0].cursor)
            first.clearSelection()
            self.setTextCursor(first)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self.source().isValid():
            self._restyle()
            self.reload()

    def _restyle(self) -> None:
        dark = self.palette().text().color().lightness() > 128
        shade, rule, link = (
            ("#30353c", "#4a515a", "#7dbcf0") if dark else ("#f1f3f6", "#d3d8de", "#14568c")
        )
        fixed = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()
        self.document().setDefaultStyleSheet(f"""
            h2 {{ margin-top: 26px; }}
            p, li {{ margin-top: 6px; margin-bottom: 6px; }}
            a {{ color: {link}; }}
            code, pre {{ font-family: "{fixed}"; background-color: {shade}; }}
            pre {{ white-space: pre-wrap; }}
            table {{ border-collapse: collapse; margin-top: 8px; margin-bottom: 8px; }}
            th, td {{ border: 1px solid {rule}; padding: 5px; text-align: left; }}
            th {{ background-color: {shade}; }}
        """)
