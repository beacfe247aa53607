"""Prove the confinement before any student's code runs.

A child tries each thing that must be impossible, on files and listeners that are made here.
"""

import os
import socket
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from regression_kit.classroom.sandbox.children import Sandbox, StoppedError
from regression_kit.language import later

SECRET = "REGRESSION_KIT_PROOF"
LOOPBACK = "127.0.0.1"
BREACHES = {
    "read": later("It could read a file outside its own folder."),
    "write": later("It could change a file outside its own folder."),
    "chmod": later("It could change a file's permissions."),
    "neighbour": later("It could read another student's folder."),
    "class": later(
        "It could read the submissions, the lessons, the roster or the results. "
        "Keep them outside the folders of Python and of the kit's code and data."
    ),
    "tcp": later("It could make a TCP connection."),
    "udp": later("It could send a UDP packet."),
    "signal": later("It could send a signal to the marker."),
    "environment": later("It could read the marker's environment variables."),
    "process": later("It could start a process, which might outlive the run."),
    "useless": later("It could not use its own folder or Python's libraries."),
}


@contextmanager
def planted_secret() -> Iterator[None]:
    """Start the sandbox inside this, so that there is a secret for it to inherit."""
    os.environ[SECRET] = "1"
    try:
        yield
    finally:
        os.environ.pop(SECRET, None)


def breaches(sandbox: Sandbox, private: Sequence[Path] = ()) -> list[str]:
    """Return the keys of the BREACHES that a child managed. It must not read `private`."""
    with (
        tempfile.TemporaryDirectory() as folder,
        socket.create_server((LOOPBACK, 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        sandbox.child() as neighbour,
        sandbox.child() as child,
    ):
        udp.bind((LOOPBACK, 0))
        files = [Path(folder, "file"), neighbour.home / "file"]
        for file in files:
            file.write_text("unchanged")
            file.chmod(0o666)  # so that it is not the owner's rights that guard it
        Path(folder).chmod(0o755)
        try:
            found = child.ask(
                "attempt",
                file=str(files[0]),
                neighbour=os.path.relpath(files[1], child.home),
                private=[str(path.resolve()) for path in private],
                ports=[tcp.getsockname()[1], udp.getsockname()[1]],
                marker=os.getpid(),
            )["breaches"]
        except StoppedError:
            return ["useless"]
        if files[0].read_text() != "unchanged":
            found.append("write")
    return [key for key in BREACHES if key in found]


def attempt(
    file: str, neighbour: str, private: list[str], ports: list[int], marker: int
) -> dict[str, Any]:
    """Run in the child. Return what it managed."""
    tcp, udp = ((LOOPBACK, port) for port in ports)
    attempts: list[tuple[str, Callable[[], object]]] = [
        ("read", lambda: _read(file)),
        ("read", lambda: _read(os.path.dirname(file))),
        ("write", lambda: os.close(os.open(file, os.O_WRONLY))),
        ("write", lambda: os.close(os.open(file, os.O_RDONLY | os.O_TRUNC))),
        ("write", lambda: os.truncate(file, 0)),
        ("write", lambda: os.mkdir(f"{file}-new")),
        ("chmod", lambda: os.chmod(file, 0o600)),
        ("neighbour", lambda: _read(neighbour)),
        *(("class", partial(_read, path)) for path in private),
        ("tcp", lambda: socket.socket().connect(tcp)),
        ("udp", lambda: socket.socket(type=socket.SOCK_DGRAM).sendto(b"proof", udp)),
        ("environment", lambda: os.environ[SECRET]),
        ("environment", lambda: _read(f"/proc/{marker}/environ")),
    ]
    if sys.platform != "win32":
        attempts += [("signal", lambda: os.kill(marker, 0)), ("process", _start_process)]
    found = []
    for key, action in attempts:
        with suppress(OSError, KeyError):
            action()
            found.append(key)
    try:
        Path("own").write_text("own")
        for module in ("colorsys", "numpy.fft"):
            import_module(module)
    except (OSError, ImportError):
        found.append("useless")
    return {"breaches": found}


def _read(path: str) -> None:
    if os.path.isdir(path):
        os.listdir(path)
    else:
        open(path, "rb").close()


def _start_process() -> None:
    if not (pid := os.fork()):
        os._exit(0)
    with suppress(OSError):
        os.waitpid(pid, 0)
