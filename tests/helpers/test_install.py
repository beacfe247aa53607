"""The installed package and its command."""

import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from helpers.cli import main
from tests.kit import WORKED, commit_all, nbval, python


def test_start_never_overwrites(tmp_path, capsys):
    mine = tmp_path / "student" / WORKED[0].name
    mine.parent.mkdir()
    mine.write_text("my work")
    assert main(["start", str(tmp_path), "--no-open"]) == 0
    assert mine.read_text() == "my work"
    assert len(list(tmp_path.glob("**/*.ipynb"))) == 10
    assert "copied 9 notebooks, and left 1" in capsys.readouterr().out
    with pytest.raises(SystemExit):
        main(["start", str(mine), "--no-open"])
    assert "Choose another folder" in capsys.readouterr().err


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

    lessons = tmp_path / "my lessons"
    subprocess.run(
        [Path(paths["scripts"], "regression-kit"), "start", lessons, "--no-open"], check=True
    )
    worked, blank = sorted(lessons.glob("*.ipynb")), sorted(lessons.glob("student/*.ipynb"))
    assert len(worked) == len(blank) == 5
    for notebooks, lax in (
        (worked if source == "wheel" else worked[1:2], False),
        (blank[:1], True),
    ):
        result = nbval(*notebooks, lax=lax, executable=executable)
        assert result.returncode == 0, result.stdout
