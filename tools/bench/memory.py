"""Peak memory of whole processes, as Linux reports it."""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from tools import ROOT
from tools.bench.timing import heading, row

START = """
import sys
import numpy as np
from helpers import GaussianKernel, fit_kernel, load_xy
rng = np.random.default_rng(0)
"""
END = """
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""
FIT = """
X = rng.uniform(size={})
fit_kernel(X, np.sin(6 * X[:, 0]), GaussianKernel({}), {}).predict(X)
"""


def run() -> None:
    if sys.platform != "linux":
        print("\nMemory is skipped: it is measured on Linux only.")
        return
    heading("Peak memory of the process", "Work", "MB")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "table.csv")
        np.savetxt(file, np.random.default_rng(0).normal(size=(10**6, 3)), "%.6f", ",")
        jobs = {
            "Imports alone": "",
            "Kernel fit and prediction, 1,000,000 × 1, σ = range/10": FIT.format(
                (10**6, 1), 0.1, 0.1
            ),
            "The same with λ = 10⁻⁶": FIT.format((10**6, 1), 0.1, 1e-6),
            "Dense, 10,000 × 8, where K is 800 MB": FIT.format((10**4, 8), 0.5, 0.1),
            f"`load_xy`, a file of {file.stat().st_size / 1e6:.0f} MB": "load_xy(sys.argv[1])",
        }
        for work, job in jobs.items():
            command = [sys.executable, "-c", START + job + END, str(file)]
            output = subprocess.check_output(command, cwd=ROOT, text=True)
            row(work, f"{int(output.split()[-1]) * 1024 / 1e6:,.0f}")
