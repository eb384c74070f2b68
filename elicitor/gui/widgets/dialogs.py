"""The base of the program's own dialogs, and asking for a file."""

from collections.abc import Mapping
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QWidget

from elicitor.gui.focus import finish_typing, tab_along
from elicitor.gui.widgets.notice import Notice
from elicitor.storage import legal_name

#: Each kind of file by its title, with its suffixes: {"Workbook": (".xlsx", ".xls")}.
Kinds = Mapping[str, tuple[str, ...]]


class Dialog(QDialog):
    """It is deleted once closed, and shows bad input in its `notice`."""

    def __init__(self, parent: QWidget, title: str, size: tuple[int, int]) -> None:
        finish_typing()
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(*size)
        self.notice = Notice()

    def focusNextPrevChild(self, forward: bool) -> bool:
        return tab_along(self, forward)


def ask_open(parent: QWidget, title: str, kinds: Kinds) -> Path | None:
    return _ask(_opening(parent, title, kinds, QFileDialog.FileMode.ExistingFile))


def ask_open_several(parent: QWidget, title: str, kinds: Kinds) -> list[Path]:
    return _chosen(_opening(parent, title, kinds, QFileDialog.FileMode.ExistingFiles))


def ask_folder(parent: QWidget, title: str) -> Path | None:
    dialog = QFileDialog(parent, title)
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    return _ask(dialog)


def ask_save(parent: QWidget, title: str, name: str, kinds: Kinds) -> Path | None:
    """Ask where to save, suggesting `name`. A name typed with no suffix gets its kind's."""
    suffixes = dict(zip(_filters(kinds), kinds.values(), strict=True))
    first = next(iter(suffixes.values()))[0]
    dialog = QFileDialog(parent, title)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(list(suffixes))
    dialog.setDefaultSuffix(first)
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(suffixes[chosen][0]))
    dialog.selectFile(legal_name(name.removesuffix(first)) + first)
    return _ask(dialog)


def _filters(kinds: Kinds) -> list[str]:
    return [f"{title} (*{' *'.join(suffixes)})" for title, suffixes in kinds.items()]


def _opening(parent: QWidget, title: str, kinds: Kinds, mode: QFileDialog.FileMode) -> QFileDialog:
    dialog = QFileDialog(parent, title)
    dialog.setFileMode(mode)
    dialog.setNameFilters([*_filters(kinds), "All files (*)"])
    return dialog


def _chosen(dialog: QFileDialog) -> list[Path]:
    paths = [Path(each) for each in dialog.selectedFiles()] if dialog.exec() else []
    dialog.deleteLater()
    return paths


def _ask(dialog: QFileDialog) -> Path | None:
    return next(iter(_chosen(dialog)), None)
