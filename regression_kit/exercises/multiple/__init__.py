"""Lesson 3: many inputs."""

SIZES = (12, 13, 200, 800, 1000)
