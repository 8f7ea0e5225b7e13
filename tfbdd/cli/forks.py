"""Using the other cores for one plan, through copies of this process. Nothing depends on their success."""

import math
import os
import pickle
import signal
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from functools import partial
from itertools import chain, islice
from typing import Any, Generic, TypeVar

Item = TypeVar("Item")
Opening = TypeVar("Opening")

_MAX_COPIES = 3  # each decodes its own part of the plan, so more would cost more memory than they save time
_MAX_TICKETS = 256
_ROOM_TO_RUN_AHEAD = 1024**2


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def is_worth_forking() -> bool:
    """Only on Linux is a copy both quick and safe."""
    return sys.platform == "linux" and cores() > 1


class Fork(Generic[Item]):
    """A copy of this process that hands back what a generator yields, until it ends, raises or dies."""

    def __init__(self, produce: Callable[[], Iterable[Item]]) -> None:
        import fcntl  # not on Windows

        ours, theirs = os.pipe()
        with suppress(OSError):
            fcntl.fcntl(ours, fcntl.F_SETPIPE_SZ, _ROOM_TO_RUN_AHEAD)
        with open(theirs, "wb") as pipe, ExitStack() as on_failure:
            self._pipe = on_failure.enter_context(open(ours, "rb"))
            self._id = os.fork()
            if self._id == 0:
                try:
                    self._pipe.close()
                    for item in produce():
                        pickle.dump(item, pipe)
                        pipe.flush()
                finally:
                    os._exit(0)
            on_failure.pop_all()

    def __iter__(self) -> Iterator[Item]:
        with suppress(EOFError, pickle.UnpicklingError):
            while True:
                yield pickle.load(self._pipe)

    def close(self) -> None:
        self._pipe.close()
        with suppress(ChildProcessError):  # where SIGCHLD is ignored, a copy that has ended is gone
            if os.waitpid(self._id, os.WNOHANG) == (0, 0):
                os.kill(self._id, signal.SIGKILL)
                os.waitpid(self._id, 0)


class Copies:
    """The `Workers` of one plan. They take a while to give their memory back, so `close` comes last."""

    def __init__(self) -> None:
        self._ending = ExitStack()

    def __call__(
        self, begin: Callable[[], Opening], work: Callable[[Iterable[int]], Item], count: int
    ) -> "_Crew[Opening, Item] | None":
        copies = min(cores() - 1, _MAX_COPIES, count)
        if copies < 1:
            return None
        with suppress(OSError), ExitStack() as running:
            tickets = running.enter_context(closing(_Tickets(count)))
            produce = partial(tickets.spend, begin, work)
            forks = [running.enter_context(closing(Fork(produce))) for _ in range(copies)]
            self._ending.push(running.pop_all())
            return _Crew(forks, tickets)
        return None

    def close(self) -> None:
        self._ending.close()


class _Crew(Generic[Opening, Item]):
    def __init__(self, forks: Sequence[Fork[Any]], tickets: "_Tickets") -> None:
        self._forks = forks
        self.numbers = tickets.from_the_start

    def opening(self) -> Opening | None:
        opening: Opening | None
        opening, *_ = (next(iter(fork), None) for fork in self._forks)
        return opening

    def shares(self) -> list[Item] | None:
        shares = [share for fork in self._forks for share in islice(fork, 1)]
        return shares if len(shares) == len(self._forks) else None


class _Tickets:
    """The numbers below a count, in batches. There is one ticket for each, whichever end it is taken from."""

    def __init__(self, count: int) -> None:
        size = math.ceil(count / _MAX_TICKETS)
        self._batches = [range(start, min(start + size, count)) for start in range(0, count, size)]
        self._tickets = _pipe_holding(bytes(len(self._batches)))
        self._last_batches = _pipe_holding(bytes(reversed(range(len(self._batches)))))

    def _taken(self) -> Iterator[bytes]:
        return iter(partial(os.read, self._tickets, 1), b"")

    def from_the_start(self) -> Iterator[int]:
        for batch, _ in zip(self._batches, self._taken(), strict=False):
            yield from batch

    def spend(self, begin: Callable[[], object], work: Callable[[Iterable[int]], object]) -> Iterator[object]:
        batches = (self._batches[ord(os.read(self._last_batches, 1))] for _ in self._taken())
        try:
            yield begin()
            yield work(chain.from_iterable(batches))
        finally:
            os.read(self._tickets, _MAX_TICKETS)  # after a failure, the others need not go on

    def close(self) -> None:
        os.close(self._tickets)
        os.close(self._last_batches)


def _pipe_holding(content: bytes) -> int:
    reading, writing = os.pipe()
    with open(writing, "wb") as pipe:
        pipe.write(content)
    return reading
