"""Tables of judgements, read in steps: blocks of rows, roles, frames, names and answers."""

import re
from collections.abc import Sequence
from operator import itemgetter
from pathlib import Path

from elicitor.errors import ElicitorError
from elicitor.io.importers import naming
from elicitor.io.importers.answers import FrameReader, Outcome, ask_about_percentages
from elicitor.io.importers.arrangement import frames_of
from elicitor.io.importers.entry import PercentError
from elicitor.io.importers.frame import Frame
from elicitor.io.importers.header import blocks_of
from elicitor.io.importers.identity import Identity
from elicitor.io.importers.marks import mark_of
from elicitor.io.importers.meanings import Meaning
from elicitor.io.importers.parts import is_answer, is_part
from elicitor.io.importers.records import Judgement, Reading
from elicitor.io.importers.roles import (
    Roles,
    is_long,
    is_readable,
    keys_of,
    proposed_roles,
    settle_answers,
)
from elicitor.io.layouts import IGNORE, Inquiry, Source
from elicitor.io.layouts.block import Block
from elicitor.io.layouts.inquiry import Shown
from elicitor.io.layouts.layout import by_key
from elicitor.io.layouts.source import as_seen
from elicitor.io.tables import name_key

#: The roles that a preview offers. Those of an answer come last.
ROLES = {
    "quantity": "Quantity",
    "expert": "Expert",
    "round": "Round",
    IGNORE: "Left out",
    "reason": "Reason",
    "units": "Units",
    "definition": "Definition",
    "true value": "True value",
    "lower": "Lower bound",
    "upper": "Upper bound",
    "statistic": "Says what the value is",
    "bin from": "Bin from",
    "bin to": "Bin to",
    "lowest": "Lowest",
    "best": "Best guess",
    "mode": "Most likely",
    "highest": "Highest",
    "confidence": "Confidence",
    **{f"{level}%": f"{level}% point" for level in (2.5, 5, 10, 25, 50, 75, 90, 95, 97.5)},
    "mean": "Mean",
    "sd": "Standard deviation",
    "value": "Value",
    "chips": "Chips",
}
_SUMMARY = re.compile(
    r"summary|overview|aggregat|average|pooled|example|template|instruction", re.I
)


def judgements_in(source: Source, inquiry: Inquiry) -> Reading:
    frames: list[Frame] = []
    blocks = _blocks(source, inquiry)
    for block in blocks:
        roles = _roles(block, inquiry)
        frames += frames_of(block, roles, mark_of(block, roles, inquiry), inquiry)
    if not frames:
        raise _no_header(source.name)
    headings = {name_key(heading) for block in blocks for heading in block.headings}
    for heading, role in inquiry.layout.columns.items():
        if role != IGNORE and name_key(heading) not in headings:
            inquiry.notes.append(
                f"The layout names the column “{heading:.40}”, which is not there."
            )
    naming.name_blocks(frames, inquiry)
    naming.name_sheets(frames, any(block.section for block in blocks), inquiry)
    for frame in frames:
        if "quantity" not in frame.names and "quantity" not in by_key(inquiry.layout.given):
            frame.name("quantity", Path(source.name).stem if source.path else "Quantity")
    naming.check_names(frames, inquiry)
    noted = len(inquiry.notes)
    judgements, errors = _read_rows(frames, inquiry)
    if doubtful := [error for error in errors if isinstance(error, PercentError)]:
        ask_about_percentages(doubtful, inquiry)
        del inquiry.notes[noted:]
        judgements, errors = _read_rows(frames, inquiry)
    inquiry.notes[:] = dict.fromkeys(inquiry.notes)
    return Reading(judgements, list(dict.fromkeys(map(str, errors))), inquiry.notes)


def _read_rows(
    frames: Sequence[Frame], inquiry: Inquiry
) -> tuple[list[Judgement], list[ElicitorError]]:
    outcomes = _outcomes(frames, inquiry)
    judgements = [each for each in outcomes if type(each) is Judgement]
    if len(judgements) == len(outcomes):
        return judgements, []
    return judgements, [each for each in outcomes if isinstance(each, ElicitorError)]


def _no_header(name: str) -> ElicitorError:
    return ElicitorError(
        f"{name} has no header of judgements. Head the columns as in "
        "“quantity, expert, lower, upper, 5%, 50%, 95%”, or as in "
        "“quantity, expert, probability, value”. Or give each column its role in a layout."
    )


def _blocks(source: Source, inquiry: Inquiry) -> list[Block]:
    """Those that hold judgements. Where some plainly do, the others are passed over."""
    if isinstance(source.content, str) and not source.content.strip():
        raise _no_header(source.name)
    found: list[tuple[Block, Roles]] = []
    tables = source.tables(inquiry)
    for table in tables:
        # A sheet is first tried aside, so that nothing is asked about one that is passed over.
        trial = Inquiry(inquiry.layout) if len(tables) > 1 else inquiry
        blocks = blocks_of(table if len(tables) > 1 else as_seen(table, inquiry), trial)
        found += [(block, proposed_roles(block, trial)) for block in blocks]
    if not found:
        raise _no_header(tables[0].source)
    if not (found := [each for each in found if each[0].rows]):
        raise ElicitorError(f"{tables[0].source} has a header but no rows. Add some judgements.")
    if len(tables) == 1:
        blocks = [block for block, _ in found]
    else:
        wanted = _wanted_sheets(found, inquiry)
        blocks = []
        for table in tables:
            if table.title in wanted:
                blocks += blocks_of(as_seen(table, inquiry), inquiry)
            else:
                inquiry.notes.append(
                    f"{table.source} has no header of judgements, and was left out."
                )
    names = by_key(inquiry.layout.names)
    return [block for block in blocks if block.rows and names.get(name_key(block.title)) != IGNORE]


def _wanted_sheets(found: Sequence[tuple[Block, Roles]], inquiry: Inquiry) -> set[str]:
    readable = [each for each in found if is_readable(each[1])] or found[:1]
    judged = any("expert" in keys_of(roles) for _, roles in readable)
    wanted = set()
    for block, roles in readable:
        title, keys = block.table.title, keys_of(roles)
        unnamed = judged and "expert" not in keys
        if name_key(title) not in by_key(inquiry.layout.names) and len(readable) > 1:
            whole = is_long(roles) or is_answer(frozenset(filter(is_part, keys)))
            if unnamed and not whole and _SUMMARY.search(title):
                continue
            if unnamed or _SUMMARY.search(title):
                inquiry.choose(
                    f"The sheet “{title}” may be a summary or an example. Does it hold judgements?",
                    ("names", title),
                    {IGNORE: "No: leave it out", title: "Yes"},
                )
        wanted.add(title)
    return wanted


def _roles(block: Block, inquiry: Inquiry) -> list[Meaning]:
    roles = proposed_roles(block, inquiry)
    shown = [role.role if role else IGNORE for role in roles]
    inquiry.shown.append(Shown(block, shown, ROLES, open_ended=True))
    settle_answers(block, roles, inquiry)
    if not (is_readable(roles) or inquiry.layout.columns or any(map(is_part, keys_of(roles)))):
        raise _no_header(block.table.source)
    settled = Identity(block, roles, inquiry).settle()
    shown[:] = (role.role for role in settled)
    given = block.given_roles(inquiry.layout)
    # An unheaded column that the layout leaves out is no sign of a slipped row.
    return [
        Meaning(IGNORE, "given") if given.get(c) == IGNORE else r for c, r in enumerate(settled)
    ]


def _outcomes(frames: Sequence[Frame], inquiry: Inquiry) -> list[Outcome]:
    """Block by block, and within a block in the order of the rows."""
    if len(frames) == 1:
        return FrameReader(frames[0], inquiry).outcomes()
    ranks: dict[tuple[str, str], int] = {}
    placed: list[tuple[tuple[int, int], Outcome]] = []
    for frame in frames:
        rank = ranks.setdefault((frame.table.source, frame.block), len(ranks))
        outcomes = FrameReader(frame, inquiry).outcomes()
        placed += zip(((rank, number) for number in frame.rows), outcomes, strict=True)
    placed.sort(key=itemgetter(0))
    return list(map(itemgetter(1), placed))
