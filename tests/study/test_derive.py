import pytest
from msgspec.structs import replace

import elicitor as el
from elicitor.errors import IncompleteError
from elicitor.fitting.answers import MeanSd, Quantiles
from elicitor.presentation.panel.influence import influence_table
from elicitor.study import derive, protocol
from elicitor.study.model import CONSENSUS, POOL, Expert, Quantity, Response, Round, Slot, Study
from elicitor.study.pooling import Pooling

A1, B1, A2 = (
    Response(expert, round_, MeanSd(mean, 1))
    for expert, round_, mean in (("a", "r1", 0), ("b", "r1", 4), ("a", "r2", 2))
)
AGREED = Response(CONSENSUS, "r2", MeanSd(9, 1))
BROKEN = Response("c", "r1", Quantiles((0.25, 0.75), (2, 1)))


def case(*responses, **pooling):
    quantity = Quantity("q", responses=responses, pooling=Pooling(**pooling))
    experts = tuple(Expert(id_, f"Name {id_}") for id_ in "abc")
    return Study("", (quantity,), experts, (Round("r1"), Round("r2"))), quantity


@pytest.mark.parametrize(
    ("responses", "pooling", "origin", "mean"),
    [
        ((A1, A2), {}, "expert", 2),
        ((A1, B1), {}, "pool", 2),
        ((A2, A1, B1), {}, "pool", 3),
        ((A1, B1, Response("a", "r2", MeanSd(7))), {}, "pool", 2),
        ((A1, B1, AGREED), {}, "consensus", 9),
        ((A1, B1, Response(CONSENSUS, "r2")), {}, "pool", 2),
        ((A1, B1, AGREED), {"over_consensus": True}, "pool", 2),
        ((AGREED,), {"over_consensus": True}, "consensus", 9),
        ((A1, B1), {"weighting": "set", "weights": (("b", 3),)}, "pool", 3),
        ((A1, B1), {"weights": (("b", 3),)}, "pool", 2),
        ((A1, B1, BROKEN), {"left_out": ("c",)}, "pool", 2),
    ],
)
def test_the_final_prior(responses, pooling, origin, mean):
    final = el.final_prior(*case(*responses, **pooling))
    assert (final.origin, final.prior.mean) == (origin, pytest.approx(mean))
    assert "Name" not in final.description


def test_an_expert_is_never_dropped_from_the_pool_unremarked():
    final = el.final_prior(*case(A1, B1, BROKEN))
    assert final.description.endswith("; it leaves out 1 answer that must be corrected")
    assert final.prior == el.final_prior(*case(A1, B1)).prior
    with pytest.raises(el.ElicitorError, match="Expert C has no prior"):
        el.final_prior(*case(A1, BROKEN, left_out=("a",)))
    assert el.final_prior(*case(A1, B1)).description == (
        "Linear pool of 2 of the 3 experts, with equal weights"
    )


def test_there_is_no_prior_until_someone_included_has_answered():
    for arguments in (case(), case(A1, left_out=("a",))):
        with pytest.raises(IncompleteError):
            el.final_prior(*arguments)


def test_leaving_one_out():
    rows = influence_table(*case(A1, B1, Response("c", "r1", MeanSd(4, 1)))).rows
    assert rows[1][:4] == ["Name a", "33.3%", "4", "2.36 to 5.64"]
    assert [row[-1] for row in rows[1:]] == ["31.8%", "15.9%", "15.9%"]


def test_the_pool_is_blank_while_an_answer_in_it_is_hidden():
    study, _ = case(A1, B1, A2)
    study = replace(study, rounds=(Round("r1", private=True), Round("r2")))
    slot = Slot("q", POOL, "r2")
    assert derive.response_at(study, slot).blank
    assert derive.response_at(protocol.reveal(study, "q", "r1"), slot).answer.prior.mean == 3
