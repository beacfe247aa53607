import pytest
from numpy.testing import assert_allclose

HOUR = 1 / (365 * 24)


def dated(*cells, name="day"):
    return f"{name},y\n" + "".join(f"{cell},{i}.5\n" for i, cell in enumerate(cells))


@pytest.mark.parametrize(
    "dates",
    [
        ("2024-01-01", "2024-07-02", "2023-12-31"),
        ("2024/1/1", "2024/7/2 0:00", "2023/12/30 24:00"),
        ("2024年1月", "2024年7月2日(火)", "2023年12月31日0時"),
        ("令和6年1月1日", "R6.7.2", "2023/12/31 (日)"),
        ("2024-01-01T09:00:00+09:00", "2024-07-02T00:00:00Z", "2023.12.31"),
        ("2024-01-01 00:00:00+00", "2024-07-02 00:00 UTC", "2023-12-30 7:00 pm EST"),
        ("2024/01/01 9:00:00 AM GMT+9", "2024/07/02 9:00:00 午前 GMT+9", "2023/12/31 午前12:00"),
        ("20240101", "20240702", "20231231"),
        ("45292", "45475", "45291"),
        ("1.1.2024", "2.7.2024", "31.12.2023"),
        ("1/1/2024", "7/2/2024", "12/31/2023 12:00 AM"),
        ("Jan 1 2024", '"July 2, 2024"', "Dec-31-2023"),
        ("January 2024", "2-Jul-2024", '"Sun, 31 Dec 2023 00:00:00 GMT"'),
    ],
)
def test_a_date_becomes_a_decimal_year(load, dates):
    x, _ = load(dated(*dates, name="date"))
    assert_allclose(x, [2024, 2024.5, 2024 - 1 / 365], rtol=1e-14)


def test_spaces_in_a_date_are_no_separator(load):
    x, y = load("date,visitors\nJan 1 2024,107\nJan 2 2024,114\n")
    assert y.tolist() == [107, 114]
    assert_allclose(x, [2024, 2024 + 1 / 366], rtol=1e-14)


def test_numbers_are_dates_only_if_they_can_be_nothing_else(load):
    assert load(dated(45292, 45475, name="income")).X.tolist() == [45292, 45475]
    assert load(dated(19995000, 20107700)).X.tolist() == [19995000, 20107700]
    assert_allclose(load(dated(202301, 202307, name="年月")).X, [2023, 2023 + 181 / 365])


def test_a_time_is_added_to_its_date_and_is_hours_alone(load, capsys):
    text = "DATE,TIME,load\n2025/1/1,0:00,27\n2025/1/1,6:00,25\n"
    for options in ({}, {"x": "DATE"}):
        assert_allclose(load(text, **options).X, [2025, 2025 + 6 * HOUR], rtol=1e-14)
        report = capsys.readouterr().out
        assert "'TIME' is added to the date" in report and "not used" not in report
    assert load(text, x="TIME").X.tolist() == [0, 6]
    assert load(text, x=["DATE", "TIME"]).X.tolist() == [[2025, 0], [2025, 6]]
    assert load(dated("9:30 am", "1:15 PM", "13:45:36")).X.tolist() == [9.5, 13.25, 13.76]


@pytest.mark.parametrize("ending", ["+00", " UTC", " pm", " (月)", " or so"])
def test_an_unused_time_is_no_obstacle(load, ending):
    text = f"at,a,b\n2024-07-01 09:31{ending},1,2\n2024-07-01 10:31{ending},3,5\n"
    assert load(text).y.tolist() == [2, 5]


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (("1/2/2024", "3/4/2024"), "line 2.*ambiguous date"),
        (("13/2/2024", "3/14/2024"), "line 2.*ambiguous date"),
        (("2024-01-01", "2024-01-05", "01/02/2024"), "line 4.*ambiguous date"),
        (("H30.4.15", "01/02/2024"), "line 3.*ambiguous date"),
        (("19-Sep-03", "18-Sep-03"), "line 2.*century"),
        (("4/1", "4/2"), "line 2.*no year"),
        (("2024-01-01", "2024-01-02 10:75", "2024-01-03"), "line 3.*no valid time"),
        (("2024-01-01", "soon", "2024-01-03"), "line 3.*not a date"),
        ((*range(20240201, 20240229), 20240230), "line 30.*calendar"),
    ],
)
def test_a_date_that_cannot_be_placed_is_refused(load, cells, message):
    with pytest.raises(ValueError, match=message):
        load(dated(*cells), drop_missing=True)
