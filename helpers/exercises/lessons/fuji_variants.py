"""Declare a slip that students make in several ways."""

from helpers.exercises.spec import Function, Slip


def variants(key: str, message: str, *imitations: Function) -> list[Slip]:
    """Return one slip for each imitation, all with the same key and message."""
    return [Slip(key, message, imitation) for imitation in imitations]
