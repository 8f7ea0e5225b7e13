"""Which resources a reference can mean, also where the plan does not record its other end."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import cast

from tfbdd.model.caching import cached_property
from tfbdd.plan.resource import Pool
from tfbdd.plan.terraform.configuration import Scope
from tfbdd.plan.terraform.expressions import Expression
from tfbdd.plan.terraform.index import PlanIndex
from tfbdd.plan.terraform.instance import Instance
from tfbdd.plan.terraform.references import Ends, Site, Target, Tracer


class Reach:
    """A search among the resources of some types, for those that `is_pending` accepts."""

    def __init__(
        self, plan: PlanIndex, tracer: Tracer, types: Sequence[str], is_pending: Callable[[Instance], bool]
    ) -> None:
        self._plan = plan
        self._tracer = tracer
        self._types = types
        self._is_pending = is_pending
        self._blocks: dict[tuple[Instance, int], Pool] = {}
        self.within = cache(self._within)
        self.narrowed = cache(lambda pool, test: Pool(filter(test, pool.resources)))
        self._merged = cache(
            lambda *pools: Pool(dict.fromkeys(each for pool in pools for each in pool.resources))
        )

    @cached_property
    def candidates(self) -> Pool:
        return Pool(
            each for type_ in self._types for each in self._plan.managed(type_) if self._is_pending(each)
        )

    def union(self, pools: Iterable[Pool]) -> Pool:
        filled = list(dict.fromkeys(filter(None, pools)))
        return filled[0] if len(filled) == 1 else self._merged(*filled)

    def is_of_type(self, target: Target) -> bool:
        return target.instances[0].mode == "managed" and target.instances[0].type in self._types

    def referred(self, targets: Iterable[Target]) -> Pool:
        pools = []
        for target in filter(self.is_of_type, targets):
            block = (target.instances[0], len(target.instances))  # one instance, or all of them
            pools.append(self._blocks.get(block) or self._blocks.setdefault(block, Pool(target.instances)))
        return self.union(pools)

    def _pending_in(self, traced: Iterable[Ends]) -> Pool:
        pool: Pool = self.narrowed(
            self.referred(each for ends in traced for each in ends.targets), self._is_pending
        )
        return pool

    def _within(self, scope: Scope) -> Pool:
        """Return the resources that a local can name: its module's own, and those handed up or down to it."""
        if scope.parent is None or scope.call is None:
            return self._at_or_below(scope)
        site = Site(scope.parent, scope.key, scope.call.for_each_expression)
        passed = [self._tracer.trace(Expression(each), site) for each in scope.call.expressions.values()]
        # A module with such resources of its own is not taken to also get one through its caller's locals.
        found = self.union([self._at_or_below(scope), self._pending_in(passed)])
        return found or self.union(self.within(outer) for ends in passed for _, outer in ends.untraced)

    def _at_or_below(self, scope: Scope) -> Pool:
        pools = [Pool(self._pending_by_module.get(scope.address, ()))]
        for name in scope.body.module_calls:
            for child in self._plan.modules.instances(scope, name).values():
                exported = [self._tracer.trace(each, Site(child)) for each in child.outputs()]
                pools.append(self._pending_in(exported))
                if any(ends.untraced for ends in exported):
                    pools.append(self._at_or_below(child))
        return self.union(pools)

    @cached_property
    def _pending_by_module(self) -> dict[str, list[Instance]]:
        by_module: dict[str, list[Instance]] = {}
        for owner in cast(list[Instance], self.candidates.resources):
            by_module.setdefault(owner.module, []).append(owner)
        return by_module
