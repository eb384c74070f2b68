"""The pages of figures: each expert's influence on the pool, and their scores."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from elicitor.errors import ElicitorError
from elicitor.gui.panel.work import Work
from elicitor.gui.session import Session
from elicitor.gui.tables.commands import save_rows
from elicitor.gui.view import View
from elicitor.gui.widgets import Grid, Text, button, column, row, show_if
from elicitor.panel.classical import Scores
from elicitor.presentation.panel.influence import INFLUENCE_NOTE, influence_table
from elicitor.presentation.panel.scores import score_parts, score_table
from elicitor.presentation.parts import Table
from elicitor.progress import Progress
from elicitor.study.model import Study
from elicitor.study.scoring import score_study

T = TypeVar("T")


class _Page(View):
    """`shown_study` gives the study with the experts called as the panel calls them."""

    def __init__(
        self, session: Session, name: str, title: str, shown_study: Callable[[], Study]
    ) -> None:
        super().__init__(session)
        self.shown_study = shown_study
        self.work = Work(session, title)
        self.explanation = Text(role="muted")
        self.grid = Grid(name)

    def work_out(self, job: Callable[[Progress], T], show: Callable[[T | str], None]) -> bool:
        """Whether the job was needed. `show` gets its result, or the reason why there is none."""

        def attempt(progress: Progress) -> T | str:
            try:
                return job(progress)
            except ElicitorError as error:
                return str(error)

        return self.work.run(attempt, show)

    def rename(self) -> None:
        """Take the names off the screen at once, and then work the page out again."""
        self.grid.show_rows([], [])
        self.work.forget()
        self._invalidate()


class InfluencePage(_Page):
    def __init__(self, session: Session, shown_study: Callable[[], Study]) -> None:
        super().__init__(
            session, "The pool without each expert", "Leaving out each expert…", shown_study
        )
        self.setLayout(column(self.explanation, self.work, (self.grid, 1)))

    def refresh(self) -> None:
        study, quantity, slot = self.shown_study(), self.session.quantity, self.session.slot
        if self.work_out(partial(influence_table, study, quantity, slot.round), self._show):
            self.grid.setEnabled(False)

    def _show(self, table: Table | str) -> None:
        self.grid.setEnabled(True)
        if isinstance(table, str):
            self.explanation.setText(table)
            self.grid.show_rows([], [])
        else:
            self.explanation.setText(f"{table.title}. {INFLUENCE_NOTE.text}")
            self.grid.show_table(table)
            self.grid.favour_names()


class ScoresPage(_Page):
    def __init__(self, session: Session, shown_study: Callable[[], Study]) -> None:
        super().__init__(session, "Experts' scores", "Scoring…", shown_study)
        self._scores: Scores | None = None
        self.pools = Grid("Pools' scores")
        self._save = button("Save scores…", self._save_scores)
        top = row((self.explanation, 1), self._save)
        self.setLayout(column(top, self.work, (self.grid, 100), self.pools, None))
        self._show("")

    def refresh(self) -> None:
        study, round_id = self.shown_study(), self.session.slot.round
        self.work_out(lambda _: score_study(study, round_id), self._show)

    def _show(self, scores: Scores | str) -> None:
        self._scores = None if isinstance(scores, str) else scores
        show_if(self._scores is not None, self.grid, self.pools, self._save)
        if isinstance(scores, str):
            self.explanation.setText(scores)
            return
        explanation, experts, pools = score_parts(scores)
        self.explanation.setText(explanation.text)
        self.grid.show_table(experts)
        self.pools.show_table(pools)
        for grid in (self.grid, self.pools):
            grid.favour_names()
        self.pools.fit_height()

    def _save_scores(self) -> None:
        if self._scores:
            save_rows(self.session, self, "Scores", score_table(self._scores))
