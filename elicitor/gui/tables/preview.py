"""The preview of any table: its columns' roles, its open questions, and what it comes to."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy, QWidget

from elicitor.errors import ElicitorError
from elicitor.gui.plotting import Plot
from elicitor.gui.tables.dialog import TableDialog
from elicitor.gui.tables.questions import QuestionList
from elicitor.gui.tables.role_sheet import RoleSheet
from elicitor.gui.widgets import (
    Choice,
    Text,
    TextField,
    ask_open,
    ask_save,
    beside,
    button,
    column,
    row,
    scrolling,
    show_if,
)
from elicitor.gui.widgets.layout import MARGIN
from elicitor.io.layouts import Inquiry, Layout, Question, Reader, Source, UnsettledError, settle
from elicitor.io.layouts.layout import Place, Settings
from elicitor.numerals import counted
from elicitor.presentation.chart import Chart, empty_chart
from elicitor.presentation.importing import sheet
from elicitor.progress import Progress

T = TypeVar("T")

_LAYOUT_FILES = {"Layout": (".toml",)}


class _Attempt(NamedTuple, Generic[T]):
    inquiry: Inquiry
    result: T | ElicitorError


class TablePreview(TableDialog, Generic[T]):
    """Runs `read` off the drawing thread, again after each answer. Import calls `use`,
    and closes the preview unless that raises an error or gives False.

    `present` gives a result's headline and chart. `load` gives the source, afresh when the user
    has corrected the file.
    """

    def __init__(
        self,
        parent: QWidget,
        title: str,
        load: Callable[[], Source],
        read: Reader[T],
        present: Callable[[T], tuple[str, Chart | None]],
        use: Callable[[T], object],
    ) -> None:
        super().__init__(parent, title, (1120, 660))
        self._load, self._read, self._present, self._use = load, read, present, use
        self._source: Source | None = None
        self._inquiry = Inquiry()
        self._typing: Place = ()
        #: What the last reading gave, unless it failed.
        self.outcome: T | None = None
        self.answers = sheet.Answers()
        self.summary = Text(title, "heading")
        self._blocks = Choice[int]("Sheet", {}, lambda _: self._show_block())
        self._header = Choice[int | None]("Header", {}, self._setter("header"))
        self._encoding = Choice[str]("Encoding", {}, self._setter("encoding"))
        self._decimal = Choice("Decimal mark", sheet.DECIMAL_MARKS, self._setter("decimal"))
        self._settings = {
            each: beside(each)
            for each in (self._blocks, self._header, self._encoding, self._decimal)
        }
        self.roles = RoleSheet(self._set_role, self._type_role)
        self._typed = TextField("Your answer", self._take_typed, self.notice)
        self._typed_row = beside(self._typed)
        self.questions = QuestionList(self._answer, self._type_answer)
        self.remarks = QPlainTextEdit(readOnly=True)
        self.remarks.setAccessibleName("Problems and notes")
        self.remarks.setTabChangesFocus(True)
        self.remarks.setMinimumHeight(4 * self.fontMetrics().height())
        self.plot = Plot("What the table comes to")
        self.plot.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        #: Where a kind of table adds its own controls: by the plot, under it and by the buttons.
        self._side = scrolling(column(self.questions, (self.remarks, 100), None))
        self.lower_half = row((self._side, 4), (self.plot, 4), gap=MARGIN)
        self.under_plot, self.footer = row(), row()
        self._save = button("Save layout…", self._save_layout)
        self.import_button = button("Import", self._finish, "primary")
        self.import_button.setDefault(True)
        self.setLayout(
            column(
                self.summary,
                row(*self._settings.values(), None, gap=16),
                (self.roles, 4),
                self._typed_row,
                (self.lower_half, 6),
                self.under_plot,
                self.notice,
                self.task,
                row(
                    button("Use a saved layout…", self._open_layout),
                    self._save,
                    self.footer,
                    None,
                    self.cancel_button,
                    self.import_button,
                ),
                margin=MARGIN,
            )
        )
        show_if(False, self.roles, self._typed_row, self._side, *self._settings.values())
        self.read_again()
        self.open()

    def change(self, settings: Settings) -> None:
        with self.notice.catching():
            self.answers.change(settings)
            self.read_again()

    def read_again(self, *, afresh: bool = False) -> None:
        self.import_button.setEnabled(False)
        known, load, read = None if afresh else self._source, self._load, self._read
        inquiry = Inquiry(self.answers.layout)

        def job(_: Progress) -> tuple[Source, _Attempt[T]]:
            source = known or load()
            try:
                return source, _Attempt(inquiry, read(source, inquiry))
            except ElicitorError as error:
                return source, _Attempt(inquiry, error)

        self.task.start("Reading…", job, lambda done: self._show(*done))

    def _show(self, source: Source, attempt: _Attempt[T]) -> None:
        self._source, (inquiry, result) = source, attempt
        self._inquiry = inquiry
        self.answers.take(inquiry.questions)
        self.questions.show_answers(self.answers, source.name)
        self._show_settings(source)
        waiting = self.waiting
        self._save.setEnabled(not waiting and bool(inquiry.shown))
        self.import_button.setText("Import")
        self.show_remarks(inquiry.notes)
        if isinstance(result, ElicitorError):
            self.outcome = None
            self.summary.setText(f"{source.name} cannot be read yet")
            self.plot.show_chart(empty_chart("Nothing to draw yet."))
            if not waiting:
                self.offer_to_reread(str(result), "error")
        else:
            self.outcome = result
            self.import_button.setEnabled(not waiting)
            self.show_result(result)
        self.plot.mark_stale(bool(waiting) and self.outcome is not None)
        if waiting:
            self.summary.setText(f"{counted(waiting, 'question')} to answer before importing")
            open_ = (each for each in self.questions.choices if not each.value)
            next(open_, self).setFocus()
        else:
            self.focus_import()

    @property
    def waiting(self) -> int:
        """How many questions are still to be answered."""
        return len(self._inquiry.questions)

    def focus_import(self) -> None:
        """Unless the user has been at work here, and may not have finished."""
        if self.import_button.isEnabled() and self.answers.layout == Layout():
            self.import_button.setFocus()

    def show_offers(self, offers: Sequence[Question]) -> None:
        """Further questions, which need no answer."""
        self.answers.take([*self._inquiry.questions, *offers])
        self.questions.show_answers(self.answers, self._source.name if self._source else "")

    def show_result(self, result: T) -> None:
        headline, chart = self._present(result)
        self.summary.setText(headline)
        self.plot.setVisible(chart is not None)
        if chart:
            self.plot.show_chart(chart)

    def show_remarks(self, remarks: Sequence[str]) -> None:
        self.remarks.setPlainText("\n".join(remarks))
        self.remarks.setVisible(bool(remarks))
        self._side.setVisible(bool(remarks) or not self.questions.isHidden())

    def offer_to_reread(self, message: str, role: str) -> None:
        self.notice.say(message, role, ("Read it again", lambda: self.read_again(afresh=True)))

    def _show_settings(self, source: Source) -> None:
        inquiry, layout = self._inquiry, self._inquiry.layout
        current = max(self._blocks.currentIndex(), 0)
        titles = [each.block.title or f"Row {each.block.header}" for each in inquiry.shown]
        self._blocks.offer(dict(enumerate(titles)), current if current < len(titles) else 0)
        header = layout.header if isinstance(layout.header, int) else None
        self._header.offer(sheet.header_choices(inquiry), header)
        encoding = inquiry.encoding or layout.encoding or ""
        self._encoding.offer(sheet.encoding_choices(inquiry), encoding)
        self._decimal.show_value(layout.decimal)
        decoded = bool(encoding) and not source.is_workbook
        tabular = bool(titles) or (self.outcome is None and layout.header is not None)
        shown = (len(titles) > 1, tabular, decoded, bool(titles))
        for holder, visible in zip(self._settings.values(), shown, strict=True):
            holder.setVisible(visible)
        self._show_block()

    def _show_block(self) -> None:
        self.roles.setVisible(bool(self._inquiry.shown))
        if self._inquiry.shown:
            self.roles.show_block(self._inquiry.shown[self._blocks.value])

    def _setter(self, name: str) -> Callable[[object], None]:
        return lambda value: self.change({(name,): value})

    def _set_role(self, heading: str, role: str) -> None:
        self.change({("columns", heading): role})

    def _answer(self, question: Question, settings: Settings) -> None:
        self.answers.answer(question, settings)
        self.read_again()

    def _type_role(self, heading: str) -> None:
        self._type(("columns", heading), f"The role of “{heading}”, such as 12.5% or Cost: median")

    def _type_answer(self, question: Question) -> None:
        self._type(question.typed or (), question.text)

    def _type(self, place: Place, hint: str) -> None:
        self._typing = place
        self._typed.show_text("")
        self._typed.setPlaceholderText(hint)
        self._typed_row.show()
        self._typed.setFocus()

    def _take_typed(self, text: str) -> None:
        # Enter in the field must not also press Import.
        self.import_button.setEnabled(False)
        self._typed_row.hide()
        self.change({self._typing: text.strip() or None})

    def _open_layout(self) -> None:
        if path := ask_open(self, "Use a saved layout", _LAYOUT_FILES):
            with self.notice.catching():
                self.answers = sheet.Answers(Layout.load(path))
                self.read_again()

    def _save_layout(self) -> None:
        name = self._source.path.stem if self._source and self._source.path else "Layout"
        if path := ask_save(self, "Save layout", name, _LAYOUT_FILES):
            with self.notice.catching():
                self._inquiry.whole_layout.save(path)
                self.notice.say(f"Saved {path.name}. Use it for the next file like this.", "quiet")

    def _finish(self) -> None:
        if self.outcome is not None:
            with self.notice.catching():
                if self._use(self.outcome) is not False:
                    self.accept()


def read_or_ask(
    parent: QWidget,
    title: str,
    path: Path,
    read: Reader[T],
    present: Callable[[T], tuple[str, Chart | None]],
    use: Callable[[T], object],
) -> None:
    """A file that can be read in only one way is just used. Any other gets a preview."""
    try:
        use(settle(read, Source.file(path)))
    except UnsettledError:
        TablePreview(parent, title, lambda: Source.file(path), read, present, use)
