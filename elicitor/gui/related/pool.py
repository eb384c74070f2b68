"""Who is in the pool of a set of related quantities, and with what weight."""

from typing import Any

from msgspec.structs import replace

from elicitor.errors import ElicitorError
from elicitor.gui.panel.members import Members
from elicitor.gui.related.editing import RelatedEditing
from elicitor.gui.related.tabs import Tab
from elicitor.gui.widgets import Choice, Text, button, captioned, column, row
from elicitor.study import protocol
from elicitor.study.derive import hidden_rounds, pool_of
from elicitor.study.model import POOL
from elicitor.study.opinions import standing_opinions
from elicitor.study.pooling import WEIGHTING_TITLES, Weighting
from elicitor.study.scoring import seed_questions


class PoolTab(Tab):
    def __init__(self, editing: RelatedEditing) -> None:
        super().__init__(editing)
        self._weighting = Choice[Weighting]("Weights", {}, self._choose)
        self._members = Members(
            lambda: editing.related.pooling, self._edit, self.notice, "Accepted"
        )
        self._description = Text()
        self._show = button("", self._show_pool)
        self.setLayout(
            column(
                captioned(self._weighting),
                (self._members, 1),
                self._description,
                self.notice,
                row(self._show, None),
            )
        )

    def refresh(self) -> None:
        session, related = self.editing.session, self.editing.related
        if session.dragging:
            return
        study, round_id = session.study, session.slot.round
        scored = ("global", "global-optimised") if seed_questions(study) else ()
        offered: tuple[Weighting, ...] = ("equal", "set", *scored, related.pooling.weighting)
        self._weighting.offer({k: WEIGHTING_TITLES[k] for k in offered}, related.pooling.weighting)
        try:
            pooled = pool_of(study, related, round_id)
            self._description.setText(f"{pooled.description}.")
        except ElicitorError as error:
            pooled = None
            self._description.setText(str(error))
        opinions = standing_opinions(study, related, round_id)
        accepted = {
            expert: "Yes" if opinion.response.accepted else "Not yet"
            for expert, opinion in opinions.items()
            if opinion.prior
        }
        names = session.names
        self._members.show_members(study, opinions, pooled, names, accepted)
        hidden = hidden_rounds(study, related, round_id)
        self._show.setText("Reveal the answers and show the pool" if hidden else "Show the pool")
        self._show.setVisible(bool(pooled) and (bool(hidden) or session.slot.expert != POOL))

    def _edit(self, what: str, **changes: Any) -> None:
        related = self.editing.related
        pooling = replace(related.pooling, **changes)
        self.editing.session.edit_item(
            related.id, f"Pool “{related.title}”: {what}", pooling=pooling
        )

    def _choose(self, weighting: Weighting) -> None:
        self._edit(f"use {WEIGHTING_TITLES[weighting].lower()}", weighting=weighting)

    def _show_pool(self) -> None:
        session, related = self.editing.session, self.editing.related
        study = protocol.reveal_up_to(session.study, related, session.slot.round)
        session.commit(study, f"Reveal “{related.title}”")
        session.select(replace(session.slot, expert=POOL))
