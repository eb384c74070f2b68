"""A study as its report sees it, with each result worked out once."""

from collections.abc import Collection, Sequence
from datetime import UTC, datetime
from functools import cached_property
from typing import NamedTuple

from elicitor.errors import ElicitorError
from elicitor.presentation.sample_size import Worth, worth_of
from elicitor.study import anonymity
from elicitor.study.conduct import Conduct
from elicitor.study.derive import FinalPrior, final_prior
from elicitor.study.editor import LAPSED, Change
from elicitor.study.impersonal import removed_experts
from elicitor.study.items.base import Opinion
from elicitor.study.model import AnyResponse, Item, Quantity, Slot, Study
from elicitor.study.opinions import standing_opinions
from elicitor.study.rules import REWORDED

#: With more responses than this, each one's own fit is given in the workbook alone.
MOST_RESPONSES = 2500


class Result(NamedTuple):
    """An item's final prior, or why it has none."""

    final: FinalPrior | None
    problem: str
    #: The latest finished answer of each expert, in the order of `Findings.called`.
    opinions: dict[str, Opinion]
    worth: Worth | None = None

    def faulty(self, item: Item) -> list[str]:
        """The experts whose answers would be pooled if they had a prior."""
        pooled = (who for who in self.opinions if who not in item.pooling.left_out)
        return [who for who in pooled if self.opinions[who].prior is None]


class Findings:
    """Names go here, before anything is written, so that no section can let one slip."""

    def __init__(self, study: Study, history: Sequence[Change], *, named: bool) -> None:
        self.named, self._source = named, (study, history)
        self.study = study if named else anonymity.anonymise(study, history)
        self.called = anonymity.names(self.study)
        self.conduct: Conduct = anonymity.conduct_of(self.study)
        self.changes = len(history)
        self.days = sorted({moment(change.time, "%Y-%m-%d") for change in history})
        #: What experts were asked, and then the analyst's priors.
        self.items: list[Item] = [
            *self.study.in_use,
            *(self.study.quantity(each.id) for each in study.derived),
        ]
        self.large = sum(len(item.responses) for item in study.items) > MOST_RESPONSES
        #: Every study begins with one blank expert, who is nobody until named or heard from.
        self.has_panel = any(each.name for each in self._source[0].experts) or any(
            not response.blank for item in study.items for response in item.responses
        )
        self._results: dict[str, Result] = {}

    @cached_property
    def history(self) -> Sequence[Change]:
        return self._source[1] if self.named else anonymity.anonymise_history(*self._source)

    def result(self, item: Item) -> Result:
        if item.id not in self._results:
            standing = standing_opinions(self.study, item)
            opinions = {who: standing[who] for who in self.called if who in standing}
            try:
                final = final_prior(self.study, item)
            except ElicitorError as error:
                self._results[item.id] = Result(None, str(error), opinions)
            else:
                size = worth_of(item, final.prior) if isinstance(item, Quantity) else None
                self._results[item.id] = Result(final, "", opinions, size)
        return self._results[item.id]

    def acceptance(self, item: Item, response: AnyResponse) -> str:
        """Under letters, only the day by which all in that round had accepted is known."""
        if accepted := response.accepted:
            return moment(accepted.time) if self.named else moment(accepted.time, "By %Y-%m-%d")
        return "Lapsed" if self.lapsed(item, response) else "Not yet"

    def lapsed(self, item: Item, response: AnyResponse) -> bool:
        """Whether its prior was accepted until the question changed."""
        stands = response.stored is not None and not response.accepted
        return stands and Slot(item.id, response.expert, response.round) in self._reworded

    @cached_property
    def _reworded(self) -> set[Slot]:
        study, history = self._source
        slots = {each.slot for each in history if each.slot and each.what == LAPSED + REWORDED}
        return slots if self.named else {anonymity.anonymous_slot(study, each) for each in slots}

    @cached_property
    def removed(self) -> int:
        """How many experts were removed along with their answers."""
        study, history = self._source
        lost: dict[str, bool] = {}
        for change in history if (gone := removed_experts(study, history)) else ():
            own = [each for each in change.differences if len(each.of) == 3]
            # Merging two experts gives to one what it takes from the other.
            lost |= dict.fromkeys((each.of[1] for each in own), not any(each.new for each in own))
            if change.slot and not change.differences:
                lost[change.slot.expert] = True
        return sum(lost.get(id_, False) for id_ in gone)

    def listed(self, experts: Collection[str]) -> str:
        """What those with these ids are called, in the report's order."""
        return ", ".join(name for id_, name in self.called.items() if id_ in experts)


def moment(time: datetime, pattern: str = "%Y-%m-%d %H:%M UTC") -> str:
    return format(time.astimezone(UTC) if time.tzinfo else time, pattern)
