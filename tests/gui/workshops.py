"""Invented workshops of any size, for the tests and the screenshots of the window."""

from functools import cache

import numpy as np
from msgspec.structs import replace

import elicitor as el
from elicitor.distributions import Bounds
from elicitor.fitting.answers import TERTILES, Bisection, Event
from elicitor.fitting.options import FitOptions
from elicitor.numerals import letter
from elicitor.study import edits, protocol
from elicitor.study.analysis import Analysis
from elicitor.study.model import Expert, Quantity, Response, Round, Slot, Study
from elicitor.study.trial import Estimate, TrialPlan
from tests.analysis.meta.cases import AS
from tests.analysis.survival.cases import simulated

_GIVEN = ["Ada", "Bram", "Cleo", "Dov", "Esme", "Finn", "Gita", "Hugo", "Ines", "Jiro"]
_FAMILY = ["Quill", "Oakes", "Marchetti", "Nakagawa", "Featherstonehaugh"]
REASONS = [
    "Ringing records from upland rivers.",
    "Floods in late winter matter more than the older surveys allow, and have become commoner.",
    "",
    "Extrapolated from a related species.",
]


def name_of(index):
    return f"{_GIVEN[index % 10]} {_FAMILY[(index + index // 10) % 5]}"


def invented_workshop(experts=3, quantities=2, rounds=2, answered=1.0):
    """The last quantity of several is an event. Letters are not in the order of the roster."""
    rng = np.random.default_rng(experts)
    letters = rng.permutation(experts)
    people = tuple(
        Expert(f"e{n + 1}", name_of(n), letter=letter(int(letters[n]))) for n in range(experts)
    )
    held = tuple(
        Round(f"r{n + 1}", f"Round {n + 1}", closed=n + 1 < rounds, private=True)
        for n in range(rounds)
    )

    def responses(event):
        for who, person in enumerate(people):
            lean = rng.uniform(-16, 16)
            for when, round_ in enumerate(held):
                if rng.random() < answered:
                    middle, width = round(54 + lean / (1 + when / 2)), int(rng.integers(3, 6))
                    values = (middle - width, middle, middle + width)
                    answer = Bisection(TERTILES, values, middle - 5 * width, middle + 5 * width)
                    answer = Event(middle / 200) if event else answer
                    reason = REASONS[who % 4]
                    yield Response(person.id, round_.id, answer, FitOptions(components=1), reason)

    def quantity(n):
        event = n == quantities - 1 > 0
        return Quantity(
            f"q{n + 1}",
            "A flood destroys most nests next spring"
            if event
            else f"Survival of adults on river {n + 1}",
            "" if event else "%",
            Bounds(),
            "" if event else "The share of adult dippers alive on 1 April that live a year more.",
            responses=tuple(responses(event)),
            kind="event" if event else "percentage",
            revealed=tuple(round_.id for round_ in held),
        )

    asked = tuple(map(quantity, range(quantities)))
    return Study("Dipper survival (invented)", asked, people, held, protocol="shelf")


def in_progress(experts, quantities):
    """A first round in which every state of an answer occurs."""
    study = invented_workshop(experts, quantities, rounds=1, answered=0.7)
    study = study.with_items(lambda item: replace(item, revealed=()))
    study = edits.edit_expert(study, "e2", absent=True)
    for n, item in enumerate(study.quantities):
        for each in item.responses[: 1 + experts // 3]:
            study = protocol.accept(study, Slot(item.id, each.expert, "r1"))
        if n % 3 == 0:
            study = edits.decline(study, Slot(item.id, "e3", "r1"))
    begun = Bisection(TERTILES, (None, None, None), 20)
    return edits.edit_response(study, Slot("q1", f"e{experts}", "r1"), answer=begun)


@cache
def furnished_workshop(experts):
    """A workshop with something for every page to show, and its history."""
    book = el.StudyBook(invented_workshop(experts))
    survival = book.study.quantities[0].name
    book.add_quantity("Gain from nest boxes", kind="difference", units="points")
    book.add_related("shares", "Diet", categories=["Caddis", "Mayfly", "Fish"])
    arms = {"Ringed birds": simulated(5, 150, 1.1, 36)}
    (alive,) = book.add_survival("Lifespan", arms, "months", [60], horizon=120)
    for n, person in enumerate(book.study.experts):
        lean = n * 7 % 5
        for name, values in (("Gain from nest boxes", (0, 4, 9)), (alive, (10, 20, 33))):
            book.answer(
                name, person.name, dict(zip((0.05, 0.5, 0.95), np.add(values, lean), strict=True))
            )
        shares = np.array([(39, 50, 61), (20, 30, 41), (12, 20, 30)]) + np.c_[[lean, -lean, 0]]
        book.answer(
            "Diet", person.name, dict(zip(book.questions("Diet"), shares / 100, strict=True))
        )
    book.reveal()
    book.add_evidence(title="Ringing, 2015 to 2024", text="Of 212 adults, 109 were seen again.")
    book.add_prior("Other rivers", "meta-analytic", studies=AS, kind="percentage")
    book.add_formula("Survival with boxes", f"{survival} + Gain from nest boxes", units="%")
    book.add_decision("Boxes", {"No boxes": "0", "Put up boxes": "Gain from nest boxes - 5"})
    book.add_prior("Robust survival", "robust", survival)
    book.add_trial(
        "Pilot", "binomial", [None, "Robust survival"], [60, 30], [el.Above(0, 0.95)],
        values=[0.75, 0.5],
    )  # fmt: skip
    first, _, gain, _ = book.study.quantities
    notes = f"{name_of(1)} doubted the older surveys."
    seen = Analysis((el.Binomial(19, 40),))
    study = edits.edit_quantity(book.study, first.id, analysis=seen, discussion=notes)
    book.commit(edits.edit_quantity(study, gain.id, trial=TrialPlan(spread=Estimate(10))), "Plan")
    return book.study, tuple(book.history)
