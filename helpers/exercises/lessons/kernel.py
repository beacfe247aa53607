"""Lesson 5: kernel regression."""

from helpers.exercises.lessons.kernel_dual import FIT_DUAL, PREDICT_DUAL
from helpers.exercises.lessons.kernel_gaussian import GAUSSIAN_KERNEL
from helpers.exercises.lessons.kernel_polynomial import POLYNOMIAL_KERNEL

EXERCISES = (POLYNOMIAL_KERNEL, GAUSSIAN_KERNEL, FIT_DUAL, PREDICT_DUAL)
