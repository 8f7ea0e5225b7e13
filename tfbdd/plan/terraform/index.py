"""The index over a Terraform or OpenTofu plan or state."""

import json
from collections.abc import Collection, Iterator, Sequence
from operator import attrgetter
from typing import Any, cast

from msgspec import Raw

from tfbdd.model.caching import cached_property
from tfbdd.model.values import untraceable
from tfbdd.plan.terraform.addresses import module_of
from tfbdd.plan.terraform.configuration import Modules
from tfbdd.plan.terraform.document import NULL, Configuration, Document, Entry, Module, Values, damaged
from tfbdd.plan.terraform.expressions import Expression
from tfbdd.plan.terraform.instance import Instance, Reader

InstanceKey = int | str | None
_Block = tuple[str, str, str]


class PlanIndex(Reader):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self.configuration = document.configuration or Configuration()
        self.provider_configs = self.configuration.provider_config
        self.variable_values = {name: each.get("value") for name, each in (document.variables or {}).items()}
        self.complete = document.complete is not False
        self.by_address: dict[str, Instance] = {}
        self.data: list[Instance] = []
        self.gone = cast(list[Instance], self.removed)
        self._blocks: dict[str | None, dict[_Block, dict[InstanceKey, Instance]]] = {}
        self._index()
        self._describe()

    def _index(self) -> None:
        document = self.document
        for entry in document.resource_changes or ():
            self._add(self._changed(entry))
        for deferred in document.deferred_changes or ():
            instance = self._changed(deferred.resource_change)
            instance.exists_if = untraceable("Terraform deferred this resource to a later plan")
            self._add(instance)
        removed = {instance.address for instance in self.gone}
        by_address = self.by_address
        for module, entries in _modules_in(document.planned_values or document.values):
            for entry in entries:
                twin = by_address.get(entry.address) if entry.address.startswith(module) else None
                twin = twin or by_address.get(_in_full(entry, module))
                if twin is not None and not entry.deposed_key and twin.entry.change is not None:
                    twin.lay_over(entry)
                elif _in_full(entry, module) not in removed:
                    self._add(Instance(self, entry, module))
        for module, entries in _modules_in(document.prior_state.values if document.prior_state else None):
            for entry in [entry for entry in entries if entry.mode == "data"]:
                if _in_full(entry, module) not in by_address and entry.address not in removed:
                    self._add(Instance(self, entry, module))

    def _changed(self, entry: Entry) -> Instance:
        if entry.change is None or not entry.change.actions:
            raise damaged("a resource change has no actions")
        module = entry.module_address or module_of(entry.address, entry.mode, entry.type, entry.name)
        return Instance(self, entry, module)

    def _add(self, instance: Instance) -> None:
        entry = instance.entry
        if instance.slices[0] == NULL and instance.actions == ("no-op",) and len(instance.slices) == 1:
            return  # gone from the configuration, and already deleted by hand
        if instance.is_removed or entry.deposed or entry.deposed_key:
            self.gone.append(instance)
            return
        self.by_address[entry.address] = instance
        if entry.mode == "managed":
            self.by_type.setdefault(entry.type, []).append(instance)
        elif entry.mode == "data":
            self.data.append(instance)

    def _describe(self) -> None:
        document = self.document
        is_state = document.planned_values is None and document.resource_changes is None
        is_whole = document.planned_values is not None and document.configuration is not None
        self.kind = "state" if is_state else "plan"
        self.shows_changes = not is_state and (document.resource_changes is not None or not self.by_type)
        self.shows_configuration = document.configuration is not None
        self.shows_links = is_state or self.shows_configuration
        reports_drift = is_whole and self.shows_changes and document.format_version != "0.1"
        self.shows_drift = reports_drift or document.resource_drift is not None
        if not self.complete:
            self.notice("the plan is incomplete (targeted or deferred): what it leaves out is not judged")
        if document.action_invocations not in (NULL, Raw(b"[]")):
            self.notice("the plan invokes an action, such as stopping a machine: actions are not judged")
        if not is_state and not self.shows_changes:
            self.notice("the plan has no resource_changes, so values known only after apply look absent")

    def at(self, address: str) -> Instance | None:
        return self.by_address.get(address)

    def managed(self, type_: str) -> list[Instance]:
        return cast(list[Instance], self.by_type.get(type_, []))

    def instance_lists(self) -> list[list[Instance]]:
        """Return all the instances whose values can be shown, those of one type together."""
        others = (sorted(each, key=attrgetter("type")) for each in (self.data, self.gone, self.drifted()))
        return [*map(self.managed, self.by_type), *others]

    @cached_property
    def modules(self) -> Modules:
        return Modules(self.configuration.root_module, (each.module for each in self.by_address.values()))

    def instances_of(self, module: str, block: _Block) -> dict[InstanceKey, Instance]:
        mode, type_, name = block
        kind = type_ if mode == "managed" else None
        if kind not in self._blocks:
            blocks = self._blocks[kind] = {}
            for each in self.data if kind is None else self.managed(kind):
                blocks.setdefault((each.module, each.type, each.name), {})[each.entry.index] = each
        return self._blocks[kind].get((module, type_, name), {})

    def siblings(self, instance: Instance) -> dict[InstanceKey, Instance]:
        return self.instances_of(instance.module, (instance.mode, instance.type, instance.name))

    def has_module(self, address: str) -> bool:
        return address in self.module_addresses

    @cached_property
    def module_addresses(self) -> Collection[str]:
        """The module instances that hold a resource, in the plan's order."""
        return dict.fromkeys(instance.module for instance in self.by_address.values())

    def probable_value(self, expression: Expression, in_root: bool = True) -> Any:
        """Return a constant, or the value of the root variable that is an expression's only reference."""
        references = list(dict.fromkeys(expression.references()))
        if len(references) == 1 and in_root and references[0].startswith("var."):
            return self.variable_values.get(references[0].removeprefix("var."))
        return expression.constants()

    def drifted(self) -> list[Instance]:
        return self._drifted

    @cached_property
    def _drifted(self) -> list[Instance]:
        return [self._changed(entry) for entry in self.document.resource_drift or ()]


def _modules_in(values: Values | None) -> Iterator[tuple[str, Sequence[Entry]]]:
    """Yield the resources of each module, and take them out of the document to free their memory."""
    if values is None or values.root_module is None:
        return
    pending = [values.root_module]
    values.root_module = Module()
    for module in pending:
        pending += module.child_modules or ()
        yield module.address, module.resources or ()


def _in_full(entry: Entry, module: str) -> str:
    """Complete and return an address: Terraform 0.12 writes these without their module and index."""
    if not entry.address.startswith(module):
        entry.address = f"{module}.{entry.address}"
    if entry.index is not None and entry.address[-1:] != "]":
        entry.address += f"[{json.dumps(entry.index)}]"
    return entry.address
