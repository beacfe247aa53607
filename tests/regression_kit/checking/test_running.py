"""Running an answer: it touches nothing, and nothing that it does can stop the kernel."""

import builtins
import random
import signal
import sys
import threading
import warnings

import numpy as np
import pytest

from helpers import fit_linear, supplied, textbook
from regression_kit.checking import Observation, limits
from tests.regression_kit.checking.kit import CHECKER, notebook, verdict_on

RIGHT = "return np.mean((y - y_hat) ** 2)"


def mse_with(body, **variables):
    lines = "".join(f"    {line}\n" for line in [*body.split("\n"), RIGHT])
    return verdict_on("mse", f"import time\ndef mse(y, y_hat):\n{lines}", **variables)


def test_a_check_leaves_the_notebook_alone(capsys):
    variables = notebook(
        f"""
        def helper():
            global count
            count += 1
            data[:] = rng.normal(size=3) + np.random.rand() + random.random()
            log.append(1)

        def mse(y, y_hat):
            global new
            new = helper()
            np.random.seed(1)
            print(np.float64(1) / 0)
            {RIGHT}
        """,
        random=random,
        rng=np.random.default_rng(0),
        data=np.zeros(3),
        log=[],
        count=0,
    )

    def state():
        alarm = signal.getsignal(signal.SIGALRM) if hasattr(signal, "SIGALRM") else None
        return random.getstate(), sys.gettrace(), sys.stdin, builtins.input, alarm

    np.random.seed(5)
    before = state()
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert CHECKER.check(variables["mse"], "mse").status == "correct"
    assert (variables["count"], variables["log"], variables["data"].any()) == (0, [], False)
    assert "new" not in variables
    assert variables["rng"].random() == np.random.default_rng(0).random()
    assert np.random.rand() == np.random.RandomState(5).rand()
    assert state() == before
    assert capsys.readouterr().out == ""


ENDLESS = [
    "while True: pass",
    "i = 0\nwhile i < N:\n    y = y + 1",
    "while True:\n    try:\n        y = y + 1\n    except Exception:\n        continue",
    "while True:\n    try:\n        y = y + 1\n    except:\n        pass",
    "while True:\n    try:\n        time.sleep(0.01)\n    except:\n        pass",
    "while True:\n  try:\n    while True:\n      try: y = y + 1\n      except: pass\n  except: "
    "pass",
    "while True:\n    time.sleep(0.02)",
]


@pytest.mark.parametrize("body", [*ENDLESS, "time.sleep(3600)"])
def test_endless_code_is_stopped_once_and_its_line_is_named(monkeypatch, body):
    monkeypatch.setattr(limits, "SECONDS", 0.05)
    starts = []
    verdict = mse_with(f"started()\n{body}", N=3, started=Counter(starts))
    assert (verdict.slips, len(starts)) == (("slow",), 1)
    assert "of mse:" in verdict.message


class Counter:
    """An object, since a check would run a copy of a function, with a copy of its list."""

    def __init__(self, calls):
        self.calls = calls

    def __call__(self):
        self.calls.append(1)


def test_endless_code_is_stopped_without_a_timer_as_on_windows(monkeypatch):
    monkeypatch.setattr(limits, "SECONDS", 0.05)
    slips = []
    thread = threading.Thread(
        target=lambda: slips.extend(mse_with(body, N=3).slip for body in ENDLESS), daemon=True
    )
    thread.start()
    thread.join(60)
    assert slips == ["slow"] * len(ENDLESS)


@pytest.mark.parametrize(
    ("body", "slip"),
    [
        ("exit()", "exit"),
        ("quit()", "exit"),
        ("import sys; sys.exit(1)", "exit"),
        ("input('N? ')", "input"),
        ("breakpoint()", "input"),
        ("while True:\n    try:\n        input()\n    except:\n        pass", "input"),
        ("while len(y):\n    y = np.append(y, y)", "memory"),
        ("np.zeros(10**15)", "memory"),
        ("mse(y, y_hat)", "recursion"),
    ],
)
def test_code_that_would_stop_the_kernel_gets_a_message(monkeypatch, body, slip):
    monkeypatch.setattr(limits, "MEMORY", 30 * 2**20)
    assert mse_with(body, exit=Counter(exits := []), quit=Counter(exits)).slip == slip
    assert not exits


def test_a_slow_import_is_not_an_endless_loop(monkeypatch, tmp_path):
    (tmp_path / "slow_library.py").write_text("import time\nfor _ in range(3): time.sleep(0.5)")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(limits, "SECONDS", 1.0)
    assert mse_with("import slow_library").status == "correct"


def test_an_answer_that_spoils_its_file_does_not_spoil_the_next_check():
    spoiler = "def read_stations(path):\n    open(path, 'w').close()"
    assert verdict_on("read_stations", spoiler).status == "wrong"
    right = "read_stations = lambda p: np.loadtxt(p, delimiter=',', usecols=(1, 2), unpack=True)"
    assert verdict_on("read_stations", right).status == "correct"


def test_the_kits_solvers_are_refused_but_supplied_functions_are_not():
    for name, function in (
        ("fit_line", lambda x, y: fit_linear(x, y).weights),
        ("fit_line_moments", lambda x, y: supplied.fit_line(x, y)),
        ("solve_normal", lambda Phi, y: textbook.by_qr(Phi, y)),
        ("solve_normal", lambda Phi, y: supplied.solve_ridge(Phi, y, 0)),
    ):
        assert CHECKER.check(function, name).slip == "kit"
    at = CHECKER.check(
        lambda x, y, at: np.dot(supplied.fit_line(x, y), [1, at]), "predict_temperature"
    )
    assert at.status == "correct"


def test_an_observation_is_small_whatever_is_returned():
    seen = CHECKER.observe(lambda y, y_hat: np.zeros((2000, 2000)), "mse")
    assert len(text := seen.to_json()) < 5000
    assert "(2000, 2000)" in CHECKER.judge(Observation.from_json(text)).message


@pytest.mark.parametrize("text", ["", "[]", '{"name": "mse", "calls": [{}]}', '{"other": 1}'])
def test_what_is_not_an_observation_is_refused(text):
    with pytest.raises(ValueError, match="observation|Expecting"):
        Observation.from_json(text)


def test_an_observation_with_calls_left_out_is_refused():
    seen = CHECKER.observe(lambda y, y_hat: np.mean((y - y_hat) ** 2), "mse")
    seen.calls.pop()
    with pytest.raises(ValueError, match="calls were observed"):
        CHECKER.judge(seen)
