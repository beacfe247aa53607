"""Answers to `split_last` and `design_matrix`."""

import numpy as np

from helpers import supplied
from tests.answers import right, wrong

X_lesson = np.arange(60.0).reshape(20, 3)


@right("split_last")
def negative_slices(X, y, n_test):
    return X[:-n_test], X[-n_test:], y[:-n_test], y[-n_test:]


@right("split_last")
def by_mask(X, y, n_test):
    held = np.arange(len(y)) >= len(y) - n_test
    return [X[~held], X[held], y[~held], y[held]]


@right("split_last")
def by_numpy_split(X, y, n_test):
    return (*np.split(X, [-n_test]), *np.split(y, [-n_test]))


@right("split_last")
def by_lists(X, y, n_test):
    rows, values, cut = X.tolist(), list(y), X.shape[0] - n_test
    return rows[:cut], rows[cut:], values[:cut], values[cut:]


@wrong("split_last", "head")
def tests_on_the_top(X, y, n_test):
    return X[n_test:], X[:n_test], y[n_test:], y[:n_test]


@wrong("split_last", "counts-training")
def cuts_at_n_test(X, y, n_test):
    return X[:n_test], X[n_test:], y[:n_test], y[n_test:]


@wrong("split_last", "short-training")
def first_minus_missing(X, y, n_test):
    return X[:n_test], X[-n_test:], y[:n_test], y[-n_test:]


@wrong("split_last", "test-start")
def second_minus_missing(X, y, n_test):
    return X[:-n_test], X[n_test:], y[:-n_test], y[n_test:]


@wrong("split_last", "tilde")
def not_these_rows(X, y, n_test):
    test = np.arange(len(y))[-n_test:]
    return X[~test], X[test], y[~test], y[test]


@wrong("split_last", "one-row")
def colon_missing(X, y, n_test):
    return X[:-n_test], X[-n_test], y[:-n_test], y[-n_test]


@wrong("split_last", "columns")
def cuts_columns(X, y, n_test):
    return X[:, :-n_test], X[:, -n_test:], y[:-n_test], y[-n_test:]


@wrong("split_last", "share")
def eighty_per_cent(X, y, n_test):
    cut = int(0.8 * len(X))
    return X[:cut], X[cut:], y[:cut], y[cut:]


@wrong("split_last", "off-by-one")
def stops_at_minus_one(X, y, n_test):
    return X[:-n_test], X[-n_test:-1], y[:-n_test], y[-n_test:-1]


@wrong("split_last", "off-by-one")
def end_taken_as_included(X, y, n_test):
    cut = len(y) - n_test
    return X[: cut - 1], X[cut:], y[: cut - 1], y[cut:]


@wrong("split_last", "unpaired")
def shuffles_apart(X, y, n_test):
    rng = np.random.default_rng(1)
    X, y = rng.permutation(X), rng.permutation(y)
    return X[:-n_test], X[-n_test:], y[:-n_test], y[-n_test:]


@wrong("split_last", "unpaired")
def y_cut_from_the_top(X, y, n_test):
    return X[:-n_test], X[-n_test:], y[n_test:], y[:n_test]


@wrong("split_last", "overlap")
def trains_on_everything(X, y, n_test):
    return X, X[-n_test:], y, y[-n_test:]


@wrong("split_last", "reordered")
def shuffles_first(X, y, n_test):
    order = np.random.default_rng(0).permutation(len(y))
    train, test = order[:-n_test], order[-n_test:]
    return X[train], X[test], y[train], y[test]


@wrong("split_last", "reordered")
def draws_with_replacement(X, y, n_test):
    test = np.random.default_rng(0).choice(len(y), n_test)
    return np.delete(X, test, axis=0), X[test], np.delete(y, test), y[test]


@wrong("split_last", "reordered")
def counts_back_from_the_end(X, y, n_test):
    return X[:-n_test], X[::-1][:n_test], y[:-n_test], y[::-1][:n_test]


@wrong("split_last", "float-index")
def by_fraction(X, y, n_test):
    cut = len(y) * (1 - n_test / len(y))
    return X[:cut], X[cut:], y[:cut], y[cut:]


@wrong("split_last", "y-has-one-axis")
def two_indices_for_y(X, y, n_test):
    return X[:-n_test, :], X[-n_test:, :], y[:-n_test, :], y[-n_test:, :]


@wrong("split_last", "order")
def training_pair_first(X, y, n_test):
    return X[:-n_test], y[:-n_test], X[-n_test:], y[-n_test:]


@wrong("split_last", "order")
def parts_swapped(X, y, n_test):
    return X[-n_test:], X[:-n_test], y[-n_test:], y[:-n_test]


@wrong("split_last", "fixed-size")
def first_eight_hundred(X, y, n_test):
    return X[:800], X[800:], y[:800], y[800:]


@wrong("split_last", "fixed-size")
def last_two_hundred(X, y, n_test):
    return X[:-200], X[-200:], y[:-200], y[-200:]


@wrong("split_last", "shape")
def y_as_columns(X, y, n_test):
    return X[:-n_test], X[-n_test:], y[:-n_test, None], y[-n_test:, None]


@wrong("split_last", "type")
def only_the_inputs(X, y, n_test):
    return X[:-n_test], X[-n_test:]


@wrong("split_last", "kit")
def borrowed_split(X, y, n_test):
    return supplied.split_last(X, y, n_test)


@right("design_matrix")
def by_hstack(X):
    return np.hstack((np.ones((X.shape[0], 1)), X))


@right("design_matrix")
def by_filling(X):
    Phi = np.ones((len(X), X.shape[1] + 1))
    Phi[:, 1:] = X
    return Phi


@right("design_matrix")
def by_padding(X):
    return np.pad(X, ((0, 0), (1, 0)), constant_values=1)


@right("design_matrix")
def row_by_row(X):
    return [[1, *row] for row in X]


@wrong("design_matrix", "no-ones")
def result_thrown_away(X):
    np.insert(X, 0, 1, axis=1)
    return X


@wrong("design_matrix", "ones-last")
def appended(X):
    return np.append(X, np.ones((len(X), 1)), axis=1)


@wrong("design_matrix", "ones-second")
def counts_from_one(X):
    return np.insert(X, 1, 1, axis=1)


@wrong("design_matrix", "ones-row")
def stacked_on_top(X):
    return np.vstack([np.ones(X.shape[1]), X])


@wrong("design_matrix", "zeros")
def never_filled(X):
    Phi = np.zeros((len(X), X.shape[1] + 1))
    Phi[:, 1:] = X
    return Phi


@wrong("design_matrix", "overwrites")
def first_column_replaced(X):
    Phi = X.copy()
    Phi[:, 0] = 1
    return Phi


@wrong("design_matrix", "changes-arguments+overwrites")
def first_column_replaced_in_place(X):
    X[:, 0] = 1
    return X


@wrong("design_matrix", "last-input-lost")
def takes_the_last_column_for_y(X):
    return np.column_stack([np.ones(len(X)), X[:, :-1]])


@wrong("design_matrix", "adds-one")
def joined_like_lists(X):
    return np.array([[1] + row for row in X])


@wrong("design_matrix", "many-ones")
def ones_like_x(X):
    return np.hstack([np.ones(X.shape), X])


@wrong("design_matrix", "flattened")
def no_axis(X):
    return np.insert(X, 0, 1)


@wrong("design_matrix", "integers")
def filled_with_an_integer(X):
    Phi = np.full((len(X), X.shape[1] + 1), 1)
    Phi[:, 1:] = X
    return Phi


@wrong("design_matrix", "rescaled")
def standardises_too(X):
    return np.column_stack([np.ones(len(X)), (X - X.mean(axis=0)) / X.std(axis=0)])


@wrong("design_matrix", "flat-ones")
def vector_beside_matrix(X):
    return np.hstack([np.ones(len(X)), X])


@wrong("design_matrix", "join")
def default_axis(X):
    return np.concatenate([np.ones((len(X), 1)), X])


@wrong("design_matrix", "brackets")
def shape_in_pieces(X):
    return np.hstack([np.ones(len(X), 1), X])


@wrong("design_matrix", "brackets")
def arrays_in_pieces(X):
    return np.column_stack(np.ones(len(X)), X)


@wrong("design_matrix", "shape")
def samples_in_columns(X):
    return np.vstack([np.ones(len(X)), X.T])


@wrong("design_matrix", "fixed-size")
def eight_hundred_ones(X):
    return np.column_stack([np.ones(800), X])


@wrong("design_matrix", "global")
def length_from_the_notebook(X):
    return np.column_stack([np.ones(len(X_lesson)), X])


@wrong("design_matrix", "prints")
def prints_the_matrix(X):
    print(np.c_[np.ones(len(X)), X])
