"""A Terraform or OpenTofu plan or state, made of parts that each answer one kind of question."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import msgspec

from tfbdd.model.caching import cached_property
from tfbdd.model.plain import Path
from tfbdd.model.redaction import Secrets
from tfbdd.model.report import Location, SourceUsed
from tfbdd.model.resource import Link, Resource
from tfbdd.model.values import Unknown, Value, union
from tfbdd.plan.resource import Owners, Pool, ReadResource, Values
from tfbdd.plan.terraform.document import NULL, Change, Document
from tfbdd.plan.terraform.index import PlanIndex
from tfbdd.plan.terraform.instance import Instance
from tfbdd.plan.terraform.links import EarlierLinks, RecordedLinks
from tfbdd.plan.terraform.meta_arguments import MetaArguments
from tfbdd.plan.terraform.provider_blocks import ProviderBlocks
from tfbdd.plan.terraform.references import Tracer
from tfbdd.plan.terraform.secrets import Hunt
from tfbdd.plan.terraform.source.whereabouts import Whereabouts, may_have_source
from tfbdd.plan.terraform.survey import check_nesting
from tfbdd.plan.terraform.working_out import WorkingOut
from tfbdd.providers.companions import Companion

if TYPE_CHECKING:  # most runs need none of these
    from tfbdd.plan.terraform.hidden import HiddenReferences
    from tfbdd.plan.terraform.overlay.sourced import Sourced
    from tfbdd.plan.terraform.ownership import PossibleOwners
    from tfbdd.plan.terraform.source.source import Source


class TerraformPlan(PlanIndex):
    def __init__(self, document: Document, whereabouts: Whereabouts | None = None) -> None:
        super().__init__(document)
        check_nesting(document, self.instance_lists())
        can_use_source = whereabouts is not None and may_have_source(whereabouts)
        self._whereabouts = whereabouts if can_use_source else None
        self.traces_by_type = can_use_source
        self._tracer = Tracer(self)
        self._values = WorkingOut(self, self._tracer, self._value_in_source if can_use_source else None)
        self._recorded = RecordedLinks(self, self._tracer)
        self._provider_blocks = ProviderBlocks(self, self._tracer, self._provider_argument_in_source)
        self._hunt = Hunt(self, self._tracer, self._provider_blocks)
        self._meta_arguments = MetaArguments(self, self._meta_in_source)
        self._possible_owners: dict[Companion, PossibleOwners] = {}
        self._places: dict[tuple[Resource, Path], Location | None] = {}
        self._declared: dict[str, Sequence[Resource]] = {}

    @cached_property
    def _sourced(self) -> "Sourced | None":
        if self._whereabouts is None:
            return None
        from tfbdd.plan.terraform.overlay.sourced import Sourced

        return Sourced(self, self._values, self._whereabouts)

    @cached_property
    def _hidden(self) -> "HiddenReferences":
        from tfbdd.plan.terraform.hidden import HiddenReferences

        return HiddenReferences(self, self._tracer, self._recorded, self._is_exact)

    @property
    def source_used(self) -> SourceUsed | None:
        sourced: Sourced | None = vars(self).get("_sourced")
        return sourced.source.used if sourced else None

    def _value_in_source(self, instance: Instance, path: Path) -> Value | None:
        return self._sourced.value(instance, path) if self._sourced else None

    def _provider_argument_in_source(self, key: str, path: Path) -> Value | None:
        return self._sourced.provider_argument(key, path) if self._sourced else None

    def _is_exact(self, instance: Instance, name: str) -> bool:
        return self._sourced is not None and self._sourced.is_exact(instance, name)

    def complete_values(self, instance: Instance, values: Values) -> None:
        self._values.complete(instance, values)

    def work_out(self, instance: Instance, path: Path) -> Value:
        return self._values.value(instance, path)

    def references_of(self, instance: Instance, type_: str | None) -> Iterable[Link]:
        written = self._sourced.written(instance) if self._sourced else None
        if self._sourced is None or written is None:
            return self._recorded.of(instance)
        links = list(self._sourced.links(written, type_))
        for argument, ends in self._recorded.traced_arguments(instance):
            if (ends.targets or ends.untraced) and self._sourced.has_lost_links(written, argument, type_):
                links += self._recorded.through(instance, argument, ends)
        return links

    def meta_argument_of(self, instance: Instance, name: str) -> Any:
        return self._meta_arguments.of(instance, name)

    def _meta_in_source(self, instance: Instance) -> Mapping[str, Value] | None:
        written = self._sourced.written(instance) if self._sourced else None
        return None if written is None else written.meta

    def hidden_links_of(self, instance: Instance, type_: str | None, every_argument: bool) -> Iterator[Link]:
        return self._hidden.links(instance, type_, every_argument)

    def hidden_referrers_of(self, instance: Instance, type_: str, every_argument: bool) -> Iterator[Link]:
        return self._hidden.referrers(instance, type_, every_argument, only_unlinked=True)

    def hidden_value_of(self, instance: Instance, path: Path) -> Unknown | None:
        return self._hidden.value(instance, path)

    def possible_owners(self, companion: ReadResource, kind: Companion, named: Pool) -> Owners:
        assert isinstance(companion, Instance)
        if kind not in self._possible_owners:
            from tfbdd.plan.terraform.ownership import PossibleOwners

            self._possible_owners[kind] = PossibleOwners(self, self._tracer, kind)
        return self._possible_owners[kind].of(companion, named)

    def default_tags_of(self, instance: Instance) -> Values | Unknown:
        declaration = instance.declaration if type(instance.attributes.get("tags_all")) is Unknown else None
        if declaration is None:
            return {}
        tags, marks = self.shown(
            self._provider_blocks.default_tags(declaration.provider_config_key), ("tags",)
        )
        instance.found_marks = union(instance.found_marks, marks)
        return tags if isinstance(tags, dict | Unknown) else {}

    def locate(self, resource: Resource, path: Path) -> Location | None:
        if self._sourced is None:
            return None
        if (resource, path) not in self._places:
            self._places[resource, path] = _place_of(resource, path, self._sourced.source)
        return self._places[resource, path]

    def declared(self, mode: str) -> Sequence[Resource]:
        if mode not in self._declared:
            from tfbdd.plan.terraform.declared import Declarations
            from tfbdd.plan.terraform.module_calls import ModuleCalls

            calls = ModuleCalls(self, self._sourced.source if mode == "module" and self._sourced else None)
            self._declared[mode] = Declarations(
                self, self._tracer, self._provider_blocks, self._hunt, calls
            ).of(mode)
        return self._declared[mode]

    def secrets(self) -> Secrets:
        return self._hunt.secrets

    @property
    def can_be_judged_apart(self) -> bool:
        return self._whereabouts is None  # the evaluator has one budget for the whole run

    def copied_secrets(self, resource: Resource, attribute: str) -> Sequence[frozenset[str]]:
        return self._hunt.copied_into(resource, attribute) if isinstance(resource, Instance) else ()

    def earlier(self) -> "TerraformPlan":
        return self._earlier

    @cached_property
    def _earlier(self) -> "TerraformPlan":
        """The estate before the change. It has no source: the new one says nothing of old values."""
        entries = []
        for entry in self.document.resource_changes or ():
            change = entry.change
            if change is not None and change.before != NULL and not entry.deposed:
                actions = ("no-op",) if change.actions == ("no-op",) else ("update",)
                kept = Change(actions, change.before, change.before, after_sensitive=change.before_sensitive)
                entries.append(msgspec.structs.replace(entry, change=kept))
        document = self.document
        earlier = TerraformPlan(
            Document(
                resource_changes=entries, configuration=document.configuration, variables=document.variables
            )
        )
        earlier.facts = self.facts
        earlier._values.withheld.precede(self, self._values.withheld)
        earlier._recorded = EarlierLinks(earlier, earlier._tracer)
        return earlier


def _place_of(resource: Resource, path: Path, source: "Source") -> Location | None:
    lender = resource.lender(path)
    if isinstance(lender, Instance):
        return source.locate(lender.address, _as_its_own(path, lender), lender.attributes)
    values = resource.attributes if isinstance(resource, Instance) else None
    return source.locate(resource.address, path, values)


def _as_its_own(path: Path, companion: Instance) -> Path:
    """Return the end of a path that a companion has under the same names, if any."""
    return next((path[start:] for start in range(len(path)) if path[start] in companion.attributes), ())
