"""What the room sees of one item: answers under letters, their reasons, and the pool."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from elicitor.distributions import Prior
from elicitor.numerals import counted, percent, with_units
from elicitor.panel.comparison import outline
from elicitor.presentation.chart import (
    Axis,
    Band,
    Bars,
    Dots,
    Interval,
    Label,
    Line,
    Mark,
)
from elicitor.presentation.colours import GIVEN, POOL_COLOUR, PRIOR, Colour
from elicitor.presentation.densities import Density, overlaid, quantity_title
from elicitor.presentation.events import CHANCE_AXIS
from elicitor.presentation.panel.sentences import left_out_sentences
from elicitor.presentation.panel.snapshot import Snapshot, take_snapshot
from elicitor.presentation.readback import readable
from elicitor.presentation.scale import Scale
from elicitor.presentation.stage import CEILING
from elicitor.progress import Progress
from elicitor.study import anonymity
from elicitor.study.model import CONSENSUS, POOL, Item, Quantity, Study
from elicitor.study.names.mention import UNCLEARED
from elicitor.study.opinions import standing_opinions
from elicitor.study.texts import Role, role_of

BARS_KEY = "Thick bar: an even chance. Thin bar: 9 chances in 10. Ring: middle value."
#: Beyond so many rows, letters take turns in further files, this share of the axis apart.
_MOST_IN_ONE_FILE, _BETWEEN_FILES = 14, 0.032
#: With no more than this, each expert has a colour of their own and a letter in the key.
_MOST_COLOURED = 7
_SHARE_A_ROW, _MOST_FOR_ROWS = 0.065, 0.7


def as_shown(study: Study, item: Item) -> Item:
    """The item's question and the notes on it, without names."""
    return anonymity.redact(item.as_asked(discussion=item.discussion), anonymity.redactor(study))


class Stretch(NamedTuple):
    """Some of a text: as the room sees it, and as the study has it."""

    shown: str
    stored: str


def notes_in_stretches(study: Study, item: Item) -> list[Stretch]:
    """The notes on an item, with a stretch for each mark and for the text between marks."""
    notes, stretches, end = item.discussion, [], 0
    for each in anonymity.redactor(study).mentions(notes, role_of(type(item), "discussion")):
        if each.hidden:
            plain, end = notes[end : each.start], each.stop
            stretches += [Stretch(plain, plain), Stretch(each.mark, notes[each.start : end])]
    return [each for each in (*stretches, Stretch(notes[end:], notes[end:])) if each.shown]


def withheld_key(shown: Iterable[str]) -> str:
    """What the mark of a doubtful word or sentence means, if any text that is `shown` has it."""
    if not any(UNCLEARED in text for text in shown):
        return ""
    return (
        f"{UNCLEARED} could be or hold a name. To show it, go to Deliver > Names, off the "
        "projector."
    )


def reasons(study: Study, item: Item, round_id: str) -> dict[str, str]:
    """Each standing reason without names, after its letter, by the expert's id."""
    letters, clean = anonymity.labels(study), anonymity.redactor(study)
    return {
        expert: f"{letters[expert]}:  {clean(opinion.response.reason, Role.SAID)}"
        for expert, opinion in standing_opinions(study, item, round_id).items()
        if opinion.response.reason
    }


def colour_in_room(study: Study, who: str, chosen: str | None) -> Colour:
    """An expert's colour, whoever else has answered. The first colour is the consensus's."""
    if chosen:
        return GIVEN if who == chosen else "disabled"
    if len(study.experts) > _MOST_COLOURED:
        return "muted"
    return PRIOR + 1 + list(anonymity.labels(study)).index(who)


@dataclass
class Room:
    """Curves stand on 0, and below them is a row for each expert and for the pool."""

    snapshot: Snapshot
    #: The quantity as it may be shown.
    quantity: Quantity
    round_id: str
    #: The letters of those who have a prior, by their ids and in letter order.
    letters: dict[str, str]
    #: What each held in the round before.
    earlier: dict[str, Prior] = field(default_factory=dict)

    @property
    def axis(self) -> Axis:
        if self.quantity.kind == "event":
            return CHANCE_AXIS._replace(span=(-0.02 - 0.04 * self._files, 1.06))
        axis = self.snapshot.axis._replace(title=quantity_title(self.quantity))
        ends = np.log(axis.span) if axis.log else np.array(axis.span)
        ends += np.array([-0.04 * self._files, 0.03]) * (ends[1] - ends[0])
        low, high = (np.exp(ends) if axis.log else ends).tolist()
        return axis._replace(span=(low, high))

    @property
    def rows(self) -> dict[str, str]:
        pooled = POOL in self.snapshot.current and len(self.letters) > 1
        return self.letters | ({POOL: "Pool"} if pooled else {})

    @property
    def heights(self) -> Axis:
        share = min(_SHARE_A_ROW * (len(self.rows) + 0.5), _MOST_FOR_ROWS)
        return Axis((-CEILING * share / (1 - share), CEILING), names={})

    @property
    def peak(self) -> float:
        """The greatest density that is drawn whole."""
        densities = list(self.snapshot.current.values())
        return overlaid("", self.axis, densities).y.span[1] / 1.12 if densities else 0.0

    def expert_at(self, y: float) -> str | None:
        ids = list(self.letters)
        row = round(-y / self._pitch - 0.9)
        return ids[row] if 0 <= row < len(ids) else None

    def marks(self, scale: float, chosen: str | None = None) -> list[Mark]:
        """`scale` is the height of one unit of density."""
        curves = () if self.quantity.kind == "event" else self._curves(scale, chosen)
        base = Line(self.axis.span, [0, 0], "border", width=1)
        return [base, *curves, *self._rows(chosen)]

    def sentences(self) -> list[str]:
        snapshot, said = self.snapshot, []
        if snapshot.pooled and POOL in self.rows:
            pool, units = snapshot.pooled.prior, self.quantity.units
            start = (
                f"The pool of {counted(sum(map(bool, snapshot.pooled.weights.values())), 'expert')}"
            )
            if self.quantity.kind == "event":
                said.append(f"{start} gives it a chance of {percent(pool.mean)}.")
            else:
                points = outline(pool)
                spread = points.upper_quartile - points.lower_quartile
                low, middle, high = (
                    with_units(readable(x, spread, pool.support), units)
                    for x in (points.low, points.median, points.high)
                )
                said.append(
                    f"{start} centres on {middle}, with 9 chances in 10 from {low} to {high}."
                )
        elif self.letters and snapshot.problem:
            said.append("There is no pool. Panel, under Elicit, says why.")
        return said + left_out_sentences(snapshot.study, snapshot.quantity, self.round_id)

    @property
    def _files(self) -> int:
        return math.ceil(len(self.letters) / _MOST_IN_ONE_FILE)

    @property
    def _pitch(self) -> float:
        return -self.heights.span[0] / (len(self.rows) + 0.5)

    def _colour(self, who: str, chosen: str | None) -> Colour:
        if who == POOL:
            return POOL_COLOUR
        if not chosen and (pooled := self.snapshot.pooled) and not pooled.weights.get(who):
            return "disabled"
        return colour_in_room(self.snapshot.study, who, chosen)

    @property
    def _few(self) -> bool:
        return len(self.snapshot.study.experts) <= _MOST_COLOURED

    def _curves(self, scale: float, chosen: str | None) -> Iterator[Mark]:
        current = self.snapshot.current
        if POOL in self.rows:
            yield Band(current[POOL].x, 0, current[POOL].y * scale, POOL_COLOUR, opacity=0.07)
        for who in sorted(self.rows, key=lambda who: (who == chosen, who == POOL)):
            density, colour = current[who], self._colour(who, chosen)
            strong = who in (POOL, chosen)
            width, opacity = (2.5, 1.0) if strong else (1.5, 0.9) if self._few else (1, 0.45)
            # In the key, a letter cannot be lost among the peaks and the consensus's values.
            named = strong or (self._few and not chosen)
            key = self.rows[who] * named
            yield Line(density.x, density.y * scale, colour, key, False, width, opacity)

    def _rows(self, chosen: str | None) -> Iterator[Mark]:
        pitch = self._pitch
        for row, (who, letter) in enumerate(self.rows.items()):
            y, colour = -(row + 0.9) * pitch, self._colour(who, chosen)
            if who in (POOL, chosen) or row % 2:
                shade = 0.13 if who in (POOL, chosen) else 0.045
                yield Bars(*self.axis.span, y + pitch / 2, "muted", "", y - pitch / 2, shade)
            if before := self.earlier.get(who):
                yield from self._before(before, y + 0.36 * pitch * (self.quantity.kind != "event"))
            yield self._bar(self.snapshot.current[who].prior, y, colour)
            across = Scale(*self.axis.span, 0, 1, self.axis.log)
            if who == POOL and self._files > 1:
                yield Label(across.high, y, letter, "text", "left", 4)
            else:
                at = across.value(_BETWEEN_FILES * (row % self._files))
                yield Label(at, y, letter, "text", "right", 4)

    def _bar(self, prior: Prior, y: float, colour: Colour) -> Mark:
        if self.quantity.kind == "event":
            return Dots([prior.mean], [y], colour, size=11)
        low, lower, median, upper, high = outline(prior)
        return Interval(y, low, median, high, colour, inner=(lower, upper))

    def _before(self, prior: Prior, y: float) -> Iterator[Mark]:
        if self.quantity.kind == "event":
            yield Dots([prior.mean], [y], "disabled", "Last round", size=7)
        else:
            low, _, median, _, high = outline(prior)
            yield Line([low, high], [y, y], "disabled", "Last round", True, 1)
            yield Dots([median], [y], "disabled", size=4)


def take_room(study: Study, quantity: Quantity, round_id: str, progress: Progress) -> Room:
    """Its rounds must be revealed. A seed's true value shapes nothing here, not even the axis."""
    own = tuple(each for each in quantity.responses if each.expert != CONSENSUS)
    snapshot = take_snapshot(
        study, replace(quantity, true_value=None, responses=own), round_id, progress
    )
    shown = as_shown(study, quantity)
    assert isinstance(shown, Quantity)
    letters = {w: each for w, each in anonymity.labels(study).items() if w in snapshot.current}
    earlier = {
        who: prior for who in snapshot.current if (prior := _before(snapshot.priors[who], round_id))
    }
    return Room(snapshot, shown, round_id, letters, earlier)


def _before(by_round: Mapping[str, Density], round_id: str) -> Prior | None:
    """The prior that this round's replaced."""
    rounds = list(by_round)
    return by_round[rounds[-2]].prior if len(rounds) > 1 and rounds[-1] == round_id else None
