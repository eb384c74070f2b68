"""What a row of headings means. Each is read with its neighbours, as q1 is beside q99."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple

from elicitor.errors import ElicitorError
from elicitor.fitting.answers.cells import Key
from elicitor.io.importers.headings import FITTED, heading_of, in_percent, key_of, squeezed
from elicitor.io.importers.parts import could_answer, is_part
from elicitor.io.layouts import IGNORE
from elicitor.io.tables import name_key

_BRACKETS = re.compile(r"\(([^()]*)\)|\[([^\[\]]*)\]")
_WORD = re.compile(
    r"[qpQP]?\d+(?:[.,]\d+)?(?: ?%)?(?:st|nd|rd|th|ile)?"  # 5%, 97.5th, q95
    r"|[A-Z]+(?![^\W\d_A-Z])|[A-Z]?[^\W\d_A-Z]+"  # Words, also within CamelCase.
)
_CODE = re.compile(r"(?<![a-z])[qt]\d+(?![\d.]*(%|th))", re.IGNORECASE)
_NUMBERED = re.compile(r"([pqx]?)[\s_]*(\d*[.,]?\d+)")
_USUAL_LEVELS = {0.5, 1, 2.5, 5, 10, 17, 20, 25, 33, 50, 66, 67, 75, 80, 83, 90, 95, 97.5, 99, 99.5}
_SIDES: dict[Key, int] = {
    **dict.fromkeys(("lower", "low", "lowest"), -1),
    **dict.fromkeys(("upper", "high", "highest"), 1),
    **dict.fromkeys(("best", 0.5), 0),
}
#: Words that any question might hold, and that name no quantity.
_FILLER = re.compile(
    "|an|and|are|be|bound|chance|ci|could|cri|credible|do|enter|estimated?|for|give|guess|how|in"
    "|interval|is|level|limit|of|percent|percentiles?|plausible|please|possible|probability"
    "|quantiles?|realistic(ally)?|that|the|think|to|values?|what|will|would|your?"
)
_NEVER_WITHIN = ("data", "estimate", "observations", "sigma", "tail", *FITTED)
_BLOCK_CONTEXT = ("reason", "units", "true value", "definition")


class Meaning(NamedTuple):
    """A column's role, or a label's."""

    key: Key
    #: The name of its block of columns, as "Cost" in "Cost low".
    block: str = ""
    #: Whether it could be a survey's question number, as Q14 could.
    doubtful: bool = False

    @property
    def role(self) -> str:
        """As a layout writes it."""
        return f"{self.block}: {heading_of(self.key)}" if self.block else heading_of(self.key)

    @classmethod
    def of_role(cls, role: str, heading: str) -> "Meaning":
        block, _, part = role.rpartition(":")
        if (key := IGNORE if name_key(part) == IGNORE else key_of(part)) is None:
            raise ElicitorError(
                f"The layout calls “{heading:.40}” “{role:.60}”, which is not a role. Write one "
                "such as quantity, expert, round, 5%, lowest, best, Cost: median or ignore."
            )
        return cls(key, block.strip())


class _Found(NamedTuple):
    """A statistic that is named within a longer heading, and the words that are left."""

    key: Key
    rest: str
    #: -1 or 1 if the heading also says lower or upper.
    side: int = 0


def meanings_of(headings: Sequence[str]) -> list[Meaning | None]:
    """None for a heading that means nothing known."""
    bare = [_without_remarks(heading) for heading in headings]
    percentages = in_percent(bare)
    keys = [key_of(heading, percentages) for heading in bare]
    meanings = [None if key is None or key in FITTED else Meaning(key) for key in keys]
    for column, meaning in _numbered(dict(enumerate(bare))).items():
        meanings[column] = meaning
    exact = [each.key for each in meanings if each and _is_statistic(each.key)]
    repeated = len(set(exact)) < len(exact)
    unknown = (heading for heading, meaning in zip(headings, meanings, strict=True) if not meaning)
    if not repeated and not any(map(names_a_statistic, unknown)):
        return meanings
    readings = (
        _in_blocks(headings, meanings, pick, remarks, by_name)
        for by_name, remarks, pick in product((True, False), (False, True), (-1, 0))
    )
    return max([meanings, *readings], key=soundness)


def soundness(meanings: Sequence[Meaning | None]) -> float:
    """How many columns are in blocks that make an answer."""
    blocks: dict[str, list[Meaning]] = {}
    for meaning in meanings:
        if meaning and _is_statistic(meaning.key):
            blocks.setdefault(meaning.block, []).append(meaning)
    # One column of confidence may serve every block.
    shared = len(blocks) > 1 and [each.key for each in blocks.get("", ())] == ["confidence"]
    sound = sum(
        len({each.key for each in members}) / (2 if members[0].doubtful else 1)
        for members in blocks.values()
        if could_answer(each.key for each in members)
    )
    return sound and sound + shared


def names_a_statistic(heading: str) -> bool:
    return bool(_found_in(heading, False))


def _is_statistic(key: Key) -> bool:
    return is_part(key) or key in ("lower", "upper")


def _without_remarks(heading: str) -> str:
    """A remark in brackets goes, unless it names a statistic as in "Lower (5%)"."""
    if key_of(heading) is not None:
        return heading

    def kept(remark: re.Match[str]) -> str:
        inner = re.sub(r"\s*(ci|cri)$", "", remark[0][1:-1].strip().lower())
        key = None if re.fullmatch(r"[\d.,]+", inner) else key_of(inner)
        named = (
            isinstance(key, float) or key in _SIDES or key in ("mode", "mean", "sd", "confidence")
        )
        return f" {remark[0][1:-1]} " if named else " "

    return _BRACKETS.sub(kept, heading[:1000]).strip()


def _numbered(headings: dict[int, str]) -> dict[int, Meaning | None]:
    """Headings such as q1 or P0.5, whose numbers are read as a set."""
    families: dict[str, dict[int, str]] = {}
    for column, heading in headings.items():
        if match := _NUMBERED.fullmatch(heading.lower()):
            families.setdefault(match[1], {})[column] = match[2].replace(",", ".")
    meanings: dict[int, Meaning | None] = {}
    for letter, family in families.items():
        digits, numbers = set(family.values()), sorted(set(map(float, family.values())))
        if letter == "q" and digits <= {"1", "2", "3"}:
            doubt = "2" in digits and not any(key_of(h) == "quantity" for h in headings.values())
            meanings |= {c: Meaning(int(n) / 4, doubtful=doubt) for c, n in family.items()}
        elif numbers[-1] > 1 and (letter or in_percent(digits)):
            whole = 1000 if numbers[-1] > 100 and all(len(n) == 3 for n in digits) else 100
            run = [b - a for a, b in pairwise(numbers)].count(1) >= min(2, max(len(numbers) - 1, 1))
            lone = len(numbers) == 1 and numbers[0] in _USUAL_LEVELS
            doubt = not lone and (run or numbers[-1] < whole / 2)
            for column, number in family.items():
                level = round(float(number) / whole, 15)
                # A bare 0 or 100 is more likely a label, unless the other is there too.
                ends = bool(letter) or {0, 100} <= set(numbers)
                inside = 0 < level < 1 or (ends and level <= 1)
                meanings[column] = Meaning(level, doubtful=doubt) if inside else None
    return meanings


@lru_cache(maxsize=8192)
def _found_in(heading: str, remarks: bool) -> tuple[_Found, ...]:
    """In their order. With `remarks`, those in brackets stay in the name."""
    text = heading[:1000] if remarks else _without_remarks(heading)
    words = list(_WORD.finditer(text))
    spans = list(_statistics(text, words))

    def rest(*taken: tuple[Key, int, int]) -> str:
        pieces, start = [], 0
        for _, first, last in sorted(taken, key=lambda span: span[1]):
            pieces.append(text[start:first])
            start = last
        return _name([*pieces, text[start:]])

    sure = [span for span in spans if span[0] == "confidence"]
    if sure and re.search(r"\bhow\b", text, re.IGNORECASE):
        return (_Found("confidence", rest(sure[0])),)
    for one, other in pairwise(spans):
        for side, level in ((one, other), (other, one)):
            between = _name([text[one[2] : other[1]]])
            numeral = text[level[1]].isdigit()
            if side[0] in _SIDES and isinstance(level[0], float) and numeral and not between:
                return (_Found(level[0], rest(side, level), _SIDES[side[0]]),)
    return tuple(_Found(span[0], rest(span)) for span in spans)


def _statistics(text: str, words: Sequence[re.Match[str]]) -> Iterator[tuple[Key, int, int]]:
    """Each run of words that names one, with where it starts and ends. The longest run wins."""
    start = 0
    while start < len(words):
        for end in range(min(start + 3, len(words)), start, -1):
            phrase = text[words[start].start() : words[end - 1].end()]
            number = re.fullmatch(r"[\d.,]+", phrase)
            key = key_of(phrase, not phrase.startswith(("0.", "0,")))
            if not isinstance(key, str | float) or not _is_statistic(key) or key in _NEVER_WITHIN:
                continue
            if not number or (end == len(words) and start and _is_usual(key)):
                yield key, words[start].start(), words[end - 1].end()
                start = end - 1
                break
        start += 1


def _is_usual(level: Key) -> bool:
    return isinstance(level, float) and round(100 * level, 6) in _USUAL_LEVELS - {1}


def _name(pieces: Sequence[str]) -> str:
    """The text around a statistic, without the filler at its ends."""
    words = re.sub(
        r"[(\[][\s()\[\]]*[)\]]", " ", " ".join(p.strip(" _.-–:|") for p in pieces)
    ).split()
    whole_question = bool(words) and words[0].lower() == "how" and "?" in pieces[0]
    while words and not whole_question and _FILLER.fullmatch(words[0].lower().strip(",?.:%-–()")):
        words.pop(0)
    while words and _FILLER.fullmatch(words[-1].lower().strip(",?.:%-–()")):
        words.pop()
    return " ".join(words).strip(" _,.-–:|?").replace(":", "")


def _in_blocks(
    headings: Sequence[str],
    exact: Sequence[Meaning | None],
    pick: int,
    remarks: bool,
    by_name: bool,
) -> list[Meaning | None]:
    """One reading of longer headings: by the first or last statistic in each, and in blocks that
    share a name or else that start again when a statistic repeats.
    """
    groups: dict[str, dict[int, _Found]] = {}
    name = ""
    for column, (heading, meaning) in enumerate(zip(headings, exact, strict=True)):
        if meaning and not _is_statistic(meaning.key):
            continue
        found = _found_in(heading, remarks)
        if meaning and not (remarks and found):
            found = (_Found(meaning.key, ""),)
        if found:
            if by_name:
                name = name_key(found[pick].rest)
            elif any(_is_same(found[pick], each) for each in groups.get(name, {}).values()):
                name = str(column)
            groups.setdefault(name, {})[column] = found[pick]
    meanings, names = list(exact), []
    for number, members in enumerate(groups.values(), 1):
        keys = _levelled(members)
        loose = [column for column in members if not exact[column]]
        sound = len(keys) > 1 and could_answer(keys.values())
        # A stray "Max depth" must not join the columns that are an answer without it.
        strays = not by_name and loose and could_answer(keys[c] for c in members if exact[c])
        if _are_counted(list(members), keys, headings):
            continue
        if not sound or (strays and len(groups) == 1 and "confidence" not in keys.values()):
            continue
        name = _shared([each.rest for each in members.values()])
        if not by_name and len(groups) > 1 and (not name or name in names):
            name = f"Question {number}"
        names.append(name)
        # Q1_2 is the second box of a survey's first question more often than it is a quartile.
        coded = all(_CODE.search(headings[column]) for column in members)
        doubt = coded and all(isinstance(key, float) and key <= 0.75 for key in keys.values())
        if not (doubt and name.isdecimal()):
            for column in keys:
                meanings[column] = Meaning(keys[column], name, doubt)
    for column, heading in enumerate(headings):
        for name in filter(None, names if not meanings[column] else ()):
            if (key := key_of(squeezed(heading).replace(squeezed(name), "", 1))) in _BLOCK_CONTEXT:
                meanings[column] = Meaning(key or "", name)
    return meanings


def _are_counted(columns: list[int], keys: dict[int, Key], headings: Sequence[str]) -> bool:
    """Whether headings such as "Expert 5" and "Expert 10" only count, and are no percentiles."""
    stems = [re.sub(r"[\d.,]+$", "#", heading) for heading in headings]
    stem, levels = stems[columns[0]], [key for key in keys.values() if isinstance(key, float)]
    if len(levels) < len(keys) or not stem.endswith("#") or any(stems[c] != stem for c in columns):
        return False
    return max(levels) < 0.5 or stems.count(stem) > len(columns)


def _is_same(one: _Found, other: _Found) -> bool:
    return (one.key, one.side) == (other.key, other.side)


def _levelled(members: dict[int, _Found]) -> dict[int, Key]:
    """“Lower 90%” with “Upper 90%” are the ends of an interval, and so the 5% and 95% points."""
    keys = {column: found.key for column, found in members.items()}
    for column, (key, _, side) in members.items():
        paired = any((other.key, other.side) == (key, -side) for other in members.values())
        if side and paired and isinstance(key, float):
            inside = key if key >= 0.5 else 1 - 2 * key
            keys[column] = round((1 + side * inside) / 2, 12)
    return keys


def _shared(rests: Sequence[str]) -> str:
    """The longest run of words that most of a block's headings have."""
    first, second, *_ = (rest.split() for rest in [*rests, rests[0]])
    if name_key(rests[0]) == name_key(" ".join(second)):
        return rests[0]
    run = SequenceMatcher(None, first, second, autojunk=False).find_longest_match()
    return _name([" ".join(first[run.a : run.a + run.size])])
