"""What the pages for formulas and decisions share: choosing one, and an input to drag."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from PySide6.QtGui import QShowEvent

from elicitor.gui.analysis import analysis_layout
from elicitor.gui.focus import finish_typing
from elicitor.gui.formulas.input_plot import InputPlot
from elicitor.gui.result import ResultView
from elicitor.gui.session import Session
from elicitor.gui.view import View
from elicitor.gui.widgets import Choice, Notice, TextField, button, column, label, labelled, row
from elicitor.gui.widgets.layout import Item
from elicitor.gui.widgets.message import Invitation, Message
from elicitor.presentation.formulas.comparison import whose_sentence
from elicitor.presentation.parts import Part
from elicitor.study import anonymity, derived_edits
from elicitor.study.formula_names import Names
from elicitor.study.model import POOL, DerivedPrior, Study
from elicitor.study.recipes.formula import DecisionRecipe, FormulaRecipe
from elicitor.study.sources import Sources


class FormulaPage(View):
    """Results rest on the answers of the expert, the consensus or the pool in the top bar."""

    #: What a new one starts as, and the title and words to show while there is none.
    BLANK: ClassVar[FormulaRecipe | DecisionRecipe]
    INVITATION: ClassVar[tuple[str, str]]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._what, self._id = self.BLANK.TITLE.lower(), ""
        self.notice, self.form_notice = Notice(), Notice()
        self.chooser = Choice[str](f"Current {self._what}", {}, self._choose)
        self.add_button = button(f"New {self._what}", self._add)
        self.remove_button = button("Remove", self._remove)
        self.name = TextField(
            "Name", lambda text: self.edit("Rename", name=text.strip()), self.form_notice
        )
        self.units = TextField(
            "Units",
            lambda text: self.edit("Set the units of", units=text.strip()),
            self.form_notice,
        )
        self.input = InputPlot(session)
        self.results: ResultView[list[Part]] = ResultView(
            session, f"The {self._what}’s result", list
        )
        self.plot = self.results.plot
        self._whose = label(role="muted")

    def arrange(self, controls: Sequence[Item], above: Sequence[Item]) -> None:
        """`controls` go in the form, and `above` over the results."""
        naming = row((labelled("Name", self.name), 2), (labelled("Units", self.units), 1))
        form = column(self.input.chooser, naming, *controls)
        top = column(*above, self.notice)
        choosing = row((self.chooser, 1), self.add_button, self.remove_button)
        results: list[Item] = [top, (self.results, 1), self._whose]
        work = analysis_layout(
            self.session, [choosing, self.form_notice, form], results, self.input
        )
        begin = button(self.add_button.text(), self._add, "primary")
        self._invitation = Invitation(self, Message(*self.INVITATION, begin), work, self.chooser)

    def show_form(self, derived: DerivedPrior, names: Names) -> None:
        raise NotImplementedError

    def job(self, sources: Sources, derived: DerivedPrior, rough: bool) -> Callable[[], list[Part]]:
        """What works out the results, perhaps on another thread."""
        raise NotImplementedError

    def start_typing(self) -> None:
        """Put the focus where a new one's first formula goes."""
        raise NotImplementedError

    @property
    def derived(self) -> DerivedPrior | None:
        own = self._own(self.session.study)
        return next((each for each in own if each.id == self._id), own[0] if own else None)

    def offered(self) -> list[str]:
        return Names(self.session.study).offered(self.derived.id if self.derived else None)

    def edit(self, verb: str, **changes: Any) -> None:
        if derived := self.derived:
            study = derived_edits.edit_derived(self.session.editor.study, derived.id, **changes)
            self.session.commit(study, f"{verb} a {self._what}")
            self.input.follow()

    def refresh(self) -> None:
        session, derived = self.session, self.derived
        study, slot, rough = session.study, session.slot, session.dragging
        self.input.refresh(derived)
        if not rough:
            self._show_controls(study, derived)
        if derived is None:
            self.results.refuse("")
            return
        # While a slow fit runs, only the study that has been fitted is quick to read.
        sources = Sources(session.fitted_study if rough else study, self._expert(), slot.round)
        # No two are of a kind: one that was remembered says nothing of how long the next takes.
        self.results.run(self.job(sources, derived, rough), object())

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.input.follow()

    def _own(self, study: Study) -> list[DerivedPrior]:
        return [each for each in study.derived if isinstance(each.recipe, type(self.BLANK))]

    def _expert(self) -> str | None:
        expert = self.session.slot.expert
        return None if expert == POOL else expert

    def _show_controls(self, study: Study, derived: DerivedPrior | None) -> None:
        self._invitation.offer(derived is None)
        self._whose.setVisible(len(study.experts) > 1)
        if derived is None:
            return
        self.chooser.show_options({each.id: each.title for each in self._own(study)})
        self.chooser.show_value(derived.id)
        self.name.show_text(derived.name)
        self.units.show_text(derived.units)
        self.show_form(derived, Names(study))
        names = anonymity.names(study, anonymous=self.session.names_hidden)
        self._whose.setText(whose_sentence(self._expert(), names))

    def _choose(self, derived_id: str) -> None:
        finish_typing()
        self._id = derived_id
        self.notice.clear()
        self.refresh()
        self.input.follow()

    def _add(self) -> None:
        finish_typing()
        with self.form_notice.catching():
            study = self.session.editor.study
            name = derived_edits.unused_name(study, self.BLANK.TITLE)
            study = derived_edits.add_derived(study, name, self.BLANK)
            self._id = study.derived[-1].id
            self.session.commit(study, f"Add a {self._what}")
            self.start_typing()

    def _remove(self) -> None:
        with self.form_notice.catching():
            if derived := self.derived:
                study = derived_edits.remove_derived(self.session.editor.study, derived.id)
                self.session.commit(study, f"Remove a {self._what}")
