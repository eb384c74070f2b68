"""Bytes to text. An 8-bit file does not say which alphabet it is in."""

import re
from collections.abc import Iterable

from elicitor.errors import ElicitorError

WESTERN = "cp1252"
CODE_PAGES = {
    WESTERN: "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp932": "Japanese",
    "gb18030": "Simplified Chinese",
    "cp949": "Korean",
    "big5hkscs": "Traditional Chinese",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1257": "Baltic",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "mac_roman": "Macintosh",
}
#: Those that are offered, by Python's name. A layout may name any other.
ENCODINGS = {"utf_8": "UTF-8", "utf_16": "UTF-16"} | CODE_PAGES
#: Those that a file is taken to be in, unless it is told otherwise. Latin-1 takes the five bytes
#: that Windows-1252 lacks.
_USUAL = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", WESTERN, "latin_1"]


def decode(content: bytes, name: str, encoding: str | None = None) -> tuple[str, str]:
    """The text, and the encoding that gave it."""
    used = encoding or next(iter(guessed_encodings(content, _USUAL)), "")
    try:
        return content.decode(used).lstrip("\ufeff").replace("\0", " "), used
    except (UnicodeError, LookupError):
        raise ElicitorError(
            f"{name} is not text in the encoding “{encoding:.40}”. "
            f"Choose another, such as {', '.join(list(ENCODINGS)[:6])}."
            if encoding
            else f"{name} is not text in UTF-8, UTF-16 or Windows-1252. "
            "Save it again as “CSV UTF-8” or as a workbook."
        ) from None


def guessed_encodings(content: bytes, encodings: Iterable[str]) -> dict[str, float]:
    """A score for each of the `encodings` that `content` could be in, with the likeliest first."""
    import chardet

    # Old programs leave a few NULs and Ctrl-Zs, and Japanese e-mail escapes. It is still text.
    if content.count(0) <= len(content) / 20:
        content = content.translate(None, b"\0\x1a\x1b")
    guesses = chardet.detect_all(
        content,
        ignore_threshold=True,
        max_bytes=len(content) + 1,
        compat_names=False,
        include_encodings=encodings,
        no_match_encoding=None,
    )
    return {g["encoding"].replace("-", "_"): g["confidence"] for g in guesses if g["encoding"]}


def accented_words(text: str) -> list[str]:
    """The first few different words that are not ASCII."""
    lines = (line for line in text.splitlines() if not line.isascii())
    words: dict[str, None] = {}
    for line in lines:
        words |= {w: None for w in re.findall(r"[A-Za-z\x80-\U0010ffff]+", line) if not w.isascii()}
        if len(words) > 200:
            break
    return list(words)
