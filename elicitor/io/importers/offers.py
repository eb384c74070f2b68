"""Corrections that are offered but never made unasked: slips of units, and initials."""

import math
from collections.abc import Iterator
from statistics import median

from elicitor.fitting.answers import Answer, MeanSd, Quantiles
from elicitor.io.importers.records import Reading
from elicitor.io.layouts import Layout, Option, Question
from elicitor.io.layouts.layout import by_key
from elicitor.io.tables import name_key
from elicitor.study.initials import namesakes
from elicitor.study.model import CONSENSUS, Study

_POWERS = (2, 3, 6)
#: In powers of ten: how near a slip must be to its factor, and the others to one another.
_NEAR, _AGREED = 0.5, 0.6
_MOST = 50


def offers_for(reading: Reading, study: Study, layout: Layout) -> list[Question]:
    """Each has the correction as its first option. Those that `layout` answers are left out."""
    return [*_initials(reading, study, layout), *_slips(reading, study, layout)][:_MOST]


def in_words(offer: Question) -> str:
    lines = Layout().with_settings(offer.options[0].settings).text().strip().replace("\n", " then ")
    return f"{offer.text} Nothing was changed. To correct it, give a layout the lines {lines}"


def _initials(reading: Reading, study: Study, layout: Layout) -> Iterator[Question]:
    known = [expert.name for expert in study.experts if expert.name]
    settled = {*map(name_key, known), *by_key(layout.names)}
    names = list(dict.fromkeys(judgement.expert for judgement in reading.judgements))
    new = [name for name in names if name_key(name) not in settled]
    for name, others in namesakes(new, known).items():
        same = [Option(f"The same as {other}", {("names", name): other}) for other in others]
        yield Question(
            f"“{name}” may be the same person as “{others[0]}”.",
            [*same, Option("Someone else", {("names", name): name})],
        )


def _values(answer: Answer) -> list[float]:
    if isinstance(answer, Quantiles | MeanSd):
        said = answer.values if isinstance(answer, Quantiles) else [answer.mean]
    else:
        said = [question.value for question in answer.questions() if question.rank is not None]
    return sorted(value for value in said if value is not None)


def _size(answer: Answer) -> float | None:
    """The power of ten of its central value."""
    values = _values(answer)
    centre = values[len(values) // 2] if values else 0
    return math.log10(abs(centre)) if centre else None


def _reaches(answer: Answer, size: float) -> bool:
    """An answer whose own range takes in the others' centre is only wide, or skewed."""
    values = _values(answer)
    return 0 <= values[0] <= 10**size <= values[-1]


def _slips(reading: Reading, study: Study, layout: Layout) -> Iterator[Question]:
    sizes: dict[str, dict[str, float]] = {}
    answers: dict[tuple[str, str], Answer] = {}
    for judgement in reading.judgements:
        if (size := _size(judgement.answer)) is not None:
            sizes.setdefault(judgement.quantity, {})[judgement.expert] = size
            answers[judgement.quantity, judgement.expert] = judgement.answer
    held = {name_key(quantity.name): quantity.responses for quantity in study.quantities}
    settled = {name_key(name): by_key(experts) for name, experts in layout.rescale.items()}
    for quantity, own in sizes.items():
        responses = (r for r in held.get(name_key(quantity), ()) if r.expert != CONSENSUS)
        every = [*own.values(), *(s for r in responses if (s := _size(r.answer)) is not None)]
        if len(every) < 2 or max(every) - min(every) < _POWERS[0] - _NEAR:
            continue
        # Of two experts, either could have slipped. The later is asked about.
        usual = median(every) if len(every) > 2 else every[len(own) < 2]
        agreeing = [size for size in every if abs(size - usual) < _AGREED]
        for expert, size in own.items() if 2 * len(agreeing) >= len(every) else ():
            gap = size - (centre := median(agreeing))
            if abs(gap) < 1 or _reaches(answers[quantity, expert], centre):
                continue
            power = min(_POWERS, key=lambda each: abs(each - abs(gap)))
            answered = name_key(expert) in settled.get(name_key(quantity), {})
            if abs(power - abs(gap)) < _NEAR and not answered:
                yield _slip(quantity, expert, 10**power, gap > 0)


def _slip(quantity: str, expert: str, times: int, larger: bool) -> Question:
    place = ("rescale", quantity, expert)
    change = f"{'Divide' if larger else 'Multiply'} it by {times:,}"
    return Question(
        f"{expert or 'One expert'}'s answer for “{quantity}” is about {times:,} times "
        f"{'larger' if larger else 'smaller'} than the others', so it may be in other units.",
        [Option(change, {place: 1 / times if larger else times}), Option("Keep it", {place: 1})],
    )
