"""Everything that defines the selected quantity."""

from typing import Any

from elicitor.fitting.answers import QUESTION_SETS
from elicitor.fitting.judgements import require_inside
from elicitor.gui.prior.quantity_bar import QuantityBar
from elicitor.gui.session import Session
from elicitor.gui.view import View
from elicitor.gui.widgets import (
    Notice,
    Text,
    boxed,
    captioned,
    check_box,
    column,
    label,
    row,
    show_if,
)
from elicitor.gui.widgets.form import Form

#: How the history words a change to each field.
_VERBS = {
    "definition": "Define",
    "evidence": "Give the evidence for",
    "questions": "Choose the questions for",
    "no_effect": "Set the value for no effect of",
    "true_value": "Set the true value of",
}
_WITHIN_BOUNDS = {"no_effect": "value for no effect", "true_value": "true value"}


class QuantityForm(View):
    """Without `seeds`, it leaves out the true value, for a screen that an expert may glimpse."""

    def __init__(self, session: Session, *, seeds: bool = True) -> None:
        super().__init__(session)
        notice = Notice()
        self._shown = session.slot.quantity
        self._form = form = Form(self._edit, notice)
        definition = (
            "Exactly what is measured, in whom, and when. Everyone must read it the same way."
        )
        evidence = "What the experts should know before they answer."
        titles: dict[str | None, str] = {key: title for key, (title, _) in QUESTION_SETS.items()}
        titles = {None: "As for the whole study", **titles}
        questions = form.choice("Questions for this quantity", "questions", titles)
        self._asking = boxed(row(label("Questions for this quantity"), questions, None))
        self._may_be_nil = check_box("It may have no effect at all", self._allow_no_effect)
        self._nil_label = label("and then be exactly")
        self._nil = form.number("Value for no effect", "no_effect")
        self._truth = form.number("True value", "true_value", "Unknown")
        hint = Text(
            "Known only for a seed question, which scores the experts. They never see it.", "muted"
        )
        self.setLayout(
            column(
                QuantityBar(session),
                (captioned(form.notes("Definition", "definition", definition)), 1),
                (captioned(form.notes("Evidence", "evidence", evidence)), 1),
                self._asking,
                row(self._may_be_nil, self._nil_label, self._nil, None),
                *([row(label("True value"), self._truth, (hint, 1))] if seeds else []),
                notice,
            )
        )

    def refresh(self) -> None:
        quantity = self.session.quantity
        changed, self._shown = quantity.id != self._shown, quantity.id
        self._form.show(quantity)
        self._may_be_nil.setChecked(quantity.no_effect is not None)
        self._may_be_nil.setVisible(quantity.is_effect)
        show_if(quantity.no_effect is not None, self._nil_label, self._nil)
        self._asking.setVisible(quantity.kind != "event")
        if changed:
            self._nil.revert()
            self._truth.revert()

    def _edit(self, field: str, value: Any) -> None:
        quantity = self.session.editor.study.quantity(self._shown)
        if field in _WITHIN_BOUNDS and value is not None:
            require_inside(value, _WITHIN_BOUNDS[field], quantity.bounds, or_on=True)
        self.session.edit_item(quantity.id, f"{_VERBS[field]} “{quantity.title}”", **{field: value})

    def _allow_no_effect(self, allowed: bool) -> None:
        self._form.choose("no_effect", self.session.quantity.usual_no_effect if allowed else None)
