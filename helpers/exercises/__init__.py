"""What happens in a notebook: checks, stand-ins, hints, solutions and the table of progress.

`spec` is how a teacher adds an exercise. The machinery is in `regression_kit.notebook`.
"""

from helpers.exercises.feedback import check, progress, with_stand_in
from helpers.exercises.hints import hint, solution
from regression_kit.notebook.session import desk

__all__ = ["check", "hint", "progress", "solution", "with_stand_in"]

desk()  # from now on, the notebook's cells are watched
