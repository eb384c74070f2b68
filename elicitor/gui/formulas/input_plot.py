"""The judgements behind one of a formula's inputs, to drag."""

from contextlib import suppress

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from elicitor.errors import ElicitorError
from elicitor.gui.prior.editor import AnswerEditor
from elicitor.gui.related.editing import RelatedEditing
from elicitor.gui.related.plot import RelatedPlot
from elicitor.gui.session import Session
from elicitor.gui.widgets import Card, Choice, Notice, column, labelled
from elicitor.study.dependencies import ancestors
from elicitor.study.items import Dependence
from elicitor.study.items.registry import method_of
from elicitor.study.model import DerivedPrior, Study

#: An item's id and, for related quantities, a page of their questions.
Key = tuple[str, int | None]


class InputPlot(QWidget):
    """`chooser` goes in the page's form, and picks a quantity or related quantities."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._editing, notice = session, RelatedEditing(session), Notice()
        self._options: dict[Key, str] = {}
        self._related: Key | None = None
        self._choice = Choice[Key]("Input to drag", {}, self._choose)
        self.chooser = labelled("Input to drag", self._choice)
        self._single = AnswerEditor(session, compact=True)
        self._plot = RelatedPlot(self._editing, notice)
        self._several = Card((self._plot, 1), notice, margin=2)
        self._several.hide()
        self.setLayout(column(self._single, self._several))

    def refresh(self, derived: DerivedPrior | None) -> None:
        session = self._session
        if not session.dragging:
            self._options = _inputs(session.study, derived) if derived else {}
            self._related = self._related if self._related in self._options else None
            self._choice.show_options(self._options)
            self._choice.show_value(self._related or (session.slot.quantity, None))
            self.chooser.setVisible(bool(self._options))
            self._single.setVisible(not self._related)
            self._several.setVisible(bool(self._related))
        if self._related:
            self._editing.related_id, self._editing.page_number = (
                self._related[0],
                self._related[1] or 0,
            )
            self._editing.update()
            self._plot.refresh()

    def follow(self) -> None:
        """Move on from a quantity that is not one of the inputs."""
        if self._options and self._choice.currentIndex() < 0:
            self._choose(next(iter(self._options)))

    def _choose(self, key: Key) -> None:
        self._related, slot = None if key[1] is None else key, self._session.slot
        self._session.select(slot if self._related else replace(slot, quantity=key[0]))


def _inputs(study: Study, derived: DerivedPrior) -> dict[Key, str]:
    ids = set(ancestors(study, derived.id))
    ids |= {each for id_ in ids for each in study.item(id_).quantity_ids}
    options: dict[Key, str] = {(q.id, None): q.title for q in study.quantities if q.id in ids}
    for related in study.related:
        joins = isinstance(related, Dependence) and len(ids & set(related.quantities)) > 1
        if joins or related.id in ids:
            with suppress(ElicitorError):
                (method := method_of(study, related)).check_setup()
                for number, page in enumerate(pages := method.pages):
                    options[related.id, number] = related.title + f": {page.title}" * bool(
                        pages[1:]
                    )
    return options
