"""The `mark` command. It loads nothing heavy until it runs."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from regression_kit.language import LANGUAGES, set_language, tr


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("path", metavar="PATH", type=_path, help=tr("a notebook, a folder or a zip"))
    add("--out", metavar="DIR", type=_path, required=True, help=tr("the folder for the results"))
    add("--lang", choices=LANGUAGES, help=tr("the language of the results"))


def run(options: argparse.Namespace, preload: Sequence[str] = ()) -> int:
    """Mark, and return the exit status. `preload` names the modules that students import."""
    if options.lang:
        set_language(options.lang)
    print(tr("Marking is not available yet."), file=sys.stderr)
    return 2


def _path(text: str) -> Path:
    return Path(text).expanduser()
