"""Every replacement and doubtful word in a study, for the facilitator to review and overrule."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from elicitor.study import anonymity
from elicitor.study.editor import Change
from elicitor.study.impersonal import impersonal
from elicitor.study.model import Study
from elicitor.study.names.mention import UNCHECKED, Mention
from elicitor.study.redaction import ruling
from elicitor.study.texts import Role, map_texts

_AROUND = 45


class NameInText(NamedTuple):
    """One mention, with the text that it is in and what that belongs to. No letter is given."""

    where: str
    text: str
    mention: Mention

    @property
    def words(self) -> str:
        return self.text[self.mention.start : self.mention.stop]

    @property
    def hidden(self) -> bool:
        return self.mention.hidden

    @property
    def in_context(self) -> str:
        """The mention as anonymous output has it, with a few words on each side."""
        start, stop = self.mention.start, self.mention.stop
        before, after = self.text[max(start - _AROUND, 0) : start], self.text[stop : stop + _AROUND]
        middle = self.mention.mark if self.hidden else self.words
        line = "…" * (start > _AROUND) + before + middle + after
        return " ".join(line.split()) + "…" * (len(self.text) > stop + _AROUND)


def names_in(study: Study, history: Sequence[Change] = ()) -> list[NameInText]:
    """In the study's order. A text that is repeated is listed once."""
    clean = anonymity.redactor(study, history=history)
    roster = tuple(replace(expert, name="") for expert in study.experts)
    rest = replace(study, quantities=(), related=(), experts=(), other_names="", hidden_words=())
    parts: list[tuple[str, object]] = [
        *((item.title, item) for item in study.items),
        ("The panel", roster),
        ("The study", rest),
        ("The history", impersonal(study, history)),
    ]
    found: dict[tuple[str, Mention], NameInText] = {}
    for where, part in parts:

        def look(text: str, role: Role, where: str = where) -> str:
            for mention in clean.mentions(text, role):
                found.setdefault((text, mention), NameInText(where, text, mention))
            return text

        map_texts(part, look)
    return list(found.values())


def to_enter(study: Study, found: Sequence[NameInText]) -> list[str]:
    """The names for want of which, in the script of some sentence, it is withheld whole."""
    clean = anonymity.redactor(study)
    withheld = (each.words for each in found if each.hidden and each.mention.why == UNCHECKED)
    return sorted({name for words in withheld for name in clean.not_entered_in(words)})


def rule(study: Study, found: NameInText, *, hidden: bool) -> Study:
    """Showing a name holds for that place alone. A ruling on other words holds everywhere."""
    if found.mention.usually:
        key = ruling(found.text, found.mention)
        return replace(study, shown_names=_listing(study.shown_names, key, not hidden))
    return replace(study, hidden_words=_listing(study.hidden_words, found.words, hidden))


def _listing(entries: tuple[str, ...], entry: str, listed: bool) -> tuple[str, ...]:
    return (*(each for each in entries if each != entry), *[entry] * listed)
