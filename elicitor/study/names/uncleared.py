"""Finds the words that cannot be shown to be anything but a name.

No rule finds every nickname, or every way to write a name in another script. So beside an expert's
letter the burden is turned round: a word that could be a name stays only if something clears it.
"""

import re
from collections.abc import Iterator

from elicitor.study.names.by_ear import Ear
from elicitor.study.names.finder import Finder, opens_a_sentence, words_in
from elicitor.study.names.nicknames import is_given_name
from elicitor.study.names.spellings import (
    everyday,
    in_dictionary,
    is_also_given,
    is_common,
    is_frequent,
    is_ordinary,
    is_proper,
    script_of,
)
from elicitor.study.names.words import Find

#: No familiar form of a name has more letters.
_LONGEST_NICKNAME = 8
_IN_KATAKANA = re.compile("(?<![ァ-ヺー])[ァ-ヺ][ァ-ヺー]{1,3}(?![ァ-ヺー])")
# What goes with a place or a thing, and seldom with a person.
_BEFORE_A_THING = re.compile(
    r"\b(?i:the|an?|in|on|at|near|off|across|around|en|au|aux|dans|nel|em) (?:[A-Z][\w'’]*[ -])*$"
)
_AFTER_A_THING = re.compile(
    r"(?:-[A-Z]\w+)?(?:['’]s)? (?:disease|syndrome|virus|test|curve|model|score|scale|index|"
    r"criteria|trial|cohort|registry|island|river|year|spp?\b)"
)
_SPECIES = re.compile(r" ([a-z]{4,}(?:a|us|um|is|ae|ii))\b")
# How drugs, germs and abstract nouns end.
_TECHNICAL = re.compile(
    r"(?:[mn]ib|mab|vir|[cx]in|ole|ide|bacter|coccus|virus|[io]tis|osis|ity|ities|ing|ions?|"
    r"ments?|ness|ical|ally|ed|ung(?:en)?|[hk]eit|raten?)$"
)
_BESIDE_A_FIGURE = re.compile(r"\d|\b(?i:the|an?|in|its|their) (?:\w+ )?$")
_AFTER_LOWER_CASE = re.compile(r"(?<!\w)[a-z]+,? $")
_CONTINUED = re.compile(r"\.? ?\d|[ -][A-Z]")
_POSSESSIVE = re.compile(r"['’]s\b")
_GERMAN = re.compile(r"\b(?:[Dd]er|[Dd]ie|[Dd]as|und|ist|sind|nicht|[Ee]ine?|mit|von|für)\b")
_ENGLISH = re.compile(r"\b(?:[Tt]he|and|of|that|is|are|for|with)\b")
# Such as Didn't and Jusqu'ici.
_ELIDED = re.compile(r"['’](?!s\b)\w")


def uncleared(text: str, finder: Finder, finds: list[Find]) -> Iterator[tuple[int, int]]:
    """Where each such word starts and stops. `finds` are the `finder`'s in this text."""
    yield from ((each.start, each.stop) for each in finds if _is_not_explained(text, each))
    yield from (each.span() for each in _IN_KATAKANA.finditer(text) if not is_ordinary(each[0]))
    suspects = {find.start for find in finds}
    # German gives every noun a capital.
    german = len(_GERMAN.findall(text)) > len(_ENGLISH.findall(text))
    for match in words_in(text):
        word = match[0]
        # In Latin letters, a further capital marks a term such as HbA1c.
        if word[0].isupper() and (word[1:].islower() or not (word.isascii() or word.isupper())):
            explained = german or opens_a_sentence(text, match.start())
            stray = word.isascii() and _stands_alone(match)
            if not _is_cleared(match, finder, explained, stray or match.start() in suspects):
                yield match.span()


def _stands_alone(match: re.Match[str]) -> bool:
    """Amid words in lower case, and so no part of a title or of a label such as Table 2."""
    text, (start, stop) = match.string, match.span()
    before = _AFTER_LOWER_CASE.search(text, max(start - 24, 0), start)
    return before is not None and not _CONTINUED.match(text, stop)


def _is_not_explained(text: str, find: Find) -> bool:
    """For what may be a mistyped name and is a rare word, or may be initials and is a term."""
    word = text[find.start : find.stop]
    if find.kind == "slight" and word.isascii() and word.islower():
        return not (is_common(word) or everyday(word) or is_frequent(word))
    if find.kind == "doubtful" and word.isupper() and len(word) > 1:
        before, after = text[max(find.start - 16, 0) : find.start], text[find.stop : find.stop + 12]
        return not (_BESIDE_A_FIGURE.search(before) or re.search(r"\d", after))
    return False


def _is_cleared(match: re.Match[str], finder: Finder, explained: bool, odd: bool) -> bool:
    """For a word with a capital, which its place may have `explained`.

    If not, being a word too is not enough for one that is like a name, or is `odd` here.
    """
    word, text, (start, stop) = match[0], match.string, match.span()
    latin, lacking = script_of(word) == "LATIN", finder.lacks(script_of(word))
    if len(word) > _LONGEST_NICKNAME and (not lacking or _TECHNICAL.search(word)):
        return True
    if latin and (is_proper(word) or _is_a_thing(text, start, stop)):
        return True
    if explained:
        usual = is_frequent(word) or is_common(word.lower())
        suspect = lacking and not usual and finder.may_be_spelt(word, Ear.CLOSE)
    else:
        foreign = lacking and (not latin or finder.may_be_spelt(word, Ear.ROUGH))
        suspect = odd or foreign or is_given_name(word) or finder.may_be_short_for_a_name(word)
    return not suspect and (_ELIDED.match(text, stop) is not None or _is_known(word))


def _is_a_thing(text: str, start: int, stop: int) -> bool:
    if _AFTER_A_THING.match(text, stop):
        return True
    if _BEFORE_A_THING.search(text, max(start - 40, 0), start):
        return not _POSSESSIVE.match(text, stop) or _is_known(text[start:stop])
    return (species := _SPECIES.match(text, stop)) is not None and not _is_known(species[1])


def _is_known(word: str) -> bool:
    lower = word.lower()
    return is_ordinary(word) or (
        word.isascii() and in_dictionary(lower) and not is_also_given(lower)
    )
