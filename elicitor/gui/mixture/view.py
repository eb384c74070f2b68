from contextlib import suppress

from elicitor.distributions import Mixture, Prior
from elicitor.errors import ElicitorError
from elicitor.fitting.answers import Blend, Component, Quantiles, Stated
from elicitor.gui.analysis import AnalysisPage
from elicitor.gui.mixture.component_editor import ComponentEditor
from elicitor.gui.mixture.rows import ComponentRow, RowActions
from elicitor.gui.mixture.sample_size import SampleSize
from elicitor.gui.mixture.sources import Sources
from elicitor.gui.result import stretching_plot
from elicitor.gui.session import Session, try_fit
from elicitor.gui.widgets import button, column, label, row
from elicitor.gui.widgets.row_list import RowList
from elicitor.numerals import exact
from elicitor.presentation.components import ComponentsChart
from elicitor.presentation.proposals import Proposal
from elicitor.study import blends, typed
from elicitor.study.blends import Components
from elicitor.study.model import Response

_NEW_WEIGHT = 0.3


class MixtureView(AnalysisPage):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        guard = self.notice.guard
        #: The component in the editor, where the main plot has none selected.
        self._selected = 0
        #: Weights that were just typed stay as they are while the next one is typed.
        self._typed_weights: dict[int, float] = {}
        self.plot = stretching_plot(session, "Components", 160)
        actions = RowActions(self._select, self._slide, self._type_weight, guard(self._remove))
        self._rows = RowList(lambda index: ComponentRow(index, actions, self.notice), gap=4)
        self._editor = ComponentEditor(self._edit_selected, self.notice)
        self._exact = button(
            "", guard(self._add_point_mass), tip="Add a chance of exactly one value"
        )
        elicited = button(
            "+ Elicited", guard(self._add_elicited), tip="Add a component to judge on the main plot"
        )
        by_family = button(
            "+ Typed", guard(self._add_typed), tip="Add a component by its family and parameters"
        )
        vague = button(
            "Robustify", guard(self._robustify), tip="Add a vague component, in case data conflict"
        )
        additions = row(elicited, by_family, self._exact, vague, gap=6)
        adding = column(label("Add a component", "muted"), additions, gap=2)
        self._sources = Sources(session, self._draw, self._accept)
        self.arrange(
            [adding, self._rows, self._editor, self.notice],
            [(self.plot, 1), SampleSize(session), self._sources],
        )
        session.committed.connect(self.notice.clear)
        session.loaded.connect(self.notice.clear)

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
        self._exact.setText(f"+ {blends.exact_value_title(self.session.quantity)}")
        self._rows.setVisible(len(components) > 1)
        for index, (line, component) in enumerate(self._rows.showing(components)):
            title = blends.title_of(components, index)
            line.show_component(title, component.weight, index == self._selected)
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
        responses = (Response("", "", each.answer, each.options) for each in components)
        fits = (try_fit(self.session.quantity, response)[0] for response in responses)
        return [fit.prior if fit else None for fit in fits]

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
        self._store("Change a weight", blends.reweighted(self._committed, index, weight), done)

    def _type_weight(self, index: int, weight: float) -> None:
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
            with self.notice.catching():
                self._store("Drag a component", moved, done, index if done else None)

    def _remove(self, index: int) -> None:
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
        spike = blends.exact_value(quantity, _NEW_WEIGHT)
        # The main plot stays on the rest, which may still need its judgements.
        self._add("Add a chance of one exact value", spike, False)
        self.notice.say(
            f"“{spike.label}” means exactly {exact(quantity.usual_no_effect)}; select it to change "
            "that. Judge the rest as if it is not that."
        )

    def _robustify(self) -> None:
        vague = blends.vague_beside(self.session.quantity, self.session.prior)
        self._add("Robustify the prior", vague, False)

    def _accept(self, proposal: Proposal) -> None:
        self._store(
            "Use a mixture", blends.stated_components(proposal.prior, proposal.source), select=0
        )
