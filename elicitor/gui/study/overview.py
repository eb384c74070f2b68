from msgspec.structs import replace

from elicitor.gui.session import Session
from elicitor.gui.study.controls import ProtocolChoices, plan_layout
from elicitor.gui.study.rounds import RoundsTable
from elicitor.gui.view import View
from elicitor.gui.widgets import Card, Notice, captioned, label
from elicitor.gui.widgets.form import Form


class OverviewPage(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        notice = Notice()
        self._form = form = Form(self._edit, notice)
        purpose = "Why the experts are being asked. They read this before the first question."
        others = "Colleagues or phrases, separated by commas"
        about = Card(
            label("About the study", "heading"),
            captioned(form.words("Title", "title")),
            (captioned(form.notes("Purpose", "purpose", purpose)), 1),
            captioned(form.words("Facilitator", "facilitator")),
            ProtocolChoices(session),
            captioned(form.words("Other names to hide", "other_names", others)),
            notice,
        )
        rounds = Card(RoundsTable(session))
        self.setLayout(plan_layout(session, (about, 1), (rounds, 1)))

    def refresh(self) -> None:
        self._form.show(self.session.study)

    def _edit(self, field: str, text: str) -> None:
        part = "names to hide" if field == "other_names" else field
        study = replace(self.session.editor.study, **{field: text})
        self.session.commit(study, f"Change the study's {part}")
