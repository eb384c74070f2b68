"""The journal that holds each finished edit from the moment it is made until the study is saved.

Its lines are JSON: where the study came from, the whole study, then one small step for each edit.
An edit therefore costs the same in a study of any size, and a torn last line loses only itself.
"""

import os
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from elicitor.errors import ElicitorError, located
from elicitor.storage import read_bytes, why_not_written, write_bytes
from elicitor.study import file
from elicitor.study.editor import Change, Editor
from elicitor.study.model import Quantity, Study

_FLUSHER = ThreadPoolExecutor(1, thread_name_prefix="autosave")


class Origin(msgspec.Struct, frozen=True):
    """The file that the study belongs to, if any, and a checksum of it as last seen."""

    path: str | None = None
    checksum: int = 0


class _Start(msgspec.Struct, frozen=True):
    origin: Origin
    #: The length of the history that is safely in a file.
    saved: int


class _Step(msgspec.Struct, frozen=True, omit_defaults=True):
    changes: tuple[Change, ...]
    #: The study without its quantities, if any of the rest changed.
    rest: Study | None
    #: `quantities` take the place of those from the first index up to the second.
    span: tuple[int, int]
    quantities: tuple[Quantity, ...]
    #: If set, the only quantity holds just the responses that take the place of these.
    responses: tuple[int, int] | None = None
    #: Text that was still being typed. It counts only as the journal's last line.
    draft: bool = False
    #: If set, the study has since been saved, and this takes the place of the first line.
    start: _Start | None = None


class Recovered(NamedTuple):
    editor: Editor
    origin: Origin
    unsaved_changes: int


class Journal:
    """Follows `editor`, the first `saved` changes of whose history are already in a file."""

    def __init__(self, path: Path, editor: Editor, origin: Origin, saved: int) -> None:
        self.path = path
        self._editor = editor
        self._start = _Start(origin, saved)
        self._written: Study | None = None
        self._length = 0
        self._flush: Future[None] | None = None

    def record(self) -> None:
        """Bring the journal up to date. After a failure, the next call writes it afresh."""
        study, history = self._editor.study, self._editor.history
        before, self._written = self._written, None
        if before is None or not self.path.exists():
            self._wait()
            lines = (file.serialise(self._start), file.encode(study, history), b"")
            write_bytes(self.path, b"\n".join(lines))
        elif study is not before or len(history) > self._length:
            self._append(_step(before, study, history[self._length :]))
        self._written, self._length = study, len(history)

    def record_draft(self, study: Study, change: Change) -> None:
        """Keep an edit that is not finished, until the next line takes its place."""
        self.record()
        step = replace(_step(self._editor.study, study, [change]), draft=True)
        self._append(step)

    def mark_saved(self, origin: Origin, saved: int) -> None:
        """Note a save in one line, since writing a large study afresh would pause the window."""
        self._start = _Start(origin, saved)
        self.record()
        self._append(_Step((), None, (0, 0), (), start=self._start))

    def delete(self) -> None:
        self._wait()
        with suppress(OSError):
            self.path.unlink()

    def _append(self, step: _Step) -> None:
        # If this fails, nothing is known of what the journal holds.
        written, self._written = self._written, None
        line = file.serialise(step)
        try:
            with self.path.open("ab") as journal:
                journal.write(line + b"\n")
        except OSError as error:
            raise ElicitorError(f"{self.path} was not saved: {why_not_written(error)}") from None
        self._written = written
        # The line already survives a crash. Surviving a power cut takes longer, so nobody waits.
        if self._flush:
            self._flush.cancel()
        self._flush = _FLUSHER.submit(self._flush_to_disk)

    def _flush_to_disk(self) -> None:
        with suppress(OSError), self.path.open("r+b") as journal:
            os.fsync(journal.fileno())

    def _wait(self) -> None:
        # Windows neither replaces nor deletes a file that is open.
        if self._flush:
            wait([self._flush])


def replay(path: Path) -> Recovered:
    """The study as it was after the last edit that reached the journal whole."""
    lines = read_bytes(path, 4 * file.LARGEST_FILE).split(b"\n")
    with located(str(path)):
        try:
            if file.version_of(lines[1]) == 1:
                lines = [lines[0], _replayed_version_1(lines[1:])]
            start, document = file.parse(lines[0], _Start), file.decode(lines[1])
        except (msgspec.MsgspecError, UnicodeError, IndexError):
            raise ElicitorError("This autosave is damaged. Open the saved study.") from None
    study, history = document.study, list(document.history)
    step = None
    with suppress(msgspec.MsgspecError, UnicodeError):
        for line in lines[2:]:
            if not (step := file.parse(line, _Step)).draft:
                study = _apply(study, step)
                history += step.changes
                start = step.start or start
    editor = Editor(study, history)
    if step and step.draft:
        with suppress(ElicitorError):
            editor.commit(_apply(study, step), step.changes[0].what, step.changes[0].slot)
    return Recovered(editor, start.origin, len(editor.history) - start.saved)


def _replayed_version_1(lines: list[bytes]) -> bytes:
    """Its edits were made to a version 1 study, so they come before the migration."""
    from elicitor.study.migrations.version_1 import apply_step

    document = msgspec.json.decode(lines[0])
    with suppress(msgspec.MsgspecError, UnicodeError, LookupError, TypeError, AttributeError):
        for line in lines[1:]:
            apply_step(document, msgspec.json.decode(line))
    return file.serialise(document)


def _step(before: Study, after: Study, changes: Sequence[Change]) -> _Step:
    rest = replace(after, quantities=())
    changed_rest = None if rest == replace(before, quantities=()) else rest
    start, stop, end = _difference(before.quantities, after.quantities)
    quantities, span = after.quantities[start:end], None
    if stop == end == start + 1:
        new = quantities[0]
        first, last, until = _difference(before.quantities[start].responses, new.responses)
        quantities, span = (replace(new, responses=new.responses[first:until]),), (first, last)
    return _Step(tuple(changes), changed_rest, (start, stop), quantities, span)


def _apply(study: Study, step: _Step) -> Study:
    (start, stop), quantities = step.span, step.quantities
    if step.responses:
        (first, last), old, new = step.responses, study.quantities[start].responses, quantities[0]
        quantities = (replace(new, responses=old[:first] + new.responses + old[last:]),)
    return replace(
        step.rest or study,
        quantities=study.quantities[:start] + quantities + study.quantities[stop:],
    )


def _difference(old: Sequence[object], new: Sequence[object]) -> tuple[int, int, int]:
    """Where the two first differ, and where the difference ends in `old` and in `new`."""
    start, stop, end = 0, len(old), len(new)
    while start < min(stop, end) and old[start] is new[start]:
        start += 1
    while start < min(stop, end) and old[stop - 1] is new[end - 1]:
        stop, end = stop - 1, end - 1
    return start, stop, end
