import pytest

from helpers.cli import main
from tests.kit import ROOT, WORKED, on_a_full_disk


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
    assert "choose another folder" in capsys.readouterr().err


def test_a_full_disk_leaves_each_notebook_whole_or_absent(tmp_path):
    result = on_a_full_disk("helpers.cli", "start", tmp_path, "--no-open", cwd=ROOT)
    assert result.returncode == 1
    assert "Make room on the disk" in result.stdout
    assert main(["start", str(tmp_path), "--no-open"]) == 0
    files = [file for file in tmp_path.rglob("*") if file.is_file()]
    assert len(files) == 10
    for file in files:
        assert file.read_bytes() == (ROOT / "notebooks" / file.relative_to(tmp_path)).read_bytes()


@pytest.mark.parametrize(
    ("library", "extension", "warns"),
    [("7.7.1", "3.0.16", True), ("7.7.1", "1.1.11", False), ("8.1.9", "3.0.17", False)],
)
def test_widgets_that_jupyterlab_cannot_show(
    tmp_path, monkeypatch, capsys, library, extension, warns
):
    versions = {"ipywidgets": library, "jupyterlab_widgets": extension}
    monkeypatch.setattr("regression_kit.authoring.start.version", versions.get)
    main(["start", str(tmp_path), "--no-open"])
    assert ("--upgrade ipywidgets" in capsys.readouterr().out) == warns
