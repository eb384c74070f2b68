"""What holds across every edit: closed rounds are frozen, and acceptance follows the prior."""

from typing import Any

from msgspec.structs import replace

from elicitor.errors import ElicitorError
from elicitor.fitting.kinds import usual_family
from elicitor.study.items.records import EarlierEvidence
from elicitor.study.model import AnyResponse, Item, Quantity, Round, Slot, Study
from elicitor.study.wording import answers_another_question, keep_wording, mended, same_meaning

#: Why an acceptance lapsed, if its prior stands.
REWORDED = "the question changed"


def frozen(round_: Round, what: str = "its judgements cannot change") -> ElicitorError:
    return ElicitorError(
        f"{round_.title} is closed, so {what}. Use an open round, or reopen it under Plan."
    )


def check_frozen(before: Study, after: Study) -> None:
    """Refuse a change to what was said in a closed round, or to what it meant."""
    closed = {round_.id: round_ for round_ in before.rounds if round_.closed}
    if not closed:
        return
    for gone in closed.keys() - {round_.id for round_ in after.rounds}:
        raise frozen(closed[gone], "it cannot be removed")
    olds, news = _by_id(before), _by_id(after)
    for id_ in olds | news:
        old, new = olds.get(id_), news.get(id_)
        if old is new and not (old and old.quantity_ids):
            continue
        was, now = _said(old, closed), _said(new, closed)
        if old and was:
            round_, name = closed[next(iter(was))[1]], old.name or "this quantity"
            if new is None:
                raise frozen(round_, f"“{name}”, which was judged in it, cannot be removed")
            if term := _changed_term(old, new, olds, news) or _changed_family(old, new, closed):
                raise frozen(round_, f"the {term} of “{name}” cannot change")
        if was != now:
            changed = next(key for key in was | now if was.get(key) != now.get(key))
            raise frozen(closed[changed[1]])


def keep_wordings(before: Study, after: Study) -> Study:
    """`after`, in which each earlier answer still says what question and evidence it had."""
    olds, sent_out = _by_id(before), any(expert.absent for expert in before.experts)
    dossier, edition = after.dossier, after.dossier.edition + 1

    def kept(new: Item) -> Any:
        nonlocal dossier
        if (old := olds.get(new.id, new)) is new:
            return new
        if not mended(old.evidence, new.evidence) and (sent_out or _evidence_was_seen(old)):
            earlier = (*new.earlier_evidence, EarlierEvidence(old.evidence, edition))
            new, dossier = replace(new, earlier_evidence=earlier), replace(dossier, edition=edition)
        return keep_wording(old, new, sent_out=sent_out)

    study = after.with_items(kept)
    return after if study == after else replace(study, dossier=dossier)


def _evidence_was_seen(item: Item) -> bool:
    since = item.earlier_evidence[-1].until if item.earlier_evidence else 0
    return any(each.edition >= since and not each.blank for each in item.responses)


def lapse_acceptances(before: Study, after: Study) -> tuple[Study, list[tuple[Slot, str]]]:
    """`after` without the acceptances whose prior or question has changed; whose, and why."""
    olds, news, lapsed = _by_id(before), _by_id(after), []

    def lapse(new: Any) -> Any:
        old = olds.get(new.id, new)
        if old is new and not old.quantity_ids:
            return new
        moved = _changed_term(old, new, olds, news)
        reworded = old.wording != new.wording
        inputs = ((olds.get(id_), news.get(id_)) for id_ in old.quantity_ids)
        rebased = any(
            a and b and a is not b and not same_meaning(a.wording, b.wording) for a, b in inputs
        )
        settled = {(r.expert, r.round): r for r in old.responses if r.accepted or r.stored}
        responses = list(new.responses)
        for place, now in enumerate(new.responses):
            if not (was := settled.get((now.expert, now.round))):
                continue
            if (moved and was.accepted) or (was is not now and not _same_prior(was, now)):
                why, stored = "the prior changed", None
            elif was.accepted and (rebased or (reworded and answers_another_question(new, now))):
                # The prior stays whole, so that no result moves.
                why, stored = REWORDED, now.stored
            else:
                continue
            if was.accepted:
                lapsed.append((Slot(new.id, now.expert, now.round), why))
            if now.accepted == was.accepted:
                responses[place] = replace(now, accepted=None, stored=stored)
        kept = tuple(responses) == new.responses
        return new if kept else replace(new, responses=tuple(responses))

    study = after.with_items(lapse)
    return (after if study == after else study), lapsed


def _by_id(study: Study) -> dict[str, Item]:
    return {each.id: each for each in study.items}


def _changed_term(old: Item, new: Item, olds: dict[str, Item], news: dict[str, Item]) -> str:
    """The units of a quantity that an item builds on are part of its questions."""
    for id_ in old.quantity_ids:
        if getattr(olds.get(id_), "units", "") not in ("", getattr(news.get(id_), "units", "")):
            return "questions"
    return old.changed_term(new)


def _said(item: Item | None, rounds: dict[str, Round]) -> dict[tuple[str, str], object]:
    return {
        (response.expert, response.round): response
        for response in (item.responses if item else ())
        if response.round in rounds and not response.blank
    }


def _changed_family(old: object, new: object, closed: dict[str, Round]) -> str:
    """A change of kind matters only where it would fit an answer by another family."""
    if not (isinstance(old, Quantity) and isinstance(new, Quantity)):
        return ""
    fitted = (r for r in old.responses if r.round in closed and not (r.stored or r.options.family))
    return "kind" if usual_family(old.kind) != usual_family(new.kind) and any(fitted) else ""


def _same_prior(was: AnyResponse, now: AnyResponse) -> bool:
    same_fit = was.stored is None or was.stored == now.stored
    return was.said == now.said and same_fit
