"""Controls that the recipes' forms share."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from elicitor.distributions import Bounds, Prior
from elicitor.fitting.kinds import KINDS
from elicitor.gui.derived.header import DerivedHeader
from elicitor.gui.mixture.parameter_fields import ParameterFields
from elicitor.gui.widgets import Choice, Notice, NumberField, TextField, labelled, row
from elicitor.gui.widgets.slider import PercentSlider
from elicitor.numerals import required
from elicitor.study import typed
from elicitor.study.model import DerivedPrior

_GIVEN = "given"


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


class TypedField(QWidget):
    """A prior's family and parameters."""

    def __init__(self, name: str, edited: Callable[[Prior], object], notice: Notice) -> None:
        super().__init__()
        self._edited, self._notice = edited, notice
        self._prior: Prior | None = None
        self._bounds = Bounds()
        self._family = Choice[str](name, {}, self._choose)
        self._family.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self._parameters = ParameterFields(edited, notice)
        self.setLayout(row(labelled("Family", self._family), self._parameters, None))

    def show_prior(self, prior: Prior | None, bounds: Bounds) -> None:
        self._prior, self._bounds = prior, bounds
        titles = typed.family_titles(bounds) | {typed.POINT_MASS: "Point mass"}
        member = typed.member_of(prior) if prior else None
        key = member.family_key if member else _GIVEN
        titles.setdefault(key, member.title if member else "As given" if prior else "Choose…")
        self._family.show_options(titles)
        self._family.show_value(key)
        self._parameters.show_prior(prior)

    def _choose(self, family: str) -> None:
        prior = self._prior if self._prior and self._prior.proper else None
        member = prior and typed.member_of(prior)
        if family not in (_GIVEN, member and member.family_key):
            with self._notice.catching():
                self._edited(typed.typed_like(prior, self._bounds, family))


class TermsField(QWidget):
    """The kind and units of a prior that has no source to take them from."""

    def __init__(self, header: DerivedHeader, notice: Notice) -> None:
        super().__init__()
        self._header, self._notice = header, notice
        self._kind = Choice[str | None]("Kind of quantity", {}, self._choose)
        self._units = TextField(
            "Units", lambda text: header.edit_terms("Set the units", units=text.strip()), notice
        )
        self.setLayout(
            row((labelled("Kind of quantity", self._kind), 1), (labelled("Units", self._units), 1))
        )

    def show_terms(self, derived: DerivedPrior, kinds: tuple[str, ...] = tuple(KINDS)) -> None:
        titles: dict[str | None, str] = {} if derived.kind else {None: "Not said"}
        titles |= {key: kind.title for key, kind in KINDS.items() if key in (*kinds, derived.kind)}
        self._kind.show_options(titles)
        self._kind.show_value(derived.kind)
        self._units.show_text(derived.units)

    def _choose(self, key: str | None) -> None:
        with self._notice.catching():
            self._header.declare_kind(key)
