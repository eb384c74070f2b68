"""The prior as it looks on another scale."""

from elicitor.analysis.scales import SCALES, suitable_scales
from elicitor.distributions import parts_of
from elicitor.gui.analysis import ResultPage
from elicitor.gui.session import Session
from elicitor.gui.widgets import Choice, captioned
from elicitor.likelihoods.data import whole_of
from elicitor.presentation.parts import Part
from elicitor.presentation.scales import on_other_scale


class ScalesView(ResultPage[list[Part]]):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "The prior on another scale")
        self._scale = ""
        self._scales: Choice[str] = Choice("Scale", {}, self._choose)
        self.arrange([captioned(self._scales)], [(self.results, 1)])

    def refresh(self) -> None:
        quantity, prior = self.session.quantity, self.session.prior
        whole = whole_of(quantity.bounds.limits, quantity.units) or 1
        suitable = suitable_scales(quantity.bounds, whole)
        scale = self._scale if self._scale in suitable else suitable[0]
        self._scales.offer({key: SCALES[key].title for key in suitable}, scale)
        if prior is None:
            self.results.refuse("Once there is a prior, see it here on another scale.")
        else:
            kind = (quantity.id, scale, len(parts_of(prior)))
            self.results.run(lambda: on_other_scale(prior, whole, scale), kind)

    def _choose(self, scale: str) -> None:
        self._scale = scale
        self.refresh()
