"""Open a user's file as a table, or say why it is not one."""

import os
from pathlib import Path

import numpy as np

from regression_kit.language import later, tr
from regression_kit.tables.columns import Column, Table
from regression_kit.tables.text import read_text
from regression_kit.tables.workbook import read_workbook

MAX_FILE_BYTES = 256 * 10**6
NOT_TABLES = {
    (b"\xd0\xcf\x11\xe0",): later(
        "It is an old .xls workbook, or one with a password. Save it as .xlsx or CSV."
    ),
    (b"version https://git-lfs",): later(
        "It is a Git LFS pointer, not the data. Download the file itself, or run git lfs pull."
    ),
    (b"<!doctype", b"<html", b"<?xml"): later(
        "It is a web page or XML, not a table. Download the raw file, or save the table as CSV."
    ),
    (b"\x1f\x8b",): later("It is compressed. Unpack it first."),
    (b"[{", b'{"', b"[[", b"{\n", b"[\n"): later("It looks like JSON. Save the table as CSV."),
}


class MissingFileError(FileNotFoundError, ValueError):
    """A file that is not there: bad input like any other, and what `open` would raise."""


def find_file(name: str | os.PathLike[str]) -> Path:
    path = Path(name).expanduser()
    if path.is_dir():
        raise ValueError(tr("{path} is a folder. Name a file in it.", path=path))
    if not path.is_file():
        raise MissingFileError(
            tr(
                "The file {path} was not found (the working folder is {folder}). Put it beside "
                "the notebook or give its full path. On Colab, upload it first: open the folder "
                "icon on the left and drag the file there.",
                path=path,
                folder=Path.cwd(),
            )
        )
    return path


def open_table(path: Path, sheet: int | str | None, encoding: str | None) -> Table:
    """Return the table in the file, going by its content and not by its name."""
    if (size := path.stat().st_size) > MAX_FILE_BYTES:
        raise ValueError(
            tr(
                "It is too large: {size:,.0f} MB, and the limit is {limit:.0f} MB. "
                "Save only the rows and columns that you need.",
                size=size / 1e6,
                limit=MAX_FILE_BYTES / 1e6,
            )
        )
    with path.open("rb") as file:
        start = file.read(64)
    for openings, cause in NOT_TABLES.items():
        if start.lstrip().lower().startswith(openings):
            raise ValueError(tr(cause))
    if start.startswith(b"PK\x03\x04"):
        return read_workbook(path, sheet)
    if sheet is not None:
        raise ValueError(tr("It is not a workbook, so it has no sheets. Leave out sheet=."))
    if start.startswith(b"\x93NUMPY") or (start and path.suffix == ".npy"):
        return _read_array(path)
    return read_text(path.read_bytes(), encoding)


def _read_array(path: Path) -> Table:
    """Return the table in a .npy file, whose longer axis is taken as the samples."""
    try:
        array = np.asarray(np.load(path, mmap_mode="r", allow_pickle=False))
    except (ValueError, EOFError):
        raise ValueError(
            tr(
                "It is damaged or holds pickled objects, and a pickle is never loaded. "
                "Save an array of floats with np.save."
            )
        ) from None
    names = array.dtype.names or ()
    parts = [array[name] for name in names]
    if array.ndim != (1 if names else 2) or not array.size or any(p.ndim > 1 for p in parts):
        raise ValueError(
            tr("It has shape {shape}. Save a 2-D array that holds both x and y.", shape=array.shape)
        )
    if not names and array.shape[0] == array.shape[1]:
        raise ValueError(
            tr(
                "It is square, so it is ambiguous whether its rows or its columns are the "
                "samples. Save it as CSV, one sample a row."
            )
        )
    columns = [
        Column(i, names[i : i + 1], part if part.dtype.kind in "biuf" else list(map(str, part)))
        for i, part in enumerate(parts or list(array.T if len(array) > len(array.T) else array))
    ]
    rows = range(len(columns[0].cells))
    return Table(columns, rows, place=later("row {line}, {column}: {problem}"))
