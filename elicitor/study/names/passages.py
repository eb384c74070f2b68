"""Finds the sentences that could hide a name, in scripts that have no capital to mark one.

There a name that was entered in another script looks like any other word, and is often spelt with
ordinary ones. So one word that is unknown, or that sounds like a name, withholds its sentence.
"""

import re
from collections.abc import Callable, Iterator
from itertools import compress, pairwise, starmap

from elicitor.study.names.by_ear import Ear
from elicitor.study.names.finder import WORD, Finder
from elicitor.study.names.readings import simplified
from elicitor.study.names.spellings import (
    is_caseless,
    is_frequent,
    is_ordinary,
    script_of,
    unspaced,
)
from elicitor.study.names.unspaced import SPELT, stretches

#: Whether the study's own questions or evidence have a word.
Known = Callable[[str], bool]

_SENTENCE = re.compile(r"(?:[^.!?。！？؟।\n]|\.(?=\w))+")
_LONGEST_WORD, _LONGEST_NAME = 12, 6
# The "and", "the", "to" and "their" that Arabic and Hebrew join to a word.
_PREFIXES = re.compile("[وفוש]?[بلكسבלמכ]?(?:ال|ل|ה)?")
_SUFFIXES = ("ها", "هم", "ات", "ين", "ون", "ية", "ة", "ه", "ים", "ות", "ית", "ו", "ה", "")
# Vowel signs, which the lists leave out as most writers do.
_POINTS = re.compile("[\u0591-\u05c7\u064b-\u065f\u0640]")
#: What Chinese, Japanese and Korean put between and after their words.
_GRAMMAR = re.compile(
    "[的了是在和与及或比很较更最太不没未也都就还又再而但对为从把被给向到于以之其这那此该我你他她它们"
    "有个些会能要可上下中内前后时年率性ぁ-ゖ"
    "이는을에의은가를도게로과와만랑다고들어나지아기면요며라서야여던니네죠으"
    "하한해할함했되된될됨돼됐었았였겠있없않적인일임성화자용별중률율값량수]"
)


def unchecked(text: str, finder: Finder, known: Known) -> Iterator[tuple[int, int]]:
    """Where each starts and stops, less any words of other scripts at its ends.

    Blank out first what is surely a name, and goes anyway.
    """
    for sentence in () if text.isascii() else _SENTENCE.finditer(text):
        words = [each for each in WORD.finditer(text, *sentence.span()) if is_caseless(each[0])]
        doubtful = [each[0] for each in words if finder.lacks(script_of(each[0]))]
        # One name can be two words in another script, as Abdulkarim is in Arabic.
        pairs = (one + other for one, other in pairwise(doubtful) if not unspaced(one + other))
        plain = all(_is_plain(word, finder, known) for word in doubtful)
        if not plain or any(finder.may_be_spelt(pair, Ear.CLOSE) for pair in pairs):
            yield words[0].start(), words[-1].end()


def _is_plain(word: str, finder: Finder, known: Known) -> bool:
    if unspaced(word):
        pieces = _pieces(word, known)
        return _are_words(pieces) and not any(starmap(finder.may_be_spelt, _joins(pieces)))
    word = _POINTS.sub("", word)
    if len(word) < 2:
        return True
    starts = (at for at in range(5) if _PREFIXES.fullmatch(word, 0, at))
    stems = {word[at:].removesuffix(suffix) for at in starts for suffix in _SUFFIXES}
    ear = Ear.CLOSE if any(map(is_frequent, stems)) else Ear.ROUGH
    listed = known(word) or any(is_ordinary(x) for x in stems if len(x) > 3 or x == word)
    return listed and not any(
        finder.may_be_spelt(each, ear) for each in stems if len(each) > 1 and word.endswith(each)
    )


def _pieces(run: str, known: Known) -> list[str]:
    """Its words, each as long as can be, and the single characters that are left between them."""
    pieces = []
    while run:
        starts = (run[:size] for size in range(min(len(run), _LONGEST_WORD), 1, -1))
        pieces.append(next((x for x in starts if _is_listed(x) or known(x)), run[0]))
        run = run[len(pieces[-1]) :]
    return pieces


def _are_words(pieces: list[str]) -> bool:
    """Names are made up of lesser pieces, so a single character or a loanword must stand alone."""
    lone = [len(each) == 1 and not _GRAMMAR.match(simplified(each)) for each in pieces]
    scripts = list(map(script_of, pieces))
    small = [
        script * (own or script == "KATAKANA") for script, own in zip(scripts, lone, strict=True)
    ]
    return (
        all(map(_is_listed, compress(pieces, lone)))
        and "HANGUL" not in small[1:]
        and not any(one and one == other for one, other in pairwise(small))
    )


def _joins(pieces: list[str]) -> Iterator[tuple[str, Ear]]:
    """Each piece, alone and with those after it, and how freely it is matched to a name."""
    for first, piece in enumerate(pieces):
        script, usual = script_of(piece), is_frequent(simplified(piece))
        for last in range(first, min(first + 3, len(pieces))):
            joined = "".join(pieces[first : last + 1])
            if (last > first and len(joined) > _LONGEST_NAME) or (script == "HANGUL" and first):
                break
            rare = len(joined) > 1 and not usual
            if script == "HIRAGANA":
                yield from [(joined, Ear.NONE)] * (len(joined) > 1)
            elif script == "CJK":
                lone = len(joined) == 1 and not _GRAMMAR.match(simplified(joined))
                yield joined, Ear.CLOSE if rare or lone else Ear.NONE
            else:
                yield joined, Ear.ROUGH if rare else Ear.CLOSE
    # Chinese can be cut into words in more ways than one.
    for run in SPELT.findall(simplified("".join(pieces))):
        for part in stretches(run):
            yield part, Ear.CLOSE if is_frequent(part) else Ear.ROUGH


def _is_listed(piece: str) -> bool:
    return is_ordinary(piece) or is_ordinary(simplified(piece))
