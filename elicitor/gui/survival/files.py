"""The files that the Survival page reads and writes."""

from collections.abc import Callable
from functools import partial
from itertools import count

from elicitor.analysis.survival.data import Survival
from elicitor.analysis.survival.life_table import LifeTable
from elicitor.codegen.saving import save
from elicitor.codegen.survival import export_arm
from elicitor.errors import ElicitorError
from elicitor.gui.tables.preview import TablePreview
from elicitor.gui.view import View
from elicitor.gui.widgets import Notice, Task, ask_open, ask_save
from elicitor.io.layouts import Source
from elicitor.io.survival import read_arms, read_mortality
from elicitor.io.tables import TABLE_SUFFIXES
from elicitor.presentation.importing.survival import arms_previewed, table_previewed
from elicitor.reporting.survival_workbook import write_curves
from elicitor.study.anonymity import redactor
from elicitor.study.survival_edits import USUAL_NAME, add_survival
from elicitor.study.survival_plan import YEAR, SurvivalArm, SurvivalPlan

_TABLES = {"Table": TABLE_SUFFIXES}


class SurvivalFiles:
    def __init__(self, view: View, notice: Notice) -> None:
        self._view, self._session, self._notice = view, view.session, notice
        self.task = Task(notice)

    def import_data(self, show: Callable[[str], object]) -> None:
        """`show` gets the id of the new analysis."""

        def use(arms: dict[str, Survival]) -> None:
            study = self._session.study
            names = (f"Endpoint {number}" if number > 1 else USUAL_NAME for number in count(1))
            name = next(x for x in names if all(each.name != x for each in study.survival))
            self._session.commit(study := add_survival(study, name, arms), "Import survival data")
            show(study.survival[-1].id)

        if path := ask_open(self._view, "Import survival data", _TABLES):
            load = partial(Source.file, path)
            TablePreview(self._view, "Survival data", load, read_arms, arms_previewed, use)

    def import_life_table(self, plan: SurvivalPlan, use: Callable[[LifeTable], object]) -> None:
        def taken(table: LifeTable) -> None:
            use(table)
            self._notice.say("Now give the patients’ age at the start.", "warning")

        if not plan.units:
            raise ElicitorError("First say which unit the times are in.")
        if path := ask_open(self._view, "Import a life table", _TABLES):
            load, read = (
                partial(Source.file, path),
                partial(read_mortality, age=None, year=YEAR[plan.units]),
            )
            TablePreview(self._view, "Life table", load, read, table_previewed, taken)

    def save_curves(self, plan: SurvivalPlan) -> None:
        study = self._session.study
        name = redactor(study)(plan.name)
        if path := ask_save(self._view, "Save the curves", name, {"Workbook": (".xlsx",)}):
            self.task.start(
                "Writing",
                lambda _: write_curves(path, study, plan),
                lambda _: self._notice.say(f"Saved {path.name}.", "quiet"),
            )

    def save_model(self, plan: SurvivalPlan, arm: SurvivalArm, target: str) -> None:
        study = self._session.study
        script, name = export_arm(study, plan, arm, target), redactor(study)(arm.name)
        if path := ask_save(self._view, "Save the model", name, {script.title: (script.suffix,)}):
            saved = f"Saved {arm.name} as {', '.join(each.name for each in save(script, path))}."
            role = "warning" if script.approximations else "quiet"
            self._notice.say(" ".join([saved, *script.approximations]), role)
