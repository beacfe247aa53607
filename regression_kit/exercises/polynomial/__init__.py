"""Lesson 4: bases, overfitting and LOOCV."""

SIZES = (9, 10)
