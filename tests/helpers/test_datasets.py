"""Each student's own data."""

import hashlib

import numpy as np
import pytest

from helpers import load_xy, own_data
from regression_kit.own_data import content, shape_of

LESSONS = range(1, 6)


def test_a_number_gives_the_same_bytes_everywhere():
    digests = [hashlib.sha256(own_data(n, "A21007").read_bytes()).hexdigest()[:12] for n in LESSONS]
    assert digests == [
        "58db3782a70b",
        "fe72632d79d0",
        "989bd6a88a29",
        "9988b04af4c7",
        "c6a8d54bab62",
    ]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Ａ２１－００７", "a21007"),
        (" a21 007\u3000\n", "A21007"),
        ("A21ー007", "A21007"),
        (21007, "021007"),
        (np.int64(21007), "21007"),
        (21007.0, "21007"),
    ],
)
def test_how_the_number_is_typed_does_not_matter(typed, meant):
    assert all(content(lesson, typed) == content(lesson, meant) for lesson in LESSONS)


def test_neighbours_get_different_data_and_different_functions():
    numbers = [f"B22{n:03}" for n in range(120)]
    assert all(len({content(lesson, n) for n in numbers}) == 120 for lesson in LESSONS)
    shapes = [shape_of(number) for number in numbers]
    assert all(len(set(shapes[i : i + 7])) == 7 for i in range(113))


def test_each_file_has_its_lessons_form():
    shapes = [np.load(own_data(lesson, "7")).shape for lesson in (1, 3, 4, 5)]
    assert shapes == [(2, 100), (200, 6), (2, 20), (2, 150)]
    assert np.loadtxt(own_data(2, "7"), delimiter=",", usecols=(1, 2)).shape == (16, 2)
    assert [len(load_xy(own_data(n, "7")).y) for n in LESSONS] == [100, 16, 200, 20, 150]


@pytest.mark.parametrize(
    ("number", "blank"), [("", True), ("\u3000", True), (None, True), ("0", False), (7, False)]
)
def test_only_a_blank_number_is_called_practice(number, blank, capsys):
    own_data(1, number)
    assert ("practice" in capsys.readouterr().out) == blank


def test_the_text_never_becomes_a_path():
    path = own_data(1, "../../taro/1")
    assert path.parent == own_data(1, "1").parent
    assert "taro" not in str(path)


def test_a_spoilt_file_is_written_again():
    own_data(1, "7").write_text("spoilt")
    assert own_data(1, "7").read_bytes() == content(1, "7")


@pytest.mark.parametrize(
    ("lesson", "number", "said"),
    [(6, "7", "1 to 5"), ("7", 1, "1 to 5"), (1, ["7"], "in quotes"), (1, "7" * 101, "at most")],
)
def test_bad_arguments_are_refused(lesson, number, said):
    with pytest.raises(ValueError, match=said):
        own_data(lesson, number)
