"""Which cells make an answer, where tables differ from the headings that the ways declare."""

import math
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, TypeVar

from elicitor.distributions import Affine, Beta, Bounds, Prior
from elicitor.errors import ElicitorError
from elicitor.fitting.answers import WAYS, Answer, Probabilities, Range, Roulette, Stated
from elicitor.fitting.answers.cells import Cells, Key, Span
from elicitor.fitting.families import find_family
from elicitor.io.importers.headings import BINS, CONTEXT, FITTED, LONG, NUMBERED
from elicitor.numerals import exact

T = TypeVar("T")

_SHORT_FAMILIES = {
    **{"norm": "normal", "gaussian": "normal", "lnorm": "lognormal", "unif": "uniform"},
    **{"tri": "triangular", "triangle": "triangular", "exp": "exponential"},
}
AS_LIMITS: dict[Key, Key] = {"low": "lowest", "high": "highest"}
_AS_INTERVAL: dict[Key, Key] = {"lowest": "low", "highest": "high"}


def is_part(key: Key) -> bool:
    """Whether it belongs to the answer, rather than say whose it is or where."""
    return key not in CONTEXT and key not in LONG and key not in BINS and key != "ignore"


@lru_cache(maxsize=1024)
def renaming(parts: frozenset[Key]) -> dict[Key, Key]:
    """People write low for lowest, and best guess for median. The other cells show which."""
    names: dict[Key, Key] = {}
    quantiles = {key for key in parts if isinstance(key, float)}
    if "estimate" in parts and not parts & {"observations", "best"}:
        names["estimate"] = "best"
    best = "best" in parts or bool(names)
    ends = parts & {*AS_LIMITS, *_AS_INTERVAL}
    if quantiles == {0.5} and not best and len(ends) == 2 and parts & {"confidence", "low"}:
        names[0.5] = "best"
    elif best and quantiles and 0.5 not in quantiles:
        names["estimate" if names else "best"] = 0.5
    if best or quantiles:
        names |= AS_LIMITS
    elif "confidence" in parts or "mode" not in parts:
        names |= _AS_INTERVAL
    return {old: new for old, new in names.items() if old in parts and new not in parts}


class _Probe:
    """Cells that hold anything at all, to see which way would take them."""

    bounds = Bounds()

    def __init__(self, parts: Iterable[Key]) -> None:
        self.parts = list(parts)

    def text(self, key: str) -> str:
        return ""

    def number(self, key: Key) -> float:
        return 1.0

    value = probability = number

    def choice(self, key: str, choices: dict[str, T], default: T) -> T:
        return default

    def heading(self, key: Key) -> str:
        return ""

    def fault(self, key: Key | None, message: str) -> ElicitorError:
        return ElicitorError(message)


@lru_cache(maxsize=1024)
def is_answer(parts: frozenset[Key]) -> bool:
    """Whether cells with these keys are one whole way to answer."""
    if "parameter 1" in parts or {"edge 1", "chips 1"} <= parts:
        return True
    if parts and all(isinstance(key, Span) for key in parts):
        return True
    names = renaming(parts)
    try:
        probe = _Probe(names.get(key, key) for key in parts)
        return bool(parts) and any(way.from_cells(probe) is not None for way in WAYS)
    except ElicitorError:
        return False


def lacks_confidence(parts: frozenset[Key]) -> bool:
    return not is_answer(parts) and is_answer(parts | {"confidence"})


def could_answer(keys: Iterable[Key]) -> bool:
    """Whether some of these columns make an answer, as they are or once a question is answered."""
    keys = frozenset(keys)
    parts = frozenset(filter(is_part, keys))
    return (
        is_answer(parts)
        or sum(isinstance(key, float | Span) for key in parts) > 1
        or any(ends <= keys for ends in _PAIRS)
    )


_PAIRS = [
    {"mean", "sd"},
    {"estimate", "observations"},
    *({low, high} for low in ("low", "lowest", "lower") for high in ("high", "highest", "upper")),
]


def hyphenated(text: str) -> str:
    """An option's key, such as least-squares, from a cell such as "Least squares"."""
    return re.sub(r"[\s_]+", "-", text.lower())


def fitted_answer(cells: Cells) -> Answer | None:
    """A family and its parameters, in the order that Elicitor writes them."""
    if "parameter 1" not in cells.parts:
        return None
    name = hyphenated(cells.text("family"))
    values = [cells.number(key) for key in FITTED[:3] if key in cells.parts]
    try:
        family: Any = find_family(_SHORT_FAMILIES.get(name, name)).kind
        if len(values) != len(names := family.__struct_fields__):
            raise ElicitorError(f"This family's parameters are {', '.join(names)}. Give each.")
        prior: Prior = family(*values)
    except ElicitorError as error:
        raise cells.fault("parameter 1", str(error)) from None
    if isinstance(prior, Beta) and {"range from", "range to"} <= set(cells.parts):
        low, high = cells.value("range from"), cells.value("range to")
        if low >= high:
            raise cells.fault("range to", "A range must run from low to high. Correct it.")
        prior = prior if (low, high) == (0, 1) else Affine(prior, low, high - low)
    return Stated(prior, "Imported")


def histogram_answer(cells: Cells) -> Answer | None:
    """Bins whose edges are in the row, or that hold shares or have an open end."""
    if "edge 1" in cells.parts:
        return _with_edges(cells)
    bins = [key for key in cells.parts if isinstance(key, Span) and key.chips]
    if bins != cells.parts:
        return None
    amounts = [cells.number(each) for each in bins]
    total, whole = sum(amounts), all(amount.is_integer() for amount in amounts)
    if min(amounts) < 0 or total == 0 or (whole and not any(None in each for each in bins)):
        return None
    if not whole and not any(math.isclose(total, all_, rel_tol=0.02) for all_ in (1, 100)):
        raise cells.fault(
            bins[-1],
            f"The bins add up to {exact(total)}. Give whole chips, or shares that add to 1 or 100.",
        )
    shares = (Range(*each[:2], amount / total) for each, amount in zip(bins, amounts, strict=True))
    return Probabilities(tuple(sorted(shares, key=lambda r: -math.inf if r.low is None else r.low)))


def _with_edges(cells: Cells) -> Roulette:
    def numbered(word: str) -> dict[int, float]:
        found = (NUMBERED.fullmatch(str(key)) for key in cells.parts if str(key).startswith(word))
        return {int(each[2]): cells.number(each[0]) for each in found if each}

    edges, chips = [edge for _, edge in sorted(numbered("edge").items())], numbered("chips")
    # STEER pads each row to the length of the longest.
    while len(edges) > 2 and edges[-1] == 0 and edges[-2] >= 0:
        edges.pop()
    for number, count in chips.items():
        if count < 0 or not count.is_integer() or (count and not 0 < number < len(edges)):
            raise cells.fault(
                f"chips {number}", "Chips must be a whole number, in a bin that has both its edges."
            )
    return Roulette(tuple(edges), tuple(int(chips.get(n, 0)) for n in range(1, len(edges))))


@lru_cache(maxsize=64)
def plain_way(parts: frozenset[Key]) -> tuple[Any, list[Key]] | None:
    """The way whose fields are just these cells, and their keys in the order of its fields."""
    for way in WAYS:
        keys = {field: names.split(", ")[0] for field, names in way.headings.items()}
        if set(keys.values()) == parts and set(keys) == set(way.__struct_fields__):
            taken = is_answer(parts) and "data" not in parts
            return (way, [keys[field] for field in way.__struct_fields__]) if taken else None
    return None
