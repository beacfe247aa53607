"""Earlier lessons' exercises, ready-made, so that each notebook stands alone."""

from regression_kit.exercises.line.fit_line import fit_line
from regression_kit.exercises.line.mse import mse
from regression_kit.exercises.line.split import split
from regression_kit.exercises.multiple.design_matrix import design_matrix
from regression_kit.exercises.multiple.solve_normal import solve_normal
from regression_kit.exercises.multiple.solve_ridge import solve_ridge
from regression_kit.exercises.multiple.split_last import split_last

__all__ = ["design_matrix", "fit_line", "mse", "solve_normal", "solve_ridge", "split", "split_last"]
