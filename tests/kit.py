"""What the tests of whole notebooks share."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
WORKED = sorted((ROOT / "notebooks").glob("[0-9]*.ipynb"))


def python(*arguments, cwd, executable=sys.executable, **variables):
    """Run Python with no inherited route to the kit, and with stderr joined to stdout."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    return subprocess.run(
        [executable, *map(str, arguments)],
        cwd=cwd,
        env=environment | variables,
        text=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        timeout=600,
    )


def nbval(*notebooks, lax=False, **options):
    mode = "--nbval-lax" if lax else "--nbval"
    flags = ["-q", "-p", "no:cacheprovider", "--nbval-current-env", mode]
    return python("-m", "pytest", *flags, *notebooks, cwd=notebooks[0].parent, **options)


def commit_all(folder):
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "All"]):
        subprocess.run([*git, *step], cwd=folder, check=True)


def text_of(cell):
    """Return all that a cell printed or displayed as text."""
    outputs = cell.get("outputs", [])
    return "".join(out.get("text") or out.get("data", {}).get("text/plain", "") for out in outputs)
