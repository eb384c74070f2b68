"""The Related workspace."""

from collections.abc import Callable
from functools import partial
from typing import cast

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QBoxLayout, QMenu, QPushButton, QTabBar, QWidget

from elicitor.errors import ElicitorError, IncompleteError
from elicitor.gui.focus import finish_typing, focus_first_field, show_only
from elicitor.gui.related.chooser import Chooser
from elicitor.gui.related.pool import PoolTab
from elicitor.gui.related.sheet import Sheet
from elicitor.gui.related.stage import Stage
from elicitor.gui.related.table import JudgementTable
from elicitor.gui.related.tabs import CodeTab, ResultTab, ReverseTab, SetupTab, Tab
from elicitor.gui.session import Session
from elicitor.gui.theme import set_role
from elicitor.gui.view import View
from elicitor.gui.widgets import (
    Card,
    Choice,
    Notice,
    NumberField,
    Text,
    column,
    label,
    row,
)
from elicitor.gui.widgets.fields import ReasonsField
from elicitor.gui.widgets.layout import MARGIN
from elicitor.numerals import abridged, percent
from elicitor.presentation.scale import Scale, snapped
from elicitor.study.edits import carry_forward
from elicitor.study.items import Regression, Related, edits
from elicitor.study.items.registry import METHODS
from elicitor.study.model import POOL, Study

_COVERAGES = (0.5, 0.8, 0.9, 0.95, 0.98)
_SETUP, _RESULT, _POOL, _REVERSE, _CODE = range(5)


class RelatedView(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.sheet = Sheet(session)
        self._notice, self._status = Notice(), Notice()
        # Under the text, a remedy's button leaves it the whole width of the side panel.
        cast(QBoxLayout, self._status.layout()).setDirection(QBoxLayout.Direction.TopToBottom)
        self.plot = Stage(self.sheet, self._notice)
        self._shown: tuple[str, bool] = ("", False)
        self._chooser, self._work = Chooser(self._add), QWidget()
        side = self._side()
        side.setFixedWidth(self.fontMetrics().horizontalAdvance("0") * 62)
        self._work.setLayout(row((self._main(), 1), side, gap=MARGIN))
        # Shown together, even for a moment, these would stretch the window.
        for alternative in (self._chooser, self._work, *self._tabs):
            alternative.hide()
        self.setLayout(column(self._chooser, self._work, margin=MARGIN))

    def _main(self) -> Card:
        self._which = Choice[str]("Related quantities", {}, self._choose)
        self._which.setSizeAdjustPolicy(
            Choice.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self._which.setMinimumContentsLength(26)
        self._page = Choice[int]("Page", {}, self._turn)
        self._page.setSizeAdjustPolicy(
            Choice.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self._page.setMinimumContentsLength(16)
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
        self._prompt, self._table = Text(role="heading"), JudgementTable(self.sheet, self._notice)
        self._coverage = Choice[float]("Interval", {}, self._set_coverage)
        self._coverage_label = label("Intervals", "muted")
        self._from = NumberField("Axis from", partial(self._pin, side=0), self._notice)
        self._to = NumberField("Axis to", partial(self._pin, side=1), self._notice)
        for field in (self._from, self._to):
            field.setObjectName("slight")
            field.setAlignment(Qt.AlignmentFlag.AlignCenter)
            field.setFixedWidth(field.fontMetrics().horizontalAdvance("0") * 8)
        axis = label("Axis", "muted"), self._from, label("to", "muted"), self._to
        self._answers = QWidget()
        tools = row(*axis, self._coverage_label, self._coverage, None, gap=6)
        self._answers.setLayout(column(self._table, tools))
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
        self._bar = QTabBar(drawBase=False, expanding=False)
        self._bar.setAccessibleName("Related quantities' details")
        self._bar.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._tabs: list[Tab] = [kind(self.sheet) for kind in kinds.values()]
        for title in kinds:
            self._bar.addTab(title)
        self._bar.currentChanged.connect(self._show_tab)
        self._reason = ReasonsField(self._set_reason, self._notice)
        return Card(self._bar, *((tab, 1) for tab in self._tabs), self._status, self._reason)

    def _menu(self, title: str, commands: dict[str, Callable[[], None]]) -> QPushButton:
        result = QPushButton(title)
        set_role(result, "menu")
        result.setMenu(menu := QMenu(result))
        for text, command in commands.items():
            menu.addAction(text, partial(self._attempt, command))
        return result

    def _attempt(self, command: Callable[[], None]) -> None:
        finish_typing()
        with self._notice.catching():
            command()

    def show_code(self) -> None:
        if self.session.study.related:
            self._bar.setCurrentIndex(_CODE)

    def refresh(self) -> None:
        related = self.session.study.related
        show_only(self._work if related else self._chooser, (self._chooser, self._work))
        if not related:
            return
        sheet = self.sheet
        sheet.update()
        if not self.session.dragging:
            self._show_controls()
        self.plot.refresh()
        if sheet.ready:
            self._table.refresh()
        self._show_axis()
        self._show_status()
        self._show_tab()

    def _show_controls(self) -> None:
        """All that a drag leaves as it is."""
        sheet, method = self.sheet, self.sheet.method
        self._which.show_options({each.id: _title(each) for each in self.session.study.related})
        self._which.show_value(sheet.related_id)
        pages = method.pages if sheet.ready else ()
        self._page.show_options({number: page.title for number, page in enumerate(pages)})
        self._page.show_value(sheet.page_number)
        has_intervals = bool(pages) and "median" in method.parts(sheet.page.questions)
        for widget, shown in (
            (self._page, len(pages) > 1),
            (self._page_label, len(pages) > 1),
            (self._coverage, has_intervals),
            (self._coverage_label, has_intervals),
            (self._answers, sheet.ready),
            (self._reason, sheet.ready and sheet.slot.expert != POOL),
        ):
            widget.setVisible(shown)
        self._prompt.setText(abridged(sheet.page.prompt, 260) if pages else method.purpose)
        coverage = sheet.response.coverage
        self._coverage.show_options(
            {each: percent(each) for each in sorted({*_COVERAGES, coverage})}
        )
        self._coverage.show_value(coverage)
        self._reason.show_text(sheet.response.reason)
        self._follow_progress()

    def _follow_progress(self) -> None:
        """Bring forward the tab that is wanted next: the set-up first, and later the result."""
        sheet, (was_id, had_prior) = self.sheet, self._shown
        self._shown = sheet.related_id, sheet.derived is not None
        with QSignalBlocker(self._bar):
            several = len(self.session.study.experts) > 1
            for tab, shown in ((_POOL, several), (_REVERSE, _is_regression(sheet))):
                # A call that changes nothing makes Qt forget to close the gap of an earlier one.
                if self._bar.isTabVisible(tab) != shown:
                    self._bar.setTabVisible(tab, shown)
            if was_id != sheet.related_id:
                self._notice.clear()
                self._bar.setCurrentIndex(_RESULT if sheet.ready else _SETUP)
            elif sheet.derived and not had_prior and self._bar.currentIndex() == _SETUP:
                typing = self._tabs[_SETUP].isAncestorOf(self.focusWidget() or self)
                self._bar.setCurrentIndex(_SETUP if typing else _RESULT)

    def _show_tab(self) -> None:
        front = self._tabs[self._bar.currentIndex()]
        front.refresh()
        show_only(front, self._tabs)

    def _show_axis(self) -> None:
        if self.sheet.ready and not self.session.dragging:
            factor = 100 if self.sheet.method.in_percent else 1
            low, high = (factor * end for end in self.plot.span)
            step = Scale(low, high, 0, 1).step(low)
            self._from.show_value(snapped(low, step))
            self._to.show_value(snapped(high, step))

    def _show_status(self) -> None:
        sheet, problem = self.sheet, self.sheet.problem
        if not sheet.ready:
            self._status.clear()
            return
        if not problem:
            self._status.say(" ".join(sheet.feedback.cautions), "warning")
            return
        text = str(problem)
        remedy: tuple[str, Callable[[], None]] | None = None
        waiting = isinstance(problem, IncompleteError)
        if sheet.editable and not self.session.dragging:
            if waiting and (page := sheet.next_page()) is not None:
                text = f"Next, judge “{sheet.method.pages[page].title}”."
                remedy = "Go on", partial(self._go_on, page)
            elif waiting and (left := sheet.unfinished(sheet.page)) and _is_regression(sheet):
                # The fit's own words, about undetermined coefficients, are for a finished page.
                text = f"Give a low, a high and a middle value for “{left[0].title}”."
            else:
                text, offer = sheet.offer()
                remedy = offer and (offer[0], partial(self._attempt, offer[1]))
        self._status.say(text, "" if waiting else "warning", remedy)

    def _choose(self, related_id: str) -> None:
        finish_typing()
        self.sheet.related_id, self.sheet.page_number = related_id, 0
        self.refresh()

    def _turn(self, page: int) -> None:
        finish_typing()
        self.sheet.page_number = page
        self.refresh()

    def _go_on(self, page: int) -> None:
        self._turn(page)
        self.plot.setFocus()

    def _add(self, kind: type[Related]) -> None:
        self._commit_new(edits.add_related(self.session.study, kind), f"Add “{kind.KIND}”")

    def _copy(self) -> None:
        study = edits.copy_questions(self.session.study, self.sheet.related_id)
        self._commit_new(study, f"Copy the questions of “{self.sheet.method.title}”")

    def _commit_new(self, study: Study, what: str) -> None:
        self.sheet.related_id, self.sheet.page_number = study.related[-1].id, 0
        self.session.commit(study, what)
        self._bar.setCurrentIndex(_SETUP)
        focus_first_field(self._tabs[_SETUP])

    def _remove(self) -> None:
        title = self.sheet.method.title
        study = edits.remove_related(self.session.study, self.sheet.related_id)
        self.session.commit(study, f"Remove “{title}”")
        self.session.notify(f"“{title}” was removed. Undo brings it back.")

    def _carry_forward(self) -> None:
        study = carry_forward(self.session.study, self.sheet.slot)
        self.session.commit(study, "Start from the earlier round", self.sheet.slot)

    def _clear(self) -> None:
        self.sheet.edit_response("Clear the judgements", judgements=())

    def _set_reason(self, reason: str) -> None:
        self.sheet.edit_response("Give a reason", reason=reason)

    def _set_coverage(self, coverage: float) -> None:
        with self._notice.catching():
            what = f"Read each interval as holding {percent(coverage)}"
            self.sheet.edit_response(what, coverage=coverage)
        self._coverage.show_value(self.sheet.response.coverage)

    def _pin(self, typed: float | None, side: int) -> None:
        """Move one end of the axis. A blank fits the axis to the judgements."""
        span, (lowest, highest) = list(self.plot.span), self.sheet.method.bounds.limits
        if typed is not None:
            span[side] = min(
                max(typed / (100 if self.sheet.method.in_percent else 1), lowest), highest
            )
            if span[0] >= span[1]:
                raise ElicitorError(
                    "The axis must run from low to high. Change the other end first."
                )
        self.plot.pin(None if typed is None else (span[0], span[1]))
        self._show_axis()


def _is_regression(sheet: Sheet) -> bool:
    return isinstance(sheet.related, Regression)


def _title(related: Related) -> str:
    return f"{related.KIND}: {related.name}" if related.name else related.KIND
