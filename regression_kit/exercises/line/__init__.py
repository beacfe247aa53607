"""Lesson 1: a line by least squares."""

SIZES = (40, 160, 161, 200, 201)
