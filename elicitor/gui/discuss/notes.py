"""Notes that are corrected where the names in them are hidden."""

from collections.abc import Iterable

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QKeyEvent, QTextCharFormat, QTextCursor, QTextFormat

from elicitor.gui.focus import confirms
from elicitor.gui.session import Session
from elicitor.gui.study.commands import take_notes
from elicitor.gui.widgets import NotesField, Notice
from elicitor.presentation.panel.room import Stretch, notes_in_stretches

#: Marks are numbered from here by their object type, which text typed beside one does not inherit.
_FIRST_MARK = QTextFormat.ObjectTypes.UserObject.value


class RoomNotes(NotesField):
    """Each mark carries the words that it hides, wherever it is moved, until it is all deleted."""

    def __init__(self, session: Session, notice: Notice) -> None:
        super().__init__("Notes", self._store, notice, "What was said, for the record")
        self._session = session
        #: The item whose notes are on show, which may no longer be the selected one.
        self._item_id = ""
        self._stored: list[Stretch] = []
        self._copied: list[Stretch] = []
        #: What each mark hides, by its number.
        self._hidden: list[str] = []

    def refresh(self) -> None:
        study, item = self._session.study, self._session.item
        self._item_id, before = item.id, self._stored
        self._stored = notes_in_stretches(study, item)
        if self._stored != before:
            self.show_text(item.discussion, afresh=self._stored != self._stretches())

    def commit(self) -> None:
        super().commit()
        # A name that was typed over its own mark changes nothing in the study.
        if self._stored != self._stretches() and self._read() == self._stored_text:
            self.show_text(self._stored_text, afresh=True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if confirms(event):
            self.commit()  # A name that was typed leaves the screen.

    def createMimeDataFromSelection(self) -> QMimeData:
        """The clipboard gets the marks alone."""
        cursor = self.textCursor()
        self._copied = self._stretches(slice(cursor.selectionStart(), cursor.selectionEnd()))
        return super().createMimeDataFromSelection()

    def insertFromMimeData(self, source: QMimeData) -> None:
        own = source.text() == "".join(each.shown for each in self._copied)
        self._insert(self._copied if own else [Stretch(source.text(), source.text())])
        self.ensureCursorVisible()

    @property
    def _stored_text(self) -> str:
        return "".join(each.stored for each in self._stored)

    def _read(self) -> str:
        return "".join(each.stored for each in self._stretches())

    def _write(self, text: str) -> None:
        self.clear()
        self._hidden.clear()
        self._insert(self._stored)
        self.moveCursor(QTextCursor.MoveOperation.Start)
        self.document().clearUndoRedoStacks()
        self.document().setModified(False)

    def _insert(self, stretches: Iterable[Stretch]) -> None:
        cursor = self.textCursor()
        cursor.beginEditBlock()
        for shown, stored in stretches:
            style = QTextCharFormat()
            if shown != stored:
                style.setObjectType(_FIRST_MARK + len(self._hidden))
                self._hidden.append(stored)
            cursor.insertText(shown, style)
        cursor.endEditBlock()

    def _stretches(self, within: slice | None = None) -> list[Stretch]:
        """What is in the field, or `within` two of its positions."""
        document, found = self.document(), list[Stretch]()
        start, stop, _ = (within or slice(None)).indices(document.characterCount() - 1)
        cursor, unread = QTextCursor(document), dict(enumerate(self._hidden, _FIRST_MARK))

        def read(up_to: int) -> str:
            cursor.clearSelection()
            cursor.setPosition(min(max(up_to, start), stop), QTextCursor.MoveMode.KeepAnchor)
            return cursor.selection().toPlainText()

        cursor.setPosition(start)
        for block in map(document.findBlockByNumber, range(document.blockCount())):
            for run in block.textFormats():
                if (mark := run.format.objectType()) >= _FIRST_MARK:
                    plain = read(place := block.position() + run.start)
                    shown = read(place + run.length)
                    # A mark that has been split by typing still stands for its words once.
                    found += [Stretch(plain, plain), Stretch(shown, shown and unread.pop(mark, ""))]
        plain = read(stop)
        return [each for each in (*found, Stretch(plain, plain)) if each.shown]

    def _store(self, text: str) -> None:
        take_notes(self._session, self._item_id, text)
