"""The time of large jobs, and the peak memory of their processes as Linux reports it."""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from tools import ROOT
from tools.bench.timing import heading, row, shown

START = """
import sys, time
import numpy as np
from helpers import GaussianKernel, fit_kernel, load_xy, sweep_kernel
rng = np.random.default_rng(0)
start = time.perf_counter()
"""
END = """
print(time.perf_counter() - start, open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""
DATA = "X = rng.uniform(size={}); y = np.sin(6 * X[:, 0]); "
FIT = DATA + "fit_kernel(X, y, GaussianKernel({}), {}).predict({})"
TALL = (10**6, 1)
JOBS = {
    "Kernel fit and prediction, 1,000,000 × 1, σ = range/10": FIT.format(TALL, 0.1, 0.1, "X"),
    "The same with λ = 10⁻⁶": FIT.format(TALL, 0.1, 1e-6, "X"),
    "The first, predicting over three times the range": FIT.format(TALL, 0.1, 0.1, "3 * X - 1"),
    "Dense, 10,000 × 8, where K is 800 MB": FIT.format((10**4, 8), 0.5, 0.1, "X"),
    "`sweep_kernel`, 100,000 × 1, 3 σ × 20 λ": DATA.format((10**5, 1))
    + "sweep_kernel(X, y, [0.05, 0.1, 0.2], np.geomspace(1e-3, 10, 20))",
}


def run() -> None:
    if sys.platform != "linux":
        print("\nMemory is skipped: it is measured on Linux only.")
        return
    heading("Large jobs, each in a new process", "Work", "Time", "Peak memory")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "table.csv")
        np.savetxt(file, np.random.default_rng(0).normal(size=(10**6, 3)), "%.6f", ",")
        load = {f"`load_xy`, a file of {file.stat().st_size / 1e6:.0f} MB": "load_xy(sys.argv[1])"}
        for work, job in ({"Imports alone": ""} | JOBS | load).items():
            command = [sys.executable, "-c", START + job + END, str(file)]
            *_, spent, kibibytes = subprocess.check_output(command, cwd=ROOT, text=True).split()
            megabytes = f"{int(kibibytes) * 1024 / 1e6:,.0f} MB"
            row(work, shown(float(spent)) if job else "–", megabytes)
