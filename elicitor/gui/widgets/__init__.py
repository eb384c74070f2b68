"""Small controls that every view shares."""

from elicitor.gui.widgets.buttons import Segments, button, check_box
from elicitor.gui.widgets.choice import Choice
from elicitor.gui.widgets.dialogs import ask_open, ask_save
from elicitor.gui.widgets.fields import NotesField, NumberField, TextField, WordsField
from elicitor.gui.widgets.grid import Grid
from elicitor.gui.widgets.layout import (
    Card,
    beside,
    boxed,
    captioned,
    column,
    labelled,
    row,
    scrolling,
    show_if,
)
from elicitor.gui.widgets.notice import Notice
from elicitor.gui.widgets.task import Task
from elicitor.gui.widgets.text import Text, label, tooltip

__all__ = [
    "Card",
    "Choice",
    "Grid",
    "NotesField",
    "Notice",
    "NumberField",
    "Segments",
    "Task",
    "Text",
    "TextField",
    "WordsField",
    "ask_open",
    "ask_save",
    "beside",
    "boxed",
    "button",
    "captioned",
    "check_box",
    "column",
    "label",
    "labelled",
    "row",
    "scrolling",
    "show_if",
    "tooltip",
]
