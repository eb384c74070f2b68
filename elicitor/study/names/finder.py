"""Finds where a text may name one of several people, and says how sure each find is."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache

from elicitor.study.names.by_ear import Ear, roughly_like, sounds_like
from elicitor.study.names.nicknames import nicknames
from elicitor.study.names.readings import as_surname, in_japanese, in_other_languages, loosely
from elicitor.study.names.spellings import (
    UNSPACED,
    everyday,
    family_of,
    is_frequent,
    romanised,
    script_of,
    sound,
    spellings,
    unspaced,
)
from elicitor.study.names.unspaced import RunFinder
from elicitor.study.names.words import (
    ARABIC_ARTICLE,
    KINDS,
    PARTICLE,
    Find,
    Owners,
    Part,
    Parts,
    Written,
    likeness,
)

TITLES = "dr|prof|professor|mr|mrs|ms|miss|sir|dame|herr|frau|mme"
# Combining accents and vowel signs, and the invisible characters that pasted text brings.
_MARKS = (
    "\u00ad\u0300-\u036f\u0591-\u05bd\u05bf-\u05c7"
    "\u064b-\u065f\u0900-\u0963\u0980-\u0dff\u200b-\u200d\u2060"
)
# Hebrew and Ukrainian spell with an apostrophe.
_GERESH = "(?<=[\u0400-\u05ea])['’׳]"
WORD = re.compile(f"[{UNSPACED}]+|(?:(?![{UNSPACED}])[^\\W\\d_]|[{_MARKS}]|{_GERESH})+")
_PLAIN_WORD = re.compile("[A-Za-z]+")
# Words that are part of a name as it is typed, but identify nobody on their own.
_IMPERSONAL = re.compile(
    f"{TITLES}|md|phd|jr|sr|of|the|and|for|at|in|expert|exp|clinician|ecologist|statistician|"
    "doctor|nurse|surgeon|consultant|participant|panellist|panelist|member|assessor|group|"
    "team|panel|hospital|university|institute"
)
_DESCRIPTION = re.compile("(?:[Tt]he|[Oo]ur|my|an?|his|her|their) [a-z]")
# Such as Ji-hoon and Jian Guo.
_TWO_SYLLABLES = re.compile(r"\b([A-Z][a-z]{0,5})(?=(?:-| (?=[A-Z]))([A-Za-z][a-z]{0,5})\b)")
_INITIALS = re.compile(r"(?<![\w.])(?:[^\W\d_]\.[ -]?){1,3}[^\W\d_](?!\w)\.?")
# Such as aq1984 and counts_aq.csv.
_CODED_INITIALS = re.compile(r"(?<![^\W_])[a-z]{2,3}(?=_|\d{1,4}(?![^\W_]))|(?<=_)[a-z]{2,3}\b")
_CODE = frozenset("0123456789_@/\\")
_OPENING = re.compile(r"(?:^|[.!?:\n])[\s\"“«„(*•-]*$")
# Initials too, but far more often what they usually stand for.
_ABBREVIATIONS = re.compile(
    "CI|SD|SE|HR|RR|OR|OS|PFS|ESS|MAP|RCT|BMI|BP|NA|ID|OK|UK|US|USA|EU|WHO|FDA|EMA|NHS|DNA|PDF|"
    "AND|NOT|THE|EG|IE|PS|NB"
)


class Finder:
    """The panel's `names`, and any `others`, are as they were typed, in any script."""

    def __init__(self, names: Sequence[str], others: Sequence[str] = ()) -> None:
        self._parts: list[Part] = []
        self._sizes: list[int] = []
        self._letters: list[set[str]] = []
        self._phrases: list[tuple[int, re.Pattern[str]]] = []
        #: Whose they are, by their letters, by a nickname's `sound`, and by a reading `loosely`.
        self._initials: dict[str, set[tuple[int, int]]] = {}
        self._nicknames: dict[str, set[tuple[int, int]]] = {}
        self._readings: dict[str, set[tuple[int, int]]] = {}
        for person, name in enumerate((*names, *others)):
            self._add(person, unicodedata.normalize("NFKC", name))
        #: The scripts in which each member's name was entered.
        self._scripts: dict[int, set[str]] = {}
        for part in self._parts:
            if part.person < len(names) and part.place >= 0:
                self._scripts.setdefault(part.person, set()).add(family_of(part.script))
        self._runs, self._indexed = RunFinder(self._parts), Parts(self._parts)
        self._judged = lru_cache(maxsize=50_000)(self._judge)
        self.lacks = cache(self._lacks)
        self.may_be_spelt = lru_cache(maxsize=50_000)(self._may_be_spelt)

    def _add(self, person: int, name: str) -> None:
        typed = [word for word in WORD.findall(name) if not _IMPERSONAL.fullmatch(word.lower())]
        if _DESCRIPTION.match(name.strip()):
            typed = []
        words = [
            word
            for place, word in enumerate(typed)
            if (len(word) > 1 or unspaced(word))
            and not (PARTICLE.fullmatch(word.lower()) and 0 < place < len(typed) - 1)
            and not PARTICLE.fullmatch(word)
        ]
        self._sizes.append(len(words))
        self._letters.append({romanised(word)[:1] for word in typed})
        if WORD.search(name) and len(name.strip()) > 1 and (not words or re.search(r"\d", name)):
            # Such as "Clinician 1", "K7" or "our only vet".
            phrase = r"\s+".join(map(re.escape, name.split()))
            self._phrases.append((person, re.compile(rf"(?<!\w){phrase}(?!\w)", re.I)))
        pieces = list(enumerate(words))
        if len(words) == 1 and unspaced(word := words[0]) and 1 < len(word) <= 5:
            # The family name comes first, and nothing says where it ends.
            cuts = {2: (1,), 3: (1, 2)}.get(len(word), (2, 3))
            pieces = [(-1, word), *((0, word[:cut]) for cut in cuts)]
            pieces += [(1, word[cut:]) for cut in cuts if len(word) - cut > 1]
            self._sizes[-1] = 2
        elif len(words) > 1:
            pieces += [(-1, "".join(each)) for each in (words, words[::-1])]
        pieces += [(0, "".join(joined)) for joined in re.findall(r"\b(\w)['’](\w+)", name)]
        # Ji-hoon is also written Jihoon.
        joins = [pair for pair in re.findall(r"(\w+)-(\w+)", name) if pair[0] in words]
        pieces += [(words.index(first), first + second) for first, second in joins]
        for place, word in pieces:
            self._add_part(person, place, ARABIC_ARTICLE.sub("", word))
        for letters in _initials_of(typed, words, turned="," in name):
            self._initials.setdefault(letters, set()).add((person, 0))

    def _add_part(self, person: int, place: int, word: str) -> None:
        script, latin = script_of(word), spellings(word) | as_surname(word)
        self._parts += [Part(person, place, word, each, script) for each in sorted(latin)]
        if unspaced(word) and len(word) <= 3:
            for reading in in_japanese(word) | in_other_languages(word):
                self._readings.setdefault(reading, set()).add((person, place))
        elif place >= 0:
            if len(word) > 4:
                self._readings.setdefault(loosely(romanised(word)), set()).add((person, place))
            for nickname in nicknames(romanised(word)):
                self._nicknames.setdefault(sound(nickname), set()).add((person, place))

    def is_whole(self, parts: Iterable[tuple[int, int]]) -> set[int]:
        """The people whose full name these make: two of its words, or the only one."""
        places: dict[int, set[int]] = {}
        for person, place in parts:
            places.setdefault(person, set()).add(place)
        return {
            person
            for person, found in places.items()
            if -1 in found or len(found) >= min(2, self._sizes[person])
        }

    def has_initial(self, letter: str, people: Iterable[int] | None = None) -> bool:
        """Whether it begins a word of the name of one of `people`, or by default of anyone."""
        people = range(len(self._letters)) if people is None else people
        return any(romanised(letter)[:1] in self._letters[person] for person in people)

    def lacking(self, script: str) -> list[int]:
        """The members whose names were not entered in this script."""
        return [person for person, own in self._scripts.items() if family_of(script) not in own]

    def _lacks(self, script: str) -> bool:
        return bool(self.lacking(script))

    def _may_be_spelt(self, word: str, ear: Ear) -> bool:
        """Whether it can be read or heard as a name that was not entered in its script."""
        script, latin = family_of(script_of(word)), romanised(word)
        read = {loosely(latin), *map(loosely, as_surname(word))}
        if script == "CJK" and len(word) <= 3:
            read |= in_japanese(word) | in_other_languages(word)
        bearers = {owner for each in read for owner in self._readings.get(each, ())}
        for part in self._parts:
            if script in self._scripts.get(part.person, {script}):
                continue
            # Japan's own romanisation writes tu and ti for tsu and chi.
            forms = {loosely(part.latin), loosely(re.sub("t(?=[ui])", "s", part.latin))}
            # A lone character may take a verb's ending that is not written, as 治 does in Osamu.
            forms |= {each[:-2] for each in forms if len(word) == 1 and len(each) > 4}
            pair = (part.typed, latin) if script == "LATIN" else (word, part.latin)
            heard = ear if part.script != "CJK" else Ear.NONE
            if (
                part[:2] in bearers
                or not read.isdisjoint(forms)
                or (heard >= Ear.CLOSE and sounds_like(*pair))
                or (heard is Ear.ROUGH and roughly_like(word, part.latin))
            ):
                return True
        return False

    def may_be_short_for_a_name(self, word: str) -> bool:
        """As Chip is for Christopher, and Bell for Isabella."""
        latin = romanised(word)
        start = latin[: 2 if len(latin) < 5 else 4]
        return any(part.latin.startswith(start) or latin in part.latin for part in self._parts)

    def finds(self, text: str) -> list[Find]:
        """In the order of the text. They can overlap."""
        found = [
            Find(*match.span(), frozenset({(person, -1)}), "name")
            for person, pattern in self._phrases
            for match in pattern.finditer(text)
        ]
        for match in _INITIALS.finditer(text) if self._initials else ():
            if match[0].isupper() and (judged := self._as_initials(match[0], dotted=True)):
                found.append(Find(*match.span(), *judged))
        for match in _CODED_INITIALS.finditer(text) if self._initials else ():
            if judged := self._as_initials(match[0]):
                found.append(Find(*match.span(), *judged))
        for match in _TWO_SYLLABLES.finditer(text) if self._readings else ():
            joined = Written.of(match[1] + match[2].lower(), opens=False, coded=False)
            telling = text[match.end(1)] == "-" or len(loosely(joined.latin)) > 4
            if telling and (judged := self._as_reading(joined)):
                found.append(Find(match.start(), match.end(2), *judged))
        words = list(words_in(text)) if self._parts else []
        foreign = 0 if text.isascii() else sum(script_of(each[0]) != "LATIN" for each in words)
        in_latin = 0 < 2 * foreign <= len(re.findall(r"(?<!\S)[A-Za-z]+(?!\S)", text))
        for match in words:
            start, stop = match.span()
            if not (word := match[0]).isascii() and unspaced(word):
                own = list(self._runs.finds(text, start, stop))
            else:
                # Such as may_2019.xlsx, which is no sentence.
                coded = text[start - 1 : start] in _CODE or text[stop : stop + 1] in _CODE
                opens = not word.islower() and opens_a_sentence(text, start)
                judged = self._judged(word, opens, coded)
                own = [Find(start, stop, *judged)] if judged else []
            if in_latin and _stands_out(text, start, stop) and all(x.kind != "name" for x in own):
                own = [Find(start, stop, frozenset().union(*(x.parts for x in own)), "foreign")]
            found += own
        return sorted(found, key=lambda each: (each.start, -each.stop))

    def _judge(self, word: str, opens: bool, coded: bool) -> tuple[Owners, str] | None:
        """`opens` says that a capital may be only the start of a sentence."""
        kinds: dict[str, set[tuple[int, int]]] = {}
        written = Written.of(word, opens, coded)
        if not written.latin or len(word) < 2:
            return None
        for part in self._indexed.near(written):
            if kind := likeness(written, part):
                kinds.setdefault(kind, set()).add((part.person, part.place))
        as_initials = self._as_initials(word) if word.isupper() else None
        for judged in (self._as_nickname(written), self._as_reading(written), as_initials):
            if judged:
                kinds.setdefault(judged[1], set()).update(judged[0])
        surest = min(kinds, key=KINDS.index, default=None)
        return (frozenset(kinds[surest]), surest) if surest else None

    def _as_nickname(self, written: Written) -> tuple[Owners, str] | None:
        heard, latin = sound(written.latin), written.latin
        forms = [heard]
        if written.script != "LATIN" or not written.word.isascii():
            # With a case ending, as Саше and Сашей have.
            forms += [heard[:-cut] + "a" for cut in (1, 2) if len(heard) - cut > 2]
        owners = frozenset(each for form in forms for each in self._nicknames.get(form, ()))
        if not owners or not (written.lower or written.word[0].isupper()):
            return None
        if not any(latin in nicknames(part.latin) for part in self._parts if part[:2] in owners):
            unsure = written.ordinary or (not written.proper and is_frequent(written.word))
            return None if written.lower else (owners, "slight" if unsure else "nickname")
        if written.lower and (len(latin) < 3 or everyday(latin) or is_frequent(latin)):
            return (owners, "slight") if len(latin) > 2 else None
        return owners, "slight" if written.word.isupper() else "nickname"

    def _as_reading(self, written: Written) -> tuple[Owners, str] | None:
        if written.lower or not (owners := self._readings.get(loosely(written.latin))):
            return None
        if written.ordinary or is_frequent(written.word):
            return (frozenset(owners), "slight") if written.proper else None
        return frozenset(owners), "like"

    def _as_initials(self, word: str, *, dotted: bool = False) -> tuple[Owners, str] | None:
        letters = "".join(romanised(each)[:1] for each in word if each.isalpha()).upper()
        # A middle name is often left out where the name is entered.
        ends = letters[::2] if len(letters) == 3 else ""
        if owners := self._initials.get(letters):
            usual = _ABBREVIATIONS.fullmatch(letters) and (not dotted or letters in ("US", "UK"))
            return frozenset(owners), "doubtful" if usual else "initials"
        if owners := self._initials.get(ends) or self._initials.get(letters[::-1]):
            return frozenset(owners), "initials" if dotted else "slight"
        return None


def words_in(text: str) -> Iterator[re.Match[str]]:
    return (_PLAIN_WORD if text.isascii() else WORD).finditer(text)


def opens_a_sentence(text: str, start: int) -> bool:
    return _OPENING.search(text, max(start - 4, 0), start) is not None


def _initials_of(typed: list[str], words: list[str], *, turned: bool) -> set[str]:
    """With and without middle names and particles. "Quill, Ada" is `turned`."""
    if turned:
        typed, words = typed[1:] + typed[:1], words[1:] + words[:1]
    forms = (typed, words, typed[:1] + typed[1:][-1:])
    return {"".join(romanised(w)[:1] for w in each).upper() for each in forms if len(each) > 1}


def _stands_out(text: str, start: int, stop: int) -> bool:
    """A word or two of another script, amid Latin letters, is more often a name than not."""
    word = text[start:stop]
    if word.isascii() or len(word) < 2 or word.islower() or script_of(word) in ("LATIN", "GREEK"):
        return False
    script, around = script_of(word), WORD.findall(text, max(start - 24, 0), stop + 24)
    few = sum(script_of(each) == script for each in around) <= 2
    short = len(word) <= 8 or not unspaced(word)
    return few and short and not is_frequent(word) and script_of(word[-1]) == script
