"""What each feature adds to the report. Each has a `Contribution` in `reporting.contributions`.

The report runs: the committee's summary, a section for each item, the features' sections, the
method and sign-off, and then appendices that can be left out. Tables also go in a workbook.
The study that these functions get is already anonymous, unless names were asked for.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from elicitor.presentation.parts import Table
from elicitor.reporting.document import Document
from elicitor.study.model import Item, Study


def _nothing(*_: object) -> tuple[()]:
    return ()


class Contribution(NamedTuple):
    #: Lines for the committee's "What it changes": what each is about, and one plain sentence.
    summary: Callable[[Study], Iterable[tuple[str, str]]] = _nothing
    #: Adds to the section of an item or a derived prior, under headings of level 2.
    item: Callable[[Document, Study, Item], object] = _nothing
    #: Adds sections of its own, each under a heading of level 1, or nothing if it has none.
    section: Callable[[Document, Study], object] = _nothing
    #: Sheets for the workbook, named by their titles. A cell that is a number is stored as one.
    tables: Callable[[Study], Iterable[Table]] = _nothing
    #: Paragraphs for "Method", about what this study used.
    method: Callable[[Study], Iterable[str]] = _nothing
