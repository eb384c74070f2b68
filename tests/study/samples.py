"""Invented studies for tests and benchmarks."""

from datetime import UTC, datetime

import elicitor as el
from elicitor.distributions import Bounds
from elicitor.fitting.answers import Bisection
from elicitor.study.editor import Change, Editor
from elicitor.study.items.records import Acceptance
from elicitor.study.model import Expert, Quantity, Response, Round, Slot, Study

HOSTILE = ("<b>", "=1+1", "*/", "Zoë 王")
NAMES = ("Ada Quill", "Bram Oakes", "Zoë 王")


def slot_of(study, quantity=0, expert=0, round=-1):
    return Slot(study.quantities[quantity].id, study.experts[expert].id, study.rounds[round].id)


def workshop(answered=NAMES):
    """Two quantities and three experts in one open round. Those in `answered` have accepted."""
    book = el.new_study("Survival", "shelf")
    book.add_quantity("Survival", "%", 0, 100, definition="After one year.")
    book.add_quantity("Clutch", "eggs", 0, true_value=4.875)
    for name in NAMES:
        book.add_expert(name)
    for number, name in enumerate(NAMES):
        for quantity, centre in (("Survival", 51.25 + number), ("Clutch", 7.25 + number)):
            if name in answered:
                judgements = {0.25: centre - 2, 0.5: centre, 0.75: centre + 2}
                book.answer(quantity, name, judgements, reason=f"Ringing records {number}")
                book.accept(quantity, name)
    return book


def large(experts, quantities, rounds):
    """Every answer given, explained and accepted, with three lines of history for each."""
    time = datetime(2020, 1, 1, tzinfo=UTC)
    history = []

    def response(q, e, r):
        centre = 30 + (7 * q + 13 * e + 3 * r) % 400 / 10
        answer = Bisection(
            values=(centre - 4, centre, centre + 4), lowest=centre - 20, highest=centre + 21
        )
        reason = f"Based on about {e + q} cases that I have seen over the years."
        slot, prior = Slot(f"q{q}", f"e{e}", f"r{r}"), f"100 × Beta({centre:.1f}, 15.68)"
        history.append(Change(time, "Give an answer", slot, answer))
        history.append(Change(time, "Give a reason", slot, reason=reason))
        history.append(Change(time, "Accept the prior", slot, accepted=prior))
        return Response(
            slot.expert, slot.round, answer, reason=reason, accepted=Acceptance(time, prior)
        )

    study = Study(
        "Large",
        tuple(
            Quantity(
                f"q{q}",
                f"Quantity {q}",
                "%",
                Bounds(0, 100),
                responses=tuple(response(q, e, r) for r in range(rounds) for e in range(experts)),
            )
            for q in range(quantities)
        ),
        tuple(Expert(f"e{e}", f"Clinician {e}") for e in range(experts)),
        tuple(Round(f"r{r}", f"Round {r + 1}", closed=r < rounds - 1) for r in range(rounds)),
    )
    return Editor(study, history)
