# @title Set-up: run this cell first
import importlib.util
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from contextlib import suppress
from pathlib import Path

REPOSITORY = ""
LANGUAGE = "en"


def find_kit() -> Path:
    """Return the kit's folder: this checkout, an install, an unpacked zip, a zip or a clone."""

    def first_kit(folders: list[Path]) -> Path | None:
        for folder in folders:
            with suppress(OSError):
                start = (folder / "helpers" / "__init__.py").read_bytes()
                if start.startswith(b'"""regression-kit') and (folder / "regression_kit").is_dir():
                    return folder
        return None

    here, spec = Path.cwd(), importlib.util.find_spec("helpers")
    installed = [Path(spec.origin).parents[1]] if spec and spec.origin else []
    if kit := first_kit([here, *here.parents, *installed, *map(Path, sys.path)]):
        return kit
    if kit := first_kit(sorted([*here.glob("*/"), *here.glob("regression*/*/")])):
        return kit
    for file in sorted(filter(os.path.isfile, here.iterdir()), key=os.path.getmtime, reverse=True):
        with suppress(zipfile.BadZipFile, PermissionError), zipfile.ZipFile(file) as archive:
            if any(name.endswith("regression_kit/__init__.py") for name in archive.namelist()):
                archive.extractall(folder := Path(tempfile.mkdtemp()))
                if kit := first_kit([folder, *folder.iterdir()]):
                    return kit
    if REPOSITORY and shutil.which("git"):
        clone = ["git", "clone", "-q", "--depth=1", "--", REPOSITORY, tempfile.mkdtemp()]
        quietly = os.environ | {"GIT_TERMINAL_PROMPT": "0"}
        print(subprocess.run(clone, env=quietly, capture_output=True, text=True).stderr, end="")
        if kit := first_kit([Path(clone[-1])]):
            return kit
    raise RuntimeError(
        "regression-kit was not found. Upload the zip of the kit to this notebook's folder, wait "
        "for the upload to end, and run this cell again. On Colab, use the folder icon on the "
        "left. The zip comes from your teacher, or from GitHub (Code > Download ZIP). "
        "Do not pip install `helpers`: that is someone else's package."
    )


def use_kit(kit: Path) -> None:
    homes = {name: str(kit / name / "__init__.py") for name in ("helpers", "regression_kit")}
    if any(getattr(sys.modules.get(name), "__file__", "") != homes[name] for name in homes):
        for name in [name for name in sys.modules if name.partition(".")[0] in homes]:
            del sys.modules[name]
        sys.path.insert(0, str(kit))
    importlib.import_module("regression_kit.language").set_language(LANGUAGE)
    if LANGUAGE == "ja" and not importlib.util.find_spec("matplotlib_fontja"):
        # Colab has no Japanese font. This adds one, and changes no other package.
        font = ["install", "--quiet", "--no-deps", "--retries=1", "matplotlib_fontja"]
        subprocess.run([sys.executable, "-m", "pip", *font], capture_output=True)
    importlib.import_module("helpers.plots").use_style()


use_kit(find_kit().resolve())
print("regression-kit is ready.")
