"""The reasons and the notes, beside the plot."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListWidget, QSizePolicy

from elicitor.gui.focus import confirms
from elicitor.gui.session import Session
from elicitor.gui.study.commands import take_notes
from elicitor.gui.widgets import Card, Choice, NotesField, Notice, Text, label, row
from elicitor.gui.widgets.roster import wrapping_list
from elicitor.presentation.panel.notes import with_names_kept
from elicitor.presentation.panel.room import as_shown, reasons
from elicitor.study import anonymity
from elicitor.study.opinions import standing_opinions


class _Notes(NotesField):
    """Shown without names. Those that are stored stay wherever their marks are left alone."""

    def __init__(self, session: Session, notice: Notice) -> None:
        super().__init__("Notes", self._store, notice, "What was said, for the record")
        self._session = session
        #: The item whose notes are on show, which may no longer be the selected one.
        self._item_id = ""

    def refresh(self) -> None:
        self._item_id = self._session.item.id
        self.show_text(as_shown(self._session.study, self._session.item).discussion)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if confirms(event):
            self.commit()  # A name that was typed leaves the screen.

    def _store(self, text: str) -> None:
        study = self._session.study
        item = study.item(self._item_id)
        notes = with_names_kept(item.discussion, as_shown(study, item).discussion, text)
        take_notes(self._session, item.id, notes)


class Side(Card):
    def __init__(self, session: Session, choose: Callable[[str | None], object]) -> None:
        self._session, notice = session, Notice()
        self._experts: list[str] = []
        self._said: list[str] = []
        listed, nobody = wrapping_list("Reasons"), Text("Nobody gave a reason.", "muted")
        notes = _Notes(session, notice)
        notes.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        listed.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        listed.setTextElideMode(Qt.TextElideMode.ElideNone)
        listed.itemSelectionChanged.connect(
            lambda: choose(self._experts[listed.currentRow()] if listed.selectedItems() else None)
        )
        picked = Choice[str | None]("Expert to pick out", {}, choose).fitted()
        super().__init__(
            row(label("Reasons", "heading"), None, picked),
            nobody,
            (listed, 3),
            label("Notes", "heading"),
            (notes, 1),
            notice,
        )
        self._picked = picked
        self._list, self._nobody, self._notes = listed, nobody, notes
        self.setMinimumWidth(self.fontMetrics().horizontalAdvance("0") * 36)

    def refresh(self, chosen: str | None) -> None:
        session = self._session
        said = reasons(session.study, session.item, session.slot.round)
        self._experts = list(said)
        letters = anonymity.labels(session.study)
        standing = standing_opinions(session.study, session.item, session.slot.round)
        listed: dict[str | None, str] = {who: f"Expert {letters[who]}" for who in standing}
        self._picked.offer({None: "Everyone", **listed}, chosen)
        with QSignalBlocker(self._list):
            if list(said.values()) != self._said:
                self._said = list(said.values())
                self._list.clear()
                self._list.addItems(self._said)
            self._list.setCurrentRow(self._experts.index(chosen) if chosen in said else -1)
        self._nobody.setVisible(not said)
        self._notes.refresh()
