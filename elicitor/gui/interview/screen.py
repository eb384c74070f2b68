"""The expert's screen: in the facilitator's window, and full size on a display of its own."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget

from elicitor.gui.dossier.view import EvidenceView
from elicitor.gui.focus import tab_along
from elicitor.gui.interview.guide import Guide
from elicitor.gui.interview.pages import PAGES, Page
from elicitor.gui.theme import growth, magnified
from elicitor.gui.view import View
from elicitor.gui.widgets import Card, boxed, button, column, label, row

_STYLE = """
QLineEdit { padding: 6px 10px; }
QPushButton { padding: 7px 18px; }
QScrollArea, QScrollArea > QWidget > QWidget { background: transparent; }
"""
_USUAL_WINDOW, _MARGIN = (1280, 720), 24


class ExpertScreen(View):
    def __init__(self, guide: Guide, magnification: float = 1.1) -> None:
        """`magnification` is that of the text in a window of the usual size."""
        super().__init__(guide.session)
        self._guide, self._magnification = guide, magnification
        self.page: Page | None = None
        self._key: object = None
        self._holder, self.evidence = column(), EvidenceView()
        self._beside = boxed(column(label("The evidence", "heading"), (self.evidence, 1), gap=4))
        self._beside.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._beside.hide()
        self.setLayout(row((self._holder, 2), (self._beside, 1), gap=20))
        # No name or definition, however long, may stretch the window.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setStyleSheet(magnified(magnification) + _STYLE)
        guide.moved.connect(self._invalidate)

    def refresh(self) -> None:
        self._show_evidence()
        if self.page and self._guide.key == self._key:
            self.page.refresh()
            return
        # Both screens turn the page, but only the one in use may take the keyboard.
        in_use = QApplication.activeWindow() is self.window()
        self._key, old = self._guide.key, self.page
        if old:
            if in_use:
                self.setFocus()
            old.hide()
            old.deleteLater()
        self.page = page = PAGES[self._guide.page](self._guide)
        # Discuss has margins of its own, and a crowd's rows need all the room.
        self.setContentsMargins(*[0 if self._guide.page == "group" else _MARGIN] * 4)
        self._holder.addWidget(page)
        page.show()
        page.refresh()
        if in_use:
            self.take_keyboard()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The text grows with the window. Pages size their fields by it when they refresh."""
        factor = self._magnification * growth(self.window(), _USUAL_WINDOW)
        if (style := magnified(factor) + _STYLE) != self.styleSheet():
            self.setStyleSheet(style)
            self._invalidate()

    def _show_evidence(self) -> None:
        """It keeps its place, from the definition to the review."""
        if asking := self._guide.page in ("brief", "question", "check", "review"):
            self.evidence.show_item(self.session.study, self.session.item.id)
        self._beside.setVisible(asking and not self.evidence.is_empty)

    def take_keyboard(self) -> None:
        if self.page:
            # As if by Tab, so that typing replaces an earlier reply.
            self.page.first.setFocus(Qt.FocusReason.TabFocusReason)


class ExpertWindow(QWidget):
    """The expert's screen alone, on the second display if there is one."""

    def __init__(self, guide: Guide, owner: QWidget) -> None:
        super().__init__(owner, Qt.WindowType.Window)
        self.setWindowTitle("Elicitor: the expert's screen")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        others = [each for each in QGuiApplication.screens() if each is not owner.screen()]
        display = others[0] if others else owner.screen()
        # With two displays, the facilitator keeps the keyboard.
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating, bool(others))
        self.expert_screen = ExpertScreen(guide, 1.25)
        leave = button("Leave full screen (Esc)", self.close, "quiet")
        leave.setAutoDefault(False)
        card = Card(self.expert_screen, margin=0)
        self.setLayout(column((card, 1), row(None, leave), gap=2, margin=12))
        self.setScreen(display)
        self.setGeometry(display.geometry())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.close()

    def focusNextPrevChild(self, forward: bool) -> bool:
        return tab_along(self, forward)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and QApplication.activeWindow() is self:
            self.expert_screen.take_keyboard()
