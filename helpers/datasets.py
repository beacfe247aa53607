"""Where the files that come with the kit are."""

from pathlib import Path

from regression_kit.paths import bundled


def data_path(name: str) -> Path:
    """Return the path of a data file that comes with the kit, such as "data.npy"."""
    folder = bundled("data")
    names = sorted(path.name for path in folder.iterdir() if path.suffix in (".csv", ".npy"))
    if name not in names:
        raise ValueError(
            f"The kit has no data file {name!r}. It has {', '.join(names)}. "
            f"For a file of your own, write {name!r} without data_path()."
        )
    return folder / name
