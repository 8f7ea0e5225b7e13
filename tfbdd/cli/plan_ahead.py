"""Reading the plan's file in a thread, while the steps load and the rules are compiled."""

import os
from collections.abc import Sequence
from contextlib import suppress
from threading import Thread

from tfbdd.model.errors import TfbddError
from tfbdd.plan.reading import read_plan_bytes


class PlanAhead:
    def __init__(self, paths: Sequence[str]) -> None:
        self._data: bytes | None = None
        self._thread = Thread(target=self._read, args=(paths,), daemon=True)
        self._thread.start()

    def _read(self, paths: Sequence[str]) -> None:
        if len(paths) == 1 and paths[0] != "-" and os.path.isfile(paths[0]):
            with suppress(TfbddError, MemoryError):  # the ordinary read meets them again, and reports them
                self._data = read_plan_bytes(paths[0])

    def take(self) -> bytes | None:
        self._thread.join()
        return self._data
