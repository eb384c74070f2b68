"""The pages of docs/, as the simple HTML that Qt shows."""

import re
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from markdown_it import MarkdownIt
from markdown_it.token import Token

from elicitor.locate import resource

#: docs/ lies beside resources/, both in a checkout and when installed.
FOLDER = resource().parent / "docs"

#: Pages not named here follow in alphabetical order.
_READING_ORDER = (
    "first-prior", "install", "answers", "interviews", "questionnaires", "tables", "panels",
    "related", "updating", "prediction", "mixtures", "analyst-priors", "meta-analysis", "trials",
    "bayesian-trials", "survival", "formulas", "exports", "reports", "record", "shelf-and-rbest",
    "api", "fitting", "sample-size", "export-method", "file-format", "performance", "architecture",
)  # fmt: skip


class Page(NamedTuple):
    path: Path
    title: str
    text: str


def pages() -> list[Page]:
    rank = {name: place for place, name in enumerate(_READING_ORDER)}
    paths = sorted(FOLDER.glob("*.md"), key=lambda p: (rank.get(p.stem, len(rank)), p.stem))
    texts = (path.read_text(encoding="utf-8") for path in paths)
    return [
        Page(path, text.partition("\n")[0].lstrip("# ").replace("`", ""), text)
        for path, text in zip(paths, texts, strict=True)
    ]


def to_html(markdown: str) -> str:
    """Headings get the anchors that GitHub gives them, so that one link works in both places."""
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = parser.parse(markdown)
    for before, token in pairwise(tokens):
        if before.type == "heading_open":
            before.attrSet("id", re.sub(r"[^\w -]", "", token.content.lower()).replace(" ", "-"))
        if token.type == "fence":
            token.content = token.content.rstrip("\n")
        _unlink_missing(token.children or [])
    return str(parser.renderer.render(tokens, parser.options, {}))


def _unlink_missing(inline: list[Token]) -> None:
    """Links to files that only a checkout has, such as source code, become plain text."""
    missing = False
    for token in inline:
        if token.type == "link_open":
            url = urlsplit(str(token.attrs["href"]))
            outside = Path(url.path).suffix != ".md" or url.path.startswith("..")
            missing = not url.scheme and bool(url.path) and outside
        if token.type in ("link_open", "link_close"):
            token.hidden = missing
