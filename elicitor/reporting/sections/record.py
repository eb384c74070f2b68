"""The appendices: every judgement, the code and the history."""

from collections.abc import Iterator, Sequence

from elicitor.codegen.refusal import Refusal
from elicitor.codegen.targets import TARGETS
from elicitor.codegen.whole_study import export_study
from elicitor.distributions import parts_of
from elicitor.presentation.history import Line, Narrator
from elicitor.progress import Progress, part_of
from elicitor.reporting.document import Document
from elicitor.reporting.sections.findings import Findings, moment
from elicitor.reporting.sections.judgements import add_judgements

#: A longer history is given in the workbook alone.
_MOST_CHANGES = 5000
_MOST_CURVES = 3000


def add_record(document: Document, found: Findings, progress: Progress) -> None:
    items = found.study.in_use
    if not any(not response.blank for item in items for response in item.responses):
        return
    document.page_break()
    document.heading(1, "Appendix: the full record")
    document.paragraph(
        "Every judgement and reason, by quantity and round.",
        "In a study of this size, each expert's fitted prior and the pool without each expert are "
        "in the report's workbook." * found.large,
    )
    for done, item in enumerate(items):
        progress(done / len(items))
        share = part_of(progress, done / len(items), (done + 1) / len(items))
        add_judgements(document, found, item, share)


def add_code(document: Document, found: Findings, targets: Sequence[str]) -> None:
    if not targets:
        return
    study = found.study
    document.heading(1, "Appendix: code")
    finals = (found.result(quantity).final for quantity in study.quantities)
    if (curves := sum(len(parts_of(final.prior)) for final in finals if final)) > _MOST_CURVES:
        document.paragraph(
            f"The priors are made of {curves:,} curves, which is too many to print. "
            "Export their code as a file, and keep it with this report."
        )
        return
    for target in targets:
        document.heading(2, TARGETS[target].title)
        with document.or_why_not("There is no code."):
            try:
                document.code(export_study(study, target).text())
            except Refusal as refusal:
                document.paragraph("There is no exact code.", refusal.reason or str(refusal))


def add_history(document: Document, found: Findings) -> None:
    if not (count := found.changes):
        return
    document.page_break()
    document.heading(1, "Appendix: history")
    # An anonymous history can be the longer, as it lists what a large import only counted.
    if count > _MOST_CHANGES or (count := len(found.history)) > _MOST_CHANGES:
        document.paragraph(f"The study's {count:,} changes are listed in the report's workbook.")
        return
    document.paragraph(
        "Every change to the study, including those that were undone.",
        "So that no letter can be traced to an interview, each round's answers are listed together "
        "in letter order, under the date of the last. Only the copy with names gives each step of "
        "an interview, and the replies to its checks." * (found.has_panel and not found.named),
    )
    rows = (
        (time, where, "\n".join([what, *(_brief(line).sentence for line in lines)]))
        for time, where, what, lines in history_lines(found)
    )
    document.table(("Time (UTC)" if found.named else "Date", "Concerning", "Change"), rows)


def _brief(line: Line) -> Line:
    """The workbook has each text whole."""
    old, new = (text if len(text) < 1200 else f"{text[:1000]}…" for text in line[1:])
    return Line(line.what, old, new)


def history_lines(found: Findings) -> Iterator[tuple[str, str, str, list[Line]]]:
    """Each change's time, whose response it concerns, what it was, and its values."""
    narrator = Narrator(found.study)
    pattern = "%Y-%m-%d\u00a0%H:%M:%S" if found.named else "%Y-%m-%d"
    for change in found.history:
        where = narrator.place(change.slot) if change.slot else ""
        yield moment(change.time, pattern), where, change.what, narrator.lines(change)
