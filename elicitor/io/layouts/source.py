"""A file or pasted text, and the questions that come before its columns."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Self, TypeVar

from elicitor.errors import ElicitorError
from elicitor.io.layouts.inquiry import Inquiry
from elicitor.io.layouts.layout import IGNORE, Layout, LayoutLike, by_key
from elicitor.io.tables import Table, name_key, parse_table
from elicitor.io.tables.decoding import (
    CODE_PAGES,
    WESTERN,
    accented_words,
    decode,
    guessed_encodings,
)
from elicitor.io.tables.limits import MOST_BYTES
from elicitor.io.tables.reader import filled, is_workbook, parse_sheets
from elicitor.storage import FilePath, as_path, read_bytes

T = TypeVar("T")

_MOST_READINGS = 3

#: How much likelier another alphabet must be than Western European, for it to be asked about.
_CLEARLY_LIKELIER = 1.1
#: The code pages whose text may pass for Western. The others give words that are plainly misspelt.
_LOOK_WESTERN = (WESTERN, "cp1250", "cp1254", "cp1257", "cp932")
#: Words such as Èâàíîâ, £ukasz, Þahin and JosŽ are always asked about: one barely moves a score.
_MISSPELT = re.compile(
    r"[¡-ÿ]{3}|[£¥¯³¹ƒ‰‡][a-z]{2}|[ðþýÞÝ]|[A-Za-z][ŽŸŒ‡¿‹›˜¾\x8f]"
    r"|(?i:[b-df-hj-np-tv-z]š[b-df-hj-np-tv-z])|[a-z]Š"
)


class Source:
    """What is read. Its tables are kept, so a preview reads it again quickly."""

    def __init__(self, name: str, content: bytes | str, path: Path | None = None) -> None:
        self.name, self.content, self.path = name, content, path
        self._tables: dict[tuple[str | None, str | None], tuple[Table, ...]] = {}

    @classmethod
    def file(cls, path: FilePath) -> Self:
        file = as_path(path)
        return cls(file.name, read_bytes(file, MOST_BYTES), file)

    @classmethod
    def pasted(cls, text: str) -> Self:
        return cls("The pasted text", text)

    @property
    def is_workbook(self) -> bool:
        return isinstance(self.content, bytes) and is_workbook(self.content)

    def text(self, inquiry: Inquiry) -> str:
        """Unless it is a workbook."""
        if isinstance(self.content, str):
            return self.content
        text, inquiry.encoding = decode(self.content, self.name, inquiry.layout.encoding)
        words = accented_words(text) if inquiry.encoding in (WESTERN, "iso8859_1") else []
        if inquiry.layout.encoding or not words:
            return text
        if _MISSPELT.search(" ".join(words)) or _suits_another_alphabet(self.content, text):
            inquiry.choose(
                f"{self.name} is not UTF-8, and does not name its encoding. Which is spelt right?",
                ("encoding",),
                _spellings(self.content),
            )
            return self.text(inquiry)
        inquiry.note(
            f"{self.name} is not UTF-8, so it was read as Western European text. If "
            f"“{words[0]:.40}” is misspelt, choose its encoding, or save the file as “CSV UTF-8” "
            "or as a workbook."
        )
        return text

    def tables(self, inquiry: Inquiry) -> list[Table]:
        """The sheets that the layout does not ignore."""
        if isinstance(self.content, bytes) and self.is_workbook:
            if not self._tables:
                self._tables[None, None] = parse_sheets(self.content, self.name)
            names = by_key(inquiry.layout.names)
            sheets = self._tables[None, None]
            kept = tuple(table for table in sheets if names.get(name_key(table.title)) != IGNORE)
            return list(filled(kept, self.name))
        text = self.text(inquiry)
        if (key := (inquiry.encoding, inquiry.layout.separator)) not in self._tables:
            self._tables = {key: filled((parse_table(text, self.name, key[1]),), self.name)}
        (table,) = self._tables[key]
        if not table.could_split:
            return [table]
        left, right = str(table.grid[0][0]).split(",")
        inquiry.choose(
            f"“{left},{right}” could be two columns of whole numbers, or one of decimals. Which?",
            ("separator",),
            {",": f"Two columns: {left} and {right}", ";": f"One column: {left}.{right}"},
        )
        return self.tables(inquiry)


def _suits_another_alphabet(content: bytes, western: str) -> bool:
    scores = guessed_encodings(content, _LOOK_WESTERN)
    clear = [e for e, score in scores.items() if score > _CLEARLY_LIKELIER * scores.get(WESTERN, 0)]
    return bool(clear) and content.decode(clear[0], "replace") != western


def _spellings(content: bytes) -> dict[str, str]:
    """A few words in each code page that can read them. The accented words alone rank these."""
    words = dict.fromkeys(word for word in re.split(rb'[\s,;"]+', content) if not word.isascii())
    scores, spellings = guessed_encodings(b"\n".join(words), CODE_PAGES), {}
    for encoding in sorted(CODE_PAGES, key=lambda each: -scores.get(each, 0)):
        with suppress(UnicodeError):
            shown = " ".join(accented_words(content.decode(encoding))[:3])
            spellings[encoding] = f"{shown:.30}: {CODE_PAGES[encoding]}"
    return spellings


def as_seen(table: Table, inquiry: Inquiry) -> Table:
    """A sheet that is about to be read, once its hidden rows and empty formulas are settled."""
    if table.unsaved and not inquiry.layout.formulas:
        inquiry.choose(
            f"{table.where(*table.unsaved[0])} holds a formula with no saved value. Open the "
            "workbook in a spreadsheet program and save it, or go without such cells.",
            ("formulas",),
            {IGNORE: "Leave those cells empty"},
        )
    if table.hidden and not inquiry.layout.hidden:
        inquiry.choose(
            f"{table.where(min(table.hidden))} is hidden, as an example or a filtered row may be. "
            "Do hidden rows count?",
            ("hidden",),
            {IGNORE: "Leave hidden rows out", "read": "Read them"},
        )
    if not table.hidden or inquiry.layout.hidden == "read":
        return table
    inquiry.notes.append(f"{table.source}: hidden rows left out: {len(table.hidden)}.")
    kept = [index for index, number in enumerate(table.numbers) if number not in table.hidden]
    numbers, grid = [table.numbers[i] for i in kept], [table.grid[i] for i in kept]
    return filled((replace(table, numbers=numbers, grid=grid),), table.source)[0]


Reader = Callable[[Source, Inquiry], T]


def settle(read: Reader[T], source: Source, layout: LayoutLike = None) -> T:
    """What `read` gives, or an `UnsettledError` if it has to ask."""
    inquiry = Inquiry(Layout.of(layout))
    try:
        result = read(source, inquiry)
    except ElicitorError:
        # The fault may follow from an answer that was only assumed.
        if not inquiry.questions:
            raise
    if not inquiry.questions:
        return result
    # An answer can raise another question, and the refusal's layout must settle them all.
    for _ in range(_MOST_READINGS):
        with suppress(ElicitorError):
            read(source, again := Inquiry(inquiry.layout))
        if not again.questions:
            break
        inquiry = Inquiry(again.layout, [*inquiry.questions, *again.questions])
    raise inquiry.refusal(source.name)
