"""One resource of a template."""

from collections.abc import Iterator
from typing import Any

import msgspec

from tfbdd.model.caching import cached_property
from tfbdd.model.errors import TfbddError
from tfbdd.model.partial import references_in
from tfbdd.model.plain import Path, entries
from tfbdd.model.report import Location
from tfbdd.model.resource import Link
from tfbdd.model.values import ABSENT, NO_VALUE, UNSET, Marks, Unknown, Value, untraceable
from tfbdd.plan.cloudformation.schema import stays_nothing, with_unset
from tfbdd.plan.cloudformation.tags import with_tags
from tfbdd.plan.cloudformation.template import Template
from tfbdd.plan.cloudformation.tree import line_of
from tfbdd.plan.resource import ReadPlan, ReadResource
from tfbdd.providers.defaults import default_of

POLICIES = ("CreationPolicy", "DeletionPolicy", "UpdatePolicy", "UpdateReplacePolicy")
_AS_WRITTEN = ("Condition", "DependsOn", "Metadata")


class Site(msgspec.Struct, frozen=True, eq=False):
    """Where resources are declared: the root stack, or one that is nested in it."""

    plan: ReadPlan
    template: Template
    by_address: "dict[str, list[TemplateResource]]"
    """Those of all stacks. A serverless function shares its address with the function that is made of it."""
    holder: "TemplateResource | None" = None
    """The resource that nests it."""

    @property
    def prefix(self) -> str:
        return f"{self.holder.address}." if self.holder else ""

    def add(self, resource: "TemplateResource") -> None:
        self.plan.by_type.setdefault(resource.type, []).append(resource)
        if resource.properties.data is not resource.exists_if:  # nothing links to a stand-in
            self.by_address.setdefault(resource.address, []).append(resource)

    def stand_in(self, name: str, type_: str, at: Value, cause: Unknown) -> "TemplateResource":
        """Return a resource of which nothing is known, not even that it will exist."""
        resource = TemplateResource(self, name, type_, Value({}, at.place), cause)
        resource.properties = Value(cause)
        resource.policies = dict.fromkeys(POLICIES, resource.properties)
        return resource

    def add_unseen(self, name: str, at: Value, reason: str) -> None:
        """Stand in for resources of which not even the type can be told."""
        stand_in = self.stand_in(name, "unseen", at, untraceable(f"not judged: {reason}"))
        self.plan.unseen.append(stand_in)
        where = f"{self.template.path}:{line_of(at)}"
        self.plan.notices.append(f"{stand_in.address} ({where}) is not judged: {reason}")


class TemplateResource(ReadResource):
    omits_unset = True

    def __init__(
        self, site: Site, name: str, type_: str, definition: Value, exists_if: Unknown | None
    ) -> None:
        super().__init__(site.plan, site.prefix + name, type_, name, "managed")
        self.site = site
        self.definition = definition
        self.exists_if = exists_if
        self.properties = NO_VALUE
        """Resolved by the stack, before anything reads `own`."""
        self.policies: dict[str, Value] = {}

    @cached_property
    def _settled(self) -> Value:
        if self.mode != "managed":
            return self.properties
        return with_unset(self.type, with_tags(self.type, self.properties), self.schema)

    @cached_property
    def own(self) -> dict[str, Any] | Unknown:
        own: dict[str, Any] | Unknown = self._settled.plain()
        return own

    @cached_property
    def _marks(self) -> Marks:
        return self._settled.marks()

    def own_marks(self) -> Marks:
        return self._marks

    @cached_property
    def metadata(self) -> dict[str, Any]:
        written = {key: self.definition.get(key).plain() for key in _AS_WRITTEN}
        # Marks cover only `values`, so a secret is kept out of the metadata altogether.
        policies = {
            key: untraceable("it is made from a secret") if policy.marks() else policy.plain()
            for key, policy in self.policies.items()
        }
        stack = {"module_address": self.site.holder.address} if self.site.holder else {}
        facts = super().metadata | stack | written | policies
        return {key: value for key, value in facts.items() if value is not ABSENT}

    @cached_property
    def referred(self) -> dict[tuple[str, str], bool]:
        """Each property with an address that it refers to, and whether it does so for sure."""
        properties = self.properties
        found: dict[tuple[str, str], bool] = {}
        for argument, value in (
            [("Properties", properties)] if properties.unknown else entries(properties.data)
        ):
            for each in references_in(value):
                found[argument, each.address] = each.sure or found.get((argument, each.address), False)
        return dict(sorted(found.items()))

    def references(self, type_: str | None = None) -> Iterator[Link]:
        for (argument, address), is_sure in self.referred.items():
            for other in self.site.by_address.get(address, ()):
                yield Link(other, argument, True, is_sure, optional=not is_sure)

    def default(self, path: Path) -> Any:
        """What AWS does not fill in stays absent. A null would equal the word NONE."""
        is_documented = default_of(self.type, path, self.attributes) is not None
        if not is_documented and stays_nothing(self.schema, self.properties, path):
            return ABSENT
        default = super().default(path)
        return ABSENT if default is None else default

    def location(self, path: Path) -> Location | None:
        if lender := self.lender(path):
            return lender.location(path[2:])
        first = str(path[0]) if path else ""
        if self._settled.get(first).data not in (ABSENT, UNSET):
            place = self._settled.get(first).place_at(path[1:])
        else:
            written = self.definition.data.items()
            place = next((each.place for key, each in written if key.lower() == first.lower()), None)
        return place or self.definition.place

    def circular(self) -> TfbddError:
        cause = f"{self.address} depends on itself, directly or through other resources"
        return self.site.template.fault(self.definition, cause, "Break the cycle: CloudFormation refuses it.")
