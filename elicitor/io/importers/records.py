"""What every importer produces."""

import msgspec

from elicitor.distributions import Bounds
from elicitor.errors import ElicitorError
from elicitor.fitting.answers import Answer
from elicitor.fitting.kinds import KindName
from elicitor.fitting.options import FitOptions

_MOST_PROBLEMS_SHOWN = 20


class Judgement(msgspec.Struct, frozen=True, gc=False):
    """One expert's answer about one quantity, as a file gives it."""

    #: Its place, for `errors.located`: `data.csv, row 3 (Survival, Ann)`.
    where: str
    quantity: str
    expert: str
    answer: Answer
    bounds: Bounds = Bounds()
    #: Only what the file chose. The rest are the defaults.
    options: FitOptions = FitOptions()
    round: str = ""
    reason: str = ""
    units: str = ""
    definition: str = ""
    true_value: float | None = None
    log_scale: bool = False
    #: The bounds are this expert's own limits, as in SHELF, and not the quantity's.
    own_bounds: bool = False
    kind: KindName | None = None


class Reading(msgspec.Struct):
    """Every row of a file is in a judgement, in a problem or in a note."""

    judgements: list[Judgement] = []
    #: Rows that cannot be used, each with its place, the rule and the remedy.
    problems: list[str] = []
    #: What was left out or assumed, such as a title or an unknown column.
    notes: list[str] = []

    def check(self) -> None:
        refuse(self.problems)


def refuse(problems: list[str]) -> None:
    """Raise one error that names the bad rows, if there are any."""
    if problems:
        shown = problems[:_MOST_PROBLEMS_SHOWN]
        if more := len(problems) - len(shown):
            shown.append(f"There are {more} more rows with problems.")
        raise ElicitorError("\n".join(shown))


def naming(place: str, *names: str) -> str:
    """A place, followed by whichever names are known."""
    known = ", ".join(filter(None, names))
    return f"{place} ({known})" if known else place
