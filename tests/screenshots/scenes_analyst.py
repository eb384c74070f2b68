import elicitor as el
from tests.analysis.meta.cases import AS, CROHN
from tests.gui.driving import choose, click, go_to, settle


def _study():
    book = el.new_study("Invented: a placebo arm")
    book.add_quantity("Placebo response", kind="percentage")
    for name, judged in {"Ann": (15, 28, 45), "Ben": (20, 35, 50)}.items():
        book.add_expert(name)
        book.answer(None, name, dict(zip((0.05, 0.5, 0.95), judged, strict=True)))
    book.add_prior("Past trials", "meta-analytic", studies=AS, kind="percentage")
    book.add_prior("Two of the experts", "pool", "Placebo response")
    book.add_prior("Sceptic", "sceptical", "Placebo response", no_effect=20)
    book.add_prior("Registry", "typed", prior=el.Beta(8, 20), kind="percentage")
    book.add_prior("Both", "mixture", "Placebo response", "Past trials", weights=[1, 2])
    book.add_prior("For the protocol", "robust", "Both")
    return book


def _open(window, page, book=None):
    window.session.load(book or _study())
    view = go_to(window, page)
    settle(window)
    return view


def scene_derived_priors(window):
    choose(_open(window, "Derived priors"), "Derived prior", "Both")


def scene_derived_pool(window):
    choose(_open(window, "Derived priors"), "Derived prior", "Two")


def scene_derived_typed(window):
    choose(_open(window, "Derived priors"), "Derived prior", "Registry")


def scene_derived_sceptic(window):
    choose(_open(window, "Derived priors"), "Derived prior", "Sceptic")


def scene_derived_in_update(window):
    _open(window, "Derived priors").editing.go_to("Update")
    click(window, "Try some data")


def scene_meta_analysis(window):
    _open(window, "Past studies")


def scene_meta_empty(window):
    _open(window, "Past studies", el.new_study())


def scene_meta_prior(window):
    book = el.new_study()
    book.add_prior("Change in CDAI", "meta-analytic", studies=CROHN, tau=el.HalfNormal(44))
    click(_open(window, "Past studies", book), "The prior")
    settle(window)


def scene_meta_heterogeneity(window):
    click(_open(window, "Past studies"), "If they differ more or less")


def _future(window, answer, kind):
    book = el.new_study()
    book.add_quantity("Response", kind=kind)
    book.answer(None, None, answer)
    _open(window, "Prior", book)


def scene_future_count(window):
    _future(window, el.FutureResult(2, 6, 12, out_of=20), "percentage")


def scene_future_ranges(window):
    chances = (0, 3, 0.18), (4, 6, 0.33), (7, 9, 0.29), (10, 20, 0.2)
    answer = el.FutureResult(out_of=20, ranges=[el.Range(*each) for each in chances])
    _future(window, answer, "proportion")


def scene_future_measurement(window):
    _future(window, el.FutureResult(1, 5, 10, sd=2), "difference")
