"""EXCALIBUR's files: assessments in a .dtt and true values in an .rls."""

import io
import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from elicitor.distributions import Bounds
from elicitor.errors import ElicitorError, located
from elicitor.fitting.answers import Quantiles
from elicitor.fitting.options import FitOptions
from elicitor.io.importers.records import Judgement, Reading, naming, refuse
from elicitor.io.tables import name_key, read_text
from elicitor.io.tables.limits import MOST_CELLS, MOST_ROWS, check_size
from elicitor.numerals import exact
from elicitor.panel.classical import Seeds
from elicitor.storage import FilePath, files_beside

SUFFIXES = (".dtt", ".rls")

_MOST_QUANTILES = 99
#: Names are short, so a line's numbers end within this. The rest is the question's text.
_LONGEST_NAMES = 200
_NUMBER = r"[+-]?(?:\d++(?:[.,]\d*+)?+|[.,]\d++)(?:[ed][+-]?\d++)?+"
_NUMBERS = re.compile(_NUMBER, re.IGNORECASE)
_SCALE = re.compile(r"(uni|log)(?=[\s+-])", re.IGNORECASE)
# Names may hold spaces and digits, so EXCALIBUR's fixed columns are tried first.
_COLUMNS = re.compile(r"([ \d]{4}\d) (.{8}) ([ \d]{3}\d)\s(.*)", re.ASCII)
_TABBED = re.compile(r" *(\d{1,9}) *\t([^\t]*)\t *(\d{1,9}) *\t(.*)", re.ASCII)
_WORDS = re.compile(r"\s*(\d{1,9})\s+(\S.*?)\s+(\d{1,9})(?!\d)(.*)", re.ASCII)
_TRUTH = r"\s*(\d{1,9})\s(.{0,200}?)(?:(?<=\s)|(?=-))(%s)\s+(?:uni|log)(?!\S)(.*)"
# A name may end in a number and "log", so a value with EXCALIBUR's exponent is sought first.
_TRUTHS = [re.compile(_TRUTH % n, re.IGNORECASE) for n in (r"[+-]?\d\.\d++e[+-]\d++", _NUMBER)]


@dataclass
class _Item:
    number: int
    name: str
    log: bool
    text: str = ""
    truth: float | None = None
    truth_place: str = ""


class _Answer(NamedTuple):
    where: str
    expert: int
    item: _Item
    values: tuple[float | None, ...]

    @property
    def said(self) -> list[float]:
        return [value for value in self.values if value is not None]


@dataclass
class Excalibur:
    """A study as its two files give it."""

    probabilities: tuple[float, ...]
    #: Names by number, in file order.
    experts: dict[int, str] = field(default_factory=dict)
    items: list[_Item] = field(default_factory=list)
    answers: list[_Answer] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def reading(self) -> Reading:
        names = _distinct({index: item.name for index, item in enumerate(self.items)}, "Item")
        titles = {id(item): names[index] for index, item in enumerate(self.items)}
        reading = Reading([], list(self.problems), list(self.notes))
        for answer in self.answers:
            if fault := _fault(answer):
                reading.problems.append(fault)
                continue
            item = answer.item
            reading.judgements.append(
                Judgement(
                    answer.where,
                    titles[id(item)],
                    self.experts[answer.expert],
                    Quantiles(self.probabilities, answer.values),
                    Bounds(0.0) if item.log else Bounds(),
                    # The classical model pools the stated quantiles, which one curve often misses.
                    FitOptions("lognormal" if item.log else None, components="auto"),
                    definition=item.text,
                    true_value=item.truth,
                    log_scale=item.log,
                )
            )
        return reading

    def seeds(self) -> Seeds:
        """The seed questions. A fault in another question does not affect them, so is a note."""
        seeds = [item for item in self.items if item.truth is not None]
        rows = {id(item): row for row, item in enumerate(seeds)}
        columns = {number: column for column, number in enumerate(self.experts)}
        shape = (len(rows), len(columns), len(self.probabilities))
        check_size(math.prod(shape), MOST_CELLS, "seed quantiles", "The study")
        values = np.full(shape, math.nan)
        problems, notes = list(self.problems), list(self.notes)
        for answer in self.answers:
            row = rows.get(id(answer.item))
            if fault := _fault(answer):
                (notes if row is None else problems).append(fault)
            elif row is not None and (said := answer.said) != sorted(said):
                notes.append(
                    f"{answer.where} was not scored, as its quantiles fall: {_listed(said)}. "
                    "They must increase with their probability. Correct or reorder them."
                )
            elif row is not None:
                values[row, columns[answer.expert]] = answer.values
                if None in answer.values and answer.said:
                    notes.append(f"{answer.where} lacks a quantile, and was not scored.")
        refuse(problems)
        truths = np.array([item.truth for item in seeds], dtype=float)
        log = np.array([item.log for item in seeds], dtype=bool)
        values[log], truths[log] = np.log(values[log]), np.log(truths[log])
        experts = tuple(self.experts.values())
        return Seeds(experts, self.probabilities, values, truths, tuple(notes))


def companion(path: Path, suffix: str) -> Path | None:
    """The file beside `path` with the same name and this suffix, in any letter case."""
    return min(files_beside(path, re.escape(f"{path.stem}{suffix}")), default=None)


def read_excalibur(dtt: FilePath, rls: FilePath | None = None) -> Excalibur:
    """With no `rls`, the one beside the .dtt is used if there is one."""
    lines = _lines(dtt)
    study = _read_header(lines, Path(dtt).name)
    _read_answers(study, lines)
    if not study.answers and not study.problems:
        raise ElicitorError(f"{Path(dtt).name} has no assessments. Choose another .dtt file.")
    if rls := rls or companion(Path(dtt), ".rls"):
        _read_truths(study, _lines(rls))
        if all(item.truth is None for item in study.items):
            study.notes.append(f"{Path(rls).name} gives no true value for any of these items.")
    else:
        study.notes.append(
            f"There is no {Path(dtt).stem}.rls beside it, so no true values were read."
        )
    return study


def _lines(path: FilePath) -> Iterator[tuple[str, str]]:
    """Each line that is not empty, after its place."""
    text = read_text(path).rstrip("\x1a").replace("\u00a0", " ")
    name = Path(path).name
    check_size(max(text.count("\n"), text.count("\r")), MOST_ROWS, "lines", name)
    lines = enumerate(io.StringIO(text, newline=None), 1)
    return ((f"{name}, line {n}", line.rstrip()) for n, line in lines if not line.isspace())


def _read_header(lines: Iterator[tuple[str, str]], name: str) -> Excalibur:
    notes: list[str] = []
    for where, line in lines:
        if header := re.search(r"NQ\s*=\s*(\d{1,9})\s*QU\s*=(.*)", line[:2000], re.IGNORECASE):
            with located(where):
                levels = [_float(word) for word in _NUMBERS.findall(header[2])]
            rising = all(low < high for low, high in pairwise([0, *levels, 100]))
            if not (rising and 0 < len(levels) == int(header[1]) <= _MOST_QUANTILES):
                raise ElicitorError(
                    f"{where}: QU= must list NQ= rising percentages between 0 and 100, "
                    "as in “NQ= 3 QU= 5 50 95”. Correct the header."
                )
            return Excalibur(tuple(round(level / 100, 15) for level in levels), notes=notes)
        notes.append(f"{where} is above the header, and was left out.")
    raise ElicitorError(
        f"{name} is not an EXCALIBUR .dtt file: it has no header such as "
        "“* CLASS ASCII OUTPUT FILE. NQ= 3 QU= 5 50 95”. Give the .dtt first and the .rls second."
    )


def _read_answers(study: Excalibur, lines: Iterator[tuple[str, str]]) -> None:
    count = len(study.probabilities)
    numbers = re.compile(rf"((?:(?:\s+|(?=-)){_NUMBER}){{{count}}})(?!\S)(.*)", re.IGNORECASE)
    items: dict[tuple[int, int], _Item] = {}
    # Some programs number the seed and target questions separately, so numbers can repeat.
    names_seen: dict[tuple[int, int], list[str]] = {}
    for where, line in lines:
        if line.lstrip().startswith(("*", "#")):
            study.notes.append(f"{where} is a comment, and was left out.")
            continue
        try:
            expert, expert_name, stated, values = _fields(line, numbers, count)
            number, name = stated.number, stated.name
            seen = names_seen.setdefault((expert, number), [])
            if name in seen or len(seen) > 1:
                raise ElicitorError(
                    f"Expert {expert} has already answered item {number}. Keep only one line."
                )
        except ElicitorError as error:
            study.problems.append(f"{where}: {error}")
            continue
        item = items.setdefault((number, len(seen)), stated)
        seen.append(name)
        expert_name = study.experts.setdefault(expert, expert_name)
        where = naming(where, item.name, expert_name)
        if (name.casefold(), stated.log) != (item.name.casefold(), item.log):
            study.notes.append(
                f"{where} gives item {number} another name or scale. Its first line's were kept."
            )
        item.text = item.text or stated.text
        study.answers.append(_Answer(where, expert, item, values))
    study.items = list(items.values())
    study.experts = _distinct(study.experts, "Expert")


def _fields(
    line: str, numbers: re.Pattern[str], count: int
) -> tuple[int, str, _Item, tuple[float | None, ...]]:
    """The expert's number and name, the item as this line gives it, and the quantiles."""
    for scale in _SCALE.finditer(line, 0, _LONGEST_NAMES):
        if rest := numbers.match(line, scale.end()):
            names = line[: scale.start()]
            head = _COLUMNS.match(names) or _TABBED.match(names) or _WORDS.match(names)
            if head and head[1].strip().isdigit() and head[3].strip().isdigit():
                text = rest[2].strip()
                if _NUMBERS.fullmatch(text) and "e" in text.lower() and _known(text):
                    break  # One number too many.
                item = _Item(int(head[3]), head[4].strip(), scale[1].lower() == "log", text)
                values = tuple(_known(word) for word in _NUMBERS.findall(rest[1]))
                return int(head[1]), head[2].strip(), item, values
    raise ElicitorError(
        f"“{' '.join(line[:120].split())}” cannot be read. A line holds the expert's number and "
        f"name, the item's number and name, UNI or LOG, and {count} numbers. Correct it."
    )


def _read_truths(study: Excalibur, lines: Iterator[tuple[str, str]]) -> None:
    by_name: dict[str, dict[int, _Item]] = {}
    for item in study.items:
        by_name.setdefault(name_key(item.name), {})[item.number] = item
    for where, line in lines:
        try:
            if line.lstrip().startswith(("*", "#")):
                study.notes.append(f"{where} is a comment, and was left out.")
            elif not (match := _TRUTHS[0].match(line) or _TRUTHS[1].match(line)):
                raise ElicitorError(
                    f"“{' '.join(line[:120].split())}” cannot be read. A line holds the item's "
                    "number and name, its true value, and UNI or LOG. Correct it."
                )
            # The files may number their items differently, so the name decides.
            elif namesakes := by_name.get(name_key(match[2])):
                first = next(iter(namesakes.values()))
                chosen = namesakes.get(int(match[1]), first if len(namesakes) == 1 else None)
                _take_truth(chosen, _known(match[3]), match[4].strip(), where)
            elif _known(match[3]) is not None:
                study.notes.append(
                    f"{where}: nobody assessed “{match[2].strip()}”, so its true value is not used."
                )
        except ElicitorError as error:
            study.problems.append(f"{where}: {error}")


def _take_truth(item: _Item | None, truth: float | None, text: str, where: str) -> None:
    if item:
        item.text = item.text or text
    if truth is None:
        return
    if item is None:
        raise ElicitorError("Several items have this name. Give it its number in the .dtt file.")
    if item.truth not in (None, truth):
        raise ElicitorError(f"{item.truth_place} gives “{item.name}” another value. Keep only one.")
    if item.log and truth <= 0:
        raise ElicitorError(
            f"The true value of “{item.name}” is {exact(truth)}, but a LOG scale needs values "
            "above 0. Correct it, or use UNI."
        )
    item.truth, item.truth_place = truth, where


def _fault(answer: _Answer) -> str | None:
    if not answer.item.log or min(answer.said, default=1) > 0:
        return None
    return (
        f"{answer.where}: the quantiles are {_listed(answer.said)}. A LOG scale needs values "
        "above 0. Correct them, or use UNI."
    )


def _listed(values: list[float]) -> str:
    return "; ".join(map(exact, values))


def _float(word: str) -> float:
    if abs(value := float(word.lower().replace("d", "e").replace(",", "."))) > 1e300:
        raise ElicitorError(f"“{word:.40}” is too large. Use larger units.")
    return value


def _known(word: str) -> float | None:
    """EXCALIBUR writes a number from -1000 to -990 where there is none."""
    return None if -1000 <= (value := _float(word)) <= -990 else value


def _distinct(names: dict[int, str], kind: str) -> dict[int, str]:
    """EXCALIBUR cuts names short, which can leave two the same."""
    counts = Counter(map(name_key, names.values()))
    return {
        key: name if name and counts[name_key(name)] == 1 else f"{name or kind} ({place})"
        for place, (key, name) in enumerate(names.items(), 1)
    }
