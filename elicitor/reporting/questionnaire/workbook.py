"""A questionnaire as an Excel workbook, for experts whose mail blocks a page. It has no macros."""

import io
from collections.abc import Sequence
from itertools import chain

from elicitor.io.questionnaire.workbook import ACCEPT, ENTRY, NO, TAG, YES, Role, tag
from elicitor.presentation import welcome
from elicitor.presentation.colours import shade
from elicitor.presentation.items.ranged import BINS
from elicitor.presentation.practice import PRACTICES
from elicitor.presentation.questionnaire.asking import Words
from elicitor.presentation.questionnaire.form import Form, Topic
from elicitor.presentation.questionnaire.own_answers import Bet, Part
from elicitor.reporting.questionnaire.formulas import Cells, in_percent, literal
from elicitor.reporting.questionnaire.sheet import UNITS, WORDS, WORKING, Sheet, lines, looks_in

_STUB_PIECE = 8000
_LETTERS = "ABC"
_HUGE = 1e300


def to_workbook(form: Form) -> bytes:
    import xlsxwriter

    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True, "strings_to_formulas": False}) as book:
        looks = looks_in(book)
        _welcome(Sheet(book, looks, "Welcome"), form)
        if evidence := form.evidence:
            sheet = Sheet(book, looks, "Evidence")
            sheet.text("Evidence for the whole study", "title")
            sheet.show(evidence)
        sheet = Sheet(book, looks, "Questions")
        places = {item.id: place for place, item in enumerate(form.sent.asked, 1)}
        for number, topic in enumerate(form.topics, 1):
            sheet.text(f"{number}. {topic.title}", "topic")
            _TopicRows(sheet, topic, places.pop(topic.id)).write()
            sheet.end_row()
        sheet.text(_sending(form), "headline")
        # An item with no questions yet has a row too, so that the reader knows that none is lost.
        for row, place in enumerate(places.values(), sheet.row):
            sheet.cells.write_string(row, TAG, tag("reason", place))
    return content.getvalue()


def _sending(form: Form) -> str:
    to = form.sent.facilitator or "whoever sent it"
    return f"When you have finished, save this workbook and send it back to {to}."


def _welcome(sheet: Sheet, form: Form) -> None:
    expert, stub = form.expert, form.stub
    sheet.text(form.title, "title")
    sheet.text(f"{form.greeting}  ·  {form.sent.rounds[-1].title}", "headline")
    for paragraph in form.welcome:
        sheet.text(paragraph)
    sheet.text(
        "Fill in the yellow cells here, then on the sheet “Questions”. If Excel shows “Enable "
        f"Editing”, choose it. {_sending(form)}",
        "readback",
    )
    sheet.end_row(0.3)
    sheet.words(welcome.EXPERTISE, tag("expertise"), expert.expertise)
    sheet.words(welcome.INTERESTS, tag("interests"), expert.interests)
    sheet.put(WORDS, welcome.CONSENT)
    sheet.choice(tag("consent"), (YES, NO), YES * expert.consent)
    sheet.end_row()
    if not form.returning:
        _practice(sheet)
    for row, at in enumerate(range(0, len(stub), _STUB_PIECE), sheet.row):
        sheet.cells.write_string(row, TAG, tag("stub", key=stub[at : at + _STUB_PIECE]))


def _practice(sheet: Sheet) -> None:
    practice, cells = PRACTICES[0], []
    sheet.end_row(0.3)
    sheet.text(f"Practice, which does not count: {practice.question}", "headline")
    for name, hint in welcome.PRACTICE_FIELDS.items():
        sheet.put(WORDS, f"{name}. {hint}")
        cells.append(sheet.entry("", "number"))
        sheet.put(UNITS, practice.units, "units")
        sheet.end_row(lines(f"{name}. {hint}"))
    low, high, _ = cells
    verdicts = welcome.practice_verdicts(practice)

    def verdict(parts: slice) -> str:
        said = {name: literal(" ".join(words[parts])) for name, words in verdicts.items()}
        inside = f"IF(OR({low}<=0,{high}>100*{low}),{said['wide']},{said['right']})"
        truth = practice.truth
        return f"IF({truth}<{low},{said['high']},IF({truth}>{high},{said['low']},{inside}))"

    given = f"COUNT({','.join(cells)})=3"
    line = f"{literal(tag('practice', key=f'{practice.question} '))}&{verdict(slice(1))}"
    sheet.put(TAG, "", formula=f'=IF({given},{line},"")')
    sheet.worked_out(f'=IF({given},{verdict(slice(2))},"")', " ".join(verdicts["high"]))


class _TopicRows:
    def __init__(self, sheet: Sheet, topic: Topic, place: int) -> None:
        self._sheet, self._topic, self._place = sheet, topic, place
        self._cells = Cells(topic.asks)

    def write(self) -> None:
        sheet, topic = self._sheet, self._topic
        for text in filter(None, (topic.definition, topic.introduction)):
            sheet.text(text)
        for title, parts in (
            ("The evidence", topic.evidence),
            ("What the panel said last time", topic.feedback),
            ("Drawn from your answers", topic.prior),
        ):
            if parts:
                sheet.text(title, "headline")
                sheet.show(parts)
        if topic.prior:
            sheet.put(WORDS, "Does this say what you believe? If not, change your answers below.")
            sheet.choice(self._tag("accepted"), (ACCEPT, NO), ACCEPT * topic.start.accepted)
            sheet.end_row(2)
        if topic.earlier_words:
            sheet.text(f"What you said last time: {'; '.join(topic.earlier_words)}", "note")
        if topic.problem:
            sheet.text(f"Your answers need another look. {topic.problem}", "warning")
        sheet.put(WORDS, "If this is outside your expertise, choose Yes and go on.", "note")
        sheet.choice(self._tag("outside"), (YES, NO), YES * topic.start.outside)
        sheet.end_row()
        for part in topic.parts:
            self._part(part)
        for bet in topic.bets:
            self._bet(bet)
        sheet.words(welcome.REASONS, self._tag("reason"), topic.start.reason, 4)

    def _tag(self, role: Role, key: str = "") -> str:
        return tag(role, self._place, key)

    def _part(self, part: Part) -> None:
        sheet, asks, top = self._sheet, self._topic.asks, self._sheet.row
        if part.title:
            sheet.text(part.title, "headline")
        if asks[part.asks[0]].kind == "chips":
            self._chips(part.asks[0])
        else:
            for place in part.asks:
                self._question(place, part)
        sentences = tuple(chain(*((*each, " ") for each in part.sentences)))
        given = [place for place in self._cells.of if place in part.asks or not part.title]
        read_back = self._cells.once_given(given, self._cells.text(sentences))
        sheet.worked_out(read_back, _sample(sentences))
        if len(part.line) > 1 and not asks[part.asks[0]].follows_range:
            self._dot_chart(part.line, top)
        elif len(asks) == 1:
            self._dot_chart(part.asks, top)

    def _question(self, place: int, part: Part) -> None:
        sheet, cells, ask = self._sheet, self._cells, self._topic.asks[place]
        words = (*ask.text, "\n", *ask.hint)
        needed = {p for p in words if isinstance(p, int)} | set(cells.ends * ask.follows_range)
        plain = f"{ask.plain or _sample(ask.text)}\n{_sample(ask.hint)}"
        formula = cells.once_given(sorted(needed), cells.text(words), plain) if needed else ""
        sheet.put(WORDS, plain, "cell", formula)
        scale = 100 if in_percent(ask) else 1
        capped = ask.most is not None and ask.most <= 100
        role: Role = "value" if scale == 1 else "share" if capped else "percent"
        value = self._topic.start.values.get(ask.key)
        look = "number" if scale == 1 else "percent"
        cells.of[place] = sheet.entry(self._tag(role, ask.key), look, value and value / scale)
        sheet.put(UNITS, "" if in_percent(ask) else ask.units, "units")
        self._validate(place, [other for other in part.line if other < place], scale)
        # The chart reads these. An error, unlike a blank, is left out of it.
        cell, height = cells.of[place], part.line.index(place) + 1 if place in part.line else 1
        for column, source, now in (
            (WORKING, cell, (value or 0) / scale),
            (WORKING + 1, height, height),
        ):
            formula = f"=IF(ISNUMBER({cell}),{source},NA())"
            sheet.cells.write_formula(
                sheet.row, column, formula, None, "#N/A" if value is None else now
            )
        sheet.end_row(lines(plain))

    def _validate(self, place: int, earlier: Sequence[int], scale: int) -> None:
        asks, cells = self._topic.asks, self._cells.of
        ask = asks[place]
        ends = []
        for function, limit, sign in (("MAX", ask.least, -1), ("MIN", ask.most, 1)):
            others = [
                cells[o] for o in earlier if sign * ((asks[o].rank or 0) - (ask.rank or 0)) > 0
            ]
            bound = sign * _HUGE if limit is None else limit / scale
            ends.append(f"={function}({','.join([f'{bound:.15G}', *others])})")
        order = " It must be in order with your earlier answers." * bool(earlier)
        message = f"{ask.rule or 'Give a number.'}{order}"
        self._sheet.validate(
            validate="decimal",
            criteria="between",
            minimum=ends[0],
            maximum=ends[1],
            error_message=message[:255],
        )

    def _chips(self, place: int) -> None:
        sheet, cells, ask = self._sheet, self._cells, self._topic.asks[place]
        sheet.text(f"{_sample(ask.text)} {_sample(ask.hint)}")
        top, chips = sheet.row, self._topic.start.chips or (0,) * BINS
        for number, count in enumerate(chips):
            low, high = cells.bin_edge(str(number)), cells.bin_edge(str(number + 1))
            label = f'{low}&" to "&{cells.with_units(high, cells.ends[0])}'
            plain = f"Bin {number + 1}"
            sheet.put(WORDS, plain, "cell", cells.once_given(cells.ends, label, plain))
            sheet.entry(self._tag("chips"), "number", count or None)
            message = "Give a whole number of chips."
            sheet.validate(validate="integer", criteria=">=", value=0, error_message=message)
            whole = f"{sheet.address(ENTRY, top)}:{sheet.address(ENTRY, top + BINS - 1)}"
            share = f"SUM({sheet.address(ENTRY, top)}:{sheet.address(ENTRY)})/MAX(SUM({whole}),1)"
            sheet.put(WORKING, "", formula=f"={share}")
            sheet.put(WORKING + 1, "", formula=f"=ABS({sheet.address(WORKING)}-0.5)")
            sheet.end_row()
        shares, gaps = (
            f"{sheet.address(column, top)}:{sheet.address(column, top + BINS - 2)}"
            for column in (WORKING, WORKING + 1)
        )
        nearest = f"MATCH(MIN({gaps}),{gaps},0)"
        cells.of[place] = sheet.address(WORKING + 2)
        sheet.put(WORKING + 2, "", formula=f'=IF(SUM({whole})>0,{nearest},"")')
        cells.edge, cells.share = (
            cells.bin_edge(cells.of[place]),
            f"INDEX({shares},{cells.of[place]})",
        )
        chart = sheet.book.add_chart({"type": "bar"})
        rows = {"categories": WORDS, "values": ENTRY}
        series = {name: [sheet.name, top, at, top + BINS - 1, at] for name, at in rows.items()}
        chart.add_series(series | {"gap": 20, "fill": {"color": shade("accent")}})
        chart.set_y_axis({"reverse": True})
        chart.set_x_axis({"min": 0, "visible": False, "major_gridlines": {"visible": False}})
        sheet.place_chart(chart, top, "A picture of your chips")

    def _dot_chart(self, places: Sequence[int], top: int) -> None:
        sheet, first = self._sheet, self._topic.asks[places[0]]
        chart = sheet.book.add_chart({"type": "scatter"})
        colour = {"color": shade("accent")}
        for place in places:
            row = int(self._cells.of[place].rpartition("$")[2]) - 1
            chart.add_series(
                {
                    "name": _short(self._topic.asks[place].name),
                    "categories": [sheet.name, row, WORKING, row, WORKING],
                    "values": [sheet.name, row, WORKING + 1, row, WORKING + 1],
                    "marker": {"type": "circle", "size": 9, "fill": colour, "border": colour},
                    "data_labels": {"series_name": True, "position": "above"},
                }
            )
        bare = {"visible": False, "major_gridlines": {"visible": False}}
        chart.set_y_axis(bare | {"min": 0.3, "max": len(places) + 0.9})
        x_axis = {"num_format": "0%" if in_percent(first) else "General", "label_position": "low"}
        chart.set_x_axis(x_axis | ({"min": 0, "max": 1} if len(places) == 1 else {}))
        chart.show_hidden_data()
        sheet.place_chart(chart, top, "A picture of your answers")

    def _bet(self, bet: Bet) -> None:
        sheet, cells = self._sheet, self._cells
        options = [
            (f"\n{letter}: ", *text)
            for letter, (text, _) in zip(_LETTERS, bet.replies, strict=False)
        ]
        words = (*bet.text, *chain(*options))
        needed = sorted({p for p in words if isinstance(p, int) and p >= 0})
        given = list(cells.of) if self._topic.asks[-1].follows_range else needed
        waiting = "A quick check appears here once you have answered."
        sheet.put(WORDS, waiting, "cell", cells.once_given(given, cells.text(words), waiting))
        letters = _LETTERS[: len(bet.replies)]
        chosen = sheet.choice("", letters)

        def by_choice(side: int) -> str:
            texts = ",".join(cells.text(reply[side]) for reply in bet.replies)
            return f'CHOOSE(SEARCH({chosen},"{letters}"),{texts})'

        line = f'{literal(self._tag("checks"))}&{cells.text(bet.summary)}&": “"&{by_choice(0)}&"”"'
        for column, formula in ((TAG, line), (UNITS, by_choice(1))):
            sheet.put(column, "", "warning", f'=IF({chosen}="","",IFERROR({formula},""))')
        sheet.end_row(max(lines(_sample(words)), 5))


def _short(name: str) -> str:
    """A chart's label has room for two words."""
    words = name.capitalize().split()
    return " ".join(words[: 1 if len(words) > 2 and words[0] != "Most" else 2])


def _sample(words: Words) -> str:
    return "".join(piece if isinstance(piece, str) else "your answer" for piece in words)
