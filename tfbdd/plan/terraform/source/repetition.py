"""`count` and `for_each`: the instances of a resource or module call, and what each of them sees."""

from collections.abc import Callable, Collection, Mapping, Sequence

from tfbdd.model.caching import cached_property
from tfbdd.model.plain import as_number
from tfbdd.model.values import ABSENT, Value
from tfbdd.plan.terraform.hcl.errors import Gap, HclError, gap
from tfbdd.plan.terraform.hcl.evaluation import evaluate_lazily
from tfbdd.plan.terraform.hcl.scope import Lazy, Names, Scope, whole
from tfbdd.plan.terraform.hcl.types import type_of
from tfbdd.plan.terraform.source.planned import Key
from tfbdd.plan.terraform.source.sections import Section

MAX_COUNT = 100_000


class Repetition:
    def __init__(self, section: Section, scope: Scope) -> None:
        self._scope = scope
        self._attribute = section.attribute("count") or section.attribute("for_each")
        self.kind = self._attribute.name if self._attribute else None

    @cached_property
    def _value(self) -> Value | Lazy:
        assert self._attribute is not None
        return evaluate_lazily(self._attribute.expression, self._scope)

    def keys(self) -> Collection[Key]:
        """Work the keys out from the source, or raise `Gap`."""
        if self.kind is None:
            return (None,)
        if self.kind == "for_each":
            return self._entries.keys()
        count = as_number(self._known.plain())
        if type(count) is not int or not 0 <= count <= MAX_COUNT:
            raise Gap(f"its count is not a number up to {MAX_COUNT:,}")
        return range(count)

    @property
    def _known(self) -> Value:
        value = whole(self._value)
        if value.unknown:
            raise Gap(value.data.note or f"the {self.kind} that it needs is unknown")
        return value

    @cached_property
    def _entries(self) -> Mapping[str, Value | Lazy]:
        lazy = self._value.entries() if isinstance(self._value, Lazy) else None
        if isinstance(lazy, Mapping):
            return lazy
        data = self._known.data
        if type(data) is dict:
            return data
        if type(data) is list and all(type(each.data) is str for each in data):
            return {each.data: each for each in data}
        raise Gap("the keys of a for_each that it needs are unknown")

    def scope_of(self, key: Key) -> Scope:
        if self.kind == "count" and type(key) is int:
            return Names(self._scope, {"count": Value({"index": Value(key)})})
        if self.kind == "for_each" and type(key) is str:
            return Names(self._scope, {"each": _Each(key, self._each_value)})
        return self._scope

    def _each_value(self, key: str) -> Value | Lazy:
        try:
            return self._entries.get(key) or gap("the source gives other instances than the plan has")
        except Gap as error:
            collection = whole(self._value)
            if type_of(collection).kind == "set":
                return Value(key)
            entry = collection.get(key)
            return gap(str(error)) if entry.data is ABSENT or entry.is_optional else entry


class _Each(Lazy):
    def __init__(self, key: str, value_of: Callable[[str], Value | Lazy]) -> None:
        self._key = key
        self._value_of = value_of

    def get(self, key: str | int) -> Value | Lazy | None:
        if key == "value":
            return self._value_of(self._key)
        return Value(self._key) if key == "key" else None

    def whole(self) -> Value:
        return Value({"key": Value(self._key), "value": whole(self._value_of(self._key))})


class Instances(Lazy):
    """What the name of a repeated block stands for: a tuple under `count`, an object under `for_each`."""

    def __init__(
        self,
        is_counted: bool,
        keys: Callable[[], Collection[Key]],
        instance: Callable[[Key], Lazy],
        is_planned: Callable[[Key], bool],
    ) -> None:
        self._is_counted = is_counted
        self._find_keys = keys
        self._instance = instance
        self._is_planned = is_planned

    @cached_property
    def _keys(self) -> Collection[Key]:
        return self._find_keys()

    def get(self, key: str | int) -> Value | Lazy | None:
        if self._is_counted and type(key) is str:
            return None
        key = key if self._is_counted else str(key)
        if not self._is_planned(key) and key not in self._keys:
            raise HclError("the block has no instance of this key")
        return self._instance(key)

    def entries(self) -> Sequence[Lazy] | Mapping[str, Lazy]:
        if self._is_counted:
            return [self._instance(position) for position in range(len(self._keys))]
        return {key: self._instance(key) for key in sorted(map(str, self._keys))}

    def whole(self) -> Value:
        return self._whole

    @cached_property
    def _whole(self) -> Value:
        entries = self.entries()
        if isinstance(entries, Mapping):
            return Value({key: each.whole() for key, each in entries.items()})
        return Value([each.whole() for each in entries])
