"""Decides what to do about each name in a text, by what the text is."""

import re
from bisect import bisect
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import pairwise

from elicitor.study.names import cues
from elicitor.study.names.citations import citations, own_citations
from elicitor.study.names.finder import WORD, Finder
from elicitor.study.names.mention import UNCHECKED, UNCLEARED, Mention
from elicitor.study.names.passages import unchecked
from elicitor.study.names.spellings import everyday, is_caseless, romanised, script_of, unspaced
from elicitor.study.names.uncleared import uncleared
from elicitor.study.names.words import KINDS, Find
from elicitor.study.texts import Role

NAME, CITATION, ADDRESS = "[name]", "[citation withheld]", "[address]"
#: An expert's own words, whether or not they stand beside a letter.
_OWN_WORDS = (Role.SAID, Role.PROFILE)

#: What the review says of each kind of find that is hidden.
_WHY = {
    "name": "A name",
    "inside": "Holds a name",
    "nickname": "A form of a given name",
    "initials": "An expert’s initials",
    "like": "Looks or sounds like a name",
    "foreign": "May be a name in another script",
    "person": "Somebody is named",
    "uncleared": "Not a known word",
}
_SURE, _UNSURE = KINDS[:2], KINDS[-2:]
_INITIALS_BEFORE = re.compile(
    r"(?<![\w.])(?:[^\W\d_]\.[ -]?){1,3}$|(?<![\w.])[B-HJ-Z] $|\b[OD]['’]$"
)
_INITIALS_AFTER = re.compile(r",? (?:[^\W\d_]\.-?){1,3}| [B-HJ-Z](?![\w-])")
_TITLED_INITIAL = re.compile(r"\b(?:Dr|Prof|Professor|Mr|Mrs|Ms)\.? ([A-Z])\b(?!\.? ?[A-Z])")
_WORD_BEFORE = re.compile(r"(?<![\w'’])([A-Z][a-z]+)[ -]$")
_WORD_AFTER = re.compile(r"[ -]([A-Z][a-z]+)\b")
# What can lie between the words of one name: "Smith, Jane", "Jane Q. Smith", "Ana de la Cruz".
_WITHIN_A_NAME = re.compile(
    r"(?:,? *|[-._·・'’]|\s+)"
    r"(?:[A-Z]\.? |\w\. |[OD]['’]|(?:van|von|de[rnl]?|d[aiu]|l[ae]|[ae]l|bin)[ -])*"
)
_NEXT_WORD = re.compile(r"(?:['’]s)?[ -]\w{4,}")


class Rules:
    """For a panel's `names`. The other arguments are as for a `Redactor`."""

    def __init__(
        self,
        names: tuple[str, ...],
        others: tuple[str, ...],
        questions: str,
        hidden: frozenset[str],
        facilitator: str,
        background: str,
    ) -> None:
        self._finder, self._hidden = _finder(names, others), hidden
        self._background = _Vocabulary(f"{questions}\n{background}")
        full = re.search(r"[A-Z]\w+(?: [A-Z][\w'’-]+)+", cues.TITLE.sub("", facilitator))
        self._facilitator = full[0] if full else ""
        self._questions = questions.casefold()
        self._asked = _Vocabulary(questions)

    def mentions(self, text: str, role: Role) -> list[Mention]:
        """In order, the longest first. They can overlap."""
        if role is Role.TEXT and cues.names_a_letter(text):
            role = Role.SAID
        found = [_hidden(*at, ADDRESS, "A way to reach somebody") for at in cues.contacts(text)]
        cited = list(citations(text)) if role in (*_OWN_WORDS, Role.EVIDENCE) else []
        named = list(self._named(text, role, cited))
        if role in _OWN_WORDS:
            found += (_hidden(*at, CITATION, "Cites their own work") for at in own_citations(text))
        if role is Role.CITATION:
            named = [_left(each, "In a citation") for each in named]
        else:
            for place, each in enumerate(named):
                if not (each.hidden and (span := _overlapping(cited, each.start, each.stop))):
                    continue
                if role is Role.EVIDENCE:
                    named[place] = _left(each, "In a citation")
                else:
                    whole = min(span[0], each.start), max(span[1], each.stop)
                    found.append(_hidden(*whole, CITATION, "Cites a member of the panel"))
        found += named
        if role is Role.SAID and not text.isascii():
            passages = unchecked(_blanked(text, found), self._finder, self._background.has)
            found += [_hidden(*at, UNCLEARED, UNCHECKED) for at in passages]
        return sorted(found, key=lambda each: (each.start, -each.stop))

    def lacking(self, passage: str) -> set[int]:
        """The members, by their places, whose names were not entered in its script."""
        scripts = {script_of(word) for word in WORD.findall(passage) if is_caseless(word)}
        return {person for script in scripts for person in self._finder.lacking(script)}

    def _named(self, text: str, role: Role, cited: list[tuple[int, int]]) -> Iterator[Mention]:
        finder = self._finder
        groups = list(_grouped(text, self._finds(text, role, cited)))
        wholes = [_whole(text, group, finder) for group in groups]
        in_full = set().union(*wholes)
        for group, whole in zip(groups, wholes, strict=True):
            people = {person for find in group for person, _ in find.parts}
            start, stop = group[0].start, max(find.stop for find in group)
            word, kind = text[start:stop], min((find.kind for find in group), key=KINDS.index)
            used = cues.is_used_as_a_name(text, start, stop)
            usual = everyday(romanised(word))
            mark = UNCLEARED if kind == "uncleared" and not used else NAME
            mention = _hidden(start, stop, mark, _WHY.get(kind, "Used as a name"))
            if whole:
                pass
            elif kind in _UNSURE and not used:
                mention = _left(mention, "Probably an ordinary word")
            elif role is Role.ASKED:
                if not people & in_full and (not in_full or usual or kind not in _SURE):
                    mention = _left(mention, "In the question as it was asked")
            elif kind not in _SURE and self._is_facilitator(text, start, stop):
                mention = _left(mention, "The facilitator’s name")
            elif used and kind != "person":
                pass
            elif kind not in (*_SURE, "nickname") and self._asked.has(word):
                mention = _left(mention, "A word of the question")
            elif (usual or kind == "nickname") and self._quoted(text, start, stop):
                mention = _left(mention, "Quotes the question")
            if mention.hidden and mark == NAME:
                yield _widened(text, mention, finder, people)
            elif kind != "slight" or word in self._hidden:
                yield mention

    def _finds(self, text: str, role: Role, cited: list[tuple[int, int]]) -> list[Find]:
        """An expert's own words lose whoever else they speak of, and beside a letter any doubt."""
        finder = self._finder
        finds = finder.finds(text)
        for match in _TITLED_INITIAL.finditer(text):
            if finder.has_initial(match[1]):
                finds.append(Find(*match.span(1), frozenset(), "initials"))
        others: list[Find] = []
        if role in _OWN_WORDS:
            others += (Find(*at, frozenset(), "person") for at in cues.people(text))
        else:
            finds = [find for find in finds if find.kind != "person"]
        if role is Role.SAID:
            others += (
                Find(start, stop, frozenset(), "uncleared")
                for start, stop in uncleared(text, finder, finds)
                if not self._background.has(text[start:stop])
            )
        # Anybody may be cited, but an author in another script may be on the panel.
        finds += (
            find
            for find in others
            if not _overlapping(cited, find.start, find.stop)
            or (find.kind == "uncleared" and _is_foreign(text[find.start], finder))
        )
        return sorted(finds, key=lambda each: (each.start, -each.stop))

    def _is_facilitator(self, text: str, start: int, stop: int) -> bool:
        """Whether it is one word of the facilitator's full name."""
        size = len(name := self._facilitator)
        return stop - start < size and text.find(name, max(stop - size, 0), start + size) >= 0

    def _quoted(self, text: str, start: int, stop: int) -> bool:
        """Whether, like "Cox model", it is part of a phrase in one of the questions."""
        after = _NEXT_WORD.match(text, stop)
        return after is not None and text[start : after.end()].casefold() in self._questions


class _Vocabulary:
    """The words of a text, in any letter case."""

    def __init__(self, text: str) -> None:
        self._text = text

    def has(self, word: str) -> bool:
        if not unspaced(word):
            return word.casefold() in self._words
        # Most stretches fail on a pair of characters, which spares searching the whole text.
        return self._pairs.issuperset(pairwise(word)) and word in self._text

    @cached_property
    def _pairs(self) -> frozenset[tuple[str, str]]:
        return frozenset(pairwise(self._text))

    @cached_property
    def _words(self) -> frozenset[str]:
        return frozenset(WORD.findall(self._text.casefold()))


@lru_cache(maxsize=8)
def _finder(names: tuple[str, ...], others: tuple[str, ...]) -> Finder:
    return Finder(names, others)


def _overlapping(spans: list[tuple[int, int]], start: int, stop: int) -> tuple[int, int] | None:
    """The first of `spans`, which are in order, to share anything with `start` to `stop`."""
    place = bisect(spans, start, key=lambda span: span[1])
    return spans[place] if place < len(spans) and spans[place][0] < stop else None


def _blanked(text: str, mentions: list[Mention]) -> str:
    """What was only guessed at stays, as the guess may cover but a part of the name."""
    letters = list(text)
    for each in mentions:
        if each.hidden and each.why not in (_WHY["like"], _WHY["foreign"], _WHY["uncleared"]):
            letters[each.start : each.stop] = " " * (each.stop - each.start)
    return "".join(letters)


def _is_foreign(letter: str, finder: Finder) -> bool:
    return script_of(letter) != "LATIN" and finder.lacks(script_of(letter))


def _hidden(start: int, stop: int, mark: str, why: str) -> Mention:
    return Mention(start, stop, mark, True, True, why)


def _left(mention: Mention, why: str) -> Mention:
    return mention._replace(hidden=False, usually=False, why=why)


def _grouped(text: str, finds: list[Find]) -> Iterator[list[Find]]:
    """The words of one person's name, side by side, are one mention."""
    group: list[Find] = []
    for find in finds:
        if group and not _continues(text, group, find):
            yield group
            group = []
        group.append(find)
    if group:
        yield group


def _continues(text: str, group: list[Find], find: Find) -> bool:
    end, kinds = max(each.stop for each in group), (group[-1].kind, find.kind)
    if find.start < end:
        return True
    gap = _WITHIN_A_NAME.fullmatch(text, end, find.start)
    if not gap or {"name", "nickname", "like"}.isdisjoint(kinds):
        return False
    if "slight" in kinds and text[group[-1].start].islower() != text[find.start].islower():
        return False
    if "," in gap[0] and (len(group) > 1 or kinds != ("name", "name")):
        return False
    had = {part for each in group for part in each.parts}
    people = {person for person, place in had if place >= 0}
    return any(part[0] in people and part[1] >= 0 for part in find.parts - had)


def _whole(text: str, group: list[Find], finder: Finder) -> set[int]:
    """Whose full name it is. A lone word such as "May" is no evidence of anyone's."""
    lone = all(find.start < group[0].stop for find in group)
    if lone and everyday(romanised(text[group[0].start : group[0].stop])):
        return set()
    group = [find for find in group if find.kind in (_SURE if lone else KINDS[:-1])]
    parts = (part for find in group for part in find.parts if find.kind != "inside" or part[1] < 0)
    return finder.is_whole(parts)


def _widened(text: str, mention: Mention, finder: Finder, people: set[int]) -> Mention:
    """With any title and initials, which would say who it is. "Vitamin D." has none."""

    def own(initials: re.Match[str] | None) -> bool:
        letters = initials[0].strip(", ") if initials else ""
        return letters.isupper() and (
            letters[1:] in ("'", "’") or finder.has_initial(letters[0], people)
        )

    start, stop = mention.start, mention.stop
    # A middle name or a nickname that nobody entered. German gives every noun a capital.
    word = _WORD_BEFORE.search(text, max(start - 24, 0), start)
    if word and _is_name(word[1], text):
        start = word.start()
    if (word := _WORD_AFTER.match(text, stop)) and _is_name(word[1], text):
        stop = word.end()
    if own(before := _INITIALS_BEFORE.search(text, max(start - 9, 0), start)) and before:
        start = before.start()
    if title := cues.TITLE_BEFORE.search(text, max(start - 24, 0), start):
        start = title.start()
    if own(after := _INITIALS_AFTER.match(text, stop)) and after:
        stop = after.end()
    return mention._replace(start=start, stop=stop)


def _is_name(word: str, text: str) -> bool:
    return (
        cues.is_unfamiliar(word)
        and re.search(r"\b(?:the|and|of|that|is|it|for|with)\b", text) is not None
    )
