"""One word in the forms under which its spellings in different scripts can be compared."""

import re
import unicodedata
from functools import cache, lru_cache

from anyascii import anyascii

from elicitor.locate import resource

#: Chinese, Japanese, Korean and Thai join a name to the words around it.
UNSPACED = "\u0e00-\u0e7f\u1100-\u11ff\u2e80-\u2fff\u3005\u3040-\u9fff\uac00-\ud7af\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003ffff"  # noqa: E501
_IS_UNSPACED = re.compile(f"[{UNSPACED}]")
_LISTED = {"LATIN", "CYRILLIC", "GREEK", "ARABIC", "HEBREW", "DEVANAGARI", "HANGUL", "CJK"}
_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
# In order. Each sends the ways in which languages write one sound to the same letter.
_SOUNDS = [
    (re.compile(spellings), sound)
    for spellings, sound in (
        (r"ck|q|c(?![eihyzs])|ch(?=[rl])", "k"),
        (r"x", "ks"),
        (r"shch|schtsch|szcz|t?s?ch|[sc]z|[sz]h|ts|tz|c|z", "s"),
        (r"ph|ff$|w|f", "v"),
        (r"kh", "h"),
        (r"(?<=k)v|^v(?=i)", "u"),
        (r"(?<=[tdgb])h", ""),
        (r"ou|oo|oy(?![aeiou])", "u"),
        (r"ee|[jy]", "i"),
        (r"^ie", "e"),
        (r"(?<=[^aeiou])i(?=[uo])", ""),
        (r"(.)\1+", r"\1"),
    )
]
# What an inflection replaces, in Slavic, Greek, Baltic and Finnish names.
_ENDING = re.compile(r"(?:nen|e[ks]|[aiou]s|[aeiou]+)$")


def unspaced(text: str) -> bool:
    return _IS_UNSPACED.search(text) is not None


def script_of(word: str) -> str:
    """As Unicode names that of its first letter, such as "CJK" or "HANGUL"."""
    return "LATIN" if word.isascii() else re.split("[ -]", unicodedata.name(word[0], ""))[0]


def is_caseless(word: str) -> bool:
    """Whether its script is written without capitals. Georgian has some, but not for names."""
    script = script_of(word)
    letter = unicodedata.category(word[0]) in ("Lo", "Lm") and word[0] > "\u0500"
    return letter or script == "GEORGIAN"


def family_of(script: str) -> str:
    """Japanese mixes kana with Chinese characters, so they count as one script."""
    return "CJK" if script in ("KATAKANA", "HIRAGANA") else script


@lru_cache(maxsize=65536)
def romanised(word: str) -> str:
    """In plain lower-case Latin letters, without the kana that only doubles a consonant."""
    return re.sub("[^a-z0-9]", "", anyascii(re.sub("[ッっ]", "", word)).lower())


def spellings(word: str) -> set[str]:
    """Romanised, and with ü also as ue."""
    return {romanised(word), romanised(word.lower().translate(_SPELT_OUT))} - {""}


@lru_cache(maxsize=65536)
def sound(latin: str) -> str:
    """The same for Petrov, Petroff and Petrow, and for Yuri and Jurij."""
    for pattern, replacement in _SOUNDS:
        latin = pattern.sub(replacement, latin)
    return latin


def stem(sounds: str) -> str:
    """What every inflection of a name begins with."""
    shorter = _ENDING.sub("", sounds)
    return shorter if len(shorter) >= 4 else sounds


@lru_cache(maxsize=65536)
def consonants(latin: str) -> str:
    """What transliterations of one name have in common."""
    return re.sub(r"(.)\1+", r"\1", re.sub("[aeiou]", "", sound(re.sub("^(dzh|dj|j)", "J", latin))))


def everyday(latin: str) -> bool:
    """Whether a name is also a common word, or the name of a method."""
    return latin in _words("everyday")


def in_dictionary(latin: str) -> bool:
    american = re.sub("our", "or", re.sub("is(?=e|ing|ation)", "iz", latin))
    return latin in _dictionary() or american in _dictionary()


def is_common(latin: str) -> bool:
    """The dictionary holds many names too, but few of them are this frequent."""
    return _dictionary().get(latin, 0) >= 3000


def is_frequent(word: str) -> bool:
    """Whether it is among the commonest words of one of the larger languages besides English."""
    return word.casefold() in _words("frequent")


def is_ordinary(word: str) -> bool:
    """Whether it is in the longer list of its script's words, which leaves out names."""
    script = family_of(script_of(word))
    return script in _LISTED and word.casefold() in _words(f"ordinary-{script.lower()}")


def is_proper(word: str) -> bool:
    """Whether it is a month, a country or the like, which takes a capital and is no person."""
    return word.lower() in _words("proper")


def is_also_given(latin: str) -> bool:
    """Whether the dictionary has it because it is a given name, or is as likely to be one."""
    return latin in _words("given") or (latin.endswith("ie") and not is_common(latin))


def listed(name: str) -> list[str]:
    """The lines of one of the lists in resources/names."""
    lines = resource("names", f"{name}.txt").read_text("utf-8").splitlines()
    return [line for line in lines if not line.startswith("#")]


@cache
def _words(name: str) -> frozenset[str]:
    return frozenset(" ".join(listed(name)).split())


@cache
def _dictionary() -> dict[str, int]:
    """Loading takes a fifth of a second, so it waits until a word holds a name."""
    from spellchecker import SpellChecker

    return SpellChecker().word_frequency.dictionary
