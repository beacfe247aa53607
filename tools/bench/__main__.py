"""python -m tools.bench [PART ...] prints the tables of docs/performance.md."""

import os
import platform
import sys
from importlib import import_module
from importlib.metadata import version

PARTS = ("accuracy", "memory", "linear", "kernel", "interface")

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"Unknown: {', '.join(unknown)}. The parts are {', '.join(PARTS)}.")
packages = ("numpy", "scipy", "matplotlib", "scikit-learn", "statsmodels", "himalaya")
print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
print(", ".join(f"{name} {version(name)}" for name in packages))
for part in sys.argv[1:] or PARTS:
    import_module(f"tools.bench.{part}").run()
