"""How far a study has got: the state of each answer, expert and round."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple

from elicitor.numerals import counted
from elicitor.presentation.colours import Colour
from elicitor.presentation.parts import Table
from elicitor.study import anonymity, protocol
from elicitor.study.agenda import State, askable
from elicitor.study.model import CONSENSUS, Round, Study
from elicitor.study.opinions import declining

Shape = Literal["dot", "ring", "half", "disc", "tick", "cross", "dash", "back"]


class Look(NamedTuple):
    title: str
    shape: Shape
    colour: Colour


#: No state is told by its colour alone.
LOOKS: dict[State, Look] = {
    "accepted": Look("Accepted", "tick", "good"),
    "answered": Look("Answered", "disc", "accent"),
    "begun": Look("Begun", "half", "accent"),
    "faulty": Look("Gives no prior", "cross", "error"),
    "answered earlier": Look("Answered earlier", "back", "muted"),
    "outside expertise": Look("Outside expertise", "dash", "text"),
    "left out": Look("Left out since 0.1.0", "cross", "warning"),
    "absent": Look("Absent", "ring", "warning"),
    "blank": Look("Not yet", "dot", "disabled"),
}


def tally(states: Iterable[State]) -> dict[State, str]:
    """Each state that occurs, with how often."""
    counts = Counter(states)
    return {
        state: f"{look.title} {counts[state]:,}" for state, look in LOOKS.items() if counts[state]
    }


def consensus_count(states: Iterable[State]) -> str:
    """How many items have an agreed consensus, given the state of each item's."""
    counts = Counter(states)
    return f"Consensus on {counts['accepted']:,} of {counts.total():,}" if counts else ""


def round_heading(round_: Round) -> str:
    return f"{round_.title:.30}{' (closed)' * round_.closed}"


def experts_table(study: Study, round_id: str) -> Table:
    """How many of the items each expert has accepted in a round, of those in their expertise."""
    items, names = askable(study), anonymity.names(study)
    accepted = Counter(
        response.expert
        for item in items
        for response in item.responses
        if response.accepted and response.round == round_id
    )
    declined = Counter(who for item in items for who in declining(study, item, round_id))
    rows = []
    for expert in study.experts:
        count, due = accepted[expert.id], len(items) - declined[expert.id]
        done = "Absent" if expert.absent and not count else f"{count} of {due}"
        rows.append((names[expert.id], done))
    return Table("Experts", ("Expert", "Accepted"), rows)


def rounds_table(study: Study) -> Table:
    given = [
        response
        for item in study.asked
        for response in item.responses
        if response.expert != CONSENSUS and (response.accepted or not response.blank)
    ]
    answered = Counter(response.round for response in given)
    accepted = Counter(response.round for response in given if response.accepted)
    total = len(study.asked) * len(study.experts)
    rows = [
        (
            each.title,
            f"{answered[each.id]} of {total}",
            str(accepted[each.id]),
            privacy(study, each),
            "Closed" if each.closed else "Open",
        )
        for each in study.rounds
    ]
    return Table("Rounds", ("Round", "Answered", "Accepted", "Answers", "State"), rows)


def privacy(study: Study, round_: Round) -> str:
    count = sum(round_.private and round_.id not in each.revealed for each in study.asked)
    return "Hidden" if count == len(study.asked) else "Part hidden" if count else "Shown"


def missing_consent(study: Study) -> str:
    """Only named experts count, so that a quick single prior brings no warning."""
    count = sum(bool(expert.name) and not expert.consent for expert in study.experts)
    who = counted(count, "expert")
    return f"No consent is recorded for {who}. Record it under Plan." if count else ""


def holds_secrets(study: Study) -> bool:
    """Whether the report shows something that an expert in the room must not see yet."""
    telling = [q for q in study.quantities if q.trial.planned or q.true_value is not None]
    return any(
        protocol.hidden(study, item.id, round_id)
        for item in (study.items if len(study.experts) > 1 else telling)
        for round_id in {response.round for response in item.responses if not response.blank}
    )
