"""Where to look for a plan's source. Every run imports this file, so it imports nothing of the evaluator."""

import os
from functools import lru_cache

import msgspec

from tfbdd.model.caching import cached_property
from tfbdd.model.errors import TfbddError
from tfbdd.plan.reading import is_zip, read_start

_STREAMS = ("/dev", "/dev/fd", "/proc/self/fd")

Stamp = tuple[str, int, int, int]
"""A file's path, inode, size and time of change. What is known of the file holds while these do."""
Sources = str | tuple[str, ...] | None
"""What `--source` names for one plan: a folder, a binary plan, or one of each."""


class Whereabouts(msgspec.Struct, frozen=True, dict=True):
    plan_path: str | None = None
    """The plan's file, in whose folder its snapshot may lie. None if the plan came from no file."""
    folder: str | None = None
    """The folder that `--source` names."""
    named_binary: str | None = None
    """The binary plan that `--source` names."""
    binary: bytes | None = None
    """The binary plan that the JSON was just made from."""

    @classmethod
    def of(cls, path: str, sources: Sources, binary: bytes | None = None) -> "Whereabouts":
        folder = named_binary = None
        for source in (sources,) if isinstance(sources, str) else sources or ():
            if os.path.isdir(source):
                folder = source
            elif _is_zip_file(source):
                named_binary = source
            else:
                remedy = "Point --source at the root module, or at the file from `terraform plan -out`."
                raise TfbddError("this is neither a folder nor a binary plan", remedy, source)
        is_file = path != "-" and os.path.isfile(path) and os.path.dirname(path) not in _STREAMS
        return cls(path if is_file else None, folder, named_binary, binary)

    @cached_property
    def zips_beside(self) -> list[Stamp]:
        if self.plan_path is None:
            return []
        folder = os.path.dirname(self.plan_path)
        try:
            with os.scandir(folder or os.curdir) as entries:
                stamps = [_stamp(folder, entry) for entry in entries]
        except OSError:
            return []
        return sorted(stamp for stamp in stamps if stamp and _was_zip_file(stamp))


def may_have_source(whereabouts: Whereabouts) -> bool:
    return bool(
        whereabouts.folder or whereabouts.named_binary or whereabouts.binary or whereabouts.zips_beside
    )


def _stamp(folder: str, entry: os.DirEntry[str]) -> Stamp | None:
    try:
        status = entry.stat()
    except OSError:
        return None
    return os.path.join(folder, entry.name), status.st_ino, status.st_size, status.st_ctime_ns


def _is_zip_file(path: str) -> bool:
    return os.path.isfile(path) and is_zip(read_start(path))


@lru_cache(maxsize=8192)
def _was_zip_file(stamp: Stamp) -> bool:
    """Remembered, so that a folder of many plans is not read again for each."""
    return _is_zip_file(stamp[0])
