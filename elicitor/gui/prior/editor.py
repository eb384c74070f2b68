"""The plot with its choices above, and its status line and table below."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu, QPushButton, QSizePolicy, QStackedWidget, QWidget

from elicitor.errors import IncompleteError
from elicitor.fitting.answers import QUARTILES, Answer, Blend, Event, Quantiles, Stated
from elicitor.fitting.wording import describe_miss
from elicitor.gui.prior.axis_bar import AxisBar
from elicitor.gui.prior.editing import Editing
from elicitor.gui.prior.numbers import Numbers
from elicitor.gui.prior.plot import AnswerPlot
from elicitor.gui.prior.status_line import StatusLine
from elicitor.gui.prior.table import AnswerTable
from elicitor.gui.prior.way_chooser import WayChooser
from elicitor.gui.session import Session
from elicitor.gui.theme import set_role
from elicitor.gui.view import View
from elicitor.gui.widgets import Card, Choice, Segments, column, row
from elicitor.gui.widgets.notice import Remedy
from elicitor.presentation.stage import Mode
from elicitor.presentation.ways import ASKED, way_of
from elicitor.study.model import POOL, Study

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
        self._pages = QStackedWidget()
        self._pages.addWidget(self.plot)
        self._pages.addWidget(self._numbers)
        self._way = WayChooser(self._change_way, partial(self.table.start_typing, None))
        #: The study after the last fresh start, and how many undos lead back to an answer.
        self._started: tuple[Study | None, int] = (None, 0)
        self._component = Choice[int | None](
            "Component", {}, lambda n: session.select(session.slot, n)
        )
        self._menu = QMenu(self)
        self._menu.aboutToShow.connect(self._fill_menu)
        self._options = options = QPushButton("Options")
        options.setMenu(self._menu)
        set_role(options, "menu")
        self.modes = Segments(list(_MODES))
        self.modes.chosen.connect(self.show_mode)
        tools = QWidget()
        tools.setLayout(row(self._way, options, None, self.modes))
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
        of_pool = pooled and not self.session.derived
        event = isinstance(answer, Event)
        self._way.setVisible(not (pooled or (event and self.session.quantity.kind == "event")))
        self._options.setVisible(not (pooled or event))
        self.modes.setVisible(not event)
        self._axis_bar.set_visible(not (self._compact or event))
        if event and self.modes.index:
            self.show_mode(0)
        wanted = self._typing or not self._compact
        self.table.setVisible(way_of(answer).asked and not pooled and wanted)
        if not (self.session.dragging and self.table.isHidden()):
            self.session.in_turn(self.table.refresh)
        self.status.rest(*self._status(answer), about=(self.session.slot, answer), needed=of_pool)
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
        self._way.show_options({kind: kind.title for kind in (*ways, type(answer))})
        self._way.show_value(type(answer))
        whole = self.session.response.answer
        parts = whole.components if isinstance(whole, Blend) else ()
        names: dict[int | None, str] = {
            n: f"Component {n + 1}{part.label and ': '}{part.label}" for n, part in enumerate(parts)
        }
        self._component.show_options({None: "The whole mixture", **names})
        self._component.show_value(self.session.component)
        self._component.setVisible(bool(parts))

    def _status(self, answer: Answer) -> tuple[str, str, Remedy | None]:
        editing, way = self._editing, way_of(answer)
        fit, problem = editing.outcome
        if self.session.derived:
            go = ("Show the recipe", partial(self.session.view_requested.emit, "Derived priors"))
            return "This prior follows its sources.", "quiet", go
        if self.session.slot.expert == POOL and self._compact:
            return "This is the pool. To drag, choose an expert above.", "quiet", None
        if self.session.slot.expert == POOL:
            go = ("Go to Panel", partial(self.session.view_requested.emit, "Panel"))
            return "The pool follows the experts’ answers and weights.", "quiet", go
        if editing.uncounted:
            afresh = partial(self.session.edit_response, "Fit an answer afresh", stored=None)
            return str(problem or ""), "warning", ("Fit it afresh", partial(self._do, afresh))
        if problem and not isinstance(problem, IncompleteError):
            return str(problem), "error", None
        if better := way.offer(answer):
            title, form = better
            assumed = " ".join(fit.assumptions) if fit else way.how
            return assumed, "quiet", (title, partial(self._change, form, title))
        if extreme := editing.extreme(answer):
            skip = ("Skip the extremes", editing.skip_extremes)
            return f"{extreme.hint} {way.how}", "quiet", skip
        if fit is None or editing.question:
            return way.instruction(answer), "quiet", self._to_judgements(answer)
        if isinstance(answer, Stated) and fit.prior.proper:
            return way.hint, "quiet", ("Carry on from the curve", self._carry_on)
        if miss := describe_miss(fit, self.session.quantity.units):
            offer = ("Use a mixture that agrees", partial(self._do, editing.use_mixture))
            mixable = editing.options.one_curve and answer.judgements(self.session.quantity.bounds)
            return miss, "warning", offer if mixable else None
        if isinstance(answer, Blend):
            return way.hint, "quiet", self._to_judgements(answer)
        return " ".join(fit.assumptions) or way.hint, "quiet", None

    def _to_judgements(self, answer: Answer) -> Remedy | None:
        """The way from a whole mixture, which has no handles, to its first elicited component."""
        for index, part in enumerate(answer.components if isinstance(answer, Blend) else ()):
            if type(part.answer) in ASKED:
                select = partial(self.session.select, self.session.slot, index)
                return "Show the judgements", select
        return None

    def _fill_menu(self) -> None:
        answer, setting = self._editing.answer, self.plot.setting
        self._menu.clear()
        for title, variant in way_of(answer).variants(answer, setting).items():
            self._menu.addAction(title, partial(self._change, variant, "Change the question"))
        self._menu.addSeparator()
        carry_on = self._menu.addAction("Carry on from the curve", self._carry_on)
        carry_on.setEnabled(self._editing.prior is not None)
        if (fit := self._editing.outcome[0]) and fit.single:
            one = partial(self._do, self._editing.use_one_curve)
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
            message, role, _ = self._status(self._editing.answer)
            keep = ("Undo: keep the last answer", partial(self._undo, undos))
            self.status.say(message, role, keep if undos else None)
            self.plot.setFocus()

    def _undo(self, steps: int) -> None:
        for _ in range(steps):
            self.session.undo()

    def _change(self, answer: Answer, what: str) -> None:
        with self.status.catching():
            self._editing.change(answer, what=what)

    def _carry_on(self) -> None:
        self._numbers.carry_on("percentiles", QUARTILES)

    def _do(self, edit: Callable[[], object]) -> None:
        with self.status.catching():
            edit()
