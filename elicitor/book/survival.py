"""The part of `StudyBook` that is about survival."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from elicitor.analysis.survival.data import Survival
from elicitor.analysis.survival.models import model_key
from elicitor.book.base import BaseBook
from elicitor.errors import ElicitorError, known_fields, located
from elicitor.io.survival import ONE_ARM
from elicitor.presentation.survival.cautions import SurvivalCurve
from elicitor.storage import FilePath, as_path
from elicitor.study import survival_edits
from elicitor.study.lookup import find_named
from elicitor.study.recipes.survival import Measure
from elicitor.study.sources import Sources
from elicitor.study.survival_plan import SurvivalArm, SurvivalPlan

_SETTINGS = ("model", "reading", "horizon", "life_table", "cycle", "draws")


class SurvivalBook(BaseBook):
    """An analysis's `name`, or an `arm`, may be None, or left out, where there is only one."""

    def add_survival(
        self,
        name: str,
        arms: Mapping[str, Survival] | Survival,
        units: str,
        times: Sequence[float] = (),
        **settings: Any,
    ) -> list[str]:
        """Add an analysis called `name`, of the data of a trial's `arms`, by their names.

        Times are in `units`: "days", "weeks", "months" or "years". Each arm gets a quantity, in
        percent, for each of `times`. Returns their names, arm by arm. `settings` are as for
        `edit_survival`.

        >>> book = el.new_study()
        >>> data = el.Survival([2, 3, 5, 8, 12, 12], [1, 1, 0, 1, 0, 0])
        >>> book.add_survival("Overall survival", data, "months", [36], model="weibull")
        ['Overall survival at 36 months']
        >>> _ = book.answer(None, None, el.Beta(10, 40))
        >>> book.extrapolate().at(36)
        Beta(alpha=10.0, beta=40.0)
        >>> book.edit_survival(horizon=120)
        >>> book.judge_survival(None, 60)
        ['Overall survival from 36 to 60 months']
        """
        given = arms if isinstance(arms, Mapping) else {ONE_ARM: arms}
        with located(f"“{name}”"):
            study = survival_edits.add_survival(
                self.study, name, given, units=units, **_settings(settings)
            )
            for time in times if isinstance(times, Iterable) else [times]:
                study = survival_edits.judge_at(study, study.survival[-1].id, time)
        self.commit(study, "Add a survival analysis")
        return [study.quantity(each).name for each in study.survival[-1].quantity_ids]

    def edit_survival(self, name: str | None = None, **settings: Any) -> None:
        """Change the `settings` of the analysis with this `name`.

        They are `model`, `reading`, `horizon`, `life_table`, `cycle` and `draws`.
        """
        study = survival_edits.edit_survival(self.study, self._plan(name).id, **_settings(settings))
        self.commit(study, "Change a survival analysis")

    def judge_survival(self, name: str | None, time: float, arm: str | None = None) -> list[str]:
        """Ask about a later `time`, in one `arm` or in each. Returns the new quantities' names."""
        plan = self._plan(name)
        arm_id = None if arm is None else _arm(plan, arm).id
        study = survival_edits.judge_at(self.study, plan.id, time, arm_id)
        self.commit(study, "Add a judged time")
        new = (each for each in self._plan(name).quantity_ids if each not in plan.quantity_ids)
        return [study.quantity(each).name for each in new]

    def extrapolate(
        self,
        name: str | None = None,
        arm: str | None = None,
        expert: str | None = None,
        *,
        model: str | None = None,
    ) -> SurvivalCurve:
        """What `el.extrapolate` gives for an `arm`, from the final priors or an `expert`'s own.

        `model` takes the place of the analysis's own.
        """
        plan = self._plan(name)
        sources = Sources(self.study, expert and self._expert_id(expert))
        return SurvivalCurve(plan.curve_from(sources, _arm(plan, arm), model or ""))

    def add_survival_prior(
        self,
        name: str,
        measure: Measure,
        time: float,
        arm: str | None = None,
        *,
        minus: str | None = None,
        analysis: str | None = None,
    ) -> None:
        """Add a prior called `name`, which follows the curve of an `arm`, or it `minus` another.

        `measure` is "survival" at `time`, in percent; or "mean" or "median" survival up to it.
        `analysis` names the survival analysis, if there are several.
        """
        plan = self._plan(analysis)
        arms = (_arm(plan, arm).id, *([_arm(plan, minus).id] if minus else []))
        study = survival_edits.add_survival_prior(self.study, plan.id, arms, measure, time, name)
        self.commit(study, "Add a derived prior")

    def write_survival_curves(self, path: FilePath, name: str | None = None) -> None:
        """Write to `path` a workbook of `draws` curves for each arm, by `cycle`."""
        from elicitor.reporting.survival_workbook import write_curves

        write_curves(as_path(path), self.study, self._plan(name))

    def write_survival_model(
        self, target: str, path: FilePath, name: str | None = None, arm: str | None = None
    ) -> list[Path]:
        """Write to `path` an `arm`'s model and data, for the `target` "jags", "bugs" or "stan"."""
        from elicitor.codegen.saving import save
        from elicitor.codegen.survival import export_arm

        plan = self._plan(name)
        return save(export_arm(self.study, plan, _arm(plan, arm), target), as_path(path))

    def _plan(self, name: str | None) -> SurvivalPlan:
        if not self.study.survival:
            raise ElicitorError("The study has no survival analysis. Add one with add_survival.")
        return find_named(self.study.survival, name, "survival analysis")


def _arm(plan: SurvivalPlan, name: str | None) -> SurvivalArm:
    return find_named(plan.arms, name, "arm")


def _settings(settings: dict[str, Any]) -> dict[str, Any]:
    known_fields(settings, _SETTINGS, "A survival analysis")
    return settings | ({"model": model_key(settings["model"])} if "model" in settings else {})
