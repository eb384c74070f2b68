"""The reasons and the notes, beside the plot."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QListWidget, QSizePolicy

from elicitor.gui.discuss.notes import RoomNotes
from elicitor.gui.session import Session
from elicitor.gui.widgets import Card, Choice, Notice, Text, label, row
from elicitor.gui.widgets.roster import wrapping_list
from elicitor.presentation.panel.room import reasons, withheld_key
from elicitor.study import anonymity
from elicitor.study.opinions import standing_opinions


class Side(Card):
    def __init__(self, session: Session, choose: Callable[[str | None], object]) -> None:
        self._session, notice = session, Notice()
        self._experts: list[str] = []
        self._said: list[str] = []
        listed, nobody = wrapping_list("Reasons"), Text("Nobody gave a reason.", "muted")
        notes = RoomNotes(session, notice)
        notes.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        listed.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        listed.setTextElideMode(Qt.TextElideMode.ElideNone)
        listed.itemSelectionChanged.connect(
            lambda: choose(self._experts[listed.currentRow()] if listed.selectedItems() else None)
        )
        picked = Choice[str | None]("Expert to pick out", {}, choose).fitted()
        key = Text(role="muted")
        super().__init__(
            row(label("Reasons", "heading"), None, picked),
            nobody,
            (listed, 3),
            key,
            label("Notes", "heading"),
            (notes, 1),
            notice,
        )
        self._picked, self._key = picked, key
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
        self._key.setText(key := withheld_key([*self._said, self._notes.toPlainText()]))
        self._key.setVisible(bool(key))
