"""Formulas and decisions in a study: names, dependence, privacy, the file and the report."""

import math

import msgspec
import pytest
from msgspec.structs import replace
from pytest import approx

import elicitor as el
from elicitor.errors import IncompleteError
from elicitor.locate import resource
from elicitor.presentation.formulas.comparison import by_expert, by_round
from elicitor.presentation.formulas.ranking import supported
from elicitor.presentation.formulas.result import Outcome
from elicitor.study import anonymity, edits
from elicitor.study.formula_names import Names
from elicitor.study.recipes.formula import FormulaRecipe
from elicitor.study.sources import Sources


@pytest.fixture
def book():
    book = el.new_study("Invented")
    book.add_expert("Max")
    for name, prior in (("Gain", el.Normal(1, 1)), ("Стоимость лечения", el.Normal(0, 2))):
        book.add_quantity(name)
        book.answer(name, "Max", prior)
    book.add_formula("Net", "Gain - стоимость лечения")
    return book


def text_of(parts):
    return " ".join(getattr(part, "text", "") for part in parts)


def outcome(book, name):
    return Outcome(Sources(book.study), next(d for d in book.study.derived if d.name == name))


def test_it_follows_its_inputs_through_renaming_and_the_file(book, tmp_path):
    assert (book.prior("Net").mean, book.prior("Net").sd) == approx((1, 5**0.5))
    book.add_formula("Floor", "max(Net, 0.5)")
    book.rename("Gain", "Gain (gross)")
    book.rename("Net", "Balance")
    book.answer("Gain (gross)", "Max", el.Normal(4, 1))
    for anonymous in (False, True):
        book.save(path := tmp_path / f"{anonymous}.elicit", anonymous=anonymous)
        opened = el.open_study(path)
        assert opened.origin("Balance") == 'The formula "Gain (gross)" - Стоимость лечения'
        assert opened.origin("Floor") == "The formula max(Balance, 0.5)"
        assert opened.prior("Balance") == book.prior("Balance")
    assert book.prior("Balance").mean == approx(4)


def test_an_input_is_one_input_by_any_route(book):
    book.add_formula("Back", "Net + Стоимость лечения")
    assert book.prior("Back").sd == approx(1, rel=0.002)
    assert dict(book.formula("Back").shares) == approx(
        {"Gain": 1, "Стоимость лечения": 0}, abs=1e-3
    )


def test_elicited_dependence_is_used_once_it_is_judged(book):
    book.add_related("dependence", "Together", quantities=["Gain", "Стоимость лечения"])
    assert book.prior("Net").sd == approx(5**0.5)
    book.answer("Together", "Max", {book.questions("Together")[0]: 2 / 3})
    assert book.prior("Net").sd == approx(3**0.5, rel=0.002)
    assert "their shares overlap" in text_of(outcome(book, "Net").ranking())


def test_shares_keep_their_sum_and_their_place_when_renamed(book):
    book.add_related("shares", "Grade", categories=["Mild", "Severe"])
    book.answer("Grade", "Max", {"Mild": (0.5, 0.7, 0.85), "Severe": (0.15, 0.3, 0.5)})
    book.add_formula("All", "Grade: Mild + Severe")
    assert book.prior("All") == el.PointMass(1)
    grade = book.study.related[0]
    renamed = (replace(grade.categories[0], name="Slight"), grade.categories[1])
    book.commit(edits.edit_item(book.study, grade.id, categories=renamed), "Rename")
    assert book.origin("All") == "The formula Grade: Slight + Grade: Severe"
    book.commit(edits.edit_item(book.study, grade.id, categories=renamed[1:]), "Remove")
    with pytest.raises(el.FormulaError, match="has been removed"):
        book.prior("All")


def test_regression_coefficients_keep_their_correlation():
    book = el.open_study(resource("examples", "regression.elicit"))
    prior, names = book.prior(book.study.related[0].id), Names(book.study).offered()
    book.add_formula("Sum", " + ".join(f'"{name}"' for name in names))
    assert book.prior("Sum").sd == approx(prior.covariance.sum() ** 0.5, rel=0.003)


def test_a_quantity_given_another(book):
    book.add_related("conditional", "Price", given="Gain", values=[0, 2])
    first, second = book.questions("Price")
    book.answer("Price", "Max", {first: (-1, 0, 1), second: (5, 6, 7)})
    book.add_formula("Rest", "Price - 3 * Gain")
    assert book.prior("Rest").sd == approx(1 / 1.644854, rel=0.003)


def test_circles_and_removals_are_refused(book):
    book.add_formula("Twice", "2 * Net")
    with pytest.raises(el.FormulaError, match="circle: “Twice” is made from “Net”") as caught:
        book.edit_formula("Net", "1 + Twice")
    assert caught.value.place == (4, 9)
    with pytest.raises(el.ElicitorError, match="is used by"):
        book.remove_prior("Net")
    assert "Twice" not in Names(book.study).offered(book.study.derived[0].id)


def test_a_long_chain_of_formulas_that_use_each_other_twice(book):
    last = "Net"
    for step in range(9):
        book.add_formula(f"Step {step}", f"({last} + 2 * {last}) / 3")
        last = f"Step {step}"
    assert book.prior(last).sd == approx(5**0.5, rel=0.002)
    assert len(el.export(book, "jags")) < 3000


def test_a_result_outside_its_bounds_is_not_quietly_cut(book):
    with pytest.raises(el.ElicitorError, match=r"outside its bounds.*16%"):
        book.add_formula("Amount", "Gain", lower=0)
    book.add_formula("Chance", "expit(Net)", kind="proportion")
    book.add_prior("Cautious", "robust", "Chance")
    assert el.update(book.prior("Cautious"), el.Binomial(1, 10)).mean < 0.3


@pytest.mark.parametrize("tokens", ['["import"]', "[-1]", '[{"item": 3}]'])
def test_a_file_holds_only_signs_numbers_and_ids(tokens):
    with pytest.raises(msgspec.ValidationError):
        msgspec.json.decode(f'{{"recipe": "formula", "formula": {tokens}}}', type=FormulaRecipe)


def test_a_decision(book):
    groups = {"Both": ["Net"]}
    book.add_decision("Launch", {"Wait": 0, "Act": "Net"}, groups=groups)
    value = book.value_of_information("Launch")
    found = [value.evpi, value.evppi["Gain"], value.evppi["Both"]]
    assert found == approx([0.479811, 0.083315, 0.479811], rel=0.002)
    book.edit_formula("Launch", "2", option="Wait")
    assert book.prior("Launch") == el.PointMass(2)


def test_private_answers_stay_private():
    book = el.new_study("Invented", kind="shelf")
    book.add_quantity("x")
    for name, mean in (("Ann", 1), ("Bo", 5)):
        book.add_expert(name)
        book.answer("x", name, el.Normal(mean, 1))
    book.add_formula("y", "2 * x")
    names = anonymity.names(book.study)

    def compared():
        return by_expert(book.study, book.study.derived[0], "r1", names)[1].rows

    assert book.prior("y", "Bo").mean == approx(10)
    for shown in (compared, lambda: book.prior("y"), lambda: book.formula("y")):
        with pytest.raises(IncompleteError, match="private"):
            shown()
    book.reveal()
    medians = {row[0]: float(row[1]) for row in compared()}
    assert medians == approx({"Ann": 2, "Bo": 10, "Final priors": 6}, abs=0.3)
    book.next_round()
    book.answer("x", "Ann", el.Normal(5, 1))
    assert "Round 2: " in text_of(by_round(book.study, book.study.derived[0]))
    book.reveal()
    assert float(by_round(book.study, book.study.derived[0])[1].rows[1][1]) == approx(10)


@pytest.mark.parametrize(
    ("direct", "words"),
    [
        (el.Normal(1.2, 2), "broadly agree"),
        (el.Normal(9, 1), "the parts point lower"),
        (el.Normal(1, 0.5), "more room for doubt"),
    ],
)
def test_against_a_direct_judgement(book, direct, words):
    book.add_quantity("Whole")
    book.add_formula("Checked", "Net", direct="Whole")
    assert "no direct judgement" in outcome(book, "Checked").check()
    book.answer("Whole", "Max", direct)
    assert words in outcome(book, "Checked").check()


def test_a_mean_that_does_not_exist_is_not_printed(book):
    book.add_formula("Ratio", "Gain / Стоимость лечения")
    text = text_of(outcome(book, "Ratio").parts())
    assert "It has no mean" in text and "The mean is" not in text
    assert math.isinf(book.prior("Ratio").mean)


def test_digits_stop_at_the_error():
    shown = [supported(123456.7, error, 500) for error in (0.01, 30, 4000, 2e5)]
    assert shown == ["123460", "123500", "120000", "0"]


def test_the_example_is_reported_without_names(tmp_path):
    el.report(el.open_study(resource("examples", "pest-pathway.elicit")), tmp_path / "r.html")
    page = (tmp_path / "r.html").read_text("utf-8")
    for words in ("matters most", "Judged directly", "is best now", "Field survey", "Sobol"):
        assert words in page
    assert "Infested entries * Chance of outbreak" in page and "Entomologist" not in page


def test_one_input_is_not_ranked_but_its_percentage_is_still_pointed_out(book, tmp_path):
    book.add_quantity("Share", kind="percentage")
    book.answer("Share", "Max", el.Quantiles(values=(20, 30, 40)))
    book.add_formula("Cases", "1000 * Share")
    cases = outcome(book, "Cases")
    assert cases.finding() == "" and "matters most" not in text_of(cases.parts())
    assert "In percent, from 0 to 100: “Share”." in text_of(cases.parts())
    el.report(book.study, tmp_path / "r.html")
    assert (tmp_path / "r.html").read_text("utf-8").count("from 0 to 100: “Share”.") == 1
