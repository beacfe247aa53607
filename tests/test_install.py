"""The installed package and its command."""

import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.kit import ROOT, commit_all, nbval, python, use_a_hand_out


@pytest.mark.local
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_kit_gives_notebooks_that_run(checkout, tmp_path, source):
    offline = ["--quiet", "--no-deps", "--no-build-isolation", "--no-index"]
    if source == "wheel":
        built = python("-m", "pip", "wheel", *offline, checkout, cwd=tmp_path)
        assert built.returncode == 0, built.stdout
        package = next(tmp_path.glob("regression_kit-*.whl"))
    else:
        commit_all(checkout)
        package = f"git+{checkout.as_uri()}"

    # A new environment that borrows this one's libraries, so that nothing is downloaded.
    home = tmp_path / "environment"
    venv.create(home, symlinks=sys.platform != "win32")
    paths = sysconfig.get_paths("venv", {"base": home, "platbase": home})
    Path(paths["purelib"], "libraries.pth").write_text(sysconfig.get_path("purelib"))
    executable = Path(paths["scripts"], "python")
    installed = python(
        "-m", "pip", "install", *offline, package, cwd=tmp_path, executable=executable
    )
    assert installed.returncode == 0, installed.stdout
    checkout.rename(tmp_path / "gone")

    for package in "helpers", "regression_kit":
        files = (file for file in (ROOT / package).rglob("*.*") if file.suffix != ".pyc")
        assert all(Path(paths["purelib"], file.relative_to(ROOT)).exists() for file in files)

    command, lessons = Path(paths["scripts"], "regression-kit"), tmp_path / "my lessons"
    subprocess.run([command, "start", lessons, "--no-open"], check=True)
    worked, blank = sorted(lessons.glob("*.ipynb")), sorted(lessons.glob("student/*.ipynb"))
    assert len(worked) == len(blank) == 5
    if source == "wheel":
        result = nbval(blank[1], lax=True, executable=executable)
        assert result.returncode == 0, result.stdout
    else:
        (elsewhere := tmp_path / "class").mkdir()
        subprocess.run([command, "handout", "hand-out"], cwd=elsewhere, check=True)
        use_a_hand_out(elsewhere / "hand-out")
