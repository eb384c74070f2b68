"""The columns that say whose answer a row is, and about what; and those that can be left out."""

import re
from collections.abc import Hashable, Sequence
from contextlib import suppress

from elicitor.errors import ElicitorError
from elicitor.fitting.answers.cells import Span
from elicitor.io.importers.meanings import Meaning, names_a_statistic
from elicitor.io.importers.parts import is_part
from elicitor.io.importers.roles import Roles, is_long, keys_of
from elicitor.io.layouts import IGNORE, Inquiry
from elicitor.io.layouts.block import Block
from elicitor.io.tables import text_of
from elicitor.io.tables.notation import read_number

IDENTITY = ("quantity", "expert", "round")

#: What the words of a short heading suggest. The first that matches wins.
_HINTS = {
    "reason": r"comments?|notes?|rationale|reasons?|justification|remarks?",
    "contact": r"e ?mail|response id|user ?name",
    "clerical": r"timestamp|date|(start|end|completion|modified) time|ip|status|progress|duration|"
    r"finished|response type|latitude|longitude|channel|language|reference|consent|submitted|"
    r"score|source|row|index|in words",
    "personal": r"groups?|affiliation|organi[sz]ation|institution|country|experience|expertise|"
    r"age|gender|sex|role|job|profession|sector|weight",
    "round": r"round|wave|runde|ronda",
    "quantity": r"questions?|item|task|topic|param(eter)?|var(iable)?|quantity|indicator|frage",
    "subject": r"scenario|species|taxon|site|year|horizon|arm|treatment|action|strategy|region|"
    r"habitat|period|dose|condition|outcome|option|location|time|phase|stage|case|"
    r"intervention|objective|target",
    "expert": r"name|surname|analyst|panell?ist|rater|judge|reviewer|scorer|person|user|initials|"
    r"sme|team|clinician|member|forecaster|expert[eo]?|assessor|participant|respondent",
    "factor": r"multiplier|factor|exponent|power|level|coverage|interval",
}
_TITLES = {
    "quantity": "Part of the quantity's name",
    "expert": "The expert",
    "round": "The round",
    IGNORE: "Nothing that matters: leave it out",
}
_NUMBER_TITLES = {
    IGNORE: _TITLES[IGNORE],
    "best": "The best guess",
    "true value": "The true value",
    "confidence": "The confidence",
}
_LONGEST_NAME = 40


def hint_of(heading: str) -> str:
    words = re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+", heading)
    text = " ".join(words).lower()
    if text in ("id", "no", "nr"):
        return "contact"
    found = (hint for hint, known in _HINTS.items() if re.search(rf"\b({known})\b", text))
    hint = next(found, "")
    asks_name = re.search(r"\byour (\w+ )?name\b", text)
    return "expert" if asks_name else hint if len(words) <= 4 or hint == "reason" else ""


class Identity:
    """Gives a role to each column of a block that still has none."""

    def __init__(self, block: Block, roles: Roles, inquiry: Inquiry) -> None:
        self.block, self.roles, self.inquiry = block, roles, inquiry
        self.given = block.given_roles(inquiry.layout)
        self.hints = {column: self._hint(column) for column in self.unknown}

    def _hint(self, column: int) -> str:
        cells = self.block.sample(column)[:5]
        timed = cells and all(re.search(r"\d\d:\d\d:\d\d", str(cell)) for cell in cells)
        title = self.block.title_of(column)
        if names_a_statistic(title) and self.block.is_numeric(column):
            return ""
        return "clerical" if timed else hint_of(title)

    @property
    def unknown(self) -> list[int]:
        return [column for column, role in enumerate(self.roles) if role is None]

    def columns(self, *keys: str) -> list[int]:
        return [column for column, role in enumerate(self.roles) if role and role.key in keys]

    def count(self, columns: Sequence[int]) -> int:
        """How many different rows these columns have."""
        cells: list[Sequence[Hashable]] = [self.block.columns[column] for column in columns]
        return len(set(zip(*cells, strict=True))) if cells else 1

    def follows(self, column: int, others: Sequence[int]) -> bool:
        return self.count([*others, column]) == self.count(others)

    @property
    def _key(self) -> list[int]:
        return self.columns(*IDENTITY, "statistic", "bin", "bin from", "bin to")

    @property
    def _has_quantity(self) -> bool:
        named = len({role.block for role in self.roles if role and role.block}) > 1
        return named or bool(self.columns("quantity")) or "quantity" in self.inquiry.layout.given

    def settle(self) -> list[Meaning]:
        for column in self.unknown:
            if not self.block.sample(column):
                self.roles[column] = Meaning(IGNORE)
        self._follow_hints()
        self._drop_second_names()
        self._tell_rows_apart()
        for column in self.unknown:
            self._leave_out(column)
        return [role or Meaning(IGNORE) for role in self.roles]

    def _hinted(self, hint: str) -> list[int]:
        return [c for c in self.unknown if self.hints[c] == hint and self._holds_names(c)]

    def _holds_names(self, column: int) -> bool:
        """Words or codes, and not measurements."""
        texts = map(text_of, self.block.sample(column))
        return not any(re.fullmatch(r"-?\d*[.,]\d{3,}|0[.,]\d+|.*\d%", text) for text in texts)

    def _follow_hints(self) -> None:
        given = self.inquiry.layout.given
        for key in IDENTITY:
            # A column that the layout adds to the quantity's name leaves the others in it.
            named = [c for c in self.columns(key) if key != "quantity" or c not in self.given]
            if not named and key not in given and (found := self._hinted(key)):
                titles = {c: self.block.title_of(c).lower() for c in found}
                parts = [c for c in found if re.search("first|given|fore", titles[c])][:1]
                parts += [c for c in found if re.search("last|family|sur", titles[c])][:1]
                for column in parts if key == "expert" and len(parts) == 2 else found[:1]:
                    self.roles[column] = Meaning(key)
        if self.columns("expert") or "expert" in given:
            return
        # R writes its row names with no heading. In SHELF's roulette they are the experts.
        binned = any(isinstance(key, Span) for key in keys_of(self.roles))
        unheaded = [0] if self.roles[0] is None and not self.block.title_of(0) and binned else []
        contacts = sorted(self._hinted("contact"), key=self.block.is_numeric)
        rows = len(self.block.rows)
        for column in (*unheaded, *contacts):
            numbering = self.count([column]) == rows and (
                is_long(self.roles)
                or (
                    bool(self.columns("quantity"))
                    and self.block.is_numeric(column)
                    and self.count(self._key) == rows
                )
            )
            if not numbering and self.count([*self._key, column]) == rows:
                self.roles[column] = Meaning("expert")
                break

    def _drop_second_names(self) -> None:
        """A code and its wording say the same, so one is enough. Other columns combine."""
        for key in IDENTITY:
            first, *others = self.columns(key) or [0]
            for other in (c for c in others if c not in self.given and c not in self.hints):
                if self.follows(other, [first]) and self.follows(first, [other]):
                    keep, drop = (other, first) if self.block.is_numeric(first) else (first, other)
                    wording = key == "quantity" and not self.block.is_numeric(drop)
                    self.roles[drop] = Meaning("definition" if wording else IGNORE)
                    first = keep

    def _tell_rows_apart(self) -> None:
        rows = len(self.block.rows)
        suspects = [
            column
            for column in self.unknown
            if self.hints[column] not in ("clerical", "reason")
            and self._holds_names(column)
            and (self.block.title_of(column) or not column)
        ]
        if not suspects or self.count(self._key) == rows:
            return
        suspects = [c for c in suspects if self.hints[c] != "contact" or not self.columns("expert")]
        # A column that numbers the rows would tell any table's rows apart.
        suspects = [c for c in suspects if not self._numbers_rows(c) or self.hints[c] == "subject"]
        suspects.sort(key=lambda c: (self.hints[c] in ("", "personal"), self.block.is_numeric(c)))
        needed: list[int] = []
        for column in suspects:
            if not self.follows(column, self._key + needed):
                needed.append(column)
        for column in needed[::-1]:
            if self.follows(column, self._key + [other for other in needed if other != column]):
                needed.remove(column)
        people = [] if self.columns("expert") else [c for c in needed if self.hints[c] == "contact"]
        unnamed = [c for c in sorted(needed) if self.hints[c] == "" and not self.columns("expert")]
        person = next(iter(people or unnamed), None)
        for column in sorted(needed):
            lone = len(needed) == 1 and not self._has_quantity and not self.block.is_numeric(column)
            if lone and self.hints[column] == "subject":
                self.roles[column] = Meaning("quantity")
            else:
                cause = "tells rows apart that would otherwise be one judgement"
                first = "expert" if column == person else "quantity"
                self._ask(column, cause, {first: ""} | _TITLES)

    def _numbers_rows(self, column: int) -> bool:
        texts = self.block.texts(column)
        return texts[0] in ("0", "1") and all(
            text == str(number) for number, text in enumerate(texts, int(texts[0]))
        )

    def _leave_out(self, column: int) -> None:
        """Without asking, only if the column cannot change what the answers mean."""
        block, hint = self.block, self.hints[column]
        title, numeric = block.title_of(column), block.is_numeric(column)
        if not title and column > 0:
            return
        sample = block.sample(column)[:20]
        wordy = sum(len(text_of(cell)) for cell in sample) > _LONGEST_NAME * len(sample)
        clerical = hint in ("clerical", "contact") or self._numbers_rows(column)
        words_question = hint == "quantity" and self._is_about("quantity", column)
        if hint == "reason" and not numeric:
            self.roles[column] = Meaning("reason")
        elif words_question and not numeric and not self.columns("definition"):
            self.roles[column] = Meaning("definition")
        elif clerical or (wordy and self._has_quantity):
            pass
        elif numeric and (hint == "factor" or self._could_be_answer(column)):
            self._ask(column, "holds numbers that may be part of the answers", _NUMBER_TITLES)
        elif self._only_describes(column):
            pass
        elif not numeric or hint == "subject" or 2 * self.count([column]) <= len(block.rows):
            first = "quantity" if hint == "subject" or not self._has_quantity else IGNORE
            if title and not (self.columns("expert") or hint == "subject" or self._has_quantity):
                first = "expert"
            cause = "differs between rows, so they may be about different things"
            self._ask(column, cause, {first: ""} | _TITLES)
        if self.roles[column] is None and not (self._numbers_rows(column) and not title):
            where = block.table.where(block.header or block.numbers[0], column)
            self.inquiry.notes.append(
                f"{where}: the column “{block.headings[column]:.40}” was left out."
            )

    def _is_about(self, key: str, column: int) -> bool:
        """Whether it is the same in all the rows of each quantity, or of each expert."""
        return bool(names := self.columns(key)) and self.follows(column, names)

    def _only_describes(self, column: int) -> bool:
        """Whether it only says more about a quantity or an expert that other columns name."""
        if self._is_about("quantity", column) or self.count([column]) == 1:
            return True
        hint = self.hints[column]
        several_each = self.count(self.columns("expert")) < self.count(self.columns(*IDENTITY))
        no_subject = hint != "subject" and (self._has_quantity or self.block.is_numeric(column))
        personal = several_each or hint in ("personal", "expert") or no_subject
        return personal and self._is_about("expert", column)

    def _could_be_answer(self, column: int) -> bool:
        """By its heading, or because its numbers lie among the answers' in most rows."""
        title = self.block.title_of(column)
        if names_a_statistic(title) or re.search(
            r"\d\s*%|^[\d.,]*[1-9]|^pr?\s*\(|^[pq]\d", title.lower()
        ):
            return True
        if self.hints[column] in ("personal", "subject"):
            return False
        parts = [c for c, r in enumerate(self.roles) if r and (is_part(r.key) or r.key == "value")]
        near = []
        for row in range(min(len(self.block.rows), 50)):
            with suppress(ElicitorError):
                own, *said = (
                    read_number(self.block.columns[c][row], None) for c in (column, *parts[:12])
                )
                near.append(bool(said) and min(said) <= own <= max(said))
        return bool(near) and sum(near) >= 0.9 * len(near)

    def _ask(self, column: int, cause: str, titles: dict[str, str]) -> None:
        """`titles` are the roles on offer, with the likeliest first."""
        heading = self.block.headings[column]
        examples = ", ".join(
            f"{text:.20}" for text in list(dict.fromkeys(self.block.texts(column)))[:3]
        )
        question = f"The column “{heading:.60}” ({examples}) {cause}. What is it?"
        role = self.inquiry.choose(question, ("columns", heading), titles, typed=True)
        self.roles[column] = Meaning(role)
