"""The frame that every page shares."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtWidgets import QPushButton, QWidget

from elicitor.gui.focus import last_first
from elicitor.gui.interview.guide import Guide
from elicitor.gui.widgets import Choice, Notice, Text, button, column, label, row
from elicitor.gui.widgets.layout import Item
from elicitor.presentation.items.base import Presentation
from elicitor.presentation.items.registry import presentation_of
from elicitor.presentation.questions import Script
from elicitor.study.model import CONSENSUS

#: The most height that a number line takes, in lines of text.
NUMBER_LINE_ROWS = 9


class Page(QWidget):
    """Built for one step and one slot, so that nothing typed can carry over to another."""

    def __init__(self, guide: Guide) -> None:
        super().__init__()
        self.guide, self.session = guide, guide.session
        self.slot = guide.session.item_slot
        self.notice = Notice()
        self.caption, self.title = Text(role="muted"), Text(role="title")
        self._charts: tuple[Item, ...] = ()
        #: What takes the keyboard when the page appears.
        self.first: QWidget = self

    def lay_out(self, *content: Item, buttons: tuple[Item, ...] = ()) -> None:
        heading = column(self.caption, row((self.title, 1), *self._charts), gap=4)
        notice = () if self.notice in content else (self.notice,)
        self.setLayout(column(heading, *content, *notice, last_first(row(*buttons)), gap=12))

    def button(self, text: str, action: Callable[[], object], role: str = "") -> QPushButton:
        result = button(text, self.notice.guard(action), role)
        if role == "primary" and self.first is self:
            self.first = result
        return result

    def offer_charts(self, titles: Sequence[str], turn: Callable[[int], object]) -> None:
        """Put a choice of charts beside the title, if there are several."""
        if len(titles) > 1:
            self._charts = (label("Show", "muted"), Choice("Chart", dict(enumerate(titles)), turn))

    @property
    def presentation(self) -> Presentation[Any]:
        return presentation_of(self.session.study, self.session.item)

    def show_place(self, step: str) -> None:
        group = ["For an impartial observer"] if self.slot.expert == CONSENSUS else []
        self.caption.setText("  ·  ".join([self.session.item.title, *group, step]))

    def show_question(self, script: Script, index: int) -> None:
        count = len(script.questions)
        self.show_place(f"Question {index + 1} of {count}" if count > 1 else "One question")
        self.title.setText(script.questions[index].text)

    def refresh(self) -> None:
        """Show what may change while the page is up."""
