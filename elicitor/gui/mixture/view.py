import math
from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace
from PySide6.QtWidgets import QPushButton, QSizePolicy

from elicitor.analysis.robustify import VAGUE_WEIGHT, vague_component
from elicitor.distributions import Mixture, Prior
from elicitor.errors import ElicitorError, IncompleteError
from elicitor.fitting.answers import Blend, Component, Quantiles, Stated
from elicitor.gui.analysis import analysis_layout
from elicitor.gui.mixture.component_editor import ComponentEditor
from elicitor.gui.mixture.rows import RowActions, Rows
from elicitor.gui.mixture.sample_size import SampleSize
from elicitor.gui.mixture.sources import Proposal, Sources
from elicitor.gui.plotting import Plot
from elicitor.gui.session import Session
from elicitor.gui.view import View
from elicitor.gui.widgets import Notice, button, column, label, row, tooltip
from elicitor.gui.widgets.layout import Item
from elicitor.numerals import exact, required
from elicitor.presentation.components import ComponentsChart
from elicitor.study import blends, typed
from elicitor.study.blends import Components
from elicitor.study.fits import fit_response
from elicitor.study.model import Quantity, Response

_NEW_WEIGHT = 0.3


class MixtureView(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._notice = Notice()
        #: The component in the editor, where the main plot has none selected.
        self._selected = 0
        #: Weights that were just typed stay as they are while the next one is typed.
        self._typed_weights: dict[int, float] = {}
        self.plot = Plot("Components")
        self.plot.setMinimumHeight(160)
        self.plot.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.plot.abandoned = session.cancel
        actions = RowActions(self._select, self._slide, self._type_weight, self._remove)
        self._rows = Rows(actions, self._notice, blends.MOST_ROWS)
        self._editor = ComponentEditor(self._edit_selected, self._notice)
        self._exact = self._button("", self._add_point_mass, "Add a chance of exactly one value")
        additions = row(
            self._button(
                "+ Elicited", self._add_elicited, "Add a component to judge on the main plot"
            ),
            self._button(
                "+ Typed", self._add_typed, "Add a component by its family and parameters"
            ),
            self._exact,
            self._button(
                "Robustify", self._robustify, "Add a vague component, in case data conflict"
            ),
            gap=6,
        )
        self._sources = Sources(session, self._draw, self._accept)
        controls: list[Item] = [
            column(label("Add a component", "muted"), additions, gap=2),
            self._rows,
            self._editor,
            self._notice,
        ]
        results: list[Item] = [(self.plot, 1), SampleSize(session), self._sources]
        self.setLayout(analysis_layout(session, controls, results))
        session.committed.connect(self._notice.clear)
        session.loaded.connect(self._notice.clear)

    @property
    def _components(self) -> Components:
        return blends.components_of(self.session.response)

    @property
    def _committed(self) -> Components:
        """The components before the drag in progress, so that rounding does not build up."""
        session = self.session
        return blends.components_of(
            session.editor.study.response(session.slot) if session.dragging else session.response
        )

    def refresh(self) -> None:
        components, chosen = self._components, self.session.component
        self._selected = min(self._selected if chosen is None else chosen, len(components) - 1)
        self._sources.refresh()
        self._exact.setText("+ No effect" if self.session.quantity.is_effect else "+ Exact value")
        self._rows.show_components(components, self._selected)
        self._editor.setVisible(bool(components))
        if components:
            self._editor.show_component(
                components[self._selected],
                self._priors()[self._selected],
                self.session.quantity.bounds,
                len(components) == 1,
            )
        self._draw()

    def _draw(self) -> None:
        proposal, drawn = self._sources.proposal, self.plot.drawn
        axis = drawn.x if self.session.dragging and drawn.marks else None
        shown = ComponentsChart(self.session.quantity, self._components, self._selected, self._drag)
        self.plot.show_chart(
            shown.chart(self._priors(), proposal.prior if proposal else None, axis)
        )
        self.plot.mark_stale(self.session.stale)

    def _priors(self) -> list[Prior | None]:
        """Each component's prior, or None while its answer is unfinished."""
        components, whole = self._components, self.session.prior
        if isinstance(self.session.response.answer, Blend):
            if isinstance(whole, Mixture) and len(whole.components) == len(components):
                return list(whole.components)
        elif len(components) == 1:
            return [whole]
        return [_prior_of(self.session.quantity, component) for component in components]

    def _button(self, title: str, action: Callable[[], None], hint: str) -> QPushButton:
        def pressed() -> None:
            with self._notice.catching():
                action()

        made = button(title, pressed)
        made.setToolTip(tooltip(hint))
        return made

    def _store(
        self, what: str, components: Components, done: bool = True, select: int | None = None
    ) -> None:
        self.session.edit_response(what, done, **blends.response_fields(components))
        if select is not None:
            self._select(select)

    def _select(self, index: int) -> None:
        self._selected = index
        self.session.select(self.session.slot, index)

    def _edit_selected(self, what: str, **changes: object) -> None:
        self._store(what, blends.changed(self._components, self._selected, **changes))

    def _slide(self, index: int, weight: float, done: bool) -> None:
        with self._notice.catching():
            self._store("Change a weight", blends.reweighted(self._committed, index, weight), done)

    def _type_weight(self, index: int, weight: float | None) -> None:
        weight = required(weight, "a percentage")
        components = self._components
        held = [i for i, each in enumerate(components) if self._typed_weights.get(i) == each.weight]
        self._store("Change a weight", blends.reweighted(components, index, weight, held))
        self._typed_weights[index] = weight

    def _drag(self, index: int, level: float, value: float, done: bool) -> None:
        components = self._committed
        if isinstance(answer := components[index].answer, Stated):
            # Where the family cannot follow the pointer, the component stays where it last could.
            moved = self._components
            with suppress(ElicitorError):
                prior = typed.dragged(answer.prior, level, value)
                moved = blends.changed(components, index, answer=Stated(prior, "typed"))
            with self._notice.catching():
                self._store("Drag a component", moved, done, index if done else None)

    def _remove(self, index: int) -> None:
        with self._notice.catching():
            remaining = blends.removed(self._components, index)
            self._store("Remove a component", remaining, select=max(index - 1, 0))

    def _add(self, what: str, component: Component, select: bool = True) -> None:
        components = blends.added(self._components, component)
        self._store(what, components, select=len(components) - 1 if select else self._selected)

    def _add_elicited(self) -> None:
        self._add(
            "Add an elicited component",
            Component(_NEW_WEIGHT, Quantiles(), self.session.study.usual_options),
        )

    def _add_typed(self) -> None:
        prior, bounds = self.session.prior, self.session.quantity.bounds
        answer = Stated(
            typed.typed_beside(prior if prior and prior.proper else None, bounds), "typed"
        )
        if self.session.response.answer == Quantiles():
            self._store("Type a prior", (Component(1.0, answer),))
        else:
            self._add("Add a typed component", Component(_NEW_WEIGHT, answer))

    def _add_point_mass(self) -> None:
        quantity = self.session.quantity
        value, label = (
            quantity.usual_no_effect,
            "No effect" if quantity.is_effect else "Exact value",
        )
        # The main plot stays on the rest, which may still need its judgements.
        spike = replace(blends.no_effect(value, _NEW_WEIGHT), label=label)
        self._add("Add a chance of one exact value", spike, False)
        self._notice.say(
            f"“{label}” means exactly {exact(value)}; select it to change that. Judge the rest "
            "as if it is not that."
        )

    def _robustify(self) -> None:
        quantity, prior = self.session.quantity, self.session.prior
        if prior is None:
            raise IncompleteError("There is no prior to robustify yet. Finish the answer first.")
        low, high = quantity.bounds.limits
        if quantity.kind is None and low == 0 and high == math.inf:
            raise IncompleteError(
                "What is vague for a rate or an amount would favour one side for a ratio. First "
                "choose the kind of quantity, above the plot."
            )
        vague = vague_component(prior, quantity.bounds, quantity.sigma, quantity.kind)
        answer = Stated(vague, "vague")
        self._add("Robustify the prior", Component(VAGUE_WEIGHT, answer, label="Vague"), False)

    def _accept(self, proposal: Proposal) -> None:
        self._store(
            "Use a mixture", blends.stated_components(proposal.prior, proposal.source), select=0
        )


def _prior_of(quantity: Quantity, component: Component) -> Prior | None:
    try:
        return fit_response(quantity, Response("", "", component.answer, component.options)).prior
    except ElicitorError:
        return None
