from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QWidget

from elicitor.gui.focus import show_only
from elicitor.gui.widgets.layout import MARGIN, boxed, column, row
from elicitor.gui.widgets.text import Text


class Message(QWidget):
    """Stands in for a view that has nothing to show yet, and offers the way on."""

    def __init__(self, title: str, explanation: str, *buttons: QWidget) -> None:
        super().__init__()
        heading, self._text = Text(title, "title"), Text(explanation, "muted")
        for each in (heading, self._text):
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._text.setFixedWidth(self.fontMetrics().horizontalAdvance("0") * 60)
        lines = (heading, row(None, self._text, None), row(None, *buttons, None))
        self.setLayout(column(None, *lines, None, gap=MARGIN))
        self.setFocusProxy(buttons[-1])

    def explain(self, explanation: str) -> None:
        self._text.setText(explanation)


class Invitation:
    """Lays out a `page` as its `work`, or else as a `message` until there is work to show.

    The focus begins at `first`, or at the message's last button.
    """

    def __init__(self, page: QWidget, message: Message, work: QLayout, first: QWidget) -> None:
        self._page, self._message, self._work = page, message, boxed(work)
        self._work.setFocusProxy(first)
        page.setLayout(column(message, self._work))
        page.setFocusProxy(self._work)
        message.hide()

    def offer(self, offered: bool) -> None:
        if offered == self._message.isHidden():
            front = self._message if offered else self._work
            show_only(front, (self._message, self._work))
            self._page.setFocusProxy(front)
