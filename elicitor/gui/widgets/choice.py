from collections.abc import Callable, Mapping
from typing import Generic, Self, TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QComboBox,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionComboBox,
    QStylePainter,
)

T = TypeVar("T")


class Choice(QComboBox, Generic[T]):
    """A drop-down list of values and their titles. Only the user's own choice calls `chosen`."""

    def __init__(self, name: str, options: Mapping[T, str], chosen: Callable[[T], object]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setItemDelegate(QStyledItemDelegate(self))
        self.setMaxVisibleItems(20)
        self._options: list[tuple[T, str]] = []
        self.show_options(options)
        self.activated.connect(lambda index: chosen(self._options[index][0]))

    @property
    def value(self) -> T:
        return self._options[self.currentIndex()][0]

    def fitted(self, letters: int | None = None) -> Self:
        """Be as wide as so many letters, or by default as the longest title on offer."""
        if letters is None:
            self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToContents)
        else:
            self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            self.setMinimumContentsLength(letters)
        return self

    def show_options(self, options: Mapping[T, str]) -> None:
        if list(options.items()) != self._options:
            self._options = list(options.items())
            self.clear()
            self.addItems(list(options.values()))

    def show_value(self, value: T) -> None:
        values = [each for each, _ in self._options]
        self.setCurrentIndex(values.index(value) if value in values else -1)

    def offer(self, options: Mapping[T, str], value: T) -> None:
        self.show_options(options)
        self.show_value(value)

    def minimumSizeHint(self) -> QSize:
        # A long title is cut short, or it would push the window off a small screen.
        usual = super().minimumSizeHint()
        return QSize(min(usual.width(), 14 * self.fontMetrics().averageCharWidth()), usual.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        """As Qt paints it, but a title that is too long ends in an ellipsis."""
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        box, field = QStyle.ComplexControl.CC_ComboBox, QStyle.SubControl.SC_ComboBoxEditField
        room = self.style().subControlRect(box, option, field, self).width()
        option.currentText = self.fontMetrics().elidedText(
            option.currentText, Qt.TextElideMode.ElideRight, room
        )
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(box, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)

    def wheelEvent(self, event: QWheelEvent) -> None:
        # Scrolling past a list must not edit the study.
        event.ignore()
