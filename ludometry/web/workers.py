"""The processes in which games are loaded and played, so that the page answers whatever they do."""

import asyncio
import inspect
import os
import signal
import sys
import threading
import time
import traceback
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from loky.backend import get_context
from loky.backend.utils import kill_process_tree

from ludometry.analysis.base import progress
from ludometry.analysis.base.errors import InputError

Listener = Callable[[str, float | None], None]
_SECONDS_TO_STOP = 2.0
_SECONDS_BETWEEN_NEWS = 0.2
_MOST_IDLE = 2
_DIED = "the process that was doing this has died, perhaps for lack of memory."


class Workers:
    """Each kind of work keeps its own idle processes, which remember what they last loaded."""

    def __init__(self) -> None:
        self._idle: dict[str, list[_Worker]] = defaultdict(list)
        self._busy: set[_Worker] = set()

    async def run(
        self, kind: str, job: Callable[[], Any], then: Callable[[Any], None], told: Listener
    ) -> None:
        """Do a job elsewhere, and give `then` what it returns or each thing that it yields."""
        idle = self._idle[kind]
        self._busy.add(worker := idle.pop() if idle else _Worker())
        try:
            await worker.do(job, then, told)
        finally:
            self._busy.discard(worker)
            worker.stop()
            idle.append(worker)
            if len(idle) > _MOST_IDLE:
                idle.pop(0).kill()

    def close(self) -> None:
        """End them all."""
        for worker in self._busy.union(*self._idle.values()):
            worker.kill()


class _Worker:
    """One process, started when it is needed and again after it has been killed."""

    def __init__(self) -> None:
        self._process: Any = None
        self._news: asyncio.Queue[tuple[str, Any]] = asyncio.Queue()
        self._free = asyncio.Event()
        self._free.set()
        self._deadline: asyncio.TimerHandle | None = None

    async def do(self, job: Callable[[], Any], then: Callable[[Any], None], told: Listener) -> None:
        await self._free.wait()
        if self._process is None:
            self._start()
        self._news = asyncio.Queue()
        self._free.clear()
        self._send(job)
        while (news := await self._news.get())[0] != "ended":
            if news[0] == "result":
                then(news[1])
            else:
                told(*news[1])
        if news[1]:
            raise InputError(news[1])

    def stop(self) -> None:
        """A job that reports progress stops at its next report. Any other is killed."""
        if not self._free.is_set() and self._deadline is None:
            self._send(None)
            self._deadline = asyncio.get_running_loop().call_later(_SECONDS_TO_STOP, self.kill)

    def kill(self) -> None:
        if self._process is not None:
            kill_process_tree(self._process)

    def _send(self, job: Callable[[], Any] | None) -> None:
        with suppress(OSError):  # its death is on its way to `_hear`
            self._pipe.send(job)

    def _start(self) -> None:
        context, loop = get_context("loky"), asyncio.get_running_loop()
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_work, args=[theirs])
        self._process.start()
        theirs.close()

        def listen(pipe: Any) -> None:
            with suppress(RuntimeError):  # the loop has closed
                with suppress(EOFError, OSError):
                    while True:
                        loop.call_soon_threadsafe(self._hear, *pipe.recv())
                loop.call_soon_threadsafe(self._hear, "died", _DIED)

        threading.Thread(target=listen, args=[self._pipe], daemon=True).start()

    def _hear(self, what: str, content: Any) -> None:
        if what == "died":
            what, self._process = "ended", None
        self._news.put_nowait((what, content))
        if what == "ended":
            if self._deadline is not None:
                self._deadline.cancel()
            self._deadline = None
            self._free.set()


class _Stopped(BaseException):
    """Nobody wants this job's result any more."""


def _work(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then ends us
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # stdout holds the address alone
    os.environ["MPLBACKEND"] = "agg"
    with suppress(EOFError, OSError):
        while True:
            if job := pipe.recv():
                pipe.send(("ended", _attempt(job, pipe)))


def _attempt(job: Callable[[], Any], pipe: Any) -> str:
    """Do a job, and give what went wrong, if anything did."""
    due, sending = 0.0, threading.Lock()

    def send(what: str, content: Any) -> None:
        with sending:
            pipe.send((what, content))
        if threading.current_thread() is threading.main_thread() and pipe.poll():
            raise _Stopped

    def tell(text: str, share: float | None) -> None:
        nonlocal due
        if share is None or time.monotonic() > due:
            due = time.monotonic() + _SECONDS_BETWEEN_NEWS
            send("progress", (text, share))

    try:
        with progress.passed_to(tell), suppress(_Stopped):
            made = job()
            for result in made if inspect.isgenerator(made) else [made]:
                send("result", result)
    except InputError as error:
        return str(error)
    except Exception as error:
        traceback.print_exc()
        return f"ludometry itself has failed, with {error!r}. The terminal shows where."
    return ""
