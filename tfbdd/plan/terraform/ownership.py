"""Whom a companion can belong to, going by the references that the plan records for its owning argument."""

from typing import cast

from tfbdd.model.values import Unknown, best
from tfbdd.plan.ownership import NOBODY
from tfbdd.plan.resource import Owners, Pool, ReadResource
from tfbdd.plan.terraform.index import PlanIndex
from tfbdd.plan.terraform.instance import Instance
from tfbdd.plan.terraform.reach import Reach
from tfbdd.plan.terraform.references import Ends, Tracer
from tfbdd.plan.terraform.unknowns import waiting_on
from tfbdd.providers.companions import Companion

_RELAYS = ("terraform_data", "null_resource", "time_sleep")


class PossibleOwners:
    """The search for one kind of companion."""

    def __init__(self, plan: PlanIndex, tracer: Tracer, kind: Companion) -> None:
        self._kind = kind
        self._tracer = tracer
        self._reach = Reach(plan, tracer, kind.owners, self._is_pending)

    def of(self, companion: Instance, named: Pool) -> Owners:
        expression = companion.arguments.get(self._kind.argument)
        ends = self._tracer.of(companion, expression) if expression else None
        value = best(companion.attributes.get(self._kind.argument, companion.exists_if))
        is_unknown = any(type(best(each)) is Unknown for each in (value if type(value) is list else [value]))
        if is_unknown and not named:
            return (
                Owners(self._reach.candidates, False) if ends is None else self._by_reference(companion, ends)
            )
        referred = self._reach.referred(ends.targets if ends else ())
        if named:
            return self._among_namesakes(named, referred, companion)
        # A known name that no owner has belongs to something outside the plan.
        is_null = not value and self._kind.argument in companion.attributes
        is_meant = (
            len(referred) == 1
            and not is_null
            and (not value or self._kind.identities[0] not in referred.resources[0].attributes)
        )
        return Owners(referred if is_meant else NOBODY, True)

    def _among_namesakes(self, named: Pool, referred: Pool, companion: Instance) -> Owners:
        if len(referred) == 1 and self._names(companion, referred.resources[0]):
            return Owners(referred, True)
        nearby = Pool(owner for owner in named.resources if cast(Instance, owner).module == companion.module)
        return Owners(nearby, True) if len(nearby) == 1 else Owners(named, False)

    def _names(self, companion: Instance, owner: ReadResource) -> bool:
        name = best(companion.attributes[self._kind.argument])
        return name in map(owner.attributes.get, self._kind.identities)

    def _by_reference(self, companion: Instance, ends: Ends) -> Owners:
        reach = self._reach
        referred = reach.referred(ends.targets) or reach.referred(ends.among)
        referred = reach.narrowed(referred, self._is_pending) or referred
        hidden = [(text, scope) for text, scope in ends.untraced if not (referred and text == "each.value")]
        possible = reach.union([referred, *(reach.within(scope) for _, scope in hidden)])
        others = [
            each.instances[0] for each in ends.targets if not reach.is_of_type(each) and waiting_on(each)
        ]
        if others and not possible:
            # It may mean an owner without referring to it, as when both use one random name.
            nearby = reach.within(companion.scope)
            is_relayed = any(each.mode == "data" or each.type in _RELAYS for each in others)
            return Owners(nearby if is_relayed else reach.narrowed(nearby, self._awaits_its_name), False)
        is_named = bool(referred) or all(text.startswith("module.") for text, _ in hidden)
        is_list = self._takes_several(companion) and not hidden and all(each.sure for each in ends.targets)
        return Owners(possible, (len(possible) == 1 or is_list) and is_named and not others)

    def _takes_several(self, companion: Instance) -> bool:
        argument = companion.schema.at(self._kind.argument) if companion.schema else None
        return argument is not None and argument.element_kind is not None

    def _is_named(self, owner: Instance) -> bool:
        return type(owner.attributes.get(self._kind.identities[0])) is str

    def _awaits_its_name(self, owner: Instance) -> bool:
        return bool(owner.arguments.get(self._kind.identities[0])) and not self._is_named(owner)

    def _is_pending(self, owner: Instance) -> bool:
        """Only an owner with an identity still to come can be meant by an unknown argument."""
        identities = (owner.attributes.get(name, "") for name in self._kind.identities)
        return not self._is_named(owner) or any(type(each) is not str for each in identities)
