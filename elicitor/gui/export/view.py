"""Choose what to export and for which tool; read, copy or save the result."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QListWidget, QStyledItemDelegate

from elicitor.codegen.refusal import Refusal
from elicitor.codegen.scales import model_scale
from elicitor.codegen.scopes import Request, Scope, scopes, usual_scope
from elicitor.codegen.script import File, Script
from elicitor.codegen.simplifying import Simplify
from elicitor.codegen.targets import TARGETS
from elicitor.distributions import TRANSFORMS
from elicitor.errors import ElicitorError, IncompleteError
from elicitor.gui.background import Background
from elicitor.gui.export.boxes import ScriptBox
from elicitor.gui.language import language_among, remember_language
from elicitor.gui.session import Session
from elicitor.gui.view import View
from elicitor.gui.widgets import Card, Choice, Text, captioned, check_box, labelled, row
from elicitor.gui.widgets.layout import MARGIN
from elicitor.gui.workspaces import ANSWER
from elicitor.study import protocol
from elicitor.study.model import POOL

_SCALE_TITLES = {
    "log": "Logarithm",
    "exp": "Exponential, from a logarithm",
    "logit": "Logit",
    "inverse-logit": "Probability, from a logit",
    "odds": "Odds",
    "square": "Square, or variance from an sd",
    "sqrt": "Square root, or sd from a variance",
    "reciprocal": "Reciprocal, or precision from a variance",
    "sd-to-precision": "Precision, from an sd",
    "precision-to-sd": "Sd, from a precision",
}
#: Other scopes do not depend on the selection.
_SELECTORS = {"selected": ANSWER, "final": ANSWER[:1]}
_FINAL = "Each prior is the study’s final one: the consensus, or else the pool."
#: What the files are called until they are saved.
_STEM = "model"
_MIXTURE_TITLES: dict[Simplify | None, str] = {
    None: "Every component",
    "mixture": "The smallest mixture that matches",
    "curve": "One curve, with its miss",
}


class ExportView(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._background = Background(self)
        #: What the user agreed to have approximated. Any other request must ask again.
        self._approximated: Request | None = None

        #: The scope that the user chose, and which expert was selected then.
        self._chosen: tuple[Scope, str] | None = None

        self._scope = Choice("Export", scopes(session.study), self._choose_scope)
        self._whose = Text(_FINAL, "muted")
        self._targets = QListWidget()
        # Rows are measured once, so the style sheet's padding must be known by then.
        self._targets.setItemDelegate(QStyledItemDelegate(self._targets))
        self._targets.ensurePolished()
        self._targets.addItems([target.title for target in TARGETS.values()])
        self._show_language()
        self._targets.currentRowChanged.connect(self._choose_language)
        self._form = check_box("Whole model", lambda _: self.refresh())
        self._scale: Choice[str | None] = Choice("Scale in the model", {}, self._set_scale)
        self._scale_holder = captioned(self._scale)
        self._simplify = Choice("Write a mixture as", _MIXTURE_TITLES, lambda _: self.refresh())
        self._simplify_holder = captioned(self._simplify)
        self._simplify_holder.hide()
        self._usage = Text(role="muted")
        self.code = ScriptBox(
            "Save the export", lambda: self._request().file_name, self._form, (self._usage, 100)
        )

        choices = Card(
            captioned(self._scope),
            self._whose,
            (labelled("Language", self._targets), 1),
            self._scale_holder,
            self._simplify_holder,
        )
        choices.setFixedWidth(self.fontMetrics().averageCharWidth() * 42)
        self.setLayout(row(choices, (Card(self.code), 1), margin=MARGIN, gap=MARGIN))
        session.loaded.connect(self._start_afresh)
        self._start_afresh()

    def refresh(self) -> None:
        self._show_choices()
        request = self._request()
        approximate = request == self._approximated
        self.code.await_script()
        if hidden := request.hidden():
            self._background.cancel()
            self.code.show_no_script()
            message = "The experts’ answers are hidden until you reveal them."
            self.code.notice.say(message, remedy=("Reveal", lambda: self._reveal(hidden)))
        else:
            self._background.run(
                lambda: _written(request, approximate),
                lambda result: self._show(request, *result),
                self._show_problem,
            )

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self._outdated |= self._show_language()
        super().showEvent(event)

    def _show_language(self) -> bool:
        """Whether another page has changed it."""
        line = list(TARGETS).index(language_among(TARGETS))
        if changed := line != self._targets.currentRow():
            with QSignalBlocker(self._targets):
                self._targets.setCurrentRow(line)
        return changed

    def _choose_language(self, line: int) -> None:
        remember_language(list(TARGETS)[line])
        self.refresh()

    def _start_afresh(self) -> None:
        self._chosen = None
        if self.isVisible():
            self.refresh()

    def _choose_scope(self, scope: Scope) -> None:
        self._chosen = (scope, self.session.slot.expert)
        self.refresh()

    def _show_choices(self) -> None:
        study, slot = self.session.study, self.session.slot
        options, scope = scopes(study), usual_scope(study, slot, self.session.prior is not None)
        # Turning to the pool, as "Export this pool" does, outranks an earlier choice.
        if self._chosen and self._chosen[0] in options:
            turned = slot.expert == POOL != self._chosen[1]
            scope = scope if turned else self._chosen[0]
        self._scope.offer(options, scope)
        self._whose.setVisible(len(study.experts) > 1 and scope.kind not in ("selected", "meta"))
        self.selectors_changed.emit(_SELECTORS.get(scope.kind, ()))
        quantity = self.session.quantity
        limits = quantity.bounds.limits
        suitable: dict[str | None, str] = {
            key: _SCALE_TITLES.get(key, key)
            for key in TRANSFORMS
            if key == quantity.model_scale or model_scale(key, limits, quantity.units).suits(limits)
        }
        self._scale.offer({None: "As elicited", **suitable}, quantity.model_scale)
        self._scale_holder.setVisible(self._scope.value.kind in ("selected", "final"))
        target = TARGETS[self._request().target]
        self._form.setVisible(target.has_whole)
        self._usage.setText(target.usage)

    def _request(self) -> Request:
        target = list(TARGETS)[self._targets.currentRow()]
        session, whole = self.session, self._form.isChecked()
        return Request(
            session.study, session.slot, self._scope.value, target, whole, self._simplify.value
        )

    def _show(self, request: Request, script: Script, files: list[File]) -> None:
        self.code.show_script(script, files)
        self._simplify_holder.setVisible(script.most_components > 1 or bool(request.simplify))
        if request == self._approximated:
            message = "This is an approximation. Its comments give the measured error."
            self.code.notice.say(
                message, "warning", ("Take it back", lambda: self._approximate(None))
            )
        elif script.approximations:
            first, *others = script.approximations
            more = f" The comments give {len(others)} more." * bool(others)
            self.code.notice.say(first + more, "warning")
        else:
            self.code.notice.clear()

    def _show_problem(self, error: ElicitorError) -> None:
        self.code.show_no_script()
        if isinstance(error, Refusal) and error.offer:
            remedy = ("Use the approximation", lambda: self._approximate(self._request()))
            self.code.notice.say(f"{error.reason}\n{error.offer}", "warning", remedy)
        elif isinstance(error, IncompleteError):
            # An unfinished answer gives its next question, which cannot be answered here.
            unanswered = self._scope.value.kind == "selected" and not self.session.follows
            remedy_words = "Finish the answer under Elicit." if unanswered else error
            self.code.show_nothing(f"The code appears here once there is a prior. {remedy_words}")
        else:
            self.code.notice.say(str(error), "warning" if isinstance(error, Refusal) else "error")

    def _approximate(self, request: Request | None) -> None:
        self._approximated = request
        self.refresh()

    def _set_scale(self, key: str | None) -> None:
        self.session.edit_quantity("Choose the model’s scale", model_scale=key)

    def _reveal(self, hidden: list[tuple[str, str]]) -> None:
        self.session.commit(protocol.reveal_each(self.session.study, hidden), "Reveal the answers")


def _written(request: Request, approximate: bool) -> tuple[Script, list[File]]:
    script = request.script(approximate)
    return script, script.files(_STEM)
