"""An unexpected error goes to a log file and a calm notice, and the program carries on.

The study is an immutable value that only a finished edit replaces, so an error part of the way
through an edit leaves it as it was.
"""

import faulthandler
import platform
import sys
import threading
import traceback
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEvent, QObject, Qt, QUrl, Signal
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFrame, QWidget

from elicitor.errors import ElicitorError
from elicitor.gui.widgets import Text, button, row
from elicitor.locate import user_folder
from elicitor.version import __version__

_LARGEST_LOG = 1_000_000
_CALM = (
    "Something went wrong, and the last action may not have finished. "
    "Your study is still here, and you can carry on or save it."
)


def log_path() -> Path:
    return user_folder() / "errors.log"


class ErrorNotice(QFrame):
    """Floats over the bottom of the window, and takes neither the focus nor the keys."""

    #: Errors come from any thread, and the signal carries them to the window's.
    raised = Signal(str, bool)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._last_trace = ""
        self.setAccessibleName("Error notice")
        self.setStyleSheet(
            "ErrorNotice { background: palette(base); border: 1px solid #d99a1f; "
            "border-radius: 8px; }"
        )
        self.message = Text()
        self.show_log = button("Show the log", self._open_log)
        self.dismiss = button("Dismiss", self._dismiss)
        layout = row((self.message, 1), self.show_log, self.dismiss)
        layout.setContentsMargins(16, 10, 12, 10)
        self.setLayout(layout)
        self.raised.connect(self._tell, Qt.ConnectionType.QueuedConnection)
        self.hide()

    def record(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        text = "".join(traceback.format_exception(kind, error, trace))
        # An error in painting comes again with every frame.
        if text == self._last_trace:
            return
        self._last_trace = text
        logged = _append(text)
        if sys.stderr:
            print(text, file=sys.stderr)
        with suppress(RuntimeError):  # The window has been closed.
            self.raised.emit(str(error) if isinstance(error, ElicitorError) else _CALM, logged)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def _tell(self, message: str, logged: bool) -> None:
        self.message.setText(message)
        self.show_log.setVisible(logged)
        self._window.installEventFilter(self)
        self._place()
        self.show()
        self.raise_()

    def _place(self) -> None:
        width = min(760, self._window.width() - 32)
        height = max(self.heightForWidth(width), 52)
        left, top = (self._window.width() - width) // 2, self._window.height() - height - 36
        self.setGeometry(left, top, width, height)

    def _dismiss(self) -> None:
        self._window.removeEventFilter(self)
        self._last_trace = ""
        self.hide()

    def _open_log(self) -> None:
        QDesktopServices.openUrl(QUrl.fromLocalFile(log_path()))


def install(window: QWidget) -> ErrorNotice:
    """From now on, report errors that nothing else catches, in any thread, over `window`."""
    notice = ErrorNotice(window)

    def from_thread(failure: threading.ExceptHookArgs) -> None:
        error = failure.exc_value or failure.exc_type()
        notice.record(failure.exc_type, error, failure.exc_traceback)

    sys.excepthook = notice.record
    threading.excepthook = from_thread
    with suppress(OSError):
        path = log_path()
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size > _LARGEST_LOG:
            path.replace(path.with_suffix(".old.log"))
        # A crash inside Qt ends Python too, so its trace needs a file that is already open.
        if not faulthandler.is_enabled():
            faulthandler.enable(path.open("a", encoding="utf-8"))
    return notice


def _append(trace: str) -> bool:
    heading = (
        f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S} UTC, Elicitor {__version__}, "
        f"Python {platform.python_version()}, {platform.platform()}"
    )
    try:
        with log_path().open("a", encoding="utf-8", errors="backslashreplace") as log:
            log.write(f"{heading}\n{trace}\n")
    except OSError:
        return False
    return True
