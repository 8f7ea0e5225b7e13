"""The keys that a value can have, by the provider facts. Lists do not show: a lookup enters every element."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from tfbdd.model.caching import cached_property
from tfbdd.providers.attribute import Attribute
from tfbdd.providers.companions import Companion, as_companion, companions_of
from tfbdd.providers.names import TAG_ATTRIBUTES, TAG_FIELDS, TAGGED_BY_BLOCKS, documents_in
from tfbdd.providers.schemas import Facts, provider_of
from tfbdd.slips.type_names import fitting

Path = tuple[str, ...]

_MOST_SEARCHED = 3000
_SCALARS = ("string", "number", "bool")
_REFERENCE = r"(.+)_(?:id|arn|name)s?"
# A schema calls a JSON document a string, and the facts do not list every one.
_WORDS_OF_DOCUMENTS = (
    "polic json document definition config template body pattern param propert setting content data schema "
    "rule value input filter spec manifest string attributes options payload mapping query"
)


def _object(**attributes: Attribute) -> Attribute:
    return Attribute(("object",), attributes)


_FREE = Attribute(("dynamic",))
_TEXTS = Attribute(("list", "string"))
_TEXT_MAP = Attribute(("map", "string"))
_PRINCIPALS = _object(AWS=_TEXTS, Service=_TEXTS, Federated=_TEXTS, CanonicalUser=_TEXTS)
_STATEMENT = _object(
    **dict.fromkeys(("Sid", "Effect", "Action", "NotAction", "Resource", "NotResource"), _TEXTS),
    Principal=_PRINCIPALS,
    NotPrincipal=_PRINCIPALS,
    Condition=_FREE,
)
_IAM_POLICY = _object(Version=_TEXTS, Id=_TEXTS, Statement=_STATEMENT)


class Shape:
    """What any of several attributes of one name can hold. Without any, it can hold anything."""

    def __init__(
        self,
        name: str = "",
        members: Sequence[Attribute] = (),
        documents: dict[str, str] | None = None,
        lent: Sequence[tuple[str, Callable[[], Attribute]]] = (),
    ) -> None:
        self.name = name
        self.members = members
        self._documents = documents or {}
        self._lent = lent
        self._fields: dict[str, Shape] = {}

    @property
    def is_known(self) -> bool:
        return bool(self.members)

    @property
    def is_listed(self) -> bool:
        """A schema names it, unlike a tag."""
        return self.is_known and self is not TAG

    @property
    def versions(self) -> set[str]:
        """The provider's major versions that have it."""
        return {version for each in self.members for version in each.versions}

    @cached_property
    def _blocks(self) -> list[Attribute]:
        return [each for each in self.members if "map" not in each.kinds]

    @cached_property
    def names(self) -> dict[str, str]:
        """Its attributes, by their names in lower case."""
        spelled = [name for each in self._blocks for name in each.attributes] + [
            name for name, _ in self._lent
        ]
        return {name.lower(): name for name in spelled}

    def field(self, lower: str) -> "Shape":
        if lower not in self._fields:
            name = self.names[lower]
            members = [each.attributes[name] for each in self._blocks if name in each.attributes]
            members += [make() for setting, make in self._lent if setting == name]
            if kind := self._documents.get(name):
                members = [_FREE if kind == "json" else _IAM_POLICY]
            paths = ((path.partition("."), kind) for path, kind in self._documents.items())
            inner = {rest: kind for (first, _, rest), kind in paths if first == name and rest}
            self._fields[lower] = Shape(name, members, inner)
        return self._fields[lower]

    @cached_property
    def is_free(self) -> bool:
        """Any key can be in it: it is a map, a document, or a list of `{key, value}` blocks."""
        return not self.members or any(map(_is_free, self.members))

    @property
    def takes_any_key(self) -> bool:
        """It is free, or may be a document, or is a list of scalars, in which a key can name an element."""
        return self.is_free or any(
            each.kinds[-1] in _SCALARS and (len(each.kinds) > 1 or self._may_be_document(each))
            for each in self.members
        )

    def _may_be_document(self, attribute: Attribute) -> bool:
        name = self.name.lower()
        return attribute.kind == "string" and any(word in name for word in _WORDS_OF_DOCUMENTS.split())

    @property
    def is_scalar(self) -> bool:
        return not self.takes_any_key and not self.names

    @property
    def holds_tags(self) -> bool:
        return self.name in TAG_ATTRIBUTES or any(each.holds_tags for each in self.members)

    def entry(self, name: str) -> "Shape":
        """Return what a free value holds under any key."""
        is_tag = self.holds_tags and name.lower() not in self.names
        return TAG if is_tag else ANYTHING

    @cached_property
    def scalar_kinds(self) -> set[str]:
        """The kinds of all its leaves. Empty if they can be of any kind."""
        inside = self.below.values() if self.names else ()
        leaves = [each for each in (self, *inside) if not each.names or each.is_free]
        kinds = {each.kinds[-1] for leaf in leaves for each in leaf.members}
        return kinds if kinds.issubset(_SCALARS) else set()

    @cached_property
    def below(self) -> dict[Path, "Shape"]:
        """Everything inside it, the shallowest first. Where a schema is too large, the rest is free."""
        found: dict[Path, Shape] = {}
        waiting: deque[tuple[Path, Shape]] = deque([((), self)])
        while waiting:
            path, shape = waiting.popleft()
            if len(found) > _MOST_SEARCHED:
                return {**found, ("*",): Shape("*", [_FREE])}
            for lower, name in shape.names.items():
                found[(*path, name)] = shape.field(lower)
                waiting.append(((*path, name), shape.field(lower)))
        return found


ANYTHING = Shape()
TAG = Shape("", [Attribute(("string",))])


def _is_free(attribute: Attribute) -> bool:
    fields = attribute.attributes
    if "map" in attribute.kinds or attribute.kinds[-1] == "dynamic":
        return True
    if attribute.kinds[-1] != "object":
        return False
    return not fields or any(name in fields and value in fields for name, value in TAG_FIELDS)


def union(shapes: Sequence[Shape]) -> Shape:
    if len(shapes) == 1:
        return shapes[0]
    if not shapes or not all(each.is_known for each in shapes):
        return ANYTHING
    documents = {path: kind for each in shapes for path, kind in each._documents.items()}
    members = [member for each in shapes for member in each.members]
    return Shape(shapes[0].name, members, documents, [pair for each in shapes for pair in each._lent])


class Shapes:
    """The shapes of whole resources, as policies see them."""

    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        self._shapes: dict[tuple[str, str], Shape] = {}
        self._matching: dict[tuple[str, str], list[str]] = {}
        self._spellings: dict[tuple[str, str], dict[str, str]] = {}

    def spellings(self, provider: str, mode: str = "managed") -> dict[str, str]:
        """Return a provider's types by their names in lower case."""
        if (provider, mode) not in self._spellings:
            names = sorted(self.facts.type_names(provider, mode))
            self._spellings[provider, mode] = {name.lower(): name for name in names}
        return self._spellings[provider, mode]

    def type_named(self, text: str, mode: str = "managed") -> str | None:
        if self.facts.schema_of(text, mode) is not None:
            return text
        return self.spellings(provider_of(text.lower()), mode).get(text.lower())

    def types_matching(self, pattern: str, mode: str) -> list[str]:
        if "*" not in pattern:
            return [found] if (found := self.type_named(pattern, mode)) else []
        if (pattern, mode) not in self._matching:
            lower = pattern.lower()
            known = self.spellings(provider_of(lower.partition("*")[0]), mode)
            self._matching[pattern, mode] = [known[name] for name in fitting(lower, sorted(known))]
        return self._matching[pattern, mode]

    def of(self, type_: str, mode: str = "managed") -> Shape:
        if (type_, mode) not in self._shapes:
            schema = self.facts.schema_of(type_, mode)
            self._shapes[type_, mode] = (
                Shape(type_, [schema], documents_in(type_), self._lent(type_) if mode == "managed" else ())
                if schema is not None and schema.attributes
                else ANYTHING
            )
        return self._shapes[type_, mode]

    def _lent(self, type_: str) -> list[tuple[str, Callable[[], Attribute]]]:
        lent: list[tuple[str, Callable[[], Attribute]]] = [
            (setting, partial(self._setting, each))
            for each in companions_of(type_)
            for setting in each.settings
        ]
        schema = self.facts.schema_of(type_)
        lacks_tags = "::" in type_ and schema is not None and "Tags" not in schema.attributes
        if type_ in TAGGED_BY_BLOCKS or (lacks_tags and self.facts.tags_property(type_)):
            lent.append(("tags", lambda: _TEXT_MAP))
        return lent

    def _setting(self, companion: Companion) -> Attribute:
        schema = self.facts.schema_of(companion.type)
        return _of_sample(companion.translate(_sample(schema, 2))) if schema else _FREE

    def neighbours(self, type_: str) -> Iterable[str]:
        """Yield the types that are likely to be linked to one."""
        yield from (each.type for each in companions_of(type_))
        yield from (owner for each in as_companion(type_) for owner in each.owners)
        referred = tuple(
            f"_{found[1]}" for name in self.of(type_).names if (found := re.fullmatch(_REFERENCE, name))
        )
        for name in self.spellings(provider_of(type_)).values():
            if name.startswith(f"{type_}_") or name.endswith(referred):
                yield name


def _sample(schema: Attribute, depth: int) -> dict[str, Any]:
    """Return values of this shape, for a companion's translation to work on."""
    return {
        name: [_sample(inner, depth - 1)] if depth and inner.attributes else inner
        for name, inner in schema.attributes.items()
    }


def _of_sample(value: Any) -> Attribute:
    if type(value) is dict:
        return _object(**{name: _of_sample(inner) for name, inner in value.items()})
    if type(value) is list:
        inner = _of_sample(value[0]) if value else _TEXTS
        return Attribute(("list", *inner.kinds), inner.attributes)
    if isinstance(value, Attribute):
        return value
    return Attribute(("bool",)) if type(value) is bool else _TEXTS
