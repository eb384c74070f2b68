from contextlib import suppress

import numpy as np
import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

import elicitor as el

CAPPED_NORMAL = el.Truncated(el.Normal(0.57, 0.073), 0, 1)
HISTORIES = ["0110", "1000", "1011", "0110", "0010"]


@pytest.mark.parametrize(
    ("prior", "occasions", "expected"),
    [
        (el.Beta(1, 1), None, (0.5617, 0.5124, 0.6108)),
        (el.Beta(1, 1), 3, (0.6931, 0.4698, 0.9566)),
        (CAPPED_NORMAL, 7, (0.5625, 0.5160, 0.6090)),
        (CAPPED_NORMAL, 3, (0.5954, 0.4815, 0.7172)),
        (el.Beta(25.646, 19.347), None, (0.5628, 0.5160, 0.6094)),
        (el.Beta(25.646, 19.347), 3, (0.5959, 0.4812, 0.7138)),
    ],
)
def test_dipper_survival(shared_data, prior, occasions, expected):
    data = el.read_captures(shared_data / "dipper.dat", occasions)
    posterior = el.update(prior, data)
    assert (posterior.mean, *posterior.ppf([0.025, 0.975])) == pytest.approx(expected, abs=6e-5)
    percentage = el.update(el.affine(prior, 0, 100), data)
    assert percentage.mean == pytest.approx(100 * posterior.mean)


@pytest.mark.parametrize("copies", [1, 500])
def test_the_likelihood_matches_a_forward_pass_over_alive_and_dead(copies):
    points = (np.arange(600) + 0.5) / 600
    phi, p = points[:, None], points[None, :]
    logs = np.log(p**2 * (1 - p)) + 0 * phi
    for history in HISTORIES:
        alive, dead = 1.0, 0.0
        for seen in history[history.index("1") + 1 :]:
            dead = (dead + alive * (1 - phi)) * (seen == "0")
            alive = alive * phi * (p if seen == "1" else 1 - p)
        logs = logs + copies * np.log(alive + dead)
    joint = np.exp(logs - logs.max())
    joint /= joint.sum()
    data = el.Captures([(history, copies) for history in HISTORIES], detection=el.Beta(3, 2))
    posterior = el.update(el.Beta(1, 1), data)
    assert posterior.mean == pytest.approx((joint * phi).sum(), abs=1e-5)
    assert data.mean_detection(posterior) == pytest.approx((joint * p).sum(), abs=1e-5)


def test_haldanes_prior_leaves_survival_improper():
    with pytest.raises(el.ElicitorError, match="still improper"):
        el.update(el.Improper("haldane"), el.Captures(HISTORIES))


def lines(pattern, separator=""):
    return "".join(
        pattern.format(h=separator.join(history), i=i, sex=i % 2) + "\n"
        for i, history in enumerate(HISTORIES, 1)
    )


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.dat", lines("{h} ", " ")),
        ("a.txt", lines("{h}")),
        ("a.txt", lines("{h} 1;")),
        ("a.csv", lines("{h}", ";")),
        ("a.csv", "1,2,3,4\n" + lines("{h}", ",")),
        ("a.csv", "Dippers, 2019\n\nring,2016,2017,2018,2019\n" + lines("R{i},{h}", ",")),
        ("a.csv", "id,a,b,c,d,Sex\n" + lines("{i},{h},{sex}", ",")),
        ("a.csv", "y1,y2,y3,y4,ringed,wing\n" + lines("{h},{sex},9{i}", ",")),
        ("a.csv", "id,y1,y2,y3,y4\n" + lines("R{i},{h}", ",") + "Total,2,2,4,1\nSource: us\n"),
        ("a.txt", '"y1" "y2" "y3" "y4"\n' + lines('"{i}" {h}', " ")),
        ("a.csv", lines("{h}.0", ".0,")),
        ("a.txt", lines("{h}.000e+00", ".000e+00 ")),
        ("a.csv", "V1,V2,V3,V4,V5\n" + lines("R{i},{h}", ",")),
        ("a.csv", "2019,2018,2017,2016\n" + "".join(",".join(h[::-1]) + "\n" for h in HISTORIES)),
        ("a.csv", "ch,freq\ntext,birds\n0110,2\n1000,1\n1011,1\n0010,1\n"),
        ("a.csv", '"","ch","sex"\n' + lines('"{i}","{h}",{sex}')),
        ("a.csv", "history,freq\n0110,2\n1000,1\n1011,1\n0010,1\n1111,0\n"),
        ("a.csv", "a,b,c,d,Count\n0,1,1,0,2\n1,0,0,0,1\n1,0,1,1,1\n0,0,1,0,1\n0,0,0,0,9\n"),
        ("a.inp", "/* Two\ngroups */\n0110 1 1;\n/* 7 */ 1000 0 1; 1011 1 0;\n0010 1 0;"),
    ],
)
def test_histories_read_alike_however_they_are_kept(tmp_path, name, text):
    (tmp_path / name).write_text(text, "utf-16" if "Dippers" in text else "utf-8")
    assert el.read_captures(tmp_path / name) == el.Captures(HISTORIES)


def test_a_workbook_that_dropped_leading_zeros(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        book.add_worksheet().write_column(0, 0, ["ch", *map(int, HISTORIES)])
    assert el.read_captures(tmp_path / "a.xlsx") == el.Captures(HISTORIES)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (lines("{h}", " ") + "1 0 1\n", "row 6: this history has 3 occasions, but others have 4"),
        ("1 0 1\n" + lines("{h}", " "), "row 1: this history has 3 occasions"),
        ("1 0 1 0 1\n" + lines("{h}", " "), "row 1: this history has 5 occasions"),
        (lines("{h}") + "101\n", "row 6: this history has 3 occasions"),
        ("0120\n" + lines("{h}"), "row 1, column A: “0120” is not a capture history"),
        ("0,1,2,0\n" + lines("{h}", ","), "row 1, column C: “2” is neither"),
        ("2,2,2,0\n" + lines("{h}", ","), "row 1, column A: “2” is neither"),
        (lines("{h}", ",") + "0,1,1,0,7\n", "row 6: this history has 5 occasions"),
        (lines("{h}", ",") + "1,,1,0\n", "row 6, column B: an empty cell"),
        ("y1,y2,y3,y4,y5\n" + lines("2,{h}", ","), "row 2, column A: “2” is neither"),
        (lines("{h},2{i}", ","), "could count animals"),
        ("ch freq\n" + lines("{h} -1"), "lost on capture"),
        (lines("{h},{sex}"), "could count animals"),
        ("0,0\n0,0\n", "No animal was ever caught"),
        ("name,age\nZoë,31\n", "holds no capture histories"),
    ],
)
def test_faulty_histories_are_explained(tmp_path, text, message):
    (tmp_path / "a.csv").write_text(text, "utf-8")
    with pytest.raises(el.ElicitorError, match=message):
        el.read_captures(tmp_path / "a.csv")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((["011", "10"],), "History 2 has 2 occasions, but the first has 3"),
        ((["0a1"],), "0s and 1s"),
        (("0110",), "as a list"),
        ((["1"],), "2 to 200 occasions"),
        ((HISTORIES, 5), "from 2 to 4 occasions"),
    ],
)
def test_impossible_captures_are_explained(arguments, message):
    with pytest.raises(el.ElicitorError, match=message):
        el.Captures(*arguments)


cells = st.sampled_from(["0", "1", "0", "1", "01", "110", "2", "", "ch", "n", "-1", "é", "1e9"])


@given(st.lists(st.lists(cells, max_size=4), max_size=5), st.sampled_from(", ;"))
def test_any_table_is_read_or_refused_plainly(tmp_path_factory, rows, separator):
    for name in ("fuzz.csv", "fuzz.inp"):
        path = tmp_path_factory.getbasetemp() / name
        path.write_text("\n".join(map(separator.join, rows)), "utf-8")
        with suppress(el.ElicitorError):
            assert 0 < el.update(el.Beta(1, 1), el.read_captures(path)).mean < 1


def test_a_whole_number_covariate_of_grouped_records_is_not_counted_as_animals(tmp_path):
    path = tmp_path / "birds.inp"
    path.write_text("1100 3 0 50;\n0110 1 2 51;\n1011 0 4 48;\n0011 2 1 53;\n")
    with pytest.raises(el.UnsettledError, match="covariate"):
        el.read_captures(path)
    path.write_text("1100 3 0;\n0110 1 1;\n1011 5 1;\n0011 2 0;\n")
    with pytest.raises(el.UnsettledError, match="covariate"):
        el.read_captures(path)
    path.write_text("1100 3 9;\n0110 1 2;\n1011 5 4;\n0011 2 1;\n")
    assert "27 animals" in el.read_captures(path).describe()


@pytest.mark.parametrize("error", ["#DIV/0!", "#N/A"])
@pytest.mark.parametrize("row", [2, 3, 4])
@pytest.mark.parametrize("table", ["y1,y2,y3 1,1,0 1,0,1 0,1,1", "ch,freq 110,4 101,2 011,3"])
def test_a_spreadsheets_error_is_not_passed_over_as_a_comment(tmp_path, error, row, table):
    lines = table.split()
    lines[row - 1] = f"{error},{lines[row - 1].partition(',')[2]}"
    (path := tmp_path / "a.csv").write_text("\n".join(lines))
    with pytest.raises(el.ElicitorError, match=f"row {row}, column A"):
        el.read_captures(path)
