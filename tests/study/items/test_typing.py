import pytest
from hypothesis import given
from hypothesis import strategies as st

from elicitor.errors import ElicitorError
from elicitor.numerals import use_decimal_mark
from elicitor.presentation.entries import read_names, read_numbers, write_names, write_numbers
from elicitor.presentation.items.reverse import read_typed, write_typed
from elicitor.study.items import TypedPrior


@pytest.fixture(params=".,")
def mark(request):
    use_decimal_mark(request.param)
    yield request.param
    use_decimal_mark(".")


@pytest.mark.parametrize("text", ["1.5, 20", "1,5; 20", "1.5;20;", " 1.5  20 ", "1,5, 20"])
def test_numbers_as_people_list_them(text, mark):
    assert read_numbers(text) == [1.5, 20]


def test_a_bare_comma_follows_the_locale(mark):
    assert read_numbers("1,5") == ([1, 5] if mark == "." else [1.5])
    assert read_numbers(write_numbers([0.125, 1250])) == [0.125, 1250]


@pytest.mark.parametrize("text", ["1,000, 2,000", "1,000 2,000", "1,000", "1,000,000"])
def test_thousands_are_not_taken_for_lists(text):
    with pytest.raises(ElicitorError, match="could mean"):
        read_numbers(text)


@pytest.mark.parametrize("names", [["Wet, cold"], ["Wet, cold", "Dry"], []])
def test_names_keep_their_commas(names):
    assert read_names(write_names(names)) == names


@pytest.mark.parametrize(
    "text", ["Normal(0, 1000)", "normal (0,1000)", "N(0; 1e3)", "0, 1000", "dnorm(0, 1.0E-6)"]
)
def test_typed_priors(text):
    typed = read_typed(text)
    assert (typed.mean, typed.sd) == pytest.approx((0, 1000))
    assert read_typed(write_typed(typed)) == TypedPrior(0, 1000)


@given(st.text("Normaldn(),;.01e- ", max_size=20))
def test_any_text_gives_a_prior_or_a_message(text):
    try:
        assert read_typed(text).sd > 0
    except ElicitorError as error:
        assert str(error).endswith(".")
