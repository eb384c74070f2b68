"""Accepted priors, the study's choice of one curve, and the checks of an answer."""

import pytest

import elicitor as el
from elicitor.book import StudyBook
from elicitor.fitting.wording import describe_miss
from elicitor.presentation.checks import checks_of
from elicitor.study import edits, file, fits
from tests.study.samples import slot_of

#: One Gamma leaves 0.003% above the highest plausible value.
LONG_TAIL = el.Quantiles((0.25, 0.5, 0.75), (20, 30, 60), 0, 500)


@pytest.fixture
def book():
    book = el.new_study()
    book.add_quantity("Stay", "days", kind="amount")
    for name in ("Ada", "Bram"):
        book.add_expert(name)
        book.answer(None, name, LONG_TAIL)
    return book


def test_an_accepted_prior_outlasts_a_change_in_fitting(book, monkeypatch):
    book.accept(None, "Ada")
    accepted, saved = book.fit(None, "Ada"), file.encode(book.study)
    monkeypatch.setattr(fits, "_cached_fit", lambda *_: el.Fit(el.Gamma(1, 1), "gamma"))
    later = StudyBook(file.decode(saved).study)
    assert later.fit(None, "Bram").prior == el.Gamma(1, 1)
    assert later.fit(None, "Ada") == accepted
    assert len(accepted.agreements) == 4


def test_editing_an_accepted_answer_fits_it_afresh_and_undo_restores_it(book):
    book.accept(None, "Ada")
    before = book.study
    book.answer(None, "Ada", {0.25: 2, 0.75: 6})
    assert book.fit(None, "Ada").prior.cdf([2, 6]) == pytest.approx([0.25, 0.75])
    book.undo()
    assert book.study == before


def test_an_answer_carried_into_a_new_round_keeps_its_stored_prior(book):
    book.accept(None, "Ada")
    stored = book.study.response(slot_of(book.study)).stored
    book.next_round()
    slot = slot_of(book.study)
    assert edits.carry_forward(book.study, slot).response(slot).stored == stored


def test_one_curve_for_the_study_leaves_accepted_priors_and_closed_rounds(book):
    mixture = book.fit(None, "Ada").prior
    book.next_round()
    book.add_expert("Cy")
    for name in ("Ada", "Bram"):
        book.answer(None, name, LONG_TAIL)
    book.accept(None, "Ada")
    book.use_one_curve()
    book.answer(None, "Cy", LONG_TAIL)
    assert book.fit(None, "Ada").prior == book.fit(None, "Bram", round="Round 1").prior == mixture
    assert [type(book.fit(None, name).prior) for name in ("Bram", "Cy")] == [el.Gamma] * 2
    book.use_one_curve(False)
    assert book.fit(None, "Bram").prior == book.fit(None, "Cy").prior == mixture


def test_a_lost_tail_is_a_miss(book):
    fit = book.fit(None, "Ada")
    assert describe_miss(fit) is None
    assert "above 500, where 1% was stated" in describe_miss(fit.single)


@pytest.mark.parametrize("one_curve", [False, True])
def test_the_checks_never_ask_for_a_revision_because_of_the_fit(book, one_curve):
    book.use_one_curve(one_curve)
    middle, inside, tails = checks_of(
        book.study.quantities[0], book.study.response(slot_of(book.study))
    )
    assert (middle.cuts, inside.cuts) == ((30,), (20, 60))
    assert 0.005 <= tails.prior.sf(500) <= 0.02
    assert tails.prior.cdf(tails.cuts) == pytest.approx([0.05, 0.95], abs=0.005)
