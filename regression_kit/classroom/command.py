"""The `mark` command. It loads nothing heavy until it runs."""

import argparse
import math
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from regression_kit.language import LANGUAGES, tr


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("path", metavar="PATH", type=_path, help=tr("a notebook, a folder or a zip"))
    add("--out", metavar="DIR", type=_path, required=True, help=tr("the folder for the results"))
    add("--lang", choices=LANGUAGES, help=tr("the language of the results"))
    add("--roster", metavar="FILE", type=_path, help=tr("your Moodle, Canvas or manaba sheet"))
    add("--column", metavar="NAME", help=tr("the roster's column for the marks"))
    add(
        "--lesson",
        metavar="N",
        type=int,
        action="append",
        default=[],
        help=tr("count only this lesson; may be repeated"),
    )
    add("--lessons", metavar="DIR", type=_path, help=tr("the folder of your own worked lessons"))
    add(
        "--exercises",
        metavar="FILE",
        type=_path,
        action="append",
        default=[],
        help=tr("a Python file that declares your own exercises; may be repeated"),
    )
    add("--points", metavar="N", type=_positive, default=1, help=tr("what one exercise is worth"))
    add("--out-of", metavar="N", type=_positive, help=tr("scale the totals to this maximum"))
    add("--strict", action="store_true", help=tr("exit with status 1 if any work is unfinished"))
    add("--jobs", metavar="N", type=_whole, help=tr("how many notebooks to mark at once"))
    add("--seed", metavar="N", type=_whole, help=tr("the seed of the inputs; by default a secret"))
    add("--unconfined", action="store_true", help=tr("run students' code with all your rights"))


def run(options: argparse.Namespace, preload: Sequence[str] = ()) -> int:
    """Mark, and return the exit status. `preload` names the modules that students import."""
    try:
        _require_packages(confined=not options.unconfined)
        from regression_kit.classroom.marking import mark

        is_finished = mark(options, preload)
    except (ValueError, OSError) as error:
        print(error, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print(tr("Marking was stopped."), file=sys.stderr)
        return 130
    return 1 if options.strict and not is_finished else 0


def _require_packages(confined: bool) -> None:
    needed = ["jinja2", "latex2mathml", "mistune", "openpyxl", "psutil", "tqdm"]
    needed += ["nono_py"] * (confined and sys.platform != "win32")
    needed += ["pyseccomp"] * (confined and sys.platform == "linux")
    if missing := [name for name in needed if not find_spec(name)]:
        message = tr(
            "Marking needs the extra regression-kit[mark], and {names} is missing. "
            'In the folder of the kit, run: pip install ".[mark]"',
            names=", ".join(missing),
        )
        raise ValueError(message)


def _positive(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) < math.inf:
            return float(text)
    raise argparse.ArgumentTypeError(tr("Give a number above 0."))


def _whole(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(tr("Give a whole number."))
    return int(text)


def _path(text: str) -> Path:
    return Path(text).expanduser()
