"""The manual's window: contents and search on the left, the page on the right."""

from PySide6.QtCore import QSignalBlocker, Qt, QUrl
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLabel, QLineEdit, QListWidget, QPushButton, QWidget

from elicitor.gui.focus import tab_along
from elicitor.gui.help.browser import PageBrowser
from elicitor.gui.widgets import boxed, column, row
from elicitor.presentation import manual


class HelpWindow(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("Elicitor manual")
        self.resize(1020, 680)
        self._pages = manual.pages()
        self.browser = PageBrowser()
        self.search = QLineEdit(placeholderText="Search the manual", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the manual")
        self.contents = QListWidget()
        self.contents.setAccessibleName("Contents")
        self.contents.setWordWrap(True)
        self.contents.setSpacing(2)
        self.contents.addItems([page.title for page in self._pages])
        self.nothing_found = QLabel("No page has those words.")
        self.nothing_found.hide()
        self.back = QPushButton("Back")
        self.back.setEnabled(False)
        self.back.setShortcut(QKeySequence.StandardKey.Back)

        side = boxed(column(self.search, self.nothing_found, self.contents, self.back, margin=9))
        side.setFixedWidth(260)
        self.setLayout(row(side, (self.browser, 1)))

        self.search.textChanged.connect(self._filter)
        self.contents.currentRowChanged.connect(self._open_row)
        self.browser.sourceChanged.connect(self._follow)
        self.browser.backwardAvailable.connect(self.back.setEnabled)
        self.back.clicked.connect(self.browser.backward)
        QShortcut(QKeySequence.StandardKey.Find, self).activated.connect(self.search.setFocus)
        QShortcut(QKeySequence.StandardKey.Cancel, self).activated.connect(self.close)

    def focusNextPrevChild(self, forward: bool) -> bool:
        return tab_along(self, forward)

    def open_page(self, page: str) -> None:
        name, _, anchor = page.partition("#")
        url = QUrl.fromLocalFile(manual.FOLDER / f"{name}.md")
        if anchor:
            url.setFragment(anchor)
        self.browser.setSource(url)

    def _open_row(self, line: int) -> None:
        if line >= 0:
            self.open_page(self._pages[line].path.stem)

    def _follow(self, url: QUrl) -> None:
        names = [page.path.name for page in self._pages]
        with QSignalBlocker(self.contents):
            name = url.fileName()
            self.contents.setCurrentRow(names.index(name) if name in names else -1)
        self.browser.highlight(self.search.text().strip())

    def _filter(self, typed: str) -> None:
        words = typed.strip().casefold()
        found = [words in " ".join(page.text.casefold().split()) for page in self._pages]
        for line, wanted in enumerate(found):
            self.contents.setRowHidden(line, not wanted)
        self.nothing_found.setVisible(not any(found))
        current = self.contents.currentRow()
        if any(found) and (current < 0 or not found[current]):
            self.contents.setCurrentRow(found.index(True))
        self.browser.highlight(typed.strip())


def show_help(parent: QWidget, page: str = "first-prior") -> HelpWindow:
    """Show a page of docs/, such as "reports" or "reports#names", beside `parent`'s window."""
    owner = parent.window()
    window = owner.findChild(HelpWindow) or HelpWindow(owner)
    window.open_page(page)
    window.show()
    window.raise_()
    window.activateWindow()
    return window
