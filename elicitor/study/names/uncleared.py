"""Finds the words that cannot be shown to be anything but a name.

No rule finds every nickname, or every way to write a name in another script. So beside an expert's
letter the burden is turned round: a word that could be a name stays only if something clears it.
"""

import re
from collections.abc import Iterator

from elicitor.study.names.by_ear import Ear
from elicitor.study.names.finder import WORD, Finder, opens_a_sentence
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
_CAPITALISED = re.compile("(?<![A-Za-z])[A-Z][a-z]+(?![A-Za-z])")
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
    for match in (_CAPITALISED if text.isascii() else WORD).finditer(text):
        if (word := match[0])[0].isupper() and word[1:].islower():
            explained = german or opens_a_sentence(text, match.start())
            if not _is_cleared(match, finder, explained, match.start() in suspects):
                yield match.span()


def _is_not_explained(text: str, find: Find) -> bool:
    """For what may be a mistyped name and is a rare word, or may be initials and is a term."""
    word = text[find.start : find.stop]
    if find.kind == "slight" and word.isascii() and word.islower():
        return not (is_common(word) or everyday(word) or is_frequent(word))
    if find.kind == "doubtful" and word.isupper() and len(word) > 1:
        before, after = text[max(find.start - 16, 0) : find.start], text[find.stop : find.stop + 12]
        return not (_BESIDE_A_FIGURE.search(before) or re.search(r"\d", after))
    return False


def _is_cleared(match: re.Match[str], finder: Finder, explained: bool, found: bool) -> bool:
    """For a word with a capital, which its place may have `explained`.

    If not, and it is like a name or the finder has `found` it, being a word too is not enough.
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
        suspect = found or foreign or finder.may_be_short_for_a_name(word)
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
