"""Correct digits on NIST's certified least-squares problems."""

import os
import re
from pathlib import Path

import numpy as np

from helpers import PolynomialBasis, fit_linear
from regression_kit.solvers.inputs import Array
from tools.bench.timing import heading, row

PROBLEMS = ["Norris", "Pontius", "Filip", "Longley", *(f"Wampler{n}" for n in range(1, 6))]


def read_problem(path: Path) -> tuple[Array, Array, Array]:
    """Return the inputs, the output and the certified weights in one of NIST's files."""
    lines = path.read_text(encoding="ascii").splitlines()
    certified = [float(line.split()[1]) for line in lines[:60] if re.match(r"\s*B\d+\s", line)]
    data = np.loadtxt(lines[60:])
    return data[:, 1:], data[:, 0], np.array(certified)


def run() -> None:
    from sklearn.linear_model import LinearRegression

    if not (folder := os.environ.get("REFERENCE_DATA")):
        print("\nAccuracy is skipped: REFERENCE_DATA is not set.")
        return
    methods = ["`fit_linear`", "with `PolynomialBasis`", "`np.linalg.lstsq`", "`LinearRegression`"]
    heading("Correct digits in the worst weight", "Problem", *methods)
    for name in PROBLEMS:
        X, y, certified = read_problem(Path(folder, "nist", f"{name}.dat"))
        by_basis = None
        if X.shape[1] == 1:
            by_basis = fit_linear(X, y, PolynomialBasis(len(certified) - 1)).weights
            X = X ** np.arange(1, len(certified))
        peer = LinearRegression().fit(X, y)
        by_lstsq = np.linalg.lstsq(np.insert(X, 0, 1, axis=1), y)[0]
        answers = [fit_linear(X, y).weights, by_basis, by_lstsq, np.r_[peer.intercept_, peer.coef_]]
        errors = [None if w is None else np.abs(w / certified - 1).max() for w in answers]
        row(
            name,
            *("–" if e is None else f"{-np.log10(np.clip(e, 1e-15, 1)) + 0:.1f}" for e in errors),
        )
