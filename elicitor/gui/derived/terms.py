from PySide6.QtWidgets import QWidget

from elicitor.fitting.kinds import KINDS
from elicitor.gui.derived.editing import DerivedEditing
from elicitor.gui.widgets import Choice, Notice, TextField, captioned, row
from elicitor.study.model import DerivedPrior


class KindField(Choice[str | None]):
    def __init__(self, editing: DerivedEditing, notice: Notice) -> None:
        super().__init__("Kind of quantity", {}, notice.guard(editing.declare_kind))

    def show_kind(self, derived: DerivedPrior, kinds: tuple[str, ...] = tuple(KINDS)) -> None:
        titles: dict[str | None, str] = {} if derived.kind else {None: "Not said"}
        titles |= {key: kind.title for key, kind in KINDS.items() if key in (*kinds, derived.kind)}
        self.offer(titles, derived.kind)


class TermsField(QWidget):
    """The kind and units of a prior that has no source to take them from."""

    def __init__(self, editing: DerivedEditing, notice: Notice) -> None:
        super().__init__()
        self._kind = KindField(editing, notice)
        self._units = TextField(
            "Units", lambda text: editing.edit_terms("Set the units", units=text.strip()), notice
        )
        self.setLayout(row((captioned(self._kind), 1), (captioned(self._units), 1)))

    def show_terms(self, derived: DerivedPrior, kinds: tuple[str, ...] = tuple(KINDS)) -> None:
        self._kind.show_kind(derived, kinds)
        self._units.show_text(derived.units)
