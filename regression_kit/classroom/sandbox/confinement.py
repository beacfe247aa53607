"""Take from this process, for good, all that an answer to an exercise does not need."""

import ctypes
import os
import resource
import signal
import site
import sys
import sysconfig
from pathlib import Path
from typing import Literal

import nono_py
import psutil

from regression_kit.classroom.sandbox.jail import Jail
from regression_kit.classroom.sandbox.limits import Limits
from regression_kit.paths import PACKAGE, bundled

Method = Literal["landlock", "seatbelt", "jail", "none"]
SYSTEM = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/share/zoneinfo", "/System/Library")
HOMEBREW = ("/opt/homebrew/Cellar", "/usr/local/Cellar")
PR_SET_PDEATHSIG = 1


class Confinement:
    """It is made once, in the nursery. Each child then enters it."""

    def __init__(self, place: Path, packages: list[Path]) -> None:
        """`place` is a private folder. `packages` are the kit's own, which a child may read."""
        kit = [PACKAGE, bundled("data"), *packages]
        self.method: Method = "none"
        self.homes = place
        self.readable = _existing([*kit, *python_folders(), *SYSTEM, *HOMEBREW])
        if sys.platform == "linux":
            from regression_kit.classroom.sandbox.system_calls import Filter

            self._filter, self._prctl = Filter(), ctypes.CDLL(None).prctl
        if nono_py.is_supported():
            self.method = "landlock" if sys.platform == "linux" else "seatbelt"
        elif sys.platform == "linux" and os.geteuid() == 0:
            self.method, self._jail = "jail", Jail(place / "jail", kit)
            self.homes, self.readable = self._jail.homes, self._jail.contents

    def enter(self, home: Path, limits: Limits) -> None:
        """Confine this process. It can write only in `home`, which becomes its folder."""
        _limit(limits)
        os.chdir(home)
        if self.method == "jail":
            self._jail.enter(home)
        elif self.method != "none":
            allowed = nono_py.CapabilitySet()
            for folder in self.readable:
                allowed.allow_path(str(folder), nono_py.AccessMode.READ)
            allowed.allow_path(str(home), nono_py.AccessMode.READ_WRITE)
            allowed.allow_file(os.devnull, nono_py.AccessMode.READ_WRITE)
            allowed.allow_file("/dev/urandom", nono_py.AccessMode.READ)
            if self.method == "seatbelt":  # on Linux the filter below refuses every socket
                allowed.block_network()
                resource.setrlimit(resource.RLIMIT_NPROC, (1, 1))
            nono_py.apply(allowed)
        if sys.platform == "linux":
            self._prctl(PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)  # die with the nursery
            self._filter.load()


def python_folders() -> list[Path]:
    """Return where Python's libraries are. The working folder and PYTHONPATH are not among them."""
    packages = [folder for folder in sys.path if folder.endswith("-packages")]
    shared = [Path(prefix, "lib") for prefix in (sys.prefix, sys.base_prefix)]
    return _existing([sysconfig.get_path("stdlib"), site.getusersitepackages(), *packages, *shared])


def _existing(folders: list[Path | str]) -> list[Path]:
    return [folder for folder in dict.fromkeys(map(Path, folders)) if folder.is_dir()]


def _limit(limits: Limits) -> None:
    wanted = {
        resource.RLIMIT_CORE: 0,
        resource.RLIMIT_FSIZE: limits.disk,
        resource.RLIMIT_NOFILE: limits.open_files,
    }
    if sys.platform == "linux":  # macOS has no such limit: there the marker watches the memory
        wanted[resource.RLIMIT_AS] = psutil.Process().memory_info().vms + limits.memory
    for kind, limit in wanted.items():
        hard = resource.getrlimit(kind)[1]
        resource.setrlimit(kind, (limit if hard < 0 else min(limit, hard),) * 2)
