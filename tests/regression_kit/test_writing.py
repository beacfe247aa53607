import pytest

from regression_kit.writing import write_together, write_whole


def test_text_is_utf8_with_its_own_line_ends(tmp_path):
    write_whole(tmp_path / "new" / "a.csv", "点\r\n1\n")
    assert (tmp_path / "new" / "a.csv").read_bytes() == "点\r\n1\n".encode()


def test_a_link_and_a_private_mode_survive(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(mode=0o600)
    link.symlink_to(real)
    write_whole(link, b"new")
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (
        True,
        "new",
        0o600,
    )


def test_one_failure_changes_no_file(tmp_path):
    (first := tmp_path / "first").write_text("old")
    with pytest.raises(OSError):
        write_together({first: "new", first / "not a folder": "new"})
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
