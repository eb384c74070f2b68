"""Puts a study's report together."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from elicitor.codegen.targets import TEXT_TARGETS, find_target
from elicitor.errors import ElicitorError
from elicitor.progress import Progress, part_of, tracked
from elicitor.reporting.contributions import CONTRIBUTIONS
from elicitor.reporting.document import PAPERS, Document
from elicitor.reporting.formats import FORMATS
from elicitor.reporting.sections import conduct, record
from elicitor.reporting.sections.findings import Findings
from elicitor.reporting.sections.item import add_item
from elicitor.reporting.sections.method import add_method
from elicitor.reporting.sections.summary import add_summary
from elicitor.study.editor import Change
from elicitor.study.model import Study

WORKBOOK = ".xlsx"


class Options(NamedTuple):
    #: Show the experts' names. Otherwise they are A, B, C, and their names appear nowhere.
    names: bool = False
    history: bool = True
    #: Keys of `TARGETS`.
    code: tuple[str, ...] = ("jags", "stan")
    #: A key of `PAPERS`.
    paper: str = "a4"
    #: The full record, the code and the history.
    appendices: bool = True

    @classmethod
    def checked(
        cls, names: object, history: object, code: object, paper: object, appendices: object = True
    ) -> "Options":
        """Options from a script or the command line."""
        # Any other value could be true by accident, and so reveal the names.
        if not all(isinstance(each, bool) for each in (names, history, appendices)):
            raise ElicitorError("`names`, `history` and `appendices` must each be True or False.")
        if (size := str(paper).lower()) not in PAPERS:
            raise ElicitorError(f"There is no paper {paper!r:.40}. Use {' or '.join(PAPERS)}.")
        words = code if isinstance(code, (list, tuple)) else str(code).replace(",", " ").split()
        keys = dict.fromkeys(find_target(word).key for word in words if str(word).lower() != "none")
        if unprintable := [key for key in keys if key not in TEXT_TARGETS]:
            raise ElicitorError(
                f"A report cannot hold {unprintable[0]}, which is not text. Export it instead."
            )
        return cls(bool(names), bool(history), tuple(keys), size, bool(appendices))


def compose(
    study: Study, history: Sequence[Change], options: Options, progress: Progress
) -> Document:
    found = Findings(study, history, named=options.names)
    study, items = found.study, found.items
    document = Document(study.title or (items[0].name if len(items) == 1 else ""), options.paper)
    changes = (line for each in CONTRIBUTIONS for line in each.summary(study))
    add_summary(document, found, changes, part_of(progress, 0, 0.3))
    document.page_break()
    document.list_contents()
    conduct.add_participants(document, found)
    for item in tracked(items, part_of(progress, 0.3, 0.6)):
        add_item(document, found, item)
        for each in CONTRIBUTIONS:
            each.item(document, study, item)
    for each in CONTRIBUTIONS:
        each.section(document, study)
    methods = (text for each in CONTRIBUTIONS for text in each.method(study))
    add_method(document, study, methods)
    conduct.add_sign_off(document, found)
    if options.appendices:
        record.add_record(document, found, part_of(progress, 0.6, 0.9))
        record.add_code(document, found, options.code)
        if options.history:
            record.add_history(document, found)
    return document


def report_file(
    study: Study, history: Sequence[Change], options: Options, path: Path, progress: Progress
) -> bytes:
    """The content of the kind of file that `path` ends in."""
    if path.suffix.lower() == WORKBOOK:
        from elicitor.reporting.workbook import to_workbook

        found = Findings(study, history, named=options.names)
        return to_workbook(found, progress, history=options.history)
    kind = next((each for each in FORMATS if path.suffix.lower() in each.suffixes), None)
    if kind is None:
        raise ElicitorError(
            f"{path} is no kind of report. End its name with .html, .pdf or .docx. "
            f"For its tables, use {WORKBOOK}."
        )
    document = compose(study, history, options, part_of(progress, 0, 0.5))
    return kind.render(document, part_of(progress, 0.5, 1))
