"""Finding a plan's source: the snapshot in its binary plan, or else the folder that `--source` names."""

import os
import re
import zipfile
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

from tfbdd.model.caching import cached_property
from tfbdd.model.errors import TfbddError
from tfbdd.model.files import checkout_of
from tfbdd.plan.terraform.archive import Archive, open_archive, read_archive
from tfbdd.plan.terraform.document import Document
from tfbdd.plan.terraform.hcl.errors import Gap
from tfbdd.plan.terraform.source.disk import Disk
from tfbdd.plan.terraform.source.matching import Matcher
from tfbdd.plan.terraform.source.modules import Checkout, Library, Module
from tfbdd.plan.terraform.source.planned import Planned
from tfbdd.plan.terraform.source.scopes import Evaluation, ModuleScope
from tfbdd.plan.terraform.source.trees import Folder, Package, Snapshot, Tree
from tfbdd.plan.terraform.source.whereabouts import Stamp, Whereabouts

_WORTH_A_LOOK_FIRST = 4_000_000


class Candidate:
    """A source that may be the plan's."""

    def __init__(self, path: str, tree: Tree, checkout: Checkout, planned: Planned) -> None:
        self.path = path
        self.kind: Literal["snapshot", "folder"] = "snapshot" if isinstance(tree, Snapshot) else "folder"
        self.gives_values = False
        """Set once it is chosen for that. Until then, what it lacks is not worth a notice."""
        self._planned = planned
        self._matcher = Matcher(planned)
        self.root = ModuleScope(Evaluation(planned), Module(Library(tree, checkout, self)))

    @cached_property
    def difference(self) -> str | None:
        """Why it is not the plan's source, if it is not."""
        try:
            self._matcher.check_own_modules(self.root.module)
        except Gap as gap:
            return str(gap)
        return None

    def miss(self, module: Module) -> None:
        if self.gives_values:
            self._planned.notice(
                f"{self.path} lacks downloaded modules, so they give no values: "
                "run terraform init there, or keep the binary plan beside its JSON"
            )

    def check_downloaded(self, module: Module) -> None:
        """A snapshot is sealed, but `terraform init` may have put another version into a folder since."""
        if self._planned.document.configuration is None:
            return
        try:
            self._matcher.check(module, outline_only=self.kind == "snapshot")
        except Gap as gap:
            cause = f'the downloaded module "{module.package.key}" is not the one that was planned'
            self._planned.notice(f"{cause} ({gap}), so it gives no values")
            raise Gap(cause) from None


class Finder:
    def __init__(self, whereabouts: Whereabouts, planned: Planned) -> None:
        self._where = whereabouts
        self._planned = planned
        self._document = planned.document

    @cached_property
    def for_values(self) -> Candidate | None:
        if self._document.configuration is None:
            return None
        if self._snapshot is not None or self._folder is None:
            return self._snapshot
        if self._folder.difference is None:
            return self._folder
        self._planned.notice(
            f"the source in {self._folder.path} is not the one that was planned ({self._folder.difference}), "
            "so it gives lines but no values"
        )
        return None

    @property
    def for_lines(self) -> Candidate | None:
        return self._snapshot or self._folder

    @cached_property
    def _folder(self) -> Candidate | None:
        if self._where.folder is None:
            return None
        checkout = self._checkout(self._where.folder)
        return Candidate(self._where.folder, checkout.folder, checkout, self._planned)

    @cached_property
    def _snapshot(self) -> Candidate | None:
        where = self._where
        if self._document.configuration is None:
            return None
        try:
            if where.binary is not None:
                archive = open_archive(where.binary)
                return self._opened(where.plan_path or "-", archive) if archive else None
            return self._named(where.named_binary) if where.named_binary else self._beside()
        except TfbddError as error:
            self._planned.notice(f"the source is not read: {error.cause}")
            return None

    def _named(self, path: str) -> Candidate | None:
        archive = read_archive(path)
        if archive is not None and archive.timestamp == self._document.timestamp:
            return self._if_it_fits(path, archive)
        self._planned.notice(f"the plan was not made from {path}, so that gives no source")
        return None

    def _beside(self) -> Candidate | None:
        fitting: list[tuple[Archive, Candidate]] = []
        for path, archive in self._made_at_the_same_time():
            twin = next((found for other, found in fitting if _has_same_source(archive, other)), None)
            if twin is None and (found := self._if_it_fits(path, archive)):
                fitting.append((archive, found))
            elif twin is not None and archive.workspace != twin.root.module.library.tree.workspace:
                twin.root.module.library.tree.workspace = None
        if len(fitting) > 1:
            paths = " and ".join(found.path for _, found in fitting)
            self._planned.notice(f"{paths} fit the plan but differ, so name the right one with --source")
        return fitting[0][1] if len(fitting) == 1 else None

    def _made_at_the_same_time(self) -> Iterator[tuple[str, Archive]]:
        for stamp in self._where.zips_beside if self._document.timestamp else ():
            if _timestamp_of(stamp) == self._document.timestamp and (archive := _latest_archive(stamp)):
                yield stamp[0], archive

    def _if_it_fits(self, path: str, archive: Archive) -> Candidate | None:
        found = self._opened(path, archive)
        if found.difference is None:
            return found
        self._planned.notice(f"the source in {path} is not used: {found.difference}")
        return None

    def _opened(self, path: str, archive: Archive) -> Candidate:
        tree = Snapshot(archive)
        return Candidate(path, tree, self._checkout(self._root_of(tree, path)), self._planned)

    def _root_of(self, snapshot: Snapshot, path: str) -> str:
        """A snapshot does not say where its root module was, so look for the folder that is most like it."""
        beside = [os.path.dirname(each) or os.curdir for each in (path, self._where.plan_path) if each]
        likely = [self._where.folder, *beside] if self._where.folder else beside
        try:
            planned = snapshot.files(Package())
        except Gap:
            return likely[0]

        def likeness(folder: str) -> tuple[bool, bool]:
            try:
                files = self._checkout(folder).folder.files(Package())
            except Gap:
                files = {}
            return files == planned, files.keys() == planned.keys()

        above = os.path.normpath(os.path.join(beside[0], os.pardir))
        same = (folder for folder in (*likely, os.curdir, above) if likeness(folder)[0])
        return next(same, None) or max((*likely, os.curdir), key=likeness)

    def _checkout(self, root: str) -> Checkout:
        where = self._where
        plans = [where.plan_path, None if where.folder else where.named_binary]
        fences = [os.path.dirname(plan) or os.curdir for plan in plans if plan]
        fences += [checkout_of(where.folder) or where.folder] if where.folder else []
        return Checkout(root, Folder(root, _is_from_opentofu(self._document)), Disk(root, fences))


@lru_cache(maxsize=8192)
def _timestamp_of(stamp: Stamp) -> str | None:
    """Remembered, so that a folder of many plans is not read again for each."""
    try:
        is_large = stamp[2] > _WORTH_A_LOOK_FIRST
        archive = None if is_large and _is_another_zip(stamp[0]) else _latest_archive(stamp)
        return archive.timestamp if archive else None
    except TfbddError:
        return None


@lru_cache(maxsize=1)
def _latest_archive(stamp: Stamp) -> Archive | None:
    """The one whose timestamp has just been found to fit is wanted again at once."""
    return read_archive(stamp[0])


def _is_another_zip(path: str) -> bool:
    """Tell without reading all of it: a function's package of 200 MB may lie beside the plan."""
    try:
        with zipfile.ZipFile(path) as opened:
            return "tfplan" not in opened.namelist()
    except (zipfile.BadZipFile, OSError, ValueError, RuntimeError):
        return False


def _has_same_source(one: Archive, other: Archive) -> bool:
    names = one.source_files
    return names == other.source_files and all(
        one.read_source(name) == other.read_source(name) for name in names
    )


def _is_from_opentofu(document: Document) -> bool:
    """Both came in 1.8: OpenTofu's `.tofu` files, and the `complete` that only Terraform writes."""
    for change in document.resource_changes or ():
        if (change.provider_name or "").startswith(("registry.opentofu.org/", "registry.terraform.io/")):
            return "opentofu" in str(change.provider_name).partition("/")[0]
    version = tuple(map(int, re.findall(r"[0-9]{1,4}", document.terraform_version or "")))
    return document.complete is None and version >= (1, 8)
