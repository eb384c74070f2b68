"""Prior, likelihood and posterior, with data that can be typed or dragged."""

import math
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from elicitor.distributions import parts_of
from elicitor.errors import ElicitorError
from elicitor.fitting.answers import Blend
from elicitor.gui.analysis import ResultPage
from elicitor.gui.focus import focus_first_field
from elicitor.gui.session import Session
from elicitor.gui.updating.adopting import adopt
from elicitor.gui.updating.data_form import DataForm
from elicitor.gui.updating.unknown_sd import UnknownSd
from elicitor.gui.widgets import button, row, show_if
from elicitor.likelihoods import Data
from elicitor.likelihoods.data import with_whole
from elicitor.likelihoods.proportions import Proportions
from elicitor.presentation.parts import Part
from elicitor.presentation.updating.posterior import Move, Updated, data_handles, updated
from elicitor.study.updating import observed, suitable_kinds, with_posterior

_NO_DATA = "Choose a kind of data, real or imagined, to see what they would make of this prior."
_NO_PRIOR = "Place judgements on the plot, or choose a reference prior, to see the posterior."
_TO_DRAG = " Drag its dot to move them, or its ring for their amount."


class PosteriorView(ResultPage[Updated]):
    TERMS = (("Likelihood", "The data alone."), ("Posterior", "The prior and the data together."))

    def __init__(self, session: Session) -> None:
        super().__init__(session, "Prior, likelihood and posterior")
        self._form, self._sd = DataForm(session, self.notice), UnknownSd(session, self.notice)
        self._form.switched.connect(self.refresh)
        self._try = button("Try some data", self._start, "primary")
        self._adopt = button("Use the posterior as a new prior", self.notice.guard(self._use))
        self.results.faded.connect(self._adopt.setDisabled)
        actions = row(self._try, self._form.add, self._adopt, None)
        self.arrange([self._form, self._sd, self.notice, actions], [(self.results, 1)])

    def refresh(self) -> None:
        session = self.session
        quantity, prior, stages = session.quantity, session.prior, session.quantity.analysis.stages
        if not session.dragging or self.plot.frozen:
            self._form.refresh()
            self._sd.refresh()
        self._try.setVisible(not stages)
        if prior is None or not stages:
            self.results.refuse(_NO_PRIOR if stages else _NO_DATA)
            return
        axis = self.results.held_axis
        answer = session.response.answer
        labels = [part.label for part in answer.components] if isinstance(answer, Blend) else []
        # New capture histories need a table worked out first, which is slow.
        data = stages if stages[0].from_file else (type(stages[0]), len(stages))
        kind = (quantity.id, data, tuple(part.family_key for _, part in parts_of(prior)))
        job = partial(updated, session.study, quantity, prior, self._form.index, axis, labels)
        self.results.run(job, kind)

    def present(self, shown: Updated) -> list[Part]:
        with suppress(ElicitorError):  # The bounds have since changed; a newer result will say so.
            data = observed(self.session.quantity)[self._form.index]
            highest = self.plot.y_range[1] if self.plot.frozen else math.inf
            drag = partial(self._drag, (self.session.quantity.id, type(data)))
            shown.chart.handles = data_handles(shown, data, highest, drag)
        return shown.parts

    def settled(self, shown: Updated | None) -> None:
        show_if(shown is not None, self._adopt, self.terms)
        if shown:
            (name, meaning), *rest = self.TERMS
            self.terms.show_rows([(name, meaning + _TO_DRAG * bool(shown.chart.handles)), *rest])

    def _drag(self, drawn_for: tuple[str, type[Data]], move: Move, x: float, done: bool) -> None:
        """Each position is taken from the data before the drag, so rounding does not build up."""
        session = self.session
        quantity = session.editor.study.quantity(session.slot.quantity)
        stored = quantity.analysis.stages[self._form.index]
        if (quantity.id, type(stored)) != drawn_for:
            return  # The last data's handles stay on show while a slow result is awaited.
        with self.notice.catching():
            moved = move(with_whole(stored, quantity.bounds.limits, quantity.units), x)
            moved = _stored_like(moved, stored)
            # A stray drag must not put invented figures into a report as real.
            self._form.set_stage(moved, done, real=quantity.analysis.real and moved == stored)

    def _start(self) -> None:
        self._form.choose(suitable_kinds(self.session.quantity)[0])
        focus_first_field(self._form)

    def _use(self) -> None:
        session = self.session
        adopt(session, *with_posterior(session.study, session.slot), "Derive a posterior")


def _stored_like(moved: Data, stored: Data) -> Data:
    """The study leaves `per` open, so that data follow a change from proportion to percentage."""
    return replace(moved, per=stored.per) if isinstance(stored, Proportions) else moved
