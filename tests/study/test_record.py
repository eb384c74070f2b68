import pytest
from msgspec.structs import replace

import elicitor as el
from elicitor.fitting.answers import Blend, Component, Quantiles, Stated
from elicitor.presentation.history import Narrator
from elicitor.study import edits
from elicitor.study.analysis import Analysis
from elicitor.study.formula_names import Names
from elicitor.study.model import CONSENSUS, Slot
from elicitor.study.recipes.formula import FormulaRecipe
from elicitor.study.wording import answered_wording

ASKED = "Teh share of male adults with hypertension after 12 weeks, in the typical hospitl"


def accepted():
    book = el.new_study()
    book.add_quantity("Share", kind="percentage", definition=ASKED)
    book.add_expert("Ada Quill")
    book.answer(None, None, {0.25: 40, 0.75: 60}, reason="A guess")
    book.accept(None, None)
    return book


def reword(book, definition):
    book.commit(edits.edit_quantity(book.study, "q1", definition=definition), "Reword")
    return book.study.quantities[0]


@pytest.mark.parametrize("closed", [False, True])
@pytest.mark.parametrize(
    ("old", "new", "stands"),
    [
        ("Teh", "The", True),
        ("hospitl", "hospital.", True),
        ("weeks, in", "weeks  in", True),
        ("12", "21", False),
        ("12", "1.2", False),
        ("after", "after <", False),
        ("male", "female", False),
        ("hyper", "hypo", False),
        ("typical", "atypical", False),
        ("with", "without", False),
        ("adults with", "adults not with", False),
    ],
)
def test_a_change_of_meaning_lapses_acceptance_and_the_old_wording_stays(
    old, new, stands, closed, tmp_path
):
    book = accepted()
    prior = book.prior()
    if closed:
        book.close_round()
    reword(book, ASKED.replace(old, new))
    book.save(tmp_path / "a.elicit")
    book = el.open_study(tmp_path / "a.elicit")
    [quantity] = book.study.quantities
    assert bool(quantity.responses[0].accepted) == stands
    assert answered_wording(quantity, quantity.responses[0]).definition == ASKED
    assert book.prior() == prior
    assert ("the question changed" in book.history[-1].what) != stands


@pytest.mark.parametrize(
    ("old", "new", "stands"),
    [
        ("nitrate", "nitrite", False),
        ("eight", "eighty", False),
        ("causal", "casual", False),
        ("absorption", "adsorption", False),
        ("nitrte", "nitrate", True),
        ("patient", "patients", True),
    ],
)
def test_one_real_word_for_another_is_no_typo(old, new, stands):
    book = accepted()
    reword(book, f"The {old} here")
    book.accept(None, None)
    assert bool(reword(book, f"The {new} here").responses[0].accepted) == stands


def test_small_steps_add_up_and_a_new_acceptance_is_of_the_new_wording():
    book = accepted()
    assert reword(book, ASKED.replace("weeks", "weeaks")).responses[0].accepted
    assert not reword(book, ASKED.replace("weeks", "wreaks")).responses[0].accepted
    book.accept(None, None)
    [quantity] = book.study.quantities
    assert "wreaks" in answered_wording(quantity, quantity.responses[0]).definition


def lines(book):
    return [tuple(line) for line in Narrator(book.study).lines(book.history[-1])]


def test_the_history_gives_old_and_new_values():
    book = accepted()
    book.commit(replace(book.study, title="Ulcers"), "Title")
    assert lines(book) == [("Title", "", "Ulcers")]
    book.commit(edits.edit_quantity(book.study, "q1", sigma=2.5, log_axis=True), "Set")
    assert lines(book) == [
        ("Share, log axis", "No", "Yes"),
        ("Share, sd of one observation", "", "2.5"),
    ]
    book.commit(edits.edit_expert(book.study, "e1", name="Ada Reed"), "Rename")
    assert lines(book) == [("Name", "Ada Quill", "Ada Reed")]
    book.undo()
    assert lines(book) == [("Name", "Ada Reed", "Ada Quill")]
    book.leave_out(None, "Ada Quill")
    assert lines(book) == [("Share, left out of the pool", "", "Ada Quill")]
    slot = Slot("q1", "e1", "r1")
    book.commit(edits.edit_response(book.study, slot, reason="An audit"), "Explain", slot)
    assert lines(book) == [("Reason", "A guess", "An audit")]


def test_the_history_gives_recipes_in_plain_words():
    book = el.new_study()
    for name in ("Hits", "Shots"):
        book.add_quantity(name, kind="amount")
    book.add_formula("Rate", "2 * Hits / Shots")
    assert ("Rate, formula", "", "2 * Hits / Shots") in lines(book)
    turned = FormulaRecipe(Names(book.study).read("2 * Shots / Hits"))
    book.commit(edits.edit_quantity(book.study, book.study.derived[0].id, recipe=turned), "Turn")
    assert lines(book) == [("Rate, formula", "2 * Hits / Shots", "2 * Shots / Hits")]
    book.add_prior("Both", "mixture", "Hits", "Shots", weights=[3, 1])
    assert ("Both, sources and their weights", "", "Hits 3; Shots 1") in lines(book)


def test_the_history_tells_apart_entries_that_are_alike():
    book, first, second = accepted(), el.Binomial(3, 10), el.Binomial(4, 10)
    for stages in ((first, second), (first, first)):
        book.commit(edits.edit_quantity(book.study, "q1", analysis=Analysis(stages)), "Data")
    assert lines(book) == [("Share, data, successes (stage 2)", "4", "3")]


def test_the_history_says_which_past_study_changed():
    book, rows = el.new_study(), [el.Binomial(events, 50) for events in (9, 12, 9, 15)]
    book.add_prior("Past", "meta-analytic", studies=rows)
    (past,) = book.study.derived
    a, b, c, d = past.recipe.studies
    for studies, expected in (
        ((a, b, replace(c, data=rows[1]), d), ("Past, successes (past study 3)", "9", "12")),
        ((a, c, d), ("Past, successes (past study 2)", "12", "")),
        ((a, b, c, d, a), ("Past, successes (past study 5)", "", "9")),
    ):
        recipe = replace(past.recipe, studies=studies)
        book.commit(edits.edit_quantity(book.study, past.id, recipe=recipe), "Edit")
        assert [line for line in lines(book) if "successes" in line[0]] == [expected]
        book.undo()


def test_what_is_added_has_no_old_values_and_what_is_removed_no_new_ones():
    book = el.new_study()
    book.add_trial("Pilot", "binomial", [None, None], [60, 30], [el.Above(0, 0.95)])
    added = lines(book)
    assert ("Pilot, chance needed for go", "", "0.95") in added
    assert ("Pilot, side of the margin for go", "", "above") in added
    assert ("Pilot, size (control arm)", "", "30") in added
    assert not any(old for _, old, _ in added)
    book.undo()
    assert [line[:0:-1] for line in lines(book)] == [line[1:] for line in added]


def test_the_history_keeps_what_a_removal_took():
    book = accepted()
    book.add_quantity("Other")
    book.commit(edits.remove_quantity(book.study, "q1"), "Remove")
    olds = " ".join(old for _, old, _ in lines(book))
    assert all(text in olds for text in (ASKED, "A guess", "40%", "60%"))


@pytest.mark.parametrize(
    ("answer", "origin", "words"),
    [
        (Quantiles((0.25, 0.75), (1, 2)), "consensus", "The group's consensus"),
        (Stated(el.Normal(0, 1), "Posterior of Normal(0, 9)"), "stated", "Posterior of Normal"),
        (Stated(el.Normal(0, 1), "Linear pool of 3 experts"), "stated", "Linear pool of 3"),
        (Stated(el.Normal(0, 1)), "stated", "A typed prior"),
        (Blend((Component(1, Stated(el.Normal(0, 1), "typed")),)), "stated", "A typed prior"),
    ],
)
def test_only_the_groups_judgements_are_a_consensus(answer, origin, words):
    study = edits.edit_response(el.new_study().study, Slot("q1", CONSENSUS, "r1"), answer=answer)
    final = el.final_prior(study, study.quantities[0])
    assert (final.origin, final.description[: len(words)]) == (origin, words)
