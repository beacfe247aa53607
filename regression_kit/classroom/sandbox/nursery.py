"""The process that loads the libraries once and forks a child whenever the marker asks."""

import gc
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

from regression_kit.classroom.sandbox.limits import Limits

if TYPE_CHECKING:
    from regression_kit.classroom.sandbox.confinement import Confinement

Message = dict[str, Any]


def main() -> None:
    """Read the settings from standard input, and serve until the marker closes the connection."""
    settings = json.loads(sys.stdin.buffer.readline())
    if "connection" not in settings:  # no fork here: this process is itself the child
        pipes = os.dup(0), os.dup(1)
        _silence()
        _serve(_service(settings), *pipes)
    marker = socket.socket(fileno=settings["connection"])
    try:
        _Nursery(marker, settings).run()
    except Exception as error:
        marker.sendall(json.dumps({"error": f"{type(error).__name__}: {error}"[:500]}).encode())
    finally:  # these two cope with whatever a child has made, and shutil.rmtree does not
        if os.geteuid():
            subprocess.run(["chmod", "-R", "u+rwx", settings["place"]])
        subprocess.run(["rm", "-rf", "--", settings["place"]])
    os._exit(0)


class _Nursery:
    def __init__(self, marker: socket.socket, settings: Message) -> None:
        self.marker = marker
        self.limits = Limits(**settings["limits"])
        self.service = _service(settings)
        self.homes = Path(settings["place"])
        self.children: dict[int, Path] = {}
        self.born = 0
        self.confinement: Confinement | None = None
        if settings["confined"]:
            from regression_kit.classroom.sandbox import confinement

            tops = {name.partition(".")[0] for name in settings["preload"]}
            packages = [Path(folder) for top in tops for folder in import_module(top).__path__]
            self.confinement = confinement.Confinement(self.homes, packages)
            self.homes = self.confinement.homes
            self.service.restrict(self.confinement.readable)

    def run(self) -> None:
        try:
            reply: Message = {"method": self.confinement.method if self.confinement else "none"}
            while True:
                self.marker.sendall(json.dumps(reply).encode())
                request, pipes, _, _ = socket.recv_fds(self.marker, 2**16, 2)
                if not request:
                    return
                reply = self._answer(json.loads(request), pipes)
        except ConnectionError:
            return
        finally:
            for pid in list(self.children):
                self._end(pid)

    def _answer(self, request: Message, pipes: list[int]) -> Message:
        if "end" in request:
            self._end(request["end"])
            return {}
        self.service.warm(request["warm"])
        self.born += 1
        home = self.homes / str(self.born)
        home.mkdir(mode=0o700)
        gc.freeze()  # a collection in the child would copy every page
        if not (pid := os.fork()):
            self._become_child(home, *pipes)
        for pipe in pipes:
            os.close(pipe)
        self.children[pid] = home
        return {"pid": pid, "home": str(home)}

    def _become_child(self, home: Path, reading: int, writing: int) -> NoReturn:
        try:
            self.marker.close()
            _silence()
            os.chdir(home)
            if self.confinement:
                self.confinement.enter(home, self.limits)
            _serve(self.service, reading, writing)
        finally:
            os._exit(1)

    def _end(self, pid: int) -> None:
        os.kill(pid, signal.SIGKILL)
        os.waitpid(pid, 0)
        with suppress(RecursionError):
            shutil.rmtree(self.children.pop(pid), ignore_errors=True)


def _service(settings: Message) -> Any:
    for name in settings["preload"]:
        import_module(name)
    return import_module(settings["service"]).Service(**settings["arguments"])


def _silence() -> None:
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    os.close(nowhere)


def _serve(service: Any, reading: int, writing: int) -> NoReturn:
    tempfile.tempdir = os.environ["HOME"] = os.environ["TMPDIR"] = os.getcwd()
    sys.dont_write_bytecode = True
    with open(reading, "rb") as requests, open(writing, "wb") as replies:
        replies.write(b"{}\n")  # ready
        replies.flush()
        for line in requests:
            request = json.loads(line)
            reply = getattr(service, request.pop("do"))(**request)
            replies.write(json.dumps(reply).encode() + b"\n")
            replies.flush()
    os._exit(0)
