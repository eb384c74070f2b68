from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QSlider, QWidget

from elicitor.gui.widgets.fields import NumberField
from elicitor.gui.widgets.layout import row
from elicitor.gui.widgets.notice import Notice
from elicitor.numerals import required


class _PercentSlider(QSlider):
    """Whole percentages. `moved` gets the share, and whether the drag is done."""

    def __init__(self, moved: Callable[[float, bool], object], low: int, high: int) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._moved, self._dragged = moved, False
        self.setRange(low, high)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.valueChanged.connect(self._report)
        self.sliderReleased.connect(self._release)

    def show_value(self, share: float) -> None:
        with QSignalBlocker(self):
            self.setValue(round(100 * share))

    def wheelEvent(self, event: QWheelEvent) -> None:
        # Scrolling past a slider must not edit the study.
        event.ignore()

    def _release(self) -> None:
        if self._dragged:
            self._report(self.value())

    def _report(self, value: int) -> None:
        self._dragged = self.isSliderDown()
        self._moved(value / 100, not self._dragged)


class ShareField(QWidget):
    """A share to slide or to type. `changed` gets it, and whether the drag is done.

    If `typed` is given, that gets a typed share instead.
    """

    def __init__(
        self,
        name: str,
        changed: Callable[[float, bool], object],
        notice: Notice,
        ends: tuple[int, int] = (1, 99),
        typed: Callable[[float], object] | None = None,
    ) -> None:
        super().__init__()
        self._changed, self._notice = changed, notice
        self._typed = typed or (lambda share: changed(share, True))
        self._slider = _PercentSlider(self._slide, *ends)
        self._field = NumberField(name, self._enter, notice, in_percent=True)
        self._field.setMaximumWidth(self._field.maximumWidth() * 4 // 5)
        self.rename(name)
        self.setLayout(row((self._slider, 1), self._field))

    def rename(self, name: str) -> None:
        self._field.setAccessibleName(name)
        self._slider.setAccessibleName(f"Slide: {name}")

    def show_value(self, share: float) -> None:
        self._slider.show_value(share)
        self._field.show_value(share)

    def _slide(self, share: float, done: bool) -> None:
        with self._notice.catching():
            self._changed(share, done)

    def _enter(self, share: float | None) -> None:
        self._typed(required(share, "a percentage"))
