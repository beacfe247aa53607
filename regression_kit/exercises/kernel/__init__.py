"""Lesson 5: kernel regression."""

SIZES = (10, 40, 160, 161, 200, 201)
