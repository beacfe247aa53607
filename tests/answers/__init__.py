"""Answers as students write them, a module for each lesson."""

RIGHT = []
WRONG = []


def right(exercise):
    """Record an answer that must be accepted."""

    def record(function):
        RIGHT.append((exercise, function))
        return function

    return record


def wrong(exercise, slip):
    """Record an answer that must be refused, with the key of the diagnosis that it must get."""

    def record(function):
        WRONG.append((exercise, slip, function))
        return function

    return record
