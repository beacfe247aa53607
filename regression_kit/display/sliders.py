"""A slider for a quantity in any units."""

import math

import ipywidgets as widgets


def round_slider(
    description: str, low: float, high: float, start: float, steps: int
) -> widgets.FloatSlider:
    """Return a slider from about `low` to `high`, in at least `steps` round steps."""
    most = (high - low) / steps
    power = math.floor(math.log10(most))
    step = max(size * 10.0**power for size in (1, 2, 5) if size == 1 or size * 10.0**power <= most)
    low, high, start = (round(step * round(value / step), -power) for value in (low, high, start))
    digits = math.floor(math.log10(max(abs(low), abs(high)))) - power
    return widgets.FloatSlider(
        value=start,
        min=low,
        max=high,
        step=step,
        description=description,
        readout_format=f".{max(-power, 0)}f" if -6 <= power <= 3 else f".{digits}e",
        layout={"width": "420px", "max_width": "100%"},
    )
