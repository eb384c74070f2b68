"""Every family that suits the bounds, ranked and overlaid, and the choice of how to fit."""

from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QTimer

from elicitor.errors import ElicitorError, IncompleteError
from elicitor.fitting.answers import ImplicitData
from elicitor.fitting.families import FAMILIES
from elicitor.fitting.mixtures.components import MIXABLE
from elicitor.fitting.options import Criterion
from elicitor.gui.analysis import AnalysisPage
from elicitor.gui.background import Background
from elicitor.gui.families.table import RankingTable
from elicitor.gui.live import REST_MS
from elicitor.gui.plotting import Plot
from elicitor.gui.prior.editing import Editing
from elicitor.gui.session import Session
from elicitor.gui.widgets import Choice, boxed, captioned, row, show_if, tooltip
from elicitor.gui.widgets.text import LiveText
from elicitor.presentation.families import Comparison, Entry, compare
from elicitor.study.fits import usual_choice

_CRITERIA: dict[Criterion, str] = {
    "divergence": "Keep the tails (divergence)",
    "least-squares": "Least squares, as in SHELF",
}
_COMPONENTS: dict[int | str | None, str] = {
    None: "The fewest that agree",
    1: "One",
    2: "Mixture of two",
    3: "Mixture of three",
    "auto": "Within one point",
}
_WAITING = "Once there are judgements, every family that suits the bounds is compared here."
_FROM_DATA = "The kind of data sets this prior’s family."
_GIVEN = "This prior was given outright, or built from components."
_CARRY_ON = " To compare families, carry on from its percentiles or its moments."
_UNSUITED = "The chosen family does not suit. Click another in the table."
_CLOSEST = ("Best fit", "The closest to the answer. Click one to use it.")


class FamiliesView(AnalysisPage):
    TERMS = (
        (
            "Best fit",
            "By the criterion, over every range. Click one to use it.",
        ),
        ("Miss", "The largest gap between a fitted and a stated probability."),
        ("1%, 99%", "The values that leave 1% of the prior in each tail."),
    )

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._editing = Editing(session)
        self._background = Background(self)
        # Rows that keep changing places cannot be read, so ranking waits for the pointer to rest.
        self._rest = QTimer(self, singleShot=True, interval=REST_MS)
        self._rest.timeout.connect(self._compare)
        self._compared: object = None
        self._comparison: Comparison | None = None
        self._entries: list[Entry] = []
        self._in_use = -1

        self.plot = Plot("Families compared")
        self.plot.setMinimumHeight(150)
        self.table = RankingTable()
        self.table.looked_at.connect(self._look_at)
        self.table.chosen.connect(self._choose)
        self._remarks = LiveText(3, "muted")
        self._criterion: Choice[Criterion] = Choice(
            "Criterion", _CRITERIA, lambda key: self._set("criterion", criterion=key)
        )
        self._components: Choice[int | str | None] = Choice(
            "Components", _COMPONENTS, lambda count: self._set("components", components=count)
        )
        self._options = boxed(
            row((captioned(self._criterion), 5), (captioned(self._components), 4))
        )
        self.arrange([self._options, self.notice, self._remarks], [(self.plot, 3), (self.table, 2)])

    def refresh(self) -> None:
        if self.session.dragging and self._comparison:
            self._fade(True)
            self._background.cancel()
            self._rest.start()
        else:
            self._rest.stop()
            self._compare()

    def _compare(self) -> None:
        answer, options = self._editing.answer, self._editing.options
        quantity = self.session.quantity
        self._criterion.show_value(options.minimised)
        self._components.show_value(1 if options.one_curve else options.components)
        inputs = (answer, quantity.bounds, options.minimised, quantity.units)
        if answer.fixes_family:
            reason = _FROM_DATA if isinstance(answer, ImplicitData) else _GIVEN
            self._explain(ElicitorError(reason + _CARRY_ON))
        elif inputs == self._compared and self._comparison:
            self._background.cancel()
            self._show(inputs, self._comparison)
        else:
            self._fade(True)
            self._background.run(
                partial(compare, *inputs), partial(self._show, inputs), self._explain
            )

    def _explain(self, problem: ElicitorError) -> None:
        self._background.cancel()
        self._comparison, self._entries = None, []
        show_if(False, self._options, self.table, self._remarks, self.terms)
        self.notice.clear()
        self._fade(False)
        self.plot.show_message(_WAITING if isinstance(problem, IncompleteError) else str(problem))

    def _show(self, inputs: object, comparison: Comparison) -> None:
        self._compared, self._comparison = inputs, comparison
        fit, problem = self._editing.outcome
        self._entries, self._in_use = comparison.with_fit(fit, self.session.quantity.units)
        if problem and self._editing.options.family:
            usual = usual_choice(self.session.quantity).title
            remedy = (f"Use {usual}", partial(self._set, "family", family=None, components=1))
            self.notice.say(_UNSUITED, "warning", remedy)  # The prior's own plot says why.
        else:
            self.notice.clear()
        # Means, modes and sds are met exactly, so there is nothing for these to choose between.
        self._options.setVisible(bool(comparison.bars))
        self.terms.show_rows(self.TERMS if comparison.bars else [_CLOSEST, self.TERMS[-1]])
        show_if(True, self.table, self._remarks, self.terms)
        self.table.setToolTip(tooltip(comparison.left_out))
        self.table.show_entries(self._entries, self._in_use)
        self._fade(False)
        self._look_at(self._in_use)

    def _look_at(self, index: int) -> None:
        if not (self._comparison and index < len(self._entries)):
            return
        quantity, entries = self.session.quantity, self._entries
        first = max(self._in_use, 0)
        self.plot.show_chart(self._comparison.chart(quantity, entries, first, index))
        described = self._in_use if index < 0 else index
        self._remarks.setText(entries[described].remarks if described >= 0 else "")

    def _fade(self, faded: bool) -> None:
        self.plot.mark_stale(faded)
        self._remarks.setEnabled(not faded)

    def _choose(self, index: int) -> None:
        if index == self._in_use:
            return
        choice = FAMILIES[self._entries[index].fit.family]
        # With no family stored, the prior keeps following the bounds.
        usual = choice is usual_choice(self.session.quantity)
        self._set("family", family=None if usual else choice.key, components=1)

    def _set(self, what: str, **changes: Any) -> None:
        options = self._editing.options
        if (components := changes.get("components", 1)) is None:
            # Naming either of these would mean one curve.
            changes |= {"family": None, "criterion": None}
        elif components != 1 and options.family in FAMILIES:
            changes["family"] = options.family if FAMILIES[options.family].kind in MIXABLE else None
        try:
            self._editing.set(f"Change the {what}", options=replace(options, **changes))
        except ElicitorError as error:
            self._compare()
            self.notice.say(str(error), "error")
