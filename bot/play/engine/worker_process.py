"""The worker. Each job has a thread, so that a short one never waits for a long one to end."""

import ctypes
import gc
import os
import pickle
import signal
import sys
import threading
import traceback
from contextlib import suppress
from typing import BinaryIO

import cloudpickle

SWITCH_SECONDS = 0.0005
"""numpy lets go of the interpreter at most calls, and beside a long job waits this long to get it back."""


class _Ended(BaseException):
    """No job's own `except Exception` stops it."""


class _Job(threading.Thread):
    def __init__(self, number: int, request: bytes, server: "_Server") -> None:
        super().__init__(daemon=True)
        self._number, self._request, self._server = number, request, server

    def run(self) -> None:
        answer = b""
        with suppress(_Ended):
            answer = _answer(self._request)
            self._server.leave(self._number)
        self._server.reply(self._number, answer)


class _Server:
    def __init__(self, answers: BinaryIO) -> None:
        self._answers = answers
        self._working: dict[int, _Job] = {}
        self._ending, self._writing = threading.Lock(), threading.Lock()

    def begin(self, number: int, request: bytes) -> None:
        job = self._working[number] = _Job(number, request, self)
        job.start()

    def end(self, number: int) -> None:
        """Python has no other way to raise an exception in another thread."""
        with self._ending:
            if (job := self._working.pop(number, None)) and job.ident:
                ctypes.pythonapi.PyThreadState_SetAsyncExc(
                    ctypes.c_ulong(job.ident), ctypes.py_object(_Ended)
                )

    def leave(self, number: int) -> None:
        """After this the job cannot be ended, which might cut its answer short."""
        with self._ending:
            self._working.pop(number, None)

    def reply(self, number: int, answer: bytes) -> None:
        with suppress(BrokenPipeError), self._writing:
            pickle.dump((number, answer), self._answers)
            self._answers.flush()


def _answer(request: bytes) -> bytes:
    try:
        return bytes(cloudpickle.dumps((pickle.loads(request)(), None)))
    except Exception as error:
        # Only the frames, since a note is logged and a message may quote a player's secret.
        error.add_note("In the worker:\n" + "".join(traceback.format_tb(error.__traceback__)).rstrip())
        return bytes(cloudpickle.dumps((None, error)))


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(10_000)
    sys.setswitchinterval(SWITCH_SECONDS)
    # A job that cannot even answer would be waited for in vain. The bot starts another worker.
    threading.excepthook = lambda failure: os._exit(1)
    server, sys.stdout = _Server(sys.stdout.buffer), sys.stderr
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            number, request = pickle.load(sys.stdin.buffer)
            if request is None:
                server.end(number)
            else:
                server.begin(number, request)
    os._exit(0)  # Flushing to a bot that is gone would only fail again.


if __name__ == "__main__":
    _serve()
