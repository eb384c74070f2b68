"""The role of each column that holds numbers: from the layout, the headings, or a question."""

from collections.abc import Sequence
from contextlib import suppress

from elicitor.errors import ElicitorError
from elicitor.fitting.answers.cells import Key, Span
from elicitor.io.importers.headings import BINS, FITTED, LONG, heading_of, key_of
from elicitor.io.importers.meanings import Meaning, meanings_of, soundness
from elicitor.io.importers.parts import could_answer, is_answer, is_part, lacks_confidence
from elicitor.io.layouts import IGNORE, Inquiry, Option
from elicitor.io.layouts.block import Block
from elicitor.io.layouts.layout import by_key
from elicitor.io.tables import is_number, name_key
from elicitor.io.tables.notation import read_number, without_percent

Roles = list[Meaning | None]

#: SHELF's workshop app heads the upper tertile T2 at first, and T3 once the table is edited.
_SHELF_LABELS = {"l": "lower", "m": "median", "t3": "t2", "u": "upper"}
_FLAGS = {"true", "false", "yes", "no"}
_MOST_LABELS = 5000
#: Headings that a long table may use for something else.
_LOOSE = ("statistic", "estimate", "bin", "mean")
_EDGES: dict[Key, str] = {
    **dict.fromkeys(("low", "lowest", "lower"), "bin from"),
    **dict.fromkeys(("high", "highest", "upper"), "bin to"),
}


def proposed_roles(block: Block, inquiry: Inquiry) -> Roles:
    """What can be said without asking. None is a column whose role is still unknown."""
    given = block.given_roles(inquiry.layout)
    roles = meanings_of(block.column_titles)
    for column, meaning in enumerate(roles):
        if column in given:
            roles[column] = Meaning.of_role(given[column], block.headings[column])
        elif meaning and meaning.key == "expert":
            # Such a column says whether someone is an expert, and not who they are.
            flags = {str(cell).lower() for cell in block.sample(column)}
            roles[column] = Meaning(IGNORE) if flags and flags <= _FLAGS else meaning
        elif meaning and isinstance(meaning.key, str) and is_part(meaning.key):
            cells = block.sample(column)
            if cells and meaning.key != "data" and not any(map(is_number, cells)):
                roles[column] = None
    sure = [role for role in roles if role and not role.doubtful]
    if _has_bins(block, roles, given) or set(LONG) <= keys_of(roles) or not _is_wide(sure):
        _find_long(block, roles, given, inquiry)
    if is_long(roles):
        return roles
    shape = {*LONG, *BINS}
    return [None if r and r.key in shape and c not in given else r for c, r in enumerate(roles)]


def _is_wide(roles: Sequence[Meaning]) -> bool:
    """Bounds alone are no answer, as a long table may have them too."""
    return soundness([role for role in roles if is_part(role.key)]) > 0


def keys_of(roles: Sequence[Meaning | None]) -> set[Key]:
    return {role.key for role in roles if role}


def is_long(roles: Roles) -> bool:
    keys = keys_of(roles)
    return bool(keys & {"value", "chips"}) and bool(keys & {"statistic", "bin", "bin from"})


def is_readable(roles: Roles) -> bool:
    return is_long(roles) or soundness(roles) > 0


def is_shelf(labels: Sequence[str]) -> bool:
    return {"l", "u"} <= {label.lower() for label in labels}


def label_meanings(labels: Sequence[str], inquiry: Inquiry) -> Roles:
    """What each label of a long table means."""
    spelt = (
        [_SHELF_LABELS.get(each.lower(), each) for each in labels] if is_shelf(labels) else labels
    )
    given = by_key(inquiry.layout.labels)
    return [
        Meaning.of_role(given[key], label) if (key := name_key(label)) in given else meaning
        for label, meaning in zip(labels, meanings_of(spelt), strict=True)
    ]


def _holds_labels(block: Block, column: int, inquiry: Inquiry) -> bool:
    """Whether its cells are what a wide table's headings would be."""
    cells = block.sample(column)
    if not cells or len(labels := list(dict.fromkeys(block.texts(column)))) > _MOST_LABELS:
        return False
    if all(is_number(cell) for cell in cells) and not all("%" in label for label in labels):
        return False
    known = [each for each in label_meanings(labels, inquiry) if each and not each.doubtful]
    return 2 * len(known) > len(labels) and soundness(known) > 1


def _has_bins(block: Block, roles: Roles, given: dict[int, str]) -> bool:
    """Takes a row's two ends for those of its bin, if it also has chips."""
    if "chips" not in keys_of(roles):
        return False
    for column, role in enumerate(roles):
        edge = _EDGES.get(role.key) if role and column not in given else None
        if edge and edge not in keys_of(roles):
            roles[column] = Meaning(edge)
    return "bin from" in keys_of(roles)


def _find_long(block: Block, roles: Roles, given: dict[int, str], inquiry: Inquiry) -> None:
    """Finds the column of labels by its cells, whatever its heading, and then the values."""
    free = [
        c
        for c, r in enumerate(roles)
        if c not in given and (not r or r.doubtful or r.key in _LOOSE)
    ]
    if not is_long(roles):
        # In a table with a column for each expert, the labels may even be headed "parameter".
        others = [c for c in range(len(roles)) if c not in given and c not in free]
        for column in (*free, *others):
            if _holds_labels(block, column, inquiry):
                spans = isinstance(key_of(str(block.sample(column)[0])), Span)
                for other in free:
                    if (role := roles[other]) and role.key == "statistic":
                        roles[other] = None
                roles[column] = Meaning("bin" if spans else "statistic")
                break
    shape = [c for c, r in enumerate(roles) if r and r.key in ("statistic", "bin", "bin to")]
    if not shape or is_long(roles):
        return
    numeric = [c for c in free if c > shape[-1] and block.is_numeric(c)]
    headed = [c for c in numeric if (role := roles[c]) and role.key == "estimate"]
    binned = "statistic" not in keys_of(roles)
    named = len(numeric) > 1 or (not binned and is_shelf(block.texts(shape[0])))
    for column in headed or numeric:
        name = block.title_of(column) if named and not headed else ""
        if name or not named or headed:
            roles[column] = Meaning("chips" if binned else "value", name.replace(":", ""))


def settle_answers(block: Block, roles: Roles, inquiry: Inquiry) -> None:
    """Asks about the columns that would otherwise give no answer, or the wrong one."""
    given = block.given_roles(inquiry.layout)
    if not is_readable(roles):
        _ask_numbers(block, roles, inquiry)
    if is_long(roles):
        return
    mostly = {c for c in range(len(roles)) if _is_mostly_filled(block, c)}
    if any(
        r and is_part(r.key) and block.sample(c) for c, r in enumerate(roles) if c not in mostly
    ):
        # The rows answer in several ways, or some not at all, so "lower" and "upper" are bounds.
        several = _is_wide([role for role in roles if role])
        mostly -= {c for c, r in enumerate(roles) if several and r and r.key in ("lower", "upper")}
    ask_about_parts(
        block.headings, roles, set(range(len(roles))) - set(given), mostly, "columns", inquiry
    )
    for column, role in enumerate(roles):
        if role and role.key == "confidence" and column not in given:
            highest = max(_numbers(block, column), default=0)
            if 1 < highest <= 10:
                heading = block.headings[column]
                chosen = inquiry.choose(
                    f"“{heading:.40}” never passes {highest:g}, so it may be a rating and not the "
                    "chance that the interval holds the truth. Which is it?",
                    ("columns", heading),
                    {IGNORE: "A rating: leave it out", role.role: "A percentage"},
                )
                roles[column] = Meaning(chosen)


def ask_about_parts(
    names: Sequence[str],
    roles: Roles,
    free: set[int],
    filled: set[int],
    section: str,
    inquiry: Inquiry,
) -> None:
    """`names` are headings or labels. Only those in `free` may be given another role."""
    if doubtful := {c: r for c, r in enumerate(roles) if r and r.doubtful and c in free}:
        listed = ", ".join(names[column] for column in list(doubtful)[:4])
        points = ", ".join(heading_of(role.key) for role in list(doubtful.values())[:4])
        _ask(
            f"{listed} may be a survey's question numbers, and not quantiles. If so, give each "
            "column its own role, such as 5% or Cost: median. What are they?",
            {
                f"Quantiles: {points}": {c: Meaning(*role[:2]) for c, role in doubtful.items()},
                "Question numbers": dict.fromkeys(doubtful, Meaning(IGNORE)),
            },
            names,
            roles,
            section,
            inquiry,
        )
    blocks: dict[str, dict[Key, int]] = {}
    for column, role in enumerate(roles):
        if role and column in filled:
            blocks.setdefault(role.block, {})[role.key] = column
    questions: dict[str, dict[str, dict[int, Meaning]]] = {}
    for name, places in blocks.items():
        shared = {key for key in blocks.get("", {}) if key == "confidence"}
        text, options = _doubt(places.keys() | shared)
        changes = [
            {
                places[k]: Meaning(new, name if new != IGNORE else "")
                for k, new in o.items()
                if k in places
            }
            for o in options.values()
        ]
        if len(changes) == 1 and not text:
            for column in changes[0].keys() & free:
                roles[column] = changes[0][column]
        elif changes and changes[0].keys() <= free:
            for title, change in zip(options, changes, strict=True):
                questions.setdefault(text, {}).setdefault(title, {}).update(change)
    for text, answers in questions.items():
        _ask(text, answers, names, roles, section, inquiry)


def _doubt(keys: set[Key]) -> tuple[str, dict[str, dict[Key, Key]]]:
    """A question about one block's keys, with each answer's new keys. No text means no doubt."""
    parts = frozenset(filter(is_part, keys))
    centre_only = parts <= {"best", "estimate", "mode", "mean", 0.5, "confidence"}
    if {"lower", "upper"} <= keys and centre_only:
        ends: dict[Key, Key] = {"lower": "low", "upper": "high"}
        ends |= {"mean": "best"} if "mean" in parts else {}
        if "confidence" in parts and "mean" not in parts:
            return "", {"": ends}
        return (
            "“lower” and “upper” could be the ends of the expert's interval, or bounds that the "
            "quantity can never pass. Which are they?",
            {"The expert's interval": ends, "Physical bounds": {key: key for key in ends}},
        )
    if not parts or is_answer(parts) or lacks_confidence(parts) or not could_answer(parts):
        return "", {}
    quantiles = frozenset(key for key in parts if isinstance(key, float | Span))
    moments = parts & {"mean", "sd"}
    rest = parts - quantiles - moments
    options: dict[str, dict[Key, Key]] = {}
    for kept in (quantiles | rest, quantiles, rest, moments):
        if len(kept) > 1 and (is_answer(kept) or lacks_confidence(kept)):
            title = f"Use {', '.join(sorted(map(heading_of, kept))):.60}"
            options[title] = {key: key if key in kept else IGNORE for key in parts}
    if moments == {"mean"} and not quantiles and "best" not in parts:
        options = {"Use the mean as the best guess": {"mean": "best"}, **options}
    listed = ", ".join(sorted(map(heading_of, parts)))
    return f"The columns {listed:.80} are not one way to answer. Which are to be fitted?", options


def _ask(
    text: str,
    answers: dict[str, dict[int, Meaning]],
    names: Sequence[str],
    roles: Roles,
    section: str,
    inquiry: Inquiry,
) -> None:
    options = [
        Option(title, {(section, names[column]): role.role for column, role in change.items()})
        for title, change in answers.items()
    ]
    inquiry.ask(text, options)
    for column, role in next(iter(answers.values())).items():
        roles[column] = role


def _is_mostly_filled(block: Block, column: int) -> bool:
    cells = block.columns[column][:200]
    return 3 * sum(map(is_number, cells)) > 2 * len(cells)


def _numbers(block: Block, column: int) -> list[float]:
    values = []
    for cell in block.sample(column):
        with suppress(ElicitorError):
            values.append(read_number(without_percent(cell), None))
    return values


def _ask_numbers(block: Block, roles: Roles, inquiry: Inquiry) -> None:
    """No heading says what the numbers are, so offer the usual meanings of so many columns."""
    given = block.given_roles(inquiry.layout)
    columns = [
        column
        for column, role in enumerate(roles)
        if column not in given
        and block.title_of(column)
        and block.is_numeric(column)
        and (not role or is_part(role.key) or role.key == "value")
    ]
    answers: dict[str, dict[int, Meaning]] = {}

    def offer(title: str, chosen: Sequence[int], keys: Sequence[Key]) -> None:
        if len(chosen) == len(keys):
            listed = ", ".join(f"{block.headings[c]:.20}" for c in chosen)
            answers[f"{listed}: {title}"] = dict(zip(chosen, map(Meaning, keys), strict=True))

    if "family" in keys_of(roles):
        order = "mean and sd, a Beta's shapes, or a Gamma's shape and rate"
        offer(f"a Beta's range, then {order}", columns[-4:], (*FITTED[3:], *FITTED[:2]))
        offer(order, columns[-2:], FITTED[:2])
        offer("three parameters", columns[-3:], FITTED[:3])

    def rising(chosen: Sequence[int]) -> list[int]:
        return sorted(chosen, key=lambda c: sum(v := _numbers(block, c)) / max(len(v), 1))

    last = rising(columns[-3:])
    offer("5%, 50% and 95% points", last, (0.05, 0.5, 0.95))
    offer("lowest, best guess and highest", last, ("lowest", "best", "highest"))
    offer("lowest, most likely and highest", last, ("lowest", "mode", "highest"))
    offer("quartiles", last, (0.25, 0.5, 0.75))
    four = [*rising(columns[-4:-1]), *columns[-1:]]
    offer(
        "lowest, best guess, highest, confidence", four, ("lowest", "best", "highest", "confidence")
    )
    offer("5% and 95% points", rising(columns[-2:]), (0.05, 0.95))
    offer("mean and sd", columns[-2:], ("mean", "sd"))
    if answers:
        text = (
            f"The headings of {block.table.source} do not say what the numbers are. Choose, or "
            "give each column its own role."
        )
        _ask(text, answers, block.headings, roles, "columns", inquiry)
