"""Which derived priors rest on which sources."""

from graphlib import CycleError, TopologicalSorter

from elicitor.errors import ElicitorError
from elicitor.study.model import Study

MOST_DERIVED = 200
#: The most derived priors in a chain, each made from the last.
LONGEST_CHAIN = 30


def with_ancestors(study: Study, source_id: str) -> list[str]:
    """Its id, then those of all that it is made from, directly or not, with the nearest first."""
    return reached({each.id: each.recipe.sources for each in study.derived}, source_id)


def ancestors(study: Study, source_id: str) -> list[str]:
    return with_ancestors(study, source_id)[1:]


def elicited_behind(study: Study, *source_ids: str) -> list[str]:
    """The ids of the experts' quantities among these priors and all that they are made from."""
    elicited = {each.id for each in study.quantities}
    behind = (each for id_ in source_ids for each in with_ancestors(study, id_))
    return [id_ for id_ in dict.fromkeys(behind) if id_ in elicited]


def barred_sources(study: Study, user: str | None) -> set[str]:
    """The ids that would make a circle as sources of `user`: its own, and all made from it."""
    users: dict[str, tuple[str, ...]] = {}
    for each in study.derived:
        for source in each.recipe.sources:
            users[source] = (*users.get(source, ()), each.id)
    return set(reached(users, user)) if user else set()


def reached(links: dict[str, tuple[str, ...]], start: str) -> list[str]:
    """`start`, then every id that the `links` lead to from it, with the nearest first."""
    found = [start]
    for id_ in found:
        found += [each for each in dict.fromkeys(links.get(id_, ())) if each not in found]
    return found


def check_dependencies(study: Study, before: Study | None = None) -> None:
    """Refuse a missing source or a circle. The study `before` an edit names what it removed."""
    if not study.derived:
        return
    if len(study.derived) > MOST_DERIVED:
        raise ElicitorError(f"A study has at most {MOST_DERIVED} derived priors. Remove some.")
    titles = {each.id: each.title for each in study.items_and_derived}
    links = {each.id: each.recipe.sources for each in study.derived}
    for user, sources in links.items():
        for gone in (source for source in sources if source not in titles):
            known = before.items_and_derived if before else ()
            for item in (each for each in known if each.id == gone):
                raise ElicitorError(
                    f"“{item.title}” is used by the derived prior “{titles[user]}”. "
                    "Remove that, or give it another source, first."
                )
            raise ElicitorError(f"“{titles[user]}” refers to {gone!r:.40}, which does not exist.")
    present = {each.id for each in study.experts} | {each.id for each in study.rounds}
    for each in study.derived:
        if not present.issuperset(each.recipe.participants):
            raise ElicitorError(
                f"The derived prior “{each.title}” needs an expert or a round that would be "
                "missing. Give that expert a weight of 0, or choose another round, there first."
            )
    try:
        order = list(TopologicalSorter(links).static_order())
    except CycleError as error:
        circle = " is made from ".join(f"“{titles[id_]}”" for id_ in reversed(error.args[1]))
        raise ElicitorError(f"That makes a circle: {circle}. Choose another source.") from None
    depths: dict[str, int] = {}
    for id_ in order:
        depths[id_] = max((depths[source] + 1 for source in links.get(id_, ())), default=0)
        if depths[id_] > LONGEST_CHAIN:
            raise ElicitorError(
                f"“{titles[id_]}” is more than {LONGEST_CHAIN} steps from its first source. "
                "Join some steps together."
            )
