import itertools
import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from helpers import data_path, fit_linear, load_xy
from regression_kit.tables import files

ROWS = [("Ina", "0.633", "23.2"), ("Suwa", "1250.5", "-3"), ("Iida", "12", "0.004")]
X, Y = [0.633, 1250.5, 12], [23.2, -3, 0.004]
CLEAN = "name,alt,temp\nIna,0.633,23.2\nSuwa,1250.5,-3\nIida,12,0.004\n"
BODY = CLEAN.partition("\n")[2]
WIDE_DIGITS = str.maketrans("0123456789.-", "０１２３４５６７８９．－")


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("utf-8", ("地点", "標高", "気温")),
        ("utf-8", ("Ort", "Höhe", "T(°C)")),
        ("utf-8-sig", ("地点", "標高", "気温")),
        ("utf-16", ("地点", "標高", "気温")),
        ("cp932", ("地点", "標高", "平均気温(℃)")),
        ("cp1252", ("Ort", "Höhe", "Température")),
    ],
)
def test_every_combination_of_ways_to_save(load, encoding, names):
    tops = ["", "Figures for three stations\n", "Stations\n\n", "# typed in by a student\n"]
    for separator, end, quote, comma, top, header in itertools.product(
        [",", ";", "\t", " ", ", "], ["\n", "\r\n", "\r"], ["", '"'], [0, 1], tops, [0, 1]
    ):
        if comma and "," in separator and not quote:
            continue
        rows = [names] * header + [[c.replace(".", ",") if comma else c for c in r] for r in ROWS]
        text = top + "\n".join(separator.join(quote + c + quote for c in row) for row in rows)
        data = load(text.replace("\n", end), encoding=encoding)
        assert (data.X.tolist(), data.y.tolist()) == (X, Y), text
        assert data.y_name == (names[2] if header else "y"), text


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.translate(WIDE_DIGITS),
        CLEAN.replace("-", "−"),
        CLEAN.replace(",", "，"),
        CLEAN.replace("\n", ",\n"),
        CLEAN.replace("\n", "\r\r\n"),
        CLEAN.replace(",", "  ,  "),
        BODY.replace("a,", "a 17,").replace(",", ", "),
        CLEAN.replace("\nSuwa", "\n\n,,\n  \n# a remark, 1, 2\nSuwa"),
        CLEAN.replace("1250.5", '"1,250.5"'),
        CLEAN.replace("1250.5", "1.2505E+03"),
        CLEAN.replace("Ina", '"Ina, ""the\nvalley"""'),
        CLEAN.replace("alt", '"alt\n(km)"'),
        CLEAN.replace("23.2", "23.2 # warm"),
        CLEAN.replace(",", ";").replace(".", ",").replace("1250", "1.250"),
        CLEAN.replace(",", "    ").replace("Ina", "New Ina"),
        "Stations, July 2020\n\n" + CLEAN,
        "Stations,,\n,,\n" + CLEAN,
        "Exported,2024-01-05\nRows,3\n" + CLEAN,
        "sep=,\n" + CLEAN,
        "name,alt,temp\n,(km),(°C)\n" + BODY,
        "name,2019,2020\n" + BODY,
        "name alt (km) temp (C)\n" + BODY.replace(",", " "),
        '"alt" "temp"\n"1" 0.633 23.2\n"2" 1250.5 -3\n"3" 12 0.004\n',
        "alt,temp,note\n0.633,23.2,cloudy\n1250.5,-3\n12,0.004\n",
        CLEAN + "Total,1263.133,20.204\n",
        CLEAN + "\nSource: the weather service\n",
        CLEAN + "\x1a",
        pd.DataFrame({"a": X, "b": Y}, index=[7, 3, 9]).to_csv(),
        pd.DataFrame(np.c_[X, Y]).to_csv(),
        pd.Series(Y, index=X).to_csv(),
        ",Unnamed: 0,a,b\n" + "".join(f"{i},{i},{X[i]},{Y[i]}\n" for i in range(3)),
        "name,1990,2010\n" + BODY,
        "name,1月,2月\n" + BODY,
        CLEAN + "Mean,421,6.7\nSD,1,2\n",
        CLEAN + "合　計,1263,20\n",
        CLEAN.replace("Iida", "Max"),
        "".join(f"Alt: {a} Temp: {b}\n" for a, b in zip(X, Y, strict=True)),
    ],
)
def test_ordinary_files_equal_the_clean_one(load, text):
    x, y = load(text)
    assert (x.tolist(), y.tolist()) == (X, Y)


def test_says_what_it_took_and_what_it_skipped(load, capsys):
    load("Stations\n" + CLEAN + "#Ina,1,2\nNagawa,,4\nTotal,1263.133,24.204\n", drop_missing=True)
    assert capsys.readouterr().out.splitlines() == [
        "table.csv: 3 rows",
        "  x: column 1 'alt'",
        "  y: column 2 'temp'",
        "  not used: column 0 'name' (text)",
        "  Skipped as a title: line 1.",
        "  Skipped as comments: line 6.",
        "  Skipped as a total or a closing note: line 8.",
        "  Dropped 1 row with a gap (column 1 'alt': 1).",
    ]


@pytest.mark.parametrize("damage", ["{}x", "x{}", "abc", "", "NA", "{}.1.2", "inf", "1_0", "10²"])
@pytest.mark.parametrize("header", ["", "a,b,c\n"])
@pytest.mark.parametrize("rows", [3, 700])
def test_any_damaged_cell_is_named(load, rng, damage, header, rows):
    clean = rng.uniform(1, 9, (rows, 3)).round(2).astype(str).tolist()
    for row, column in itertools.product([0, 1, rows - 1], range(3)):
        cells = [line.copy() for line in clean]
        cells[row][column] = damage.format(cells[row][column])
        with pytest.raises(ValueError, match=f"line {row + 1 + bool(header)}, column {column}"):
            load(header + "\n".join(map(",".join, cells)))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace(",-3", ""), "line 3 is short.*column 2 'temp'"),
        (CLEAN.replace(",0.633,23.2", ""), "line 2 is short"),
        (CLEAN.replace("0.633,23.2", ","), "line 2, column 1"),
        (CLEAN.replace(",12,0.004", ""), "line 4 is short"),
        (BODY.replace(",23.2", ""), "line 1 is short"),
        (CLEAN.replace("-3", "-3,5"), "line 3 has 4 values"),
        (CLEAN.replace("Suwa", '"Suwa'), "line 3: a quote is never closed"),
        (CLEAN.replace("0.633,23.2", "n.d.,n.d."), "line 2, column 1"),
        (CLEAN.replace("0.633,23.2", "O.633,"), "line 2, column 1"),
        ("x,y\n0;0.5\n1,2\n3,4\n", "line 2"),
        ("x,y\nO.5,\n1,2\n3,4\n", "line 2, column 0"),
        ("x;y\n#WERT!;1\n1;2\n3;4\n", "line 2, column 0.*missing"),
        ("d,y\n#####,1\n2024/1/9,3\n2024/1/10,4\n", "line 2, column 0"),
        ("t\tU\n0\t0\n1\t33,333\n2\t66,667\n3\t100\n", "line 3.*ambiguous"),
        ("t;U\n1;99,5\n2;100,25\n3;101.375\n", "line 4.*ambiguous"),
        ("t\tU\n1\t987\n2\t1.234\n3\t1.500\n", "line 3.*ambiguous"),
        (CLEAN + "\nname,lat,rain\n" + BODY, "line 6, column 1 'alt': 'lat' is not a number"),
        ("x,y\n1,5,2,5\n3,5,4,5\n", "2 names.*4 values"),
        ("x,z\n1,5%\n2,0.07\n3,8%\n", "line 3, column 1 'z': '0.07' is not in %"),
        ("x,z\n1,5 kg\n2,700 g\n3,8 kg\n", "line 3, column 1 'z': '700 g' is not in kg"),
        ("x,z\n1,<0.5\n2,<0.5\n3,8\n", "line 2, column 1 'z': '<0.5' is not a number"),
        ("x,1,2,3,4,5\ny,2,4,7,8,9\n", "each row may be a variable"),
        ("x;y\n1.234;5\n2.345;6\n", "line 2, column 0 'x': '1.234' is ambiguous"),
        ("x\ty\n1,234\t5\n2,345\t6\n", "ambiguous"),
        ("x;y\n0,576;5\n1.253;6\n0,313;7\n", "line 3.*ambiguous"),
        ("x;y\n0,5;5\n1.5;6\n0,3;7\n", "line 3.*another decimal mark"),
        ("day,y\n01/02/2024,5\n03/04/2024,6\n", "line 2.*ambiguous date"),
        ("day,y\n2023-02-28,5\n2023-02-30,6\n", "line 3.*calendar"),
        ("x\n1\n2\n", "a fit needs two"),
        ("x,y\n", "no rows of numbers"),
        ("", "empty"),
        (" \n\n", "empty"),
        (b"PK\x03\x04 and so on", "workbook"),
        (b"\xd0\xcf\x11\xe0 and so on", "workbook"),
        (bytes(range(256)), "not text"),
    ],
)
def test_what_cannot_be_read_names_its_cause(load, text, message):
    with pytest.raises(ValueError, match=message):
        load(text)


def test_a_header_may_have_an_empty_row_in_it(load, capsys):
    text = ",東京,東京\n年月日,気温,気温\n,,\n,,品質情報\n2024/1/1,3.6,8\n2024/7/2,25,8\n"
    assert np.c_[*load(text, x="年月日", y="気温")].tolist() == [[2024, 3.6], [2024.5, 25]]
    assert "Read as the header: line 1, 2, 4." in capsys.readouterr().out


def test_choosing_columns(load):
    text = "a,b,c,note\n1,2,3,u\n4,5,6.5,v\n"
    assert load(text).X.tolist() == [[1, 2], [4, 5]]
    assert load(text, y="a").X.tolist() == [[2, 3], [5, 6.5]]
    assert load(text, x="c").y.tolist() == [2, 5]
    assert load(text, x=np.int64(1), y=" C ").X.shape == (2,)
    assert load(text, x=["b"]).X.shape == (2, 1)
    assert load(text, x=["b", 0]).x_names == ("b", "a")
    assert load("'a' 'b'\n1 2\n3 5\n", x="'b'", y="a").X.tolist() == [2, 5]
    assert load("# t v\n1 2\n3 4\n", x="v").X.tolist() == [2, 4]
    assert load("0,1\n1,3.5\n2,4.5\n").X.tolist() == [0, 1, 2]
    for options, message in [
        ({"x": "d"}, "no column 'd'.*'a'.*'note'"),
        ({"y": 9}, "no column 9"),
        ({"x": 0, "y": "a"}, "twice"),
        ({"x": "note"}, "line 2, column 3 'note': 'u' is not a number"),
    ]:
        with pytest.raises(ValueError, match=message):
            load(text, **options)
    with pytest.raises(ValueError, match="'a' is ambiguous"):
        load("a,a,b\n1,2,3\n", x="a")


def test_drop_missing_drops_gaps_but_never_damage(load):
    text = "a,b,c\n1,2,\n2,#N/A,1\n3\n4,5,6\n"
    assert load(text, x="a", y="b", drop_missing=True).X.tolist() == [1, 4]
    with pytest.raises(ValueError, match="'5o' is not a number"):
        load(text.replace("5", "5o"), drop_missing=True)


def test_a_column_that_starts_late_is_still_a_column(load):
    text = "a,b,c\n" + "1,2,\n" * 900 + "3,4,5\n"
    assert load(text, y="c", drop_missing=True).y.tolist() == [5]


def test_npy_in_either_orientation(tmp_path, rng):
    values, path = rng.normal(size=(9, 3)), tmp_path / "a.npy"
    for array in (values, values.T, np.rec.fromarrays(values.T, names="p,q,r")):
        np.save(path, array)
        assert_array_equal(np.c_[*load_xy(path)], values)
    values[4, 1] = np.nan
    for array, message in [
        (values, "row 4, column 1"),
        (values[0], "2-D"),
        (np.eye(3), "ambiguous"),
        (np.array([[{}, 1]] * 3), "pickled"),
    ]:
        np.save(path, array)
        with pytest.raises(ValueError, match=message):
            load_xy(path)
    path.write_bytes(pickle.dumps(values))
    with pytest.raises(ValueError, match="pickle is never loaded"):
        load_xy(path)


def test_missing_and_oversized_files(tmp_path):
    with pytest.raises(ValueError, match=r"not found.*Colab, upload"):
        load_xy(tmp_path / "absent.csv")
    with pytest.raises(ValueError, match="folder"):
        load_xy(tmp_path)
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(files.MAX_FILE_BYTES + 1)
    with pytest.raises(ValueError, match="limit is 256 MB"):
        load_xy(tmp_path / "big.csv")
    with pytest.raises(ValueError, match=r"It has .*data\.npy"):
        data_path("mine.csv")


def test_files_as_users_have_them(reference):
    folder = reference / "files"
    stations = load_xy(folder / "course_stations.csv")
    assert len(stations.y) == 14
    assert_allclose(fit_linear(*stations).weights, [26.096041, -5.859322], atol=1e-6)

    for options in ({}, {"x": "年月日"}, {"y": 1}, {"x": 0, "y": "平均気温(℃)"}):
        x, y = load_xy(folder / "jma_daily.csv", **options)
        assert (len(y), x[0], round(y.mean(), 6)) == (4018, 2006, 16.652240)

    with pytest.raises(ValueError, match="line 331, column 1"):
        load_xy(folder / "jma_daily_wide.csv", x=0, y=1)
    assert len(load_xy(folder / "jma_daily_wide.csv", x=0, y=1, drop_missing=True).y) == 363
    assert len(load_xy(folder / "jma_daily_wide.csv", x=0, y=3).y) == 365
    with pytest.raises(
        ValueError, match=r"nearest are columns \d+ '東京 平均気温\(℃\)'"
    ) as refusal:
        load_xy(folder / "jma_daily_wide.csv", y="平均気温")
    assert len(str(refusal.value)) < 300

    _, y = load_xy(folder / "monthly_bom.csv", x="年", y="平均気温")
    assert (len(y), round(y.mean(), 6)) == (526, 13.583840)

    data = load_xy(folder / "jma_stations.csv", x=["elevation_m", "lat_deg"], y="t_annual")
    assert len(data.y) == 915
    assert_allclose(fit_linear(*data).weights, [47.750033, -0.00589618, -0.925136], rtol=1e-6)


def test_one_input_is_never_the_first_of_several(load):
    text = "area,age,rent\n20,5,6.1\n35,2,9.5\n28,11,7\n"
    assert load(text, x=["age"]).one_input().tolist() == [5, 2, 11]
    assert not load(text).is_bundled and load_xy(data_path("data.npy")).is_bundled
    with pytest.raises(ValueError, match="'area', 'age'.*x="):
        load(text).one_input()
