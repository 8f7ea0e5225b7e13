"""The answers that a plan's source gives about its instances. Each is None where the plan must do alone."""

from collections.abc import Iterator

from tfbdd.model.partial import references_in
from tfbdd.model.plain import Path
from tfbdd.model.resource import Link
from tfbdd.model.values import NO_VALUE, UNSET, Value
from tfbdd.plan.terraform.index import PlanIndex
from tfbdd.plan.terraform.instance import Instance
from tfbdd.plan.terraform.overlay.conforming import conformed
from tfbdd.plan.terraform.overlay.feeding import Feed
from tfbdd.plan.terraform.overlay.pairing import Pairing
from tfbdd.plan.terraform.source.source import Source
from tfbdd.plan.terraform.source.whereabouts import Whereabouts
from tfbdd.plan.terraform.source.written import Written
from tfbdd.plan.terraform.working_out import WorkingOut


class Sourced:
    def __init__(self, plan: PlanIndex, values: WorkingOut, whereabouts: Whereabouts) -> None:
        self.source = Source(whereabouts, Feed(plan, values))
        self._plan = plan
        self._pairing = Pairing()
        self._arguments: dict[tuple[Instance, str], Value] = {}

    def written(self, instance: Instance) -> Written | None:
        if instance.is_removed or self._plan.at(instance.address) is not instance:
            return None
        return self.source.resource(
            instance.module, instance.mode, instance.type, instance.name, instance.entry.index
        )

    def value(self, instance: Instance, path: Path) -> Value | None:
        """Return what the source makes of a value that the plan leaves unknown."""
        written, name = self.written(instance), str(path[0])
        if written is None:
            return None
        if name not in written:
            return Value(UNSET)
        attribute = instance.schema.at([name]) if instance.schema else None
        if (instance, name) not in self._arguments:
            self._arguments[instance, name] = conformed(written[name], attribute, instance.type, (name,))
        argument = self._arguments[instance, name]
        return self._pairing.part(argument, instance.attributes[name], attribute, path[1:])

    def is_exact(self, instance: Instance, name: str) -> bool:
        """Tell whether the source shows all that an argument is made from."""
        written = self.written(instance)
        return written is not None and (name not in written or not has_gap(written[name]))

    def links(self, written: Written, type_: str | None) -> Iterator[Link]:
        for name in written:
            if _may_link(written, name, type_):
                yield from self._links_through(name, written[name])

    def has_lost_links(self, written: Written, name: str, type_: str | None) -> bool:
        """Tell whether a gap may have swallowed some of an argument's references."""
        return name in written and _may_link(written, name, type_) and has_gap(written[name])

    def _links_through(self, name: str, value: Value) -> Iterator[Link]:
        sure: dict[str, bool] = {}
        for reference in references_in(value):
            sure[reference.address] = reference.sure or sure.get(reference.address, False)
        for address in sorted(sure):
            other = self._plan.at(address)
            if other is not None and other.mode == "managed":
                yield Link(other, name, True, sure[address], optional=not sure[address])

    def provider_argument(self, key: str, path: Path) -> Value | None:
        written = self.source.provider(key)
        if written is None or path[0] not in written:
            return None
        value = written[str(path[0])]
        for step in path[1:]:
            if value.unknown and value.get(step) is NO_VALUE:
                return Value(value.data.inside())
            value = value.get(step)
        return None if value is NO_VALUE else value


def _may_link(written: Written, name: str, type_: str | None) -> bool:
    blocks = written.may_refer_to(name)
    if blocks is None:
        return True
    types = {each.type for each in blocks if each.mode == "managed"}
    return bool(types) if type_ is None else type_ in types or "terraform_data" in types  # which relays links


def has_gap(value: Value) -> bool:
    """Tell whether some part is unknown for want of evaluation, rather than because of a resource."""
    return any(part.may_be_null and part.shape is None and not part.data.waits_on for part in value.walk())
