"""One prior to drag, and beside it what it says and its code."""

from PySide6.QtWidgets import QSplitter, QWidget

from elicitor.gui.prior.editor import AnswerEditor
from elicitor.gui.prior.quantity_bar import QuantityBar
from elicitor.gui.prior.summary import SummaryView
from elicitor.gui.session import Session
from elicitor.gui.widgets import Card, boxed, column
from elicitor.gui.widgets.layout import MARGIN

_SIDE_WIDTH = 440


class PriorView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.editor, self.summary = AnswerEditor(session), SummaryView(session)
        left = boxed(column(QuantityBar(session), (self.editor, 1)))
        splitter = QSplitter(childrenCollapsible=False, handleWidth=MARGIN)
        splitter.addWidget(left)
        splitter.addWidget(Card(self.summary, margin=3))
        splitter.setStretchFactor(0, 3)
        splitter.setStretchFactor(1, 1)
        splitter.setSizes([1256 - _SIDE_WIDTH, _SIDE_WIDTH])
        self.setLayout(column(splitter, margin=MARGIN))
        self.setFocusProxy(self.editor.plot)
