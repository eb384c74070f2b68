"""What the window shows: the study, the selection in it, and the selected response's fit."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from elicitor.analysis.formulas.sample import load_sobol
from elicitor.distributions import Prior
from elicitor.errors import ElicitorError
from elicitor.fitting.answers import Blend
from elicitor.fitting.result import Fit
from elicitor.gui.background import Background
from elicitor.gui.drafts import drafting
from elicitor.gui.turns import Turns
from elicitor.study import anonymity, edits
from elicitor.study.dependencies import elicited_behind
from elicitor.study.derive import response_at
from elicitor.study.editor import Change, Editor, now
from elicitor.study.fits import fit_response
from elicitor.study.model import (
    CONSENSUS,
    POOL,
    DerivedPrior,
    Item,
    Quantity,
    Response,
    Slot,
    Study,
)
from elicitor.study.recipes.formula import Computed

#: A fit, or why there is none.
Outcome = tuple[Fit | None, ElicitorError | None]
#: During a drag, fits that take longer than this leave the drawing thread.
_QUICK_SECONDS = 0.003
#: A fit that comes sooner than this was remembered, and says nothing of the next.
_REMEMBERED_SECONDS = 0.0001


class Session(QObject):
    """Views read their state here, and change it only through `preview` and `commit`."""

    #: Anything that a view draws may have changed. During a drag, this comes with every move.
    changed = Signal()
    #: An edit was finished, undone or redone.
    committed = Signal()
    #: A study and its change, holding text that is still being typed.
    drafted = Signal(object, object)
    #: Another study was loaded.
    loaded = Signal()
    #: A message for the bar at the top of the window.
    noticed = Signal(str)
    #: The title of a workspace or page to bring to the front.
    view_requested = Signal(str)
    #: The page after this one is wanted.
    next_requested = Signal()
    #: The slot whose expert, or group, is to be handed the screen.
    interview_requested = Signal(object)

    def __init__(self, editor: Editor | None = None) -> None:
        super().__init__()
        self._fitter, self._importer = Background(self), Background(self)
        self._turns = Turns(self)
        self._fitter.slowed.connect(self.changed)
        self._fits_slowly = False
        #: Whether the experts go by letters, as when the screen is shared.
        self.names_hidden = False
        #: Whether the page on show is for a projector, so that the whole window must hold no name.
        self.projecting = False
        self.load(editor or Editor(Study()))

    def load(self, editor: Editor) -> None:
        self.editor = editor
        self._preview: Study | None = None
        self.slot = Slot("", "", "")
        self._item_id = ""
        #: The answers that are to begin at the median, since their extremes were skipped.
        self.without_extremes: set[tuple[Slot, int | None]] = set()
        #: The component of a hand-built mixture that the main plot edits.
        self.component: int | None = None
        #: The selected response's fit. Without one, `problem` says why.
        self.fit: Fit | None = None
        self.problem: ElicitorError | None = None
        #: The study that `fit` belongs to, which lags behind `study` while a slow fit runs.
        self.fitted_study = editor.study
        self._fitted: object = None
        if any(isinstance(each.recipe, Computed) for each in editor.study.derived):
            self._importer.run(load_sobol, lambda _: None)
        self._update()
        self.loaded.emit()

    @property
    def study(self) -> Study:
        """The study as shown, with any drag in progress."""
        return self._preview or self.editor.study

    @property
    def quantity(self) -> Quantity:
        return self.study.quantity(self.slot.quantity)

    @property
    def derived(self) -> DerivedPrior | None:
        """The selected quantity, if it is one of the analyst's derived priors."""
        return quantity if isinstance(quantity := self.quantity, DerivedPrior) else None

    @property
    def follows(self) -> bool:
        """Whether the selected prior follows others, and so cannot be edited."""
        return self.slot.expert == POOL or self.derived is not None

    @property
    def item(self) -> Item:
        """What an interview is about: the selected quantity, or else related quantities."""
        return next((r for r in self.study.related if r.id == self._item_id), None) or self.quantity

    @property
    def item_slot(self) -> Slot:
        return Slot(self.item.id, self.slot.expert, self.slot.round)

    @property
    def response(self) -> Response:
        return response_at(self.study, self.slot)

    @property
    def prior(self) -> Prior | None:
        return self.fit.prior if self.fit else None

    @property
    def names(self) -> dict[str, str]:
        """What to call each expert on the screen, by id."""
        return anonymity.names(self.study, anonymous=self.names_hidden)

    @property
    def dragging(self) -> bool:
        return self._preview is not None

    @property
    def stale(self) -> bool:
        """Whether `fit` is noticeably behind the drag."""
        return self._fitter.busy and self._fitter.slow

    def in_turn(self, *redraws: Callable[[], object]) -> None:
        """Call these now, or during a drag in turn with all others: one a frame."""
        for redraw in redraws:
            if self.dragging:
                self._turns.join(redraw)
            else:
                self._turns.leave(redraw)
                redraw()

    def problem_with(self, response: Response, done: bool) -> ElicitorError | None:
        """Why `response` would have no fit for the selected quantity, if it would have none."""
        if done or not (self._fits_slowly or self.component is not None):
            return self._timed_fit(self.quantity, response)[1]
        # One curve is enough to find a contradiction, and is quick enough for a drag.
        one_curve = replace(response, options=replace(response.options, components=1))
        return try_fit(self.quantity, one_curve)[1]

    def select(self, slot: Slot, component: int | None = None) -> None:
        if slot.quantity != self.slot.quantity:
            self._item_id = slot.quantity
        self._select(slot, component)

    def select_item(self, slot: Slot, component: int | None = None) -> None:
        """Select any item. With related quantities, views of one quantity stay where they are."""
        self._item_id = slot.quantity
        if any(each.id == slot.quantity for each in self.study.related):
            slot = Slot(self.slot.quantity, slot.expert, slot.round)
        self._select(slot, component)

    def select_elicited(self) -> None:
        """In place of a derived prior, select a quantity: one that it rests on, if there is any."""
        if derived := self.derived:
            behind = elicited_behind(self.study, derived.id) or [self.study.quantities[0].id]
            self.select(replace(self.slot, quantity=behind[0]))

    def _select(self, slot: Slot, component: int | None) -> None:
        self.slot, self.component, self._preview = slot, component, None
        self._update()

    def preview(self, study: Study) -> None:
        """Show `study` without recording it."""
        self._preview = study
        self._update()

    def cancel(self) -> None:
        self._preview = None
        self._update()

    def commit(self, study: Study, what: str, slot: Slot | None = None) -> None:
        """Record `study` as one step that can be undone. `what` is its line in the history."""
        if drafting.get():
            self.drafted.emit(study, Change(now(), what, slot))
            return
        before = self.editor.study
        try:
            self.editor.commit(study, what, slot)
        finally:
            self.cancel()
        if self.editor.study is not before:
            self.committed.emit()

    def edit(self, study: Study, what: str, done: bool = True, slot: Slot | None = None) -> None:
        """Preview `study` while a drag lasts, and commit it when the drag is `done`."""
        if done:
            self.commit(study, what, slot)
        else:
            self.preview(study)

    def edit_quantity(self, what: str, done: bool = True, **changes: Any) -> None:
        self.edit(edits.edit_quantity(self.editor.study, self.slot.quantity, **changes), what, done)

    def edit_item(self, item_id: str, what: str, **changes: Any) -> None:
        self.commit(edits.edit_item(self.editor.study, item_id, **changes), what)

    def edit_at(self, slot: Slot, what: str, done: bool = True, **changes: Any) -> None:
        """Change a response to any kind of item, whether or not it is selected."""
        self.edit(edits.edit_response(self.editor.study, slot, **changes), what, done, slot)

    def edit_response(self, what: str, done: bool = True, **changes: Any) -> None:
        if self.slot.expert == POOL:
            raise ElicitorError(
                "A pool follows the experts’ answers, and cannot be edited. "
                "Choose an expert, or the consensus, at the top of the window."
            )
        study = self.editor.study
        old = study.response(self.slot)
        if any(getattr(old, name) != value for name, value in changes.items()):
            study = edits.edit_response(study, self.slot, **changes)
        self.edit(study, what, done, self.slot)

    def follow_editor(self) -> None:
        """Catch up with what was done straight to the `editor`."""
        self.cancel()
        self.committed.emit()

    def undo(self) -> None:
        self._step(self.editor.undo)

    def redo(self) -> None:
        self._step(self.editor.redo)

    def hide_names(self, hidden: bool) -> None:
        self.names_hidden = hidden
        self.changed.emit()

    def project(self, projecting: bool) -> None:
        if projecting != self.projecting:
            self.projecting = projecting
            self.changed.emit()

    def notify(self, message: str) -> None:
        self.noticed.emit(message)

    def _step(self, move: Callable[[], None]) -> None:
        # The selection stays: moving it could show one expert's answer to another.
        before = self.editor.study
        if not self.dragging:
            move()
        if self.editor.study is not before:
            self.follow_editor()

    def _update(self) -> None:
        self._repair_selection()
        study, quantity, response = self.study, self.quantity, self.response
        inputs = (
            quantity.bounds,
            quantity.kind,
            response.answer,
            response.options,
            response.stored,
        )
        if self.dragging and self.fit and self._fits_slowly:
            if inputs != self._fitted:
                self._fitter.run(
                    partial(self._timed_fit, quantity, response),
                    partial(self._take_fit, study),
                    early=partial(self._take_early_fit, study),
                )
        elif inputs != self._fitted or self._fitter.busy:
            self._fitter.cancel()
            self.fit, self.problem = self._timed_fit(quantity, response)
        self._fitted = inputs
        if not self._fitter.busy:
            self.fitted_study = study
        self._redraw()
        if self.dragging:
            self._turns.take_next()
        else:
            self._turns.catch_up()

    def _timed_fit(self, quantity: Quantity, response: Response) -> Outcome:
        start = time.thread_time()
        outcome = try_fit(quantity, response)
        if (seconds := time.thread_time() - start) > _REMEMBERED_SECONDS:
            self._fits_slowly = seconds > _QUICK_SECONDS
        return outcome

    def _take_fit(self, study: Study, outcome: Outcome) -> None:
        """The next move draws it, or else the pointer's coming to rest."""
        self.fitted_study, (self.fit, self.problem) = study, outcome
        self._turns.join(self._redraw)

    def _redraw(self) -> None:
        self._turns.leave(self._redraw)
        self.changed.emit()

    def _take_early_fit(self, study: Study, outcome: Outcome) -> None:
        """Keep the curve moving during a long drag. The next move draws it."""
        if outcome[0]:
            self.fitted_study, self.fit = study, outcome[0]

    def _repair_selection(self) -> None:
        study, slot = self.study, self.slot
        quantities = [quantity.id for quantity in (*study.quantities, *study.derived)]
        experts = [*(expert.id for expert in study.experts), CONSENSUS, POOL]
        rounds = [round_.id for round_ in study.rounds]
        self.slot = Slot(
            slot.quantity if slot.quantity in quantities else quantities[0],
            slot.expert if slot.expert in experts else experts[0],
            slot.round if slot.round in rounds else rounds[-1],
        )
        answer = self.response.answer
        if not (isinstance(answer, Blend) and (self.component or 0) < len(answer.components)):
            self.component = None


def try_fit(quantity: Quantity, response: Response) -> Outcome:
    try:
        return fit_response(quantity, response), None
    except ElicitorError as error:
        return None, error
