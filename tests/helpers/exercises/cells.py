"""Cells that many tests use."""

DOCSTRING = '    """Measure predictions by their mean squared error."""\n'
CHECK = "mse = with_stand_in(mse)\ncheck(mse)"
DATA = "y, z = np.array([1.0, 3.0]), np.zeros(2)"


def mse(body, before="", after=""):
    return f"{before}\ndef mse(y, y_hat):\n{DOCSTRING}    {body}\n{after}".strip()


BLANK = mse("raise NotImplementedError")
RIGHT = mse("return np.mean((y - y_hat) ** 2)")
WRONG = mse("return np.sum((y - y_hat) ** 2)")
IMPATIENT = "from regression_kit.checking import limits\nlimits.SECONDS = 0.1"
