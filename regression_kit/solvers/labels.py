"""pandas labels: rows and columns are matched by them, and refusals use them."""

import json
from collections.abc import Hashable, Sequence
from typing import Any

from regression_kit.language import tr

Labels = tuple[Hashable, ...]


def column_labels(X: Any) -> Labels | None:
    """Return a DataFrame's column labels, or None for anything else."""
    return tuple(X.columns) if hasattr(X, "iloc") and X.ndim == 2 else None


def series_name(X: Any) -> Labels | None:
    """Return a named Series' name, as the label of its one column."""
    return (X.name,) if _is_series(X) and X.name is not None else None


def _is_series(X: Any) -> bool:
    return hasattr(X, "iloc") and X.ndim == 1


def listed(labels: Sequence[Hashable]) -> str:
    """Return the first dozen labels as they would be typed."""
    typed = [json.dumps(n, ensure_ascii=False) if isinstance(n, str) else str(n) for n in labels]
    return ", ".join(typed[:12]) + (", …" if len(typed) > 12 else "")


def require_same_rows(X: Any, y: Any) -> None:
    """Refuse two pandas objects whose indexes differ.

    Pairing them by label would be a guess: after `reset_index` on one, position is what is right.
    """
    if hasattr(X, "iloc") and hasattr(y, "iloc") and not X.index.equals(y.index):
        raise ValueError(
            tr(
                "X and y have different indexes, so their rows may not belong together. To pair "
                "them by label, pass y.loc[X.index]; to pair them by position, y.to_numpy()."
            )
        )


def with_columns(X: Any, wanted: Labels | None) -> Any:
    """Return the `wanted` columns of a DataFrame, or of a list of its rows, in that order.

    Anything else is left as it is.
    """
    if wanted and isinstance(X, list | tuple) and X and all(map(_is_series, X)):
        return [with_columns(row.to_frame().T, wanted).iloc[0] for row in X]
    if wanted is None or (given := column_labels(X)) is None or given == wanted:
        return X
    if len(set(wanted)) < len(wanted) or any(given.count(label) != 1 for label in wanted):
        raise ValueError(
            tr(
                "The columns {wanted} are needed, once each, but the table has {given}. Give it "
                "those columns; or, to take them by position, pass its .to_numpy().",
                wanted=listed(wanted),
                given=listed(given),
            )
        )
    return X.iloc[:, [given.index(label) for label in wanted]]
