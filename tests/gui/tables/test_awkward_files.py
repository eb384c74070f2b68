"""Invented files in the layouts of published studies, by the command line, API and window."""

import json
from pathlib import Path

import pytest
from PySide6.QtWidgets import QWidget
from pytest import approx
from scipy import stats

import elicitor as el
from elicitor.cli.main import main
from elicitor.distributions.codec import decode_prior
from elicitor.gui.tables import commands
from elicitor.study.fits import fit_response
from tests.gui.driving import choose, click, settle

FILES = Path(__file__).parents[2] / "io" / "importers" / "files"
TAILS = (0.05, 0.5, 0.95)


def said(*values, at=TAILS):
    return dict(zip(values, at, strict=True))


def like(distribution):
    return said(*distribution.ppf(TAILS))


USUAL, NORMAL = said(10, 20, 60), stats.norm
QUARTILES = (0.25, 0.5, 0.75)
#: For each file, the answer to choose for each question, and then what each prior must meet.
CASES = {
    "question-number-flips-decimal.csv": (
        ["It is 1200"],
        {("1.1", "A"): said(1200, 2500, 4000), ("1.2", "A"): {2500: 0.5}},
    ),
    "other-expert-comma.csv": (
        ["It is 1.025"],
        {("HR", "A"): {1.125: 0.5}, ("HR", "B"): {1.2: 0.5}},
    ),
    "thousands-mixed-in-row.tsv": ([], {("Kosten", "A"): said(12e4, 25e4, 14e5)}),
    "thousands-german-paste.tsv": (
        ["It is 1200"],
        {("Kosten", "A"): {2500: 0.5}, ("Kosten", "B"): {950: 0.5}},
    ),
    "percent-cells.xlsx": ([], {("Rate", "A"): like(stats.beta(25.7, 19.4, scale=100))}),
    "percent-in-brackets.csv": ([], {("wait", "A"): like(NORMAL(20, 6.08))}),
    "lower-5pct-as-bound.csv": ([], {("Survival", "Ann"): said(40, 55, 70)}),
    "q1-q50-q99.csv": ([], {("x", "A"): said(10, 20, 60, at=(0.01, 0.5, 0.99))}),
    "p0.5-only.csv": ([], {("x", "A"): {10: 0.005, 60: 0.995}}),
    "long-mixed-percent.csv": ([], {("x", "A"): USUAL, ("x", "B"): {10: 0.05, 20: 0.5}}),
    "survey-question-numbers.csv": (
        ["Quantiles: 14%, 15%"],
        {("", "r1"): {4: 0.14}, ("", "r2"): {6: 0.14}},
    ),
    "forms-q1q2q3.csv": (
        ["Quantiles: 25%, 50%, 75%"],
        {("", "Ann"): said(10, 20, 60, at=QUARTILES), ("", "Bob"): {25: 0.5}},
    ),
    "question-column-dropped.csv": (
        [],
        {
            ("T1", "1"): {20: 0.5},
            ("T2", "1"): {500: 0.5},
            ("T1", "2"): {22: 0.5},
            ("T2", "2"): {450: 0.5},
        },
    ),
    "two-key-columns.csv": (
        ["Part of the quantity's name"],
        {
            ("depth, 1", "3"): {4: 0.5},
            ("depth, 2", "3"): {8: 0.5},
            ("width, 1", "3"): {30: 0.5},
            ("depth, 1", "4"): {5: 0.5},
        },
    ),
    "sheet-per-study.xlsx": (
        ["A quantity, or part of its name"],
        {
            ("Orchards, 1", "A"): {20: 0.5},
            ("Orchards, 1", "B"): {22: 0.5},
            ("Ferries, 1", "C"): {1000: 0.5},
            ("Ferries, 1", "D"): {1100: 0.5},
        },
    ),
    "sheet-per-expert.xlsx": (["An expert"], {("x", "Ann"): USUAL, ("x", "Bob"): {30: 0.5}}),
    "summary-sheet.xlsx": ([], {("yield", "A"): like(NORMAL(20, 6.08))}),
    "two-blocks.csv": ([], {("Cost", "A"): USUAL, ("Stay", "B"): said(1, 2, 6)}),
    "rio.csv": (
        ["Yes, an expert"],
        {("x", "Ann"): USUAL, ("x", "Bob"): {22: 0.5}, ("x", "Rio"): {210: 0.5}},
    ),
    "avg-row.csv": (["No: leave those rows out"], {("x", "A"): USUAL, ("x", "B"): {22: 0.5}}),
    "hidden-row.xlsx": (["Leave hidden rows out"], {("x", "A"): USUAL}),
    "formula-nocache.xlsx": (["Leave those cells empty"], {("x", "A"): {10: 0.05, 20: 0.5}}),
    "idea-name-col.csv": (
        [],
        {("Survival", "Ann"): {40: 0.1, 55: 0.5}, ("Survival", "Bob"): {45: 0.5}},
    ),
    "msforms.csv": ([], {("", "Ann"): USUAL, ("", "Bob"): {30: 0.5}}),
    "gforms.csv": ([], {("", "Ann"): USUAL}),
    "qualtrics.csv": ([], {("", "R_1"): USUAL}),
    "tworow-header.xlsx": ([], {("Cost", "Ann"): USUAL, ("Stay", "Bob"): said(1, 2, 6)}),
    "polish.csv": (
        ["Przeżycie Łukasz Żółć: Central European"],
        {("Przeżycie", "Łukasz Żółć"): USUAL},
    ),
    "russian.csv": (["Выживаемость Иванов: Cyrillic"], {("Выживаемость", "Иванов"): USUAL}),
    "japanese.csv": (
        ["生存率 田中 ポンプ: Japanese"],
        {("生存率", "田中"): USUAL, ("ポンプ", "佐藤"): USUAL},
    ),
    "columns-per-question.csv": (
        [],
        {
            ("hatch", "Panelist A"): like(NORMAL(0.6, 0.1561)),
            ("hatch", "Panelist B"): like(NORMAL(0.6, 0.1188)),
            ("clutch", "Panelist A"): like(NORMAL(5, 1.216)),
            ("clutch", "Panelist B"): {2: 0.1, 6: 0.5, 10: 0.9},
        },
    ),
    "form-export.csv": (
        [],
        {
            ("Lake depth", "Panelist One"): like(stats.gamma(12.43, scale=1 / 0.6049)),
            ("Silted share", "Panelist One"): like(stats.beta(2.689, 5.743, scale=100)),
        },
    ),
    "long-estimate-column.csv": (
        ["80%"],
        {("Without", "1"): like(NORMAL(40, 15.61)), ("With", "1"): like(NORMAL(65, 15.61))},
    ),
    "interval-no-confidence.csv": (
        ["90%"],
        {
            ("K1", "Panelist A"): like(NORMAL(40, 12.16)),
            ("K2", "Panelist A"): like(NORMAL(3000, 1216)),
            ("K1", "Panelist B"): like(NORMAL(40, 6.08)),
        },
    ),
    "chips-with-edges-in-cells.csv": ([], {("que_1", "42"): {25: 0.1, 30: 0.5, 35: 0.85}}),
    "row-per-bin.csv": ([], {("", "1"): {5: 0.5, 10: 0.8, 15: 0.95}, ("", "2"): {0: 0, 5: 1}}),
    "shelf-one-expert-chips.csv": ([], {("", ""): {30: 0.2, 40: 0.45, 50: 0.75}}),
    "fitted-parameters.txt": (
        ["Lo, Up, A, B"],
        {("Fare", "1"): like(NORMAL(5, 1.5)), ("Fare", "2"): like(stats.beta(2, 2, 2, 8))},
    ),
    "three-point-unnamed.csv": (
        ["Part of the quantity's name"],
        {
            ("2030", "1"): {0.99: 0, 1: 1},
            ("2060", "1"): {0.6: 0.5},
            ("2060", "2"): {0.2: 0, 0.8: 1},
        },
    ),
}


def layout_for(path, replies):
    """The refusal's own layout, with the user's answer to each question."""
    if not replies:
        return el.Layout()
    with pytest.raises(el.UnsettledError) as refusal:
        el.import_study(path)
    layout = refusal.value.layout
    for question, reply in zip(refusal.value.questions, replies, strict=True):
        (option,) = (each for each in question.options if each.title.startswith(reply))
        layout = layout.with_settings(option.settings)
    return layout


def priors_in(study):
    return {
        (quantity.name, study.expert(each.expert).name): fit_response(quantity, each).prior
        for quantity in study.quantities
        for each in quantity.responses
    }


def check(name, priors):
    expected = {(q or Path(name).stem, e): points for (q, e), points in CASES[name][1].items()}
    assert priors.keys() == expected.keys()
    for key, points in expected.items():
        assert priors[key].cdf(list(points)) == approx(list(points.values()), abs=0.021), key


@pytest.mark.parametrize("name", CASES)
def test_the_api(name):
    layout = layout_for(FILES / name, CASES[name][0])
    check(name, priors_in(el.import_study(FILES / name, layout=layout)))


@pytest.mark.parametrize("name", CASES)
def test_the_command_line(name, tmp_path, capsys):
    command, replies = ["fit", str(FILES / name), "--json"], CASES[name][0]
    if replies:
        assert main(command) == 2
        printed = capsys.readouterr().err.split("\n\n", 1)[1]
        (layout := tmp_path / "layout.toml").write_text(printed, "utf-8")
        command += ["--layout", str(layout)]
        assert main(command) == 0
        layout_for(FILES / name, replies).save(layout)
        capsys.readouterr()
    assert main(command) == 0
    rows = json.loads(capsys.readouterr().out)
    check(name, {(r["quantity"], r["expert"]): decode_prior(el.Prior, r["prior"]) for r in rows})


@pytest.mark.parametrize("name", CASES)
def test_the_window(name, session, shown, dialogs, tmp_path):
    dialog = commands.import_file(session, parent := shown(QWidget()), FILES / name)
    settle(parent)
    for index, reply in enumerate(CASES[name][0]):
        assert not dialog.import_button.isEnabled()
        choice = dialog.questions.choices[index]
        (title,) = (t for t in map(choice.itemText, range(choice.count())) if t.startswith(reply))
        choose(dialog, choice.accessibleName(), title)
        settle(parent)
    dialogs.answer(saved := tmp_path / "saved.toml")
    click(dialog, "Save layout…")
    click(dialog, "Import")
    check(name, priors_in(session.study))
    check(name, priors_in(el.import_study(FILES / name, layout=saved)))
