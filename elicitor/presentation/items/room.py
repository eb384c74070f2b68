"""What the room sees of related quantities: answers under letters, the last round and the pool."""

import math
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from elicitor.errors import ElicitorError
from elicitor.presentation.chart import Chart
from elicitor.presentation.items.registry import AnyPresentation, present
from elicitor.presentation.panel.consensus import judgements_from_pool
from elicitor.presentation.panel.room import as_shown, colour_in_room
from elicitor.presentation.panel.sentences import left_out_sentences
from elicitor.study import anonymity
from elicitor.study.derive import pool_of
from elicitor.study.items import Judgement, Related, RelatedResponse
from elicitor.study.items.registry import method_of
from elicitor.study.model import Quantity, Slot, Study
from elicitor.study.opinions import earlier_response, standing_opinions

#: In rows. The consensus's values are written just above each row, and must hide nobody's dots.
_ROOM_FOR_VALUES = 0.2


class RelatedRoom:
    """Its rounds must be revealed. `shown` presents the item without names."""

    def __init__(self, study: Study, item: Related, round_id: str) -> None:
        self._study, self._letters = study, anonymity.labels(study)
        standing = standing_opinions(study, item, round_id)
        self.said: dict[str, RelatedResponse] = {
            who: item.response(who, standing[who].response.round)
            for who in self._letters
            if who in standing
        }
        self._earlier = {
            who: before
            for who, now in self.said.items()
            if now.round == round_id
            and isinstance(
                before := earlier_response(study, Slot(item.id, who, round_id)), RelatedResponse
            )
        }
        self.pool: Any = None
        self._weights: dict[str, float] = {}
        with suppress(ElicitorError):
            self.pool, self._weights, *_ = pool_of(study, item, round_id)
        self._left_out = left_out_sentences(study, item, round_id)
        clean = anonymity.redactor(study)
        quantities = (
            anonymity.redact(each, clean) if each.id in item.quantity_ids else each
            for each in study.quantities
        )
        unnamed, asked = replace(study, quantities=tuple(quantities)), as_shown(study, item)
        assert not isinstance(asked, Quantity)
        self.shown: AnyPresentation = present(method_of(unnamed, asked))

    def values(self, page: int) -> list[float]:
        """What the axis of answers has to show."""
        responses = (*self.said.values(), *self._earlier.values())
        return [value for each in responses for value in self.shown.values(page, None, each)]

    def pooled_judgements(self, coverage: float) -> list[Judgement]:
        """Where a consensus can start, if there is a pool."""
        members = [(self.said[who], weight) for who, weight in self._weights.items() if weight]
        return judgements_from_pool(self.shown.method, members, coverage)

    def sentences(self, agreed: bool) -> list[str]:
        """With `agreed`, the consensus has a prior, which is drawn in place of the pool's."""
        whose = "consensus" if agreed else "pool" if self.pool is not None else ""
        key = "Each expert’s values are dots, joined by a line."
        return [key, *[f"Any shading is the {whose}."] * bool(whose), *self._left_out]

    def mark(self, chart: Chart, page: int, chosen: str | None) -> None:
        """The experts stand to either side of each question, where the consensus goes.

        In a crowd, only the `chosen` one has a letter and a last round.
        """
        shown = self.shown
        step, places = self._places(chart)
        for aside, (who, response) in zip(places, self.said.items(), strict=True):
            if aside > 0 and not shown.upright:
                aside += _ROOM_FOR_VALUES
            colour = colour_in_room(self._study, who, chosen)
            lettered = isinstance(colour, int)
            label = self._letters[who] if lettered else "Each expert"
            if lettered and (before := self._earlier.get(who)):
                shown.mark_earlier(chart, page, before, aside - 0.35 * step)
            shown.mark_judgements(chart, page, response, label, colour, aside, not lettered)

    def reach(self, chart: Chart) -> float:
        """How far from each question the outermost expert stands."""
        return max(map(abs, self._places(chart)[1]), default=0)

    def _places(self, chart: Chart) -> tuple[float, list[float]]:
        """The step from one expert to the next, and how far aside each is."""
        count = len(self.said)
        step = self.shown.spacing(chart, count + 2)
        offsets = (place - (count - 1) // 2 - 0.5 for place in range(count))
        return step, [step * (off + math.copysign(0.7, off)) for off in offsets]
