import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

import elicitor as el
from elicitor.distributions import Bounds
from elicitor.errors import ElicitorError, IncompleteError
from elicitor.fitting.answers import Stated
from elicitor.io import questionnaire
from elicitor.presentation.chart import Line
from elicitor.presentation.items.registry import present
from elicitor.presentation.items.summary import summarise
from elicitor.study import edits as study_edits
from elicitor.study import file
from elicitor.study.derive import final_prior
from elicitor.study.items import Dependence, Judgement, edits
from elicitor.study.items.derive import derive_final, derive_shown
from elicitor.study.items.registry import method_of
from elicitor.study.model import CONSENSUS, POOL, Expert, Response, Round, Slot
from tests.codegen.exporting import export_item
from tests.study.items.studies import (
    ANSWERS,
    DEPENDENCE,
    HETEROGENEITY,
    REGRESSION,
    SHARES,
    answered,
    every_kind,
    study_of,
)

PANEL = {
    "experts": (Expert("e1", "Clinician 1"), Expert("e2", "Clinician 2")),
    "rounds": (Round("r1"), Round("r2")),
}
KINDS = pytest.mark.parametrize("related", ANSWERS, ids=lambda related: related.id)


def closed(study):
    return study_edits.edit_round(study, "r1", closed=True)


def assert_drawable(summary):
    for chart in summary.charts:
        assert np.isfinite([*chart.x.span, *chart.y.span]).all()
        for line in (mark for mark in chart.marks if isinstance(mark, Line)):
            assert not np.isnan([line.x, line.y]).any()
    assert "nan" not in " ".join(summary.sentences).split()


def test_every_kind_survives_the_file(tmp_path):
    file.save(tmp_path / "a.elicit", every_kind())
    assert file.load(tmp_path / "a.elicit").study == every_kind()


@KINDS
def test_a_summary_holds_the_answers_and_the_prior(related):
    study = study_of(answered(related, ANSWERS[related]))
    summary = summarise(study, study.related[0])
    said = present(method_of(study, related)).said(study.related[0].responses[0])
    assert len(said.rows) == len(ANSWERS[related])
    assert summary.setup and summary.sentences and summary.charts and not summary.problem
    assert_drawable(summary)


@KINDS
def test_a_new_record_asks_for_what_it_needs(related):
    study = edits.add_related(study_of(), type(related))
    assert summarise(study, study.related[0]).problem.endswith(".")
    with pytest.raises(IncompleteError):
        derive_final(study, study.related[0])


@KINDS
def test_two_experts_who_agree_pool_to_the_same_prior(related):
    one = answered(related, ANSWERS[related])
    both = answered(one, ANSWERS[related], "e2")
    alone, pooled = (summarise(study_of(each, **PANEL), each) for each in (one, both))
    assert "2 experts" in pooled.source
    assert (pooled.sentences[0], pooled.tables) == (
        alone.sentences[0],
        alone.tables,
    ) or related is SHARES
    assert "2 experts" in export_item(study_of(both, **PANEL), related.id, "jags")
    assert_drawable(pooled)


def test_the_consensus_comes_first_and_a_finished_answer_stands():
    def median(related):
        return derive_final(study_of(related, **PANEL), related).prior.ppf(0.5)

    def ratio(sd):
        return {"ratio": tuple(np.exp(3.92 * el.Gamma(50, 50 / sd).ppf([0.05, 0.5, 0.95])))}

    first = answered(HETEROGENEITY, ratio(0.2))
    unfinished = answered(first, {"ratio": (None, 9.0, None)}, round_id="r2")
    revised = answered(first, ratio(0.4), round_id="r2")
    agreed = answered(revised, ratio(0.3), CONSENSUS)
    assert list(map(median, (unfinished, revised, agreed))) == pytest.approx(
        [0.2, 0.4, 0.3], rel=0.01
    )


def test_a_private_round_shows_an_expert_nothing_of_the_others():
    related = answered(answered(DEPENDENCE, ANSWERS[DEPENDENCE]), ANSWERS[DEPENDENCE], "e2")
    study = study_of(related, experts=PANEL["experts"], rounds=(Round("r1", private=True),))
    assert derive_shown(study, related, "e1", "r1").prior.margins[1] == el.Normal(12, 5)
    for expert in ("e2", POOL):
        with pytest.raises(IncompleteError, match="private"):
            derive_shown(study, related, expert, "r1")


def test_each_experts_dependence_joins_their_own_priors():
    related = answered(DEPENDENCE, ANSWERS[DEPENDENCE], "e2")
    study = study_of(related, **PANEL)
    own = (*study.quantities[1].responses, Response("e2", "r1", Stated(el.Normal(0, 1))))
    study = study_edits.edit_quantity(study, "q2", responses=own)
    assert derive_shown(study, related, "e2", "r1").prior.margins[1] == el.Normal(0, 1)
    assert derive_final(study, related).prior.margins[1].mean == pytest.approx(6)


@pytest.mark.parametrize(
    "edit",
    [
        lambda s: edits.judge(s, Slot("shares", "e1", "r1"), [Judgement("mild", median=0.4)]),
        lambda s: study_edits.edit_response(s, Slot("shares", "e1", "r1"), reason="Later"),
        lambda s: edits.edit_setup(s, "shares", strength="cautious"),
        lambda s: edits.edit_setup(s, "shares", categories=SHARES.categories[:2]),
        lambda s: edits.remove_related(s, "shares"),
    ],
)
def test_a_closed_round_is_frozen(edit):
    assert edit(every_kind()) != every_kind()
    with pytest.raises(ElicitorError, match="closed"):
        edit(closed(every_kind()))


def _age(**changes):
    return {"covariates": (replace(REGRESSION.covariates[0], **changes), REGRESSION.covariates[1])}


@pytest.mark.parametrize(
    ("related", "changes"),
    [
        ("regression", {"link": "linear"}),
        ("regression", _age(reference=40.0)),
        ("regression", _age(reference=None)),
        ("scenarios", {"units": ""}),
        ("scenarios", {"bounds": Bounds(1)}),
        ("conditional", {"given": "q2"}),
        ("population", {"high": 90}),
    ],
)
def test_judgements_never_change_their_meaning(related, changes):
    with pytest.raises(ElicitorError, match="would change what they mean"):
        edits.edit_setup(every_kind(), related, **changes)
    copied = edits.copy_questions(every_kind(), related)
    assert edits.edit_setup(copied, copied.related[-1].id, **changes) != copied


def test_judgements_follow_their_question():
    def means(names):
        categories = edits.renamed(SHARES.categories, names)
        study = edits.edit_setup(every_kind(), "shares", categories=categories)
        prior = derive_final(study, study.related_item("shares")).prior
        return dict(zip(prior.names, prior.mean.round(1), strict=True))

    assert means(["Severe", "Slight", "Moderate"]) == {
        "Severe": 0.2,
        "Slight": 0.5,
        "Moderate": 0.3,
    }
    study = edits.edit_setup(every_kind(), "regression", **_age(values=(45.0, 80.0)))
    kept = {each.about for each in study.related_item("regression").responses[0].judgements}
    assert kept == {"baseline", "age:80.0", "sex:male"}


def test_a_new_round_can_start_from_the_experts_own_answers():
    study = closed(every_kind(**PANEL))
    carried = study_edits.carry_forward(study, Slot("shares", "e1", "r2"))
    first, second = carried.related_item("shares").responses
    assert second == replace(first, round="r2")
    with pytest.raises(ElicitorError, match="no earlier round"):
        study_edits.carry_forward(study, Slot("shares", "e2", "r2"))


def test_a_quantity_is_in_one_dependence_only():
    study = edits.add_related(every_kind(), Dependence)
    with pytest.raises(ElicitorError, match="“Relief” is already in “Outcomes”"):
        edits.edit_setup(study, study.related[-1].id, quantities=("q2",))


@pytest.mark.parametrize("related", ["scenarios", "conditional", "population", "heterogeneity"])
def test_a_derived_prior_becomes_a_quantity(related, tmp_path):
    study = every_kind()
    derived = derive_final(study, study.related_item(related))
    file.save(tmp_path / "a.elicit", edits.add_as_quantity(study, derived, "e1", "r1"))
    study = file.load(tmp_path / "a.elicit").study
    prior = final_prior(study, study.quantities[-1]).prior
    assert prior.ppf(0.3) == pytest.approx(derived.method.single(derived.prior)[1].ppf(0.3))


EXTREMES = st.sampled_from(
    [-1e300, -5, 0, 1e-300, 1e-9, 0.01, 0.3, 0.49, 0.999999, 1.001, 7, 1e9, 1e300]
)


@KINDS
@given(st.data())
def test_extreme_answers_give_a_prior_or_a_message(related, data):
    key = data.draw(st.sampled_from(list(ANSWERS[related])))
    values = sorted(data.draw(st.lists(EXTREMES, min_size=3, max_size=3, unique=True)))
    said = 0.999 if related is DEPENDENCE else (*values, *ANSWERS[related][key][3:])
    study = study_of(answered(related, ANSWERS[related] | {key: said}))
    summary = summarise(study, study.related[0])
    assert bool(summary.problem) != bool(summary.sentences)
    assert_drawable(summary)
    try:
        assert "nan" not in export_item(study, related.id, "stan").split()
    except ElicitorError as error:
        assert str(error).endswith(".")


def test_a_questionnaire_holds_nothing_of_another_experts_answers():
    related = answered(SHARES, ANSWERS[SHARES] | {"mild": (0.3917, 0.5, 0.61)}, reason="Secret")
    sent = file.encode(questionnaire.make(study_of(related, **PANEL), "e2", "r1"), ())
    assert b"Secret" not in sent and b"0.3917" not in sent
