"""Companions: resources that hold a setting or a policy of another resource, their owner."""

from functools import cache
from typing import Any

import msgspec

from tfbdd.model.values import Unknown, best
from tfbdd.providers.tables import table
from tfbdd.providers.translation import Values, translated


class Companion(msgspec.Struct, frozen=True, eq=False, forbid_unknown_fields=True):
    """One way in which a type belongs to an owner. A type may have several, with different arguments."""

    type: str
    owners: tuple[str, ...]
    argument: str
    """The companion's argument that names its owner, or a list of owners."""
    identities: tuple[str, ...]
    """The owner's attributes that this argument can equal. The first is its name, if it has one."""
    qualifier: str | None = None
    """An argument that both must agree on, where names are not unique."""
    setting: str | None = None
    """The owner's attribute that it answers for."""
    instead: tuple[str, Any, str] | None = None
    """An argument, a value of it, and the setting that it then answers for instead."""
    value: Any = None
    """How it reads on its owner, in the language of translation.py. By default, the setting's namesake."""
    repeats: bool = False
    """Each companion is one entry of a list, rather than the whole setting."""
    same: tuple[str, ...] = ()
    """The fields that make two entries the same one."""
    merged: tuple[str, ...] = ()
    """The owner's copy merges entries that differ only in these fields."""
    gives: str | None = None
    """For access that no setting shows, what it gives its owner: `policy`, `acl` or `members`."""
    copied_to: str | None = None
    """Another attribute in which the owner keeps a computed copy of it."""
    copied_entry: str | None = None
    """The argument that is one entry of that copy. Without one, the whole copy is this companion's."""
    replaces: str | None = None
    """An attribute of the owner whose copy is out of date while this companion exists."""

    @property
    def settings(self) -> tuple[str, ...]:
        """Every setting that a companion of this type can answer for."""
        own = (self.setting,) if self.setting else ()
        return (*own, self.instead[2]) if self.instead else own

    def settings_for(self, values: Values) -> tuple[str, ...]:
        """Return the setting that one companion answers for: none, one, or two if an unknown chooses."""
        if self.instead is None:
            return self.settings
        argument, value, other = self.instead
        chosen = best(values.get(argument))
        if isinstance(chosen, Unknown):
            return self.settings
        return (other,) if chosen == value else self.settings[:1]

    def translate(self, values: Values) -> Any:
        """Return the owner's setting, or one entry of it, as this companion makes it."""
        return translated(self.setting if self.value is None else self.value, values)


@cache
def _group(position: int) -> tuple[Companion, ...]:
    shared = dict(table("companions")[position])
    members = shared.pop("companions")
    return tuple(msgspec.convert(shared | each | {"type": name}, Companion) for name, each in members.items())


@cache
def _positions() -> tuple[dict[str, list[int]], dict[str, list[int]]]:
    """Return where in the table each owner type, and each companion type, is."""
    of_owner: dict[str, list[int]] = {}
    of_companion: dict[str, list[int]] = {}
    for position, group in enumerate(table("companions")):
        for owner in group["owners"]:
            of_owner.setdefault(owner, []).append(position)
        for type_ in group["companions"]:
            of_companion.setdefault(type_, []).append(position)
    return of_owner, of_companion


def owner_types() -> frozenset[str]:
    return frozenset(_positions()[0])


@cache
def companions_of(owner_type: str) -> tuple[Companion, ...]:
    """Return the companions that a type can have."""
    return tuple(each for position in _positions()[0].get(owner_type, ()) for each in _group(position))


@cache
def as_companion(type_: str) -> tuple[Companion, ...]:
    """Return the ways in which a type can belong to an owner. Empty if it is no companion."""
    groups = map(_group, _positions()[1].get(type_, ()))
    return tuple(each for group in groups for each in group if each.type == type_)


@cache
def owner_types_of(type_: str) -> frozenset[str]:
    return frozenset(owner for kind in as_companion(type_) for owner in kind.owners)
