"""The judgements behind one of a formula's inputs, to drag."""

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from elicitor.gui.prior.editor import AnswerEditor
from elicitor.gui.related.editing import RelatedEditing
from elicitor.gui.related.plot import RelatedPlot
from elicitor.gui.session import Session
from elicitor.gui.widgets import Card, Choice, Notice, captioned, column
from elicitor.presentation.formulas.inputs import Input, input_titles
from elicitor.study.model import DerivedPrior


class InputPlot(QWidget):
    """`chooser` goes in the page's form, and picks a quantity or related quantities."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._editing, notice = session, RelatedEditing(session), Notice()
        self._options: dict[Input, str] = {}
        self._related: Input | None = None
        self._choice = Choice[Input]("Input to drag", {}, self._choose)
        self.chooser = captioned(self._choice)
        self._single = AnswerEditor(session, compact=True)
        self._plot = RelatedPlot(self._editing, notice)
        self._several = Card((self._plot, 1), notice, margin=2)
        self._several.hide()
        self.setLayout(column(self._single, self._several))

    def refresh(self, derived: DerivedPrior | None) -> None:
        session = self._session
        if not session.dragging:
            self._options = input_titles(session.study, derived) if derived else {}
            self._related = self._related if self._related in self._options else None
            self._choice.offer(self._options, self._related or Input(session.slot.quantity))
            self.chooser.setVisible(bool(self._options))
            self._single.setVisible(not self._related)
            self._several.setVisible(bool(self._related))
        if self._related:
            self._editing.related_id = self._related.item
            self._editing.page_number = self._related.page or 0
            self._editing.update()
            self._plot.refresh()

    def follow(self) -> None:
        """Move on from a quantity that is not one of the inputs."""
        if self._options and self._choice.currentIndex() < 0:
            self._choose(next(iter(self._options)))

    def _choose(self, key: Input) -> None:
        self._related, slot = None if key.page is None else key, self._session.slot
        self._session.select(slot if self._related else replace(slot, quantity=key.item))
