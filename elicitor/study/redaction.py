"""Marks the names out of a text, as the rules and the facilitator have decided."""

import hashlib
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from elicitor.study.names.mention import UNCHECKED, UNCLEARED, Mention
from elicitor.study.texts import Role

if TYPE_CHECKING:
    from elicitor.study.names.rules import Rules


def ruling(text: str, mention: Mention) -> str:
    """The key under which a study stores that a mention is to be shown. It holds no name.

    It stands for one place, or for every place of a word that was merely unknown.
    """
    start, stop = mention.start, mention.stop
    place = text[start:stop] if mention.mark == UNCLEARED else f"{start}:{stop}:{text}"
    return hashlib.sha256(place.encode(errors="replace")).hexdigest()[:16]


class Redactor:
    """Called with a text and its role, it gives the text without `names`.

    `questions` are the study's, whose phrases stay wherever they are quoted. `shown` holds the
    `ruling` of each replacement that was overruled, and `hidden` the doubtful words that go too.
    The `facilitator` keeps a name that only resembles an expert's. The `background`, such as the
    evidence, clears the places, drugs and other unusual words that experts take up from it.
    `others` are further names to take out, which belong to no letter.
    """

    def __init__(
        self,
        names: Iterable[str],
        questions: Iterable[str] = (),
        shown: Iterable[str] = (),
        hidden: Iterable[str] = (),
        facilitator: str = "",
        background: Iterable[str] = (),
        others: Iterable[str] = (),
    ) -> None:
        self._others = tuple(name for name in others if name.strip())
        self._names = tuple(name for name in names if name.strip())
        self._questions = "\n".join(questions)
        self._facilitator, self._background = facilitator, "\n".join(background)
        self._shown, self._hidden = frozenset(shown), frozenset(hidden)
        self.mentions = lru_cache(maxsize=16_384)(self._mentions)

    def __call__(self, text: str, role: Role = Role.TEXT) -> str:
        pieces, end = [], 0
        for mention in self.mentions(text, role):
            if mention.hidden:
                pieces += [text[end : mention.start], mention.mark]
                end = mention.stop
        return "".join([*pieces, text[end:]]) if pieces else text

    def asked(self, text: str) -> str:
        """For a question's name, units or definition."""
        return self(text, Role.ASKED)

    def returned(self, text: str, role: Role) -> str:
        """For an expert's own words, which go back to them with every unusual word."""
        return self(text, Role.PROFILE if role is Role.SAID else role)

    def holds_a_name(self, text: str, role: Role) -> bool:
        """Whether one of the names is found in it, whatever else might be withheld."""
        own = Role.TEXT if role in (Role.SAID, Role.PROFILE) else role
        return any(each.hidden and each.mark != UNCLEARED for each in self.mentions(text, own))

    def not_entered_in(self, passage: str) -> list[str]:
        """The names that would have to be entered in the script of `passage` for it to be shown."""
        return [self._names[each] for each in self._rules.lacking(passage)]

    def _mentions(self, text: str, role: Role) -> tuple[Mention, ...]:
        """In order, and without overlaps, except within a sentence that has been let through."""
        if role in (Role.KEY, Role.EXPERT) or not (self._names or self._others):
            return ()
        kept: list[Mention] = []
        end = 0
        for each in self._rules.mentions(text, role):
            if each.start >= end or (each.hidden and each.stop > end):
                kept.append(last := self._overruled(text, each, max(each.start, end)))
                if last.hidden or last.why != UNCHECKED:
                    end = last.stop
        return tuple(kept)

    def _overruled(self, text: str, mention: Mention, start: int) -> Mention:
        mention = mention._replace(start=start)
        if mention.usually:
            return mention._replace(hidden=ruling(text, mention) not in self._shown)
        return mention._replace(hidden=text[mention.start : mention.stop] in self._hidden)

    @cached_property
    def _rules(self) -> "Rules":
        """They take a tenth of a second to load, so launch does not wait for them."""
        from elicitor.study.names.rules import Rules

        return Rules(
            self._names,
            self._others,
            self._questions,
            self._hidden,
            self._facilitator,
            self._background,
        )
