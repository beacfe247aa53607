"""Go through a tall table in blocks of rows that stay in the processor's cache."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from regression_kit.solvers.inputs import Array

BLOCK = 2**16  # numbers

Functions = Callable[[Array], Array]
"""Takes x, (N,), and returns a row of values for each function."""


@dataclass(frozen=True)
class Unformed:
    """Columns that are functions of x. Only the rows that are asked for are worked out."""

    functions: Functions
    x: Array
    shape: tuple[int, int]

    def __len__(self) -> int:
        return self.shape[0]

    def __getitem__(self, rows: slice) -> Array:
        return self.functions(self.x[rows]).T


Columns = Array | Unformed


def columns_of(functions: Functions, x: Array, width: int) -> Columns:
    """Return the (N, width) values of the functions, formed only if they fit in one block."""
    return functions(x).T if len(x) * width <= BLOCK else Unformed(functions, x, (len(x), width))


def blocks(rows: int | range, width: int) -> Iterator[slice]:
    """Cut rows of `width` numbers into slices."""
    rows = range(rows) if isinstance(rows, int) else rows
    step = max(1, BLOCK // max(width, 1))
    return (slice(start, min(start + step, rows.stop)) for start in rows[::step])


def blocks_beside(
    F: Columns, rows: range, *constants: Array
) -> Iterator[tuple[slice, Array, list[Array]]]:
    """Yield each block's slice and values, and arrays to work with: two spare ones of its shape,
    then each of `constants` (one number a column) in the form that is quickest to add to it."""
    beside: list[Array] = []
    for part in blocks(rows, min(F.shape[1], 64)):
        block = F[part]
        if not beside or len(block) != len(beside[0]):
            # NumPy broadcasts along short rows slowly, so with blocks to come it pays to repeat.
            repeat = part.stop < rows.stop and block.shape[1] < 64 and not block.flags.f_contiguous
            beside = [np.empty_like(block), np.empty_like(block)]
            beside += [np.zeros_like(block) + c if repeat else c for c in constants]
        yield part, block, beside
