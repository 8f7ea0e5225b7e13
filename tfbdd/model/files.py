"""Reading the files that users name, with errors they can act on."""

import json
import os
import re
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

import msgspec

from tfbdd.model.errors import TfbddError

Shape = TypeVar("Shape")
MAX_TEXT_BYTES = 5_000_000
_TOOL_FOLDERS = r"\.git|\.terraform|\.terragrunt-cache|\.venv|node_modules|asset\.[0-9a-f]{64}"


def read_bytes(path: str, what: str, limit: int) -> bytes:
    try:
        with open(path, "rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise unreadable(path, what, error) from None
    if len(data) > limit:
        raise TfbddError(f"the {what} is larger than {limit // 10**6} MB", "Split it into several.", path)
    return data


def unreadable(path: str, what: str, error: OSError) -> TfbddError:
    return TfbddError(
        f"cannot read the {what}: {error.strerror}", "Check the path and its permissions.", path
    )


def to_text(data: bytes) -> str:
    """Decode UTF-8, UTF-16 or UTF-32, with or without a byte order mark."""
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise TfbddError(f"line {line} is not Unicode text", "Save the file as UTF-8.") from None


def read_text(path: str, what: str) -> str:
    try:
        return to_text(read_bytes(path, what, MAX_TEXT_BYTES))
    except TfbddError as error:
        raise error.at(path) from None


def read_toml(path: str, what: str, shape: type[Shape], remedy: str) -> Shape:
    """Read a TOML file and check it against a type."""
    import tomllib

    try:
        content: Any = tomllib.loads("\n".join(read_text(path, what).splitlines()))
        return msgspec.convert(content, shape)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError, RecursionError) as error:
        raise TfbddError(f"the {what} is not valid: {error}", remedy, path) from None


def checkout_of(folder: str) -> str | None:
    """Return the top of the git checkout that a folder lies in, without links in its path."""
    folder = os.path.realpath(folder)
    while not os.path.exists(os.path.join(folder, ".git")):
        if folder == os.path.dirname(folder):
            return None
        folder = os.path.dirname(folder)
    return folder


def files_under(
    path: str, suffix: str | tuple[str, ...], what: str, check: Callable[[str], None] | None = None
) -> Iterator[str]:
    """Yield a file, or the files with a suffix in and below a folder, in order of their paths."""
    visited = set()

    def walk(folder: str) -> Iterator[str]:
        if os.path.realpath(folder) in visited:
            return
        visited.add(os.path.realpath(folder))
        for entry in sorted(os.scandir(folder), key=lambda entry: entry.name + "/" * entry.is_dir()):
            wanted = entry.name.lower().endswith(suffix) and not entry.name.startswith(("._", ".#"))
            if check is not None and (wanted or entry.is_dir()):
                check(entry.path)
            if entry.is_dir():
                if not re.fullmatch(_TOOL_FOLDERS, entry.name):
                    yield from walk(entry.path)
            elif wanted:
                yield entry.path

    try:
        yield from walk(path) if os.path.isdir(path) else [path] if os.stat(path) else []
    except OSError as error:
        raise unreadable(error.filename or path, what, error) from None
