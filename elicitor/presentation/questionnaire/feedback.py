"""What a questionnaire shows of results: the panel's last round, and the expert's own prior."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from elicitor.errors import ElicitorError
from elicitor.fitting.answers import FourPoint
from elicitor.fitting.wording import describe_miss
from elicitor.numerals import percent
from elicitor.presentation.chart import Axis, Bars, Chart, Dots, Interval, padded, rows_axis
from elicitor.presentation.colours import GIVEN, POOL_COLOUR, PRIOR, Colour
from elicitor.presentation.densities import prior_chart, quantity_title
from elicitor.presentation.events import CHANCE_AXIS, event_chart
from elicitor.presentation.items.registry import present
from elicitor.presentation.items.related import RelatedPresentation
from elicitor.presentation.parts import Part, Sentence, Table
from elicitor.presentation.readback import read_back_for, readable
from elicitor.presentation.survival.judgement import own_curve
from elicitor.study import anonymity
from elicitor.study.derive import pool_of
from elicitor.study.items.base import Opinion
from elicitor.study.items.registry import method_of
from elicitor.study.model import POOL, Item, Quantity, Round, Study
from elicitor.study.opinions import standing_opinions
from elicitor.study.protocol import hidden
from elicitor.study.texts import Role

#: The probability that every interval is made to hold.
STANDARD = 0.8
_LEVELS = (0.1, 0.5, 0.9)

Triple = tuple[float, float, float]


def revealed(study: Study, item: Item, round_id: str) -> bool:
    """Answers that came by page or workbook were given in private, whatever their round says."""
    remote = any(each.prior_unseen for each in item.responses if each.round == round_id)
    return round_id in item.revealed or not (remote or hidden(study, item.id, round_id))


def panel_feedback(
    study: Study, sent: Study, item_id: str, round_: Round, reader: str | None
) -> list[Part]:
    """The panel's answers as of `round_`, under letters, or nothing if they are not revealed.

    The wording comes from `sent`, which holds no other name. The expert `reader` is "You".
    """
    item, asked = study.item(item_id), sent.item(item_id)
    if not revealed(study, item, round_.id):
        return []
    standing = standing_opinions(study, item, round_.id)
    called = anonymity.names(study, anonymous=True)
    opinions = {who: o for who, o in standing.items() if revealed(study, item, o.response.round)}
    if not opinions.keys() - {reader}:
        return []
    names = {who: "You" if who == reader else called[who] for who in opinions}
    if isinstance(asked, Quantity):
        pool = None
        if len(opinions) == len(standing):
            with suppress(ElicitorError):
                pool = pool_of(study, item, round_.id).prior
        names[POOL] = "The pool"
        if asked.kind == "event":
            parts = _chances(
                {who: o.prior for who, o in opinions.items()} | {POOL: pool}, names, reader
            )
        else:
            ranges = {who: standardised(asked, o) for who, o in opinions.items() if o.prior}
            parts = _intervals(asked, ranges | {POOL: _central(pool)}, names, reader)
    else:
        parts = _related(present(method_of(sent, asked)), opinions, names)
    clean = anonymity.redactor(study, keep=reader)
    reasons = [(names[who], clean(o.response.reason, Role.SAID)) for who, o in opinions.items()]
    if reasons := [row for row in reasons if row[1]]:
        parts += [Sentence("Their reasons", "headline"), Table("Reasons", (), reasons)]
    if item.discussion:
        notes = clean(item.discussion, Role.SAID)
        parts += [Sentence("Notes of the discussion", "headline"), Sentence(notes)]
    return parts


def standardised(quantity: Quantity, opinion: Opinion) -> Triple | None:
    """An 80% interval about its middle. A four-point answer is stretched in a line, as in IDEA."""
    match opinion.response.answer:
        case FourPoint(low, high, best, sure) if low is not None and high is not None:
            assert best is not None and sure, "Only a whole answer has a prior."
            floor, ceiling = quantity.bounds.limits
            low, high = (best + (end - best) * STANDARD / sure for end in (low, high))
            return max(low, floor), best, min(high, ceiling)
    return _central(opinion.prior)


def own_prior(sent: Study, item: Item, response: Any) -> list[Part]:
    """The prior from an expert's answers, to accept or revise. Raises if they give none."""
    method = method_of(sent, item, response)
    prior, shown = method.prior(response), present(method)
    if isinstance(shown, RelatedPresentation):
        pages = range(len(shown.page_titles))
        charts = [shown.chart_of(page, prior, response, "Your answers") for page in pages]
        said = shown.read_back(prior, response)
        return [*charts, *map(Sentence, (*said.sentences, *said.cautions))]
    assert isinstance(item, Quantity)
    opinion = method.opinion(response)
    miss = opinion and opinion.fit and describe_miss(opinion.fit, item.units)
    if item.kind == "event":
        chart = event_chart(prior.mean, lambda *_: None)
    else:
        chart = prior_chart(item, prior)
        chart.title = "The higher the curve, the likelier the value"
    parts: list[Part] = [
        chart,
        Sentence(" ".join(read_back_for(item, prior))),
        Sentence(miss or ""),
    ]
    with suppress(ElicitorError):  # A model's failure is no fault in the answer.
        parts += own_curve(sent, item.id, response.expert, response.round)
    return parts


def _central(prior: Any) -> Triple | None:
    return tuple(prior.ppf(_LEVELS).tolist()) if prior and prior.proper else None


def _intervals(
    quantity: Quantity,
    ranges: Mapping[str, Triple | None],
    names: Mapping[str, str],
    reader: str | None,
) -> list[Part]:
    rows = {who: row for who, row in ranges.items() if row}
    if not rows:
        return []
    titles = [names[who] for who in rows]
    low, high = min(row[0] for row in rows.values()), max(row[2] for row in rows.values())
    log = quantity.log_axis and low > 0
    span = (low / 1.2, high * 1.2) if log else padded(low, high)
    title = "Each line is a range that its expert is 80% sure of. The ring is its middle"
    chart = Chart(title, Axis(span, quantity_title(quantity), log=log), rows_axis(titles, 5))
    for place, (who, row) in enumerate(rows.items()):
        if who == reader:
            chart.add(Bars(*span, 0.5 - place, GIVEN, bottom=-0.5 - place, opacity=0.1))
        chart.add(Interval(-place, *row, _colour(who, reader)))
    cells = [
        [name, *(readable(x, row[2] - row[0], quantity.bounds.limits) for x in row)]
        for name, row in zip(titles, rows.values(), strict=True)
    ]
    note = "Every range is restated to hold 80%, so it may differ from the one that was given."
    return [
        chart,
        Table("The panel's 80% ranges", ("Who", "Low", "Middle", "High"), cells),
        Sentence(note + " The pool combines the panel's answers." * (POOL in rows), "note"),
    ]


def _chances(priors: Mapping[str, Any], names: Mapping[str, str], reader: str | None) -> list[Part]:
    rows = {who: prior.mean for who, prior in priors.items() if prior}
    titles = [names[who] for who in rows]
    chart = Chart("The chance that each expert gave", CHANCE_AXIS, rows_axis(titles, 5))
    for place, (who, chance) in enumerate(rows.items()):
        chart.add(Dots([chance], [-place], _colour(who, reader), size=10))
    cells = list(zip(titles, map(percent, rows.values()), strict=True))
    return [chart, Table("The panel's chances", ("Who", "Chance"), cells)]


def _colour(who: str, reader: str | None) -> Colour:
    return GIVEN if who == reader else POOL_COLOUR if who == POOL else PRIOR


def _related(
    shown: RelatedPresentation[Any, Any], opinions: Mapping[str, Opinion], names: Mapping[str, str]
) -> list[Part]:
    responses = [opinion.response for opinion in opinions.values()]
    parts: list[Part] = [
        shown.everyone(page, responses, names) for page in range(len(shown.page_titles))
    ]
    rows = [(names[each.expert], "\n".join(shown.method.words(each))) for each in responses]
    return [*parts, Table("The panel's answers", (), rows)]
