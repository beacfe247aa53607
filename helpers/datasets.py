"""The data files: those that come with the kit, and each student's own."""

from pathlib import Path

from regression_kit import own_data as personal
from regression_kit.language import tr
from regression_kit.paths import bundled


def data_path(name: str) -> Path:
    """Return the path of a data file that comes with the kit, such as "data.npy"."""
    folder = bundled("data")
    names = sorted(path.name for path in folder.iterdir() if path.suffix in (".csv", ".npy"))
    if name not in names:
        raise ValueError(
            tr(
                "The kit has no data file {name!r}. It has {names}. "
                "For a file of your own, write {name!r} without data_path().",
                name=name,
                names=", ".join(names),
            )
        )
    return folder / name


def own_data(lesson: int, number: str | int) -> Path:
    """Return the path of a data file for a lesson's report, made from your student number.

    The same number always gives the same data. A blank number gives a practice file.
    """
    path = personal.write(lesson, number)
    if not personal.canonical(number):
        print(
            tr(
                "This is practice data. For your own, fill in STUDENT_NUMBER at the top "
                "of the notebook, run that cell, and then run this one again."
            )
        )
    return path
