"""The side panel: how the pool is made, what it says, and where to take it."""

from typing import Any

from msgspec.structs import replace

from elicitor.gui.panel.members import Members
from elicitor.gui.session import Session
from elicitor.gui.widgets import (
    Card,
    Choice,
    Notice,
    Text,
    button,
    captioned,
    check_box,
    label,
    row,
    show_if,
    tooltip,
)
from elicitor.presentation.panel.fits import PanelFits
from elicitor.presentation.panel.sentences import (
    pool_details,
    pool_headline,
    pool_warning,
    pooling_hint,
)
from elicitor.presentation.panel.snapshot import Snapshot
from elicitor.study import edits
from elicitor.study.model import CONSENSUS, POOL, Slot
from elicitor.study.pooling import METHOD_TITLES, WEIGHTING_TITLES, Pooling

#: What is usually decided once for a study. Who is left out is decided for each quantity.
_SHARED = {"method", "weighting", "weights"}
_FINAL = {False: "Export and report the consensus", True: "Export and report the pool"}


class PoolControls(Card):
    def __init__(self, session: Session) -> None:
        self._session, self._notice = session, Notice()
        self._fits: PanelFits | None = None
        #: The quantity for which the box was unticked, while it still matches the others.
        self._apart = ""
        self._method = Choice(
            "Pool", METHOD_TITLES, lambda key: self._edit(METHOD_TITLES[key], method=key)
        )
        self._weighting = Choice(
            "Weights",
            WEIGHTING_TITLES,
            lambda key: self._edit(WEIGHTING_TITLES[key], weighting=key),
        )
        self._final = Choice("Prior to export and report", _FINAL, self._choose_final)
        self._fit = Choice[str]("Fit for every expert", {}, self._refit)
        self.members = Members(lambda: self._pooling, self._edit, self._notice)
        self._hint, self._headline, self._details = Text(role="muted"), Text(role="heading"), Text()
        self._everywhere = check_box("For all quantities", self._use_everywhere)
        self._everywhere.setToolTip("Pool and weight every quantity in this way")
        self._leave_all = button("Leave them out of every pool", self._leave_out, "quiet")
        self._actions = (
            button("Open as a prior", lambda: self._open("Prior")),
            button("Export this pool", lambda: self._open("Export"), "primary"),
        )
        super().__init__(
            row((captioned(self._method), 2), (captioned(self._weighting), 3)),
            self._hint,
            self._everywhere,
            (self.members, 1),
            self._leave_all,
            row(label("Fit", "muted"), (self._fit, 1)),
            self._notice,
            self._headline,
            self._details,
            self._final,
            row(None, *self._actions),
        )
        self._final.hide()
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("0") * 56)

    def show_choices(self) -> None:
        """What the study says, which needs no waiting."""
        pooling = self._pooling
        self._method.show_value(pooling.method)
        self._weighting.show_value(pooling.weighting)
        self._final.show_value(pooling.over_consensus)
        self._hint.setText(pooling_hint(pooling))
        items = self._session.study.items
        self._everywhere.setVisible(len(items) > 1)
        alike = all(edits.pooled_like(each, pooling) == each.pooling for each in items)
        self._everywhere.setChecked(alike and self._apart != self._session.quantity.id)
        left_out = set(pooling.left_out)
        self._leave_all.setVisible(any(left_out - set(each.pooling.left_out) for each in items))

    def await_pool(self) -> None:
        """Until `show_pool`, nothing of the last pool can be taken for this one's, or used."""
        for control in (self.members, self._fit, self._headline, self._details, *self._actions):
            control.setEnabled(False)

    def forget_pool(self) -> None:
        self.members.setRowCount(0)
        self._notice.clear()
        show_if(False, self._headline, self._details)

    def show_pool(self, snapshot: Snapshot, names: dict[str, str]) -> None:
        for part in (self.members, self._headline, self._details):
            part.setEnabled(True)
        self.members.show_members(
            snapshot.study,
            snapshot.opinions,
            snapshot.pooled,
            names,
            snapshot.medians,
        )
        self._fits = fits = PanelFits(snapshot)
        self._fit.offer(fits.titles, fits.shown)
        self._fit.setEnabled(bool(fits.slots))
        self._notice.say(pool_warning(snapshot, names), "warning")
        pool = snapshot.current.get(POOL)
        for control in self._actions:
            control.setEnabled(pool is not None)
        self._final.setVisible(CONSENSUS in snapshot.current)
        show_if(pool is not None, self._headline, self._details)
        if pool and snapshot.worth:
            self._headline.setText(pool_headline(pool.prior, snapshot.quantity))
            self._details.setToolTip(tooltip(snapshot.worth.basis))
            self._details.setText(pool_details(snapshot, snapshot.worth))
            self._details.setVisible(bool(self._details.text()))

    @property
    def _pooling(self) -> Pooling:
        return self._session.quantity.pooling

    def _edit(self, what: str, **changes: Any) -> None:
        what = f"{what[0].lower()}{what[1:]}"
        pooling, several = replace(self._pooling, **changes), len(self._session.study.items) > 1
        if several and self._everywhere.isChecked() and changes.keys() <= _SHARED:
            self._pool_all(f"Pool all quantities: {what}", pooling)
        else:
            self._session.edit_quantity(f"Pool: {what}", pooling=pooling)

    def _pool_all(self, what: str, pooling: Pooling) -> None:
        study = self._session.study.with_items(
            lambda item: replace(item, pooling=edits.pooled_like(item, pooling))
        )
        self._session.commit(study, what)

    def _refit(self, key: str) -> None:
        session, fits = self._session, self._fits
        assert fits is not None
        # Until the new fits arrive, or if they are refused, the old ones stand.
        self._fit.show_value(fits.shown)
        if key != fits.shown:
            with self._notice.catching():
                session.commit(fits.refitted(session.study, key), "Change every expert's fit")

    def _choose_final(self, pool: bool) -> None:
        self._edit(f"Use the {'pool' if pool else 'consensus'} as the prior", over_consensus=pool)

    def _use_everywhere(self, wanted: bool) -> None:
        self._apart = "" if wanted else self._session.quantity.id
        if wanted:
            self._pool_all("Pool all quantities alike", self._pooling)

    def _leave_out(self) -> None:
        study = self._session.study
        for expert in self._pooling.left_out:
            study = edits.leave_out_everywhere(study, expert)
        self._session.commit(study, "Leave experts out of every pool")

    def _open(self, workspace: str) -> None:
        slot = self._session.slot
        self._session.select(Slot(slot.quantity, POOL, slot.round))
        self._session.view_requested.emit(workspace)
