"""The trial's assumptions, as fields."""

from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QGridLayout, QWidget

from elicitor.analysis.trials.design import EFFECT_SCALES
from elicitor.errors import ElicitorError
from elicitor.gui.session import Session
from elicitor.gui.trial.nuisance import NuisanceFields
from elicitor.gui.widgets import (
    Choice,
    Notice,
    NumberField,
    boxed,
    captioned,
    column,
    label,
    row,
    tooltip,
)
from elicitor.gui.widgets.form import Form
from elicitor.gui.widgets.more import MoreOptions
from elicitor.numerals import exact, percent, required
from elicitor.presentation.trial import size_name
from elicitor.study.real_data import real_data
from elicitor.study.trial import Linked, TrialPlan
from elicitor.study.trial_defaults import MEANS, plan_of, ratio_scale, with_effect

_EFFECTS = {
    MEANS: "Difference in means",
    **{
        key: f"{scale.title} ({'yes/no outcome' if scale.outcome == 'binary' else 'time to event'})"
        for key, scale in EFFECT_SCALES.items()
    },
}
_TESTS = {
    (2, "t"): "Two-sided",
    (1, "t"): "One-sided",
    (2, "z"): "Two-sided z test",
    (1, "z"): "One-sided z test",
}
#: These are under "More options", which opens if any of them is set.
_SELDOM_SET = (
    "allocation",
    "dropout",
    "margin",
    "chance_of_no_effect",
    "effect",
    "power",
    "sides",
    "test",
)
#: The history's line for a change to each field.
_CHANGES = {
    "higher_is_better": "Say which direction is better",
    "use_data": "Say whether real data count",
    "alpha": "Set the trial’s significance",
    "assurance": "Set the trial’s assurance",
    "size": "Set the trial’s size",
    "allocation": "Set the allocation",
    "dropout": "Set the dropout",
    "margin": "Set the margin",
    "chance_of_no_effect": "Suppose a chance of no effect",
    "effect": "Set the classical effect",
    "power": "Set the trial’s power",
}


class TrialForm(QWidget):
    def __init__(self, session: Session, notice: Notice) -> None:
        super().__init__()
        self._session = session
        self._shown: object = None
        self._form = form = Form(self.change, notice)
        self._effect_kind = Choice("The effect is", _EFFECTS, self.choose_effect).fitted(0)
        better = form.choice("Better is", "higher_is_better", {True: "Higher", False: "Lower"})
        self.nuisance = NuisanceFields(session, self.edit, notice)
        self._use_data = form.check_box("Update the prior with its real data first", "use_data")
        alpha = form.number("Significance", "alpha", in_percent=True)
        assurance = form.number("Assurance wanted", "assurance", in_percent=True)
        self.size_field = form.number("Patients in each arm", "size")
        self._size_caption = label(role="muted")
        size = column(self._size_caption, self.size_field, gap=2)
        self._extras = self._seldom_set(notice)
        self._extras.hide()
        self._more = MoreOptions(self._extras.setVisible)
        self.setLayout(
            column(
                row((captioned(self._effect_kind), 1), captioned(better)),
                self.nuisance,
                self._use_data,
                row(captioned(alpha), captioned(assurance), size, None, gap=16),
                row(self._more, None),
                self._extras,
                gap=6,
            )
        )

    def _seldom_set(self, notice: Notice) -> QWidget:
        form = self._form
        allocation = form.number("Treated per control", "allocation")
        self._dropout = NumberField(
            "Dropout", partial(self.change, "dropout"), notice, "none", in_percent=True
        )
        margin = form.number("Non-inferiority margin", "margin", "none")
        margin.setToolTip(tooltip("The harm that may be tolerated, on the effect’s scale."))
        self._no_effect = NumberField(
            "Chance of no effect",
            partial(self.change, "chance_of_no_effect"),
            notice,
            in_percent=True,
        )
        self.effect_field = form.number("Classical effect", "effect")
        power = form.number("Power wanted", "power", in_percent=True)
        self._test = Choice(
            "Test", _TESTS, lambda key: self.edit("Set the test", sides=key[0], test=key[1])
        )
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        fields = (allocation, self._dropout, margin, self._no_effect, self.effect_field, power)
        for index, field in enumerate(fields):
            grid.addWidget(captioned(field), *divmod(index, 3))
        grid.addWidget(captioned(self._test), 2, 0, 1, 2)
        return boxed(grid)

    def refresh(self) -> None:
        quantity = self._session.quantity
        study, plan = self._session.study, self.plan
        prior, null = self._session.prior, plan.no_effect
        elicited = prior.atoms.get(null) if prior and null is not None else None
        self._no_effect.setPlaceholderText(percent(elicited) if elicited else "none")
        # A drag of the prior changes none of the rest.
        everything = (*study.quantities, *study.derived)
        linked = plan.nuisance.quantity if isinstance(plan.nuisance, Linked) else None
        has_data = any(real_data(q) for q in everything if q.id in (quantity.id, linked))
        inputs = (quantity.id, quantity.kind, plan, has_data, [(q.id, q.name) for q in everything])
        if inputs == self._shown:
            return
        self._shown = inputs
        if any(getattr(plan, name) != getattr(TrialPlan(), name) for name in _SELDOM_SET):
            self._more.setChecked(True)
        means = plan.outcome == "normal"
        offered = means or not ratio_scale(quantity)
        effects = {key: title for key, title in _EFFECTS.items() if offered or key != MEANS}
        self._effect_kind.offer(effects, MEANS if means else plan.effect_scale)
        self._form.show(plan)
        self.nuisance.refresh()
        self._use_data.setVisible(has_data)
        self._size_caption.setText(size_name(plan))
        self.size_field.setAccessibleName(size_name(plan))
        self._dropout.show_value(plan.dropout or None)
        self._no_effect.show_value(None if null is None else plan.chance_of_no_effect)
        self._no_effect.setEnabled(null is not None)
        # The log-rank test has only the one form.
        test = plan.test if plan.in_events else None
        tests = {key: _TESTS[key[0], "t"] for key in _TESTS if key[1] == test}
        self._test.offer(tests or _TESTS, (plan.sides, plan.test))

    @property
    def plan(self) -> TrialPlan:
        return plan_of(self._session.quantity, self._session.prior)

    def edit(self, what: str, done: bool = True, **changes: Any) -> None:
        plan = replace(self.plan, **changes)
        self._session.edit_quantity(what, done, trial=plan)

    def change(self, field: str, value: float | None, done: bool = True) -> None:
        """A blank brings back the usual value, except that the three chances must be given."""
        if field in ("alpha", "assurance", "power"):
            required(value, "a percentage")
        elif value is None:
            value = getattr(TrialPlan(), field)
        elif field == "size":
            if value % 1:
                raise ElicitorError(f"It must be a whole number, but is {exact(value)}.")
            value = int(value)
        self.edit(_CHANGES[field], done, **{field: value})

    def choose_effect(self, effect: str) -> None:
        plan = with_effect(self.plan, effect, self._session.prior)
        self._session.edit_quantity("Say what the effect is", trial=plan)
