"""The files of each module: in the snapshot inside a binary plan, or in a folder."""

import os
import posixpath
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable

import msgspec

from tfbdd.model.caching import cached_property
from tfbdd.model.errors import TfbddError
from tfbdd.model.files import read_bytes
from tfbdd.plan.terraform.archive import Archive
from tfbdd.plan.terraform.hcl.errors import Gap

MAX_MODULE_BYTES = 64 * 1000**2
_MANIFEST = "modules.json"
_LOCAL = ("./", "../", ".\\", "..\\")


class Package(msgspec.Struct, frozen=True):
    """Where the module of one call lies."""

    key: str = ""
    """The names of the calls that lead to it, with dots between."""
    folder: str = "."
    """From the root module, as `path.module` gives it."""
    is_downloaded: bool = False
    version: str | None = None
    origin: tuple[str | None, ...] = ()
    """The source and version that it was downloaded from, and the paths that lead on from there."""


class _Record(msgspec.Struct, rename="pascal"):
    key: str
    dir: str
    source: str = ""
    version: str | None = None


class _Manifest(msgspec.Struct, rename="pascal"):
    modules: list[_Record]


class Tree(ABC):
    """Its methods raise `Gap` for what is missing, damaged or over a limit."""

    workspace: str | None = None

    def package(self, parent: Package, name: str, source: str | None) -> Package | None:
        """Return the module of a call, if it is at hand. `source` is None unless it is a plain string."""
        key = f"{parent.key}.{name}" if parent.key else name
        if source is not None and source.startswith(_LOCAL):
            folder = posixpath.normpath(posixpath.join(parent.folder, source.replace("\\", "/")))
            return Package(key, folder, parent.is_downloaded, origin=(*parent.origin, source))
        record = self._records.get(key)
        if record is None:
            return None
        is_downloaded = parent.is_downloaded or not record.source.startswith(_LOCAL)
        origin = (*parent.origin, record.source, record.version)
        return Package(key, record.dir.replace("\\", "/"), is_downloaded, record.version, origin)

    def likeness(self, package: Package) -> Hashable:
        """Return what is equal for two copies of one module."""
        return tuple(self.files(package).items())

    @cached_property
    def _records(self) -> dict[str, _Record]:
        try:
            listed = msgspec.json.decode(self._manifest(), type=list[_Record] | _Manifest)
        except (TfbddError, ValueError, msgspec.DecodeError, RecursionError):
            return {}
        return {record.key: record for record in (listed if isinstance(listed, list) else listed.modules)}

    @abstractmethod
    def _manifest(self) -> bytes: ...

    @abstractmethod
    def files(self, package: Package) -> dict[str, bytes]:
        """Return the content of each of a module's files, by name."""


class Snapshot(Tree):
    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._names: dict[str, list[str]] = {}
        for path in archive.source_files:
            folder, _, name = path.rpartition("/")
            self._names.setdefault(folder, []).append(name)
        self.workspace = archive.workspace

    def _manifest(self) -> bytes:
        return self._archive.read_source(_MANIFEST)

    def likeness(self, package: Package) -> Hashable:
        """Checksums spare unpacking each copy. They can be forged, so they count only within one origin."""
        folder = f"m-{package.key}"
        sums = ((name, self._archive.checksum(f"{folder}/{name}")) for name in self._names.get(folder, ()))
        return package.origin, *sums

    def files(self, package: Package) -> dict[str, bytes]:
        folder = f"m-{package.key}"
        try:
            names = self._names.get(folder, ())
            return _within_limit((name, self._archive.read_source(f"{folder}/{name}")) for name in names)
        except TfbddError as error:
            raise Gap(error.cause) from None


class Folder(Tree):
    """`terraform.workspace` stays unknown: another may have been selected since the plan was made."""

    def __init__(self, root: str, is_opentofu: bool) -> None:
        self._root = root
        self._is_opentofu = is_opentofu

    def _manifest(self) -> bytes:
        path = os.path.join(self._root, os.environ.get("TF_DATA_DIR") or ".terraform", "modules", _MANIFEST)
        return read_bytes(path, "list of modules", MAX_MODULE_BYTES) if os.path.isfile(path) else b"[]"

    def files(self, package: Package) -> dict[str, bytes]:
        folder = os.path.join(self._root, package.folder)
        try:
            names = self._read_by_the_program(os.listdir(folder))
            paths = {name: os.path.join(folder, name) for name in names}
            return _within_limit(
                (name, read_bytes(path, "source file", MAX_MODULE_BYTES))
                for name, path in paths.items()
                if os.path.isfile(path)
            )
        except (OSError, ValueError):
            raise Gap("a module's folder cannot be read") from None
        except TfbddError as error:
            raise Gap(error.cause) from None

    def _read_by_the_program(self, names: list[str]) -> list[str]:
        """OpenTofu reads `x.tofu` in place of `x.tf`, and Terraform ignores it."""
        by_stem: dict[tuple[str, str], str] = {}
        for language in (".tf", ".tofu") if self._is_opentofu else (".tf",):
            for syntax in ("", ".json"):
                suffix = language + syntax
                by_stem |= {
                    (name.removesuffix(suffix), syntax): name for name in names if name.endswith(suffix)
                }
        return sorted(name for name in by_stem.values() if not name.startswith("."))


def _within_limit(files: Iterable[tuple[str, bytes]]) -> dict[str, bytes]:
    read, size = {}, 0
    for name, content in files:
        read[name] = content
        size += len(content)
        if size > MAX_MODULE_BYTES:
            raise Gap(f"a module is larger than {MAX_MODULE_BYTES // 1000**2} MB")
    return read
