"""What the pages for formulas and decisions share: choosing one, and an input to drag."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from PySide6.QtGui import QShowEvent

from elicitor.gui.analysis import ResultPage
from elicitor.gui.derived.editing import DerivedEditing
from elicitor.gui.formulas.input_plot import InputPlot
from elicitor.gui.session import Session
from elicitor.gui.widgets import Choice, Notice, TextField, button, captioned, column, label, row
from elicitor.gui.widgets.layout import Item
from elicitor.gui.widgets.message import Message
from elicitor.presentation.formulas.comparison import whose_sentence
from elicitor.presentation.parts import Part
from elicitor.study.formula_names import Names
from elicitor.study.model import POOL, DerivedPrior, Study
from elicitor.study.recipes.formula import DecisionRecipe, FormulaRecipe, Tokens
from elicitor.study.sources import Sources


class FormulaPage(ResultPage[list[Part]]):
    """Results rest on the answers of the expert, the consensus or the pool in the top bar."""

    #: What a new one starts as, and the title and words to show while there is none.
    BLANK: ClassVar[FormulaRecipe | DecisionRecipe]
    INVITATION: ClassVar[tuple[str, str]]

    def __init__(self, session: Session) -> None:
        noun = self.BLANK.TITLE.lower()
        super().__init__(session, f"The {noun}’s result")
        self.editing = editing = DerivedEditing(session, type(self.BLANK), noun, oldest=True)
        #: For the form. `notice` is for what is typed above the results.
        self.form_notice = notice = Notice()
        self.chooser = Choice[str](f"Current {noun}", {}, self.notice.guard(self._choose))
        self.name = TextField("Name", editing.rename, notice)
        self.units = TextField(
            "Units",
            lambda text: editing.edit_terms(f"Set the units of a {noun}", units=text.strip()),
            notice,
        )
        self.input = InputPlot(session)
        self._whose = label(role="muted")

    def arrange_formulas(self, controls: Sequence[Item], above: Sequence[Item]) -> None:
        """`controls` go in the form, and `above` over the results."""
        add = button(f"New {self.editing.noun}", self.form_notice.guard(self._add))
        remove = button("Remove", self.form_notice.guard(self.editing.remove))
        naming = row((captioned(self.name), 2), (captioned(self.units), 1))
        form = column(self.input.chooser, naming, *controls)
        self.arrange(
            [row((self.chooser, 1), add, remove), self.form_notice, form],
            [column(*above, self.notice), (self.results, 1), self._whose],
            self.input,
            message=Message(*self.INVITATION, button(add.text(), add.click, "primary")),
            first=self.chooser,
        )

    def show_form(self, derived: DerivedPrior, names: Names) -> None:
        raise NotImplementedError

    def job(self, sources: Sources, derived: DerivedPrior, rough: bool) -> Callable[[], list[Part]]:
        """What works out the results, perhaps on another thread."""
        raise NotImplementedError

    def start_typing(self) -> None:
        """Put the focus where a new one's first formula goes."""
        raise NotImplementedError

    def offered(self) -> list[str]:
        derived = self.editing.current
        return Names(self.session.study).offered(derived.id if derived else None)

    def read(self, text: str) -> Tokens:
        """A typed formula, as it is stored."""
        derived = self.editing.current
        return Names(self.session.study).read(text, derived.id if derived else None)

    def edit(self, verb: str = "Change", **changes: Any) -> None:
        """Change the recipe's fields."""
        self.editing.edit(f"{verb} a {self.editing.noun}", **changes)
        self.input.follow()

    def refresh(self) -> None:
        session, derived = self.session, self.editing.current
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

    def _expert(self) -> str | None:
        expert = self.session.slot.expert
        return None if expert == POOL else expert

    def _show_controls(self, study: Study, derived: DerivedPrior | None) -> None:
        self.invitation.offer(derived is None)
        self._whose.setVisible(len(study.experts) > 1)
        if derived is None:
            return
        self.chooser.offer(self.editing.titles, derived.id)
        self.name.show_text(derived.name)
        self.units.show_text(derived.units)
        self.show_form(derived, Names(study))
        self._whose.setText(whose_sentence(self._expert(), self.session.names))

    def _choose(self, derived_id: str) -> None:
        self.editing.chosen = derived_id
        self.refresh()
        self.input.follow()

    def _add(self) -> None:
        self.editing.add(self.BLANK.TITLE, self.BLANK)
        self.start_typing()
