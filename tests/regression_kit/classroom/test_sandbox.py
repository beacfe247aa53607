"""The guards, tried on files and listeners that the tests and the proof make for themselves."""

import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from regression_kit.classroom.sandbox import children, proof
from regression_kit.classroom.sandbox.children import Sandbox, StoppedError
from regression_kit.classroom.sandbox.limits import MEGABYTE, Limits
from tests.kit import ROOT
from tests.regression_kit.classroom.light import MODULE
from tests.regression_kit.classroom.submissions import content, filled, rows

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these are Linux's guards")
IS_ROOT = sys.platform == "linux" and os.geteuid() == 0
# The user may still read this Python, wherever root has put it. That only makes the proof harder.
AS_USER = "setpriv --reuid=65534 --regid=65534 --clear-groups"
AS_USER += " --inh-caps=+dac_read_search --ambient-caps=+dac_read_search"


def command(*options, as_user=False):
    if as_user and IS_ROOT and not shutil.which("setpriv"):
        pytest.skip("setpriv is needed to become an ordinary user")
    if not as_user and not IS_ROOT:
        pytest.skip("this needs root")
    return [
        *(AS_USER.split() if as_user and IS_ROOT else []),
        sys.executable,
        "-m",
        MODULE,
        *options,
    ]


def proved(*options, as_user=False):
    run = subprocess.run(command(*options, as_user=as_user), cwd=ROOT, capture_output=True)
    assert run.returncode == 0, run.stderr.decode()
    return json.loads(run.stdout)


@pytest.fixture(scope="module")
def sandbox():
    limits = Limits(memory=200 * MEGABYTE, disk=MEGABYTE, files=50, reply=MEGABYTE)
    with proof.planted_secret(), Sandbox(MODULE, {}, limits=limits) as sandbox:
        sandbox.wait()
        yield sandbox


def run(sandbox, code):
    with sandbox.child() as child:
        return child.ask("run", code=code)


def test_the_guards_hold(sandbox, tmp_path):
    assert proof.breaches(sandbox, [tmp_path, ROOT, ROOT / "notebooks", ROOT / "tests"]) == []


def test_the_guards_hold_for_an_ordinary_user():
    found = proved(as_user=True)
    assert (found["method"], found["breaches"]) == ("landlock", [])
    assert found["user"] != 0


def test_without_landlock_root_marks_in_a_jail_as_another_user(tmp_path):
    mse = "import os\ndef mse(y, y_hat): return os.getuid() and np.mean((y - y_hat) ** 2)"
    (path := tmp_path / "a.ipynb").write_bytes(content(filled(1, "A1", report=True, mse=mse)))
    line = command("no-landlock", "mark", str(path), "--out", str(tmp_path / "out"), "--strict")
    done = subprocess.run(line, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0 and "confined (jail)" in done.stdout, done.stderr
    assert rows(tmp_path / "out/marks.csv")[0]["flags"] == ""  # so the figure was drawn


def test_without_landlock_an_ordinary_user_fails_the_proof():
    assert {"read", "write"} <= set(proved("no-landlock", as_user=True)["breaches"])


def test_the_proof_finds_each_missing_guard(tmp_path, monkeypatch):
    monkeypatch.setattr(children, "PASSED_ON", f"{children.PASSED_ON} {proof.SECRET}")
    with proof.planted_secret(), Sandbox(MODULE, {}, confined=False) as sandbox:
        sandbox.wait()
        assert set(proof.breaches(sandbox, [tmp_path])) == set(proof.BREACHES) - {"useless"}


def test_submissions_among_the_kits_own_files_fail_the_proof(sandbox):
    assert proof.breaches(sandbox, [ROOT / "data"]) == ["class"]


def test_a_child_inherits_only_its_two_pipes(sandbox):
    with sandbox.child(), sandbox.child() as child:
        links = [os.readlink(link) for link in Path(f"/proc/{child.process.pid}/fd").iterdir()]
    assert sorted(link[:5] for link in links) == ["/dev/"] * 3 + ["pipe:"] * 2


def test_a_child_inherits_nothing_from_the_one_before(sandbox):
    run(sandbox, "import os; os.left = 1; open('left', 'w').close()")
    assert run(sandbox, "import os; value = hasattr(os, 'left'), os.listdir()")["value"] == [
        False,
        [],
    ]


@pytest.mark.parametrize(
    ("code", "error"),
    [
        ("bytearray(10**9)", "MemoryError"),
        ("open('big', 'wb').truncate(10**9)", "OSError"),
        ("import subprocess, sys; subprocess.run([sys.executable, '-V'])", "PermissionError"),
        ("import resource as r; r.setrlimit(r.RLIMIT_AS, (-1, -1))", "ValueError"),
        ("files = [open(f'{i % 9}', 'w') for i in range(500)]", "OSError"),
        ("input()", "EOFError"),
    ],
)
def test_a_limit_is_an_error_in_the_child(sandbox, code, error):
    assert run(sandbox, code) == {"error": error}


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("import ctypes; ctypes.string_at(0)", "crash"),
        ("import os; os._exit(0)", "crash"),
        ("value = 'x' * 2_000_000", "output"),
        ("for i in range(99): open(str(i), 'w').close()\nimport time; time.sleep(60)", "output"),
        (
            "import threading as t, time; t.stack_size(2**16)\n"
            "for i in range(40): t.Thread(target=time.sleep, args=[60]).start()\n"
            "time.sleep(60)",
            "memory",
        ),
    ],
)
def test_a_child_past_a_limit_is_ended_and_cleared_away(sandbox, code, reason):
    with pytest.raises(StoppedError) as stopped, sandbox.child() as child:
        child.ask("run", code=code)
    assert stopped.value.reason == reason
    assert not child.process.is_running() and not child.home.exists()


@pytest.mark.parametrize("can_fork", [True, False])
def test_time_is_limited_with_or_without_fork(can_fork, monkeypatch):
    monkeypatch.setattr(children, "CAN_FORK", can_fork)
    with Sandbox(MODULE, {}, confined=can_fork, limits=Limits(cpu_seconds=0.4)) as sandbox:
        sandbox.wait()
        assert run(sandbox, "print('noise' * 10**5); value = 3") == {"value": 3}
        with pytest.raises(StoppedError) as stopped:
            run(sandbox, "sum(range(10**15))")
    assert stopped.value.reason == "time"


def test_nothing_outlives_a_marker_that_is_killed(tmp_path):
    options = {
        "cwd": ROOT,
        "stdout": subprocess.PIPE,
        "env": os.environ | {"TMPDIR": str(tmp_path)},
    }
    with subprocess.Popen([sys.executable, "-m", MODULE, "hang"], **options) as marker:
        child = psutil.Process(json.loads(marker.stdout.readline())["pid"])
        family = [child, child.parent()]
        marker.kill()
    for _ in range(600):
        with suppress(psutil.NoSuchProcess):
            if family[1].status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.1)
    assert not child.is_running() and not list(tmp_path.iterdir())
