"""Earlier lessons' exercises, ready-made, so that each notebook stands alone."""

from helpers.exercises.reference import (
    design_matrix,
    fit_line,
    mse,
    solve_normal,
    solve_ridge,
    split,
    split_last,
)

__all__ = ["design_matrix", "fit_line", "mse", "solve_normal", "solve_ridge", "split", "split_last"]
