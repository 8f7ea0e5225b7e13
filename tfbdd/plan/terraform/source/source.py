"""The source of one plan. Nothing is looked for, parsed or worked out until it is asked for."""

from collections.abc import Collection
from typing import Any

from tfbdd.model.caching import cached_property
from tfbdd.model.plain import Path
from tfbdd.model.report import Location, SourceUsed
from tfbdd.plan.terraform.addresses import last_call, split
from tfbdd.plan.terraform.hcl.errors import Gap
from tfbdd.plan.terraform.source.finding import Candidate, Finder
from tfbdd.plan.terraform.source.places import Places
from tfbdd.plan.terraform.source.planned import Key, Planned
from tfbdd.plan.terraform.source.providers import Wanted
from tfbdd.plan.terraform.source.scopes import ModuleScope
from tfbdd.plan.terraform.source.whereabouts import Whereabouts
from tfbdd.plan.terraform.source.written import Blocks, Written


class Source:
    """No method raises. Those that give values answer None unless there is a source that fits the plan."""

    def __init__(self, whereabouts: Whereabouts, planned: Planned) -> None:
        self._finder = Finder(whereabouts, planned)
        self._blocks = Blocks()
        self._scopes: dict[str, ModuleScope] = {}
        self.used: SourceUsed | None = None
        """The source that has been asked for values or lines so far."""

    @cached_property
    def _for_values(self) -> Candidate | None:
        found = self._finder.for_values
        if found is not None:
            found.gives_values = True
            self.used = SourceUsed(found.kind, found.path, "values")
        return found

    @cached_property
    def _places(self) -> Places | None:
        found = self._finder.for_lines
        if found is None:
            return None
        self.used = self.used or SourceUsed(found.kind, found.path, "lines")
        return Places(found.root, self._blocks)

    def _scope(self, address: str) -> ModuleScope:
        if self._for_values is None:
            raise Gap("there is no source")
        if address and address not in self._scopes:
            call = last_call(address)
            if call is None:
                raise Gap("a module's address is malformed")
            self._scopes[address] = self._scope(call[0]).child(call[1], call[2])
        return self._scopes[address] if address else self._for_values.root

    def resource(self, module: str, mode: str, type_: str, name: str, key: Key) -> Written | None:
        """Return what the block of a resource instance writes."""
        try:
            scope = self._scope(module)
            return self._blocks.written(scope, scope.declared((mode, type_, name)), key)
        except Gap:
            return None

    def provider(self, config_key: str) -> Written | None:
        """Return the provider block of a key in `provider_config`, such as `aws.west` or `module.a:aws`."""
        module, _, provider = config_key.rpartition(":")
        try:
            return self._blocks.provider(Wanted(*map(str, split(provider)[:2] or ("",))), self._scope(module))
        except Gap:
            return None

    def module_version(self, calls: tuple[str, ...]) -> str | None:
        """Return the version that was downloaded for a call of a registry's module."""
        try:
            module = self._scope("").module
            for name in calls:
                module = module.child(name)
            return module.package.version if module.declarations else None
        except Gap:
            return None

    def repetition(self, module: str, name: str) -> tuple[str | None, Collection[Key] | None] | None:
        """Return how a call in a module instance is repeated, and its keys if they can be worked out."""
        try:
            scope = self._scope(module)
            repetition = scope.repetition(scope.module.child(name).call)
        except Gap:
            return None
        try:
            return repetition.kind, repetition.keys()
        except Gap:
            return repetition.kind, None

    def locate(self, address: str, path: Path = (), values: Any = None) -> Location | None:
        """Return the line that set a value. `values` are the planned ones, in which `path` is counted."""
        return self._places.locate(address, path, values) if self._places else None
