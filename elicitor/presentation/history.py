"""The history's lines in words."""

from contextlib import suppress
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple

import msgspec

from elicitor.errors import ElicitorError
from elicitor.numerals import capitalised, exact
from elicitor.presentation.field_words import entry_words, field_words
from elicitor.study import anonymity
from elicitor.study.differences import Difference
from elicitor.study.editor import Change
from elicitor.study.formula_names import Names
from elicitor.study.items import Judgement, Related, RelatedResponse
from elicitor.study.items.registry import method_of
from elicitor.study.model import Item, Slot, Study
from elicitor.study.protocol import hidden
from elicitor.study.recipes.formula import Tokens
from elicitor.study.texts import Role


class Line(NamedTuple):
    """One value that a change altered. `old` is empty if there was none, or it is not known."""

    what: str
    old: str
    new: str

    @property
    def sentence(self) -> str:
        if self.old and self.new:
            return f"{self.what}: {self.old} → {self.new}"
        return f"{self.what}: {self.new}" if self.new else f"{self.what} removed: {self.old}"


class Narrator:
    """Puts the changes to one study into words, with experts called as that study calls them."""

    def __init__(self, study: Study) -> None:
        self._study = study
        self._items = {each.id: each for each in study.items_and_derived}
        self._experts = anonymity.names(study)
        self._rounds = {each.id: each.title for each in study.rounds}
        titles = {id_: each.title for id_, each in self._items.items()}
        titles |= {each.id: each.name or "The trial" for each in study.trials}
        titles |= {each.id: each.name for each in study.survival}
        titles |= {arm.id: arm.name for each in study.survival for arm in each.arms}
        self._subjects = titles
        self._titles = self._rounds | self._experts | titles

    def parts(self, slot: Slot) -> tuple[str, str, str]:
        """What to call its item, its expert and its round."""
        item = self._items.get(slot.quantity)
        return (
            item.title if item else "A removed quantity",
            self._experts.get(slot.expert, "A removed expert"),
            self._rounds.get(slot.round, "a removed round"),
        )

    def place(self, slot: Slot) -> str:
        return "{}\n{}, {}".format(*self.parts(slot))

    def lines(self, change: Change, named: str = "") -> list[Line]:
        """A line for each of its `differences`, in their order, and then for any reply.

        A title that has been `named` already is not repeated.
        """
        if change.differences:
            lines = [self._line(each, change.slot, named) for each in change.differences]
        else:
            # Release 0.1.0 kept only the new values.
            item = self._items.get(change.slot.quantity) if change.slot else None
            said = _in_words(self._study, item, change.judgements)
            said += change.answer.describe(getattr(item, "units", "")) if change.answer else []
            news = {
                "Answer": "; ".join(said),
                "Reason": change.reason,
                "Accepted prior": change.accepted,
            }
            lines = [Line(what, "", new) for what, new in news.items() if new]
        return lines + ([Line("Reply", "", change.reply)] if change.reply else [])

    def row(self, change: Change) -> tuple[str, ...]:
        """For the window: when, who, the item, the round, the change and any values not private."""
        time = f"{change.time.astimezone():%Y-%m-%d %H:%M:%S}"
        item, who, round_ = self.parts(change.slot) if change.slot else ("", "", "")
        item = item or self._subject(change)
        return time, who, item, round_, change.what, "  ·  ".join(self.sentences(change))

    def sentences(self, change: Change) -> list[str]:
        """The values in `row`. They do not repeat the name of the item that it gives."""
        slots = [change.slot, *(Slot(*each.of) for each in change.differences if len(each.of) == 3)]
        named = self.parts(change.slot)[0] if change.slot else self._subject(change)
        said = [line.sentence for line in self.lines(change, named)]
        if said and any(map(self._is_private, filter(None, slots))):
            return ["Hidden until revealed"]
        return said

    def _subject(self, change: Change) -> str:
        """The title of the one item, design or analysis that a change is about, if there is one."""
        owners = {each.of[0] if each.of else "" for each in change.differences}
        return self._subjects.get(owners.pop(), "") if len(owners) == 1 else ""

    def _is_private(self, slot: Slot) -> bool:
        known = slot.round in self._rounds and any(slot.quantity == x.id for x in self._study.items)
        return known and hidden(self._study, slot.quantity, slot.round)

    def _line(self, difference: Difference, slot: Slot | None, named: str) -> Line:
        path, of = difference.path, difference.of
        # A design or an analysis goes by its own name, but data have "trials" too.
        fields = path[1:] if path[0] in ("trials", "survival") else path
        what = ", ".join(field_words(fields)) or path[-1]
        what += entry_words(path, difference.entry)
        if len(of) == 3:
            whose = "" if slot == Slot(*of) else "{} ({}, {})".format(*self.parts(Slot(*of)))
        else:
            whose = self._titles.get(of[0], "Since removed") if of else ""
        old, new = (self._value(difference, texts) for texts in (difference.old, difference.new))
        if whose == named or (whose == new and path[-1] == "name"):
            whose = ""
        return Line(f"{whose}, {what}" if whose else capitalised(what), old, new)

    def _value(self, difference: Difference, texts: tuple[str, ...]) -> str:
        if difference.path[-1] == "judgements" and len(difference.of) == 3:
            return self._judgements(difference.of[0], texts)
        if difference.path[-1] == "formula":
            return "; ".join(map(self._formula, texts))
        if difference.path[-1] in ("weights", "parts"):
            pairs = zip_longest(texts[::2], texts[1::2], fillvalue="")
            return "; ".join(f"{self._titles.get(id_, id_)} {w}".strip() for id_, w in pairs)
        if difference.path[-1] == "shown_names":
            return str(len(texts))
        is_prose = difference.role in (Role.SAID, Role.PROFILE, Role.ASKED, Role.EVIDENCE)
        return ", ".join(texts if is_prose else (self._titles.get(text, text) for text in texts))

    @cached_property
    def _names(self) -> Names:
        return Names(self._study)

    def _formula(self, text: str) -> str:
        with suppress(msgspec.DecodeError):
            return self._names.spell(msgspec.json.decode(text, type=Tokens))
        return text

    def _judgements(self, item_id: str, texts: tuple[str, ...]) -> str:
        with suppress(msgspec.DecodeError):
            judgements = tuple(msgspec.json.decode(text, type=Judgement) for text in texts)
            words = _in_words(self._study, self._items.get(item_id), judgements)
            bare = ([*each.values, *filter(None, [each.probability])] for each in judgements)
            return "; ".join(words or (", ".join(map(exact, numbers)) for numbers in bare))
        return "; ".join(texts)


def _in_words(study: Study, item: Item | None, judgements: tuple[Judgement, ...]) -> list[str]:
    """None is an item that has been removed."""
    if judgements and isinstance(item, Related):
        with suppress(ElicitorError):  # The questions may have been changed since.
            return method_of(study, item).words(RelatedResponse("", "", judgements))
    return []
