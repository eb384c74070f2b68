"""Whether a word in one script could be a name from another, written as it sounds.

A spelling does not fix a name's sound, so each of its letters stands for all that it may be heard
as. Each script then loses some distinctions and adds some vowels.
"""

import re
from enum import IntEnum
from functools import lru_cache
from itertools import islice, product
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from elicitor.study.names.spellings import romanised, script_of, sound

_VOWELS = "[aeiou]"
#: Letters of a name, longest first, and the sounds that they may have. Every hiss is an s.
_SOUNDS = {
    "sch": "s(~[kh])?",
    "ts?ch|[cs]z|[sz]h|t[sz]|d[gjz]|sj|tj": "([td]~)?[sd](~g)?",
    "ch": "(t~)?[skh]",
    "kh": "[kh]",
    "ck|cq|k|q": "[kg]",
    "ph|f": "[fvph]",
    "th": "[tsdf]",
    "gh": "[gfhk]?",
    "rz": "(r~)?s",
    "c(?=[eiy])": "[sk]",
    "c": "(k~)?[ks]",
    "x": "([kg]~)?[sh]?",
    "j": "[shig]?",
    "(?<=[aeiouyn])g|g(?=[nl])": "[gksh]?",
    "g": "[gksh]",
    "h": "[hgk]?",
    "w(?=r)": "",
    "w": "([vbf]|g?u|(?<=[aeiou]))",
    "v": "[vbfu]",
    "r(?=[aiouy]|e.)": "[rh]",
    "r": "r?",
    "ll": "[lis]",
    "l(?=[kmfp]|[td]$)": "l?",
    "l": "[lu]",
    "(?<=...)[td]$|[td](?=s?t?$)(?<=....)": "[tds]?",
    "(?<=....)[sz]$": "s?",
    "[sz]": "s",
    "t": "[tsd]",
    "d": "[dts]",
    "b": "[bvp]",
    "^p(?=f)|(?<=m)p(?=[st])": "p?",
    "p": "[pb]",
    "m": "[mn]",
    "n": "[nm]g?",
    # The vowels of a first syllable must be something like the name's. An e is often silent.
    "(?<=..)u?e(?![aeiouy])": f"{_VOWELS}*",
    "[aeiouy]+": "@",
}
_LETTERS = re.compile("|".join(f"({each})" for each in _SOUNDS))
_ALIKE = {"a": "aeo", "e": "eia", "i": "iea", "y": "iea", "o": "oaue", "u": "uoai"}
_HEARD = [
    (re.compile(letters), sound)
    for letters, sound in (
        ("s?h?t?ch|d?[sz]h|d?[zj]|t[sz]|[cx]", "s"),
        ("kh", "h"),
        ("ph", "f"),
        ("(?<=[tdgb])h", ""),
        ("q", "k"),
        ("y", "i"),
        ("w", "u"),
        ("'", ""),
    )
]


class Ear(IntEnum):
    """How freely a word is matched to a name by its sound."""

    NONE = 0
    CLOSE = 1
    ROUGH = 2


class _Script(NamedTuple):
    #: Pairs of sounds that the script does not tell apart.
    merged: str = ""
    #: What it may add after a consonant, and after a vowel.
    padding: str = ""
    closing: str = ""
    writes_vowels: bool = True


_EARS = {
    "CJK": _Script("bp dt gk rl", "([eiu]{1,2}|ou?|a)?", "(n[g]?)?"),
    "KATAKANA": _Script("rl", "[uoi]?"),
    "HANGUL": _Script("rl", "(eu|u|iu?)?"),
    "ARABIC": _Script("pb vf", writes_vowels=False),
    "HEBREW": _Script("pf bu vu", writes_vowels=False),
    "THAI": _Script("fp vu gk", f"{_VOWELS}*", writes_vowels=False),
    "CYRILLIC": _Script(padding="[ie]?"),
    "GREEK": _Script(padding="i?"),
}
_INDIC = _Script("fp vb", "[aiu]?", writes_vowels=False)
#: Letters of a script's romanisation that stand for more than one sound.
_AMBIGUOUS = {
    "CJK": {"j": "s k", "q": "s k", "x": "s h", "er": "l"},
    "GREEK": {"mp": "mp b", "nt": "nt d", "gk": "nk g", "gg": "ng", "ch": "h", "oy": "u"},
    "HEBREW": {"kh": "k h", "g": "g s", "k": "k h"},
}
_ROUGHLY = str.maketrans("bfvdgl", "ppptkr", "aeiouh")
_AS_VOWELS = str.maketrans(dict.fromkeys("اأآإىعאע", "a"))


def sounds_like(word: str, name: str) -> bool:
    """`word` is in any script but Latin, and `name` is romanised.

    >>> [sounds_like(word, "smith") for word in ("史密斯", "스미스", "スミス", "Смит", "Шуман")]
    [True, True, True, True, False]
    """
    script = script_of(word)
    heard = _heard(word, script)
    if any(map(_pattern(name, script).fullmatch, heard)):
        return True
    # A long name may gain, lose or change one consonant.
    ours = _outline(_sounded(sound(name)))
    return any(
        min(len(ours), len(theirs)) + (ours == theirs) > 3
        and ours[0] == theirs[0]
        and Levenshtein.distance(ours, theirs) <= (max(len(ours), len(theirs)) > 4)
        for theirs in map(_outline, heard)
    )


def roughly_like(word: str, name: str) -> bool:
    """The same, if all but about one consonant in three agree. Many a mere word does so too.

    >>> [roughly_like(word, "lindsay") for word in ("린지", "林赛", "스미스")]
    [True, True, False]
    """
    ours, *heard = (
        _outline(re.sub("m|n[gk]", "n", each))
        for each in (_sounded(sound(name)), *_heard(word, script_of(word)))
    )
    return len(ours) > 1 and any(
        Levenshtein.distance(ours, theirs) <= max(len(ours), len(theirs)) // 3 for theirs in heard
    )


@lru_cache(maxsize=16_384)
def _outline(sounds: str) -> str:
    """Only the consonants, and those only roughly."""
    return re.sub(r"(.)\1+", r"\1", sounds.translate(_ROUGHLY))


@lru_cache(maxsize=16_384)
def _sounded(latin: str) -> str:
    for pattern, sounds in _HEARD:
        latin = pattern.sub(sounds, latin)
    return latin


@lru_cache(maxsize=16_384)
def _heard(word: str, script: str) -> set[str]:
    ambiguous = _AMBIGUOUS.get(script, {})
    # Their k and h side by side are two sounds.
    letters = word.translate(_AS_VOWELS) if script in ("ARABIC", "HEBREW") else [word]
    pieces = re.findall("|".join([*ambiguous, "."]), "'".join(map(romanised, letters)))
    heard = set()
    for sounds in islice(product(*(ambiguous.get(each, each).split() for each in pieces)), 16):
        latin = _sounded("".join(sounds))
        heard.add(re.sub(r"(.)\1+", r"\1", _merged(latin, _EARS.get(script, _INDIC))))
    return heard


@lru_cache(maxsize=4096)
def _pattern(name: str, script: str) -> re.Pattern[str]:
    ear, sounds = _EARS.get(script, _INDIC), list(_SOUNDS.values())
    pieces = [] if ear.writes_vowels else ["a?"]
    for match in _LETTERS.finditer(
        re.sub(r"([^aeioul])\1", r"\1", re.sub("^mc", "mac", name[:20]))
    ):
        piece = sounds[(match.lastindex or 1) - 1]
        if piece == "@":
            alike = "".join(_ALIKE[each] for each in match[0]) + "ai" * (not ear.writes_vowels)
            piece = f"({_VOWELS}{{0,2}}[{alike}]{_VOWELS}{{0,2}})" + "?" * (not ear.writes_vowels)
            pieces.append(piece + ear.closing)
        else:
            pieces.append(piece + ear.closing * (match[0][-1] == "e") + "~")
    # Hebrew and Arabic close a last vowel with an h.
    whole = "".join(pieces) + "h?" * (name[-1] in "aeiouy" and not ear.writes_vowels)
    return re.compile(_merged(whole.replace("~", ear.padding), ear))


def _merged(sounds: str, ear: _Script) -> str:
    return sounds.translate({ord(pair[0]): pair[1] for pair in ear.merged.split()})
