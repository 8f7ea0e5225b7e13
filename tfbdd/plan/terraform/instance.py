"""One instance of a Terraform resource or data source. Nothing is decoded until it is asked for."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from msgspec import Raw, structs

from tfbdd.model.plain import Path, is_blank
from tfbdd.model.report import Location
from tfbdd.model.resource import Link, Resource
from tfbdd.model.values import Marks, Unknown, Value, best, union
from tfbdd.plan.resource import ReadResource, Values
from tfbdd.plan.settled import SettledPlan
from tfbdd.plan.terraform.configuration import Declaration, Modules, Scope
from tfbdd.plan.terraform.document import NO_MASK, Entry, damaged, decode
from tfbdd.plan.terraform.expressions import Expression
from tfbdd.plan.terraform.masks import MaskReader, with_unknowns
from tfbdd.providers.secrets import texts_of

_REMOVALS = (("delete",), ("forget",))


class Instance(ReadResource):
    __slots__ = (
        "_own",
        "_scope",
        "entry",
        "found_marks",
        "is_removed",
        "mark_slices",
        "module",
        "overlaid",
        "slices",
    )

    plan: "Reader"

    def __init__(self, plan: "Reader", entry: Entry, module: str) -> None:
        # Not through super().__init__: this runs once for every resource of the plan.
        self.plan = plan
        self.address = entry.address
        self.type = entry.type
        self.name = entry.name
        self.mode = entry.mode
        self.exists_if = None
        self.entry = entry
        self.module = module
        self.overlaid: Raw | None = None  # its planned values, where they differ from its change's
        self.found_marks: Marks = None  # the secrets among the values that were worked out for it
        self.lent = self._values = None
        self._scope: Scope | None = None
        self._own: Values | Unknown | None = None
        # The distinct parts of the file that hold its values. The first is what steps see.
        self.slices: tuple[Raw, ...]
        self.mark_slices: tuple[Raw, ...]
        change = entry.change
        if change is None:
            self.actions, self.is_removed = (), False
            self.slices, self.mark_slices = (entry.values,), (entry.sensitive_values,)
            return
        self.actions = change.actions
        self.is_removed = change.actions in _REMOVALS
        if change.before == change.after:
            change.before = change.after
        before, after = change.before, change.after
        self.slices = (before,) if self.is_removed or before is after else (after, before)
        self.mark_slices = (change.after_sensitive, change.before_sensitive)

    def lay_over(self, planned: Entry) -> None:
        """Take in what `planned_values` says of it, which is nothing new unless the file was edited."""
        if planned.values != self.slices[0]:
            self.overlaid = planned.values
            self.slices += (planned.values,)
        if planned.sensitive_values != self.mark_slices[0]:
            self.mark_slices += (planned.sensitive_values,)

    @property
    def unknown_mask(self) -> Marks:
        if self.exists_if is not None:
            return True
        return self.plan.read_mask(self.entry.change.after_unknown) if self.entry.change else None

    @property
    def own(self) -> Values | Unknown:
        own = self._own
        if own is not None:
            return own
        own = self.exists_if or decode(self.slices[0])
        if self.overlaid is not None and type(planned := decode(self.overlaid)) is dict:
            own = planned | own if type(own) is dict else planned if own is None else own
        change = self.entry.change
        if change is not None and change.after_unknown != NO_MASK and self.exists_if is None:
            own = with_unknowns(own, self.unknown_mask, self.worked_out)
        if type(own) is dict:
            self.plan.complete_values(self, own)
        elif type(own) is not Unknown:
            if own is not None or not (self.is_removed or change is None):
                raise damaged("the values of a resource are missing, or not an object")
            own = {}
        self._own = own
        return own

    def worked_out(self, path: Path) -> Any:
        """Return the most that can be known of a value that the plan leaves unknown."""
        raw, marks = self.plan.shown(self.plan.work_out(self, path), path)
        self.found_marks = union(self.found_marks, marks)
        return raw

    @property
    def last_values(self) -> Values:
        """Its values before the change; for a state, its only ones."""
        change = self.entry.change
        before = self.attributes if change is None or change.before is change.after else decode(change.before)
        return before if type(before) is dict else {}

    @property
    def scope(self) -> Scope:
        if self._scope is None:
            self._scope = self.plan.modules.scope(self.module)
        return self._scope

    @property
    def declaration(self) -> Declaration | None:
        return self.scope.body.declarations.get((self.mode, self.type, self.name))

    @property
    def arguments(self) -> Expression:
        declaration = self.declaration
        return Expression(declaration.expressions if declaration else None)

    def is_written(self, attribute: str) -> bool:
        """A dynamic block is not recorded, but shows by changing the attribute."""
        is_changed = self.actions not in ((), ("no-op",)) and (
            self.last_values.get(attribute) != self.attributes.get(attribute)
        )
        return is_changed or bool(self.arguments.get(attribute))

    def sets_anew(self, attribute: str) -> bool:
        raw = self.attributes.get(attribute)
        if self.actions in ((), ("no-op",)) or not (self.arguments.get(attribute) or type(raw) is list):
            return False
        return not is_blank(best(raw)) and best(raw) != self.last_values.get(attribute)

    def wrote_empty(self, attribute: str) -> bool:
        if "create" in self.actions or (self.plan.shows_configuration and self.declaration is None):
            return True
        return self.arguments.get(attribute).constants() is not None

    @property
    def metadata(self) -> dict[str, Any]:
        call = self.scope.call
        optional = {
            "index": self.entry.index,
            "provider_name": self.entry.provider_name,
            "module_address": self.module or None,
            "actions": list(self.actions) or None,
            "source": call.source if call else None,
        }
        return super().metadata | {key: value for key, value in optional.items() if value is not None}

    @property
    def verbs(self) -> frozenset[str]:
        change, earlier = self.entry.change, self.entry.previous_address
        is_imported = change is not None and change.importing is not None
        return _verbs(self.actions, is_imported, earlier is not None and earlier != self.address)

    @property
    def earlier(self) -> Resource | None:
        return self.plan.earlier().at(self.address) if self.plan.shows_changes else None

    def as_deleted(self) -> "Instance":
        change = self.entry.change
        if change is None or self.is_removed or self.exists_if is not None:
            return self
        last = structs.replace(change, after=change.before, after_unknown=NO_MASK)
        return Instance(self.plan, structs.replace(self.entry, change=last), self.module)

    def own_marks(self) -> Marks:
        marks = self.found_marks
        for raw in self.mark_slices:
            if more := self.plan.read_mask(raw):
                marks = union(marks, more)
        return marks

    def references(self, type_: str | None = None) -> Iterable[Link]:
        return self.plan.references_of(self, type_)

    def hidden_links(self, type_: str | None = None, every_argument: bool = False) -> Iterator[Link]:
        return self.plan.hidden_links_of(self, type_, every_argument)

    def hidden_referrers(self, type_: str, every_argument: bool = False) -> Iterator[Link]:
        return self.plan.hidden_referrers_of(self, type_, every_argument)

    def hidden_value(self, path: Path) -> Unknown | None:
        return self.plan.hidden_value_of(self, path)

    def configured(self, name: str) -> Any:
        return self.plan.meta_argument_of(self, name)

    def default_tags(self) -> Values | Unknown:
        return self.plan.default_tags_of(self)

    def location(self, path: Path) -> Location | None:
        return self.plan.locate(self, path)


class Reader(SettledPlan):
    """What an instance asks of its plan, where the answer needs the other instances or the source."""

    def __init__(self) -> None:
        super().__init__()
        self.read_mask = MaskReader()

    @property
    def modules(self) -> Modules:
        raise NotImplementedError

    def earlier(self) -> "Reader":
        raise NotImplementedError

    def shown(self, value: Value, path: Path) -> tuple[Any, Marks]:
        """Return the plain form of a value that was worked out, and its marks within its resource."""
        marks = value.marks()
        if marks:
            self.marks_found += 1
            secrets = (part for part in value.walk() if part.secret)
            self.found_secrets += (text for part in secrets for text in texts_of(part.plain()))
        for key in reversed(path) if marks else ():
            marks = {key: marks}
        return value.plain(), marks

    def complete_values(self, instance: Instance, values: Values) -> None:
        """Put an unknown wherever the planned values mislead."""
        raise NotImplementedError

    def work_out(self, instance: Instance, path: Path) -> Value:
        raise NotImplementedError

    def references_of(self, instance: Instance, type_: str | None) -> Iterable[Link]:
        raise NotImplementedError

    def hidden_links_of(self, instance: Instance, type_: str | None, every_argument: bool) -> Iterator[Link]:
        raise NotImplementedError

    def hidden_referrers_of(self, instance: Instance, type_: str, every_argument: bool) -> Iterator[Link]:
        raise NotImplementedError

    def hidden_value_of(self, instance: Instance, path: Path) -> Unknown | None:
        raise NotImplementedError

    def meta_argument_of(self, instance: Instance, name: str) -> Any:
        raise NotImplementedError

    def default_tags_of(self, instance: Instance) -> Values | Unknown:
        raise NotImplementedError

    def locate(self, resource: Resource, path: Path) -> Location | None:
        raise NotImplementedError


@lru_cache(maxsize=64)
def _verbs(actions: tuple[str, ...], is_imported: bool, is_moved: bool) -> frozenset[str]:
    done = set(actions) - {"no-op", "read"}
    implied = {
        "replace": "create" in done and len(done) > 1,
        "change": done,
        "import": is_imported,
        "move": is_moved,
    }
    return frozenset(done | {verb for verb, applies in implied.items() if applies})
