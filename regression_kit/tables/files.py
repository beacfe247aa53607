"""Open a user's file as a table, or say why it is not one."""

import os
from pathlib import Path

import numpy as np

from regression_kit.solvers.inputs import Array
from regression_kit.tables.choosing import Column
from regression_kit.tables.text import TextTable

MAX_FILE_BYTES = 256 * 10**6


class ArrayTable:
    """A .npy file. Its longer axis is taken as the samples."""

    def __init__(self, path: Path) -> None:
        self.name, self.notes = path.name, list[str]()
        try:
            array = np.load(path, mmap_mode="r", allow_pickle=False)
        except (ValueError, EOFError) as error:
            raise ValueError(
                f"{path.name} is damaged, or holds pickled Python objects, which are never loaded "
                f"({error}). Save an array of floats with np.save."
            ) from None
        names = array.dtype.names or ()
        if array.ndim != (1 if names else 2) or not array.size:
            raise ValueError(
                f"{path.name} has shape {array.shape}. Save a 2-D array that holds both x and y."
            )
        if not names and array.shape[0] == array.shape[1]:
            raise ValueError(
                f"{path.name} is square, {array.shape}, so it is ambiguous whether its rows or "
                "its columns are the samples. Save it as CSV, one sample a row."
            )
        self.values = [array[name] for name in names] or list(min(array, array.T, key=len))
        self.columns = [
            Column(i, names[i : i + 1], "numbers" if values.dtype.kind in "biuf" else "text")
            for i, values in enumerate(self.values)
        ]

    def read(self, wanted: list[Column], allow_gaps: bool) -> Array:
        """Return the wanted columns, with NaN for each gap."""
        for column in wanted:
            if column.holds != "numbers":
                raise ValueError(f"{self.name}, {column}, does not hold real numbers.")
        values = np.stack([self.values[c.position] for c in wanted], axis=1, dtype=float)
        bad = np.isinf(values) if allow_gaps else ~np.isfinite(values)
        if bad.any():
            row, place = np.argwhere(bad)[0]
            problem = "is infinite." if np.isinf(values[row, place]) else TextTable.GAP
            raise ValueError(f"{self.name}, row {row}, {wanted[place]}: the value {problem}")
        return values


def open_table(name: str | os.PathLike[str]) -> ArrayTable | TextTable:
    """Return the table in the file."""
    path = Path(name).expanduser()
    if path.is_dir():
        raise ValueError(f"{path} is a folder. Name a file in it.")
    if not path.is_file():
        raise MissingFileError(
            f"The file {path} was not found (the working folder is {Path.cwd()}). Put it beside "
            "the notebook or give its full path. On Colab, upload it first: open the folder icon "
            "on the left and drag the file there."
        )
    size = path.stat().st_size
    if size > MAX_FILE_BYTES:
        raise ValueError(
            f"{path.name} is too large: {size / 1e6:,.0f} MB, and the limit is "
            f"{MAX_FILE_BYTES / 1e6:.0f} MB. Save only the rows and columns that you need."
        )
    with path.open("rb") as file:
        start = file.read(6)
    if not start:
        raise ValueError(f"{path.name} is empty. Save or upload it again.")
    if start.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise ValueError(
            f"{path.name} is an Excel or other workbook, or a zip archive. "
            "Save the sheet as CSV (File > Save As), or one array with np.save."
        )
    if start == b"\x93NUMPY":
        return ArrayTable(path)
    if path.suffix == ".npy":
        raise ValueError(f"{path.name} was not written by np.save, and a pickle is never loaded.")
    return TextTable(path)


class MissingFileError(FileNotFoundError, ValueError):
    """A file that is not there: bad input like any other, and what `open` would raise."""
