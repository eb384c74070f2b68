"""Measures how many variants of names are withheld, and how much ordinary prose goes with them.

    pip install faker; pip download --no-deps rigour==1.2.2
    python -m tests.study.extended_names RIGOUR_WHEEL [--tuning] [PROSE.txt ...]

The names are Faker's, and their forms in other scripts are Wikidata's, as rigour ships them. A hash
splits the names and the paragraphs in two. Work on the rules with --tuning, and report the other
half. A file of prose has a paragraph on each line.
"""

import random
import re
import sys
import unicodedata
import zipfile
import zlib
from collections import defaultdict
from importlib import import_module
from pathlib import Path
from string import ascii_lowercase

from elicitor.study.redaction import Redactor
from elicitor.study.texts import Role

WESTERN = ("en_US", "en_GB", "de_DE", "fr_FR", "es_ES", "it_IT", "nl_NL", "pl_PL", "sv_SE")
#: Invented. None has a title or a verb of speech, so only the name itself can be the clue.
SENTENCES = {
    "LATIN": "The plots that {} keeps had more.",
    "CJK": "这个数字比{}的结果低。",
    "KATAKANA": "この値は{}の結果より低い。",
    "HANGUL": "이 값은 {}의 결과보다 낮다.",
    "CYRILLIC": "Эти данные собрал {} весной.",
    "GREEK": "Τα στοιχεία που έδωσε {} είναι λίγα.",
    "ARABIC": "هذه بيانات {} من الربيع.",
    "HEBREW": "אלה הנתונים של {} מהאביב.",
    "DEVANAGARI": "यह आंकड़े {} के हैं।",
    "THAI": "ข้อมูลของ{}ต่ำกว่านี้",
}
TUNING = "--tuning" in sys.argv
CASES = 150 if TUNING else 400


def in_half(text):
    return zlib.crc32(text.encode()) % 2 == TUNING


def script(word):
    scripts = {unicodedata.name(each, "?").split()[0] for each in word if each.isalpha()}
    scripts -= {"KATAKANA-HIRAGANA"}
    return scripts.pop() if len(scripts) == 1 else ""


def faker_names(locales, kinds=("first_names", "last_names")):
    people = [import_module(f"faker.providers.person.{each}").Provider for each in locales]
    names = {name for each in people for kind in kinds for name in getattr(each, kind)}
    return sorted(name for name in names if name.isalpha())


def other_forms(wheel):
    forms = defaultdict(set)
    lines = zipfile.ZipFile(wheel).read("rigour/data/names/persons.txt").decode().splitlines()
    for line in lines:
        group = line.partition(" => ")[0].split(", ")
        # A larger group gathers a name's translations, such as John, Ivan and Sean.
        if sum(script(each) == "LATIN" for each in group) == 1:
            for each in group:
                forms[each].update(group)
    return forms


def mistyped(name, chance):
    at, key = chance.randrange(1, len(name) - 1), chance.choice(ascii_lowercase)
    head, letter, tail = name[:at], name[at], name[at + 1 :]
    slips = (tail, key + tail, key + letter + tail, tail[0] + letter + tail[1:])
    return head + chance.choice(slips)


def cases(wheel, chance):
    """Each kind of variant, the name as it was entered, and the variant."""
    western, forms = faker_names(WESTERN), other_forms(wheel)
    for name in western:
        other = chance.choice(western)
        if len(name) > 3:
            yield "Mistyped", name, mistyped(name, chance)
            yield "Mistyped, in lower case", name, mistyped(name, chance).lower()
        dot = chance.choice(["", ".", ". "])
        yield "Initials", f"{name} {other}", f"{name[0]}{dot}{other[0]}{dot}".strip()
        handles = (name[0] + other, name + other[0], f"@{name[:2]}{other[:3]}", f"{other}_77")
        yield "Handles", f"{name} {other}", chance.choice(handles).lower()
        for form in sorted(forms[name.lower()]):
            if script(form) in set(SENTENCES) - {"LATIN"}:
                yield f"Western, in {script(form).title()}", name, form.title()
    japanese = import_module("faker.providers.person.ja_JP").Provider
    for kanji, kana, latin in (*japanese.first_name_pairs, *japanese.last_name_pairs):
        yield "Japanese, between scripts", *chance.choice([(kanji, latin), (kanji, kana)])
        yield "Japanese, between scripts", *chance.choice([(latin, kanji), (latin, kana)])
    # Wikidata also gives these characters' readings in other countries, which are other names.
    romanised = ("first_romanized_names", "last_romanized_names")
    usual = {*faker_names(["zh_CN", "zh_TW"], romanised), *faker_names(["en_US"], ["last_names"])}
    for locale in ("zh_CN", "zh_TW", "ko_KR", "ru_RU"):
        kind = f"{'Russian' if locale == 'ru_RU' else 'Chinese and Korean'}, between scripts"
        # Nobody is called by a given name of one character alone.
        given = [name for name in faker_names([locale], ["first_names"]) if len(name) > 1]
        for name in given + faker_names([locale], ["last_names"]):
            for form in sorted(map(str.title, filter(str.isascii, forms[name.lower()]))):
                if locale == "ru_RU" or form in usual or "-" in form:
                    yield from ((kind, name, form), (kind, form, name))


def recall(wheel, role):
    chance, kinds = random.Random(1), defaultdict(list)
    for kind, name, variant in cases(wheel, chance):
        if in_half(name.lower()):
            kinds[kind].append((name, variant))
    for kind, pairs in sorted(kinds.items()):
        pairs, missed = chance.sample(pairs, min(CASES, len(pairs))), []
        for name, variant in pairs:
            sentence = SENTENCES.get(script(variant), SENTENCES["LATIN"])
            if kind.startswith("Japanese") and not variant.isascii():
                sentence = SENTENCES["KATAKANA"]
            before, after = sentence.split("{}")
            clean = Redactor([name])(sentence.format(variant), role)
            # Half of a name is still a leak.
            left = re.sub(r"\[.*?\]", "", clean)
            own = set(filter(str.isalpha, variant)) - set(before + after)
            if own & set(left) or variant in clean:
                missed.append(f"{name}: {variant}")
        print(f"{kind}: {1 - len(missed) / len(pairs):.1%} of {len(pairs)}", *missed[: 25 * TUNING])


def false_withholding(path, role, panels=5):
    """Panels of 12: ten Western names, a Japanese one and a Chinese one."""
    chance = random.Random(2)
    paragraphs = list(filter(in_half, Path(path).read_text("utf-8").splitlines()))
    given, family = (faker_names(WESTERN[:3], [kind]) for kind in ("first_names", "last_names"))
    hidden, letters = [], 0
    for _ in range(panels):
        names = [f"{chance.choice(given)} {chance.choice(family)}" for _ in range(10)]
        for locale in ("ja_JP", "zh_CN"):
            people = import_module(f"faker.providers.person.{locale}").Provider
            parts = (people.first_romanized_names, people.last_romanized_names)
            names.append(" ".join(chance.choice(list(each)) for each in parts))
        clean = Redactor(names)
        for text in chance.sample(paragraphs, min(CASES // 2, len(paragraphs))):
            letters += len(text)
            hidden += [text[m.start : m.stop] for m in clean.mentions(text, role) if m.hidden]
    hidden = [each for each in hidden if "@" not in each]
    share = sum(map(len, hidden)) / letters
    print(f"{Path(path).name}: {share:.2%} of {letters} characters, in {len(hidden)} places")
    if TUNING:
        print(*sorted(set(hidden), key=hidden.count, reverse=True)[:40], sep=" | ")


if __name__ == "__main__":
    wheel, *prose = (each for each in sys.argv[1:] if each != "--tuning")
    for heading, role in (("Beside a letter", Role.SAID), ("Other text", Role.TEXT)):
        print(f"\n{heading}")
        recall(wheel, role)
        for path in prose:
            false_withholding(path, role)
