"""The links that an instance makes, going by the references that the plan records."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from tfbdd.model.caching import cached_property
from tfbdd.model.plain import entries
from tfbdd.model.resource import Link, Resource
from tfbdd.plan.terraform.addresses import split
from tfbdd.plan.terraform.configuration import Scope
from tfbdd.plan.terraform.expressions import Expression
from tfbdd.plan.terraform.index import PlanIndex
from tfbdd.plan.terraform.instance import Instance
from tfbdd.plan.terraform.references import Ends, Site, Target, Tracer
from tfbdd.plan.terraform.unknowns import is_unknown_at
from tfbdd.providers.companions import as_companion

_ONE_IDENTITY = ("_id", "_arn")


class RecordedLinks:
    def __init__(self, plan: PlanIndex, tracer: Tracer) -> None:
        self._plan = plan
        self._tracer = tracer
        self._shared: dict[object, tuple[Link, ...]] = {}
        self._traced: dict[Instance, list[tuple[str, Ends]]] = {}
        self._referring: dict[int, list[tuple[str, Expression, list[str] | None]]] = {}

    def of(self, holder: Instance) -> Iterable[Link]:
        """Holders that refer to the same blocks, each as a whole, get one and the same tuple."""
        traced = self.traced_arguments(holder)
        links = (link for argument, ends in traced for link in self.through(holder, argument, ends))
        targets = [(argument, target) for argument, ends in traced for target in ends.targets]
        if all(len(target.instances) == 1 for _, target in targets):
            return links
        links = (link for argument, ends in traced for link in self.through(holder, argument, ends, False))
        likeness = (
            holder.type,
            # A target is one instance or all of its block, so the first and their number tell it.
            *((argument, each.instances[0], len(each.instances), each.sure) for argument, each in targets),
            *((argument, *ends.untraced) for argument, ends in traced if ends.untraced),
        )
        if likeness not in self._shared:
            self._shared[likeness] = tuple(links)
        return self._shared[likeness]

    def through(self, holder: Instance, argument: str, ends: Ends, by_value: bool = True) -> Iterator[Link]:
        """Unless `by_value`, the links are the same whatever the holder's own values."""
        for target in _borne_out(holder, argument, ends.targets) if by_value else ends.targets:
            for other in target.instances:
                if other.mode == "managed":
                    yield Link(other, argument, True, target.sure)
                if other.type == "terraform_data" and target.attribute[:1] == ("output",):
                    yield from self._relayed(other, argument)
        for text, scope in ends.untraced:
            if text.startswith("module.") and all(
                argument != kind.argument for kind in as_companion(holder.type)
            ):
                yield from self._through_whole_module(text, scope, argument, len(ends.untraced) == 1)

    def _relayed(self, relay: Instance, argument: str) -> Iterator[Link]:
        """The output of a `terraform_data` is its input, of which any part may be the one that is used."""
        given = relay.arguments.get("input")
        for target in self._tracer.of(relay, given).targets if given else ():
            others = (each for each in target.instances if each.mode == "managed")
            yield from (Link(other, argument, True, False, optional=True) for other in others)

    def _through_whole_module(self, text: str, scope: Scope, argument: str, is_only: bool) -> Iterator[Link]:
        """`module.m[each.key].out` is recorded without its output, so each output is a possible link."""
        if scope.key is None or not is_only or scope.call is None:
            self._plan.notice(f"{text} is referred to as a whole, so no resource is linked through it")
            return
        targets = [
            target for each in scope.outputs() for target in self._tracer.trace(each, Site(scope)).targets
        ]
        others = dict.fromkeys(
            other for target in targets for other in target.instances if other.mode == "managed"
        )
        yield from (
            Link(other, argument, True, len(others) == 1, optional=len(others) > 1) for other in others
        )

    def traced_arguments(self, holder: Instance) -> list[tuple[str, Ends]]:
        """Return the arguments that can lead to a resource. Most are made of variables set to constants."""
        traced = self._traced.get(holder)
        if traced is None:
            traced = self._trace(holder)
            # Kept for each of N holders, a list of M instances would take N * M of memory.
            if all(len(target.instances) == 1 for _, ends in traced for target in ends.targets):
                self._traced[holder] = traced
        return traced

    def _trace(self, holder: Instance) -> list[tuple[str, Ends]]:
        declaration = holder.declaration
        if id(declaration) not in self._referring:
            listed = ((name, each, each.references()) for name, each in holder.arguments.items())
            self._referring[id(declaration)] = [
                (name, each, _only_variables(found)) for name, each, found in listed if found
            ]
        call = holder.scope.call
        wired = call.wired if call else frozenset()
        return [
            (name, self._tracer.of(holder, each))
            for name, each, variables in self._referring[id(declaration)]
            if variables is None or not wired.isdisjoint(variables)
        ]


class EarlierLinks(RecordedLinks):
    """Links as they were. The plan has only the new references, so the old values must bear them out."""

    def of(self, holder: Instance) -> Iterator[Link]:
        unchanged = holder.actions == ("no-op",)
        by_value = {} if unchanged else dict(self._by_value(holder))
        for link in super().of(holder):
            confirmed = unchanged or by_value.pop(link.other, None) is not None
            yield Link(link.other, link.argument, True, link.sure and confirmed)
        for other, argument in by_value.items():
            yield Link(other, argument, True, sure=False)

    def _by_value(self, holder: Instance) -> Iterator[tuple[Resource, str]]:
        for argument, value in holder.attributes.items():
            for text in texts_in(value):
                if (other := self._identities.get(text)) is not None:
                    yield other, argument

    @cached_property
    def _identities(self) -> dict[str, Resource]:
        plan = self._plan
        instances = [
            each for type_ in plan.by_type if not as_companion(type_) for each in plan.managed(type_)
        ]
        found = (
            (each.attributes.get(name), each)
            for name in ("name", "self_link", "arn", "id")
            for each in instances
        )
        return {identity: each for identity, each in found if type(identity) is str and identity}


def _borne_out(holder: Instance, argument: str, targets: list[Target]) -> list[Target]:
    """The plan lists both branches of a condition. Keep those that the argument's value can come from."""
    if not targets or any(len(each.instances) > 1 or not each.attribute for each in targets):
        return targets
    is_pending = is_unknown_at(holder, (argument,))
    if not is_pending and not argument.endswith("_wo"):
        targets = [each for each in targets if not _is_pending(each)]
    is_choice = len(targets) > 1 and len({(each.instances[0].type, each.attribute) for each in targets}) == 1
    if not is_choice or not argument.endswith(_ONE_IDENTITY):
        return targets
    value = holder.attributes.get(argument)
    chosen = [each for each in targets if each.instances[0].attributes.get(str(each.attribute[0])) == value]
    return chosen or [replace(each, sure=False) for each in targets]


def _is_pending(target: Target) -> bool:
    mask = target.instances[0].unknown_mask
    return type(mask) is dict and mask.get(target.attribute[0]) is True


def _only_variables(references: list[str]) -> list[str] | None:
    parts = [split(reference) for reference in references]
    return (
        [str(each[1]) for each in parts] if all(each[:1] == ("var",) and each[1:] for each in parts) else None
    )


def texts_in(value: Any) -> Iterator[str]:
    if type(value) is str:
        yield value
    for _, inner in entries(value):
        yield from texts_in(inner)
