"""The first page of Elicit."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from elicitor.gui.progress.grid import ProgressGrid
from elicitor.gui.progress.marks import Mark
from elicitor.gui.session import Session
from elicitor.gui.study import questionnaires
from elicitor.gui.study.steps import next_step, take_step
from elicitor.gui.tables import commands as tables
from elicitor.gui.view import View
from elicitor.gui.widgets import Card, Notice, button, column, label, row, show_if
from elicitor.gui.widgets.buttons import button_title
from elicitor.gui.widgets.layout import MARGIN
from elicitor.gui.widgets.text import Elided
from elicitor.presentation.progress import LOOKS, consensus_count, round_heading, tally
from elicitor.study import agenda
from elicitor.study.model import CONSENSUS, Quantity, Slot

_GIVEN = ("accepted", "answered", "faulty", "left out")
#: What brings answers in from outside the room. Text that a command returns is shown.
_COMMANDS: dict[str, Callable[[Session, QWidget], object]] = {
    "Write questionnaires…": questionnaires.write_all,
    "Merge replies…": questionnaires.merge,
    "Paste a reply": questionnaires.paste,
    "Import judgements…": tables.import_file,
    "Paste a table": tables.import_pasted,
}


class ProgressView(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.grid, self._notice = ProgressGrid(), Notice()
        self.grid.chosen.connect(session.select_item)
        self.grid.opened.connect(self._open)
        self._shown: object = None
        self._title, self._agreed = label(role="heading"), label(role="muted")
        self._key = {state: (Mark(look), label(role="muted")) for state, look in LOOKS.items()}
        key = (row(*pair, gap=4) for pair in self._key.values())
        commands = (button(title, partial(self._run, run)) for title, run in _COMMANDS.items())
        card = Card(
            row(self._title, self._agreed, None, *key, gap=14),
            (self.grid, 1),
            self._notice,
            row(*commands, None),
        )
        self._advice = Elided(lines=2)
        self._next = button("", partial(self._run, take_step), "primary")
        bar = Card(row((self._advice, 1), self._next), margin=10)
        self.setLayout(column((card, 1), bar, margin=MARGIN))
        self.setFocusProxy(self.grid)

    def refresh(self) -> None:
        study, slot = self.session.study, self.session.item_slot
        if (study, slot.round) != self._shown or slot != self.grid.cells.slot(
            self.grid.currentIndex()
        ):
            self._shown = (study, slot.round)
            self.grid.show_round(study, slot)
        self._title.setText(round_heading(study.round(slot.round)))
        step = next_step(self.session)
        self._advice.setText(f"{step.advice} To open a cell, double-click it or press Enter.")
        self._next.setText(button_title(self._next, step.title))
        people = len(study.experts)
        counts = tally(state for line in self.grid.cells.states for state in line[:people])
        agreed = consensus_count(line[people] for line in self.grid.cells.states if line[people:])
        self._agreed.setText(agreed)
        for state, (mark, text) in self._key.items():
            text.setText(counts.get(state, ""))
            show_if(state in counts, mark, text)

    def _open(self, slot: Slot) -> None:
        """An answer that is still to be given opens its interview, and any other opens as it is."""
        session, study = self.session, self.session.study
        session.select_item(slot)
        state, single = agenda.state_of(study, slot), isinstance(session.item, Quantity)
        if slot.expert == CONSENSUS:
            session.view_requested.emit("Discuss")
        elif state in _GIVEN or study.round(slot.round).closed:
            session.view_requested.emit("Prior" if single else "Related")
        else:
            session.interview_requested.emit(slot)

    def _run(self, command: Callable[[Session, QWidget], object]) -> None:
        with self._notice.catching():
            if isinstance(message := command(self.session, self), str):
                self._notice.say(message)
        # A command may change only the history, on which the next step depends.
        self.refresh()
