"""Which resource each companion belongs to: the one that the value of its owning argument names."""

from collections.abc import Sequence
from typing import Any

from tfbdd.model.caching import cached_property
from tfbdd.model.text import Text
from tfbdd.model.values import AtLeast, OneOf, Unknown, best
from tfbdd.plan.resource import Owners, Pool, ReadPlan, ReadResource, Values
from tfbdd.providers.companions import Companion

NOBODY = Pool()
UNNAMED = Pool()
"""In place of the owners that share a name, where the name is unknown."""

# An identifier that the author put together starts like one. Any other text around a reference is a name.
IDENTIFIER_STARTS = ("arn:", "http", "/", "projects/")


def _possible_texts(name: Any) -> list[str]:
    options = name.shape.options if type(name) is Unknown and type(name.shape) is OneOf else ()
    return [each.data for each in options if type(each.data) is str]


class _Index:
    """The possible owners of one kind of companion, by what an argument can call them."""

    def __init__(self, plan: ReadPlan, kind: Companion) -> None:
        self._kind = kind
        self._owners = [owner for type_ in kind.owners for owner in plan.managed(type_)]
        self._by_name: dict[str, Pool] = {}
        self.perhaps_named: dict[str, Pool] = {}
        """The owners whose name is one of several."""
        self._qualified: dict[tuple[str, str], Pool] = {}
        self._resembling: dict[Text, Pool] = {}
        for owner in self._owners:
            for name in {each for each in map(owner.attributes.get, kind.identities) if type(each) is str}:
                self._by_name.setdefault(name, Pool()).resources.append(owner)
            for name in _possible_texts(owner.attributes.get(kind.identities[0])):
                self.perhaps_named.setdefault(name, Pool()).resources.append(owner)

    def _qualifier(self, values: Values) -> str | None:
        value = best(values.get(self._kind.qualifier or ""))
        return value.lower() if type(value) is str else None

    def named(self, name: Any, values: Values) -> Pool:
        """Return the owners that a companion with these values means by a known name."""
        namesakes = self._by_name.get(name, NOBODY) if type(name) is str else NOBODY
        qualifier = self._qualifier(values) if namesakes and self._kind.qualifier else None
        if qualifier is None:
            return namesakes
        if (name, qualifier) not in self._qualified:
            self._qualified[name, qualifier] = Pool(
                each for each in namesakes.resources if self._qualifier(each.attributes) in (qualifier, None)
            )
        return self._qualified[name, qualifier]

    @cached_property
    def _by_text(self) -> dict[Text, Pool]:
        by_text: dict[Text, Pool] = {}
        for owner in self._owners:
            name = best(owner.attributes.get(self._kind.identities[0]))
            if type(name) is Unknown and type(name.shape) is Text:
                by_text.setdefault(name.shape, Pool()).resources.append(owner)
        return by_text

    def spelled(self, text: Text) -> Pool:
        """Return the owners whose name is the same text with the same holes."""
        return self._by_text.get(text, NOBODY) if all(hole.source for hole in text.holes) else NOBODY

    def resembling(self, text: Text) -> Pool:
        """Return the owners that a text may name, where a function has blurred what fills its holes."""
        if not text.known_parts or all(hole.source for hole in text.holes):
            return NOBODY
        if text not in self._resembling:
            found = [
                pool
                for name, pool in self._by_name.items()
                if name.endswith(text.suffix) and name.startswith(text.prefix) and text.equals(name) is None
            ]
            found += (pool for name, pool in self._by_text.items() if name.known_parts == text.known_parts)
            self._resembling[text] = Pool(dict.fromkeys(each for pool in found for each in pool.resources))
        return self._resembling[text]


class Ownership:
    def __init__(self, plan: ReadPlan) -> None:
        self._plan = plan
        self._indexes: dict[tuple[object, ...], _Index] = {}
        self._found: dict[tuple[ReadResource, Companion], Sequence[Owners]] = {}

    def _index(self, kind: Companion) -> _Index:
        shape = (kind.owners, kind.identities, kind.qualifier)
        if shape not in self._indexes:
            self._indexes[shape] = _Index(self._plan, kind)
        return self._indexes[shape]

    def of(self, companion: ReadResource, kind: Companion) -> Sequence[Owners]:
        """Return the owners of a companion: one entry for each that its argument names."""
        found = self._found.get((companion, kind))
        if found is None:
            own = companion.own
            value = own.get(kind.argument) if type(own) is dict else own.inside()  # type: ignore[union-attr]
            found = [each for each in self._meant_by(value, companion, kind) if each.pool]
            self._found[companion, kind] = found
        return found

    def former(self, before: Values, kind: Companion) -> list[ReadResource]:
        """Return the owners that a companion had, going by its earlier values."""
        value = before.get(kind.argument)
        names = value if type(value) is list else [value]
        return [owner for name in names for owner in self._index(kind).named(name, before).resources]

    def _meant_by(self, value: Any, companion: ReadResource, kind: Companion) -> list[Owners]:
        value = best(value)
        if type(value) is list:
            return [owners for each in value for owners in self._meant_by(each, companion, kind)]
        if type(value) is Unknown:
            return self._meant_by_unknown(value, companion, kind)
        index = self._index(kind)
        named = index.named(value, companion.attributes)
        if not named and type(value) is str and value in index.perhaps_named:
            return [Owners(index.perhaps_named[value], False)]
        return [
            Owners(named, True) if len(named) == 1 else self._plan.possible_owners(companion, kind, named)
        ]

    def _meant_by_unknown(self, value: Unknown, companion: ReadResource, kind: Companion) -> list[Owners]:
        other = self._plan.at(value.reference.address) if value.reference else None
        if other is not None and other.type in kind.owners and other.mode == "managed":
            return [Owners(Pool([other]), True)]
        match value.shape:
            case OneOf(options):
                each_way = [self._meant_by(each.plain(), companion, kind) for each in options]
                return [Owners(owners.pool, False) for found in each_way for owners in found]
            case AtLeast(list(entries)):
                return self._meant_by([each.plain() for each in entries], companion, kind)
            case Text() as text:
                if same := self._index(kind).spelled(text):
                    return [Owners(same, len(same) == 1)]
                if alike := self._index(kind).resembling(text):
                    return [Owners(alike, False)]
                if text.known_parts and (other is not None or not text.prefix.startswith(IDENTIFIER_STARTS)):
                    return []
                return [Owners(self._plan.possible_owners(companion, kind, UNNAMED).pool, False)]
        return [self._plan.possible_owners(companion, kind, UNNAMED)]
