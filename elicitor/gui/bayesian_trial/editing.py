"""The design on show, and the one way in which it is edited."""

from typing import Any

from msgspec.structs import replace

from elicitor.gui.session import Session
from elicitor.study import bayesian_edits as edits
from elicitor.study.bayesian_designs import Design
from elicitor.study.bayesian_plan import BayesianPlan


class PlanEditing:
    """A study with no design shows one to start from, which its first edit saves."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.chosen = ""
        self._offered: tuple[object, BayesianPlan] | None = None

    @property
    def saved(self) -> bool:
        return bool(self.session.study.trials)

    @property
    def plan(self) -> BayesianPlan:
        study = self.session.study
        if study.trials:
            return next((plan for plan in study.trials if plan.id == self.chosen), study.trials[-1])
        study, source = self.session.editor.study, self.session.slot.quantity
        source = study.derived[-1].id if study.derived else source
        if not self._offered or self._offered[0] != (study, source):
            self._offered = (study, source), edits.first_plan(study, source)
        return self._offered[1]

    def put(self, plan: BayesianPlan, what: str, done: bool = True) -> None:
        study = edits.put_plan(self.session.editor.study, plan)
        self.chosen = plan.id
        self.session.edit(study, what, done)

    def edit(self, what: str, done: bool = True, **changes: Any) -> None:
        self.put(replace(self.plan, **changes), what, done)

    def edit_arm(self, index: int, what: str, done: bool = True, **changes: Any) -> None:
        self.put(edits.with_arm(self.plan, index, **changes), what, done)

    def weigh(self, index: int, weight: float, done: bool = True) -> None:
        study = edits.weigh_prior(self.session.editor.study, self.plan, index, weight)
        self.session.edit(study, "Set the weight of the trial’s prior", done)

    def assume(self, design: Design, index: int, value: float, done: bool) -> None:
        self.put(edits.with_true_value(self.plan, design, index, value), "Set a true value", done)

    def resize(self, design: Design, treated: float, done: bool) -> None:
        # The ratio is the saved plan's, or rounding would creep during a drag.
        saved = (plan for plan in self.session.editor.study.trials if plan.id == design.plan.id)
        self.put(edits.resized(next(saved, design.plan), treated), "Set the trial’s size", done)

    def copy(self) -> None:
        study = edits.put_plan(self.session.study, self.plan)
        copy = edits.copied(study, self.plan)
        study, self.chosen = edits.put_plan(study, copy), copy.id
        self.session.commit(study, "Copy a trial design")

    def remove(self) -> None:
        self.session.commit(
            edits.remove_plan(self.session.study, self.plan.id), "Remove a trial design"
        )
