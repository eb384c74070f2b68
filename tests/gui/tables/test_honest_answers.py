"""Invented files of answers that other tools drop, by the command line, the API and the window."""

import json
from pathlib import Path

import pytest
from pytest import approx
from scipy import stats

import elicitor as el
from elicitor.cli.main import main
from elicitor.distributions.codec import decode_prior
from elicitor.gui.tables import commands
from elicitor.study.fits import fit_response
from tests.gui.driving import click, settle

FILES = Path(__file__).parents[2] / "io" / "importers" / "files"


@pytest.fixture(params=["command line", "api", "window"])
def read(request, capsys):
    """Gives each row's prior with its assumptions, and then the first quantity's pool."""

    def by_command(path):
        assert main(["fit", str(path), "--json"]) == 0
        rows = json.loads(capsys.readouterr().out)
        priors = [decode_prior(el.Prior, row["prior"]) for row in rows]
        return priors, [row["assumptions"] for row in rows], el.pool(priors)

    def by_window(path):
        window = request.getfixturevalue("window")
        dialog = commands.import_file(window.session, window, path)
        settle(window)
        assert "no prior" not in dialog.remarks.toPlainText()
        click(dialog, "Import")
        settle(window)
        assert window.session.prior is not None
        return window.session.study

    def read(name):
        path = FILES / f"{name}.csv"
        if request.param == "command line":
            return by_command(path)
        study = el.import_study(path) if request.param == "api" else by_window(path)
        fits = [fit_response(q, each) for q in study.quantities for each in q.responses]
        pooled = el.final_prior(study, study.quantities[0]).prior
        return [fit.prior for fit in fits], [fit.assumptions for fit in fits], pooled

    return read


def test_all_chips_in_one_bin(read):
    (prior,), (assumed,), _ = read("all-chips-in-one-bin")
    assert prior.cdf([0, 5]).tolist() == [0, 1] and assumed


def test_experts_with_one_bin_are_pooled(read):
    priors, _, pooled = read("one-bin-expert-left-out-of-pool")
    assert len(priors) == 4 and pooled.sf(5) == approx(0.25, abs=0.01)


def test_ties_and_zeros(read):
    priors, assumed, pooled = read("ties-and-zeros")
    assert [prior.atoms for prior in priors] == [{0: 0.5}, {0: 0.05}, {40: approx(0.45)}, {}]
    assert priors[3].cdf([2, 9, 25]) == approx([0.05, 0.5, 0.95], abs=0.02)
    assert all(assumed[:3]) and pooled.cdf(0) == approx(0.55 / 4)


@pytest.mark.parametrize(
    ("name", "guesses"), [("best-on-an-end", [0, 90]), ("idea-100", [55, 0, 45])]
)
def test_a_best_guess_on_an_end_and_full_confidence(read, name, guesses):
    priors, assumed, _ = read(name)
    assert [prior.ppf(0.5) for prior in priors] == approx(guesses, abs=0.5) and all(assumed)


def test_the_0_and_100_percent_points(read):
    (prior,), _, _ = read("zero-and-hundred-percent")
    assert prior.cdf([0, 10, 60, 100]) == approx(
        stats.beta.cdf([0, 0.1, 0.6, 1], 0.7999, 1.664), 1e-3
    )


def test_answers_that_crowd_against_0_are_bounded_there(read):
    priors, _, pooled = read("no-bounds-percent")
    assert pooled.cdf(0) == 0
    assert priors[0].cdf([0.0001, 1, 12]) == approx([0.05, 0.5, 0.95], abs=0.02)


def test_three_points(read):
    (prior,), (assumed,), _ = read("three-point-renamed")
    assert prior == el.Pert(2, 5, 14) and prior.mean == approx(6) and assumed


def test_three_points_that_tie_or_reach_a_bound(read):
    priors, _, _ = read("three-point")
    assert priors[0] == el.PointMass(1)
    assert [prior.mean for prior in priors[1:]] == approx([0.6, 0.6333], abs=1e-4)


def test_a_mode_and_an_interval(read):
    (prior,), (assumed,), _ = read("mode-and-interval")
    assert prior.parameters == approx({"alpha": 6.15, "beta": 17.3}, rel=0.05) and assumed
