"""Which workspaces and pages there are. A page is imported and built when first shown."""

from collections.abc import Callable, Iterable
from functools import partial
from importlib import import_module
from typing import Literal, NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from elicitor.gui.final_selection import FinalSelection
from elicitor.gui.focus import show_only
from elicitor.gui.session import Session
from elicitor.gui.view import View
from elicitor.gui.widgets import column, row
from elicitor.gui.widgets.layout import MARGIN
from elicitor.gui.widgets.roster import ShiftingRoster
from elicitor.study.model import Quantity, Study

#: What the top bar lets the user choose. An item is a quantity or related quantities.
Selector = Literal["quantity", "item", "expert", "round"]
ANSWER: tuple[Selector, ...] = ("quantity", "expert", "round")
WHOSE = ANSWER[1:]


def _is_curve(session: Session) -> bool:
    return session.quantity.kind != "event"


def _is_judged_curve(session: Session) -> bool:
    return _is_curve(session) and not session.derived


def _predicts(session: Session) -> bool:
    """A ratio compares two groups, and says nothing of the results in either."""
    return session.quantity.kind not in ("event", "ratio")


def _has_panel(session: Session) -> bool:
    return len(session.study.experts) > 1


class Page(NamedTuple):
    #: Unique among the pages.
    title: str
    #: Its module under `elicitor.gui`, and its class, which takes the session.
    view: str
    #: The page of the manual that F1 opens.
    manual: str
    selectors: tuple[Selector, ...] = ANSWER
    #: Whether it is worth offering for the selection.
    applies: Callable[[Session], bool] = lambda _: True


#: The page that a room may see.
PROJECTED = "Discuss"
#: The pages of Analyse, under the headings of its list.
ANALYSES = {
    "Consequences": (
        Page("Update", "updating.posterior.PosteriorView", "updating", applies=_is_curve),
        Page("Sensitivity", "sensitivity.view.SensitivityView", "updating", applies=_is_curve),
        Page("Predict", "prediction.results.ResultsView", "prediction", applies=_predicts),
        Page("Another scale", "prediction.scales.ScalesView", "prediction", applies=_is_curve),
    ),
    "Shape": (
        Page("Families", "families.view.FamiliesView", "fitting", applies=_is_judged_curve),
        Page("Mixture", "mixture.view.MixtureView", "mixtures", applies=_is_judged_curve),
    ),
    "Other priors": (
        Page("Derived priors", "derived.view.DerivedView", "analyst-priors"),
        Page("Past studies", "meta.view.MetaView", "meta-analysis", ()),
        Page(
            "Reference priors", "updating.references.ReferencesView", "updating", ANSWER, _is_curve
        ),
    ),
    "Trials": (
        Page("Trial", "trial.view.TrialView", "trials", applies=_is_curve),
        Page("Bayesian trial", "bayesian_trial.view.BayesianTrialView", "bayesian-trials", WHOSE),
        Page("Survival", "survival.view.SurvivalView", "survival", WHOSE),
    ),
    "Models": (
        Page("Formulas", "formulas.formula.FormulaView", "formulas", WHOSE),
        Page("Decisions", "formulas.decision.DecisionView", "formulas", WHOSE),
    ),
}
WORKSPACES = {
    "Plan": (
        Page("Overview", "study.overview.OverviewPage", "interviews", ()),
        Page("Quantities", "study.quantities.QuantitiesPage", "interviews", ()),
        Page("Experts", "study.experts.ExpertsPage", "interviews", ()),
        Page("Evidence", "dossier.page.EvidencePage", "questionnaires", ()),
    ),
    "Elicit": (
        Page("Progress", "progress.view.ProgressView", "interviews", ("round",)),
        Page("Interview", "interview.view.InterviewView", "interviews", ("item", *WHOSE)),
        Page("Prior", "prior.view.PriorView", "first-prior"),
        Page("Related", "related.view.RelatedView", "related", WHOSE),
        Page("Panel", "panel.view.PanelView", "panels", ("quantity", "round"), _has_panel),
    ),
    "Discuss": (Page(PROJECTED, "discuss.view.DiscussView", "panels", ("item", "round")),),
    "Analyse": tuple(page for pages in ANALYSES.values() for page in pages),
    "Deliver": (
        Page("Export", "export.view.ExportView", "exports"),
        Page("Report", "report.view.ReportView", "reports", ()),
        Page("Names", "report.names.NamesPage", "record", ()),
        Page("History", "study.history.HistoryPage", "record", ()),
    ),
}
#: The workspace whose pages are too many for tabs, and are listed beside them.
LISTED = "Analyse"
PAGES = {page.title: page for pages in WORKSPACES.values() for page in pages}


def workspace_of(title: str) -> str:
    return next(name for name, pages in WORKSPACES.items() if PAGES[title] in pages)


def takes_derived(title: str) -> bool:
    """Whether a page can show a prior that follows others, in place of one that has answers."""
    return workspace_of(title) in ("Analyse", "Deliver") and PAGES[title] not in ANALYSES["Shape"]


def offered(pages: Iterable[Page], session: Session, current: str) -> list[str]:
    """The titles of the pages that apply to the selection, and of the one on show."""
    return [page.title for page in pages if page.title == current or page.applies(session)]


def analysable(study: Study) -> dict[str, str]:
    """The priors' titles by id, but not the blank quantity beside the analyst's own priors."""
    single = [each for each in (*study.in_use, *study.derived) if isinstance(each, Quantity)]
    return {each.id: each.title for each in single or study.quantities}


class _Analyses(View):
    """The list beside the pages of Analyse."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.current = ""
        self._list = ShiftingRoster("Analyses", session.view_requested.emit)
        self._list.setObjectName("pages")
        self._list.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        widest = max(self.fontMetrics().horizontalAdvance(title) for title in PAGES)
        self._list.setFixedWidth(widest + 36)
        self.setLayout(column(self._list))
        self.setContentsMargins(6, MARGIN // 2, 0, MARGIN // 2)

    def refresh(self) -> None:
        if self.session.dragging:
            return
        lines: list[str] = []
        for heading, pages in ANALYSES.items():
            if titles := offered(pages, self.session, self.current):
                lines += [heading, *titles]
        self._list.show_items({line: line for line in lines}, self.current, ANALYSES)


class Pages(QWidget):
    """Shows one page. Unlike a stack, hidden pages claim no room."""

    #: The title of the page now on show, and the selectors that apply to it.
    brought = Signal(str, tuple)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._built: dict[str, QWidget] = {}
        self._last: dict[str, str] = {}
        self._selectors = {title: page.selectors for title, page in PAGES.items()}
        self._final = FinalSelection(session)
        self._analyses = _Analyses(session)
        self._column = column()
        self.setLayout(row(self._analyses, (self._column, 1), gap=0))
        self.current = ""
        session.loaded.connect(self._last.clear)
        session.loaded.connect(self._final.forget)

    @property
    def workspace(self) -> str:
        return workspace_of(self.current)

    def view(self, title: str) -> QWidget:
        if title not in self._built:
            module, name = PAGES[title].view.rsplit(".", 1)
            view = getattr(import_module(f"elicitor.gui.{module}"), name)(self._session)
            view.hide()
            if isinstance(view, View):
                view.selectors_changed.connect(partial(self._show_selectors, title))
            self._column.addWidget(view)
            self._built[title] = view
        return self._built[title]

    def bring(self, title: str) -> None:
        """Show a page, or a workspace at the page where it was left."""
        if title in WORKSPACES:
            title = self._page_of(title)
        view, listed = self.view(title), workspace_of(title) == LISTED
        # A page that is leaving may change the selection, and need not draw the next one.
        show_only(view, self._built.values(), partial(self._select_for, title))
        self.current = self._last[workspace_of(title)] = title
        if listed:
            self._analyses.current = title
            self._analyses.refresh()
        self._analyses.setVisible(listed)
        self._session.project(title == PROJECTED)
        self.brought.emit(title, self._selectors[title])

    def neighbour(self, step: int) -> str:
        """The page so many after this one, going round."""
        titles = offered(PAGES.values(), self._session, self.current)
        return titles[(titles.index(self.current) + step) % len(titles)]

    def _select_for(self, title: str) -> None:
        session, listed = self._session, workspace_of(title) == LISTED
        if not takes_derived(title):
            session.select_elicited()
        elif session.slot.quantity not in (ids := analysable(session.study)):
            session.select(replace(session.slot, quantity=next(iter(ids))))
        if listed and takes_derived(title):
            self._final.hold()
        else:
            self._final.release(for_good=not listed)

    def _show_selectors(self, title: str, selectors: tuple[Selector, ...]) -> None:
        if selectors != self._selectors[title]:
            self._selectors[title] = selectors
            if title == self.current:
                self.brought.emit(title, selectors)

    def _page_of(self, workspace: str) -> str:
        study = self._session.study
        if workspace == "Elicit" and len(study.experts) > 1:
            return "Progress"
        if workspace == "Elicit" and not study.rounds[0].private:
            return self._last.get(workspace, "Prior")
        return self._last.get(workspace) or offered(WORKSPACES[workspace], self._session, "")[0]
