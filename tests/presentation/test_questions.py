import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import elicitor as el
from elicitor.distributions import Bounds
from elicitor.errors import ElicitorError, IncompleteError
from elicitor.fitting.answers import QUESTION_SETS, Quantiles
from elicitor.fitting.fit import fit_answer
from elicitor.fitting.options import FitOptions
from elicitor.presentation.checks import checks, checks_of
from elicitor.presentation.items.quantity import QuantityScript
from elicitor.presentation.practice import PRACTICES
from elicitor.presentation.ways import ASKED
from elicitor.study.model import Quantity, Response

PERCENTAGE = Quantity("q", units="%", bounds=Bounds(0, 100))


def centred(answer):
    return [each.rank for each in answer.questions()[:3]] == [0, 1, 0.5]


def _replies(quantity, kind, *values, answer=Quantiles()):  # noqa: B008
    for index, value in enumerate(values):
        answer = QuantityScript(quantity, answer, kind).reply(index, value)
    return answer


@pytest.mark.parametrize(
    "kind", [key for key, (_, blank) in QUESTION_SETS.items() if centred(blank)]
)
def test_extremes_come_first_and_no_curve_exists_until_the_last_answer(kind):
    questions = QuantityScript(PERCENTAGE, Quantiles(), kind).questions
    values = (20, 80, 50, *{3: (), 4: (0.8,), 5: (40, 60)}[len(questions)])
    assert [question.rank for question in questions[:3]] == [0, 1, 0.5]
    for count in range(1, len(values)):
        with pytest.raises(IncompleteError):
            fit_answer(_replies(PERCENTAGE, kind, *values[:count]), PERCENTAGE.bounds, FitOptions())
    answer = _replies(PERCENTAGE, kind, *values)
    assert QuantityScript(PERCENTAGE, answer, kind).first_open is None
    assert el.fit(answer, 0, 100).prior.mean == pytest.approx(50, abs=0.01)


@pytest.mark.parametrize("chance", [0, 0.3])
def test_a_chance_of_no_effect_becomes_a_spike(chance):
    effect = Quantity("q", no_effect=0)
    answer = _replies(effect, "tertiles", chance, -2, 12, 5, 3.7, 6.3)
    prior = el.fit(answer).prior
    assert prior.atoms.get(0, 0) == chance
    assert prior.mean == pytest.approx(5 * (1 - chance), abs=1e-3)
    assert checks_of(effect, Response("e", "r", answer))[0].cuts == (5,)


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ((-1,), "Nothing below 0%"),
        ((20, 101), "Nothing above 100%"),
        ((20, 19), "below 20%, your lowest"),
        ((20, 80, 50, 55), "above 50%, your middle value"),
    ],
)
def test_an_impossible_reply_is_explained(values, words):
    with pytest.raises(ElicitorError, match=words):
        _replies(PERCENTAGE, "tertiles", *values)


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 100)), max_size=25))
def test_replies_in_any_order_never_contradict_each_other(replies):
    answer = _replies(PERCENTAGE, "tertiles", 20, 80, 50, 40, 60)
    for index, value in replies:
        try:
            answer = QuantityScript(PERCENTAGE, answer, "tertiles").reply(index, value)
        except ElicitorError:
            continue
        said = [v for v in (answer.lowest, *answer.values, answer.highest) if v is not None]
        assert value in said
        assert said == sorted(said)


@pytest.mark.parametrize(
    ("prior", "truth"),
    [
        (el.Normal(1000, 0.01), stats.norm(1000, 0.01)),
        (el.Gamma(0.5, 2e6), stats.gamma(0.5, scale=5e-7)),
    ],
)
def test_the_bets_are_even_and_the_tails_are_one_in_twenty(prior, truth):
    cuts = [cut for check in checks(el.Fit(prior, ""), "") for cut in check.cuts]
    assert truth.cdf(cuts) == pytest.approx([0.5, 0.25, 0.75, 0.05, 0.95], abs=0.005)


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ((800, 2000, 1200), "above your highest"),
        ((3000, 5000, 4000), "below your lowest"),
        ((1500, 4000, 2500), "That is the aim"),
        ((1, 100_000, 50), "could have ruled out"),
    ],
)
def test_practice_feedback(values, words):
    assert words in " ".join(PRACTICES[0].feedback(*values))


# Invented replies, all of which centre on 50 with about 15 either side.
REPLIES = {
    "interval": (30, 70, 0.8),
    "two-to-one": (35, 65),
    "probabilities": (10, 90, 0.12, 0.88, 0.5),
    "mean-sd": (50, 15),
    "mode-quantile": (50, 30, 0.1),
    "implicit-data": (50, 10),
}


def test_every_way_to_answer_has_an_interview():
    asked = {type(blank) for _, blank in QUESTION_SETS.values()}
    assert all(any(issubclass(each, way) for each in asked | {el.Event}) for way in ASKED)


@pytest.mark.parametrize("kind", REPLIES)
def test_the_other_interviews_end_in_the_prior_that_was_meant(kind):
    answer = _replies(PERCENTAGE, kind, *REPLIES[kind])
    assert QuantityScript(PERCENTAGE, answer, "tertiles").first_open is None
    prior = el.fit(answer, 0, 100).prior
    assert (prior.mean, prior.sd) == (pytest.approx(50, abs=0.1), pytest.approx(15, abs=3))


@pytest.mark.parametrize("kind", QUESTION_SETS)
def test_every_interview_turns_to_the_extremes_before_the_centre(kind):
    questions = QuantityScript(PERCENTAGE, el.Quantiles(), kind).questions
    first, second, *_ = (each for each in questions if kind == "mean-sd" or each.key != "sd")
    if kind in ("mean-sd", "mode-quantile", "implicit-data"):
        assert first.hint.startswith("First think how low and how high")
    else:
        assert str(first.key).startswith("low") and str(second.key).startswith("high")


def test_chances_are_asked_across_the_range_and_must_rise():
    script = QuantityScript(PERCENTAGE, _replies(PERCENTAGE, "probabilities", 0, 80, 0.3), "")
    assert script.questions[3].text.endswith("below 60%?")
    with pytest.raises(ElicitorError, match="does not fit your earlier answers"):
        script.reply(3, 0.2)
    whole = _replies(PERCENTAGE, "probabilities", 0, 80, 0.3, 0.9, 0.6)
    assert el.fit(whole, 0, 100).prior.cdf([20, 40, 60]) == pytest.approx([0.3, 0.6, 0.9], abs=0.02)
    assert (
        QuantityScript(
            PERCENTAGE, _replies(PERCENTAGE, "", 0, 80, 0.7, answer=whole), ""
        ).first_open
        == 3
    )


def test_roulette_has_ten_bins_across_the_range_and_a_new_range_clears_the_chips():
    script = QuantityScript(PERCENTAGE, _replies(PERCENTAGE, "roulette", 20, 70), "")
    assert script.bins.edges == tuple(range(20, 71, 5))
    placed = script.placing([0, 1, 2, 4, 6, 4, 2, 1, 0, 0])["answer"]
    assert QuantityScript(PERCENTAGE, placed, "").questions[-1].value == 20
    assert _replies(PERCENTAGE, "", 20, 70, answer=placed) == placed
    assert _replies(PERCENTAGE, "", 30, answer=placed).chips == (0,) * 10
    assert _replies(PERCENTAGE, "", 75, answer=placed) == el.Roulette((75,))
    with pytest.raises(ElicitorError, match="above the lowest"):
        _replies(PERCENTAGE, "roulette", 20, 20)


@pytest.mark.parametrize("chance", [0, 0.004, 0.3, 1])
def test_an_event_is_one_question(chance):
    flood = Quantity("q", kind="event")
    answer = _replies(flood, "roulette", chance)
    assert QuantityScript(flood, answer, "roulette").first_open is None
    assert el.fit(answer, kind="event").prior.mean == chance


def test_a_question_about_a_value_carries_its_units_and_a_quantity_may_have_its_own():
    stay = Quantity("q", units="days", questions="four-point")
    texts = [each.text for each in QuantityScript(stay, Quantiles(), "tertiles").questions]
    assert [text.endswith("Answer in days.") for text in texts] == [True, True, True, False]
