"""The full record of one item: what each expert was asked and said in each round, and its fit."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from elicitor.distributions import Prior
from elicitor.errors import ElicitorError
from elicitor.fitting.result import Fit
from elicitor.fitting.wording import describe_miss
from elicitor.numerals import percent, plain
from elicitor.presentation.items.registry import present
from elicitor.presentation.numbers import CENTRE_HEADINGS, centre
from elicitor.presentation.panel.charts import PanelCharts, panel_axis
from elicitor.presentation.panel.influence import INFLUENCE_NOTE, influence_table
from elicitor.presentation.parts import Table
from elicitor.presentation.sample_size import every_method
from elicitor.progress import Progress
from elicitor.reporting.document import Document
from elicitor.reporting.sections.findings import Findings
from elicitor.reporting.sections.prior import points
from elicitor.study.derive import pool_of
from elicitor.study.fits import fit_response
from elicitor.study.items import Related
from elicitor.study.items.base import OUTSIDE_EXPERTISE
from elicitor.study.items.registry import method_of
from elicitor.study.model import Item, Quantity, Response, Round
from elicitor.study.wording import answered_wording

FIT_HEADINGS = ("Fitted prior", *CENTRE_HEADINGS, "Worst miss (points)")
_MOST_INTERVALS_IN_A_FIGURE = 40


def add_judgements(document: Document, found: Findings, item: Item, progress: Progress) -> None:
    if not (rounds := list(by_round(found, item))):
        return
    document.heading(2, item.title)
    _add_wordings(document, found, item, rounds)
    for round_, responses in rounds:
        document.heading(3, round_.title)
        answered = [each for each in responses if not each.outside_expertise]
        if isinstance(item, Quantity):
            _add_answers(document, found, item, answered)
        else:
            _add_joint_answers(document, found, item, answered)
        document.table(
            ("Expert", "Reason"),
            ((found.called[r.expert], r.reason) for r in responses if r.reason),
        )
        if isinstance(item, Quantity) and not found.large:
            _add_fits(document, found, item, answered)
        if declined := {each.expert for each in responses if each.outside_expertise}:
            document.paragraph(f"{found.listed(declined)}: {OUTSIDE_EXPERTISE}.", note=True)
    if not isinstance(item, Quantity):
        _add_weights(document, found, item)
    elif not found.large:
        _add_intervals(document, found, item, rounds)
        _add_influence(document, found, item, progress)
        _add_sample_sizes(document, found, item)


def by_round(found: Findings, item: Item) -> Iterator[tuple[Round, list[Any]]]:
    """Each round in which something was said, with its responses in the experts' order."""
    said = {(each.expert, each.round): each for each in item.responses if not each.blank}
    for round_ in found.study.rounds:
        if responses := [said[who, round_.id] for who in found.called if (who, round_.id) in said]:
            yield round_, responses


def fit_of(quantity: Quantity, response: Response) -> Fit | str:
    """The fit, or the reason that there is none."""
    try:
        return fit_response(quantity, response)
    except ElicitorError as error:
        return str(error)


def fit_cells(fit: Fit) -> tuple[str, ...]:
    """The cells under `FIT_HEADINGS`."""
    return fit.prior.describe(), *centre(fit.prior), points(fit.worst_miss) if fit.judged else "–"


def wording_answered(item: Item, response: Any) -> str:
    if not (asked := answered_wording(item, response)):
        return "An earlier wording, which is in the history"
    units = f"Units: {asked.units}" if asked.units else ""
    return "\n".join(filter(None, (asked.name, asked.definition, units, ", ".join(asked.details))))


def _add_wordings(
    document: Document, found: Findings, item: Item, rounds: Sequence[tuple[Round, list[Any]]]
) -> None:
    rows = []
    for round_, responses in rounds:
        groups: dict[str, list[Any]] = {}
        for response in responses:
            if response.asked:
                groups.setdefault(response.asked, []).append(response)
        rows += [
            (round_.title, found.listed({r.expert for r in who}), wording_answered(item, who[0]))
            for who in groups.values()
        ]
    document.table(("Round", "Answered by", "Earlier wording of the question"), rows)


def _add_answers(
    document: Document, found: Findings, quantity: Quantity, responses: list[Response]
) -> None:
    """Experts who were asked the same questions share a table."""
    grids: dict[tuple[str, ...], list[list[str]]] = {}
    for response in responses:
        cells = response.answer.summary(quantity.units)
        if any(cells.values()):
            accepted = _accepted(found, quantity, response)
            row = [found.called[response.expert], *cells.values(), accepted]
            grids.setdefault(tuple(cells), []).append(row)
    for header, rows in grids.items():
        document.table(("Expert", *header, "Accepted"), rows)


def _add_joint_answers(
    document: Document, found: Findings, related: Related, responses: list[Any]
) -> None:
    shown = present(method_of(found.study, related))
    for response in responses:
        who = found.called[response.expert]
        with document.or_why_not(f"{who}:"):
            table = shown.said(response)
            document.table((who, *table.headings[1:]), table.rows)
        words = response.accepted.prior if response.accepted else ""
        document.paragraph(f"Accepted: {_accepted(found, related, response)}.", words, note=True)


def _accepted(found: Findings, item: Item, response: Any) -> str:
    if response.prior_unseen and not response.accepted:
        return "By questionnaire; has not seen this prior"
    return found.acceptance(item, response)


def _add_fits(
    document: Document, found: Findings, quantity: Quantity, responses: list[Response]
) -> None:
    rows = []
    # Experts who share a remark are listed together.
    remarks: dict[str, list[str]] = {}
    for response in responses:
        who = found.called[response.expert]
        if isinstance(fit := fit_of(quantity, response), str):
            notes = [f"No prior was fitted. {fit}"]
        else:
            rows.append((who, *fit_cells(fit)))
            assumptions = list(fit.assumptions)
            if response.answer.question_sets():
                # After its colon an assumption only repeats the expert's figures.
                assumptions = [f"{text.partition(': ')[0].rstrip('.')}." for text in assumptions]
            notes = [describe_miss(fit, quantity.units) or "", *assumptions]
            if response.options.criterion == "least-squares":
                notes.append("Fitted by least squares.")
        for note in filter(None, notes):
            remarks.setdefault(note, []).append(who)
    document.table(("Expert", *FIT_HEADINGS), rows)
    for_all = [note for note, experts in remarks.items() if len(experts) == len(responses)]
    lines = (f"{', '.join(who)}: {note}" for note, who in remarks.items() if note not in for_all)
    document.paragraph("\n".join([" ".join(for_all), *lines]), note=True)


def _add_intervals(
    document: Document,
    found: Findings,
    quantity: Quantity,
    given: Sequence[tuple[Round, list[Response]]],
) -> None:
    priors: dict[str, dict[str, Prior]] = {who: {} for who in found.called}
    for response in (each for _, responses in given for each in responses):
        if isinstance(fit := fit_of(quantity, response), Fit) and fit.prior.proper:
            priors[response.expert][response.round] = fit.prior
    rows = [(who, own) for who, own in priors.items() if own]
    every = [prior for _, own in rows for prior in own.values()]
    if len(every) < 2:
        return
    rounds = [round_ for round_, _ in given if any(round_.id in own for _, own in rows)]
    truth = quantity.true_value
    charts = PanelCharts(quantity, panel_axis(quantity, every, truth), found.called, truth)
    figures = math.ceil(len(rows) * len(rounds) / _MOST_INTERVALS_IN_A_FIGURE)
    size = math.ceil(len(rows) / figures)
    for start in range(0, len(rows), size):
        document.add(charts.intervals(dict(rows[start : start + size]), rounds))


def influence(found: Findings, quantity: Quantity, progress: Progress) -> Table | None:
    with suppress(ElicitorError):
        if len(found.result(quantity).opinions) > 1:
            return influence_table(found.study, quantity, progress=progress)
    return None


def _add_influence(
    document: Document, found: Findings, quantity: Quantity, progress: Progress
) -> None:
    if table := influence(found, quantity, progress):
        document.heading(3, table.title)
        document.add(table, INFLUENCE_NOTE)


def _add_sample_sizes(document: Document, found: Findings, quantity: Quantity) -> None:
    final, _, _, worth = found.result(q := quantity)
    if final and worth and worth.size is not None:
        figures = every_method(final.prior, q.bounds, worth.data, q.sigma, q.units, q.model_scale)
        document.heading(3, "Effective sample size by each method")
        document.facts(
            (name, size if isinstance(size, str) else plain(size)) for name, size in figures.items()
        )


def _add_weights(document: Document, found: Findings, item: Item) -> None:
    if len(opinions := found.result(item).opinions) < 2:
        return
    study = found.study
    document.heading(3, "Pool")
    with document.or_why_not("There is no pool."):
        pooled = pool_of(study, item)
        weights = {expert: percent(round(weight, 3)) for expert, weight in pooled.weights.items()}
        document.paragraph(f"{pooled.description}.")
        rounds = {who: study.round(each.response.round).title for who, each in opinions.items()}
        document.table(
            ("Expert", "Answer from", "Weight"),
            ((found.called[who], at, weights.get(who, "Left out")) for who, at in rounds.items()),
        )
