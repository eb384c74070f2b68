"""The report's tables as one workbook, a sheet to each, with numbers stored as numbers."""

import re
from collections.abc import Iterator
from typing import Any

from elicitor.io.importers.tabulate import judgement_table
from elicitor.io.tables.writer import MOST_EXCEL_CHARACTERS, Rows, workbook
from elicitor.numerals import abridged, decimal_mark
from elicitor.presentation.parts import Table
from elicitor.progress import Progress, part_of, tracked, unwatched
from elicitor.reporting.contributions import CONTRIBUTIONS
from elicitor.reporting.marks import writable
from elicitor.reporting.sections import judgements
from elicitor.reporting.sections.conduct import roster
from elicitor.reporting.sections.findings import Findings
from elicitor.reporting.sections.prior import PERCENTILES
from elicitor.reporting.sections.record import history_lines
from elicitor.study.items.registry import method_of
from elicitor.study.model import Quantity
from elicitor.study.sources import moments_of

_NUMBER = re.compile(r"-?(?:0|[1-9]\d*)(?:\.\d+)?(?:e[-+]?\d+)?")


def to_workbook(found: Findings, progress: Progress, *, history: bool) -> bytes:
    sheets: list[tuple[str, Rows]] = [
        ("Priors", list(_priors(found, part_of(progress, 0, 0.3)))),
        ("Judgements", judgement_table(found.study, names=True)),
        ("Record", list(_record(found, part_of(progress, 0.3, 0.6)))),
        ("Pools without each expert", list(_influence(found, part_of(progress, 0.6, 0.9)))),
    ]
    tables = [table for each in CONTRIBUTIONS for table in each.tables(found.study)]
    sheets += [(table.title, _rows(table)) for table in (roster(found), *tables)]
    if history:
        sheets.append(("Changes", list(_history(found))))
    cleaned = ((title, [list(map(_fitting, row)) for row in rows]) for title, rows in sheets)
    return workbook(
        [(title, rows) for title, rows in cleaned if len(rows) > 1 or title == "Priors"]
    )


def _priors(found: Findings, progress: Progress) -> Iterator[list[Any]]:
    points = [f"{100 * p:g}% point" for p in PERCENTILES]
    yield ["Quantity", "Kind", "Units", "Definition", "Source", "Prior", "Mean", "Sd", *points,
           "Effective sample size"]  # fmt: skip
    for item in tracked(found.items, progress):
        final, problem, _, worth = found.result(item)
        kind = item.kind if isinstance(item, Quantity) else item.KIND
        row: list[Any] = [item.title, kind, getattr(item, "units", ""), item.definition]
        row.append(final.description if final else problem)
        if final and worth:
            row.append((prior := final.prior).describe())
            if prior.proper:
                row += [
                    *moments_of(found.study, item.id, prior),
                    *prior.ppf(PERCENTILES).tolist(),
                    worth.size,
                ]
        yield row


def _record(found: Findings, progress: Progress) -> Iterator[list[Any]]:
    yield ["Quantity", "Round", "Expert", "Question answered", "Judgements", "Reason", "Accepted",
           *judgements.FIT_HEADINGS]  # fmt: skip
    for item in tracked(found.study.in_use, progress):
        method = method_of(found.study, item)
        for round_, responses in judgements.by_round(found, item):
            for response in responses:
                row: list[Any] = [item.title, round_.title, found.called[response.expert]]
                row += [judgements.wording_answered(item, response)]
                row += ["; ".join(method.words(response)), response.reason]
                row += [found.acceptance(item, response)]
                if isinstance(item, Quantity) and not response.outside_expertise:
                    fit = judgements.fit_of(item, response)
                    row += [fit] if isinstance(fit, str) else map(_cell, judgements.fit_cells(fit))
                yield row


def _influence(found: Findings, progress: Progress) -> Iterator[list[Any]]:
    headed = False
    for quantity in tracked(found.study.quantities, progress):
        if table := judgements.influence(found, quantity, unwatched):
            if not headed:
                headed = True
                yield ["Quantity", *table.headings]
            yield from ([quantity.title, *row] for row in _rows(table)[1:])


def _history(found: Findings) -> Iterator[list[str]]:
    yield ["Time (UTC)" if found.named else "Date", "Concerning", "Change", "Value", "Old", "New"]
    for *change, lines in history_lines(found):
        yield from ([*change, *line] for line in lines or [()])  # type: ignore[list-item]


def _rows(table: Table) -> list[list[Any]]:
    """The first column names each row, so it stays text."""
    rows = [[row[0], *map(_cell, row[1:])] for row in table.rows]
    return [list(table.headings) or [table.title], *rows]


def _cell(text: str) -> str | float:
    number = text.replace("−", "-").replace(decimal_mark(), ".")
    return float(number) if _NUMBER.fullmatch(number) else text


def _fitting(value: str | float | None) -> str | float | None:
    return abridged(writable(value), MOST_EXCEL_CHARACTERS) if isinstance(value, str) else value
