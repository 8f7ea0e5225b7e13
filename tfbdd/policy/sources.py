"""Where feature files come from: a file, a folder, a git repository or the bundled sets."""

import os
from collections.abc import Sequence
from contextlib import ExitStack
from importlib import import_module

import msgspec

from tfbdd.model.errors import TfbddError
from tfbdd.model.files import files_under

BUNDLED = "builtin:"
_DEFAULT_SETS = ("aws", "azure", "google", "cloudformation")


class Source(msgspec.Struct, frozen=True):
    files: list[str]
    root: str = ""
    """For a clone or a bundled set, the folder that no file may leave."""
    label: str = ""
    """What reports call `root`."""

    def shown(self, path: str) -> str:
        shown = self.label + os.path.relpath(path, self.root) if self.root else os.path.normpath(path)
        return shown.replace(os.sep, "/")

    def check_inside(self, path: str) -> None:
        root = self.root and os.path.realpath(self.root)
        if root and os.path.commonpath([root, os.path.realpath(path)]) != root:
            raise TfbddError(
                "this path leads out of the feature source", "Remove the link or the `..`.", self.shown(path)
            )


def open_source(spec: str, identity: str | None, cleanup: ExitStack) -> Source:
    if spec == "builtin" or spec.startswith("builtin:"):
        return _bundled(spec.partition(":")[2])
    if spec.startswith("git:"):
        from tfbdd.policy.git import clone

        root, folder, label = clone(spec.removeprefix("git:"), identity, cleanup)
        source = Source([], root, label)
        source.check_inside(folder)
        if not os.path.exists(folder):
            raise TfbddError(
                "the repository has no such folder", "Check the part after //.", source.shown(folder)
            )
        source.files.extend(files_under(folder, ".feature", "features", source.check_inside))
    else:
        source = Source(list(files_under(spec, ".feature", "features")))
    if not source.files:
        raise TfbddError(
            "there is no .feature file here",
            "Point -f at a folder of features, or use -f builtin.",
            source.label or spec,
        )
    return source


def files_in_order(sources: Sequence[Source]) -> list[tuple[str, Source]]:
    """Return each file once, in the order of the names that reports give them."""
    files = {os.path.realpath(file): (file, source) for source in sources for file in source.files}
    return sorted(files.values(), key=lambda each: each[1].shown(each[0]))


def bundled_root() -> str:
    return str(import_module("tfbdd.features").__path__[0])


def bundled_sets() -> list[str]:
    """Return the names that can follow `builtin:`. Each cloud's part of the baseline is a set too."""

    def folders(path: str) -> list[str]:
        return [entry.name for entry in os.scandir(path) if entry.is_dir() and not entry.name.startswith("_")]

    sets = [name for name in folders(bundled_root()) if name != "frameworks"]
    if "baseline" in sets:
        sets += [f"baseline/{name}" for name in folders(os.path.join(bundled_root(), "baseline"))]
    return sorted(sets)


def with_baselines(specs: Sequence[str]) -> list[str]:
    """Add to bundled sets the rules that run only for a framework."""
    sets = bundled_sets()
    bundled = (spec.partition(":")[2] for spec in specs if spec.partition(":")[0] == "builtin")
    baselines = (f"baseline/{name}".rstrip("/") for name in bundled)
    return [*specs, *(f"builtin:{name}" for name in baselines if name in sets)]


def _bundled(name: str) -> Source:
    root, sets = bundled_root(), bundled_sets()
    if name and name not in sets:
        raise TfbddError(f"there is no bundled set builtin:{name}", f"The sets are {', '.join(sets)}.")
    folders = [
        os.path.join(root, each) for each in sets if each == name or (not name and each in _DEFAULT_SETS)
    ]
    return Source(
        [file for folder in folders for file in files_under(folder, ".feature", "features")], root, BUNDLED
    )
