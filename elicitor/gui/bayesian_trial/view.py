"""The page on which a Bayesian trial is designed, followed and read."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from elicitor.distributions import parts_of
from elicitor.errors import ElicitorError
from elicitor.gui.analysis import ResultPage
from elicitor.gui.bayesian_trial.code import TrialCode
from elicitor.gui.bayesian_trial.editing import PlanEditing
from elicitor.gui.bayesian_trial.form import DesignForm
from elicitor.gui.prior.editor import AnswerEditor
from elicitor.gui.result import stretching_plot
from elicitor.gui.session import Session
from elicitor.gui.widgets import Card, Segments, boxed, button, column
from elicitor.gui.widgets.message import Message
from elicitor.presentation.bayesian_trial import wording
from elicitor.presentation.bayesian_trial.boundary import boundary_parts
from elicitor.presentation.bayesian_trial.errors import decision_parts, error_parts
from elicitor.presentation.bayesian_trial.handles import size_handle, value_handle, weight_chart
from elicitor.presentation.bayesian_trial.results import final_parts, interim_parts
from elicitor.presentation.bayesian_trial.size import size_parts
from elicitor.presentation.chart import Chart, Span
from elicitor.presentation.parts import Part, Sentence
from elicitor.study.bayesian_designs import Design, Stage, arm_priors, design_of, plan_outcome
from elicitor.study.bayesian_plan import BayesianPlan
from elicitor.study.dependencies import elicited_behind
from elicitor.study.model import Slot, Study

_PURPOSE = (
    "See how often a trial that is analysed with this prior would reach the right decision, and "
    "how large it must be."
)


class _Tab(NamedTuple):
    title: str
    #: Gets the design, and any span that a dragged handle holds.
    parts: Callable[[Design, Span | None], list[Part]] | None
    stage: Stage | None = None


_TABS = (
    _Tab("Errors", error_parts),
    _Tab("Go/no-go", decision_parts),
    _Tab("Boundary", lambda design, _: boundary_parts(design)),
    _Tab("Size", size_parts),
    _Tab("Interim", lambda design, _: interim_parts(design), "interim"),
    _Tab("Result", lambda design, _: final_parts(design), "final"),
    _Tab("Code", None),
)


class _Shown(NamedTuple):
    tab: _Tab
    design: Design
    parts: list[Part]


def _worked_out(study: Study, plan: BayesianPlan, tab: _Tab, span: Span | None) -> _Shown:
    design = design_of(study, plan)
    return _Shown(tab, design, tab.parts(design, span) if tab.parts else [])


class BayesianTrialView(ResultPage[_Shown]):
    TERMS = (
        ("Power", "The chance of go at the true values above."),
        ("Type I error", "The chance of go if there is no effect."),
        ("Assurance", "The chance of go, averaged over the design priors."),
        ("No borrowing", "The same trial with vague priors."),
    )

    def __init__(self, session: Session) -> None:
        super().__init__(session, "Trial results")
        self.editing = editing = PlanEditing(session)
        self.form = DesignForm(editing, self.notice)
        self.tabs = Segments([tab.title for tab in _TABS], lambda _: self.refresh())
        self.code = TrialCode(editing)
        self.prior_plot = stretching_plot(session, "The borrowed prior", 130)
        self._dragged = Segments(["Weight", "Answers"], lambda _: self._choose_dragged())
        self._answers: AnswerEditor | None = None
        self._weights = Card((self.prior_plot, 1), margin=4)
        self._above = column(self._dragged, (self._weights, 1), gap=4)
        begin = button("New design", lambda: editing.put(editing.plan, "Design a trial"), "primary")
        self.arrange(
            [self.form],
            [self.notice, self.tabs, (self.results, 1), (self.code, 1)],
            boxed(self._above),
            message=Message("Design a Bayesian trial", _PURPOSE, begin),
            first=self.form,
        )

    def refresh(self) -> None:
        study = self.session.study
        suited = study.trials or study.derived or self.session.quantity.is_effect
        self.invitation.offer(not suited)
        if suited:
            self._show_design()

    def _show_design(self) -> None:
        study, plan, tab = self.session.fitted_study, self.editing.plan, _TABS[self.tabs.index]
        self.form.stage = tab.stage
        self.form.refresh()
        self.terms.setVisible(not tab.stage)
        self.results.setVisible(bool(tab.parts))
        self.code.setVisible(not tab.parts)
        if not tab.parts:
            self.code.refresh()
        components = self._show_prior(study, plan)
        span = self.plot.x_range if self.plot.frozen else None
        sizes = [arm.size for arm in plan.arms]
        kind = (tab.title, plan.outcome, sizes, len(plan.rule), len(plan.no_go), components)
        self.results.run(partial(_worked_out, study, plan, tab, span), repr(kind))

    # The prior

    def _elicited(self) -> str | None:
        """The id of a quantity whose answers the trial's priors rest on."""
        asked = elicited_behind(self.session.study, *self.editing.plan.sources)
        selected = self.session.slot.quantity
        return selected if selected in asked else next(iter(asked), None)

    def _choose_dragged(self) -> None:
        if self._dragged.index and (quantity := self._elicited()):
            if not self._answers:
                self._answers = AnswerEditor(self.session, compact=True)
                self._above.addWidget(self._answers, 1)
            self.session.select(Slot(quantity, self.session.slot.expert, self.session.slot.round))
        else:
            self.refresh()

    def _show_prior(self, study: Study, plan: BayesianPlan) -> object:
        """Returns what says how much work its mixtures are."""
        elicited = self._elicited()
        if elicited != self.session.slot.quantity:
            self._dragged.show_index(0)
        self._dragged.setVisible(bool(elicited))
        self._weights.setVisible(not self._dragged.index)
        if self._answers:
            self._answers.setVisible(bool(self._dragged.index))
        if self._dragged.index:
            return elicited
        try:
            arms = arm_priors(study, plan)
        except ElicitorError:
            self.prior_plot.show_message("The borrowed prior appears here.")
            return None
        self.prior_plot.show_chart(weight_chart(arms, plan_outcome(plan), self.editing.weigh))
        return [len(parts_of(each.borrowed)) for each in arms if each.borrowed]

    # The results

    def present(self, shown: _Shown) -> list[Part]:
        design, editing = shown.design, self.editing
        match shown.tab.title, shown.parts:
            case "Size", [Chart() as chart, *_]:
                chart.handles = [size_handle(design, chart, partial(editing.resize, design))]
            case "Errors" | "Go/no-go" as title, [Chart() as chart, *_]:
                arm = len(design.arms) - 1 if title == "Errors" else 0
                moved = partial(editing.assume, design, arm)
                chart.handles = [value_handle(design, arm, chart, moved)]
        return [*shown.parts, Sentence(wording.approximations(design), "note")]

    def settled(self, shown: _Shown | None) -> None:
        if shown:
            self.form.show_design(shown.design)
