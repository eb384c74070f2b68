"""What the pages of Analyse share."""

from collections.abc import Sequence
from typing import ClassVar, Generic, TypeVar, cast

from PySide6.QtWidgets import QWidget

from elicitor.gui.prior.editor import AnswerEditor
from elicitor.gui.result import ResultView
from elicitor.gui.session import Session
from elicitor.gui.view import View
from elicitor.gui.widgets import Card, Notice, boxed, column, row, scrolling
from elicitor.gui.widgets.facts import Facts
from elicitor.gui.widgets.layout import MARGIN, Item
from elicitor.gui.widgets.message import Invitation, Message
from elicitor.presentation.parts import Part

T = TypeVar("T")

_SIDE_LETTERS = 59


class AnalysisPage(View):
    """Results at full size, beside a form and a prior to drag. `notice` explains bad input."""

    #: What the page's terms mean, for the foot of its form.
    TERMS: ClassVar[Sequence[tuple[str, str]]] = ()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.notice, self.terms = Notice(), Facts("muted")
        self.terms.show_rows(self.TERMS)

    def arrange(
        self,
        controls: Sequence[Item],
        results: Sequence[Item],
        prior: QWidget | bool = True,
        *,
        message: Message | None = None,
        first: QWidget | None = None,
    ) -> None:
        """`controls` have about 450 by 290 pixels on a small screen, and scroll beyond that.

        A page may bring a smaller widget of its own as the `prior`. With a `message`, its
        `invitation` can show that in place of it all, and the focus begins at `first`.
        """
        stretches = any(isinstance(item, tuple) for item in controls)
        foot = [None] * (not stretches) + [self.terms] * bool(self.TERMS)
        form = scrolling(column(*controls, *foot, margin=MARGIN - 3))
        above: list[Item] = [(AnswerEditor(self.session, compact=True), 5)] if prior is True else []
        if isinstance(prior, QWidget):
            above = [(prior, 5 if prior.findChild(AnswerEditor) else 3)]
        side = boxed(column(*above, (Card(form, margin=2), 5), gap=MARGIN))
        side.setMinimumWidth(side.fontMetrics().horizontalAdvance("0") * _SIDE_LETTERS)
        shown = Card(scrolling(column(*results, margin=MARGIN - 3)), margin=2)
        work = row((side, 1), (shown, 2), margin=MARGIN, gap=MARGIN)
        if message:
            self.invitation = Invitation(self, message, work, first or side)
        else:
            self.setLayout(work)


class ResultPage(AnalysisPage, Generic[T]):
    """A page whose `refresh` gives `results` a job to run. `name` is that of its first plot."""

    def __init__(self, session: Session, name: str) -> None:
        super().__init__(session)
        self.results = ResultView(session, name, self.present, self.settled)
        self.plot = self.results.plot

    def present(self, result: T) -> Sequence[Part]:
        """What to show, with any handles. By default the job gave its parts itself."""
        return cast(Sequence[Part], result)

    def settled(self, result: T | None) -> None:
        """Called once a result is on show, or with None once the reason for having none is."""

    def _invalidate(self) -> None:
        # `present` reads the session, so a result must not outlive the study that it is of.
        if not (self.session.dragging and self.isVisible()):
            self.results.cancel()
        super()._invalidate()
