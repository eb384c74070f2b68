"""What is believed about the sd of measurements, when the data do not give it."""

from PySide6.QtWidgets import QWidget

from elicitor.distributions import NormalGamma
from elicitor.errors import ElicitorError
from elicitor.fitting.answers import Stated
from elicitor.gui.session import Session
from elicitor.gui.updating.adopting import adopt_chosen
from elicitor.gui.updating.fields import StructFields
from elicitor.gui.widgets import Notice, Text, boxed, button, column, row
from elicitor.likelihoods import NormalSample
from elicitor.likelihoods.conjugacy import uncut
from elicitor.study.derived_edits import edit_recipe
from elicitor.study.recipes.typed import TypedRecipe
from elicitor.study.typed import normal_gamma_like

_TITLES = {
    "mean": "Prior mean",
    "n": "Worth (n0)",
    "shape": "Precision shape",
    "rate": "Precision rate",
}
_SOURCE = "Typed"


class UnknownSd(QWidget):
    def __init__(self, session: Session, notice: Notice) -> None:
        super().__init__()
        self._session = session
        self._fields = StructFields(_TITLES, self._set, notice)
        start = button("Use a Normal-Gamma prior", notice.guard(self._start))
        self._offer = boxed(row((Text("The sd has Jeffreys’ prior.", "muted"), 1), start))
        self.setLayout(column(self._offer, self._fields))

    def refresh(self) -> None:
        stages, prior = self._session.quantity.analysis.stages, self._session.prior
        self.setVisible(bool(stages) and stages[0].joint_prior is NormalGamma)
        joint = prior is not None and isinstance(uncut(prior), NormalGamma)
        self._offer.setVisible(not joint)
        self._fields.setVisible(joint)
        if prior is not None and joint:
            self._fields.show_struct(uncut(prior))

    def _set(self, prior: NormalGamma) -> None:
        session, what = self._session, "Change the Normal-Gamma prior"
        if not (derived := session.derived):
            session.edit_response(what, answer=Stated(prior, _SOURCE))
        elif isinstance(derived.recipe, TypedRecipe):
            session.commit(edit_recipe(session.study, derived.id, prior=prior), what)
        else:
            raise ElicitorError("This prior follows its source. Change that instead.")

    def _start(self) -> None:
        session, data = self._session, self._session.quantity.analysis.stages[0]
        assert isinstance(data, NormalSample)
        joint = normal_gamma_like(session.prior, session.quantity.sigma or data.sd or 1.0)
        adopt_chosen(session, joint, _SOURCE, "Normal-Gamma")
