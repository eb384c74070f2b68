import io
import re
import zipfile

import numpy as np
import pytest
from msgspec.structs import replace

import elicitor as el
from elicitor.codegen.quantities import export_response
from elicitor.codegen.targets import TARGETS
from elicitor.codegen.whole_study import export_study
from elicitor.fitting.answers import QUARTILES, Quantiles
from elicitor.locate import resource
from elicitor.study.analysis import Analysis
from elicitor.study.file import load
from elicitor.study.model import POOL, Expert, Quantity, Response, Slot, Study
from tests.study.items.studies import stated

EXAMPLES = sorted(resource("examples").glob("*.elicit"))
RESPONSE = Quantity(
    "q1",
    "Zoë Marsh's response",
    "%",
    el.Bounds(0, 100),
    "As Wei Tan defined it.",
    responses=(
        Response("e1", "r1", Quantiles(QUARTILES, (25, 30, 40))),
        Response("e2", "r1", Quantiles(QUARTILES, (30, 40, 50))),
    ),
)
PANEL = Study(
    "Zoë Marsh's trial", (RESPONSE,), (Expert("e1", "Zoë Marsh"), Expert("e2", "Wei Tan"))
)


def test_a_response_comes_with_its_judgements():
    text = export_response(PANEL, Slot("q1", "e1", "r1"), "jags")
    assert "Lower quartile: 25%; Median: 30%; Upper quartile: 40%" in text
    assert "MISS." not in text and "<- 100 * " in text


def test_the_pool_is_the_final_prior_and_can_be_selected():
    for text in (el.export(PANEL, "jags"), export_response(PANEL, Slot("q1", POOL, "r1"), "jags")):
        assert "Linear pool of 2 experts" in text and "dcat(" in text


@pytest.mark.parametrize("target", TARGETS)
def test_no_expert_is_named(target):
    content = export_study(PANEL, target, whole=True, approximate=True).content()
    if TARGETS[target].binary:
        with zipfile.ZipFile(io.BytesIO(content)) as book:
            content = b"".join(map(book.read, book.namelist()))
    text = content.decode().lower()
    assert "[name]" in text and not any(name in text for name in ("marsh", "wei ", "zoë"))


@pytest.mark.parametrize("real", [True, False])
def test_only_a_whole_model_has_the_data_and_only_if_they_are_real(real):
    analysis = Analysis((el.Binomial(22, 29), el.Binomial(5, 10)), real)
    study = replace(PANEL, quantities=(replace(RESPONSE, name="p", analysis=analysis),))
    whole = el.export(study, "jags", whole=True)
    assert ("successes <- 27" in whole) == ("successes ~ dbin(p / 100, trials)" in whole) == real
    assert ("dbin" in whole) == real != ("data are left out" in whole)
    assert "dbin" not in el.export(study, "jags")


def computed_study():
    """A logarithmic pool, an updated pool of unlike families, and data that are not conjugate."""
    unlike = el.Mixture([el.LogitNormal(0, 1), el.Beta(8, 3)], [0.5, 0.5])
    priors = {
        "pooled": el.pool([el.LogitNormal(0, 1), el.Beta(8, 3)], None, "logarithmic"),
        "updated": el.update(unlike, el.Binomial(4, 9)),
    }
    quantities = [stated(name, name, prior) for name, prior in priors.items()]
    quantities[0] = replace(quantities[0], analysis=Analysis((el.NormalData(0.6, 0.2),), True))
    return Study(quantities=tuple(quantities)), priors


@pytest.mark.parametrize("whole", [False, True])
@pytest.mark.parametrize("target", [key for key in TARGETS if key not in ("json", "rbest")])
def test_a_study_exports_although_it_was_pooled_and_updated(target, whole):
    script = export_study(computed_study()[0], target, whole)
    assert len(script.approximations) == 2
    assert all(re.search(r"at most [\d.]+%", sentence) for sentence in script.approximations)
    assert script.binary or script.text().count("APPROXIMATION") == 2


def test_the_error_stated_for_a_study_is_the_real_one():
    study, priors = computed_study()
    script = export_study(study, "scipy")
    exec(script.text(), space := {})
    x = np.linspace(0, 1, 2001)
    for (name, prior), sentence in zip(priors.items(), script.approximations, strict=True):
        said = float(re.search(r"at most ([\d.]+)%", sentence)[1])
        assert 100 * np.abs(space[name].cdf(x) - prior.cdf(x)).max() == pytest.approx(
            said, abs=0.01
        )


def test_an_elicited_prior_is_not_approximated_unasked():
    with pytest.raises(el.Refusal, match="approximate=True"):
        el.export(Study(quantities=(stated("q", "q", el.LogNormal(0, 1)),)), "rbest")


@pytest.mark.parametrize("target", [key for key in TARGETS if key not in ("json", "rbest", "xlsx")])
def test_a_snippet_leads_with_its_code(target):
    quantity = replace(RESPONSE, name="p", responses=RESPONSE.responses[:1])
    lines = el.export(replace(PANEL, quantities=(quantity,)), target).splitlines()
    comments = [line for line in lines if line.lstrip().startswith(("#", "//"))]
    assert lines[0] not in comments and len(comments) <= 8
    assert "Median: 30%" in "".join(comments) and "defined it" not in "".join(comments)


def test_a_study_with_no_answer_asks_for_one():
    with pytest.raises(el.ElicitorError, match="no prior to export yet"):
        el.export(Study(), "stan")


def test_an_invalid_answer_is_not_left_out_quietly():
    wrong = Response("e1", "r1", Quantiles(QUARTILES, (40, 30, 25)))
    study = Study(
        quantities=(RESPONSE, Quantity("q2", "Cost", responses=(wrong,))), experts=PANEL.experts
    )
    with pytest.raises(el.ElicitorError, match="Cost"):
        el.export(study, "stan")


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_each_example_is_exported_or_refused_with_a_reason(path):
    study = load(path).study
    for target in TARGETS.values():
        try:
            assert export_study(study, target.key, whole=True).content()
        except el.Refusal as refusal:
            assert target.key not in ("jags", "stan") and target.title in str(refusal)
