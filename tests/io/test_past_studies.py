import math
from contextlib import suppress

import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

import elicitor as el
from elicitor.io.layouts import Source, settle
from elicitor.io.past_studies import past_studies

TWO = [("A", el.Binomial(23, 107)), ("B", el.Binomial(12, 44))]


def read(text):
    return [(each.label, each.data) for each in settle(past_studies, Source.pasted(text), None)]


@pytest.mark.parametrize(
    ("text", "studies"),
    [
        ("study,n,r\nA,107,23\nB,44,12", TWO),
        ("Placebo arms\n\nTrial;RESPONDERS;Patients\nA;23;107\n\nB;12;44\nTotal;35;151\n", TWO),
        ("Study,Events,Out of\nA,23,107\nB,12,44", TWO),
        ("Study\tPlacebo\nA\t23/107\nB\t12/44", TWO),
        ("A\t23/107 (21.5%)\nB\t12/44 (27%)", TWO),
        ("A\t23/107\nB\t12/44\nTotal (95% CI)\t35/151", TWO),
        ("A\t23/107\nB\t12/44\nTotals\t35/151", TWO),
        ("study,r,n\nA,23,107\nB,12,44\nSubtotal,35,151", TWO),
        ("23/107", [("Study 1", TWO[0][1])]),
        ("Study,Season,r,n\nA,2010/11,23,107\nB,2011/12,12,44", TWO),
        ("Name,Events,Person-years\nA,12,20.5", [("A", el.Poisson(12, 20.5))]),
        ("mean;sd;n\n-51,5;88;74", [("Study 1", el.NormalData(-51.5, 88, 74))]),
        ("Study,Estimate,SE\nA,0.3,0.1", [("A", el.NormalData(0.3, 0.1))]),
    ],
)
def test_the_headings_settle_the_kind(text, studies):
    assert read(text) == studies


def test_a_ratio_s_limits_give_its_standard_error():
    [(_, data)] = read("Study,HR,Lower,Upper\nA,0.8,0.64,1")
    assert (data.ratio, data.log_se) == pytest.approx((0.8, math.log(1.25) / 1.96), rel=1e-4)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("study,r,n\nA,3,10\nB,12,4", "row 3.*more successes"),
        ("study,r,n\nA,3,\nB,1,4", "size is missing"),
        ("study,r,n\nA,2.5,10", "row 2.*whole number"),
        ("study,cured,of\nA,3,10", "which column holds the events"),
        ("study,events,n,exposure\nA,3,10,8", "both totals and exposure"),
        ("study,drug,placebo\nA,3/9,1/9", "Several columns hold counts"),
        ("study,placebo\nA,3/9\nB,3-9", "row 3: “3-9” should be"),
        ("study,placebo\n\nA,3/9\n\nB,3-9", "row 5: “3-9” should be"),
        ("study,or,lower,upper\nA,3,0.5,2", "not between its limits"),
    ],
)
def test_a_fault_is_located(text, message):
    with pytest.raises(el.ElicitorError, match=message):
        read(text)


def test_a_file_goes_straight_into_an_analysis(tmp_path):
    (path := tmp_path / "a.csv").write_text("study,r,n\nA,23,107\nA,12,44")
    assert list(studies := el.read_studies(path)) == ["A", "A (2)"]
    assert el.meta_analyse(studies).model.studies == tuple(data for _, data in TWO)


CELLS = st.sampled_from(
    ["r", "n", "se", "mean", "hr", "r/n", "study", "3", "0", "-1", "1/2", "", "1e400", "x y"]
)


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.lists(st.lists(CELLS, min_size=1, max_size=4), min_size=1, max_size=4))
def test_any_table_gives_studies_or_a_message(rows):
    with suppress(el.ElicitorError):
        assert read("\n".join(map(",".join, rows)))


def test_y_holds_means_where_it_has_a_spread_or_cannot_be_counts():
    def read(text):
        return [each.data for each in settle(past_studies, Source.pasted(text), None)]

    assert read("study,n,y\nA,74,51") == [el.Binomial(51, 74)]
    assert read("study,n,y,y.se\nA,74,51,10") == [el.NormalData(51, 10)]
    assert read("study,n,y,sd\nA,74,-51,88") == [el.NormalData(-51, 88, 74)]
    with pytest.raises(el.ElicitorError, match="no column for the sd"):
        read("study,n,y\nA,74,-51\nB,166,-49")


def test_fractions_in_a_hidden_row_or_on_another_sheet_are_asked_about(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "past.xlsx") as book:
        for title in ("Placebo", "Drug"):
            sheet = book.add_worksheet(title)
            sheet.write_column("A1", ["Study", "Example", "A", "B"])
            sheet.write_column("B1", [title, "1/2", "23/107", "12/44"])
            sheet.set_row(1, options={"hidden": True})
    with pytest.raises(el.UnsettledError, match=r"(?s)Several sheets.*row 2 is hidden") as refusal:
        el.read_studies(path)
    assert el.read_studies(path, refusal.value.layout) == dict(TWO)
