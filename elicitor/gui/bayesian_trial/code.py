"""A trial's model, or its RBesT script, to copy or save."""

from PySide6.QtWidgets import QWidget

from elicitor.codegen.script import Script
from elicitor.codegen.trial import TARGET_KEYS, export_plan
from elicitor.gui.background import Background
from elicitor.gui.bayesian_trial.editing import PlanEditing
from elicitor.gui.export.boxes import ScriptBox
from elicitor.gui.language import LanguageChoice
from elicitor.gui.widgets import column

_STEM = "trial"


class TrialCode(QWidget):
    def __init__(self, editing: PlanEditing) -> None:
        super().__init__()
        self._editing, self._background = editing, Background(self)
        self.target = LanguageChoice(TARGET_KEYS, self.refresh)
        self.box = ScriptBox("Save the trial’s code", lambda: _STEM, self.target, None)
        self.setLayout(column(self.box))

    def refresh(self) -> None:
        study, plan, target = self._editing.session.study, self._editing.plan, self.target.value
        self.box.await_script()
        self._background.run(
            lambda: export_plan(study, plan, target),
            self._show,
            lambda error: self.box.show_no_script(str(error)),
        )

    def _show(self, script: Script) -> None:
        self.box.show_script(script, script.files(_STEM))
        self.box.notice.say(" ".join(script.approximations), "warning")
