"""What a merge left out, on show."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from elicitor.gui.session import Session
from elicitor.gui.widgets import Card, Notice, Text, button, column, row, scrolling
from elicitor.gui.widgets.dialogs import Dialog
from elicitor.io.questionnaire import Conflict
from elicitor.study import anonymity


class Conflicts(Dialog):
    """Each conflict side by side. The study keeps its own version unless told otherwise."""

    def __init__(
        self,
        session: Session,
        parent: QWidget,
        summary: str,
        conflicts: Sequence[Conflict],
        faults: Sequence[str] = (),
    ) -> None:
        super().__init__(parent, "What was not merged", (720, 520))
        self._session = session
        session.loaded.connect(self.close)
        explanation = "Nothing below was merged. The study keeps its version unless you choose."
        cards = column(
            *(Card(Text(each, "error")) for each in faults), *map(self._card, conflicts), None
        )
        done = button("Close", self.close, "primary")
        self.setLayout(
            column(
                Text(summary, "heading"),
                Text(explanation),
                (scrolling(cards), 1),
                row(None, done),
                margin=12,
            )
        )
        done.setDefault(True)
        done.setFocus()

    def _card(self, conflict: Conflict) -> Card:
        notice = Notice()
        sides = (("In the study", conflict.here), ("Returned", conflict.returned))
        take = button("Use the returned one", notice.guard(partial(self._take, conflict, notice)))
        take.setEnabled(conflict.take is not None)
        names = anonymity.names(self._session.study)
        whose = f", from {names[conflict.slot.expert]}" if conflict.slot else ""
        return Card(
            Text(conflict.subject + whose, "heading"),
            Text(conflict.why, "warning"),
            row(
                *(
                    (column(Text(title, "muted"), Text(text), None, gap=2), 1)
                    for title, text in sides
                )
            ),
            row((notice, 1), None, take),
        )

    def _take(self, conflict: Conflict, notice: Notice) -> None:
        if conflict.take:
            study = conflict.take(self._session.study)
            self._session.commit(study, "Use a questionnaire's version", conflict.slot)
            notice.say("The study now has the returned version. Undo brings yours back.")
