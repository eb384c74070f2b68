"""The analyst's priors: each with its recipe, beside its sources."""

from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent

from elicitor.gui.analysis import ResultPage
from elicitor.gui.derived.editing import DerivedEditing
from elicitor.gui.derived.forms import FORMS, RecipeForm
from elicitor.gui.derived.header import DerivedHeader
from elicitor.gui.focus import show_only
from elicitor.gui.prior.editor import AnswerEditor
from elicitor.gui.session import Session
from elicitor.gui.widgets import Text, column, show_if
from elicitor.gui.widgets.buttons import menu_button
from elicitor.presentation.derived import described
from elicitor.presentation.parts import Part
from elicitor.study.dependencies import ancestors, elicited_behind
from elicitor.study.recipes import Recipe
from elicitor.study.recipes.meta import MetaRecipe
from elicitor.study.suggesting import suggested

_NONE = (
    "Derive a prior of your own from the experts’ or from past studies: a pool, a mixture, a "
    "robust or a sceptical prior. It follows its sources, and never changes an answer."
)


class DerivedView(ResultPage[list[Part]]):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "The derived prior")
        self.editing = DerivedEditing(session)
        new, self.menu = menu_button("New prior")
        for kind in FORMS:
            add = self.notice.guard(partial(self._add, kind))
            self.menu.addAction(kind.TITLE, add).setToolTip(kind.PURPOSE)
        self.header = DerivedHeader(self.editing, self.notice, new, self._select_source)
        self._title, self._purpose = Text(role="heading"), Text(role="muted")
        self._forms: dict[type, RecipeForm[Any]] = {}
        self._column = column()
        self.arrange(
            [self._title, self._purpose, self._column, self.notice, self.header.name],
            [self.header, (self.results, 1)],
        )
        self._editor = self.findChild(AnswerEditor)

    def showEvent(self, event: QShowEvent) -> None:
        self.editing.follow_selection()
        self._select_source()
        super().showEvent(event)

    def refresh(self) -> None:
        session, study = self.session, self.session.study
        if session.derived:  # It was chosen at the top of the window.
            self.editing.follow_selection()
            QTimer.singleShot(0, self, self._select_source)
        self.header.refresh()
        derived = self.editing.current
        if self._editor and not session.dragging:
            wanted = not derived or session.slot.quantity in ancestors(study, derived.id)
            self._editor.setVisible(wanted)
        if derived is None:
            self._title.setText("The analyst’s priors")
            self._purpose.setText("Choose “New prior” to add one.")
            show_if(False, *self._forms.values())
            self.results.refuse(_NONE)
            return
        recipe = derived.recipe
        self._title.setText(recipe.TITLE)
        self._purpose.setText(recipe.PURPOSE)
        form = self._form(type(recipe))
        show_only(form, self._forms.values())
        form.show_recipe(derived, recipe)
        job = partial(described, study, derived, self.results.held_axis)
        self.results.run(job, (derived.id, recipe.sources))

    def _form(self, kind: type[Recipe]) -> RecipeForm[Any]:
        if kind not in self._forms:
            self._forms[kind] = FORMS.get(kind, RecipeForm)(self.editing, self.notice)
            self._column.addWidget(self._forms[kind])
        return self._forms[kind]

    def _select_source(self) -> None:
        """Put the experts' quantity that it rests on beside it, to be dragged."""
        if not self.isVisible():
            return
        session, derived = self.session, self.editing.current
        behind = elicited_behind(session.study, derived.id) if derived else []
        wanted = behind or [each.id for each in session.study.quantities]
        if session.slot.quantity not in wanted:
            session.select(replace(session.slot, quantity=wanted[0]))
        self.refresh()

    def _add(self, kind: type[Recipe]) -> None:
        session, current = self.session, self.editing.current
        if kind is MetaRecipe:
            session.view_requested.emit("Past studies")
            return
        on_show = current.id if current else None
        name, recipe, fields = suggested(session.study, kind, session.slot.quantity, on_show)
        self.editing.add(name, recipe, **fields)
        self._select_source()
