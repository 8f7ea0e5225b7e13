"""What one instance of a resource or provider block writes."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache

from tfbdd.model.caching import cached_property
from tfbdd.model.report import Location
from tfbdd.model.values import Value
from tfbdd.plan.terraform.hcl.errors import Gap, gap
from tfbdd.plan.terraform.hcl.scope import Scope
from tfbdd.plan.terraform.source.arguments import Expander
from tfbdd.plan.terraform.source.declarations import MODES
from tfbdd.plan.terraform.source.mentions import Mentions
from tfbdd.plan.terraform.source.meta import meta_entries, meta_value, own_entries
from tfbdd.plan.terraform.source.planned import BlockName, Key, recorded_body
from tfbdd.plan.terraform.source.providers import Wanted, provider_block, wanted_by
from tfbdd.plan.terraform.source.scopes import ModuleScope
from tfbdd.plan.terraform.source.sections import Entry, Section

_CYCLE = gap("it refers to itself")


class Arguments(Mapping[str, Value]):
    """A value is worked out when it is first read. Asking for names works nothing out."""

    def __init__(self, entries: Mapping[str, Entry], work_out: Callable[[str, Entry], Value]) -> None:
        self.entries = entries
        self._work_out = work_out
        self._values: dict[str, Value] = {}

    def __getitem__(self, name: str) -> Value:
        if name not in self._values:
            entry = self.entries[name]
            self._values[name] = _CYCLE
            self._values[name] = self._work_out(name, entry)
        return self._values[name]

    def __contains__(self, name: object) -> bool:
        return name in self.entries

    def __iter__(self) -> Iterator[str]:
        return iter(self.entries)

    def __len__(self) -> int:
        return len(self.entries)


class Blocks:
    """Hands out each block instance once, so that its values are remembered."""

    def __init__(self) -> None:
        self.mentions = Mentions()
        self.own_entries = cache(own_entries)
        self._written: dict[tuple[ModuleScope, Section | None, Key], Written] = {}

    def written(self, module: ModuleScope, section: Section | None, key: Key) -> "Written":
        if (module, section, key) not in self._written:
            self._written[module, section, key] = Written(self, module, section, key)
        return self._written[module, section, key]

    def provider(self, wanted: Wanted, module: ModuleScope) -> "Written":
        return self.written(*provider_block(wanted, module) or (module, None, None))


class Written(Arguments):
    """The arguments as the author wrote them: the provider has not converted or respelled them.

    Nested blocks are lists of maps. With no section, it is a provider that nobody configured.
    """

    def __init__(self, blocks: Blocks, module: ModuleScope, section: Section | None, key: Key) -> None:
        super().__init__(blocks.own_entries(section) if section else {}, self._value)
        self._blocks = blocks
        self._module = module
        self._section = section
        self._key = key
        self.place: Location | None = section.place if section else None

    @cached_property
    def _scope(self) -> Scope:
        return self._module.repetition(self._section).scope_of(self._key) if self._section else self._module

    def _value(self, name: str, entry: Entry) -> Value:
        try:
            return Expander(self._module, self._is_block).value(entry, (name,), self._scope)
        except RecursionError:
            return gap("its blocks are nested too deeply")

    def _is_block(self, path: tuple[str, ...]) -> bool:
        assert self._section is not None
        planned, mode = self._module.evaluation.planned, MODES.get(self._section.type, "provider")
        schema = planned.schema(mode, self._section.labels[0])
        if schema is not None and (attribute := schema.at(path)) is not None:
            return attribute.block or attribute.kinds in (("list", "object"), ("set", "object"))
        body = recorded_body(planned, self._module.module.calls)
        declared = body.declarations.get((mode, self._section.labels[0], self._section.labels[-1]))
        recorded = declared.expressions.get(path[0]) if declared else None
        for name in path[1:]:
            recorded = next((each[name] for each in recorded if name in each), None) if recorded else None
        if recorded is None:
            raise Gap("without the provider's schema, JSON does not tell a block from a map")
        return type(recorded) is list

    @cached_property
    def meta(self) -> Arguments:
        """Its `count`, `for_each`, `provider`, `depends_on`, `lifecycle`, `provisioner` and `connection`."""
        entries = meta_entries(self._section) if self._section else {}
        return Arguments(entries, lambda name, entry: meta_value(name, entry, self._module, self._scope))

    def may_refer_to(self, name: str) -> frozenset[BlockName] | None:
        """Return the resource blocks that an argument can be made from. None if it cannot tell."""
        if self._section is None or name not in self.entries:
            return frozenset()
        mentioned = self._blocks.mentions.of(self._module.module, self._section, name)
        if mentioned is None:
            return None
        return frozenset(block for block in mentioned if isinstance(block, BlockName))

    def provider(self) -> "Written | None":
        """Return the provider block that this resource uses, or None if that cannot be told."""
        if self._section is None:
            return None
        try:
            return self._blocks.provider(wanted_by(self._section, self._scope), self._module)
        except Gap:
            return None
