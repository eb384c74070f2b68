"""Pasting a list of quantities or experts, and merging two that are the same."""

from collections.abc import Callable, Mapping

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from elicitor.gui.session import Session
from elicitor.gui.widgets import Choice, Notice, button, row
from elicitor.io import lists
from elicitor.numerals import counted
from elicitor.study import anonymity, combining
from elicitor.study.model import Study


class _Tools(QWidget):
    def __init__(self, session: Session, notice: Notice, columns: str) -> None:
        super().__init__()
        self.session, self.notice = session, notice
        self._current = ""
        tip = f"A name on each line, or a table's columns: {columns}"
        paste = button("Paste a list", notice.guard(self._paste), tip=tip)
        self._into = Choice[str]("Merge into", {}, notice.guard(self._merge))
        self.setLayout(row(paste, (self._into, 1)))

    def show_others(self, titles: Mapping[str, str], current: str) -> None:
        self._current = current
        others = {id_: title for id_, title in titles.items() if id_ != current}
        self._into.show_options({"": "Merge into…"} | others)
        self._into.setEnabled(len(titles) > 1)

    def paste(self, text: str) -> None:
        raise NotImplementedError

    def merge(self, gone: str, kept: str) -> None:
        raise NotImplementedError

    def add(self, study: Study, named: Callable[[Study], int], *words: str) -> None:
        if added := named(study) - named(self.session.study):
            self.session.commit(study, f"Add {counted(added, *words)} from a list")
        else:
            self.notice.say("The study has all of those already.")

    def _paste(self) -> None:
        self.paste(QGuiApplication.clipboard().text())

    def _merge(self, kept: str) -> None:
        self._into.show_value("")
        if kept:
            self.merge(self._current, kept)
            self.session.notify("The two were merged. Undo parts them again.")


class QuantityTools(_Tools):
    def __init__(self, session: Session, notice: Notice) -> None:
        super().__init__(session, notice, "name, units, definition, kind, lower, upper, true value")

    def paste(self, text: str) -> None:
        study = lists.paste_quantities(self.session.study, text)
        self.add(study, lambda s: sum(bool(q.name) for q in s.quantities), "quantity", "quantities")

    def merge(self, gone: str, kept: str) -> None:
        study = self.session.study
        what = f"Merge “{study.quantity(gone).title}” into “{study.quantity(kept).title}”"
        self.session.commit(combining.merge_quantities(study, gone, kept), what)


class ExpertTools(_Tools):
    def __init__(self, session: Session, notice: Notice) -> None:
        super().__init__(session, notice, "name, expertise, interests")

    def paste(self, text: str) -> None:
        study = lists.paste_experts(self.session.study, text)
        self.add(study, lambda s: sum(bool(expert.name) for expert in s.experts), "expert")

    def merge(self, gone: str, kept: str) -> None:
        study = self.session.study
        called = anonymity.names(study, anonymous=True)
        what = f"Merge {called[gone]} into {called[kept]}, who is the same person"
        self.session.commit(combining.merge_experts(study, gone, kept), what)
