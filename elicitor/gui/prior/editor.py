"""The plot with its choices above, and its status line and table below."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QSizePolicy

from elicitor.fitting.answers import QUARTILES, Answer, Blend, Event, Quantiles
from elicitor.gui.prior.axis_bar import AxisBar
from elicitor.gui.prior.editing import Editing
from elicitor.gui.prior.numbers import Numbers
from elicitor.gui.prior.plot import AnswerPlot
from elicitor.gui.prior.status_line import StatusLine
from elicitor.gui.prior.table import AnswerTable
from elicitor.gui.prior.way_chooser import WayChooser
from elicitor.gui.session import Session
from elicitor.gui.view import View
from elicitor.gui.widgets import Card, Choice, Segments, boxed, column, row
from elicitor.gui.widgets.buttons import menu_button
from elicitor.gui.widgets.layout import stacked
from elicitor.presentation.answer_status import Offer, elicited_component
from elicitor.presentation.stage import Mode
from elicitor.presentation.ways import ASKED, way_of
from elicitor.study.model import Study

_MODES: dict[str, Mode | None] = {
    "Curve": "density",
    "Cumulative": "cumulative",
    "100 dots": "dots",
    "Numbers": None,
}


class AnswerEditor(View):
    """A `compact` one is the plot alone, until there is something to type or to put right."""

    def __init__(self, session: Session, compact: bool = False) -> None:
        super().__init__(session)
        self._compact, self._typing = compact, False
        self._editing = editing = Editing(session)
        self.status = status = StatusLine(compact)
        self.plot, self.table = AnswerPlot(editing, status), AnswerTable(editing, status)
        self.plot.typed.connect(self._start_typing)
        # A remedy's button goes once it is used, and would leave the focus in the axis's fields.
        status.button.clicked.connect(lambda: self.plot.isVisible() and self.plot.setFocus())
        self._axis_bar = AxisBar(self.plot, session, status)
        self._numbers = Numbers(editing, status)
        self._pages = stacked(self.plot, self._numbers)
        self._way = WayChooser(self._change_way, partial(self.table.start_typing, None))
        #: The study after the last fresh start, and how many undos lead back to an answer.
        self._started: tuple[Study | None, int] = (None, 0)
        self._component = Choice[int | None](
            "Component", {}, lambda n: session.select(session.slot, n)
        )
        self._options, self._menu = menu_button("Options")
        self._menu.aboutToShow.connect(self._fill_menu)
        self.modes = Segments(list(_MODES), self.show_mode)
        tools = boxed(row(self._way, self._options, None, self.modes))
        card = Card(tools, self._component, (self._pages, 1), status, self.table, margin=10)
        if compact:
            self._pages.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            self._pages.setMinimumHeight(170)
            tools.hide()
        self.setLayout(column(card))

    def show_mode(self, index: int) -> None:
        mode = list(_MODES.values())[index]
        self.modes.show_index(index)
        self.plot.shown.mode = mode or self.plot.shown.mode
        self._pages.setCurrentWidget(self.plot if mode else self._numbers)
        self.refresh()

    def choose_way(self) -> None:
        if self._way.isVisible():
            self._way.setFocus()
            self._way.showPopup()

    def refresh(self) -> None:
        answer = self._editing.answer
        if not self.session.dragging:
            self._refresh_choices(answer)
        pooled = self.session.follows
        event = isinstance(answer, Event)
        self._way.setVisible(not (pooled or (event and self.session.quantity.kind == "event")))
        self._options.setVisible(not (pooled or event))
        self.modes.setVisible(not event)
        self._axis_bar.set_visible(
            not (self._compact or event), offer_log=not way_of(answer).states_peak
        )
        if event and self.modes.index:
            self.show_mode(0)
        wanted = self._typing or not self._compact
        self.table.setVisible(way_of(answer).asked and not pooled and wanted)
        if not (self.session.dragging and self.table.isHidden()):
            self.session.in_turn(self.table.refresh)
        message, role, offer = self._editing.state.status(self._compact)
        remedy = (offer, partial(self._take_offer, offer)) if offer else None
        needed = bool(pooled) or offer == Offer.CARRY_ON
        self.status.rest(message, role, remedy, about=(self.session.slot, answer), needed=needed)
        if self._pages.currentWidget() is self.plot:
            self.plot.refresh()
            if not self.plot.frozen:
                self._axis_bar.refresh()
        else:
            self._numbers.refresh()

    def _start_typing(self, key: object, character: str) -> None:
        self._typing = True
        self.refresh()
        self.table.start_typing(key, character)

    def _refresh_choices(self, answer: Answer) -> None:
        event = self.session.quantity.kind == "event"
        ways = [kind for kind in ASKED if (kind is Event) == event]
        self._way.offer({kind: kind.title for kind in (*ways, type(answer))}, type(answer))
        whole = self.session.response.answer
        parts = whole.components if isinstance(whole, Blend) else ()
        names: dict[int | None, str] = {
            n: f"Component {n + 1}{part.label and ': '}{part.label}" for n, part in enumerate(parts)
        }
        self._component.offer({None: "The whole mixture", **names}, self.session.component)
        self._component.setVisible(bool(parts))

    def _take_offer(self, offer: str) -> None:
        session, editing, answer = self.session, self._editing, self._editing.answer
        actions: dict[str, Callable[[], object]] = {
            Offer.RECIPE: partial(session.view_requested.emit, "Derived priors"),
            Offer.PANEL: partial(session.view_requested.emit, "Panel"),
            Offer.FIT_AFRESH: editing.fit_afresh,
            Offer.SKIP_EXTREMES: editing.skip_extremes,
            Offer.JUDGEMENTS: partial(session.select, session.slot, elicited_component(answer)),
            Offer.CARRY_ON: self._carry_on,
            Offer.MIXTURE: editing.use_mixture,
        }
        if better := way_of(answer).offer(answer):
            actions[better[0]] = partial(editing.change, better[1], what=better[0])
        with self.status.catching():
            actions[offer]()

    def _fill_menu(self) -> None:
        answer, setting = self._editing.answer, self.plot.setting
        self._menu.clear()
        for title, variant in way_of(answer).variants(answer, setting).items():
            change = partial(self._editing.change, variant, what="Change the question")
            self._menu.addAction(title, self.status.guard(change))
        self._menu.addSeparator()
        carry_on = self._menu.addAction(Offer.CARRY_ON, self._carry_on)
        carry_on.setEnabled(self._editing.prior is not None)
        if (fit := self._editing.outcome[0]) and fit.single:
            one = self.status.guard(self._editing.use_one_curve)
            self._menu.addAction("Use one curve, not a mixture", one)
        kind = type(answer) if type(answer) in ASKED else Quantiles
        self._menu.addAction("Start again", partial(self._start, kind))

    def _change_way(self, kind: type[Answer]) -> None:
        if kind is not type(self._editing.answer):
            self._start(kind)

    def _start(self, kind: type[Answer]) -> None:
        # Arrow keys pass through several ways, and the answer before them all is the one to keep.
        study, undos = self._started
        passing = undos > 0 and study is self.session.study
        undos = undos + 1 if passing else int(self._editing.prior is not None)
        usual = self.session.study.usual_options.components
        with self.status.catching():
            self._editing.set(
                f"Start answering by {kind.title.lower()}",
                answer=ASKED[kind].blank(self.plot.setting),
                options=replace(self._editing.options, components=usual),
            )
            self._started = self.session.study, undos
            message, role, _ = self._editing.state.status(self._compact)
            keep = ("Undo: keep the last answer", partial(self._undo, undos))
            self.status.say(message, role, keep if undos else None)
            self.plot.setFocus()

    def _undo(self, steps: int) -> None:
        for _ in range(steps):
            self.session.undo()

    def _carry_on(self) -> None:
        self._numbers.carry_on("percentiles", QUARTILES)
