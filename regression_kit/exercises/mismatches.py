"""Errors of the stand-ins. Their text is translated, so a slip is told by their classes."""


class LengthsError(ValueError):
    """The inputs and the outputs have different numbers of samples."""


class FlattenedError(LengthsError):
    """Φ has become a vector."""
