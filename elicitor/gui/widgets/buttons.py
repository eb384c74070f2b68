from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QButtonGroup, QCheckBox, QMenu, QPushButton, QSizePolicy, QWidget

from elicitor.gui.theme import set_role
from elicitor.gui.widgets.layout import row
from elicitor.gui.widgets.text import tooltip


def button(text: str, action: Callable[[], object], role: str = "", tip: str = "") -> QPushButton:
    """A button that Space or Enter presses. Roles: primary, quiet."""
    result = QPushButton(text.replace("&", "&&"))
    result.setAutoDefault(True)
    result.clicked.connect(lambda: action())
    result.setToolTip(tooltip(tip))
    set_role(result, role)
    return result


def check_box(title: str, chosen: Callable[[bool], object]) -> QCheckBox:
    """Only the user's own click calls `chosen`."""
    box = QCheckBox(title)
    box.clicked.connect(lambda: chosen(box.isChecked()))
    return box


def check_state(checked: bool) -> Qt.CheckState:
    return Qt.CheckState.Checked if checked else Qt.CheckState.Unchecked


def menu_button(title: str) -> tuple[QPushButton, QMenu]:
    """A button, and the empty menu that it opens."""
    result = QPushButton(title)
    menu = QMenu(result)
    menu.setToolTipsVisible(True)
    result.setMenu(menu)
    set_role(result, "menu")
    return result, menu


def button_title(control: QPushButton, text: str) -> str:
    """Users' text as a button's title: never very long, and never read as a shortcut."""
    return (
        control.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, 280).replace("&", "&&")
    )


class Segments(QWidget):
    """A few choices side by side, one of them on."""

    chosen = Signal(int)

    def __init__(
        self, titles: Sequence[str], chosen: Callable[[int], object] | None = None
    ) -> None:
        super().__init__()
        if chosen:
            self.chosen.connect(chosen)
        self.buttons = [QPushButton(title) for title in titles]
        self._group = QButtonGroup(self)
        for index, each in enumerate(self.buttons):
            each.setCheckable(True)
            self._group.addButton(each, index)
        self._group.idClicked.connect(self.chosen)
        self.setLayout(row(*self.buttons, gap=2))
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.show_index(0)

    @property
    def index(self) -> int:
        return self._group.checkedId()

    def show_index(self, index: int) -> None:
        self.buttons[index].setChecked(True)
