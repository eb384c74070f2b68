"""Work that is usually over at once, but is long for a large panel."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from elicitor.gui.session import Session
from elicitor.gui.widgets import Notice, Task, boxed, column
from elicitor.progress import Progress

T = TypeVar("T")

_PATIENCE_MS = 300


class Work(QWidget):
    """Starts a job when the study, quantity or round has changed. Progress shows only if slow."""

    def __init__(self, session: Session, title: str) -> None:
        super().__init__()
        self._session, self._title = session, title
        self._started: tuple[object, str, str] = (None, "", "")
        self._again: Callable[[], None] = lambda: None
        self._notice = Notice()
        self._task = Task(self._notice)
        self._task.cancelled.connect(self._offer_to_resume)
        self._slow = boxed(column(self._task))
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._patience.timeout.connect(lambda: self._slow.setVisible(self._task.busy))
        self.setLayout(column(self._slow, self._notice, gap=0))

    def run(self, job: Callable[[Progress], T], done: Callable[[T], None]) -> bool:
        """Whether the job was needed."""
        study, slot = self._session.study, self._session.slot
        if study is self._started[0] and (slot.quantity, slot.round) == self._started[1:]:
            return False
        self._started = (study, slot.quantity, slot.round)
        editor = self._session.editor

        def take(result: T) -> None:
            # A hidden page starts no newer job when another study is opened.
            if editor is self._session.editor:
                done(result)

        def start() -> None:
            self._notice.clear()
            self._slow.hide()
            self._patience.start()
            self._task.start(self._title, job, take)

        self._again = start
        start()
        return True

    def forget(self) -> None:
        """Make the next job needed, though nothing in the session has changed."""
        self._started = (None, "", "")

    def _offer_to_resume(self) -> None:
        self._notice.say("Cancelled.", remedy=("Start again", self._again))
