from msgspec.structs import replace

from elicitor.gui.session import Session
from elicitor.gui.study.commands import add_round
from elicitor.gui.view import View
from elicitor.gui.widgets import (
    Grid,
    Notice,
    Text,
    TextField,
    button,
    captioned,
    column,
    label,
    row,
)
from elicitor.presentation.progress import privacy, rounds_table
from elicitor.study import edits, protocol
from elicitor.study.model import Round


class RoundsTable(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        notice = Notice()
        self._table = Grid("Rounds")
        self._table.currentCellChanged.connect(self._select)
        self._name = TextField("Name of the round", self._rename, notice)
        self._close = button("", self._close_or_reopen)
        self._reveal = button("Reveal all", self._reveal_all)
        self._refreshing = False
        self.setLayout(
            column(
                label("Rounds", "heading"),
                Text(
                    "Closing a round freezes its judgements. A new round closes the last.", "muted"
                ),
                (self._table, 1),
                captioned(self._name),
                row(
                    button("New round", notice.guard(self._add)),
                    self._close,
                    self._reveal,
                    None,
                    button("Remove", notice.guard(self._remove)),
                ),
                notice,
            )
        )

    @property
    def _round(self) -> Round:
        return self.session.study.round(self.session.slot.round)

    def refresh(self) -> None:
        study, chosen = self.session.study, self._round
        self._refreshing = True
        self._table.show_table(rounds_table(study))
        self._table.setCurrentCell(study.rounds.index(chosen), 0)
        self._refreshing = False
        self._name.show_text(chosen.name)
        self._close.setText("Reopen" if chosen.closed else "Close the round")
        self._reveal.setEnabled(privacy(study, chosen) != "Shown")

    def _select(self, line: int) -> None:
        if line >= 0 and not self._refreshing:
            self.session.select(
                replace(self.session.slot, round=self.session.study.rounds[line].id)
            )

    def _rename(self, name: str) -> None:
        study = edits.edit_round(self.session.study, self._round.id, name=name.strip())
        self.session.commit(study, f"Rename {self._round.title}")

    def _add(self) -> None:
        add_round(self.session)
        self._select(len(self.session.study.rounds) - 1)

    def _close_or_reopen(self) -> None:
        round_ = self._round
        study = edits.edit_round(self.session.study, round_.id, closed=not round_.closed)
        self.session.commit(study, f"{'Reopen' if round_.closed else 'Close'} {round_.title}")

    def _reveal_all(self) -> None:
        study = protocol.reveal_all(self.session.study, self._round.id)
        self.session.commit(study, f"Reveal all of {self._round.title}")

    def _remove(self) -> None:
        session, round_ = self.session, self._round
        session.commit(edits.remove_round(session.study, round_.id), f"Remove {round_.title}")
        session.notify(f"{round_.title} and its answers were removed. Undo brings them back.")
