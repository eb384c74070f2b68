"""What the import and export dialogs share."""

from PySide6.QtWidgets import QWidget

from elicitor.gui.widgets import Task, button
from elicitor.gui.widgets.dialogs import Dialog


class TableDialog(Dialog):
    """A dialog that works in the background, and stops that work when it is closed."""

    def __init__(self, parent: QWidget, title: str, size: tuple[int, int]) -> None:
        super().__init__(parent, title, size)
        self.task = Task(self.notice)
        self.task.cancel_button.hide()
        self.finished.connect(self.task.cancel)
        self.cancel_button = button("Cancel", self.reject)
