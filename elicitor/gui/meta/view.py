"""Past studies, and the prior that they give for one more."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QApplication

from elicitor.analysis.meta.evidence import StudyData, evidence_of
from elicitor.errors import ElicitorError
from elicitor.gui.analysis import analysis_layout
from elicitor.gui.derived.controls import TermsField
from elicitor.gui.derived.header import DerivedHeader, menu_button
from elicitor.gui.focus import finish_typing
from elicitor.gui.meta.heterogeneity import HeterogeneityForm
from elicitor.gui.meta.table import Studies, StudiesTable
from elicitor.gui.result import ResultView
from elicitor.gui.session import Session
from elicitor.gui.tables.preview import TablePreview
from elicitor.gui.view import View
from elicitor.gui.widgets import Notice, Segments, Text, ask_open, button, row
from elicitor.gui.widgets.layout import Item
from elicitor.io.layouts import Source
from elicitor.io.past_studies import past_studies
from elicitor.io.tables import TABLE_SUFFIXES
from elicitor.likelihoods import Binomial, NormalData, Poisson, RatioEstimate
from elicitor.presentation.meta.forest import previewed
from elicitor.presentation.meta.views import THE_PRIOR, VIEWS, Analysed, analysed
from elicitor.study import derived_edits
from elicitor.study.recipes.meta import MetaRecipe, PastStudy

_EXAMPLES: dict[str, StudyData] = {
    "Events among patients": Binomial(5, 20),
    "Events in an exposure": Poisson(5, 20),
    "Means": NormalData(0, 1, 20),
    "Ratios": RatioEstimate(1, 0.3),
}
_HOW = (
    "Copy a table with a row for each study, and paste it here. Its columns are the study’s name "
    "and one of these:\n\n• events and patients\n• events and exposure\n• mean, sd and size\n"
    "• an estimate and its standard error\n• a ratio and its 95% limits"
)
_NONE = "Past studies give a prior for a new one, allowing for how much studies differ."
_ROW_PIXELS = 26
#: More rows than this cannot be drawn within a frame, so a drag shows the prior instead.
_MOST_LIVE_ROWS = 25


class MetaView(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._notice = notice = Notice()
        new = button("New analysis", self._start)
        self.header = DerivedHeader(
            session, notice, new, self.refresh, lambda each: isinstance(each.recipe, MetaRecipe)
        )
        self._new, self._how = new, Text(_HOW)
        self._how.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.table = StudiesTable(self._set_studies, self._paste, notice)
        self._first, self.first_menu = menu_button("Type a study")
        for title, data in _EXAMPLES.items():
            self.first_menu.addAction(title, partial(self._add_row, data))
        self._add, self._delete = (
            button("Add a row", self._add_row),
            button("Remove the row", self._delete_row),
        )
        self._terms = TermsField(self.header, notice)
        self.heterogeneity = HeterogeneityForm(session, self.header, notice)
        self._shown = Segments(VIEWS)
        self._shown.chosen.connect(self.refresh)
        self.results: ResultView[Analysed] = ResultView(
            session, "Meta-analysis", lambda result: result.parts, self._settled
        )
        self.plot = self.results.plot
        sources = button("Paste", self._paste), button("Import…", self._import)
        controls: list[Item] = [
            row(*sources, self._first, self._add, self._delete, None),
            (self._how, 1),
            (self.table, 5),
            notice,
            (self.heterogeneity, 5),
        ]
        results: list[Item] = [
            self.header,
            row(self._shown, None),
            (self.results, 1),
            row((self.header.name, 2), (self._terms, 3)),
        ]
        self.setLayout(analysis_layout(session, controls, results, prior=False))

    @property
    def _studies(self) -> Studies:
        derived = self.header.current
        return derived.recipe.studies if derived and isinstance(derived.recipe, MetaRecipe) else ()

    def showEvent(self, event: QShowEvent) -> None:
        self.header.follow_selection()
        # The session would otherwise repeat the analysis within each frame of a drag.
        self.session.select_elicited()
        self.refresh()
        super().showEvent(event)

    def refresh(self) -> None:
        session, derived, studies = self.session, self.header.current, self._studies
        if not session.dragging:
            self.header.refresh()
            self._new.setVisible(bool(studies))
            for widget in (self._how, self._first):
                widget.setVisible(not studies)
            for each in (
                self.table,
                self._add,
                self._delete,
                self.heterogeneity,
                self._shown,
                self._terms,
            ):
                each.setVisible(bool(studies))
            self.table.show_studies(studies)
        if not (derived and studies and isinstance(recipe := derived.recipe, MetaRecipe)):
            self.results.refuse(_NONE)
            return
        evidence = evidence_of([each.data for each in recipe.included or studies])
        self.heterogeneity.show_recipe(derived, recipe, evidence)
        self._terms.show_terms(derived, recipe.kinds)
        axis = self.plot.drawn.x if session.dragging and self.results.result else None
        crowded = session.dragging and len(studies) > _MOST_LIVE_ROWS
        job = partial(
            analysed, session.study, derived, THE_PRIOR if crowded else self._shown.index, axis
        )
        # No kind of job is known to be quick: a cached result says nothing of the next.
        self.results.run(job, object())

    def _settled(self, outcome: Analysed | ElicitorError) -> None:
        tau, rows = (None, 0) if isinstance(outcome, ElicitorError) else outcome[1:]
        self.heterogeneity.show_posterior(tau)
        self.plot.setMinimumHeight(max(180, _ROW_PIXELS * (rows + 2) + 80 * bool(rows)))

    def _start(self) -> None:
        finish_typing()
        with self._notice.catching():
            self.header.add("Past studies", MetaRecipe())

    def _set_studies(self, what: str, studies: Studies) -> None:
        session, current = self.session, self.header.current
        study = derived_edits.with_past_studies(
            session.editor.study, current.id if current else None, studies, session.slot.quantity
        )
        session.commit(study, what)

    def _add_row(self, data: StudyData | None = None) -> None:
        finish_typing()
        studies = self._studies
        new = PastStudy(f"Study {len(studies) + 1}", data or studies[-1].data)
        with self._notice.catching():
            self._set_studies("Add a past study", (*studies, new))
            self.table.setCurrentCell(len(studies), 0)
            self.table.setFocus()

    def _delete_row(self) -> None:
        index, studies = self.table.currentRow(), self._studies
        with self._notice.catching():
            if index < 0:
                raise ElicitorError("Choose a study in the table first.")
            self._set_studies("Delete a past study", studies[:index] + studies[index + 1 :])

    def _paste(self) -> None:
        if (text := QApplication.clipboard().text()).strip():
            self._preview(partial(Source.pasted, text))
        else:
            self._notice.say("Copy the table of studies first, with its headings.", "error")

    def _import(self) -> None:
        if path := ask_open(self, "Import past studies", {"Table": TABLE_SUFFIXES}):
            self._preview(partial(Source.file, path))

    def _preview(self, load: Callable[[], Source]) -> None:
        finish_typing()
        self._notice.clear()
        old = self._studies
        read = partial(past_studies, usual=type(old[0].data) if old else Binomial)

        def use(new: Studies) -> None:
            known = {replace(each, left_out=False) for each in old}
            self._set_studies("Add past studies", (*old, *(s for s in new if s not in known)))

        TablePreview(self, "Past studies", load, read, previewed, use)
