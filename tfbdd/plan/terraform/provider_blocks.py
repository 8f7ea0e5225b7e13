"""What the plan shows of the arguments of provider blocks, which it records but does not evaluate."""

from collections.abc import Callable

from tfbdd.model.caching import cached_property
from tfbdd.model.plain import Path
from tfbdd.model.values import NO_VALUE, AtLeast, Guess, Value, untraceable
from tfbdd.plan.terraform.expressions import Expression
from tfbdd.plan.terraform.index import PlanIndex
from tfbdd.plan.terraform.instance import Instance
from tfbdd.plan.terraform.references import Site, Tracer
from tfbdd.plan.terraform.unknowns import WOULD_DECIDE

_SHOWN_BY_RESOURCES = ("region", "project")


class ProviderBlocks:
    def __init__(
        self, plan: PlanIndex, tracer: Tracer, from_source: Callable[[str, Path], Value | None]
    ) -> None:
        self._plan = plan
        self._tracer = tracer
        self._from_source = from_source

    def argument(self, key: str, in_root: bool, expression: Expression, path: Path) -> Value:
        """Return an argument that is no constant: as the source or the resources show it, or a guess."""
        written = self._from_source(key, path) if key else None
        if written is not None and not written.may_be_null:
            return written
        if len(path) == 1 and path[0] in _SHOWN_BY_RESOURCES and (shown := self._shown(key, str(path[0]))):
            return Value(shown)
        probable = self._plan.probable_value(expression, in_root)
        schema = self._plan.facts.schema_of(key.rpartition(":")[2].partition(".")[0], "provider")
        wanted = schema.at(path) if schema else None
        if wanted is not None and wanted.element_kind and type(probable) not in (dict, list):
            probable = None  # the variable is at most a part of it
        note = WOULD_DECIDE if probable is not None else "the plan does not record its value"
        shape = None if probable is None else Guess(Value.of(probable))
        return Value(untraceable(note, expression.references()[:1], shape))

    def blocks_not_recorded(self, name: str, recorded: Expression) -> list[str]:
        """Return the nested blocks that a provider may still have, since the plan leaves out dynamic ones."""
        schema = self._plan.facts.schema_of(name, "provider")
        attributes = schema.attributes.items() if schema else ()
        return [each for each, attribute in attributes if attribute.block and not recorded.get(each)]

    def dynamic_blocks(self, key: str, name: str) -> Value:
        written = self._from_source(key, (name,))
        return NO_VALUE if written is None or written.data == [] else written

    def _shown(self, key: str, name: str) -> str | None:
        """Return the value that a new resource of this provider takes from it."""
        for instance in self._new_instances.get(key, ()):
            value = instance.attributes.get(name)
            is_inherited = (schema := instance.schema) and (found := schema.at(name)) and found.optional
            if type(value) is str and is_inherited and not instance.arguments.get(name):
                return value
        return None

    @cached_property
    def _new_instances(self) -> dict[str, list[Instance]]:
        by_provider: dict[str, list[Instance]] = {}
        for instance in self._plan.by_address.values():
            if "create" in instance.actions and (declaration := instance.declaration):
                by_provider.setdefault(self._key(declaration.provider_config_key), []).append(instance)
        return by_provider

    def _key(self, key: str) -> str:
        """A module that only requires a provider has an entry of its own, but inherits the root's."""
        own = self._plan.provider_configs.get(key)
        return key if own and own.expressions else key.rpartition(":")[2]

    def _default_tags(self, key: str) -> Expression:
        provider = self._plan.provider_configs.get(self._key(key))
        blocks = Expression(provider and provider.expressions).get("default_tags").blocks
        return blocks[0].get("tags") if blocks else Expression()

    def default_tags(self, key: str) -> Value:
        expression = self._default_tags(key)
        if expression.is_constant:
            return Value.of(expression.constants() or {})
        written = self._from_source(self._key(key), ("default_tags", 0, "tags"))
        if written is None and not expression:  # nor does a dynamic block give any
            return Value({})
        if written is not None and (not written.unknown or type(written.shape) is AtLeast):
            return written
        return Value(untraceable(WOULD_DECIDE, ["the provider's default_tags"], AtLeast({})))

    def default_tag_variables(self, key: str) -> list[str]:
        return self._tracer.trace(self._default_tags(key), Site(self._plan.modules.root)).variables
