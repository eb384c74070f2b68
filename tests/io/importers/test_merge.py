import pytest
from msgspec.structs import replace

import elicitor as el
from elicitor.distributions import Bounds
from elicitor.fitting import answers
from elicitor.fitting.options import FitOptions
from elicitor.io.importers.merge import merge
from elicitor.io.importers.tabulate import judgement_table
from elicitor.io.tables import write_table
from elicitor.study import edits
from elicitor.study.integrity import check_study
from elicitor.study.model import CONSENSUS, Expert, Quantity, Response, Round, Study
from tests.io.importers.pasting import parse_judgements

HEADER = "quantity,expert,round,lower,5%,95%\n"


def merged(rows, study=None):
    result = merge(study or Study(), parse_judgements(HEADER + rows))
    check_study(result.study)
    return result


def test_a_blank_study_is_filled_and_its_rounds_are_in_order():
    study = merged("Cost,Ann,3,0,1,4\ncost,Bo,R2,,2,5\nCost,RIO,3,,1,5").study
    assert [(q.name, q.bounds) for q in study.quantities] == [("Cost", Bounds(0))]
    assert [expert.name for expert in study.experts] == ["Ann", "Bo"]
    assert [round_.name for round_ in study.rounds] == ["Round 2", "Round 3"]
    assert study.quantities[0].responses[2].expert == CONSENSUS


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("Cost,ann,1,0,1,5", "another answer from this expert"),
        ("Cost,Bo,1,0,1,4\nCost,Bo,1,0,1,4", r"row 3 .*row 2 .* has the same quantity"),
        ("Cost,Bo,1,-1,1,4", "A quantity has one pair"),
    ],
)
def test_nothing_is_overwritten(rows, message):
    study = merged("Cost,Ann,1,0,1,4").study
    result = merged(rows, study)
    with pytest.raises(el.ElicitorError, match=message):
        raise el.ElicitorError(*result.problems)
    assert result.study.quantities[0].responses[0] == study.quantities[0].responses[0]


def test_the_same_table_twice_adds_nothing_and_a_closed_round_takes_nothing():
    study = merged("Cost,Ann,1,0,1,4").study
    assert merged("Cost,Ann,1,0,1,4", study).study is study
    closed = edits.edit_round(study, "r1", closed=True)
    result = merged("Cost,Bo,1,0,1,4\nCost,Cy,2,0,1,4", closed)
    assert "Round 1 is closed" in result.problems[0]
    assert [expert.name for expert in result.study.experts] == ["Ann", "Cy"]


def test_an_answer_with_no_prior_is_kept_with_a_warning():
    result = merged("Cost,Ann,1,,2,2\nCost,Bo,1,,2,")
    assert len(result.added) == 2
    assert ["row 3" in warning for warning in result.warnings] == [True]


def test_shelf_limits_become_bounds_and_plausible_limits():
    reading = parse_judgements(",A,B\nL,0,5\n0.25,25,20\n0.75,40,50\nU,100,100")
    (quantity,) = merge(Study(), reading).study.quantities
    assert quantity.bounds == Bounds(0, 100)
    assert [(r.answer.lowest, r.answer.highest) for r in quantity.responses] == [
        (None, None),
        (5, None),
    ]


ANSWERS = [
    answers.Quantiles(answers.TERTILES, (1.125, 2, 3), 0.5, 9, 0.025),
    answers.Probabilities((answers.Range(None, 1, 0.1), answers.Range(2.5, None, 0.3))),
    answers.Roulette((0, 1e-05, 2, 4), (0, 7, 3)),
    answers.Interval(1, 2, 0.8),
    answers.FourPoint(1, 4, 2, 0.9),
    answers.MeanSd(5, 2),
    answers.TwoToOne(3, 7),
    answers.ModeQuantile(2, 1, 0.07),
    answers.ImplicitData("poisson", 3, 10),
]
EVERY_WAY = Study(
    quantities=(
        Quantity(
            "q1",
            "=1+1",
            "<b>",
            Bounds(0),
            "Two\nlines, */",
            true_value=2.5,
            log_axis=True,
            responses=tuple(
                Response(f"e{n}", "r2", answer, FitOptions("lognormal"), "As Zoë 王 said")
                for n, answer in enumerate(ANSWERS)
            ),
        ),
    ),
    experts=(Expert("e0", "Zoë 王"), *(Expert(f"e{n}", f"-Nurse {n}") for n in range(1, 9))),
    rounds=(Round("r1", "Round 1"), Round("r2", "Round 2")),
)


@pytest.mark.parametrize("long", [False, True])
@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_every_way_to_answer_survives_export_and_import(tmp_path, long, suffix):
    write_table(path := tmp_path / f"t{suffix}", judgement_table(EVERY_WAY, long=long, names=True))
    study = el.import_study(path)
    (before,), (after,) = EVERY_WAY.quantities, study.quantities
    assert replace(after, responses=()) == replace(before, responses=())
    assert [(r.answer, r.options, r.reason) for r in after.responses] == [
        (r.answer, r.options, r.reason) for r in before.responses
    ]
    assert [e.name for e in study.experts] == [e.name for e in EVERY_WAY.experts]


def test_an_export_is_anonymous_by_default():
    rows = judgement_table(EVERY_WAY)
    assert "Zoë" not in str(rows) and rows[1][1] == "Expert A"


def test_a_stated_prior_is_exported_in_words():
    study = Study(
        quantities=(
            Quantity("q1", responses=(Response("e1", "r1", answers.Stated(el.Normal(2, 3))),)),
        )
    )
    header, row = judgement_table(study)
    assert "Normal(2, 3)" in row[header.index("in words")]


def test_the_expert_and_round_of_related_answers_are_not_taken_for_blanks():
    book = el.new_study()
    book.add_related("shares", "Grade", categories=["Mild", "Severe"])
    book.answer("Grade", None, {"Mild": (0.5, 0.6, 0.7), "Severe": (0.3, 0.4, 0.5)})
    study = merged("Cost,Ann,2,0,1,4", book.study).study
    assert [expert.name for expert in study.experts] == ["", "Ann"]
    assert [round_.name for round_ in study.rounds] == ["Round 1", "Round 2"]


def test_a_derived_prior_does_not_hide_an_imported_quantity_of_its_name():
    book = el.new_study()
    book.add_prior("Cost", "typed", prior=el.Gamma(2, 1))
    result = merged("Cost,Ann,1,0,1,4\nStay,Ann,1,0,1,4", book.study)
    assert [each.name for each in result.study.quantities] == ["Stay"]
    assert "already a prior called “Cost”" in result.problems[0]
