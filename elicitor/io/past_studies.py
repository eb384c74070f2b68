"""A table of past studies, with a row for each."""

import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from elicitor.analysis.meta.evidence import MOST_STUDIES, StudyData, checked_studies
from elicitor.errors import ElicitorError, located
from elicitor.io.layouts import Inquiry, LayoutLike, Role, Source, read_columns, settle
from elicitor.io.layouts.block import is_total
from elicitor.io.layouts.columns import Columns, one_sheet
from elicitor.io.layouts.source import as_seen
from elicitor.io.tables import Table, name_key, text_of
from elicitor.likelihoods import Binomial, NormalData, Poisson, RatioEstimate
from elicitor.numerals import exact
from elicitor.storage import FilePath
from elicitor.study.recipes.meta import PastStudy

_ROLES = (
    Role("study", "Study", "trial, name, label, author, reference, source, id", False, False),
    Role("events", "Events", "r, x, responders, responses, successes, cases, count, deaths"),
    Role(
        "size", "Out of", "n, total, out of, patients, trials, subjects, participants, sample size"
    ),
    Role("exposure", "Exposure", "t, time, person-years, patient-years, py, follow-up, offset"),
    Role("mean", "Mean or estimate", "m, estimate, average, effect, yi"),
    Role("sd", "Standard deviation", "sigma, standard deviation, stdev"),
    Role("se", "Standard error", "standard error, sem, sei, std error, y.se"),
    Role("ratio", "Ratio", "hr, or, rr, hazard ratio, odds ratio, risk ratio, rate ratio"),
    Role("lower", "Lower 95% limit", "low, lcl, lower 95%, ci lower, lower ci, lower limit"),
    Role("upper", "Upper 95% limit", "high, ucl, upper 95%, ci upper, upper ci, upper limit"),
)
_FRACTION = re.compile(r"\s*(\d{1,15})\s*(?:/|of)\s*(\d{1,15})\s*(?:\([\d.,]+ ?%?\))?")
_WIDTH_OF_95 = 2 * 1.959964


def _width(estimate: float, lower: float, upper: float) -> float:
    if not lower <= estimate <= upper or lower == upper:
        raise ElicitorError(
            f"The estimate {exact(estimate)} is not between its limits. Check the three numbers."
        )
    return upper - lower


def _ratio(ratio: float, lower: float, upper: float) -> RatioEstimate:
    _width(ratio, lower, upper)
    if lower <= 0:
        raise ElicitorError(f"A ratio's lower limit must be above 0, but is {exact(lower)}.")
    return RatioEstimate(ratio, math.log(upper / lower) / _WIDTH_OF_95)


class _Form(NamedTuple):
    kind: type[StudyData]
    roles: tuple[str, ...]
    make: Callable[..., StudyData]


#: Where the headings suit several, the first is taken.
_FORMS = (
    _Form(Poisson, ("events", "exposure"), Poisson),
    _Form(Binomial, ("events", "size"), Binomial),
    _Form(NormalData, ("mean", "sd", "size"), NormalData),
    _Form(RatioEstimate, ("ratio", "lower", "upper"), _ratio),
    _Form(NormalData, ("mean", "se"), NormalData),
    _Form(
        NormalData,
        ("mean", "lower", "upper"),
        lambda mean, *limits: NormalData(mean, _width(mean, *limits) / _WIDTH_OF_95),
    ),
)


def past_studies(
    source: Source, inquiry: Inquiry, usual: type[StudyData] = Binomial
) -> tuple[PastStudy, ...]:
    """The headings settle the kind of data. Where they do not, the `usual` kind is asked for."""
    if tables := list(filter(_fractions_in, source.tables(inquiry))):
        return _from_fractions(as_seen(one_sheet(tables, inquiry), inquiry), inquiry)
    trial = read_columns(source, Inquiry(inquiry.layout), _roles(()))
    if y_is_mean := _has_means_under_y(trial):
        trial = read_columns(source, Inquiry(inquiry.layout), _roles((), y_is_mean))
    whole = [form for form in _FORMS if all(role in trial for role in form.roles)]
    if {Binomial, Poisson} <= {form.kind for form in whole}:
        question = "The table has both totals and exposure. What are the events counted in?"
        titles = {"size": "Totals (binomial)", "exposure": "Exposure (Poisson)"}
        chosen = _chosen(inquiry, "counted in", question, titles)
        whole = [form for form in whole if chosen in form.roles] or whole
    form = next(iter(whole), None) or max(
        _FORMS, key=lambda form: (sum(role in trial for role in form.roles), form.kind is usual)
    )
    columns = read_columns(source, inquiry, _roles(form.roles, y_is_mean))
    values = zip(*(columns.numbers(role).tolist() for role in form.roles), strict=True)
    named = "study" in columns or not columns.block.is_numeric(0)
    labels = columns.block.texts(columns.places.get("study", 0)) if named else [""] * len(columns)
    places = map(columns.where, range(len(columns)))
    return _studies(zip(places, labels, values, strict=True), form.make, inquiry)


def _roles(required: tuple[str, ...], y_is_mean: bool = False) -> list[Role]:
    y = "mean" if y_is_mean else "events"
    return [
        role._replace(
            required=role.key in required, headings=role.headings + ", y" * (role.key == y)
        )
        for role in _ROLES
    ]


def _has_means_under_y(columns: Columns) -> bool:
    """A column headed y holds counts, unless it has a spread or most of it cannot be counts."""
    place = columns.places.get("events")
    if place is None or "mean" in columns or name_key(columns.block.title_of(place)) != "y":
        return False
    values = columns.numbers("events")
    return "sd" in columns or "se" in columns or ((values < 0) | (values % 1 > 0)).mean() > 0.5


def _fractions_in(table: Table) -> list[tuple[int, int]]:
    """The row and column of each cell such as 23/107, if the table has no other counts."""
    found = [
        (index, column)
        for index, row in enumerate(table.grid)
        for column, cell in enumerate(row)
        if _FRACTION.fullmatch(text_of(cell))
    ]
    headings = [text_of(cell) for row in table.grid[: found[0][0] if found else 0] for cell in row]
    return [] if any(role.matches(h) for role in _roles(())[1:] for h in headings) else found


def _from_fractions(table: Table, inquiry: Inquiry) -> tuple[PastStudy, ...]:
    """Studies from counts as papers print them."""
    if not (found := _fractions_in(table)):
        raise ElicitorError(f"{table.source} has no counts but in its hidden rows. Show some.")
    grid, first = [[text_of(cell) for cell in row] for row in table.grid], found[0][0]
    column, *others = sorted({c for _, c in found})
    if others:
        above = dict(enumerate(grid[first - 1])) if first else {}
        titles = {str(c + 1): above.get(c) or f"Column {c + 1}" for c in (column, *others)}
        question = "Several columns hold counts. Which is to be read?"
        column = int(_chosen(inquiry, "counts", question, titles)) - 1
    rows = []
    for number, row in zip(table.numbers[first:], grid[first:], strict=True):
        place, cell = table.where(number), "".join(row[column : column + 1])
        if counts := _FRACTION.fullmatch(cell):
            rows.append((place, row[0] * bool(column), [int(each) for each in counts.groups()]))
        elif sum(map(bool, row)) > 1 or cell[:1].isdigit():
            raise ElicitorError(f"{place}: “{cell:.40}” should be events/total, such as 23/107.")
        elif any(row):
            inquiry.notes.append(f"{place} holds no data, and was left out.")
    return _studies(rows, Binomial, inquiry)


def _chosen(inquiry: Inquiry, key: str, question: str, titles: Mapping[str, str]) -> str:
    given = inquiry.layout.labels.get(key)
    return given if given in titles and given else inquiry.choose(question, ("labels", key), titles)


def _studies(
    rows: Iterable[tuple[str, str, Sequence[float]]],
    make: Callable[..., StudyData],
    inquiry: Inquiry,
) -> tuple[PastStudy, ...]:
    """Each row is a place, a label and numbers."""
    studies: list[PastStudy] = []
    for place, label, numbers in islice(rows, MOST_STUDIES + 2):
        if is_total(label) or label.casefold().strip(" :") == "all":
            inquiry.notes.append(f"{place} is a total, and was left out.")
        else:
            with located(place):
                studies.append(PastStudy(label or f"Study {len(studies) + 1}", make(*numbers)))
    if len(studies) > MOST_STUDIES:
        raise ElicitorError(f"A meta-analysis takes at most {MOST_STUDIES:,} studies.")
    checked_studies([each.data for each in studies])
    return tuple(studies)


def read_studies(path: FilePath, layout: LayoutLike | None = None) -> Mapping[str, StudyData]:
    """The past studies in the table at `path`, by name, for `meta_analyse` or `book.add_prior`.

    Its columns are events and n; events and exposure; mean, sd and n; estimate and se; or a ratio
    with its lower and upper 95% limits. A `layout` settles any that the headings do not.

    >>> from pathlib import Path
    >>> _ = Path("past.csv").write_text("Study,Responders,N\\nFirst,23,107\\nSecond,12,44")
    >>> el.read_studies("past.csv")["Second"].describe()
    '12 successes in 44 trials'
    """
    found: dict[str, StudyData] = {}
    for number, each in enumerate(settle(past_studies, Source.file(path), layout), 1):
        found[f"{each.label} ({number})" if each.label in found else each.label] = each.data
    return found
