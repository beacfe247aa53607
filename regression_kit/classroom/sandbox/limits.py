"""What a child may use."""

from dataclasses import dataclass

MEGABYTE = 2**20


@dataclass(frozen=True)
class Limits:
    """The times are for one exercise. The checker stops an ordinary endless loop much sooner."""

    cpu_seconds: float = 30
    seconds: float = 90
    memory: int = 2048 * MEGABYTE  # on top of what the libraries took
    threads: int = 32
    open_files: int = 64
    files: int = 1000
    disk: int = 32 * MEGABYTE
    reply: int = 16 * MEGABYTE
