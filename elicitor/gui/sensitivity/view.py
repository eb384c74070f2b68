"""Posteriors under the elicited, reference, robust and discounted priors, side by side."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from elicitor.analysis.updating.reference import REFERENCES, suitable_references
from elicitor.analysis.updating.sensitivity import usual_reference
from elicitor.distributions import parts_of
from elicitor.gui.analysis import ResultPage
from elicitor.gui.session import Session
from elicitor.gui.widgets import (
    Choice,
    NumberField,
    Segments,
    beside,
    boxed,
    button,
    captioned,
    column,
    row,
    show_if,
    tooltip,
)
from elicitor.presentation.parts import Part
from elicitor.presentation.updating.comparison import Compared, compared
from elicitor.study.analysis import Analysis
from elicitor.study.model import Quantity

_SHARES = {"vague_weight": "Vague weight", "share": "Discount to", "level": "Interval"}
_NO_DATA = "Enter data, real or imagined, to see how much the choice of prior would matter."
_NO_PRIOR = "Once there is a prior, it is compared here with three others."


class SensitivityView(ResultPage[Compared]):
    TERMS = (
        ("Reference", "A prior meant to say little."),
        ("Robust", "The elicited prior, with the vague weight moved to a vague component."),
        ("Discounted", "The elicited prior, keeping only that share of its worth."),
        (
            "Conflict p",
            "How well the prior foresaw the data. A small one means a conflict.",
        ),
    )

    def __init__(self, session: Session) -> None:
        super().__init__(session, "Posteriors under four priors")
        notice = self.notice
        self._switch = Segments(["Posteriors", "Priors"], lambda _: self.refresh())
        self._reference: Choice[str] = Choice(
            "Reference prior", {}, lambda key: self._edit("reference prior", reference=key)
        )
        self._shares = {
            name: NumberField(title, partial(self._set_share, name), notice, in_percent=True)
            for name, title in _SHARES.items()
        }
        self._threshold = NumberField("Threshold", self._set_threshold, notice, "Automatic")
        fields = map(captioned, (*self._shares.values(), self._threshold))
        self._options = boxed(column(row(*fields, None), beside(self._reference)))
        self._enter = button("Enter data", lambda: session.view_requested.emit("Update"), "primary")
        self.arrange(
            [self._options, notice, row(self._enter, None)], [self._switch, (self.results, 1)]
        )

    def refresh(self) -> None:
        session = self.session
        quantity, prior, stages = session.quantity, session.prior, session.quantity.analysis.stages
        if not session.dragging or self.plot.frozen:
            self._show_options(quantity)
        if prior is None or not stages:
            self.results.refuse(_NO_PRIOR if stages else _NO_DATA)
            return
        before = self.results.result if session.dragging else None
        data = stages if stages[0].from_file else type(stages[0])
        kind = (quantity.id, data, tuple(part.family_key for _, part in parts_of(prior)))
        job = partial(compared, quantity, prior, self._switch.index == 1, before)
        self.results.run(job, kind)

    def _show_options(self, quantity: Quantity) -> None:
        analysis = quantity.analysis
        show_if(bool(analysis.stages), self._switch, self._options, self.terms)
        self._enter.setVisible(not analysis.stages)
        if not analysis.stages:
            return
        keys = suitable_references(quantity.bounds, quantity.units)
        usual = usual_reference(analysis.stages[0], quantity.bounds, quantity.units)
        key = analysis.reference if analysis.reference in keys else usual
        self._reference.offer({each: REFERENCES[each].label for each in keys}, key)
        self._reference.setToolTip(tooltip(REFERENCES[key].caution))
        for name, field in self._shares.items():
            field.show_value(getattr(analysis, name))
        self._threshold.show_value(analysis.threshold)

    def present(self, shown: Compared) -> list[Part]:
        return shown.parts(self.session.quantity.analysis.threshold, self._set_threshold)

    def _edit(self, what: str, done: bool = True, **changes: Any) -> None:
        analysis = replace(self.session.quantity.analysis, **changes)
        self.session.edit_quantity(f"Change the comparison’s {what}", done, analysis=analysis)

    def _set_share(self, name: str, value: float | None) -> None:
        usual = getattr(Analysis(), name)
        self._edit(name.replace("_", " "), True, **{name: usual if value is None else value})

    def _set_threshold(self, value: float | None, done: bool = True) -> None:
        self._edit("threshold", done, threshold=value)
