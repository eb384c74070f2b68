"""Finds the words that cannot be shown to be anything but a name.

No rule finds every nickname, or every way to write a name in another script. So beside an expert's
letter the burden is turned round: a word that could be a name stays only if something clears it.
"""

import re
from collections.abc import Iterator

from elicitor.study.names.finder import WORD, Finder, opens_a_sentence
from elicitor.study.names.readings import simplified
from elicitor.study.names.spellings import in_dictionary, is_also_given, is_ordinary, script_of, unspaced
from elicitor.study.names.unspaced import SPELLING
from elicitor.study.names.words import Find

#: No familiar form of a name has more letters.
_LONGEST_NICKNAME = 8
_LONGEST_WORD = 12
# What comes before a place or a thing, and seldom before a person.
_BEFORE_A_THING = re.compile(
    r"\b(?i:the|an?|in|on|at|near|off|across|around|en|au|aux|dans|nel|em) (?:[A-Z][\w'’]*[ -])*$"
)
_GERMAN = re.compile(r"\b(?:[Dd]er|[Dd]ie|[Dd]as|und|ist|sind|nicht|[Ee]ine?|mit|von|für)\b")
_ENGLISH = re.compile(r"\b(?:[Tt]he|and|of|that|is|are|for|with)\b")
# The "and", "the", "to" and "their" that Arabic and Hebrew join to a word.
_PREFIXES = re.compile("[وفוש]?[بلكسבלמכ]?(?:ال|ل|ה)?")
_SUFFIXES = ("ها", "هم", "ات", "ين", "ون", "ية", "ة", "ه", "ים", "ות", "ית", "ו", "ה", "")
# Vowel signs, which the lists leave out as most writers do.
_POINTS = re.compile("[\u0591-\u05c7\u064b-\u065f\u0640]")
# Such as Didn't and Jusqu'ici.
_ELIDED = re.compile(r"['’](?!s\b)\w")
_KOREAN_ENDINGS = (
    "이는을에다의고은가를들도어게나로지아과기면와만요며라서야여던니네죠으랑"
    "하한해할함했되된될됨돼됐었았였겠있없않적인일임성화자용별중률율값량수"
)
# A run of one kind of character. Hiragana is left to the search for readings, as it holds grammar.
_UNSPACED = re.compile("(?P<han>[一-鿿々]+)|[ァ-ヺー]+|[가-힣]+|[\u0e00-\u0e7f]+")


def uncleared(text: str, finder: Finder, finds: list[Find]) -> Iterator[tuple[int, int]]:
    """Where each such word starts and stops. `finds` are the `finder`'s in this text."""
    suspects = {find.start for find in finds}
    # German gives every noun a capital.
    german = len(_GERMAN.findall(text)) > len(_ENGLISH.findall(text))
    for match in WORD.finditer(text):
        word = match[0]
        if word.islower():
            continue
        if unspaced(word):
            for run in _UNSPACED.finditer(text, *match.span()):
                if finder.lacks(script_of(run[0])):
                    # A lone character is a word of its own, unless it also resembles a name.
                    yield from ((a, b) for a, b in _unknown_in(run) if b > a + 1 or a in suspects)
        elif word[0].isupper():
            if word[1:].islower() and not _clears_its_capital(match, finder, german=german):
                yield match.span()
        elif word == word.lower() and finder.lacks(script_of(word)) and not _is_known(word):
            yield match.span()


def _clears_its_capital(match: re.Match[str], finder: Finder, *, german: bool) -> bool:
    word, text, start = match[0], match.string, match.start()
    script = script_of(word)
    if len(word) > _LONGEST_NICKNAME and (german or not finder.lacks(script)):
        return True
    if script == "LATIN" and _BEFORE_A_THING.search(text, max(start - 40, 0), start):
        return True
    if not (_is_known(word) or _ELIDED.match(text, match.end())):
        return False
    return german or opens_a_sentence(text, start) or not finder.may_be_short_for_a_name(word)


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
    """What is left of a run of characters once ordinary words have covered all that they can."""
    text = run[0]
    # For each length of the run's start: the characters that its best reading leaves over.
    best: list[tuple[int, ...]] = [()]
    for stop in range(1, len(text) + 1):
        starts = range(max(stop - _LONGEST_WORD, 0), stop)
        covered = (best[at] for at in starts if _is_a_word(text[at:stop], inside=at > 0))
        best.append(min([*covered, (*best[-1], stop - 1)], key=len))
    if not run["han"]:
        # The run is one word, though in Korean a known ending may follow it.
        if best[-1]:
            korean = script_of(text) == "HANGUL"
            yield run.start(), run.start() + best[-1][-1] + 1 if korean else run.end()
        return
    marks = "".join("x" if at in best[-1] else " " for at in range(len(text)))
    for each in re.finditer("x+", marks):
        yield run.start() + each.start(), run.start() + each.end()


def _is_a_word(piece: str, *, inside: bool) -> bool:
    """Names are spelt with single characters too, so fewer of those count."""
    simple = simplified(piece)
    if len(piece) == 1 and inside and script_of(piece) == "HANGUL":
        return piece in _KOREAN_ENDINGS
    if len(piece) == 1 and simple in SPELLING:
        return False
    return is_ordinary(piece) or is_ordinary(simple)
