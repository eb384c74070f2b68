from collections.abc import Callable, Sequence

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QTabBar


class Tabs(QTabBar):
    """A bare row of tabs. `chosen` gets the index of each that comes to the front."""

    def __init__(self, name: str, titles: Sequence[str], chosen: Callable[[int], object]) -> None:
        super().__init__(expanding=False, drawBase=False)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.show_titles(titles)
        self.currentChanged.connect(chosen)

    def show_titles(self, titles: Sequence[str], current: str | None = None) -> None:
        """This does not call `chosen`."""
        with QSignalBlocker(self):
            if list(titles) != [self.tabText(index) for index in range(self.count())]:
                while self.count():
                    self.removeTab(0)
                for title in titles:
                    self.addTab(title)
            if current is not None:
                self.setCurrentIndex(titles.index(current))
