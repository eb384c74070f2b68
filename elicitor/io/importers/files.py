"""Importing any file of judgements."""

import warnings
from pathlib import Path

from msgspec.structs import replace

from elicitor.errors import ElicitorError, located
from elicitor.fitting.kinds import bounds_for, find_kind
from elicitor.io.importers import excalibur
from elicitor.io.importers.bounds import with_bounds
from elicitor.io.importers.judgements import judgements_in
from elicitor.io.importers.merge import Merged, merge
from elicitor.io.importers.offers import in_words, offers_for
from elicitor.io.importers.records import Judgement, Reading, refuse
from elicitor.io.layouts import IGNORE, Inquiry, Layout, LayoutLike, Source, settle
from elicitor.io.layouts.layout import by_key
from elicitor.io.tables import name_key
from elicitor.io.tables.notation import read_number
from elicitor.storage import FilePath, as_path
from elicitor.study.model import Study


def read_file(path: FilePath, layout: LayoutLike = None) -> Reading:
    return settle(read_source, Source.file(path), layout)


def read_source(source: Source, inquiry: Inquiry) -> Reading:
    """A table, or either of an EXCALIBUR pair, whose other file is looked for beside it."""
    file = source.path
    if file is None or not lacks_bounds(file):
        return judgements_in(source, inquiry)
    if file.suffix.lower() == ".dtt":
        reading = excalibur.read_excalibur(file).reading()
    elif dtt := excalibur.companion(file, ".dtt"):
        reading = excalibur.read_excalibur(dtt, file).reading()
    else:
        raise ElicitorError(
            f"{file.name} holds only true values, and there is no {file.stem}.dtt beside it. "
            "Give the two files the same name and folder."
        )
    return replace(reading, judgements=_as_laid_out(reading.judgements, inquiry.layout))


def _as_laid_out(judgements: list[Judgement], layout: Layout) -> list[Judgement]:
    """EXCALIBUR has no columns, so only a layout's names and quantities apply."""
    names, stated, changed = by_key(layout.names), by_key(layout.quantities), []
    for each in judgements:
        quantity, expert = (names.get(name_key(n), n) for n in (each.quantity, each.expert))
        if facts := stated.get(name_key(quantity)):
            with located(f"The layout's “{quantity}”"):
                kind = find_kind(str(facts["kind"])).key if "kind" in facts else None
                own = {"lower": each.bounds.lower, "upper": each.bounds.upper}
                ends = (read_number(facts[e], ".") if e in facts else own[e] for e in own)
                units = str(facts.get("units", find_kind(kind).units if kind else ""))
                each = replace(each, kind=kind, bounds=bounds_for(kind, *ends), units=units)
        if IGNORE not in (quantity, expert):
            changed.append(replace(each, quantity=quantity, expert=expert))
    return changed


def lacks_bounds(path: FilePath) -> bool:
    """EXCALIBUR has no way to state a bound, so having none says nothing."""
    return Path(path).suffix.lower() in excalibur.SUFFIXES


def import_study(
    path: FilePath, *, layout: LayoutLike = None, suggest_bounds: bool | None = None
) -> Study:
    """A new study from the table or EXCALIBUR file at `path`.

    A row that cannot be read raises an error. An impossible answer, such as quantiles that fall, is
    kept as given with a warning, and has no prior until it is corrected.

    A table that can be read in more than one way raises an `UnsettledError`. `layout`, a `Layout`
    or its file, settles it. Likely slips of units or names give a warning.

    `suggest_bounds` reads missing bounds from the answers. By default EXCALIBUR's are, and a
    table's only where the answers crowd against 0.

    >>> from pathlib import Path
    >>> _ = Path("said.csv").write_text("expert,quantity,5%,50%,95%\\nAnn,Days,2,5,9\\n")
    >>> el.import_study("said.csv").quantities[0].name
    'Days'
    """
    return import_into(Study(as_path(path).stem), path, layout, suggest_bounds).study


def import_into(
    study: Study,
    path: FilePath,
    layout: LayoutLike,
    suggest_bounds: bool | None,
    round_id: str | None = None,
) -> Merged:
    """What `import_study` does, for a study that may have answers already."""
    reading = read_file(path, layout)
    for offer in [] if lacks_bounds(path) else offers_for(reading, study, Layout.of(layout)):
        warnings.warn(in_words(offer), stacklevel=3)
    if suggest_bounds is not False:
        needed = not (suggest_bounds or lacks_bounds(path))
        reading = with_bounds(reading, needed=needed, known=study)
    merged = merge(study, reading, round_id)
    refuse(merged.problems)
    # Where most answers are impossible, it is the table that has been misread.
    if 2 * (len(merged.warnings) - merged.unfinished) > len(merged.added):
        refuse(merged.warnings)
    for warning in merged.warnings:
        warnings.warn(f"{warning} Until then it has no prior, and is in no pool.", stacklevel=3)
    return merged
