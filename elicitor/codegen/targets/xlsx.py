"""A workbook of parameters, quantiles and live inverse-CDF formulas, for spreadsheet models."""

import io
import math
from collections.abc import Container, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from elicitor.codegen.forms import Piece, Window, form_of
from elicitor.codegen.functions import Function, Functions, in_standard_position
from elicitor.codegen.numbers import number
from elicitor.codegen.refusal import Refusal
from elicitor.codegen.scales import ModelScale
from elicitor.codegen.script import Law, Node
from elicitor.codegen.steps import Maths, grouped
from elicitor.codegen.targets.specification import Json, NotesScript
from elicitor.distributions import Floats, Prior
from elicitor.distributions.families.normal_gamma import NormalGamma
from elicitor.distributions.mixture import mixed
from elicitor.numerals import letter, one_line, percent, plain

LEVELS = (0.01, 0.025, 0.05, 0.25, 0.5, 0.75, 0.95, 0.975, 0.99)
_HALVINGS = 64
_MOST_COMPONENTS = 200
#: Fewer cells are quicker to write and to recalculate, but a formula ends at 8,192 characters.
_PARTS_A_CELL = 3

# Excel's T.DIST and T.INV round the degrees of freedom down, so t goes through the Beta.
_T_CDF = "(0.5+SIGN({x})*(1-_xlfn.BETA.DIST({df}/({df}+{X}^2),{df}/2,0.5,TRUE))/2)"
_T_PPF = "(SIGN({X}-0.5)*SQRT({df}/IF({X}=0.5,1,_xlfn.BETA.INV(1-ABS(2*{X}-1),{df}/2,0.5))-{df}))"
#: Each family's CDF and its inverse.
_FUNCTIONS = {
    "beta": ("_xlfn.BETA.DIST({x},{alpha},{beta},TRUE)", "_xlfn.BETA.INV({x},{alpha},{beta})"),
    "gamma": (
        "_xlfn.GAMMA.DIST({X}*{rate},{shape},1,TRUE)",
        "(_xlfn.GAMMA.INV({x},{shape},1)/{rate})",
    ),
    "normal": ("_xlfn.NORM.DIST({x},{mean},{sd},TRUE)", "_xlfn.NORM.INV({x},{mean},{sd})"),
    "lognormal": (
        "_xlfn.LOGNORM.DIST({x},{mu},{sigma},TRUE)",
        "_xlfn.LOGNORM.INV({x},{mu},{sigma})",
    ),
    "student-t": (_T_CDF, _T_PPF),
    "weibull": (
        "_xlfn.WEIBULL.DIST({x},{shape},{scale},TRUE)",
        "({scale}*(-LN(1-{X}))^(1/{shape}))",
    ),
    "uniform": ("(({X}-{low})/({high}-{low}))", "({low}+{X}*({high}-{low}))"),
}
_MATHS = Maths(
    log="LN({x})",
    exp="EXP({x})",
    sqrt="SQRT({x})",
    logit="LN({X} / (1 - {X}))",
    inverse_logit="1 / (1 + EXP(-{X}))",
)
_INSTRUCTION = (
    "Each Value is the quantile at the Probability beside it. Put =RAND() there for a random draw. "
    "Parameters are live; the means, sds and quantiles to the right are fixed numbers."
)
_POINTS = [f"{100 * level:g}%" for level in LEVELS]
_PRIOR_HEADINGS = ("Quantity", "Probability", "Value", "Mean", "Sd", *_POINTS, "Notes")
_PARAMETER_HEADINGS = (
    "Quantity",
    "Weight",
    "Distribution",
    *["Parameter", "Value"] * 3,
    "Quantile",
)
_FIRST_ROW = 4


class Formula(NamedTuple):
    code: str
    #: What a reader that does not calculate will show.
    value: float


Cell = str | float | Formula | None
Row = Sequence[Cell]
#: Where each of a family's parameters is.
Cells = dict[str, str]


class _Part(NamedTuple):
    piece: Piece
    cells: Cells
    median: float


class _Row(NamedTuple):
    name: str
    prior: Prior
    value: Formula
    quantiles: Floats
    notes: list[str]


class Xlsx(NotesScript):
    key = "xlsx"
    title = "Excel"
    usage = "Parameters, quantiles and a live inverse-CDF formula, for a spreadsheet model."
    suffix = ".xlsx"
    lexer = "text"
    naming = Json.naming
    maths = _MATHS
    binary = True
    laws = {key: Law("") for key in (*_FUNCTIONS, "skew-normal")}  # noqa: RUF012

    def __init__(self, whole: bool = False) -> None:
        super().__init__(whole)
        self._rows: list[_Row] = []
        self._parameters: list[list[Cell]] = []
        self._solver: list[list[Cell]] = []

    def form(self, prior: Prior, window: Window, scale: ModelScale | None) -> list[Piece]:
        pieces = form_of(prior, self.laws.keys(), window, scale)
        if any(piece.law == "skew-normal" for piece in pieces):
            raise Refusal("a spreadsheet has no function for the skew-normal")
        if len(pieces) > _MOST_COMPONENTS:
            raise Refusal(f"a workbook takes at most {_MOST_COMPONENTS} components")
        return pieces

    def define(self, node: Node) -> None:
        pieces = [in_standard_position(piece) for piece in node.pieces]
        prior = mixed([(piece.weight, piece.prior) for piece in pieces])
        chance, first = f"Priors!$B${self._next_row}", len(self._parameters) + 2
        parts = [self._list_parameters(node.name, piece, chance) for piece in pieces]
        quantiles = prior.ppf(LEVELS)
        value = Formula(f"Parameters!$J${first}", quantiles[LEVELS.index(0.5)])
        if len(pieces) > 1:
            self.comment("A mixture has no formula, so the Solver sheet bisects for its value.")
            code = self._bisect(node.name, parts, chance, value.value)
            value = Formula(code, value.value)
        self._rows.append(_Row(node.name, prior, value, quantiles, self.lines))

    def define_normal_gamma(self, node: Node, prior: NormalGamma, precision: str) -> None:
        self.comment("The mean's value depends on the precision's. Its quantiles are its own.")
        row, line = self._next_row, len(self._parameters) + 2
        sd = f"1/SQRT(G{line}*Priors!$C${row - 1})"
        value = Formula(f"_xlfn.NORM.INV(Priors!$B${row},E{line},{sd})", prior.mean)
        given: list[Cell] = ["mean", prior.mean, "n", prior.n, None, None]
        self._parameters.append([node.name, 1.0, "Normal, given the precision", *given, value])
        value = Formula(f"Parameters!$J${line}", prior.mean)
        self._rows.append(_Row(node.name, prior, value, prior.ppf(LEVELS), self.lines))

    @property
    def _next_row(self) -> int:
        return _FIRST_ROW + len(self._rows) + 1

    def _list_parameters(self, name: str, piece: Piece, chance: str) -> _Part:
        """Add the piece's row."""
        line, given = len(self._parameters) + 2, piece.family.parameters
        if piece.law == "student-t":
            given = {"df": given["df"]}
        cells = {
            key: f"Parameters!${column}${line}" for key, column in zip(given, "EGI", strict=False)
        }
        code = cells["value"] if piece.atom is not None else _functions_of(piece, cells).ppf(chance)
        pairs: list[Cell] = [cell for pair in given.items() for cell in pair]
        pairs += [None] * (6 - len(pairs))
        quantile = Formula(code.replace("Parameters!", ""), piece.prior.ppf(0.5))
        self._parameters.append([name, piece.weight, piece.prior.describe(), *pairs, quantile])
        return _Part(piece, cells, quantile.value)

    def _bisect(self, name: str, parts: list[_Part], chance: str, median: float) -> str:
        """A mixture's quantile lies between its components', and each row halves that range."""
        pieces, cells, medians = zip(*parts, strict=True)
        last = len(self._parameters) + 1
        first = last - len(pieces) + 1
        quantiles, weights = (f"Parameters!${c}${first}:${c}${last}" for c in "JB")
        rows = _halvings(min(medians), max(medians), median)
        starts = range(0, len(pieces), _PARTS_A_CELL)
        shares = np.add.reduceat(
            [each.weight * each.prior.cdf(rows[:, 2]) for each in pieces], starts
        ).T
        terms = [
            f"Parameters!$B${first + index}*{_cdf(piece, cells[index], 'C{0}')}"
            for index, piece in enumerate(pieces)
        ]
        terms = ["+".join(terms[start : start + _PARTS_A_CELL]) for start in starts]
        total = f"SUM(E{{0}}:{letter(3 + len(terms))}{{0}})/SUM({weights})"
        titles = (f"From part {start + 1}" for start in starts)
        self._solver.append([f"{name}: low", "High", "Middle", "CDF", *titles])
        ends = [f"MIN({quantiles})", f"MAX({quantiles})"]
        for values in np.column_stack([rows, shares.sum(axis=1), shares]).tolist():
            row = len(self._solver) + 1
            codes = [*ends, *(code.format(row) for code in ("(A{0}+B{0})/2", total, *terms))]
            self._solver.append(list(map(Formula, codes, values)))
            short = f"D{row}<{chance}"
            ends = [f"IF({short},C{row},A{row})", f"IF({short},B{row},C{row})"]
        self._solver.append([])
        value = f"Solver!$B${row}"
        # Bisection only comes near to a point mass, and a model may test for the value itself.
        for atom in (own["value"] for own in cells if "value" in own):
            value = f"IF(AND(Solver!$A${row}<={atom},{atom}<=Solver!$B${row}),{atom},{value})"
        return value

    def text(self) -> str:
        lines = [*self.heading, "Save this as a workbook. " + _INSTRUCTION]
        for row in self._rows:
            points = zip(LEVELS, row.quantiles, strict=True)
            lines += ["", *row.notes, *(f"  {percent(p):>6}  {plain(x, 6)}" for p, x in points)]
        return "\n".join(lines) + "\n"

    def content(self) -> bytes:
        import xlsxwriter

        file = io.BytesIO()
        with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
            bold, entry = book.add_format({"bold": True}), book.add_format({"bg_color": "#FFF2CC"})
            title = " ".join(self.heading) or "Priors"
            top: list[Row] = [[title], [_INSTRUCTION], [], _PRIOR_HEADINGS]
            priors = _sheet(book, "Priors", [*top, *map(_summary, self._rows)], bold, (0, 3))
            for index in range(len(self._rows)):
                priors.write_number(_FIRST_ROW + index, 1, 0.5, entry)
            rows = [_PARAMETER_HEADINGS, *self._parameters]
            _sheet(book, "Parameters", rows, bold, (0,)).set_column(2, 2, 44)
            if solver := self._solver:
                _sheet(book, "Solver", solver, bold, range(0, len(solver), _HALVINGS + 2))
        return file.getvalue()


def _sheet(book: Any, name: str, rows: Sequence[Row], bold: Any, headings: Container[int]) -> Any:
    sheet = book.add_worksheet(name)
    sheet.set_column(0, 0, 30)
    sheet.set_column(1, 13, 12)
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            if isinstance(cell, Formula):
                sheet.write_formula(y, x, "=" + cell.code.replace(" ", ""), None, float(cell.value))
            elif isinstance(cell, str):
                # Never `write`, which would make a formula of text that starts with =.
                sheet.write_string(y, x, one_line(cell[:32_000]), bold if y in headings else None)
            elif cell is not None:
                sheet.write_number(y, x, cell)
    return sheet


def _halvings(low: float, high: float, median: float) -> Floats:
    """The low, high and middle value in each row of the Solver, for the probability 0.5."""
    rows = []
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        rows.append((low, high, middle))
        low, high = (middle, high) if middle < median else (low, middle)
    return np.array(rows)


def _summary(row: _Row) -> list[Cell]:
    numbers = [row.prior.mean, row.prior.sd, *row.quantiles.tolist()]
    shown: list[Cell] = [value if math.isfinite(value) else "none" for value in numbers]
    return [row.name, 0.5, row.value, *shown, " ".join(row.notes)]


def _call(law: str, cells: Cells, function: Function, value: str) -> str:
    cdf, ppf = _FUNCTIONS[law]
    if function == "isf":
        value = f"1 - {grouped(value)}"
    code = (cdf if function in ("cdf", "sf") else ppf).format(x=value, X=grouped(value), **cells)
    return f"(1 - {code})" if function == "sf" else code


def _functions_of(piece: Piece, cells: Cells) -> Functions:
    return Functions(piece, _MATHS, partial(_call, piece.law, cells))


def _cdf(piece: Piece, cells: Cells, x: str) -> str:
    if piece.atom is not None:
        return f"IF({x}<{cells['value']},0,1)"
    code = _functions_of(piece, cells).cdf(x)
    ends = [cells["low"], cells["high"]] if piece.law == "uniform" and not piece.steps else None
    for index, (test, end) in enumerate(zip(("<=", ">="), piece.support, strict=True)):
        if math.isfinite(end):
            code = f"IF({x}{test}{ends[index] if ends else number(end)},{index},{code})"
    return grouped(code)
