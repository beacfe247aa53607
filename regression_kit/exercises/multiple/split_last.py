"""Holding out the last rows."""

import numpy as np

from regression_kit.checking.observations import Values
from regression_kit.checking.spec import Arguments, ErrorSlip, Exercise, Slip
from regression_kit.exercises.multiple import SIZES
from regression_kit.exercises.splitting import THROUGH_A_FRACTION, Split, awkward_sizes
from regression_kit.solvers.inputs import Array


def split_last(X: Array, y: Array, n_test: int) -> Split:
    """Return X_train, X_test, y_train, y_test, with the last n_test rows for testing."""
    X_train, X_test = np.split(X, [len(X) - n_test])
    y_train, y_test = np.split(y, [len(y) - n_test])
    return X_train, X_test, y_train, y_test


def _tables(rng: np.random.Generator) -> list[Arguments]:
    X = np.array([[3.0, 10], [1, 40], [5, 20], [2, 50], [4, 30]])
    sizes = [(17, 3, 1), (23, 4, 7), (31, 1, 26), (58, 6, 20)]
    sizes += [(N, 2, n_test) for N, n_test in awkward_sizes()]
    return [
        (X, np.array([7.0, 9, 6, 0, 8]), 2),
        *((rng.normal(3, 2, (N, D)), rng.normal(-2, 3, N), n_test) for N, D, n_test in sizes),
    ]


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


EXERCISE = Exercise(
    split_last,
    returns=("X_train", "X_test", "y_train", "y_test"),
    cases=_tables,
    hints=(
        "Nothing is random here. One cut between two rows divides both X and y.",
        "How many rows are left for training? That number is the position of the cut.",
        "With N rows, training takes rows 0 to N − n_test − 1, and testing takes the rest. A "
        "slice such as `a[2:5]` takes rows 2, 3 and 4, and either end may be left out.",
    ),
    sizes=SIZES,
    steps={
        "N": lambda y: len(y),
        "rows": lambda N, n_test: (np.s_[: N - n_test], np.s_[N - n_test :]),
        "result": lambda X, y, rows: (X[rows[0]], X[rows[1]], y[rows[0]], y[rows[1]]),
    },
    slips=[
        Slip(
            "head",
            "Your test set is the first `n_test` rows. It should be the last ones.",
            rows=lambda n_test: (np.s_[n_test:], np.s_[:n_test]),
        ),
        Slip(
            "counts-training",
            "You keep `n_test` rows for training. That number counts the test rows, at the end.",
            rows=lambda n_test: (np.s_[:n_test], np.s_[n_test:]),
        ),
        Slip(
            "short-training",
            "Your training set has only `n_test` rows. It should have all that are not test rows.",
            rows=lambda rows, n_test: (np.s_[:n_test], rows[1]),
        ),
        Slip(
            "test-start",
            "Your test set starts at row `n_test`. It should start that many rows before the end.",
            rows=lambda rows, n_test: (rows[0], np.s_[n_test:]),
        ),
        Slip(
            "counts-columns",
            "You do not cut by the number of rows. That is `len(X)` or `X.shape[0]`: `X.shape[1]` "
            "counts the columns, and `X.size` all the entries.",
            N=[lambda X: X.shape[1], lambda X: X.size],
        ),
        Slip(
            "tilde",
            "On row numbers, `~` does not mean 'the other rows': it turns i into −i − 1. It means "
            "'not' only for True and False. Slices are enough here.",
            rows=lambda N, n_test: (~np.arange(N - n_test, N), np.arange(N - n_test, N)),
        ),
        Slip(
            "fixed-size",
            "One of your sets is empty, and the other has every row. Is a size such as 200 or 800 "
            "fixed in your code? Take it from `n_test`.",
            rows=[lambda: (np.s_[:0], np.s_[:]), lambda: (np.s_[:], np.s_[:0])],
        ),
        Slip(
            "off-by-one",
            "One of your parts is a row too long or too short. A slice includes its start and "
            "stops before its end, so an end of −1 leaves out the last row.",
            rows=[
                lambda rows: (rows[0], np.s_[rows[1].start : -1]),
                lambda rows: (rows[0], np.s_[rows[1].start + 1 :]),
                lambda n_test: (np.s_[: -n_test - 1], np.s_[-n_test - 1 :]),
            ],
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
        THROUGH_A_FRACTION,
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
