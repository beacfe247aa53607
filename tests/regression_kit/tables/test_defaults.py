"""The columns and rows that are taken when the user names none, and what is said of the rest."""

import numpy as np
import pytest


def table(**columns):
    rows = zip(*columns.values(), strict=True)
    return ",".join(columns) + "\n" + "".join(",".join(map(str, row)) + "\n" for row in rows)


AREA, RENT = [20.5, 35, 28, 41], [6.1, 9.5, 7, 11.2]


@pytest.mark.parametrize(
    ("name", "cells", "reason"),
    [
        ("番号", [1, 2, 3, 4], "a row number"),
        ("id", [1001, 1002, 1003, 1004], "a row number"),
        ("StudentID", [517, 203, 998, 41], "an identifier"),
        ("学籍番号", [2410057, 2410003, 2410112, 2410090], "an identifier"),
        ("tel", ["0312345678", "0698765432", "0521112222", "0113334444"], "an identifier"),
        ("drive", ["4", "f", "r", "f"], "text"),
        ("survey", [2024] * 4, "always the same value"),
        ("bonus", ["", "", 1, ""], "nearly empty"),
        ("remarks", [""] * 4, "empty"),
        ("品質情報", [8, 8, 5, 8], "a quality flag"),
        ("rent_flag", [0, 1, 0, 0], "a quality flag"),
        ("class", ["1組", "2組", "1組", "3組"], "text"),
        ("period", ["1974Q1", "1974Q2", "1974Q3", "1974Q4"], "text"),
        ("plan", ["1LDK", "2DK", "1K", "3LDK"], "text"),
        ("ages", ["10-19", "20-29", "30-39", "40+"], "text"),
        ("signed", ["2024-01-05", "2024-02-01", "2024-02-09", "2024-03-01"], "a date"),
    ],
)
@pytest.mark.parametrize("place", [0, 2])
def test_what_is_no_measurement_is_left_out_with_its_reason(
    load, capsys, name, cells, reason, place
):
    columns = [("area", AREA), ("rent", RENT)]
    columns.insert(place, (name, cells))
    x, y = load(table(**dict(columns)))
    assert (x.tolist(), y.tolist()) == (AREA, RENT)
    assert f"not used: column {place} {name!r} ({reason}" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("year", [2001, 2002, 2003, 2004]),
        ("built", [2000, 2001, 2002, 2003]),
        ("smoker", [0, 1, 0, 0]),
        ("smoker_flag", [0, 1, 1, 0]),
        ("quality", [5, 6, 5, 7]),
        ("x1", [1, 2, 3, 4]),
        ("load (kg)", [0, 1, 2, 3]),
        ("voltage", [1, 2, 3, 4]),
        ("原子番号", [1, 2, 6, 8]),
        ("lines of code", [120, 800, 450, 90]),
        ("yen", [120, 150, 999, 130]),
        ("warmth", [20, 21, 22, 23]),
        ("paid", [3, 1, 4, 9]),
        ("no. of rooms", [3, 1, 4, 2]),
        ("price", [120, 150, 999, 130]),
        ("size", [450, 999, 1200, 300]),
        ("profit", [500, -99, 20, 300]),
    ],
)
def test_a_measurement_that_resembles_them_is_kept(load, name, cells):
    data = load(table(**{name: cells}, area=AREA, rent=RENT))
    assert data.X.T.tolist() == [cells, AREA]


def test_a_count_is_x_when_nothing_else_is(load):
    assert load("day,sales\n1,20\n2,25\n3,21\n").X.tolist() == [1, 2, 3]
    assert load("id,sales,year\n1,20,2024\n2,25,2024\n3,21,2024\n").X.tolist() == [1, 2, 3]
    assert load("1,2\n2,3\n3,4\n").y.tolist() == [2, 3, 4]
    assert load("no,date,v\n1,2021-01-01,5\n2,2022-01-01,7\n3,2023-01-01,6\n").x_names == ("date",)
    assert load("rain,year\n5.5,2001\n7,2002\n6,2003\n").y_name == "rain"
    assert load("No,week,sales\n1,0,20\n2,1,25\n3,2,21\n").x_names == ("week",)


@pytest.mark.parametrize(
    ("header", "x_names", "y_name"),
    [
        ("y,x1,x2", ("x1", "x2"), "y"),
        ("x,y,z", ("x", "y"), "z"),
        ("target,a,b", ("a", "b"), "target"),
        ("subject,a,b", ("a",), "b"),
        ("a,b,NO", ("a", "b"), "NO"),
    ],
)
def test_names_that_tell_a_role(load, header, x_names, y_name):
    data = load(header + "\n4,7,5\n2,1,9\n8,3,6\n")
    assert (data.x_names, data.y_name) == (x_names, y_name)


def test_a_last_column_that_never_changes_is_not_y(load):
    assert load("a,b,surveyed\n4,7,2024\n2,1,2024\n8,3,2024\n").y_name == "b"


def test_a_refusal_says_what_was_left_out(load):
    with pytest.raises(ValueError, match=r"(?s)needs two.*'class' \(text\)"):
        load("class,score\n1組,50\n2組,61\n")
    assert load("class,score\n1組,50\n2組,61\n", x="class").X.tolist() == [1, 2]


def test_dropped_rows_are_put_down_to_their_columns(load, capsys):
    text = "sold,bonus,temp\n90,,19.8\n101,,17.0\n118,1,15.5\n120,,15.2\n"
    data = load(text, y="sold", drop_missing=True)
    assert (data.x_names, len(data.y)) == (("temp",), 4)
    load(text + "99,,\n", x=["bonus", "temp"], y="sold", drop_missing=True)
    assert "4 rows with a gap (column 1 'bonus': 4, column 2 'temp': 1)" in capsys.readouterr().out


@pytest.mark.parametrize(
    "gap", ["-99.99", "-999", "9999", "-9999.999", "-1e30", "32767", "***", "--", "…", "欠測", "X"]
)
def test_gaps_have_many_spellings_and_codes(load, gap):
    text = f"2001 370\n2002 372\n2003 {gap}\n2004 376\n"
    assert load(text, drop_missing=True).y.tolist() == [370, 372, 376]
    with pytest.raises(ValueError, match=r"line 3, column 1.*missing.*drop_missing"):
        load(text)


def test_a_code_that_may_be_real_is_kept_and_reported(load, capsys):
    assert load("n,cost\n1,100\n2,150\n3,999\n4,200\n").y.max() == 999
    assert "999 is read as a value" in capsys.readouterr().out
    text = "n,purity\n1,12.5\n2,15\n3,99.9\n4,13\n"
    with pytest.raises(ValueError, match="line 4.*keep_codes=True"):
        load(text)
    assert load(text, keep_codes=True).y.max() == 99.9
    text = "Year,Anomaly\n2001,.10\n2002,.25\n2003,***\n"
    assert load(text, drop_missing=True).y.tolist() == [0.1, 0.25]


SAMPLES = "name,x,y\na,1,2\nb,2,3\nc,3,5\n"


@pytest.mark.parametrize(
    "text",
    [
        SAMPLES + "Total,6,10\nAverage,2,3.3\nStd Dev,1,1.5\n",
        SAMPLES + "合計,6,10\n平均,2,3.3\n分散,1,2.3\n",
        SAMPLES + "Std. deviation,1,1.53\n",
        SAMPLES + "Total,6,10\nSpread,2,3\nCorrelation,0.98,0.98\n",
        "x,y,grade\n1,2,Good\n2,3,Poor\n3,5,Average\n",
        "x,y,,,\n1,2,,slope,1.5\n2,3,,intercept,0.3\n3,5,,,\n",
        "x,y,,what,value\n1,2,,slope,1.5\n2,3,,intercept,0.3\n3,5,,,\n",
        "x,y,,x,y\n1,2,,1,7\n2,3,,2,9\n3,5,,3,8\n",
        SAMPLES + ",2,3.3\n",
        *(f"区分,x,y\n{label},1,2\n{label},2,3\n{label},3,5\n" for label in ("全国", "総数")),
        SAMPLES + "Σ,6,10\n",
        SAMPLES + "Ave.,2,3.3\n",
        SAMPLES.replace("\na,", "\n全国,2.2,3.9\na,"),
        "| x | y |\n|---|--:|\n| 1 | 2 |\n| 2 | 3 |\n| 3 | 5 |\n",
        SAMPLES.replace("\na,", "\n,-,-\na,"),
        SAMPLES + "Min,1,2\nMax,3,5\n",
        SAMPLES + "\nSD,1,1\n",
        SAMPLES + "Total (all three),6,10\nSource: a survey\n",
        SAMPLES + "Class average,2,3.33\n",
        SAMPLES + "Mean,2,3.3\nCount,3,3\n",
        SAMPLES.replace("c,", "小計,3,5\nc,") + "小計,3,5\n合計,6,10\n",
        SAMPLES.replace("c,", "East total,3,5\nc,"),
        SAMPLES.replace("\na,", "\nTotal,6,10\na,"),
        SAMPLES.replace("\na,", "\n全国,6,10\na,"),
        SAMPLES.replace("c,", "Max,"),
        SAMPLES.replace("c,", "SD,"),
        SAMPLES.replace("b,", "Total,"),
        SAMPLES.replace("b,", "時計,"),
        SAMPLES.replace("a,", "Average,").replace("c,", "Average,"),
    ],
)
def test_summaries_are_no_samples_and_names_are_no_summaries(load, text):
    x, y = load(text)
    assert (x.tolist(), y.tolist()) == ([1, 2, 3], [2, 3, 5])


def test_a_total_needs_no_label(load):
    assert len(load("a,b\n3,5\n4,1\n9,2\n6,8\n22,16\n").y) == 4
    assert len(load("a,b\n3,5\n4,1\n9,2\n6,8\n22,17\n").y) == 5
    assert len(load("c,a,b\nWorld,22,16\np,3,5\nq,4,1\nr,9,2\ns,6,8\n").y) == 4
    assert len(load("x,y\n1,2\n2,4\n3,6\n4,8\n10,20\n").y) == 5
    assert len(load("name,a,b\nAl,150,50\nBo,160,61\nMax,180,58\n").y) == 3


def test_a_total_of_values_that_were_then_rounded(load):
    assert len(load("c,a,b\np,1500,2500\nq,2100,900\nAll,3601,3399\n").y) == 2


def test_a_last_row_that_may_be_a_shop_called_total_is_refused(load):
    with pytest.raises(ValueError, match="line 5 is ambiguous: it is called Total"):
        load("shop,area,sales\nEsso,100,50\nBP,300,90\nShell,90,45\nTotal,120,70\n")


BODY = "150.0,50.5\n160.0,58.2\n170.0,66.1\n"


@pytest.mark.parametrize(
    ("text", "y_name", "rows"),
    [
        ("0,1\n" + BODY, "1", 3),
        ("0,1\n150,50\n160,58\n170,66\n", "1", 3),
        ("0,1\n1.0,2.1\n2.0,3.9\n3.0,6.2\n", "1", 3),
        ("0,1\n0.31,0.52\n0.12,0.98\n0.77,0.25\n", "1", 3),
        (
            "0,1,y\n" + BODY.replace("\n", ",1\n", 1).replace(".2", ".2,3").replace(".1", ".1,2"),
            "y",
            3,
        ),
        ("date,0\n2024-01-01,5.5\n2024-01-02,6.5\n", "0", 2),
        ("Country,2015,Area\nA,600.5,20\nB,3995.4,31\n", "Area", 2),
        ("Country,2019,2020\nA,1500,2500\nB,3000,1000\n", "2020", 2),
        ("sample,450,500\na,0.1,0.4\nb,0.3,0.2\n", "500", 2),
        ("dose,10,20\n1.5,0.1,0.4\n2.5,0.3,0.2\n", "20", 2),
        ("shop,2024-01,2024-02\na,5,6\nb,7,9\n", "2024-02", 2),
        ("Year Jan\n1901 -20\n1902 -15\n\nYear Jan\n1903 -10\n", "Jan", 3),
        ("地域,人口,店舗数（卸売，小売）\n甲,100,5\n乙,200,9\n", "店舗数（卸売，小売）", 2),
        ("name,size,\n,w,h\na,1,4\nb,3,5\n", "size h", 2),
        (",u,u\n,min,max\nshop,,\na,1,4\nb,3,5\n", "u max", 2),
        ("Price,Low,High\nTicker,A,A\nDate,,\n2024-01-04,1,4\n2024-01-05,3,5\n", "High A", 2),
        ("表,A11,A12\n年度,2020,2020\n市,人口,世帯\n甲,90,40\n乙,70,35\n", "世帯", 2),
        ("t,w,w,w\n,dir,dir,\nh,deg,ok,speed\n1,5,1,3\n4,7,0,5\n", "w speed", 2),
        (",1.5,2.5,3.5\na,1,4,2\nb,3,5,0\n", "3.5", 2),
        ("0,1\n1,3\n2,5\n3,7\n", "y", 4),
        ("0,1\n0.5,1.6\n1.0,2.7\n1.5,4.5\n", "y", 4),
        ("0,1\n1,2.7\n2,7.4\n", "y", 3),
        ("0,1\n1,0\n1,1\n0,0\n", "y", 4),
        ("a,b\n0,1\n" + BODY, "b", 4),
        ("A,2015,30\nB,3995,31\nC,1200,25\n", "y", 3),
        ("A,1950,2050\nB,1800,2300\nC,2500,1700\n", "y", 3),
        ("China,1400,9600\nJapan,125,378\nKorea,52,100\n", "y", 3),
    ],
)
def test_a_header_may_hold_numbers_and_a_sample_may_look_like_one(load, text, y_name, rows):
    data = load(text)
    assert (data.y_name, len(data.y)) == (y_name, rows)


def test_a_first_row_that_could_be_either_is_refused(load):
    for text in ("0,1,2\n5,3,1\n2,0,4\n7,2,2\n", "run,450,500\na,0.1,0.4\nb,0.3,0.2\nc,0.2,0.1\n"):
        with pytest.raises(ValueError, match="line 1 is ambiguous"):
            load(text)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        (
            '20.0   4   110.0  1\t"red car"\n15.0   8   350.0  2\t"big van"\n',
            [[20, 4, 110, 1], [15, 8, 350, 2]],
        ),
        ("plot\tx\ty\nPlot 1\t2\t3\nPlot 7\t4\t9\n", [[2, 3], [4, 9]]),
        ("a,b\n20m²,▲5\n30㎡,4\n", [[20, -5], [30, 4]]),
        ("a,b\n5,1.5 mol\n3,4 mol\n", [[5, 1.5], [3, 4]]),
        ("day sold\nJan 1 2024 107\nJul 2 2024 114\n", [[2024, 107], [2024.5, 114]]),
        ("Plot 1\t2\t3\nPlot 7\t4\t9\n", [[2, 3], [4, 9]]),
        ("room,a,b\nHall 1 200,7,1\nHall 2 300,9,5\n", [[7, 1], [9, 5]]),
        ('a,b\n1.5,"1,200"\n2.5,12.5\n', [[1.5, 1200], [2.5, 12.5]]),
        ('面積,家賃\n15,"61,200"\n25,"83,000"\n', [[15, 61200], [25, 83000]]),
        ('a,b\n1,"¥1,200"\n3,"¥2,500"\n4,-¥50\n', [[1, 1200], [3, 2500], [4, -50]]),
        ("a,b\n1, $5.00 \n3, $-   \n", [[1, 5], [3, 0]]),
        ("年度,b\n令和2年度,5\n令和3年度,7\n", [[2020, 5], [2021, 7]]),
        ("a;b\n1,5 kg;1.200,50 €\n3 kg;20 €\n", [[1.5, 1200.5], [3, 20]]),
        ("a,b\n2001年,5%\n2003年,7.5%\n2004年,0\n", [[2001, 5], [2003, 7.5], [2004, 0]]),
    ],
)
def test_separators_and_units(load, text, values):
    assert np.c_[*load(text)].tolist() == values


def test_the_report_names_a_unit(load, capsys):
    load("a,b\n1,5%\n3,7%\n")
    assert "The unit of column 1 'b' is %." in capsys.readouterr().out


def test_encodings(load):
    text = "Temperatur (°C);Ausbeute (g)\n20,5;3\n30;4,5\n"
    assert load(text, encoding="cp1252").x_names == ("Temperatur (°C)",)
    content = "高さ,気温\n1,2\n3,5\n".encode("euc_jp")
    assert load(content, read_as="euc_jp").y_name == "気温"
    for name in ("utf-8", "klingon"):
        with pytest.raises(ValueError, match=f"not text in '{name}'"):
            load(content, read_as=name)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n", "Git LFS"),
        ("\n<!DOCTYPE html>\n<p>1,2</p>\n", "web page"),
        ("[[1, 2],\n[3, 4]]", "JSON"),
        ("x,y\n1,(3.5)\n2,(4)\n", "line 2, column 1.*may be negative"),
        ("day,y\nJan 1,5\nJan 2,6\n", "line 2, column 0.*no year"),
        ("0,1\n5,11\n2,5\n9,19\n", "line 1 is ambiguous"),
        ("日付,気温\n4月1日,12.5\n4月2日,13\n", "line 2, column 0.*no year"),
    ],
)
def test_the_cause_is_named(load, text, cause):
    with pytest.raises(ValueError, match=cause):
        load(text)


def test_one_input_offers_what_x_takes(load):
    with pytest.raises(ValueError, match=r"columns 0, 1\..*x=0"):
        load("5,2,3\n4,7,6\n9,1,8\n").one_input()
