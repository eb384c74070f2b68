from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from elicitor.analysis.trials.design import SD_EXPONENTS
from elicitor.gui.session import Session
from elicitor.gui.typed_prior import ParameterFields
from elicitor.gui.widgets import (
    Choice,
    Notice,
    NumberField,
    captioned,
    column,
    label,
    row,
)
from elicitor.presentation.trial import nuisance_name
from elicitor.study.sources import choices
from elicitor.study.trial import Assumption, Estimate, Linked, TrialPlan, Typed
from elicitor.study.trial_defaults import plan_of, typed_nuisance
from elicitor.study.typed import family_titles

#: "estimate"; "family" with its key; or "quantity" with its id.
Source = tuple[str, str]

_ESTIMATE = ("estimate", "")


class NuisanceFields(QWidget):
    """The outcome's spread or the control rate: an estimate, a typed prior or another quantity.

    `edited` gets the line for the history, and the plan's changed fields as keywords.
    """

    def __init__(self, session: Session, edited: Callable[..., object], notice: Notice) -> None:
        super().__init__()
        self._session, self._edited, self._notice = session, edited, notice
        self._caption = label(role="muted")
        self._source = Choice[Source]("", {}, self._choose).fitted(8)
        self._scale = Choice(
            "Prior on the",
            {key: key for key in SD_EXPONENTS},
            lambda scale: edited("Say what the spread’s prior is on", spread_scale=scale),
        )
        self._parameters = ParameterFields(lambda prior: self._assume(Typed(prior)), notice)
        self._sd = NumberField("Sd", lambda sd: self._estimate(value=sd), notice)
        self._rate = NumberField(
            "Rate", lambda rate: self._estimate(value=rate), notice, in_percent=True
        )
        self._worth = NumberField(
            "Worth (patients)", lambda n: self._estimate(observations=n), notice, "known"
        )
        controls = (self._scale, self._sd, self._rate, self._worth)
        self._holders = {control: captioned(control) for control in controls}
        source = column(self._caption, self._source, gap=2)
        self.setLayout(row((source, 1), *self._holders.values(), self._parameters))

    def _plan(self) -> TrialPlan:
        return plan_of(self._session.quantity, self._session.prior)

    def refresh(self) -> None:
        quantity = self._session.quantity
        plan = self._plan()
        assumed = plan.nuisance
        binary, estimated = plan.outcome != "normal", isinstance(assumed, Estimate)
        sources = {_ESTIMATE: "An estimate"}
        others = (each for each in choices(self._session.study) if each.id != quantity.id)
        sources |= {("quantity", each.id): f"“{each.title}”" for each in others}
        families = family_titles(plan.nuisance_bounds)
        sources |= {("family", key): f"{title} prior" for key, title in families.items()}
        source = _source_of(assumed)
        sources.setdefault(source, "A given prior")
        self._caption.setText(nuisance_name(plan))
        self._source.setAccessibleName(nuisance_name(plan))
        self._source.offer(sources, source)
        self._holders[self._scale].setVisible(not (binary or estimated))
        self._holders[self._sd].setVisible(estimated and not binary)
        self._holders[self._rate].setVisible(estimated and binary)
        self._holders[self._worth].setVisible(estimated)
        self.setFocusProxy((self._rate if binary else self._sd) if estimated else self._source)
        self._rate.setPlaceholderText("optional" * plan.in_events)
        self._scale.show_value(plan.spread_scale)
        self._parameters.show_prior(assumed.prior if isinstance(assumed, Typed) else None)
        if isinstance(assumed, Estimate):
            (self._rate if binary else self._sd).show_value(assumed.value)
            self._worth.show_value(assumed.observations)

    def _assume(self, assumed: Assumption, **others: object) -> None:
        plan = self._plan()
        field = "spread" if plan.outcome == "normal" else "control"
        self._edited(f"Set the trial’s {nuisance_name(plan).lower()}", **{field: assumed}, **others)

    def _estimate(self, **changes: float | None) -> None:
        self._assume(replace(self._plan().nuisance, **changes))

    def _choose(self, source: Source) -> None:
        plan = self._plan()
        kind, key = source
        if source == _source_of(plan.nuisance):
            return
        with self._notice.catching():
            if kind == "estimate":
                self._assume(Estimate())
            elif kind == "quantity":
                self._assume(Linked(key))
            else:
                assumed, scale = typed_nuisance(plan, key)
                self._assume(assumed, spread_scale=scale)
        self.refresh()


def _source_of(assumed: Assumption) -> Source:
    if isinstance(assumed, Typed):
        return "family", assumed.prior.family_key
    return ("quantity", assumed.quantity) if isinstance(assumed, Linked) else _ESTIMATE
