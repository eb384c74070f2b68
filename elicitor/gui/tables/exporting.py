"""Saving or copying a study's judgements as a table."""

from collections.abc import Iterator

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from elicitor.fitting.answers.cells import Value
from elicitor.gui.session import Session
from elicitor.gui.tables.dialog import TableDialog
from elicitor.gui.widgets import Choice, ask_save, button, check_box, column, row
from elicitor.gui.widgets.layout import MARGIN
from elicitor.gui.widgets.list_table import TextTable
from elicitor.io.importers.tabulate import judgement_table
from elicitor.io.tables import table_text, write_table
from elicitor.numerals import exact
from elicitor.progress import Progress
from elicitor.study import anonymity, protocol

SAVED_KINDS = {"Excel workbook": (".xlsx",), "CSV file": (".csv",)}

_LAYOUTS = {False: "Wide: a row for each judgement", True: "Long: a row for each number"}


class ExportDialog(TableDialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent, "Export judgements", (900, 600))
        self._session = session
        self._rows: list[list[Value]] = []
        self.sheet = TextTable("Table to export")
        self._long = Choice("Layout", _LAYOUTS, lambda _: self._prepare())
        self._names = check_box("Include experts' names", lambda _: self._prepare())
        self._actions = (button("Copy", self._copy), button("Save…", self._save, "primary"))
        self._actions[1].setDefault(True)
        self.setLayout(
            column(
                row(self._long, self._names, None),
                (self.sheet, 1),
                self.notice,
                self.task,
                row(None, self.cancel_button, *self._actions),
                margin=MARGIN,
            )
        )
        self._prepare()
        self.open()

    def _prepare(self) -> None:
        study, long, names = self._session.study, self._long.value, self._names.isChecked()
        for action in self._actions:
            action.setEnabled(False)
        self.task.start(
            "Preparing…", lambda _: judgement_table(study, long=long, names=names), self._show
        )

    def _show(self, rows: list[list[Value]]) -> None:
        self._rows, study = rows, self._session.study
        for action in self._actions:
            action.setEnabled(len(rows) > 1)
        private = len(study.experts) > 1 and any(
            protocol.hidden(study, quantity.id, round_id)
            for quantity in study.quantities
            for round_id in {response.round for response in quantity.responses}
        )
        if len(rows) == 1:
            self.notice.say("There are no judgements to export yet.")
        elif private:
            self.notice.say("The table holds answers that are not yet revealed, so is not shown.")
        self.sheet.show_rows(
            _texts(rows[0]), 0 if private else len(rows) - 1, lambda at: _texts(rows[at + 1])
        )

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(table_text(self._rows, "\t"))
        self._close("Copied the judgements.")

    def _save(self) -> None:
        study, rows = self._session.study, self._rows
        title = study.title if self._names.isChecked() else anonymity.redactor(study)(study.title)
        if path := ask_save(self, "Export judgements", f"{title} judgements", SAVED_KINDS):

            def job(progress: Progress) -> None:
                def watched() -> Iterator[list[Value]]:
                    for done, cells in enumerate(rows):
                        if done % 500 == 0:
                            progress(done / len(rows))
                        yield cells

                write_table(path, watched())

            self.task.start("Saving…", job, lambda _: self._close(f"Saved {path.name}."))

    def _close(self, message: str) -> None:
        self._session.notify(message)
        self.accept()


def _texts(cells: list[Value]) -> list[str]:
    return [
        "" if cell is None else cell if isinstance(cell, str) else exact(cell) for cell in cells
    ]
