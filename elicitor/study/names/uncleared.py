"""Finds the words that cannot be shown to be anything but a name.

No rule finds every nickname, or every way to write a name in another script. So beside an expert's
letter the burden is turned round: a word that could be a name stays only if something clears it.
"""

import re
from collections.abc import Iterator

from elicitor.study.names.finder import WORD, Finder, opens_a_sentence
from elicitor.study.names.readings import simplified
from elicitor.study.names.spellings import (
    in_dictionary,
    is_also_given,
    is_ordinary,
    is_proper,
    script_of,
)
from elicitor.study.names.unspaced import SPELLING
from elicitor.study.names.words import Find

#: No familiar form of a name has more letters.
_LONGEST_NICKNAME = 8
_LONGEST_WORD = 12
# What goes with a place or a thing, and seldom with a person.
_BEFORE_A_THING = re.compile(
    r"\b(?i:the|an?|in|on|at|near|off|across|around|en|au|aux|dans|nel|em) (?:[A-Z][\w'’]*[ -])*$"
)
_AFTER_A_THING = re.compile(
    r"(?:-[A-Z]\w+)?(?:['’]s)? (?:disease|syndrome|virus|test|curve|model|score|scale|index|"
    r"criteria|trial|cohort|registry|island|river|year|spp?\b)"
)
_SPECIES = re.compile(r" ([a-z]{4,}(?:a|us|um|is|ae|ii))\b")
_GERMAN = re.compile(r"\b(?:[Dd]er|[Dd]ie|[Dd]as|und|ist|sind|nicht|[Ee]ine?|mit|von|für)\b")
_ENGLISH = re.compile(r"\b(?:[Tt]he|and|of|that|is|are|for|with)\b")
# Such as Didn't and Jusqu'ici.
_ELIDED = re.compile(r"['’](?!s\b)\w")
# The "and", "the", "to" and "their" that Arabic and Hebrew join to a word.
_PREFIXES = re.compile("[وفוש]?[بلكسבלמכ]?(?:ال|ل|ה)?")
_SUFFIXES = ("ها", "هم", "ات", "ين", "ون", "ية", "ة", "ه", "ים", "ות", "ית", "ו", "ה", "")
# Vowel signs, which the lists leave out as most writers do.
_POINTS = re.compile("[\u0591-\u05c7\u064b-\u065f\u0640]")
_KOREAN_PARTICLES = "이는을에의은가를도게로과와만랑"
_KOREAN_ENDINGS = _KOREAN_PARTICLES + (
    "다고들어나지아기면요며라서야여던니네죠으"
    "하한해할함했되된될됨돼됐었았였겠있없않적인일임성화자용별중률율값량수"
)
_RUN = re.compile("(?P<han>[一-鿿々]+)|[ァ-ヺー]+|[가-힣]+|[\u0e00-\u0e7f]+|[ぁ-ゖ]+")


def uncleared(text: str, finder: Finder, finds: list[Find]) -> Iterator[tuple[int, int]]:
    """Where each such word starts and stops. `finds` are the `finder`'s in this text."""
    suspects = {find.start for find in finds}
    # German gives every noun a capital.
    german = len(_GERMAN.findall(text)) > len(_ENGLISH.findall(text))
    for match in WORD.finditer(text):
        word = match[0]
        if word.islower():
            continue
        if word[0].isupper():
            explained = german or opens_a_sentence(text, match.start())
            suspect = not explained and (
                match.start() in suspects or finder.may_be_short_for_a_name(word)
            )
            if word[1:].islower() and not _is_cleared(match, finder, suspect):
                yield match.span()
        elif runs := list(_RUN.finditer(text, *match.span())):
            for run in runs:
                # A lone character is a word of its own, unless it also resembles a name.
                unknown = _unknown_in(run) if finder.lacks(script_of(run[0])) else ()
                yield from ((a, b) for a, b in unknown if b > a + 1 or a in suspects)
        elif word == word.lower() and finder.lacks(script_of(word)) and not _is_known(word):
            yield match.span()


def _is_cleared(match: re.Match[str], finder: Finder, suspect: bool) -> bool:
    """For a word with a capital. If it is `suspect`, being an ordinary word too is not enough."""
    word, text, (start, stop) = match[0], match.string, match.span()
    script = script_of(word)
    if len(word) > _LONGEST_NICKNAME and (script == "LATIN" or not finder.lacks(script)):
        return True
    if script == "LATIN" and (is_proper(word) or _is_a_thing(text, start, stop)):
        return True
    return not suspect and (_ELIDED.match(text, stop) is not None or _is_known(word))


def _is_a_thing(text: str, start: int, stop: int) -> bool:
    if _BEFORE_A_THING.search(text, max(start - 40, 0), start) or _AFTER_A_THING.match(text, stop):
        return True
    return (species := _SPECIES.match(text, stop)) is not None and not _is_known(species[1])


def _is_known(word: str) -> bool:
    if len(word) < 2 or is_ordinary(word):
        return True
    if word.isascii():
        return in_dictionary(word.lower()) and not is_also_given(word.lower())
    word = _POINTS.sub("", word)
    starts = (at for at in range(5) if _PREFIXES.fullmatch(word, 0, at))
    stems = (word[at:].removesuffix(suffix) for at in starts for suffix in _SUFFIXES)
    return any(is_ordinary(stem) for stem in stems if len(stem) > 3 or stem == word)


def _unknown_in(run: re.Match[str]) -> Iterator[tuple[int, int]]:
    """The parts of a run of one script that no ordinary word covers."""
    text, first = run[0], run.start()
    if script_of(text) == "HIRAGANA":
        return  # It holds the grammar, and a name in it is found by its reading.
    left = ["x"] * len(text)
    for start in range(len(text)):
        for stop in range(start + 1, min(start + _LONGEST_WORD, len(text)) + 1):
            if _is_a_word(text[start:stop], inside=start > 0):
                left[start:stop] = " " * (stop - start)
    spans = [each.span() for each in re.finditer("x+", "".join(left))]
    if spans and not run["han"]:
        # The run is one word, though in Korean a particle may follow it.
        spans = [(0, max(len(text.rstrip(_KOREAN_PARTICLES)), spans[-1][1]))]
    yield from ((first + start, first + stop) for start, stop in spans)


def _is_a_word(piece: str, *, inside: bool) -> bool:
    """Names are spelt with single characters too, so fewer of those count."""
    simple = simplified(piece)
    if len(piece) == 1 and inside and script_of(piece) == "HANGUL":
        return piece in _KOREAN_ENDINGS
    if len(piece) == 1 and simple in SPELLING:
        return False
    return is_ordinary(piece) or is_ordinary(simple)
