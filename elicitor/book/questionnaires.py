"""The part of `StudyBook` for the evidence, questionnaires and their replies."""

import warnings
from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from msgspec.structs import replace

from elicitor.book.base import BaseBook, checked_texts
from elicitor.errors import ElicitorError, located
from elicitor.io import questionnaire
from elicitor.io.exhibits import data_table, read_data_table
from elicitor.io.questionnaire.reply import BEGINS, Reply, replies_in
from elicitor.io.questionnaire.returned import read_returned
from elicitor.storage import FilePath, as_path
from elicitor.study import dossier, edits
from elicitor.study.exhibits import Exhibit, Note, Reference
from elicitor.study.lookup import find_named


class QuestionnaireBook(BaseBook):
    def add_evidence(
        self,
        quantity: str | None = None,
        *,
        title: str = "",
        text: str | None = None,
        table: FilePath | Sequence[Sequence[str | float]] | None = None,
        figure: FilePath | None = None,
        description: str = "",
        reference: str | None = None,
    ) -> None:
        """Add one exhibit to the evidence about a `quantity`, or with None the whole study.

        It is `text` in Markdown; a `table`, as a file or as rows with the headings first; the file
        of a `figure`, with its `description`; or a `reference`. Any may have a `title`.

        >>> book = el.new_study()
        >>> book.add_evidence(title="Invented counts", table=[["Year", "Nests"], [2020, 41]])
        >>> book.study.dossier.exhibits[0].rows
        (('Year', 'Nests'), ('2020', '41'))
        """
        if sum(each is not None for each in (text, table, figure, reference)) != 1:
            raise ElicitorError("Give exactly one of `text`, `table`, `figure` and `reference`.")
        checked_texts(
            title=title, text=text or "", description=description, reference=reference or ""
        )
        exhibit: Exhibit
        if figure is not None:
            from elicitor.reporting.pages.pictures import read_figure

            exhibit = replace(read_figure(figure), description=description)
        elif isinstance(table, str | PathLike):
            exhibit = read_data_table(table)
        elif table is not None:
            exhibit = data_table(table)
        else:
            exhibit = Reference(reference or "") if text is None else Note(text)
        about = "" if quantity is None else find_named(self.study.asked, quantity, "quantity").id
        study = dossier.add_exhibit(self.study, replace(exhibit, title=title, about=about))
        self.commit(study, "Add to the evidence")

    def write_questionnaire(self, expert: str, path: FilePath) -> None:
        """Write an `expert`'s questions for the last round to `path`: .html, .xlsx or .elicit.

        Once they have answered, a page or workbook shows their priors, to accept or revise. With
        .pdf it is only the feedback: the panel's revealed answers, to print.

        >>> book = el.new_study()
        >>> _ = book.add_quantity("Survival", kind="proportion"), book.add_expert("Ann")
        >>> book.write_questionnaire("Ann", "ann.html")
        >>> [path.suffix for path in book.write_questionnaires("to send", "xlsx")]
        ['.xlsx']
        """
        from elicitor.reporting.questionnaire.files import write_questionnaire

        expert_id = self._expert_id(expert)
        write_questionnaire(path, self.study, expert_id, self.study.rounds[-1].id)
        self._await([expert_id], as_path(path).suffix.lower())

    def write_questionnaires(self, folder: FilePath, kind: str = "html") -> list[Path]:
        """Write every expert's into `folder`, as the `kind` "html", "xlsx", "elicit" or "pdf"."""
        from elicitor.reporting.questionnaire.files import write_questionnaires

        ids, suffix = [each.id for each in self.study.experts], f".{str(kind).lstrip('.').lower()}"
        paths = write_questionnaires(folder, self.study, ids, self.study.rounds[-1].id, suffix)
        self._await(ids, suffix)
        return paths

    def merge(self, path: FilePath) -> list[questionnaire.Conflict]:
        """Merge what an expert sent back. Returns what was not merged, and why.

        `path` is a page's reply, a workbook, a .elicit questionnaire or a saved e-mail; or it is
        the text of a reply. One that was merged before changes nothing, and gives a warning.
        """
        from elicitor.presentation.questionnaire.replies import describe_merges, merge_returned

        pasted = isinstance(path, str) and ("\n" in path or BEGINS in path)
        conflicts = []
        for returned in replies_in(str(path)) if pasted else read_returned(path):
            with located("The reply" if pasted else str(path)):
                merge = merge_returned(self, returned)
            if merge.repeated and isinstance(returned, Reply):
                warnings.warn(describe_merges(self.study, [merge]), stacklevel=2)
            conflicts += merge.conflicts
        return conflicts

    def _await(self, expert_ids: Sequence[str], suffix: str) -> None:
        if suffix != ".pdf":
            self.commit(edits.await_experts(self.study, expert_ids), "Write a questionnaire")
