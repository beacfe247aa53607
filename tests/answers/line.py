import numpy as np

from tests.answers import right, wrong


@right("mse")
def by_dot_product(y, y_hat):
    return (y - y_hat) @ (y - y_hat) / len(y)


@wrong("mse", "sum")
def summed(y, y_hat):
    return np.sum((y - y_hat) ** 2)
