"""Past studies, and the prior that they give for one more."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QApplication

from elicitor.analysis.meta.evidence import StudyData, evidence_of
from elicitor.errors import ElicitorError
from elicitor.gui.analysis import ResultPage
from elicitor.gui.derived.editing import DerivedEditing
from elicitor.gui.derived.header import DerivedHeader
from elicitor.gui.derived.terms import TermsField
from elicitor.gui.meta.heterogeneity import HeterogeneityForm
from elicitor.gui.meta.table import Studies, StudiesTable
from elicitor.gui.session import Session
from elicitor.gui.tables.preview import TablePreview
from elicitor.gui.widgets import Segments, Text, ask_open, button, row, show_if
from elicitor.gui.widgets.buttons import menu_button
from elicitor.io.layouts import Source
from elicitor.io.past_studies import past_studies
from elicitor.io.tables import TABLE_SUFFIXES
from elicitor.likelihoods import Binomial, NormalData, Poisson, RatioEstimate
from elicitor.presentation.meta.forest import previewed
from elicitor.presentation.meta.views import THE_PRIOR, VIEWS, Analysed, analysed
from elicitor.presentation.parts import Part
from elicitor.study import derived_edits
from elicitor.study.recipes.meta import MetaRecipe, PastStudy

_EXAMPLES: dict[str, StudyData] = {
    "Events out of a total": Binomial(5, 20),
    "Events in an exposure": Poisson(5, 20),
    "Means": NormalData(0, 1, 20),
    "Ratios": RatioEstimate(1, 0.3),
}
_HOW = (
    "Copy a table with a row for each study, and paste it here. Its columns are the study’s name "
    "and one of these:\n\n• events and the total they are out of\n• events and exposure\n"
    "• mean, sd and size\n• an estimate and its standard error\n• a ratio and its 95% limits"
)
_NONE = "Past studies give a prior for a new one, allowing for how much studies differ."
#: More rows than this cannot be drawn within a frame, so a drag shows the prior instead.
_MOST_LIVE_ROWS = 25


class MetaView(ResultPage[Analysed]):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Meta-analysis")
        notice, guard = self.notice, self.notice.guard
        self.editing = editing = DerivedEditing(session, MetaRecipe)
        self._new = button("New analysis", guard(lambda: editing.add("Past studies", MetaRecipe())))
        self.header = DerivedHeader(editing, notice, self._new, self.refresh)
        self._how = Text(_HOW)
        self._how.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.table = StudiesTable(self._set_studies, guard(self._paste), notice)
        self._first, self.first_menu = menu_button("Type a study")
        for title, data in _EXAMPLES.items():
            self.first_menu.addAction(title, guard(partial(self._add_row, data)))
        add = button("Add a row", guard(self._add_row))
        delete = button("Remove the row", guard(self._delete_row))
        self._terms = TermsField(editing, notice)
        self.heterogeneity = HeterogeneityForm(editing, notice)
        self._shown = Segments(VIEWS, lambda _: self.refresh())
        #: What is on show only once there are studies.
        self._work = (
            self._new,
            self.table,
            add,
            delete,
            self.heterogeneity,
            self._shown,
            self._terms,
        )
        paste, read = button("Paste", guard(self._paste)), button("Import…", guard(self._import))
        buttons = row(paste, read, self._first, add, delete, None)
        naming = row((self.header.name, 2), (self._terms, 3))
        self.arrange(
            [buttons, (self._how, 1), (self.table, 5), notice, (self.heterogeneity, 5)],
            [self.header, row(self._shown, None), (self.results, 1), naming],
            prior=False,
        )

    @property
    def _studies(self) -> Studies:
        derived = self.editing.current
        return derived.recipe.studies if derived and isinstance(derived.recipe, MetaRecipe) else ()

    def showEvent(self, event: QShowEvent) -> None:
        self.editing.follow_selection()
        # The session would otherwise repeat the analysis within each frame of a drag.
        self.session.select_elicited()
        self.refresh()
        super().showEvent(event)

    def refresh(self) -> None:
        session, derived, studies = self.session, self.editing.current, self._studies
        if not session.dragging:
            self.header.refresh()
            show_if(not studies, self._how, self._first)
            show_if(bool(studies), *self._work)
            self.table.show_studies(studies)
        if not (derived and studies and isinstance(recipe := derived.recipe, MetaRecipe)):
            self.results.refuse(_NONE)
            return
        evidence = evidence_of([each.data for each in recipe.included or studies])
        self.heterogeneity.show_recipe(derived, recipe, evidence)
        self._terms.show_terms(derived, recipe.kinds)
        crowded = session.dragging and len(studies) > _MOST_LIVE_ROWS
        view = THE_PRIOR if crowded else self._shown.index
        job = partial(analysed, session.study, derived, view, self.results.held_axis)
        # No kind of job is known to be quick: a cached result says nothing of the next.
        self.results.run(job, object())

    def present(self, result: Analysed) -> list[Part]:
        return result.parts

    def settled(self, result: Analysed | None) -> None:
        self.heterogeneity.show_posterior(result.tau if result else None)

    def _set_studies(self, what: str, studies: Studies) -> None:
        session, current = self.session, self.editing.current
        study = derived_edits.with_past_studies(
            session.editor.study, current.id if current else None, studies, session.slot.quantity
        )
        session.commit(study, what)

    def _add_row(self, data: StudyData | None = None) -> None:
        studies = self._studies
        new = PastStudy(f"Study {len(studies) + 1}", data or studies[-1].data)
        self._set_studies("Add a past study", (*studies, new))
        self.table.setCurrentCell(len(studies), 0)
        self.table.setFocus()

    def _delete_row(self) -> None:
        index, studies = self.table.currentRow(), self._studies
        if index < 0:
            raise ElicitorError("Choose a study in the table first.")
        self._set_studies("Delete a past study", studies[:index] + studies[index + 1 :])

    def _paste(self) -> None:
        if not (text := QApplication.clipboard().text()).strip():
            raise ElicitorError("Copy the table of studies first, with its headings.")
        self._preview(partial(Source.pasted, text))

    def _import(self) -> None:
        if path := ask_open(self, "Import past studies", {"Table": TABLE_SUFFIXES}):
            self._preview(partial(Source.file, path))

    def _preview(self, load: Callable[[], Source]) -> None:
        old = self._studies
        read = partial(past_studies, usual=type(old[0].data) if old else Binomial)

        def use(new: Studies) -> None:
            known = {replace(each, left_out=False) for each in old}
            self._set_studies("Add past studies", (*old, *(s for s in new if s not in known)))

        TablePreview(self, "Past studies", load, read, previewed, use)
