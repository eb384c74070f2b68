"""The priors for how much studies differ, and for their mean."""

from contextlib import suppress

from PySide6.QtWidgets import QWidget

from elicitor.analysis.meta.analysis import DEGREES, tau_in_words
from elicitor.analysis.meta.evidence import Evidence
from elicitor.distributions import HalfNormal, Normal, Prior
from elicitor.errors import ElicitorError
from elicitor.gui.derived.editing import DerivedEditing
from elicitor.gui.prior_choice import PriorChoice
from elicitor.gui.result import stretching_plot
from elicitor.gui.typed_prior import TypedField
from elicitor.gui.widgets import Notice, NumberField, column, label, labelled, row
from elicitor.numerals import positive, significant
from elicitor.presentation.densities import Density
from elicitor.presentation.meta.findings import DEGREE_TITLES, TAU_BOUNDS, tau_axis, tau_chart
from elicitor.study import typed
from elicitor.study.items import Heterogeneity
from elicitor.study.model import DerivedPrior, Item, Quantity
from elicitor.study.recipes.meta import MetaRecipe
from elicitor.study.sources import source_prior

_OWN = "own"


def _could_be_tau(item: Item) -> bool:
    if isinstance(item, Quantity):
        return item.bounds.limits[0] >= 0 and item.kind in (None, "amount") and not item.whole
    return isinstance(item, Heterogeneity)


class HeterogeneityForm(QWidget):
    def __init__(self, editing: DerivedEditing, notice: Notice) -> None:
        super().__init__()
        session = self._session = editing.session
        self._editing, self._notice = editing, notice
        self._tau: Prior | None = None
        self._mean = Normal(0, 1)
        self._rough = 1.0
        self._scale, self._elicited = "", False
        self._before_drag: Prior | None = None
        self._posterior: Density | None = None
        others, chosen = {**DEGREE_TITLES, _OWN: "Dragged or typed"}, notice.guard(self._choose)
        self._choice = PriorChoice(
            session, "Heterogeneity", chosen, others=others, suits=_could_be_tau, spreads=True
        )
        self.plot = stretching_plot(session, "Heterogeneity", 150)
        self._typed = TypedField("Family of the heterogeneity", self._set_tau, notice)
        self._centre = NumberField(
            "Centre of the mean’s prior", lambda x: self._set_mean(x, None), notice
        )
        self._width = NumberField(
            "Sd of the mean’s prior", lambda x: self._set_mean(None, x), notice
        )
        self._sigma = NumberField("Sd of one observation", self._set_sigma, notice)
        self._sigma_row = labelled("One observation’s sd", self._sigma)
        self._mean_title = label(role="muted")
        mean = column(self._mean_title, row(self._centre, label("sd", "muted"), self._width), gap=2)
        self.setLayout(
            column(
                row(label("How much studies differ", "muted"), (self._choice, 1)),
                (self.plot, 1),
                self._typed,
                row(mean, self._sigma_row, None),
            )
        )

    def show_recipe(self, derived: DerivedPrior, recipe: MetaRecipe, evidence: Evidence) -> None:
        self._scale, self._elicited = evidence.scale, recipe.tau_source is not None
        self._tau, self._rough = None, significant(float(evidence.variances.max()) ** 0.5, 1)
        with suppress(ElicitorError):  # The results say why.
            if recipe.tau_source:
                self._tau = source_prior(self._session.study, recipe.tau_source)
            else:
                self._tau = recipe.tau or tau_in_words(recipe.degree, evidence.unit(derived.sigma))
        if not self._session.dragging:
            self._before_drag = self._tau
            self._choice.show_source(
                recipe.tau_source or (_OWN if recipe.tau else recipe.degree), derived.id
            )
            self._typed.setVisible(bool(recipe.tau) and not self._elicited)
            mean = recipe.mean or evidence.usual_mean
            self._mean = Normal(mean.mean, mean.sd)
            self._mean_title.setText(f"Normal prior for the mean {evidence.scale}")
            self._centre.show_value(mean.mean)
            self._width.show_value(mean.sd)
            self._sigma_row.setVisible(evidence.data == "normal")
            self._sigma.show_value(derived.sigma or evidence.unit_sd)
        if self._typed.isVisibleTo(self):
            self._typed.show_prior(self._tau, TAU_BOUNDS)
        self._draw()

    def show_posterior(self, posterior: Density | None) -> None:
        self._posterior = posterior
        if not self.plot.frozen:  # The next move of a drag draws it.
            self._draw()

    def _draw(self) -> None:
        if self._tau is None:
            self.plot.show_message("There is no prior for the heterogeneity yet.")
            return
        posterior = self._posterior
        axis = tau_axis(self._scale, self._tau)
        if posterior:
            axis = axis._replace(span=(0, max(axis.span[1], float(posterior.x[-1]))))
        dragged = None if self._elicited else self._drag
        self.plot.show_chart(tau_chart(self._tau, posterior, self.plot.held(axis), dragged))

    def _drag(self, level: float, value: float, done: bool) -> None:
        with self._notice.catching():
            if self._before_drag:
                self._set_tau(typed.dragged(self._before_drag, level, value), done)

    def _set_tau(self, tau: Prior, done: bool = True) -> None:
        self._editing.edit("Change the heterogeneity", done, tau=tau, tau_source=None)

    def _choose(self, key: str) -> None:
        what, tau = "Change the heterogeneity", self._tau
        if key in DEGREES:
            self._editing.edit(what, degree=key, tau=None, tau_source=None)
        elif key != _OWN:
            self._editing.edit(what, tau=None, tau_source=key)
        elif tau is None:
            self._set_tau(HalfNormal(self._rough))
        else:
            self._set_tau(tau if typed.member_of(tau) else typed.typed_like(tau, TAU_BOUNDS))

    def _set_mean(self, centre: float | None, sd: float | None) -> None:
        """A blank brings back the vague prior."""
        old, blank = self._mean, centre is None and sd is None
        mean = Normal(old.mean if centre is None else centre, old.sd if sd is None else sd)
        self._editing.edit("Change the mean’s prior", mean=None if blank else mean)

    def _set_sigma(self, sigma: float | None) -> None:
        if sigma is not None:
            positive(sigma, "An sd")
        self._editing.edit_terms("Set the sd of one observation", sigma=sigma)
