from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtWidgets import QComboBox, QWidget

from elicitor.analysis.scales import on_scale
from elicitor.analysis.trials.design import SD_EXPONENTS, SpreadScale
from elicitor.distributions import Prior
from elicitor.gui.mixture.parameter_fields import ParameterFields
from elicitor.gui.session import Session
from elicitor.gui.widgets import Choice, Notice, NumberField, column, label, labelled, row
from elicitor.presentation.trial import estimate_prior, nuisance_name
from elicitor.study.sources import choices
from elicitor.study.trial import Assumption, Estimate, Linked, TrialPlan, Typed
from elicitor.study.trial_defaults import plan_of
from elicitor.study.typed import family_titles, typed_like

#: "estimate"; "family" with its key; or "quantity" with its id.
Source = tuple[str, str]

_ESTIMATE = ("estimate", "")
_USUAL_WORTH = 40


class NuisanceFields(QWidget):
    """The outcome's spread or the control rate: an estimate, a typed prior or another quantity.

    `edited` gets the line for the history, and the plan's changed fields as keywords.
    """

    def __init__(self, session: Session, edited: Callable[..., object], notice: Notice) -> None:
        super().__init__()
        self._session, self._edited, self._notice = session, edited, notice
        self._caption = label(role="muted")
        self._source: Choice[Source] = Choice("", {}, self._choose)
        self._source.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self._source.setMinimumContentsLength(8)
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
        self._holders = [labelled(control.accessibleName(), control) for control in controls]
        source = column(self._caption, self._source, gap=2)
        self.setLayout(row((source, 1), *self._holders, self._parameters))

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
        self._source.show_options(sources)
        self._source.show_value(source)
        wanted = (
            not (binary or estimated),
            estimated and not binary,
            estimated and binary,
            estimated,
        )
        for holder, visible in zip(self._holders, wanted, strict=True):
            holder.setVisible(visible)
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
                prior, scale = _carried_over(plan, key)
                self._assume(
                    Typed(typed_like(prior, plan.nuisance_bounds, key)), spread_scale=scale
                )
        self.refresh()


def _source_of(assumed: Assumption) -> Source:
    if isinstance(assumed, Typed):
        return "family", assumed.prior.family_key
    return ("quantity", assumed.quantity) if isinstance(assumed, Linked) else _ESTIMATE


def _carried_over(plan: TrialPlan, family: str) -> tuple[Prior | None, SpreadScale]:
    """What a newly chosen family should resemble, and the scale that it is on."""
    prior = None
    match plan.nuisance:
        case Typed(typed):
            return typed, plan.spread_scale
        case Estimate(value, observations) if value is not None:
            prior = estimate_prior(plan, value, observations or _USUAL_WORTH)
    if plan.outcome != "normal":
        return prior, plan.spread_scale
    # A Gamma is nearly always meant for the precision.
    if family == "gamma":
        return prior, "precision"
    return prior and on_scale(prior, "precision-to-sd"), "sd"
