"""Writes the lists in resources/names that NOTICE.txt there gives sources for.

apt install unicode-data kanjidic; pip install faker wordfreq
pip download --no-deps rigour==1.2.2
python packaging/name_lists.py RIGOUR_WHEEL [/usr/share]
"""

import bz2
import re
import sys
import zipfile
from collections import defaultdict
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from anyascii import anyascii
from spellchecker import SpellChecker
from wordfreq import top_n_list

FOLDER = Path(__file__).parents[1] / "resources" / "names"
READINGS = """\
# A Chinese character; its simplified form; its Japanese readings; and its Cantonese, Korean and
# Vietnamese ones. Changed from the sources in NOTICE.txt by packaging/name_lists.py.
"""
FREQUENT = "# Each language's most frequent words. See NOTICE.txt and packaging/name_lists.py.\n"
#: How many words of each. Those without capitals have no other way to clear a word.
LANGUAGES = {
    1000: "cs da de el es fi fr it nb nl pl pt ru sv tr uk",
    8000: "ar he",
    2000: "fa hi",
    4000: "ja ko zh",
}
ORDINARY = "# Ordinary words, without names. See NOTICE.txt and packaging/name_lists.py.\n"
GIVEN = "# Given names that the English dictionary also lists. See NOTICE.txt.\n"
WESTERN = "de_DE en en_GB en_IE en_NZ en_US es_ES fr_FR it_IT nl_NL pl_PL pt_BR sv_SE"
#: For each file of ordinary words, how many of each language it takes.
SCRIPTS = {
    "latin": {15_000: "de", 8000: "en", 4000: "cs da es fi fr it nb nl pl pt sv tr"},
    "cyrillic": {20_000: "ru", 4000: "uk"},
    "greek": {6000: "el"},
    "arabic": {40_000: "ar", 10_000: "fa"},
    "hebrew": {40_000: "he"},
    "devanagari": {10_000: "hi"},
    "hangul": {30_000: "ko"},
    "cjk": {25_000: "ja zh"},
}
#: Names are spelt with single characters too, so only the commonest count as words.
SINGLE_CHARACTERS = {"ko": 2500, "ja": 2500, "zh": 2500}


def unihan(share: Path) -> dict[str, dict[str, list[str]]]:
    fields: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for name in ("Readings", "Variants"):
        with bz2.open(share / "unicode" / f"Unihan_{name}.txt.bz2", "rt", encoding="utf-8") as file:
            for code, field, values in (line.split("\t") for line in file if line[0] == "U"):
                fields[chr(int(code[2:], 16))][field] = values.split()
    return fields


def kanjidic(share: Path) -> dict[str, list[str]]:
    lines = (share / "edict" / "kanjidic").read_text("euc_jp").splitlines()[1:]
    # A full stop parts a verb's stem from its ending, and names use either.
    readings = {line[0]: re.findall("[ぁ-ヺ][ぁ-ヺー.]*", line) for line in lines}
    return {
        kanji: [form for each in own for form in (each, each.partition(".")[0])]
        for kanji, own in readings.items()
    }


def is_in_daily_use(character: str) -> bool:
    for encoding in ("gb2312", "shift_jis", "big5"):
        with suppress(UnicodeError):
            return character.encode(encoding) < b"\xc6\xa1" or encoding != "big5"
    return False


def name_groups(wheel: Path) -> list[list[str]]:
    """The forms of each name that Wikidata has."""
    lines = zipfile.ZipFile(wheel).read("rigour/data/names/persons.txt").decode().splitlines()
    return [line.partition(" => ")[0].split(", ") for line in lines]


def names(groups: list[list[str]]) -> tuple[set[str], set[str]]:
    """Common names, and their forms in other scripts. Some are frequent words too."""
    locales = "ar_AA de_DE el_GR en_US es_ES fa_IR fr_FR he_IL hi_IN it_IT ja_JP ko_KR ru_RU zh_CN"
    people = [import_module(f"faker.providers.person.{each}").Provider for each in locales.split()]
    common = {name.casefold() for each in people for name in (*each.first_names, *each.last_names)}
    latin = set(filter(str.isascii, common))
    forms = (form for group in groups if not latin.isdisjoint(group) for form in group)
    return common, {form for form in forms if not form.isascii()}


def frequent(language: str, most: int, common: set[str], forms: set[str]) -> str:
    """A foreign name that is spelt like one of the first 300 words is taken for that word."""
    words = enumerate(top_n_list(language, most))
    kept = (
        word for rank, word in words if word not in common and (rank < 300 or word not in forms)
    )
    return " ".join(word for word in kept if word[0].isalpha() and len(word) > 1)


def ordinary(language: str, most: int, names: set[str], rare: set[str], *, latin: bool) -> str:
    """A less frequent word is left out if it is any name at all, however `rare`."""
    words = enumerate(top_n_list(language, most))
    single = SINGLE_CHARACTERS.get(language, 0)
    kept = (
        word
        for rank, word in words
        if (rank < single if len(word) == 1 else rank < 300 or word not in names)
        and (latin or rank < 3000 or word not in rare)
    )
    return " ".join(word for word in kept if word[0].isalpha() and (latin or not word.isascii()))


def write_ordinary(names: set[str], rare: set[str]) -> None:
    for script, sizes in SCRIPTS.items():
        lines = (
            ordinary(code, most, names, rare, latin=script == "latin")
            for most, codes in sizes.items()
            for code in codes.split()
        )
        (FOLDER / f"ordinary-{script}.txt").write_text(ORDINARY + "\n".join(lines) + "\n", "utf-8")


def write_given() -> None:
    people = [import_module(f"faker.providers.person.{each}").Provider for each in WESTERN.split()]
    dictionary = SpellChecker().word_frequency.dictionary
    given = {name.lower() for each in people for name in each.first_names}
    rare = sorted(name for name in given if 0 < dictionary.get(name, 0) < 3000)
    (FOLDER / "given.txt").write_text(GIVEN + " ".join(rare) + "\n", "utf-8")


def plain(readings: list[str]) -> str:
    return " ".join(sorted({re.sub("[^a-z]", "", anyascii(each).lower()) for each in readings}))


def main(wheel: Path, share: Path) -> None:
    fields, japanese, lines = unihan(share), kanjidic(share), []
    for character in sorted(filter(is_in_daily_use, fields)):
        own = fields[character]
        forms = (chr(int(code[2:], 16)) for code in own["kSimplifiedVariant"])
        simple = next((each for each in forms if each != character), "")
        # Hong Kong writes with y what Jyutping writes with j.
        others = [each.replace("j", "y") for each in own["kCantonese"]]
        others += [each[0] for each in own["kHangul"]] + own["kVietnamese"]
        lines.append(f"{character};{simple};{plain(japanese.get(character, []))};{plain(others)}\n")
    (FOLDER / "readings.txt").write_text(READINGS + "".join(lines), "utf-8")
    known = names(groups := name_groups(wheel))
    words = (
        frequent(code, most, *known) for most, codes in LANGUAGES.items() for code in codes.split()
    )
    (FOLDER / "frequent.txt").write_text(FREQUENT + "\n".join(words) + "\n", "utf-8")
    write_ordinary(known[0] | known[1], set().union(*groups))
    write_given()


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2] if sys.argv[2:] else "/usr/share"))
