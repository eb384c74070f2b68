"""The Survival page: a trial's data, the judged times, the curves and their hand-over."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QPushButton

from elicitor.analysis.survival.extrapolation import READINGS
from elicitor.codegen.survival import TARGET_KEYS
from elicitor.gui.analysis import ResultPage
from elicitor.gui.language import LanguageChoice
from elicitor.gui.session import Session
from elicitor.gui.survival.files import SurvivalFiles
from elicitor.gui.survival.judging import JudgingView
from elicitor.gui.widgets import (
    Choice,
    NumberField,
    Segments,
    Text,
    beside,
    button,
    captioned,
    column,
    label,
    row,
)
from elicitor.gui.widgets.form import Form
from elicitor.gui.widgets.layout import Item
from elicitor.gui.widgets.message import Message
from elicitor.numerals import exact, list_separator, plain, with_units
from elicitor.presentation.parts import Part
from elicitor.presentation.survival import evidence, results
from elicitor.study import survival_edits
from elicitor.study.model import Study
from elicitor.study.recipes.survival import MEASURES, Measure
from elicitor.study.sources import Sources
from elicitor.study.survival_plan import USUAL_DRAWS, YEAR, SurvivalArm, SurvivalPlan

TABS = ("Data", "Hazard", "Judgement", "Results", "Models", "Fits", "Scenario")
_BEGIN = (
    "Join a trial’s survival curves to what experts expect after its end. Import a table with a "
    "row for each patient: a time, an event code and, if you wish, an arm."
)


class SurvivalView(ResultPage[list[Part]]):
    TERMS = (
        ("Horizon", "The time at which the curves and the mean stop."),
        ("Reading", "How the judgement is joined to the data."),
        ("Life table", "Population death rates, as a floor on the hazard."),
        ("Cycle length", "The time between the workbook’s points on a curve."),
        ("Curves", "How many to draw at random for the workbook."),
    )

    def __init__(self, session: Session) -> None:
        super().__init__(session, "Survival")
        self._plan_id = self._arm_id = ""
        self._files = SurvivalFiles(self, self.notice)
        self._form = Form(self._edit, self.notice)
        self._tabs = Segments(TABS, lambda _: self.refresh())
        self.judging = JudgingView(session, self.notice)
        self._plans = Choice[str]("Survival analysis", {}, self.show_plan)
        self._arms = Choice[str]("Arm", {}, self._show_arm)
        start = self._button("Import data…", partial(self._files.import_data, self.show_plan))
        choosing = row((self._plans, 1), start, self._button("Remove", self._remove_plan))
        form = column(*self._questions(), *self._curve(), *self._hand_over())
        begin = button(start.text(), start.click, "primary")
        self.arrange(
            [choosing, self.notice, self._files.task, form],
            [row(self._tabs, None), (self.results, 1), (self.judging, 1)],
            prior=False,
            message=Message("Extrapolate survival", _BEGIN, begin),
            first=self._plans,
        )

    def _questions(self) -> list[Item]:
        name = self._form.words("Endpoint", "name")
        units = self._form.choice("Times are in", "units", {each: each for each in YEAR})
        self._times, self._arm_row = Text(), captioned(self._arms)
        self._new_time = NumberField("Ask about time", self._judge_at, self.notice)
        self._drop = self._button("Drop the last", self._drop_time)
        return [
            row((captioned(name), 1), captioned(units)),
            self._arm_row,
            row(label("Ask about time", "muted"), self._new_time, (self._times, 1), self._drop),
        ]

    def _curve(self) -> list[Item]:
        model = self._form.choice("Model", "model", results.MODEL_TITLES)
        reading = self._form.choice("Reading", "reading", READINGS)
        self._horizon = self._form.number("Horizon", "horizon")
        self._age = NumberField("Age at the start", self._set_age, self.notice)
        self._life = self._button("Life table…", self._toggle_life_table)
        self._start = NumberField("Constant hazard from", self._set_start, self.notice)
        self._age_row, self._start_row = beside(self._age), captioned(self._start)
        return [
            row((captioned(model), 1), captioned(self._horizon)),
            row((captioned(reading), 1), self._start_row),
            row(self._life, self._age_row, None),
        ]

    def _hand_over(self) -> list[Item]:
        files = self._files
        self._measure = Choice[Measure]("Measure", MEASURES, lambda _: None)
        self._when = NumberField("Time of the measure", self._set_when, self.notice)
        self._time: float | None = None
        self._whose = Choice[tuple[str, ...]]("Arm or difference", {}, lambda _: None)
        self._cycle = self._form.number("Cycle length", "cycle")
        self._draws = self._form.number("Curves", "draws")
        target = LanguageChoice(TARGET_KEYS)
        save_curves = self._button("Save workbook…", lambda: files.save_curves(self.plan))
        save_model = self._button(
            "Save this arm’s model…", lambda: files.save_model(self.plan, self.arm, target.value)
        )
        return [
            label("Keep a result as a prior", "heading"),
            row((self._measure, 1), self._when),
            row((self._whose, 1), self._button("Add to the priors", self._add_prior)),
            label("Hand over", "heading"),
            row(captioned(self._cycle), captioned(self._draws), None, column(None, save_curves)),
            row((target, 1), save_model),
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
            self.invitation.offer(not study.survival)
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
        self._form.show(plan)
        self._plans.offer({each.id: each.name for each in self.session.study.survival}, plan.id)
        self._arms.offer({each.id: each.name for each in plan.arms}, arm.id)
        self._arm_row.setVisible(len(plan.arms) > 1)
        self._new_time.show_value(None)
        times = with_units(list_separator().join(map(exact, plan.times)), plan.units)
        self._times.setText(f"Asked: {times if plan.times else 'none'}")
        self._drop.setVisible(bool(plan.times))
        self._start.show_value(arm.constant_from)
        self._when.show_value(self._time)
        for field, usual in (
            (self._horizon, plan.end),
            (self._start, arm.scenario.start),
            (self._when, plan.end),
            (self._cycle, plan.step),
            (self._draws, plan.draws),
        ):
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

    def _button(self, text: str, action: Callable[[], object]) -> QPushButton:
        return button(text, self.notice.guard(action))

    def _edit(self, field: str, value: Any) -> None:
        if field == "draws":
            value = USUAL_DRAWS if value is None else round(value)
        study = survival_edits.edit_survival(self.session.study, self.plan.id, **{field: value})
        self.session.commit(study, "Change a survival analysis")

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

    def _set_when(self, time: float | None) -> None:
        self._time = time

    def _set_age(self, age: float | None) -> None:
        if table := self.plan.life_table:
            self._edit("life_table", type(table)(table.ages, table.chances, age or 0.0, table.year))

    def _toggle_life_table(self) -> None:
        if self.plan.life_table:
            self._edit("life_table", None)
        else:
            self._files.import_life_table(self.plan, partial(self._edit, "life_table"))

    def _add_prior(self) -> None:
        time = self.plan.end if self._time is None else self._time
        study = survival_edits.add_survival_prior(
            self.session.study, self.plan.id, self._whose.value, self._measure.value, time
        )
        self.session.commit(study, "Add a derived prior")
        self.notice.say(f"Added “{study.derived[-1].title}” to the priors.", "quiet")


def _parts(tab: str, study: Study, plan: SurvivalPlan, arm: SurvivalArm) -> list[Part]:
    match tab:
        case "Hazard":
            return evidence.hazard_parts(plan)
        case "Results":
            return results.result_parts(Sources(study), plan)
        case "Models":
            return results.model_parts(Sources(study), plan, arm)
        case "Fits":
            return evidence.fits_parts(plan, arm)
        case "Scenario":
            return evidence.scenario_parts(plan, arm)
    return evidence.data_parts(plan, arm)
