"""What the five reports share, other than the rules for their figures."""

import os
from collections.abc import Callable
from functools import cache
from itertools import combinations
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from regression_kit.checking.spec import ErrorSlip, File, Slip
from regression_kit.language import tr
from regression_kit.own_data import npy_bytes
from regression_kit.solvers.inputs import Array, as_vector

FilePath = str | os.PathLike[str]

# What an answer may use of the kit. `drawing` supplies `savefig` and `tight_layout` in a check.
MAY_CALL = (
    *("load_xy", "Data", "data_path", "own_data"),
    *("use_style", "number", "table", "plain", "drawing"),
)
TRAIN, TEST, FIT = "C0", "C1", "C2"  # the order of the lessons' colours


def read_rows(path: FilePath, least: int) -> tuple[Array, Array]:
    """Return x and y from a .npy file of shape (2, N)."""
    table = np.load(path)
    if table.ndim != 2 or len(table) != 2 or len(np.unique(table[0])) < least:
        raise ValueError(
            tr(
                "This report reads an array of shape (2, N), with at least {least} different x. "
                "The file's shape is {shape}.",
                least=least,
                shape=table.shape,
            )
        )
    return as_vector(table[0], "x"), as_vector(table[1], "y")


def new_figure(panels: int = 1) -> tuple[Any, Any]:
    import matplotlib.pyplot as plt  # not above: the other exercises need not wait for it

    return plt.subplots(1, panels, figsize=(10, 4) if panels > 1 else None, layout="constrained")


def mean_square(errors: Array) -> float:
    return float(np.mean(errors**2))


def npy_file(array: Array) -> File:
    return File("measurements.npy", npy_bytes(array))


def scattered(rng: np.random.Generator, low: float, high: float, count: int) -> Array:
    """Return values in random order that fill the range, no two so close as to look like one."""
    return low + (high - low) * (rng.permutation(count) + rng.uniform(0.2, 0.8, count)) / count


@cache
def subsets(N: int, size: int) -> NDArray[np.bool_]:
    """Return a mask for each way to choose `size` of N rows."""
    chosen = np.array(list(combinations(range(N), size)), int).reshape(comb(N, size), size)
    masks = np.zeros((len(chosen), N), bool)
    np.put_along_axis(masks, chosen, True, axis=1)
    return masks


# Each turns the test errors into something that is not their mean square.
NOT_THE_MSE: dict[str, Callable[[Array], float]] = {
    "sum": lambda errors: float(errors @ errors),
    "half": lambda errors: mean_square(errors) / 2,
    "rmse": lambda errors: mean_square(errors) ** 0.5,
    "mae": lambda errors: float(np.mean(abs(errors))),
    "not-squared": lambda errors: float(np.mean(errors)),
    "squared-mean": lambda errors: float(np.mean(errors)) ** 2,
}


def mse_slips(step: str = "") -> list[Slip]:
    """Return the slips of `NOT_THE_MSE`, made in a step that takes the step `errors`."""
    slips = [
        Slip("sum", "Your test MSE is a sum of squares. The MSE is their mean."),
        Slip("half", "Your test MSE is half the right value. The ½ belongs to E, not to the MSE."),
        Slip("rmse", "You return the square root of the test MSE. Leave the root out."),
        Slip("mae", "You average the sizes of the test errors. The MSE averages their squares."),
        Slip("not-squared", "You average the test errors without squaring them, so they cancel."),
        Slip("squared-mean", "You square the mean test error. Square first, and then average."),
    ]
    if not step:
        return slips
    return [Slip(slip.key, slip.message, **{step: NOT_THE_MSE[slip.key]}) for slip in slips]


def ignores_path(*imitations: Callable[..., Any]) -> list[Slip | ErrorSlip]:
    slip = Slip(
        "ignores-path",
        "Your function works on the lesson's data, but the check gives it other files. Read the "
        "file that the argument `path` names, without quotes, and compute everything from that: "
        "use no data and no fitted model from the notebook.",
        *imitations,
    )
    return [slip, ErrorSlip(slip.key, slip.message, "FileNotFoundError")]


def training_mse(**steps: Any) -> Slip:
    return Slip(
        "training-mse",
        "Your test MSE is measured on the training data, which the fit has already seen. "
        "Measure it on the test data.",
        **steps,
    )


def all_mse(**steps: Any) -> Slip:
    return Slip(
        "all-mse",
        "Your test MSE is measured on all the data. Measure it on the test data only.",
        **steps,
    )


def fits_all(**steps: Any) -> Slip:
    return Slip(
        "fits-all",
        "You fit on all the data, so the test data have leaked into the fit. "
        "Split first, and fit on the training data only.",
        **steps,
    )


def set_sizes(*imitations: Callable[..., Any]) -> Slip:
    return Slip(
        "set-sizes",
        "One of your sets seems to be empty, too small or of the wrong shape. Print the shape of "
        "each. The check's files have 10 to 40 samples, so take every size from the data. "
        "Check too that you have not taken the file's rows for its columns.",
        *imitations,
    )


# Only the classes of the kit's own errors are searched, so they alone have no colon.
UNUSABLE_SET = ErrorSlip(
    "set-sizes",
    set_sizes().message,
    "^[^:]*ValueError[^:]*$",
    r"\b(mse|fit_line|solve_normal|fit_dual|gaussian_kernel|predict_dual)\(",
)
SHADOWED = ErrorSlip(
    "shadowed",
    "You give a variable the name of the function that you call, so the function is hidden. "
    "Choose another name for the variable, such as `test_mse` for the result of `mse`.",
    "UnboundLocalError",
    r"^(\w+) = .*(?<![\w.])\1\(",
)
TWO_ROWS = ErrorSlip(
    "rows",
    "The file holds an array of shape (2, N): row 0 is x and row 1 is y. "
    "Take its rows, not its columns, and do not transpose it.",
    "too many values to unpack",
    r"np\.load\(.*\)\.T\b|= *\w+\.T\s*$",
)
NOT_TEXT = ErrorSlip(
    "not-text",
    "A `.npy` file is not text. Read it with `np.load`.",
    "UnicodeDecodeError|could not convert string",
    "loadtxt|genfromtxt|read_csv",
)
COMMON_ERRORS = (SHADOWED, TWO_ROWS, NOT_TEXT)
