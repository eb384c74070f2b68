"""The interval plot. Its experts scroll, while the axis and the pool stay in sight."""

from PySide6.QtCore import QCoreApplication, Qt
from PySide6.QtGui import QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QScrollBar, QWidget

from elicitor.gui.plotting import Plot
from elicitor.gui.widgets import column, label, row
from elicitor.presentation.panel.charts import INTERVAL_KEY, NOBODY
from elicitor.presentation.panel.snapshot import Snapshot
from elicitor.study.model import CONSENSUS, POOL

_PIXELS_A_ROUND = 9


class IntervalsPage(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.plot = Plot("Experts' intervals")
        self._shown: tuple[Snapshot, dict[str, str], str | None] | None = None
        self._scroll = QScrollBar()
        self._scroll.setAccessibleName("Scroll the experts")
        self._scroll.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._scroll.valueChanged.connect(self._draw)
        key = label(INTERVAL_KEY, "muted")
        self.setLayout(column((row((self.plot, 1), self._scroll, gap=0), 1), key))

    def show_rows(self, snapshot: Snapshot, names: dict[str, str], chosen: str | None) -> None:
        self._shown = snapshot, names, chosen
        self._draw()

    def forget(self) -> None:
        self._shown = None
        self._draw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._draw()

    def wheelEvent(self, event: QWheelEvent) -> None:
        QCoreApplication.sendEvent(self._scroll, event)
        event.accept()

    def _draw(self) -> None:
        if not (self._shown and self._shown[0].priors):
            self._scroll.hide()
            self.plot.show_message(NOBODY if self._shown else "")
            return
        snapshot, line = self._shown[0], self.fontMetrics().height()
        group = [who for who in (POOL, CONSENSUS) if who in snapshot.priors]
        experts = [who for who in self._shown[1] if who in snapshot.priors and who not in group]
        row_height = max(line + 2, _PIXELS_A_ROUND * len(snapshot.rounds) + 6)
        room = max((self.height() - 7 * line) // row_height - len(group), 1)
        self._scroll.setPageStep(room)
        self._scroll.setMaximum(max(len(experts) - room, 0))
        self._scroll.setVisible(len(experts) > room)
        rows = group + experts[self._scroll.value() :][:room]
        self.plot.show_chart(snapshot.intervals(*self._shown[1:], rows))
