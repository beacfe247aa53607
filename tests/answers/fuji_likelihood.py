"""Lesson 2: `log_likelihood`."""

import math

import numpy as np
from scipy import stats

from helpers.supplied import mse
from tests.answers import right, wrong

SIGMA = 0.7


@right("log_likelihood")
def as_derived(residuals, sigma):
    constant = -len(residuals) / 2 * np.log(2 * np.pi * sigma**2)
    return constant - np.sum(residuals**2) / (2 * sigma**2)


@right("log_likelihood")
def by_scipy(residuals, sigma):
    return stats.norm(0, sigma).logpdf(residuals).sum()


@right("log_likelihood")
def logs_of_densities(residuals, sigma):
    return np.log(stats.norm.pdf(residuals, scale=sigma)).sum()


@right("log_likelihood")
def term_by_term(residuals, sigma):
    return sum(-math.log(sigma) - math.log(math.tau) / 2 - (e / sigma) ** 2 / 2 for e in residuals)


@right("log_likelihood")
def through_the_mse(residuals, sigma):
    return (
        -len(residuals)
        / 2
        * (np.log(2 * np.pi * sigma**2) + mse(residuals, 0 * residuals) / sigma**2)
    )


@wrong("log_likelihood", "sigma-for-variance")
def sigma_throughout(residuals, sigma):
    constant = -len(residuals) / 2 * np.log(2 * np.pi * sigma)
    return constant - np.sum(residuals**2) / (2 * sigma)


@wrong("log_likelihood", "sigma-for-variance")
def sigma_in_the_constant(residuals, sigma):
    constant = -len(residuals) / 2 * np.log(2 * np.pi * sigma)
    return constant - np.sum(residuals**2) / (2 * sigma**2)


@wrong("log_likelihood", "variance-for-sigma")
def variance_as_scale(residuals, sigma):
    return stats.norm.logpdf(residuals, 0, sigma**2).sum()


@wrong("log_likelihood", "constant-once")
def one_constant(residuals, sigma):
    constant = -0.5 * np.log(2 * np.pi * sigma**2)
    return constant - np.sum(residuals**2) / (2 * sigma**2)


@wrong("log_likelihood", "constant-dropped")
def squares_only(residuals, sigma):
    return -np.sum(residuals**2) / (2 * sigma**2)


@wrong("log_likelihood", "constant-dropped")
def no_two_pi(residuals, sigma):
    constant = -len(residuals) * np.log(sigma)
    return constant - np.sum(residuals**2) / (2 * sigma**2)


@wrong("log_likelihood", "constant-root")
def no_root(residuals, sigma):
    constant = -len(residuals) * np.log(2 * np.pi * sigma**2)
    return constant - np.sum(residuals**2) / (2 * sigma**2)


@wrong("log_likelihood", "floor-division")
def halves_down(residuals, sigma):
    constant = -(len(residuals) // 2) * np.log(2 * np.pi * sigma**2)
    return constant - np.sum(residuals**2) / (2 * sigma**2)


@wrong("log_likelihood", "counted-twice")
def total_inside_the_sum(residuals, sigma):
    constant = -len(residuals) / 2 * np.log(2 * np.pi * sigma**2)
    return np.sum(constant - residuals**2 / (2 * sigma**2))


@wrong("log_likelihood", "counted-twice")
def column_with_vector(residuals, sigma):
    constants = np.full((len(residuals), 1), -0.5 * np.log(2 * np.pi * sigma**2))
    return np.sum(constants - residuals**2 / (2 * sigma**2))


@wrong("log_likelihood", "sign")
def as_a_loss(residuals, sigma):
    return -stats.norm.logpdf(residuals, 0, sigma).sum()


@wrong("log_likelihood", "constant-sign")
def positive_constant(residuals, sigma):
    constant = len(residuals) / 2 * np.log(2 * np.pi * sigma**2)
    return constant - np.sum(residuals**2) / (2 * sigma**2)


@wrong("log_likelihood", "squares-sign")
def adds_the_squares(residuals, sigma):
    constant = -len(residuals) / 2 * np.log(2 * np.pi * sigma**2)
    return constant + np.sum(residuals**2) / (2 * sigma**2)


@wrong("log_likelihood", "half")
def no_half(residuals, sigma):
    constant = -len(residuals) / 2 * np.log(2 * np.pi * sigma**2)
    return constant - np.sum(residuals**2) / sigma**2


@wrong("log_likelihood", "brackets")
def bare_denominator(residuals, sigma):
    constant = -len(residuals) / 2 * np.log(2 * np.pi * sigma**2)
    return constant - np.sum(residuals**2) / 2 * sigma**2


@wrong("log_likelihood", "unscaled")
def minus_e(residuals, sigma):
    constant = -len(residuals) / 2 * np.log(2 * np.pi * sigma**2)
    return constant - 0.5 * np.sum(residuals**2)


@wrong("log_likelihood", "mean")
def per_sample(residuals, sigma):
    return stats.norm.logpdf(residuals, 0, sigma).mean()


@wrong("log_likelihood", "square-of-sum")
def squares_the_sum(residuals, sigma):
    constant = -len(residuals) / 2 * np.log(2 * np.pi * sigma**2)
    return constant - np.sum(residuals) ** 2 / (2 * sigma**2)


@wrong("log_likelihood", "square-of-sum")
def outer_product(residuals, sigma):
    constant = -len(residuals) / 2 * np.log(2 * np.pi * sigma**2)
    return constant - np.sum(residuals[:, None] * residuals) / (2 * sigma**2)


@wrong("log_likelihood", "not-squared")
def norm_unsquared(residuals, sigma):
    constant = -len(residuals) / 2 * np.log(2 * np.pi * sigma**2)
    return constant - np.linalg.norm(residuals) / (2 * sigma**2)


@wrong("log_likelihood", "not-squared")
def laplace(residuals, sigma):
    return stats.laplace.logpdf(residuals, 0, sigma).sum()


@wrong("log_likelihood", "log-base")
def common_logarithm(residuals, sigma):
    constant = -len(residuals) / 2 * np.log10(2 * np.pi * sigma**2)
    return constant - np.sum(residuals**2) / (2 * sigma**2)


@wrong("log_likelihood", "adds-densities")
def log_of_the_sum(residuals, sigma):
    return np.log(stats.norm.pdf(residuals, scale=sigma).sum())


@wrong("log_likelihood", "no-log")
def likelihood(residuals, sigma):
    return np.prod(stats.norm.pdf(residuals, scale=sigma))


@wrong("log_likelihood", "own-sigma")
def estimates_sigma(residuals, sigma):
    sigma = np.std(residuals)
    constant = -len(residuals) / 2 * np.log(2 * np.pi * sigma**2)
    return constant - np.sum(residuals**2) / (2 * sigma**2)


@wrong("log_likelihood", "centred")
def by_variance(residuals, sigma):
    constant = -len(residuals) / 2 * np.log(2 * np.pi * sigma**2)
    return constant - len(residuals) * np.var(residuals) / (2 * sigma**2)


@wrong("log_likelihood", "underflow")
def log_of_the_product(residuals, sigma):
    return np.log(np.prod(stats.norm.pdf(residuals, scale=sigma)))


@wrong("log_likelihood", "underflow")
def power_before_log(residuals, sigma):
    constant = -np.log((2 * np.pi * sigma**2) ** (len(residuals) / 2))
    return constant - np.sum(residuals**2) / (2 * sigma**2)


@wrong("log_likelihood", "caret")
def caret_for_power(residuals, sigma):
    constant = -len(residuals) / 2 * np.log(2 * np.pi * sigma**2)
    return constant - np.sum(residuals ^ 2) / (2 * sigma**2)


@wrong("log_likelihood", "shape")
def each_residual(residuals, sigma):
    return stats.norm.logpdf(residuals, 0, sigma)


@wrong("log_likelihood", "global")
def notebook_sigma(residuals, sigma):
    return stats.norm.logpdf(residuals, 0, SIGMA).sum()


@wrong("log_likelihood", "nan")
def log_of_residuals(residuals, sigma):
    constant = -len(residuals) / 2 * np.log(2 * np.pi * sigma**2)
    return constant - np.sum(np.log(residuals))


@wrong("log_likelihood", "error")
def missing_function(residuals, sigma):
    constant = -len(residuals) / 2 * np.ln(2 * np.pi * sigma**2)
    return constant - np.sum(residuals**2) / (2 * sigma**2)
