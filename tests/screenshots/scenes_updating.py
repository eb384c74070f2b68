from msgspec.structs import replace

import elicitor as el
from elicitor.fitting.answers import Stated
from elicitor.locate import resource
from elicitor.study import file
from elicitor.study.analysis import Analysis
from elicitor.study.editor import Editor
from tests.gui.driving import choose, click, go_to, settle


def _open(window, example, view="Update"):
    window.session.load(Editor(file.load(resource("examples", f"{example}.elicit")).study))
    window.session.view_requested.emit(view)
    settle(window)
    return window.session


def scene_updating(window):
    _open(window, "biased-coin")


def scene_updating_stages(window):
    _open(window, "staged-updating")


def scene_updating_captures(window):
    _open(window, "bird-survival")


def scene_updating_no_data(window):
    _open(window, "bird-survival").edit_quantity("Clear", analysis=Analysis())


def scene_updating_unknown_sd(window):
    session = _open(window, "staged-updating")
    sample = el.NormalSample.of([4.1, 5.3, 6.2, 3.8, 5.9])
    session.edit_quantity(
        "Reset", name="Change", kind=None, bounds=el.Bounds(), analysis=Analysis((sample,))
    )
    session.edit_response("Reset", answer=Stated(el.NormalGamma(2, 3, 2, 4)))


def scene_reference_priors(window):
    _open(window, "bird-survival")
    go_to(window, "Reference priors")
    choose(window, "Reference prior", "Haldane")


def scene_updating_improper(window):
    scene_reference_priors(window)
    click(window, "Use as the prior")
    session = window.session
    session.edit_quantity("Reset", analysis=Analysis((el.Binomial(19, 57),)))
    go_to(window, "Update")


def scene_sensitivity(window):
    session = _open(window, "bird-survival", "Sensitivity")
    analysis = replace(session.quantity.analysis, stages=(el.Binomial(6, 24),), threshold=0.4)
    session.edit_quantity("Reset", analysis=analysis)


def scene_sensitivity_to_no_effect(window):
    session = _open(window, "bird-survival", "Sensitivity")
    analysis = Analysis((el.RatioEstimate(0.8, 0.2),), threshold=1)
    session.edit_quantity(
        "Reset", name="Hazard ratio", bounds=el.Bounds(0), analysis=analysis, kind="ratio"
    )
    prior = el.Mixture([el.PointMass(1), el.LogNormal(-0.3, 0.3)], [0.4, 0.6])
    session.edit_response("Reset", answer=Stated(prior))
