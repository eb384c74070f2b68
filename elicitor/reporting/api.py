"""Writing a report to a file. Qt loads only for PDF and Word, and needs no display."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from elicitor.errors import ElicitorError
from elicitor.progress import unwatched
from elicitor.storage import FilePath, protect_sources, write_bytes

if TYPE_CHECKING:
    from elicitor.study.editor import Editor
    from elicitor.study.model import Study

__all__ = ["report"]


def report(
    study: "FilePath | Study | Editor",
    path: FilePath,
    *,
    names: bool = False,
    history: bool = True,
    code: str | Sequence[str] = ("jags", "stan"),
    paper: str = "a4",
    appendices: bool = True,
) -> None:
    """Write the report of a study or a study file as .html, .pdf or .docx; or its tables, as .xlsx.

    Experts are A, B, C unless `names` is True. `code` lists the export targets to include, and
    `paper` is "a4" or "letter".

    `study` is either of those, and the ending of `path` chooses the format. `history` includes the
    record of changes. Without `appendices` there is no full record, code or history.

    >>> book = el.new_study("Invented")
    >>> _ = book.add_quantity("Survival", kind="proportion"), book.add_expert("Ann")
    >>> _ = book.answer("Survival", "Ann", el.Beta(12, 8))
    >>> from pathlib import Path
    >>> _ = el.report(book.study, "report.html")
    >>> "Beta(12, 8)" in Path("report.html").read_text(encoding="utf-8")
    True
    """
    from elicitor.reporting.compose import Options, report_file
    from elicitor.study.editor import Editor
    from elicitor.study.file import load
    from elicitor.study.model import Study

    if not isinstance(path, (str, os.PathLike)):
        raise ElicitorError(f"Expected the report's file name, but got {path!r:.40}.")
    options = Options.checked(names, history, code, paper, appendices)
    if isinstance(study, (str, os.PathLike)):
        protect_sources(Path(path), Path(study))
    elif isinstance(study, Study):
        study = Editor(study)
    elif not isinstance(study, Editor):
        raise ElicitorError(f"Expected a study or a study file's path, but got {study!r:.40}.")
    source = study if isinstance(study, Editor) else load(study)
    write_bytes(path, report_file(source.study, source.history, options, Path(path), unwatched))
