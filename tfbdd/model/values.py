"""The one value. Both readers evaluate to it, and any part of it may be unknown until apply.

A `Value` carries its secret mark and its place. Steps see the plain form, which is also how a plan's own
values are held: JSON in which an `Unknown`, `ABSENT` or `UNSET` may stand anywhere.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import Enum
from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from tfbdd.model.caching import cached_property
from tfbdd.model.plain import Path, entries
from tfbdd.model.report import Location
from tfbdd.model.text import Hole, Text

Marks = Literal[True] | Mapping[Any, "Marks"] | None
"""Which parts of a value a mask covers: all, some by key or position, or none."""


class Missing(Enum):
    ABSENT = "there is no such key"
    UNSET = "the author left it out, and the provider will pick a value"

    def __bool__(self) -> bool:
        return False


ABSENT = Missing.ABSENT
UNSET = Missing.UNSET


class Origin(Enum):
    PENDING = "pending"
    """It will be set."""
    UNTRACEABLE = "untraceable"
    """It may turn out to be null, or not to be there."""


class Reference(msgspec.Struct, frozen=True):
    """An attribute of a resource instance, or with no attribute the whole instance."""

    address: str
    attribute: Path = ()
    sure: bool = True
    """False when an unknown decides whether the reference is made."""
    exact: bool = True
    """False when the input does not show whether a function or a text around it changes the value."""

    @property
    def hole(self) -> Hole:
        """The hole that it fills in a text."""
        return Hole("any", repr(Reference(self.address, self.attribute)))


class Document(msgspec.Struct, frozen=True, eq=False):
    """The JSON text of a value with holes. Unlike a `Text`, no hole can change its structure."""

    content: "Value"


class Encoded(msgspec.Struct, frozen=True, eq=False):
    """The base64 form of a text with holes."""

    text: Text
    is_compressed: bool = False


class AtLeast(msgspec.Struct, frozen=True, eq=False, dict=True):
    """A collection with these entries and perhaps more. In a list, each `Rest` shows where."""

    entries: "dict[str, Value] | list[Value]"
    ordered: bool = True
    """False when the order is unknown, and entries that turn out equal may be merged, as in a set."""
    unnamed: "Sequence[tuple[Value, Value]]" = ()
    """If given, exactly the further entries of a map: each an unknown key with its value."""

    @cached_property
    def plain_entries(self) -> Any:
        return Value(self.entries).plain()


class Rest(msgspec.Struct, frozen=True, eq=False):
    """Any number of elements of a list, or none."""

    like: "Value | None" = None
    """What each of them is."""


class OneOf(msgspec.Struct, frozen=True, eq=False):
    """Exactly one of these. With `ABSENT` among them, it is an entry that may not be there."""

    options: "Sequence[Value]"


class Guess(msgspec.Struct, frozen=True, eq=False):
    """Probably this value. A guess may fail a check, but never pass one."""

    value: "Value"


Shape = Text | Document | Encoded | AtLeast | Rest | OneOf | Guess

_ITSELF: Any = object()


class Unknown(msgspec.Struct, eq=False):
    """A value that only apply will tell, with what is known of it already."""

    origin: Origin = Origin.UNTRACEABLE
    waits_on: tuple[str, ...] = ()
    note: str = ""
    shape: Shape | None = None
    reference: Reference | None = None
    """The attribute that it is, unchanged."""
    trace: Callable[[Path], Any] | None = None
    """Given `path`, works out the plain value that it stands for. It is called when a step first looks."""
    path: Path = ()
    stands_for: Any = _ITSELF

    def best(self) -> Any:
        """Return the most that is known: a plain value, `UNSET`, or an unknown with its cause and shape."""
        if self.trace is not None:
            trace, self.trace = self.trace, None
            self.stands_for = trace(self.path)
        return self if self.stands_for is _ITSELF else best(self.stands_for)

    def assume(self, raw: Any = _ITSELF) -> None:
        """Read as this plain value from now on, or with no value as itself again."""
        self.stands_for = raw

    def inside(self) -> "Unknown":
        """Return what any part of this value is: it may not even exist."""
        return Unknown(Origin.UNTRACEABLE, self.waits_on, self.note)

    def with_shape(self, shape: Shape | None, origin: Origin | None = None) -> "Unknown":
        return Unknown(origin or self.origin, self.waits_on, self.note, shape)

    @property
    def is_optional(self) -> bool:
        """Tell whether, as an entry, it may be left out or stand for several."""
        shape = self.shape
        if type(shape) is OneOf:
            return any(each.data is ABSENT or each.is_optional for each in shape.options)
        return type(shape) is Rest


class Value(msgspec.Struct, frozen=True, eq=False):
    data: Any
    """A scalar, None, a dict or list of values, an `Unknown`, or `ABSENT` for an entry that is left out."""
    place: Location | None = None
    """Where it was written."""
    secret: bool = False
    """It is secret as a whole, with everything inside it."""
    references: frozenset[Reference] = frozenset()
    """The resources that it was made from. Its entries have their own."""
    type: Any = None
    """Its type, for a language that has types."""

    @classmethod
    def of(cls, raw: Any, marks: Marks = None) -> "Value":
        """Return the value for a plain one, with the secret marks of a mask."""
        inner = marks if isinstance(marks, Mapping) else {}
        if type(raw) is dict:
            raw = {key: cls.of(each, inner.get(key)) for key, each in raw.items()}
        elif type(raw) is list:
            raw = [cls.of(each, inner.get(position)) for position, each in enumerate(raw)]
        return cls(raw, secret=marks is True)

    @property
    def unknown(self) -> bool:
        return type(self.data) is Unknown

    @property
    def shape(self) -> Shape | None:
        return self.data.shape if type(self.data) is Unknown else None

    @property
    def may_be_null(self) -> bool:
        """Tell whether it is an unknown that is not sure to be set."""
        return type(self.data) is Unknown and self.data.origin is not Origin.PENDING

    @property
    def is_optional(self) -> bool:
        return type(self.data) is Unknown and self.data.is_optional

    @property
    def wholly_known(self) -> bool:
        return not any(part.unknown for part in self.walk())

    def get(self, key: Any) -> "Value":
        """Return an entry of a map or list, or of the known part of one; else `NO_VALUE`."""
        held = self._structure()
        if type(held) is list:
            return held[key] if type(key) is int and 0 <= key < len(held) else NO_VALUE
        found: Value = held.get(key, NO_VALUE) if type(held) is dict else NO_VALUE
        return found

    def _structure(self) -> Any:
        shape = self.shape
        if type(shape) is Document:
            return shape.content._structure()
        return shape.entries if type(shape) is AtLeast else self.data

    def parts(self) -> Iterable["Value"]:
        """Return the values directly inside it: its entries, or those that its shape holds."""
        data = self.data
        if type(data) is not Unknown:
            return data.values() if type(data) is dict else data if type(data) is list else ()
        match self.shape:
            case Document(content) | Guess(content):
                return (content,)
            case OneOf(options):
                return options
            case Rest(Value() as like):
                return (like,)
        return [inner for _, inner in entries(self._structure())]

    def walk(self) -> Iterator["Value"]:
        """Yield this value and all those inside it."""
        pending = [self]
        while pending:
            value = pending.pop()
            yield value
            pending += value.parts()

    def plain(self) -> Any:
        data = self.data
        if type(data) is dict:
            return {key: inner.plain() for key, inner in data.items()}
        if type(data) is list:
            return [inner.plain() for inner in data]
        if type(data) is Unknown:
            return _plain_unknown(data)
        is_exact_number = hasattr(data, "as_integer_ratio") and not isinstance(data, int | float)
        return (int(data) if data == int(data) else float(data)) if is_exact_number else data

    def marks(self) -> Marks:
        """Return the mask of the secret parts of its plain form."""
        shape = self.shape
        if self.secret or (type(shape) is Document and shape.content.secret):
            return True
        if isinstance(shape, OneOf | Guess | Rest):
            return any(part.secret for part in self.walk()) or None
        return {key: marks for key, inner in entries(self._structure()) if (marks := inner.marks())} or None

    def place_at(self, path: Path) -> Location | None:
        """Return the place of the deepest part of a path that was written down."""
        value, place = self, self.place
        for key in path:
            value = value.get(key)
            place = value.place or place
        return place


NO_VALUE = Value(ABSENT)


def _plain_unknown(unknown: Unknown) -> Any:
    """A document reads as its content, as JSON in a known string does, and a partly known list as a list."""
    shape = unknown.shape
    if type(shape) is Document and type(shape.content._structure()) in (dict, list):
        return shape.content.plain()
    if type(shape) is Rest and shape.like is not None:
        return unknown.with_shape(OneOf([shape.like, NO_VALUE]))
    if type(shape) is not AtLeast or type(shape.entries) is not list:
        return unknown
    if not all(each.is_optional for each in shape.entries):
        return [each.plain() for each in shape.entries]
    return unknown.with_shape(OneOf([Value([]), Value(shape.entries)]), Origin.UNTRACEABLE)


def with_parts(value: Value, change: Callable[[Any, Value], Value]) -> Value:
    """Return a value with each part changed. `change` gets an entry's key, or None for a possibility."""
    data, shape = value.data, value.shape
    held = shape.entries if type(shape) is AtLeast else data
    if type(held) is dict:
        held = {key: change(key, each) for key, each in held.items()}
    elif type(held) is list:
        held = [change(position, each) for position, each in enumerate(held)]
    match shape:
        case AtLeast():
            shape = replace(shape, entries=held)
        case OneOf(options):
            shape = OneOf([change(None, each) for each in options])
        case Document(inner) | Guess(inner) | Rest(Value() as inner):
            shape = type(shape)(change(None, inner))
        case _:
            return value if held is data else replace(value, data=held)
    return replace(value, data=replace(data, shape=shape))


def union(one: Marks, other: Marks) -> Marks:
    if not one or not other:
        return one or other
    if one is True or other is True:
        return True
    return {key: union(one.get(key), other.get(key)) for key in one.keys() | other.keys()}


def best(raw: Any) -> Any:
    """Return a plain value as well as it is known."""
    return raw.best() if type(raw) is Unknown else raw


def pending(*waits_on: str, note: str = "", shape: Shape | None = None) -> Unknown:
    return Unknown(Origin.PENDING, waits_on, note, shape)


def untraceable(note: str = "", waits_on: Iterable[str] = (), shape: Shape | None = None) -> Unknown:
    return Unknown(Origin.UNTRACEABLE, tuple(waits_on), note, shape)


WITHOUT_CONFIGURATION = untraceable("the full plan, with its configuration, would decide it")
