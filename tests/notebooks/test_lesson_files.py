"""Lessons 1 to 3 on a student's own file."""

import shutil

import numpy as np
import pytest

from helpers import data_path, load_xy, supplied
from helpers.plots import loading
from tests.kit import WORKED, run_lesson, sources_of, stored

NOTICE = "describes the bundled"


@pytest.fixture
def write(tmp_path):
    def write(text, encoding="utf-8"):
        (tmp_path / "mine.csv").write_text(text, encoding)
        return tmp_path / "mine.csv"

    return write


def rents(rng, rows=40, **changes):
    columns = {"area": rng.integers(15, 60, rows), "age": rng.integers(0, 40, rows)}
    columns |= {name: change(columns) for name, change in changes.items()}
    columns |= {"walk": rng.integers(1, 20, rows), "rent": rng.normal(8, 2, rows).round(2)}
    lines = [columns, *zip(*columns.values(), strict=True)]
    return "".join(",".join(map(str, line)) + "\n" for line in lines)


@pytest.mark.parametrize("lesson", [1, 2, 3])
def test_only_another_file_gets_the_notice(lesson, tmp_path):
    name = ["data.npy", "data.csv", "multiple_regression_data.npy"][lesson - 1]
    namesake = shutil.copy(data_path(name), tmp_path)
    assert NOTICE in run_lesson(lesson, data=namesake, through="= loading.").text
    assert NOTICE not in stored(lesson).text


def test_another_bundled_file_gets_the_notice_too(capsys):
    loading.one_input(load_xy(data_path("auto_mpg.csv"), x="horsepower"), "data.npy")
    assert NOTICE in capsys.readouterr().out


def test_lesson_1_asks_which_of_several_inputs_is_meant(write, rng):
    (error,) = run_lesson(1, data=write(rents(rng)), through="= loading.").errors
    assert all(words in error for words in ("'area'", "'age'", "'walk'", "x="))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a,b\n1,2\n2,3\n4,5\n7,6\n", "at least 10, and mine.csv has 4.*fit_linear"),
        ("a,b\n" + "".join(f"{k * k},3\n" for k in range(12)), "'b' is the same.*y="),
        ("a,b\n" + "".join(f"3,{k * k}\n" for k in range(12)), "Every x is 3"),
    ],
)
def test_a_file_that_lesson_1_cannot_use_is_refused_at_the_load(write, text, words):
    with pytest.raises(ValueError, match=words):
        loading.one_input(load_xy(write(text), x="a", y="b"), "data.npy")


@pytest.mark.parametrize(
    "extra",
    [
        lambda columns: np.full(40, 2024),
        lambda columns: np.r_[np.full(35, 2024), np.full(5, 2025)],  # it varies in test rows only
        lambda columns: columns["area"] + columns["age"],
    ],
)
def test_lesson_3_names_a_useless_column_and_says_what_to_pass(write, rng, extra):
    path = write(rents(rng, extra=extra))
    data = load_xy(path, x=["area", "age", "extra", "walk"], y="rent")
    with pytest.raises(ValueError, match=r"extra.*x=\[.area., .age., .walk.\]"):
        loading.many_inputs(data, "multiple_regression_data.npy")


@pytest.mark.parametrize("inputs", range(1, 14))
def test_lesson_3_takes_only_files_that_leave_a_row_to_estimate_the_noise(tmp_path, rng, inputs):
    taken = []
    for rows in range(inputs + 2, 22):
        np.save(tmp_path / "mine.npy", rng.normal(size=(rows, inputs + 1)))
        try:
            loading.many_inputs(load_xy(tmp_path / "mine.npy"), "multiple_regression_data.npy")
            taken.append(rows)
        except ValueError as error:
            assert "needs at least" in str(error)
    assert taken[0] - taken[0] // 5 >= inputs + 2


def test_a_shuffled_file_keeps_its_pairs_and_is_judged_in_its_new_order(write, rng):
    path = write(rents(rng, new=lambda columns: np.arange(40) // 34))  # sorted by this column
    data = load_xy(path, x=["area", "new"], y="rent")
    with pytest.raises(ValueError, match="new"):
        loading.many_inputs(data)
    X, y, *_ = loading.many_inputs(data, shuffle=True)
    assert sorted(np.c_[X, y].tolist()) == sorted(np.c_[data.X, data.y].tolist())


def test_lesson_3s_short_program_refuses_four_rows_at_the_load(write):
    load = next(source for source in sources_of(WORKED[2]) if "own = load_xy" in source)
    path = str(write("weight (lb),model year,mpg\n3,70,9\n2,75,8\n5,71,4\n4,80,7\n"))
    with pytest.raises(ValueError, match="at least 10, and mine.csv has 4"):
        exec(load, {"load_xy": load_xy, "loading": loading, "data_path": lambda _: path})


def test_lesson_1s_many_splits_pass_over_those_with_one_value_of_x(rng):
    repeat = next(source for source in sources_of(WORKED[0]) if "range(2000)" in source)
    names = {**vars(supplied), "np": np, "x": np.r_[1.0, np.zeros(9)], "y": rng.normal(size=10)}
    exec(repeat, names)
    assert 1500 < len(names["test_mses"]) < 1700  # the odd row is held out in a fifth of them
    assert np.isfinite(names["test_mses"]).all()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("ダウンロードした時刻：2024/07/01\n\n年月日,平均気温,品質情報\n2024/6/1,20.5,8\n", "two"),
        ("2024/1/1,5.5,8,1\n2024/1/2,6.1,8,1\n2024/1/3,4.2,8,1\n", "exactly on a line"),
        ("name,km,T\na,0.3,24\nb,0.6,23\nc,1.2,19\n", "two numbers"),
        ("a,300,24\nb,600,23\nc,1200,19\n", "not an altitude in km"),
        ("a,0.3,297\nb,0.6,296\nc,1.2,292\n", "not a temperature"),
        ("a,0.3,24\nb,0.6,nan\nc,1.2,19\n", "not a temperature"),
        ("a,0.3,24\nb,0.6,23\n", "fewer than three"),
        ("", "fewer than three"),
    ],
)
def test_a_file_that_lesson_2_cannot_use_is_sent_to_the_right_section(write, text, words):
    with pytest.raises(ValueError, match=f"{words}.*Further: your own data"):
        loading.stations(write(text, "cp932"))


def test_lesson_2_gives_no_forecast_from_a_jma_download(reference):
    done = run_lesson(2, data=reference / "files" / "jma_daily.csv", through="figures.forecast")
    assert "Further: your own data" in done.errors[0]
    assert "figures.forecast" in done.errors[1]


def test_lesson_2_says_how_to_supply_a_missing_file(tmp_path):
    with pytest.raises(ValueError, match="no file.*upload"):
        loading.stations(tmp_path / "typo.csv")


def test_lesson_2_takes_japanese_names_and_padding(write):
    altitude, temperature = loading.stations(
        write("長野, 0.4, 24.3\n菅平, 1.25, 18.8\n諏訪, 0.76, 23.2\n", "cp932")
    )
    assert (altitude.tolist(), temperature.tolist()) == ([0.4, 1.25, 0.76], [24.3, 18.8, 23.2])
