"""Add an exercise of your own, in one file or one notebook cell. See docs/exercises.md.

def mae(y, y_hat):
    return np.mean(np.abs(y - y_hat))

declare(Exercise(
    mae,
    returns=("mae",),
    cases=lambda rng: [tuple(rng.normal(3, 2, (2, n)).round(1)) for n in (3, 17, 52)],
    hints=("How far is each prediction from its y?", "Average the residuals' sizes."),
    slips=[Slip("signed", "Your misses cancel.", lambda y, y_hat: np.mean(y - y_hat))],
))
verify("mae")
"""

from IPython.core.getipython import get_ipython

from regression_kit.checking.spec import ErrorSlip, Exercise, File, Slip
from regression_kit.exercises import find, register
from regression_kit.language import tr, tr_count
from regression_kit.notebook.declaring import detached
from regression_kit.notebook.session import desk
from regression_kit.notebook.showing import Advice

__all__ = ["ErrorSlip", "Exercise", "File", "Slip", "declare", "verify"]


def declare(exercise: Exercise) -> Exercise:
    """Make an exercise known to `check`, `hint` and the rest. Declaring it again replaces it."""
    exercise = detached(exercise)
    register(exercise)
    return exercise


def verify(exercise: str | Exercise) -> str:
    """Say that the reference passes and each slip is recognised as itself, or raise ValueError."""
    found = find(exercise if isinstance(exercise, str) else exercise.name)
    if problems := desk().checker.verify(found.name):
        heading = tr("`{name}` is not ready to hand out:", name=found.name)
        raise ValueError("\n- ".join([heading, *problems]))
    tried = {
        slip.key
        for slip in found.slips
        if isinstance(slip, Slip) and (slip.imitations or slip.steps)
    }
    lines = [
        tr("`{name}` is ready: its reference passes.", name=found.name),
        tr_count(
            "{count} slip was tried, and recognised as itself.",
            "{count} slips were tried, and each was recognised as itself.",
            len(tried),
        ),
    ]
    if others := sorted({slip.key for slip in found.slips} - tried):
        lines.append(
            tr(
                "These have no imitation, so try each with `check` on a wrong answer: {keys}.",
                keys=", ".join(others),
            )
        )
    if not get_ipython():
        print(*lines, sep="\n")
    return Advice(lines)
