"""A random split. It is judged by its properties, since any fair draw is right."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from regression_kit.checking.observations import Values
from regression_kit.checking.spec import Arguments, ErrorSlip, Exercise, Slip
from regression_kit.checking.trials import Trial
from regression_kit.exercises.line import SIZES
from regression_kit.exercises.splitting import THROUGH_A_FRACTION, Split, awkward_sizes
from regression_kit.solvers.inputs import Array

Pairs = list[tuple[float, float]]

# Two of six samples can be held out in 15 ways. In 40 fair draws, the chance of seeing only six
# of those ways, or of never holding out some sample, is below one in a million.
FEW, DRAWS, MANY = 6, 40, 300


def split(x: Array, y: Array, n_test: int, rng: np.random.Generator) -> Split:
    """Return x_train, x_test, y_train, y_test, with n_test points drawn at random for testing."""
    test, train = np.split(rng.permutation(len(x)), [n_test])
    return x[train], x[test], y[train], y[test]


def _cases(rng: np.random.Generator) -> list[Arguments]:
    """The case with repeated values comes last, so that a fault seen only there is due to them."""
    tiny = np.array([1.0, 2.0, 4.0, 5.0, 8.0]), np.array([30.0, 20.0, 70.0, 90.0, 60.0]), 2
    seeds = iter(rng.integers(2**32, size=100))
    cases: list[Arguments] = [(*tiny, next(seeds))]
    for N, n_test in ((MANY, 90), (37, 1), (23, 15), (FEW, 2), *awkward_sizes()):
        data = rng.normal(3, 2, N), rng.normal(40, 5, N), n_test
        cases += [(*data, next(seeds)) for _ in range({FEW: DRAWS, MANY: 2}.get(N, 1))]
    cases.insert(2, cases[1])  # the same generator again
    cases.append((rng.integers(1, 7, 45) / 2, rng.integers(20, 26, 45) / 2, 11, next(seeds)))
    return [(*data, np.random.default_rng(seed)) for *data, seed in cases]


def _properties(trials: Sequence[Trial]) -> Iterator[str]:
    """Yield what is wrong with the draws themselves, and then with their randomness."""
    faults = (_fault(trial.got or [], *trial.arguments[:3]) for trial in trials[1:])
    if fault := next(filter(None, faults), None):
        yield fault
    first, again, other = trials[1:4]
    if not np.array_equal(np.concatenate(first.got or []), np.concatenate(again.got or [])):
        yield "ignores-rng"
    elif (
        fault != "pairs" and len(held_out := _held_out(first)) > 1 and held_out == _held_out(other)
    ):
        yield "not-random" if np.ptp(np.diff(held_out)) <= 1 else "own-seed"
    elif not fault:
        ways = {_held_out(trial) for trial in trials if len(trial.arguments[0]) == FEW}
        if len(ways) <= FEW or len(set().union(*ways)) < FEW:
            yield "uneven"


def _held_out(trial: Trial) -> tuple[int, ...]:
    assert trial.got
    return tuple(np.flatnonzero(np.isin(trial.arguments[1], trial.got[3])))


def _fault(got: Values, x: Array, y: Array, n_test: int) -> str | None:
    """Return the key of what is wrong with one draw."""
    key = _fault_in_pairs(_pairs(got[0], got[2]), _pairs(got[1], got[3]), _pairs(x, y), n_test)
    return "by-value" if key and _has_repeats(x) else key


def _fault_in_pairs(train: Pairs, test: Pairs, given: Pairs, n_test: int) -> str | None:
    returned = train + test
    if Counter(returned) == Counter(given):
        if len(test) == n_test:
            return None
        return "sizes-swapped" if len(train) == n_test else "size"
    if not set(returned) <= set(given):
        if {pair[::-1] for pair in returned} <= set(given):
            return "x-y-swapped"
        columns = zip(np.transpose(returned), np.transpose(given), strict=True)
        return "pairs" if all(np.isin(got, known).all() for got, known in columns) else "values"
    if len(train) == len(test):  # position i against position ~i, or −i
        mirrors = {(given[i], given[j]) for i in range(len(given)) for j in (~i, -i)}
        if set(zip(train, test, strict=True)) <= mirrors:
            return "tilde"
    if len(set(train)) < len(train) or len(set(test)) < len(test):
        return "replacement"
    return "overlap" if set(train) & set(test) else "lost"


def _pairs(x: Array, y: Array) -> Pairs:
    return list(zip(x.tolist(), y.tolist(), strict=True))


def _has_repeats(x: Array) -> bool:
    return len(set(x.tolist())) < len(x)


def _shows(key: str, got: Values, x: Array, y: Array, n_test: int, _rng: object) -> bool:
    """Whether arrays of the wrong length show this slip."""
    # The general diagnoses say more about wrong shapes, wrong order and the lesson's sizes.
    if any(part.ndim != 1 for part in got) or len(got[1]) == 40 or len(got[0]) == 161:
        return False
    if _has_repeats(x):
        return True  # positions cannot be traced here, so the other cases decide
    found = _fault(got, x, y, n_test)
    return found == key or (found, key) == ("sizes-swapped", "size")  # swapped by chance


EXERCISE = Exercise(
    split,
    returns=("x_train", "x_test", "y_train", "y_test"),
    cases=_cases,
    hints=(
        "Choose positions, not values. If the same positions are taken from x and from y, every "
        "pair stays together.",
        "`rng.permutation(n)` gives the whole numbers from 0 to n − 1 in a random order, and an "
        "array can be indexed with an array of positions.",
        "Shuffle the positions once. Slice off the first n_test of them for testing and keep the "
        "rest for training. Then index x, and y, with each of the two slices.",
    ),
    exact=False,
    properties=_properties,
    sizes=SIZES,
    slips=[
        THROUGH_A_FRACTION,
        Slip(
            "by-value",
            "Your split goes wrong when the same value occurs more than once in x or y. Choose "
            "samples by their positions, not by their values.",
            test=partial(_shows, "by-value"),
        ),
        Slip(
            "tilde",
            "Your training points mirror your test points. On whole numbers, `~` or a minus sign "
            'counts from the end of the array. `~` means "all the others" only on a Boolean mask.',
            test=partial(_shows, "tilde"),
        ),
        Slip(
            "replacement",
            "The same sample is drawn more than once: you draw with replacement. Each sample must "
            "appear exactly once.",
            test=partial(_shows, "replacement"),
        ),
        Slip(
            "overlap",
            "Some test samples are in the training set too, which is leakage. Draw once, and "
            "train on what that draw leaves.",
            test=partial(_shows, "overlap"),
        ),
        Slip(
            "lost",
            "Some samples are in neither set. The training set is everything that is not held "
            "out: look at where your slices start and stop.",
            test=partial(_shows, "lost"),
        ),
        Slip(
            "sizes-swapped",
            "Training and test have changed places: your training arrays have n_test samples. "
            "Return x_train, x_test, y_train, y_test, with n_test samples in the test arrays.",
            test=partial(_shows, "sizes-swapped"),
        ),
        Slip(
            "size",
            "Your test set does not always have exactly n_test samples. n_test is a count, not a "
            "fraction or a probability, and a draw with replacement can pick a position twice.",
            test=partial(_shows, "size"),
        ),
        Slip(
            "pairs",
            "Your x values have lost their own y values. x and y were shuffled or sorted apart: "
            "use one draw of positions for both.",
            test=partial(_shows, "pairs"),
        ),
        Slip(
            "x-y-swapped", "x and y have changed places. Return x_train, x_test, y_train, y_test."
        ),
        Slip(
            "values",
            "Your arrays do not hold the original samples. The first two take their values from x "
            "and the last two from y. Return those values unchanged, and not their positions.",
        ),
        Slip(
            "ignores-rng",
            "The same generator gives different splits, so your result cannot be repeated. Draw "
            "from the argument `rng`, and not from `np.random` or another generator.",
        ),
        Slip(
            "not-random",
            "You always hold out the same block or pattern of samples. In a sorted file those are "
            "not typical of the rest. Let `rng` choose them.",
        ),
        Slip(
            "own-seed",
            "You hold out the same samples whichever generator is passed in. Does your function "
            "set a seed or make a generator of its own? Draw from the argument `rng`.",
        ),
        Slip(
            "uneven",
            "Your draw is only partly random: some samples, or some combinations of them, are "
            "never held out. Draw from all the positions, the first and last too, and not as one "
            "block.",
        ),
        ErrorSlip(
            "shuffle-none",
            "Something that you index is None. `rng.shuffle` works in place and returns nothing; "
            "`rng.permutation` returns a new array.",
            "'NoneType' object is not subscriptable",
        ),
        ErrorSlip(
            "old-random",
            "`rng` is a NumPy Generator, which has no method of that name. It has `permutation`, "
            "`choice` and `shuffle`, among others.",
            "Generator' object (has no attribute|is not callable)",
        ),
        ErrorSlip(
            "float-positions",
            "You index with numbers that are not whole. Draw positions from 0 to N − 1, and not "
            "the values of x; a mask must be Boolean.",
            "arrays used as indices must be of integer|slice indices must be integers",
        ),
    ],
)
