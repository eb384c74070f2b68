"""The one path that every edit takes: undo, the history and autosave all hang on it."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any, NamedTuple

from elicitor.fitting.answers import Answer
from elicitor.study.dependencies import check_dependencies
from elicitor.study.differences import Difference, differences
from elicitor.study.integrity import check_sizes
from elicitor.study.items import Judgement
from elicitor.study.items.records import Time
from elicitor.study.letters import deal
from elicitor.study.model import Slot, Study
from elicitor.study.record import Record
from elicitor.study.rules import check_frozen, keep_wordings, lapse_acceptances

#: How a line of the history begins if an acceptance lapsed, or an absent expert took the step.
LAPSED, BY_QUESTIONNAIRE = "Acceptance lapsed: ", "By questionnaire: "


class Change(Record, frozen=True):
    """One line of the history. `slot` says whose response changed, so `what` names nobody."""

    time: Time
    what: str
    slot: Slot | None = None
    #: The new answer, the new reason and the prior newly accepted, where the change made one.
    answer: Answer | None = None
    reason: str | None = None
    accepted: str | None = None
    #: The new judgements, where the slot is that of related quantities.
    judgements: tuple[Judgement, ...] = ()
    #: What the expert replied to a check or a practice question.
    reply: str | None = None
    #: Each value that changed, before and after.
    differences: tuple[Difference, ...] = ()


class _Step(NamedTuple):
    study: Study
    change: Change


def now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


class Editor:
    """A study being edited. Undo restores the study; the history only ever grows."""

    def __init__(self, study: Study, history: Iterable[Change] = ()) -> None:
        self.study = study
        self.history = list(history)
        self._done: list[_Step] = []
        self._undone: list[_Step] = []

    @property
    def next_undo(self) -> Change | None:
        return self._done[-1].change if self._done else None

    @property
    def next_redo(self) -> Change | None:
        return self._undone[-1].change if self._undone else None

    def commit(self, study: Study, what: str, slot: Slot | None = None) -> None:
        """Make `study` the present one, unless that would change a closed round."""
        if study == self.study:
            return
        check_sizes(study)
        check_dependencies(study, self.study)
        check_frozen(self.study, study)
        study, lapsed = lapse_acceptances(self.study, keep_wordings(self.study, study))
        if study.experts != self.study.experts:
            study = deal(self.study, study)
        self._done.append(_Step(self.study, self._record(study, what, slot)))
        self.history += [Change(now(), f"{LAPSED}{why}", s) for s, why in lapsed]
        self._undone.clear()
        self.study = study

    def note(self, what: str, slot: Slot | None = None, reply: str | None = None) -> None:
        """Add to the history something that happened but changed nothing."""
        self.history.append(Change(now(), what, slot, reply=reply))

    def undo(self) -> None:
        self._move(self._done, self._undone, "Undo")

    def redo(self) -> None:
        self._move(self._undone, self._done, "Redo")

    def _move(self, source: list[_Step], target: list[_Step], verb: str) -> None:
        if source:
            study, change = source.pop()
            target.append(_Step(self.study, change))
            self._record(study, f"{verb}: {change.what}", change.slot)
            self.study = study

    def _record(self, study: Study, what: str, slot: Slot | None) -> Change:
        news = _news(self.study, study, slot) if slot else {}
        change = Change(now(), what, slot, differences=differences(self.study, study), **news)
        self.history.append(change)
        return change


def _news(before: Study, after: Study, slot: Slot) -> dict[str, Any]:
    """What the response in `slot` now says that it did not."""
    if not (new := _response(after, slot)):
        return {}
    old = _response(before, slot) or type(new)(slot.expert, slot.round)
    return {
        "reason": None if new.reason == old.reason else new.reason,
        "accepted": new.accepted.prior if new.accepted and not old.accepted else None,
        **new.news_since(old),
    }


def _response(study: Study, slot: Slot) -> Any:
    known = any(item.id == slot.quantity for item in study.items)
    return study.item_response(slot) if known else None
