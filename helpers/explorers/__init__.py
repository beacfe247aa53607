"""Widgets. `frame` is what they share; each of the other modules is one widget."""
