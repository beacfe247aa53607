import random

import numpy as np

from tests.answers import right, wrong

N = 201
generator = np.random.default_rng(5)


def take(x, y, train, test):
    return x[train], x[test], y[train], y[test]


def cut(x, y, order, n_test):
    return take(x, y, order[n_test:], order[:n_test])


@right("split")
def mask_from_choice(x, y, n_test, rng):
    held = np.zeros(len(x), dtype=bool)
    held[rng.choice(len(x), size=n_test, replace=False)] = True
    return x[~held], x[held], y[~held], y[held]


@right("split")
def shuffled_rows(x, y, n_test, rng):
    rows = np.column_stack([x, y])
    rng.shuffle(rows)
    return rows[:-n_test, 0], rows[-n_test:, 0], rows[:-n_test, 1], rows[-n_test:, 1]


@right("split")
def random_keys(x, y, n_test, rng):
    return cut(x, y, np.argsort(rng.random(len(x))), n_test)


@right("split")
def out_of_a_hat(x, y, n_test, rng):
    left = list(range(len(x)))
    drawn = [left.pop(rng.integers(len(left))) for _ in range(n_test)]
    return [[values[i] for i in part] for values in (x, y) for part in (left, drawn)]


@right("split")
def draws_the_training_set(x, y, n_test, rng):
    train = np.sort(rng.choice(len(x), len(x) - n_test, replace=False))
    return x[train], np.delete(x, train), y[train], np.delete(y, train)


@right("split")
def one_seed_for_both(x, y, n_test, rng):
    seed = rng.integers(2**31)
    xs, ys = (np.random.default_rng(seed).permutation(values) for values in (x, y))
    return xs[n_test:], xs[:n_test], ys[n_test:], ys[:n_test]


@right("split")
def child_generator(x, y, n_test, rng):
    return cut(x, y, rng.spawn(1)[0].permutation(len(x)), n_test)


@wrong("split", "replacement")
def choice_with_replacement(x, y, n_test, rng):
    test = rng.choice(len(x), n_test)
    return take(x, y, np.setdiff1d(np.arange(len(x)), test), test)


@wrong("split", "replacement")
def random_integers(x, y, n_test, rng):
    return cut(x, y, rng.integers(0, len(x), len(x)), n_test)


@wrong("split", "size")
def mask_with_replacement(x, y, n_test, rng):
    held = np.zeros(len(x), dtype=bool)
    held[rng.choice(len(x), n_test)] = True
    return take(x, y, ~held, held)


@wrong("split", "pairs")
def shuffled_apart(x, y, n_test, rng):
    x, y = rng.permutation(x), rng.permutation(y)
    return x[n_test:], x[:n_test], y[n_test:], y[:n_test]


@wrong("split", "pairs")
def only_x_shuffled(x, y, n_test, rng):
    x = rng.permutation(x)
    return x[n_test:], x[:n_test], y[n_test:], y[:n_test]


@wrong("split", "not-random")
def the_tail(x, y, n_test, rng):
    return x[:-n_test], x[-n_test:], y[:-n_test], y[-n_test:]


@wrong("split", "not-random")
def shuffled_after_cutting(x, y, n_test, rng):
    return take(x, y, n_test + rng.permutation(len(x) - n_test), rng.permutation(n_test))


@wrong("split", "not-random")
def shuffle_thrown_away(x, y, n_test, rng):
    order = np.arange(len(x))
    rng.permutation(order)
    return cut(x, y, order, n_test)


@wrong("split", "not-random")
def evenly_spaced(x, y, n_test, rng):
    held = np.isin(np.arange(len(x)), np.linspace(0, len(x) - 1, n_test).astype(int))
    return take(x, y, ~held, held)


@wrong("split", "tilde")
def tilde_on_positions(x, y, n_test, rng):
    test = rng.choice(len(x), n_test, replace=False)
    return take(x, y, ~test, test)


@wrong("split", "tilde")
def minus_as_in_r(x, y, n_test, rng):
    test = rng.choice(len(x), n_test, replace=False)
    return take(x, y, -test, test)


@wrong("split", "tilde")
def mask_of_integers(x, y, n_test, rng):
    held = np.zeros(len(x), dtype=int)
    held[rng.permutation(len(x))[:n_test]] = 1
    return take(x, y, ~held, held)


@wrong("split", "ignores-rng")
def global_numpy_random(x, y, n_test, rng):
    return cut(x, y, np.random.permutation(len(x)), n_test)


@wrong("split", "ignores-rng")
def python_random(x, y, n_test, rng):
    return cut(x, y, random.sample(range(len(x)), len(x)), n_test)


@wrong("split", "ignores-rng")
def notebook_generator(x, y, n_test, rng):
    return cut(x, y, generator.permutation(len(x)), n_test)


@wrong("split", "own-seed")
def seeded_inside(x, y, n_test, rng):
    rng = np.random.default_rng(42)
    return cut(x, y, rng.permutation(len(x)), n_test)


@wrong("split", "uneven")
def random_block(x, y, n_test, rng):
    return cut(x, y, np.roll(np.arange(len(x)), rng.integers(len(x))), n_test)


@wrong("split", "uneven")
def never_the_last(x, y, n_test, rng):
    test = rng.choice(len(x) - 1, n_test, replace=False)
    return np.delete(x, test), x[test], np.delete(y, test), y[test]


@wrong("split", "by-value")
def mask_by_value(x, y, n_test, rng):
    held = np.isin(x, rng.choice(x, n_test, replace=False))
    return take(x, y, ~held, held)


@wrong("split", "overlap")
def trains_on_everything(x, y, n_test, rng):
    test = rng.permutation(len(x))[:n_test]
    return x, x[test], y, y[test]


@wrong("split", "overlap")
def two_draws(x, y, n_test, rng):
    train = rng.choice(len(x), len(x) - n_test, replace=False)
    return take(x, y, train, rng.choice(len(x), n_test, replace=False))


@wrong("split", "lost")
def skips_one(x, y, n_test, rng):
    order = rng.permutation(len(x))
    return take(x, y, order[n_test + 1 :], order[:n_test])


@wrong("split", "sizes-swapped")
def slices_swapped(x, y, n_test, rng):
    order = rng.permutation(len(x))
    return take(x, y, order[:n_test], order[n_test:])


@wrong("split", "size")
def always_a_fifth(x, y, n_test, rng):
    return cut(x, y, rng.permutation(len(x)), len(x) // 5)


@wrong("split", "size")
def coin_for_each(x, y, n_test, rng):
    held = rng.random(len(x)) < n_test / len(x)
    return take(x, y, ~held, held)


@wrong("split", "x-y-swapped")
def y_first(x, y, n_test, rng):
    return cut(y, x, rng.permutation(len(x)), n_test)


@wrong("split", "order")
def training_pair_first(x, y, n_test, rng):
    x_train, x_test, y_train, y_test = cut(x, y, rng.permutation(len(x)), n_test)
    return x_train, y_train, x_test, y_test


@wrong("split", "values")
def returns_positions(x, y, n_test, rng):
    order = rng.permutation(len(x))
    return order[n_test:], order[:n_test], order[n_test:], order[:n_test]


@wrong("split", "values")
def x_twice(x, y, n_test, rng):
    return cut(x, x, rng.permutation(len(x)), n_test)


@wrong("split", "shuffle-none")
def keeps_what_shuffle_returns(x, y, n_test, rng):
    return cut(x, y, rng.shuffle(np.arange(len(x))), n_test)


@wrong("split", "old-random")
def randint(x, y, n_test, rng):
    return cut(x, y, rng.randint(0, len(x), len(x)), n_test)


@wrong("split", "float-positions")
def permutes_values(x, y, n_test, rng):
    return cut(x, y, rng.permutation(x), n_test)


@wrong("split", "changes-arguments+pairs")
def shuffles_in_place(x, y, n_test, rng):
    rng.shuffle(x)
    rng.shuffle(y)
    return x[n_test:], x[:n_test], y[n_test:], y[:n_test]


@wrong("split", "fixed-size")
def always_forty(x, y, n_test, rng):
    return cut(x, y, rng.permutation(len(x)), 40)


@wrong("split", "fixed-size")
def always_201(x, y, n_test, rng):
    return cut(x, y, rng.permutation(201), n_test)


@wrong("split", "global")
def notebook_size(x, y, n_test, rng):
    return cut(x, y, rng.permutation(N), n_test)


@wrong("split", "shape")
def columns(x, y, n_test, rng):
    return cut(x[:, None], y, rng.permutation(len(x)), n_test)
