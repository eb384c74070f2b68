from functools import partial

from elicitor.distributions import parts_of
from elicitor.gui.analysis import ResultPage
from elicitor.gui.session import Session
from elicitor.gui.trial.form import TrialForm
from elicitor.gui.widgets import Notice, Segments, button
from elicitor.gui.widgets.message import Message
from elicitor.numerals import exact
from elicitor.presentation.parts import Part
from elicitor.presentation.trial import TrialResult, trial_result
from elicitor.presentation.trial_charts import (
    assurance_chart,
    assurance_handles,
    power_chart,
    size_chart,
)
from elicitor.study import protocol
from elicitor.study.sources import unrevealed
from elicitor.study.trial import Linked, TrialPlan
from elicitor.study.trial_defaults import ratio_scale

_CHARTS = ("Assurance", "Power", "Size needed")
_RATE_SCALES: dict[float | None, str] = {1: "proportion", 100: "percentage"}


class TrialView(ResultPage[TrialResult]):
    TERMS = (
        ("Power", "The chance of success if the effect were known."),
        ("Assurance", "The power, averaged over the prior."),
        ("Classical", "The power at one assumed effect."),
        ("Ceiling", "What an endless trial would reach."),
    )

    def __init__(self, session: Session) -> None:
        super().__init__(session, "Trial results")
        self._advice = Notice()
        self._form = form = TrialForm(session, self.notice)
        self._charts = Segments(_CHARTS, lambda _: self.results.present_again())
        #: The quantities that the user has said compare two groups.
        self._effects: set[str] = set()
        session.loaded.connect(self._effects.clear)
        self._as_rate = button("It is the rate in one group", self._plan_for_rate)
        as_effect = button("It compares two groups", self._take_as_effect)
        self._message = Message("Size a trial", "", self._as_rate, as_effect)
        self.arrange(
            [form, self.notice],
            [self._advice, self._charts, (self.results, 1)],
            message=self._message,
            first=form.nuisance,
        )

    def refresh(self) -> None:
        session = self.session
        study, quantity, prior = session.study, session.quantity, session.prior
        begun = quantity.id in self._effects or quantity.trial != TrialPlan()
        unsuited = not (begun or quantity.is_effect or ratio_scale(quantity))
        self.invitation.offer(unsuited)
        if unsuited:
            self._as_rate.setVisible(quantity.whole in _RATE_SCALES)
            self._message.explain(
                "A trial is sized from a prior for the difference or the ratio between two groups, "
                f"or for the rate in one of them. Is “{quantity.title:.80}” one of these?"
            )
            return
        self._form.refresh()
        if hidden := self._hidden():
            self.results.refuse("The trial’s results are hidden until you reveal them.")
            self._advice.say(
                "Seeing the assurance could sway an expert who is still answering.",
                remedy=("Reveal", lambda: self._reveal(hidden)),
            )
        elif prior is None:
            self.results.refuse(
                "Give the treatment’s effect a prior, to see how large a trial it needs."
            )
        else:
            plan = self._form.plan
            kind = (quantity.id, plan.outcome, plan.nuisance, len(parts_of(prior)))
            self.results.run(lambda: trial_result(study, quantity, prior), kind)

    def _hidden(self) -> list[tuple[str, str]]:
        """The quantities and rounds that must be revealed first."""
        study, slot = self.session.study, self.session.slot
        hidden = [(slot.quantity, slot.round)] * protocol.hidden(study, slot.quantity, slot.round)
        if isinstance(linked := self._form.plan.nuisance, Linked):
            # Its final prior may come from other experts, in any round.
            hidden += unrevealed(study, linked.quantity)
        return hidden

    def _reveal(self, hidden: list[tuple[str, str]]) -> None:
        with self.notice.catching():
            self.session.commit(
                protocol.reveal_each(self.session.study, hidden), "Reveal the answers"
            )

    def present(self, result: TrialResult) -> list[Part]:
        if self._charts.index:
            chart = (power_chart, size_chart)[self._charts.index - 1](result)
        else:
            chart = assurance_chart(result, self.plot.x_range if self.plot.frozen else None)
            size, assurance = (partial(self._form.change, field) for field in ("size", "assurance"))
            chart.handles = assurance_handles(result, chart.x.span[1], size, assurance)
        return [chart, *result.parts]

    def settled(self, result: TrialResult | None) -> None:
        self._charts.setVisible(bool(result))
        self._advice.say(result.warning if result else "", "warning")
        classical = result and result.classical
        self._form.size_field.setPlaceholderText(str(result.size) if result else "")
        self._form.effect_field.setPlaceholderText(
            exact(classical.effect.mean) if classical else ""
        )
        if result and not (result.warning or self.session.quantity.trial.planned):
            self._advice.say(
                "These are the usual settings for such a ratio.",
                remedy=("Keep this plan", lambda: self._form.edit("Plan a trial")),
            )

    def _plan_for_rate(self) -> None:
        self._form.choose_effect(_RATE_SCALES[self.session.quantity.whole])
        self.setFocus()

    def _take_as_effect(self) -> None:
        self._effects.add(self.session.quantity.id)
        self.refresh()
