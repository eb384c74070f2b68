"""Bounds for quantities whose file gives none, read from their answers and wording."""

import re
from collections import Counter
from contextlib import suppress

from msgspec.structs import replace

from elicitor.distributions import Bounds
from elicitor.errors import ElicitorError
from elicitor.fitting.agreement import TOLERANCE
from elicitor.fitting.answers import Quantiles
from elicitor.fitting.fit import fit_answer
from elicitor.fitting.options import FitOptions
from elicitor.fitting.wording import range_name
from elicitor.io.importers.records import Judgement, Reading
from elicitor.io.tables import name_key
from elicitor.study.model import Study

# A stated level, as in "95% point" or "with 10% ethanol", does not make a percentage.
_PERCENTAGE = re.compile(r"(?<!\d)(?<!\d )(%|\bper ?cent(age)?\b)", re.IGNORECASE)
_SHARE = re.compile(r"\b(proportion|probability|fraction)\b", re.IGNORECASE)
_COMPARISON = re.compile(r"chang|increas|growth|\brise|\bdiff|relative", re.IGNORECASE)
#: The highest probability whose quantile is still the low end of an expert's range.
_LOW_END = 0.1


def suggested_bounds(reading: Reading, *, needed: bool = False) -> dict[str, Bounds]:
    """By name, for each unbounded quantity whose quantiles and true value are never negative.

    If `needed`, only for those that would otherwise get a prior that spills below 0.
    """
    groups: dict[str, list[Judgement]] = {}
    for judgement in reading.judgements:
        groups.setdefault(judgement.quantity, []).append(judgement)
    return {
        name: bounds
        for name, group in groups.items()
        if (bounds := _suggest(group)) and (not needed or any(map(_crowds_zero, group)))
    }


def _crowds_zero(judgement: Judgement) -> bool:
    """Whether a Normal curve puts more below 0 than the expert did below their low end."""
    if _COMPARISON.search(f"{judgement.quantity} {judgement.units} {judgement.definition}"):
        return False
    with suppress(ElicitorError):
        said = judgement.answer.judgements(Bounds())
        if said and said.values and said.values[0] < said.values[-1] / 3:
            chance = min(stated for *_, stated in said.statements)
            normal = fit_answer(judgement.answer, options=FitOptions(components=1)).prior
            return chance <= _LOW_END and normal.cdf(0) > chance + TOLERANCE
    return False


def _suggest(group: list[Judgement]) -> Bounds | None:
    values: list[float] = []
    tops: Counter[float] = Counter()
    for judgement in group:
        answer = judgement.answer
        if judgement.kind or judgement.bounds != Bounds() or not isinstance(answer, Quantiles):
            return None
        if said := [v for v in (*answer.values, answer.lowest, answer.highest) if v is not None]:
            values += said
            tops[max(said)] += 1
        if judgement.true_value is not None:
            values.append(judgement.true_value)
    if not values or min(values) < 0:
        return None
    words = " ".join({f"{j.quantity} {j.units} {j.definition}" for j in group})
    top = max(values)
    if not _COMPARISON.search(words):
        if top <= 1 and _SHARE.search(words) and not _PERCENTAGE.search(words):
            return Bounds(0.0, 1.0)
        # Experts who stop at exactly 100, and never pass it, have met a ceiling.
        if top <= 100 and (_PERCENTAGE.search(words) or tops[100] > 1):
            return Bounds(0.0, 100.0)
    return Bounds(0.0)


def with_bounds(reading: Reading, *, needed: bool = False, known: Study | None = None) -> Reading:
    """The reading with its `suggested_bounds`, except for the quantities of a `known` study.

    Every quantile stays as it was given.
    """
    settled = {name_key(each.name) for each in (known.quantities if known else ())}
    found = suggested_bounds(reading, needed=needed)
    suggested = {name: bounds for name, bounds in found.items() if name_key(name) not in settled}
    judgements = [
        replace(judgement, bounds=suggested.get(judgement.quantity, judgement.bounds))
        for judgement in reading.judgements
    ]
    notes = [
        f"“{name}” has no bounds, but its answers crowd against 0 and none is negative, so it is "
        f"taken to lie {range_name(*bounds.limits)}. If it can be negative, give it a lower bound."
        for name, bounds in suggested.items()
        if needed
    ]
    return replace(reading, judgements=judgements, notes=[*reading.notes, *notes])
