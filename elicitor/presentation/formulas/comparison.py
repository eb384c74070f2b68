"""A formula's result from each expert's own answers, and in each round."""

from collections.abc import Mapping

from elicitor.distributions import Prior
from elicitor.errors import ElicitorError, IncompleteError
from elicitor.presentation.chart import Axis, Chart, Interval, padded, rows_axis
from elicitor.presentation.colours import POOL_COLOUR, PRIOR
from elicitor.presentation.densities import quantity_title
from elicitor.presentation.formulas.ranking import shortened
from elicitor.presentation.formulas.result import on_suitable_axis
from elicitor.presentation.numbers import CENTRE_HEADINGS, centre
from elicitor.presentation.parts import Part, Sentence, Table
from elicitor.study.dependencies import ancestors
from elicitor.study.formulas import Workings
from elicitor.study.items import Dependence
from elicitor.study.model import CONSENSUS, DerivedPrior, Item, Study
from elicitor.study.recipes.formula import FormulaRecipe
from elicitor.study.sources import Sources

_FINAL = "Final priors"
Rows = list[tuple[str, Prior | ElicitorError]]


def by_expert(
    study: Study,
    derived: DerivedPrior,
    round_id: str,
    names: Mapping[str, str],
    rough: bool = False,
) -> list[Part]:
    """`names` says what to call each expert, by id. Private answers are not shown."""
    final = Sources(study, None, round_id)
    items = _asked(study, derived, final)
    for item in (*items, *(each for each in study.related if isinstance(each, Dependence))):
        if item in items or {each.id for each in items} & set(item.quantity_ids):
            final.require_revealed(item)
    rows: Rows = []
    partly = False
    for expert, name in names.items():
        own = Sources(study, expert, round_id)
        judged = [bool(own.own_opinion(item)) for item in items]
        if expert != CONSENSUS and any(judged):
            rows.append((name + " *" * (not all(judged)), _outcome(own, derived, rough)))
            partly |= not all(judged)
    if len(rows) < 2:
        raise IncompleteError("Once two experts have judged its parts, compare them here.")
    rows.append((_FINAL, _outcome(final, derived, rough)))
    note = "* The final prior stands in for each part that this expert did not judge." * partly
    return [*_shown(derived, "Expert", rows), Sentence(note, "note")]


def by_round(study: Study, derived: DerivedPrior, rough: bool = False) -> list[Part]:
    """From the final priors as they stood after each round."""
    if len(study.rounds) < 2:
        raise IncompleteError("Once there are two rounds, compare them here.")
    places = {each.id: place for place, each in enumerate(study.rounds)}
    starts = {
        item.title: min((places[each.round] for each in item.responses), default=0)
        for item in _asked(study, derived, Sources(study))
    }
    latest = max(starts, key=starts.__getitem__, default="")
    rounds = study.rounds[starts.get(latest, 0) :]
    rows = [(r.title, _outcome(Sources(study, None, r.id), derived, rough)) for r in rounds]
    note = f"“{latest}” was first judged in {rounds[0].title}." * (rounds != study.rounds)
    return [*_shown(derived, "Round", rows), Sentence(note, "note")]


def _asked(study: Study, derived: DerivedPrior, sources: Sources) -> list[Item]:
    """The items whose answers the formula rests on."""
    assert isinstance(derived.recipe, FormulaRecipe)
    workings = Workings(sources)
    workings.formula(derived.recipe.formula)
    ids = [mention.item for mention in workings.mentions.values()]
    ids += [each for id_ in ids for each in (*ancestors(study, id_), *study.item(id_).quantity_ids)]
    items = map(study.item, dict.fromkeys(ids))
    return [item for item in items if not isinstance(item, DerivedPrior)]


def _outcome(sources: Sources, derived: DerivedPrior, rough: bool) -> Prior | ElicitorError:
    assert isinstance(derived.recipe, FormulaRecipe)
    try:
        return Workings(sources, rough).result(derived.recipe).prior
    except ElicitorError as error:
        return error


def _shown(derived: DerivedPrior, by: str, rows: Rows) -> list[Part]:
    priors = [(name, each) for name, each in rows if isinstance(each, Prior)]
    problems = [f"{name}: {each}" for name, each in rows if not isinstance(each, Prior)]
    if not priors:
        raise IncompleteError(problems[-1])
    points = [prior.ppf([0.05, 0.25, 0.5, 0.75, 0.95]).tolist() for _, prior in priors]
    low, high = min(each[0] for each in points), max(each[-1] for each in points)
    log = low > 0 and on_suitable_axis(derived, [prior for _, prior in priors[::-1]]).log_axis
    span = (low / 1.5, high * 1.5) if log else padded(low, high)
    title = f"“{derived.title}” by {by.lower()}: medians, with 50% and 90% intervals"
    names = [shortened(name) for name, _ in priors]
    chart = Chart(title, Axis(span, quantity_title(derived), log=log), rows_axis(names, least=4))
    for row, (name, (first, lower, median, upper, last)) in enumerate(
        zip(names, points, strict=True)
    ):
        colour = POOL_COLOUR if name == _FINAL else PRIOR
        chart.add(Interval(-row, first, median, last, colour, inner=(lower, upper)))
    cells = [(name, *centre(prior)) for name, prior in priors]
    table = Table(f"{derived.title} by {by.lower()}", (by, *CENTRE_HEADINGS), cells)
    return [chart, table, Sentence(" ".join(problems[:3]), "note")]


def whose_sentence(expert: str | None, names: Mapping[str, str]) -> str:
    """Whose answers a result rests on. None is the study's final priors."""
    if expert is None:
        return "From the final priors: each consensus, or else the pool."
    who = "the consensus" if expert == CONSENSUS else f"the answers of {names[expert]}"
    return f"From {who}, and the final prior where there is none."
