"""What a reference to a resource gives. The plan knows its instances and their attributes."""

from collections.abc import Collection
from functools import cache, partial

from tfbdd.model.caching import cached_property
from tfbdd.model.values import Value, untraceable
from tfbdd.plan.terraform.hcl.errors import Gap, HclError
from tfbdd.plan.terraform.hcl.scope import Lazy
from tfbdd.plan.terraform.source.planned import Key, Planned
from tfbdd.plan.terraform.source.repetition import Instances, Repetition

_Block = tuple[str, str, str, str]
"""The address of a module instance, a mode, a type and a name."""


def resource_reference(planned: Planned, block: _Block, repetition: Repetition) -> Value | Lazy:
    if block[1] == "ephemeral":
        return Value(untraceable("it is ephemeral, so the plan does not hold it"), secret=True)
    in_plan = frozenset(planned.keys(*block))
    instance = cache(partial(_instance, planned, block, in_plan))
    if repetition.kind is None:
        return instance(None)

    def keys() -> Collection[Key]:
        # Only `prior_state` lists the data sources that were read, and it may have been cut out.
        lists_all = planned.document.complete is not False and (bool(in_plan) or block[1] == "managed")
        return in_plan if lists_all else repetition.keys()

    return Instances(repetition.kind == "count", keys, instance, in_plan.__contains__)


def _instance(planned: Planned, block: _Block, in_plan: frozenset[Key], key: Key) -> Lazy:
    if key not in in_plan:
        raise Gap(f"the plan does not show {block[2]}.{block[3]}")
    return _Attributes(planned, block, key)


class _Attributes(Lazy):
    def __init__(self, planned: Planned, block: _Block, key: Key) -> None:
        self._planned = planned
        self._block = block
        self._key = key

    @cached_property
    def _names(self) -> frozenset[str]:
        return frozenset(self._planned.attribute_names(*self._block, self._key))

    def get(self, key: str | int) -> Value:
        if key in self._names:
            return self._planned.attribute(*self._block, self._key, str(key))
        _, mode, type_, name = self._block
        schema = self._planned.schema(mode, type_)
        if schema is None or key in schema.attributes:
            raise Gap(f"the plan does not show this attribute of {type_}.{name}")
        raise HclError("the resource has no such attribute")

    def whole(self) -> Value:
        return self._whole

    @cached_property
    def _whole(self) -> Value:
        return Value({name: self.get(name) for name in sorted(self._names)})
