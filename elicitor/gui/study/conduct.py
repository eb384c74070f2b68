"""What reviewers ask: how the experts were chosen and trained, and who was left out and why."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QSizePolicy

from elicitor.gui.session import Session
from elicitor.gui.widgets import Card, Choice, Notice, WordsField, captioned, label, show_if
from elicitor.gui.widgets.form import Form
from elicitor.study import anonymity

_FIELDS = {
    "selection": ("How the experts were chosen", "The criteria, and who proposed them."),
    "training": ("How they were trained", "Any briefing, practice questions or course."),
    "exclusions": ("Exclusions", "Who declined or was excluded, and why."),
}


class ConductCard(Card):
    def __init__(self, session: Session) -> None:
        notice = Notice()
        form = Form(partial(_record, session), notice)
        left_out: Choice[tuple[str, str]] = Choice(
            "Left out of a pool", {}, lambda _: self.refresh()
        )
        reason = WordsField("Why left out", lambda text: self._explain(text), notice, "The reason")
        left_out.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        boxes = (captioned(left_out), captioned(reason))
        super().__init__(
            label("For the record", "heading"),
            *(
                (captioned(form.notes(title, key, hint)), 1)
                for key, (title, hint) in _FIELDS.items()
            ),
            *boxes,
            notice,
        )
        self._session, self._form, self._boxes = session, form, boxes
        self._left_out, self._reason = left_out, reason

    def refresh(self) -> None:
        study = self._session.study
        self._form.show(study.conduct)
        names = anonymity.names(study)
        options = {
            (item.id, expert): f"{names[expert]}: {item.title}"
            for item in study.items
            for expert in item.pooling.left_out
        }
        self._left_out.show_options(options)
        show_if(bool(options), *self._boxes)
        if options:
            item_id, expert = self._left_out.value
            self._reason.show_text(study.item(item_id).pooling.why_left_out(expert))

    def _explain(self, text: str) -> None:
        study, (item_id, expert) = self._session.editor.study, self._left_out.value
        pooling = study.item(item_id).pooling.explaining(expert, text.strip())
        self._session.edit_item(item_id, "Say why an expert was left out", pooling=pooling)


def _record(session: Session, key: str, text: str) -> None:
    study = session.editor.study
    edited = replace(study, conduct=replace(study.conduct, **{key: text}))
    session.commit(edited, "Record how the study was run")
