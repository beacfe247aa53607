"""The checking engine, which knows no lesson.

`running` calls a student's function and gives an `Observation` in plain data. `diagnosis` reads
only that, so a notebook and the marker, whose functions run in another process, judge alike.
"""

from regression_kit.checking.checker import Checker, Status, Verdict
from regression_kit.checking.observations import Observation

__all__ = ["Checker", "Observation", "Status", "Verdict"]
