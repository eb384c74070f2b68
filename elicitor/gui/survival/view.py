"""The Survival page: a trial's data, the judged times, the curves and their hand-over."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from elicitor.analysis.survival.extrapolation import READINGS, Reading
from elicitor.codegen.survival import TARGET_KEYS
from elicitor.gui.analysis import analysis_layout
from elicitor.gui.language import LanguageChoice
from elicitor.gui.result import ResultView
from elicitor.gui.session import Session
from elicitor.gui.survival.files import SurvivalFiles
from elicitor.gui.survival.judging import JudgingView
from elicitor.gui.view import View
from elicitor.gui.widgets import (
    Choice,
    Notice,
    NumberField,
    Segments,
    TextField,
    button,
    column,
    label,
    labelled,
    row,
)
from elicitor.gui.widgets.layout import Item
from elicitor.gui.widgets.message import Invitation, Message
from elicitor.numerals import exact, list_separator, plain
from elicitor.presentation.parts import Part
from elicitor.presentation.survival import evidence, results
from elicitor.study import survival_edits
from elicitor.study.model import Study
from elicitor.study.recipes.survival import MEASURES, Measure
from elicitor.study.sources import Sources
from elicitor.study.survival_plan import YEAR, SurvivalArm, SurvivalPlan, TimeUnits

TABS = ("Data", "Judgement", "Results", "Models", "Fits", "Scenario")
_BEGIN = (
    "Join a trial’s survival curves to what experts expect after its end. Import a table with a "
    "row for each patient: a time, an event code and, if you wish, an arm."
)


class SurvivalView(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._plan_id = self._arm_id = ""
        self.notice = notice = Notice()
        self._files = SurvivalFiles(self, notice)
        self._tabs = Segments(TABS)
        self._tabs.chosen.connect(self.refresh)
        self.results: ResultView[list[Part]] = ResultView(session, "Survival", list)
        self.judging = JudgingView(session, notice)
        self._plans: Choice[str] = Choice("Survival analysis", {}, self.show_plan)
        self._arms: Choice[str] = Choice("Arm", {}, self._show_arm)
        self._remove = self._button("Remove", self._remove_plan)
        form = column(*self._questions(), *self._curve(), *self._hand_over())
        start = self._button("Import data…", partial(self._files.import_data, self.show_plan))
        controls: list[Item] = [
            row((self._plans, 1), start, self._remove),
            notice,
            self._files.task,
            form,
        ]
        shown: list[Item] = [
            row(self._tabs, None),
            (self.results, 1),
            (self.judging, 1),
        ]
        begin = button(start.text(), start.click, "primary")
        work = analysis_layout(session, controls, shown, prior=False)
        message = Message("Extrapolate survival", _BEGIN, begin)
        self._invitation = Invitation(self, message, work, self._plans)

    def _questions(self) -> list[Item]:
        notice = self.notice
        self._name = TextField("Endpoint", self._setter("name"), notice)
        self._units: Choice[TimeUnits] = Choice(
            "Times are in", {each: each for each in YEAR}, self._chooser("units")
        )
        self._times, self._arm_row = label(), labelled("Arm", self._arms)
        self._new_time = NumberField("Ask about time", self._judge_at, notice)
        self._drop = self._button("Drop the last", self._drop_time)
        return [
            row((labelled("Endpoint", self._name), 1), labelled("Times are in", self._units)),
            self._arm_row,
            row(label("Ask about time", "muted"), self._new_time, (self._times, 1), self._drop),
        ]

    def _curve(self) -> list[Item]:
        notice = self.notice
        self._model = Choice("Model", results.MODEL_TITLES, self._chooser("model"))
        self._reading: Choice[Reading] = Choice("Reading", READINGS, self._chooser("reading"))
        self._horizon = NumberField("Horizon", self._setter("horizon"), notice)
        self._age = NumberField("Age at the start", self._set_age, notice)
        self._age_row = QWidget()
        self._age_row.setLayout(row(label("Age at the start", "muted"), self._age))
        self._life = self._button("Life table…", self._toggle_life_table)
        self._start = NumberField("Constant hazard from", self._set_start, notice)
        self._start_row = labelled("Constant hazard from", self._start)
        return [
            row((labelled("Model", self._model), 1), labelled("Horizon", self._horizon)),
            row((labelled("Reading", self._reading), 1), self._start_row),
            row(self._life, self._age_row, None),
        ]

    def _hand_over(self) -> list[Item]:
        notice, files = self.notice, self._files
        self._measure: Choice[Measure] = Choice("Measure", MEASURES, lambda _: None)
        self._when = NumberField("Time of the measure", self._set_when, notice)
        self._time: float | None = None
        self._whose: Choice[tuple[str, ...]] = Choice("Arm or difference", {}, lambda _: None)
        self._cycle = NumberField("Cycle length", self._setter("cycle"), notice)
        self._draws = NumberField("Curves", self._set_draws, notice)
        self._target = LanguageChoice(TARGET_KEYS)
        save_model = self._button(
            "Save this arm’s model…",
            lambda: files.save_model(self.plan, self.arm, self._target.value),
        )
        return [
            label("Keep a result as a prior", "heading"),
            row((self._measure, 1), self._when),
            row((self._whose, 1), self._button("Add to the priors", self._add_prior)),
            label("Hand over", "heading"),
            row(
                labelled("Cycle length", self._cycle),
                labelled("Curves", self._draws),
                None,
                column(None, self._button("Save workbook…", lambda: files.save_curves(self.plan))),
            ),
            row((self._target, 1), save_model),
        ]

    @property
    def plan(self) -> SurvivalPlan:
        plans = self.session.study.survival
        return next((each for each in plans if each.id == self._plan_id), plans[0])

    @property
    def arm(self) -> SurvivalArm:
        return next((arm for arm in self.plan.arms if arm.id == self._arm_id), self.plan.arms[0])

    def refresh(self) -> None:
        study = self.session.study
        tab = TABS[self._tabs.index]
        judging = bool(study.survival and tab == "Judgement" and self.arm.judged)
        if not self.session.dragging:
            self._invitation.offer(not study.survival)
            self._start_row.setVisible(tab == "Scenario")
            self.results.setVisible(not judging)
            self.judging.setVisible(judging)
            if study.survival:
                self._show_form(self.plan, self.arm)
        if not study.survival:
            self.results.refuse("")
        elif judging:
            self.judging.show_arm(self.plan, self.arm)
        elif tab == "Judgement":
            self.results.refuse("Give a time after the follow-up to ask the experts about.")
        else:
            self.results.run(partial(_parts, tab, study, self.plan, self.arm), object())

    def _show_form(self, plan: SurvivalPlan, arm: SurvivalArm) -> None:
        self._plans.show_options({each.id: each.name for each in self.session.study.survival})
        self._plans.show_value(plan.id)
        self._arms.show_options({each.id: each.name for each in plan.arms})
        self._arms.show_value(arm.id)
        self._arm_row.setVisible(len(plan.arms) > 1)
        self._name.show_text(plan.name)
        self._units.show_value(plan.units)
        self._new_time.show_value(None)
        self._times.setText(f"Asked: {list_separator().join(map(exact, plan.times)) or 'none'}")
        self._drop.setVisible(bool(plan.times))
        self._model.show_value(plan.model)
        self._reading.show_value(plan.reading)
        for field, value, usual in (
            (self._horizon, plan.horizon, plan.end),
            (self._start, arm.constant_from, arm.scenario.start),
            (self._when, self._time, plan.end),
            (self._cycle, plan.cycle, plan.step),
            (self._draws, plan.draws, plan.draws),
        ):
            field.show_value(value)
            field.setPlaceholderText(plain(usual, 4))
        self._life.setText("Remove the life table" if plan.life_table else "Life table…")
        self._age_row.setVisible(bool(plan.life_table))
        self._age.show_value(plan.life_table.age if plan.life_table else None)
        whose: dict[tuple[str, ...], str] = {(each.id,): each.name for each in plan.arms}
        for one in plan.arms:
            whose |= {
                (one.id, b.id): f"{one.name} minus {b.name}" for b in plan.arms if b is not one
            }
        self._whose.show_options(whose)

    def show_plan(self, plan_id: str) -> None:
        self._plan_id = plan_id
        self.refresh()

    def _show_arm(self, arm_id: str) -> None:
        self._arm_id = arm_id
        self.refresh()

    def _button(self, text: str, action: Callable[[], object]) -> Any:
        def act() -> None:
            with self.notice.catching():
                action()

        return button(text, act)

    def _edit(self, **changes: Any) -> None:
        study = survival_edits.edit_survival(self.session.study, self.plan.id, **changes)
        self.session.commit(study, "Change a survival analysis")

    def _setter(self, name: str) -> Callable[[Any], None]:
        return lambda value: self._edit(**{name: value})

    def _chooser(self, name: str) -> Callable[[Any], None]:
        def chosen(value: Any) -> None:
            with self.notice.catching():
                self._edit(**{name: value})
            self.refresh()

        return chosen

    def _judge_at(self, time: float | None) -> None:
        if time is not None:
            study = survival_edits.judge_at(self.session.study, self.plan.id, time)
            self._tabs.show_index(TABS.index("Judgement"))
            self.session.commit(study, "Add a judged time")
            self._new_time.clear()

    def _drop_time(self) -> None:
        study = survival_edits.drop_last_time(self.session.study, self.plan.id)
        self.session.commit(study, "Drop a judged time")

    def _remove_plan(self) -> None:
        study = survival_edits.remove_survival(self.session.study, self.plan.id)
        self.session.commit(study, "Remove a survival analysis")

    def _set_start(self, start: float | None) -> None:
        study, ids = self.session.study, (self.plan.id, self.arm.id)
        self.session.commit(
            survival_edits.edit_arm(study, *ids, constant_from=start), "Change the scenario"
        )

    def _set_draws(self, count: float | None) -> None:
        self._edit(draws=1000 if count is None else round(count))

    def _set_when(self, time: float | None) -> None:
        self._time = time

    def _set_age(self, age: float | None) -> None:
        if table := self.plan.life_table:
            self._edit(life_table=type(table)(table.ages, table.chances, age or 0.0, table.year))

    def _toggle_life_table(self) -> None:
        if self.plan.life_table:
            self._edit(life_table=None)
        else:
            self._files.import_life_table(self.plan, self._setter("life_table"))

    def _add_prior(self) -> None:
        time = self.plan.end if self._time is None else self._time
        study = survival_edits.add_survival_prior(
            self.session.study, self.plan.id, self._whose.value, self._measure.value, time
        )
        self.session.commit(study, "Add a derived prior")
        self.notice.say(f"Added “{study.derived[-1].title}” to the priors.", "quiet")


def _parts(tab: str, study: Study, plan: SurvivalPlan, arm: SurvivalArm) -> list[Part]:
    match tab:
        case "Results":
            return results.result_parts(Sources(study), plan)
        case "Models":
            return results.model_parts(Sources(study), plan, arm)
        case "Fits":
            return evidence.fits_parts(plan, arm)
        case "Scenario":
            return evidence.scenario_parts(plan, arm)
    return evidence.data_parts(plan, arm)
