"""Answering on the survival plot: a handle for each value, and a click for the open question."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from elicitor.distributions import Prior
from elicitor.errors import ElicitorError
from elicitor.numerals import significant
from elicitor.presentation.chart import Chart, Label
from elicitor.presentation.colours import GIVEN
from elicitor.presentation.handle import Handle
from elicitor.presentation.items.registry import script_of
from elicitor.presentation.parts import Part, Sentence
from elicitor.presentation.questions import Script
from elicitor.presentation.survival.judgement import base_of, judgement_parts
from elicitor.study import protocol
from elicitor.study.items.quantity import guided
from elicitor.study.model import POOL, Slot, Study
from elicitor.study.sources import Sources
from elicitor.study.survival_plan import SurvivalArm, SurvivalPlan, own_priors

#: Gets a slot, its response's changed fields, and whether the drag is done.
Change = Callable[[Slot, dict[str, Any], bool], object]

_OF_POOL = "This rests on the final priors. To drag, choose an expert above."


class OpenQuestion(NamedTuple):
    """One that a click on the plot answers. `scale` is the height that stands for the whole."""

    slot: Slot
    place: int
    scale: float

    def answered(self, study: Study, height: float) -> dict[str, Any]:
        """The changes to the response."""
        value = _value_at(height, self.scale, study.quantity(self.slot.quantity).whole or 1)
        return script_of(study, self.slot).changes(self.place, value)


class Judging(NamedTuple):
    """The survival plot of one arm, and the priors that its judged times have so far."""

    arm: SurvivalArm
    #: If given, only this judged time can be dragged, and nothing is asked.
    position: int | None
    priors: Sequence[Prior]
    parts: list[Part]

    def to_answer(
        self, study: Study, selected: Slot, change: Change
    ) -> tuple[list[Part], OpenQuestion | None]:
        """The parts, with the `selected` expert's handles and whatever they are to be asked."""
        (first, *rest), asked = self.parts, None
        assert isinstance(first, Chart)
        chart = Chart(first.title, first.x, first.y, list(first.marks))
        known = {quantity.id for quantity in study.quantities}
        for position, each in enumerate(self.arm.judged[: len(self.priors) + 1]):
            slot = Slot(each.quantity, selected.expert, selected.round)
            if self.position not in (None, position) or each.quantity not in known:
                continue
            if refusal := protocol.why_not_ask(study, slot):
                if position == len(self.priors) and self.position is None:
                    rest.insert(0, Sentence(str(refusal)))
                continue
            if not guided(study.response(slot).answer):
                continue
            script, scale = script_of(study, slot), base_of(self.priors, position)
            quantity = study.quantity(each.quantity)
            _add_handles(
                chart, script, each.time, scale, quantity.whole or 1, partial(change, slot)
            )
            place = script.resume_at(position < len(self.priors))
            if place is not None and self.position is None and not asked and scale:
                question = script.questions[place]
                asked = OpenQuestion(slot, place, scale) if question.kind == "value" else None
                how = "Click at that height" if asked else "Answer it under Elicit, Interview"
                rest.insert(0, Sentence(f"{quantity.title}. {question.text} {how}.", "headline"))
        if selected.expert == POOL:
            rest.append(Sentence(_OF_POOL, "note"))
        return [chart, *rest], asked


def judging(
    study: Study, plan: SurvivalPlan, arm: SurvivalArm, slot: Slot, position: int | None, count: int
) -> Judging:
    """From the own answers of the expert in `slot`, or for the pool from the final priors."""
    if slot.expert == POOL:
        curve = plan.curve_from(Sources(study, None, slot.round), arm)
        priors = [each.prior for each in curve.judged]
    else:
        priors = own_priors(Sources(study, slot.expert, slot.round), arm)
    try:
        parts = judgement_parts(plan, arm, priors, position, count)
    except ElicitorError as error:
        # The handles must stay, so that the answer can be dragged back.
        parts = [judgement_parts(plan, arm, [])[0], Sentence(str(error))]
    return Judging(arm, position, priors, parts)


def _add_handles(
    chart: Chart,
    script: Script,
    time: float,
    scale: float,
    whole: float,
    change: Callable[[dict[str, Any], bool], object],
) -> None:
    """A handle for each value in an answer. `scale` is the height that stands for the `whole`."""
    given = {
        index: (question.rank, question.value)
        for index, question in enumerate(script.questions)
        if question.kind == "value" and question.rank is not None and question.value is not None
    }
    if script.bins.chips or scale <= 0:
        return
    heights = {index: scale * value / whole for index, (_, value) in given.items()}
    for index, (rank, value) in given.items():
        below = [heights[other] for other, (its, _) in given.items() if its < rank]
        above = [heights[other] for other, (its, _) in given.items() if its > rank]

        def moved(_: float, y: float, done: bool, index: int = index) -> None:
            change(script.changes(index, _value_at(y, scale, whole)), done)

        name = script.questions[index].name
        chart.handles.append(
            Handle(
                (time, script.questions[index].key),
                time,
                heights[index],
                moved,
                name=f"{name.capitalize()}, {script.words(value)}",
                moves="y",
                y_limits=(max(below, default=0), min(above, default=scale)),
                y_step=scale / 1000,
                colour=GIVEN,
            )
        )
    if given:
        # A label for each would be moved out of order where the handles are close.
        words = " · ".join(script.words(value) for _, value in sorted(given.values()))
        words += " of survivors" * (scale != 1)
        chart.add(Label(time, max(heights.values()), words, side="above", gap=12, plate=True))


def _value_at(height: float, scale: float, whole: float) -> float:
    return significant(round(height / scale, 3) * whole, 6)
