"""Our own mixture specification, which holds any prior exactly."""

import re
from abc import abstractmethod

import msgspec

from elicitor.codegen.names import Naming
from elicitor.codegen.script import Item, Node, Script
from elicitor.codegen.specification import FORMAT, VERSION, Entry, Specification
from elicitor.numerals import one_line


class NotesScript(Script):
    """A target that is not code, whose comments are kept as plain notes."""

    has_whole = False

    def comment(self, *paragraphs: str) -> None:
        self.lines += map(one_line, filter(None, paragraphs))

    background = comment

    def head(self, *paragraphs: str) -> None:
        self.heading += map(one_line, filter(None, paragraphs))

    def gap(self) -> None:
        self.lines = []


class JsonScript(NotesScript):
    suffix = ".json"
    lexer = "json"

    @abstractmethod
    def document(self) -> object: ...

    def text(self) -> str:
        text = msgspec.json.format(msgspec.json.encode(self.document()), indent=2).decode()
        # A list of numbers reads better on one line.
        return (
            re.sub(
                r"\[\n[-+\d.eE,\s]*\]", lambda found: f"[{' '.join(found[0][1:-1].split())}]", text
            )
            + "\n"
        )


class Json(JsonScript):
    key = "json"
    title = "JSON"
    usage = "Elicitor's own specification. It holds any prior exactly, and can be read back."
    naming = Naming(re.compile(".+"), frozenset(), separator=" ", longest=10_000)

    def __init__(self, whole: bool = False) -> None:
        super().__init__(whole)
        self._entries: list[Entry] = []

    def add(self, item: Item, name: str | None = None) -> str:
        name, notes = name or self.names.claim(item.name), tuple(map(one_line, item.all_notes))
        scale = item.model_scale
        entry = Entry(
            name=one_line(name),
            notes=notes,
            model_scale=scale.key if scale else None,
            prior=item.prior,
        )
        self._entries.append(entry)
        return name

    def define(self, node: Node) -> None:
        raise NotImplementedError("A specification keeps each prior as it is.")

    def document(self) -> object:
        notes, entries = tuple(self.heading), tuple(self._entries)
        return Specification(format=FORMAT, version=VERSION, notes=notes, quantities=entries)
