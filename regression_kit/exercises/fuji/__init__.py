"""Lesson 2: how cold is the top of Mt Fuji?"""

SIZES = (13, 14)
