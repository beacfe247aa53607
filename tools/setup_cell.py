# @title Set-up: run this cell first
import importlib.util
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

REPOSITORY = ""


def find_kit() -> Path:
    """Return a folder with the kit's `helpers`: this checkout, an install, a zip or a clone."""

    def first_kit(folders: list[Path]) -> Path | None:
        files = [folder / "helpers" / "__init__.py" for folder in folders]
        ours = (f for f in files if f.is_file() and f.read_bytes().startswith(b'"""regression-kit'))
        return next((file.parents[1] for file in ours), None)

    here, spec = Path.cwd(), importlib.util.find_spec("helpers")
    installed = [Path(spec.origin).parents[1]] if spec and spec.origin else []
    if kit := first_kit([here, *here.parents, *installed, *map(Path, sys.path)]):
        return kit
    files = sorted(filter(Path.is_file, here.iterdir()), key=lambda file: -file.stat().st_mtime)
    for file in filter(zipfile.is_zipfile, files):
        with zipfile.ZipFile(file) as archive:
            if any(name.endswith("helpers/exercises/spec.py") for name in archive.namelist()):
                archive.extractall(folder := Path(tempfile.mkdtemp()))
                if kit := first_kit([folder, *folder.iterdir()]):
                    return kit
    problem = ""
    if REPOSITORY:
        clone = ["git", "clone", "-q", "--depth=1", "--", REPOSITORY, tempfile.mkdtemp()]
        problem = subprocess.run(clone, capture_output=True, text=True).stderr
        if kit := first_kit([Path(clone[-1])]):
            return kit
    raise RuntimeError(
        f"{problem}regression-kit was not found. Upload the zip of its repository (on GitHub: "
        "Code > Download ZIP) to this notebook's folder, and run this cell again. On Colab, use "
        "the folder icon on the left. Do not pip install `helpers`: that is someone else's package."
    )


def use_kit(kit: Path) -> None:
    if getattr(sys.modules.get("helpers"), "__file__", "") != str(kit / "helpers" / "__init__.py"):
        for name in [name for name in sys.modules if name.partition(".")[0] == "helpers"]:
            del sys.modules[name]
        sys.path.insert(0, str(kit))
    importlib.import_module("helpers.plots").use_style()


use_kit(find_kit().resolve())
print("regression-kit is ready.")
