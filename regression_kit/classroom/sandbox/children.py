"""The marker's side: start children, talk to them, and hold them to the limits."""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import asdict
from pathlib import Path
from typing import IO, Any, Self

import psutil

from regression_kit.classroom.sandbox.limits import Limits
from regression_kit.language import tr
from regression_kit.paths import PACKAGE

Message = dict[str, Any]
CAN_FORK = hasattr(os, "fork")
START = (
    "import sys; sys.path[:] = sys.argv[1:]; "
    "from regression_kit.classroom.sandbox.nursery import main; main()"
)
# All that the nursery learns of the teacher's environment: where libraries and font lists are.
PASSED_ON = """PATH HOME XDG_CACHE_HOME MPLCONFIGDIR LD_LIBRARY_PATH PYTHONHOME SYSTEMROOT
    USERPROFILE LOCALAPPDATA WINDIR"""
ONE_THREAD = (
    "OPENBLAS_NUM_THREADS",
    "OMP_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
)
SETTINGS = {
    "MPLBACKEND": "agg",
    "PYTHONUTF8": "1",
    "JOBLIB_MULTIPROCESSING": "0",
    "OBJC_DISABLE_INITIALIZE_FORK_SAFETY": "YES",
}


class StoppedError(Exception):
    """A child ended without an answer. `reason` is "time", "memory", "output" or "crash"."""

    def __init__(self, reason: str) -> None:
        self.reason = reason


class SandboxError(OSError):
    """The sandbox itself failed, through no fault of a student's."""


class Child:
    def __init__(
        self, pid: int, home: Path, requests: IO[bytes], replies: IO[bytes], limits: Limits
    ) -> None:
        self.process, self.home, self._limits = psutil.Process(pid), home, limits
        self._requests, self._replies = requests, replies
        self._reason = "crash"
        self._start()
        try:
            self._receive()
        except StoppedError as error:
            raise SandboxError(tr("A process for students' code could not be started.")) from error
        self._memory = self.process.memory_info().rss

    def ask(self, do: str, **arguments: Any) -> Message:
        """Return the reply, which is only as honest as the student. It may raise StoppedError."""
        try:
            self._start()
            self._requests.write(json.dumps({"do": do, **arguments}).encode() + b"\n")
            self._requests.flush()
        except (OSError, psutil.Error) as error:
            raise StoppedError(self._reason) from error
        return self._receive()

    def cpu_seconds(self) -> float:
        """Return the processor time that it has used since the last question."""
        with suppress(psutil.Error):
            return sum(self.process.cpu_times()[:2]) - self._since[1]
        return 0

    def police(self) -> None:
        with suppress(psutil.Error):
            if reason := self._excess():
                self._reason = reason
                self.process.kill()

    def _start(self) -> None:
        self._since = time.monotonic(), sum(self.process.cpu_times()[:2])

    def _receive(self) -> Message:
        line = self._replies.readline(self._limits.reply)
        if len(line) == self._limits.reply:
            raise StoppedError("output")
        with suppress(ValueError, RecursionError):
            if isinstance(reply := json.loads(line), dict):
                return reply
        raise StoppedError(self._reason)

    def _excess(self) -> str:
        limits, seconds = self._limits, time.monotonic() - self._since[0]
        if seconds > limits.seconds or self.cpu_seconds() > limits.cpu_seconds:
            return "time"
        if self.process.memory_info().rss - self._memory > limits.memory:
            return "memory"
        if self.process.num_threads() > limits.threads:
            return "memory"
        return "output" if _overfull(self.home, limits) else ""


def _overfull(home: Path, limits: Limits) -> bool:
    folders, count, size = [str(home)], 0, 0
    try:
        while folders:
            with os.scandir(folders.pop()) as entries:
                for entry in entries:
                    count, size = count + 1, size + entry.stat(follow_symlinks=False).st_size
                    if count > limits.files or size > limits.disk:
                        return True
                    if entry.is_dir(follow_symlinks=False):
                        folders.append(entry.path)
    except FileNotFoundError:  # the child has just deleted it
        return False
    except OSError:  # what cannot be measured is not allowed
        return True
    return False


class Sandbox:
    """A context manager. `service` names the module whose `Service(**arguments)` a child runs."""

    def __init__(
        self,
        service: str,
        arguments: Message,
        preload: Sequence[str] = (),
        confined: bool = True,
        limits: Limits = Limits(),  # noqa: B008
    ) -> None:
        self.limits = limits
        self._settings: Message = {
            "service": service,
            "arguments": arguments,
            "preload": list(preload),
            "confined": confined,
            "limits": asdict(limits),
        }
        self.method = "none"  # how files are confined, once `wait` has returned
        self._children: set[Child] = set()
        self._lock, self._closed = threading.Lock(), threading.Event()

    def __enter__(self) -> Self:
        self._place = Path(tempfile.mkdtemp(prefix="marking-")).resolve()
        if CAN_FORK:
            self._connection, theirs = socket.socketpair()
            with theirs:
                self._nursery = self._python(self._place, connection=theirs.fileno())
        self._watcher = threading.Thread(target=self._watch, daemon=True)
        self._watcher.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        self._watcher.join()
        if CAN_FORK:
            with self._lock:
                self._connection.close()
            self._nursery.communicate()
        shutil.rmtree(self._place, ignore_errors=True)

    def stop(self) -> None:
        """End every child now, and start no more."""
        self._closed.set()
        for child in self._children.copy():
            with suppress(psutil.Error):
                child.process.kill()

    def wait(self) -> None:
        """Wait until the libraries are loaded. Call it once, before the first child."""
        if CAN_FORK:
            self.method = self._reply()["method"]

    @contextmanager
    def child(self, warm: Sequence[str] = ()) -> Iterator[Child]:
        """Yield a new child. The service is first told to `warm` these names, for all to come."""
        if self._closed.is_set():
            raise SandboxError(tr("Marking was stopped."))
        with ExitStack() as stack:
            child = self._forked(stack, warm) if CAN_FORK else self._spawned(stack)
            self._children.add(child)
            stack.callback(self._children.discard, child)
            yield child

    def _forked(self, stack: ExitStack, warm: Sequence[str]) -> Child:
        (their_reading, writing), (reading, their_writing) = os.pipe(), os.pipe()
        requests, replies = open(writing, "wb"), open(reading, "rb")  # noqa: SIM115
        stack.callback(_close, requests, replies)
        try:
            born = self._request({"warm": list(warm)}, their_reading, their_writing)
        finally:
            os.close(their_reading)
            os.close(their_writing)
        stack.callback(self._request, {"end": born["pid"]})
        return Child(born["pid"], Path(born["home"]), requests, replies, self.limits)

    def _spawned(self, stack: ExitStack) -> Child:
        home = Path(tempfile.mkdtemp(dir=self._place))
        stack.callback(shutil.rmtree, home, ignore_errors=True)
        process = self._python(home)
        assert process.stdin and process.stdout
        stack.callback(_close, process.stdin, process.stdout)
        stack.callback(process.wait)
        stack.callback(process.kill)
        return Child(process.pid, home, process.stdin, process.stdout, self.limits)

    def _python(self, folder: Path, **more: int) -> "subprocess.Popen[bytes]":
        environment = {name: os.environ[name] for name in PASSED_ON.split() if name in os.environ}
        path = [str(PACKAGE.parent), *(os.path.abspath(entry) for entry in sys.path if entry)]
        process = subprocess.Popen(
            [sys.executable, "-c", START, *path],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL if more else subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=folder,
            env=environment | SETTINGS | dict.fromkeys(ONE_THREAD, "1"),
            pass_fds=tuple(more.values()),
            start_new_session=True,  # no terminal, and no Ctrl-C but by the marker
        )
        assert process.stdin
        settings = self._settings | more | {"place": str(self._place)}
        process.stdin.write(json.dumps(settings).encode() + b"\n")
        process.stdin.flush()
        return process

    def _request(self, request: Message, *pipes: int) -> Message:
        with self._lock:
            with suppress(OSError):  # there will be no reply either
                socket.send_fds(self._connection, [json.dumps(request).encode()], pipes)
            return self._reply()

    def _reply(self) -> Message:
        try:
            reply = json.loads(self._connection.recv(2**16))
        except (OSError, ValueError):
            reply = {"error": ""}
        if "error" in reply:
            message = tr("The process that runs students' code has failed.")
            raise SandboxError(f"{message} {reply['error']}".strip())
        return reply

    def _watch(self) -> None:
        while not self._closed.wait(0.1):
            for child in self._children.copy():
                child.police()


def _close(*pipes: IO[bytes]) -> None:
    for pipe in pipes:
        with suppress(OSError):
            pipe.close()
