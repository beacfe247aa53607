"""Lesson 3: many inputs. The two exercises that find weights have modules of their own."""

import numpy as np

from helpers.exercises import reference
from helpers.exercises.lessons.multiple_normal import SOLVE_NORMAL
from helpers.exercises.lessons.multiple_ridge import SOLVE_RIDGE
from helpers.exercises.results import Values
from helpers.exercises.spec import Arguments, ErrorSlip, Exercise, Function, Slip
from regression_kit.solvers.inputs import Array


def _tables(rng: np.random.Generator) -> list[Arguments]:
    X = np.array([[3.0, 10], [1, 40], [5, 20], [2, 50], [4, 30]])
    sizes = [(17, 3, 1), (23, 4, 7), (31, 1, 26), (58, 6, 20)]
    return [
        (X, np.array([7.0, 9, 6, 0, 8]), 2),
        *((rng.normal(3, 2, (N, D)), rng.normal(-2, 3, N), n_test) for N, D, n_test in sizes),
    ]


def _taking(rows: Function) -> Function:
    """Imitate a split whose training and test rows are `rows(N, n_test)`."""

    def split(X: Array, y: Array, n_test: int) -> reference.Split:
        train, test = rows(len(y), n_test)
        return X[train], X[test], y[train], y[test]

    return split


def _in_rows(parts: Values, X: Array) -> bool:
    """Whether both parts of X are made of whole rows, and both parts of y are vectors."""
    return [part.shape[1:] for part in parts] == [X.shape[1:], X.shape[1:], (), ()] and all(
        part.ndim for part in parts
    )


def _sources(part: Array, whole: Array) -> list[int]:
    """Return the row of `whole` that each row of `part` came from. No two rows are alike."""
    rows = whole.tolist()
    return [rows.index(row) for row in part.tolist()]


def _unpaired(parts: Values, X: Array, y: Array, n_test: int) -> bool:
    return any(_sources(parts[i], X) != _sources(parts[i + 2], y) for i in (0, 1))


def _overlapping(parts: Values, X: Array, y: Array, n_test: int) -> bool:
    return bool(set(_sources(parts[0], X)) & set(_sources(parts[1], X)))


def _reordered(parts: Values, X: Array, y: Array, n_test: int) -> bool:
    train, test = _sources(parts[0], X), _sources(parts[1], X)
    return len(test) == n_test and train + test != list(range(len(X)))


def _a_fixed_share(parts: Values, X: Array, y: Array, n_test: int) -> bool:
    return _in_rows(parts, X) and abs(len(parts[1]) - len(X) / 5) < 1


def _one_row_out(parts: Values, X: Array, y: Array, n_test: int) -> bool:
    wanted = [len(X) - n_test, n_test] * 2
    errors = (abs(len(part) - size) for part, size in zip(parts, wanted, strict=True))
    return _in_rows(parts, X) and max(errors) == 1


SPLIT_LAST = Exercise(
    reference.split_last,
    returns=("X_train", "X_test", "y_train", "y_test"),
    cases=_tables,
    hints=(
        "Nothing is random here. One cut between two rows divides both X and y.",
        "How many rows are left for training? That number is the position of the cut.",
        "With N rows, training takes rows 0 to N − n_test − 1, and testing takes the rest. "
        "A slice such as `a[2:5]` takes rows 2, 3 and 4, and either end may be left out.",
    ),
    slips=[
        Slip(
            "head",
            "Your test set is the first `n_test` rows. It should be the last ones.",
            _taking(lambda N, n: (np.s_[n:], np.s_[:n])),
        ),
        Slip(
            "counts-training",
            "You keep `n_test` rows for training. That number counts the test rows, at the end.",
            _taking(lambda N, n: (np.s_[:n], np.s_[n:])),
        ),
        Slip(
            "short-training",
            "Your training set has only `n_test` rows. It should have all that are not test rows.",
            _taking(lambda N, n: (np.s_[:n], np.s_[-n:])),
        ),
        Slip(
            "test-start",
            "Your test set starts at row `n_test`. It should start that many rows before the end.",
            _taking(lambda N, n: (np.s_[:-n], np.s_[n:])),
        ),
        Slip(
            "tilde",
            "On row numbers, `~` does not mean 'the other rows': it turns i into −i − 1. "
            "It means 'not' only for True and False. Slices are enough here.",
            _taking(lambda N, n: (~np.arange(N - n, N), np.arange(N - n, N))),
        ),
        Slip(
            "one-row",
            "One of your parts is a single row, picked by an index. A range of rows needs a "
            "slice: is a colon missing?",
            test=lambda parts, X, y, n: any(part.ndim == 0 for part in parts[2:]),
        ),
        Slip(
            "columns",
            "Your parts of X have lost columns. A sample is a row: cut between rows, and keep "
            "every column. X holds only inputs.",
            test=lambda parts, X, y, n: parts[0].shape[1] < X.shape[1],
        ),
        Slip(
            "fixed-size",
            "Your training set is empty, and every row is a test row. Is a size such as 200 fixed "
            "in your code? Take it from `n_test`.",
            _taking(lambda N, n: (np.s_[:0], np.s_[:])),
        ),
        Slip(
            "share",
            "You always hold out a fifth of the rows. Take the number from `n_test`.",
            test=_a_fixed_share,
        ),
        Slip(
            "off-by-one",
            "One of your parts is a row too long or too short. A slice includes its start and "
            "stops before its end, so an end of −1 leaves out the last row.",
            test=_one_row_out,
        ),
        Slip(
            "unpaired",
            "Your rows of X no longer go with their values of y. Cut both at the same place, and "
            "shuffle neither.",
            test=_unpaired,
        ),
        Slip(
            "overlap",
            "Some test rows are in your training set too, which is leakage. Each row belongs to "
            "exactly one of the two.",
            test=_overlapping,
        ),
        Slip(
            "reordered",
            "Your rows are shuffled, sorted or reversed. Unlike lesson 1's split, this one keeps "
            "their order, and the last rows are the test set.",
            test=_reordered,
        ),
        ErrorSlip(
            "float-index",
            "A position in an array must be a whole number, and yours is a float. `n_test` is a "
            "count of rows, not a fraction.",
            "slice indices must be integers",
        ),
        ErrorSlip(
            "y-has-one-axis",
            "X has rows and columns, but y has one axis only, so it takes one index or slice.",
            "too many indices for array",
        ),
    ],
)


def _inputs(rng: np.random.Generator) -> list[Arguments]:
    shapes = [(7, 1), (23, 4), (3, 5), (41, 8)]
    return [(np.array([[2.0, 5], [3, 7], [4, 6]]),), *((rng.normal(3, 2, s),) for s in shapes)]


def _after_ones(X: Array) -> Array:
    return np.c_[np.ones(len(X)), X]


DESIGN_MATRIX = Exercise(
    reference.design_matrix,
    returns=("Phi",),
    cases=_inputs,
    hints=(
        "Φ is X with one more column, on the left. How long must that column be?",
        "Make N ones, taking N from the shape of X, and join them to X side by side.",
        "Look up `np.ones` and `np.column_stack`. The second takes one list of the pieces, from "
        "left to right.",
    ),
    slips=[
        Slip(
            "no-ones",
            "Your matrix has no column of ones, so the model would have no bias w₀. NumPy's "
            "joining functions return a new array: do you return that one?",
            lambda X: X,
        ),
        Slip(
            "ones-last",
            "Your ones are in the last column. They go first, so that the bias is w[0].",
            lambda X: np.c_[X, np.ones(len(X))],
        ),
        Slip(
            "ones-second",
            "Your ones are in the second column. They go first, and positions count from 0.",
            lambda X: np.insert(X, 1, 1.0, axis=1),
        ),
        Slip(
            "ones-row",
            "You added a row, which is one more sample. The ones must be a column.",
            test=lambda got, X: got[0].shape == (len(X) + 1, X.shape[1]),
        ),
        Slip(
            "zeros",
            "Your first column holds zeros, which would switch the bias off. What must w₀ be "
            "multiplied by to stay w₀?",
            lambda X: np.c_[np.zeros(len(X)), X],
        ),
        Slip(
            "overwrites",
            "Your ones have replaced the first input. Φ keeps all D inputs, so it is one column "
            "wider than X.",
            lambda X: _after_ones(X[:, 1:]),
        ),
        Slip(
            "last-input-lost",
            "Your matrix has lost the last column of X. X holds only inputs, and Φ keeps them all.",
            lambda X: _after_ones(X[:, :-1]),
        ),
        Slip(
            "adds-one",
            "You added 1 to every entry: for arrays, `+` adds and does not join. Put a new column "
            "beside X.",
            lambda X: X + 1,
        ),
        Slip(
            "many-ones",
            "You added a block of ones as wide as X. There is one bias, so one column is enough.",
            lambda X: np.c_[np.ones_like(X), X],
        ),
        Slip(
            "flattened",
            "Your result is one long vector. Without `axis`, some of NumPy's joining functions "
            "flatten their arguments. Φ needs a row for each sample.",
            test=lambda got, X: got[0].ndim == 1 and got[0].size > X.size,
        ),
        Slip(
            "integers",
            "Your inputs have lost their decimals: they were put into an array of integers.",
            lambda X: _after_ones(np.trunc(X)),
        ),
        Slip(
            "rescaled",
            "You centred or rescaled the inputs. Keep them as they are: test rows must not be "
            "rescaled by their own mean, so that is a separate step.",
            test=lambda got, X: (
                got[0].shape == _after_ones(X).shape
                and not (abs(got[0][:, 1:].sum(0)) > 1e-9).any()
            ),
        ),
        ErrorSlip(
            "flat-ones",
            "Your ones have one axis, (N,), and X has two. This way of joining needs them as a "
            "column, (N, 1).",
            "same number of dimensions",
        ),
        ErrorSlip(
            "join",
            "Your pieces do not fit together. Join them side by side, along axis 1, with as many "
            "ones as X has rows.",
            "except for the concatenation axis must match",
        ),
        ErrorSlip(
            "brackets",
            "A pair of brackets is missing. NumPy takes a shape as one tuple, and the arrays to "
            "be joined as one list.",
            r"Cannot interpret '\d+' as a data type|stack\(\) takes 1 positional argument"
            r"|only integer scalar arrays can be converted",
        ),
    ],
)

EXERCISES = (SPLIT_LAST, DESIGN_MATRIX, SOLVE_NORMAL, SOLVE_RIDGE)
