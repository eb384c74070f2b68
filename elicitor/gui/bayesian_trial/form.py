"""A Bayesian trial's design, as fields."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QGridLayout, QWidget

from elicitor.analysis.trials.bayesian.finding import Reading
from elicitor.analysis.trials.bayesian.outcomes import KINDS, OutcomeName
from elicitor.analysis.trials.bayesian.rules import Above, Below
from elicitor.analysis.trials.bayesian.settings import ARMS, checked_sizes
from elicitor.analysis.trials.score_test import Contrast
from elicitor.gui.bayesian_trial.conditions import RuleFields
from elicitor.gui.bayesian_trial.editing import PlanEditing
from elicitor.gui.prior_choice import PriorChoice
from elicitor.gui.widgets import (
    Choice,
    Notice,
    NumberField,
    boxed,
    button,
    captioned,
    column,
    label,
    row,
)
from elicitor.gui.widgets.form import Form
from elicitor.gui.widgets.more import MoreOptions
from elicitor.numerals import required
from elicitor.presentation.entries import write_number
from elicitor.study import bayesian_edits as edits
from elicitor.study.bayesian_designs import Design, Stage, plan_outcome
from elicitor.study.bayesian_plan import ArmPlan, BayesianPlan
from elicitor.study.model import Item
from elicitor.study.real_data import real_data

_OUTCOMES: dict[tuple[OutcomeName, int], str] = {
    ("binomial", 2): "Yes or no, two arms",
    ("binomial", 1): "Yes or no, one arm",
    ("poisson", 2): "Counts, two arms",
    ("poisson", 1): "Counts, one arm",
    ("normal", 2): "Measurements, two arms",
    ("normal", 1): "Measurements, one arm",
    ("time-to-event", 1): "Time to an event",
}
#: The rows of the table of arms, in order.
_ROWS = ("prior", "size", "value", "weight", "design", "result", "seen")
#: The history's line for a change to each of the plan's own fields.
_CHANGES = {
    "sigma": "Set the outcome’s sd",
    "allocation": "Set the allocation",
    "use_data": "Say whether real data count",
    "rule": "Set the rule for go",
    "no_go": "Set the rule for no-go",
    "target": "Set the target",
    "name": "Name the design",
}


class _ArmFields:
    """One column of the table of arms."""

    def __init__(self, form: "DesignForm", index: int) -> None:
        self._form, self._index, self._editing = form, index, form.editing
        editing, notice = form.editing, form.notice
        edit = partial(editing.edit_arm, index)

        def suits(item: Item) -> bool:
            return edits.suits(item, editing.plan.outcome)

        def source(blank: str, chosen: Callable[[str], object]) -> PriorChoice:
            return PriorChoice(editing.session, "", chosen, others={"": blank}, suits=suits).fitted(
                6
            )

        self.heading = label(ARMS[index].capitalize(), "muted")
        self.prior = source("Vague", self._choose_prior)
        self.design = source("As above", lambda id_: edit("Choose a design prior", design=id_))
        self.size = NumberField("", self._set_size, notice)
        self.value = NumberField("", lambda x: edit("Set a true value", value=x), notice)
        self.weight = NumberField(
            "", lambda w: editing.weigh(index, 1 if w is None else w), notice, in_percent=True
        )
        self.result = NumberField("", lambda x: self._observe(result=x), notice)
        self.seen = NumberField("", lambda n: self._observe(size=n), notice)
        self.controls: dict[str, QWidget] = {key: getattr(self, key) for key in _ROWS}
        for control in self.controls.values():
            # As wide as their column, which the priors' names need.
            control.setMaximumWidth(self.prior.maximumWidth())

    def _choose_prior(self, source_id: str) -> None:
        """An arm that is left with no prior keeps the true value that it had."""
        value, design = self._editing.plan.arms[self._index].value, self._form.design
        if value is None and design and not source_id:
            value = design.values[self._index]
        elif source_id and self._index:
            value = None
        changes = {"prior": source_id, "vague_weight": 0.0, "value": value}
        self._editing.edit_arm(self._index, "Choose the trial’s prior", True, **changes)

    def _set_size(self, size: float | None) -> None:
        plan = edits.with_arm(self._editing.plan, self._index, size=required(size))
        checked_sizes(plan_outcome(plan), [arm.size for arm in plan.arms])
        self._editing.put(plan, "Set the trial’s size")

    def _observe(self, **changes: float | None) -> None:
        stage = self._form.stage or "final"
        data = replace(getattr(self._editing.plan.arms[self._index], stage), **changes)
        self._editing.edit_arm(
            self._index, f"Enter the trial’s {stage} data", True, **{stage: data}
        )

    def refresh(self, plan: BayesianPlan, arm: ArmPlan) -> None:
        self.size.show_value(arm.size)
        self.value.in_percent = plan.outcome == "binomial"
        self.value.show_value(arm.value)
        if self._editing.session.dragging:  # A drag moves only those.
            return
        self.prior.show_source(arm.prior)
        self.design.show_source(arm.design)
        stage = self._form.stage
        data = getattr(arm, stage or "final")
        self.result.show_value(data.result)
        self.seen.show_value(data.size)
        self.seen.setPlaceholderText(write_number(arm.size) if stage == "final" else "")


class DesignForm(QWidget):
    """What every design needs is on show. The rest waits behind a button."""

    def __init__(self, editing: PlanEditing, notice: Notice) -> None:
        super().__init__()
        self.editing, self.notice = editing, notice
        #: Whose data have fields, and the design that was last worked out.
        self.stage: Stage | None = None
        self.design: Design | None = None
        self._form = form = Form(self._change, notice)
        self._designs = Choice[str]("Design", {}, self._choose_design).fitted(6)
        self._outcome = Choice("Outcome", _OUTCOMES, self._choose_outcome)
        self._contrast = Choice[Contrast]("Compare by", {}, self._choose_contrast).fitted()
        self._design_box, self._contrast_box = captioned(self._designs), captioned(self._contrast)
        self._sigma = captioned(form.number("Sd between patients", "sigma"))
        self._allocation = captioned(form.number("Treated per control", "allocation"))
        self._arms = [_ArmFields(self, index) for index in range(2)]
        self._captions = {key: label(role="muted") for key in _ROWS}
        self._use_data = form.check_box("Update each prior with its real data first", "use_data")
        self._go = RuleFields("Go", partial(self._change, "rule"), notice, 1)
        self._no_go = RuleFields("No-go", partial(self._change, "no_go"), notice, 0)
        self._more = MoreOptions(lambda _: self.refresh())
        copy = button("Copy", notice.guard(editing.copy))
        self._remove = button("Remove", editing.remove)
        for each in (copy, self._remove):
            each.setAccessibleName(f"{each.text()} this design")
        named = row(
            captioned(form.number("Chance wanted", "target", in_percent=True)),
            (captioned(form.words("Name", "name")), 1),
            column(None, row(copy, self._remove)),
        )
        self._extras = boxed(column(self._no_go, named, gap=6))
        outcome = row(
            captioned(self._outcome), self._contrast_box, self._sigma, self._allocation, None
        )
        usual = (self._design_box, outcome, self._table(), self._use_data, self._go)
        self.setLayout(column(*usual, row(self._more, None), self._extras, gap=6))
        self.setFocusProxy(self._outcome)

    def _table(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setVerticalSpacing(4)
        for place, key in enumerate(_ROWS, 1):
            grid.addWidget(self._captions[key], place, 0)
        for index, arm in enumerate(self._arms, 1):
            grid.setColumnStretch(index, 1)
            for place, control in enumerate((arm.heading, *arm.controls.values())):
                grid.addWidget(control, place, index)
        return grid

    def _change(self, field: str, value: Any) -> None:
        if field in ("allocation", "target"):
            required(value)
        self.editing.edit(_CHANGES[field], True, **{field: value})

    def _choose_contrast(self, contrast: Contrast) -> None:
        self.editing.put(edits.with_contrast(self.editing.plan, contrast), "Set the contrast")

    def _choose_design(self, plan_id: str) -> None:
        self.editing.chosen = plan_id
        self.editing.session.changed.emit()

    def _choose_outcome(self, key: tuple[OutcomeName, int]) -> None:
        plan = self.editing.plan
        if key != (plan.outcome, len(plan.arms)):
            plan = edits.restarted(self.editing.session.study, plan, *key)
            self.editing.put(plan, "Set the trial’s outcome")

    def refresh(self) -> None:
        session, plan = self.editing.session, self.editing.plan
        for fields, arm in zip(self._arms, plan.arms, strict=False):
            fields.refresh(plan, arm)
        if session.dragging:
            return
        study, more = session.study, self._more.isChecked()
        reading = Reading(plan_outcome(plan), plan.contrast, len(plan.arms))
        self._form.show(plan)
        self._designs.offer({each.id: each.title for each in study.trials}, plan.id)
        self._design_box.setVisible(len(study.trials) > 1)
        self._outcome.show_value((plan.outcome, reading.arms))
        contrasts = {
            key: key.replace("-", " ").capitalize() for key in KINDS[plan.outcome].contrasts
        }
        self._contrast.offer(contrasts, plan.contrast)
        self._contrast_box.setVisible(reading.arms == 2 and len(contrasts) > 1)
        self._sigma.setVisible(plan.outcome == "normal")
        self._allocation.setVisible(plan.outcome == "time-to-event")
        self._use_data.setVisible(any(real_data(study.quantity(id_)) for id_ in plan.sources))
        last = plan.rule[-1]
        self._go.show_rule(plan.rule, reading, replace(last, probability=0.5))
        opposite = Below if isinstance(last, Above) else Above
        self._no_go.show_rule(plan.no_go, reading, opposite(last.value, 0.8))
        self._extras.setVisible(more)
        self._remove.setEnabled(self.editing.saved)
        self._show_rows(plan, more)

    def _show_rows(self, plan: BayesianPlan, more: bool) -> None:
        kind, so_far = KINDS[plan.outcome], " so far" * (self.stage == "interim")
        size = "Exposure" if plan.outcome == "poisson" else kind.size.capitalize()
        titles = {
            "prior": "Prior",
            "size": size,
            "value": f"True {kind.value}",
            "weight": "Prior’s weight" * more,
            "design": "Design prior" * (more or any(arm.design for arm in plan.arms)),
            "result": f"{kind.result.capitalize()}{so_far or ' seen'}" * bool(self.stage),
            "seen": f"{size}{so_far or ' seen'}" * bool(self.stage),
        }
        for key, title in titles.items():
            self._captions[key].setText(title)
            self._captions[key].setVisible(bool(title))
            for index, arm in enumerate(self._arms):
                arm.heading.setVisible(len(plan.arms) == 2)
                control = arm.controls[key]
                control.setVisible(bool(title) and index < len(plan.arms))
                control.setAccessibleName(f"{title or key}, {ARMS[index]}")

    def show_design(self, design: Design) -> None:
        """Fill in what follows from the priors."""
        self.design = design
        for fields, arm, value in zip(self._arms, design.arms, design.values, strict=False):
            fields.value.setPlaceholderText(write_number(value, in_percent=fields.value.in_percent))
            fields.weight.setEnabled(bool(arm.borrowed))
            fields.weight.show_value(arm.weight if arm.borrowed else None)
