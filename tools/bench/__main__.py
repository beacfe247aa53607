"""python -m tools.bench [PART ...] prints the Results section of docs/performance.md."""

import os
import platform
import re
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

from tools import ROOT

PARTS = ("accuracy", "linear", "kernel", "interface", "checks", "files", "memory", "marking")

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"Unknown: {', '.join(unknown)}. The parts are {', '.join(PARTS)}.")
packages = ("numpy", "scipy", "pandas", "matplotlib", "scikit-learn", "statsmodels", "himalaya")
info = Path("/proc/cpuinfo")
model = re.search(r"model name\s*: (.+)", info.read_text()) if info.exists() else None
machine = f"{os.cpu_count()} cores of {model[1] if model else platform.machine()}"
print(f"Measured on {machine} ({platform.system()}), with Python {platform.python_version()},")
print(", ".join(f"{name} {version(name)}" for name in packages) + ".", flush=True)
failed = []
for part in sys.argv[1:] or PARTS:  # each in a new process, so that none warms up the next
    script = f"from tools.bench.{part} import run; run()"
    if subprocess.run([sys.executable, "-c", script], cwd=ROOT).returncode:
        failed.append(part)
sys.exit(f"Failed: {', '.join(failed)}." if failed else None)
