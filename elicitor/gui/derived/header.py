"""Choosing, naming, adding and removing the derived prior that a page shows."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from elicitor.gui.focus import finish_typing
from elicitor.gui.session import Session
from elicitor.gui.theme import set_role
from elicitor.gui.widgets import Choice, Notice, TextField, button, labelled, row
from elicitor.study import derived_edits, edits
from elicitor.study.model import DerivedPrior
from elicitor.study.recipes import AnyRecipe

_USES = ("Update", "Sensitivity", "Predict", "Trial", "Export")


def menu_button(title: str) -> tuple[QPushButton, QMenu]:
    result = QPushButton(title)
    menu = QMenu(result)
    menu.setToolTipsVisible(True)
    result.setMenu(menu)
    set_role(result, "menu")
    return result, menu


class DerivedHeader(QWidget):
    """Shows one of the derived priors that `suits`. `switched` is told of a change to another."""

    def __init__(
        self,
        session: Session,
        notice: Notice,
        new: QWidget,
        switched: Callable[[], object],
        suits: Callable[[DerivedPrior], bool] = lambda _: True,
    ) -> None:
        super().__init__()
        self._session, self._notice = session, notice
        self._switched, self._suits = switched, suits
        self._id = ""
        self._choice = Choice[str]("Derived prior", {}, self.show_prior)
        self._name = TextField("Name of the prior", self._rename, notice)
        #: For the page to place.
        self.name = labelled("Name", self._name)
        use, menu = menu_button("Use in")
        for page in _USES:
            menu.addAction(page, partial(self.go_to, page, None))
        remove = button("Remove", self._remove)
        self._held = (self._choice, self.name, use, remove)
        self.setLayout(row(new, (self._choice, 100), use, remove, None))

    @property
    def current(self) -> DerivedPrior | None:
        study = self._session.study
        ids = [each.id for each in study.derived if self._suits(each)]
        return study.derived_prior(self._id if self._id in ids else ids[-1]) if ids else None

    def refresh(self) -> None:
        current = self.current
        for widget in self._held:
            widget.setVisible(current is not None)
        if current and not self._session.dragging:
            listed = filter(self._suits, self._session.study.derived)
            self._choice.show_options({each.id: each.title for each in listed})
            self._choice.show_value(current.id)
            self._name.show_text(current.name)

    def show_prior(self, derived_id: str) -> None:
        finish_typing()
        self._id = derived_id
        self._notice.clear()
        self._switched()

    def follow_selection(self) -> None:
        """Show the derived prior that another page had selected, if there is one."""
        if (selected := self._session.derived) and self._suits(selected):
            self._id = selected.id

    def add(self, name: str, recipe: AnyRecipe, **fields: Any) -> None:
        study = self._session.editor.study
        name = derived_edits.unused_name(study, name)
        study = derived_edits.add_derived(study, name, recipe, **fields)
        self._session.commit(study, "Add a derived prior")
        self.show_prior(study.derived[-1].id)

    def edit(self, what: str, done: bool = True, **changes: Any) -> None:
        """Change the recipe's fields."""
        if current := self.current:
            study = derived_edits.edit_recipe(self._session.editor.study, current.id, **changes)
            self._session.edit(study, what, done)

    def edit_terms(self, what: str, **changes: Any) -> None:
        """Change the fields that it has as a quantity."""
        if current := self.current:
            study = derived_edits.edit_derived(self._session.editor.study, current.id, **changes)
            self._session.commit(study, what)

    def declare_kind(self, kind: str | None) -> None:
        if current := self.current:
            study = edits.declare_kind(self._session.editor.study, current.id, kind)
            self._session.commit(study, "Say what kind of quantity it is")

    def go_to(self, page: str, source_id: str | None = None) -> None:
        """Open a page on this prior, or on one of its sources."""
        finish_typing()
        if current := self.current:
            self._session.select(replace(self._session.slot, quantity=source_id or current.id))
        self._session.view_requested.emit(page)

    def _rename(self, name: str) -> None:
        self.edit_terms("Rename a derived prior", name=name.strip())

    def _remove(self) -> None:
        finish_typing()
        with self._notice.catching():
            if current := self.current:
                study = derived_edits.remove_derived(self._session.editor.study, current.id)
                self._session.commit(study, "Remove a derived prior")
