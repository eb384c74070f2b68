"""What sheets and blocks of columns stand for, and the names that may be no expert's."""

import re
from collections import Counter
from collections.abc import Sequence

from elicitor.io.importers.frame import Frame
from elicitor.io.layouts import IGNORE, Inquiry
from elicitor.io.layouts.layout import by_key
from elicitor.io.tables import name_key

_ROUND = re.compile(r"(round|r|wave|runde)[ _-]?\d{1,2}", re.IGNORECASE)
_ROUND_WITHIN = re.compile(r"(?:^|[ _.,-]+)((?:round[ _-]?|r)\d)(?=$|[ _.,-])", re.IGNORECASE)
_NUMBERED_EXPERT = re.compile(r"(expert|e)[ _.]?(\d+|\b[a-z])", re.IGNORECASE)
_EXAMPLE = r"example|sample answer|template|practice|dummy|beispiel|ejemplo|exemple"
_NO_EXPERT = re.compile(
    rf"\b({_EXAMPLE}|averages?|avg|mean|median|totals?|pool(ed)?|aggregated?|overall|combined|"
    r"summary|equal weights?|mittelwert|durchschnitt|moyenne|promedio)\b"
    r"|^(all|all experts|group|panel|sum|sd|st ?dev|test|dm|minimum|maximum|media)$"
)
_TITLES = {
    "quantity": "A quantity, or part of its name",
    "expert": "An expert",
    "round": "A round",
    "nothing": "Nothing",
}


def name_blocks(frames: Sequence[Frame], inquiry: Inquiry) -> None:
    """A block's name, such as "Cost" in "Cost low", goes to its quantity, expert or round."""
    named = [frame for frame in frames if frame.block]
    rounds = [_ROUND_WITHIN.search(frame.block) for frame in named]
    if not inquiry.layout.blocks and all(rounds) and len({m[1] for m in rounds if m}) > 1:
        for frame, match in zip(named, rounds, strict=True):
            assert match is not None
            frame.name("round", match[1].replace("_", " "))
            frame.block = frame.block.replace(match[0], "", 1).strip(" _.,-")
        named = [frame for frame in named if frame.block]
    if not named:
        return
    blocks, columns = list(dict.fromkeys(frame.block for frame in named)), named[0].names
    role: str | None = inquiry.layout.blocks
    if role is None:
        numbered = "expert" not in columns and all(map(_NUMBERED_EXPERT.fullmatch, blocks))
        if named[0].own_bounds or numbered:
            role = "expert"
        elif len(blocks) == 1:
            role = "nothing" if "quantity" in columns else "quantity"
        elif "expert" in columns:
            role = "quantity"
        else:
            likeliest = "expert" if "quantity" in columns or len(named[0].rows) == 1 else "quantity"
            role = _ask("blocks", "Each block of columns", blocks, likeliest, inquiry)
    for frame in named if role != "nothing" else ():
        if own := frame.names.get(role):
            frame.names[role] = [f"{name}, {frame.block}" if name else "" for name in own]
        else:
            frame.name(role, frame.block)


def name_sheets(frames: Sequence[Frame], sections: bool, inquiry: Inquiry) -> None:
    """So does the name of a sheet, or the title of one of several tables on it."""
    titles = list(dict.fromkeys(frame.title for frame in frames if frame.title))
    role: str | None = inquiry.layout.sheets
    if role is None and len(titles) > 1:
        role = _sheets_role(frames, titles, sections, inquiry)
    for frame in frames:
        if frame.title and role not in (None, "nothing"):
            frame.name(str(role), frame.title)
        elif frame.title and role is None and "quantity" not in frame.names:
            frame.name("quantity", frame.title)


def _sheets_role(
    frames: Sequence[Frame], titles: Sequence[str], sections: bool, inquiry: Inquiry
) -> str | None:
    def shared(*keys: str) -> bool:
        """Whether the same names, under these keys, are on more than one sheet."""
        seen = {
            (frame.title, tuple(map(name_key, names)))
            for frame in frames
            for names in set(
                zip(*(frame.names.get(k) or [""] * len(frame.rows) for k in keys), strict=True)
            )
        }
        return max(Counter(names for _, names in seen).values(), default=0) > 1

    has = {key for frame in frames for key in frame.names}
    if all(_ROUND.fullmatch(title) for title in titles):
        return "nothing" if "round" in has else "round"
    if "quantity" not in has and not sections:
        return None
    if not shared("quantity", "round"):
        return "nothing"
    if all(set(map(name_key, f.names.get("expert", [""]))) == {name_key(f.title)} for f in frames):
        return "nothing"
    likeliest = "quantity" if "expert" in has or "quantity" not in has else "expert"
    what = "Each title" if sections or not frames[0].table.title else "Each sheet"
    return _ask("sheets", what, titles, likeliest, inquiry)


def _ask(setting: str, what: str, names: Sequence[str], likeliest: str, inquiry: Inquiry) -> str:
    listed = ", ".join(f"“{name:.30}”" for name in names[:3])
    question = f"{what} ({listed}) could be another quantity, expert or round. What does it name?"
    return str(inquiry.choose(question, (setting,), {likeliest: ""} | _TITLES))


def check_names(frames: Sequence[Frame], inquiry: Inquiry) -> None:
    """Asks about an average, an example or Rio, which would otherwise count as one more expert."""
    known = set(by_key(inquiry.layout.names))
    for key, one in (("expert", "an expert"), ("quantity", "a quantity")):
        names = dict.fromkeys(
            name for frame in frames for name in dict.fromkeys(frame.names.get(key, ()))
        )
        for name in names:
            plain = name.casefold()
            titles = {IGNORE: "No: leave those rows out", name: f"Yes, {one}"}
            if key == "expert" and plain == "rio" and name != "RIO":
                cause = "a person, or SHELF's rational impartial observer"
                titles = {name: titles[name], "consensus": "No: the group's consensus"}
            elif key == "expert" and len(names) > 1 and _NO_EXPERT.search(plain):
                cause = "a summary or an example"
                titles["consensus"] = "No: the group's consensus"
            elif key == "quantity" and len(names) > 1 and re.match(rf"({_EXAMPLE})\b", plain):
                cause = "only an example"
            else:
                continue
            if name_key(name) not in known:
                known.add(name_key(name))
                question = f"“{name:.40}” may be {cause}. Is it {one}?"
                inquiry.choose(question, ("names", name), titles)
