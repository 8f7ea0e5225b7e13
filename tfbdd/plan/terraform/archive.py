"""What a binary plan tells without Terraform: when it was made, and the source that it was made from."""

import io
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import msgspec

from tfbdd.model.caching import cached_property
from tfbdd.model.errors import TfbddError
from tfbdd.plan.reading import MAKE_A_PLAN, MAX_BYTES, is_zip, read_plan_bytes, unpacked

MAX_FILES = 200_000
MAX_SOURCE_FILE_BYTES = 64 * 1024**2
MAX_SOURCE_BYTES = 512 * 1024**2

_PLAN = "tfplan"
_SOURCE = "tfconfig/"
# The numbers of protobuf fields: of the plan, its backend, a resource's change, its change, and a value.
_RESOURCE_CHANGES, _BACKEND, _TIMESTAMP = 3, 13, 21
_WORKSPACE = 3
_DEPOSED_KEY, _CHANGE, _ADDRESS = 7, 9, 13
_VALUES = 2
_MSGPACK = 1
_VARINT, _SIZED = 0, 2
_FIXED_SIZES = {1: 8, 5: 4}
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError)

_Message = dict[int, list[memoryview]]
"""The contents of each field that has a length, by its number."""


class Archive:
    """The zip that `plan -out` writes. Nothing in it is unpacked until it is asked for."""

    def __init__(self, opened: zipfile.ZipFile) -> None:
        self._zip = opened

    @cached_property
    def timestamp(self) -> str | None:
        """The same text as the JSON's `timestamp`. Terraform has written it since 1.5."""
        return _text(self._plan, _TIMESTAMP) or None

    @cached_property
    def workspace(self) -> str | None:
        return "".join(_text(_fields(backend), _WORKSPACE) for backend in self._plan[_BACKEND]) or None

    def changes(self) -> Iterator[tuple[str, str, list[Any]]]:
        """Yield each change's address, its deposed key or "", and its values before and after."""
        for resource in map(_fields, self._plan[_RESOURCE_CHANGES]):
            values = [
                _unpacked_value(packed)
                for change in resource[_CHANGE]
                for value in _fields(change)[_VALUES]
                for packed in _fields(value)[_MSGPACK]
            ]
            yield _text(resource, _ADDRESS), _text(resource, _DEPOSED_KEY), values

    @cached_property
    def _plan(self) -> _Message:
        return _fields(memoryview(self._read(_PLAN, MAX_BYTES)))

    @cached_property
    def source_files(self) -> list[str]:
        """The names below `tfconfig/`, such as `modules.json`, `m-/main.tf` and `m-network/main.tf`."""
        files = [
            each for each in self._zip.infolist() if each.filename.startswith(_SOURCE) and not each.is_dir()
        ]
        if len(files) > MAX_FILES or sum(each.file_size for each in files) > MAX_SOURCE_BYTES:
            raise _too_large()
        return sorted({each.filename.removeprefix(_SOURCE) for each in files})

    def read_source(self, name: str) -> bytes:
        """Return one of `source_files`."""
        return self._read(_SOURCE + name, MAX_SOURCE_FILE_BYTES)

    def checksum(self, name: str) -> tuple[int, int]:
        """Return the CRC and the size of one of `source_files`."""
        listed = self._zip.getinfo(_SOURCE + name)
        return listed.CRC, listed.file_size

    def _read(self, name: str, limit: int) -> bytes:
        try:
            size = self._zip.getinfo(name).file_size
            if size > limit:
                raise _too_large()
            with self._zip.open(name) as file:
                return file.read(size)
        except (KeyError, *_DAMAGE):
            raise _damaged() from None


def open_archive(data: bytes) -> Archive | None:
    """Open a binary plan, gzipped or not. Any other content, another zip included, gives None."""
    data = unpacked(data)
    if not is_zip(data):
        return None
    try:
        opened = zipfile.ZipFile(io.BytesIO(data))
    except _DAMAGE:
        raise _damaged() from None
    return Archive(opened) if _PLAN in opened.namelist() else None


def read_archive(path: str) -> Archive | None:
    return open_archive(read_plan_bytes(path))


def _fields(message: memoryview) -> _Message:
    fields: _Message = defaultdict(list)
    try:
        for number, content in _sized_fields(message):
            fields[number].append(content)
    except (IndexError, KeyError):
        raise _damaged() from None
    return fields


def _text(message: _Message, wanted: int) -> str:
    return "".join(str(content, "utf-8", "replace") for content in message[wanted])


def _unpacked_value(packed: memoryview) -> Any:
    """An unknown comes out as an `Ext`, and a value of a dynamic type as its type in bytes and the value."""
    try:
        return msgspec.msgpack.decode(packed)
    except (ValueError, msgspec.DecodeError):
        raise _damaged() from None


def _sized_fields(message: memoryview) -> Iterator[tuple[int, memoryview]]:
    """Yield the number and content of each top-level protobuf field that has a length."""
    position = 0
    while position < len(message):
        tag, position = _varint(message, position)
        number, wire_type = divmod(tag, 8)
        if wire_type == _VARINT:
            _, position = _varint(message, position)
        elif wire_type == _SIZED:
            size, start = _varint(message, position)
            position = start + size
            if position > len(message):
                raise _damaged()
            yield number, message[start:position]
        else:
            position += _FIXED_SIZES[wire_type]


def _varint(message: memoryview, start: int) -> tuple[int, int]:
    number = 0
    for offset in range(10):
        byte = message[start + offset]
        number |= (byte & 0x7F) << 7 * offset
        if byte < 0x80:
            return number, start + offset + 1
    raise _damaged()


def _damaged() -> TfbddError:
    return TfbddError("the binary plan is cut short or damaged", MAKE_A_PLAN)


def _too_large() -> TfbddError:
    return TfbddError("the binary plan unpacks to too much", "Split the configuration into several stacks.")
