import pytest

import elicitor as el
from elicitor.study import typed

CASES = [
    (bounds, family)
    for bounds in (el.Bounds(), el.Bounds(5), el.Bounds(None, 5), el.Bounds(0, 100))
    for family in typed.family_titles(bounds)
]


@pytest.mark.parametrize(("bounds", "family"), CASES)
def test_every_family_can_be_typed_and_follows_its_handles(bounds, family):
    prior = typed.typed_like(None, bounds, family)
    assert prior.family_key == family
    for level, value in typed.handle_positions(prior).items():
        wanted = float(prior.ppf(0.5) + 0.8 * (value - prior.ppf(0.4)))
        moved = typed.dragged(prior, level, wanted)
        assert moved.family_key == family
        reached = typed.handle_positions(moved)[level]
        assert prior.cdf(reached) == pytest.approx(prior.cdf(wanted), abs=0.01)


def test_moving_a_normal_keeps_its_sd_and_short_digits():
    assert typed.dragged(el.Normal(11210.5, 0.25), typed.CENTRE, 11211.7) == el.Normal(
        11211.7, 0.25
    )
