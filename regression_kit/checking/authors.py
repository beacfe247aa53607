"""Tell whose code is running: the kit's, a library's or the student's."""

import os
import site
import sysconfig
from functools import cache
from pathlib import Path
from types import FrameType
from typing import Literal

import numpy as np

from regression_kit.paths import PACKAGE

Author = Literal["kit", "library", "student"]

KIT = (f"{PACKAGE}{os.sep}", f"{PACKAGE.with_name('helpers')}{os.sep}")
LIBRARIES = (
    sysconfig.get_path("stdlib"),
    str(Path(np.__file__).parents[1]),
    site.getusersitepackages(),
    *(folder for folder in site.getsitepackages() if folder.endswith("-packages")),
)


@cache
def author(filename: str) -> Author:
    """Return whose code a file holds."""
    path = os.path.realpath(filename)
    if path.startswith(KIT):  # the checker's own code may run beneath a student's, unasked
        return "library" if Path(path).parent == Path(__file__).resolve().parent else "kit"
    in_library = path.startswith(tuple(map(os.path.realpath, LIBRARIES)))
    return "library" if in_library or filename.startswith("<frozen") else "student"


def author_of(frame: FrameType) -> Author:
    filename = frame.f_code.co_filename
    if filename[0] == "<" and author(frame.f_globals.get("__file__") or filename) != "student":
        return "library"  # generated for a module, as a dataclass's methods are
    return author(filename)
