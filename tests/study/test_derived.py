import math

import pytest
from msgspec.structs import replace
from scipy import stats

import elicitor as el
from elicitor.errors import IncompleteError
from elicitor.presentation.derived import described
from elicitor.study import derived_edits, edits, file, sources
from elicitor.study.analysis import Analysis
from elicitor.study.model import Slot
from tests.analysis.meta.cases import AS, COUNTS


def panel(kind="interview"):
    book = el.new_study(kind=kind)
    book.add_quantity("Cure", kind="proportion")
    for name in ("Ann Lee", "Ben Okafor"):
        book.add_expert(name)
    for name, prior in (("Ann Lee", el.Beta(4, 8)), ("Ben Okafor", el.Beta(9, 11))):
        book.answer("Cure", name, prior)
    return book


def everything():
    book = panel()
    book.add_prior("Past", "meta-analytic", studies=AS, tau="moderate", kind="percentage")
    book.add_prior("Ann’s", "pool", "Cure", weights={"Ann Lee": 1})
    book.add_prior("Both", "mixture", "Cure", "Past", weights=[1, 3])
    book.add_prior("Robust", "robust", "Both", weight=0.1)
    book.add_prior("Half", "discounted", "Robust")
    book.add_prior("After", "posterior", "Robust", data=el.Binomial(3, 9))
    book.add_prior("Sceptic", "sceptical", "Cure", no_effect=0.2)
    book.add_prior("Believer", "enthusiastic", "Cure", no_effect=0.2, effect=0.5)
    book.add_prior("Flat", "typed", prior=el.Beta(1, 1), kind="proportion", note="Ann Lee asked")
    return book


def test_each_recipe_gives_what_its_function_does():
    book, past = everything(), el.meta_analyse(AS, el.HalfNormal(0.25)).prior
    assert book.prior("Past").ppf(0.9) == pytest.approx(100 * past.ppf(0.9))
    assert book.prior("Ann’s") == el.Beta(4, 8)
    experts = (stats.beta.cdf(0.3, 4, 8) + stats.beta.cdf(0.3, 9, 11)) / 2
    assert book.prior("Both").cdf(0.3) == pytest.approx(
        both := 0.25 * experts + 0.75 * past.cdf(0.3)
    )
    assert (robust := book.prior("Robust")).cdf(0.3) == pytest.approx(0.9 * both + 0.1 * 0.3)
    assert el.ess(book.prior("Half"), "binomial") == pytest.approx(el.ess(robust, "binomial") / 2)
    assert book.prior("After") == el.update(robust, el.Binomial(3, 9))
    hoped = book.prior("Cure").ppf(0.5)
    assert book.prior("Sceptic").sf([0.2, hoped]) == pytest.approx([0.5, 0.05])
    assert book.prior("Believer").cdf([0.2, 0.5]) == pytest.approx([0.05, 0.5])
    assert book.origin("Both") == "Mixture of 25% “Cure” and 75% “Past”"


def test_a_sceptic_about_a_ratio_is_normal_on_its_log():
    book = el.new_study()
    book.add_quantity("Hazard ratio", kind="ratio")
    book.add_prior("Sceptic", "sceptical", "Hazard ratio", effect=0.6)
    prior = book.prior("Sceptic")
    assert (prior.mu, prior.sigma) == pytest.approx((0, -math.log(0.6) / stats.norm.ppf(0.95)))


def test_priors_follow_answers_experts_and_rounds_and_alter_no_answer():
    book = panel()
    answers = book.study.quantities
    book.add_prior("Robust", "robust", "Cure")
    first = book.prior("Robust")
    assert book.study.quantities == answers
    book.next_round()
    book.answer("Cure", "Ann Lee", el.Beta(30, 10))
    assert book.prior("Robust") == el.robustify(book.prior("Cure")) != first
    assert book.prior("Robust", round="Round 1") == first
    assert book.prior("Robust", "Ann Lee") == el.robustify(el.Beta(30, 10))
    assert book.prior("Robust") is book.prior("Robust")
    with pytest.raises(el.ElicitorError, match="takes no answers"):
        book.answer("Robust", "Ann Lee", el.Beta(2, 2))


def test_it_takes_its_source_s_terms_as_they_change():
    book = everything()
    study = edits.edit_quantity(book.study, "q1", name="Remission", units="of all")
    half = study.quantity(study.derived[4].id)
    assert (half.kind, half.units, half.bounds) == ("proportion", "of all", el.Bounds(0, 1))
    assert sources.lineage(study, half.id)[2][1] == "Mixture of 25% “Remission” and 75% “Past”"


def test_it_is_hidden_while_a_source_is_private():
    book = panel("shelf")
    book.add_prior("Robust", "robust", "Cure")
    book.add_prior("One", "pool", "Cure", weights={"Ann Lee": 1})
    for name in ("Robust", "One"):
        with pytest.raises(IncompleteError, match="still private"):
            book.prior(name)
    cure, first = book.study.quantities[0].id, book.study.rounds[0].id
    assert sources.unrevealed(book.study, book.study.derived[0].id) == [(cure, first)]
    assert book.prior("Robust", "Ann Lee") == el.robustify(el.Beta(4, 8))
    book.reveal()
    assert book.prior("Robust") == el.robustify(book.prior("Cure"))


def test_circles_and_removals_are_refused():
    book = everything()
    ids = {each.name: each.id for each in book.study.derived}
    with pytest.raises(el.ElicitorError, match="makes a circle"):
        derived_edits.edit_recipe(book.study, ids["Robust"], source=ids["Half"])
    offered = {each.title for each in sources.choices(book.study, ids["Robust"])}
    assert {"Both", "Cure"} <= offered and offered.isdisjoint({"Robust", "Half", "After"})
    with pytest.raises(el.ElicitorError, match="“Past” is used by the derived prior “Both”"):
        book.remove_prior("Past")
    book.add_quantity("Other")
    with pytest.raises(el.ElicitorError, match="“Cure” is used by the derived prior"):
        edits.remove_quantity(book.study, "q1")
    with pytest.raises(el.ElicitorError, match="already"):
        book.add_quantity("Half")
    book.remove_prior("Half")
    assert len(book.study.derived) == len(ids) - 1


def test_an_expert_who_counts_in_a_pool_cannot_be_removed(tmp_path):
    book = panel()
    book.add_prior("One", "pool", "Cure", weights={"Ann Lee": 1, "Ben Okafor": 0})
    ann, ben = book.study.experts
    with pytest.raises(el.ElicitorError, match="“One” needs an expert"):
        book.commit(edits.remove_expert(book.study, ann.id), "Remove an expert")
    book.commit(edits.remove_expert(book.study, ben.id), "Remove an expert")
    book.save(tmp_path / "a.elicit", anonymous=True)
    assert el.open_study(tmp_path / "a.elicit").prior("One") == el.Beta(4, 8)


def test_a_file_keeps_every_recipe_and_one_with_a_circle_is_refused(tmp_path):
    book = everything()
    book.save(path := tmp_path / "a.elicit")
    assert el.open_study(path).study == book.study
    both, robust = book.study.derived[2:4]
    circular = replace(both, recipe=replace(robust.recipe, source=robust.id))
    data = file.encode(replace(book.study, derived=(circular, robust)))
    with pytest.raises(el.ElicitorError, match="circle"):
        file.decode(data)


def test_an_anonymous_copy_gives_the_same_priors_and_names_nobody(tmp_path):
    book = everything()
    book.save(path := tmp_path / "a.elicit", anonymous=True)
    assert "Lee" not in path.read_text("utf-8")
    copy = el.open_study(path)
    for ours, theirs in zip(book.study.derived, copy.study.derived, strict=True):
        assert copy.prior(theirs.name).mean == pytest.approx(book.prior(ours.name).mean)


def test_a_posterior_follows_its_data_and_counts_them_once():
    book = panel()
    book.add_prior("After", "posterior", "Cure")
    with pytest.raises(IncompleteError, match="no data yet"):
        book.prior("After")
    seen = Analysis((el.Binomial(7, 9),), real=True)
    book.commit(edits.edit_quantity(book.study, "q1", analysis=seen), "Enter data")
    assert book.prior("After") == el.update(book.prior("Cure"), seen.stages)
    with pytest.raises(el.ElicitorError, match="count twice"):
        book.add_prior("Again", "posterior", "After", data_of="Cure")


def test_the_heterogeneity_can_be_elicited():
    book = el.new_study()
    book.add_related("heterogeneity", "Spread")
    book.add_prior("Past", "meta-analytic", "Spread", studies=AS)
    with pytest.raises(IncompleteError, match="“Spread”"):
        book.prior("Past")
    tau = book.answer("Spread", None, {book.questions("Spread")[0]: (1.5, 3, 9)})
    assert book.prior("Past") == el.meta_analyse(AS, tau).prior
    assert book.meta_analysis("Past").model.tau == tau


def test_a_moment_that_only_the_mixture_has_is_not_printed():
    book = el.new_study()
    book.add_prior("Falls", "meta-analytic", studies=COUNTS, tau=el.HalfNormal(0.7))
    book.add_prior("Robust", "robust", "Falls")
    book.add_prior("After", "posterior", "Robust", data=el.Poisson(3, 4))
    study = book.study
    rows = (described(study, study.derived_prior(each.id))[-1].rows for each in study.derived)
    assert ["too heavy for an sd" in dict(each)["Values"] for each in rows] == [True, True, False]


def test_a_closed_round_does_not_stop_the_analyst():
    book = panel()
    book.close_round()
    book.add_prior("Robust", "robust", "Cure")
    slot = Slot(book.study.derived[0].id, "e1", "r1")
    assert sources.derive.response_at(book.study, slot).answer.prior == book.prior("Robust")


@pytest.mark.parametrize(
    ("arguments", "fields", "message"),
    [
        (("X", "vague", "Cure"), {}, "no recipe 'vague'"),
        (("Cure", "robust", "Cure"), {}, "already"),
        ((" ", "robust", "Cure"), {}, "needs a name"),
        (("X", "robust"), {}, "one source"),
        (("X", "robust", "Cur"), {}, "no quantity called 'Cur'"),
        (("X", "robust", "Cure"), {"weight": 20}, "Write 20% as 0.2"),
        (("X", "robust", "Cure"), {"share": 0.5}, "no `share`"),
        (("X", "robust", "Cure"), {"kind": "rate"}, "from its first source"),
        (("X", "mixture", "Cure", "Cure"), {}, "twice"),
        (("X", "mixture", "Cure", "Falls"), {}, "another kind"),
        (("X", "mixture", "Cure"), {"weights": [1, 2]}, "one for each"),
        (("X", "pool", "Cure"), {"weights": {"Cy": 1}}, "no expert called"),
        (("X", "posterior", "Cure"), {"data": (3, 9)}, "must be such as Binomial"),
        (("X", "sceptical", "Cure"), {"no_effect": 2}, "inside the bounds"),
        (("X", "typed"), {"prior": 3}, "must be a distribution"),
        (("X", "meta-analytic"), {"studies": AS, "tau": "vast"}, "one of small"),
        (("X", "meta-analytic"), {"studies": AS, "kind": "rate"}, "about a proportion"),
    ],
)
def test_bad_input_is_explained_and_adds_nothing(arguments, fields, message):
    book = panel()
    book.add_prior("Falls", "meta-analytic", studies=COUNTS)
    before = book.study
    with pytest.raises(el.ElicitorError, match=message):
        book.add_prior(*arguments, **fields)
    assert book.study is before


def test_the_whole_study_is_exported_and_reported_with_them(tmp_path):
    book = everything()
    code = el.export(book, "jags", whole=True)
    assert "Flat ~ dbeta(1, 1)" in code and "Believer" in code and "Lee" not in code
    book = panel()
    book.add_prior("Past", "meta-analytic", studies=dict(zip("PQRSTUVW", AS, strict=True)))
    el.report(book.study, path := tmp_path / "a.html")
    page = path.read_text("utf-8")
    for words in ("23/107", "0.249 (0.111 to 0.471)", "Up to small", "“V” matters most"):
        assert words in page


@pytest.mark.parametrize("share", [0.5, 0.25])
@pytest.mark.parametrize(
    ("prior", "data"),
    [
        (el.robustify(el.Beta(26, 18)), "binomial"),
        (
            el.Mixture([el.Beta(19, 57), el.Beta(3.5, 9.4), el.Beta(1, 1)], [0.5, 0.3, 0.2]),
            "binomial",
        ),
        (el.Mixture([el.Gamma(40, 20), el.Gamma(30, 10)], [0.8, 0.2]), "poisson"),
        (el.Mixture([el.Normal(0, 1), el.Normal(3, 1)], [0.5, 0.5]), "normal"),
        (el.Mixture([el.PointMass(0), el.Normal(2, 3)], [0.3, 0.7]), "normal"),
        (el.Mixture([el.LogNormal(0, 0.2), el.LogNormal(0.4, 0.3)], [0.8, 0.2]), "log-ratio"),
    ],
)
def test_a_discounted_mixture_keeps_the_share_that_is_asked(prior, data, share):
    less = el.discount(prior, share)
    sizes = [el.worth(each, data=data, sigma=1).size for each in (prior, less)]
    assert sizes[1] == pytest.approx(share * sizes[0], rel=1e-4)
    assert less.weights == pytest.approx(prior.weights)


def test_related_quantities_cannot_take_a_derived_priors_name():
    book = el.new_study()
    book.add_prior("Grade", "typed", prior=el.Beta(2, 8))
    with pytest.raises(el.ElicitorError, match="already a quantity called “Grade”"):
        book.add_related("shares", "Grade", categories=["Mild", "Severe"])


@pytest.mark.parametrize("typed", [False, True])
def test_a_positive_source_is_made_robust_only_once_its_kind_is_known(typed):
    book = el.new_study()
    if typed:
        book.add_prior("Hazard", "typed", prior=el.Gamma(20, 25))
    else:
        book.add_quantity("Hazard", lower=0)
        book.answer("Hazard", None, el.Gamma(20, 25))
    book.add_prior("Robust", "robust", "Hazard")
    with pytest.raises(IncompleteError, match="choose the kind of quantity"):
        book.prior("Robust")
    robust = book.study.derived[-1]
    study = edits.declare_kind(book.study, robust.recipe.source, "ratio")
    assert sources.source_prior(study, robust.id).components[1] == el.LogNormal(0, 2)


@pytest.mark.parametrize("kind", [None, "proportion"])
def test_the_blank_first_quantity_is_not_mentioned_beside_derived_priors(kind, tmp_path):
    book = el.new_study()
    book.add_prior("Registry", "typed", prior=el.Beta(20, 60))
    study = edits.declare_kind(book.study, "q1", kind)
    el.report(study, tmp_path / "r.html")
    assert study.in_use == ()
    assert "Unnamed" not in el.export(study, "jags") + (tmp_path / "r.html").read_text("utf-8")
    named = edits.edit_quantity(study, "q1", name="Cure")
    assert "Left out, having no prior yet: “Cure”." in el.export(named, "jags")
