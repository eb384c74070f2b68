"""Marks the names out of a text, as the rules and the facilitator have decided."""

import hashlib
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from elicitor.study.names.mention import UNCLEARED, Mention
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
    """

    def __init__(
        self,
        names: Iterable[str],
        questions: Iterable[str] = (),
        shown: Iterable[str] = (),
        hidden: Iterable[str] = (),
        facilitator: str = "",
        background: Iterable[str] = (),
    ) -> None:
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

    def _mentions(self, text: str, role: Role) -> tuple[Mention, ...]:
        """In order, and without overlaps."""
        if role in (Role.KEY, Role.EXPERT) or not self._names:
            return ()
        kept: list[Mention] = []
        for each in self._rules.mentions(text, role):
            if not kept or each.start >= kept[-1].stop:
                kept.append(self._overruled(text, each))
            elif each.hidden and each.stop > kept[-1].stop:
                kept.append(self._overruled(text, each._replace(start=kept[-1].stop)))
        return tuple(kept)

    def _overruled(self, text: str, mention: Mention) -> Mention:
        if mention.usually:
            return mention._replace(hidden=ruling(text, mention) not in self._shown)
        return mention._replace(hidden=text[mention.start : mention.stop] in self._hidden)

    @cached_property
    def _rules(self) -> "Rules":
        """They take a tenth of a second to load, so launch does not wait for them."""
        from elicitor.study.names.rules import Rules

        return Rules(
            self._names, self._questions, self._hidden, self._facilitator, self._background
        )
