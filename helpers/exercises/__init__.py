"""Feedback on the 22 exercises.

`lessons/` declares each exercise. `running` calls a student's function, `judging` reads what
came back, and `stand_ins` keeps a lesson going while an exercise is unfinished.
"""

from helpers.exercises.feedback import check, hint, progress, solution
from helpers.exercises.stand_ins import with_stand_in

__all__ = ["check", "hint", "progress", "solution", "with_stand_in"]
