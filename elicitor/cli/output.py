"""Printing text from users' files, which may hold codes that a terminal would obey."""

import sys

from elicitor.numerals import one_line


def printable(text: str) -> str:
    """`text` with its line breaks, but nothing else that is invisible."""
    return "\n".join(map(one_line, text.split("\n")))


def warn(text: str) -> None:
    print(printable(text), file=sys.stderr)


def note(remark: object) -> None:
    warn(f"elicitor: note: {one_line(str(remark))}")
