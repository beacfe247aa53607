"""Show a student an input, with their result and the expected one."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from regression_kit.checking.trials import Trial
from regression_kit.language import tr


def example(trial: Trial) -> list[str]:
    exercise = trial.exercise
    if not trial.got or not exercise.exact:
        return []
    return [
        tr("For this input:"),
        *_lines(exercise.arguments, trial.arguments),
        tr("Your result:"),
        *_lines(exercise.numbers, trial.got),
        tr("The expected result:"),
        *_lines(exercise.numbers, trial.expected),
    ]


def _lines(names: Iterable[str], values: Iterable[Any]) -> list[str]:
    return [f"    {name} = {_shown(value)}" for name, value in zip(names, values, strict=True)]


def _shown(value: Any) -> str:
    if isinstance(value, Path):
        if value.suffix == ".npy":
            return tr("a file that holds {content}", content=_shown(np.load(value)))
        lines = value.read_text("utf-8", errors="replace").splitlines()
        return tr(
            "a file that holds {content}", content=" | ".join(lines[:6] + ["…"] * (len(lines) > 6))
        )
    if isinstance(value, np.random.Generator):
        return "np.random.default_rng(…)"
    if callable(value):
        return value.__doc__ or value.__name__
    number = "{:.7g}".format
    text = np.array2string(
        np.asarray(value), separator=", ", threshold=40, formatter={"float_kind": number}
    )
    return " ".join(text.split())
