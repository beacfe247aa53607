"""The files that a class handed in, from a notebook, a folder or a zip.

Nothing is unpacked to disk. A name in a zip is only ever a label, so `../` in one does no harm.
"""

import io
import os
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from regression_kit.language import tr

MEGABYTE = 2**20
FILE_BYTES = 30 * MEGABYTE
CLASS_BYTES = 8192 * MEGABYTE
CLASS_FILES = 50_000
OWN_ZIP_BYTES = 200 * MEGABYTE  # a zip inside the class's zip, which a student made
OWN_ZIP_FILES = 500
MANABA_LIST = "reportlist.xlsx"
UTF8_NAMES = 0x800
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError, ValueError)


class UnusableError(ValueError):
    """A file that cannot be marked. `key` says why, in a word that is never translated."""

    def __init__(self, key: str, message: str) -> None:
        super().__init__(message)
        self.key = key


@dataclass(frozen=True, slots=True)
class File:
    """`name` is its path inside the folder or zip. `read` may raise UnusableError."""

    name: str
    read: Callable[[], bytes]


@dataclass(frozen=True, slots=True)
class Ignored:
    """A file or folder that some program left, and that no student handed in."""

    name: str


def handed_in(path: Path, stack: ExitStack, skip: Iterable[Path] = ()) -> list[File | Ignored]:
    """List what the path holds, but for `skip`. Its zips stay open until the stack closes."""
    if not path.exists():
        raise ValueError(tr("There is no file or folder {path}. Check its name.", path=path))
    if path.is_dir():
        found = list(_folder(path, {place.resolve() for place in skip}, stack))
    elif _is_zip(path.name):
        found = list(_class_zip(path, "", stack))
    else:
        found = [File(_tidy(path.name), partial(_read_file, path.resolve()))]
    if len(found) > CLASS_FILES:
        raise _too_much(path.name, CLASS_FILES, CLASS_BYTES)
    if not any(isinstance(entry, File) for entry in found):
        raise ValueError(tr("{path} holds no submissions. Check its name.", path=path))
    return sorted(found, key=lambda entry: entry.name)


def opened(file: File) -> Iterator[File]:
    """Yield the file, or what it holds if it is a zip that a student made.

    The zips inside that one are opened too. They all share its limits.
    """
    files, size = 0, 0
    waiting = [file]
    while waiting:
        file = waiting.pop()
        if not _is_zip(file.name):
            yield file
            continue
        try:
            archive = _archive(io.BytesIO(file.read()), file.name, OWN_ZIP_FILES, OWN_ZIP_BYTES)
            files += len(archive.infolist())
            size += sum(entry.file_size for entry in archive.infolist())
            if files > OWN_ZIP_FILES or size > OWN_ZIP_BYTES:
                raise _too_much(file.name, OWN_ZIP_FILES, OWN_ZIP_BYTES)
        except UnusableError as error:
            yield File(file.name, partial(_refuse, error.key, str(error)))
            continue
        inside = [entry for entry in _entries(archive, f"{file.name}/") if isinstance(entry, File)]
        waiting += reversed(inside)
        if not inside:
            yield File(file.name, bytes)


def _folder(top: Path, skip: set[Path], stack: ExitStack) -> Iterator[File | Ignored]:
    def visit(folder: Path) -> Iterator[File | Ignored]:
        for path in sorted(folder.iterdir()):
            name = _tidy(path.relative_to(top).as_posix())
            if path.is_symlink():
                message = tr("This is a link to another file, and links are not followed.")
                yield File(name, partial(_refuse, "link", message))
            elif _is_litter(path.name) or path.resolve() in skip:
                yield Ignored(name)
            elif path.is_dir():
                yield from visit(path)
            elif _is_zip(name) and folder == top and path.is_file() and _is_download(path):
                yield from _class_zip(path, f"{name}/", stack)
            else:
                yield File(name, partial(_read_file, path))

    return visit(top)


def _is_download(path: Path) -> bool:
    """Whether a zip holds more than one student would hand in."""
    with suppress(UnusableError), _archive(path, path.name, CLASS_FILES, CLASS_BYTES) as archive:
        return len(archive.infolist()) > 20 or path.stat().st_size > FILE_BYTES
    return False


def _class_zip(path: Path, prefix: str, stack: ExitStack) -> Iterator[File | Ignored]:
    archive = stack.enter_context(_archive(path, path.name, CLASS_FILES, CLASS_BYTES))
    return _entries(archive, prefix)


def _archive(source: Path | IO[bytes], name: str, files: int, size: int) -> zipfile.ZipFile:
    try:
        archive = zipfile.ZipFile(source)
    except ZIP_ERRORS as error:
        message = tr("{name} is not a whole zip file. Download it again.", name=name)
        raise UnusableError("damaged", message) from error
    entries = archive.infolist()
    if len(entries) > files or sum(entry.file_size for entry in entries) > size:
        archive.close()
        raise _too_much(name, files, size)
    return archive


def _entries(archive: zipfile.ZipFile, prefix: str) -> Iterator[File | Ignored]:
    for entry in archive.infolist():
        name = _tidy(_decoded_name(entry)).replace("\\", "/")
        if name.endswith("/"):
            continue
        if any(map(_is_litter, name.split("/"))):
            yield Ignored(prefix + name)
        else:
            yield File(prefix + name, partial(_read_entry, archive, entry))


def _decoded_name(entry: zipfile.ZipInfo) -> str:
    """A Mac writes UTF-8 without saying so, and Japanese Windows writes cp932."""
    if not entry.flag_bits & UTF8_NAMES:
        for encoding in ("utf-8", "cp932"):
            with suppress(UnicodeError):
                return entry.orig_filename.encode("cp437").decode(encoding)
    return entry.orig_filename


def _tidy(name: str) -> str:
    with suppress(UnicodeError):  # a cp932 name that was unpacked on Linux
        if not name.isprintable() and name.encode(errors="ignore") != os.fsencode(name):
            name = os.fsencode(name).decode("cp932")
    name = unicodedata.normalize("NFC", name.encode(errors="replace").decode())
    return "".join("?" if unicodedata.category(letter) == "Cc" else letter for letter in name)


def _is_zip(name: str) -> bool:
    return PurePosixPath(name).suffix.lower() == ".zip"


def _is_litter(name: str) -> bool:
    hidden = name.startswith(".") and name not in (".", "..") and not name.endswith(".ipynb")
    litter = ("__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini", MANABA_LIST)
    return hidden or name in litter or name.startswith("._")


def _read_file(path: Path) -> bytes:
    try:
        if not path.is_file():
            raise OSError  # a pipe or a device, which might never end
        _require_small(path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        raise UnusableError("damaged", tr("This file cannot be read.")) from error


def _read_entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    _require_small(entry.file_size)
    try:
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise NotImplementedError  # zipfile cannot bound what the other methods unpack to
        with archive.open(entry) as stream:
            return stream.read(FILE_BYTES)
    except ZIP_ERRORS as error:
        message = tr("This file is damaged, has a password or is packed in an unusual way.")
        raise UnusableError("damaged", message) from error


def _require_small(size: int) -> None:
    if size > FILE_BYTES:
        message = tr(
            "This file is larger than {limit} MB. Clear its outputs and hand it in again.",
            limit=FILE_BYTES // MEGABYTE,
        )
        raise UnusableError("too-large", message)


def _too_much(name: str, files: int, size: int) -> UnusableError:
    message = tr(
        "{name} holds more than {files:,} files or unpacks to more than {size:,} MB. "
        "Divide it into smaller parts.",
        name=name,
        files=files,
        size=size // MEGABYTE,
    )
    return UnusableError("too-large", message)


def _refuse(key: str, message: str) -> bytes:
    raise UnusableError(key, message)
