"""Compares one word of a text with one word of a name."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from elicitor.study.names.by_ear import sounds_like
from elicitor.study.names.nicknames import is_clipped
from elicitor.study.names.spellings import (
    consonants,
    everyday,
    in_dictionary,
    is_common,
    is_frequent,
    romanised,
    script_of,
    sound,
    stem,
)

#: The kinds of find, surest first. "name" is the word itself in any spelling or case ending, and
#: "inside" a longer word that holds it. "like" is close in spelling or sound, and "foreign" is in a
#: script that cannot be cleared. "person" is somebody, though not known to be on the panel,
#: and "uncleared" is a word that nothing shows to be ordinary.
#: "doubtful" is more likely an ordinary word, and "slight" is one unless it is used as a name.
KINDS = (
    "name",
    "inside",
    "nickname",
    "initials",
    "like",
    "foreign",
    "person",
    "uncleared",
    "doubtful",
    "slight",
)
# A name only with a capital, and where it is typed first or last: "Thi Le", not "Ana de la Cruz".
PARTICLE = re.compile("van|von|der|den|de|la|le|di|da|del|al|el|bin|ibn|du|dos|ter")
ARABIC_ARTICLE = re.compile("^(?:[وبفك]?ال|لل)(?=...)")
_JOINED_ON = "وبلفكובלשמכה"
_VOWELLESS = {"ARABIC", "HEBREW"}
_HUMP = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")

#: Who a find may be, by their place among the names, and with which word of their name.
Owners = frozenset[tuple[int, int]]


class Find(NamedTuple):
    start: int
    stop: int
    parts: Owners
    kind: str


class Part(NamedTuple):
    """A word of somebody's name."""

    person: int
    #: Its place in the name. -1 stands for the whole name as one word.
    place: int
    typed: str
    latin: str
    script: str


class Written(NamedTuple):
    """A word of the text."""

    typed: str
    #: Without its article.
    word: str
    latin: str
    script: str
    #: Whether it is in lower case, in a script that has capitals.
    lower: bool
    #: Whether it has a capital that the start of a sentence does not explain.
    proper: bool
    coded: bool

    @classmethod
    def of(cls, typed: str, opens: bool, coded: bool) -> "Written":
        word = ARABIC_ARTICLE.sub("", unicodedata.normalize("NFKC", typed))
        lower = word.islower()
        proper = not (lower or opens)
        return cls(typed, word, romanised(word), script_of(word), lower, proper, coded)

    @property
    def ordinary(self) -> bool:
        known = in_dictionary if self.lower else is_common
        return self.word.isascii() and not self.proper and known(self.latin)


class Parts:
    """The parts of all the names, indexed so that a word is compared with only a few."""

    def __init__(self, parts: Sequence[Part]) -> None:
        self._all = parts
        self._foreign = [part for part in parts if part.script != "LATIN"]
        self._own = [part for part in parts if part.script == "LATIN"]
        self._latin = [part.latin for part in self._own]
        self._sounds = list(map(sound, self._latin))
        self._by_key: dict[str, list[int]] = {}
        for place, latin in enumerate(self._latin):
            for key in _keys(latin):
                self._by_key.setdefault(key, []).append(place)

    def near(self, written: Written) -> Sequence[Part]:
        """All those to which it can have any `likeness`."""
        if written.script != "LATIN" or not (written.lower or written.word.isascii()):
            return self._all
        latin, heard = written.latin, sound(written.latin)
        close = process.extract(latin, self._latin, scorer=OSA.distance, score_cutoff=2, limit=None)
        places = {place for _, _, place in close}
        places.update(place for place, name in enumerate(self._latin) if name in latin)
        for key in _keys(latin)[: 1 if written.lower else None]:
            places.update(self._by_key.get(key, ()))
        if not written.lower:
            places.update(place for place, name in enumerate(self._sounds) if heard in name)
        return [*self._foreign, *(self._own[place] for place in places)]


def _keys(latin: str) -> tuple[str, ...]:
    """Its sound, how that and its spelling begin, and its consonants."""
    return sound(latin), f"<{sound(latin)[:2]}", f"<<{latin[:2]}", f"={consonants(latin)}"


def likeness(written: Written, part: Part) -> str:
    """The kind of find that a word is, if it has anything of this part of a name."""
    kind = _same(written, part) or _inflected(written, part) or _inside(written, part)
    if kind not in ("name", "inside") and (loose := _heard(written, part) or _near(written, part)):
        kind = loose if loose == "like" else kind or loose
    merely_alike = kind == "like" or (kind and written.script != part.script)
    if (
        merely_alike
        and not (written.proper and written.word[0].isupper())
        and is_frequent(written.typed)
    ):
        return "" if written.lower else "slight"
    return kind


def _same(written: Written, part: Part) -> str:
    """The name itself, however it is spelt or transliterated."""
    latin, foreign = written.latin, written.script != part.script
    if latin == part.latin:
        common = len(latin) < 3 or everyday(latin) or PARTICLE.fullmatch(latin)
        return "doubtful" if written.lower and common and not written.coded else "name"
    if written.lower and len(part.latin) < 5:
        return ""
    if len(latin) > 2 and sound(latin) == sound(part.latin):
        return "doubtful" if written.ordinary or (everyday(latin) and not foreign) else "name"
    if written.lower:
        return ""
    ours, theirs = consonants(part.latin), consonants(latin)
    if not _VOWELLESS.isdisjoint((written.script, part.script)):
        # These join "and", "the" or "to" onto the word.
        joined = not foreign and len(part.latin) > 2 and latin.endswith(part.latin)
        return "name" if joined else ""
    if foreign and ours == theirs and len(ours) > 1 and abs(len(latin) - len(part.latin)) < 3:
        return "doubtful" if written.ordinary or (len(ours) < 3 and not written.proper) else "name"
    if len(ours) > 2 and ours == theirs and _vowels_apart(latin, part.latin):
        return "doubtful" if written.ordinary else "name"
    return ""


def _vowels_apart(one: str, other: str) -> bool:
    """Such as Mohammed and Muhammad."""
    first, second = (re.sub("[aeiou]+", "a", sound(each)) for each in (one, other))
    return len(first) > 5 and first == second


def _inflected(written: Written, part: Part) -> str:
    """The name with a case ending, as in Müllers, Петрова and Kowalskiego."""
    heard, name = sound(written.latin), sound(part.latin)
    if written.latin in (f"{part.latin}s", f"{part.latin}es") and len(part.latin) > 2:
        return "doubtful" if written.lower and written.ordinary else "name"
    if written.script in _VOWELLESS and written.script != part.script:
        return ""
    if written.script != "LATIN" and len(name) > 2:
        root = stem(name) if len(name) > 4 else name.rstrip("aeiou") or name
        if len(root) < 4 and (
            written.lower or (written.script != part.script and not written.proper)
        ):
            return ""
        longest = 4 if len(root) > 3 else 2
    elif len(name) > 3 and not written.lower:
        root, longest = stem(name), 4
    else:
        return ""
    begins = heard.startswith(root) or written.latin.startswith(stem(part.latin))
    if not (begins and len(heard) <= len(name) + longest):
        return ""
    if written.word.isascii() and in_dictionary(written.latin):
        return ""
    return "name"


def _inside(written: Written, part: Part) -> str:
    """The name within a longer word, as in SmithLab and jsmith."""
    latin, name = written.latin, part.latin
    if name not in latin or (written.script != part.script and len(name) < 4):
        return ""
    humps = _HUMP.findall(written.word)
    if len(humps) > 1 and any(each.lower() == name and not each.islower() for each in humps):
        return "inside"
    at_an_end = latin.startswith(name) or latin.endswith(name)
    if len(name) < 3 or (len(name) == 3 and not at_an_end):
        return ""
    if written.word.isascii() and in_dictionary(latin):
        if len(name) < 4 or not at_an_end:
            return ""
        telling = written.proper and len(name) > 4 and not (everyday(name) or is_common(latin))
        return "inside" if telling else "doubtful"
    if len(name) == 3 or everyday(name):
        rest = latin.replace(name, "", 1)
        joined = len(rest) == 1 or written.coded or not written.lower
        compound = len(rest) > 2 and not everyday(name) and in_dictionary(rest)
        return "inside" if joined or compound else "doubtful"
    return "inside"


def _heard(written: Written, part: Part) -> str:
    """The name as another script writes its sound, as Хьюз is Hughes."""
    if written.script == part.script or written.lower or len(part.typed) < 3:
        return ""
    if written.script == "LATIN":
        heard = part.script != "CJK" and sounds_like(part.typed, written.latin)
        return ("doubtful" if written.ordinary else "like") if heard else ""
    word, cased = written.word, written.word[0].isupper()
    # Without a case ending, or the "and" or "to" that Arabic and Hebrew join on.
    bare = [word[:-1], word[:-2]] if cased else [word[1:]] * (word[0] in _JOINED_ON)
    forms = [word, written.typed] * (len(word) > 2) + [each for each in bare if len(each) > 3]
    if not cased and any(map(is_frequent, bare)):
        forms = forms[:2] * (len(word) < 5)
    return "like" if any(sounds_like(each, part.latin) for each in forms) else ""


def _near(written: Written, part: Part) -> str:
    """The name mistyped or clipped. It takes a capital to make a word of the dictionary that."""
    latin, name = written.latin, part.latin
    caseless = not (written.lower or written.word[0].isupper())
    if caseless and written.script != part.script:
        return ""
    if min(len(latin), len(name)) < 3 or (caseless and len(name) < 6) or part.script == "CJK":
        return ""
    if written.word.isupper() and len(latin) < 5:
        return ""
    most = 2 if len(name) > 7 or (len(name) > 5 and not written.lower) else 1
    slips = OSA.distance(latin, name, score_cutoff=most)
    if slips == 2 and latin[0] != name[0]:
        return ""
    mistyped = slips <= most and (len(name) > 3 or (latin[0] == name[0] and not written.lower))
    if not mistyped and (written.lower or not is_clipped(latin, name)):
        return ""
    if written.lower:
        if written.script != part.script:
            return ""
        return ("" if is_common(latin) else "slight") if written.ordinary else "like"
    if written.word.isascii() and (
        everyday(latin) or is_common(latin) or (slips > 1 and in_dictionary(latin))
    ):
        close = (slips == 1 or not mistyped) and not everyday(latin)
        return "like" if written.proper and close else "slight"
    return "like"
