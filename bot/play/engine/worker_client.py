"""The bot's end of the pipe to the worker.

Process pools bring one or two more interpreters to track their semaphores, and outlive a bot that is killed.
This worker ends when its pipe closes, however the bot has ended.
"""

import atexit
import itertools
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from typing import TypeVar

import cloudpickle

from bot.play.engine import worker_process

T = TypeVar("T")

ALONE_SECONDS = 0.05
"""How long a job has the worker to itself. Most are done by then, so only long ones overlap."""
STUCK_SECONDS = 2
"""A job that has not ended this long after it was told to is in code that cannot be interrupted."""
_THRIFT = {"OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "1", "MALLOC_MMAP_THRESHOLD_": "1048576"}
"""Threads and arenas each cost memory, and only a block that is mapped by itself is given back at once."""


class _Child:
    """One run of the worker."""

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            # pydantic's warnings quote their input.
            [sys.executable, "-P", "-W", "ignore::UserWarning", "-m", worker_process.__name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | _THRIFT | {"PYTHONPATH": os.pathsep.join(sys.path)},
            process_group=0,  # Ctrl+C reaches a whole group, and it is for the bot to stop its worker.
        )
        self._numbers, self._writing = itertools.count(), threading.Lock()
        self._awaited: dict[int, Future[bytes]] = {}
        self.is_alive = True
        threading.Thread(target=self._listen, name="worker's answers", daemon=True).start()

    def begin(self, request: bytes) -> tuple[int, Future[bytes]]:
        number = next(self._numbers)
        answer = self._awaited[number] = Future()
        if not self.is_alive:
            raise EOFError
        self._send(number, request)
        return number, answer

    def end(self, number: int, answer: Future[bytes]) -> None:
        killing = threading.Timer(STUCK_SECONDS, self.kill)
        answer.add_done_callback(lambda _: killing.cancel())
        killing.daemon = True
        killing.start()
        with suppress(EOFError):
            self._send(number, None)

    def kill(self) -> None:
        self.is_alive = False
        self._process.kill()
        self._process.wait()

    def _send(self, number: int, request: bytes | None) -> None:
        assert self._process.stdin
        try:
            with self._writing:
                # Pickled twice, so that what cannot be read still leaves the pipe whole.
                pickle.dump((number, request), self._process.stdin)
                self._process.stdin.flush()
        except (OSError, ValueError):  # The pipe is broken, or closed.
            self.kill()
            raise EOFError from None

    def _listen(self) -> None:
        assert self._process.stdout
        with suppress(OSError, EOFError, pickle.UnpicklingError):
            while True:
                number, answer = pickle.load(self._process.stdout)
                self._awaited.pop(number).set_result(answer)
        self.kill()
        for awaited in list(self._awaited.values()):
            awaited.set_exception(EOFError())
        with suppress(BrokenPipeError), self._writing, self._process:
            pass  # Leaving it closes its pipes.


class WorkerProcess:
    """Started on demand, and replaced if it dies."""

    def __init__(self) -> None:
        self.warm_up: Callable[[], None] | None = None
        self._child: _Child | None = None
        self._turn = threading.Lock()
        atexit.register(self.stop)

    def run(self, job: Callable[[], T], seconds: float | None) -> T:
        """Raises `TimeoutError` if the job is ended after `seconds`."""
        request = cloudpickle.dumps(job)
        try:
            answer = self._exchange(request, seconds)
        except EOFError:
            answer = self._exchange(request, seconds)
        result: T
        result, error = pickle.loads(answer)
        if error:
            raise error
        return result

    def stop(self) -> None:
        if self._child:
            self._child.kill()

    def _exchange(self, request: bytes, seconds: float | None) -> bytes:
        with self._turn:
            child = self._running()
            began, (number, answer) = time.monotonic(), child.begin(request)
            wait([answer], ALONE_SECONDS)
        try:
            return answer.result(None if seconds is None else began + seconds - time.monotonic())
        except TimeoutError:
            child.end(number, answer)
            raise

    def _running(self) -> _Child:
        if not (self._child and self._child.is_alive):
            self._child = _Child()
            # Until it has answered once it is still importing, which no job's limit should count.
            self._child.begin(cloudpickle.dumps(self.warm_up or int))[1].result()
        return self._child
