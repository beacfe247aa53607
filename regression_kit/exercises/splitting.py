"""What the two exercises that split data share."""

import math
from functools import cache
from itertools import count

from regression_kit.checking.spec import Slip
from regression_kit.solvers.inputs import Array

Split = tuple[Array, Array, Array, Array]


@cache
def awkward_sizes() -> list[tuple[int, int]]:
    """Return N and n_test at which a count that has been through a fraction is one out."""
    roundings = (
        lambda N, n: int(N * (1 - n / N)) != N - n,
        lambda N, n: int(N * (n / N)) != n,
        lambda N, n: int(N * ((N - n) / N)) != N - n,
        lambda N, n: math.ceil(N * (n / N)) != n,
    )
    return [
        next((N, n) for N in count(15) for n in range(3, N - 2) if is_out(N, n) and 2 * n != N)
        for is_out in roundings
    ]


THROUGH_A_FRACTION = Slip(
    "fraction",
    "At some sizes your test set is one sample out. A count that is turned into a fraction and "
    "back can round the wrong way. Use `n_test` as the whole number that it is.",
    test=lambda got, x, y, n_test, *_: (
        (len(y), n_test) in awkward_sizes() and abs(len(got[1]) - n_test) == 1
    ),
)
