from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import ParamSpec

from PySide6.QtWidgets import QFrame

from elicitor.errors import ElicitorError
from elicitor.gui.focus import finish_typing
from elicitor.gui.theme import set_role
from elicitor.gui.widgets.buttons import button
from elicitor.gui.widgets.layout import row
from elicitor.gui.widgets.text import Text

P = ParamSpec("P")

#: A button's title and its action.
Remedy = tuple[str, Callable[[], object]]


class Notice(QFrame):
    """A message beside what it concerns, with a remedy to click. It takes no room when empty."""

    def __init__(self, text: Text | None = None) -> None:
        super().__init__()
        self._text = text or Text()
        self._remedy: Callable[[], object] | None = None
        self.button = button("", lambda: self._remedy and self._remedy())
        layout = row((self._text, 1), self.button)
        layout.setContentsMargins(10, 5, 6, 5)
        self.setLayout(layout)
        self.hide()

    def text(self) -> str:
        return self._text.text()

    def say(self, message: str, role: str = "", remedy: Remedy | None = None) -> None:
        """Show `message`, or nothing if it is empty. Roles: quiet, warning, error."""
        title, self._remedy = remedy or ("", None)
        self._text.setText(message)
        self.button.setText(title)
        self.button.setVisible(bool(title))
        set_role(self, role)
        set_role(self._text, "muted" if role == "quiet" else "")
        self.setVisible(bool(message))

    def clear(self) -> None:
        self.say("")

    @contextmanager
    def catching(self) -> Iterator[None]:
        """Clear the notice, then show here any bad input that the block raises."""
        self.clear()
        try:
            yield
        except ElicitorError as error:
            self.say(str(error), "error")

    def guard(self, action: Callable[P, object]) -> Callable[P, None]:
        """`action` for a control to call: any typing ends first, and a refusal shows here."""

        def guarded(*arguments: P.args, **keywords: P.kwargs) -> None:
            finish_typing()
            with self.catching():
                action(*arguments, **keywords)

        return guarded
