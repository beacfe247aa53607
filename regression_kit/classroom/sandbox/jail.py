"""Confine files where Linux has no Landlock, as on Colab. It takes root.

A user id of its own would still let a child read every file that is open to all, as most are.
So the child is also shut in a folder that holds only Python's libraries and the kit.
"""

import ctypes
import os
import re
import shutil
import stat
import sys
import sysconfig
from contextlib import suppress
from importlib import import_module, metadata
from pathlib import Path

LIBRARIES = """numpy scipy matplotlib pandas scikit-learn seaborn statsmodels sympy tqdm ipython
    ipywidgets matplotlib-fontja charset-normalizer openpyxl wcwidth"""
# The jail has none of the system's shared libraries, so what needs one is loaded beforehand.
LINKED = ("bz2", "ctypes", "decimal", "hashlib", "lzma", "pyexpat", "sqlite3", "ssl", "uuid")
SHARED = (
    "libstdc++.so.6",
    "libgcc_s.so.1",
    "libz.so.1",
    "libpthread.so.0",
    "librt.so.1",
    "libdl.so.2",
)
LEFT_OUT = shutil.ignore_patterns("test", "tests", "site-packages", "dist-packages", "notebooks")
FIRST_USER = 40_000  # far from people's ids, and within what a container is given


class Jail:
    def __init__(self, root: Path, kit: list[Path]) -> None:
        for name in LINKED:
            with suppress(ImportError):
                import_module(name)
        for name in SHARED:
            with suppress(OSError):
                ctypes.CDLL(name)
        standard = [Path(sysconfig.get_path("stdlib"))]
        standard += [Path(folder) for folder in sys.path if folder.endswith("lib-dynload")]
        self.root, self.homes = root, root / "children"
        self.contents = [*standard, *kit, *_libraries()]
        mask = os.umask(0o022)
        self.homes.mkdir(parents=True)
        self.homes.chmod(0o711)
        for source in self.contents:
            real, named = (root / path.relative_to("/") for path in (source.resolve(), source))
            _mirror(source, real)
            if source.exists() and not os.path.lexists(named):  # libraries use both names
                named.parent.mkdir(parents=True, exist_ok=True)
                named.symlink_to(os.path.relpath(real, named.parent.resolve()))
        (root / "dev").mkdir(exist_ok=True)
        with suppress(OSError):  # a container may forbid it, and few answers need it
            os.mknod(root / "dev/null", stat.S_IFCHR, os.stat(os.devnull).st_rdev)
            (root / "dev/null").chmod(0o666)
        os.umask(mask)

    def enter(self, home: Path) -> None:
        user = FIRST_USER + int(home.name) % 20_000
        os.chown(home, user, user)
        os.chroot(self.root)
        os.chdir("/" / home.relative_to(self.root))
        os.setgroups([])
        os.setgid(user)
        os.setuid(user)


def _libraries() -> set[Path]:
    """Return the top files and folders of the LIBRARIES that are installed, and of their needs."""
    waiting, seen, found = LIBRARIES.split(), set(), set()
    while waiting:
        if (name := waiting.pop().lower()) in seen:
            continue
        seen.add(name)
        with suppress(metadata.PackageNotFoundError):
            package = metadata.distribution(name)
            lines = (package.read_text("RECORD") or "").splitlines()
            tops = {re.split("[/,]", line)[0] for line in lines} - {"", "..", "__pycache__"}
            found |= {Path(str(package.locate_file(top))) for top in tops}
            needs = (need for need in package.requires or () if "extra" not in need)
            waiting += [re.split(r"[^\w.-]", need)[0] for need in needs]
    return found


def _mirror(source: Path, target: Path) -> None:
    if source.is_dir():
        target.mkdir(parents=True, exist_ok=True)
        names = os.listdir(source)
        for name in set(names) - LEFT_OUT(source, names):
            _mirror(source / name, target / name)
    elif source.is_file() and not target.exists():
        target.parent.mkdir(parents=True, exist_ok=True)
        status = source.stat()
        if status.st_mode & 0o006 == 0o004:  # others may read it, and not write it
            with suppress(OSError):
                return os.link(source.resolve(), target)
        shutil.copyfile(source, target)
        os.utime(target, ns=(status.st_atime_ns, status.st_mtime_ns))  # keeps its .pyc valid
