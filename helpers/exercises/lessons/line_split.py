"""Judge a random split by its properties, since any fair draw is right."""

from collections import Counter
from collections.abc import Callable

import numpy as np

from helpers.exercises.results import Values
from helpers.exercises.spec import Arguments, ErrorSlip, Slip
from regression_kit.solvers.inputs import Array

Call = Callable[..., Values | None]
Pairs = list[tuple[float, float]]

# Two of six samples can be held out in 15 ways. In 40 fair draws, the chance of seeing only six
# of those ways, or of never holding out some sample, is below one in a million.
FEW, DRAWS = 6, 40


def cases(rng: np.random.Generator) -> list[Arguments]:
    """The case with repeated values comes last, so that a fault seen only there is due to them."""
    data = [(np.array([1.0, 2.0, 4.0, 5.0, 8.0]), np.array([30.0, 20.0, 70.0, 90.0, 60.0]), 2)]
    for n, n_test in ((300, 90), (37, 1), (23, 15), (FEW, 2)):
        data.append((rng.normal(3, 2, n), rng.normal(40, 5, n), n_test))
    data.append((rng.integers(1, 7, 45) / 2, rng.integers(20, 26, 45) / 2, 11))
    return [(*case, np.random.default_rng(seed)) for seed, case in enumerate(data)]


def properties(call: Call, x: Array, y: Array, n_test: int, rng: np.random.Generator) -> str | None:
    """Return the key of the first property that the split lacks."""
    first = call(x, y, n_test, rng)
    count = DRAWS if len(x) == FEW else 2
    draws = [first, *(call(x, y, n_test, np.random.default_rng(100 + i)) for i in range(count))]
    held_out = set()
    for draw in draws:
        if draw is None:
            return "size"
        if key := _fault(draw, x, y, n_test):
            return key
        held_out.add(tuple(np.flatnonzero(np.isin(y, draw[3]))))
    again = call(x, y, n_test, rng)  # `call` copies the generator, so its state is the same
    if first and not (again and all(map(np.array_equal, first, again))):
        return "ignores-rng"
    if len(held_out) == 1 and n_test > 2 and not _has_repeats(x):
        is_regular = np.ptp(np.diff(held_out.pop())) <= 1
        return "not-random" if is_regular else "own-seed"
    if len(x) == FEW and (len(held_out) <= FEW or len(set().union(*held_out)) < FEW):
        return "uneven"
    return None


def _fault(got: Values, x: Array, y: Array, n_test: int) -> str | None:
    """Return the key of what is wrong with one draw."""
    if any(part.ndim != 1 for part in got) or list(map(len, got[:2])) != list(map(len, got[2:])):
        return "by-value" if _has_repeats(x) else "size"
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


def _by_sizes(key: str, message: str) -> Slip:
    """Return a slip that can also show as arrays of the wrong length."""

    def test(got: Values, x: Array, y: Array, n_test: int, _rng: object) -> bool:
        # The general diagnoses say more about wrong shapes, wrong order and the lesson's sizes.
        if any(part.ndim != 1 for part in got) or len(got[1]) == 40 or len(got[0]) == 161:
            return False
        if _has_repeats(x):
            return True  # positions cannot be traced here, so the other cases decide
        found = _fault(got, x, y, n_test) if len(got[0]) == len(got[2]) else None
        return found == key or (found, key) == ("sizes-swapped", "size")  # swapped by chance

    return Slip(key, message, test=test)


SLIPS = (
    _by_sizes(
        "by-value",
        "Your split goes wrong when the same value occurs more than once in x or y. Choose "
        "samples by their positions, not by their values.",
    ),
    _by_sizes(
        "tilde",
        "Your training points mirror your test points. On whole numbers, `~` or a minus sign "
        'counts from the end of the array. `~` means "all the others" only on a Boolean mask.',
    ),
    _by_sizes(
        "replacement",
        "The same sample is drawn more than once: you draw with replacement. Each sample must "
        "appear exactly once.",
    ),
    _by_sizes(
        "overlap",
        "Some test samples are in the training set too, which is leakage. Draw once, and train "
        "on what that draw leaves.",
    ),
    _by_sizes(
        "lost",
        "Some samples are in neither set. The training set is everything that is not held out: "
        "look at where your slices start and stop.",
    ),
    _by_sizes(
        "sizes-swapped",
        "Training and test have changed places: your training arrays have n_test samples. "
        "Return x_train, x_test, y_train, y_test, with n_test samples in the test arrays.",
    ),
    _by_sizes(
        "size",
        "Your test set does not always have exactly n_test samples. n_test is a count, not a "
        "fraction or a probability, and a draw with replacement can pick a position twice.",
    ),
    _by_sizes(
        "pairs",
        "Your x values have lost their own y values. x and y were shuffled or sorted apart: use "
        "one draw of positions for both.",
    ),
    Slip("x-y-swapped", "x and y have changed places. Return x_train, x_test, y_train, y_test."),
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
        "You hold out the same samples whichever generator is passed in. Does your function set "
        "a seed or make a generator of its own? Draw from the argument `rng`.",
    ),
    Slip(
        "uneven",
        "Your draw is only partly random: some samples, or some combinations of them, are never "
        "held out. Draw from all the positions, the first and last too, and not as one block.",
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
        "You index with numbers that are not whole. Draw positions from 0 to N − 1, and not the "
        "values of x; a mask must be Boolean.",
        "arrays used as indices must be of integer|slice indices must be integers",
    ),
)
