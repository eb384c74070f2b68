"""Choosing, naming, using and removing the derived prior that a page shows."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from elicitor.gui.derived.editing import DerivedEditing
from elicitor.gui.widgets import Choice, Notice, TextField, button, labelled, row, show_if
from elicitor.gui.widgets.buttons import menu_button

_USES = ("Update", "Sensitivity", "Predict", "Trial", "Export")


class DerivedHeader(QWidget):
    """After the page's button for a `new` one. `switched` is told when another is chosen."""

    def __init__(
        self, editing: DerivedEditing, notice: Notice, new: QWidget, switched: Callable[[], object]
    ) -> None:
        super().__init__()
        self._editing, self._switched = editing, switched
        self._choice = Choice[str]("Derived prior", {}, notice.guard(self._choose))
        self._name = TextField("Name of the prior", editing.rename, notice)
        #: For the page to place.
        self.name = labelled("Name", self._name)
        use, menu = menu_button("Use in")
        for page in _USES:
            menu.addAction(page, partial(editing.go_to, page, None))
        remove = button("Remove", notice.guard(editing.remove))
        self._held = (self._choice, self.name, use, remove)
        self.setLayout(row(new, (self._choice, 100), use, remove, None))

    def refresh(self) -> None:
        current = self._editing.current
        show_if(current is not None, *self._held)
        if current and not self._editing.session.dragging:
            self._choice.offer(self._editing.titles, current.id)
            self._name.show_text(current.name)

    def _choose(self, derived_id: str) -> None:
        self._editing.chosen = derived_id
        self._switched()
