"""Name the slip behind an exception."""

import builtins
import re
from collections.abc import Sequence

import numpy as np

from regression_kit.checking import limits
from regression_kit.checking.changes import Finding
from regression_kit.checking.observations import Failure, Observation
from regression_kit.checking.spec import ErrorSlip, Exercise
from regression_kit.checking.trials import Trial
from regression_kit.language import later, tr

STAR = r"[\w)\]] ?\* ?[\w(]"
# These are certain whatever the exercise, so they come before its own.
TYPING = (
    ErrorSlip(
        "caret",
        later("In Python `^` is not a power. A power is written `**`."),
        r"bitwise_xor|for \^",
    ),
    ErrorSlip(
        "not-called",
        later("A method such as `.mean` or `.sum` is missing its (), so it is never called."),
        r"operand.*(builtin_function_or_method|'method')|'(builtin_function_or_method|"
        r"method)' object",
    ),
    ErrorSlip(
        "not-a-function",
        later(
            "Brackets follow something that is not a function. `.T`, `.shape` and `.size` take "
            "none, an index takes [ ], and a product needs its `*`. A variable may also have "
            "taken a function's name."
        ),
        r"'(numpy\.\w+|int|float|tuple|list)' object is not callable",
    ),
    ErrorSlip(
        "math-module",
        later("The functions of `math` take one number. For a whole array, use NumPy's."),
        "only (length-1|0-dimensional|size-1) arrays",
        r"math\.",
    ),
    ErrorSlip(
        "error",
        later(
            "That module has no function of this name. Check its spelling, and whether it is in "
            "`np.linalg`."
        ),
        r"module '[\w.]+' has no attribute",
    ),
)
GENERAL = (
    ErrorSlip(
        "not-square",
        later(
            "Only a square matrix can be inverted or given to `solve`. Look at the shape of yours."
        ),
        "must be square",
    ),
    ErrorSlip(
        "product-shapes",
        later(
            "The shapes in a matrix product, or in `solve`, do not fit. Write the shape under "
            "each factor, and check their order and each transpose."
        ),
        "mismatch in its core dimension|not aligned|Incompatible dimensions",
    ),
    ErrorSlip(
        "product-of-numbers",
        later(
            "`@` multiplies matrices and vectors, but one side is a single number. A number "
            "multiplies with `*`."
        ),
        r"does not have enough dimensions|for @",
    ),
    ErrorSlip(
        "broadcast-error",
        later(
            "Two arrays of different shapes are combined entry by entry. Print the shape of each. "
            "If you meant a matrix product, that is `@` and not `*`."
        ),
        "could not be broadcast together",
        STAR,
    ),
    ErrorSlip(
        "broadcast-error",
        later(
            "Two arrays of different shapes are combined entry by entry. Print the shape of each."
        ),
        "could not (be )?broadcast|non-broadcastable",
    ),
    ErrorSlip(
        "list-arithmetic",
        later(
            "You do arithmetic on a Python list or range, where `+` joins and `*` repeats. Make "
            "it a NumPy array first."
        ),
        r"unsupported operand.*'(list|range|tuple)'|can't multiply sequence|can only concatenate|"
        r"bad operand type.*'list'|'list' object has no attribute",
    ),
    ErrorSlip(
        "float-index",
        later(
            "A position, a size or a count must be a whole number, and yours is a float. `/` "
            "always gives a float."
        ),
        r"'(numpy\.)?float(64)?' object cannot be interpreted|indices must be integers|"
        r"only integers, slices|must be of integer",
    ),
    ErrorSlip(
        "not-a-count",
        later(
            "An array or a shape stands where one whole number is needed. `len(a)` gives the "
            "number of rows."
        ),
        "only integer scalar arrays|cannot be interpreted as an integer",
    ),
    ErrorSlip(
        "tuple-brackets",
        later(
            "A pair of brackets is missing. NumPy takes a shape as one tuple, and arrays to be "
            "joined as one list."
        ),
        r"Cannot interpret '\d+' as a data type|stack\(\) takes 1 positional",
    ),
    ErrorSlip(
        "past-the-end",
        later(
            "A position is past the end. Positions run from 0 to the length minus 1: check your "
            "range, and which axis it counts."
        ),
        "index -?\\d+ is out of bounds|(list|assignment|range object) index out of range",
    ),
    ErrorSlip(
        "axes",
        later(
            "You use an axis that the array does not have. A vector (N,) has only axis 0, and a "
            "single number has none."
        ),
        "too many indices|AxisError|tuple index out of range|invalid index to scalar|"
        "dimensional array given",
    ),
    ErrorSlip(
        "unpacking",
        later(
            "The number of names on the left of `=`, or in a `for`, is not the number of values "
            "on the right."
        ),
        "values to unpack|cannot unpack",
    ),
    ErrorSlip(
        "not-a-sequence",
        later("You loop over, index or measure a single number. To count up to it, use `range`."),
        r"'(numpy\.)?(int|float)\d*' (object is not (iterable|subscriptable)|has no len)",
    ),
    ErrorSlip(
        "ragged",
        later(
            "You make one array from pieces of different shapes. `np.array` stacks equal pieces "
            "only. Print the shape of each."
        ),
        "inhomogeneous shape",
    ),
    ErrorSlip(
        "singular",
        later(
            "The matrix that you invert or give to `solve` is singular, but the right one is not "
            "for this input. Look at how you build it."
        ),
        "Singular matrix",
    ),
    ErrorSlip(
        "in-one-entry",
        later("A whole array is put where a single number belongs."),
        "setting an array element with a sequence|only (length-1|0-dimensional|size-1) arrays",
    ),
    ErrorSlip(
        "array-in-if",
        later(
            "A condition compares a whole array, so it is neither true nor false. Compare single "
            "numbers."
        ),
        "truth value of an array",
    ),
    ErrorSlip(
        "none-used",
        later(
            "A value is None. Methods such as `.append`, `.sort` and `np.fill_diagonal` work in "
            "place and return nothing, as does a function with no `return`."
        ),
        "NoneType",
    ),
    ErrorSlip(
        "reshape",
        later(
            "The new shape does not hold the same number of values as the array. Take each size "
            "from the arguments."
        ),
        "cannot reshape",
    ),
    ErrorSlip(
        "joining",
        later(
            "The arrays that you join do not fit together. Print their shapes, and check the axis."
        ),
        "same number of dimensions|concatenation axis must match|must have the same shape",
    ),
    ErrorSlip(
        "call-arguments",
        later(
            "A function is called with the wrong arguments. Compare the call with its `def` line "
            "or its help."
        ),
        r"missing \d+ required|takes .* positional argument|unexpected keyword|missing required|"
        r"multiple values for",
    ),
    ErrorSlip(
        "unset",
        later(
            "A variable is used before it has a value. A total needs a starting value before its "
            "loop."
        ),
        "UnboundLocalError",
    ),
    ErrorSlip(
        "recursion",
        later("Your function calls itself without end. Did you mean to call another one?"),
        "RecursionError",
    ),
    ErrorSlip(
        "round-array",
        later(
            "You give `round` a whole array, where it takes one number. Results need no rounding, "
            "so take it out, and check that this value is meant to be an array."
        ),
        "ndarray doesn't define __round__",
    ),
    ErrorSlip(
        "empty",
        later(
            "An array or a list is empty. Print its length, and look at the slice or the loop that "
            "makes it. Take every size from the arguments."
        ),
        "non-empty vector|empty sequence|zero-size array|argument is empty|at least one array",
    ),
    ErrorSlip(
        "not-installed",
        later("Your function imports a package that is not installed here. NumPy is enough."),
        "ImportError",
    ),
)


def stopped(failure: Failure) -> Finding | None:
    """Return why the code had to be stopped, or tried to stop Python."""
    classes = set(failure.classes)
    if limits.TooSlow.__name__ in classes:
        message = tr(
            "It was still running after {seconds:g} s. Does a loop never end? See whether "
            "anything inside it changes its condition.",
            seconds=limits.SECONDS,
        )
        return Finding("slow", message)
    if classes & {limits.TooLarge.__name__, "MemoryError"}:
        return Finding(
            "memory",
            tr(
                "It needed far more memory than this exercise can. Does an array grow on every "
                "turn of a loop?"
            ),
        )
    if limits.WantsInput.__name__ in classes:
        return Finding(
            "input",
            tr(
                "Your function waits for the keyboard. All that it needs is in its arguments, so "
                "take out `input()` or `breakpoint()`."
            ),
        )
    if "SystemExit" in classes:
        return Finding(
            "exit",
            tr(
                "Your function calls `exit()`, which would end Python itself. A function ends "
                "with `return`."
            ),
        )
    return None


def overwritten(seen: Observation, failure: Failure) -> Finding | None:
    """Return the function whose name the notebook has given to a value."""
    for name in seen.variables if "TypeError" in failure.classes else ():
        is_called = re.search(rf"(?<![\w.]){re.escape(name)}\(", failure.line)
        if "not callable" in failure.text and (is_called or hasattr(builtins, name)):
            message = tr(
                "`{name}` is no longer a function: a line such as `{name} = …` in the notebook "
                "has overwritten it. Rename that variable and run `del {name}`. If the function "
                "was yours, run its cell again.",
                name=name,
            )
            return Finding("overwritten", message)
    return None


def certain_slip(exercise: Exercise, trial: Trial) -> Finding | None:
    """Return the slip that a trial's error proves, whatever else the function does."""
    failure, names = trial.call.failure, ", ".join(exercise.arguments)
    assert failure
    if "TypeError" in failure.classes and not failure.function and not failure.from_kit:
        return Finding(
            "signature", tr("Your function must take the arguments ({names}).", names=names)
        )
    if failure.classes[0] == "NameError":
        message = tr(
            "Your function uses a name that is misspelt, not imported, or a global that it was "
            "not given. Its arguments are {names}.",
            names=names,
        )
        return Finding("name", message)
    return _match(TYPING, failure)


def likely_slip(exercise: Exercise, trial: Trial) -> Finding:
    """Return the usual cause of a trial's error."""
    assert trial.call.failure
    own = [slip for slip in exercise.slips if isinstance(slip, ErrorSlip)]
    if finding := _match([*own, *GENERAL], trial.call.failure):
        return finding
    given = zip(exercise.arguments, trial.arguments, strict=True)
    if sizes := ", ".join(f"{n} {a.shape}" for n, a in given if isinstance(a, np.ndarray)):
        return Finding(
            "error",
            tr("Your function raised an error for inputs of these shapes: {shapes}.", shapes=sizes),
        )
    return Finding("error", tr("Your function raised an error."))


def _match(slips: Sequence[ErrorSlip], failure: Failure) -> Finding | None:
    text = " ".join(failure.classes) + ("" if failure.from_kit else f": {failure.text}")
    for slip in slips:
        if re.search(slip.pattern, text) and re.search(slip.line, failure.line):
            return Finding(slip.key, tr(slip.message))
    return None


def place(failure: Failure) -> list[str]:
    """Return lines that show where the function stopped, and the error."""
    lines = []
    if failure.function:
        lines = [
            tr(
                "It stopped at line {number} of {function}:",
                number=failure.line_number,
                function=failure.function,
            )
        ]
        lines += [f"    {failure.line}"] * bool(failure.line)
    if not stopped(failure):
        lines.append(f"{failure.classes[0]}: {failure.text}")
    return lines
