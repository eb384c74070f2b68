"""The Panel workspace."""

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QStackedLayout

from elicitor.gui.panel.controls import PoolControls
from elicitor.gui.panel.figures import InfluencePage, ScoresPage
from elicitor.gui.panel.intervals import IntervalsPage
from elicitor.gui.panel.work import Work
from elicitor.gui.plotting import Plot
from elicitor.gui.session import Session
from elicitor.gui.study.commands import reveal
from elicitor.gui.tables import commands
from elicitor.gui.view import View
from elicitor.gui.widgets import Card, Segments, Text, boxed, button, row
from elicitor.gui.widgets.layout import MARGIN, stacked
from elicitor.gui.widgets.message import Message
from elicitor.numerals import abridged
from elicitor.presentation.panel.charts import NOBODY
from elicitor.presentation.panel.snapshot import Snapshot, take_snapshot
from elicitor.study import anonymity
from elicitor.study.derive import hidden_rounds
from elicitor.study.model import POOL, Study

_PAGES = ("Curves", "Intervals", "Leave one out", "Scores")
_DENSITIES, _INTERVALS = range(2)


class PanelView(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.snapshot: Snapshot | None = None
        self.controls = PoolControls(session)
        self.controls.members.itemSelectionChanged.connect(self._draw)
        self.densities, self._intervals = Plot("Experts' curves"), IntervalsPage()
        self.intervals = self._intervals.plot
        self._work = Work(session, "Fitting and pooling…")
        self._earlier, self._letters = QCheckBox("Earlier rounds"), QCheckBox("Hide names")
        self._earlier.toggled.connect(self._draw)
        self._letters.toggled.connect(self._rename)
        self._letters.toggled.connect(session.hide_names)
        self._definition = Text(role="muted")
        self.influence = InfluencePage(session, self._shown_study)
        self.scores = ScoresPage(session, self._shown_study)

        self._pages = stacked(self.densities, self._intervals, self.influence, self.scores)
        top = row(Segments(_PAGES, self._turn_to), None, self._earlier, self._letters)
        main = Card(top, self._work, (self._pages, 1), self._definition)
        self._panel = boxed(row((main, 1), self.controls, margin=MARGIN, gap=MARGIN))

        self._covered = Message(
            "The answers are hidden",
            "Experts judge in private, so that nobody anchors on another. "
            "Reveal the answers once everyone has given theirs.",
            button("Reveal the answers", lambda: reveal(session, session.quantity), "primary"),
        )
        self._empty = Message(
            "Compare and pool several experts",
            "Their priors appear here once two experts have answered. Add experts under Plan, "
            "or import their judgements from a spreadsheet, SHELF or EXCALIBUR.",
            button("Add experts", lambda: session.view_requested.emit("Experts")),
            button("Paste a table", lambda: commands.import_pasted(session, self)),
            button("Import judgements…", lambda: commands.import_file(session, self), "primary"),
        )
        self._states = QStackedLayout(self)
        for state in (self._empty, self._covered, self._panel):
            self._states.addWidget(state)
        session.loaded.connect(self._forget)

    def refresh(self) -> None:
        study, quantity, slot = self.session.study, self.session.quantity, self.session.slot
        if len(study.experts) < 2:
            self._states.setCurrentWidget(self._empty)
        elif hidden_rounds(study, quantity, slot.round):
            self._states.setCurrentWidget(self._covered)
        else:
            self._states.setCurrentWidget(self._panel)
            self.controls.show_choices()
            if self._work.run(
                lambda tick: take_snapshot(study, quantity, slot.round, tick), self._take
            ):
                self.densities.mark_stale()
                self.intervals.mark_stale()
                last = self.snapshot and (self.snapshot.quantity.id, self.snapshot.rounds[-1].id)
                if last != (quantity.id, slot.round):
                    self.controls.await_pool()

    def _forget(self) -> None:
        """A large study's pool takes a while, and the last study's must not stand in for it."""
        self.snapshot = None
        self.controls.forget_pool()
        self.controls.await_pool()
        self.densities.show_message("")
        self._intervals.forget()
        self._definition.hide()
        self._work.forget()
        self._rename()
        self._invalidate()

    def _take(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.controls.show_pool(snapshot, self._names(snapshot.study))
        self._draw()

    def _draw(self) -> None:
        if not (snapshot := self.snapshot):
            return
        page, chosen = self._pages.currentIndex(), self.controls.members.chosen
        self._earlier.setVisible(page == _DENSITIES and len(snapshot.rounds) > 1)
        definition = " ".join(snapshot.quantity.definition.split())
        self._definition.setText(abridged(definition, 260))
        self._definition.setVisible(bool(definition) and page in (_DENSITIES, _INTERVALS))
        names = self._names(snapshot.study)
        if not snapshot.current:
            self.densities.show_message(NOBODY)
        elif page == _DENSITIES:
            self.densities.show_chart(snapshot.densities(names, chosen, self._earlier.isChecked()))
        if page == _INTERVALS:
            self._intervals.show_rows(snapshot, names, chosen)

    def _turn_to(self, page: int) -> None:
        self._pages.setCurrentIndex(page)
        self._draw()

    def _names(self, study: Study) -> dict[str, str]:
        return anonymity.names(study, anonymous=self._letters.isChecked()) | {POOL: "Pool"}

    def _shown_study(self) -> Study:
        study = self.session.study
        if not self._letters.isChecked():
            return study
        return replace(study, experts=tuple(replace(expert, name="") for expert in study.experts))

    def _rename(self) -> None:
        for page in (self.influence, self.scores):
            page.rename()
        if self.snapshot:
            self._take(self.snapshot)
