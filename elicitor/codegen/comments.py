"""Any text as line comments that it cannot escape from."""

import re
import textwrap

from elicitor.numerals import one_line

_WIDTH = 92
# Python reads "coding:" near the top of a file as an instruction, even in a comment.
_CODING = re.compile("coding(?=[:=])")


def commented(marker: str, *paragraphs: str) -> list[str]:
    lines = []
    for paragraph in filter(None, paragraphs):
        text = _CODING.sub("coding ", one_line(paragraph)).rstrip()
        lines += [text] if len(text) <= _WIDTH else _wrapped(text)
    return [f"{marker} {line}" for line in lines if line]


def _wrapped(text: str) -> list[str]:
    return textwrap.wrap(text, _WIDTH, subsequent_indent="  ", break_on_hyphens=False)
