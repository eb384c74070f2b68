"""The prior as it looks on another scale."""

from elicitor.analysis.scales import SCALES, suitable_scales
from elicitor.distributions import parts_of
from elicitor.gui.analysis import analysis_layout
from elicitor.gui.result import ResultView
from elicitor.gui.session import Session
from elicitor.gui.view import View
from elicitor.gui.widgets import Choice, labelled
from elicitor.gui.widgets.layout import Item
from elicitor.likelihoods.data import whole_of
from elicitor.presentation.parts import Part
from elicitor.presentation.scales import on_other_scale


class ScalesView(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._scale = ""
        self._scales: Choice[str] = Choice("Scale", {}, self._choose)
        self.results: ResultView[list[Part]] = ResultView(
            session, "The prior on another scale", list
        )
        self.plot = self.results.plot
        controls: list[Item] = [labelled("Scale", self._scales)]
        self.setLayout(analysis_layout(session, controls, [(self.results, 1)]))

    def refresh(self) -> None:
        quantity, prior = self.session.quantity, self.session.prior
        whole = whole_of(quantity.bounds.limits, quantity.units) or 1
        suitable = suitable_scales(quantity.bounds, whole)
        scale = self._scale if self._scale in suitable else suitable[0]
        self._scales.show_options({key: SCALES[key].title for key in suitable})
        self._scales.show_value(scale)
        if prior is None:
            self.results.refuse("Once there is a prior, see it here on another scale.")
        else:
            kind = (quantity.id, scale, len(parts_of(prior)))
            self.results.run(lambda: on_other_scale(prior, whole, scale), kind)

    def _choose(self, scale: str) -> None:
        self._scale = scale
        self.refresh()
