import io
import os
import unicodedata
import zipfile
from contextlib import ExitStack

import pytest

from regression_kit.classroom import files
from regression_kit.classroom.files import File, UnusableError, handed_in, opened


def zipped(entries, method=zipfile.ZIP_DEFLATED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", method) as archive:
        for name, data in entries.items():
            archive.writestr(name, data)
    return content.getvalue()


def read(path):
    found = {}
    with ExitStack() as stack:
        for entry in handed_in(path, stack):
            for file in opened(entry) if isinstance(entry, File) else ():
                try:
                    found[file.name] = file.read()
                except UnusableError as error:
                    found[file.name] = error.key
    return found


@pytest.fixture
def archive(tmp_path):
    return tmp_path / "class.zip"


@pytest.mark.parametrize(
    "raw",
    [
        "表ソ ガク/課題.ipynb".encode("cp932"),
        unicodedata.normalize("NFD", "表ソ ガク/課題.ipynb").encode(),
    ],
)
def test_names_from_japanese_windows_and_a_mac(archive, raw):
    content = zipped({"x" * len(raw): b"1", "__MACOSX/._a": b"", "a/.DS_Store": b""})
    archive.write_bytes(content.replace(b"x" * len(raw), raw))
    assert read(archive) == {"表ソ ガク/課題.ipynb": b"1"}


def test_names_that_climb_out_write_nothing(archive, tmp_path):
    archive.write_bytes(zipped({"../up.ipynb": b"1", f"{tmp_path}/absolute.ipynb": b"2"}))
    assert sorted(read(archive).values()) == [b"1", b"2"]
    assert list(tmp_path.iterdir()) == [archive] and not (tmp_path.parent / "up.ipynb").exists()


def test_a_zip_past_the_limit_is_refused(archive, monkeypatch):
    monkeypatch.setattr(files, "CLASS_BYTES", 1000)
    archive.write_bytes(zipped({"a": bytes(600), "b": bytes(600)}))
    with pytest.raises(ValueError, match="unpacks to more than"):
        read(archive)


def test_one_students_bad_file_costs_only_that_file(archive, monkeypatch):
    monkeypatch.setattr(files, "FILE_BYTES", 1000)
    monkeypatch.setattr(files, "OWN_ZIP_BYTES", 1000)
    entries = {"big": bytes(2000), "bomb.zip": zipped({"a": bytes(2000)}), "cut.zip": b"PK"}
    entries |= {"own.zip": zipped({"a": b"1"}), "odd.zip": zipped({"a": b"1"}, zipfile.ZIP_BZIP2)}
    archive.write_bytes(zipped(entries))
    assert read(archive) == {
        "big": "too-large",
        "bomb.zip": "too-large",
        "cut.zip": "damaged",
        "odd.zip/a": "damaged",
        "own.zip/a": b"1",
    }


def test_a_size_that_lies_is_not_believed(archive):
    size, lie = (123456).to_bytes(4, "little"), (10).to_bytes(4, "little")
    archive.write_bytes(zipped({"a": bytes(123456)}).replace(size, lie))
    assert read(archive) == {"a": "damaged"}


def test_links_and_pipes_are_not_followed(tmp_path):
    (tmp_path / "own").write_bytes(b"1")
    (tmp_path / "link").symlink_to(tmp_path / "own")
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / ".ipynb_checkpoints").mkdir()
    (tmp_path / ".ipynb_checkpoints" / "own").write_bytes(b"0")
    assert read(tmp_path) == {"link": "link", "own": b"1", "pipe": "damaged"}


@pytest.mark.parametrize(("name", "words"), [("absent", "no file"), ("", "no submissions")])
def test_nothing_to_mark_is_an_error(tmp_path, name, words):
    with pytest.raises(ValueError, match=words):
        read(tmp_path / name)


def test_zips_inside_a_students_zip_are_opened_and_share_its_limits(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "OWN_ZIP_BYTES", 15_000)
    inner = zipped({"a.ipynb": b"a" * 10_000})
    (tmp_path / "ann.zip").write_bytes(zipped({"1.zip": inner, "2.zip": inner}))
    assert read(tmp_path) == {"ann.zip/1.zip/a.ipynb": b"a" * 10_000, "ann.zip/2.zip": "too-large"}
