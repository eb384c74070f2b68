"""The reference priors that suit the quantity, and when each misleads."""

from elicitor.analysis.updating.reference import REFERENCES, suitable_references
from elicitor.gui.analysis import AnalysisPage
from elicitor.gui.plotting import Plot
from elicitor.gui.session import Session
from elicitor.gui.updating.adopting import adopt_chosen
from elicitor.gui.widgets import Choice, Notice, Text, button, labelled, row
from elicitor.gui.widgets.layout import Item
from elicitor.presentation.updating.references import Reference, reference_for
from elicitor.study.updating import REFERENCE


class ReferencesView(AnalysisPage):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._key = ""
        self._reference: Reference | None = None
        self._choice: Choice[str] = Choice("Reference prior", {}, self._choose)
        self._formula, self._caution = Text(role="muted"), Notice()
        self.plot = Plot("Reference prior")
        controls: list[Item] = [
            labelled("A prior meant to say little", self._choice),
            self._formula,
            self._caution,
            self.notice,
            row(button("Use as the prior", self.notice.guard(self._use), "primary"), None),
        ]
        self.arrange(controls, [(self.plot, 1)])

    def refresh(self) -> None:
        quantity, elicited = self.session.quantity, self.session.prior
        priors = [elicited] if elicited is not None and elicited.proper else []
        if not (self.session.dragging and self._reference):
            keys = suitable_references(quantity.bounds, quantity.units)
            self._key = self._key if self._key in keys else keys[0]
            self._choice.offer({key: REFERENCES[key].label for key in keys}, self._key)
            self._reference = reference_for(self._key, quantity, priors)
            self._formula.setText(self._reference.description)
            self._caution.say(REFERENCES[self._key].caution, "warning")
        self.plot.show_chart(self._reference.chart(priors))

    def _choose(self, key: str) -> None:
        self._key = key
        self.refresh()

    def _use(self) -> None:
        assert self._reference
        source = f"{REFERENCE}: {REFERENCES[self._key].label}"
        adopt_chosen(self.session, self._reference.prior, source, "reference prior")
