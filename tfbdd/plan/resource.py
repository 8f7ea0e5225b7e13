"""What a reader says of its resources. Tags, companions and links are worked out from it, once for all."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from typing import Any, cast

import msgspec

from tfbdd.model.plain import Path
from tfbdd.model.resource import Link, Plan, Resource
from tfbdd.model.values import Marks, Unknown, union
from tfbdd.providers.attribute import Attribute
from tfbdd.providers.companions import Companion
from tfbdd.providers.names import (
    SHARED_SETTINGS,
    TAG_ATTRIBUTES,
    TAG_BLOCK,
    TAG_COPIES,
    TAG_FAMILIES,
    documents_in,
    names_of,
)
from tfbdd.providers.schemas import BUNDLED, Facts

Values = dict[str, Any]

_SEVERAL_WORDS = "_|[a-z][A-Z]"


class ReadResource(Resource):
    __slots__ = ("_values", "lent")

    plan: "ReadPlan"

    tag_attributes = TAG_ATTRIBUTES
    tag_copies = TAG_COPIES | {TAG_BLOCK: ("tags",)}

    def __init__(self, plan: "ReadPlan", address: str, type_: str, name: str, mode: str) -> None:
        super().__init__(plan, address, type_, name, mode)
        self._values: Values | Unknown | None = None
        self.lent: dict[Path, ReadResource] | None = None  # the companions that its values come from

    @property
    def own(self) -> Values | Unknown:
        """Its plain values as the input gives them, before companions and default tags."""
        raise NotImplementedError

    def own_marks(self) -> Marks:
        """Return the parts of `own` that the input marks as secret."""
        return None

    def references(self, type_: str | None = None) -> Iterable[Link]:
        """Give a link to each resource that its arguments refer to. Resources may share a tuple of them.

        With a type, those to other types may be left out.
        """
        return ()

    def is_written(self, attribute: str) -> bool:
        """Tell whether the author gave it this attribute, so that it is no computed copy."""
        return True

    def sets_anew(self, attribute: str) -> bool:
        """Tell whether the change itself writes a value for this attribute."""
        return False

    def default_tags(self) -> Values | Unknown:
        """Return the tags that it gets besides its own."""
        return {}

    @property
    def last_values(self) -> Values:
        """Its values before the change, if it had any."""
        return {}

    @property
    def attributes(self) -> Values:
        """Like `own`, but empty when all of it is unknown."""
        own = self.own
        return own if type(own) is dict else {}

    @property
    def schema(self) -> Attribute | None:
        return self.plan.facts.schema_of(self.type, self.mode)

    @property
    def values(self) -> Values | Unknown:
        values = self._values
        if values is None:
            values = self._values = self.plan.settle(self)
        return values

    def links(self, type_: str | None = None, every_argument: bool = False) -> Sequence[Link]:
        return self.plan.links_of(self, type_, every_argument)

    def default(self, path: Path) -> Any:
        return self.hidden_value(path) or self.plan.default_of(self, path)

    def paths_to(self, name: str) -> Sequence[tuple[str, ...]]:
        return self.plan.paths_to(self, name)

    def has_path(self, names: tuple[str, ...]) -> bool:
        first = self._attribute_named(names[0])
        if self._is_type(names[0]) or (first and self.depth_of_free_keys((first, names[1]))):
            return True
        free = (each.split(".") for each in (*documents_in(self.type), *self.tag_attributes))
        starts = (*self.paths_to(names[1]), *free)
        return any(names[: len(start)] == tuple(map(str.lower, start)) for start in starts)

    def _attribute_named(self, name: str) -> str:
        return (
            next((each for each in self.schema.attributes if each.lower() == name), "") if self.schema else ""
        )

    def _is_type(self, name: str) -> bool:
        plan, name = self.plan, name.partition("(")[0]
        return plan.is_type_name(name) and bool(plan.types_named(name, False) or plan.facts.schema_of(name))

    def names_setting(self, name: str, is_banned: bool = False) -> bool:
        """A plain word such as `name`, or a spelling such as `CLIENT_SECRET`, may mean a free key."""
        if name in SHARED_SETTINGS or (not name.isupper() and self._is_type(name.lower())):
            return True
        spellings = (self._attribute_named(name.lower()), *(path[-1] for path in self.paths_to(name.lower())))
        return not is_banned and name in spellings and re.search(_SEVERAL_WORDS, name) is not None

    def depth_of_free_keys(self, path: Path) -> int | None:
        attribute = self.schema
        for depth, key in enumerate(path[:-1], 1):
            attribute = attribute and attribute.at([key])
            if key in self.tag_attributes or (
                attribute and attribute.kind == "map" and not attribute.attributes
            ):
                return depth
        return None

    def marks(self) -> Marks:
        marks = self.own_marks()
        if self.lent:
            marks = union(marks, self._lent_marks(self.lent))
        if not marks or marks is True or marks.keys().isdisjoint(TAG_ATTRIBUTES):
            return marks
        # Providers copy tags from one attribute to another without their marks.
        shared = {name: reduce(union, map(marks.get, family)) for family in TAG_FAMILIES for name in family}
        if TAG_BLOCK in marks:
            shared["tags"] = True
        return {**marks, **{name: mask for name, mask in shared.items() if mask}}

    def _lent_marks(self, lent: dict[Path, "ReadResource"]) -> Marks:
        """Remembered, since a group can have thousands of rules, until more is found to be secret."""
        known = self.plan.lent_marks.get(self)
        if known is None or known[0] != self.plan.marks_found:
            marks: Marks = None
            for path, lender in lent.items():
                if lender.own_marks():
                    marks = union(marks, {path[0]: {path[1]: True} if path[1:] else True})
            known = self.plan.marks_found, marks
            if self._values is not None:  # until then, more can be lent
                self.plan.lent_marks[self] = known
        return known[1]

    def lender(self, path: Path) -> "ReadResource | None":
        return (self.lent.get(path[:2]) or self.lent.get(path[:1])) if self.lent else None


class Pool:
    """Possible owners. Companions with the same ones share a pool, so that none is compared with all."""

    __slots__ = ("resources",)

    def __init__(self, resources: Iterable[ReadResource] = ()) -> None:
        self.resources = list(resources)

    def __len__(self) -> int:
        return len(self.resources)


class Owners(msgspec.Struct, frozen=True):
    pool: Pool
    sure: bool
    """False if the companion belongs to one of the pool, or to none."""


class ReadPlan(Plan):
    """What resources ask of their plan. `SettledPlan` answers; readers extend that."""

    def __init__(self) -> None:
        super().__init__()
        self.facts: Facts = BUNDLED
        self.traces_by_type = False
        """Whether finding a resource's links to one type is less work than finding all."""
        self.marks_found = 0
        """How often a value that was worked out has added to the marks of a resource."""
        self.lent_marks: dict[ReadResource, tuple[int, Marks]] = {}

    def types_named(self, name: str, case_sensitive: bool) -> list[str]:
        named = super().types_named
        aliases = names_of(name if case_sensitive else name.lower())
        return [type_ for alias in aliases for type_ in named(alias, case_sensitive)]

    def managed(self, type_: str) -> Sequence[ReadResource]:
        return cast(list[ReadResource], self.by_type.get(type_, []))

    def deleted(self) -> Iterator[ReadResource]:
        return (cast(ReadResource, each) for each in self.removed if each.actions == ("delete",))

    def at(self, address: str) -> ReadResource | None:
        """Return the resource that will exist at an address."""
        raise NotImplementedError

    def possible_owners(self, companion: ReadResource, kind: Companion, named: Pool) -> Owners:
        """Say whom a companion can belong to, where its value names no one owner.

        `named` holds the owners that share the name which it gives.
        """
        raise NotImplementedError

    def settle(self, resource: ReadResource) -> Values | Unknown:
        raise NotImplementedError

    def links_of(self, resource: ReadResource, type_: str | None, every_argument: bool) -> Sequence[Link]:
        raise NotImplementedError

    def default_of(self, resource: ReadResource, path: Path) -> Any:
        raise NotImplementedError

    def paths_to(self, resource: ReadResource, name: str) -> Sequence[tuple[str, ...]]:
        raise NotImplementedError
