"""Terraform's types. They decide conversions, the order of elements, and what is equal."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal

import msgspec

from tfbdd.model.logic import every
from tfbdd.model.text import Text
from tfbdd.model.values import ABSENT, AtLeast, Document, Encoded, Marks, OneOf, Unknown, Value
from tfbdd.plan.terraform.hcl.numbers import BITS, Number, parse_number, rounded
from tfbdd.plan.terraform.hcl.unicode import normal

Kind = Literal["string", "number", "bool", "list", "set", "map", "tuple", "object", "any", "unstated"]

PRIMITIVES = frozenset({"string", "number", "bool"})
SEQUENCES = frozenset({"list", "set", "tuple"})
MAPPINGS = frozenset({"map", "object"})


class Type(msgspec.Struct, frozen=True):
    kind: Kind
    element: "Type | None" = None
    members: "Mapping[Any, Type]" = {}
    """The types in an object by name, or in a tuple by position."""
    defaults: Mapping[str, Value] = {}
    """The optional attributes of a type constraint. One without a default has null."""
    is_exact: bool = True
    """False for a tuple that may really be a list or set, and an object that may be a map."""
    bits: int = BITS
    """The precision of a number. A count has only 64 bits, which shows in the digits of a quotient."""
    least: int | None = None
    """What an unknown number is at least."""

    def inner(self) -> "Iterable[Type]":
        return self.members.values() if self.element is None else (self.element,)

    @property
    def is_certain(self) -> bool:
        return self.is_exact and self.kind != "unstated" and all(each.is_certain for each in self.inner())

    def holds(self, kind: Kind) -> bool:
        return self.kind == kind or any(each.holds(kind) for each in self.inner())


STRING = Type("string")
NUMBER = Type("number")
COUNT = Type("number", bits=64)
BOOL = Type("bool")
ANY = Type("any")
"""Terraform's own placeholder: the type of a bare `null`, and a constraint that takes anything."""
UNSTATED = Type("unstated")
"""There is a type, but the plan does not say which."""

_OF_DATA = {str: STRING, bool: BOOL, int: NUMBER}


def list_of(element: Type) -> Type:
    return Type("list", element)


def set_of(element: Type) -> Type:
    return Type("set", element)


def map_of(element: Type) -> Type:
    return Type("map", element)


def type_of(value: Value) -> Type:
    data = value.data
    if primitive := _OF_DATA.get(type(data)):
        return primitive
    stated: Type | None = value.type
    if stated is not None and stated.kind != "unstated":
        return NUMBER if stated.kind == "number" else stated
    if type(data) is list:
        return Type("tuple", members=dict(enumerate(map(type_of, data))), is_exact=stated is None)
    if type(data) is dict:
        members = {key: type_of(each) for key, each in data.items()}
        is_exact = stated is None and not any(each.is_optional for each in data.values())
        return Type("object", members=members, is_exact=is_exact)
    if type(data) is Unknown:
        return _type_of_unknown(data)
    if data is None or data is ABSENT:
        return stated or ANY
    return NUMBER


def _type_of_unknown(unknown: Unknown) -> Type:
    if isinstance(unknown.shape, Text | Document | Encoded):
        return STRING
    if type(unknown.shape) is OneOf:
        first, *others = [type_of(each) for each in unknown.shape.options if each.data is not ABSENT] or [ANY]
        return first if all(each == first for each in others) else UNSTATED
    return UNSTATED


def kind_of(value: Value) -> Kind:
    """Return the kind of its type without looking inside it. What is partly known counts as its outline."""
    held = value.data
    if type(held) is Unknown and type(held.shape) is AtLeast:
        held = held.shape.entries
    if type(held) is not list and type(held) is not dict:
        return type_of(value).kind
    stated: Type | None = value.type
    if stated is not None and stated.kind != "unstated":
        return stated.kind
    return "tuple" if type(held) is list else "object"


def has_exact_kind(value: Value) -> bool:
    """Tell whether a collection is sure to be of the kind that `kind_of` gives."""
    return value.type is None or (value.type.kind != "unstated" and value.type.is_exact)


def same_type(one: Type, other: Type) -> bool | None:
    if "unstated" in (one.kind, other.kind):
        return None
    if not (one.is_exact and other.is_exact):
        kinds = {one.kind, other.kind}
        return None if kinds <= SEQUENCES or kinds <= MAPPINGS else False
    if one.kind != other.kind or one.members.keys() != other.members.keys():
        return False
    if one.element and other.element:
        return same_type(one.element, other.element)
    return every(same_type(each, other.members[key]) for key, each in one.members.items())


def number_in(value: Value) -> Number:
    """Return the data of a known number, exactly."""
    data = value.data
    number: Number = parse_number(repr(data)) if type(data) is float else data
    return number


def bits_of(number: Value) -> int:
    return number.type.bits if number.type else BITS


def from_json(raw: Any, marks: Marks = None, stated: bool = True) -> Value:
    """Return the value for a plain one. Unless `stated`, its arrays may be lists or sets, and so on."""
    inner = marks if isinstance(marks, Mapping) else {}
    kind = None if stated else UNSTATED
    if type(raw) is dict:
        raw = {normal(key): from_json(each, inner.get(key), stated) for key, each in raw.items()}
    elif type(raw) is list:
        raw = [from_json(each, inner.get(position), stated) for position, each in enumerate(raw)]
    elif raw is not None:
        kind = None
        if type(raw) is str:
            raw = normal(raw)
        elif type(raw) is float:
            raw = parse_number(repr(raw))
        elif type(raw) is int:
            raw = rounded(raw)
    return Value(raw, secret=marks is True, type=kind)
