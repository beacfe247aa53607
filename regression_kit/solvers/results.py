"""Results that cannot be changed."""

from typing import Any

import numpy as np


def locked(array: np.ndarray) -> np.ndarray:
    """Return a copy that lives in `bytes`, so that not even its flags can make it writable."""
    return np.frombuffer(array.tobytes(), array.dtype).reshape(array.shape)


class Result:
    """The base of a frozen dataclass whose arrays are locked too, in a copy or a pickle as well."""

    def __post_init__(self) -> None:
        self.__setstate__(vars(self))

    def __setstate__(self, state: dict[str, Any]) -> None:
        for name, value in state.items():
            vars(self)[name] = locked(value) if isinstance(value, np.ndarray) else value


def settle(frozen: object, **settings: object) -> None:
    """Replace a frozen dataclass's fields by their checked forms, while it is being made."""
    vars(frozen).update(settings)
