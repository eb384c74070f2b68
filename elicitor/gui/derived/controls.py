"""Controls that the recipes' forms share."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from elicitor.fitting.kinds import KINDS
from elicitor.gui.derived.editing import DerivedEditing
from elicitor.gui.widgets import Choice, Notice, NumberField, TextField, captioned, row
from elicitor.gui.widgets.slider import PercentSlider
from elicitor.numerals import required
from elicitor.study.model import DerivedPrior


class ShareField(QWidget):
    """A share to slide or to type. `changed` gets it, and whether the drag is done."""

    def __init__(
        self,
        name: str,
        changed: Callable[[float, bool], object],
        notice: Notice,
        ends: tuple[int, int] = (1, 99),
    ) -> None:
        super().__init__()
        self._changed, self._notice = changed, notice
        self.slider = PercentSlider(self._slide, *ends)
        self._field = NumberField(name, self._enter, notice, in_percent=True)
        self._field.setMaximumWidth(self._field.maximumWidth() * 2 // 3)
        self.rename(name)
        self.setLayout(row((self.slider, 1), self._field))

    def rename(self, name: str) -> None:
        self._field.setAccessibleName(name)
        self.slider.setAccessibleName(f"Slide: {name}")

    def show_value(self, share: float) -> None:
        self.slider.show_value(share)
        self._field.show_value(share)

    def _slide(self, share: float, done: bool) -> None:
        with self._notice.catching():
            self._changed(share, done)

    def _enter(self, share: float | None) -> None:
        self._changed(required(share, "a percentage"), True)


class TermsField(QWidget):
    """The kind and units of a prior that has no source to take them from."""

    def __init__(self, editing: DerivedEditing, notice: Notice) -> None:
        super().__init__()
        self._kind = Choice[str | None]("Kind of quantity", {}, notice.guard(editing.declare_kind))
        self._units = TextField(
            "Units", lambda text: editing.edit_terms("Set the units", units=text.strip()), notice
        )
        self.setLayout(row((captioned(self._kind), 1), (captioned(self._units), 1)))

    def show_terms(self, derived: DerivedPrior, kinds: tuple[str, ...] = tuple(KINDS)) -> None:
        titles: dict[str | None, str] = {} if derived.kind else {None: "Not said"}
        titles |= {key: kind.title for key, kind in KINDS.items() if key in (*kinds, derived.kind)}
        self._kind.offer(titles, derived.kind)
        self._units.show_text(derived.units)
