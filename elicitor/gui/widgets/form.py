"""Controls that are bound to the fields of a record."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypeVar

from PySide6.QtWidgets import QCheckBox

from elicitor.gui.widgets.buttons import check_box
from elicitor.gui.widgets.choice import Choice
from elicitor.gui.widgets.fields import NotesField, NumberField, WordsField
from elicitor.gui.widgets.notice import Notice

T = TypeVar("T")


class Form:
    """Makes controls that call `edit(field, value)`, and that `show` fills from a record.

    What `edit` refuses is explained in `notice`.
    """

    def __init__(self, edit: Callable[[str, Any], object], notice: Notice) -> None:
        self._edit, self._notice = edit, notice
        self._shows: list[Callable[[Any], object]] = []
        self._record: object = None

    def show(self, record: object) -> None:
        self._record = record
        for show in self._shows:
            show(record)

    def on_show(self, show: Callable[[Any], object]) -> None:
        """Give `show` each record too, after the controls that have been made so far."""
        self._shows.append(show)

    def words(self, title: str, field: str, hint: str = "") -> WordsField:
        control = WordsField(
            title, lambda text: self._edit(field, text.strip()), self._notice, hint
        )
        self._bind(field, control.show_text)
        return control

    def notes(self, title: str, field: str, hint: str = "") -> NotesField:
        control = NotesField(title, partial(self._edit, field), self._notice, hint)
        self._bind(field, control.show_text)
        return control

    def number(
        self, title: str, field: str, hint: str = "", *, in_percent: bool = False
    ) -> NumberField:
        entered = partial(self._edit, field)
        control = NumberField(title, entered, self._notice, hint, in_percent=in_percent)
        self._bind(field, control.show_value)
        return control

    def choice(self, title: str, field: str, options: Mapping[T, str]) -> Choice[T]:
        control = Choice(title, options, partial(self.choose, field))
        self._bind(field, control.show_value)
        return control

    def check_box(self, title: str, field: str) -> QCheckBox:
        control = check_box(title, partial(self.choose, field))
        self._bind(field, control.setChecked)
        return control

    def choose(self, field: str, value: object) -> None:
        """Unlike typing, a choice that is refused goes back to what the record holds."""
        with self._notice.catching():
            self._edit(field, value)
        self.show(self._record)

    def _bind(self, field: str, show: Callable[[Any], object]) -> None:
        self.on_show(lambda record: show(getattr(record, field)))
