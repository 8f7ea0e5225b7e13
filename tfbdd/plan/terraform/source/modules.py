"""The tree of module calls, before `count` and `for_each` make instances of them."""

import os
import posixpath
from typing import Protocol

import msgspec

from tfbdd.model.caching import cached_property
from tfbdd.model.report import Location
from tfbdd.plan.terraform.hcl.errors import Gap
from tfbdd.plan.terraform.source.declarations import Declarations
from tfbdd.plan.terraform.source.disk import Disk
from tfbdd.plan.terraform.source.sections import Section
from tfbdd.plan.terraform.source.trees import Folder, Package, Tree

MAX_NESTING = 50
_DOWNLOADED = "<downloaded>/"


class Checkout(msgspec.Struct, frozen=True):
    """The folder that is, or stands for, the root module on this machine."""

    root: str
    folder: Folder
    disk: Disk


class Checks(Protocol):
    def check_downloaded(self, module: "Module") -> None:
        """Raise `Gap` unless it is the module that was planned."""

    def miss(self, module: "Module") -> None:
        """Hear that a module is needed and has not been downloaded."""


class Library:
    """Parses each module once, however many calls share it."""

    def __init__(self, tree: Tree, checkout: Checkout, checks: Checks) -> None:
        self.tree = tree
        self.checkout = checkout
        self.checks = checks
        self._parsed: dict[object, Declarations | Gap] = {}
        self._shown_root = _from_working_directory(checkout.root)

    def declarations(self, package: Package) -> Declarations:
        # Each call of a downloaded module has its own copy, so only the content tells that they are the same.
        identity = self.tree.likeness(package) if package.is_downloaded else package.folder
        if identity not in self._parsed:
            try:
                files = self.tree.files(package)
                self._parsed[identity] = Declarations(
                    {self.shown(package, f"{package.folder}/{name}"): files[name] for name in files}
                )
            except Gap as gap:
                self._parsed[identity] = gap
        return _unless_gap(self._parsed[identity])

    def shown(self, package: Package, path: str) -> str:
        """Return a path from the root module as reports name it."""
        if package.is_downloaded:
            return _DOWNLOADED + posixpath.basename(path)
        return posixpath.normpath(posixpath.join(self._shown_root, path))


class Module:
    """Its properties raise `Gap` if the module's files cannot be had, or are not the plan's."""

    def __init__(self, library: Library, parent: "Module | None" = None, name: str = "") -> None:
        self.library = library
        self.parent = parent
        self.calls: tuple[str, ...] = (*parent.calls, name) if parent else ()
        self._children: dict[str, Module] = {}

    def child(self, name: str) -> "Module":
        if len(self.calls) >= MAX_NESTING:
            raise Gap(f"modules are nested more than {MAX_NESTING} deep")
        if name not in self._children:
            self._children[name] = Module(self.library, self, name)
        return self._children[name]

    @cached_property
    def call(self) -> Section:
        """The block in the parent that calls it."""
        call = self.parent.declarations.named("module").get(self.calls[-1]) if self.parent else None
        if call is None:
            raise Gap("the source has no such module call")
        return call

    @cached_property
    def package(self) -> Package:
        if self.parent is None:
            return Package()
        package = self.library.tree.package(self.parent.package, self.calls[-1], self.call.text("source"))
        if package is None:
            self.library.checks.miss(self)
            raise Gap(f'the module "{".".join(self.calls)}" is not downloaded')
        return package

    @cached_property
    def unchecked(self) -> Declarations:
        return self.library.declarations(self.package)

    @property
    def declarations(self) -> Declarations:
        return _unless_gap(self._checked)

    @cached_property
    def _checked(self) -> Declarations | Gap:
        try:
            if self.package.is_downloaded:
                self.library.checks.check_downloaded(self)
            return self.unchecked
        except Gap as gap:
            return gap

    def disk(self, needs_whole_folder: bool) -> Disk:
        """Return the files beside the module, unless they show that they are of another version.

        A folder that has none of the module's own files proves nothing by what else it lacks.
        """
        likeness = self._is_on_disk
        if likeness is False or (likeness is None and needs_whole_folder):
            raise Gap("it reads a file, and the folder at hand is not the one that was planned")
        return self.library.checkout.disk

    @cached_property
    def _is_on_disk(self) -> bool | None:
        tree, folder = self.library.tree, self.library.checkout.folder
        if tree is folder:
            return True
        if self.parent is not None and self.parent._is_on_disk is False:
            return False
        try:
            on_disk = folder.files(self.package)
        except Gap:
            return None
        return on_disk == tree.files(self.package) if on_disk else None


def is_downloaded(place: Location) -> bool:
    return place.file.startswith(_DOWNLOADED)


def _unless_gap(declarations: Declarations | Gap) -> Declarations:
    if isinstance(declarations, Gap):
        raise Gap(str(declarations))
    return declarations


def _from_working_directory(folder: str) -> str:
    try:
        relative = os.path.relpath(folder)
    except ValueError:  # another drive
        relative = folder
    return (folder if relative.startswith("..") else relative).replace(os.sep, "/")
