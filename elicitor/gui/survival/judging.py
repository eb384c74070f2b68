"""The survival plot on which one expert places and drags their answers."""

from functools import partial
from typing import Any

from elicitor.analysis.survival.extrapolation import DRAWING, SKETCH
from elicitor.errors import ElicitorError
from elicitor.gui.result import ResultView
from elicitor.gui.session import Session
from elicitor.gui.widgets import Notice
from elicitor.presentation.chart import Chart
from elicitor.presentation.items.registry import script_of
from elicitor.presentation.parts import Part, Sentence
from elicitor.presentation.survival.judgement import (
    Judging,
    add_handles,
    base_of,
    judging,
    value_at,
)
from elicitor.study import edits, protocol
from elicitor.study.items.quantity import guided
from elicitor.study.model import Slot
from elicitor.study.survival_plan import SurvivalArm, SurvivalPlan


class JudgingView(ResultView[Judging]):
    """It shows the selected expert's own answers and nobody else's, or else the final priors."""

    def __init__(self, session: Session, notice: Notice) -> None:
        super().__init__(session, "Survival curve", self._with_handles)
        self._notice = notice
        #: The slot, question and scale that a click on the plot answers.
        self._open: tuple[Slot, int, float] | None = None

    def show_arm(self, plan: SurvivalPlan, arm: SurvivalArm, position: int | None = None) -> None:
        """With a `position`, only that judged time can be dragged."""
        study, slot = self._session.study, self._session.slot
        kind = (arm.id, plan.model, plan.reading, plan.life_table, self._session.dragging)
        count = SKETCH if self._session.dragging else DRAWING
        self.run(partial(judging, study, plan, arm, slot, position, count), kind)

    def _with_handles(self, drawn: Judging) -> list[Part]:
        study, selected, (first, *rest) = self._session.study, self._session.slot, drawn.parts
        assert isinstance(first, Chart)
        chart, self._open = Chart(first.title, first.x, first.y, list(first.marks)), None
        known = {quantity.id for quantity in study.quantities}
        for position, each in enumerate(drawn.arm.judged[: len(drawn.priors) + 1]):
            slot = Slot(each.quantity, selected.expert, selected.round)
            if drawn.position not in (None, position) or each.quantity not in known:
                continue
            if protocol.why_not_ask(study, slot) or not guided(study.response(slot).answer):
                continue
            script, scale = script_of(study, slot), base_of(drawn.priors, position)
            whole = study.quantity(each.quantity).whole or 1
            add_handles(chart, script, each.time, scale, whole, partial(self._change, slot))
            index = script.resume_at(position < len(drawn.priors))
            if index is not None and drawn.position is None and not self._open and scale:
                question, title = script.questions[index], study.quantity(each.quantity).title
                by_click = question.kind == "value"
                self._open = (slot, index, scale) if by_click else None
                how = "Click at that height" if by_click else "Answer it under Elicit, Interview"
                rest.insert(0, Sentence(f"{title}. {question.text} {how}.", "headline"))
        self.plot.swept = (lambda _, at, done: self._place(at[1], done)) if self._open else None
        return [chart, *rest]

    def _place(self, height: float, done: bool) -> None:
        if self._open and done:
            (slot, index, scale), study = self._open, self._session.study
            value = value_at(height, scale, study.quantity(slot.quantity).whole or 1)
            with self._notice.catching():
                self._change(slot, script_of(study, slot).changes(index, value), True)

    def _change(self, slot: Slot, changes: dict[str, Any], done: bool) -> None:
        session = self._session
        try:
            study = edits.edit_response(session.editor.study, slot, **changes)
            session.edit(study, "Change a judgement", done, slot)
        except ElicitorError as error:
            self._notice.say(str(error), "error")
