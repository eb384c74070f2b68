import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from scipy import optimize, stats

import elicitor as el
from elicitor.fitting.answers import Blend, Component, Quantiles, Stated
from elicitor.fitting.options import FitOptions
from elicitor.locate import resource
from elicitor.reporting.document import Figure, Heading, Table
from elicitor.reporting.html import to_html
from elicitor.reporting.marks import WIDTH, Area, Line, rough_width
from elicitor.study import edits
from elicitor.study.analysis import Analysis
from elicitor.study.editor import Change, now
from elicitor.study.model import Slot
from tests.reporting.reading import document_of, tables, workshop


def single(prior, lower=None, upper=None, **fields):
    book = el.new_study()
    book.add_quantity("Rate", "", lower, upper)
    book.answer(None, None, prior)
    book.commit(edits.edit_quantity(book.study, "q1", **fields), "Set up")
    return book


def words(document):
    return to_html(document, lambda _: None).decode()


def numbers(text):
    return [float(word) for word in text.split(" to ")]


def test_the_figures_for_a_prior_and_its_posterior_are_scipys():
    book = single(el.Beta(20, 30), 0, 1, analysis=Analysis((el.Binomial(15, 20),)))
    document = document_of(book)
    [[summary]] = tables(document, "Effective sample size")
    truth = stats.beta(20, 30)
    assert float(summary["Median"]) == pytest.approx(truth.median(), abs=5e-4)
    assert numbers(summary["90% interval"]) == pytest.approx(truth.interval(0.9), abs=5e-4)
    assert summary["Effective sample size"] == "50"
    [[points]] = tables(document, "Point")
    assert float(points["99%"]) == pytest.approx(truth.ppf(0.99), abs=5e-4)
    [[_, posterior]] = tables(document, "Belief")
    assert numbers(posterior["95% interval"]) == pytest.approx(
        stats.beta(35, 35).interval(0.95), abs=5e-4
    )
    assert len(tables(document, "Conflict p")[0]) == 4
    assert "Updating with hypothetical data" in words(document)


def test_each_round_has_its_own_judgements_reasons_and_acceptances():
    document = document_of(workshop())
    first, second = tables(document, "5% point")
    assert [row["Median"] for row in first + second] == ["40", "45", "50", "41", "46", "51"]
    reasons = [row["Reason"][:9] for table in tables(document, "Reason") for row in table]
    assert reasons == [f"Reason {round_}{number}" for round_ in (0, 1) for number in range(3)]
    accepted = [row["Accepted"] for table in tables(document, "Accepted") for row in table]
    assert [text.startswith("By 20") for text in accepted] == [False] * 4 + [True, False]
    assert len(tables(document, "Change")[0]) == len(workshop().history)
    assert not tables(document_of(workshop(), history=False), "Change")


def test_the_reported_pool_is_that_of_the_last_round():
    book = workshop()
    parts = [
        stats.beta(**{"a": p["alpha"], "b": p["beta"]}, scale=100)
        for p in (book.fit(None, e.id).prior.parameters for e in book.study.experts)
    ]
    median = optimize.brentq(lambda x: np.mean([part.cdf(x) for part in parts]) - 0.5, 1, 99)
    [[summary]] = tables(document_of(book), "Effective sample size")
    assert float(summary["Median"]) == pytest.approx(median, abs=0.05)


def test_a_miss_is_given_in_numbers_and_in_words():
    book = single(el.Normal(0, 1))
    book.answer(None, None, {0.05: 1, 0.5: 2, 0.95: 20}, components=1)
    document, prior = document_of(book), book.prior()
    [rows] = tables(document, "Chance")
    miss = 100 * abs(stats.norm(prior.mean, prior.sd).cdf(2) - 0.5)
    assert miss > 10
    assert [row["Chance"] for row in rows] == ["As stated", "In the prior", "Miss (points)"]
    assert float(rows[2]["below 2"]) == pytest.approx(miss, abs=0.05)
    assert "where 50% was stated" in words(document)


@pytest.mark.parametrize("accepted", [False, True])
@pytest.mark.parametrize(
    ("other", "where"),
    [(el.PointMass(0), "Point masses aside"), (el.Normal(0, 1), "In component 2")],
)
def test_the_miss_of_a_mixtures_judged_component_is_given_too(other, where, accepted):
    book = single(el.Normal(0, 1))
    slot = Slot("q1", book.study.experts[0].id, book.study.rounds[0].id)
    judged = Component(0.7, Quantiles((0.05, 0.5, 0.95), (1, 2, 20)), FitOptions(components=1))
    answer = Blend((Component(0.3, Stated(other)), judged))
    book.commit(edits.edit_response(book.study, slot, answer=answer), "Mix", slot)
    if accepted:
        book.accept(None, None)
    document, curve = document_of(book), book.prior().components[1]
    miss = 100 * abs(stats.norm(curve.mean, curve.sd).cdf(2) - 0.5)
    assert miss > 10
    [rows], [[fit]] = tables(document, "below 2"), tables(document, "Worst miss (points)")
    assert float(rows[2]["below 2"]) == pytest.approx(miss, abs=0.05)
    assert float(fit["Worst miss (points)"]) == pytest.approx(miss, abs=0.05)
    assert f"{where}, the prior puts" in words(document)


def test_unfinished_and_faulty_answers_are_reported_as_they_stand():
    assert "There is no prior yet" in words(document_of(el.new_study()))
    book = workshop()
    slot = Slot("q1", book.study.experts[0].id, book.study.rounds[-1].id)
    backwards = Quantiles((0.05, 0.5, 0.95), (60, 50, 40))
    book.commit(edits.edit_response(book.study, slot, answer=backwards), "Slip", slot)
    document = document_of(book)
    assert tables(document, "5% point")[1][0]["5% point"] == "60"
    assert "Expert A: No prior was fitted" in words(document)
    assert "The pool leaves out an answer that must be corrected" in words(document)


def test_the_history_outlives_a_removed_expert():
    book = el.new_study()
    book.add_expert("First")
    book.add_expert("Second")
    book.answer(None, "Second", {0.25: 1, 0.75: 2})
    book.commit(
        replace(
            book.study, experts=book.study.experts[:1], quantities=el.new_study().study.quantities
        ),
        "Remove",
    )
    assert "A removed expert" in words(document_of(book))


def assert_within_the_page(drawing):
    for mark in drawing.marks:
        for x, y in mark.points if isinstance(mark, (Line, Area)) else [mark[:2]]:
            assert 0 <= x <= WIDTH and 0 <= y <= drawing.height, mark


@pytest.mark.parametrize(
    "path", sorted(resource("examples").glob("*.elicit")), ids=lambda p: p.stem
)
def test_every_example_has_figures_code_and_a_sign_off(path):
    document = document_of(el.open_study(path), code=("jags",))
    figures = [block for block in document.body if isinstance(block, Figure)]
    assert figures
    for figure in figures:
        assert_within_the_page(figure.drawing)
    assert {"Appendix: code", "Sign-off"} <= {
        b.text for b in document.body if isinstance(b, Heading)
    }
    assert "There is no " not in words(document)


@pytest.mark.parametrize(
    ("prior", "lower", "upper", "log"),
    [
        (el.Beta(0.05, 0.05), 0, 1, False),
        (el.Beta(0.05, 50), 0, 1, True),
        (el.Gamma(0.001, 0.001), 0, None, False),
        (el.Gamma(0.001, 0.001), 0, None, True),
        (el.Normal(1e12, 1e-3), None, None, False),
        (el.Affine(el.Normal(0, 1e-100), 0, 1e-100), None, None, False),
        (el.HalfCauchy(5), 0, None, True),
        (el.PointMass(0), 0, 1, True),
        (el.Mixture([el.PointMass(0), el.Normal(5, 2)], [0.3, 0.7]), None, None, False),
        (el.Improper("flat"), None, None, False),
    ],
    ids=str,
)
def test_awkward_priors_are_drawn_on_the_page(prior, lower, upper, log):
    book = single(prior, lower, upper, log_axis=log)
    book.add_expert("First")
    book.add_expert("Second")
    book.answer(None, "Second", prior)
    document = document_of(book)
    for block in document.body:
        if isinstance(block, Figure):
            assert_within_the_page(block.drawing)
    assert not {"nan", "inf"} & set(words(document).replace(">", " ").replace("<", " ").split())


@given(st.lists(st.tuples(st.text(max_size=200), st.text(max_size=5), st.text()), min_size=1))
def test_columns_fill_the_page_whatever_they_hold(rows):
    widths = Table(("A", "Long heading", ""), rows, (False,) * 3).widths(rough_width)
    assert math.isclose(sum(widths), WIDTH)
    assert min(widths) > 10


def test_the_history_holds_what_was_said_about_related_quantities():
    book = el.open_study(resource("examples", "shares.elicit"))
    related = book.study.related[0]
    response = related.responses[0]
    slot = Slot(related.id, response.expert, response.round)
    book.history = [Change(now(), "Judge", slot, judgements=response.judgements[:1])]
    [[line]] = tables(document_of(book), "Change")
    assert line["Concerning"].startswith(related.name)
    assert related.categories[0].name in line["Change"]


def test_four_point_answers_share_a_table_and_one_note():
    book = workshop()
    for number, expert in enumerate(book.study.experts):
        book.answer(None, expert.id, el.FourPoint(20 + number, 70, 45, 0.8))
    document = document_of(book, code=(), history=False)
    [rows] = tables(document, "Best guess")
    assert list(rows[2].values()) == ["Expert C", "22", "45", "70", "80%", "Not yet"]
    assert words(document).count("equal tails") == 1
