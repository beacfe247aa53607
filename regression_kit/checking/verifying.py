"""Try an exercise itself: its reference must pass, and each slip be recognised as itself."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from regression_kit.checking.imitating import Form, Imitator, forms_of
from regression_kit.checking.observations import Call, Failure, Observation, Values
from regression_kit.checking.spec import Arguments, Exercise, Function
from regression_kit.checking.trials import handed_over, quietly
from regression_kit.language import tr


def imitated(exercise: Exercise, cases: Sequence[Arguments], forms: Sequence[Form]) -> Observation:
    """Return what would be observed of an answer that makes these slips."""
    with quietly(), handed_over(cases) as copies:
        results = [Imitator(exercise, arguments)(forms) for arguments in copies]
    return Observation(exercise.name, list(map(_as_call, results)))


def _as_call(result: Values | Exception | None) -> Call:
    if isinstance(result, Exception):
        return Call(failure=Failure([type(result).__name__], str(result), function="imitation"))
    return Call(result)


def problems(
    exercise: Exercise,
    prepared: tuple[Sequence[Arguments], list[Values]],
    observe: Callable[[Function, str], Observation],
    judge: Callable[[Observation], Any],
) -> Iterator[str]:
    own = replace(observe(exercise.reference, exercise.name), borrowed=[], kit_calls=[])
    if (verdict := judge(own)).status != "correct":
        yield tr("The reference does not pass its own check. {message}", message=verdict.message)
        return

    def verdict_on(forms: Sequence[Form]) -> Any:
        seen = imitated(exercise, prepared[0], forms)
        for call, right in zip(seen.calls, own.calls, strict=True):
            call.drawing, call.used_rng = right.drawing, right.used_rng
        return judge(seen)

    for form in forms_of(exercise):
        verdict, key = verdict_on([form]), form.slip.key
        if verdict.status == "correct":
            yield tr(
                "The slip `{key}` passes as correct. Add a case on which it goes wrong.", key=key
            )
        elif verdict.slip != key:
            yield tr(
                "The slip `{key}` is taken for `{other}`. Add a case that tells them apart. "
                "{message}",
                key=key,
                other=verdict.slip,
                message=verdict.message,
            )
