"""Writing or changing one exhibit. It is saved as one edit, since each edit makes an edition."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from elicitor.errors import ElicitorError
from elicitor.gui.widgets import Text, ask_open, button, column, labelled, row
from elicitor.gui.widgets.dialogs import Dialog
from elicitor.io.exhibits import data_table, read_data_table
from elicitor.io.tables import TABLE_SUFFIXES, parse_table, table_text
from elicitor.study.exhibits import DataTable, Exhibit, Figure, Note, Reference

#: Each kind's name, the label of its words, and what helps in writing them.
KINDS: dict[type, tuple[str, str, str]] = {
    Note: (
        "Text",
        "Text",
        "Write **bold** and *italic* so. Start a line with # for a heading, or with - for a list.",
    ),
    DataTable: (
        "Table",
        "Cells",
        "Paste cells from a spreadsheet, with headings in the first row.",
    ),
    Figure: ("Figure", "Description", "Say what it shows, for an expert who cannot see it."),
    Reference: ("Reference", "Citation", "As you would cite it. References are numbered for you."),
}


def words_of(exhibit: Exhibit) -> str:
    match exhibit:
        case Note():
            return exhibit.notes
        case DataTable():
            return table_text(exhibit.rows, "\t")
        case Figure():
            return exhibit.description
    return exhibit.citation


class ExhibitDialog(Dialog):
    """`old` is the exhibit to change, or a new figure. `save` may refuse what it is given."""

    def __init__(
        self, parent: QWidget, kind: type, old: Exhibit | None, save: Callable[[Exhibit], None]
    ) -> None:
        name, label, hint = KINDS[kind]
        height = 460 if kind in (Note, DataTable) else 260
        super().__init__(parent, f"{name} for the evidence", (640, height))
        self._kind, self._old, self._save = kind, old, save
        self._title = QLineEdit(old.title if old else "")
        self._words = QPlainTextEdit(words_of(old) if old else "")
        self._words.setTabChangesFocus(True)
        title = [] if kind is Reference else [labelled("Title", self._title)]
        load = [button("Load a file…", self.notice.guard(self._load))] if kind is DataTable else []
        done = button("Save", self.notice.guard(self._finish), "primary")
        self.setLayout(
            column(
                *title,
                (labelled(label, self._words), 1),
                Text(hint, "muted"),
                self.notice,
                row(*load, None, button("Cancel", self.close), done),
                margin=12,
            )
        )
        done.setDefault(True)

    def _load(self) -> None:
        if path := ask_open(self, "Choose a table", {"Tables": TABLE_SUFFIXES}):
            self._words.setPlainText(words_of(read_data_table(path)))

    def _finish(self) -> None:
        self._save(replace(self._exhibit(), title=self._title.text().strip()))
        self.accept()

    def _exhibit(self) -> Exhibit:
        words = self._words.toPlainText()
        if not words.strip():
            raise ElicitorError(f"Nothing has been written yet. {KINDS[self._kind][2]}")
        if isinstance(self._old, Figure):
            return replace(self._old, description=words.strip())
        if self._kind is DataTable:
            return data_table(parse_table(words, separator="\t" if "\t" in words else None).grid)
        return Note(words.rstrip()) if self._kind is Note else Reference(words.strip())
