"""The kit's exercises together with a teacher's own."""

import sys
from collections.abc import Sequence
from pathlib import Path

from regression_kit.checking.spec import Exercise
from regression_kit.exercises import catalogue
from regression_kit.language import tr

Declaration = tuple[str, str]  # a teacher's file, and the code in it that declares exercises


def exercises(declarations: Sequence[Declaration]) -> dict[str, Exercise]:
    """Run the teacher's declarations, which are trusted, and return every exercise."""
    for path, code in declarations:
        sys.path.append(folder := str(Path(path).parent))
        try:
            exec(compile(code, path, "exec"), {"__name__": "declared", "__file__": path})
        except Exception as error:
            message = tr(
                "The exercises in {path} cannot be loaded. Their file or cell must run by itself, "
                "with its own imports. The error is {error}",
                path=path,
                error=f"{type(error).__name__}: {error}",
            )
            raise ValueError(message) from error
        finally:
            sys.path.remove(folder)
    return dict(catalogue())
