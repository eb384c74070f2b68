"""Adding imported judgements to a study. Nothing that is already there is overwritten."""

import re
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from elicitor.distributions import Bounds
from elicitor.errors import ElicitorError, IncompleteError, located
from elicitor.fitting.answers import Quantiles
from elicitor.fitting.families import find_family
from elicitor.fitting.fit import fit_answer
from elicitor.fitting.kinds import bounds_for
from elicitor.fitting.options import FitOptions
from elicitor.io.importers.records import Judgement, Reading
from elicitor.io.tables import name_key
from elicitor.numerals import exact
from elicitor.progress import Progress
from elicitor.study import anonymity
from elicitor.study.edits import new_id
from elicitor.study.integrity import check_sizes
from elicitor.study.letters import deal
from elicitor.study.lookup import require_new
from elicitor.study.model import CONSENSUS, Expert, Quantity, Response, Round, Slot, Study
from elicitor.study.rules import frozen

#: The names of the group's consensus. So is RIO, in capitals: Rio may be a person.
_GROUP = {"consensus", "rational impartial observer"}
_FACTS = {"kind": "kind", "units": "units", "true_value": "true value"}


@dataclass
class Merged:
    """The study with the good rows added, and an account of every row."""

    study: Study
    added: list[Judgement] = field(default_factory=list)
    #: Rows that were not added.
    problems: list[str] = field(default_factory=list)
    #: Rows that were added, but have no prior until they are corrected.
    warnings: list[str] = field(default_factory=list)
    #: How many of those are only unfinished.
    unfinished: int = 0
    notes: list[str] = field(default_factory=list)
    #: An added answer to show first: the first quantity's latest, and no seed's if possible.
    first: Slot | None = None


def merge(
    study: Study,
    reading: Reading,
    round_id: str | None = None,
    progress: Progress | None = None,
) -> Merged:
    """Match quantities, experts and rounds by name, and add those that are new.

    A row that names no round goes into `round_id`, or into the last round.
    """
    draft = _Draft(study, study.round(round_id) if round_id else study.rounds[-1])
    merged = Merged(study, problems=list(reading.problems), notes=list(reading.notes))
    judgements = _with_shared_bounds(reading.judgements, draft, merged.notes)
    touched: dict[str, Quantity] = {}
    blank = repeated = 0
    for index, judgement in enumerate(judgements):
        if progress and index % 500 == 0:
            progress(index / len(judgements))
        try:
            with located(judgement.where):
                quantity, response = draft.place(judgement)
                if response.blank:
                    blank += 1
                elif not draft.add(quantity, response, judgement.where):
                    repeated += 1
                else:
                    merged.added.append(judgement)
                    touched[quantity.id] = quantity
                    if fault := _fault(response, quantity.bounds):
                        unfinished = isinstance(fault, IncompleteError)
                        merged.unfinished += unfinished
                        start = "The answer is unfinished. " * unfinished
                        merged.warnings.append(f"{judgement.where}: {start}{fault}")
        except ElicitorError as error:
            merged.problems.append(str(error))
    if blank:
        merged.notes.append(f"Questions that an expert left unanswered: {blank}.")
    if repeated:
        merged.notes.append(f"Judgements that the study already holds: {repeated}.")
    if merged.added:
        merged.study = draft.finished()
        check_sizes(merged.study)
        first = min(touched.values(), key=lambda quantity: quantity.true_value is not None)
        rounds = [round_.id for round_ in merged.study.rounds]
        slots = (Slot(*key) for key in draft.places if key[0] == first.id)
        merged.first = max(slots, key=lambda slot: rounds.index(slot.round))
    return merged


def _fault(response: Response, bounds: Bounds) -> ElicitorError | None:
    """Why an answer gives no prior. Checking probabilities is far quicker than fitting them."""
    try:
        if response.options.family:
            find_family(response.options.family)
        judgements = response.answer.judgements(bounds)
        if judgements is None or len(judgements.levels) < 2:
            fit_answer(response.answer, bounds, response.options)
    except ElicitorError as error:
        return error
    return None


def _round_key(name: str) -> str:
    return re.sub(r"^r(ound)? ?(?=\d+$)", "", name_key(name))


class _Draft:
    """A study that is being added to, with its parts indexed by name."""

    def __init__(self, study: Study, usual_round: Round) -> None:
        self.study, self.usual_round = study, usual_round
        self.quantities = {quantity.id: quantity for quantity in study.quantities}
        self.responses = {
            quantity.id: {(r.expert, r.round): r for r in quantity.responses}
            for quantity in study.quantities
        }
        self.experts = {expert.id: expert for expert in study.experts}
        self.rounds = {_round_key(round_.name): round_ for round_ in reversed(study.rounds)}
        self.new_rounds: list[Round] = []
        self.expert_ids = dict.fromkeys(_GROUP, CONSENSUS)
        self.places: dict[tuple[str, str, str], str] = {}
        # A new study's blank quantity and expert are the first to be filled.
        answered = {r.expert for item in study.items for r in item.responses if not r.blank}
        unnamed = [e.id for e in study.experts if e == Expert(e.id)]
        self.spare_experts = [id_ for id_ in unnamed[:1] if id_ not in answered]
        self.spare_quantities = [q.id for q in study.quantities[:1] if _is_blank(q)]
        for id_, name in anonymity.names(study).items():
            if id_ not in self.spare_experts:
                self.expert_ids[name_key(name)] = id_
        named = (q for q in reversed(study.quantities) if q.id not in self.spare_quantities)
        self.quantity_ids = {name_key(q.title): q.id for q in named}

    def quantity_named(self, name: str) -> Quantity | None:
        return self.quantities.get(self.quantity_ids.get(name_key(name), ""))

    def place(self, judgement: Judgement) -> tuple[Quantity, Response]:
        round_ = self._round(judgement.round)
        if round_.closed:
            raise frozen(round_)
        quantity = self._quantity(judgement)
        expert = self._expert(judgement.expert)
        options = (
            self.study.usual_options if judgement.options == FitOptions() else judgement.options
        )
        return quantity, Response(
            expert, round_.id, judgement.answer, options, judgement.reason, imported=True
        )

    def add(self, quantity: Quantity, response: Response, where: str) -> bool:
        """False if the study already has this very answer."""
        key = (response.expert, response.round)
        old = self.responses[quantity.id].get(key)
        if old and not old.blank:
            if earlier := self.places.get((quantity.id, *key)):
                raise ElicitorError(
                    f"{earlier} has the same quantity, expert and round. "
                    "Keep one, or tell them apart in a “round” column."
                )
            if old.answer == response.answer:
                return False
            raise ElicitorError(
                "The study has another answer from this expert in this round, and it was kept. "
                "Import into a new round, or clear that answer first."
            )
        self.responses[quantity.id][key] = response
        self.places[(quantity.id, *key)] = where
        return True

    def finished(self) -> Study:
        changed = {quantity_id for quantity_id, _, _ in self.places}
        quantities = tuple(
            replace(q, responses=tuple(self.responses[id_].values())) if id_ in changed else q
            for id_, q in self.quantities.items()
        )
        rounds = (*self.study.rounds, *sorted(self.new_rounds, key=_number_of))
        items = (*quantities, *self.study.related)
        used = {response.round for item in items for response in item.responses}
        used |= {id_ for item in items for id_ in item.revealed}
        used |= {id_ for each in self.study.derived for id_ in each.recipe.participants}
        if self.study.rounds == Study().rounds and rounds[0].id not in used:
            rounds = rounds[1:]
        experts = tuple(self.experts.values())
        merged = replace(self.study, quantities=quantities, experts=experts, rounds=rounds)
        return deal(self.study, merged)

    def _round(self, name: str) -> Round:
        if not name:
            return self.usual_round
        if (key := _round_key(name)) not in self.rounds:
            self.rounds[key] = Round(new_id("r"), f"Round {key}" if key.isdecimal() else name)
            self.new_rounds.append(self.rounds[key])
        return self.rounds[key]

    def _expert(self, name: str) -> str:
        if name == "RIO":
            return CONSENSUS
        if (key := name_key(name)) not in self.expert_ids:
            if not name and len(self.study.experts) == 1 and not self.spare_experts:
                return self.study.experts[0].id
            id_ = self.spare_experts.pop() if self.spare_experts else new_id("e")
            self.experts[id_], self.expert_ids[key] = Expert(id_, name), id_
        return self.expert_ids[key]

    def _quantity(self, judgement: Judgement) -> Quantity:
        if (quantity := self.quantity_named(judgement.quantity)) is None:
            require_new(judgement.quantity, (*self.study.related, *self.study.derived), "a prior")
            id_ = self.spare_quantities.pop() if self.spare_quantities else new_id("q")
            quantity = Quantity(id_, judgement.quantity)
            self.quantity_ids[name_key(judgement.quantity)] = id_
            self.responses[id_] = {}
        changes: dict[str, Any] = {}
        for name, title in _FACTS.items():
            old, new = getattr(quantity, name), getattr(judgement, name)
            if new not in (None, "", old):
                if old not in (None, ""):
                    raise ElicitorError(
                        f"“{quantity.title}” already has the {title} {old}, not {new}. Use one."
                    )
                changes[name] = new
        if judgement.bounds not in (Bounds(), quantity.bounds):
            answered = any(not response.blank for response in quantity.responses)
            if answered or quantity.bounds != Bounds():
                raise ElicitorError(
                    f"The bounds are {_span(judgement.bounds)}, but “{quantity.title}” has "
                    f"{_span(quantity.bounds)}. A quantity has one pair. Put an expert's own "
                    "limits in columns headed “lowest” and “highest”."
                )
            changes["bounds"] = judgement.bounds
        if kind := changes.get("kind", quantity.kind):
            bounds = changes.get("bounds", quantity.bounds)
            changes["bounds"] = bounds_for(kind, bounds.lower, bounds.upper)
        if judgement.definition and not quantity.definition:
            changes["definition"] = judgement.definition
        if judgement.log_scale and not quantity.log_axis:
            changes["log_axis"] = True
        self.quantities[quantity.id] = replace(quantity, **changes) if changes else quantity
        return self.quantities[quantity.id]


def _is_blank(quantity: Quantity) -> bool:
    unanswered = all(response.blank for response in quantity.responses)
    return unanswered and replace(quantity, responses=()) == Quantity(quantity.id)


def _number_of(round_: Round) -> float:
    """Numbered rounds go in their order, and the others in the file's."""
    key = _round_key(round_.name)
    return float(key) if key.isdecimal() else float("inf")


def _span(bounds: Bounds) -> str:
    return " to ".join(map(exact, bounds.limits))


def _with_shared_bounds(
    judgements: list[Judgement], draft: _Draft, notes: list[str]
) -> list[Judgement]:
    """SHELF gives each expert bounds. The widest become the quantity's, and the rest limits."""
    groups: dict[str, list[tuple[float, float]]] = {}
    for judgement in judgements:
        if judgement.own_bounds:
            groups.setdefault(judgement.quantity, []).append(judgement.bounds.limits)
    shared = {}
    for name, limits in groups.items():
        lows, highs = zip(*limits, strict=True)
        known = draft.quantity_named(name)
        settled = known and (known.bounds != Bounds() or any(not r.blank for r in known.responses))
        shared[name] = known.bounds if known and settled else Bounds(min(lows), max(highs))
        if set(limits) != {shared[name].limits}:
            notes.append(
                f"The bounds of “{name}” are {_span(shared[name])}. An expert's narrower L or U "
                "is read as a plausible limit, with 1% beyond it."
            )
    return [_within(j, shared[j.quantity]) if j.own_bounds else j for j in judgements]


def _within(judgement: Judgement, bounds: Bounds) -> Judgement:
    answer, own = judgement.answer, judgement.bounds
    if isinstance(answer, Quantiles):
        lowest = answer.lowest if own.lower == bounds.lower else own.lower
        highest = answer.highest if own.upper == bounds.upper else own.upper
        answer = replace(answer, lowest=lowest, highest=highest)
    return replace(judgement, answer=answer, bounds=bounds)
