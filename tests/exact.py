"""Least squares in rational arithmetic: an answer with no rounding in it."""

from fractions import Fraction

import numpy as np

rational = np.vectorize(Fraction, otypes=[object])


def powers(x, degree):
    return np.array([[value**k for k in range(degree + 1)] for value in rational(x)])


def with_ones(X):
    return rational(np.column_stack([np.ones(len(X)), X]))


def weights(Phi, y, ridge=0.0):
    size = Phi.shape[1]
    rows = np.column_stack([Phi.T @ Phi, Phi.T @ rational(y)])
    rows[range(1, size), range(1, size)] += Fraction(ridge)
    for k in range(size):
        rows[k, k:] /= rows[k, k]
        for other in range(k + 1, size):  # what is left stays symmetric, so half of it will do
            rows[other, other:] -= rows[other, k] * rows[k, other:]
            rows[other + 1 :, other] = rows[other, other + 1 : -1]
    for k in reversed(range(size)):
        rows[:k, -1] -= rows[:k, k] * rows[k, -1]
    return rows[:, -1]


def left_out_residuals(Phi, y, ridge=0.0):
    fits = (weights(np.delete(Phi, i, 0), np.delete(y, i), ridge) for i in range(len(y)))
    return np.array([Fraction(y[i]) - Phi[i] @ w for i, w in enumerate(fits)], float)
