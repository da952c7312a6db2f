"""Running a function within a time limit that holds whatever a library does.

Neither z3 nor Arb can be interrupted reliably, so the work is done in a child process that can be killed. Children
are plain subprocesses, which need no main guard; they are kept for later calls, one for each concurrent caller.
"""

import atexit
import contextlib
import os
import pickle
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from theory.worker import TIME_LEFT

__all__ = ["TIME_LEFT", "Children", "require_timeout"]

MAX_TIMEOUT = 1e6
# A child may run this long past the limit, which spares a restart when it is only finishing a step.
GRACE = 0.2
# The caches of a child grow with every claim. Past this many objects, some 300 MB, it is replaced.
MAX_BLOCKS = 3_000_000
_START = "import sys; sys.path[:] = sys.argv[3:]; from theory.worker import serve; serve(int(sys.argv[1]), sys.argv[2])"


def require_timeout(timeout: float) -> None:
    if isinstance(timeout, bool) or not isinstance(timeout, int | float) or not 0 < timeout <= MAX_TIMEOUT:
        raise ValueError(f"timeout must be a number of seconds above 0 and at most {MAX_TIMEOUT:.0f}; got {timeout!r}")


class Children:
    """Processes that import `module` and then wait for calls. They share no memory with any other `Children`."""

    def __init__(self, module: str) -> None:
        self.module = module
        self.idle: list[_Child] = []
        atexit.register(self.stop)
        if hasattr(os, "register_at_fork"):
            # The children belong to the parent; a forked copy starts its own.
            os.register_at_fork(after_in_child=self.idle.clear)

    def call(self, function: Callable[..., Any] | str, *arguments: object, timeout: float) -> Any:
        """The result of a module-level function, or of one named "module:function", which is then not imported here.

        The argument `TIME_LEFT` is replaced by the seconds that remain. The function's exceptions are raised again
        here, as are TimeoutError at the limit and ChildProcessError if the child dies.
        """
        require_timeout(timeout)
        deadline = time.monotonic() + timeout
        child, busy = self._take(), False
        try:
            child.ready = child.ready or child.receive(deadline)
            busy = True
            child.send((function, arguments, max(deadline - time.monotonic(), 1e-6)))
            result, error = child.receive(deadline + GRACE)
            busy = False
        finally:
            if busy or child.blocks > MAX_BLOCKS:
                child.stop()
            else:
                self.idle.append(child)
        if error is not None:
            raise error
        return result

    def warm(self) -> None:
        """Start a child without waiting for it, if none is idle."""
        self.idle.append(self._take())

    def stop(self) -> None:
        while self.idle:
            self.idle.pop().stop()

    def _take(self) -> "_Child":
        with contextlib.suppress(IndexError):
            while (child := self.idle.pop()).process.poll() is not None:
                child.stop()
            return child
        return _Child(self.module)


class _Child:
    def __init__(self, module: str) -> None:
        self.replies: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self.ready, self.blocks = False, 0
        threading.Thread(target=self._attend, args=(module,), daemon=True).start()
        if isinstance(started := self.replies.get(), OSError):
            raise started
        self.process: subprocess.Popen[bytes] = started

    def _attend(self, module: str) -> None:
        """Linux ends a child with the thread that started it, so that is this one, which lives as long as the child."""
        # The parent's own path, in its order, so that both load the same libraries.
        path = [*map(os.path.abspath, sys.path), str(Path(__file__).parents[1])]
        command = [sys.executable, "-c", _START, str(os.getpid()), module, *path]
        try:
            process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        except OSError as error:
            self.replies.put(error)
            return
        self.replies.put(process)
        # Unbuffered: a daemon thread must not hold the lock of a buffered stream when the interpreter exits.
        with contextlib.suppress(OSError), process.stdout.raw as stream:  # type: ignore[union-attr]
            while size := int.from_bytes(_read(stream, 8), "big"):
                self.replies.put(_read(stream, size))
        self.replies.put(None)

    def receive(self, deadline: float) -> Any:
        try:
            data = self.replies.get(timeout=max(0, deadline - time.monotonic()))
        except queue.Empty:
            raise TimeoutError("the time limit was reached") from None
        if data is None:
            raise ChildProcessError("the child process ended unexpectedly")
        reply, self.blocks = pickle.loads(data)
        return reply

    def send(self, request: object) -> None:
        assert self.process.stdin is not None
        try:
            self.process.stdin.write(pickle.dumps(request))
            self.process.stdin.flush()
        except BrokenPipeError:
            raise ChildProcessError("the child process ended unexpectedly") from None

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()
        assert self.process.stdin is not None
        with contextlib.suppress(OSError):
            self.process.stdin.close()


def _read(stream: Any, size: int) -> bytes:
    data = b""
    while len(data) < size and (chunk := stream.read(size - len(data))):
        data += chunk
    return data
