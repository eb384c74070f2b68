"""Who took part, how the study was run, and the signatures."""

from collections import Counter

from elicitor.numerals import counted
from elicitor.presentation.dossier import evidence_on_record
from elicitor.presentation.parts import Table
from elicitor.reporting.document import Document
from elicitor.reporting.sections.findings import Findings

_MISSING = "Not recorded"


def add_participants(document: Document, found: Findings) -> None:
    if found.has_panel:
        _add_panel(document, found)
    if evidence := evidence_on_record(found.study):
        document.heading(2 if found.has_panel else 1, "Evidence for the whole study")
        document.add(*evidence)


def _add_panel(document: Document, found: Findings) -> None:
    study, conduct = found.study, found.conduct
    rounds = (f"{each.title} ({'closed' if each.closed else 'open'})" for each in study.rounds)
    consents = sum(member.consent for member in conduct.panel)
    left_out = sum(len(item.pooling.left_out) for item in study.items)
    exclusions = (
        conduct.exclusions,
        f"{counted(left_out, 'answer')} left out of a pool: see each quantity." * bool(left_out),
        removals(found),
    )
    table = roster(found)
    document.heading(1, "Participants")
    document.facts(
        [
            ("How they were chosen", conduct.selection or _MISSING),
            ("How they were trained", conduct.training or _MISSING),
            ("Exclusions", "\n".join(filter(None, exclusions)) or "None recorded"),
            ("Consent", f"Recorded for {consents} of {len(conduct.panel)}"),
            ("Rounds", ", ".join(rounds)),
            *(() if found.named else ((title, text) for title, text in table.rows)),
        ]
    )
    if found.named:
        document.add(table)
    else:
        document.paragraph(
            "Each list is in alphabetical order, and says nothing about the letters."
            * bool(table.rows and len(conduct.panel) > 1),
            "Experts appear under letters. Where a text named one of them, it reads [name].",
            "In their reasons, a word or sentence that could hide a name reads [withheld].",
            note=True,
        )


def removals(found: Findings) -> str:
    """Their answers are in no result, so a reviewer must hear of them."""
    words = f"{counted(found.removed, 'expert')} removed from the study after answering."
    return words if found.removed else ""


def roster(found: Findings) -> Table:
    """By name, or else as separate lists. It never has letters."""
    headings = ("Expertise", "Declared interests")
    if not found.named:
        panel = found.conduct.panel
        columns = ([each.expertise for each in panel], [each.interests for each in panel])
        rows = [(title, tally(each)) for title, each in zip(headings, columns, strict=True)]
        return Table("Participants", (), rows if any(map(any, columns)) else [])
    study = found.study
    answers = Counter(r.expert for item in study.items for r in item.responses if not r.blank)
    people = [
        (
            found.called[expert.id],
            expert.expertise or _MISSING,
            expert.interests or _MISSING,
            "Given" if expert.consent else _MISSING,
            str(answers[expert.id]),
            "By questionnaire" if expert.absent else "",
        )
        for expert in study.experts
    ]
    return Table("Participants", ("Expert", *headings, "Consent", "Answers", "Took part"), people)


def tally(texts: list[str]) -> str:
    """A line for each text, with its count if several gave it."""
    counts = Counter(sorted(filter(None, texts), key=str.casefold))
    lines = [text if n == 1 else f"{text} ({n})" for text, n in counts.items()]
    if missing := texts.count(""):
        lines.append(f"{_MISSING} for {missing}" if lines else _MISSING)
    return "\n".join(lines)


def add_sign_off(document: Document, found: Findings) -> None:
    study = found.study
    people = [f"Facilitator: {study.facilitator}" if study.facilitator else "Facilitator"]
    signing = found.named and found.has_panel
    people += [found.called[expert.id] for expert in study.experts] if signing else ["Reviewer"]
    document.heading(1, "Sign-off")
    document.paragraph(
        "By signing, each person confirms that this is a true record of their part.",
        "The experts sign the copy that names them, as a signature here could identify one."
        * (found.has_panel and not found.named),
    )
    document.table(
        ("Participant", "Signature", "Date"), ((who, "", "") for who in people), roomy=True
    )
