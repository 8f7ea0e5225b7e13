"""`for` expressions and splats, also over collections that are only partly known."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from tfbdd.model.values import Rest, Value
from tfbdd.plan.terraform.hcl.access import members
from tfbdd.plan.terraform.hcl.contents import Fields, Items, element_type, items_of
from tfbdd.plan.terraform.hcl.errors import HclError
from tfbdd.plan.terraform.hcl.operators import required
from tfbdd.plan.terraform.hcl.scope import Lazy, Names, Scope
from tfbdd.plan.terraform.hcl.syntax import Expression, For, mentioned_paths
from tfbdd.plan.terraform.hcl.types import (
    BOOL,
    COUNT,
    SEQUENCES,
    STRING,
    UNSTATED,
    Type,
    has_exact_kind,
    kind_of,
    list_of,
    type_of,
)
from tfbdd.plan.terraform.hcl.unknowns import (
    Risk,
    any_number_of,
    anything,
    either,
    if_there,
    is_null,
    map_entry,
    not_null,
    perhaps,
    perhaps_referring,
    rest,
    secret_if,
)

Evaluate = Callable[[Expression, Scope], Value]


class _Turn(NamedTuple):
    key: Value
    value: Value | Lazy
    waits_on: Value | None = None
    """The unknown that decides whether this turn is taken."""
    stands_for_many: bool = False


class _Result(NamedTuple):
    key: Value | None
    value: Value
    waits_on: Value | None
    stands_for_many: bool

    def entry(self) -> Value:
        if self.waits_on is None:
            return self.value
        if self.stands_for_many:
            return any_number_of(self.value, _without_references(self.waits_on))
        return perhaps(self.value, self.waits_on)


def _without_references(value: Value) -> Value:
    """What decides a turn is not what the result is made from."""
    return replace(anything([value]), references=frozenset(), secret=value.secret)


class Loop:
    def __init__(self, node: For, scope: Scope, evaluate: Evaluate, risk: Risk) -> None:
        self._node = node
        self._scope = scope
        self._evaluate = evaluate
        self._risk = risk
        self._is_secret = False

    def over(self, collection: Value | Lazy) -> Value:
        if isinstance(collection, Value):
            return self._risk.across(self._over_value, collection)
        entries = collection.entries()
        if entries is None:
            return self.over(collection.whole())
        if isinstance(entries, Mapping):
            return self._collect([_Turn(Value(key), entries[key]) for key in sorted(entries)], ordered=True)
        return self._collect(
            [_Turn(Value(at, type=COUNT), each) for at, each in enumerate(entries)], ordered=True
        )

    def _over_value(self, collection: Value) -> Value:
        self._risk.note(
            collection.unknown and (is_null(collection) is None or kind_of(collection) == "unstated")
        )
        found = members(collection)
        turns = [
            _Turn(key, value, None if sure else collection, many) for key, value, sure, many in found.all
        ]
        return secret_if(collection.secret, self._collect(turns, found.ordered))

    def _collect(self, turns: list[_Turn], ordered: bool) -> Value:
        self._scope.budget.spend(len(turns))
        if not turns and self._risk.tries and self._node.condition:
            self._check_condition(self._node.condition)
        results = list(self._results(turns))
        if self._node.key is None:
            made = Items([each.entry() for each in results], ordered).value()
        else:
            made = self._grouped(results, ordered) if self._node.groups else self._keyed(results, ordered)
        return replace(made, place=self._node.place, secret=made.secret or self._is_secret)

    def _check_condition(self, condition: Expression) -> None:
        """Terraform tries the condition once even if there are no elements."""
        names = dict.fromkeys(filter(None, (self._node.key_name, self._node.value_name)), anything([]))
        may_fail = self._risk.may_fail
        try:
            test = required(self._evaluate(condition, Names(self._scope, names)), BOOL, self._risk)
        except HclError:
            self._risk.note()
            return
        is_gap = test.unknown and test.data.note
        if not is_gap and all(path[0] in names for path in mentioned_paths(condition)):
            self._risk.may_fail = may_fail

    def _results(self, turns: list[_Turn]) -> Iterator[_Result]:
        node = self._node
        for key, element, waits_on, stands_for_many in turns:
            scope = Names(self._scope, {node.key_name or node.value_name: key, node.value_name: element})
            try:
                if node.condition is not None:
                    test = required(self._evaluate(node.condition, scope), BOOL, self._risk)
                    self._is_secret |= test.secret
                    if test.data is False:
                        continue
                    waits_on = waits_on or (test if test.unknown else None)
                name = required(self._evaluate(node.key, scope), STRING, self._risk) if node.key else None
                self._is_secret |= bool(name and name.secret)
                yield _Result(name, self._evaluate(node.value, scope), waits_on, stands_for_many)
            except HclError:
                if waits_on is None:
                    raise
                self._risk.note()

    def _keyed(self, results: list[_Result], ordered: bool) -> Value:
        """Two entries with one key are an error, unless they turn out to be one element of a set."""
        fields = Fields({})
        for result in results:
            key = result.key
            assert key
            if key.unknown or result.stands_for_many:
                self._risk.note()
                fields.put_somewhere(key, result.value, replaces=False)
                continue
            earlier, entry = fields.entries.get(key.data), result.entry()
            is_twice = earlier is not None and not (
                earlier.is_optional or entry.is_optional or entry is earlier
            )
            if is_twice and ordered:
                raise HclError("two elements have the same key")
            self._risk.note(earlier is not None)
            if earlier is None or not entry.is_optional:
                fields.entries[key.data] = entry
            elif earlier.is_optional:
                fields.entries[key.data] = perhaps(either([if_there(earlier), result.value], entry), entry)
        if all(each.waits_on is None for each in results):
            fields.unnamed = [(each.key, each.value) for each in results if each.key and each.key.unknown]
        if fields.others:
            # An entry that may be left out may come back under an unknown key.
            fields.entries = {key: each for key, each in fields.entries.items() if not each.is_optional}
        return fields.value()

    def _grouped(self, results: list[_Result], ordered: bool) -> Value:
        groups: dict[str, list[Value]] = {}
        for result in results:
            assert result.key
            if result.key.unknown:
                sources = [
                    part for each in results for part in (each.key, perhaps_referring(each.value)) if part
                ]
                return Fields({}, anything(sources)).value()
            groups.setdefault(result.key.data, []).append(result.entry())
        fields = Fields({})
        for key, entries in groups.items():
            group = Items(entries, ordered).value()
            is_sure = not all(each.is_optional for each in entries)
            fields.entries[key] = group if is_sure else perhaps(group, entries[0])
        return fields.value()


def splat(source: Value, take: Callable[[Value], Value], risk: Risk) -> Value:
    """Return what is taken from each element. What is no list counts as a list of one, and null of none."""
    kind = kind_of(source)
    if source.data is None:
        if kind in SEQUENCES:
            raise HclError("a null list cannot be gone through")
        risk.note(kind == "unstated")
        return Value([], secret=source.secret)
    if kind in ("any", "unstated"):
        risk.note()
        return Items([rest([source])]).value(UNSTATED)
    if kind not in SEQUENCES:
        only = take(not_null(source))
        return Items([perhaps(only, source) if is_null(source) is None else only]).value()
    risk.note(is_null(source) is None)
    items = items_of(source)
    taken = Items([], items.ordered)
    for entry in items.entries:
        try:
            taken.entries.append(map_entry(entry, take))
        except HclError:
            if not entry.is_optional or (type(entry.shape) is Rest and kind != "tuple"):
                raise
            risk.note()
    if kind == "tuple":
        risk.note(not items.entries and not has_exact_kind(source))
        return secret_if(source.secret, taken.value(None if has_exact_kind(source) else UNSTATED))
    types = [type_of(if_there(each)) for each in taken.entries if type(each.shape) is not Rest]
    if not items.entries:
        types = [_type_taken(element_type(source), take, risk)]
    is_uniform = types and all(each == types[0] for each in types)
    return secret_if(source.secret, taken.value(list_of(types[0] if is_uniform else UNSTATED)))


def _type_taken(element: Type, take: Callable[[Value], Value], risk: Risk) -> Type:
    """For an empty list Terraform takes the steps from an unknown, so only its type can fail them."""
    may_fail = risk.may_fail
    taken = type_of(take(anything([], element)))
    risk.may_fail = may_fail or (element.is_certain and not taken.is_certain)
    return taken
