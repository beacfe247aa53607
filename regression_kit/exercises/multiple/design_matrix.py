"""The design matrix."""

import numpy as np

from regression_kit.checking.spec import Arguments, ErrorSlip, Exercise, Slip
from regression_kit.exercises.multiple import SIZES
from regression_kit.solvers.inputs import Array


def design_matrix(X: Array) -> Array:
    """Return X, (N, D), with a column of ones before it: (N, D + 1)."""
    return np.insert(np.asarray(X, float), 0, 1.0, axis=1)


def _inputs(rng: np.random.Generator) -> list[Arguments]:
    shapes = [(7, 1), (23, 4), (3, 5), (41, 8)]
    return [(np.array([[2.0, 5], [3, 7], [4, 6]]),), *((rng.normal(3, 2, s),) for s in shapes)]


EXERCISE = Exercise(
    design_matrix,
    returns=("Phi",),
    cases=_inputs,
    hints=(
        "Φ is X with one more column, on the left. How long must that column be?",
        "Make N ones, taking N from the shape of X, and join them to X side by side.",
        "Look up `np.ones` and `np.column_stack`. The second takes one list of the pieces, from "
        "left to right.",
    ),
    sizes=SIZES,
    steps={
        "ones": lambda X: np.ones((len(X), 1)),
        "inputs": lambda X: X,
        "result": lambda ones, inputs: np.hstack([ones, inputs]),
    },
    slips=[
        Slip(
            "no-ones",
            "Your matrix has no column of ones, so the model would have no bias w₀. NumPy's "
            "joining functions return a new array: do you return that one?",
            result=lambda inputs: inputs,
        ),
        Slip(
            "ones-last",
            "Your new column is the last one. It goes first, so that the bias is w[0].",
            result=lambda ones, inputs: np.hstack([inputs, ones]),
        ),
        Slip(
            "ones-second",
            "Your ones are in the second column. They go first, and positions count from 0.",
            result=lambda ones, inputs: np.hstack([inputs[:, :1], ones, inputs[:, 1:]]),
        ),
        Slip(
            "zeros",
            "Your new column holds zeros, which would switch the bias off. What must w₀ be "
            "multiplied by to stay w₀?",
            ones=lambda ones: 0 * ones,
        ),
        Slip(
            "counting",
            "Your new column counts the rows. Every entry of it should be 1.",
            ones=lambda X: np.arange(len(X))[:, None],
        ),
        Slip(
            "overwrites",
            "Your ones have replaced the first input. Φ keeps all D inputs, so it is one column "
            "wider than X.",
            inputs=lambda inputs: inputs[:, 1:],
        ),
        Slip(
            "last-input-lost",
            "Your matrix has lost the last column of X. X holds only inputs, and Φ keeps them all.",
            inputs=lambda inputs: inputs[:, :-1],
        ),
        Slip(
            "inputs-lost",
            "Your matrix holds only ones. The inputs are never copied into it.",
            inputs=lambda X: np.ones_like(X),
        ),
        Slip(
            "adds-one",
            "You added 1 to every entry: for arrays, `+` adds and does not join. Put a new column "
            "beside X.",
            result=lambda inputs: inputs + 1,
        ),
        Slip(
            "many-ones",
            "You added a block of ones as wide as X. There is one bias, so one column is enough.",
            ones=lambda ones, X: ones * np.ones_like(X),
        ),
        Slip(
            "integers",
            "Your inputs have lost their decimals: they were put into an array of integers.",
            inputs=lambda inputs: np.trunc(inputs),
        ),
        Slip(
            "ones-row",
            "You added a row, which is one more sample. The ones must be a column.",
            test=lambda got, X: got[0].shape == (len(X) + 1, X.shape[1]),
        ),
        Slip(
            "flattened",
            "Your result is one long vector. Without `axis`, some of NumPy's joining functions "
            "flatten their arguments. Φ needs a row for each sample.",
            test=lambda got, X: got[0].ndim == 1 and got[0].size > X.size,
        ),
        Slip(
            "rescaled",
            "You centred or rescaled the inputs. Keep them as they are: test rows must not be "
            "rescaled by their own mean, so that is a separate step.",
            test=lambda got, X: (
                got[0].shape == design_matrix(X).shape
                and got[0][:, 1:].any()
                and np.allclose(got[0][:, 1:].sum(0), 0)
            ),
        ),
        ErrorSlip(
            "flat-ones",
            "Your ones have one axis, (N,), and X has two. This way of joining needs them as a "
            "column, (N, 1).",
            "same number of dimensions",
        ),
        ErrorSlip(
            "join",
            "Your pieces do not fit together. Join them side by side, along axis 1, with as many "
            "ones as X has rows.",
            "except for the concatenation axis must match",
        ),
        ErrorSlip(
            "brackets",
            "A pair of brackets is missing. NumPy takes a shape as one tuple, and the arrays to "
            "be joined as one list.",
            r"Cannot interpret '\d+' as a data type|stack\(\) takes 1 positional argument|"
            r"only integer scalar arrays can be converted",
        ),
    ],
)
