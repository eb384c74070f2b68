"""The main window: the start screen, or a study's workspaces."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QSize
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QWidget

from elicitor.errors import ElicitorError
from elicitor.gui.files import StudyFiles
from elicitor.gui.focus import finish_typing, tab_along
from elicitor.gui.menus import Commands, Menus
from elicitor.gui.session import Session
from elicitor.gui.start import StartScreen
from elicitor.gui.top_bar import TopBar
from elicitor.gui.widgets import Notice, boxed, column
from elicitor.gui.workspaces import PAGES, Pages
from elicitor.study import protocol
from elicitor.study.anonymity import redactor
from elicitor.study.editor import Editor
from elicitor.study.file import SUFFIX
from elicitor.study.model import Quantity, Slot, Study
from elicitor.study.recipes.formula import FormulaRecipe

if TYPE_CHECKING:
    from elicitor.gui.interview.view import InterviewView
    from elicitor.gui.prior.plot import AnswerPlot
    from elicitor.gui.prior.view import PriorView
    from elicitor.gui.related.view import RelatedView

_TABLE_COMMANDS = "elicitor.gui.tables.commands"
_FRAME_ALLOWANCE = QSize(0, 36)


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.session = session = Session()
        session.setParent(self)
        self.files = StudyFiles(session, self)
        self.top_bar = TopBar(session)
        self.workspaces = Pages(session)
        self.workspaces.brought.connect(self.top_bar.follow)
        self.notice = Notice()
        self._start = StartScreen(
            self.files,
            self._begin,
            self.bring,
            {
                "Open a study…": self.files.open,
                "Import judgements…": lambda: self.run_table_command("import_file"),
                "Read the manual": self.show_help,
            },
        )
        centre = column(self.top_bar, self.notice, (self._start, 1), (self.workspaces, 1), gap=0)
        self.setCentralWidget(boxed(centre))
        commands = Commands(
            show_start=self.show_start,
            run_table_command=self.run_table_command,
            save_plot=self.save_plot,
            close=self.close,
            copy_code=self.copy_code,
            choose_way=self.choose_way,
            add_quantity=self.top_bar.add_quantity,
            bring=self.bring,
            turn=self.turn,
            zoom=lambda factor: self.plot.zoom(factor) if factor else self.plot.show_span(None),
            show_help=self.show_help,
        )
        self._menus = Menus(self.menuBar(), session, self.files, commands)
        self._show_study(False)
        self.setAcceptDrops(True)
        self.resize((self.screen().availableSize() - _FRAME_ALLOWANCE).boundedTo(QSize(1280, 760)))
        session.loaded.connect(self._show_loaded)
        session.committed.connect(self._follow_edit)
        session.noticed.connect(self._tell)
        session.view_requested.connect(self.bring)
        session.interview_requested.connect(self._interview)
        session.next_requested.connect(lambda: self.turn(1))
        self.files.changed.connect(self._show_title)

    @property
    def prior_view(self) -> "PriorView":
        return cast("PriorView", self.workspaces.view("Prior"))

    @property
    def plot(self) -> "AnswerPlot":
        """The prior to drag: the one on show, or else that of the Prior page."""
        from elicitor.gui.prior.plot import AnswerPlot

        shown = (plot for plot in self.workspaces.findChildren(AnswerPlot) if plot.isVisible())
        return next(shown, None) or self.prior_view.editor.plot

    def bring(self, title: str) -> None:
        """Show the workspace or page with this title."""
        finish_typing()
        self.workspaces.bring(title)
        if self.session.projecting:
            self.notice.clear()
        self._show_study(True)
        # The arrow keys pass along tabs and the list of analyses, which must keep the focus.
        focus = self.focusWidget()
        if not (focus and focus.isVisible() and focus.objectName() == "pages"):
            self.workspaces.view(self.workspaces.current).setFocus()

    def turn(self, step: int) -> None:
        self.bring(self.workspaces.neighbour(step))

    def choose_way(self) -> None:
        self.bring("Prior")
        self.prior_view.editor.choose_way()

    def show_start(self) -> None:
        if self.files.new():
            self.session.project(False)
            self._show_study(False)

    def open_path(self, path: Path) -> None:
        suffix = path.suffix.lower()
        # A study should not wait for the readers of tables to load.
        if suffix != SUFFIX and suffix in import_module(_TABLE_COMMANDS).SUFFIXES:
            self.run_table_command("import_file", path)
        else:
            self.files.open(path)

    def run_table_command(self, name: str, *arguments: Path) -> None:
        finish_typing()
        getattr(import_module(_TABLE_COMMANDS), name)(self.session, self, *arguments)

    def save_plot(self) -> None:
        """Save the plot that has the focus, or else the largest on show."""
        from elicitor.gui.plotting import Plot

        plots = [plot for plot in self.findChildren(Plot) if plot.isVisible()]
        if plots:
            max(
                plots, key=lambda plot: (plot.hasFocus(), plot.width() * plot.height())
            ).ask_to_save()
        else:
            self._tell("There is no plot here to save. Go to a view that shows one.")

    def copy_code(self) -> None:
        from elicitor.gui.widgets.code import CodeBox

        finish_typing()
        if self.workspaces.current == "Related":
            cast("RelatedView", self.workspaces.view("Related")).show_code()
        elif self.workspaces.current != "Export":
            self.bring("Prior")
        for box in self.findChildren(CodeBox):
            if box.isVisible() and box.copy_button.isEnabled():
                box.copy_button.click()
                return
        self._tell("Nothing was copied, because there is no code here yet.")

    def show_help(self) -> None:
        from elicitor.gui.help.window import show_help

        show_help(
            self, PAGES[self.workspaces.current if self.workspaces.isVisible() else "Prior"].manual
        )

    def focusNextPrevChild(self, forward: bool) -> bool:
        return tab_along(self, forward)

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.files.can_close())
        if event.isAccepted():
            for other in self.findChildren(QWidget):
                if other.isWindow():
                    other.close()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        urls = event.mimeData().urls()
        event.setAccepted(bool(urls) and all(url.isLocalFile() for url in urls))

    def dropEvent(self, event: QDropEvent) -> None:
        """Several files can only be experts' replies."""
        from elicitor.gui.study import questionnaires
        from elicitor.presentation.questionnaire.sending import is_returned

        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls()]
        if len(paths) == 1 and not is_returned(self.session.study, paths[0]):
            self.open_path(paths[0])
            return
        finish_typing()
        try:
            self._tell(questionnaires.merge_files(self.session, self, paths))
        except ElicitorError as error:
            self._tell(str(error))

    def _interview(self, slot: Slot) -> None:
        self.bring("Interview")
        cast("InterviewView", self.workspaces.view("Interview")).begin(slot)

    def _begin(self, quantity: Quantity, page: str) -> None:
        self.session.load(Editor(Study(quantities=(quantity,))))
        self.bring(page)

    def _show_loaded(self) -> None:
        """Open on the view that shows what the study is about."""
        self.notice.clear()
        self.bring(opening_view(self.session.study))

    def _follow_edit(self) -> None:
        self.notice.clear()
        if self._start.isVisible():
            self.bring(opening_view(self.session.study))
        self._menus.refresh(True)

    def _show_study(self, shown: bool) -> None:
        self._start.setVisible(not shown)
        self.top_bar.setVisible(shown)
        self.workspaces.setVisible(shown)
        self._menus.refresh(shown)
        self._show_title()
        if not shown:
            self._start.setFocus()

    def _show_title(self) -> None:
        path, study = self.files.path, self.session.study
        name = (path.name if path else study.title or "Untitled").replace("[*]", "[*][*]")
        untitled = self.workspaces.isHidden() or self.session.projecting
        title = "Elicitor[*]" if untitled else f"{name}[*] – Elicitor"
        self.setWindowTitle(title + " (saving…)" * self.files.saving)
        self.setWindowModified(self.files.modified)

    def _tell(self, message: str) -> None:
        if self.session.projecting:
            message = redactor(self.session.study)(message)
        self.notice.say(message, "warning", ("Dismiss", self.notice.clear))


def opening_view(study: Study) -> str:
    first, blank = study.quantities[0], Quantity("")
    # Elsewhere, the first thing on offer would be to reveal the answers of an unfinished round.
    if any(protocol.hidden(study, each.id, study.rounds[-1].id) for each in study.asked):
        return "Progress"
    if any(isinstance(each.recipe, FormulaRecipe) for each in study.derived):
        return "Formulas"
    if study.trials:
        return "Bayesian trial"
    if study.survival:
        return "Survival"
    if study.related:
        return "Related"
    if len({response.expert for response in first.responses}) > 1:
        return "Discuss"
    if first.trial != blank.trial:
        return "Trial"
    return "Update" if first.analysis != blank.analysis else "Prior"
