"""The inputs and slips that the two kernels share."""

import numpy as np

from regression_kit.checking.spec import Arguments, ErrorSlip, Slip

# len(A), len(B) and D all differ, so that no mistaken product fits by luck.
SHAPES = ((7, 4, 3), (5, 9, 1), (6, 11, 4), (3, 5, 2))


def pairs(rng: np.random.Generator, settings: tuple[float, ...]) -> list[Arguments]:
    """Return A, B and each setting. A and B share a row, as they do when K is made."""
    A, B = np.array([[1.0, 2.0]]), np.array([[3.0, 1.0], [1.0, 2.0], [0.0, -1.0]])
    cases: list[Arguments] = [(A, B, settings[0])]
    for (rows, columns, inputs), setting in zip(SHAPES, settings[1:], strict=True):
        A, B = rng.normal(0.4, 1, (rows, inputs)), rng.normal(0.2, 1, (columns, inputs))
        B[1] = A[-1]
        cases.append((A, B, setting))
    return cases


SLIPS = (
    Slip(
        "a-with-a",
        "You compare `A` with itself. Entry (i, j) pairs row i of `A` with row j of `B`, and the "
        "two need not be the same.",
        points=lambda A: (A, A),
    ),
    Slip(
        "b-with-b",
        "You compare `B` with itself. Entry (i, j) pairs row i of `A` with row j of `B`, and the "
        "two need not be the same.",
        points=lambda B: (B, B),
    ),
    Slip(
        "first-input",
        "You use only the first column of `A` and `B`. A point has D inputs, and all count.",
        points=lambda A, B: (A[:, :1], B[:, :1]),
    ),
    Slip(
        "last-input",
        "Only the last of the D inputs counts. Does your loop over them overwrite its total (`=` "
        "for `+=`)?",
        points=lambda A, B: (A[:, -1:], B[:, -1:]),
    ),
    Slip(
        "flattened",
        "You flatten `A` and `B`, so each number is taken for a point. A point is a whole row.",
        points=lambda A, B: (A.reshape(-1, 1), B.reshape(-1, 1)),
    ),
    Slip(
        "row-by-row",
        "You pair each row of `A` with the row of `B` in the same place, as `zip` does. Every row "
        "of `A` must meet every row of `B`.",
        test=lambda values, A, B, _: values[0].shape == (min(len(A), len(B)),),
    ),
    Slip(
        "inputs-not-summed",
        "Your result has three axes: it still holds a value for each of the D inputs. Add over "
        "the inputs first, so that each pair of points gives one number.",
        test=lambda values, *_: values[0].ndim == 3,
    ),
    ErrorSlip(
        "product-shapes",
        "The shapes in your matrix product do not fit. `A` and `B` both have D columns, and D is "
        "the axis to add over. Which of the two has to be turned round?",
        "mismatch in its core dimension|not aligned",
    ),
    ErrorSlip(
        "row-by-row",
        "Your arrays do not line up. `A` and `B` have different numbers of rows, and every row of "
        "`A` must meet every row of `B`, not only the one in the same place. Follow the shapes of "
        "each step for D = 2.",
        r"could not be broadcast|could not broadcast|index \d+ is out of bounds",
    ),
)
