"""The kinds of report file. Each loads its libraries when first used."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from elicitor.progress import Progress, part_of
from elicitor.reporting.document import Document


class Format(NamedTuple):
    title: str
    suffixes: tuple[str, ...]
    render: Callable[[Document, Progress], bytes]


def as_pdf(document: Document, progress: Progress) -> bytes:
    from elicitor.reporting.pages.bookmarks import with_bookmarks
    from elicitor.reporting.pages.painting import to_pdf
    from elicitor.reporting.pages.typeset import typeset

    pages = typeset(document, part_of(progress, 0, 0.4))
    return with_bookmarks(to_pdf(pages, part_of(progress, 0.4, 0.95)), pages)


def as_word(document: Document, progress: Progress) -> bytes:
    from elicitor.reporting.pages.fonts import Fonts
    from elicitor.reporting.pages.painting import to_png
    from elicitor.reporting.word import to_word

    return to_word(document, partial(to_png, Fonts()), progress)


def as_html(document: Document, progress: Progress) -> bytes:
    from elicitor.reporting.html import to_html

    return to_html(document, progress)


FORMATS = (
    Format("PDF", (".pdf",), as_pdf),
    Format("Word", (".docx",), as_word),
    Format("HTML", (".html", ".htm"), as_html),
)
