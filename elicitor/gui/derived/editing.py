"""The derived prior that a page shows, and the ways in which it is edited."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from elicitor.gui.focus import finish_typing
from elicitor.gui.session import Session
from elicitor.study import derived_edits, edits
from elicitor.study.model import DerivedPrior, Study
from elicitor.study.recipes import AnyRecipe, Recipe


class DerivedEditing:
    """For those with a `kind` of recipe, which the history calls by this `noun`.

    Until one is `chosen`, the page shows the newest, or with `oldest` the first.
    """

    def __init__(
        self,
        session: Session,
        kind: type[Recipe] = Recipe,
        noun: str = "derived prior",
        *,
        oldest: bool = False,
    ) -> None:
        self.session, self.noun, self.chosen = session, noun, ""
        self._kind, self._usual = kind, 0 if oldest else -1

    @property
    def titles(self) -> dict[str, str]:
        """Of all that the page can show, by id."""
        derived = self.session.study.derived
        return {each.id: each.title for each in derived if isinstance(each.recipe, self._kind)}

    @property
    def current(self) -> DerivedPrior | None:
        if not (ids := list(self.titles)):
            return None
        return self.session.study.derived_prior(
            self.chosen if self.chosen in ids else ids[self._usual]
        )

    def follow_selection(self) -> None:
        """Show the one that another page had selected, if there is one."""
        if self.session.slot.quantity in self.titles:
            self.chosen = self.session.slot.quantity

    def add(self, name: str, recipe: AnyRecipe, **fields: Any) -> None:
        study = self.session.editor.study
        name = derived_edits.unused_name(study, name)
        study = derived_edits.add_derived(study, name, recipe, **fields)
        self.chosen = study.derived[-1].id
        self.session.commit(study, f"Add a {self.noun}")

    def edit(self, what: str, done: bool = True, **changes: Any) -> None:
        """Change the recipe's fields."""
        self._apply(derived_edits.edit_recipe, what, done, **changes)

    def edit_terms(self, what: str, **changes: Any) -> None:
        """Change the fields that it has as a quantity."""
        self._apply(derived_edits.edit_derived, what, **changes)

    def rename(self, name: str) -> None:
        self.edit_terms(f"Rename a {self.noun}", name=name.strip())

    def declare_kind(self, kind: str | None) -> None:
        self._apply(edits.declare_kind, "Say what kind of quantity it is", kind=kind)

    def remove(self) -> None:
        self._apply(derived_edits.remove_derived, f"Remove a {self.noun}")

    def go_to(self, page: str, source_id: str | None = None) -> None:
        """Open a page on this prior, or on one of its sources."""
        finish_typing()
        if current := self.current:
            self.session.select(replace(self.session.slot, quantity=source_id or current.id))
        self.session.view_requested.emit(page)

    def _apply(
        self, edit: Callable[..., Study], what: str, done: bool = True, **changes: Any
    ) -> None:
        if current := self.current:
            self.session.edit(edit(self.session.editor.study, current.id, **changes), what, done)
