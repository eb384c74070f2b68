"""The `.elicit` file: a study and its history as versioned JSON."""

import json
from collections.abc import Sequence
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from elicitor.distributions.codec import decode_prior
from elicitor.errors import ElicitorError, located
from elicitor.storage import FilePath, read_bytes, write_bytes
from elicitor.study import letters
from elicitor.study.editor import Change
from elicitor.study.integrity import check_study, check_times
from elicitor.study.model import Quantity, Study
from elicitor.version import __version__

SUFFIX = ".elicit"
FORMAT = "elicitor-study"
VERSION = 2
LARGEST_FILE = 500_000_000
_LARGEST_INDENTED = 1_000_000
_CHANGES_AT_ONCE = 1000

T = TypeVar("T")


class _Heading(msgspec.Struct, frozen=True):
    """What every version of the format starts with."""

    format: str
    version: int
    written_by: str = "Elicitor"


class Document(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    format: str
    version: int
    written_by: str
    study: Study
    history: tuple[Change, ...] = ()


def load(path: FilePath) -> Document:
    data = read_bytes(path, LARGEST_FILE)
    with located(str(path)):
        return decode(data)


def save(path: FilePath, study: Study, history: Sequence[Change] = ()) -> bytes:
    """Write the file, whole or not at all, and return what was written."""
    with located(f"{path} was not saved"):
        pieces = _Pieces(study, history)
        data = pieces.joined()
        if len(data) > LARGEST_FILE:
            raise ElicitorError(f"it would pass the limit of {LARGEST_FILE / 1e6:g} MB. Split it.")
        try:
            # A file that would not open again must never replace one that does.
            pieces.read_back()
            check_study(study)
        except msgspec.MsgspecError as error:
            raise ElicitorError(f"{error}. Undo the change that set this value.") from None
    if len(data) < _LARGEST_INDENTED:
        data = msgspec.json.format(data, indent=1) + b"\n"
    write_bytes(path, data)
    return data


def encode(study: Study, history: Sequence[Change] = ()) -> bytes:
    """The file's contents on one line."""
    return _Pieces(study, history).joined()


class _Pieces:
    """A document that is written and read a little at a time.

    msgspec holds the interpreter for the whole of a call, so one long call on any thread would
    pause the window.
    """

    def __init__(self, study: Study, history: Sequence[Change]) -> None:
        letters.fix(study)
        self._study = study
        self._quantities = [serialise(each) for each in study.quantities]
        starts = range(0, len(history), _CHANGES_AT_ONCE)
        self._changes = [serialise(history[start : start + _CHANGES_AT_ONCE]) for start in starts]

    def joined(self) -> bytes:
        # Each run of changes stands in the list without its brackets.
        history: Any = [msgspec.Raw(memoryview(each)[1:-1]) for each in self._changes]
        study = replace(self._study, quantities=tuple(map(msgspec.Raw, self._quantities)))
        return serialise(Document(FORMAT, VERSION, f"Elicitor {__version__}", study, history))

    def read_back(self) -> None:
        """Each piece is dropped at once, or collecting them all would pause the window too."""
        for changes in self._changes:
            parse(changes, tuple[Change, ...])
        for quantity in self._quantities:
            parse(quantity, Quantity)
        parse(serialise(replace(self._study, quantities=())), Study)


def decode(data: bytes) -> Document:
    text: bytes | str = data
    try:
        if (encoding := json.detect_encoding(data)) != "utf-8":
            text = data.decode(encoding)
        if version_of(text) == 1:
            document = _upgraded(text)
        else:
            document = parse(text, Document)
            check_study(document.study)
        check_times(change.time for change in document.history)
    except (ValueError, msgspec.MsgspecError, RecursionError) as error:
        _check_heading(text)
        fault = "It nests too deeply" if isinstance(error, RecursionError) else str(error)
        raise ElicitorError(
            f"This study is damaged, and was left as it is. {fault.rstrip('.'):.300}. "
            "Open a backup, or repair it in a text editor and save it as UTF-8."
        ) from None
    if (document.format, document.version) != (FORMAT, VERSION):
        _check_heading(text)
    return document


def _upgraded(text: bytes | str) -> Document:
    from elicitor.study.migrations import version_1

    plain = msgspec.json.decode(text)
    for step in version_1.STEPS:
        step(plain)
    document = msgspec.convert(plain, Document, dec_hook=decode_prior)
    check_study(document.study)
    study = version_1.store_priors(document.study)
    return replace(document, version=VERSION, study=study)


def version_of(text: bytes | str) -> int:
    """The format that a study was saved in."""
    return parse(text, _Heading).version


def serialise(value: object) -> bytes:
    try:
        return msgspec.json.encode(value, enc_hook=float)
    except (TypeError, ValueError) as error:
        raise ElicitorError(f"The study holds something that cannot be stored: {error}.") from None


def parse(text: bytes | str, kind: type[T]) -> T:
    result: T = _decoder(kind).decode(text)  # type: ignore[arg-type]
    return result


@cache
def _decoder(kind: type) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind, dec_hook=decode_prior)


def _check_heading(text: bytes | str) -> None:
    """Tell another kind of file, or a newer study, from a damaged one."""
    try:
        heading = parse(text, _Heading)
    except (ValueError, msgspec.MsgspecError, RecursionError):
        if FORMAT in str(text[:200]):
            return
        heading = _Heading("", 0, "")
    if not text.strip():
        raise ElicitorError("This file is empty. Open a backup, or copy the file again.")
    if heading.format != FORMAT or heading.version < 1:
        raise ElicitorError(
            "This is not an Elicitor study, or its start is damaged. Choose a file that Elicitor "
            "saved. To bring in a table, import it."
        )
    if heading.version > VERSION:
        raise ElicitorError(
            f"This study was saved by a newer version ({heading.written_by:.40}, file format "
            f"{heading.version}), and was left as it is. Update Elicitor to open it."
        )
