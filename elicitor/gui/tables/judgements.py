"""What an import of judgements would do, shown before it is done."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from elicitor.distributions import Bounds
from elicitor.gui.session import Session
from elicitor.gui.tables.kinds import QuantityKinds
from elicitor.gui.tables.preview import TablePreview
from elicitor.gui.widgets import Choice, beside, check_box, show_if
from elicitor.io.importers.bounds import suggested_bounds, with_bounds
from elicitor.io.importers.files import read_source
from elicitor.io.importers.merge import Merged, merge
from elicitor.io.importers.offers import offers_for
from elicitor.io.importers.records import Judgement, Reading
from elicitor.io.layouts import Question, Source
from elicitor.numerals import counted
from elicitor.presentation.importing import judgements as words
from elicitor.progress import Progress
from elicitor.study import edits

_NEW_ROUND = ""


class _Prepared(NamedTuple):
    merged: Merged
    groups: dict[str, list[Judgement]]
    offers: list[Question]
    suggested: Counter[Bounds]
    #: Whether the suggested bounds were set.
    bounded: bool


class ImportDialog(TablePreview[Reading]):
    """`title` becomes the study's if it has none. With `lacks_bounds`, as for EXCALIBUR, every
    bound that the answers suggest is set unless the user says not.
    """

    def __init__(
        self,
        session: Session,
        parent: QWidget,
        load: Callable[[], Source],
        title: str = "",
        lacks_bounds: bool = False,
    ) -> None:
        super().__init__(
            parent,
            "Import judgements",
            load,
            read_source,
            lambda reading: (words.headline(reading.judgements), None),
            self._commit,
        )
        self._session, self._title, self._lacks_bounds = session, title, lacks_bounds
        self._merged: Merged | None = None
        self._base = session.study
        #: What the user chose about the suggested bounds.
        self._bounded: bool | None = None
        self.kinds = QuantityKinds(self.change, self._draw, self.notice)
        self.lower_half.insertWidget(1, self.kinds, 3)
        self._suggest = check_box("", self._choose_bounds)
        self.under_plot.addWidget(self._suggest)
        open_rounds = {r.id: r.title for r in self._base.rounds if not r.closed}
        rounds = open_rounds | {_NEW_ROUND: "A new round"}
        self._round = Choice("Import into", rounds, lambda _: self._prepare())
        self._round.show_value(session.slot.round if session.slot.round in rounds else _NEW_ROUND)
        self._destination = beside(self._round)
        self.footer.addWidget(self._destination)
        show_if(False, self.kinds, self._suggest, self._destination)

    def show_result(self, result: Reading) -> None:
        """The table shows at once. Adding it to the study takes longer."""
        self.summary.setText(words.headline(result.judgements))
        self._prepare()

    def _choose_bounds(self, bounded: bool) -> None:
        self._bounded = bounded
        self._prepare()

    def _prepare(self) -> None:
        if (reading := self.outcome) is None:
            return
        self.import_button.setEnabled(False)
        self._base = study = self._session.study
        chosen, round_id, layout = self._bounded, self._round.value, self.answers.layout
        lacking = self._lacks_bounds

        def job(progress: Progress) -> _Prepared:
            needed = {} if lacking else suggested_bounds(reading, needed=True)
            bounded = (lacking or bool(needed)) if chosen is None else chosen
            wanted = with_bounds(reading, needed=bool(needed)) if bounded else reading
            named = all(judgement.round for judgement in reading.judgements)
            base = study if round_id or named else edits.add_round(study, private=False)
            return _Prepared(
                merge(base, wanted, round_id or None, progress),
                words.by_quantity(wanted.judgements),
                [] if lacking else offers_for(reading, study, layout),
                Counter((needed or suggested_bounds(reading)).values()),
                bounded,
            )

        self.task.start("Checking…", job, self._show_prepared)

    def _show_prepared(self, prepared: _Prepared) -> None:
        self._merged = merged = prepared.merged
        self.show_offers(prepared.offers)
        self.show_remarks(words.remarks(merged))
        self.kinds.show()
        self.kinds.show_groups(prepared.groups)
        self._suggest.setText(words.bounds_offer(prepared.suggested))
        self._suggest.setChecked(prepared.bounded)
        self._suggest.setVisible(bool(prepared.suggested))
        answered = any(quantity.responses for quantity in self._base.quantities)
        unnamed = self.outcome is not None and not all(j.round for j in self.outcome.judgements)
        self._destination.setVisible(answered and unnamed)
        if self.waiting:
            return
        self.summary.setText(words.headline(merged.added))
        self.import_button.setEnabled(bool(merged.added))
        if bad := len(merged.problems):
            rows = counted(bad, "row")
            self.import_button.setText(f"Import, leaving out {rows}")
            message = f"{rows} cannot be imported. Correct and reread, or go without."
            self.offer_to_reread(message, "warning")
        else:
            self.import_button.setText("Import")
            self.focus_import()

    def _draw(self, judgements: Sequence[Judgement]) -> None:
        self.plot.show_chart(words.intervals_chart(judgements))
        self.plot.mark_stale(bool(self.waiting))

    def _commit(self, _: Reading) -> bool:
        session, merged = self._session, self._merged
        if session.study is not self._base or not merged or not merged.first:
            self._prepare()
            return False
        study = replace(merged.study, title=merged.study.title or self._title)
        left = f", leaving out {counted(len(merged.problems), 'row')}"
        what = f"Import {counted(len(merged.added), 'judgement')}"
        session.commit(study, what + left * bool(merged.problems))
        session.select(merged.first)
        session.view_requested.emit("Panel" if len(study.experts) > 1 else "Prior")
        return True
