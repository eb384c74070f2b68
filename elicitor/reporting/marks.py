"""The few shapes that figures and pages are made of. Lengths are in points, with y downwards."""

import re
from typing import Literal, NamedTuple

from elicitor.numerals import abridged

#: The width of the text, which leaves an inch on each side of US Letter paper.
WIDTH = 468.0

INK = "#1c2530"
GREY = "#56616e"
RULE = "#cfd5dc"
SHADE = "#f1f4f7"
ACCENT = "#14568c"

#: XML cannot hold these, so Word would refuse the whole file.
_UNWRITABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff\ufffe\uffff]")

Point = tuple[float, float]


class Face(NamedTuple):
    size: float
    colour: str = INK
    bold: bool = False
    fixed_width: bool = False


class Text(NamedTuple):
    """One line, with its baseline at `y`."""

    x: float
    y: float
    text: str
    face: Face
    anchor: Literal["start", "middle", "end"] = "start"


class Line(NamedTuple):
    points: list[Point]
    colour: str
    width: float = 0.5
    #: The lengths of dashes and gaps.
    dashes: tuple[float, ...] = ()


class Area(NamedTuple):
    points: list[Point]
    colour: str
    opacity: float = 1


class Dot(NamedTuple):
    x: float
    y: float
    radius: float
    colour: str


class Image(NamedTuple):
    """A PNG or JPEG file, with its top left corner at `x` and `y`."""

    x: float
    y: float
    width: float
    height: float
    data: bytes
    format: str


Mark = Text | Line | Area | Dot | Image


class Drawing(NamedTuple):
    """Marks in a box that is `WIDTH` wide."""

    height: float
    marks: list[Mark]


def writable(text: str) -> str:
    return _UNWRITABLE.sub("\ufffd", text)


def box(left: float, top: float, right: float, bottom: float, colour: str) -> Area:
    return Area([(left, top), (right, top), (right, bottom), (left, bottom)], colour)


def rule(y: float, colour: str = RULE, width: float = 0.5) -> Line:
    return Line([(0, y), (WIDTH, y)], colour, width)


def rough_width(text: str, face: Face) -> float:
    """A generous guess, for formats in which the reader's program chooses the font."""
    wide = 0 if text.isascii() else sum(character >= "\u2e80" for character in text)
    return (len(text) + wide) * face.size * (0.6 if face.bold else 0.56)


def shortened(text: str, face: Face, width: float) -> str:
    """`text` on one line that is roughly no wider than `width`."""
    line = " ".join(text.split())
    excess = rough_width(line, face) / width
    return line if excess <= 1 else abridged(line, int(len(line) / excess))
