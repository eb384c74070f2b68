"""The prior as percentiles, moments and implicit data, each of which can become the answer."""

from functools import partial
from typing import get_args

from PySide6.QtWidgets import QWidget

from elicitor.fitting.answers.quantiles import PERCENTILES
from elicitor.gui.prior.editing import Editing
from elicitor.gui.widgets import Card, Notice, Text, button, label, row
from elicitor.presentation.restating import Restatement, restated, restated_lines


class Numbers(QWidget):
    def __init__(self, editing: Editing, notice: Notice) -> None:
        super().__init__()
        self._editing, self._notice = editing, notice
        self._cards = {
            kind: (Text(), button(f"Carry on from {kind}", partial(self.carry_on, kind)))
            for kind in get_args(Restatement)
        }
        cards = (
            Card(label(kind.capitalize(), "heading"), text, None, carry_on)
            for kind, (text, carry_on) in self._cards.items()
        )
        self.setLayout(row(*((card, 1) for card in cards)))

    def refresh(self) -> None:
        for kind, (text, carry_on) in self._cards.items():
            lines, possible = restated_lines(
                kind, self._editing.prior, self._editing.session.quantity
            )
            text.setText("\n\n".join(lines))
            carry_on.setEnabled(possible)

    def carry_on(self, kind: Restatement, probabilities: tuple[float, ...] = PERCENTILES) -> None:
        editing = self._editing
        with self._notice.catching():
            answer = restated(kind, editing.prior, editing.session.quantity, probabilities)
            editing.change(answer, what=f"Carry on from the {kind}")
