"""What the parts of `StudyBook` share: finding things by name, and checking text."""

from elicitor.errors import ElicitorError
from elicitor.study.editor import Editor
from elicitor.study.lookup import find_named
from elicitor.study.model import CONSENSUS, Item, Quantity, Round, Slot


class BaseBook(Editor):
    def _item(self, name: str | None) -> Item:
        """Single quantities come first, so that one alone need not be named."""
        for derived in self.study.derived:
            if name in (derived.name, derived.id):
                return self.study.quantity(derived.id)
        items = self.study.asked
        single = [q for q in items if isinstance(q, Quantity) and name in (None, q.name, q.id)]
        return find_named(single or (*items, *self.study.derived * bool(name)), name, "quantity")

    def _expert_id(self, name: str | None) -> str:
        return find_named(self.study.experts, name, "expert").id

    def _round(self, name: str | None) -> Round:
        rounds = self.study.rounds
        return rounds[-1] if name is None else find_named(rounds, name, "round")

    def _id_of(self, name: str, what: str) -> str:
        """`what` is "expert", "round" or "source"."""
        if what == "expert":
            return self._expert_id(name)
        return self._round(name).id if what == "round" else self._item(name).id

    def _slot(self, quantity: str | None, expert: str | None, round_: str | None) -> Slot:
        who = CONSENSUS if expert == CONSENSUS else self._expert_id(expert)
        return Slot(self._item(quantity).id, who, self._round(round_).id)


def checked_texts(**fields: object) -> dict[str, object]:
    for field, value in fields.items():
        if not isinstance(value, str):
            raise ElicitorError(f"The {field} must be text, but is {value!r:.40}.")
    return fields
