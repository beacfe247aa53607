"""Lesson 4's two exercises on LOOCV."""

import numpy as np

from helpers import sweep_degree
from helpers.supplied import design_matrix, mse, solve_normal
from tests.answers import right, wrong


def weights_without(Phi, y, i):
    return solve_normal(np.delete(Phi, i, axis=0), np.delete(y, i))


def misses(Phi, y):
    return np.array([y[i] - Phi[i] @ weights_without(Phi, y, i) for i in range(len(y))])


@right("loocv_error")
def by_loop(Phi, y):
    return np.mean(misses(Phi, y) ** 2)


@right("loocv_error")
def by_masks(Phi, y):
    y_hat = [Phi[~m] @ np.linalg.pinv(Phi[m]) @ y[m] for m in ~np.eye(len(y), dtype=bool)]
    return mse(y, np.concatenate(y_hat))


@right("loocv_error")
def by_leverages(Phi, y):
    H = Phi @ np.linalg.inv(Phi.T @ Phi) @ Phi.T
    return float(np.mean(((y - H @ y) / (1 - np.diag(H))) ** 2))


@right("loocv_error")
def by_downdating(Phi, y):
    total = 0
    for row, target in zip(Phi, y, strict=True):
        w = np.linalg.solve(Phi.T @ Phi - np.outer(row, row), Phi.T @ y - row * target)
        total += (target - row @ w) ** 2
    return total / len(y)


@wrong("loocv_error", "never-removed")
def discards_the_deletion(Phi, y):
    errors = []
    for i in range(len(y)):
        np.delete(Phi, i, axis=0)
        np.delete(y, i)
        errors.append((y[i] - Phi[i] @ solve_normal(Phi, y)) ** 2)
    return np.mean(errors)


@wrong("loocv_error", "sum")
def press(Phi, y):
    return np.sum(misses(Phi, y) ** 2)


@wrong("loocv_error", "half")
def halved(Phi, y):
    return 0.5 * by_loop(Phi, y)


@wrong("loocv_error", "root")
def rmse(Phi, y):
    return by_loop(Phi, y) ** 0.5


@wrong("loocv_error", "absolute")
def mae(Phi, y):
    return np.abs(misses(Phi, y)).mean()


@wrong("loocv_error", "not-squared")
def squares_the_mean(Phi, y):
    return misses(Phi, y).mean() ** 2


@wrong("loocv_error", "divisor")
def over_training_size(Phi, y):
    return press(Phi, y) / (len(y) - 1)


@wrong("loocv_error", "last-fold")
def overwrites(Phi, y):
    for miss in misses(Phi, y):
        total = miss**2
    return total / len(y)


@wrong("loocv_error", "first-fold")
def returns_early(Phi, y):
    errors = []
    for miss in misses(Phi, y):
        errors.append(miss**2)
        return np.mean(errors)


@wrong("loocv_error", "skips-a-point")
def counts_from_one(Phi, y):
    return np.mean([(y[i] - Phi[i] @ weights_without(Phi, y, i)) ** 2 for i in range(1, len(y))])


@wrong("loocv_error", "counts-columns")
def wrong_size(Phi, y):
    N = Phi.shape[1]
    return np.mean([(y[i] - Phi[i] @ weights_without(Phi, y, i)) ** 2 for i in range(N)])


@wrong("loocv_error", "scores-training-points")
def scores_everything(Phi, y):
    return np.mean([mse(y, Phi @ weights_without(Phi, y, i)) for i in range(len(y))])


@wrong("loocv_error", "scores-training-points")
def scores_the_rest(Phi, y):
    masks = ~np.eye(len(y), dtype=bool)
    return np.mean([mse(y[m], Phi[m] @ solve_normal(Phi[m], y[m])) for m in masks])


@wrong("loocv_error", "broadcast")
def column_of_predictions(Phi, y):
    y_hat = np.array([Phi[i : i + 1] @ weights_without(Phi, y, i) for i in range(len(y))])
    return np.mean((y - y_hat) ** 2)


@wrong("loocv_error", "leverage")
def squares_only_the_top(Phi, y):
    H = Phi @ np.linalg.pinv(Phi)
    return np.mean((y - H @ y) ** 2 / (1 - np.diag(H)))


@wrong("loocv_error", "by-value")
def drops_equal_outputs(Phi, y):
    y_hat = [Phi[i] @ solve_normal(Phi[y != y[i]], y[y != y[i]]) for i in range(len(y))]
    return mse(y, np.array(y_hat))


@wrong("loocv_error", "no-axis")
def flattens(Phi, y):
    fits = [solve_normal(np.delete(Phi, i), np.delete(y, i)) for i in range(len(y))]
    return mse(y, np.sum(Phi * fits, axis=1))


@wrong("loocv_error", "no-axis")
def flattens_for_numpy(Phi, y):
    errors = []
    for i in range(len(y)):
        A, b = np.delete(Phi, i), np.delete(y, i)
        errors.append(y[i] - Phi[i] @ np.linalg.solve(A.T @ A, A.T @ b))
    return np.mean(np.square(errors))


@wrong("loocv_error", "lengths")
def keeps_all_of_y(Phi, y):
    fits = [solve_normal(np.delete(Phi, i, axis=0), y) for i in range(len(y))]
    return mse(y, np.sum(Phi * fits, axis=1))


@wrong("loocv_error", "singular")
def adds_ones(Phi, y):
    return by_loop(design_matrix(Phi), y)


@wrong("loocv_error", "shape")
def all_the_squares(Phi, y):
    return misses(Phi, y) ** 2


@wrong("loocv_error", "fixed-size")
def ten_folds(Phi, y):
    return press(Phi, y) / 10


def score(x, y, degree):
    return by_loop(np.vander(x, degree + 1, increasing=True), y)


def scores(x, y, degrees):
    return [score(x, y, M) for M in degrees]


@right("best_degree")
def by_argmin(x, y, degrees):
    return degrees[np.argmin(scores(x, y, degrees))]


@right("best_degree")
def by_key(x, y, degrees):
    return min(degrees, key=lambda M: score(x, y, M))


@right("best_degree")
def by_running_best(x, y, degrees):
    best, lowest = None, float("inf")
    for M in sorted(degrees):
        if (error := by_leverages(np.vander(x, M + 1), y)) <= lowest:
            best, lowest = M, error
    return best


@wrong("best_degree", "position")
def plain_argmin(x, y, degrees):
    return np.argmin(scores(x, y, degrees))


@wrong("best_degree", "position")
def argmin_plus_one(x, y, degrees):
    return np.argmin(scores(x, y, degrees)) + 1


@wrong("best_degree", "maximum")
def highest_score(x, y, degrees):
    return max(degrees, key=lambda M: score(x, y, M))


@wrong("best_degree", "training-error")
def best_fit(x, y, degrees):
    return min(degrees, key=lambda M: mse(y, np.polyval(np.polyfit(x, y, M), x)))


@wrong("best_degree", "lowest-degree")
def smallest_key(x, y, degrees):
    return min({M: score(x, y, M) for M in degrees})


@wrong("best_degree", "error-value")
def smallest_error(x, y, degrees):
    return min(scores(x, y, degrees))


@wrong("best_degree", "first")
def same_matrix(x, y, degrees):
    return min(degrees, key=lambda M: score(x, y, max(degrees)))


@wrong("best_degree", "last")
def never_updates(x, y, degrees):
    lowest = np.inf
    for M in degrees:
        if score(x, y, M) < lowest:
            best = M
    return best


@wrong("best_degree", "first-dip")
def stops_early(x, y, degrees):
    best, lowest = None, np.inf
    for M in degrees:
        if (error := score(x, y, M)) > lowest:
            break
        best, lowest = M, error
    return best


@wrong("best_degree", "own-range")
def up_to_the_largest(x, y, degrees):
    return np.argmin(scores(x, y, range(max(degrees) + 1)))


@wrong("best_degree", "absolute")
def by_absolute_misses(x, y, degrees):
    return min(degrees, key=lambda M: mae(np.vander(x, M + 1), y))


@wrong("best_degree", "one-short")
def vander_of_degree(x, y, degrees):
    return min(degrees, key=lambda M: by_leverages(np.vander(x, M), y))


@wrong("best_degree", "starting-value")
def starts_at_a_thousand(x, y, degrees):
    best, lowest = 0, 1000
    for M in degrees:
        if (error := score(x, y, M)) < lowest:
            best, lowest = M, error
    return best


@wrong("best_degree", "container")
def masks_a_list(x, y, degrees):
    errors = np.array(scores(x, y, degrees))
    return degrees[errors == errors.min()][0]


@wrong("best_degree", "shape")
def degree_and_error(x, y, degrees):
    errors = scores(x, y, degrees)
    return degrees[np.argmin(errors)], min(errors)


@wrong("best_degree", "kit")
def kit_sweep(x, y, degrees):
    return sweep_degree(x, y, degrees).best


@wrong("best_degree", "own-range")
def from_lowest_to_highest(x, y, degrees):
    return by_key(x, y, range(min(degrees), max(degrees) + 1))


@wrong("best_degree", "never-chosen")
def starts_at_zero(x, y, degrees):
    lowest = 0
    for M in degrees:
        if (error := score(x, y, M)) < lowest:
            best, lowest = M, error
    return best
