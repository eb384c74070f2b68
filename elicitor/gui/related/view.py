"""The Related workspace."""

from collections.abc import Callable
from functools import partial
from typing import cast

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QBoxLayout, QPushButton

from elicitor.errors import ElicitorError, IncompleteError
from elicitor.gui.focus import finish_typing, focus_first_field, show_only
from elicitor.gui.related.chooser import Chooser
from elicitor.gui.related.editing import RelatedEditing
from elicitor.gui.related.plot import RelatedPlot
from elicitor.gui.related.pool import PoolTab
from elicitor.gui.related.table import JudgementTable
from elicitor.gui.related.tabs import CodeTab, ResultTab, ReverseTab, SetupTab, Tab
from elicitor.gui.session import Session
from elicitor.gui.view import View
from elicitor.gui.widgets import Card, Choice, Notice, Text, boxed, column, label, row, show_if
from elicitor.gui.widgets.axis_fields import AxisFields
from elicitor.gui.widgets.buttons import menu_button
from elicitor.gui.widgets.fields import ReasonsField
from elicitor.gui.widgets.layout import MARGIN
from elicitor.gui.widgets.notice import Remedy
from elicitor.gui.widgets.tabs import Tabs
from elicitor.numerals import abridged, percent
from elicitor.presentation.items.placing import next_task
from elicitor.presentation.scale import Scale
from elicitor.study.edits import carry_forward
from elicitor.study.items import Regression, Related, edits
from elicitor.study.items.registry import METHODS
from elicitor.study.model import POOL, Quantity, Study

_COVERAGES = (0.5, 0.8, 0.9, 0.95, 0.98)
_SETUP, _RESULT, _POOL, _REVERSE, _CODE = range(5)


class RelatedView(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.editing = RelatedEditing(session)
        self._notice, self._status = Notice(), Notice()
        # Under the text, a remedy's button leaves it the whole width of the side panel.
        cast(QBoxLayout, self._status.layout()).setDirection(QBoxLayout.Direction.TopToBottom)
        self.plot = RelatedPlot(self.editing, self._notice)
        self._shown: tuple[str, bool] = ("", False)
        self._chooser, side = Chooser(self._add), self._side()
        side.setFixedWidth(self.fontMetrics().horizontalAdvance("0") * 62)
        self._work = boxed(row((self._main(), 1), side, gap=MARGIN))
        # Shown together, even for a moment, these would stretch the window.
        show_if(False, self._chooser, self._work, *self._tabs)
        self.setLayout(column(self._chooser, self._work, margin=MARGIN))

    def _main(self) -> Card:
        self._which = Choice[str]("Related quantities", {}, self._choose).fitted(26)
        self._page = Choice[int]("Page", {}, self._turn).fitted(16)
        self._page_label = label("Asking about", "muted")
        add = self._menu("Add", {kind.KIND: partial(self._add, kind) for kind in METHODS})
        commands = {
            "Start from the earlier round": self._carry_forward,
            "Clear these judgements": self._clear,
            "Copy the questions": self._copy,
            "Remove": self._remove,
        }
        top = row(
            self._which, add, self._menu("More", commands), None, self._page_label, self._page
        )
        self._prompt, self._table = Text(role="heading"), JudgementTable(self.editing, self._notice)
        self._coverage = Choice[float]("Interval", {}, self._set_coverage)
        self._coverage_label = label("Intervals", "muted")
        self._axis = AxisFields(self._pin, self._notice)
        tools = row(*self._axis.widgets, None, self._coverage_label, self._coverage, gap=6)
        self._answers = boxed(column(self._table, tools))
        self.plot.typed.connect(self._table.start_typing)
        # Above the table, a message leaves the fields where they were.
        return Card(top, self._prompt, (self.plot, 1), self._notice, self._answers)

    def _side(self) -> Card:
        kinds = {
            "Set up": SetupTab,
            "Result": ResultTab,
            "Pool": PoolTab,
            "In reverse": ReverseTab,
            "Code": CodeTab,
        }
        self._bar = Tabs("Related quantities' details", list(kinds), lambda _: self._show_tab())
        self._tabs: list[Tab] = [kind(self.editing) for kind in kinds.values()]
        self._reason = ReasonsField(self._set_reason, self._notice)
        return Card(self._bar, *((tab, 1) for tab in self._tabs), self._status, self._reason)

    def _menu(self, title: str, commands: dict[str, Callable[[], None]]) -> QPushButton:
        result, menu = menu_button(title)
        for text, command in commands.items():
            menu.addAction(text, self._notice.guard(command))
        return result

    def show_code(self) -> None:
        if self.session.study.related:
            self._bar.setCurrentIndex(_CODE)

    def refresh(self) -> None:
        related = self.session.study.related
        show_only(self._work if related else self._chooser, (self._chooser, self._work))
        if not related:
            return
        editing = self.editing
        if not isinstance(item := self.session.item, Quantity) and item.id != editing.related_id:
            editing.related_id, editing.page_number = item.id, 0
        editing.update()
        if not self.session.dragging:
            self._show_controls()
        self.plot.refresh()
        if editing.ready:
            self._table.refresh()
        self._show_axis()
        self._show_status()
        self._show_tab()

    def _show_controls(self) -> None:
        """All that a drag leaves as it is."""
        editing, method = self.editing, self.editing.method
        titles = {each.id: _title(each) for each in self.session.study.related}
        self._which.offer(titles, editing.related_id)
        pages = method.pages if editing.ready else ()
        self._page.offer(dict(enumerate(page.title for page in pages)), editing.page_number)
        has_intervals = bool(pages) and "median" in method.parts(editing.page.questions)
        show_if(len(pages) > 1, self._page, self._page_label)
        show_if(has_intervals, self._coverage, self._coverage_label)
        self._answers.setVisible(editing.ready)
        self._reason.setVisible(editing.ready and editing.slot.expert != POOL)
        self._prompt.setText(abridged(editing.page.prompt, 260) if pages else method.purpose)
        coverage = editing.response.coverage
        self._coverage.offer({p: percent(p) for p in sorted({*_COVERAGES, coverage})}, coverage)
        self._reason.show_text(editing.response.reason)
        self._follow_progress()

    def _follow_progress(self) -> None:
        """Bring forward the tab that is wanted next: the set-up first, and later the result."""
        editing, (was_id, had_prior) = self.editing, self._shown
        self._shown = editing.related_id, editing.derived is not None
        with QSignalBlocker(self._bar):
            several = len(self.session.study.experts) > 1
            reversible = isinstance(editing.related, Regression)
            for tab, shown in ((_POOL, several), (_REVERSE, reversible)):
                # A call that changes nothing makes Qt forget to close the gap of an earlier one.
                if self._bar.isTabVisible(tab) != shown:
                    self._bar.setTabVisible(tab, shown)
            if was_id != editing.related_id:
                self._notice.clear()
                self._bar.setCurrentIndex(_RESULT if editing.ready else _SETUP)
            elif editing.derived and not had_prior and self._bar.currentIndex() == _SETUP:
                typing = self._tabs[_SETUP].isAncestorOf(self.focusWidget() or self)
                self._bar.setCurrentIndex(_SETUP if typing else _RESULT)

    def _show_tab(self) -> None:
        front = self._tabs[self._bar.currentIndex()]
        front.refresh()
        show_only(front, self._tabs)

    def _show_axis(self) -> None:
        if self.editing.ready and not self.session.dragging:
            low, high = (self._whole * end for end in self.plot.span)
            self._axis.show_ends(low, high, Scale(low, high, 0, 1))

    def _show_status(self) -> None:
        editing, problem = self.editing, self.editing.problem
        if not editing.ready:
            self._status.clear()
            return
        if not problem:
            self._status.say(" ".join(editing.feedback.cautions), "warning")
            return
        text = str(problem)
        remedy: Remedy | None = None
        waiting = isinstance(problem, IncompleteError)
        if editing.editable and not self.session.dragging:
            task = waiting and next_task(editing.shown, editing.response, editing.page_number)
            if task:
                text, page = task
                remedy = None if page is None else ("Go on", partial(self._go_on, page))
            else:
                text, offer = editing.offer()
                remedy = offer and (offer[0], self._notice.guard(offer[1]))
        self._status.say(text, "" if waiting else "warning", remedy)

    def _choose(self, related_id: str) -> None:
        finish_typing()
        self.editing.related_id, self.editing.page_number = related_id, 0
        # Related quantities that are selected elsewhere, as under Progress, are the ones on show.
        if isinstance(self.session.item, Quantity):
            self.refresh()
        else:
            self.session.select_item(self.editing.slot)

    def _turn(self, page: int) -> None:
        finish_typing()
        self.editing.page_number = page
        self.refresh()

    def _go_on(self, page: int) -> None:
        self._turn(page)
        self.plot.setFocus()

    def _add(self, kind: type[Related]) -> None:
        self._commit_new(edits.add_related(self.session.study, kind), f"Add “{kind.KIND}”")

    def _copy(self) -> None:
        study = edits.copy_questions(self.session.study, self.editing.related_id)
        self._commit_new(study, f"Copy the questions of “{self.editing.method.title}”")

    def _commit_new(self, study: Study, what: str) -> None:
        self.session.commit(study, what)
        self._choose(study.related[-1].id)
        self._bar.setCurrentIndex(_SETUP)
        focus_first_field(self._tabs[_SETUP])

    def _remove(self) -> None:
        title = self.editing.method.title
        study = edits.remove_related(self.session.study, self.editing.related_id)
        self.session.commit(study, f"Remove “{title}”")
        self.session.notify(f"“{title}” was removed. Undo brings it back.")

    def _carry_forward(self) -> None:
        study = carry_forward(self.session.study, self.editing.slot)
        self.session.commit(study, "Start from the earlier round", self.editing.slot)

    def _clear(self) -> None:
        self.editing.edit_response("Clear the judgements", judgements=())

    def _set_reason(self, reason: str) -> None:
        self.editing.edit_response("Give a reason", reason=reason)

    def _set_coverage(self, coverage: float) -> None:
        with self._notice.catching():
            what = f"Read each interval as holding {percent(coverage)}"
            self.editing.edit_response(what, coverage=coverage)
        self._coverage.show_value(self.editing.response.coverage)

    def _pin(self, side: int, typed: float | None) -> None:
        """Move one end of the axis. A blank fits the axis to the judgements."""
        span, (lowest, highest) = list(self.plot.span), self.editing.method.bounds.limits
        if typed is not None:
            span[side] = min(max(typed / self._whole, lowest), highest)
            if span[0] >= span[1]:
                raise ElicitorError(
                    "The axis must run from low to high. Change the other end first."
                )
        self.plot.pin(None if typed is None else (span[0], span[1]))
        self._show_axis()

    @property
    def _whole(self) -> int:
        """What a stored value is multiplied by to be shown."""
        return 100 if self.editing.method.in_percent else 1


def _title(related: Related) -> str:
    return f"{related.KIND}: {related.name}" if related.name else related.KIND
