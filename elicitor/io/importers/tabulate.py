"""A study's judgements as a table that the importer reads back."""

from collections.abc import Iterator

from msgspec.structs import asdict

from elicitor.fitting.answers.cells import Key, Span, Value
from elicitor.fitting.options import FitOptions
from elicitor.io.importers.headings import CONTEXT, PARTS, heading_of
from elicitor.study import anonymity
from elicitor.study.model import Study

#: Holds in words an answer that no columns can express: a stated prior or a hand-built mixture.
_IN_WORDS = "in words"
_LAST = (_IN_WORDS, "reason", "definition")


def judgement_table(study: Study, *, long: bool = False, names: bool = False) -> list[list[Value]]:
    """A header, then a row for each judgement or, if `long`, for each of its numbers."""
    entries = list(_entries(study if names else anonymity.anonymise(study)))
    if long:
        entries = [row for entry in entries for row in _lengthened(entry)]
    keys = sorted(
        {"quantity", "expert", *(key for entry in entries for key in entry)}, key=_position
    )
    return [[heading_of(key) for key in keys], *([entry.get(k) for k in keys] for entry in entries)]


def _lengthened(entry: dict[Key, Value]) -> list[dict[Key, Value]]:
    shared: dict[Key, Value] = {k: v for k, v in entry.items() if k in CONTEXT or k == _IN_WORDS}
    parts = [key for key in entry if key not in shared]
    rows = [{**shared, "statistic": heading_of(key), "value": entry[key]} for key in parts]
    return rows or [shared]


def _position(key: Key) -> tuple[float, ...]:
    if isinstance(key, Span):
        low, high, chips = key
        return 4, chips, -1e309 if low is None else low, 1e309 if high is None else high
    if not isinstance(key, str):
        return 2, key
    if key in _LAST:
        return 5, _LAST.index(key)
    if key in CONTEXT:
        return 0, list(CONTEXT).index(key)
    return (1, 0) if key == "lowest" else (3, [*PARTS, "statistic", "value"].index(key))


def _entries(study: Study) -> Iterator[dict[Key, Value]]:
    names = anonymity.names(study)
    experts = {id_: index for index, id_ in enumerate(names)}
    rounds = {round_.id: (index, round_.title) for index, round_ in enumerate(study.rounds)}
    defaults = asdict(FitOptions())
    for quantity in study.quantities:
        about: dict[Key, Value] = {
            "quantity": quantity.title,
            "kind": quantity.kind,
            "units": quantity.units,
            "definition": quantity.definition,
            "lower": quantity.bounds.lower,
            "upper": quantity.bounds.upper,
            "true value": quantity.true_value,
            "scale": "log" if quantity.log_axis else None,
        }
        for response in sorted(
            quantity.responses, key=lambda r: (rounds[r.round], experts[r.expert])
        ):
            if response.blank:
                continue
            options = {k: v for k, v in asdict(response.options).items() if v != defaults[k]}
            entry = about | {
                "expert": names[response.expert],
                "round": rounds[response.round][1] if len(rounds) > 1 else None,
                "reason": response.reason,
            }
            entry.update(options.items())
            answer = response.answer
            entry.update(answer.cells() or {_IN_WORDS: "; ".join(answer.describe(quantity.units))})
            yield {key: value for key, value in entry.items() if value not in (None, "")}
