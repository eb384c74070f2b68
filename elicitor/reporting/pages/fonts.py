"""Measures and breaks text with the fonts that this computer has."""

import sys
from functools import cache

from PySide6.QtGui import QFont, QFontDatabase, QFontMetricsF, QTextLayout, QTextOption
from PySide6.QtWidgets import QApplication

from elicitor.errors import ElicitorError
from elicitor.reporting.marks import Face, rough_width

#: Qt sizes fonts in whole pixels, so a point is drawn as this many.
SCALE = 10

_SANS = ["Arial", "Liberation Sans", "Helvetica", "Noto Sans", "DejaVu Sans"]
_FIXED = ["Consolas", "Menlo", "Liberation Mono", "DejaVu Sans Mono", "Courier New"]


class Fonts:
    """Qt's fonts belong to one thread, so each job makes its own."""

    def __init__(self) -> None:
        if not QApplication.instance():
            # Windows and macOS always have a desktop, and only its plug-in knows their fonts.
            desktop = sys.platform in ("win32", "darwin")
            QApplication(["elicitor", *(() if desktop else ("-platform", "offscreen"))])
        if not QFontDatabase.families():
            raise ElicitorError(
                "This computer has no fonts, so it cannot draw pages. Install some, such as the "
                "package fonts-dejavu-core, or write the report as HTML."
            )
        # Caching bound methods would make a cycle, and another thread would then free the fonts.
        self.font = font = cache(_font)
        metrics = cache(lambda face: QFontMetricsF(font(face)))
        self.width = cache(lambda text, face: metrics(face).horizontalAdvance(text) / SCALE)
        self._glyph = cache(lambda character: _shown_as(character, metrics(Face(10))))
        self._wrapping = QTextOption()
        self._wrapping.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)

    def printable(self, text: str) -> str:
        """A character that no font has becomes its code, as an empty box would lose it."""
        return text if text.isascii() else "".join(map(self._glyph, text))

    def lines(self, text: str, face: Face, width: float) -> list[str]:
        if "\n" not in (text := self.printable(text)):
            return self._break(text, face, width)
        parts = text.split("\n")
        return [line for part in parts for line in self._break(part, face, width)]

    def _break(self, text: str, face: Face, width: float) -> list[str]:
        # Measuring costs half as much as breaking, so it is skipped for text that will not fit.
        if rough_width(text, face) < 1.5 * width and self.width(text, face) <= width:
            return [text]
        layout = QTextLayout(text, self.font(face))
        layout.setTextOption(self._wrapping)
        # Qt counts positions in UTF-16 units.
        units, lines = text.encode("utf-16-le"), []
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(width * SCALE)
            start = 2 * line.textStart()
            lines.append(units[start : start + 2 * line.textLength()].decode("utf-16-le").rstrip())
        layout.endLayout()
        return lines


def _font(face: Face) -> QFont:
    font = QFont(_FIXED if face.fixed_width else _SANS)
    hint = QFont.StyleHint.Monospace if face.fixed_width else QFont.StyleHint.SansSerif
    font.setStyleHint(hint)
    font.setPixelSize(round(face.size * SCALE))
    font.setBold(face.bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    # A search of the PDF for "fit" would miss its ligature.
    font.setFeature(QFont.Tag("liga"), 0)
    return font


def _shown_as(character: str, metrics: QFontMetricsF) -> str:
    code = ord(character)
    missing = character.isprintable() and code > 127 and not metrics.inFontUcs4(code)
    return f"[U+{code:04X}]" if missing else character
