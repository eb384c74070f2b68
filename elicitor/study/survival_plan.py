"""A survival analysis as a study stores it. Each judged time is an ordinary quantity."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from elicitor.analysis.survival.constant_hazard import ConstantHazard, usual_start
from elicitor.analysis.survival.data import Survival, require_survival
from elicitor.analysis.survival.extrapolation import (
    MOST_DRAWS,
    Extrapolation,
    Reading,
    check_judged_times,
    check_reading,
    extrapolate,
)
from elicitor.analysis.survival.life_table import LifeTable
from elicitor.analysis.survival.models import AVERAGE, MODELS
from elicitor.distributions import Prior
from elicitor.errors import ElicitorError
from elicitor.fitting.kinds import rescaled
from elicitor.numerals import checked, counted, significant
from elicitor.study.lookup import find_by_id
from elicitor.study.record import Record, check_list

if TYPE_CHECKING:
    from elicitor.study.model import Study
    from elicitor.study.sources import Sources

TimeUnits = Literal["", "days", "weeks", "months", "years"]
#: The length of a year in each.
YEAR: dict[TimeUnits, float] = {"days": 365.25, "weeks": 365.25 / 7, "months": 12, "years": 1}
MOST_ARMS = 8
USUAL_DRAWS = 1000


class JudgedTime(Record, frozen=True):
    time: float
    #: The id of the quantity: survival, or at a later time the share of those alive at the last.
    quantity: str


class SurvivalArm(Record, frozen=True):
    id: str
    name: str
    data: Survival
    judged: tuple[JudgedTime, ...] = ()
    #: When the constant-hazard scenario starts. With None, the data choose.
    constant_from: float | None = None

    def __post_init__(self) -> None:
        check_judged_times(require_survival(self.data), [each.time for each in self.judged])
        if self.constant_from is not None:
            ConstantHazard(self.data, self.constant_from)

    @property
    def scenario(self) -> ConstantHazard:
        start = usual_start(self.data) if self.constant_from is None else self.constant_from
        return ConstantHazard(self.data, start)


class SurvivalPlan(Record, frozen=True):
    """One endpoint of one trial. The first arm is compared with each of the others."""

    id: str
    name: str
    arms: tuple[SurvivalArm, ...]
    units: TimeUnits = ""
    model: str = AVERAGE
    reading: Reading = "seen"
    horizon: float | None = None
    life_table: LifeTable | None = None
    #: For a cost-effectiveness model: the length of a cycle, and how many curves it gets.
    cycle: float | None = None
    draws: int = USUAL_DRAWS

    def __post_init__(self) -> None:
        if not self.arms:
            raise ElicitorError("A survival analysis needs the data of at least one arm.")
        check_list([arm.id for arm in self.arms], "arms", MOST_ARMS)
        check_list([arm.name for arm in self.arms], "arms", MOST_ARMS)
        check_reading(self.reading)
        if self.units not in ("", *YEAR):
            raise ElicitorError(f"Times are in {', '.join(YEAR)}, not {self.units!r:.40}.")
        if self.model not in (AVERAGE, *MODELS):
            raise ElicitorError(f"There is no survival model called {self.model!r:.40}.")
        if not isinstance(self.life_table, LifeTable | None):
            raise ElicitorError("`life_table` must be an el.LifeTable.")
        for name, value in (("The horizon", self.horizon), ("A cycle", self.cycle)):
            if value is not None and not 1e-6 < checked(value, name) / self.follow_up < 1e6:
                raise ElicitorError(f"{name} must be above 0, and in the data’s unit of time.")
        if not (isinstance(self.draws, int) and 10 <= self.draws <= MOST_DRAWS):
            raise ElicitorError(f"Draw a whole number of curves, from 10 to {MOST_DRAWS:,}.")

    @property
    def follow_up(self) -> float:
        return max(arm.data.follow_up for arm in self.arms)

    @property
    def times(self) -> list[float]:
        """Those at which any arm is judged."""
        return sorted({each.time for arm in self.arms for each in arm.judged})

    @property
    def quantity_ids(self) -> tuple[str, ...]:
        return tuple(each.quantity for arm in self.arms for each in arm.judged)

    @property
    def end(self) -> float:
        """The horizon, or else twice the last judged time, or else five follow-ups."""
        usual = 2 * self.times[-1] if self.times else significant(5 * self.follow_up, 2)
        return self.horizon or usual

    @property
    def step(self) -> float:
        """The length of a cycle, or else a week or a month."""
        return self.cycle or {"days": 7.0, "years": 1 / 12}.get(self.units, 1.0)

    def as_asked(self) -> "SurvivalPlan":
        """For an expert's copy: the data, and what settles the curve that they are shown."""
        names = ("id", "name", "arms", "units", "model", "reading", "horizon", "life_table")
        return SurvivalPlan(**{name: getattr(self, name) for name in names})

    def words(self, time: float) -> str:
        return counted(time, self.units[:-1] or "time unit", digits=4)

    def arm(self, arm_id: str) -> SurvivalArm:
        return find_by_id(self.arms, arm_id, "arm")

    def curve(self, arm: SurvivalArm, priors: Sequence[Prior], model: str = "") -> Extrapolation:
        """The arm's curve, where `priors` are on 0 to 1 and for its first judged times."""
        judged = dict(zip((each.time for each in arm.judged), priors, strict=False))
        table, key = self.life_table, model or self.model
        return _kept(extrapolate(arm.data, key, judged, self.reading, life_table=table))

    def curve_from(self, sources: "Sources", arm: SurvivalArm, model: str = "") -> Extrapolation:
        study = sources.study
        priors = [as_share(study, j.quantity, sources.source(j.quantity)) for j in arm.judged]
        return self.curve(arm, priors, model)


@lru_cache(maxsize=32)
def _kept(curve: Extrapolation) -> Extrapolation:
    """An equal one from before, which has already done its work."""
    return curve


class Place(NamedTuple):
    """What a quantity is the judgement of."""

    plan: SurvivalPlan
    arm: SurvivalArm
    #: Among the arm's judged times, from 0.
    position: int


def place_of(study: "Study", quantity_id: str) -> Place | None:
    for plan in study.survival:
        for arm in plan.arms:
            for position, each in enumerate(arm.judged):
                if each.quantity == quantity_id:
                    return Place(plan, arm, position)
    return None


def plan_of(study: "Study", plan_id: str) -> SurvivalPlan:
    return find_by_id(study.survival, plan_id, "survival analysis")


def as_share(study: "Study", quantity_id: str, prior: Prior) -> Prior:
    """A judged quantity's prior, on 0 to 1."""
    quantity = study.quantity(quantity_id)
    if not quantity.whole:
        raise ElicitorError(f"“{quantity.title}” is a share of patients. Make it a percentage.")
    return prior if quantity.whole == 1 else rescaled(prior, 1 / quantity.whole)


def own_priors(sources: "Sources", arm: SurvivalArm) -> list[Prior]:
    """One expert's priors on 0 to 1, up to the first judged time that they have not answered."""
    priors = []
    for each in arm.judged:
        opinion = sources.own_opinion(sources.study.quantity(each.quantity))
        if not (opinion and opinion.prior):
            break
        priors.append(as_share(sources.study, each.quantity, opinion.prior))
    return priors
