"""The analyst's priors: each with its recipe, beside its sources."""

from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent

from elicitor.gui.analysis import analysis_layout
from elicitor.gui.derived.forms import FORMS, Form
from elicitor.gui.derived.header import DerivedHeader, menu_button
from elicitor.gui.focus import finish_typing, show_only
from elicitor.gui.prior.editor import AnswerEditor
from elicitor.gui.result import ResultView
from elicitor.gui.session import Session
from elicitor.gui.view import View
from elicitor.gui.widgets import Notice, Text, column
from elicitor.gui.widgets.layout import Item
from elicitor.presentation.derived import described
from elicitor.presentation.parts import Part
from elicitor.study.dependencies import ancestors
from elicitor.study.recipes import Recipe
from elicitor.study.recipes.meta import MetaRecipe
from elicitor.study.suggesting import suggested

_NONE = (
    "Derive a prior of your own from the experts’ or from past studies: a pool, a mixture, a "
    "robust or a sceptical prior. It follows its sources, and never changes an answer."
)


class DerivedView(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._notice = Notice()
        new, self.menu = menu_button("New prior")
        for kind in FORMS:
            self.menu.addAction(kind.TITLE, partial(self._add, kind)).setToolTip(kind.PURPOSE)
        self.header = DerivedHeader(session, self._notice, new, self._select_source)
        self._title, self._purpose = Text(role="heading"), Text(role="muted")
        self._forms: dict[type, Form[Any]] = {}
        self._column = column()
        self.results: ResultView[list[Part]] = ResultView(session, "The derived prior", list)
        self.plot = self.results.plot
        controls: list[Item] = [
            self._title,
            self._purpose,
            self._column,
            self._notice,
            self.header.name,
        ]
        self.setLayout(analysis_layout(session, controls, [self.header, (self.results, 1)]))
        self._editor = self.findChild(AnswerEditor)

    def showEvent(self, event: QShowEvent) -> None:
        self.header.follow_selection()
        self._select_source()
        super().showEvent(event)

    def refresh(self) -> None:
        session, study = self.session, self.session.study
        if session.derived:  # It was chosen at the top of the window.
            self.header.follow_selection()
            QTimer.singleShot(0, self, self._select_source)
        self.header.refresh()
        derived = self.header.current
        if self._editor and not session.dragging:
            wanted = not derived or session.slot.quantity in ancestors(study, derived.id)
            self._editor.setVisible(wanted)
        if derived is None:
            self._title.setText("The analyst’s priors")
            self._purpose.setText("Choose “New prior” to add one.")
            for form in self._forms.values():
                form.hide()
            self.results.refuse(_NONE)
            return
        recipe = derived.recipe
        self._title.setText(recipe.TITLE)
        self._purpose.setText(recipe.PURPOSE)
        form = self._form(type(recipe))
        show_only(form, self._forms.values())
        form.show_recipe(derived, recipe)
        axis = self.plot.drawn.x if session.dragging and self.results.result else None
        self.results.run(partial(described, study, derived, axis), (derived.id, recipe.sources))

    def _form(self, kind: type[Recipe]) -> Form[Any]:
        if kind not in self._forms:
            self._forms[kind] = FORMS.get(kind, Form)(self.session, self.header, self._notice)
            self._column.addWidget(self._forms[kind])
        return self._forms[kind]

    def _select_source(self) -> None:
        """Put the experts' quantity that it rests on beside it, to be dragged."""
        if not self.isVisible():
            return
        session, derived = self.session, self.header.current
        elicited = [each.id for each in session.study.quantities]
        rests = ancestors(session.study, derived.id) if derived else []
        wanted = [id_ for id_ in rests if id_ in elicited] or elicited
        if session.slot.quantity not in wanted:
            session.select(replace(session.slot, quantity=wanted[0]))
        self.refresh()

    def _add(self, kind: type[Recipe]) -> None:
        finish_typing()
        if kind is MetaRecipe:
            self.session.view_requested.emit("Past studies")
            return
        with self._notice.catching():
            current = self.header.current
            name, recipe, fields = suggested(
                self.session.study,
                kind,
                self.session.slot.quantity,
                current.id if current else None,
            )
            self.header.add(name, recipe, **fields)
