"""References that the plan does not record: those made through a local, and those in dynamic blocks.

`relevant_attributes` lists what any change was made from, so it tells which resources they can lead to.
"""

import re
from collections.abc import Callable, Iterator

from tfbdd.model.caching import cached_property
from tfbdd.model.plain import Path
from tfbdd.model.resource import Link, Resource
from tfbdd.model.values import Unknown, untraceable
from tfbdd.plan.ownership import IDENTIFIER_STARTS
from tfbdd.plan.resource import Pool
from tfbdd.plan.terraform.addresses import split
from tfbdd.plan.terraform.configuration import Scope
from tfbdd.plan.terraform.expressions import Expression
from tfbdd.plan.terraform.index import PlanIndex
from tfbdd.plan.terraform.instance import Instance
from tfbdd.plan.terraform.links import RecordedLinks, texts_in
from tfbdd.plan.terraform.reach import Reach
from tfbdd.plan.terraform.references import Tracer
from tfbdd.plan.terraform.unknowns import IN_DYNAMIC_BLOCK, WOULD_DECIDE, can_be_dynamic, is_unknown_at
from tfbdd.providers.companions import as_companion, owner_types_of
from tfbdd.providers.names import TAG_ATTRIBUTES

Names = tuple[str, ...]
"""An address without its instance keys."""

_Incoming = dict[Resource, list[list[Link]]]

_GLOBAL_IDENTITIES = ("id", "arn", "self_link")


def _names(address: str) -> Names:
    return tuple(part for part in split(address) if isinstance(part, str))


def _block_of(instance: Instance) -> Names:
    """Return the names in a managed resource's address, without parsing one that no other has."""
    return *_names(instance.module), instance.type, instance.name


def _names_within(text: str) -> list[str]:
    """An identifier that the author put together holds names, as in `arn:aws:iam::1:role/NAME`."""
    is_identifier = text.startswith(IDENTIFIER_STARTS)
    return list(dict.fromkeys([text, *filter(None, re.split("[:/]", text))])) if is_identifier else [text]


class HiddenReferences:
    def __init__(
        self,
        plan: PlanIndex,
        tracer: Tracer,
        recorded: RecordedLinks,
        is_exact: Callable[[Instance, str], bool],
    ) -> None:
        """`is_exact` tells the arguments whose references the source shows."""
        self._plan = plan
        self._tracer = tracer
        self._recorded = recorded
        self._is_exact = is_exact
        self._reaches: dict[tuple[str | None, bool], Reach] = {}
        self._incoming: dict[tuple[str | None, str, bool, bool], _Incoming] = {}
        self._hiding: dict[Instance, tuple[tuple[str, Scope, bool], ...]] = {}
        self._by_value: dict[str | None, dict[str, list[Instance]]] = {}

    def links(self, instance: Instance, type_: str | None, every_argument: bool) -> Iterator[Link]:
        for argument, pool in self._possible_ends(instance, type_, every_argument):
            others = (each for each in pool.resources if each is not instance)
            yield from (Link(other, argument, True, False, optional=True) for other in others)
        yield from self.referrers(instance, type_, every_argument, only_unlinked=False)

    def referrers(
        self, instance: Instance, type_: str | None, every_argument: bool, only_unlinked: bool
    ) -> Iterator[Link]:
        """Yield the links that others may make to it; or only others that show no link to its type."""
        asked = (type_, instance.type, every_argument, only_unlinked)
        if asked not in self._incoming:
            self._incoming[asked] = self._index(*asked)
        for links in self._incoming[asked].get(instance, ()):
            yield from (link for link in links if link.other is not instance)

    def _index(
        self, type_: str | None, end_type: str, every_argument: bool, only_unlinked: bool
    ) -> _Incoming:
        """Holders with the same possible ends share one list, so that the index stays linear."""
        by_pool: dict[Pool, list[Link]] = {}
        for each in self._plan.by_type if type_ is None else [type_]:
            for holder in self._plan.managed(each):
                for argument, pool in self._possible_ends(holder, end_type, every_argument):
                    if not (only_unlinked and any(link.outgoing for link in holder.links(end_type))):
                        by_pool.setdefault(pool, []).append(
                            Link(holder, argument, False, False, optional=True)
                        )
        incoming: _Incoming = {}
        for pool, links in by_pool.items():
            for end in pool.resources:
                incoming.setdefault(end, []).append(links)
        return incoming

    def _possible_ends(
        self, holder: Instance, type_: str | None, every_argument: bool
    ) -> Iterator[tuple[str, Pool]]:
        """Yield the resources of a type that each argument may refer to without the plan saying so."""
        kinds = as_companion(holder.type)
        if not every_argument and type_ in owner_types_of(holder.type):
            return
        if holder not in self._hiding:
            self._hiding[holder] = tuple(self._hiding_arguments(holder))
        for argument, scope, is_written in self._hiding[holder]:
            if any(argument == kind.argument for kind in kinds):
                continue
            pool = Pool(self._named_in(holder, argument, type_))
            if is_unknown_at(holder, (argument,)):
                reach = self._reach(type_, only_unexplained=not is_written)
                pool = reach.union([pool, reach.within(scope)])
            if pool and not self._is_exact(holder, argument):
                yield argument, pool

    def _hiding_arguments(self, holder: Instance) -> Iterator[tuple[str, Scope, bool]]:
        """Yield each such argument, the module of its references, and whether it is surely written."""
        for argument, ends in self._recorded.traced_arguments(holder):
            scopes = (
                scope for text, scope in ends.untraced if text.startswith(("local.", "each.", "module."))
            )
            yield from ((argument, scope, True) for scope in dict.fromkeys(scopes))
        arguments = holder.arguments
        for name, value in holder.attributes.items() if holder.declaration else ():
            if type(value) is list and value and type(value[0]) is dict:
                if (
                    len(value) > len(arguments.get(name).blocks or ())
                    and not arguments.get(name).references()
                ):
                    yield name, holder.scope, True
            elif type(value) is Unknown and not arguments.get(name) and can_be_dynamic(holder, (name,)):
                yield name, holder.scope, False

    def _named_in(self, holder: Instance, argument: str, type_: str | None) -> Iterator[Instance]:
        """Yield the resources whose identity is among the known values of an argument."""
        if type_ not in self._by_value:
            named = self._by_value[type_] = {}
            for each in self._plan.by_type if type_ is None else [type_]:
                for other in self._plan.managed(each):
                    for text in self._identities(other):
                        named.setdefault(text, []).append(other)
        # Many resources share a name or a tag without referring to each other.
        if argument != "name" and argument not in TAG_ATTRIBUTES:
            for text in filter(None, texts_in(holder.attributes.get(argument))):
                for name in _names_within(text):
                    yield from self._by_value[type_].get(name, ())

    def _identities(self, instance: Instance) -> set[str]:
        referred = self._relevant.get(_block_of(instance), ())
        names = {*_GLOBAL_IDENTITIES, *(str(path[0]) for path in referred if path)}
        return {text for value in map(instance.attributes.get, names) if value for text in texts_in(value)}

    def value(self, instance: Instance, path: Path) -> Unknown | None:
        """Return an unknown if something that looks unset may have been written after all."""
        if not path or instance.declaration is None or self._is_exact(instance, str(path[0])):
            return None
        expression = instance.arguments.get(path[0])
        if expression and expression.blocks is None and not expression.is_block:
            return (
                None if self._is_null(instance, expression) else untraceable(f"it may be set; {WOULD_DECIDE}")
            )
        could_be = can_be_dynamic(instance, path[:1]) and is_unknown_at(instance, path[:1]) and not expression
        return IN_DYNAMIC_BLOCK if could_be and self._reach(None, True).within(instance.scope) else None

    def _is_null(self, instance: Instance, expression: Expression) -> bool:
        """An expression of known values is unknown if it gives null, but also if it calls `timestamp()`."""
        return expression.is_constant or not self._tracer.of(instance, expression).filled

    def _reach(self, type_: str | None, only_unexplained: bool) -> Reach:
        if (type_, only_unexplained) not in self._reaches:
            attributes = self._unexplained if only_unexplained else self._relevant

            def is_pending(other: Instance) -> bool:
                return any(is_unknown_at(other, path) for path in attributes.get(_block_of(other), ()))

            types = {names[-2] for names in attributes if type_ in (None, names[-2])}
            self._reaches[type_, only_unexplained] = Reach(
                self._plan, self._tracer, sorted(types), is_pending
            )
        return self._reaches[type_, only_unexplained]

    @cached_property
    def _relevant(self) -> dict[Names, list[Path]]:
        relevant: dict[Names, list[Path]] = {}
        for each in self._plan.document.relevant_attributes or ():
            if len(names := _names(each.resource)) > 1:
                relevant.setdefault(names, []).append(tuple(each.attribute or ())[:1])
        return relevant

    @cached_property
    def _unexplained(self) -> dict[Names, list[Path]]:
        """The relevant attributes that no recorded expression refers to."""
        modules = self._plan.modules
        bodies = [((), modules.root.body), *((_names(address), body) for address, _, body in modules.calls())]
        listed = {id(body): body.references() for _, body in bodies} if self._relevant else {}
        recorded = {(*prefix, *_names(each)) for prefix, body in bodies for each in listed.get(id(body), ())}
        unexplained = {
            names: [path for path in paths if (*names, *path) not in recorded]
            for names, paths in self._relevant.items()
        }
        return {names: paths for names, paths in unexplained.items() if paths}
