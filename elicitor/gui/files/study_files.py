"""The File menu's commands. Each returns whether it went ahead, and explains a failure itself."""

import json
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from elicitor.errors import ElicitorError, located
from elicitor.gui import preferences
from elicitor.gui.files import questions, recovery
from elicitor.gui.files.locks import Lock
from elicitor.gui.files.recovery import Autosave, Recoverable
from elicitor.gui.files.waiting import busy_pointer, meanwhile, wait_for
from elicitor.gui.focus import finish_typing
from elicitor.gui.session import Session
from elicitor.gui.widgets import ask_open, ask_save
from elicitor.storage import is_read_only, read_bytes
from elicitor.study import file
from elicitor.study.autosave import Origin, replay
from elicitor.study.editor import Change, Editor
from elicitor.study.model import Study

T = TypeVar("T")

_KINDS = {"Elicitor study": (file.SUFFIX,)}
_MOST_RECENT = 8


class StudyFiles(QObject):
    #: The path, whether there are unsaved changes, or one of the lists may have changed.
    changed = Signal()

    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__(window)
        self._session, self._window = session, window
        self._origin, self._saved = Origin(), 0
        self._lock: Lock | None = None
        self._editor = session.editor
        self._autosave = Autosave(self._editor, self._origin, 0)
        self._autosave_works = True
        #: Whether a save is under way. Edits go on meanwhile, and count as unsaved.
        self.saving = False
        session.committed.connect(self._record)
        session.drafted.connect(lambda *draft: self._record(draft))
        session.loaded.connect(self._follow_session)

    @property
    def path(self) -> Path | None:
        return Path(self._origin.path) if self._origin.path else None

    @property
    def modified(self) -> bool:
        return len(self._editor.history) != self._saved

    def recent(self) -> list[Path]:
        try:
            paths = [Path(each) for each in json.loads(preferences.recall("recent", "[]"))]
            return [path for path in paths if path.is_file()]
        except (ValueError, TypeError, OSError):
            return []

    def recoverable(self) -> list[Recoverable]:
        return recovery.find_recoverable()

    def new(self) -> bool:
        if not self._may_leave():
            return False
        self._adopt(Editor(Study()), Origin())
        return True

    def open(self, path: Path | None = None) -> bool:
        if not (path := path or ask_open(self._window, "Open a study", _KINDS)):
            return False
        unsaved = self.recoverable()
        for lost in unsaved:
            if lost.path == path.resolve():
                choice = questions.ask(
                    self._window,
                    f"Recover your unsaved changes to {path.name}?",
                    f"Elicitor stopped before they were saved, on {lost.time:%d %B at %H:%M}.",
                    "Recover",
                    "Open as last saved",
                )
                if choice != "Open as last saved":
                    return bool(choice) and self.recover(lost)
                break
        reminder = (
            f"“{unsaved[0].title}” has unsaved work. To recover it, choose File → New."
            if unsaved
            else ""
        )
        return self._attempt(lambda: self._open(path, as_copy=False, reminder=reminder))

    def open_example(self, path: Path) -> bool:
        """Open a copy that has no file yet."""
        return self._attempt(lambda: self._open(path, as_copy=True))

    def recover(self, lost: Recoverable) -> bool:
        return self._may_leave() and self._attempt(lambda: self._recover(lost))

    def discard(self, lost: Recoverable) -> None:
        recovery.discard(lost.journal)
        self.changed.emit()

    def save(self) -> bool:
        finish_typing()
        if self._still_saving():
            return False
        if not (path := self.path):
            return self.save_as()
        editor = self._editor
        changed = self._while_saving(lambda: self._changed_on_disk(path))
        if editor is not self._editor:
            return False
        if changed:
            choice = questions.ask(
                self._window,
                f"{path.name} has changed on disk since you opened it.",
                "Save your version under another name to keep both.",
                "Save as…",
                "Replace it",
            )
            if choice != "Replace it":
                return bool(choice) and self.save_as()
        return self._attempt(lambda: self._write(path))

    def save_as(self, path: Path | None = None) -> bool:
        finish_typing()
        if self._still_saving():
            return False
        study = self._editor.study
        name = self.path.stem if self.path else study.title or study.quantities[0].name
        chosen = path or ask_save(self._window, "Save the study", name, _KINDS)
        return chosen is not None and self._attempt(lambda: self._write(chosen.resolve()))

    def can_close(self) -> bool:
        """Offer to save. If the window may close, let go of the file and the autosave."""
        if not self._may_leave():
            return False
        self._autosave.close()
        self._hold(None)
        self._saved = len(self._editor.history)
        return True

    def _may_leave(self) -> bool:
        finish_typing()
        if self._still_saving():
            return False
        if not self.modified:
            return True
        name = self.path.name if self.path else "this study"
        choice = questions.ask(
            self._window,
            f"Save your changes to {name}?",
            "They will be lost if you do not.",
            "Save",
            "Don’t save",
        )
        # Anything that was edited during the save is still to be asked about.
        return self.save() and self._may_leave() if choice == "Save" else bool(choice)

    def _still_saving(self) -> bool:
        if self.saving:
            self._session.notify("The study is still being saved. Try again in a moment.")
        return self.saving

    def _while_saving(self, job: Callable[[], T]) -> T:
        self.saving = True
        self.changed.emit()
        try:
            return meanwhile(job)
        finally:
            self.saving = False
            self.changed.emit()

    def _open(self, path: Path, *, as_copy: bool, reminder: str = "") -> bool:
        # Read first, so that a bad file costs nothing of the study that is open.
        read, before = (
            wait_for(self._window, "Opening the study…", lambda: _read(path)),
            self._origin,
        )
        if not (read and self._may_leave()):
            return False
        # The study that was open may just have been saved to this very file.
        editor, origin = (
            _read(path) if self._origin != before and self.path == path.resolve() else read
        )
        self._adopt(editor, Origin() if as_copy else origin, warning=reminder)
        return True

    def _recover(self, lost: Recoverable) -> bool:
        with busy_pointer():
            editor, origin, unsaved_changes = replay(lost.journal)
        self._adopt(editor, origin, unsaved_changes)
        if self._autosave_works:
            self.discard(lost)
        return True

    def _adopt(
        self, editor: Editor, origin: Origin, unsaved_changes: int = 0, warning: str = ""
    ) -> None:
        self._hold(None)
        if origin.path:
            path = Path(origin.path)
            self._hold(lock := Lock(path))
            self._remember(path)
            if lock.taken:
                origin = Origin()
                warning = (
                    f"{path.name} is already open in another window, so this is a copy. "
                    "Saving it asks for a new name."
                )
            elif not lock.held or is_read_only(path):
                warning = f"{path.name} or its folder cannot be written to: it is read-only, or "
                warning += "the disk is full. Use Save As to keep any changes."
        self._editor = editor
        self._restart(origin, len(editor.history) - unsaved_changes)
        self._session.load(editor)
        if editor.study.questionnaire:
            self._session.view_requested.emit("Interview")
        if warning:
            self._session.notify(warning)

    def _write(self, path: Path) -> bool:
        ours = self._lock if path == self.path and self._lock and self._lock.held else None
        lock = ours or Lock(path)
        if lock.taken:
            raise ElicitorError(
                f"{path} was not saved: it is open in another window. Choose another name."
            )
        editor = self._editor
        study, history = editor.study, tuple(editor.history)
        try:
            checksum = self._while_saving(lambda: zlib.crc32(file.save(path, study, history)))
        except ElicitorError as error:
            if not ours:
                lock.release()
            raise ElicitorError(f"{error} Your work is still open here.") from None
        self._remember(path)
        if editor is not self._editor:
            # An import has taken this study's place meanwhile.
            lock.release()
            return True
        self._hold(lock)
        self._origin, self._saved = Origin(str(path), checksum), len(history)
        self._journal(lambda: self._autosave.mark_saved(self._origin, self._saved))
        return True

    def _changed_on_disk(self, path: Path) -> bool:
        try:
            data = read_bytes(path, file.LARGEST_FILE)
            if zlib.crc32(data) == self._origin.checksum:
                return False
            # After a crash at the very end of a save, the file holds some of these same edits.
            theirs = list(file.decode(data).history)
            return len(theirs) <= self._saved or theirs != self._editor.history[: len(theirs)]
        except ElicitorError:
            return path.exists()

    def _follow_session(self) -> None:
        """Take on a study that came from elsewhere, such as an import."""
        if self._session.editor is not self._editor:
            self._editor = self._session.editor
            self._hold(None)
            self._restart(Origin(), 0, keep_unsaved=True)

    def _restart(self, origin: Origin, saved: int, *, keep_unsaved: bool = False) -> None:
        self._autosave.close(keep=keep_unsaved)
        self._origin, self._saved = origin, saved
        self._autosave = Autosave(self._editor, origin, saved)
        # The journal's slow first write comes now, so that the first edit has no pause.
        if self.modified or self._editor.study != Study():
            self._record()
        self.changed.emit()

    def _record(self, draft: tuple[Study, Change] | None = None) -> None:
        self._journal(lambda: self._autosave.record(draft))

    def _journal(self, write: Callable[[], object]) -> None:
        self._autosave_works = True
        try:
            write()
        except ElicitorError as error:
            self._autosave_works = False
            message = f"Autosave has stopped, so save the study yourself. {error}"
            # The window clears its message on each edit, so this one must come after.
            QTimer.singleShot(0, self, lambda: self._session.notify(message))
        self.changed.emit()

    def _hold(self, lock: Lock | None) -> None:
        if self._lock and self._lock is not lock:
            self._lock.release()
        self._lock = lock

    def _remember(self, path: Path) -> None:
        paths = [path, *(each for each in self.recent() if each != path)]
        preferences.remember("recent", json.dumps([str(each) for each in paths[:_MOST_RECENT]]))

    def _attempt(self, action: Callable[[], bool]) -> bool:
        try:
            return action()
        except ElicitorError as error:
            self._session.notify(str(error))
            return False


def _read(path: Path) -> tuple[Editor, Origin]:
    data = read_bytes(path, file.LARGEST_FILE)
    with located(str(path)):
        document = file.decode(data)
    return Editor(document.study, document.history), Origin(str(path.resolve()), zlib.crc32(data))
