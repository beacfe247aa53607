"""Lesson 5: kernel regression."""

from helpers.exercises.lessons.kernel_dual import FIT_DUAL, PREDICT_DUAL
from helpers.exercises.lessons.kernel_matrices import GAUSSIAN_KERNEL, POLYNOMIAL_KERNEL

EXERCISES = (POLYNOMIAL_KERNEL, GAUSSIAN_KERNEL, FIT_DUAL, PREDICT_DUAL)
