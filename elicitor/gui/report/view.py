"""The Report workspace: the pages, and a button for each kind of file."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QHideEvent, QPixmap, QShowEvent
from PySide6.QtWidgets import QListWidgetItem

from elicitor.codegen.targets import TEXT_TARGETS
from elicitor.gui import preferences
from elicitor.gui.report.preview import Preview
from elicitor.gui.session import Session
from elicitor.gui.view import View
from elicitor.gui.widgets import (
    Card,
    Choice,
    Notice,
    Task,
    Text,
    ask_save,
    button,
    captioned,
    check_box,
    column,
    label,
    row,
)
from elicitor.gui.widgets.layout import MARGIN
from elicitor.gui.widgets.roster import wrapping_list
from elicitor.presentation.progress import holds_secrets, missing_consent
from elicitor.progress import Progress, part_of
from elicitor.reporting.compose import WORKBOOK, Options, compose, report_file
from elicitor.reporting.document import PAPERS
from elicitor.reporting.formats import FORMATS
from elicitor.reporting.pages.typeset import Pages, typeset
from elicitor.storage import write_bytes
from elicitor.study import anonymity

_PRIVATE = (
    "Some answers have not been revealed, and the report holds them all. "
    "Show it only if no expert can see this screen."
)
_FILES = {each.title: each.suffixes for each in FORMATS} | {"Excel": (WORKBOOK,)}
_NAMES_NOTES = {
    False: "Experts appear as A, B, C. Check what is hidden under Names.",
    True: "The experts’ names will be in the file.",
}


class ReportView(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._previewed: object = None
        self._uncovered = False
        self.preview, self.notice, self.cover = Preview(), Notice(), Notice()
        self._laying_out, self._saving = Task(self.cover), Task(self.notice)
        self._laying_out.cancelled.connect(self._offer_preview)

        self.names, self.history, self.appendices = (
            check_box(title, lambda _: self.refresh())
            for title in ("Show the experts’ names", "List every change", "Add the appendices")
        )
        self.history.setChecked(True)
        self.appendices.setChecked(True)
        self._names_note, self._consent_note = Text(role="muted"), Text(role="warning")
        targets: dict[tuple[str, ...], str] = {
            (key,): each.title for key, each in TEXT_TARGETS.items()
        }
        codes = {Options().code: "JAGS and Stan", **targets, (): "None"}
        self.code = Choice("Code", codes, lambda _: self.refresh())
        self.paper = Choice("Paper", {key: key.capitalize() for key in PAPERS}, self._choose_paper)
        if (paper := preferences.recall("paper")) in PAPERS:
            self.paper.show_value(paper)
        self.contents = wrapping_list("Contents")
        self.contents.currentRowChanged.connect(self._go_to_section)
        self.contents.clicked.connect(lambda index: self._go_to_section(index.row()))

        buttons = [
            button(each.title, partial(self._save, each.title), "primary") for each in FORMATS
        ]
        for each in buttons:
            each.setAccessibleName(f"Save as {each.text()}")
        side = Card(
            label("Save the report", "heading"),
            row(*((each, 1) for each in buttons)),
            button("Save its tables as a workbook", partial(self._save, "Excel")),
            self._saving,
            self.notice,
            column(self.names, self._names_note, self._consent_note, gap=2),
            column(self.appendices, self.history, gap=2),
            row((captioned(self.code), 2), (captioned(self.paper), 1)),
            (captioned(self.contents), 1),
        )
        side.setFixedWidth(24 * self.fontMetrics().height() * 5 // 6)
        pages = column(self.cover, self._laying_out, (self.preview, 1))
        self.setLayout(row(side, (pages, 1), margin=MARGIN, gap=MARGIN))
        self.setFocusProxy(buttons[0])
        session.loaded.connect(self._forget_study)

    @property
    def options(self) -> Options:
        names, history = self.names.isChecked(), self.history.isChecked()
        appendices = self.appendices.isChecked()
        return Options(names, history, self.code.value, self.paper.value, appendices)

    def refresh(self) -> None:
        editor, options = self.session.editor, self.options
        self._names_note.setText(_NAMES_NOTES[options.names])
        self.history.setEnabled(options.appendices)
        self.code.setEnabled(options.appendices)
        study, history = editor.study, tuple(editor.history)
        self._consent_note.setText(missing_consent(study))
        self._consent_note.setVisible(bool(self._consent_note.text()))
        covered = not self._uncovered and holds_secrets(study)
        if (wanted := (study, len(history), options, covered)) == self._previewed:
            return
        self._previewed = wanted
        self.notice.clear()
        if covered:
            self._clear("The preview is covered.")
            self.cover.say(_PRIVATE, "warning", ("Show the preview", self._uncover))
            return

        def lay_out(progress: Progress) -> Pages:
            document = compose(study, history, options, part_of(progress, 0, 0.8))
            return typeset(document, part_of(progress, 0.8, 1))

        self._clear("Preparing the preview…")
        self._laying_out.start("Preparing the preview", lay_out, self._show_pages)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        # Work on a preview that nobody sees would slow the other views.
        if self._laying_out.busy or self._uncovered:
            self._uncovered, self._previewed = False, None
            self._clear("")

    def _clear(self, message: str) -> None:
        self._laying_out.cancel()
        self.cover.clear()
        self.contents.clear()
        self.preview.show_pages(None, message)

    def _show_pages(self, pages: Pages) -> None:
        self.preview.show_pages(pages)
        # Unlike spaces, a blank picture indents every line of a heading that wraps.
        indent = QPixmap(self.fontMetrics().height(), 1)
        indent.fill(Qt.GlobalColor.transparent)
        for heading in pages.places:
            item = QListWidgetItem(heading.full, self.contents)
            if heading.level > 1:
                item.setData(Qt.ItemDataRole.DecorationRole, indent)

    def _go_to_section(self, index: int) -> None:
        if self.preview.pages and index >= 0:
            self.preview.go_to(*list(self.preview.pages.places.values())[index])

    def _offer_preview(self) -> None:
        self.preview.show_pages(None)
        self.cover.say(
            "The preview was cancelled. Saving works without it.", "", ("Try again", self._retry)
        )

    def _retry(self) -> None:
        self._previewed = None
        self.refresh()

    def _uncover(self) -> None:
        self._uncovered = True
        self.refresh()

    def _choose_paper(self, paper: str) -> None:
        preferences.remember("paper", paper)
        self.refresh()

    def _forget_study(self) -> None:
        """Leave to show names, or private answers, was given for the last study only."""
        self._uncovered = False
        self.names.setChecked(False)
        if self.isVisible():
            self.refresh()

    def _save(self, kind: str) -> None:
        editor, options = self.session.editor, self.options
        study, history = editor.study, tuple(editor.history)
        title = study.title if options.names else anonymity.redactor(study)(study.title)
        if path := ask_save(self, "Save the report", title or "Report", {kind: _FILES[kind]}):
            make = partial(report_file, study, history, options, path)
            self._saving.start("Writing", make, partial(self._write, path))

    def _write(self, path: Path, content: bytes) -> None:
        write_bytes(path, content)
        url = QUrl.fromLocalFile(path)
        self.notice.say(f"Saved {path.name}.", "", ("Open", lambda: QDesktopServices.openUrl(url)))
