"""What running a function shows, as plain data that can pass between processes."""

import base64
import json
import math
from dataclasses import asdict, dataclass, field
from typing import Any, Self

import numpy as np

from regression_kit.solvers.inputs import Array

Values = list[Array]
MAX_VALUES = 200_000  # of an array that is larger, only the shape is kept


@dataclass
class Failure:
    """An exception. `text` is the kit's own wording if `from_kit`."""

    classes: list[str]
    text: str = ""
    from_kit: bool = False
    function: str = ""  # the student's innermost one, or nothing if the call itself failed
    line_number: int = 0
    line: str = ""


@dataclass
class Call:
    """One call. `values` are the returned numbers, if they are as many as were asked for."""

    values: Values | None = None
    drawing: dict[str, Any] | None = None
    failure: Failure | None = None
    kind: str = ""  # "early-figure", or that of a result that is not values: see `running.kind_of`
    type_name: str = ""
    length: int = 0  # of a returned tuple or list
    shape: list[int] = field(default_factory=list)  # of a returned array
    gives_arrays: bool = True  # and not lists
    printed: bool = False
    used_rng: bool = False  # it drew from a Generator among its arguments
    changed: list[int] = field(default_factory=list)  # the positions of the altered arguments


@dataclass
class Observation:
    """A function's calls on an exercise's inputs, and what its code reads."""

    name: str
    calls: list[Call] = field(default_factory=list)
    loops: bool = False  # the more samples, the more lines of Python run
    is_empty: bool = False
    borrowed: list[str] = field(default_factory=list)  # exercises whose kit version ran
    kit_calls: list[str] = field(default_factory=list)  # the kit's other functions that it called
    variables: list[str] = field(default_factory=list)  # the notebook's data that it reads
    builtins: list[str] = field(default_factory=list)
    constants: list[float] = field(default_factory=list)
    unused: list[int] = field(default_factory=list)  # the positions of arguments never read

    def to_json(self) -> str:
        return json.dumps(asdict(self), default=_array_to_json)

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """Return the observation that `to_json` wrote, or raise ValueError."""
        try:
            observation = cls(**json.loads(text))
            calls: list[Any] = observation.calls
            observation.calls = [_call_from_json(**call) for call in calls]
        except (TypeError, KeyError) as error:
            raise ValueError(f"Not an observation: {error}") from None
        return observation


def _array_to_json(array: Array) -> dict[str, Any]:
    data = array.tobytes() if array.size <= MAX_VALUES else b""
    return {"shape": array.shape, "data": base64.b64encode(data).decode()}


def _array_from_json(shape: list[int], data: str) -> Array:
    if math.prod(shape) > MAX_VALUES:
        return np.broadcast_to(0.0, shape)
    return np.frombuffer(base64.b64decode(data)).reshape(shape)


def _call_from_json(values: Any, failure: Any, **others: Any) -> Call:
    return Call(
        values=values and [_array_from_json(**value) for value in values],
        failure=failure and Failure(**failure),
        **others,
    )
