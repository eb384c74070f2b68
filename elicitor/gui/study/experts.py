from elicitor.gui.session import Session
from elicitor.gui.study import questionnaires
from elicitor.gui.study.commands import edit_expert
from elicitor.gui.study.conduct import ConductCard
from elicitor.gui.study.controls import expert_adder, plan_layout
from elicitor.gui.tables.roster_tools import ExpertTools
from elicitor.gui.view import View
from elicitor.gui.widgets import Card, Notice, Text, button, captioned, label, row
from elicitor.gui.widgets.form import Form
from elicitor.gui.widgets.roster import Roster
from elicitor.study import anonymity, edits


class ExpertsPage(View):
    """Its selection is its own: looking someone up must not change whose answers are on show."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._shown = session.slot.expert
        self._count = len(session.study.experts)
        list_notice, self._notice = Notice(), Notice()
        notice = self._notice
        self._list, self._alias = Roster("Experts", self._select), label(role="muted")
        self._bulk = ExpertTools(session, list_notice)
        side = Card(
            (self._list, 1),
            expert_adder(session, list_notice),
            self._bulk,
            row(None, button("Remove", list_notice.guard(self._remove))),
            list_notice,
        )
        self._form = form = Form(self._edit, notice)
        expertise = "Their field and experience. The report lists this apart from the letters."
        interests = "Funding, shares or anything else that could sway them."
        details = Card(
            captioned(form.words("Name", "name")),
            self._alias,
            (captioned(form.notes("Expertise", "expertise", expertise)), 1),
            (captioned(form.notes("Declared interests", "interests", interests)), 1),
            form.check_box("Has agreed to their judgements being recorded and reported", "consent"),
            form.check_box("Is absent, and answers by questionnaire", "absent"),
            row(
                button("Write a questionnaire…", notice.guard(self._write)),
                button("Merge replies…", notice.guard(self._merge)),
                None,
            ),
            Text(
                "A questionnaire names nobody else. In a later round it has the panel’s "
                "revealed answers, under letters.",
                "muted",
            ),
            notice,
        )
        self._conduct = ConductCard(session)
        self.setLayout(plan_layout(session, (side, 3), (details, 5), (self._conduct, 4)))

    def refresh(self) -> None:
        study = self.session.study
        self._conduct.refresh()
        ids = [expert.id for expert in study.experts]
        if self._shown not in ids or len(ids) == self._count + 1:
            self._shown = ids[-1 if len(ids) == self._count + 1 else 0]
        self._count = len(ids)
        letters, expert = anonymity.labels(study), study.expert(self._shown)
        titles = {
            each.id: f"{each.name or 'No name yet'}  ({letters[each.id]})" for each in study.experts
        }
        self._list.show_items(titles, expert.id)
        self._bulk.show_others(titles, expert.id)
        self._form.show(expert)
        self._alias.setText(f"Reports and exports say “Expert {letters[expert.id]}”.")

    def _select(self, expert_id: str) -> None:
        self._shown = expert_id
        self._notice.clear()
        self.refresh()

    def _edit(self, field: str, value: object) -> None:
        edit_expert(self.session, self._shown, "an expert", field, value)

    def _remove(self) -> None:
        session, name = self.session, anonymity.names(self.session.study)[self._shown]
        session.commit(edits.remove_expert(session.study, self._shown), "Remove an expert")
        session.notify(f"{name} and their answers were removed. Undo brings them back.")

    def _write(self) -> None:
        self._notice.say(questionnaires.write(self.session, self, self._shown))

    def _merge(self) -> None:
        self._notice.say(questionnaires.merge(self.session, self))
