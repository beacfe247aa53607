"""What the tests of whole notebooks share."""

import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from functools import cache

from regression_kit.authoring.editions import read
from regression_kit.paths import LESSONS
from tests.shell import ROOT, run_cells

WORKED = sorted((ROOT / "notebooks").glob(LESSONS))
EDITIONS = [*WORKED, *sorted((ROOT / "notebooks" / "ja").glob(LESSONS))]  # worked, in each language


@dataclass(frozen=True)
class Cell:
    source: str
    text: str  # all that it printed or displayed as text
    error: str = ""  # its traceback, and anything else that it sent to stderr


@dataclass(frozen=True)
class Run:
    """The code cells of a notebook that has been run."""

    cells: tuple[Cell, ...]

    @property
    def text(self):
        return "".join(cell.text for cell in self.cells)

    @property
    def errors(self):
        return [f"{cell.source}\n{cell.error}" for cell in self.cells if cell.error]

    def after(self, words):
        """Return the text of the first cell whose source holds the words."""
        return next(cell.text for cell in self.cells if words in cell.source)


def student(path):
    return path.parent / "student" / path.name


def code_cells(book):
    return [cell for cell in book.cells if cell.cell_type == "code"]


def sources_of(path):
    return [cell.source for cell in code_cells(read(path))]


def exercises_in(path):
    """Return the names of the functions that a worked notebook leaves to the student."""
    return [re.match(r"def (\w+)", s)[1] for s in sources_of(path) if "# BEGIN SOLUTION" in s]


def text_of(cell):
    """Return all that a saved cell printed or displayed as text."""
    texts = (
        out.get("text") or out.data.get("text/plain", "") + "\n" for out in cell.get("outputs", [])
    )
    return "".join(texts)


@cache
def stored(lesson):
    """Return a worked lesson's stored outputs. They cost nothing, and nbval holds them true."""
    return Run(tuple(Cell(c.source, text_of(c)) for c in code_cells(read(WORKED[lesson - 1]))))


def run(sources, folder=ROOT / "notebooks", **options):
    """Run cells in a fresh IPython, carrying on after an error. See `run_cells` for the options."""
    results, _ = run_cells(sources, folder, **options)
    return Run(tuple(Cell(s, *result) for s, result in zip(sources, results, strict=False)))


def run_lesson(lesson, *, blank=False, data=None, replace=None, through=None, then=(), **options):
    """Run a lesson: the worked edition, or with `blank` the student's.

    `data` is a file to use in place of the bundled one, and `replace` maps text in the cells to
    other text. The run ends with the first cell that holds the words `through`, if they are given,
    and then runs the sources in `then`.
    """
    sources = sources_of(student(WORKED[lesson - 1]) if blank else WORKED[lesson - 1])
    changes = dict(replace or {})
    if data:
        changes[re.search(r'data_path\(".+?"\)', "\n".join(sources))[0]] = repr(str(data))
    if through:
        sources = sources[: 1 + next(i for i, source in enumerate(sources) if through in source)]
    for old, new in changes.items():
        place = next(i for i, source in enumerate(sources) if old in source)
        sources[place] = sources[place].replace(old, new, 1)
    return run([*sources, *then], **options)


@cache
def blank_run(lesson):
    """Return the run of an untouched student notebook, which all tests share."""
    return run_lesson(lesson, blank=True)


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
    """Run notebooks in a real kernel, until the first failure."""
    mode = "--nbval-lax" if lax else "--nbval"
    flags = ["-qx", "-p", "no:cacheprovider", "--nbval-current-env", mode]
    return python("-m", "pytest", *flags, *notebooks, cwd=notebooks[0].parent, **options)


def copy_of_the_repository(target):
    ignored = shutil.ignore_patterns(".*", "__pycache__", "work", "build", "*.egg-info", "tests")
    return shutil.copytree(ROOT, target, ignore=ignored)


def commit_all(folder):
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "All"]):
        subprocess.run([*git, *step], cwd=folder, check=True)


def on_a_full_disk(module, *arguments, cwd):
    """Run a module where no file can pass 200 kB: a student notebook fits, a worked one not."""
    limit = "import resource, runpy; resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))"
    script = f"{limit}; runpy.run_module({module!r}, run_name='__main__')"
    return python("-c", script, *arguments, cwd=cwd)


def use_a_hand_out(folder):
    """Run a handed-out lesson as a student would, and use up the hints to ask for a solution."""
    ask = 'from helpers import hint, solution\nfor _ in range(9):\n    hint("gradient")'
    sources = [*sources_of(folder / WORKED[1].name), ask, 'solution("gradient")']
    done = run([*sources, "print(sys.path[0])"], folder, TMPDIR=str(folder.parent))
    assert not done.errors, done.errors[0]
    assert "T = 26.51 − 5.84 h" in done.text
    assert done.cells[-1].text.startswith(str(folder.parent))
    assert done.cells[-2].text.strip()
    assert "def gradient" not in done.cells[-2].text
