"""Reading an expert's answers back, and bets that follow from them, with no prior fitted."""

from collections.abc import Sequence
from itertools import groupby, pairwise

import msgspec

from elicitor.fitting.answers import ModeInterval, ThreePoint, TwoToOne
from elicitor.fitting.answers.two_to_one import TWO_TO_ONE
from elicitor.numerals import percent
from elicitor.presentation.checks import BET, EVEN, Reply, median_replies, range_replies
from elicitor.presentation.items.quantity import NO_EFFECT
from elicitor.presentation.questionnaire.asking import Ask, Words, in_pieces

#: In words about chips, these stand for the edge nearest their middle, and the share below it.
EDGE, SHARE = -1, -2
#: The ways to answer whose middle value is the most likely one, and no median.
_PEAKED = (ThreePoint, ModeInterval)
#: The chance between the two extremes, where the way to answer fixes it.
_WITHIN: dict[type, float] = {ThreePoint: 1.0, TwoToOne: TWO_TO_ONE}


class Part(msgspec.Struct, frozen=True, omit_defaults=True):
    """Questions about one thing, which share a picture. They are given by their places."""

    title: str
    asks: tuple[int, ...]
    #: Those whose replies must be in order, from low to high.
    line: tuple[int, ...]
    sentences: tuple[Words, ...]
    #: The chance between each pair of neighbours on the line, and that in words where it is fixed.
    chances: tuple[float, ...] = ()
    labels: tuple[str, ...] = ()


class Bet(msgspec.Struct, frozen=True, omit_defaults=True):
    text: Words
    #: Each reply, and what it says is wrong with the answers. Empty advice means that they agree.
    replies: tuple[tuple[Words, Words], ...]
    #: Its line in the history.
    summary: Words


def parts_and_bets(asks: Sequence[Ask], way: type) -> tuple[list[Part], list[Bet]]:
    """`way` is the class of the answer. There are at most two bets, about one part."""
    groups = groupby(range(len(asks)), lambda at: (asks[at].about, asks[at].follows_range))
    parts = [_Own(asks, tuple(places), way) for _, places in groups]
    if asks[-1].follows_range:
        bets = parts[-1].bets_within_range()
    elif len(asks) == 1 and asks[0].kind == "probability":
        advice = ("Then your chance should be higher.", "Then your chance should be lower.")
        bets = [_lottery("", "It happens", _mark(0), advice)]
    else:
        bets = next(filter(None, (each.bets() for each in parts)), [])
    return [each.part() for each in parts], bets


class _Own:
    def __init__(self, asks: Sequence[Ask], places: tuple[int, ...], way: type) -> None:
        self._asks, self._places, self._first = asks, places, asks[places[0]]
        self._peaked, self._within = way in _PEAKED, _WITHIN.get(way)
        ranked = ((asks[place].rank, place) for place in places)
        self._ranks = dict(sorted((round(r, 6), place) for r, place in ranked if r is not None))
        self._sure = next((place for place in places if asks[place].key == "confidence"), None)
        self._middle = _mark(self._ranks[0.5]) if 0.5 in self._ranks else ""
        #: Each range with equal tails, from the inside out: its tail, and its two ends.
        self._ranges = [
            (tail, _mark(place), _mark(self._ranks[other]))
            for tail, place in reversed(self._ranks.items())
            if tail < 0.5 and (other := round(1 - tail, 6)) in self._ranks
        ]
        self._lead = f"{self._first.about}: " if self._first.about else ""
        if any(each.key == NO_EFFECT for each in asks):
            self._lead = "Suppose that there is some effect. "

    def part(self) -> Part:
        sentences = self._within_range() if self._first.follows_range else self._sentences()
        gaps = () if self._peaked else tuple(b - a for a, b in pairwise(self._ranks))
        labels = tuple(map(_odds, gaps)) if self._sure is None and len(gaps) > 1 else ()
        line = tuple(self._ranks.values())
        return Part(
            self._first.about, self._places, line, tuple(map(_words, sentences)), gaps, labels
        )

    def _sentences(self) -> list[str]:
        paired = {rank for tail, *_ in self._ranges for rank in (tail, round(1 - tail, 6), 0.5)}
        told = {self._sure, *(place for rank, place in self._ranks.items() if rank in paired)}
        said = [self._alone(place) for place in self._places if place not in told]
        if self._middle and self._ranges:
            peak = f"It is most likely to be about {self._middle}."
            even = f"It is as likely to be above {self._middle} as below."
            said.append(peak if self._peaked else even)
        for tail, low, high in self._ranges:
            if self._within == 1:
                said.append(f"It cannot be below {low} or above {high}.")
            elif tail == round(1 / 3, 6):
                said.append(f"It is equally likely to be below {low}, above {high}, or in between.")
            elif chance := self._chance(tail):
                said.append(f"You are {chance} sure that it is between {low} and {high}.")
            else:
                said.append(f"You would be astonished if it were below {low} or above {high}.")
        return said

    def _alone(self, place: int) -> str:
        ask = self._asks[place]
        if ask.key == NO_EFFECT:
            return f"The chance of no effect at all is {_mark(place)}. Now suppose some effect."
        if len(ask.text) > 1:
            return f"{_text(ask.text)} You say {_mark(place)}."
        article = "The" if ask.kind == "probability" else "Your"
        return f"{article} {ask.name} is {_mark(place)}."

    def _chance(self, tail: float) -> str:
        """That of a range, unless it is only the plausible one."""
        if tail or self._within:
            return percent(round(1 - 2 * tail if tail else self._within or 0, 2))
        return "" if self._sure is None else _mark(self._sure)

    def _cuts(self) -> list[tuple[str, str]]:
        """Values that were cut from the range, each with the chance below it."""
        if self._first.kind == "chips":
            return [(_mark(EDGE), _mark(SHARE))]
        return [(_mark(share), _mark(place)) for share, place in self._ranks.items()]

    def _within_range(self) -> list[str]:
        return [f"The chance that it is below {cut} is {chance}." for cut, chance in self._cuts()]

    def bets_within_range(self) -> list[Bet]:
        cuts = self._cuts()
        cut, chance = cuts[len(cuts) // 2]
        advice = tuple(f"Then put more of the chance {side} {cut}." for side in ("below", "above"))
        return [_lottery(self._lead, f"It is below {cut}", chance, advice)]

    def bets(self) -> list[Bet]:
        bets, lead = [], self._lead
        if self._middle and not self._peaked:
            summary = f"Even bet on below or above {self._middle}"
            bets.append(_bet(lead + BET, median_replies(self._middle), summary))
        for tail, low, high in self._ranges[:1]:
            replies = range_replies(low, high)
            if tail == 0.25:
                summary = f"Even bet on inside or outside {low} to {high}"
                bets.append(_bet(lead + BET, replies, summary))
            elif self._within == 1:
                text = f"{lead}Would you stake 1000 to 1 that it is between {low} and {high}?"
                replies = (Reply("Yes"), Reply("No", "Then move your extremes further out."))
                bets.append(_bet(text, replies, f"1000 to 1 on {low} to {high}"))
            elif chance := self._chance(tail):
                advice = [each.advice for each in replies if each.advice]
                bets.append(_lottery(lead, replies[0].text, chance, advice))
        return bets


def _lottery(lead: str, event: str, chance: str, advice: Sequence[str]) -> Bet:
    """The event against a draw that has the chance which the expert gave it."""
    draw = f"A red ball is drawn from a bag in which {chance} are red"
    replies = (Reply(event, advice[0]), EVEN, Reply(draw, advice[1]))
    return _bet(lead + BET, replies, f"“{event}” against a draw with a chance of {chance}")


def _bet(text: str, replies: Sequence[Reply], summary: str) -> Bet:
    pairs = tuple((_words(each.text), _words(each.advice)) for each in replies)
    return Bet(_words(text), pairs, _words(summary))


def _odds(chance: float) -> str:
    times = 1 / chance
    simple = times > 2.5 and abs(times - round(times)) < 0.01
    return f"1 in {round(times)}" if simple else percent(chance)


def _mark(piece: float) -> str:
    """Stands for a number in a sentence until `_words` cuts it out. No study holds a surrogate."""
    return f"\ud800{piece}\ud800"


def _text(words: Words) -> str:
    return "".join(piece if isinstance(piece, str) else _mark(piece) for piece in words)


def _words(text: str) -> Words:
    pieces = (float(each) if "." in each else int(each) for each in text.split("\ud800")[1::2])
    marks = {_mark(piece): piece for piece in pieces}
    return tuple(piece for piece in in_pieces(text, marks) if piece != "")
