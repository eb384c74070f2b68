"""The survival plot on which one expert places and drags their answers."""

from functools import partial
from typing import Any

from elicitor.analysis.survival.extrapolation import DRAWING, SKETCH
from elicitor.errors import ElicitorError
from elicitor.gui.result import ResultView
from elicitor.gui.session import Session
from elicitor.gui.widgets import Notice
from elicitor.presentation.items.judged_times import Judging, OpenQuestion, judging
from elicitor.presentation.parts import Part
from elicitor.study import edits
from elicitor.study.model import Slot
from elicitor.study.survival_plan import SurvivalArm, SurvivalPlan


class JudgingView(ResultView[Judging]):
    """It shows the selected expert's own answers and nobody else's, or else the final priors."""

    def __init__(self, session: Session, notice: Notice) -> None:
        super().__init__(session, "Survival curve", self._with_handles)
        self._notice = notice

    def show_arm(self, plan: SurvivalPlan, arm: SurvivalArm, position: int | None = None) -> None:
        """With a `position`, only that judged time can be dragged."""
        study, slot = self._session.study, self._session.slot
        kind = (arm.id, plan.model, plan.reading, plan.life_table, self._session.dragging)
        count = SKETCH if self._session.dragging else DRAWING
        self.run(partial(judging, study, plan, arm, slot, position, count), kind)

    def _with_handles(self, drawn: Judging) -> list[Part]:
        parts, asked = drawn.to_answer(self._session.study, self._session.slot, self._change)
        self.plot.swept = (lambda _, at, done: self._place(asked, at[1], done)) if asked else None
        return parts

    def _place(self, asked: OpenQuestion, height: float, done: bool) -> None:
        if done:
            with self._notice.catching():
                self._change(asked.slot, asked.answered(self._session.study, height), True)

    def _change(self, slot: Slot, changes: dict[str, Any], done: bool) -> None:
        session = self._session
        try:
            study = edits.edit_response(session.editor.study, slot, **changes)
            session.edit(study, "Change a judgement", done, slot)
        except ElicitorError as error:
            self._notice.say(str(error), "error")
