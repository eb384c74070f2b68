"""Which related quantities are in hand, what they imply now, and the ways to edit them."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from elicitor.errors import ElicitorError
from elicitor.gui.session import Session
from elicitor.gui.widgets.notice import Remedy
from elicitor.presentation.items.placing import unfinished
from elicitor.presentation.items.registry import AnyPresentation, present
from elicitor.presentation.items.related import Feedback
from elicitor.study.items import Judgement, Related, RelatedResponse, edits
from elicitor.study.items.derive import Derived, derive_shown
from elicitor.study.items.method import Page, RelatedQuestion
from elicitor.study.items.registry import AnyMethod, method_of
from elicitor.study.model import POOL, Slot
from elicitor.study.opinions import standing_opinions


class RelatedEditing:
    """What `prior.editing` is to a quantity. Views read their state here, after `update`."""

    related: Related
    response: RelatedResponse
    method: AnyMethod
    shown: AnyPresentation

    def __init__(self, session: Session) -> None:
        self.session = session
        self.related_id = session.item.id
        self.page_number = 0
        #: The key of the question that was last answered.
        self.focus: str | None = None
        #: Whether the questions are complete enough to be asked.
        self.ready = False
        self.derived: Derived | None = None
        self.feedback = Feedback(())
        #: Why nothing is derived.
        self.problem: ElicitorError | None = None

    def update(self) -> None:
        """The study must hold some related quantities."""
        study, slot = self.session.study, self.session.slot
        self.related = next((r for r in study.related if r.id == self.related_id), study.related[0])
        self.related_id = self.related.id
        self.response = self.related.response(slot.expert, slot.round)
        self.method = method_of(study, self.related, self.response)
        self.shown = present(self.method)
        self.ready, self.derived, self.problem = False, None, None
        self.feedback = Feedback(())
        try:
            self.method.check_setup()
            self.ready = True
            self.page_number = min(self.page_number, len(self.method.pages) - 1)
            self.derived = derive_shown(study, self.related, slot.expert, slot.round)
            self.feedback = self.shown.feedback(self.derived.prior, self.derived.response)
        except ElicitorError as error:
            self.problem = error

    @property
    def slot(self) -> Slot:
        return Slot(self.related_id, self.session.slot.expert, self.session.slot.round)

    @property
    def editable(self) -> bool:
        slot = self.session.slot
        return slot.expert != POOL and not self.session.study.round(slot.round).closed

    @property
    def page(self) -> Page:
        return self.method.pages[self.page_number]

    @property
    def prior(self) -> Any:
        return self.derived.prior if self.derived else None

    @property
    def pooled(self) -> list[RelatedResponse]:
        """The answers behind the pool, where that is what is shown."""
        slot = self.slot
        if not (self.derived and slot.expert == POOL):
            return []
        standing = standing_opinions(self.session.study, self.related, slot.round)
        return [self.related.response(who, each.response.round) for who, each in standing.items()]

    @property
    def unfinished(self) -> list[RelatedQuestion]:
        """The page's questions that still have something to be placed on the plot."""
        return unfinished(self.shown, self.response, self.page)

    def offer(self) -> tuple[str, Remedy | None]:
        """Why there is no prior, and a button's title and action if one click would give one."""
        if not (offer := self.method.offer(self.response)):
            return str(self.problem), None
        take = partial(self.judge, offer.judgements, what=offer.title)
        return f"{self.problem} {offer.text}".strip(), (offer.title, take)

    def judge(self, judgements: Sequence[Judgement], done: bool = True, what: str = "") -> None:
        self.focus = judgements[0].about
        study = edits.judge(self.session.editor.study, self.slot, judgements)
        what = what or f"Judge “{self.method.questions[self.focus].title}”"
        self.session.edit(study, what, done, self.slot)

    def edit_response(self, what: str, **changes: Any) -> None:
        self.session.edit_at(self.slot, what, **changes)

    def edit_setup(self, **changes: Any) -> None:
        before, title = _count(self.related), self.method.title
        study = edits.edit_setup(self.session.editor.study, self.related_id, **changes)
        self.session.commit(study, f"Change the {', '.join(changes)} of “{title}”")
        if lost := before - _count(self.related):
            self.session.notify(
                f"Judgements went with the questions removed: {lost}. Undo brings them back."
            )


def _count(related: Related) -> int:
    return sum(len(response.judgements) for response in related.responses)
